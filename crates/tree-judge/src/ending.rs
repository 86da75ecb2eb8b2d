//! How a run ended, as the supervisor tells the judge in one line.

use std::process::ExitStatus;

use crate::Verdict;

pub(crate) enum Ending {
    /// The program exited with status 0, within its limits.
    Finished,
    Failed(Verdict),
    NotStarted(String),
}

/// The verdicts of the limits, with their words in a supervisor's line.
const LIMITS: [(&str, Verdict); 4] = [
    ("time", Verdict::TimeLimit { asleep: false }),
    ("asleep", Verdict::TimeLimit { asleep: true }),
    ("memory", Verdict::MemoryLimit),
    ("output", Verdict::OutputLimit),
];

impl Ending {
    pub(crate) fn of_exit(status: ExitStatus) -> Self {
        if status.success() {
            return Self::Finished;
        }
        // On Unix this names the signal: "signal: 11 (SIGSEGV)".
        let cause = status.to_string().replace(" (core dumped)", "").replace(':', "");
        Self::Failed(Verdict::RuntimeError(cause))
    }

    pub(crate) fn to_line(&self) -> String {
        match self {
            Self::Finished => "finished:".to_owned(),
            Self::NotStarted(cause) => format!("not started:{cause}"),
            Self::Failed(Verdict::RuntimeError(cause)) => format!("crashed:{cause}"),
            Self::Failed(verdict) => {
                let limit = LIMITS.iter().find(|(_, known)| known == verdict);
                format!("limit:{}", limit.map_or("", |(word, _)| word))
            }
        }
    }

    pub(crate) fn from_line(line: &str) -> Option<Self> {
        match line.split_once(':')? {
            ("finished", _) => Some(Self::Finished),
            ("not started", cause) => Some(Self::NotStarted(cause.to_owned())),
            ("crashed", cause) => Some(Self::Failed(Verdict::RuntimeError(cause.to_owned()))),
            (_, limit) => {
                let (_, verdict) = LIMITS.into_iter().find(|&(word, _)| word == limit)?;
                Some(Self::Failed(verdict))
            }
        }
    }
}
