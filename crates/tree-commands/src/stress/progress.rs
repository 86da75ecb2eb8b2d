//! The progress bar. Libraries for this link the maths library, which every plain solve would then
//! have to load.

use std::io::{self, IsTerminal, Write};

const WIDTH: usize = 30;
const LINE: usize = 56;

/// One line on standard error if that is a terminal. It is wiped when dropped.
pub(super) struct Progress {
    total: usize,
    is_shown: bool,
}

impl Progress {
    pub(super) fn new(total: usize) -> Self {
        Self { total, is_shown: io::stderr().is_terminal() }
    }

    pub(super) fn at(&self, done: usize) {
        let filled = "#".repeat((done as u64 * WIDTH as u64 / self.total as u64) as usize);
        self.say(&format!("[{filled:WIDTH$}] {done}/{}", self.total));
    }

    pub(super) fn say(&self, text: &str) {
        if self.is_shown {
            _ = io::stderr().write_all(format!("\r{text:LINE$}\r").as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.say("");
    }
}
