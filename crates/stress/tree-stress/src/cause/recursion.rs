//! Tells a recursion that does not end from one that is only deep.

use tree_cases::numbers;
use tree_judge::{Cause, Finding, Kind, Node, SourceFile};

use crate::problem::case::Case;

/// Whether the calls that filled the stack were nested deeper than anything in the input accounts for.
pub(crate) fn is_endless(finding: &Finding, case: &Case, source: &SourceFile) -> bool {
    let is_full = finding.cause == Cause::Recursion || finding.is_recursion_limit();
    // A recursion that ends may go down once or twice for each number, or count a value down.
    let largest = numbers(&case.text)
        .map(i64::unsigned_abs)
        .max()
        .unwrap_or(0);
    let accounted_for = largest.saturating_add(2 * numbers(&case.text).count() as u64);
    let mut calls = source.syntax.all(Kind::Call);
    let may_end = |call: Node| {
        finding.frames.iter().any(|frame| frame.line == call.line()) && counts_to_a_bound(call)
    };
    is_full && finding.nesting as u64 > accounted_for && !calls.any(may_end)
}

/// Whether a call passes on `n + 1` or the like, and its function compares that `n` with a constant.
/// Such a recursion may be very deep on any input, and still end.
fn counts_to_a_bound(call: Node) -> bool {
    let Some(function) = call.within(Kind::Function) else {
        return false;
    };
    let is_constant =
        |node: Node| node.is(Kind::Number) || !node.text().contains(char::is_lowercase);
    let is_compared_with_a_constant = |name: &str| {
        function.all(Kind::Binary).any(|test| {
            let is_comparison = test.sign().starts_with(['<', '>', '=', '!']);
            is_comparison
                && test.parts().any(|it| it.text() == name)
                && test.parts().any(is_constant)
        })
    };
    let steps = call
        .arguments()
        .filter(|argument| ["+", "-"].contains(&argument.sign()));
    let steps = steps.filter(|step| step.parts().any(|part| part.is(Kind::Number)));
    let mut counters = steps
        .flat_map(Node::parts)
        .filter(|part| part.is(Kind::Name));
    counters.any(|counter| is_compared_with_a_constant(counter.text()))
}
