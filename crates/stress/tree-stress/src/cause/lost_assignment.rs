//! Finds a pointer that is passed by value and then assigned, so that the caller never sees its new value.

use itertools::Itertools;
use tree_judge::{Cause, Kind, Node, SourceFile};

use crate::outcome::Diagnosis;

/// An assignment to a pointer parameter whose function neither returns nor stores the new value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LostAssignment {
    /// The name of the parameter.
    pub parameter: String,
    /// The line of the assignment.
    pub line: usize,
}

/// What a pointer is given. A lost allocation is the most telling, and so comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NewValue {
    Allocation,
    /// The result of a call that gets the pointer itself, as in `root = insert(root, x)`.
    Result,
    Null,
}

/// The most telling one in a source of C or C++, unless the diagnosis lies elsewhere.
pub(crate) fn find(source: &SourceFile, diagnosis: &Diagnosis) -> Option<LostAssignment> {
    let uses_freed_memory = match diagnosis {
        Diagnosis::Fault(finding) if finding.is_about_a_pointer() => false,
        Diagnosis::Fault(finding)
            if matches!(finding.cause, Cause::UseAfterFree | Cause::DoubleFree) =>
        {
            true
        }
        Diagnosis::Unknown | Diagnosis::ExtraLines(_) => false,
        _ => return None,
    };
    let assignments = source
        .syntax
        .all(Kind::Assignment)
        .filter(|_| source.language.is_native());
    // `free(p); p = NULL;` is a habit of many right programs.
    let telling = assignments.filter(|&it| uses_freed_memory || !follows_a_free(it));
    let lost = telling.filter_map(|assignment| Some((lost_value(assignment)?, assignment)));
    let (_, assignment) = lost.min_by_key(|&(value, _)| value)?;
    let parameter = assignment.part("left")?.text().to_owned();
    Some(LostAssignment {
        parameter,
        line: assignment.line(),
    })
}

fn lost_value(assignment: Node) -> Option<NewValue> {
    let (pointer, value) = assignment.parts().collect_tuple()?;
    let function = assignment.within(Kind::Function)?;
    if assignment.sign() != "="
        || !assignment.is_in(Kind::Simple)
        || !is_passed_by_value(function, pointer)
    {
        return None;
    }
    // In a loop, the uses before the assignment come after it too.
    let loops = assignment
        .upwards()
        .filter(|outer| matches!(outer.kind(), Kind::While | Kind::For));
    let start = loops.last().map_or(assignment.end(), Node::start);
    let uses = function
        .all(Kind::Name)
        .filter(|name| name.text() == pointer.text());
    let mut later_uses =
        uses.filter(|name| name.start() >= start && !assignment.span().contains(&name.start()));

    let allocates =
        |part: Node| ["malloc", "calloc"].contains(&part.called()) || part.sign() == "new";
    if value.downwards().any(allocates) {
        (!later_uses.any(hands_on)).then_some(NewValue::Allocation)
    } else if value.is(Kind::Null) {
        (!later_uses.any(hands_on)).then_some(NewValue::Null)
    } else {
        let gets_the_pointer = value
            .arguments()
            .any(|argument| argument.text() == pointer.text());
        (gets_the_pointer && later_uses.next().is_none()).then_some(NewValue::Result)
    }
}

fn is_passed_by_value(function: Node, pointer: Node) -> bool {
    let parameters = function
        .part("declarator")
        .into_iter()
        .flat_map(|it| it.all(Kind::Parameter));
    let mut names = parameters.flat_map(|parameter| parameter.all(Kind::Name));
    names.any(|name| name.text() == pointer.text() && name.within(Kind::ReferenceOf).is_none())
}

/// Whether a use of a pointer may keep its value: it is returned, stored or passed on.
fn hands_on(name: Node) -> bool {
    let mut outer = name
        .upwards()
        .skip(1)
        .skip_while(|outer| outer.is(Kind::Brackets));
    outer.next().is_some_and(|outer| match outer.kind() {
        Kind::Member | Kind::Subscript | Kind::Binary | Kind::If | Kind::While => false,
        Kind::Unary => outer.sign() == "&",
        Kind::Assignment => name.role() != "left",
        _ => true,
    })
}

fn follows_a_free(assignment: Node) -> bool {
    let earlier = assignment
        .within(Kind::Block)
        .into_iter()
        .flat_map(Node::downwards);
    let mut earlier = earlier.take_while(|node| node.start() < assignment.start());
    earlier.any(|node| node.called() == "free" || node.sign() == "delete")
}

#[cfg(test)]
mod tests {
    use tree_judge::Language;

    use super::*;

    #[test]
    fn only_a_value_that_goes_nowhere_is_lost() {
        let functions = [
            ("void f(N *p) { p = new N; p->key = 1; f(p->left); }", true),
            (
                "void f(Tree p) { if (p->key) { p = NULL; return; } f(p->left); }",
                true,
            ),
            ("void f(N *p) { while (more()) p = add(p, 1); }", true),
            ("void f(N *&p) { p = new N; }", false),
            ("N *f(N *p) { p = new N; return p; }", false),
            ("void f(N *p) { p = (N *)malloc(9); root = p; }", false),
            ("void f(N *p) { while (p) p = p->left; }", false),
            ("void f(N *p) { p = least(p); show(p->key); }", false),
            ("void f(N *p) { free(p); p = NULL; }", false),
            ("void f() { N *p; p = new N; }", false),
        ];
        for (text, is_lost) in functions {
            let source = SourceFile::of_bytes(text.into(), Language::Cpp);
            assert_eq!(
                find(&source, &Diagnosis::Unknown).is_some(),
                is_lost,
                "{text}"
            );
        }
    }
}
