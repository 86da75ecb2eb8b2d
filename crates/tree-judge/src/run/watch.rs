//! Holds one running program to its limits.

use std::io;
use std::process::{self, ExitStatus};
use std::time::{Duration, Instant};

use super::family::{Family, Usage};
use super::memory::Resident;
use super::protocol::{Exit, Job};
use crate::Verdict;

/// How often a running program is measured. Most end before the first time.
pub(super) const CENSUS: Duration = Duration::from_millis(15);
/// How often its memory is read in a close watch.
pub(super) const GLANCE: Duration = Duration::from_micros(100);

pub(super) struct Watch {
    pub(super) job: Job,
    started: Instant,
    last_census: Instant,
    censuses: u64,
    last_cpu: Duration,
    asleep: Duration,
    /// The most that a close watch has seen.
    seen: Resident,
    /// The ending of a program that had to be stopped.
    stopped: Option<Exit>,
}

impl Watch {
    pub(super) fn new(job: Job) -> Self {
        let started = Instant::now();
        let zero = Duration::ZERO;
        let seen = Resident { shared: job.shared_bytes, ..Resident::default() };
        Self {
            job,
            started,
            last_census: started,
            censuses: 0,
            last_cpu: zero,
            asleep: zero,
            seen,
            stopped: None,
        }
    }

    /// Stops the running program if it has passed a limit.
    pub(super) fn look(&mut self, family: &mut Family, output_bytes: u64) -> io::Result<()> {
        if let Some(now) = self.job.is_close.then(|| family.head()).flatten() {
            self.seen.own = self.seen.own.max(now.own);
            self.seen.shared = self.seen.shared.max(now.shared);
        }
        if self.last_census.elapsed() < CENSUS || self.stopped.is_some() {
            return Ok(());
        }
        self.censuses += 1;
        let usage = family.usage(self.censuses.is_multiple_of(8))?;
        // A program that only waits uses no CPU time. On a busy machine it may be kept waiting.
        if !usage.is_runnable && usage.cpu == self.last_cpu {
            self.asleep += self.last_census.elapsed().min(2 * CENSUS);
        }
        self.last_census = Instant::now();
        self.last_cpu = usage.cpu;
        let patience =
            Duration::from_millis(self.job.limits.milliseconds.saturating_mul(2).max(1000));
        let mut ending = self.ending(usage.cpu, usage.bytes, output_bytes);
        if self.asleep > patience || self.started.elapsed() > patience.saturating_mul(30) {
            ending.exceeded.get_or_insert(Verdict::TimeLimit { asleep: true });
        }
        if ending.exceeded.is_some() {
            self.stopped = Some(ending);
            family.stop();
        }
        Ok(())
    }

    /// The ending, given what the system says of the ended program.
    pub(super) fn finish(self, (status, usage): (ExitStatus, Usage), output_bytes: u64) -> Exit {
        // A child's peak starts at ours, so one that is no higher says nothing about the child.
        let ours = self.job.is_close.then(|| Resident::of(process::id())).flatten();
        let bytes = match ours {
            Some(ours) if usage.bytes <= ours.peak => self.seen.own,
            _ => usage.bytes.saturating_sub(self.seen.shared),
        };
        let by_itself = Exit { status, ..self.ending(usage.cpu, bytes, output_bytes) };
        self.stopped.unwrap_or(by_itself)
    }

    /// A flood or a leak burns time as well, so time is the last limit to be blamed.
    fn ending(&self, cpu: Duration, bytes: u64, output_bytes: u64) -> Exit {
        let milliseconds = cpu.as_millis() as u64;
        let exceeded = if output_bytes > self.job.output_bytes {
            Some(Verdict::OutputLimit)
        } else if bytes > self.job.limits.megabytes.saturating_mul(1 << 20) {
            Some(Verdict::MemoryLimit)
        } else {
            (milliseconds > self.job.limits.milliseconds)
                .then_some(Verdict::TimeLimit { asleep: false })
        };
        Exit { exceeded, milliseconds, bytes, shared_bytes: self.seen.shared, ..Exit::default() }
    }
}
