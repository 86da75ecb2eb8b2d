//! Missing ways out of a function or a loop, with and without a condition.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use super::scope::Scope;
use super::{Editor, Gap, Missing};
use crate::names::Sort;
use crate::rank::Rank;
use crate::sites::{bare, function_of, is_loop};
use crate::spelling::tokens;

/// The constants that the function around a node returns, as it spells them.
fn returned_constants(node: Node<'_>) -> impl Iterator<Item = &str> {
    let results = function_of(node)
        .downwards()
        .filter(|inner| inner.kind() == Kind::Return)
        .filter_map(|exit| exit.parts().next().map(bare));
    let is_constant = |value: &Node| match value.kind() {
        Kind::Name => value.text().len() > 1 && !value.text().contains(char::is_lowercase),
        kind => matches!(kind, Kind::Number | Kind::Boolean | Kind::Null),
    };
    results.filter(is_constant).map(Node::text).unique().take(4)
}

impl<'a> Editor<'a> {
    /// What the function around a node returns to say yes.
    pub(super) fn success(&self, node: Node<'a>, of_type: &str) -> &'a str {
        let own = returned_constants(node)
            .find(|constant| ["1", "true", "ok", "yes"].contains(&&*constant.to_lowercase()));
        own.unwrap_or(if of_type == "int" { "1" } else { self.dialect.truth[1] })
    }

    /// The ways out of a gap that name no variable, and the type that its function returns.
    fn plain_exits(&self, gap: &Gap<'a>) -> (Vec<String>, Option<&'a str>) {
        let (function, end) = (function_of(gap.node), self.dialect.end);
        let own = self
            .names
            .of_sort(Sort::Function)
            .find(|own| own.node.within(Kind::Function) == Some(function));
        let has_value = |node: Node| node.kind() == Kind::Return && node.parts().next().is_some();
        let result = own.map(|own| &*own.of_type).filter(|&result| {
            result != "void" && (self.dialect.is_typed || function.downwards().any(has_value))
        });
        let constants = result
            .into_iter()
            .flat_map(|result| chain(returned_constants(gap.node), self.constants(result)));
        let mut exits =
            constants.unique().map(|constant| format!("return {constant}{end}")).collect_vec();
        exits.extend((own.is_some() && result.is_none()).then(|| format!("return{end}")));
        if gap.node.upwards().skip(1).any(is_loop) {
            exits.extend(["break", "continue"].map(|word| format!("{word}{end}")));
        }
        (exits, result)
    }

    pub(super) fn exits(&self, gap: &Gap<'a>, scope: &Scope<'a>) -> Vec<Missing<'a>> {
        let ((exits, result), end) = (self.plain_exits(gap), self.dialect.end);
        let returning = |name: &str| {
            let variable = self.names.find(name, gap.at)?;
            self.names.agree(&variable.of_type, result?).then(|| format!("return {name}{end}"))
        };
        let mut found = Vec::new();
        // An exit without a condition would leave dead code behind it.
        if gap.after.is_none() {
            found.extend(exits.iter().map(|exit| Missing::new(exit.clone(), Rank::Common)));
            found.extend(
                scope
                    .values
                    .iter()
                    .filter_map(|value| returning(&value.text))
                    .map(|exit| Missing::new(exit, Rank::Common)),
            );
        }
        let beside = chain(gap.before, gap.after).map(Node::text).join(" ");
        let is_about = |subject: &str| {
            if tokens(subject).count() == 1 {
                tokens(&beside).contains(subject)
            } else {
                beside.contains(subject)
            }
        };
        for test in
            scope.tests.iter().filter(|test| self.is_flag(&test.subject) || is_about(&test.subject))
        {
            let rank = Rank::Common.later_if(!is_usual_place(gap)).later(test.distance);
            found.extend(
                chain(&exits, &returning(&test.subject))
                    .map(|exit| Missing::new(self.when(&test.text, exit), rank)),
            );
        }
        found
    }
}

/// A test for a way out usually comes first, after another of its kind, or after a call.
fn is_usual_place(gap: &Gap) -> bool {
    gap.before.is_none_or(|before| match before.kind() {
        Kind::If => {
            before
                .downwards()
                .filter(|inner| matches!(inner.kind(), Kind::Simple | Kind::Return))
                .count()
                <= 1
        }
        _ => before.downwards().any(|node| node.kind() == Kind::Call),
    })
}
