//! A program that goes wrong in the way that its first argument names.

use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, hint, thread};

fn main() {
    let arguments: Vec<String> = env::args().collect();
    match arguments[1].as_str() {
        "status" => {
            (1..=20).for_each(|line| eprintln!("line {} \x1b[2J", line));
            process::exit(3);
        }
        "abort" => process::abort(),
        "loop" => loop {
            hint::spin_loop();
        },
        "flood" => loop {
            println!("{}", "1 ".repeat(100));
        },
        "eat" => drop(hint::black_box((0..64).map(|_| vec![1u8; 1 << 20]).collect::<Vec<_>>())),
        "sleep" => {
            // Leaves its process number in the folder that the second argument names.
            fs::write(format!("{}/{}", arguments[2], process::id()), "").unwrap();
            thread::sleep(Duration::from_secs(600));
        }
        mode => {
            let mut child = Command::new(&arguments[0]);
            // A child in a group of its own is the hardest to find.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut child, 0);
            let mut child = child.args(["sleep", &arguments[2]]).spawn().unwrap();
            while fs::metadata(format!("{}/{}", arguments[2], child.id())).is_err() {
                thread::sleep(Duration::from_millis(1));
            }
            if mode == "wait-for-child" {
                child.wait().unwrap();
            }
        }
    }
}
