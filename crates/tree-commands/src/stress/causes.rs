//! The sentences for a diagnosis, and for what a failure needs.

use itertools::Itertools;
use tree_core::{grouped, tr, translated};
use tree_draw::TextStyle;
use tree_judge::{Cause, Finding, Frame, Kind, Language, SourceFile};
use tree_stress::{Diagnosis, Slip};

use super::excerpt;
use crate::failure::error;

const MOST_CALLERS: usize = 4;

pub(super) fn diagnosis(
    diagnosis: &Diagnosis,
    source: Option<&SourceFile>,
    style: TextStyle,
) -> String {
    let at = |sentence, line: Option<usize>, hint| {
        excerpt::show(&error(sentence), source.zip(line), &[hint], style)
    };
    let no_files = |line: &Option<usize>| match line {
        Some(_) => tr!(
            "the judge uses standard input and output: remove `freopen`, or put it under `#ifndef ONLINE_JUDGE`"
        ),
        None => tr!("the judge uses standard input and output"),
    };
    let sentence = match diagnosis {
        Diagnosis::Fault(fault) => {
            return source.map_or(String::new(), |source| finding(fault, source, style));
        }
        &Diagnosis::NoMain(line) => {
            return at(tr!("Java finds no class `Main` to run"), line, runs_main());
        }
        Diagnosis::ExtraText(text, line) => {
            let hint =
                tr!("the judge wants only the answer, with no prompt, label or other character");
            return at(
                tr!("the right numbers are there, but so is the text `{text}`", text),
                *line,
                hint,
            );
        }
        Diagnosis::Slip(Slip::ReadsNothing(line)) => {
            return at(tr!("it does not read standard input"), *line, no_files(line));
        }
        Diagnosis::Slip(Slip::WritesAFile(name, line)) => {
            return at(tr!("its answer went to the file {name}", name), *line, no_files(line));
        }
        &Diagnosis::Slip(Slip::NonZeroExit(line)) => {
            let hint = match source.map(|source| source.language) {
                Some(Language::C | Language::Cpp) => {
                    tr!("declare `int main`, and end with `return 0;` or `exit(0);`")
                }
                Some(Language::Python) => {
                    tr!("let the script run to its end, or call `sys.exit(0)`")
                }
                Some(Language::Java) => tr!("let `main` run to its end, or call `System.exit(0)`"),
                _ => String::new(),
            };
            return at(tr!("the output is right, but the exit status must be 0"), line, hint);
        }
        Diagnosis::Slip(Slip::Mistake(mistake)) => {
            tr!("Likely mistake: {mistake}", mistake = translated(mistake))
        }
        Diagnosis::Slip(Slip::RunTogether) => {
            tr!("Numbers have run together: print a space or a line end between them.")
        }
        Diagnosis::Slip(Slip::NeedsCleanMemory) => tr!(
            "The answer is wrong when the program is not optimised and its fresh memory holds rubbish. \
             Look for a variable, array or field that is read before it is set."
        ),
        Diagnosis::Slip(Slip::PassesUnoptimised) => {
            tr!("This input passes when the program is not optimised, but the judge optimises. \
             Look for a missing `return`, or a variable that is read before it is set.")
        }
        _ => return String::new(),
    };
    excerpt::show(&sentence, None, &[], style)
}

pub(super) fn runs_main() -> String {
    tr!("the judge runs a class called `Main`, in no package; renaming the file does not help")
}

/// What was seen of `passed` inputs that lack what the failing one has.
pub(super) fn need(need: &Slip, passed: usize) -> Option<String> {
    Some(match *need {
        Slip::NeedsNegative => tr!("It passed {passed} inputs with no negative number.", passed),
        Slip::NeedsWideValue => {
            tr!("It passed {passed} inputs with all numbers between -32,768 and 32,767.", passed)
        }
        Slip::NeedsNodes(count) => tr!(
            "It passed {passed} inputs with {fewer} nodes, and fails this one with {count}.",
            passed,
            fewer = grouped(count - 1),
            count = grouped(count)
        ),
        Slip::NeedsLevels(count) => tr!(
            "It passed {passed} inputs with up to {fewer} levels, and fails this one with {count}.",
            passed,
            fewer = grouped(count - 1),
            count = grouped(count)
        ),
        _ => return None,
    })
}

fn finding(finding: &Finding, source: &SourceFile, style: TextStyle) -> String {
    let (sentence, hint) = describe(finding, source);
    let allocated =
        finding.allocated.as_ref().map(|frame| tr!("allocated on {place}", place = place(frame)));
    let freed = finding.freed.as_ref().map(|frame| tr!("freed on {place}", place = place(frame)));
    let history = allocated.into_iter().chain(freed).join(translated("; "));
    let remarks =
        [vec![history], callers(finding.frames.get(1..).unwrap_or_default()), vec![hint]].concat();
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

/// A line for each of the nearest callers, and for the outermost one.
fn callers(frames: &[Frame]) -> Vec<String> {
    let lines = frames.iter().dedup().map(|frame| tr!("called from {place}", place = place(frame)));
    let mut lines = lines.collect_vec();
    if lines.len() > MOST_CALLERS {
        lines.splice(MOST_CALLERS - 2..lines.len() - 1, ["...".to_owned()]);
    }
    lines
}

/// What happened, and advice if there is some.
fn describe(finding: &Finding, source: &SourceFile) -> (String, String) {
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
        Cause::UseAfterFree if finding.was_outgrown => (
            tr!("this uses memory that a vector gave up when it grew"),
            tr!(
                "iterators, pointers and references into a vector do not survive its growth: use an index"
            ),
        ),
        Cause::UseAfterFree => plain(tr!("this uses memory that was already freed")),
        Cause::DoubleFree => plain(tr!("this frees memory that was already freed")),
        Cause::BadFree => plain(tr!("this frees an address that `malloc` or `new` did not return")),
        Cause::DeadVariable => {
            plain(tr!("this uses a local variable whose function or block has ended"))
        }
        &Cause::Index { index, length } => plain(tr!(
            "this uses index {index} in an array of {length} (0 to {last})",
            index,
            length,
            last = length.saturating_sub(1)
        )),
        &Cause::OutsideBlock { offset, size, width } => (
            tr!(
                "this goes outside an array or allocation that has {size} bytes, to offset {offset}",
                offset,
                size
            ),
            outside_hint(finding, source, offset, size, width),
        ),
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
        Cause::Recursion => plain(tr!(
            "the stack is full: the calls of {function} are nested too deeply for its 8 MB",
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

/// Advice on an access at `offset` of a block, from how the source allocates and uses the block.
fn outside_hint(
    finding: &Finding,
    source: &SourceFile,
    offset: i64,
    size: u64,
    width: Option<u64>,
) -> String {
    let is_on = |frame: Option<&Frame>, line| frame.is_some_and(|frame| frame.line == line);
    let mut allocations = source
        .syntax
        .calls(&["malloc"])
        .filter(|call| is_on(finding.allocated.as_ref(), call.line()));
    let is_one_item = allocations.any(|call| {
        call.arguments().any(|size| size.operator().is_some_and(|word| word.text() == "sizeof"))
    });
    // The width of a field is not that of the item that holds it.
    let mut items = source
        .syntax
        .all(Kind::Subscript)
        .filter(|item| is_on(finding.frames.first(), item.line()))
        .peekable();
    let is_indexed = items.peek().is_some()
        && items.all(|item| item.parent().is_none_or(|whole| whole.kind() != Kind::Member));
    match width.filter(|&width| size.is_multiple_of(width)) {
        _ if is_one_item && size == size_of::<usize>() as u64 => {
            tr!("{size} bytes is the size of a pointer: look at the `sizeof`", size)
        }
        Some(width @ 1..) if is_indexed && !is_one_item => tr!(
            "in items of {width} bytes, that is index {index} of {length}",
            width,
            index = offset / width as i64,
            length = size / width
        ),
        _ => String::new(),
    }
}
