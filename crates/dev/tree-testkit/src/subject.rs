//! The binary under test, and how to run it.

use std::env;
use std::io::{Seek, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::chain;
use tree_cases::Problem;

use crate::harness::AS_PROGRAM;

/// The real binary of the problem `P`.
pub struct Subject<P> {
    binary: PathBuf,
    /// A folder that is searched for programs before all others.
    first_on_the_path: Option<PathBuf>,
    /// Whether `stress` looks for a trigger, which takes hundreds of runs.
    finds_triggers: bool,
    problem: PhantomData<P>,
}

/// What a process left behind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The exit status, unless a signal ended it.
    pub status: Option<i32>,
    /// Standard output.
    pub output: String,
    /// Standard error.
    pub errors: String,
}

impl<P: Problem> Subject<P> {
    /// Use [`subject!`](crate::subject) rather than this.
    pub fn new(binary: impl Into<PathBuf>) -> Self {
        Self {
            binary: binary.into(),
            first_on_the_path: None,
            finds_triggers: false,
            problem: PhantomData,
        }
    }

    /// The running test executable, which [acts as](crate::program_to_act_as) the problem's program.
    pub fn of_harness() -> Self {
        Self::new(env::current_exe().unwrap())
    }

    /// Lets the program find `tree-stress` in this folder.
    #[must_use]
    pub fn with_first_on_the_path(self, folder: &Path) -> Self {
        Self {
            first_on_the_path: Some(folder.to_owned()),
            ..self
        }
    }

    /// Lets `stress` look for a trigger, as it does for users.
    #[must_use]
    pub fn with_triggers(self) -> Self {
        Self {
            finds_triggers: true,
            ..self
        }
    }

    /// The binary with these arguments, in its fixtures folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(arguments).current_dir(self.fixtures());
        command
            .env_remove("CLICOLOR_FORCE")
            .env_remove("RUST_BACKTRACE")
            .env(AS_PROGRAM, P::STATEMENT.name);
        if let Some(folder) = &self.first_on_the_path {
            let path = env::var_os("PATH").unwrap_or_default();
            let folders = chain([folder.clone()], env::split_paths(&path));
            command.env("PATH", env::join_paths(folders).unwrap());
        }
        if !self.finds_triggers {
            command.env("TREE_TRIGGER_INPUTS", "0");
        }
        // No result may depend on the clock of the search for a fix.
        command.env("TREE_FIX_SECONDS", "3600");
        command
    }

    /// Runs the binary with `input` on standard input.
    pub fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
        Outcome::of(&mut self.command(arguments), input)
    }

    /// The output of a run that must succeed.
    pub fn output(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> String {
        let outcome = self.run(arguments, input);
        assert_eq!(
            (outcome.status, outcome.errors.as_str()),
            (Some(0), ""),
            "{arguments:?}"
        );
        outcome.output
    }

    /// Checks that the pictures of a huge input are small, and say what they leave out.
    pub fn assert_pictures_are_bounded(&self, input: &str) {
        for command in ["draw", "explain"] {
            let text = self.output(&[command], input);
            assert!(text.len() < 200_000, "{command} wrote {} bytes", text.len());
            assert!(text.contains("nodes left out"), "{command} wrote {text}");
        }
    }

    /// The folder of the problem's crate.
    pub fn crate_folder(&self) -> PathBuf {
        let places =
            ["crates", "crates/dev"].map(|folder| workspace().join(folder).join(P::STATEMENT.name));
        places.into_iter().find(|place| place.is_dir()).unwrap()
    }

    pub(crate) fn fixtures(&self) -> PathBuf {
        workspace().join("fixtures").join(P::STATEMENT.name)
    }
}

/// The root of the workspace.
pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..")
}

impl Outcome {
    /// Checks the status, and that each phrase is in the output or the errors, however wrapped.
    /// A phrase that starts with `!` must not be there.
    #[track_caller]
    pub fn assert(&self, status: i32, phrases: &[&str]) -> &Self {
        let text = format!("{}{}", self.output, self.errors);
        assert_eq!(self.status, Some(status), "{text}");
        for phrase in phrases {
            let words = phrase.trim_start_matches('!');
            let is_there = text.contains(words) || text.replace('\n', " ").contains(words);
            assert_eq!(is_there, words == *phrase, "`{phrase}` in:\n{text}");
        }
        self
    }

    /// Runs a command with `input` on standard input.
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        let done = command.stdin(file).output().unwrap();
        let [output, errors] =
            [done.stdout, done.stderr].map(|text| String::from_utf8(text).unwrap());
        Self {
            status: done.status.code(),
            output,
            errors,
        }
    }

    /// The outcome for a snapshot. insta overlooks whitespace at the ends of lines, so a space
    /// there shows as `·`, and the end of the output as `∎`.
    pub(crate) fn transcript(&self) -> String {
        let output = self.output.replace('\r', "␍").replace(" \n", "·\n");
        let errors = if self.errors.is_empty() {
            ""
        } else {
            "--- standard error\n"
        };
        let status = self
            .status
            .map_or("none".to_owned(), |status| status.to_string());
        format!("status {status}\n{output}∎\n{errors}{}", self.errors)
    }
}
