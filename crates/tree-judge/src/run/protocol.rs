//! What a judge and its supervisor say to each other: one line of numbers each way for a run.

use std::process::ExitStatus;

use itertools::Itertools;
use tree_core::Limits;

use crate::Verdict;

/// How the name of the temporary folder starts.
pub(crate) const FOLDER_PREFIX: &str = "tree-judge-";
/// Where this is set, we are the shell that `system` calls on Windows, and do nothing.
pub(crate) const NO_SHELL: &str = "TREE_JUDGE_NO_SHELL";

/// The files in a supervisor's folder. Files, unlike pipes, never block either side.
pub(crate) const INPUT: &str = "input";
pub(crate) const OUTPUT: &str = "output";
pub(crate) const ERRORS: &str = "errors";
/// If this folder is there too, the program runs in it.
pub(crate) const WORK: &str = "work";

#[derive(Clone, Copy)]
pub(crate) struct Job {
    pub(crate) limits: Limits,
    pub(crate) output_bytes: u64,
    /// How much of the program's memory is known to be files that others share.
    pub(crate) shared_bytes: u64,
    /// Whether to sample the memory so often that the shared part is measured anew. That takes a core.
    pub(crate) samples_finely: bool,
    /// Unless it is 0, the program finds this in its environment.
    pub(crate) setting: u64,
}

/// How a run ended.
#[derive(Default)]
pub(crate) struct Exit {
    /// The limit that the program exceeded.
    pub(crate) exceeded: Option<Verdict>,
    pub(crate) status: ExitStatus,
    pub(crate) milliseconds: u64,
    pub(crate) bytes: u64,
    pub(crate) shared_bytes: u64,
    pub(crate) has_read: bool,
}

/// An exceeded limit is sent as its index here.
const EXCEEDED: [Option<Verdict>; 5] = [
    None,
    Some(Verdict::TimeLimit { asleep: false }),
    Some(Verdict::TimeLimit { asleep: true }),
    Some(Verdict::MemoryLimit),
    Some(Verdict::OutputLimit),
];

fn to_line(numbers: &[u64]) -> String {
    numbers.iter().join(" ") + "\n"
}

fn from_line<const N: usize>(line: &str) -> Option<[u64; N]> {
    line.split_whitespace()
        .map_while(|word| word.parse().ok())
        .collect_array()
}

impl Job {
    pub(crate) fn to_line(self) -> String {
        let Limits {
            milliseconds,
            megabytes,
        } = self.limits;
        let Self {
            output_bytes,
            shared_bytes,
            samples_finely,
            setting,
            ..
        } = self;
        to_line(&[
            milliseconds,
            megabytes,
            output_bytes,
            shared_bytes,
            samples_finely.into(),
            setting,
        ])
    }

    pub(crate) fn from_line(line: &str) -> Option<Self> {
        let [
            milliseconds,
            megabytes,
            output_bytes,
            shared_bytes,
            close,
            setting,
        ] = from_line(line)?;
        let limits = Limits {
            milliseconds,
            megabytes,
        };
        Some(Self {
            limits,
            output_bytes,
            shared_bytes,
            samples_finely: close == 1,
            setting,
        })
    }
}

impl Exit {
    pub(crate) fn to_line(&self) -> String {
        let exceeded = EXCEEDED
            .iter()
            .position(|known| *known == self.exceeded)
            .unwrap_or(0);
        #[cfg(unix)]
        let status = std::os::unix::process::ExitStatusExt::into_raw(self.status);
        #[cfg(windows)]
        let status = self.status.code().unwrap_or(1);
        let status = status.cast_unsigned().into();
        let read = self.has_read.into();
        to_line(&[
            exceeded as u64,
            status,
            self.milliseconds,
            self.bytes,
            self.shared_bytes,
            read,
        ])
    }

    /// Any other line is the reason why the program did not start.
    pub(crate) fn from_line(line: &str) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::process::ExitStatusExt;
        #[cfg(windows)]
        use std::os::windows::process::ExitStatusExt;

        let [exceeded, status, milliseconds, bytes, shared_bytes, read] = from_line(line)?;
        let exceeded = EXCEEDED.get(exceeded as usize)?.clone();
        let status = ExitStatus::from_raw(status as _);

        Some(Self {
            exceeded,
            status,
            milliseconds,
            bytes,
            shared_bytes,
            has_read: read == 1,
        })
    }
}
