//! Runs `stress` as users do. This executable acts as a problem's program, which hands over to `tree-stress`.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;
use std::{env, fs};

use bst_delete::BstDelete;
use delete_subtree::DeleteSubtree;
use path_sum::PathSum;
use tree_cases::{Problem, answer, fair_input};
use tree_stress::any_problem;
use tree_testkit::{
    CountBetween, Outcome, Subject, TempDir, compile_rust, edited, file_in_a_folder, lacks,
};

pub(crate) const TREE_STRESS: &str = env!("CARGO_BIN_EXE_tree-stress");

/// A folder in which this executable is called `tree-stress`. That one knows the test-only problem.
static STAND_IN: LazyLock<PathBuf> = LazyLock::new(|| {
    let ourselves = env::current_exe().unwrap();
    let folder = ourselves.with_extension("path");
    let link = folder.join(format!("tree-stress{}", env::consts::EXE_SUFFIX));
    fs::create_dir_all(&folder).unwrap();
    // Either may fail because another process of these tests has made it.
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(ourselves, link);
    #[cfg(windows)]
    let _ = fs::copy(ourselves, link);
    folder
});

pub(crate) fn act_as_a_program_if_asked() -> Option<ExitCode> {
    if tree_judge::supervise_if_asked() {
        return Some(ExitCode::SUCCESS);
    } else if env::args_os()
        .nth(1)
        .is_some_and(|word| word == "--as-subcommand")
    {
        return Some(tree_stress::run(&[any_problem::<CountBetween>()]));
    }
    match &*tree_testkit::program_to_act_as()? {
        "bst-delete" => Some(tree_commands::run::<BstDelete>()),
        "delete-subtree" => Some(tree_commands::run::<DeleteSubtree>()),
        "path-sum" => Some(tree_commands::run::<PathSum>()),
        _ => None,
    }
}

/// A problem's program that finds `tree-stress` on its path.
pub(crate) struct Stress<P>(Subject<P>);

pub(crate) fn stress_of<P: Problem>() -> Stress<P> {
    let folder = if P::STATEMENT.name == CountBetween::STATEMENT.name {
        &STAND_IN
    } else {
        Path::new(TREE_STRESS).parent().unwrap()
    };
    Stress(Subject::of_harness().with_first_on_the_path(folder))
}

impl<P> Deref for Stress<P> {
    type Target = Subject<P>;

    fn deref(&self) -> &Subject<P> {
        &self.0
    }
}

impl<P: Problem> Stress<P> {
    pub(crate) fn with_triggers(self) -> Self {
        Self(self.0.with_triggers())
    }

    /// Runs `stress --no-fix` with seed 1 on a source, in a folder that holds only that, and must still.
    /// Without `sanitizers`, the compiler behaves as MinGW does, which on Windows it is.
    pub(crate) fn stress(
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
            let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/without-sanitizers.sh");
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
    pub(crate) fn assert_each_bound_is_reached(&self, code: &str, arrays: &[(&str, usize)]) {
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

    /// A correct program is not blamed, under the judge's own limits.
    pub(crate) fn assert_the_submission_passes(&self) {
        if !lacks("rustc") {
            let source = self.submission();
            self.run(
                &[
                    "stress",
                    source.to_str().unwrap(),
                    "--seed=1",
                    "--cases=300",
                ],
                "",
            )
            .assert(0, &["Accepted: 300 cases passed.\n"]);
        }
    }

    /// Runs `stress` on the submission with some of its text replaced, and saves the failure in `folder`.
    pub(crate) fn stress_an_edited_submission(
        &self,
        edits: &[(&str, &str)],
        folder: &Path,
    ) -> Outcome {
        let source = folder.join("wrong.rs");
        fs::write(
            &source,
            edited(&fs::read_to_string(self.submission()).unwrap(), edits),
        )
        .unwrap();
        let mut command = self.command(&[
            "stress",
            "--seed=1",
            "--cases=300",
            "--time-limit=1000",
            "--save",
        ]);
        command
            .arg(folder)
            .arg("--")
            .arg(compile_rust(&source, folder));
        Outcome::of(&mut command, "")
    }

    /// Checks that `stress` catches an edited submission, shrinks the failure to a fair case of at
    /// most `numbers` numbers, and names a mistake in these words or, for `None`, names none.
    pub(crate) fn assert_caught(
        &self,
        edits: &[(&str, &str)],
        numbers: usize,
        mistake: Option<&str>,
    ) {
        if lacks("rustc") {
            return;
        }
        let folder = TempDir::new().unwrap();
        let phrase = mistake.map_or("!Likely mistake".to_owned(), |words| {
            format!("Likely mistake: {words}")
        });
        let outcome = self.stress_an_edited_submission(edits, folder.path());
        outcome.assert(1, &[&phrase]);
        let saved = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        let failing = saved("failing.in");
        assert_eq!(
            answer::<P>(&fair_input::<P>(&failing).unwrap()),
            saved("expected.out")
        );
        assert_ne!(saved("expected.out"), saved("actual.out"));
        assert!(
            failing.split_whitespace().count() <= numbers,
            "{}",
            outcome.output
        );
    }
}
