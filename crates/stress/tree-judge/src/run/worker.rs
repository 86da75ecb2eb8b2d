//! The judge's side of one supervisor, and the files that the two share.

use std::fs::{self, File, FileTimes};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::SystemTime;

use tempfile::TempDir;

use crate::error::JudgeError;
use crate::program::Program;
use crate::run::protocol::{ERRORS, INPUT, Job, OUTPUT, Reply, WORK, receive, send};
use crate::run::{interrupt, process_tree, supervisor};

pub(crate) struct Worker {
    supervisor: Child,
    input: File,
    output: File,
    errors: File,
    folder: TempDir,
}

impl Worker {
    pub(crate) fn start(program: &Program, root: &Path) -> io::Result<Self> {
        let folder = TempDir::new_in(root)?;
        let create = |name| File::create_new(folder.path().join(name));
        let input = create(INPUT)?;
        let output = create(OUTPUT)?;
        let errors = create(ERRORS)?;
        if program.folder.is_some() {
            fs::create_dir(folder.path().join(WORK))?;
        }
        let mut command = Command::new(std::env::current_exe()?);
        command
            .arg(supervisor::FLAG)
            .arg(folder.path())
            .args(&program.command);
        command.envs(program.environment.clone());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(interrupt::shutdown_pipe()?);
        // Ctrl-C must not kill the supervisor before it has killed the program.
        let supervisor = process_tree::in_own_group(&mut command).spawn()?;
        Ok(Self {
            supervisor,
            input,
            output,
            errors,
            folder,
        })
    }

    pub(crate) fn run(&mut self, job: Job, input: &str) -> Result<Reply, JudgeError> {
        let reply = self.ask(job, input);
        interrupt::check()?;
        Ok(reply?)
    }

    fn ask(&mut self, job: Job, input: &str) -> io::Result<Reply> {
        self.input.rewind()?;
        self.input.write_all(input.as_bytes())?;
        self.input.set_len(input.len() as u64)?;
        // A later time of access shows that the program has read the file.
        _ = self
            .input
            .set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
        let Child {
            stdin: Some(jobs),
            stdout: Some(replies),
            ..
        } = &mut self.supervisor
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        send(jobs, &job)?;
        receive(BufReader::new(replies))
    }

    /// Whether the input was read in any way, as through `/dev/stdin`, which has its own position.
    pub(crate) fn was_input_touched(&self) -> bool {
        let accessed = self
            .input
            .metadata()
            .and_then(|metadata| metadata.accessed());
        cfg!(unix) && accessed.is_ok_and(|time| time != SystemTime::UNIX_EPOCH)
    }

    /// The first `most` bytes of standard output.
    pub(crate) fn output(&self, most: u64) -> io::Result<Vec<u8>> {
        read(&self.output, |length| (0, length.min(most)))
    }

    /// The last `most` bytes of standard error.
    pub(crate) fn errors(&self, most: u64) -> io::Result<Vec<u8>> {
        read(&self.errors, |length| (length.saturating_sub(most), length))
    }

    /// Empties the program's private folder, and gives the name and start of its largest file.
    pub(crate) fn take_files(&self, most: u64) -> io::Result<Option<(String, Vec<u8>)>> {
        let work = self.folder.path().join(WORK);
        let entries: Vec<_> = fs::read_dir(&work)
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        if entries.is_empty() {
            return Ok(None);
        }
        let files = entries.iter().filter_map(|entry| {
            Some((
                entry.metadata().ok().filter(fs::Metadata::is_file)?.len(),
                entry,
            ))
        });
        let largest = files
            .max_by_key(|&(length, _)| length)
            .and_then(|(_, entry)| {
                let start = read(&File::open(entry.path()).ok()?, |length| {
                    (0, length.min(most))
                });
                Some((
                    tree_core::escape(entry.file_name().as_encoded_bytes()),
                    start.ok()?,
                ))
            });
        fs::remove_dir_all(&work).and_then(|()| fs::create_dir(&work))?;
        Ok(largest)
    }

    /// Fails if the disk is full, so that the program may have been unable to write its answer.
    pub(crate) fn check_disk_space(&mut self) -> io::Result<()> {
        self.output.seek(SeekFrom::End(0))?;
        self.output.write_all(&[b' '; 16 << 10])
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // After an interrupt, the supervisor ends its program and then itself. Otherwise it is idle.
        if interrupt::check().is_ok() {
            _ = self.supervisor.kill();
        }
        _ = self.supervisor.wait();
    }
}

/// The part of a file that `part` chooses, given its length.
fn read(mut file: &File, part: impl Fn(u64) -> (u64, u64)) -> io::Result<Vec<u8>> {
    let (start, end) = part(file.metadata()?.len());
    let mut bytes = Vec::with_capacity((end - start) as usize);
    if end > start {
        file.seek(SeekFrom::Start(start))?;
        file.take(end - start).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
