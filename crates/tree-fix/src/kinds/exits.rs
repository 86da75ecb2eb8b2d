//! Missing ways out of a function or a loop, with and without a condition.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use super::scope::Scope;
use super::{Editor, Gap, Missing};
use crate::names::Sort;
use crate::nodes::{bare, function_of, is_loop};
use crate::rank::Rank::Common;
use crate::spelling::tokens;

/// What the function around a node returns.
fn results(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    function_of(node).all(Kind::Return).filter_map(|exit| exit.parts().next().map(bare))
}

/// Those of them that are constants, as the source spells them.
pub(super) fn returned_constants(node: Node<'_>) -> impl Iterator<Item = &str> {
    let is_constant = |value: &Node| match value.kind() {
        Kind::Name => value.text().len() > 1 && !value.text().contains(char::is_lowercase),
        kind => matches!(kind, Kind::Number | Kind::Boolean | Kind::Null),
    };
    results(node).filter(is_constant).map(Node::text).unique().take(4)
}

impl<'a> Editor<'a> {
    /// The ways out of a gap that name no variable, and the type that its function returns.
    fn plain_exits(&self, gap: &Gap<'a>) -> (Vec<String>, Option<&'a str>) {
        let is_around = |name: Node| name.within(Kind::Function) == Some(function_of(gap.node));
        let own = self.names.of_sort(Sort::Function).find(|own| is_around(own.node));
        let has_result = self.dialect.is_typed || results(gap.node).next().is_some();
        let result = own.map(|own| &*own.of_type).filter(|&result| result != "void" && has_result);
        let mut exits = match result {
            Some(result) => {
                let constants = chain(returned_constants(gap.node), self.constants(result));
                constants.unique().map(|constant| format!("return {constant}")).collect()
            }
            None => Vec::from_iter(own.map(|_| "return".to_owned())),
        };
        if gap.node.upwards().skip(1).any(is_loop) {
            exits.extend(["break", "continue"].map(str::to_owned));
        }
        (exits.iter().map(|exit| self.statement(exit)).collect(), result)
    }

    pub(super) fn exits(&self, gap: &Gap<'a>, scope: &Scope<'a>) -> Vec<Missing<'a>> {
        let ((exits, result), mut found) = (self.plain_exits(gap), Vec::new());
        let returning = |name: &str| {
            let fits = self.names.agree(&self.names.find(name, gap.at)?.of_type, result?);
            fits.then(|| self.statement(&format!("return {name}")))
        };
        // An exit without a condition would leave dead code behind it.
        if gap.after.is_none() {
            let named = scope.values.iter().filter_map(|value| returning(&value.text));
            found.extend(chain(exits.clone(), named).map(|exit| Missing::new(exit, Common)));
        }
        let beside = gap.neighbours().map(Node::text).join(" ");
        let is_telling = |subject: &str| match tokens(subject).count() {
            _ if self.is_flag(subject) => true,
            1 => tokens(&beside).contains(subject),
            _ => beside.contains(subject),
        };
        let rank = Common.later_if(!gap.before.is_none_or(is_usually_followed_by_an_exit));
        for test in scope.tests.iter().filter(|test| is_telling(&test.subject)) {
            for exit in chain(&exits, &returning(&test.subject)) {
                found.push(Missing::new(self.when(&test.text, exit), rank.later(test.distance)));
            }
        }
        found
    }
}

/// A test for a way out usually comes first, after another of its kind, or after a call.
fn is_usually_followed_by_an_exit(statement: Node) -> bool {
    match statement.kind() {
        Kind::If => statement.all(Kind::Simple).count() + statement.all(Kind::Return).count() <= 1,
        _ => statement.all(Kind::Call).next().is_some(),
    }
}
