//! Both servers, on small programs of the same behaviour.

use std::time::Duration;

use sandbox::Limits;

use super::super::{Code, Language, Strictness, Toolchains};
use super::{Played, Replay, Stop};
use crate::Source;

const LIMITS: Limits = Limits {
    cpu: Duration::from_millis(100),
    idle: Duration::from_secs(1),
    memory: 256 << 20,
    file_size: 1 << 20,
};

/// Each prints several kinds of chance, and then obeys numbers: 1 ends it, 2 crashes it, 3 spins,
/// 4 floods, 5 blocks for good, and any other is added up.
const C: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
int total;
/* The server must not call this in place of the library's. */
int wait4(void) { return puts("mine"); }
int main(void) {
    struct timeval now;
    gettimeofday(&now, NULL);
    printf("%d %ld %ld %ld %d\n", rand(), (long)time(NULL), (long)now.tv_usec, (long)clock(), getpid());
    for (int order; printf("%d?", total), scanf("%d", &order) == 1; total += order) {
        if (order == 1) return 7;
        if (order == 2) abort();
        while (*(volatile int *)&order == 3) {}
        while (order == 4) puts("more");
        if (order == 5) pause();
    }
}"#;

const PYTHON: &str = r#"
import datetime, os, random, secrets, sys, time
import totals
random.seed(1)
fixed = random.random()
random.seed()
print(fixed, random.random(), secrets.randbits(40), time.time(), datetime.datetime.now().microsecond)
while True:
    try:
        order = int(input(f"{totals.total}?"))
    except EOFError:
        break
    except:
        continue
    if order == 1: sys.exit(7)
    if order == 2: 1 / 0
    while order == 3: pass
    while order == 4: print("more" * 100)
    if order == 5: os.read(os.pipe()[0], 1)
    totals.total += order
"#;

fn with_replay(files: &[(&str, &str)], check: fn(&mut Replay)) {
    let language = Language::of(files[0].0.rsplit('.').next().unwrap()).unwrap();
    let source = |&(path, text): &(&str, &str)| Source::new(path, text);
    let code = Code::new(language, files.iter().map(source).collect());
    let toolchains = Toolchains::new(Vec::new()).unwrap();
    let built = toolchains.build(code, Strictness::Lenient).unwrap();
    let program = built.unwrap_or_else(|refusal| panic!("{}", refusal.messages));
    check(&mut program.replay(LIMITS).unwrap().unwrap());
}

fn check_server(replay: &mut Replay) {
    let mut play = |seed, input| replay.play(seed, input).unwrap().unwrap();

    let chance = |played: Played| -> Vec<String> {
        played.pieces[0].lines().next().unwrap().split(' ').map(String::from).collect()
    };
    let [first, other, again] = [1, 2, 1].map(|seed| chance(play(seed, "")));
    assert_eq!(first, again);
    assert_eq!(first[0], other[0], "a generator with a constant seed is left alone");
    assert!((1..5).all(|kind| first[kind] != other[kind]), "{first:?} {other:?}");

    // More runs than one copy of Python serves, and none inherits a total.
    for _ in 0..60 {
        let played = play(1, "10\n20\n");
        assert_eq!(
            (&played.pieces[1..], played.stop),
            (&["10?".into(), "30?".into()][..], Stop::Waiting)
        );
    }
    let stops =
        [("1\n9\n", Stop::Ended), ("2\n", Stop::Crashed), ("3\n", Stop::Hung), ("4\n", Stop::Hung)];
    for (input, stop) in stops {
        let played = play(1, input);
        assert_eq!((played.pieces.len(), played.stop), (2, stop), "{input}");
    }

    assert_eq!(replay.play(1, "5\n").unwrap(), None, "a run that blocks ends the server");
    assert_eq!(replay.play(1, "").unwrap(), None);
}

#[test]
fn c_is_replayed() {
    with_replay(&[("main.c", C)], check_server);
}

#[test]
fn python_is_replayed() {
    with_replay(&[("main.py", PYTHON), ("totals.py", "total = 0\n")], check_server);
}
