//! The sentences for a cause: a finding with its line, or a slip.

use itertools::Itertools;
use tree_core::{grouped, tr, translated};
use tree_draw::TextStyle;
use tree_judge::{Cause, Finding, Frame, SourceFile};
use tree_stress::Slip;

use super::excerpt;
use crate::failure::error;

const MOST_CALLERS: usize = 4;
/// No recursion on a tree with fewer nodes fills the stack, if it ends.
const SMALL_TREE: usize = 100;

/// A finding on a tree with this many nodes.
pub(super) fn finding(
    finding: &Finding,
    source: &SourceFile,
    nodes: usize,
    style: TextStyle,
) -> String {
    let (sentence, hint) = describe(finding, source, nodes);
    let freed = finding.freed.as_ref().map(|frame| tr!("freed on {place}", place = place(frame)));
    let allocated =
        finding.allocated.as_ref().map(|frame| tr!("allocated on {place}", place = place(frame)));
    let overflowed = finding
        .overflowed
        .as_ref()
        .map(|frame| tr!("a signed integer overflowed earlier, on {place}", place = place(frame)));
    let history = freed.into_iter().chain(allocated).chain(overflowed).join(translated("; "));
    let remarks = [history, callers(finding.frames.get(1..).unwrap_or_default()), hint];
    let remarks = remarks.into_iter().filter(|remark| !remark.is_empty()).collect_vec();
    excerpt::show(
        &error(sentence),
        finding.frames.first().map(|frame| (source, frame.line)),
        &remarks,
        style,
    )
}

fn place(Frame { line, function }: &Frame) -> String {
    if function.is_empty() {
        tr!("line {line}", line)
    } else {
        tr!("line {line}, in {function}", line, function)
    }
}

/// The nearest callers, and the outermost one.
fn callers(frames: &[Frame]) -> String {
    let mut places = frames.iter().dedup().map(place).collect_vec();
    if places.len() > MOST_CALLERS {
        places.splice(MOST_CALLERS - 2..places.len() - 1, ["...".to_owned()]);
    }
    if places.is_empty() {
        String::new()
    } else {
        tr!("called from {places}", places = places.join(translated("; ")))
    }
}

/// What happened, and advice if there is some.
fn describe(finding: &Finding, source: &SourceFile, nodes: usize) -> (String, String) {
    let function =
        finding.frames.first().map(|frame| &frame.function).filter(|name| !name.is_empty());
    let function = function.map_or_else(|| tr!("a function"), |name| format!("`{name}`"));
    let plain = |sentence| (sentence, String::new());
    match &finding.cause {
        Cause::NullPointer => plain(tr!("this follows a null pointer")),
        Cause::PointerNeverSet => (
            tr!("this uses a pointer that was never set"),
            tr!(
                "local pointers, and those in memory from `malloc` or `new`, hold rubbish until you set them to NULL"
            ),
        ),
        Cause::WildPointer => plain(tr!("this uses a pointer that leads to no valid memory")),
        Cause::UseAfterFree => plain(tr!("this uses memory that was already freed")),
        Cause::DoubleFree => plain(tr!("this frees memory that was already freed")),
        Cause::BadFree => plain(tr!("this frees an address that `malloc` or `new` did not return")),
        Cause::DeadVariable => {
            plain(tr!("this uses a local variable whose function or block has ended"))
        }
        Cause::Index { index, length } => {
            plain(tr!("this uses index {index} in an array of {length}", index, length))
        }
        &Cause::OutsideBlock { offset, size, width } => {
            let allocation = finding.allocated.as_ref().and_then(|frame| source.line(frame.line));
            let is_one_item =
                allocation.is_some_and(|line| line.replace(' ', "").contains("malloc(sizeof"));
            let line = finding
                .frames
                .first()
                .and_then(|frame| source.line(frame.line))
                .unwrap_or_default();
            let is_indexed = line.contains('[') && !line.contains("].");
            let hint = match width.filter(|&width| size.is_multiple_of(width)) {
                _ if is_one_item && size == size_of::<usize>() as u64 => {
                    tr!("{size} bytes is the size of a pointer: look at the `sizeof`", size)
                }
                Some(width @ 1..) if is_indexed && !is_one_item => {
                    tr!(
                        "in items of {width} bytes, that is index {index} of {length}",
                        width,
                        index = offset / width as i64,
                        length = size / width
                    )
                }
                _ => String::new(),
            };
            (
                tr!(
                    "this goes outside an array or allocation that has {size} bytes, to offset {offset}",
                    offset,
                    size
                ),
                hint,
            )
        }
        Cause::OutsideContainer => plain(tr!(
            "this asks a container for an item that it does not have: it is empty, or the index is too large"
        )),
        Cause::MissingReturn => (
            tr!("{function} ends without returning a value", function),
            tr!("return one on every path, or make it `void`"),
        ),
        Cause::BadScanf => (
            tr!("`scanf` gets an argument that does not fit its format"),
            tr!("it needs the address of a variable of the right type, as in `scanf(\"%d\", &x)`"),
        ),
        Cause::DivisionByZero => plain(tr!("this divides by zero")),
        Cause::Recursion if nodes < SMALL_TREE => {
            plain(tr!("{function} calls itself without end", function))
        }
        Cause::Recursion => plain(tr!(
            "{function} calls itself without end, or too deeply for the 8 MB stack",
            function
        )),
        Cause::LargeLocals => (
            tr!("local variables take more than the 8 MB stack"),
            tr!("make large arrays global or `static`"),
        ),
        Cause::Overflow => (
            tr!("the result of this calculation does not fit its signed type"),
            tr!("use `long long`, or compare without subtracting"),
        ),
        Cause::Exception(text) => plain(tr!("the program stops here with: {text}", text)),
        Cause::Unread(text) => plain(tr!("the compiler's checks report: {text}", text)),
    }
}

pub(super) fn slip(slip: &Slip, source: Option<&SourceFile>, style: TextStyle) -> String {
    let at = |sentence, line: &Option<usize>, hint| {
        excerpt::show(&error(sentence), source.zip(*line), &[hint], style)
    };
    let no_files = tr!(
        "the judge uses standard input and output: remove `freopen`, or put it under `#ifndef ONLINE_JUDGE`"
    );
    let sentence = match slip {
        Slip::ReadsNothing(line @ Some(_)) => {
            return at(tr!("it does not read standard input"), line, no_files);
        }
        Slip::WritesAFile(name, line) => {
            return at(tr!("its answer went to the file {name}", name), line, no_files);
        }
        Slip::NonZeroExit(line) => {
            let hint = tr!("declare it as `int main`, and end it with `return 0;`");
            return at(tr!("the output is right, but `main` must return 0"), line, hint);
        }
        Slip::ReadsNothing(None) => {
            tr!("It does not read standard input, which is where the judge puts the data.")
        }
        Slip::Mistake(mistake) => tr!("Likely mistake: {mistake}", mistake = translated(mistake)),
        Slip::OneOfTwoMistakes(mistake) => tr!(
            "Likely mistake: {mistake} It goes wrong in a further way too, which may be the one shown below.",
            mistake = translated(mistake)
        ),
        Slip::ExtraText(text) => tr!(
            "The right numbers are there, but so is the text `{text}`. The judge wants no prompt or label, only the answer.",
            text
        ),
        Slip::RunTogether => {
            tr!("Numbers have run together: print a space or a line end between them.")
        }
        Slip::NeedsCleanMemory => tr!(
            "The answer is wrong when the program is not optimised and its fresh memory holds rubbish. \
             Look for a variable, array or field that is read before it is set."
        ),
        Slip::PassesUnoptimised => {
            tr!("It passes when it is not optimised, but the judge optimises. \
             That usually means a missing `return`, or a variable that is read before it is set.")
        }
        Slip::NeedsNegative => tr!("It passes when no number is negative."),
        Slip::NeedsWideValue => {
            tr!("It passes when every number fits 16 bits (-32,768 to 32,767).")
        }
        &Slip::NeedsNodes(count) => tr!(
            "It passes with {fewer} nodes and fails with {count}.",
            fewer = grouped(count - 1),
            count = grouped(count)
        ),
        &Slip::NeedsLevels(count) => tr!(
            "It passes with {fewer} levels and fails with {count}.",
            fewer = grouped(count - 1),
            count = grouped(count)
        ),
    };
    excerpt::show(&sentence, None, &[], style)
}
