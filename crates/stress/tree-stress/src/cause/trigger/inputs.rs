//! Makes inputs that do not meet a hypothesis, and that are as likely as can be to fail all the same.

use std::cmp::Reverse;
use std::iter;

use itertools::{Itertools, chain};
use tree_cases::numbers;

use crate::cause::trigger::described::Described;
use crate::cause::trigger::mutations::Mutator;
use crate::cause::trigger::sample::Sample;
use crate::problem::condition::Condition;
use crate::search::plan::Plan;

/// How often an input is cut down in the search for one that does not meet a hypothesis.
const MOST_CUTS: usize = 16;
/// The forms of one failing input may take this many bytes together, since each must be made and read.
const MOST_BYTES_OF_FORMS: usize = 200_000;
/// For each form that is wanted, at most this many are made.
const FORMS_PER_INPUT: usize = 12;
/// Where fewer inputs than this are wanted, runs take long, so half of the suite is left out.
const FEW_INPUTS: usize = 50;

/// The inputs that are wanted are counted in this many shares, and each source of inputs gets one.
const SHARES: usize = 6;
/// Each failure gives at least this many simpler forms.
const LEAST_FORMS: usize = 4;
/// For each measure, this many of the cases that go furthest in it are changed.
const EXTREMES: usize = 3;
/// An input is cut down to one of this many of its first simpler forms.
const FORMS_PER_CUT: usize = 20;

/// The sources of inputs for the test of one hypothesis.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a> {
    pub(super) plan: &'a Plan,
    pub(super) sample: &'a Sample,
    /// The shrunk case comes first, and the latest failure last.
    pub(super) failures: &'a [Described],
    /// No input meets one of these.
    pub(super) conditions: &'a [Condition],
    /// About how many inputs are wanted, besides the suite.
    pub(super) count: usize,
}

impl<'a> Inputs<'a> {
    /// Those that refute a hypothesis soonest come first.
    pub(super) fn all(self) -> impl Iterator<Item = Described> + Send + 'a {
        let share = self.count / SHARES;
        // The sample has the most to offer, so two of its sources get half a share more.
        let large_share = share + share / 2;
        let starts = self.starts();
        let each = (share / starts.len()).max(LEAST_FORMS);
        let simpler = starts
            .clone()
            .into_iter()
            .flat_map(move |it| self.simpler_forms(it, each));
        let mutated = starts
            .into_iter()
            .flat_map(move |it| self.mutated_forms(it, 2 * each));
        let small = self
            .most_alike(share)
            .interleave(self.with_each_property(large_share));
        let stored = small
            .interleave(self.nearest_the_threshold(large_share))
            .cloned();
        let composed = self
            .furthest(share)
            .interleave(self.medium_cases().take(share))
            .cloned();
        let suite = iter::once_with(move || self.plan.problem.suite(self.plan.seed)).flatten();
        let suite = suite.step_by(if self.count < FEW_INPUTS { 2 } else { 1 });
        let suite = suite.filter_map(move |text| self.cut_down(text));
        chain!(
            simpler.interleave(stored),
            composed,
            mutated,
            self.mutated_extremes(),
            suite
        )
        .unique_by(|it| it.text.clone())
    }

    /// The failures from which inputs are made: for each condition the one that comes nearest to
    /// lacking it and has no other, and besides those the first two.
    fn starts(self) -> Vec<&'a Described> {
        let nearest = self.conditions.iter().filter_map(|&condition| {
            let needs_it = |failure: &&Described| {
                let met = self
                    .conditions
                    .iter()
                    .filter(|&&it| failure.features.meet(it));
                met.eq([&condition])
            };
            let distance = |failure: &&Described| {
                let measure = condition
                    .threshold()
                    .map(|(measure, _)| failure.features.most(measure));
                (measure, failure.text.len())
            };
            self.failures.iter().filter(needs_it).min_by_key(distance)
        });
        let firsts = self.failures.iter().take(2);
        chain(nearest, firsts)
            .unique_by(|failure| &failure.text)
            .collect()
    }

    fn lacks(self, case: &Described) -> bool {
        !case.features.meet_any(self.conditions)
    }

    fn lacking(
        self,
        texts: impl Iterator<Item = String> + Send + 'a,
    ) -> impl Iterator<Item = Described> + Send + 'a {
        let described = texts.filter_map(move |text| Described::of(self.plan.problem, text));
        described.filter(move |case| self.lacks(case))
    }

    /// Simpler forms of a failing input, the boldest first.
    fn simpler_forms(
        self,
        failure: &'a Described,
        count: usize,
    ) -> impl Iterator<Item = Described> + Send + 'a {
        let forms = chain(failure.input.simpler_cases(), failure.input.clearer_cases());
        self.lacking(forms.take(most_forms(failure, 2 * count)))
            .take(count)
    }

    fn mutated_forms(
        self,
        failure: &'a Described,
        count: usize,
    ) -> impl Iterator<Item = Described> + Send + 'a {
        let mut mutator = Mutator::new(self.plan, self.failures.len());
        let forms =
            (0..most_forms(failure, count)).filter_map(move |_| mutator.mutate(&*failure.input));
        self.lacking(forms.unique()).take(count)
    }

    fn small_cases(self) -> impl Iterator<Item = &'a Described> {
        self.sample
            .small
            .iter()
            .filter(move |case| self.lacks(case))
    }

    fn medium_cases(self) -> impl Iterator<Item = &'a Described> {
        self.sample
            .medium
            .iter()
            .filter(move |case| self.lacks(case))
    }

    /// For each measure in turn, the cases that go furthest in it, since a second fault may be at any bound.
    fn furthest(self, count: usize) -> impl Iterator<Item = &'a Described> {
        let by_measure = |measure| {
            let sorted = self
                .medium_cases()
                .sorted_by_key(|case| Reverse(case.features.most(measure)));
            sorted.take(count).enumerate()
        };
        let measures = self.plan.problem.measures().into_iter();
        let in_turns = measures
            .flat_map(by_measure)
            .sorted_by_key(|&(turn, _)| turn);
        in_turns
            .map(|(_, case)| case)
            .unique_by(|case| &case.text)
            .take(count)
    }

    /// Changed forms of the cases that go furthest in each measure, and meet a condition. Few cases lack a
    /// common property and reach a bound too, so the sample alone may have none.
    fn mutated_extremes(self) -> impl Iterator<Item = Described> + Send + 'a {
        let each = if self.count < FEW_INPUTS { 1 } else { EXTREMES };
        let of_a_measure = move |measure| {
            let meeting = self
                .sample
                .medium
                .iter()
                .filter(move |case| !self.lacks(case));
            let extremes = meeting.k_largest_by_key(each, move |case| case.features.most(measure));
            extremes.filter_map(move |case| {
                self.mutated_forms(case, LEAST_FORMS)
                    .max_by_key(|form| form.features.most(measure))
            })
        };
        self.plan
            .problem
            .measures()
            .into_iter()
            .flat_map(of_a_measure)
    }

    fn properties(self) -> impl Iterator<Item = Condition> {
        self.plan
            .problem
            .properties()
            .into_iter()
            .map(Condition::Has)
    }

    /// The small cases that share the most, and the rarest, properties with the shrunk case.
    fn most_alike(self, count: usize) -> impl Iterator<Item = &'a Described> {
        let own = self
            .properties()
            .filter(|&it| self.failures[0].features.meet(it));
        let rarity = |property| (100.0 / self.sample.share(&[property]).max(0.01)) as usize;
        let rarities = own.map(|it| (it, rarity(it))).collect_vec();
        let likeness = |case: &Described| -> usize {
            let shared = rarities.iter().filter(|(it, _)| case.features.meet(*it));
            shared.map(|(_, rarity)| rarity).sum()
        };
        self.small_cases()
            .sorted_by_cached_key(|case| Reverse(likeness(case)))
            .take(count)
    }

    /// Small cases with each other property in turn, since a second fault may need any of them.
    fn with_each_property(self, count: usize) -> impl Iterator<Item = &'a Described> {
        let with = |property| {
            let having = self
                .small_cases()
                .filter(move |case| case.features.meet(property));
            having.take(count).enumerate()
        };
        let in_turns = self
            .properties()
            .flat_map(with)
            .sorted_by_key(|&(turn, _)| turn);
        in_turns
            .map(|(_, case)| case)
            .unique_by(|case| &case.text)
            .take(count)
    }

    /// The cases of the sample that come nearest to a threshold, or else its large ones.
    fn nearest_the_threshold(self, count: usize) -> impl Iterator<Item = &'a Described> {
        let threshold = self.conditions.iter().find_map(|it| it.threshold());
        let small = self.small_cases().filter(|_| threshold.is_some());
        let large = self.sample.large.iter().filter(|case| self.lacks(case));
        let nearness =
            |case: &&Described| Reverse(threshold.map(|(measure, _)| case.features.most(measure)));
        chain(large, small).sorted_by_key(nearness).take(count)
    }

    /// This very input if it meets no condition, and else a simpler one that meets none.
    fn cut_down(self, text: String) -> Option<Described> {
        let mut case = Described::of(self.plan.problem, text)?;
        for _ in 0..MOST_CUTS {
            if self.lacks(&case) {
                return Some(case);
            }
            // Other values are tried before any cut.
            let count = numbers(&case.text).count();
            let simpler = case.input.simpler_cases().take(FORMS_PER_CUT);
            let mut simpler = simpler.filter_map(|text| Described::of(self.plan.problem, text));
            let next = simpler.find(|it| numbers(&it.text).count() < count || self.lacks(it));
            drop(simpler);
            case = next?;
        }
        None
    }
}

fn most_forms(failure: &Described, wanted: usize) -> usize {
    (MOST_BYTES_OF_FORMS / failure.text.len()).clamp(LEAST_FORMS, FORMS_PER_INPUT * wanted)
}
