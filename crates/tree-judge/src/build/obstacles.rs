//! The usual reasons why a student's C or C++ does not compile on the judge.

use super::messages::located;
use crate::SourceFile;

/// A usual reason why a source does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The file is saved as UTF-16.
    Utf16,
    /// The first character stands where the second belongs.
    WidePunctuation(char, char),
    /// A `.c` file compiles as C++, and not as C.
    CppInC,
    /// A function or header that only Windows has.
    OnlyOnWindows(&'static str),
    /// C++ has dropped `gets`.
    Gets,
}

const ONLY_ON_WINDOWS: [(&str, &[&str]); 5] = [
    ("scanf_s", &["scanf_s"]),
    ("printf_s", &["printf_s"]),
    ("gets_s", &["gets_s"]),
    ("conio.h", &["include", "conio"]),
    ("windows.h", &["include", "windows"]),
];

/// What the judge's compiler lacks, by its name, with its first line. One that stands under an
/// `#if` or is defined by the source may do no harm, so only the compiler can bear these out.
pub(super) fn suspects(
    source: &SourceFile,
) -> impl Iterator<Item = (Obstacle, &'static str, usize)> {
    let gets = (source.language == crate::Language::Cpp).then_some((
        Obstacle::Gets,
        "gets",
        &["gets"][..],
    ));
    let windows = ONLY_ON_WINDOWS.map(|(name, words)| (Obstacle::OnlyOnWindows(name), name, words));
    let all = windows.into_iter().chain(gets);
    all.filter_map(|(obstacle, name, words)| {
        Some((obstacle, name, source.lines_with(words).next()?))
    })
}

/// The obstacles that the compiler's errors about `file` bear out.
pub(super) fn borne_out(source: &SourceFile, messages: &str, file: &str) -> Vec<(Obstacle, usize)> {
    if matches!(source.bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [_, 0, _, 0, ..]) {
        return vec![(Obstacle::Utf16, 1)];
    }
    let errors: Vec<_> = located(messages, file, "error").collect();
    let wide = (1..)
        .zip(source.code.lines())
        .filter(|(number, _)| errors.iter().any(|(line, _)| line == number));
    let wide = wide.filter_map(|(number, line)| {
        line.chars().find_map(|wide| Some((Obstacle::WidePunctuation(wide, narrow(wide)?), number)))
    });
    let unlinked = messages
        .lines()
        .filter(|line| line.contains("undefined reference") || line.contains("referenced from"));
    let complaints: Vec<_> = errors.iter().map(|&(_, text)| text).chain(unlinked).collect();
    let named =
        suspects(source).filter(|(_, name, _)| complaints.iter().any(|text| text.contains(name)));
    wide.take(5).chain(named.map(|(obstacle, _, line)| (obstacle, line))).collect()
}

fn narrow(wide: char) -> Option<char> {
    match wide {
        '！'..='～' => char::from_u32(u32::from(wide) - 0xFEE0),
        _ => "“\"”\"‘'’'。.、,【[】]《<》>\u{3000} \u{A0} "
            .chars()
            .skip_while(|&known| known != wide)
            .nth(1)
            .filter(|_| !wide.is_ascii()),
    }
}
