//! The sentences for the trigger of a failure, and the advice that goes with it.

use itertools::Itertools;
use tree_cases::{Condition, Measure};
use tree_core::{grouped, tr, translated};
use tree_draw::TextStyle;

/// `passed` is the number of inputs that were tried and that meet none of the conditions.
pub(super) fn show(conditions: &[Condition], passed: usize, style: TextStyle) -> String {
    let count = grouped(passed);
    let sentence = match *conditions {
        [first, second] => tr!(
            "It fails only when {first}, or {second}. All {count} inputs with neither passed.",
            first = clause(first),
            second = clause(second),
            count
        ),
        _ => tr!(
            "It fails only when {clause}. All {count} inputs without that passed.",
            clause = conditions.iter().copied().map(clause).join(""),
            count
        ),
    };
    let advice = conditions.iter().copied().map(advice).unique();
    style.wrap(&sentence) + &advice.map(|advice| style.wrap(advice)).join("")
}

/// The words that complete "It fails only when".
fn clause(condition: Condition) -> String {
    let (measure, count) = match condition {
        Condition::Has(property) => return translated(property.clause).to_owned(),
        Condition::AtLeast(measure, threshold) => (measure, grouped(threshold)),
    };
    match measure {
        Measure::Levels => tr!("the tree is deep, with {count} levels or more", count),
        Measure::Nodes => tr!("the tree is large, with {count} nodes or more", count),
        Measure::Digits => tr!("a value has {count} digits or more", count),
    }
}

fn advice(condition: Condition) -> &'static str {
    match condition {
        Condition::Has(property) => translated(property.advice),
        Condition::AtLeast(Measure::Levels, _) => translated(
            "The tree need not be balanced: it may be one chain, with as many levels as nodes. \
             Think through such a chain for each stack, each number that grows from level to level, \
             and each walk towards the root.",
        ),
        Condition::AtLeast(Measure::Nodes, _) => translated(
            "The judge's tests go up to the largest size that the statement allows. Every array, \
             queue and buffer needs room for that size, and the work for one node should not grow \
             with the number of nodes.",
        ),
        Condition::AtLeast(Measure::Digits, _) => translated(
            "The statement does not keep values small, so any 32-bit integer may come. No number \
             is large enough to stand for infinity or for \"none\", and no array has a place for \
             every value.",
        ),
    }
}
