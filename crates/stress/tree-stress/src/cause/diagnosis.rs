//! Ranks all that is known about a failure into one diagnosis.

use tree_fix::StuckLoop;
use tree_judge::{Cause, Finding, Verdict};

use crate::outcome::Diagnosis;
use crate::search::candidate::{is_timeout, is_worse_than_spacing};

/// What runs have shown about one failing case. Gathering it decides nothing.
#[derive(Default)]
pub(crate) struct Evidence {
    /// What keeps the input from the program, or its answer from the judge.
    pub(crate) io_fault: Option<Diagnosis>,
    /// The known mistake that prints what the program prints, on all cases that were tried.
    pub(crate) mistake: Option<Diagnosis>,
    /// The error at which the checked build stopped, or that the program's own trace names.
    pub(crate) finding: Option<Finding>,
    /// What spoils an answer that is otherwise right.
    pub(crate) format_fault: Option<Diagnosis>,
    /// How many lines more than the answer the program always prints.
    pub(crate) extra_lines: Option<usize>,
    /// A signed overflow without which the failure goes.
    pub(crate) overflow: Option<Finding>,
    /// The verdict of the checked build.
    pub(crate) unoptimised: Option<Verdict>,
    /// The loop that the program was stopped in, and whether that loop counts to a bound.
    pub(crate) long_loop: Option<(StuckLoop, bool)>,
    /// The line of the loop or function in which the program spends most of its time.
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
    /// Chooses the surest cause that the evidence shows. `verdict` is that of the judge's build.
    pub(crate) fn diagnose(&self, verdict: &Verdict) -> Diagnosis {
        let surest_first = [
            self.io_fault.clone(),
            self.mistake.clone(),
            self.fault(verdict).map(Diagnosis::Fault),
            self.format_fault.clone(),
            self.stuck_or_slow(verdict),
            self.overflow.clone().map(Diagnosis::Fault),
            self.idle_scanf.map(Diagnosis::IdleScanf),
            self.hot_spot
                .filter(|_| is_timeout(verdict))
                .map(Diagnosis::HotSpot),
            self.difference_between_builds(verdict),
            self.extra_lines.map(Diagnosis::ExtraLines),
        ];
        surest_first
            .into_iter()
            .flatten()
            .next()
            .unwrap_or(Diagnosis::Unknown)
    }

    /// The finding, if it explains the verdict. The checked build needs more stack, and has other values
    /// in its memory. So a full stack or an exception counts only if the judge's build has crashed too.
    fn fault(&self, verdict: &Verdict) -> Option<Finding> {
        let finding = self.finding.as_ref()?;
        // The optimiser may turn an endless recursion into a loop, which then exceeds a limit.
        let has_not_ended = is_worse_than_spacing(verdict) && *verdict != Verdict::WrongAnswer;
        let became_a_loop = finding.cause == Cause::Recursion && self.is_tiny && has_not_ended;
        (finding.is_certain() || self.has_crashed || became_a_loop).then(|| finding.clone())
    }

    fn stuck_or_slow(&self, verdict: &Verdict) -> Option<Diagnosis> {
        if let Some((long_loop, counts_to_a_bound)) = self.long_loop {
            if verdict.is_over_a_limit() && !counts_to_a_bound && !self.ends_late {
                return Some(Diagnosis::Stuck(long_loop, self.idle_scanf));
            }
            // After an idle `scanf`, a loop may count to a bound that was never read.
            if is_timeout(verdict) && self.idle_scanf.is_none() {
                return Some(Diagnosis::Slow(self.hot_spot.or(Some(long_loop.line))));
            }
        }
        self.ends_late.then_some(Diagnosis::Slow(self.hot_spot))
    }

    fn difference_between_builds(&self, verdict: &Verdict) -> Option<Diagnosis> {
        if self.is_flaky {
            return None;
        }
        match self.unoptimised.as_ref()? {
            Verdict::WrongAnswer if !is_worse_than_spacing(verdict) => Some(Diagnosis::UnsetMemory),
            Verdict::Accepted if *verdict == Verdict::WrongAnswer || self.has_crashed => {
                Some(Diagnosis::PassesUnoptimised)
            }
            _ => None,
        }
    }
}
#[cfg(test)]
mod tests {
    use super::*;

    const LOOP: StuckLoop = StuckLoop {
        line: 7,
        rounds: 1000,
    };
    const TIMEOUT: Verdict = Verdict::TimeLimit { asleep: false };

    #[test]
    fn a_loop_that_ends_is_slow_and_not_stuck() {
        let diagnose = |counts, ends_late| {
            Evidence {
                long_loop: Some((LOOP, counts)),
                ends_late,
                ..Evidence::default()
            }
            .diagnose(&TIMEOUT)
        };
        assert!(matches!(
            diagnose(false, false),
            Diagnosis::Stuck(LOOP, None)
        ));
        assert!(matches!(
            [diagnose(true, false), diagnose(false, true)],
            [Diagnosis::Slow(Some(7)), Diagnosis::Slow(Some(7))]
        ));
    }

    #[test]
    fn a_known_mistake_comes_before_a_format_fault_and_that_before_an_idle_scanf() {
        let mut evidence = Evidence {
            idle_scanf: Some(3),
            ..Evidence::default()
        };
        assert!(matches!(
            evidence.diagnose(&Verdict::WrongAnswer),
            Diagnosis::IdleScanf(3)
        ));
        evidence.format_fault = Some(Diagnosis::RunTogether);
        assert!(matches!(
            evidence.diagnose(&Verdict::WrongAnswer),
            Diagnosis::RunTogether
        ));
        evidence.mistake = Some(Diagnosis::Mistake(""));
        assert!(matches!(
            evidence.diagnose(&Verdict::WrongAnswer),
            Diagnosis::Mistake(_)
        ));
    }
}
