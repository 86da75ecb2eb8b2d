//! The search from end to end, with real compilers. Each language has one program, which is spelled in
//! all the ways that make rewriting it hard.

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use tree_cases::{Random, Shape, answer, fair_input, random_case};
use tree_fix::{Example, FailingInput, FixSearch, Settings, TracedProgram, Verifier, WholeRun};
use tree_judge::{Judge, JudgeError, Limits, SourceBuilder, Verdict};
use tree_testkit::{CountBetween, edited, file_in_a_folder, lacks};

const TESTS: &[tree_testkit::Test] = tree_testkit::tests! {
    c_is_fixed
    cpp_is_fixed
    java_is_fixed
    python_is_fixed
    a_slip_in_a_macro_gets_a_build_of_its_own
    a_rare_condition_is_dropped_and_not_switched_off
    a_site_that_breaks_the_rewriting_is_dropped
    an_exit_that_only_switches_code_off_is_no_fix
    an_exit_that_leaves_a_function_dead_is_no_fix
    an_edit_that_ends_a_crash_starts_a_chain
    the_edit_that_helps_most_is_the_first_lead
    all_calls_of_a_library_function_go_together
    a_result_that_is_returned_by_luck_hides_no_slip
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))] a_void_main_is_changed_only_where_its_status_fails
    an_endless_loop_has_its_line
    a_scanf_that_read_nothing_has_its_line
    a_search_ends_and_no_variant_reaches_outside
};

fn main() -> ExitCode {
    if tree_judge::supervise_if_asked() {
        return ExitCode::SUCCESS;
    }
    tree_testkit::run_tests(&[TESTS])
}

#[derive(Clone, Copy)]
struct Right {
    file: &'static str,
    tool: &'static str,
    text: &'static str,
}

const C: Right = Right {
    file: "a.c",
    tool: "gcc",
    text: include_str!("programs/count.c"),
};
const CPP: Right = Right {
    file: "a.cpp",
    tool: "g++",
    text: include_str!("programs/count.cpp"),
};
const JAVA: Right = Right {
    file: "a.java",
    tool: "javac",
    text: include_str!("programs/Main.java"),
};
const PYTHON: Right = Right {
    file: "a.py",
    tool: if cfg!(windows) { "python" } else { "python3" },
    text: include_str!("programs/count.py"),
};
const LIMITS: Limits = Limits {
    milliseconds: 1000,
    megabytes: 600,
};

type Replacement<'a> = (&'a str, &'a str);

/// A source that fails its first example.
struct Wrong {
    builder: SourceBuilder,
    examples: Vec<Example>,
}

impl Wrong {
    /// This gives `None` if the language's tool is missing.
    fn new(right: Right, replacements: &[Replacement]) -> Option<Self> {
        if lacks(right.tool) {
            return None;
        }
        let (_folder, path) = file_in_a_folder(right.file, edited(right.text, replacements));
        let builder = SourceBuilder::open(Path::new(&path)).unwrap();
        let mut random = Random::new(1);
        let texts = (0..24)
            .map(|index| random_case::<CountBetween>(Shape::Random, 1 + index % 12, &mut random));
        let mut examples = Vec::from_iter(texts.map(|input| Example {
            expected: answer::<CountBetween>(&fair_input::<CountBetween>(&input).unwrap()),
            input,
        }));
        let program = builder.build().unwrap().program;
        let judge = Judge::new(program, LIMITS).unwrap();
        let fails = |example: &Example| {
            let run = judge
                .timed_run(&example.input, &example.expected, 400, 0)
                .unwrap();
            run.verdict != Verdict::Accepted
        };
        let failing = examples.iter().position(fails).expect("the slip must show");
        examples.swap(0, failing);
        Some(Self { builder, examples })
    }

    fn settings(&self) -> Settings {
        let deadline = Instant::now() + Duration::from_secs(3600);
        Settings::new(self.examples[1..].to_vec(), LIMITS.megabytes, deadline)
    }

    fn trace(&self, settings: &Settings) -> TracedProgram {
        let failing = FailingInput::new(self.examples[0].clone());
        let traced =
            TracedProgram::trace(&self.builder, &self.builder.source, settings, failing, &[]);
        traced.unwrap().unwrap()
    }

    fn trace_alone(&self) -> TracedProgram {
        let mut settings = self.settings();
        settings.wants_a_fix = false;
        settings.examples.truncate(2);
        self.trace(&settings)
    }
}

/// Takes the first text that passes the examples.
struct Trusting;

impl Verifier for Trusting {
    type Error = JudgeError;

    fn whole_run(&mut self, _: String, _: &[&Example]) -> Result<WholeRun, JudgeError> {
        Ok(WholeRun::Passed)
    }
}

/// Respells a right program, puts a slip into it, and checks that the fix undoes just that slip.
fn assert_fixed(right: Right, respellings: &[Replacement], slip: Replacement) {
    let Some(wrong) = Wrong::new(right, &[respellings, &[slip]].concat()) else {
        return;
    };
    let mut search = FixSearch::new(
        &wrong.builder,
        wrong.settings(),
        wrong.trace(&wrong.settings()),
    );
    let links = search.run(&mut Trusting).unwrap().expect("a fix");
    let fixed = Vec::from_iter(
        links
            .iter()
            .map(|link| link.edit.apply(&wrong.builder.source.text)),
    );
    assert_eq!(fixed, [edited(right.text, respellings)]);
}

fn c_is_fixed() {
    let respellings = [
        (
            "while (head < tail) {",
            "struct Node *next; while (next = head < tail ? queue[head] : NULL) {",
        ),
        (
            "if (value == 0) return",
            "if ((value) /* none */\n== 0) // none\nreturn",
        ),
        ("        head++;", "again: head++;"),
        (
            "if (node->left) queue[tail++] = node->left;",
            "switch (!node->left) { case 0: queue[tail++] = node->left; }",
        ),
    ];
    assert_fixed(C, &respellings, ("value <= to", "value < to"));
}

fn cpp_is_fixed() {
    // Only the last of these headers is read, and it must see the macro.
    let headers_and_a_lambda = "#include <bitset>\n#ifdef LOCAL\n#include \"debug.h\"\n#endif\n\
        #define NDEBUG\n#include <cassert>\nusing namespace std;\n\
        auto to = [](int a, int b) { assert(0); return a <= b; };";
    let respellings = [
        ("using namespace std;", headers_and_a_lambda),
        ("node->value <= high", "to(node->value, high)"),
        // The variant with `bitset<-1>` compiles, and gives `main` a frame that no stack can hold.
        ("int main() {", "int main() { bitset<8> seen; seen.set(1);"),
        ("    read(root);", "    read(root); if (root) low = 0;"),
    ];
    assert_fixed(CPP, &respellings, ("a <= b", "a < b"));
}

fn java_is_fixed() {
    let respellings = [
        (
            "while (open > 0) {",
            "outer: while (open > 0) { if (open < 0) continue outer;",
        ),
        // The thread loads a class after `main` has ended, and then throws.
        (
            "arguments) {",
            "arguments) { new Thread(() -> run()).start(); }\nstatic void run() { new Object() {};",
        ),
        (
            "Scanner(System.in)",
            "Scanner(new java.io.FileInputStream(java.io.FileDescriptor.in))",
        ),
        (
            "System.out.println",
            "new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out)).println",
        ),
        (
            "System.exit(0);",
            "if (count < 0) System.exit(0); in.nextInt();",
        ),
    ];
    assert_fixed(JAVA, &respellings, ("value.equals(low)", "value == low"));
}

fn python_is_fixed() {
    let respellings = [
        ("if value != 0 ", "if(value != 0) "),
        (" and numbers[-2]", " \\\n and numbers[-2]"),
        (
            "numbers = [",
            "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nnumbers = [",
        ),
        (
            "    visit(value)",
            "    if (seen := [value]): visit(  # one\n seen[0])",
        ),
        (
            "print(count)",
            "try:\n    print(count, flush=True); __import__('os')._exit(0)\nfinally:\n    pass",
        ),
    ];
    assert_fixed(
        PYTHON,
        &respellings,
        ("value <= numbers", "value < numbers"),
    );
}

/// With `global` alone, the program no longer crashes, and gets no further answer right.
fn an_edit_that_ends_a_crash_starts_a_chain() {
    let slips = [("    global count\n", ""), ("count += 1", "count -= 1")];
    let Some(wrong) = Wrong::new(PYTHON, &slips) else {
        return;
    };
    let mut search = FixSearch::new(
        &wrong.builder,
        wrong.settings(),
        wrong.trace(&wrong.settings()),
    );
    let links = search.run(&mut Trusting).unwrap().expect("a fix");
    assert_eq!(links[0].edit.description.new, "global count");
}

/// Ends a search as soon as it looks for a second edit.
struct Impatient;

impl Verifier for Impatient {
    type Error = JudgeError;

    fn whole_run(&mut self, _: String, _: &[&Example]) -> Result<WholeRun, JudgeError> {
        Err(JudgeError::Interrupted)
    }

    fn shrink(&mut self, _: &TracedProgram) -> Result<Example, JudgeError> {
        Err(JudgeError::Interrupted)
    }
}

fn the_edit_that_helps_most_is_the_first_lead() {
    let slips = [("count += 1", "count -= 1"), ("value != 0", "value > 0")];
    let Some(wrong) = Wrong::new(PYTHON, &slips) else {
        return;
    };
    let mut search = FixSearch::new(
        &wrong.builder,
        wrong.settings(),
        wrong.trace(&wrong.settings()),
    );
    assert!(search.run(&mut Impatient).is_err());
    let best = search.leads().remove(0).link;
    assert_eq!(
        best.edit.apply(&wrong.builder.source.text),
        edited(PYTHON.text, &slips[1..])
    );
}

fn a_slip_in_a_macro_gets_a_build_of_its_own() {
    let respellings = [
        ("value >= from && value <= to", "IN(value)"),
        ("int low,", "#define IN(x) (x >= from && x <= to)\nint low,"),
    ];
    assert_fixed(C, &respellings, ("from && x", "from || x"));
}

fn a_rare_condition_is_dropped_and_not_switched_off() {
    assert_fixed(C, &[], ("value == 0", "value == 0 || value < -1000"));
}

/// `if (n) return;` would pass too, at the top of `dump`.
fn an_exit_that_only_switches_code_off_is_no_fix() {
    let dump = (
        "int low,",
        "void dump(int n) { n++; printf(\"%d\", n); puts(\"?\"); }\nint low,",
    );
    assert_fixed(
        C,
        &[dump],
        ("    printf(\"%d\\n\"", "    dump(1);\n    printf(\"%d\\n\""),
    );
}

/// The program is right once every node has the height 1, and null still has the height 0.
fn an_exit_that_leaves_a_function_dead_is_no_fix() {
    let height = "int height(struct Node *t) {
    if (t == NULL) return 0;
    if (t->left == NULL && t->right == NULL) return 1;
    int left = height(t->left), right = height(t->right);
    return left > right ? left + 1 : right + 1;
}
int inside(";
    let replacements = [
        ("int inside(", height),
        ("count++", "count += height(node) - height(NULL)"),
    ];
    let Some(wrong) = Wrong::new(C, &replacements) else {
        return;
    };
    let program = wrong.trace(&wrong.settings());
    let mut search = FixSearch::new(&wrong.builder, wrong.settings(), program);
    let mut verifier = Refusing::default();
    assert!(search.run(&mut verifier).unwrap().is_none());

    assert!(!verifier.offered.is_empty());
    for text in verifier.offered {
        assert!(!text.contains("if (t != NULL) return 1;"), "{text}");
    }
}

/// Takes no text, and so sees every one that the search would offer.
#[derive(Default)]
struct Refusing {
    offered: Vec<String>,
}

impl Verifier for Refusing {
    type Error = JudgeError;

    fn whole_run(&mut self, text: String, _: &[&Example]) -> Result<WholeRun, JudgeError> {
        self.offered.push(text);
        Ok(WholeRun::Unusable)
    }
}

fn all_calls_of_a_library_function_go_together() {
    let debugging = "    puts(\"tree\");\n    puts(\"range\");\n    while (head";
    assert_fixed(C, &[], ("    while (head", debugging));
}

fn a_result_that_is_returned_by_luck_hides_no_slip() {
    let respellings = [
        (
            "int low,",
            "int same(int n, int x) { if (n == 0) return x; same(n - 1, x); }\nint low,",
        ),
        ("\"%d\\n\", count", "\"%d\\n\", same(2, count)"),
    ];
    assert_fixed(C, &respellings, ("value <= to", "value < to"));
}

/// The status of a `void main` is what its last call has left behind.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_void_main_is_changed_only_where_its_status_fails() {
    let ends_with_0 = [
        ("int main", "void main"),
        ("    return 0;\n}", "    fflush(stdout);\n}"),
    ];
    assert_fixed(C, &ends_with_0, ("value <= to", "value < to"));
    assert_fixed(C, &[("    return 0;\n}", "}")], ("int main", "void main"));
}

/// No step can be counted in a constant.
fn a_site_that_breaks_the_rewriting_is_dropped() {
    let constant = ("    int head", "    enum { ONE = 1 && 1 };\n    int head");
    assert_fixed(C, &[constant], ("value <= to", "value < to"));
}

fn an_endless_loop_has_its_line() {
    let loops = [
        (C, ("        head++;\n", "        tail = 1;\n"), 27),
        (
            JAVA,
            (
                "        count = 0;\n",
                "        count = 0;\nwhile (count < 1) open++;\n",
            ),
            16,
        ),
        (
            PYTHON,
            (
                "        count += 1",
                "        while value:\n            count += 1",
            ),
            11,
        ),
    ];
    for (right, slip, line) in loops {
        let Some(wrong) = Wrong::new(right, &[slip]) else {
            continue;
        };
        let stuck = wrong.trace_alone().long_loop().unwrap();
        assert_eq!((stuck.line, stuck.counts_to_a_bound), (line, false));
    }
}

fn a_scanf_that_read_nothing_has_its_line() {
    let Some(wrong) = Wrong::new(C, &[("\"%d %d\"", "\"low=%d %d\"")]) else {
        return;
    };
    assert_eq!(wrong.trace_alone().idle_scanf(), Some(26));
}

/// A variant that turns a condition round would remove the file, or add to it.
fn a_search_ends_and_no_variant_reaches_outside() {
    let text = "#include <stdio.h>\nint main(void) {\n\
        if (getchar() == 0 && remove(PATH)) return 0;\n\
        fputs(\"more\", fopen(PATH, getchar() == 0 ? \"a\" : \"r\"));\nputs(\"none\"); }";
    let (_folder, precious) = file_in_a_folder("precious", "kept");
    let path = format!("#define PATH {precious:?}\nint main");
    let Some(wrong) = Wrong::new(Right { text, ..C }, &[("int main", &path)]) else {
        return;
    };
    let mut search = FixSearch::new(
        &wrong.builder,
        wrong.settings(),
        wrong.trace(&wrong.settings()),
    );
    assert!(search.run(&mut Trusting).unwrap().is_none());
    assert_ne!(search.progress().tried, 0);
    assert_eq!(std::fs::read_to_string(precious).unwrap(), "kept");
}
