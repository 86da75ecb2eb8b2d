//! The limits, the seed and the number of cases of one run.

use std::env;
use std::path::Path;
use std::time::Duration;

use tree_cases::Statement;
use tree_commands::StressOptions;
use tree_core::Limits;
use tree_judge::{Build, ExtraAllowance, Language};

use crate::cause::inquiry::usual_trigger_inputs;

/// The tests set the seconds of the search with this, so that no result depends on the clock.
const SECONDS_VARIABLE: &str = "TREE_FIX_SECONDS";

/// The tests that do not look at a trigger set its number of inputs to 0 with this.
const TRIGGER_VARIABLE: &str = "TREE_TRIGGER_INPUTS";
/// The tests that only look at the change itself set how many cases a fix must pass with this.
const FIX_CASES_VARIABLE: &str = "TREE_FIX_CASES";
const NATIVE_SECONDS: u64 = 34;
const HOSTED_SECONDS: u64 = 75;
/// Windows starts processes slowly.
const WINDOWS_SECONDS: u64 = 90;

pub(super) struct Terms {
    pub(super) limits: Limits,
    pub(super) allowance: ExtraAllowance,
    pub(super) seed: u64,
    pub(super) count: usize,
    /// How many cases a fix must pass. A short run does not lower that.
    pub(super) count_for_a_fix: usize,
    pub(super) trigger_inputs: usize,
    /// How long the command may have run when the search for a fix ends.
    pub(super) most_time: Duration,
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
        let seconds = variable(SECONDS_VARIABLE).map_or(most_seconds(language), u64::from);
        let usual_count = language.usual_cases();
        let count = options.cases.map_or(usual_count, |count| count as usize);
        let trigger_inputs = variable(TRIGGER_VARIABLE).map(|count| count as usize);
        let count_for_a_fix = variable(FIX_CASES_VARIABLE).map(|count| count as usize);
        Self {
            limits,
            allowance,
            seed,
            count,
            count_for_a_fix: count_for_a_fix.unwrap_or(count.max(usual_count)),
            trigger_inputs: trigger_inputs.unwrap_or(usual_trigger_inputs(language)),
            most_time: Duration::from_secs(seconds),
        }
    }
}

fn variable(name: &str) -> Option<u32> {
    env::var(name).ok()?.parse().ok()
}

/// How long a user should have to wait for a fix at most.
fn most_seconds(language: Language) -> u64 {
    if cfg!(windows) {
        WINDOWS_SECONDS
    } else if language.is_hosted() {
        HOSTED_SECONDS
    } else {
        NATIVE_SECONDS
    }
}
