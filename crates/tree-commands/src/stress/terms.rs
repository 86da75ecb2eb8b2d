//! The limits, the seed and the number of cases of one run.

use std::path::Path;

use tree_core::Limits;
use tree_judge::{Language, Room};

use crate::arguments::Stress;
use crate::{Problem, generate};

pub(super) struct Terms {
    pub(super) limits: Limits,
    pub(super) room: Room,
    pub(super) seed: u64,
    pub(super) count: usize,
    usual_count: usize,
}

impl Terms {
    pub(super) fn of<P: Problem>(options: &Stress, language: Option<Language>) -> Self {
        let (usual_count, is_hosted) = match language.or_else(|| host(options)) {
            Some(Language::Java) => (100, true),
            Some(Language::Python) => (300, true),
            _ => (1000, false),
        };
        let limits = Limits {
            milliseconds: options.time_limit.unwrap_or(P::STATEMENT.limits.milliseconds),
            megabytes: options.memory_limit.unwrap_or(P::STATEMENT.limits.megabytes),
        };
        let room = Room {
            printing: options.time_limit.is_none(),
            time: is_hosted && options.time_limit.is_none(),
            memory: is_hosted && options.memory_limit.is_none(),
        };
        let seed = options
            .seed
            .unwrap_or_else(|| if options.input.is_empty() { generate::new_seed() } else { 1 });
        Self {
            limits,
            room,
            seed,
            count: options.cases.map_or(usual_count, |count| count as usize),
            usual_count,
        }
    }

    /// How many generated cases a fix must pass. A short run does not lower that.
    pub(super) fn thorough_count(&self) -> usize {
        self.count.max(self.usual_count)
    }
}

/// The language of a command such as `python3 a.py`.
fn host(options: &Stress) -> Option<Language> {
    let name = Path::new(options.command.first()?).file_stem()?.to_str()?.to_lowercase();
    match name.trim_end_matches(|last: char| last.is_ascii_digit()) {
        "python" | "py" | "pypy" => Some(Language::Python),
        "java" => Some(Language::Java),
        _ => None,
    }
}
