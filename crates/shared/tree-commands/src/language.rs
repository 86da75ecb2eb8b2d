//! Which language people are spoken to in, and what their console can show.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command, FromArgMatches, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Language {
    En,
    Zh,
}

/// The option `--lang`.
#[derive(Args, Default)]
#[command(about = None, long_about = None)]
pub struct LanguageOption {
    /// The language of messages [default: the system's on a terminal, and else English]
    #[arg(long, global = true, display_order = 99, value_name = "NAME", overrides_with = "lang", value_parser = WithoutRegion)]
    lang: Option<Language>,
}

/// Reads `zh-CN` and `zh_CN` as `zh`.
#[derive(Clone)]
struct WithoutRegion;

impl TypedValueParser for WithoutRegion {
    type Value = Language;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Language, clap::Error> {
        let value = value.to_string_lossy().to_lowercase();
        let name = value.split(['-', '_']).next().unwrap_or_default();
        EnumValueParser::new().parse_ref(command, arg, name.as_ref())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let languages = Language::value_variants().iter();
        Some(Box::new(languages.filter_map(Language::to_possible_value)))
    }
}

static IS_CHINESE: AtomicBool = AtomicBool::new(false);

/// Whether sentences are in Chinese.
pub fn is_chinese() -> bool {
    IS_CHINESE.load(Ordering::Relaxed)
}

/// Chooses the language. That comes before parsing the other words, whose help and errors need it already.
/// `catalogues` holds the program's own sentences in Chinese.
pub fn choose(words: &[OsString], catalogues: &[&str]) {
    let speaks_chinese = match asked_language(words) {
        Some(language) => language == Language::Zh,
        None => terminal_speaks(&["zh"]),
    };
    if speaks_chinese {
        IS_CHINESE.store(true, Ordering::Relaxed);
        tree_core::use_catalogues(&[catalogues, &[include_str!("../zh.po")]].concat());
    }
}

/// The language that the last `--lang` names. Only that option is parsed here.
fn asked_language(words: &[OsString]) -> Option<Language> {
    let is_the_option = |word: &OsString| word.as_encoded_bytes().starts_with(b"--lang");
    let start = words.iter().rposition(is_the_option)?;
    let length = if words[start] == "--lang" { 2 } else { 1 };
    let command = LanguageOption::augment_args(Command::new("").no_binary_name(true));
    let matches = command.try_get_matches_from(words.get(start..start + length)?);
    LanguageOption::from_arg_matches(&matches.ok()?).ok()?.lang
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
