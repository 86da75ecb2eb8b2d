//! Tells a loop that is only long from one that may never end.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::source::names::{Names, Sort};
use crate::source::nodes::{bare, condition, is_written};

/// Whether a loop counts up or down to a bound that stays as it is. Such a loop may be slow, but it ends.
pub(crate) fn counts_to_a_bound(node: Node, names: &Names) -> bool {
    let counting = Loop { node, names };
    let is_over_a_range = node
        .part("right")
        .is_some_and(|range| range.called() == "range");
    let body = node.part("body").into_iter().flat_map(Node::parts);
    let mut tests_for_a_break = body
        .filter(|&it| is_a_conditional_break(it))
        .filter_map(condition);
    is_over_a_range
        || condition(node).is_some_and(|test| counting.will_become(test, false))
        || tests_for_a_break.any(|test| counting.will_become(test, true))
}

fn is_a_conditional_break(statement: Node) -> bool {
    let first_jump = statement
        .part("consequence")
        .and_then(|then| then.all(Kind::Jump).next());
    first_jump.is_some_and(|jump| jump.sign() == "break")
}

struct Loop<'a> {
    node: Node<'a>,
    names: &'a Names<'a>,
}

impl Loop<'_> {
    /// Whether each round brings a test nearer to this result.
    fn will_become(&self, test: Node, result: bool) -> bool {
        let Some((left, right)) = test.parts().collect_tuple() else {
            // A test such as `n--` becomes false when it has counted down to 0.
            return !result && self.movement(test) == Some(-1);
        };
        let movements = self.movement(left).zip(self.movement(right));
        let gain_of_the_left = movements.map_or(0, |(left, right)| left - right);
        let will_be_greater = gain_of_the_left > 0;
        match test.sign() {
            _ if gain_of_the_left == 0 => false,
            // An unsigned number never gets below 0.
            ">=" if right.text() == "0" => false,
            "<" | "<=" => will_be_greater != result,
            ">" | ">=" => will_be_greater == result,
            _ => false,
        }
    }

    /// Whether an expression goes up (1), goes down (-1) or stays (0) in each round, if that is known.
    fn movement(&self, expression: Node) -> Option<i32> {
        let is_own = |call: Node| self.names.named(Sort::Function, call.called()).is_some();
        let calls_own_code = self.node.all(Kind::Call).any(is_own);
        let is_formula = bare(expression).is(Kind::Binary);
        let movements = expression.downwards().map(|inner| match inner.kind() {
            Kind::Call | Kind::Member | Kind::Subscript | Kind::Unary | Kind::Assignment => None,
            Kind::Name if calls_own_code && self.names.is_global_variable(inner) => None,
            Kind::Name => self
                .step_of(inner.text())
                .filter(|&step| step == 0 || !is_formula),
            _ => Some(0),
        });
        movements.sum()
    }

    /// The [movement](Self::movement) of a variable. The loop may write to it in one place at most.
    fn step_of(&self, name: &str) -> Option<i32> {
        let repeated = self
            .node
            .parts()
            .filter(|it| !["initializer", "init"].contains(&it.role()));
        let uses = repeated
            .flat_map(|part| part.all(Kind::Name))
            .filter(|it| it.text() == name);
        let written = uses.filter(|&used| is_written(used)).at_most_one().ok()?;
        let Some(write) = written.and_then(Node::parent) else {
            return Some(0);
        };
        let is_positive = |amount: Node| amount.text().parse::<u32>().is_ok_and(|it| it > 0);
        let is_by_a_constant =
            write.is(Kind::Update) || write.parts().last().is_some_and(is_positive);
        match write.sign() {
            _ if self.may_skip(write) || !is_by_a_constant => None,
            "++" | "+=" => Some(1),
            "--" | "-=" => Some(-1),
            _ => None,
        }
    }

    /// Whether a round may pass without running this part of the loop.
    fn may_skip(&self, part: Node) -> bool {
        let mut holders = part
            .upwards()
            .skip(1)
            .take_while(|outer| *outer != self.node);
        holders.any(|outer| match outer.role() {
            "body" if outer.parent() == Some(self.node) => {
                outer.all(Kind::Jump).any(|jump| jump.sign() == "continue")
            }
            role => ["body", "consequence", "alternative"].contains(&role),
        })
    }
}
