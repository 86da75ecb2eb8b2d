//! The program at a terminal.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};
use tree_cases::Problem;

use crate::Subject;

/// The user's side and the program's side of a new terminal.
fn terminal(columns: u16) -> (File, File) {
    let user = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&user)
        .and_then(|()| pty::unlockpt(&user))
        .unwrap();
    let name = pty::ptsname(&user, []).unwrap().into_string().unwrap();
    let program = File::options().read(true).write(true).open(name).unwrap();
    tcsetwinsize(
        &program,
        Winsize {
            ws_row: 24,
            ws_col: columns,
            ws_xpixel: 0,
            ws_ypixel: 0,
        },
    )
    .unwrap();
    (user.into(), program)
}

/// Starts a program, and kills it if the second result is still held after a minute. So a program
/// that waits for ever fails its test.
fn start(command: &mut Command) -> (Child, Sender<()>) {
    let child = command.spawn().unwrap();
    let (guard, dropped) = mpsc::channel();
    let process = Pid::from_child(&child);
    thread::spawn(move || {
        if dropped.recv_timeout(Duration::from_secs(60)) == Err(RecvTimeoutError::Timeout) {
            _ = kill_process(process, Signal::KILL);
        }
    });
    (child, guard)
}

impl<P: Problem> Subject<P> {
    /// The answer comes while the terminal is still open, after a line on `stress` and one on the input.
    pub fn typing_needs_no_end_of_file(&self) {
        let (mut user, program) = terminal(80);
        user.write_all(P::STATEMENT.sample().as_bytes()).unwrap();
        let (child, _guard) = start(
            self.command(&[])
                .stdin(program)
                .stdout(Stdio::piped())
                .stderr(Stdio::piped()),
        );
        let done = child.wait_with_output().unwrap();
        assert_eq!(
            done.stdout,
            self.output(&[], P::STATEMENT.sample()).as_bytes()
        );
        assert_eq!(String::from_utf8_lossy(&done.stderr).lines().count(), 2);
    }

    /// A paste is read as the same text in a file would be, and none of it is left for the shell.
    pub fn a_paste_is_taken_whole(&self) {
        let paste = |text: &str| {
            let (mut user, program) = terminal(80);
            let mut command = self.command(&[]);
            command
                .stdin(program.try_clone().unwrap())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
            let (child, _guard) = start(&mut command);
            user.write_all(text.as_bytes()).unwrap();
            let done = child.wait_with_output().unwrap();
            user.write_all(b"ls\n").unwrap();
            let next_command = BufReader::new(program).lines().next().unwrap().unwrap();
            assert_eq!(next_command, "ls", "{text}");
            done
        };
        let sample = P::STATEMENT.sample();
        let unfinished = sample.lines().next().unwrap();
        for text in [
            format!("```\n{sample}```"),
            format!("{sample}3\n5\n"),
            format!("what\n{sample}"),
            format!("```\n{unfinished}\n```\n"),
        ] {
            let pasted = paste(&text);
            let piped = self.run(&[], &text);
            assert_eq!(
                (pasted.status.code(), pasted.stdout),
                (piped.status, piped.output.into())
            );
            assert!(pasted.stderr.ends_with(piped.errors.as_bytes()), "{text}");
        }
        if cfg!(target_os = "linux") {
            let errors = paste(&format!("{}\n1\n1\n", "7 ".repeat(3000))).stderr;
            assert!(
                String::from_utf8(errors)
                    .unwrap()
                    .contains("the terminal cut a line")
            );
        }
    }

    /// A terminal gets colour unless `NO_COLOR` is set, lines that fit it, and the system's language.
    pub fn terminals_set_width_and_colour(&self) {
        let screen = |no_color: &str, locale: &str| {
            let (mut user, program) = terminal(50);
            let mut command = self.command(&["explain", "sample.in"]);
            command
                .env("LANGUAGE", locale)
                .env("TERM", "xterm")
                .env("NO_COLOR", no_color)
                .stdin(Stdio::null());
            let (mut child, _guard) = start(command.stdout(program));
            drop(command);
            // On Linux, the end of a terminal's output is an error.
            let mut screen = Vec::new();
            _ = user.read_to_end(&mut screen);
            assert!(child.wait().unwrap().success());
            String::from_utf8(screen).unwrap()
        };
        assert!(screen("", "en_US").contains('\x1b'));
        assert!(!cfg!(target_os = "linux") || screen("1", "zh_CN").contains("答案"));
        let plain = screen("1", "en_US");
        assert!(
            plain.contains("Answer") && !plain.contains('\x1b'),
            "{plain}"
        );
        assert!(
            plain.lines().all(|line| line.chars().count() <= 50),
            "{plain}"
        );
    }
}
