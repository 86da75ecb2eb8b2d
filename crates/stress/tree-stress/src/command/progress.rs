//! The progress bar. It is our own, since the libraries for this link the maths library, which every plain solve would then
//! have to load.

use std::io::{self, IsTerminal, Write};

use crate::{RepairStage, Stage};
use tree_core::tr;
use unicode_width::UnicodeWidthStr;

const WIDTH: usize = 30;
const LINE: usize = 56;

/// One line on standard error if that is a terminal. It is wiped when dropped.
pub(super) struct Progress {
    total: usize,
    is_shown: bool,
}

impl Progress {
    pub(super) fn new(total: usize) -> Self {
        Self {
            total,
            is_shown: io::stderr().is_terminal(),
        }
    }

    pub(super) fn show(&self, stage: Stage) {
        match stage {
            _ if !self.is_shown => {}
            Stage::Judging(done) => {
                let done = done.min(self.total);
                let filled = "#".repeat((done as u64 * WIDTH as u64 / self.total as u64) as usize);
                self.say(&format!("[{filled:WIDTH$}] {done}/{}", self.total));
            }
            Stage::Checking => self.say(&tr!("Looking for memory errors...")),
            Stage::Shrinking => self.say(&tr!("Found a failure; shrinking it...")),
        }
    }

    pub(super) fn show_repair(&self, stage: RepairStage) {
        self.say(&match stage {
            RepairStage::Trying(number, tried) => {
                tr!(
                    "Looking for change {number} of a fix: {tried} tried...",
                    number,
                    tried
                )
            }
            RepairStage::Checking => tr!("Testing a fix on every case..."),
            _ => tr!("Watching the program run..."),
        });
    }

    fn say(&self, text: &str) {
        if self.is_shown {
            let blank = " ".repeat(LINE.saturating_sub(text.width()));
            _ = io::stderr().write_all(format!("\r{text}{blank}\r").as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.say("");
    }
}
