//! Runs a program on one case and gives the verdict.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use parking_lot::{Mutex, RwLock};
use tempfile::TempDir;
use tree_core::{Limits, escape, tr};

use crate::crash::{self, Crash};
use crate::error::JudgeError;
use crate::program::{self, Program};
use crate::run::interrupt;
use crate::run::protocol::Job;
use crate::run::worker::Worker;
use crate::verdict::Verdict;

/// This much of the end of standard error is kept.
const ERROR_BYTES: u64 = 256 << 10;
/// Only one run at a time gets the whole allowance of memory. The others are stopped after this much of it.
const SHARED_ALLOWANCE_MEGABYTES: u64 = 96;
const ALLOWANCE_MEGABYTES: u64 = 512;

/// The result of one run.
#[derive(Clone, Debug)]
pub struct Run {
    /// What the judge says.
    pub verdict: Verdict,
    /// Standard output, up to the output limit.
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,

    /// The kind of a runtime error.
    pub crash: Option<Crash>,
    /// The limits that it was held to, without the extra time for printing.
    pub limits: Limits,
    /// The time and memory that it used, rounded up.
    pub used: Limits,
    /// Whether it read any of its standard input.
    pub has_read: bool,
    /// The name and start of a file that it left in its private folder.
    pub written: Option<(String, Vec<u8>)>,
}

/// How limits are widened, so that they do not hide a program's logic.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExtraAllowance {
    /// More time for a long answer, since printing takes as long as this machine makes it.
    pub printing: bool,
    /// Two seconds more for a virtual machine or an interpreter, and more still for a long input or answer.
    pub time: bool,
    /// 512 MB more for a virtual machine or an interpreter.
    pub memory: bool,
}

impl ExtraAllowance {
    /// Whether a program gets more time or memory because of its language.
    pub fn is_for_a_language(self) -> bool {
        self.time || self.memory
    }
}

/// Judges one program. Threads may share it.
pub struct Judge {
    idle: Mutex<Vec<Worker>>,
    program: Program,
    limits: Limits,
    allowance: ExtraAllowance,
    /// The most of the program's memory that was seen to be shared.
    shared_bytes: AtomicU64,
    /// Ordinary runs share this lock. A run that confirms a limit holds it alone.
    machine: RwLock<()>,
    /// The run that has the whole allowance of memory holds this lock.
    whole_allowance: Mutex<()>,
    root: Arc<TempDir>,
}

impl Judge {
    /// A judge of `program`. From here on, Ctrl-C shows as [`JudgeError::Interrupted`].
    pub fn new(program: Program, limits: Limits) -> Result<Self, JudgeError> {
        interrupt::catch_interrupts();
        let root = program
            .folder
            .clone()
            .map_or_else(program::new_folder, Ok)?;
        Ok(Self {
            idle: Mutex::default(),
            program,
            limits,
            allowance: ExtraAllowance::default(),
            shared_bytes: AtomicU64::new(0),
            machine: RwLock::default(),
            whole_allowance: Mutex::default(),
            root,
        })
    }

    /// Widens this judge's limits.
    #[must_use]
    pub fn with_allowance(self, allowance: ExtraAllowance) -> Self {
        Self { allowance, ..self }
    }

    /// Runs the program on `input`. A limit of time or memory counts only if it is exceeded again,
    /// with none of our other runs beside it.
    pub fn run(&self, input: &str, expected: &str) -> Result<Run, JudgeError> {
        let run = self.quick_run(input, expected)?;
        match run.verdict {
            Verdict::TimeLimit { .. } | Verdict::MemoryLimit => self.run_alone(input, expected),
            _ => Ok(run),
        }
    }

    /// One run, which confirms no limit.
    pub fn quick_run(&self, input: &str, expected: &str) -> Result<Run, JudgeError> {
        self.beside_others(input, expected, self.job(input, expected, false))
    }

    /// One run that is stopped after this much CPU time, whatever the limit is. Unless `setting`
    /// is 0, the program finds it in the environment variable `TREE_JUDGE_SETTING`.
    pub fn timed_run(
        &self,
        input: &str,
        expected: &str,
        milliseconds: u64,
        setting: u64,
    ) -> Result<Run, JudgeError> {
        let mut job = Job {
            setting,
            ..self.job(input, expected, false)
        };
        job.milliseconds = milliseconds.saturating_add(self.printing_time(expected));
        self.beside_others(input, expected, job)
    }

    /// A program that fills its memory would do so on every core at once. So a run that needs much of its
    /// allowance is stopped, and starts again when it has the allowance to itself.
    fn beside_others(&self, input: &str, expected: &str, job: Job) -> Result<Run, JudgeError> {
        let _shared = self.machine.read();
        if !self.allowance.memory {
            return self.once(input, expected, job);
        }
        if let Some(_whole) = self.whole_allowance.try_lock() {
            return self.once(input, expected, job);
        }
        let mut modest = job;
        modest.megabytes -= ALLOWANCE_MEGABYTES - SHARED_ALLOWANCE_MEGABYTES;
        let mut run = self.once(input, expected, modest)?;
        if run.verdict == Verdict::MemoryLimit {
            let _whole = self.whole_allowance.lock();
            return self.once(input, expected, job);
        }
        run.limits.megabytes = job.megabytes;
        Ok(run)
    }

    /// One run with none of our others beside it, and with its memory measured closely.
    pub fn run_alone(&self, input: &str, expected: &str) -> Result<Run, JudgeError> {
        let _alone = self.machine.write();
        self.once(input, expected, self.job(input, expected, true))
    }

    /// Ends the supervisors that wait for work. A later run starts new ones.
    pub fn rest(&self) {
        self.idle.lock().clear();
    }

    /// The C library of Windows prints several times slower, and a process takes longer to start.
    fn printing_time(&self, expected: &str) -> u64 {
        let bytes = expected.len() as u64;
        if !self.allowance.printing {
            0
        } else if cfg!(windows) {
            50 + bytes / 5000
        } else {
            bytes / 25_000
        }
    }

    fn job(&self, input: &str, expected: &str, samples_finely: bool) -> Job {
        let Limits {
            mut milliseconds,
            mut megabytes,
        } = self.limits;
        if self.allowance.time {
            milliseconds += (2000 + input.len() / 20 + expected.len() / 500) as u64;
        }
        milliseconds = milliseconds.saturating_add(self.printing_time(expected));
        if self.allowance.memory {
            megabytes += ALLOWANCE_MEGABYTES;
        }
        Job {
            milliseconds,
            megabytes,
            // This is low enough that endless output meets it before the time limit.
            output_bytes: 2 * expected.len() as u64 + 16 * 1024,
            shared_bytes: self.shared_bytes.load(Ordering::Relaxed),
            samples_finely: samples_finely && cfg!(target_os = "linux"),
            setting: 0,
        }
    }

    fn once(&self, input: &str, expected: &str, mut job: Job) -> Result<Run, JudgeError> {
        interrupt::check_until(self.program.deadline)?;
        let idle = self.idle.lock().pop();
        // A supervisor's first run measures how much of the program's memory is shared.
        job.samples_finely |= idle.is_none() && cfg!(target_os = "linux");
        let start = || Worker::start(&self.program, self.root.path());
        let mut worker = idle.map_or_else(start, Ok).map_err(interruption_or)?;
        let ending = worker
            .run(job, input)?
            .map_err(|cause| self.not_started(cause))?;
        self.shared_bytes
            .fetch_max(ending.shared_bytes, Ordering::Relaxed);

        let has_read = ending.has_read || worker.was_input_touched();
        let output = as_on_the_judge(worker.output(job.output_bytes)?);
        let errors = worker.errors(ERROR_BYTES)?;
        let written = worker
            .take_files(job.output_bytes)
            .map_err(interruption_or)?;
        let written = written.map(|(name, bytes)| (name, as_on_the_judge(bytes)));
        let status = ending.status();
        let crash = (ending.exceeded.is_none() && !status.success()).then(|| Crash::of(status));
        let verdict = match ending.exceeded {
            Some(limit) => limit,
            None if crash.is_none() => Verdict::of_output(expected.as_bytes(), &output),
            None if !has_read && crash::lacks_library(status, &errors) => {
                let said = escape(errors.trim_ascii());
                return Err(self.not_started(tr!(
                    "a library that it needs is missing or does not fit. {said}",
                    said
                )));
            }
            // On Unix this names the signal: "signal: 11 (SIGSEGV)".
            None => Verdict::RuntimeError(
                status
                    .to_string()
                    .replace(" (core dumped)", "")
                    .replace(':', ""),
            ),
        };
        if verdict != Verdict::Accepted {
            worker.check_disk_space()?;
        }
        self.idle.lock().push(worker);

        let used = Limits {
            milliseconds: ending.milliseconds,
            megabytes: ending.bytes.div_ceil(1 << 20),
        };
        let limits = Limits {
            milliseconds: job.milliseconds - self.printing_time(expected),
            megabytes: job.megabytes,
        };
        Ok(Run {
            verdict,
            output,
            errors,
            crash,
            limits,
            used,
            has_read,
            written,
        })
    }

    fn not_started(&self, cause: String) -> JudgeError {
        let name = self
            .program
            .command
            .first()
            .map(|name| escape(name.as_encoded_bytes()));
        JudgeError::Start(name.unwrap_or_default(), cause)
    }
}

/// After an interrupt, supervisors take our folder away.
fn interruption_or(error: std::io::Error) -> JudgeError {
    interrupt::check().err().unwrap_or(JudgeError::Io(error))
}

/// On Windows the C library writes CRLF where the same program writes LF on the judge.
fn as_on_the_judge(output: Vec<u8>) -> Vec<u8> {
    if !cfg!(windows) {
        return output;
    }
    let pairs = output.into_iter().chain([0]).tuple_windows();
    pairs
        .filter(|&pair| pair != (b'\r', b'\n'))
        .map(|(byte, _)| byte)
        .collect()
}
