//! Each kind of edit undoes a slip in a right program, and nothing else is shown in its place.

use std::path::Path;
use std::time::{Duration, Instant};

use tree_cases::{Case, Problem, Random, Shape};
use tree_fix::{Brief, ChangeKind, Ending, Example, Search};
use tree_judge::{Judge, JudgeError, Limits, Program, Verdict, Workshop};
use tree_testkit::{CountBetween, edited, file_in_a_folder, lacks};

/// A file's name, the tool that it needs, and its text.
type Right = (&'static str, &'static str, &'static str);

const C: Right = ("a.c", "gcc", include_str!("programs/count.c"));
const CPP: Right = ("a.cpp", "g++", include_str!("programs/count.cpp"));
const JAVA: Right = ("a.java", "javac", include_str!("programs/Main.java"));
const PYTHON: Right =
    ("a.py", if cfg!(windows) { "python" } else { "python3" }, include_str!("programs/count.py"));
const LIMITS: Limits = Limits { milliseconds: 1000, megabytes: 600 };

/// Breaks a program with these edits, and gives the search on it to `then`.
fn with_search(
    (name, tool, right): Right,
    slips: &[(&str, &str)],
    then: impl FnOnce(Search, &str),
) {
    if lacks(tool) {
        return;
    }
    let wrong = edited(right, slips);
    let (_folder, path) = file_in_a_folder(name, &wrong);
    let (workshop, mut random) = (Workshop::open(Path::new(&path)).unwrap(), Random::new(1));
    let cases =
        (0..40).map(|index| CountBetween::generate(Shape::Random, 1 + index % 20, &mut random));
    let cases = cases.map(|text| Case::<CountBetween>::fair(text).unwrap());
    let mut examples =
        Vec::from_iter(cases.map(|case| Example { input: case.text, expected: case.expected }));
    let judge = Judge::new(Program::from_source(Path::new(&path)).unwrap(), LIMITS).unwrap();
    let fails = |example: &Example| {
        judge.quick_trial(&example.input, &example.expected).unwrap().run.verdict
            != Verdict::Accepted
    };
    let failing = examples.iter().position(fails).expect("the slip must show");
    examples.swap(0, failing);
    let (lacks_room, deadline) =
        (wrong.contains("fgets"), Instant::now() + Duration::from_secs(600));
    let brief = Brief {
        workshop: &workshop,
        examples,
        limits: LIMITS,
        needs_checks: false,
        lines: Vec::new(),
        lacks_room,
        wants_a_fix: true,
        deadline,
    };
    then(Search::start(brief).unwrap().expect("the source is rewritten"), &wrong);
}

/// Checks that the fix is of this kind, and gives the right program with the edits `besides`.
fn check(kind: ChangeKind, right: Right, slips: &[(&str, &str)], besides: &[(&str, &str)]) {
    with_search(right, slips, |mut search, wrong| {
        let Ok::<_, JudgeError>(Ending::Fixed(edit)) = search.fix(|_, _| {}, |_| Ok(Ok(()))) else {
            panic!("no fix")
        };
        assert_eq!((edit.change.kind, edit.apply(wrong)), (kind, edited(right.2, besides)));
    });
}

const SCANF: &str = "    scanf(\"%d %d\", &low, &high);";

fn by_line(size: usize) -> String {
    format!(
        "char line[{size}]; getchar(); fgets(line, sizeof line, stdin); sscanf(line, \"%d %d\", &low, &high);"
    )
}

macro_rules! kinds {
    ($($test:ident: $kind:ident $right:ident $slips:expr $(, $besides:expr)*;)* + $($other:ident)*) => {
        $(fn $test() { check(ChangeKind::$kind, $right, &$slips, &[$($besides),*]) })*
        tree_testkit::harness! { $($test)* $($other)* }
    };
}

kinds! {
    operator: Operator C [("value <= to", "value < to")];
    negated: Negated C [("if (inside", "if (!inside")];
    replaced: Replaced C [("head = 0", "head = 1")];
    mirrored: Mirrored C [("= node->right;", "= node->left;")];
    extended: Extended C [("&low, &high", "&low, high")];
    shortened: Shortened C [("if (node->right)", "if (node->right && node->left)")];
    swapped: Swapped C [("value, low, high", "value, high, low")];
    deleted: Deleted C [("    printf", "    puts(\"The count:\");\n    printf")];
    added: Added C [("    node->value = value;\n", "")];
    guarded: Guarded C [("if (node->left) queue", "queue")], ("if (node->left) queue", "if (node->left != NULL) queue");
    moved: Moved C [("    }\n    printf(\"%d\\n\", count);\n", "        printf(\"%d\\n\", count);\n    }\n")];
    result_used: ResultUsed C [("node->left = read_tree", "read_tree"), ("malloc(", "calloc(1, ")], ("malloc(", "calloc(1, ");
    repeated: Repeated C [("while (head", "if (head")];
    text: Text C [("%d\\n", "%d \\n")];
    format: Format C [("\"%d\", &value", "\"%hd\", &value"), ("\"%d %d\"", "\"%hd %hd\"")];
    enlarged: Enlarged C [(SCANF, &by_line(5))], (SCANF, &by_line(50));
    retyped: Retyped C [("{ int value;", "{ short value;")];
    by_reference: ByReference CPP [("*&node", "*node")];
    equals: Equals JAVA [("value.equals(low)", "value == low")];
    copied: Copied PYTHON [("numbers[:]", "numbers")];
    a_condition_on_a_pointer_spoils_no_build: Mirrored CPP [("read(node->right)", "read(node->left)"), ("    read(root);", "    read(root); if (root) low = 0;")],
        ("    read(root);", "    read(root); if (root) low = 0;");
    a_missing_global: Added PYTHON [("    global count\n", "")];
    an_indentation: Moved PYTHON [("print(count)", "    print(count)")];
    +
    an_endless_loop_has_its_line
    a_scanf_that_read_nothing_has_its_line
    without_a_fix_the_lines_of_failing_runs_are_named
    no_variant_reaches_outside
}

fn an_endless_loop_has_its_line() {
    let loops = [
        (C, ("        head++;\n", "        tail = 1;\n"), 27),
        (JAVA, ("        count = 0;\n", "        count = 0;\nwhile (count < 1) open++;\n"), 16),
        (PYTHON, ("        count += 1", "        while value:\n            count += 1"), 11),
    ];
    for (right, slip, line) in loops {
        with_search(right, &[slip], |search, _| {
            assert_eq!(search.stuck_loop().map(|stuck| stuck.line), Some(line))
        });
    }
}

fn a_scanf_that_read_nothing_has_its_line() {
    with_search(C, &[("\"%d %d\"", "\"low=%d %d\"")], |search, _| {
        assert_eq!(search.idle_scanf(), Some(26))
    });
}

fn without_a_fix_the_lines_of_failing_runs_are_named() {
    let slip = ("    printf", "    if (tail > 5) {\n        count += 100;\n    }\n    printf");
    with_search(C, &[slip], |mut search, _| {
        assert!(matches!(
            search.fix(|_, _| {}, |_| Ok::<_, JudgeError>(Err(None))),
            Ok(Ending::Exhausted)
        ));
        assert_eq!(search.suspicion().unwrap().unwrap().lines, [35]);
    });
}

/// The source would remove a file if a condition were other than it is.
fn no_variant_reaches_outside() {
    let (_folder, path) = file_in_a_folder("precious", "");
    let removal = format!("    if (head > tail) remove({path:?});\n    printf");
    with_search(C, &[("    printf", &removal), ("count = 0", "count = 7 * 7")], |mut search, _| {
        search.fix(|_, _| {}, |_| Ok::<_, JudgeError>(Err(None))).unwrap();
    });
    assert!(Path::new(&path).exists());
}
