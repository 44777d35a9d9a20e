//! A progress bar on stderr, for work that takes long enough to need one.
//!
//! It is drawn with carriage returns and spaces only, so an interrupt leaves nothing to undo.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const WIDTH: usize = 30;

/// The bar of one run. Dropping it erases it.
pub struct Progress(Arc<Mutex<Bar>>);

impl Progress {
    /// A bar that is full at `total`, if that is known; or none, unless stderr is a terminal.
    pub fn new(total: Option<u64>) -> Option<Self> {
        io::stderr().is_terminal().then(|| {
            let start = Instant::now();
            let due = Some(start + DELAY);
            Self(Arc::new(Mutex::new(Bar { total, done: 0, puzzles: 0, start, due, shown: 0 })))
        })
    }

    /// Keeps the bar's clock running from another thread, for when one puzzle may take long.
    pub fn keep_ticking(&self) {
        let bar = Arc::clone(&self.0);
        // Without the thread, the bar still moves with each result.
        let _ = thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(REDRAW);
                bar.lock().unwrap_or_else(PoisonError::into_inner).draw();
            }
        });
    }

    pub fn bar(&self) -> MutexGuard<'_, Bar> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar().finish();
    }
}

pub struct Bar {
    total: Option<u64>,
    done: u64,
    puzzles: u64,
    start: Instant,
    /// When it may next be drawn, until it is finished.
    due: Option<Instant>,
    /// How many columns it takes up on the screen.
    shown: usize,
}

impl Bar {
    pub fn advance(&mut self, done: u64, puzzles: u64) {
        (self.done, self.puzzles) = (done, puzzles);
        self.draw();
    }

    pub fn erase(&mut self) {
        if self.shown > 0 {
            show(&format!("\r{:1$}\r", "", self.shown));
            self.shown = 0;
            self.due = self.due.map(|_| Instant::now());
        }
    }

    pub fn finish(&mut self) {
        self.erase();
        self.due = None;
    }

    fn draw(&mut self) {
        let now = Instant::now();
        if self.due.is_some_and(|due| now >= due) {
            let text = self.text(now - self.start);
            self.shown = self.shown.max(text.len());
            show(&format!("\r{text:0$}", self.shown));
            self.due = Some(now + REDRAW);
        }
    }

    fn text(&self, elapsed: Duration) -> String {
        let tally = format!("sudokus: {}, {} s", self.puzzles, elapsed.as_secs());
        let Some(total) = self.total else {
            // With no end in sight, a marker sweeps the bar.
            let before = (elapsed.as_millis() / REDRAW.as_millis()) as usize % (WIDTH - 2);
            return format!("[{:WIDTH$}] {tally}", " ".repeat(before) + "###");
        };
        let percent = (self.done as f64 / total as f64 * 100.0).min(100.0) as usize;
        format!("[{:WIDTH$}] {percent:3} %, {tally}", "#".repeat(percent * WIDTH / 100))
    }
}

fn show(text: &str) {
    // The work matters more than its bar.
    let _ = io::stderr().write_all(text.as_bytes());
}
