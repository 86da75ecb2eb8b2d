//! Programs as students write them. Each is a few edits to a right program, and stands for its kind.
//! These tests check what is found; `tests/unit/wording.rs` has the snapshots of the wording.

use bst_delete::BstDelete;
use tree_testkit::{Outcome, Test, edited, lacks, tests};

use self::Compilers::{AlsoWithoutSanitizers, Usual};
use crate::subject::stress_of;

pub(crate) const TESTS: &[Test] = tests! {
    gbk_is_shown_readable
    no_return
    the_end_of_a_vector_is_no_error_but_its_old_memory_is
    the_encoding_changes_no_verdict
    java_needs_a_class_called_main
    #[cfg(target_os = "linux")] the_stack_is_the_judges_or_a_note_says_why_not
    another_compiler_gets_the_nearest_flags
    java_gets_its_allowance
    each_array_is_filled_to_its_end
    keys_that_a_float_cannot_tell_apart
    skips_one_value
    fails_at_one_size
    unsigned_keys
    a_small_queue_needs_many_keys
};

const RIGHT: &str = include_str!("../../../../../fixtures/bst-delete/right.c");

const QUEUE: &str = "*q[128]";

const START: &str = "    int n, x, head = 0, tail = 0;\n";

const DELETIONS: &str = "while (n--) { scanf(\"%d\", &x); root = drop(root, x); }";

const SPLICE: (&str, &str) = (
    "    else if (t->left) {",
    "    else if (!t->left != !t->right) return t->left ? t->left : t->right;\n    else if (t->left) {",
);

/// With which compilers a program is tried.
#[derive(Clone, Copy)]
enum Compilers {
    Usual,
    /// The fault needs the checked build, which must find it without the compiler's sanitizers too.
    AlsoWithoutSanitizers,
}

/// Checks the status and the phrases of the report.
#[track_caller]
fn check(name: &str, code: impl AsRef<[u8]>, compilers: Compilers, status: i32, phrases: &[&str]) {
    if lacks("g++") {
        return;
    }
    let runs: &[bool] = match compilers {
        AlsoWithoutSanitizers if cfg!(target_os = "linux") => &[true, false],
        _ => &[true],
    };
    for &has_sanitizers in runs {
        let outcome = stress_of::<BstDelete>().stress(name, &code, &["--cases=44"], has_sanitizers);
        outcome
            .assert(status, phrases)
            .assert(status, &["!Sanitizer"]);
        let output = &outcome.output;
        assert!(
            !output.replace("exit code 0x", "").contains("0x"),
            "{output}"
        );
        // Only a wrong answer gets a lesson.
        assert!(
            output.contains("Wrong answer") || !output.contains("Rule 1"),
            "{output}"
        );
    }
}

/// Checks a report with its trigger. A fault that only a rare input shows needs the usual number of cases.
#[track_caller]
fn check_trigger(edit: (&str, &str), phrases: &[&str]) {
    if !lacks("gcc") {
        let outcome = stress_of::<BstDelete>().with_triggers().stress(
            "a.c",
            edited(RIGHT, &[edit]),
            &[],
            true,
        );
        outcome.assert(1, phrases);
    }
}

fn keys_that_a_float_cannot_tell_apart() {
    let edit = (
        "key < t->key) t->left = add",
        "(float)key < (float)t->key) t->left = add",
    );
    check_trigger(edit, &["a value is far from 0"]);
}

fn unsigned_keys() {
    check_trigger(
        ("{ int key;", "{ unsigned key;"),
        &["Wrong answer", "It fails only when a value is negative."],
    );
}

fn a_small_queue_needs_many_keys() {
    check_trigger(
        (QUEUE, "*q[12]"),
        &["the number of keys that are left is 13 or more"],
    );
}

fn skips_one_value() {
    let edit = (
        "    q[tail++] = root;",
        "    if (root->key != -(1 << 20)) q[tail++] = root;",
    );
    check_trigger(
        edit,
        &["Wrong answer", "a value is exactly -1048576.", "a.c:38\n"],
    );
}

fn fails_at_one_size() {
    let skipping = format!("if (n == 6 * 7) n--; {DELETIONS}");
    check_trigger(
        (DELETIONS, &skipping),
        &["Wrong answer", "the number of deletions is exactly 42."],
    );
}

/// One test for each row: the edits to the right program, the status, and phrases of the report.
macro_rules! programs {
    ($list:ident: $compilers:expr; $($(#[$condition:meta])? $name:ident: [$($old:expr => $new:expr),*] $status:literal $phrases:expr;)*) => {
        pub(crate) const $list: &[Test] = &[$(
            $(#[$condition])?
            Test {
                module: module_path!(),
                name: stringify!($name),
                run: || check("a.c", edited(RIGHT, &[$(($old, &*$new)),*]), $compilers, $status, &$phrases),
            }
        ),*];
    };
}

const OVERFLOWING_HASH: (&str, &str) = (
    "root = add(root, x);",
    "root = add(root, x); { static int h = 5381; h = h * 1000003 + x; }",
);

programs! {
    FAULTS_OF_MEMORY: AlsoWithoutSanitizers;
    harmless_habits: [
        "typedef" => "#ifdef _WIN32\n#include <windows.h>\n#endif\n#include <malloc.h>\n#include <string.h>\n\
            int index; inline void write(int x) { printf(\"%d\", x); } typedef",
        "struct Node {" => "struct {",
        "int main(void)" => "main()",
        START => format!("{START}int g[3][2], rows = 3; for (int *at = &g[0][0]; at < &g[rows][0];) *at++ = 0;"),
        QUEUE => "*volatile q[500000]",
        "printf(head > 1 ? \" %d\" : \"%d\", t->key);" => "if (head > 1) putchar(' '); write(t->key);",
        "    return 0;" => "    system(\"pause\");\n    return 0;"
    ] 0 ["Accepted", "incompatible pointer", "!not looked for", "!Windows"];
    children_not_set: ["        t->left = t->right = NULL;\n" => ""] 1 ["a pointer that was never set", "a.c:9\n"];
    root_not_set: ["*root = NULL" => "*root"] 1 ["a pointer that was never set", "a.c:10\n"];
    used_after_free_in_a_source_with_inline: [
        "typedef" => "inline int less(int a, int b) { return a < b; } typedef",
        "if (key < t->key) t->left = add" => "if (less(key, t->key)) t->left = add",
        "free(t); return NULL;" => "free(t); return t->right;"
    ] 1 ["already freed", "a.c:27\n", "freed on line 27, in drop"];
    size_of_pointer: ["sizeof(Node)" => "sizeof(Node *)"] 1 ["has 8 bytes", "a.c:9\n", "allocated on line 7", "the size of a pointer"];
    small_queue: [QUEUE => "*q[12]"] 1 ["index 12 in an array of 12"];
    null_child: ["else if (t->left) {" => "else if (t->left || t->right) {"] 1 ["Segmentation fault", "a null pointer", "a.c:20\n"];
    endless_recursion: ["t->key = p->key;\n        t->left = drop(t->left, t->key);" => "t->left = drop(t, t->key);"]
        1 ["this recursion does not end: `drop`", "a.c:21\n"];
    large_locals: [QUEUE => "*volatile q[5000000]"] 1 ["local variables take more than the 8 MB stack"];
    needs_clean_memory: [
        "int main(void) {" => "int main(void) { int *volatile skip = malloc(99999);",
        "t->key);\n        if" => "t->key + skip[9999]);\n        if"
    ] 1 ["Memory error", "its fresh memory holds rubbish"];
    overflows: ["\"%d\", t->key" => "\"%d\", t->key * two / two", "typedef" => "volatile int two = 2; typedef"]
        1 ["Wrong answer", "does not fit its signed type", "a.c:41\n"];
}

programs! {
    OTHER_FAULTS: Usual;
    local_header: ["typedef" => "#include \"node.h\"\ntypedef"] 2 ["line 3 includes `node.h`, but the judge takes one file"];
    uses_uint: ["int n, x" => "uint n; int x"] 2 ["does not compile", "a.c:33"];
    needs_last_newline: [DELETIONS => "do { scanf(\"%d\", &x); root = drop(root, x); } while (getchar() != '\\n');"]
        1 ["Runtime error", "has no line end after its last number", "called from line 37"];
    keeps_a_log: [START => format!("{START}fclose(fopen(\"debug.log\", \"w\"));\n")] 0 ["it writes the file debug.log", "a.c:34\n", "Accepted"];
    deep_recursion: [
        "typedef" => "int down(int n) { volatile char pad[64] = {0}; return n == 0 ? 0 : down(n - 1) + pad[n % 64]; } typedef",
        START => format!("{START}head = down(1000000);")
    ] 1 ["the calls of `down` are nested too deeply"];
    wild_pointer: ["*root = NULL" => "*volatile root = (Node *)800000"] 1 ["leads to no valid memory", "a.c:10\n"];
    harmless_scanf_warning: [
        START => format!("{START}char s[20]; int a[5];\n"),
        "while (n--) { scanf(\"%d\", &x); root = add(root, x); }" =>
            "for (x = 0; x < n; x++) { scanf(\"%s\", &s); a[x] = atoi(s); root = add(root, a[x]); }"
    ] 1 ["index 5 in an array of 5", "!`scanf`", "!warns"];
    guarded_freopen: [START => format!("{START}#ifndef ONLINE_JUDGE\nfreopen(\"in\", \"r\", stdin);\n#endif\nstatic Node *volatile none; none->key = 1;\n")]
        1 ["a null pointer", "a.c:37\n", "!freopen"];
    passes_unoptimised: ["    q[tail++] = root;" => "#ifdef __OPTIMIZE__\nroot->key++;\n#endif\nq[tail++] = root;"]
        1 ["passes when the program is not optimised"];
    reads_a_file: [START => format!("{START}    freopen(\"in.txt\", \"r\", stdin);\n")] 1 ["it does not read standard input", "a.c:34\n"];
    writes_a_file: [START => format!("{START}    freopen(\"out.txt\", \"w\", stdout);\n")]
        1 ["Wrong answer", "its answer went to the file out.txt", "a.c:34\n"];
    returns_1: ["    return 0;" => "    return 1;"] 1 ["Non-zero exit", "the exit status must be 0", "a.c:46\n"];
    reads_nothing: [START => format!("{START}puts(\"7\"); return 0;")] 1 ["it does not read standard input", "!freopen"];
    harmless_overflow: [SPLICE.0 => SPLICE.1, OVERFLOWING_HASH.0 => OVERFLOWING_HASH.1] 1 ["Likely mistake: splicing"];
    harmless_overflow_and_another_bug: ["if (t->left) q[" => "if (t->left && head > 1) q[", OVERFLOWING_HASH.0 => OVERFLOWING_HASH.1]
        1 ["Wrong answer", "!signed", "!Likely"];
    #[cfg(target_os = "linux")]
    reads_dev_stdin: [SPLICE.0 => SPLICE.1, START => format!("{START}freopen(\"/dev/stdin\", \"r\", stdin);")] 1 ["Likely mistake: splicing"];
    #[cfg(target_os = "linux")]
    truncated_pointer: ["typedef" => "#include <string.h>\ntypedef", START => format!("{START}char *volatile s = strdup(getenv(\"PATH\")); *s = 0;")]
        1 ["Segmentation fault", "strdup", "!null pointer", "!luck"];
    backspace: ["head > 1 ? \" %d\" : \"%d\"" => "\"%d \"", "\"\\n\"" => "\"\\b\\n\""] 1 ["the text `\\b`", "a.c:45\n"];
    other_numbers: ["head > 1 ? \" %d\" : \"%d\", t->key" => "head > 1 || t->key < 10 ? \" %d\" + (head == 1) : \"%d %d\", head > 1 || t->key < 10 ? t->key : t->key / 10, t->key % 10"]
        1 ["Presentation error", "they make other numbers"];
    swallowed_line: ["        t->key = key;\n" => "        // a \\\n        t->key = key;\n"] 1 ["the compiler warns: multi-line", "a.c:8\n"];
    value_as_index: ["typedef" => "char seen[200]; typedef", "        t->key = key;" => "        t->key = key; seen[key < 0 ? 0 : key]++;"]
        1 ["is a value of the input"];
    hidden_mistake: [SPLICE.0 => SPLICE.1, "if (t->left) q[" => "if (t->left && head < 6) q["] 1 ["Wrong answer", "!splicing"];
    numbers_run_together: ["\" %d\" :" => "\"%d\" :"] 1 ["Presentation error", "Numbers have run together"];
}

/// The program with `@` replaced by bytes that are not UTF-8.
fn in_gbk(old: &str, new: &str, bytes: &[u8]) -> Vec<u8> {
    Vec::from_iter(edited(RIGHT, &[(old, new)]).split('@').map(str::as_bytes)).join(bytes)
}

fn gbk_is_shown_readable() {
    let prompt = in_gbk(
        START,
        &format!("{START}printf(\"@\");\n"),
        b"\xc7\xeb\xca\xe4\xc8\xeb",
    );
    check(
        "a.c",
        prompt,
        Usual,
        1,
        &["Wrong answer", "the text `请输入`", "no prompt"],
    );
    check(
        "a.c",
        in_gbk("= root;", "= root@", b"\xa3\xbb"),
        Usual,
        2,
        &["line 38 has a Chinese `；` where `;` belongs"],
    );
}

fn no_return() {
    let edits = [
        ("= malloc", "= (Node *)malloc"),
        (
            "int main",
            "int show(int first, int key) { printf(first ? \"%d\" : \" %d\", key); }\n\nint main",
        ),
        (
            "printf(head > 1 ? \" %d\" : \"%d\", t->key);",
            "show(head == 1, t->key);",
        ),
    ];
    if cfg!(windows) && !lacks("g++") {
        // An old MinGW only warns.
        assert!(
            stress_of::<BstDelete>()
                .stress("a.cpp", edited(RIGHT, &edits), &["--cases=8"], true)
                .output
                .contains("a.cpp:31\n")
        );
    } else {
        check(
            "a.cpp",
            edited(RIGHT, &edits),
            AlsoWithoutSanitizers,
            1,
            &["`show` ends without returning a value", "a.cpp:31\n"],
        );
    }
}

fn the_end_of_a_vector_is_no_error_but_its_old_memory_is() {
    let with = |line: &str| {
        let edits = [
            ("typedef", "#include <vector>\ntypedef"),
            ("= malloc", "= (Node *)malloc"),
            (START, &format!("{START}std::vector<int> v(3); {line}\n")),
        ];
        edited(RIGHT, &edits)
    };
    check(
        "a.cpp",
        with("for (int *at = &v[0]; at != &v[v.size()];) *at++ = 1;"),
        AlsoWithoutSanitizers,
        0,
        &["Accepted"],
    );
    check(
        "a.cpp",
        with("auto at = v.begin(); v.push_back(1); x = *at;"),
        AlsoWithoutSanitizers,
        1,
        &["a vector gave up when it grew", "a.cpp:35\n"],
    );
}

fn the_encoding_changes_no_verdict() {
    let text = format!("\u{FEFF}// 删除\r\n{}", RIGHT.replace('\n', "\r\n"));
    let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    check("a.c", bytes, Usual, 0, &["Accepted"]);
}

fn java_needs_a_class_called_main() {
    let program = stress_of::<BstDelete>();
    if !lacks("javac") {
        let java = include_str!("../../../../../fixtures/bst-delete/Main.java");
        let advice = "the judge runs a class called `Main`, in no package";
        program
            .stress(
                "Main.java",
                format!("package lab;\n{java}"),
                &["--cases=4"],
                true,
            )
            .assert(1, &[advice, "Main.java:1\n"]);
        program
            .stress("Tree.java", java.replace("Main", "Tree"), &[], true)
            .assert(2, &[advice]);
    }
}

#[cfg(target_os = "linux")]
fn the_stack_is_the_judges_or_a_note_says_why_not() {
    let (_folder, source) =
        tree_testkit::file_in_a_folder("a.c", edited(RIGHT, &[(QUEUE, "*volatile q[500000]")]));
    for (limit, status, phrase) in [
        ("-S -s 1024", 0, "Accepted"),
        ("-s 1024", 1, "allows less stack"),
    ] {
        if lacks("gcc") {
            return;
        }
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            &format!("ulimit {limit}; exec \"$0\" bst-delete --no-fix --cases=8 \"$1\""),
            crate::subject::TREE_STRESS,
            &source,
        ]);
        Outcome::of(&mut shell, "").assert(status, &[phrase]);
    }
}

fn another_compiler_gets_the_nearest_flags() {
    if cfg!(unix) && !lacks("clang") {
        let mut command = stress_of::<BstDelete>().command(&[
            "stress",
            "--seed=1",
            "--no-fix",
            "used-after-free.c",
        ]);
        Outcome::of(command.env("CC", "clang"), "").assert(
            1,
            &[
                "does not take the judge's flags",
                "freed on line 27, in drop",
            ],
        );
        // C99 leaves these names to the program.
        for main in ["int index; void main", "int index, y1, bzero; int main"] {
            let code = edited(RIGHT, &[("int main", main), ("return 0;\n", "exit(0);\n")]);
            let (_folder, source) = tree_testkit::file_in_a_folder("a.c", code);
            let mut command = stress_of::<BstDelete>().command(&["stress", "--cases=4", &source]);
            Outcome::of(command.env("CC", "clang"), "").assert(0, &["Accepted"]);
        }
    }
}

fn java_gets_its_allowance() {
    if !lacks("javac") {
        stress_of::<BstDelete>()
            .run(&["stress", "--cases=8", "Main.java"], "")
            .assert(0, &["Accepted: 8 cases"]);
    }
}

fn each_array_is_filled_to_its_end() {
    let arrays = [
        ("key", 100),
        ("child", 100),
        ("doomed", 99),
        ("queue", 99),
        ("path", 100),
    ];
    stress_of::<BstDelete>().assert_each_bound_is_reached(
        include_str!("../../../../../fixtures/bst-delete/arrays.c"),
        &arrays,
    );
}
