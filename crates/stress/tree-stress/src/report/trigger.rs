//! The sentences for the trigger of a failure, and the advice that goes with it.

use itertools::{Itertools, chain};
use tree_cases::Statement;
use tree_core::{fill, grouped, tr, translated};
use tree_draw::TextStyle;

use crate::cause::trigger::Trigger;
use crate::problem::condition::Condition;

/// What the failures need.
pub(super) fn show(trigger: &Trigger, style: TextStyle) -> String {
    let Trigger { conditions, passed } = trigger;
    let clauses = conditions.iter().copied().map(clause).collect_vec();
    let count = grouped(*passed);
    let (need, support) = match (&clauses[..], &conditions[..]) {
        ([first, second], _) => (
            tr!("It fails only when {first}, or {second}.", first, second),
            tr!("All {count} inputs with neither passed.", count),
        ),
        (_, [Condition::Large { .. }]) => (
            tr!("It fails only when {clause}.", clause = clauses[0]),
            tr!(
                "All {count} inputs that were tried below that passed.",
                count
            ),
        ),
        _ => (
            tr!("It fails only when {clause}.", clause = clauses[0]),
            tr!("All {count} inputs without that passed.", count),
        ),
    };
    let smallest = conditions.iter().copied().filter_map(smallest_failure);
    let sentences = chain!([need], smallest, [support]).collect_vec();
    style.wrap(
        &sentences
            .into_iter()
            .reduce(|one, next| tr!("{one} {next}", one, next))
            .unwrap_or_default(),
    )
}

/// One piece of advice for each condition.
pub(super) fn advice(conditions: &[Condition], statement: &Statement, style: TextStyle) -> String {
    let nodes = grouped(*statement.nodes.end());
    let pieces = conditions.iter().map(|condition| match condition {
        Condition::Has(property) => translated(property.advice).to_owned(),
        Condition::Equals { measure, .. } if measure.unit.is_a_count() => tr!(
            "The statement allows this size like any other. Check what your program does when it gets exactly there."
        ),
        Condition::Equals { .. } => tr!(
            "The statement allows this number like any other, so it cannot also mean \"none\", \"deleted\" or \"infinite\". Keep such a fact apart from the numbers of the input, in a flag of its own."
        ),
        Condition::Congruent { .. } => tr!(
            "The statement allows any two values, so a remainder does not tell which value is meant. Keep the value itself too, and compare that."
        ),
        Condition::AtLeast { measure, .. } | Condition::Large { measure, .. } => fill(measure.advice, &[("nodes", &nodes)]),
    });
    pieces.unique().map(|advice| style.wrap(&advice)).collect()
}

/// The words that complete "It fails only when".
fn clause(condition: Condition) -> String {
    match condition {
        Condition::Has(property) => translated(property.clause).to_owned(),
        Condition::Equals { measure, number } => tr!(
            "{name} is exactly {number}",
            name = translated(measure.name),
            number
        ),
        Condition::Congruent { modulus: number } => {
            tr!("two values are equal modulo {number}", number)
        }
        Condition::AtLeast {
            measure,
            bound: number,
        } if measure.unit.is_a_count() => tr!(
            "{name} is {number} or more",
            name = translated(measure.name),
            number
        ),
        Condition::AtLeast {
            measure,
            bound: number,
        } => tr!(
            "{name} is at least {number} away from 0",
            name = translated(measure.name),
            number
        ),
        Condition::Large { measure, .. } => translated(measure.large).to_owned(),
    }
}

/// A threshold that is not known to be the real bound is told as what it is.
fn smallest_failure(condition: Condition) -> Option<String> {
    let Condition::Large {
        measure,
        least_failing: number,
        ..
    } = condition
    else {
        return None;
    };
    let name = translated(measure.name);
    Some(if measure.unit.is_a_count() {
        tr!(
            "In the smallest such failure that was found, {name} is {number}.",
            name,
            number
        )
    } else {
        tr!(
            "In the smallest such failure that was found, {name} is {number} away from 0.",
            name,
            number
        )
    })
}
