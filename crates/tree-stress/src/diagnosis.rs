//! Ranks all that is known about a failure into one diagnosis.

use tree_judge::{Cause, Finding, Verdict};

use crate::candidate::is_grave;
use crate::{Diagnosis, Slip};

/// What runs have shown about one failing case. Gathering it decides nothing.
#[derive(Default)]
pub(crate) struct Evidence {
    /// What keeps the input from the program, or its answer from the judge.
    pub(crate) disconnection: Option<Diagnosis>,
    /// The known mistake whose outputs it has.
    pub(crate) mistake: Option<&'static str>,
    /// The error at which the checked build stopped, or that the program's own trace names.
    pub(crate) finding: Option<Finding>,
    /// What spoils an answer that is otherwise right.
    pub(crate) blemish: Option<Diagnosis>,
    /// A signed overflow without which the failure goes.
    pub(crate) overflow: Option<Finding>,
    /// The verdict of the checked build.
    pub(crate) unoptimised: Option<Verdict>,
    pub(crate) has_crashed: bool,
    /// Whether the case is too small for a recursion that ends to take any time.
    pub(crate) is_tiny: bool,
    /// Whether the case sometimes passes, so that a pass of the checked build says nothing.
    pub(crate) is_fitful: bool,
}

impl Evidence {
    /// `verdict` is that of the judge's build. The first that applies is the diagnosis.
    pub(crate) fn diagnose(self, verdict: &Verdict) -> Diagnosis {
        let is_wrong = *verdict == Verdict::WrongAnswer;
        // The checked build needs more stack, and has other values in its memory. So a full stack
        // or an exception counts only where the judge's build has ended in the same way. The
        // optimiser may turn a recursion into a loop, though.
        let is_shared = |finding: &Finding| {
            self.has_crashed
                || finding.cause == Cause::Recursion
                    && self.is_tiny
                    && is_grave(verdict)
                    && !is_wrong
        };
        let fault = self.finding.filter(|finding| finding.is_certain() || is_shared(finding));
        let optimiser = match self.unoptimised.filter(|_| !self.is_fitful) {
            Some(Verdict::WrongAnswer) if !is_grave(verdict) => Some(Slip::NeedsCleanMemory),
            Some(Verdict::Accepted) if is_wrong || self.has_crashed => {
                Some(Slip::PassesUnoptimised)
            }
            _ => None,
        };
        (self.disconnection)
            .or(self.mistake.map(Slip::Mistake).map(Diagnosis::Slip))
            .or(fault.map(Diagnosis::Fault))
            .or(self.blemish)
            .or(self.overflow.map(Diagnosis::Fault))
            .or(optimiser.map(Diagnosis::Slip))
            .unwrap_or(Diagnosis::Unknown)
    }
}
