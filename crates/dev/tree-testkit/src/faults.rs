//! Wrong usage, and files and pipes that fail.

use std::io;

use tree_cases::Problem;

use crate::{Outcome, Subject};

impl<P: Problem> Subject<P> {
    /// Wrong usage is told apart from bad input, and what it echoes is escaped.
    pub fn usage_errors_have_status_2(&self) {
        let wrong: [&[&str]; 7] = [
            &["--\x1b[31mred"],
            &["a.in", "b.in"],
            &["draw", "--format", "png"],
            &["generate", "--nodes", "0"],
            &["generate", "--nodes", "99999999999"],
            &["validate"],
            &["stress"],
        ];
        for arguments in wrong {
            let outcome = self.run(arguments, "");
            assert_eq!(
                (outcome.status, outcome.output.as_str()),
                (Some(2), ""),
                "{arguments:?}"
            );
        }
        assert!(self.run(wrong[0], "").errors.contains(r"--\u{1b}[31mred"));
    }

    /// A missing file, a directory and an endless file are each named in one line.
    pub fn unreadable_files_give_one_line(&self) {
        for (file, shown) in [("no\nsuch.in", r"no\nsuch.in"), (".", ".")] {
            assert_one_line(
                &self.run(&[file], ""),
                &format!("error: cannot read {shown}: "),
            );
        }
        if cfg!(unix) {
            assert_one_line(
                &self.run(&["/dev/zero"], ""),
                "error: /dev/zero is larger than 500,000,000",
            );
        }
    }

    /// A closed pipe is no error, and a full disk is.
    pub fn output_faults_are_handled(&self) {
        let commands: [&[&str]; 5] = [
            &[],
            &["draw"],
            &["explain"],
            &["--help"],
            &["generate", "--seed=1"],
        ];
        for arguments in commands {
            let (_, closed) = io::pipe().unwrap();
            let outcome = Outcome::of(
                self.command(arguments).stdout(closed),
                P::STATEMENT.sample(),
            );
            assert_eq!(
                (outcome.status, outcome.errors.as_str()),
                (Some(0), ""),
                "{arguments:?}"
            );
            if cfg!(target_os = "linux") {
                let full = std::fs::File::options()
                    .write(true)
                    .open("/dev/full")
                    .unwrap();
                let outcome =
                    Outcome::of(self.command(arguments).stdout(full), P::STATEMENT.sample());
                assert_one_line(&outcome, "error: cannot write the output: ");
            }
        }
    }
}

fn assert_one_line(outcome: &Outcome, start: &str) {
    assert_eq!(
        (outcome.status, outcome.errors.lines().count()),
        (Some(1), 1),
        "{outcome:?}"
    );
    assert!(
        outcome.errors.starts_with(start) && outcome.output.is_empty(),
        "{outcome:?}"
    );
}
