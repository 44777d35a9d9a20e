//! Finding a knight's board among prompts, labels, brackets and a closing question.

use board_check::text::{plain_words, without_escapes};
use board_check::{Case, Judgement, Verdict};
use board_cli::files::{self, SIZE_LIMIT};

/// No more boards than this are looked at in one output, so that a flood is judged quickly.
const MOST_BOARDS: usize = 2_000;

/// Words of a closing pause or question, which is not held against the answer.
const CLOSING_WORDS: &str = "presione presiona pulse pulsa oprima oprime tecla enter continuar \
    salir otra otro repetir nuevo press again";

/// The judgement of the best board in `output`, and whether it had to be dug out of other text.
pub fn read(case: &dyn Case, output: &[u8]) -> (Judgement, bool) {
    let strict = case.judge(output);
    if strict.figure.is_some() || output.len() > SIZE_LIMIT {
        return (strict, false);
    }
    let text = without_escapes(&files::decode(output));
    let unclosed = case.judge(without_closing(&text).as_bytes());
    if unclosed.figure.is_some() {
        return (unclosed, false);
    }
    match last_board(case, &text) {
        Some(found) => (found, true),
        None => (strict, false),
    }
}

/// `text` up to the line of a closing pause or question, if one comes after all the rows.
fn without_closing(text: &str) -> &str {
    let Some(letter) = text.find(char::is_alphabetic) else { return text };
    let line_start = text[..letter].rfind('\n').map_or(0, |end| end + 1);
    let words = plain_words(text[line_start..].lines().next().unwrap_or_default());
    let is_closing =
        CLOSING_WORDS.split(' ').any(|closing| words.iter().any(|word| word == closing));
    if is_closing { &text[..line_start] } else { text }
}

/// The last legal board in `text`. With none, the last that is laid out in rows, to name its fault.
fn last_board(case: &dyn Case, text: &str) -> Option<Judgement> {
    let empty = case.figure();
    let size = usize::from(empty.size);
    let (row, column) = empty.start?;
    let start = usize::from(row - 1) * size + usize::from(column - 1);
    let lines: Vec<Vec<&str>> = text.lines().map(numbers).collect();

    // A row is the last numbers of its line, after a prompt or a label; or the first, before one.
    let rows: Vec<&Vec<&str>> = lines.iter().filter(|line| line.len() >= size).collect();
    let mut in_rows: Vec<Vec<&str>> = Vec::new();
    for rows in rows.windows(size).rev().take(MOST_BOARDS) {
        in_rows.push(rows.iter().flat_map(|row| &row[row.len() - size..]).copied().collect());
        in_rows.push(rows.iter().flat_map(|row| &row[..size]).copied().collect());
    }
    let all = lines.concat();
    let boards = in_rows.iter().map(Vec::as_slice).chain(all.windows(size * size).rev());

    let begun = boards.filter(|board| board[start].parse() == Ok(1)).take(MOST_BOARDS);
    let mut judgements = begun.map(|board| case.judge_text(&board.join(" ")));
    let legal = judgements.find(|judgement| judgement.verdict != Verdict::Invalid);
    let likeliest = || Some(case.judge_text(&in_rows.first()?.join(" ")));
    legal.or_else(likeliest).filter(|judgement| judgement.figure.is_some())
}

/// The whole numbers of `line`, with NumPy's `5.` and `np.int64(5)` each read as 5.
pub fn numbers(line: &str) -> Vec<&str> {
    let is_part = |c: char| c.is_alphanumeric() || c == '-' || c == '.';
    let mut numbers = Vec::new();
    for word in line.split(|c| !is_part(c)) {
        let (whole, decimals) = word.split_once('.').unwrap_or((word, ""));
        if whole.parse::<i64>().is_ok() && decimals.bytes().all(|digit| digit == b'0') {
            numbers.push(whole);
        }
    }
    numbers
}
