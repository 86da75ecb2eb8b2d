//! Tells whether freed memory was reached through a link that still points to it.

use tree_judge::{Cause, Finding, Kind, Node, SourceFile};

/// That is so unless the function that uses the memory has just freed it, itself or through a call.
pub(crate) fn follows_a_link(finding: &Finding, source: &SourceFile) -> bool {
    let is_a_plain_use =
        finding.cause == Cause::UseAfterFree && !finding.was_outgrown && !finding.frees_twice();
    let places = finding.frames.first().zip(finding.freed.as_ref());
    let Some((used, freed)) = places.filter(|_| is_a_plain_use) else {
        return false;
    };
    let on_the_line = source
        .syntax
        .nodes()
        .filter(|node| node.line() == used.line);
    let Some(function) = on_the_line
        .rev()
        .find_map(|node| node.within(Kind::Function))
    else {
        return false;
    };
    let frees = |node: Node| node.frees() || node.calls(&[&freed.function]);
    !function
        .downwards()
        .any(|node| node.line() <= used.line && frees(node))
}
