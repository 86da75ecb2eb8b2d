//! The sentences for the cause of a failure.

use tree_commands::error::error;
use tree_core::{escape, grouped, tr, translated};
use tree_draw::TextStyle;
use tree_fix::LongLoop;
use tree_judge::{Language, SourceFile};

use crate::cause::explanation::Explanation;
use crate::cause::growth::Growth;
use crate::cause::lost_assignment::LostAssignment;
use crate::cause::number::DecisiveNumber;
use crate::report::{excerpt, findings};

pub(super) fn explanation(
    explanation: &Explanation,
    source: Option<&SourceFile>,
    style: TextStyle,
) -> String {
    let show = |sentence: String, line: Option<usize>, hint: Option<String>| {
        excerpt::show(&sentence, source.zip(line), hint.as_slice(), style)
    };
    match *explanation {
        Explanation::Error(ref error) => source
            .iter()
            .map(|it| findings::show(error, it, style))
            .collect(),
        Explanation::ReadsNothing { reopening: line } => show(
            error(tr!("it does not read standard input")),
            line,
            Some(no_files(line)),
        ),
        Explanation::WritesAFile {
            ref name,
            reopening: line,
        } => show(
            error(tr!("its answer went to the file {name}", name)),
            line,
            Some(no_files(line)),
        ),
        Explanation::NonZeroExit { line } => {
            let hint = source.map(|source| how_to_end(source.language));
            show(
                error(tr!("the output is right, but the exit status must be 0")),
                line,
                hint,
            )
        }
        Explanation::NoMain { package: line } => show(
            error(tr!("Java finds no class `Main` to run")),
            line,
            Some(runs_main()),
        ),
        Explanation::UnfitMain { line } => {
            let hint = tr!("it needs `public static void main(String[] args)`");
            show(
                error(tr!("the judge's Java 11 cannot start this class")),
                line,
                Some(hint),
            )
        }
        Explanation::ExtraText { ref text, line } => {
            let hint =
                tr!("the judge wants only the answer, with no prompt, label or other character");
            let sentence = tr!(
                "the right numbers are there, but so is the text `{text}`",
                text
            );
            show(error(sentence), line, Some(hint))
        }
        Explanation::TrailingSpace { line } => {
            let hint = tr!("print a space between the numbers, and none after the last one");
            show(
                error(tr!("a line of the output ends with a space")),
                line,
                Some(hint),
            )
        }
        Explanation::Stuck {
            long_loop: LongLoop { line, rounds, .. },
            idle_scanf,
        } => {
            // The count depends on when the program was stopped, so only its size is told.
            let rounds = grouped(10usize.pow(rounds.ilog10().min(4)));
            let idle =
                idle_scanf.map(|line| tr!("the `scanf` on line {line} had read nothing", line));
            let sentence = tr!(
                "this loop had not ended after more than {rounds} rounds",
                rounds
            );
            show(error(sentence), Some(line), idle)
        }
        Explanation::IdleScanf { line } => show(
            tr!("On this input, this `scanf` read nothing:"),
            Some(line),
            None,
        ),
        Explanation::Slow {
            hot_spot: line @ Some(_),
        } => show(
            tr!("Slow: it ends, but too late. Most of its time goes here:"),
            line,
            None,
        ),
        Explanation::HotSpot { line } => show(
            tr!("Until it was stopped, most of its time went here:"),
            Some(line),
            None,
        ),
        _ => {
            without_a_line(explanation).map_or(String::new(), |sentence| show(sentence, None, None))
        }
    }
}

fn without_a_line(explanation: &Explanation) -> Option<String> {
    Some(match *explanation {
        Explanation::Slow { .. } => tr!("Slow: it ends, but too late."),
        Explanation::Mistake { description, .. } => {
            tr!(
                "Likely mistake: {mistake}",
                mistake = translated(description)
            )
        }
        Explanation::ExtraLines { count: 1 } => {
            tr!("It prints one line too many, on this input and on every other that was tried.")
        }
        Explanation::ExtraLines { count } => tr!(
            "It prints {count} lines too many, on this input and on every other that was tried.",
            count
        ),
        Explanation::RunTogether => {
            tr!("Numbers have run together: print a space or a line end between them.")
        }
        Explanation::UnsetMemory => tr!(
            "The answer is wrong when the program is not optimised and its fresh memory holds rubbish. \
             Look for a variable, array or field that is read before it is set."
        ),
        Explanation::PassesUnoptimised => {
            tr!(
                "This input passes when the program is not optimised, but the judge optimises. \
             Look for a missing `return`, or a variable that is read before it is set."
            )
        }
        _ => return None,
    })
}

/// `line` is that of a `freopen`.
fn no_files(line: Option<usize>) -> String {
    match line {
        Some(_) => tr!(
            "the judge uses standard input and output: remove `freopen`, or put it under `#ifndef ONLINE_JUDGE`"
        ),
        None => tr!("the judge uses standard input and output"),
    }
}

fn how_to_end(language: Language) -> String {
    match language {
        Language::C | Language::Cpp => {
            tr!("declare `int main`, and end with `return 0;` or `exit(0);`")
        }
        Language::Python => tr!("let the script run to its end, or call `sys.exit(0)`"),
        Language::Java => tr!("let `main` run to its end, or call `System.exit(0)`"),
        _ => String::new(),
    }
}

pub(super) fn lost_assignment(
    lost: &LostAssignment,
    source: &SourceFile,
    style: TextStyle,
) -> String {
    let name = escape(lost.parameter.as_bytes());
    let title = tr!(
        "The caller never sees this assignment, since `{name}` is only a copy of its pointer:",
        name
    );
    let hint = match source.language {
        Language::Cpp => tr!(
            "make the parameter a reference, or return the new pointer and store it at each call"
        ),
        _ => tr!("return the new pointer and store it at each call, or pass the pointer's address"),
    };
    excerpt::show(&title, Some((source, lost.line)), &[hint], style)
}

/// What a failing index or depth was seen to follow.
pub(super) fn growth(growth: Growth, source: Option<&SourceFile>, style: TextStyle) -> String {
    style.wrap(&match growth {
        Growth::Value { original: value, replacement: other } => tr!(
            "The index {value} is a value of the input. With {other} in that value's place, the index was {other}. A value may be negative, or larger than any array. Number the nodes as they are read, and use those numbers as indices.",
            value,
            other
        ),
        Growth::Doubling { index, level: levels } => tr!(
            "The index {index} is the place of a child on level {levels} of this tree if children are stored at 2i and 2i+1. Such an index doubles at each level, so no array is large enough for a deep tree. Number the nodes as they are read, and let each keep the numbers of its two children.",
            index,
            levels
        ),
        Growth::Depth { levels } => tr!(
            "The calls met Python's limit on a tree of {levels} levels. That limit is 1,000 nested calls, unless `sys.setrecursionlimit` raises it.",
            levels = grouped(levels) ),
        Growth::DoublingLine { line } => {
            let title = tr!("This line doubles a number for each child:");
            let hint = tr!("such a number doubles at each level, so on a deep tree no array and no integer type is large enough for it: number the nodes as they are read, and let each keep the numbers of its two children");
            return excerpt::show(&title, source.zip(Some(line)), &[hint], style);
        }
    })
}

pub(super) fn final_newline() -> String {
    tr!(
        "The input below has no line end after its last number, and the program passes it with one. Some of the judge's inputs end like this, so the end of the input must end a number too."
    )
}

pub(super) fn runs_main() -> String {
    tr!("the judge runs a class called `Main`, in no package; renaming the file does not help")
}

pub(super) fn number(
    number: &DecisiveNumber,
    source: Option<&SourceFile>,
    style: TextStyle,
) -> String {
    let DecisiveNumber {
        value,
        replacement,
        line,
        is_on_several_lines,
    } = *number;
    let title = if is_on_several_lines {
        tr!(
            "The input below passes with {replacement} in place of {value}, here and wherever else that stands:",
            replacement,
            value
        )
    } else {
        tr!(
            "The input below passes with {replacement} in place of {value} on this line:",
            replacement,
            value
        )
    };
    excerpt::show(&title, source.zip(Some(line)), &[], style)
}
