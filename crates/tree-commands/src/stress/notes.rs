//! The sentences about a build, and about a program that passed.

use itertools::Itertools;
use tree_core::{Limits, grouped, tr};
use tree_draw::TextStyle;
use tree_judge::{Hint, Obstacle, Refusal, Remark, SourceBuilder};
use tree_stress::{Candidate, Note};

use super::{causes, excerpt};
use crate::error::{CommandError, error};

/// The causes come last, where the compiler's messages cannot push them off the screen.
pub(super) fn refusal(builder: &SourceBuilder, refusal: Refusal) -> CommandError {
    let obstacles = refusal
        .obstacles
        .iter()
        .map(|&(kind, line)| obstacle(kind, line));
    let causes = obstacles
        .chain(builder.hints(&refusal).iter().filter_map(hint))
        .collect_vec();
    if causes.is_empty() {
        return refusal.error.into();
    }
    let mut causes = causes.iter().map(|hint| tr!("help: {hint}", hint));
    CommandError::Refused(format!("{}\n\n{}", error(refusal.error), causes.join("\n")))
}

pub(super) fn hint(hint: &Hint) -> Option<String> {
    Some(match hint {
        Hint::LocalHeader(name, line) => tr!(
            "line {line} includes `{name}`, but the judge takes one file: paste the header in",
            line,
            name
        ),
        Hint::NotMain(_) => causes::runs_main(),
        Hint::OtherVersion { ours, judges } => tr!(
            "this is {ours} and the judge has {judges}, so what compiles may differ",
            ours,
            judges
        ),
        Hint::OlderVersion { ours, judges } => tr!(
            "this is {ours}, which is older than the judge's {judges}, so a right program may fail here",
            ours,
            judges
        ),
        Hint::CodingLine(line) => tr!(
            "delete the `coding` comment on line {line}: the judge gets pasted text, which is UTF-8",
            line
        ),
        _ => return None,
    })
}

pub(super) fn obstacle(obstacle: Obstacle, line: usize) -> String {
    match obstacle {
        Obstacle::Utf16 => String::new(),
        Obstacle::WidePunctuation(_, ' ') => {
            tr!(
                "line {line} has a full-width or no-break space: type a plain one",
                line
            )
        }
        Obstacle::WidePunctuation(wide, narrow) => {
            tr!(
                "line {line} has a Chinese `{wide}` where `{narrow}` belongs",
                line,
                wide,
                narrow
            )
        }
        Obstacle::CppInC => {
            tr!("this is C++ in a .c file: name it .cpp, and choose C++ on the judge")
        }
        Obstacle::OnlyOnWindows(name) if !name.ends_with("_s") => {
            tr!(
                "`{name}` on line {line} exists only on Windows, and not on the judge: do without it",
                name,
                line
            )
        }
        Obstacle::OnlyOnWindows(name) => tr!(
            "`{name}` on line {line} exists only on Windows, and not on the judge: use the function without `_s`",
            name,
            line
        ),
        Obstacle::Gets => {
            tr!(
                "`gets` on line {line} is not in the judge's C++: use `fgets` or `getline`",
                line
            )
        }
    }
}

/// A line for each way in which the build is not the judge's.
pub(super) fn remarks(candidate: &Candidate, style: TextStyle) -> String {
    let remarks = candidate.remarks.iter().map(|remark| match remark {
        Remark::OtherFlags(flags) => {
            tr!(
                "this compiler does not take the judge's flags, so it got `{flags}`",
                flags
            )
        }
        &Remark::LongSource(bytes) => tr!(
            "the source has {bytes} bytes, and the judge takes at most 16 KB",
            bytes = grouped(bytes)
        ),
        Remark::SmallStack => {
            tr!("this shell allows less stack than the judge's 8 MB (`ulimit -s`)")
        }
        &Remark::NotOnTheJudge(kind, line) => obstacle(kind, line),
    });
    remarks.map(|text| noted(&text, style)).collect()
}

pub(super) fn on_a_pass(
    candidate: &Candidate,
    notes: &[Note],
    limits: Limits,
    other_version: Option<Hint>,
    style: TextStyle,
) -> String {
    let notes = notes.iter().map(|note| match note {
        Note::NeededRoom(used) => tr!(
            "it was allowed more time and memory than the problem states, and took up to {time} ms and {memory} MB. The problem's own limits are \
             {time_limit} ms and {memory_limit} MB; the judge may allow this language more",
            time = used.milliseconds, memory = used.megabytes, time_limit = limits.milliseconds, memory_limit = limits.megabytes
        ),
        Note::NeedsFinalNewline => tr!("it fails if the input has no final newline, and some of the judge's inputs have none"),
        Note::Unchecked => tr!("memory errors were not looked for: this compiler could not make a checked build"),
        Note::PartlyChecked => tr!("this compiler has no sanitizers, so local and global arrays were only partly checked for overruns"),
        Note::ChecksUnfinished => tr!("some cases were not checked for memory errors: the checked build did not get through them"),
    });
    let certain = candidate
        .warnings
        .iter()
        .filter(|warning| !warning.is_doubtful);
    let warnings = excerpt::warnings(candidate.source.as_ref(), certain, style).concat();
    let notes = notes.chain(other_version.as_ref().and_then(hint));
    warnings + &remarks(candidate, style) + &notes.map(|text| noted(&text, style)).join("")
}

pub(super) fn noted(text: &str, style: TextStyle) -> String {
    style.wrap(&tr!("note: {text}", text))
}
