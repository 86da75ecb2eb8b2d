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
    let workshop = Workshop::open(Path::new(&path)).unwrap();
    let mut random = Random::new(1);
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
    let lacks_room = wrong.contains("fgets");
    let deadline = Instant::now() + Duration::from_secs(600);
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

const CHILDREN: &str = "#define L(x) ((x)->left)\n#define R(x) ((x)->right)\nint low,";
const LABEL: (&str, &str) =
    ("while (open > 0) {", "outer: while (open > 0) { if (open < 0) continue outer;");
/// No step can be counted in a constant.
const CONSTANT: (&str, &str) = ("    int head", "    enum { ONE = 1 && 1 };\n    int head");
const CALLS_ANY: (&str, &str) = ("if (inside(node->value, low, high))", "if (any(node->value))");
/// The thread loads a class after `main` has ended, and then throws.
const THREAD: [(&str, &str); 2] = [
    (
        "arguments) {",
        "arguments) { new Thread(() -> run()).start(); }\nstatic void run() { new Object() {};",
    ),
    ("System.exit(0);", "in.nextInt();"),
];
/// Only the last of these headers is read, and it must see the macro.
const HEADERS: (&str, &str) = (
    "using namespace std;",
    "#ifdef LOCAL\n#include \"debug.h\"\n#endif\n#define NDEBUG\n#include <cassert>\nusing namespace std;\nauto to = [](int a, int b) { assert(0); return a <= b; };",
);
const CALLS_TO: (&str, &str) = ("node->value <= high", "to(node->value, high)");
/// The variant with `bitset<-1>` compiles, and gives `main` a frame that no stack can hold.
const BITS: (&str, &str) =
    ("int main() {", "#include <bitset>\nint main() { bitset<8> seen; seen.set(1);");
const SCANF: &str = "    scanf(\"%d %d\", &low, &high);";

/// A function that tries an empty range, and then the real one.
fn any_of(slip: &str) -> String {
    let call = "(value, bounds[i], bounds[i + 1])";
    let test = if slip.is_empty() {
        format!("if (inside{call}) return 1;")
    } else {
        format!("{slip}{call};")
    };
    format!(
        "int inside(int, int, int); int any(int value) {{ int bounds[] = {{0, 0, low, high}}; for (int i = 0; i < 4; i += 2) {{ {test} }} return 0; }}\nint inside"
    )
}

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
    guarded: Guarded C [("if (node->left) queue", "queue")];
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
    result_tested: ResultTested C [("int inside", &any_of("return inside")), CALLS_ANY], ("int inside", &any_of("")), CALLS_ANY;
    a_macro_for_a_child: Mirrored C [("int low,", CHILDREN), ("= node->right;", "= L(node);")], ("int low,", CHILDREN), ("= node->right;", "= R(node);");
    a_slip_in_a_macro: Operator C [("int low,", "#define IN(x) (x >= from || x <= to)\nint low,"), ("value >= from && value <= to", "IN(value)")],
        ("int low,", "#define IN(x) (x >= from && x <= to)\nint low,"), ("value >= from && value <= to", "IN(value)");
    a_rare_condition_is_dropped: Shortened C [("value == 0", "value == 0 || value < -1000")];
    a_labelled_loop: Equals JAVA [("value.equals(low)", "value == low"), LABEL], LABEL;
    a_thread_of_its_own: Equals JAVA [("value.equals(low)", "value == low"), THREAD[0], THREAD[1]], THREAD[0], THREAD[1];
    a_lambda_among_conditional_headers: Operator CPP [HEADERS, CALLS_TO, ("a <= b", "a < b")], HEADERS, CALLS_TO;
    a_variant_that_fills_the_stack_spoils_no_other: Operator CPP [BITS, ("value <= high", "value < high")], BITS;
    a_site_that_breaks_the_rewriting_is_dropped: Operator C [("value <= to", "value < to"), CONSTANT], CONSTANT;
    +
    spelling_loses_no_fix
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

/// A variant that turns a condition round would remove the file, or add to it.
fn no_variant_reaches_outside() {
    let (_folder, path) = file_in_a_folder("precious", "kept");
    let harm = format!(
        "    if (head > tail && remove({path:?})) return 0;\n    fputs(\"more\", fopen({path:?}, head > tail ? \"a\" : \"r\"));\n    printf"
    );
    with_search(C, &[("    printf", &harm), ("count = 0", "count = 7 * 7")], |mut search, _| {
        let ending = search.fix(|_, _| {}, |_| Ok::<_, JudgeError>(Err(None)));
        assert!(matches!(ending, Ok(Ending::Exhausted)));
    });
    assert_eq!(std::fs::read_to_string(path).unwrap(), "kept");
}

/// One slip in a source that is spelled in ways that a seed chooses.
fn spelling_loses_no_fix() {
    let c: &[_] = &[
        (
            "while (head < tail) {",
            "struct Node *next; while (next = head < tail ? queue[head] : NULL) {",
        ),
        ("if (value == 0) return", "if ((value) /* none */\n== 0) // none\nreturn"),
        ("        head++;", "again: head++;"),
        (
            "if (node->left) queue[tail++] = node->left;",
            "switch (!node->left) { case 0: queue[tail++] = node->left; }",
        ),
    ];
    let python: &[_] = &[
        ("if value != 0 ", "if(value != 0) "),
        (" and numbers[-2]", " \\\n and numbers[-2]"),
        (
            "numbers = [",
            "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nnumbers = [",
        ),
        ("    visit(value)", "    if (seen := [value]): visit(  # one\n seen[0])"),
        ("print(count)", "try:\n    print(count)\nfinally:\n    pass"),
        ("print(count)", "print(count, flush=True); __import__('os')._exit(0)"),
    ];
    let mut random = Random::new(1);
    for (right, slip, respellings) in [
        (C, ("value <= to", "value < to"), c),
        (PYTHON, ("value <= numbers", "value < numbers"), python),
    ] {
        let chosen = Vec::from_iter(respellings.iter().map(|_| random.below(3)));
        for round in 0..2 {
            let used = respellings
                .iter()
                .zip(&chosen)
                .filter(|(_, left_out)| **left_out != round)
                .map(|(pair, _)| *pair);
            let spelled =
                used.fold(right.2.to_owned(), |text, (old, new)| text.replace(old, new)).leak();
            check(ChangeKind::Operator, (right.0, right.1, spelled), &[slip], &[]);
        }
    }
}
