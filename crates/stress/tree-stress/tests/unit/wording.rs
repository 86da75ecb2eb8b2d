//! Each sentence of a report on a source, in both languages, made from data. No compiler is needed.
//! `tests/program` has the snapshots of whole reports.

use std::process::Command;
use std::{env, fs, io};

use itertools::Itertools;
use tree_core::Limits;
use tree_draw::TextStyle;
use tree_fix::{ChangeKind, Description, Edit, LongLoop, Patch, Unsearchable};
use tree_judge::{
    Build, Cause, Finding, Frame, Hint, JudgeError, Language, Leniency, Obstacle, Remark, Run,
    SourceFile, Verdict,
};
use tree_testkit::CountBetween;

use crate::cause::diagnosis::{Hopeless, diagnose};
use crate::cause::evidence::Evidence;
use crate::cause::explanation::{ErrorAtALine, Explanation};
use crate::cause::growth::Growth;
use crate::cause::investigate::{FailedSample, Failure};
use crate::cause::lost_assignment::LostAssignment;
use crate::cause::number::DecisiveNumber;
use crate::cause::overrun;
use crate::cause::trigger::Trigger;
use crate::fix::changes::{Change, Mended};
use crate::fix::partial::PartialFix;
use crate::fix::repair::Repair;
use crate::problem::any::{AnyProblem, any_problem};
use crate::problem::case::Case;
use crate::problem::condition::Condition;
use crate::report::{causes, failure, fix, mention, notes, trigger};
use crate::search::failing::{FailingCase, FailureKind};
use crate::search::notes::Note;
use crate::search::sweep::Found;
use crate::shrink::steadiness::Frequency;

const PROBLEM: &dyn AnyProblem = any_problem::<CountBetween>();

const STYLE: TextStyle = TextStyle::PLAIN;
const TEXT: &str = "\
int main(void) {
    Node *p = malloc(sizeof(Node *));
    int *a = malloc(40), n = 0;
    p->key = n; // a copy
    n = drop(p, n);
    a[n] = 1;
    if (n < 0 || p->left) printf(\"%d \", n);
}
";

fn source(text: &str) -> SourceFile {
    SourceFile::of_bytes(text.into(), Language::C)
}

fn frame(line: usize, function: &str) -> Frame {
    Frame {
        line,
        function: function.to_owned(),
    }
}

fn findings() -> Vec<Finding> {
    let at = |cause, line| Finding::new(cause, vec![frame(line, "main")]);
    let with = |mut finding: Finding, change: fn(&mut Finding)| {
        change(&mut finding);
        finding
    };
    let callers = (1..8).rev().map(|line| frame(line, "walk")).collect();
    vec![
        Finding::new(Cause::NullPointer, callers),
        at(Cause::PointerNeverSet, 4),
        at(Cause::WildPointer, 4),
        with(at(Cause::UseAfterFree, 7), |it| {
            it.freed = Some(frame(5, "drop"))
        }),
        with(at(Cause::UseAfterFree, 7), |it| it.was_outgrown = true),
        at(Cause::DoubleFree, 5),
        at(Cause::BadFree, 5),
        at(Cause::DeadVariable, 4),
        at(
            Cause::Index {
                index: 10,
                length: 10,
            },
            6,
        ),
        with(
            at(
                Cause::OutsideBlock {
                    offset: 8,
                    size: size_of::<usize>() as u64,
                    width: None,
                },
                4,
            ),
            |it| {
                it.allocated = Some(frame(2, "main"));
            },
        ),
        at(
            Cause::OutsideBlock {
                offset: 40,
                size: 40,
                width: Some(4),
            },
            6,
        ),
        at(Cause::OutsideContainer, 6),
        at(Cause::MissingReturn, 1),
        at(Cause::BadScanf, 5),
        at(Cause::DivisionByZero, 5),
        at(Cause::Recursion, 5),
        with(at(Cause::Recursion, 5), |it| it.is_endless = true),
        Finding::new(Cause::LargeLocals, Vec::new()),
        at(Cause::Overflow, 5),
        at(Cause::Exception("std::out_of_range".to_owned()), 6),
        at(Cause::Exception("UnboundLocalError: ans".to_owned()), 6),
        at(Cause::Unread("unknown-crash".to_owned()), 6),
    ]
}

fn explanations() -> Vec<String> {
    use Explanation::*;
    let long_loop = LongLoop {
        line: 7,
        rounds: 4096,
        counts_to_a_bound: false,
    };
    let mut all = vec![
        NoMain { package: Some(1) },
        UnfitMain { line: Some(1) },
        ExtraText {
            text: "Count:".to_owned(),
            line: Some(7),
        },
        Stuck {
            long_loop,
            idle_scanf: None,
        },
        Stuck {
            long_loop,
            idle_scanf: Some(3),
        },
        IdleScanf { line: 3 },
        Slow { hot_spot: None },
        Slow { hot_spot: Some(5) },
        HotSpot { line: 5 },
        TrailingSpace { line: Some(7) },
        ExtraLines { count: 1 },
        ExtraLines { count: 2 },
        Mistake {
            description: "it stops too soon.",
            index: 0,
        },
        ReadsNothing { reopening: None },
        ReadsNothing { reopening: Some(2) },
        WritesAFile {
            name: "out.txt".to_owned(),
            reopening: Some(2),
        },
        NonZeroExit { line: Some(1) },
        RunTogether,
        UnsetMemory,
        PassesUnoptimised,
    ];
    let source = source(TEXT);
    let at_a_line = |finding| {
        Error(Box::new(ErrorAtALine {
            overrun: overrun::of(&finding, &source),
            follows_a_link: finding.freed.is_some(),
            finding,
        }))
    };
    all.extend(findings().into_iter().map(at_a_line));
    all.iter()
        .map(|it| causes::explanation(it, Some(&source), STYLE))
        .collect()
}

/// The report on the sample for each verdict. The first has all that a report may add to its verdict.
fn verdicts() -> Vec<String> {
    let endings = [
        (Verdict::WrongAnswer, "7\n"),
        (Verdict::PresentationError, "2 \n"),
        (Verdict::TimeLimit { asleep: false }, ""),
        (Verdict::TimeLimit { asleep: true }, ""),
        (Verdict::MemoryLimit, ""),
        (Verdict::OutputLimit, "1 1"),
    ];
    let report = |(index, (verdict, output)): (usize, (Verdict, &str))| {
        let is_first = index == 0;
        let evidence = Evidence {
            needs_final_newline: is_first,
            prints_nothing: is_first,
            ..Evidence::default()
        };
        let diagnosis = diagnose(&evidence, &verdict);
        let limits = PROBLEM.statement().limits;
        let run = Run {
            verdict,
            output: output.into(),
            errors: Vec::new(),
            crash: None,
            limits,
            used: limits,
            has_read: true,
            written: None,
        };
        let failing = FailingCase::judged(Case::sample(PROBLEM).unwrap(), run);
        let failure = Failure {
            found: Found {
                index: 9,
                failing: failing.clone(),
                misspaced: is_first.then_some(0),
            },
            smallest: failing,
            is_minimal: !is_first,
            frequency: is_first.then_some(Frequency {
                failures: 20,
                runs: 60,
            }),
            diagnosis,
            failed_sample: is_first.then_some(FailedSample {
                number: 1,
                kind: FailureKind::Judged {
                    verdict: Verdict::PresentationError,
                    crash: None,
                },
            }),
        };
        let text = failure::text(
            &failure,
            PROBLEM.statement(),
            None,
            None,
            String::new(),
            STYLE,
        );
        if is_first {
            text + "\n" + &with_a_partial_fix(failure)
        } else {
            text
        }
    };
    endings.into_iter().enumerate().map(report).collect()
}

/// The end of a report, if this failure is what a change leaves.
fn with_a_partial_fix(remaining: Failure) -> String {
    let mut change = change(TEXT, ChangeKind::Deleted, &[("\n    a[n] = 1;", "")]);
    change.mends = Some(Mended {
        input: "1 0 0\n".to_owned(),
        leaves_spaces: false,
    });
    let partial = PartialFix {
        mended: source(&change.edit.apply(TEXT)),
        change,
        remaining,
    };
    let repair = Repair::Partial(Box::new(partial));
    fix::parts(&repair, PROBLEM.statement(), &source(TEXT), STYLE).join("\n")
}

fn needs() -> Vec<String> {
    let growths = [
        Growth::Value {
            original: 200,
            replacement: 202,
        },
        Growth::Doubling {
            index: 511,
            level: 9,
        },
        Growth::Depth { levels: 1200 },
        Growth::DoublingLine { line: 5 },
    ];
    let mut all = growths
        .map(|growth| causes::growth(growth, Some(&source(TEXT)), STYLE))
        .to_vec();
    for language in [Language::C, Language::Cpp] {
        let lost = LostAssignment {
            parameter: "p".to_owned(),
            line: 2,
            follows_a_free: false,
        };
        all.push(causes::lost_assignment(
            &lost,
            &SourceFile::of_bytes(TEXT.into(), language),
            STYLE,
        ));
    }
    let [value, levels, nodes, ..] = PROBLEM.measures()[..] else {
        panic!("every problem has these measures");
    };
    let large = |measure| Condition::Large {
        measure,
        least_failing: 70,
        threshold: 35,
    };
    let triggers = [
        vec![large(levels)],
        vec![Condition::Has(PROBLEM.properties()[0]), large(value)],
        vec![Condition::AtLeast {
            measure: nodes,
            bound: 41,
        }],
        vec![
            Condition::AtLeast {
                measure: value,
                bound: 40,
            },
            Condition::Equals {
                measure: nodes,
                number: 40,
            },
        ],
        vec![Condition::Equals {
            measure: value,
            number: 40,
        }],
        vec![Condition::Congruent { modulus: 40 }],
    ];
    for conditions in triggers {
        let found = Trigger {
            conditions,
            passed: 1200,
        };
        let advice = trigger::advice(&found.conditions, PROBLEM.statement(), STYLE);
        all.push(trigger::show(&found, STYLE) + &advice);
    }
    for is_on_several_lines in [false, true] {
        let number = DecisiveNumber {
            value: 40,
            replacement: 160,
            line: 3,
            is_on_several_lines,
        };
        all.push(causes::number(&number, Some(&source(TEXT)), STYLE));
    }
    all
}

fn remarks() -> Vec<String> {
    let limits = Limits {
        milliseconds: 100,
        megabytes: 10,
    };
    let mut build = Build::from_command(vec!["program".into()]);
    let obstacles = [
        Obstacle::WidePunctuation {
            wide: '；',
            narrow: ';',
        },
        Obstacle::WidePunctuation {
            wide: '\u{3000}',
            narrow: ' ',
        },
        Obstacle::CppInC,
        Obstacle::OnlyOnWindows("conio.h"),
        Obstacle::OnlyOnWindows("scanf_s"),
        Obstacle::Gets,
        Obstacle::NewerCpp,
        Obstacle::VariableSize("N".to_owned()),
        Obstacle::ClashesWithStd("size".to_owned()),
        Obstacle::NewerSyntax,
        Obstacle::NewerImport("tomllib".to_owned()),
        Obstacle::EarlyAnnotation("Node".to_owned()),
    ];
    build.remarks = vec![Remark::OtherFlags("-O2".to_owned()), Remark::SmallStack];
    build.obstacles = obstacles.map(|obstacle| (obstacle, 3)).into();
    build.source = Some(source(&(TEXT.to_owned() + &"\n".repeat(17_000))));
    let on_a_pass = [
        Note::NeededRoom(Limits {
            milliseconds: 250,
            megabytes: 40,
        }),
        Note::NeededPrintingTime { milliseconds: 120 },
        Note::WritesAFile {
            name: "debug.log".to_owned(),
            line: Some(5),
        },
        Note::Unchecked,
        Note::PartlyChecked,
        Note::ChecksUnfinished,
    ];
    let hints = [
        Hint::LocalHeader {
            name: "node.h".to_owned(),
            line: 3,
        },
        Hint::NotMain(1),
        Hint::OtherVersion {
            ours: "Python 3.12".to_owned(),
            judges: "Python 3.10",
        },
        Hint::OlderVersion {
            ours: "Python 3.8".to_owned(),
            judges: "Python 3.10",
        },
        Hint::CodingLine(1),
        Hint::OnlyRefusedHere {
            leniency: Leniency::InitialisedArray,
            line: 3,
        },
        Hint::OnlyRefusedHere {
            leniency: Leniency::CopyWithoutConst,
            line: 3,
        },
        Hint::OnlyRefusedHere {
            leniency: Leniency::NestedFunction,
            line: 3,
        },
    ];
    let hints = hints
        .iter()
        .map(|hint| STYLE.wrap(&notes::hint(hint)))
        .collect();
    vec![
        notes::on_a_pass(&build, &on_a_pass, limits, None, STYLE),
        hints,
    ]
}

/// A change that replaces pieces of `text`. The first replacement is the one that it is said to make.
fn change(text: &str, kind: ChangeKind, replacements: &[(&str, &str)]) -> Change {
    let patch = |&(old, new): &(&str, &str)| {
        let start = text.find(old).unwrap();
        Patch {
            span: start..start + old.len(),
            text: new.to_owned(),
        }
    };
    let (old, new) = replacements[0];
    let description = Description {
        kind,
        old: old.trim().to_owned(),
        new: new.trim().to_owned(),
    };
    Change {
        edit: Edit::new(description, replacements.iter().map(patch).collect()),
        mends: None,
    }
}

fn fixes() -> Vec<String> {
    let show = |text, changes| {
        fix::parts(
            &Repair::Fixed {
                changes,
                cases: 1000,
            },
            PROBLEM.statement(),
            &source(text),
            STYLE,
        )
        .join("\n")
    };
    let copy = "\n    p->key = n; // a copy";
    let moved = change(
        TEXT,
        ChangeKind::Moved,
        &[(copy, ""), ("\n    if", &format!("{copy}\n    if"))],
    );
    let mut added = change(TEXT, ChangeKind::Added, &[("\n}", "\n    free(p);\n}")]);
    added.edit.description.new = "free(p);".to_owned();
    // The second change is to the same line as the first, and is shown on top of it.
    let mut chain = vec![
        change(TEXT, ChangeKind::Operator, &[("||", "&&")]),
        change(TEXT, ChangeKind::Text, &[("\"%d \"", "\"%d\"")]),
        change(TEXT, ChangeKind::Deleted, &[("\n    a[n] = 1;", "")]),
    ];
    let mended = |input: &str, leaves_spaces| {
        Some(Mended {
            input: input.to_owned(),
            leaves_spaces,
        })
    };
    chain[0].mends = mended("1 0 0\n", true);
    chain[1].mends = mended("2 0 0\n", false);
    let long_line = format!("/* {} */ int n = 1 < 2;\n", "x".repeat(300));
    let in_a_long_line = change(&long_line, ChangeKind::Operator, &[("<", "<=")]);
    let arrays = "int a[20], b[30];\n";
    let growth = change(
        arrays,
        ChangeKind::Enlarged,
        &[("20", "500"), ("30", "500")],
    );
    vec![
        show(arrays, vec![growth]),
        show(TEXT, vec![moved]),
        show(TEXT, vec![added]),
        show(TEXT, chain),
        show(&long_line, vec![in_a_long_line]),
    ]
}

fn changes() -> Vec<String> {
    let line = |&kind| {
        let sentence = fix::sentence(&Description {
            kind,
            old: "OLD".to_owned(),
            new: "NEW".to_owned(),
        });
        format!("{kind:?}: {sentence}\n")
    };
    vec![ChangeKind::ALL.iter().map(line).collect()]
}

fn no_fixes() -> Vec<String> {
    let show =
        |repair: Repair| fix::parts(&repair, PROBLEM.statement(), &source(TEXT), STYLE).concat();
    let endings = [
        Repair::NotFound,
        Repair::OutOfTime,
        Repair::Unsearchable(Unsearchable::TooLong),
        Repair::Unsearchable(Unsearchable::ReachesOutside("chdir".to_owned())),
        Repair::Unsearchable(Unsearchable::ReachesOutside("__drop64_2".to_owned())),
        Repair::Unsearchable(Unsearchable::NotFollowed),
        Repair::Broken(JudgeError::Io(io::Error::other("CAUSE")).into()),
        Repair::Hopeless(Hopeless::Flaky),
        Repair::Hopeless(Hopeless::Slow),
    ];
    endings.map(show).into()
}

/// The text of each snapshot, by its name.
fn pages() -> [(&'static str, String); 4] {
    let page = |parts: &[Vec<String>]| parts.iter().flatten().join("\n");
    [
        ("verdicts", page(&[verdicts()])),
        ("causes", page(&[explanations(), needs()])),
        ("notes", page(&[remarks()])),
        ("fixes", page(&[fixes(), changes(), no_fixes()])),
    ]
}

fn assert_snapshots(language: &str, pages: impl IntoIterator<Item = (&'static str, String)>) {
    insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false }, {
        for (name, page) in pages {
            insta::assert_snapshot!(format!("wording__{name}_{language}"), page);
        }
    });
}

#[test]
fn a_refusal_names_the_word_that_the_student_typed() {
    let java = "import java.io.PrintWriter;\nclass A { PrintWriter a = new PrintWriter(System.out);\n\
        PrintWriter b = new PrintWriter(\"log\");\nboolean c = file.delete(); }";
    let sources = [
        (
            Language::Java,
            java,
            "java.io.PrintWriter",
            ("PrintWriter", 3),
        ),
        (Language::Java, java, "java.io.File.delete", ("delete", 4)),
        (
            Language::C,
            "int chdir(char *);\nint x = chdir(0);",
            "chdir",
            ("chdir", 2),
        ),
        (
            Language::Cpp,
            "int x;\nstd::ofstream out;",
            "fstream",
            ("ofstream", 2),
        ),
        (
            Language::Python,
            "import subprocess\nsubprocess.run('a')",
            "subprocess.Popen.run",
            ("run", 2),
        ),
    ];
    for (language, text, name, place) in sources {
        let source = SourceFile::of_bytes(text.into(), language);
        assert_eq!(
            mention::find(name, &source).map(|word| (word.text(), word.line())),
            Some(place)
        );
    }
}

#[test]
fn in_english() {
    assert_snapshots("en", pages());
}

/// A process has one language. So this test runs a copy of itself, which writes the pages into a folder.
#[test]
fn in_chinese() {
    const FOLDER: &str = "TREE_TEST_CHINESE_PAGES";
    if let Some(folder) = env::var_os(FOLDER) {
        tree_commands::language::choose(
            &["".into(), "--lang=zh".into()],
            &[crate::command::CHINESE],
        );
        for (name, page) in pages() {
            fs::write(std::path::Path::new(&folder).join(name), page).unwrap();
        }
        return;
    }
    let folder = tree_testkit::TempDir::new().unwrap();
    let mut copy = Command::new(env::current_exe().unwrap());
    copy.arg("wording_tests::in_chinese")
        .env(FOLDER, folder.path());
    assert!(copy.output().unwrap().status.success());
    let read = |(name, _)| (name, fs::read_to_string(folder.path().join(name)).unwrap());
    assert_snapshots("zh", pages().map(read));
}
