//! Recognises a known wrong approach by its outputs.

use itertools::Itertools;
use tree_cases::{Case, Mistake, Problem};
use tree_judge::{Run, Verdict};

use crate::outcome::Result;
use crate::slips::numbers_in;
use crate::{Candidate, Slip, plan, search};

/// A suspect must be confirmed on this many cases where it is wrong, and on this many others.
const FURTHER_CASES: usize = 20;
/// Two mistakes may meet even on a case where only one of them shows by itself.
const EXCEPTIONS: usize = 2;

/// The first mistake that prints what the program prints, on the failing case and on all further
/// ones; or else one that does so where no other known mistake shows. Only numbers are compared:
/// what stands between them may be a further slip.
pub(crate) fn recognise<P: Problem>(
    candidate: &Candidate,
    case: &Case<P>,
    run: &Run,
    seed: u64,
) -> Result<Option<Slip>> {
    if run.verdict != Verdict::WrongAnswer {
        return Ok(None);
    }
    let prints = |mistake: &Mistake<P::Input>, case: &Case<P>| {
        numbers_in((mistake.output)(&case.input).as_bytes())
    };
    let shows = |mistake: &Mistake<P::Input>, case: &Case<P>| {
        (mistake.output)(&case.input) != case.expected
    };
    let some = |seed, most_nodes, is_wanted: &dyn Fn(&Case<P>) -> bool| {
        plan::probes::<P>(seed, most_nodes).filter(is_wanted).take(FURTHER_CASES).collect_vec()
    };
    let agrees = |mistake, cases, exceptions| {
        search::nearly_all(cases, exceptions, |case: Case<P>| {
            Ok(numbers_in(&candidate.trial(&case)?.run.output) == prints(mistake, &case))
        })
    };
    for mistake in
        P::MISTAKES.iter().filter(|mistake| prints(mistake, case) == numbers_in(&run.output))
    {
        if agrees(mistake, some(seed, 16, &|case| shows(mistake, case)), 0)?
            && agrees(mistake, some(!seed, 16, &|_| true), 0)?
        {
            return Ok(Some(Slip::Mistake(mistake.description)));
        }
    }
    for mistake in P::MISTAKES {
        let is_alone = |case: &Case<P>| {
            P::MISTAKES
                .iter()
                .all(|other| !shows(other, case) || prints(other, case) == prints(mistake, case))
        };
        let telling = some(seed, 6, &|case| shows(mistake, case) && is_alone(case));
        let clean = |case: &Case<P>| P::MISTAKES.iter().all(|any| !shows(any, case));
        if telling.len() == FURTHER_CASES
            && agrees(mistake, telling, EXCEPTIONS)?
            && agrees(mistake, some(!seed, 6, &clean), EXCEPTIONS)?
        {
            return Ok(Some(Slip::OneOfTwoMistakes(mistake.description)));
        }
    }
    Ok(None)
}
