//! Verdicts, limits and cleaning up, on programs that misbehave.

use std::fs::{DirEntry, File};
use std::thread::sleep;
use std::time::Duration;

use tree_judge::{Crash, ExtraAllowance, Judge, JudgeError, Limits, Program, Trial, Verdict};
use tree_testkit::{TempDir, rogue};

tree_testkit::harness! {
    one_judge_gives_each_run_its_own_verdict
    a_crash_has_its_status_and_the_end_of_its_errors
    each_limit_has_its_verdict
    an_allowance_widens_a_limit
    #[cfg(unix)] a_long_answer_gets_time_to_be_printed
    sleepers_and_orphans_are_stopped
    a_program_that_cannot_start_gets_no_verdict
}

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

fn trial(mode: &[&str]) -> Trial {
    judge(mode).trial(INPUT, "1\n").unwrap()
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
    assert!(trial(&["right"]).has_read);
}

fn a_crash_has_its_status_and_the_end_of_its_errors() {
    let Trial {
        run,
        crash,
        has_read,
        ..
    } = trial(&["status"]);
    assert!(
        matches!(&run.verdict, Verdict::RuntimeError(cause) if cause.ends_with(" 3")),
        "{run:?}"
    );
    assert_eq!(
        (crash, has_read, run.errors.len()),
        (Some(Crash::NonZeroExit), false, 4096)
    );
    assert!(run.errors.ends_with(b"line 2000 \x1b[2J\n"));
}

fn each_limit_has_its_verdict() {
    // Wine reports no CPU time, so there a loop looks like sleep.
    let looped = trial(&["loop"]).run.verdict;
    assert!(
        matches!(looped, Verdict::TimeLimit { asleep } if !asleep || cfg!(windows)),
        "{looped:?}"
    );
    assert_eq!(trial(&["eat"]).run.verdict, Verdict::MemoryLimit);
    assert_eq!(trial(&["flood"]).run.verdict, Verdict::OutputLimit);
}

fn an_allowance_widens_a_limit() {
    let trial = judge(&["eat"])
        .with_allowance(ExtraAllowance {
            memory: true,
            ..ExtraAllowance::default()
        })
        .trial(INPUT, "")
        .unwrap();
    assert_eq!(trial.run.verdict, Verdict::Accepted);
    assert!(trial.used.megabytes >= 100 || cfg!(windows), "{trial:?}");
}

#[cfg(unix)]
fn a_long_answer_gets_time_to_be_printed() {
    let judge = judge(&["loop"]).with_allowance(ExtraAllowance {
        printing: true,
        ..ExtraAllowance::default()
    });
    let trial = judge.quick_trial(INPUT, &"1".repeat(5_000_000)).unwrap();
    assert!(
        trial.used.milliseconds > 600 && trial.limits.milliseconds == 400,
        "{:?}",
        trial.used
    );
}

fn sleepers_and_orphans_are_stopped() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().to_str().unwrap();
    assert_eq!(
        trial(&["leave-child", path]).run.verdict,
        Verdict::WrongAnswer
    );
    assert_eq!(
        trial(&["wait-for-child", path]).run.verdict,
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
