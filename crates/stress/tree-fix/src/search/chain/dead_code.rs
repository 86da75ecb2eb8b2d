//! Recognises a fix that passes because a function now always leaves early. No teacher would give it.

use std::iter;

use tree_judge::{JudgeError, Kind, Node};

use crate::edit::description::Edit;
use crate::edit::rules::ChangeKind;
use crate::run::settings::Example;
use crate::run::traced::TracedProgram;
use crate::search::chain::{FixSearch, Link};
use crate::source::nodes::{bare, condition, covers};
use crate::source::sites::SiteKind;

impl FixSearch<'_> {
    /// Whether the end of a function ran in the user's program, and no longer runs on any example because of
    /// an exit that the chain adds or changes. `example` is one that the edited text passes.
    pub(super) fn leaves_a_function_dead(
        &self,
        links: &[Link],
        example: &Example,
    ) -> Result<bool, JudgeError> {
        let functions = self.builder.source.syntax.all(Kind::Function);
        let is_at_risk = |(function, &is_reached): (Node, &bool)| {
            is_reached && links.iter().any(|it| changes_an_exit(&it.edit, function))
        };
        let at_risk = Vec::from_iter(iter::zip(functions, &self.reached_ends).map(is_at_risk));
        if !at_risk.contains(&true) {
            return Ok(false);
        }
        let source = self.builder.edited(self.text(links));

        let Ok(program) = TracedProgram::observe(self.builder, &source, &self.settings, example)?
        else {
            return Ok(false);
        };
        let mut ends = iter::zip(at_risk, reached_ends(&program));
        Ok(ends.any(|(is_at_risk, is_reached)| is_at_risk && !is_reached))
    }
}

/// For each function, whether its last statement that does some work has run on any traced example.
pub(super) fn reached_ends(program: &TracedProgram) -> Vec<bool> {
    let sites = program.pool.sites();
    let is_reached = |function: Node| {
        let last = sites.iter().rfind(|site| {
            let is_its_own = site.node.within(Kind::Function) == Some(function);
            is_its_own && site.kind == SiteKind::Statement && does_work(site.node)
        });
        last.is_some_and(|site| program.traces.iter().any(|it| it.hits(site.counter) > 0))
    };
    let functions = program.pool.source.syntax.all(Kind::Function);
    functions.map(is_reached).collect()
}

/// A last `return NULL` may well be out of the reach of a right program.
fn does_work(statement: Node) -> bool {
    let is_worked_out = |value| bare(value).parts().count() > 1;
    match statement.kind() {
        Kind::Return => statement.parts().any(is_worked_out),
        kind => kind == Kind::Simple,
    }
}

/// Whether an edit adds a `return` to a function, or changes the test of one of its outermost `if`s that returns.
fn changes_an_exit(edit: &Edit, function: Node) -> bool {
    let is_within = |node: Node| edit.places.iter().any(|it| covers(&node.span(), &it.span));
    let adds_one =
        edit.description.kind == ChangeKind::Added && edit.description.new.contains("return");
    let statements = function.part("body").into_iter().flat_map(Node::parts);
    let mut tests = statements
        .filter(|statement| statement.is(Kind::If) && statement.all(Kind::Return).next().is_some())
        .filter_map(condition);
    adds_one && is_within(function) || tests.any(is_within)
}
