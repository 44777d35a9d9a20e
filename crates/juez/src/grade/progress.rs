//! A progress bar on stderr, when that is a terminal. It erases itself at the end.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;

const WIDTH: usize = 30;

pub struct Progress {
    total: usize,
    /// `None` when there is no terminal to draw on.
    done: Option<Mutex<usize>>,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let progress = Self { total, done: io::stderr().is_terminal().then(Mutex::default) };
        progress.advance(0);
        progress
    }

    pub fn advance(&self, steps: usize) {
        let Some(Ok(mut done)) = self.done.as_ref().map(Mutex::lock) else { return };
        *done = self.total.min(*done + steps);
        let full = WIDTH * *done / self.total;
        let bar = "█".repeat(full) + &"░".repeat(WIDTH - full);
        draw(&format!("Calificando {bar} {done}/{}", self.total));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.done.is_some() {
            draw(&(" ".repeat(WIDTH + 32) + "\r"));
        }
    }
}

fn draw(line: &str) {
    // A bar that cannot be drawn is no reason to stop grading.
    let _ = io::stderr().write_all(format!("\r{line}").as_bytes());
}
