//! Runs a program on one case and gives the verdict.

use std::fs::{self, File};
use std::io::{self, PipeReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{PoisonError, RwLock};

use tempfile::TempDir;
use tree_core::{Limits, escape};

use crate::ending::Ending;
use crate::supervisor::{ERRORS, INPUT, Job, OUTPUT};
use crate::{JudgeError, Program, Verdict, lifeline};

/// How much of the end of standard error is kept.
const ERROR_BYTES: u64 = 4096;

/// The result of one run.
#[derive(Debug)]
pub struct Run {
    /// What the judge says.
    pub verdict: Verdict,
    /// Standard output, up to the output limit.
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
}

/// Judges one program. Threads may share it.
pub struct Judge {
    program: Program,
    limits: Limits,
    lifeline: PipeReader,
    /// Shared by ordinary runs, and held alone by a run that confirms a time limit.
    machine: RwLock<()>,
}

impl Judge {
    /// A judge of `program`. From here on, Ctrl-C shows as [`JudgeError::Interrupted`].
    pub fn new(program: Program, limits: Limits) -> Result<Self, JudgeError> {
        Ok(Self { program, limits, lifeline: lifeline::open()?, machine: RwLock::new(()) })
    }

    /// Runs the program on `input`. A time limit counts only if it is exceeded again, with none of
    /// our other runs beside it.
    pub fn run(&self, input: &str, expected: &str) -> Result<Run, JudgeError> {
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let run = self.run_once(input, expected)?;
        drop(shared);
        if !matches!(run.verdict, Verdict::TimeLimit { .. }) {
            return Ok(run);
        }
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        self.run_once(input, expected)
    }

    fn run_once(&self, input: &str, expected: &str) -> Result<Run, JudgeError> {
        lifeline::check()?;
        let folder = TempDir::new()?;
        fs::write(folder.path().join(INPUT), input)?;
        let job = Job {
            folder: folder.path().to_owned(),
            limits: self.limits,
            // Low enough that a flood meets it before the time limit.
            output_bytes: 2 * expected.len() as u64 + 16 * 1024,
            command: self.program.command.clone(),
        };
        let report = job.supervisor()?.stdin(self.lifeline.try_clone()?).output()?;
        lifeline::check()?;
        let failure = match Ending::from_line(&String::from_utf8_lossy(&report.stdout)) {
            Some(Ending::Finished) => None,
            Some(Ending::Failed(verdict)) => Some(verdict),
            Some(Ending::NotStarted(cause)) => {
                let name = job.command.first().map(|name| escape(name.as_encoded_bytes()));
                return Err(JudgeError::Start(name.unwrap_or_default(), cause));
            }
            None => return Err(io::Error::other("the supervisor ended without a word").into()),
        };
        let mut output = Vec::new();
        File::open(job.folder.join(OUTPUT))?.take(job.output_bytes).read_to_end(&mut output)?;
        if cfg!(windows) {
            // The C library writes CRLF here, where the same program writes LF on the judge.
            output = String::from_utf8_lossy(&output).replace("\r\n", "\n").into_bytes();
        }
        let verdict = failure.unwrap_or_else(|| Verdict::of_output(expected.as_bytes(), &output));
        Ok(Run { verdict, output, errors: tail(&job.folder.join(ERRORS))? })
    }
}

fn tail(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut tail) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(ERROR_BYTES)))?;
    file.take(ERROR_BYTES).read_to_end(&mut tail)?;
    Ok(tail)
}
