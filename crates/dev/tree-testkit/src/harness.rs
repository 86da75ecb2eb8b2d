//! Runs the tests that need other programs. Such a test executable has a `main` of its own, and
//! `harness = false` in its manifest. That lets it act as a program under test, and lets a test be
//! reported as ignored when it finds that a compiler is missing.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::env;
use std::process::{Command, ExitCode};
use std::sync::Mutex;

use libtest_mimic::{Arguments, Completion, Trial};
use tree_cases::Problem;

use crate::CountBetween;

/// When this is set, a test executable is the program of the problem that it names.
pub(crate) const AS_PROGRAM: &str = "TREE_TESTKIT_AS_PROGRAM";

thread_local! {
    /// The tool for want of which the running test has left something out.
    static MISSING_TOOL: Cell<Option<String>> = const { Cell::new(None) };
}

/// One test.
pub struct Test {
    /// The path of its module.
    pub module: &'static str,
    /// The name of its function.
    pub name: &'static str,
    /// That function.
    pub run: fn(),
}

/// Lists the tests that are these functions.
#[macro_export]
macro_rules! tests {
    ($($(#[$condition:meta])? $test:ident)*) => {
        &[$($(#[$condition])? $crate::Test { module: module_path!(), name: stringify!($test), run: $test }),*]
    };
}

/// The name of the problem whose program this process is to be, if it is not to run tests.
pub fn program_to_act_as() -> Option<String> {
    env::var(AS_PROGRAM).ok()
}

/// The `main` of a test executable.
pub fn run_tests(lists: &[&[Test]]) -> ExitCode {
    if crate::rogue::misbehave_if_asked() {
        return ExitCode::SUCCESS;
    } else if program_to_act_as().is_some_and(|name| name == CountBetween::STATEMENT.name) {
        return tree_commands::run::<CountBetween>();
    }
    let trials = lists
        .iter()
        .copied()
        .flatten()
        .map(|&Test { module, name, run }| {
            let name = match module.split_once("::") {
                Some((_, module)) => format!("{module}::{name}"),
                None => name.to_owned(),
            };
            Trial::ignorable_test(name, move || {
                MISSING_TOOL.set(None);
                run();
                Ok(match MISSING_TOOL.take() {
                    Some(tool) => Completion::ignored_with(format!("it needs `{tool}`")),
                    None => Completion::Completed,
                })
            })
        });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

/// Whether a test must leave something out for want of `tool`. It is then reported as ignored.
///
/// # Panics
/// In CI, which must have every tool.
pub fn lacks(tool: &str) -> bool {
    static IS_MISSING: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    // A stub that only tells how to install the tool fails with both.
    let works = |flag| {
        Command::new(tool)
            .arg(flag)
            .output()
            .is_ok_and(|done| done.status.success())
    };
    let look = || !["--version", "-version"].into_iter().any(works);
    let is_missing = *IS_MISSING
        .lock()
        .unwrap()
        .entry(tool.to_owned())
        .or_insert_with(look);
    if is_missing {
        assert!(env::var_os("CI").is_none(), "CI must install `{tool}`");
        MISSING_TOOL.set(Some(tool.to_owned()));
    }
    is_missing
}
