//! Runs cases on all cores until one is what we look for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use tree_judge::{Judge, JudgeError, Run};

use crate::{Problem, answer, fair_input};

/// A case that any correct program passes.
pub(super) struct Case<P: Problem> {
    pub(super) text: String,
    pub(super) input: P::Input,
    pub(super) expected: String,
}

pub(super) struct Finding<P: Problem> {
    pub(super) case: Case<P>,
    pub(super) run: Run,
}

/// The first case whose run is `wanted`, with its index. Cases are handed out in order, and each
/// that was handed out is finished, so the result does not depend on timing. A case that is not
/// fair is never run.
pub(super) fn first<P: Problem>(
    judge: &Judge,
    cases: impl Iterator<Item = String> + Send,
    wanted: impl Fn(&Case<P>, &Run) -> bool + Sync,
) -> Result<Option<(usize, Finding<P>)>, JudgeError> {
    let cases = Mutex::new(cases.enumerate());
    let (results, is_over) = (Mutex::new(Vec::new()), AtomicBool::new(false));
    let next = || cases.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while !is_over.load(Ordering::Relaxed)
            && let Some((index, text)) = next()
        {
            let Some(input) = fair_input::<P>(&text) else { continue };
            let case = Case { expected: answer::<P>(&input), text, input };
            let run = judge.run(&case.text, &case.expected);
            if !run.as_ref().is_ok_and(|run| !wanted(&case, run)) {
                is_over.store(true, Ordering::Relaxed);
                let result = (index, run.map(|run| Finding { case, run }));
                results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(1, usize::from) {
            // If the system has no thread to spare, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    let first = results.into_iter().min_by_key(|&(index, _)| index);
    first.map(|(index, finding)| Ok((index, finding?))).transpose()
}
