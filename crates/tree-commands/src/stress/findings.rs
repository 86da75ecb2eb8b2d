//! The sentences for an error at a line, which the checked build or a trace has found.

use itertools::Itertools;
use tree_core::{tr, translated};
use tree_draw::TextStyle;
use tree_judge::{Cause, Finding, Frame, Kind, SourceFile};

use super::excerpt;
use crate::error::error;

const MOST_CALLERS: usize = 4;

pub(super) fn show(finding: &Finding, source: &SourceFile, style: TextStyle) -> String {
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
            "the stack is full: the calls of {function} are nested too deeply for its {size} MB",
            function,
            size = source.language.stack_megabytes()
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
