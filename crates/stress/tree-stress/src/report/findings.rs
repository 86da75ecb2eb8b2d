//! The sentences for an error at a line, which the checked build or a trace has found.

use itertools::{Itertools, chain};
use tree_commands::error::error;
use tree_core::{tr, translated};
use tree_draw::TextStyle;
use tree_judge::{Cause, Finding, Frame, SourceFile};

use crate::cause::explanation::ErrorAtALine;
use crate::cause::overrun::Overrun;
use crate::report::excerpt;

const MOST_CALLERS: usize = 4;

pub(super) fn show(
    ErrorAtALine {
        finding,
        overrun,
        follows_a_link,
    }: &ErrorAtALine,
    source: &SourceFile,
    style: TextStyle,
) -> String {
    let allocated = finding
        .allocated
        .as_ref()
        .map(|frame| tr!("allocated on {place}", place = place(frame)));
    let freed = finding
        .freed
        .as_ref()
        .map(|frame| tr!("freed on {place}", place = place(frame)));
    let history = allocated.into_iter().chain(freed).join(translated("; "));
    let outer_frames = finding.frames.get(1..).filter(|_| !finding.is_endless);
    let callers = callers(outer_frames.unwrap_or_default());
    let remarks = chain!(
        [history],
        callers,
        advice(finding),
        follows_a_link.then(about_a_dangling_link),
        overrun.map(about_an_overrun)
    )
    .collect_vec();
    let line = finding.frames.first().map(|frame| (source, frame.line));
    excerpt::show(&error(sentence(finding, source)), line, &remarks, style)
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
    let lines = frames
        .iter()
        .dedup()
        .map(|frame| tr!("called from {place}", place = place(frame)));
    let mut lines = lines.collect_vec();
    if lines.len() > MOST_CALLERS {
        lines.splice(MOST_CALLERS - 2..lines.len() - 1, ["...".to_owned()]);
    }
    lines
}

fn sentence(finding: &Finding, source: &SourceFile) -> String {
    let function = finding
        .frames
        .first()
        .map(|it| &it.function)
        .filter(|name| !name.is_empty());
    let function = function.map_or_else(|| tr!("a function"), |name| format!("`{name}`"));
    match &finding.cause {
        _ if finding.is_endless => tr!(
            "this recursion does not end: {function} keeps being called, and never returns",
            function
        ),
        Cause::NullPointer => tr!("this follows a null pointer"),
        Cause::PointerNeverSet => tr!("this uses a pointer that was never set"),
        Cause::WildPointer => tr!("this uses a pointer that leads to no valid memory"),
        Cause::UseAfterFree if finding.was_outgrown => {
            tr!("this uses memory that a vector gave up when it grew")
        }
        Cause::UseAfterFree => tr!("this uses memory that was already freed"),
        Cause::DoubleFree => tr!("this frees memory that was already freed"),
        Cause::BadFree => tr!("this frees an address that `malloc` or `new` did not return"),
        Cause::DeadVariable => tr!("this uses a local variable whose function or block has ended"),
        &Cause::Index { index, length } => {
            let last = length.saturating_sub(1);
            tr!(
                "this uses index {index} in an array of {length} (0 to {last})",
                index,
                length,
                last
            )
        }
        &Cause::OutsideBlock { offset, size, .. } => tr!(
            "this goes outside an array or allocation that has {size} bytes, to offset {offset}",
            offset,
            size
        ),
        Cause::OutsideContainer => tr!(
            "this asks a container for an item that it does not have: it is empty, or the index is too large"
        ),
        Cause::MissingReturn => tr!("{function} ends without returning a value", function),
        Cause::BadScanf => tr!("`scanf` gets an argument that does not fit its format"),
        Cause::DivisionByZero => tr!("this divides by zero"),
        Cause::Recursion => tr!(
            "the stack is full: the calls of {function} are nested too deeply for its {size} MB",
            function,
            size = source.language.stack_megabytes()
        ),
        Cause::LargeLocals => tr!("local variables take more than the 8 MB stack"),
        Cause::Overflow => tr!("the result of this calculation does not fit its signed type"),
        Cause::Exception(text) => tr!("the program stops here with: {text}", text),
        Cause::Unread(text) => tr!("the compiler's checks report: {text}", text),
    }
}

fn advice(finding: &Finding) -> Option<String> {
    Some(match finding.cause {
        Cause::PointerNeverSet => tr!(
            "local pointers, and those in memory from `malloc` or `new`, hold rubbish until you set them to NULL"
        ),
        Cause::UseAfterFree if finding.was_outgrown => tr!(
            "iterators, pointers and references into a vector do not survive its growth: use an index"
        ),
        Cause::MissingReturn => tr!("return one on every path, or make it `void`"),
        Cause::BadScanf => {
            tr!("it needs the address of a variable of the right type, as in `scanf(\"%d\", &x)`")
        }
        Cause::Exception(_) if finding.is_an_unbound_local() => tr!(
            "a function that assigns to a name anywhere has a variable of its own by that name, which has no value yet here: to use the outer variable, declare the name `global` or `nonlocal` at the top of the function"
        ),
        Cause::LargeLocals => tr!("make large arrays global or `static`"),
        Cause::Overflow => tr!("use `long long`, or compare without subtracting"),
        _ => return None,
    })
}

fn about_a_dangling_link() -> String {
    tr!(
        "the link that leads to this memory still points there, since freeing changes no pointer: set that link itself to NULL, for clearing a copy of it does not change it"
    )
}

fn about_an_overrun(overrun: Overrun) -> String {
    match overrun {
        Overrun::SizeOfAPointer { size } => tr!(
            "{size} bytes is the size of a pointer: look at the `sizeof`",
            size
        ),
        Overrun::Item {
            width,
            index,
            length,
        } => tr!(
            "in items of {width} bytes, that is index {index} of {length}",
            width,
            index,
            length
        ),
    }
}
