//! Each sentence of a report on a source, in both languages, made from data. No compiler is needed.
//! `tests/program` has the snapshots of whole reports.

use std::process::Command;
use std::{env, fs, io};

use itertools::Itertools;
use tree_core::Limits;
use tree_draw::TextStyle;
use tree_fix::{Change, ChangeKind, Edit, Example, Link, Patch, StuckLoop, Unsearchable};
use tree_judge::{
    Build, Cause, ExtraAllowance, Finding, Frame, Hint, JudgeError, Language, Leniency, Obstacle,
    Remark, SourceFile,
};
use tree_testkit::CountBetween;

use super::{causes, fix, mention, notes, trigger};
use crate::{
    AnyProblem, Candidate, Condition, Diagnosis, Growth, LostAssignment, Note, Repair, Trigger,
    any_problem,
};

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
        at(Cause::Unread("unknown-crash".to_owned()), 6),
    ]
}

fn diagnoses() -> Vec<String> {
    let stuck = StuckLoop {
        line: 7,
        rounds: 4096,
    };
    let slips = [
        Diagnosis::Mistake("it stops too soon."),
        Diagnosis::ReadsNothing(None),
        Diagnosis::ReadsNothing(Some(2)),
        Diagnosis::WritesAFile("out.txt".to_owned(), Some(2)),
        Diagnosis::NonZeroExit(Some(1)),
        Diagnosis::RunTogether,
        Diagnosis::UnsetMemory,
        Diagnosis::PassesUnoptimised,
    ];
    let mut all = vec![
        Diagnosis::NoMain(Some(1)),
        Diagnosis::UnfitMain(Some(1)),
        Diagnosis::ExtraText("Count:".to_owned(), Some(7)),
        Diagnosis::Stuck(stuck, None),
        Diagnosis::Stuck(stuck, Some(3)),
        Diagnosis::IdleScanf(3),
        Diagnosis::Slow(None),
        Diagnosis::Slow(Some(5)),
        Diagnosis::HotSpot(5),
        Diagnosis::TrailingSpace(Some(7)),
        Diagnosis::ExtraLines(1),
        Diagnosis::ExtraLines(2),
    ];
    all.extend(slips);
    all.extend(findings().into_iter().map(Diagnosis::Fault));
    all.iter()
        .map(|diagnosis| causes::diagnosis(diagnosis, Some(&source(TEXT)), STYLE))
        .collect()
}

fn needs() -> Vec<String> {
    let growths = [
        Growth::Value(200, 202),
        Growth::Doubling(511, 9),
        Growth::Depth(1200),
        Growth::DoublingLine(5),
    ];
    let mut all = growths
        .map(|growth| causes::growth(growth, Some(&source(TEXT)), STYLE))
        .to_vec();
    for language in [Language::C, Language::Cpp] {
        let lost = LostAssignment {
            parameter: "p".to_owned(),
            line: 2,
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
        (vec![large(levels)], vec![]),
        (
            vec![Condition::Has(PROBLEM.properties()[0]), large(value)],
            vec![],
        ),
        (vec![Condition::AtLeast(nodes, 41)], vec![3, 6]),
        (
            vec![Condition::AtLeast(value, 40), Condition::Equals(nodes, 40)],
            vec![3],
        ),
        (vec![Condition::Equals(value, 40)], vec![3]),
        (vec![Condition::Congruent(40)], vec![3]),
    ];
    for (conditions, lines) in triggers {
        let found = Trigger {
            conditions,
            lines,
            passed: 1200,
        };
        let advice = trigger::advice(&found, PROBLEM.statement(), STYLE);
        all.push(trigger::show(&found, Some(&source(TEXT)), STYLE) + &advice);
    }
    all
}

fn remarks() -> Vec<String> {
    let limits = Limits {
        milliseconds: 100,
        megabytes: 10,
    };
    let build = Build::from_command(vec!["program".into()]);
    let mut candidate = Candidate::new(PROBLEM, build, limits, ExtraAllowance::default()).unwrap();
    let obstacles = [
        Obstacle::WidePunctuation('；', ';'),
        Obstacle::WidePunctuation('\u{3000}', ' '),
        Obstacle::CppInC,
        Obstacle::OnlyOnWindows("conio.h"),
        Obstacle::OnlyOnWindows("scanf_s"),
        Obstacle::Gets,
        Obstacle::NewerCpp,
        Obstacle::VariableSize("N".to_owned()),
        Obstacle::NewerSyntax,
        Obstacle::NewerImport("tomllib".to_owned()),
        Obstacle::EarlyAnnotation("Node".to_owned()),
    ];
    candidate.remarks = vec![Remark::OtherFlags("-O2".to_owned()), Remark::SmallStack];
    candidate.obstacles = obstacles.map(|obstacle| (obstacle, 3)).into();
    candidate.source = Some(source(&(TEXT.to_owned() + &"\n".repeat(17_000))));
    let on_a_pass = [
        Note::NeededRoom(Limits {
            milliseconds: 250,
            megabytes: 40,
        }),
        Note::NeededPrintingTime(120),
        Note::WritesAFile {
            name: "debug.log".to_owned(),
            line: Some(5),
        },
        Note::Unchecked,
        Note::PartlyChecked,
        Note::ChecksUnfinished,
    ];
    let hints = [
        Hint::LocalHeader("node.h".to_owned(), 3),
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
        Hint::OnlyRefusedHere(Leniency::InitialisedArray, 3),
        Hint::OnlyRefusedHere(Leniency::CopyWithoutConst, 3),
        Hint::OnlyRefusedHere(Leniency::NestedFunction, 3),
    ];
    let hints = hints
        .iter()
        .map(|hint| STYLE.wrap(&notes::hint(hint)))
        .collect();
    vec![
        notes::on_a_pass(&candidate, &on_a_pass, limits, None, STYLE),
        hints,
    ]
}

/// A change that replaces pieces of `text`. The first replacement is the one that it is said to make.
fn step(text: &str, kind: ChangeKind, replacements: &[(&str, &str)]) -> Link {
    let patch = |&(old, new): &(&str, &str)| {
        let start = text.find(old).unwrap();
        Patch {
            span: start..start + old.len(),
            text: new.to_owned(),
        }
    };
    let (old, new) = replacements[0];
    let change = Change {
        kind,
        old: old.trim().to_owned(),
        new: new.trim().to_owned(),
    };
    Link {
        edit: Edit::new(change, replacements.iter().map(patch).collect()),
        mends: None,
        leaves_spaces: false,
    }
}

fn fixes() -> Vec<String> {
    let show = |text, steps| {
        fix::parts(
            &Repair::Fixed(steps, 1000),
            &Diagnosis::Unknown,
            false,
            &source(text),
            STYLE,
        )
        .join("\n")
    };
    let copy = "\n    p->key = n; // a copy";
    let moved = step(
        TEXT,
        ChangeKind::Moved,
        &[(copy, ""), ("\n    if", &format!("{copy}\n    if"))],
    );
    let mut added = step(TEXT, ChangeKind::Added, &[("\n}", "\n    free(p);\n}")]);
    added.edit.change.new = "free(p);".to_owned();
    // The second change is to the same line as the first, and is shown on top of it.
    let mut chain = vec![
        step(TEXT, ChangeKind::Operator, &[("||", "&&")]),
        step(TEXT, ChangeKind::Text, &[("\"%d \"", "\"%d\"")]),
        step(TEXT, ChangeKind::Deleted, &[("\n    a[n] = 1;", "")]),
    ];
    let example = |input: &str| Example {
        input: input.to_owned(),
        expected: String::new(),
    };
    chain[0].mends = Some(example("1 0 0\n"));
    chain[0].leaves_spaces = true;
    chain[1].mends = Some(example("2 0 0\n"));
    let long_line = format!("/* {} */ int n = 1 < 2;\n", "x".repeat(300));
    let in_a_long_line = step(&long_line, ChangeKind::Operator, &[("<", "<=")]);
    let arrays = "int a[20], b[30];\n";
    let growth = step(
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
        let sentence = fix::sentence(&Change {
            kind,
            old: "OLD".to_owned(),
            new: "NEW".to_owned(),
        });
        format!("{kind:?}: {sentence}\n")
    };
    vec![ChangeKind::ALL.iter().map(line).collect()]
}

fn no_fixes() -> Vec<String> {
    let show = |repair: Repair, diagnosis, is_flaky| {
        fix::parts(&repair, &diagnosis, is_flaky, &source(TEXT), STYLE).concat()
    };
    let endings = [
        Repair::NotFound,
        Repair::OutOfTime,
        Repair::Unsearchable(Unsearchable::TooLong),
        Repair::Unsearchable(Unsearchable::ReachesOutside("chdir".to_owned())),
        Repair::Unsearchable(Unsearchable::ReachesOutside("__drop64_2".to_owned())),
        Repair::Unsearchable(Unsearchable::NotFollowed),
        Repair::Broken(JudgeError::Io(io::Error::other("CAUSE")).into()),
    ];
    let mut all = Vec::from(endings.map(|repair| show(repair, Diagnosis::Unknown, false)));
    all.push(show(Repair::NotLookedFor, Diagnosis::Unknown, true));
    all.push(show(Repair::NotLookedFor, Diagnosis::Slow(None), false));
    all
}

/// The text of each snapshot, by its name.
fn pages() -> [(&'static str, String); 3] {
    let page = |parts: &[Vec<String>]| parts.iter().flatten().join("\n");
    [
        ("causes", page(&[diagnoses(), needs()])),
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
