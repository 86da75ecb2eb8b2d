//! Verdicts, limits and cleaning up, on programs that misbehave.

use std::fs::{DirEntry, File};
use std::thread::sleep;
use std::time::Duration;

use tree_judge::{Crash, ExtraAllowance, Judge, JudgeError, Limits, Program, Run, Verdict};
use tree_testkit::{TempDir, rogue};

pub(crate) const TESTS: &[tree_testkit::Test] = tree_testkit::tests! {
    one_judge_gives_each_run_its_own_verdict
    a_crash_has_its_status_and_the_end_of_its_errors
    each_limit_has_its_verdict
    an_allowance_widens_a_limit
    #[cfg(unix)] a_long_answer_gets_time_to_be_printed
    sleepers_and_orphans_are_stopped
    a_program_that_cannot_start_gets_no_verdict
};

const INPUT: &str = "1 0 0\n1 1\n";

fn judge(mode: &[&str]) -> Judge {
    Judge::new(
        Program::from_command(rogue(mode)),
        Limits {
            milliseconds: 400,
            megabytes: 64,
        },
    )
    .unwrap()
}

fn run(mode: &[&str]) -> Run {
    judge(mode).run(INPUT, "1\n").unwrap()
}

fn one_judge_gives_each_run_its_own_verdict() {
    let judge = judge(&["right"]);
    let runs = [
        ("5 6 0 0 7 0 0\n1 9\n", "3\n", Verdict::Accepted),
        (INPUT, "2\n", Verdict::WrongAnswer),
        (INPUT, "1 \n", Verdict::PresentationError),
        (INPUT, "1", Verdict::Accepted),
    ];
    for (input, expected, verdict) in runs {
        let run = judge.run(input, expected).unwrap();
        assert_eq!((run.verdict, run.output.len()), (verdict, 2));
    }
    assert!(run(&["right"]).has_read);
}

fn a_crash_has_its_status_and_the_end_of_its_errors() {
    let run = run(&["status"]);
    assert!(
        matches!(&run.verdict, Verdict::RuntimeError(cause) if cause.ends_with(" 3")),
        "{run:?}"
    );
    assert_eq!((run.crash, run.has_read), (Some(Crash::NonZeroExit), false));
    assert!(run.errors.ends_with(b"line 2000 \x1b[2J\n"));
}

fn each_limit_has_its_verdict() {
    // Wine reports no CPU time, so there a loop looks like sleep.
    let looped = run(&["loop"]).verdict;
    assert!(
        matches!(looped, Verdict::TimeLimit { asleep } if !asleep || cfg!(windows)),
        "{looped:?}"
    );
    assert_eq!(run(&["eat"]).verdict, Verdict::MemoryLimit);
    assert_eq!(run(&["flood"]).verdict, Verdict::OutputLimit);
}

fn an_allowance_widens_a_limit() {
    let run = judge(&["eat"])
        .with_allowance(ExtraAllowance {
            memory: true,
            ..ExtraAllowance::default()
        })
        .run(INPUT, "")
        .unwrap();
    assert_eq!(run.verdict, Verdict::Accepted);
    assert!(run.used.megabytes >= 100 || cfg!(windows), "{run:?}");
}

#[cfg(unix)]
fn a_long_answer_gets_time_to_be_printed() {
    let judge = judge(&["loop"]).with_allowance(ExtraAllowance {
        printing: true,
        ..ExtraAllowance::default()
    });
    let run = judge.quick_run(INPUT, &"1".repeat(5_000_000)).unwrap();
    assert!(
        run.used.milliseconds > 600 && run.limits.milliseconds == 400,
        "{:?}",
        run.used
    );
}

fn sleepers_and_orphans_are_stopped() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().to_str().unwrap();
    assert_eq!(run(&["leave-child", path]).verdict, Verdict::WrongAnswer);
    assert_eq!(
        run(&["wait-for-child", path]).verdict,
        Verdict::TimeLimit { asleep: true }
    );
    // A sleeper holds a lock on its file for as long as it lives.
    let sleepers = folder.path().read_dir().unwrap().flatten();
    let has_ended = |sleeper: DirEntry| {
        let file = File::open(sleeper.path()).unwrap();
        (0..500).any(|_| {
            file.try_lock()
                .inspect_err(|_| sleep(Duration::from_millis(10)))
                .is_ok()
        })
    };
    let have_ended = Vec::from_iter(sleepers.map(has_ended));
    assert!(
        have_ended.len() >= 2 && !have_ended.contains(&false),
        "{have_ended:?}"
    );
}

fn a_program_that_cannot_start_gets_no_verdict() {
    let limits = Limits {
        milliseconds: 400,
        megabytes: 64,
    };
    let missing = Judge::new(Program::from_command(vec!["./missing".into()]), limits).unwrap();
    for judge in [missing, judge(&["no-library"])] {
        assert!(matches!(
            judge.run(INPUT, "1\n"),
            Err(JudgeError::Start(..))
        ));
    }
}
