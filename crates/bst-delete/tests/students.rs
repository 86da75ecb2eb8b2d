//! Programs as students write them. Each is one edit to a right program, and stands for its kind.

use bst_delete::BstDelete;
use tree_testkit::{Outcome, edited, lacks, subject};

const RIGHT: &str = include_str!("../../../fixtures/bst-delete/right.c");
const QUEUE: &str = "*q[128]";
const START: &str = "    int n, x, head = 0, tail = 0;\n";
const DELETIONS: &str = "while (n--) { scanf(\"%d\", &x); root = drop(root, x); }";

/// Checks the status and the phrases of the report, with sanitizers and without.
#[track_caller]
fn check(name: &str, code: impl AsRef<[u8]>, status: i32, phrases: &[&str]) {
    let compilers: &[_] = if cfg!(target_os = "linux") { &[true, false] } else { &[true] };
    for &sanitizers in compilers.iter().filter(|_| !lacks("g++")) {
        let Outcome { output, .. } = subject!(BstDelete)
            .stress(name, &code, &["--cases=44"], sanitizers)
            .assert(status, phrases)
            .clone();
        assert!(
            !output.replace("exit code 0x", "").contains("0x")
                && !output.contains("Sanitizer")
                && !output.contains("Rule 1")
                || phrases[0] == "Wrong answer",
            "{output}"
        );
    }
}

/// One test for each row: the edits to the right program, the status, and phrases of the report.
macro_rules! programs {
    ($($(#[$condition:meta])? $name:ident: [$($old:expr => $new:expr),*] $status:literal $phrases:expr;)*) => {$(
        #[test]
        $(#[$condition])?
        fn $name() {
            check("a.c", edited(RIGHT, &[$(($old, &*$new)),*]), $status, &$phrases);
        }
    )*};
}

programs! {
    right: [] 0 ["Accepted"];
    local_array_of_4_mb: [QUEUE => "*volatile q[500000]"] 0 ["Accepted"];
    pauses: ["    return 0;" => "    system(\"pause\");\n    return 0;"] 0 ["Accepted"];
    global_named_index: ["typedef" => "#include <string.h>\nint index;\ntypedef"] 0 ["Accepted"];
    uses_uint: ["int n, x" => "uint n; int x"] 2 ["does not compile", "a.c:33"];
    needs_last_newline: [DELETIONS => "do { scanf(\"%d\", &x); root = drop(root, x); } while (getchar() != '\\n');"]
        0 ["it fails if the input has no final newline", "Accepted"];

    children_not_set: ["        t->left = t->right = NULL;\n" => ""] 1 ["a pointer that was never set", "a.c:9\n"];
    root_not_set: ["*root = NULL" => "*root"] 1 ["a pointer that was never set", "a.c:10\n", "'root'"];
    used_after_free: ["free(t); return NULL;" => "free(t); return t->right;"] 1 ["already freed", "a.c:27\n", "freed on line 27, in drop"];
    size_of_pointer: ["sizeof(Node)" => "sizeof(Node *)"] 1 ["has 8 bytes", "a.c:9\n", "allocated on line 7", "the size of a pointer"];
    queue_of_98: [QUEUE => "*q[98]"] 1 ["index 98 in an array of 98", "a.c:43\n", "passes with 99 nodes and fails with 100"];
    null_child: ["else if (t->left) {" => "else if (t->left || t->right) {"] 1 ["Segmentation fault", "a null pointer", "a.c:20\n"];
    endless_recursion: ["t->key = p->key;\n        t->left = drop(t->left, t->key);" => "t->left = drop(t, t->key);"]
        1 ["`drop` calls itself without end", "a.c:21\n"];

    unsigned_keys: ["{ int key;" => "{ unsigned key;"] 1 ["Wrong answer", "It passes when no number is negative."];
    overflows: ["\"%d\", t->key" => "\"%d\", t->key * two / two", "typedef" => "volatile int two = 2; typedef"]
        1 ["Wrong answer", "does not fit its signed type", "a.c:41\n"];
    reads_a_file: [START => format!("{START}    freopen(\"in.txt\", \"r\", stdin);\n")] 1 ["it does not read standard input", "a.c:34\n"];
    writes_a_file: [START => format!("{START}    freopen(\"out.txt\", \"w\", stdout);\n")]
        1 ["Wrong answer", "its answer went to the file out.txt", "a.c:34\n"];
    void_main: ["int main(void)" => "void main()", "    return 0;\n" => ""] 1 ["Non-zero exit", "`main` must return 0", "a.c:31\n"];
    numbers_run_together: ["\" %d\" :" => "\"%d\" :"] 1 ["Presentation error", "Numbers have run together"];
}

/// The program with `@` replaced by bytes that are not UTF-8.
fn in_gbk(old: &str, new: &str, bytes: &[u8]) -> Vec<u8> {
    Vec::from_iter(edited(RIGHT, &[(old, new)]).split('@').map(str::as_bytes)).join(bytes)
}

#[test]
fn gbk_is_shown_readable() {
    let prompt = in_gbk(START, &format!("{START}printf(\"@\");\n"), b"\xc7\xeb\xca\xe4\xc8\xeb");
    check("a.c", prompt, 1, &["Wrong answer", "the text `请输入`", "wants no prompt"]);
    check(
        "a.c",
        in_gbk("= root;", "= root@", b"\xa3\xbb"),
        2,
        &["line 38 has a Chinese `；` where `;` belongs"],
    );
}

#[test]
fn no_return() {
    let edits = [
        ("= malloc", "= (Node *)malloc"),
        (
            "int main",
            "int show(int first, int key) { printf(first ? \"%d\" : \" %d\", key); }\n\nint main",
        ),
        ("printf(head > 1 ? \" %d\" : \"%d\", t->key);", "show(head == 1, t->key);"),
    ];
    if cfg!(windows) && !lacks("g++") {
        // An old MinGW only warns.
        assert!(
            subject!(BstDelete)
                .stress("a.cpp", edited(RIGHT, &edits), &["--cases=8"], true)
                .output
                .contains("a.cpp:31\n")
        );
    } else {
        check(
            "a.cpp",
            edited(RIGHT, &edits),
            1,
            &["`show` ends without returning a value", "a.cpp:31\n"],
        );
    }
}

#[test]
#[cfg(unix)]
fn fails_now_and_then() {
    // The clock, since the numbers of processes may come at any stride.
    let edits = [
        ("typedef", "#include <sys/time.h>\ntypedef"),
        (
            "    q[tail++] = root;",
            "struct timeval now; gettimeofday(&now, 0); if (now.tv_usec % 3 == 0) return 0;\nq[tail++] = root;",
        ),
    ];
    check("a.c", edited(RIGHT, &edits), 1, &["Wrong answer", "of 60 runs"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_is_the_judges_whatever_the_shell_allows() {
    let (_folder, source) =
        tree_testkit::file_in_a_folder("a.c", edited(RIGHT, &[(QUEUE, "*volatile q[500000]")]));
    for limit in ["-s 1024", "-S -s 1024"].into_iter().filter(|_| !lacks("gcc")) {
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            &format!("ulimit {limit}; exec \"$0\" stress --cases=8 \"$1\""),
            env!("CARGO_BIN_EXE_bst-delete"),
            &source,
        ]);
        Outcome::of(&mut shell, "").assert(0, &["Accepted"]);
    }
}

#[test]
fn another_compiler_gets_the_nearest_flags() {
    if cfg!(unix) && !lacks("clang") {
        let mut command = subject!(BstDelete).command(&["stress", "--seed=1", "used-after-free.c"]);
        Outcome::of(command.env("CC", "clang"), "")
            .assert(1, &["does not take the judge's flags", "freed on line 27, in drop"]);
    }
}

#[test]
fn java_is_given_room() {
    if !lacks("javac") {
        subject!(BstDelete)
            .run(&["stress", "--cases=8", "Main.java"], "")
            .assert(0, &["Accepted: 8 cases"]);
    }
}

#[test]
fn each_array_is_filled_to_its_end() {
    let arrays = [("key", 100), ("child", 100), ("doomed", 99), ("queue", 99), ("path", 100)];
    subject!(BstDelete).assert_each_bound_is_reached(
        include_str!("../../../fixtures/bst-delete/arrays.c"),
        &arrays,
    );
}
