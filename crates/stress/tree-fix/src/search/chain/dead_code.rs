//! Recognises a fix that passes by going round the fault: code that ran no longer runs, or a statement no
//! longer has any effect. A teacher would mend that code or delete it.

use std::ops::Range;

use itertools::Itertools;
use tree_judge::{JudgeError, Kind, Node, SourceFile};

use crate::run::settings::Example;
use crate::run::traced::TracedProgram;
use crate::search::chain::{FixSearch, Link};
use crate::source::nodes::{bare, frees, previous};
use crate::source::patch::Patch;
use crate::source::sites::SiteKind;

/// What a chain leaves dead, from the least to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DeadCode {
    /// All that ran still runs.
    Nothing,
    /// A branch or a whole function no longer runs. That may be right, since the examples are few.
    Branch,
    /// A function is called and never gets to one of its outermost statements, or a `free` frees nothing.
    Certain,
}

impl FixSearch<'_> {
    /// What a chain leaves dead. `example` is one that the edited text passes.
    pub(super) fn dead_code(
        &self,
        links: &[Link],
        example: &Example,
    ) -> Result<DeadCode, JudgeError> {
        let original = &self.builder.source;
        let source = self.builder.edited(self.text(links));
        if idle_frees(&source) > idle_frees(original) {
            return Ok(DeadCode::Certain);
        }
        if links
            .iter()
            .all(|link| link.edit.description.kind.is_growth())
        {
            return Ok(DeadCode::Nothing);
        }
        let Ok(program) = TracedProgram::observe(self.builder, &source, &self.settings, example)?
        else {
            return Ok(DeadCode::Nothing);
        };
        let patches = links
            .iter()
            .flat_map(|link| &link.edit.patches)
            .collect_vec();
        let starts_of_those_that_ran = self
            .statements_that_ran
            .iter()
            .filter_map(|span| start_after(&patches, span))
            .collect_vec();
        let (running, idle): (Vec<_>, Vec<_>) = sites_of(&program).partition(|site| site.has_run);
        let how_dead = |statement: Node| {
            let function = statement.within(Kind::Function);
            let is_outermost = statement.parent() == function.and_then(|it| it.part("body"));
            let is_called = running
                .iter()
                .any(|it| it.node.within(Kind::Function) == function);
            if is_outermost && is_called {
                DeadCode::Certain
            } else {
                DeadCode::Branch
            }
        };
        let dead = idle
            .iter()
            .filter(|site| site.does_work && starts_of_those_that_ran.contains(&site.node.start()));
        Ok(dead
            .map(|site| how_dead(site.node))
            .max()
            .unwrap_or(DeadCode::Nothing))
    }
}

/// A site of a traced program.
struct TracedSite<'a> {
    node: Node<'a>,
    does_work: bool,
    /// Whether it has run on any traced example.
    has_run: bool,
}

fn sites_of(program: &TracedProgram) -> impl Iterator<Item = TracedSite<'_>> {
    program.pool.sites().into_iter().map(|site| TracedSite {
        node: site.node,
        does_work: site.kind == SiteKind::Statement && does_work(site.node),
        has_run: program.traces.iter().any(|it| it.hits(site.counter) > 0),
    })
}

/// The bytes of each statement that does some work, and has run on a traced example.
pub(super) fn statements_that_ran(program: &TracedProgram) -> Vec<Range<usize>> {
    let working = sites_of(program).filter(|site| site.does_work && site.has_run);
    working.map(|site| site.node.span()).collect()
}

/// A last `return NULL` may well be out of the reach of a right program.
fn does_work(statement: Node) -> bool {
    let is_worked_out = |value| bare(value).parts().count() > 1;
    match statement.kind() {
        Kind::Return => statement.parts().any(is_worked_out),
        kind => kind == Kind::Simple,
    }
}

/// Where these bytes start in the patched text, unless a patch changes them.
fn start_after(patches: &[&Patch], span: &Range<usize>) -> Option<usize> {
    let mut start = span.start;
    for patch in patches {
        if patch.span.end <= span.start {
            start = start + patch.text.len() - patch.span.len();
        } else if patch.span.start < span.end {
            return None;
        }
    }
    Some(start)
}

/// How many statements free a pointer that the statement before them has set to null.
fn idle_frees(source: &SourceFile) -> usize {
    let is_idle = |statement: &Node| {
        let assignment =
            previous(*statement).and_then(|it| it.parts().find(|it| it.is(Kind::Assignment)));
        let cleared = assignment
            .filter(|it| {
                it.part("right")
                    .is_some_and(|it| it.is(Kind::Null) || it.text() == "0")
            })
            .and_then(|it| it.part("left"));
        cleared.is_some_and(|pointer| statement.downwards().any(|it| it.text() == pointer.text()))
    };
    let statements = source.syntax.all(Kind::Simple);
    statements.filter(|it| frees(*it)).filter(is_idle).count()
}
