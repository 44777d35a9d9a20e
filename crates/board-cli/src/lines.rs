//! Input as lines of text, however it was saved.
//!
//! The decoder reads UTF-8, and follows a byte order mark to UTF-16. It is fed whatever each read
//! brings, so a line is handed over as soon as it ends, however short: a program can hold a
//! conversation through a pipe.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs::{CoderResult, Decoder, UTF_8};

use crate::{Failure, io_cause};

/// The most bytes in one read. A short input touches only the first page of them.
const LARGEST_READ: usize = 64 * 1024;

/// More than the decoder needs to write one character.
const SPARE_ROOM: usize = 16;

/// Room for the unfinished line that one read leaves to the next, so that the text need not move.
const USUAL_LINE: usize = 256;

/// One line of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Its position, from 1.
    pub number: u64,
    /// Its text, without the line end. Bytes that are not text read as U+FFFD.
    pub text: &'a str,
}

/// Splits input into lines that end in LF, CRLF or CR, in bounded memory.
pub struct Lines<R> {
    source: BufReader<R>,
    decoder: Decoder,
    /// Decoded text. What lies before `start` has been handed over, and no line ends between
    /// `start` and `scanned`.
    text: String,
    start: usize,
    scanned: usize,
    number: u64,
    bytes_read: u64,
    longest: usize,
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    /// The lines of `source`. One of more than `longest` bytes is bad input.
    pub fn new(source: R, longest: usize) -> Self {
        Self {
            source: BufReader::with_capacity(LARGEST_READ, source),
            decoder: UTF_8.new_decoder(),
            text: String::new(),
            start: 0,
            scanned: 0,
            number: 0,
            bytes_read: 0,
            longest,
            after_cr: false,
            ended: false,
        }
    }

    /// The same, for a file of which nothing has been read. A pipe is best emptied at once, but here
    /// more reads cost less than the fresh pages that a large one fills.
    pub(crate) fn in_small_reads(self) -> Self {
        Self {
            source: BufReader::with_capacity(LARGEST_READ / 4, self.source.into_inner()),
            ..self
        }
    }

    /// How many bytes of the source have been handed over: exact for UTF-8, else within a read.
    pub fn position(&self) -> u64 {
        self.bytes_read.saturating_sub((self.text.len() - self.start) as u64)
    }

    /// The next line, or `None` at the end of the input.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, Failure> {
        while !self.is_ready() {
            self.read_more()?;
        }
        let (start, end) = (self.start, self.scanned);
        let ending = self.text.as_bytes().get(end).copied();
        if ending.is_none() && start == end {
            return Ok(None);
        }
        self.number += 1;
        if ending == Some(0) {
            return Err(
                self.refuse("hay un byte nulo; la entrada debe ser texto, no datos binarios")
            );
        }
        if end - start > self.longest {
            return Err(self.refuse(&format!("pasa del límite de {} bytes", self.longest)));
        }
        self.after_cr = ending == Some(b'\r');
        self.start = end + usize::from(ending.is_some());
        self.scanned = self.start;
        // Files joined with `cat` carry their byte order marks along.
        let text = self.text[start..end].trim_start_matches('\u{feff}');
        Ok(Some(Line { number: self.number, text }))
    }

    /// Hands the next `N` bytes to `take`, if they are at hand and a line ends after them, and says
    /// whether it took them as a line. It must take only printable ASCII. That spares a search for
    /// the line's end.
    #[inline]
    pub(crate) fn offer<const N: usize>(&mut self, take: impl FnOnce(&[u8; N]) -> bool) -> bool {
        self.skip_line_feed();
        let pending = &self.text.as_bytes()[self.start..];
        let Some((line, &[ending @ (b'\n' | b'\r'), ..])) = pending.split_first_chunk() else {
            return false;
        };
        if N > self.longest || !take(line) {
            return false;
        }
        self.number += 1;
        self.after_cr = ending == b'\r';
        self.start += N + 1;
        self.scanned = self.start;
        true
    }

    /// Passes the LF of a CRLF, once the byte after the CR is at hand.
    #[inline]
    fn skip_line_feed(&mut self) {
        if self.after_cr
            && let Some(&next) = self.text.as_bytes().get(self.start)
        {
            self.after_cr = false;
            self.start += usize::from(next == b'\n');
            self.scanned = self.start;
        }
    }

    /// Whether [`Self::next_line`] can answer without waiting for more input.
    pub fn is_ready(&mut self) -> bool {
        self.skip_line_feed();
        let text = self.text.as_bytes();
        let rest = &text[self.scanned..];
        let end = memchr::memchr3(b'\n', b'\r', 0, rest);
        self.scanned += end.unwrap_or(rest.len());
        self.scanned < text.len() || self.ended || self.scanned - self.start > self.longest
    }

    /// What has been read and not yet handed over.
    pub fn pending(&self) -> &str {
        &self.text[self.start..]
    }

    fn read_more(&mut self) -> Result<(), Failure> {
        let bytes = match self.source.fill_buf() {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => {
                let cause = io_cause(&error);
                return Err(Failure::BadInput(format!("no se pudo leer la entrada: {cause}")));
            }
        };
        let count = bytes.len();
        self.text.drain(..self.start);
        self.scanned -= self.start;
        self.start = 0;
        self.ended = count == 0;
        self.bytes_read += count as u64;
        // The decoder touches every page of its room, so it gets what ASCII needs, and more in turns.
        let (mut rest, mut result) = (bytes, CoderResult::OutputFull);
        while result == CoderResult::OutputFull {
            let read;
            if self.text.capacity() - self.text.len() < rest.len() + SPARE_ROOM {
                self.text.reserve_exact(rest.len() + SPARE_ROOM + USUAL_LINE);
            }
            (result, read, _) = self.decoder.decode_to_string(rest, &mut self.text, self.ended);
            rest = &rest[read..];
        }
        self.source.consume(count);
        Ok(())
    }

    fn refuse(&self, cause: &str) -> Failure {
        Failure::BadInput(format!("línea {}: {cause}", self.number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte per read, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn all(source: impl Read) -> Result<Vec<String>, Failure> {
        let (mut lines, mut all) = (Lines::new(source, 8), Vec::new());
        while let Some(line) = lines.next_line()? {
            all.push(format!("{}:{}", line.number, line.text));
        }
        Ok(all)
    }

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let wide = "\u{feff}año\r\n\r\nb\r\n".encode_utf16();
        let saved = [
            "año\n\nb\n".into(),
            "año\r\rb".into(),
            "\u{feff}año\r\n\r\n\u{feff}b".into(),
            wide.clone().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
            wide.flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            assert_eq!(all(&bytes[..]).unwrap(), ["1:año", "2:", "3:b"]);
            assert_eq!(all(Trickle(&bytes)).unwrap(), ["1:año", "2:", "3:b"]);
        }
    }

    #[test]
    fn offering_lines_changes_none_of_them() {
        for text in ["12\n34\r\n56\r78\n\n90", "1\n\n123\r\n12\r\n\r\nñ\n12\r"] {
            let (mut lines, mut found, mut taken) = (Lines::new(text.as_bytes(), 8), vec![], 0);
            while let Some(line) = lines.next_line().unwrap() {
                found.push(format!("{}:{}", line.number, line.text));
                let mut last = [0; 2];
                while lines.offer(|line| {
                    last = *line;
                    line.iter().all(u8::is_ascii_digit)
                }) {
                    found.push(format!("{}:{}", lines.number, last.escape_ascii()));
                    taken += 1;
                }
            }
            assert_eq!(found, all(text.as_bytes()).unwrap());
            assert!(taken > 1);
        }
    }

    #[test]
    fn text_may_grow_as_it_is_decoded() {
        let bytes = [0xf1; 1000];
        let mut lines = Lines::new(&bytes[..], 4000);
        assert_eq!(lines.next_line().unwrap().unwrap().text, "\u{fffd}".repeat(1000));
    }

    #[test]
    fn a_line_is_handed_over_without_reading_past_it() {
        let mut source = Trickle(b"6\n4\n");
        assert_eq!(Lines::new(&mut source, 8).next_line().unwrap().unwrap().text, "6");
        assert_eq!(source.0, b"4\n");
    }

    #[test]
    fn long_lines_and_binary_data_are_refused() {
        assert_eq!(all(&b"12345678"[..]).unwrap(), ["1:12345678"]);
        let too_long = Failure::bad_input("línea 1: pasa del límite de 8 bytes");
        assert_eq!(all(&b"123456789\n"[..]), Err(too_long.clone()));
        assert_eq!(all(std::io::repeat(b'7')), Err(too_long));
        assert!(
            all(&b"1\n\0"[..]).unwrap_err().to_string().starts_with("línea 2: hay un byte nulo")
        );
    }
}
