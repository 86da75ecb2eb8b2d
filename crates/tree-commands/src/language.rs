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
    let speaks_chinese = match take_language(arguments) {
        Some(language) => language == Language::Zh,
        None => terminal_speaks(&["zh"]),
    };
    if speaks_chinese {
        speak_chinese(P::CHINESE);
    }
}

/// From now on, sentences come from a problem's own catalogue, and else from the shared one.
pub(crate) fn speak_chinese(own_catalogue: &str) {
    IS_CHINESE.store(true, Ordering::Relaxed);
    tree_core::use_catalogues(&[own_catalogue, include_str!("../zh.po")]);
}

/// Takes each valid `--lang` out of the arguments, and gives the language of the last.
fn take_language(arguments: &mut Vec<OsString>) -> Option<Language> {
    let mut asked = None;
    let mut at = 1;
    while arguments.get(at).is_some_and(|argument| argument != "--") {
        match language_option(&arguments[at..]) {
            Some((language, words)) => {
                asked = Some(language);
                arguments.drain(at..at + words);
            }
            None => at += 1,
        }
    }
    asked
}

/// The language of the `--lang` that the arguments start with, and how many words that option takes.
fn language_option(arguments: &[OsString]) -> Option<(Language, usize)> {
    let (name, words) = match arguments.first()?.to_str()?.strip_prefix("--lang")? {
        "" => (arguments.get(1)?.to_str()?, 2),
        joined => (joined.strip_prefix('=')?, 1),
    };
    let without_the_region = name.split(['-', '_']).next()?;
    Some((Language::from_str(without_the_region, true).ok()?, words))
}

/// Whether the output goes to a terminal on a system with one of these languages.
fn terminal_speaks(languages: &[&str]) -> bool {
    let is_one = |locale: String| {
        languages
            .iter()
            .any(|language| locale.starts_with(language))
    };
    io::stdout().is_terminal() && sys_locale::get_locale().is_some_and(is_one)
}

/// The old console of East Asian Windows draws box characters double width, and lacks `↵`. Newer
/// terminals name themselves in the environment.
pub(crate) fn has_old_console() -> bool {
    let is_named = || {
        ["WT_SESSION", "TERM_PROGRAM"]
            .iter()
            .any(|name| std::env::var_os(name).is_some())
    };
    cfg!(windows) && !is_named() && terminal_speaks(&["zh", "ja", "ko"])
}
