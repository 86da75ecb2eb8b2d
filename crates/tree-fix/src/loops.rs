//! Tells a loop that is only long from one that may never end.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::names::{Names, Sort};
use crate::nodes::{bare, condition, is_written};

/// Whether a loop counts up or down to a bound that stays as it is. It may be slow, but it ends.
pub(crate) fn counts_to_a_bound(node: Node, names: &Names) -> bool {
    let is_way_out = |statement: &Node| {
        let first = statement.part("consequence").and_then(|then| then.all(Kind::Jump).next());
        first.is_some_and(|jump| jump.sign() == "break")
    };
    let ways_out = node.part("body").into_iter().flat_map(Node::parts).filter(is_way_out);
    node.part("right").is_some_and(|range| range.called() == "range")
        || condition(node).is_some_and(|test| will_change(node, test, true, names))
        || ways_out.filter_map(condition).any(|test| will_change(node, test, false, names))
}

/// Whether each round brings a test nearer to the result that ends the loop.
fn will_change(node: Node, test: Node, keeps_it_going: bool, names: &Names) -> bool {
    let is_own = |call: Node| names.named(Sort::Function, call.called()).is_some();
    let calls_own_code = node.all(Kind::Call).any(is_own);
    // How a side moves in each round: up, down or not at all. `None` if that is not known.
    let movement = |side: Node| {
        let is_formula = bare(side).is(Kind::Binary);
        let steps = side.downwards().map(|inner| match inner.kind() {
            Kind::Call | Kind::Member | Kind::Subscript | Kind::Unary | Kind::Assignment => None,
            Kind::Name if calls_own_code && names.is_global_variable(inner) => None,
            Kind::Name => step(node, inner.text()).filter(|&step| step == 0 || !is_formula),
            _ => Some(0),
        });
        steps.sum::<Option<i32>>()
    };
    let Some((left, right)) = test.parts().collect_tuple() else {
        return keeps_it_going && movement(test) == Some(-1);
    };
    let closing = movement(left).zip(movement(right)).map_or(0, |(left, right)| left - right);
    match test.sign() {
        // An unsigned number never gets below 0.
        ">=" if right.text() == "0" => false,
        "<" | "<=" => closing != 0 && (closing > 0) == keeps_it_going,
        ">" | ">=" => closing != 0 && (closing < 0) == keeps_it_going,
        _ => false,
    }
}

/// 1 or -1 if every round of a loop steps a variable up or down, and 0 if none writes to it.
fn step(node: Node, name: &str) -> Option<i32> {
    let repeated = node.parts().filter(|part| !["initializer", "init"].contains(&part.role()));
    let uses = repeated.flat_map(|part| part.all(Kind::Name)).filter(|used| used.text() == name);
    let written = uses.filter(|&used| is_written(used)).at_most_one().ok()?;
    let Some(write) = written.and_then(Node::parent) else { return Some(0) };
    let mut between = write.upwards().skip(1).take_while(|outer| *outer != node);
    let is_skipped = between.any(|outer| match outer.role() {
        "body" if outer.parent() == Some(node) => {
            outer.all(Kind::Jump).any(|it| it.sign() == "continue")
        }
        role => ["body", "consequence", "alternative"].contains(&role),
    });
    let is_constant = write.is(Kind::Update)
        || write.parts().last().is_some_and(|by| by.text().parse::<u32>().is_ok_and(|by| by > 0));
    match write.sign() {
        _ if is_skipped || !is_constant => None,
        "++" | "+=" => Some(1),
        "--" | "-=" => Some(-1),
        _ => None,
    }
}
