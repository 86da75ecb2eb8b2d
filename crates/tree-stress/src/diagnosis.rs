//! Ranks all that is known about a failure into one diagnosis.

use tree_fix::StuckLoop;
use tree_judge::{Cause, Finding, Verdict};

use crate::candidate::is_grave;
use crate::{Diagnosis, Slip};

/// What runs have shown about one failing case. Gathering it decides nothing.
#[derive(Default)]
pub(crate) struct Evidence {
    /// What keeps the input from the program, or its answer from the judge.
    pub(crate) disconnection: Option<Diagnosis>,
    /// The known mistake whose outputs it has on all cases that were tried.
    pub(crate) mistake: Option<Diagnosis>,
    /// The error at which the checked build stopped, or that the program's own trace names.
    pub(crate) finding: Option<Finding>,
    /// What spoils an answer that is otherwise right.
    pub(crate) spoilt_answer: Option<Diagnosis>,
    /// A signed overflow without which the failure goes.
    pub(crate) overflow: Option<Finding>,
    /// The verdict of the checked build.
    pub(crate) unoptimised: Option<Verdict>,
    /// The loop that it was stopped in, and whether that counts to a bound.
    pub(crate) long_loop: Option<(StuckLoop, bool)>,
    /// The line of the loop or function in which it spends most of its time.
    pub(crate) hot_spot: Option<usize>,
    /// The line of a `scanf` that read nothing.
    pub(crate) idle_scanf: Option<usize>,
    /// Whether a program that met its time limit ends when it is given some more.
    pub(crate) ends_late: bool,
    pub(crate) has_crashed: bool,
    /// Whether the case is too small for a recursion that ends to take any time.
    pub(crate) is_tiny: bool,
    /// Whether the case sometimes passes, so that a pass of the checked build says nothing.
    pub(crate) is_flaky: bool,
}

impl Evidence {
    /// `verdict` is that of the judge's build. The first that applies is the diagnosis.
    pub(crate) fn diagnose(&self, verdict: &Verdict) -> Diagnosis {
        let is_wrong = *verdict == Verdict::WrongAnswer;
        // The checked build needs more stack, and has other values in its memory. So a full stack
        // or an exception counts only where the judge's build has ended in the same way. The
        // optimiser may turn a recursion into a loop, though.
        let may_be_looping = self.is_tiny && is_grave(verdict) && !is_wrong;
        let is_shared =
            |it: &Finding| self.has_crashed || it.cause == Cause::Recursion && may_be_looping;
        let fault = self.finding.clone().filter(|it| it.is_certain() || is_shared(it));
        let optimiser = match self.unoptimised.as_ref().filter(|_| !self.is_flaky) {
            Some(Verdict::WrongAnswer) if !is_grave(verdict) => Some(Slip::NeedsCleanMemory),
            Some(Verdict::Accepted) if is_wrong || self.has_crashed => {
                Some(Slip::PassesUnoptimised)
            }
            _ => None,
        };
        let is_timeout = matches!(verdict, Verdict::TimeLimit { .. });
        let pace = match self.long_loop.filter(|_| verdict.is_over_a_limit()) {
            Some((stuck, false)) if !self.ends_late => {
                Some(Diagnosis::Stuck(stuck, self.idle_scanf))
            }
            // A loop may count to a bound that was never read.
            Some((long, _)) if is_timeout && self.idle_scanf.is_none() => {
                Some(Diagnosis::Slow(self.hot_spot.or(Some(long.line))))
            }
            _ => self.ends_late.then_some(Diagnosis::Slow(self.hot_spot)),
        };
        (self.disconnection.clone())
            .or(self.mistake.clone())
            .or(fault.map(Diagnosis::Fault))
            .or(self.spoilt_answer.clone())
            .or(pace)
            .or(self.overflow.clone().map(Diagnosis::Fault))
            .or(self.idle_scanf.map(Diagnosis::IdleScanf))
            .or(self.hot_spot.filter(|_| is_timeout).map(Diagnosis::HotSpot))
            .or(optimiser.map(Diagnosis::Slip))
            .unwrap_or(Diagnosis::Unknown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOOP: StuckLoop = StuckLoop { line: 7, rounds: 1000 };
    const TIMEOUT: Verdict = Verdict::TimeLimit { asleep: false };

    #[test]
    fn a_loop_that_ends_is_slow_and_not_stuck() {
        let diagnose = |counts, ends_late| {
            Evidence { long_loop: Some((LOOP, counts)), ends_late, ..Evidence::default() }
                .diagnose(&TIMEOUT)
        };
        assert!(matches!(diagnose(false, false), Diagnosis::Stuck(LOOP, None)));
        assert!(matches!(
            [diagnose(true, false), diagnose(false, true)],
            [Diagnosis::Slow(Some(7)), Diagnosis::Slow(Some(7))]
        ));
    }

    #[test]
    fn a_known_mistake_comes_before_a_spoilt_answer_and_that_before_an_idle_scanf() {
        let mut evidence = Evidence { idle_scanf: Some(3), ..Evidence::default() };
        assert!(matches!(evidence.diagnose(&Verdict::WrongAnswer), Diagnosis::IdleScanf(3)));
        evidence.spoilt_answer = Some(Diagnosis::Slip(Slip::RunTogether));
        assert!(matches!(
            evidence.diagnose(&Verdict::WrongAnswer),
            Diagnosis::Slip(Slip::RunTogether)
        ));
        evidence.mistake = Some(Diagnosis::Slip(Slip::Mistake("")));
        assert!(matches!(
            evidence.diagnose(&Verdict::WrongAnswer),
            Diagnosis::Slip(Slip::Mistake(_))
        ));
    }
}
