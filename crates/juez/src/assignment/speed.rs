//! The scale of the criterion `tiempo`.
//!
//! A busy machine makes a run up to twice as slow. Each step here is two and a half times the one
//! before and costs a tenth, so no case moves by more than a tenth of its share.

use std::time::Duration;

/// The most milliseconds that each step allows.
const STEPS: [u64; 5] = [40, 100, 250, 625, 1560];

/// What a right answer earns for taking `time` beyond its language's start-up, from 0.5 to 1.
pub fn credit(time: Duration) -> f64 {
    let passed = STEPS.iter().filter(|&&most| time > Duration::from_millis(most)).count();
    (10 - passed) as f64 / 10.0
}

/// The scale, in words for a student.
pub fn rule() -> String {
    let mut steps = Vec::new();
    for most in STEPS {
        steps.push(format!(
            "hasta {most} ms, el {:.0} %",
            100.0 * credit(Duration::from_millis(most))
        ));
    }
    format!(
        "En el tiempo cuentan solo los casos con respuesta óptima, con los mismos pesos y sin el \
         arranque del lenguaje. Cada uno da: {}; con más, el {:.0} %.",
        steps.join("; "),
        100.0 * credit(Duration::MAX)
    )
}

#[test]
fn twice_the_time_costs_at_most_a_tenth() {
    for time in (0..4_000).map(Duration::from_millis) {
        assert!((0.0..0.1001).contains(&(credit(time) - credit(2 * time))), "{time:?}");
    }
    assert_eq!([40, 41, 2000].map(|time| credit(Duration::from_millis(time))), [1.0, 0.9, 0.5]);
}
