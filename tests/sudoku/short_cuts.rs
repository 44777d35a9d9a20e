//! The reader's short cuts give what its long way gives.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::notations::{LAYOUTS, symbols, write};
use crate::{PUZZLE, SOLUTION, board, parse, seeded};

/// `text` with a different number of invisible characters before each line, so that none is plain
/// and no two look alike.
fn for_the_long_way(text: &str) -> String {
    let disguise = |(line, count)| format!("{}{line}\n", "\u{200b}".repeat(count));
    text.lines().zip(1..).map(disguise).collect()
}

fn texts() -> impl Strategy<Value = String> {
    let rows = LAYOUTS.map(|layout| write(&symbols(&board(PUZZLE), layout), layout));
    let records = [
        format!("{PUZZLE}\n"),
        format!("17,{PUZZLE},{SOLUTION},2.5\n"),
        format!("{SOLUTION}:{PUZZLE} ED=1/2 (ok)\n"),
        format!("0000183b305c {PUZZLE} # ok 2\n"),
    ];
    select([&rows[..], &records].concat()).prop_map(|it| format!("Reto 19\n{it}Reto 20\n{it}"))
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn whatever_character_is_mistyped(text in texts(), at in any::<Index>(), typed in "[ -~\t]?") {
        let mut characters: Vec<String> = text.chars().map(String::from).collect();
        *at.get_mut(&mut characters) = typed;
        let text = characters.concat();
        prop_assert_eq!(parse(&text), parse(&for_the_long_way(&text)), "{}", text);
    }
}
