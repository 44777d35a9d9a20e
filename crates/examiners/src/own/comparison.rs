//! The ruling of `palabras` or `exacto` on an output, and the words for it.

use std::io::{self, Read};

use board_cli::files;
use runner::decode_output;

use super::attempt::{Output, SHORT};
use super::ruling::{Mismatch, Ruling};
use super::settings::{Judging, Settings, Words};
use super::{difference, near_miss};
use crate::Data;
use crate::case_file::PlainLines;

/// `output` as it is compared.
pub fn text_of<'a>(settings: &Settings, output: &'a Output) -> io::Result<Box<dyn Read + 'a>> {
    Ok(match settings.judging {
        Judging::Exact => Box::new(PlainLines::new(output.reader()?)),
        _ => output.reader()?,
    })
}

pub fn rule(
    settings: &Settings,
    rules: Words,
    answer: &Data,
    output: &Output,
) -> io::Result<Ruling> {
    let Some(mismatch) = rules.compare(answer.reader()?, text_of(settings, output)?)? else {
        return Ok(Ruling::right());
    };
    if matches!(settings.judging, Judging::Exact)
        && only_blank_lines_follow(answer.reader()?, text_of(settings, output)?, mismatch)?
    {
        return Ok(Ruling::right());
    }
    let expected = difference::around(answer.reader()?, mismatch.answer)?;
    let obtained = difference::around(text_of(settings, output)?, mismatch.output)?;
    let reason = format!(
        "en la línea {} se esperaba {} y hay {}",
        obtained.line.unwrap_or(1),
        expected.in_words(),
        obtained.in_words()
    );
    if output.whole().is_none() || answer.size() > SHORT as u64 {
        return Ok(Ruling::wrong(reason).at(mismatch));
    }

    let mut bytes = Vec::new();
    text_of(settings, output)?.read_to_end(&mut bytes)?;
    let (answer, printed) = (files::decode(&answer.bytes()?), decode_output(&bytes));
    // A program that was saved on Windows prints its accents as they are written there.
    let reads_the_same = !settings.is_strict && near_miss::passes(rules, &answer, &printed);
    if reads_the_same {
        return Ok(Ruling::right());
    }
    // A reply is compared by words only when a `principal` prints what a function returns.
    if let Judging::Reply(_) = settings.judging
        && [&answer, &printed].iter().all(|text| !text.trim().is_empty())
        && [&answer, &printed].iter().any(|text| text.trim_start().starts_with(['[', '(', '{']))
    {
        let agree = |keeps_signs| {
            let [answer, printed] = [&answer, &printed].map(|text| items(text, keeps_signs));
            near_miss::passes(rules, &answer, &printed)
        };
        if agree(true) {
            return Ok(Ruling::right());
        } else if agree(false) {
            return Ok(Ruling::pending(format!(
                "solo cambian los corchetes o las comas; {reason}"
            ))
            .at(mismatch));
        }
    }
    let ruling =
        if near_miss::has_lost_its_accents(rules, &answer, &String::from_utf8_lossy(&bytes)) {
            Ruling::pending("solo cambian letras como á o ñ, que el programa no escribe en UTF-8")
        } else if printed.trim().is_empty() && !answer.trim().is_empty() {
            Ruling::wrong("no escribió nada")
        } else if let Some(miss) = near_miss::name(rules, &answer, &printed) {
            Ruling::wrong(format!("casi: {miss}; {reason}"))
        } else {
            Ruling::wrong(reason)
        };
    Ok(ruling.at(mismatch))
}

/// A printed list, tuple or dictionary with each item as a word of its own, so that `[1,2.0]` is
/// `[1, 2]`. What is inside quotes stays as it is, whichever they are.
fn items(text: &str, keeps_signs: bool) -> String {
    let (mut spaced, mut open_quote) = (String::new(), None);
    for c in text.chars() {
        match (open_quote, c) {
            (None, '\'' | '"') => {
                open_quote = Some(c);
                spaced.push('\'');
            }
            (Some(quote), _) if c == quote => {
                open_quote = None;
                spaced.push('\'');
            }
            (None, '[' | ']' | '(' | ')' | '{' | '}' | ',' | ':') => {
                spaced.extend([' ', if keeps_signs { c } else { ' ' }, ' ']);
            }
            _ => spaced.push(c),
        }
    }
    spaced
}

/// Whether both texts have nothing but line breaks from their `mismatch` on. No editor shows those.
fn only_blank_lines_follow(
    answer: impl Read,
    output: impl Read,
    mismatch: Mismatch,
) -> io::Result<bool> {
    fn is_blank_from(mut text: impl Read, offset: u64) -> io::Result<bool> {
        io::copy(&mut text.by_ref().take(offset), &mut io::sink())?;
        let mut rest = Vec::new();
        text.take(SHORT as u64).read_to_end(&mut rest)?;
        Ok(rest.len() < SHORT && rest.iter().all(|&byte| byte == b'\n'))
    }
    Ok(is_blank_from(answer, mismatch.answer)? && is_blank_from(output, mismatch.output)?)
}
