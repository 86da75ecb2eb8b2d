//! The limits, the seed and the number of cases of one run.

use std::env;
use std::path::Path;
use std::time::{Duration, Instant};

use tree_cases::Statement;
use tree_commands::StressOptions;
use tree_core::Limits;
use tree_judge::{Build, ExtraAllowance, Language};

use crate::fix::repair::RepairTerms;

/// The tests set the seconds of the search with this, so that no result depends on the clock.
const SECONDS_VARIABLE: &str = "TREE_FIX_SECONDS";

pub(super) struct Terms {
    pub(super) limits: Limits,
    pub(super) allowance: ExtraAllowance,
    pub(super) seed: u64,
    pub(super) count: usize,
    /// How long the command may have run when the search for a fix ends.
    seconds: u64,
    usual_count: usize,
}

impl Terms {
    pub(super) fn of(statement: &Statement, options: &StressOptions, build: &Build) -> Self {
        let language = build.source.as_ref().map(|source| source.language);
        let of_command = || Language::of_command(Path::new(options.command.first()?));
        // Any other command is taken for a compiled program.
        let language = language.or_else(of_command).unwrap_or(Language::C);
        let limits = Limits {
            milliseconds: options.time_limit.unwrap_or(statement.limits.milliseconds),
            megabytes: options.memory_limit.unwrap_or(statement.limits.megabytes),
        };
        let allowance = ExtraAllowance {
            printing: options.time_limit.is_none(),
            time: language.is_hosted() && options.time_limit.is_none(),
            memory: language.is_hosted() && options.memory_limit.is_none(),
        };
        let seed = options.seed.unwrap_or_else(|| {
            if options.input.is_empty() {
                tree_commands::new_seed()
            } else {
                1
            }
        });
        let seconds = env::var(SECONDS_VARIABLE)
            .ok()
            .and_then(|text| text.parse::<u32>().ok());
        let seconds = seconds.map_or(crate::fix::repair::most_seconds(language), u64::from);
        let usual_count = language.usual_cases();
        let count = options.cases.map_or(usual_count, |count| count as usize);
        Self {
            limits,
            allowance,
            seed,
            count,
            seconds,
            usual_count,
        }
    }

    /// A short run does not lower the number of cases that a fix must pass.
    pub(super) fn of_repair(
        &self,
        options: &StressOptions,
        own_inputs: Vec<String>,
        started: Instant,
    ) -> RepairTerms {
        let cases = self.count.max(self.usual_count);
        let deadline = started + Duration::from_secs(self.seconds);
        RepairTerms {
            wants_a_fix: !options.no_fix,
            seed: self.seed,
            cases,
            own_inputs,
            deadline,
        }
    }
}
