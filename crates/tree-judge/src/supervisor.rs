//! The small process that starts a program once, watches its limits and cleans up after it.
//!
//! Why a process of its own: the peak memory that the system reports for a child starts at its
//! parent's peak. The judge may have held many megabytes of cases; a fresh supervisor has not.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::ending::Ending;
use crate::family::{self, Family};
use crate::{Limits, Verdict};

/// The first argument of a supervisor. It is no part of the command line that users see.
const FLAG: &str = "--internal-supervisor";

/// The files in a job's folder. Files, unlike pipes, never block either side.
pub(crate) const INPUT: &str = "input";
pub(crate) const OUTPUT: &str = "output";
pub(crate) const ERRORS: &str = "errors";

/// How often a running program is measured. Most end before the first time.
const CENSUS: Duration = Duration::from_millis(15);
/// Standard error has no limit, so past this size its start is thrown away.
const MOST_ERROR_BYTES: u64 = 16 << 20;

pub(crate) struct Job {
    pub(crate) folder: PathBuf,
    pub(crate) limits: Limits,
    pub(crate) output_bytes: u64,
    pub(crate) command: Vec<OsString>,
}

/// If this process was started as a supervisor, does that work and returns true.
pub fn supervise_if_asked() -> bool {
    let Some(job) = Job::from_arguments(env::args_os().skip(1)) else { return false };
    let ending = job.run().unwrap_or_else(|error| Ending::NotStarted(error.to_string()));
    // If the judge is gone, there is nobody left to tell.
    _ = io::stdout().write_all(ending.to_line().as_bytes());
    true
}

impl Job {
    /// The command that starts a supervisor for this job.
    pub(crate) fn supervisor(&self) -> io::Result<Command> {
        let numbers = [self.limits.milliseconds, self.limits.megabytes, self.output_bytes];
        let mut command = Command::new(env::current_exe()?);
        command.arg(FLAG).arg(&self.folder).args(numbers.map(|number| number.to_string()));
        // Ctrl-C must not kill it before it has killed the program.
        family::set_apart(command.args(&self.command));
        Ok(command)
    }

    fn from_arguments(mut arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        arguments.next().filter(|flag| flag == FLAG)?;
        let folder = arguments.next()?.into();
        let mut number = || arguments.next()?.to_str()?.parse().ok();
        let limits = Limits { milliseconds: number()?, megabytes: number()? };
        Some(Self { folder, limits, output_bytes: number()?, command: arguments.collect() })
    }

    fn run(&self) -> io::Result<Ending> {
        let (program, arguments) = self.command.split_first().ok_or(io::ErrorKind::NotFound)?;
        let output = File::create_new(self.folder.join(OUTPUT))?;
        let errors =
            File::options().append(true).create_new(true).open(self.folder.join(ERRORS))?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(File::open(self.folder.join(INPUT))?);
        command.stdout(output.try_clone()?).stderr(errors.try_clone()?);
        let (mut child, mut family) = Family::start(&mut command)?;
        let ending = self.watch(&mut child, &mut family, &output, &errors);
        family.kill();
        ending
    }

    fn watch(
        &self,
        child: &mut Child,
        family: &mut Family,
        output: &File,
        errors: &File,
    ) -> io::Result<Ending> {
        let lifeline = thread::spawn(|| io::stdin().read(&mut [0]));
        // A program that only waits uses no CPU time. On a busy machine it may be kept waiting.
        let patience = Duration::from_millis(self.limits.milliseconds.saturating_mul(2).max(1000));
        let started = Instant::now();
        let (mut last_census, mut last_cpu, mut asleep) = (started, Duration::ZERO, Duration::ZERO);
        while !lifeline.is_finished() {
            if let Some(end) = child.try_wait4()? {
                let cpu = end.rusage.utime + end.rusage.stime;
                let exceeded = self.exceeded(output, end.rusage.maxrss, cpu)?;
                return Ok(exceeded.map_or_else(|| Ending::of_exit(end.status), Ending::Failed));
            }
            if last_census.elapsed() >= CENSUS {
                let usage = family.usage()?;
                if let Some(verdict) = self.exceeded(output, usage.bytes, usage.cpu)? {
                    return Ok(Ending::Failed(verdict));
                }
                if !usage.is_runnable && usage.cpu == last_cpu {
                    asleep += last_census.elapsed().min(2 * CENSUS);
                }
                if asleep > patience || started.elapsed() > patience.saturating_mul(30) {
                    return Ok(Ending::Failed(Verdict::TimeLimit { asleep: true }));
                }
                if errors.metadata()?.len() > MOST_ERROR_BYTES {
                    _ = errors.set_len(0);
                }
                (last_census, last_cpu) = (Instant::now(), usage.cpu);
            }
            thread::sleep((started.elapsed() / 8).min(CENSUS / 4));
        }
        Err(io::ErrorKind::Interrupted.into())
    }

    /// A flood or a leak burns time as well, so time is the last limit to be blamed.
    fn exceeded(&self, output: &File, bytes: u64, cpu: Duration) -> io::Result<Option<Verdict>> {
        Ok(if output.metadata()?.len() > self.output_bytes {
            Some(Verdict::OutputLimit)
        } else if bytes > self.limits.megabytes.saturating_mul(1 << 20) {
            Some(Verdict::MemoryLimit)
        } else {
            let is_late = cpu > Duration::from_millis(self.limits.milliseconds);
            is_late.then_some(Verdict::TimeLimit { asleep: false })
        })
    }
}
