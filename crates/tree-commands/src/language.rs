//! Which language people are spoken to in, and what their console can show.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;

use crate::Problem;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Language {
    En,
    Zh,
}

static IS_CHINESE: AtomicBool = AtomicBool::new(false);

pub(crate) fn is_chinese() -> bool {
    IS_CHINESE.load(Ordering::Relaxed)
}

/// Chooses the language, and takes each valid `--lang`, such as `zh` or `zh-CN`, out of the
/// arguments. That comes before parsing them, whose help and errors need the language already.
pub(crate) fn choose<P: Problem>(arguments: &mut Vec<OsString>) {
    let mut asked = None;
    let mut at = 1;
    while let Some(argument) = arguments.get(at).filter(|argument| *argument != "--") {
        let (name, count) =
            match argument.to_str().and_then(|argument| argument.strip_prefix("--lang")) {
                Some("") => (arguments.get(at + 1).and_then(|name| name.to_str()), 2),
                joined => (joined.and_then(|rest| rest.strip_prefix('=')), 1),
            };
        match name.and_then(|name| Language::from_str(name.split(['-', '_']).next()?, true).ok()) {
            Some(language) => {
                (asked, _) = (Some(language), arguments.drain(at..at + count).count())
            }
            None => at += 1,
        }
    }
    if asked.map_or_else(|| terminal_speaks(&["zh"]), |language| language == Language::Zh) {
        IS_CHINESE.store(true, Ordering::Relaxed);
        tree_core::use_catalogues(&[P::CHINESE, include_str!("../zh.po")]);
    }
}

/// Whether the output goes to a terminal on a system with one of these languages.
fn terminal_speaks(languages: &[&str]) -> bool {
    let is_one = |locale: String| languages.iter().any(|language| locale.starts_with(language));
    io::stdout().is_terminal() && sys_locale::get_locale().is_some_and(is_one)
}

/// The old console of East Asian Windows draws box characters double width, and lacks `↵`. Newer
/// terminals name themselves in the environment.
pub(crate) fn has_old_console() -> bool {
    let is_named =
        || ["WT_SESSION", "TERM_PROGRAM"].iter().any(|name| std::env::var_os(name).is_some());
    cfg!(windows) && !is_named() && terminal_speaks(&["zh", "ja", "ko"])
}
