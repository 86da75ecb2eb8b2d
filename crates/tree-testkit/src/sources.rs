//! Source files for `stress`, and the compilers that they need.

use std::env;
use std::process::Command;

use tempfile::TempDir;
use tree_cases::Problem;

use crate::{Outcome, Subject};

/// A folder that holds one file, and the path of that file.
pub fn file_in_a_folder(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    (folder, path.to_str().unwrap().to_owned())
}

/// `text` with each old part, which must occur once, replaced by its new one.
pub fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "`{old}` must occur once");
        text.replace(old, new)
    })
}

/// Whether a test must be skipped for want of `tool`. It then says so.
///
/// # Panics
/// In CI, which must have every tool.
pub fn lacks(tool: &str) -> bool {
    // A stub that only tells how to install the tool fails with both.
    let works = |flag| {
        Command::new(tool)
            .arg(flag)
            .output()
            .is_ok_and(|done| done.status.success())
    };
    let is_missing = !["--version", "-version"].into_iter().any(works);
    if is_missing {
        assert!(env::var_os("CI").is_none(), "CI must install `{tool}`");
        // The test runner would hide what `eprintln!` prints.
        let line = format!("SKIPPED: part of a test needs `{tool}`\n");
        _ = std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes());
    }
    is_missing
}

impl<P: Problem> Subject<P> {
    /// Runs `stress --no-fix` with seed 1 on a source, in a folder that holds only that, and must still.
    /// Without `sanitizers`, the compiler behaves as MinGW does, which on Windows it is.
    pub fn stress(
        &self,
        name: &str,
        code: impl AsRef<[u8]>,
        options: &[&str],
        sanitizers: bool,
    ) -> Outcome {
        let (folder, _) = file_in_a_folder(name, code);
        let mut command =
            self.command(&[&["stress", "--seed=1", "--no-fix"], options, &[name]].concat());
        if !sanitizers && cfg!(unix) {
            let script = concat!(env!("CARGO_MANIFEST_DIR"), "/without-sanitizers.sh");
            for (variable, usual) in [("CC", "gcc"), ("CXX", "g++")] {
                // MinGW is a gcc.
                let chosen = env::var(variable)
                    .ok()
                    .filter(|chosen| !chosen.contains("clang"));
                command.env(
                    variable,
                    format!("sh {script} {}", chosen.unwrap_or(usual.into())),
                );
            }
        }
        let outcome = Outcome::of(command.current_dir(folder.path()), "");
        assert_eq!(
            folder.path().read_dir().unwrap().count(),
            1,
            "it wrote into the user's folder"
        );
        outcome
    }

    /// Checks that `stress` accepts a right C program, and that the suite overruns each of its arrays
    /// if that is one too short. The arrays are given by their names and lengths.
    pub fn assert_each_bound_is_reached(&self, code: &str, arrays: &[(&str, usize)]) {
        if lacks("gcc") {
            return;
        }
        self.stress("arrays.c", code, &["--cases=44"], true)
            .assert(0, &["Accepted"]);
        let suite = tree_cases::suite::<P>(1);
        for &(name, length) in arrays {
            let old = format!("{name}[{length}]");
            let new = format!("{name}[{}]", length - 1);
            let (folder, source) = file_in_a_folder("arrays.c", edited(code, &[(&old, &new)]));
            let program = folder.path().join("arrays.exe");
            let mut gcc = Command::new("gcc");
            gcc.args([
                "-std=c99",
                "-fsanitize=bounds",
                "-fsanitize-undefined-trap-on-error",
            ]);
            Outcome::of(gcc.arg(source).arg("-o").arg(&program), "").assert(0, &[]);
            let traps = |text| Outcome::of(&mut Command::new(&program), text).status != Some(0);
            assert!(
                suite.iter().rev().any(|(_, text)| traps(text)),
                "{new} is enough"
            );
        }
    }
}
