//! The progress bar.

use indicatif::{ProgressBar, ProgressStyle};
use tree_core::tr;

use crate::fix::verifier::RepairStage;
use crate::search::sweep::Stage;

/// One line on standard error if that is a terminal. It is wiped when dropped.
pub(super) struct Progress(ProgressBar);

fn style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(template).expect("our templates are valid");
    style.progress_chars("# ")
}

impl Progress {
    pub(super) fn new(total: usize) -> Self {
        Self(ProgressBar::new(total as u64).with_style(style("[{bar:30}] {pos}/{len}")))
    }

    pub(super) fn show(&self, stage: Stage) {
        match stage {
            Stage::Judging { done } => self.0.set_position(done as u64),
            Stage::Checking => self.say(&tr!("Looking for memory errors...")),
            Stage::Shrinking => self.say(&tr!("Found a failure; shrinking it...")),
        }
    }

    pub(super) fn show_repair(&self, stage: RepairStage) {
        self.say(&match stage {
            RepairStage::Trying(tree_fix::Progress {
                link: number,
                tried,
            }) => {
                tr!(
                    "Looking for change {number} of a fix: {tried} tried...",
                    number,
                    tried
                )
            }
            RepairStage::Checking => tr!("Testing a fix on every case..."),
            RepairStage::Watching => tr!("Watching the program run..."),
        });
    }

    fn say(&self, text: &str) {
        self.0.set_style(style("{msg}"));
        self.0.set_message(text.to_owned());
        self.0.force_draw();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
