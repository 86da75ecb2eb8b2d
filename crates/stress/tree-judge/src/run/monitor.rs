//! Holds one running program to its limits.

use std::io;
use std::process::{self, ExitStatus};
use std::time::{Duration, Instant};

use super::process_tree::ProcessTree;
use crate::run::memory::Resident;
use crate::run::process_tree::Usage;
use crate::run::protocol::{Exit, Job, raw_status};
use crate::verdict::Verdict;

/// How often a running program is measured. Most end before the first time.
pub(super) const SAMPLE_INTERVAL: Duration = Duration::from_millis(15);
/// How often its memory is read if the job asks for fine samples.
pub(super) const FINE_SAMPLE_INTERVAL: Duration = Duration::from_micros(100);

pub(super) struct Monitor {
    pub(super) job: Job,
    started: Instant,
    last_sample: Instant,
    samples: u64,
    last_cpu: Duration,
    asleep: Duration,
    /// The most memory that the fine samples have shown.
    seen: Resident,
    /// The ending of a program that had to be stopped.
    stopped: Option<Exit>,
}

impl Monitor {
    pub(super) fn new(job: Job) -> Self {
        let started = Instant::now();
        let seen = Resident {
            shared: job.shared_bytes,
            ..Resident::default()
        };
        Self {
            job,
            started,
            last_sample: started,
            samples: 0,
            last_cpu: Duration::ZERO,
            asleep: Duration::ZERO,
            seen,
            stopped: None,
        }
    }

    /// Measures the running program, and stops it if it has exceeded a limit.
    pub(super) fn sample(
        &mut self,
        process_tree: &mut ProcessTree,
        output_bytes: u64,
    ) -> io::Result<()> {
        if self.job.samples_finely
            && let Some(now) = process_tree.head()
        {
            self.seen.own = self.seen.own.max(now.own);
            self.seen.shared = self.seen.shared.max(now.shared);
        }
        if self.last_sample.elapsed() < SAMPLE_INTERVAL || self.stopped.is_some() {
            return Ok(());
        }
        self.samples += 1;
        let usage = process_tree.usage(self.samples.is_multiple_of(8))?;
        // A program that only waits uses no CPU time. On a busy machine it may be kept waiting.
        if !usage.is_runnable && usage.cpu == self.last_cpu {
            self.asleep += self.last_sample.elapsed().min(2 * SAMPLE_INTERVAL);
        }
        self.last_sample = Instant::now();
        self.last_cpu = usage.cpu;
        let patience = Duration::from_millis(self.job.milliseconds.saturating_mul(2).max(1000));
        let mut ending = self.ending(usage.cpu, usage.bytes, output_bytes);
        if self.asleep > patience || self.started.elapsed() > patience.saturating_mul(30) {
            ending
                .exceeded
                .get_or_insert(Verdict::TimeLimit { asleep: true });
        }
        if ending.exceeded.is_some() {
            self.stopped = Some(ending);
            process_tree.stop();
        }
        Ok(())
    }

    /// The ending, given what the system says of the ended program.
    pub(super) fn finish(self, status: ExitStatus, usage: &Usage, output_bytes: u64) -> Exit {
        // A child's peak starts at ours, so one that is no higher says nothing about the child.
        let ours = self
            .job
            .samples_finely
            .then(|| Resident::of(process::id()))
            .flatten();
        let bytes = match ours {
            Some(ours) if usage.bytes <= ours.peak => self.seen.own,
            _ => usage.bytes.saturating_sub(self.seen.shared),
        };
        let by_itself = Exit {
            raw_status: raw_status(status),
            ..self.ending(usage.cpu, bytes, output_bytes)
        };
        self.stopped.unwrap_or(by_itself)
    }

    /// Endless output or a leak takes time as well, so time is the last limit to be blamed.
    fn ending(&self, cpu: Duration, bytes: u64, output_bytes: u64) -> Exit {
        let milliseconds = cpu.as_millis() as u64;
        let exceeded = if output_bytes > self.job.output_bytes {
            Some(Verdict::OutputLimit)
        } else if bytes > self.job.megabytes.saturating_mul(1 << 20) {
            Some(Verdict::MemoryLimit)
        } else {
            (milliseconds > self.job.milliseconds).then_some(Verdict::TimeLimit { asleep: false })
        };
        Exit {
            exceeded,
            milliseconds,
            bytes,
            shared_bytes: self.seen.shared,
            ..Exit::default()
        }
    }
}
