//! A case's input or answer on disk, of any size and however it was saved.
//!
//! It is read once when it is loaded, to know it by its digest. Whoever reads it later gets plain
//! text: UTF-8 with no byte order mark, in lines that all end in a line feed alone.

use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use board_cli::{Failure, files};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use xxhash_rust::xxh3::Xxh3;

const BLOCK: usize = 128 << 10;

/// Two are equal if their bytes are, so moving an assignment regrades nothing.
#[derive(Clone, Debug)]
pub struct CaseFile {
    pub path: PathBuf,
    /// Its bytes on disk.
    pub size: u64,
    /// Whether those are plain text already.
    pub is_plain: bool,
    digest: u128,
}

impl PartialEq for CaseFile {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Hash for CaseFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.digest.hash(hasher);
    }
}

impl CaseFile {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        match Self::survey(path).map_err(|error| files::cannot_read(path, &error))? {
            Some(file) => Ok(file),
            None => Err(Failure::BadInput(format!(
                "«{}» no es texto en UTF-8: guárdelo con esa codificación",
                path.display()
            ))),
        }
    }

    /// `None` if it is not text. An accent in an old encoding would fail every right program.
    fn survey(path: &Path) -> io::Result<Option<Self>> {
        let (file, mut digest) = (File::open(path)?, Xxh3::new());
        let (mut size, mut last, mut has_return, mut mark) = (0, b'\n', false, None);
        // It begins with the part of a character at which the block before it ended.
        let mut block = Vec::with_capacity(BLOCK + 4);
        loop {
            let carried = block.len();
            if (&file).take(BLOCK as u64).read_to_end(&mut block)? == 0 {
                break;
            }
            let new = &block[carried..];
            if size == 0 {
                mark = Encoding::for_bom(new).map(|(encoding, _)| encoding);
            }
            digest.update(new);
            size += new.len() as u64;
            last = new[new.len() - 1];
            if mark.is_some_and(|encoding| encoding != encoding_rs::UTF_8) {
                block.clear();
                continue;
            }
            if memchr::memchr2(b'\r', 0, new).is_some() {
                has_return = true;
                if new.contains(&0) {
                    return Ok(None);
                }
            }
            let valid = str::from_utf8(&block).map_or_else(|error| error.valid_up_to(), str::len);
            block.drain(..valid);
            if block.len() > 3 {
                return Ok(None);
            }
        }
        let is_plain = mark.is_none() && !has_return && last == b'\n';
        let file = Self { path: path.into(), size, is_plain, digest: digest.digest128() };
        Ok(block.is_empty().then_some(file))
    }

    pub fn reader(&self) -> io::Result<Box<dyn Read>> {
        let file = File::open(&self.path)?;
        if self.is_plain {
            return Ok(Box::new(file));
        }
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        Ok(Box::new(PlainLines::new(text)))
    }
}

/// A text with a line feed for each CRLF or CR, and one at its end if it lacks it.
pub struct PlainLines<R> {
    source: BufReader<R>,
    /// The last byte that was given.
    last: u8,
}

impl<R: Read> PlainLines<R> {
    pub fn new(source: R) -> Self {
        Self { source: BufReader::with_capacity(BLOCK, source), last: b'\n' }
    }
}

impl<R: Read> Read for PlainLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut given = 0;
        while given < buffer.len() {
            let ahead = self.source.fill_buf()?;
            let ahead = &ahead[..ahead.len().min(buffer.len() - given)];
            let plain = memchr::memchr(b'\r', ahead).unwrap_or(ahead.len());
            if plain > 0 {
                buffer[given..given + plain].copy_from_slice(&ahead[..plain]);
                self.source.consume(plain);
                given += plain;
            } else if ahead.is_empty() {
                if self.last == b'\n' {
                    break;
                }
                buffer[given] = b'\n';
                given += 1;
            } else {
                self.source.consume(1);
                if self.source.fill_buf()?.first() == Some(&b'\n') {
                    continue;
                }
                buffer[given] = b'\n';
                given += 1;
            }
            self.last = buffer[given - 1];
        }
        Ok(given)
    }
}
