//! How strong a suite is: which known mistakes it lets through, and which of its inputs are the same.

use std::collections::HashMap;

use itertools::{Itertools, chain};
use tree_cases::{Mistake, Problem, answer, fair_input, numbers};
use tree_core::{tr, translated};
use tree_draw::TextStyle;

/// What the inputs of a suite add up to.
pub(super) struct Strength<P: Problem> {
    /// The known mistakes that pass every input so far.
    uncaught: Vec<&'static Mistake<P::Input>>,
    /// The name of the first file that has each input.
    first_names: HashMap<String, String>,
    remarks_on_repeats: Vec<String>,
}

impl<P: Problem> Strength<P> {
    pub(super) fn new() -> Self {
        Self {
            uncaught: P::MISTAKES.iter().collect(),
            first_names: HashMap::new(),
            remarks_on_repeats: Vec::new(),
        }
    }

    /// Takes in an input that keeps the statement's guarantees.
    pub(super) fn add(&mut self, name: &str, input: &P::Input) {
        self.uncaught
            .retain(|mistake| !catches::<P>(input, mistake));
        let first = self
            .first_names
            .entry(P::to_text(input))
            .or_insert_with(|| name.to_owned());
        if first != name {
            let remark = tr!("note: {name} is the same input as {first}", name, first);
            self.remarks_on_repeats.push(remark);
        }
    }

    pub(super) fn remarks(self) -> Vec<String> {
        if self.first_names.is_empty() {
            return Vec::new();
        }
        let mistakes = self
            .uncaught
            .into_iter()
            .unique_by(|mistake| mistake.description);
        chain(self.remarks_on_repeats, mistakes.map(remark_on::<P>)).collect()
    }
}

fn catches<P: Problem>(input: &P::Input, mistake: &Mistake<P::Input>) -> bool {
    (mistake.output)(input) != answer::<P>(input)
}

/// Names a mistake, with the smallest corner case that catches it.
fn remark_on<P: Problem>(mistake: &Mistake<P::Input>) -> String {
    let sentence = tr!(
        "note: a program with this mistake passes all of these cases: {mistake}",
        mistake = translated(mistake.description)
    );
    let mut remark = TextStyle::PLAIN.wrap(&sentence);
    let corner_cases = P::CORNER_CASES.iter().map(|&(_, text)| text);
    let catching = corner_cases
        .filter(|text| fair_input::<P>(text).is_ok_and(|input| catches::<P>(&input, mistake)));
    if let Some(text) = catching.min_by_key(|text| numbers(text).count()) {
        remark += &format!(
            "{}\n  {}",
            tr!("This input would catch it:"),
            text.lines().join("\n  ")
        );
    }
    remark
}
