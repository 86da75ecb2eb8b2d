//! Programs that go wrong on purpose. They are the test executable itself, so they need no compiler.

use std::ffi::OsString;
use std::io::{read_to_string, stdin};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, hint, thread};

use itertools::Itertools;
use tree_cases::{Problem, numbers};
use tree_core::Source;

use crate::CountBetween;

const FLAG: &str = "--rogue";

/// The command of a program for [`CountBetween`] that goes wrong as `mode` says. Some modes take a
/// folder, in which each sleeping process locks a file named by its number.
pub fn rogue(mode: &[&str]) -> Vec<OsString> {
    let ourselves = env::current_exe().unwrap().into();
    [ourselves, FLAG.into()]
        .into_iter()
        .chain(mode.iter().map(Into::into))
        .collect()
}

pub(crate) fn misbehave_if_asked() -> bool {
    let arguments: Vec<String> = env::args().collect();
    let [_, flag, mode, rest @ ..] = &arguments[..] else {
        return false;
    };
    if flag != FLAG {
        return false;
    }
    match mode.as_str() {
        "status" => {
            (1..=2000).for_each(|line| eprintln!("line {line} \x1b[2J"));
            process::exit(3);
        }
        "no-library" => {
            eprintln!("program: error while loading shared libraries: libx.so");
            process::exit(if cfg!(windows) {
                0xC000_0135_u32.cast_signed()
            } else {
                127
            });
        }
        "loop" => loop {
            hint::spin_loop();
        },
        "flood" => loop {
            println!("{}", "1 ".repeat(100));
        },
        "eat" => {
            let _held = hint::black_box(vec![1u8; 100 << 20]);
            thread::sleep(Duration::from_millis(100));
        }
        "sleep" => {
            let file = fs::File::create(format!("{}/{}", rest[0], process::id())).unwrap();
            file.lock().unwrap();
            thread::sleep(Duration::from_secs(600));
        }
        "leave-child" | "wait-for-child" => start_a_sleeper(&rest[0], mode == "wait-for-child"),
        _ => answer_badly(mode, rest),
    }
    true
}

#[expect(clippy::zombie_processes, reason = "leaving it behind is the point")]
fn start_a_sleeper(folder: &str, waits: bool) {
    let command = rogue(&["sleep", folder]);
    let mut child = Command::new(&command[0]);
    // A child in a group of its own is the hardest to find.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut child, 0);
    let mut child = child.args(&command[1..]).spawn().unwrap();
    let path = format!("{folder}/{}", child.id());
    while !fs::File::open(&path).is_ok_and(|file| file.try_lock().is_err()) {
        thread::sleep(Duration::from_millis(1));
    }
    if waits {
        child.wait().unwrap();
    }
}

fn answer_badly(mode: &str, rest: &[String]) {
    let text = read_to_string(stdin()).unwrap();
    let input = CountBetween::read(&Source::new("input", &text)).unwrap();
    let answer = tree_cases::answer::<CountBetween>(&input);
    let is_wrong = match mode {
        "negative" => numbers(&text).any(|number| number < 0),
        "wide" => numbers(&text).any(|number| number > 400_000),
        "nodes" | "space-and-nodes" => input.0.len() > 12,
        "levels" => CountBetween::sketch(&input.0).levels() > 14,
        "two-faults" => numbers(&text).contains(&-1) || input.0.len() == 1,
        "negative-or-large" => numbers(&text).any(|number| number < 0) || input.0.len() == 20,
        "odd-sum" => numbers(&text).sum::<i64>() % 2 != 0,
        "newline" => !text.ends_with('\n'),
        "now-and-then" => is_third_run(&rest[0]),
        "edge" => input.0.len() > 16 || input.0.len() > 12 && is_third_run(&rest[0]),
        "far-edge" => input.0.len() > 16 || input.0.len() > 8 && is_third_run(&rest[0]),
        _ => false,
    };
    match mode {
        _ if is_wrong => println!("99"),
        "space" | "space-and-nodes" => println!("{} ", answer.trim()),
        "prompt" => print!("Count: {answer}"),
        _ => print!("{answer}"),
    }
}

/// Goes by a count that is kept in the folder.
fn is_third_run(folder: &str) -> bool {
    let count = fs::read_dir(folder).unwrap().count();
    fs::write(format!("{folder}/{count}"), "").unwrap();
    count.is_multiple_of(3)
}
