//! Finds a pointer that is passed by value and then assigned, so that the caller never sees its new value.

use itertools::Itertools;
use tree_judge::{Kind, Node, SourceFile};

/// An assignment to a pointer parameter whose function neither returns nor stores the new value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LostAssignment {
    /// The name of the parameter.
    pub parameter: String,
    /// The line of the assignment.
    pub line: usize,
    /// Whether memory is freed before it in its block.
    pub follows_a_free: bool,
}

/// What a pointer is given. A lost allocation is the most telling, and so comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NewValue {
    Allocation,
    /// The result of a call that gets the pointer itself, as in `root = insert(root, x)`.
    Result,
    Null,
}

/// All of them in a source of C or C++, the most telling first.
pub(crate) fn all(source: &SourceFile) -> Vec<LostAssignment> {
    let assignments = source
        .syntax
        .all(Kind::Assignment)
        .filter(|_| source.language.is_native());
    let lost = assignments.filter_map(|assignment| Some((lost_value(assignment)?, assignment)));
    let described = |(_, assignment): (NewValue, Node)| {
        Some(LostAssignment {
            parameter: assignment.part("left")?.text().to_owned(),
            line: assignment.line(),
            follows_a_free: follows_a_free(assignment),
        })
    };
    lost.sorted_by_key(|&(value, _)| value)
        .filter_map(described)
        .collect()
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

    if value.downwards().any(Node::allocates) {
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
    earlier.any(Node::frees)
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
                all(&source).iter().any(|it| !it.follows_a_free),
                is_lost,
                "{text}"
            );
        }
    }
}
