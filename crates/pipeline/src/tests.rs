use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::*;

const PACE: Pace = Pace { least: 2, first: 2, most: 4 };

#[test]
fn results_keep_their_order_and_a_slow_batch_holds_the_others_back() {
    let (furthest, mut all) = (AtomicU64::new(0), Vec::new());
    let work = |batch: &[u64]| {
        furthest.fetch_max(batch[0], Relaxed);
        if batch.contains(&100) {
            thread::sleep(Duration::from_millis(30));
            assert!(furthest.load(Relaxed) < 200);
        }
        batch.to_vec()
    };
    run(numbers(0..1000), (Some(4), PACE), work, |batch| {
        all.extend(batch);
        ControlFlow::Continue(())
    });
    assert!(all.into_iter().eq(0..1000));
}

#[test]
fn the_parts_of_a_result_keep_their_order() {
    let work = |batch: &[u64], hand_in: &mut dyn FnMut(u64)| {
        let (&last, earlier) = batch.split_last().unwrap();
        earlier.iter().copied().for_each(hand_in);
        last
    };
    let mut all = Vec::new();
    run_in_parts(numbers(0..1000), (Some(4), PACE), work, |item| {
        all.push(item);
        ControlFlow::Continue(())
    });
    assert!(all.into_iter().eq(0..1000));
}

#[test]
fn an_endless_source_stops_when_told() {
    let mut delivered = 0;
    run(numbers(0..u64::MAX), (Some(3), PACE), <[u64]>::len, |_| {
        delivered += 1;
        if delivered < 9 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(delivered, 9);
}

#[test]
fn one_thread_or_one_batch_needs_no_other_thread() {
    let caller = thread::current().id();
    for (items, threads) in [(1000, 1), (2, 8)] {
        let work = |_: &[u64]| thread::current().id();
        run(numbers(0..items), (Some(threads), PACE), work, |worker| {
            assert_eq!(worker, caller);
            ControlFlow::Continue(())
        });
    }
}
