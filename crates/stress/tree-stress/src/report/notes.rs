//! The sentences about a build, and about a program that passed.

use itertools::{Itertools, chain};
use tree_cases::Statement;
use tree_commands::error::{CommandError, error};
use tree_core::{Limits, grouped, tr};
use tree_draw::TextStyle;
use tree_judge::{Build, Hint, Leniency, Obstacle, Refusal, Remark, SourceBuilder, SourceFile};

use crate::error::StressError;
use crate::report::{causes, excerpt};
use crate::search::notes::Note;

/// The judge takes no longer source.
const MOST_SOURCE_BYTES: usize = 16 * 1024;

/// The causes come last, where the compiler's messages cannot push them off the screen.
pub(crate) fn refusal(builder: &SourceBuilder, refusal: Refusal) -> CommandError {
    let obstacles = refusal
        .obstacles
        .iter()
        .map(|(kind, line)| obstacle(kind, *line));
    let causes = obstacles
        .chain(builder.hints(&refusal).iter().map(hint))
        .collect_vec();
    if causes.is_empty() {
        return StressError::from(refusal.error).into();
    }
    let mut causes = causes.iter().map(|hint| tr!("help: {hint}", hint));
    CommandError::Refused(format!("{}\n\n{}", error(refusal.error), causes.join("\n")))
}

pub(crate) fn hint(hint: &Hint) -> String {
    match hint {
        Hint::LocalHeader { name, line } => tr!(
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
        Hint::OnlyRefusedHere { leniency, line } => tr!(
            "the judge's gcc 11 may take line {line}, which this compiler refuses. To test the program here, {remedy}",
            line,
            remedy = remedy(*leniency)
        ),
        Hint::CodingLine(line) => tr!(
            "delete the `coding` comment on line {line}: the judge gets pasted text, which is UTF-8",
            line
        ),
    }
}

fn remedy(leniency: Leniency) -> String {
    match leniency {
        Leniency::InitialisedArray => {
            tr!("give the array a constant size, or fill it after it is declared")
        }
        Leniency::CopyWithoutConst => tr!("add `const` to the parameter of the copy constructor"),
        Leniency::NestedFunction => tr!("move the inner function out of the outer one"),
    }
}

pub(crate) fn obstacle(obstacle: &Obstacle, line: usize) -> String {
    match obstacle {
        Obstacle::WidePunctuation { narrow: ' ', .. } => {
            tr!(
                "line {line} has a full-width or no-break space: type a plain one",
                line
            )
        }
        Obstacle::WidePunctuation { wide, narrow } => {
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
        Obstacle::NewerCpp => tr!("this compiles only as C++20, and the judge has C++17"),
        Obstacle::VariableSize(name) => tr!(
            "the size of the array on line {line} is `{name}`, which in C is no constant even if it is `const`: use `#define`",
            line,
            name
        ),
        Obstacle::ClashesWithStd(name) => tr!(
            "the global `{name}` on line {line} clashes with `std::{name}`, which `using namespace std` brings in: give yours another name",
            name,
            line
        ),
        Obstacle::NewerSyntax => tr!(
            "line {line} has syntax that is newer than the judge's Python 3.10",
            line
        ),
        Obstacle::NewerImport(name) => tr!(
            "line {line} uses `{name}`, which the judge's Python 3.10 lacks",
            line,
            name
        ),
        Obstacle::EarlyAnnotation(name) => tr!(
            "an annotation on line {line} names `{name}` before that is defined, which stops the judge's Python 3.10: put the annotation in quotes",
            line,
            name
        ),
        Obstacle::Gets => {
            tr!(
                "`gets` on line {line} is not in the judge's C++: use `fgets` or `getline`",
                line
            )
        }
    }
}

/// A program that passes here is not accepted if we know that the judge refuses its source.
pub(crate) fn check_that_the_judge_takes_it(
    build: &Build,
    statement: &Statement,
    cases: &str,
) -> Result<(), CommandError> {
    let length = too_long(build).filter(|_| !statement.limits_are_assumed);
    let causes = chain(obstacles(build), length).map(|hint| tr!("help: {hint}", hint));
    let causes = causes.collect_vec();
    if causes.is_empty() {
        return Ok(());
    }
    let refusal = error(tr!(
        "the judge refuses this source, although {cases} passed here",
        cases
    ));
    Err(CommandError::Refused(format!(
        "{refusal}\n\n{}",
        causes.join("\n")
    )))
}

fn obstacles(build: &Build) -> impl Iterator<Item = String> {
    build
        .obstacles
        .iter()
        .map(|(kind, line)| obstacle(kind, *line))
}

/// A browser pastes a text with one byte for each line end.
fn too_long(build: &Build) -> Option<String> {
    let text = &build.source.as_ref()?.text;
    let bytes = text.len() - text.matches("\r\n").count();
    (bytes > MOST_SOURCE_BYTES).then(|| {
        tr!(
            "the source has {bytes} bytes, and the judge takes at most 16 KB",
            bytes = grouped(bytes)
        )
    })
}

/// A line for each way in which the build is not the judge's, or the judge would object.
pub(crate) fn remarks(build: &Build, style: TextStyle) -> String {
    let remarks = build.remarks.iter().map(|remark| match remark {
        Remark::OtherFlags(flags) => {
            tr!(
                "this compiler does not take the judge's flags, so it got `{flags}`",
                flags
            )
        }
        Remark::SmallStack => {
            tr!("this shell allows less stack than the judge's 8 MB (`ulimit -s`)")
        }
    });
    chain!(remarks, obstacles(build), too_long(build))
        .map(|text| noted(&text, style))
        .collect()
}

pub(crate) fn on_a_pass(
    build: &Build,
    notes: &[Note],
    limits: Limits,
    other_version: Option<Hint>,
    style: TextStyle,
) -> String {
    let source = build.source.as_ref();
    let notes = notes.iter().map(|it| note(it, source, limits, style));
    let certain = build.warnings.iter().filter(|warning| !warning.is_doubtful);
    let warnings = excerpt::warnings(source, certain, style);
    let version = other_version
        .as_ref()
        .map(hint)
        .map(|text| noted(&text, style));
    chain!(warnings, [remarks(build, style)], notes, version).collect()
}

fn note(note: &Note, source: Option<&SourceFile>, limits: Limits, style: TextStyle) -> String {
    let text = match note {
        Note::NeededRoom(used) => tr!(
            "it was allowed more time and memory than the problem states, and took up to {time} ms and {memory} MB. The problem's own limits are \
             {time_limit} ms and {memory_limit} MB; the judge may allow this language more",
            time = used.milliseconds,
            memory = used.megabytes,
            time_limit = limits.milliseconds,
            memory_limit = limits.megabytes
        ),
        Note::NeededPrintingTime { milliseconds: time } => tr!(
            "it took {time} ms on a long answer, which is more than the problem's limit of {limit} ms. It was allowed that here, since the speed of printing depends on the machine, but it may be too slow on the judge",
            time,
            limit = limits.milliseconds
        ),
        Note::WritesAFile { name, line } => {
            let text = tr!(
                "it writes the file {name}. The judge may forbid that, and opening the file would then fail",
                name
            );
            return excerpt::show(&tr!("note: {text}", text), source.zip(*line), &[], style);
        }
        Note::Unchecked => {
            tr!("memory errors were not looked for: this compiler could not make a checked build")
        }
        Note::PartlyChecked => tr!(
            "this compiler has no sanitizers, so local and global arrays were only partly checked for overruns"
        ),
        Note::ChecksUnfinished => tr!(
            "some cases were not checked for memory errors: the checked build did not get through them"
        ),
    };
    noted(&text, style)
}

pub(crate) fn noted(text: &str, style: TextStyle) -> String {
    style.wrap(&tr!("note: {text}", text))
}
