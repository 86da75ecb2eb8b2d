//! Tells a loop that is only long from one that may never end.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::kinds::is_written;
use crate::names::{Names, Sort};
use crate::sites::{bare, condition, operator};

/// Whether a loop counts up or down to a bound that stays as it is. It may be slow, but it ends.
pub(crate) fn counts_to_a_bound(node: Node, names: &Names) -> bool {
    let is_way_out = |statement: &Node| {
        let first = statement
            .part("consequence")
            .and_then(|then| then.downwards().find(|inner| inner.kind() == Kind::Jump));
        first.is_some_and(|jump| jump.text().starts_with("break"))
    };
    let ways_out = node
        .part("body")
        .into_iter()
        .flat_map(Node::parts)
        .filter(is_way_out)
        .filter_map(condition);
    let mut tests = Vec::from_iter(condition(node).map(|test| (test, true)));
    tests.extend(ways_out.map(|test| (test, false)));
    node.part("right").is_some_and(|range| range.text().starts_with("range("))
        || tests
            .into_iter()
            .any(|(test, keeps_it_going)| will_change(node, test, keeps_it_going, names))
}

/// Whether each round brings a test nearer to the result that ends the loop.
fn will_change(node: Node, test: Node, keeps_it_going: bool, names: &Names) -> bool {
    let is_own = |call: Node| {
        call.callee().is_some_and(|name| {
            names.of_sort(Sort::Function).any(|own| own.node.text() == name.text())
        })
    };
    let calls_own_code = node.downwards().any(is_own);
    // How a side moves in each round: up, down or not at all. `None` if that is not known.
    let movement = |side: Node| {
        let steps = side.downwards().map(|inner| match inner.kind() {
            Kind::Call | Kind::Member | Kind::Subscript | Kind::Unary | Kind::Assignment => None,
            Kind::Name if calls_own_code && names.is_global_variable(inner) => None,
            Kind::Name if bare(side).kind() == Kind::Binary => {
                step(node, inner.text()).filter(|&step| step == 0)
            }
            Kind::Name => step(node, inner.text()),
            _ => Some(0),
        });
        steps.sum::<Option<i32>>()
    };
    let Some((left, right)) = test.parts().collect_tuple() else {
        return keeps_it_going && movement(test) == Some(-1);
    };
    let closing = movement(left).zip(movement(right)).map_or(0, |(left, right)| left - right);
    match operator(test) {
        // An unsigned number never gets below 0.
        ">=" if right.text() == "0" => false,
        "<" | "<=" => closing != 0 && (closing > 0) == keeps_it_going,
        ">" | ">=" => closing != 0 && (closing < 0) == keeps_it_going,
        _ => false,
    }
}

/// 1 or -1 if every round of a loop steps a variable up or down, and 0 if none writes to it.
fn step(node: Node, name: &str) -> Option<i32> {
    let repeated = || {
        node.parts()
            .filter(|part| !["initializer", "init"].contains(&part.role()))
            .flat_map(Node::downwards)
    };
    let writes = repeated()
        .filter(|inner| inner.kind() == Kind::Name && inner.text() == name && is_written(*inner));
    let Some(write) = writes.at_most_one().ok()?.and_then(Node::parent) else { return Some(0) };
    let between = || write.upwards().skip(1).take_while(|outer| *outer != node);
    let is_skipped = |outer: Node| {
        let has_continue = outer
            .downwards()
            .any(|jump| jump.kind() == Kind::Jump && jump.text().starts_with("continue"));
        outer.role() == "consequence"
            || outer.role() == "alternative"
            || outer.role() == "body" && (has_continue || outer.parent() != Some(node))
    };
    let is_constant = write.kind() == Kind::Update
        || write.parts().last().is_some_and(|by| by.text().parse::<u32>().is_ok_and(|by| by > 0));
    match operator(write) {
        _ if between().any(is_skipped) || !is_constant => None,
        "++" | "+=" => Some(1),
        "--" | "-=" => Some(-1),
        _ => None,
    }
}
