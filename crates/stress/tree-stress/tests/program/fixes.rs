//! The search for a fix, from the command line. `tree-fix` tests each kind of edit.

use std::fs;

use bst_delete::BstDelete;
use delete_subtree::DeleteSubtree;
use tree_cases::Problem;
use tree_testkit::{Outcome, Test, edited, file_in_a_folder, lacks, tests};

use crate::subject::stress_of;

pub(crate) const TESTS: &[Test] = tests! {
    the_fixed_source_keeps_its_encoding_and_line_ends
    a_java_fix_passes_the_real_verifier
    a_python_fix_passes_the_real_verifier
    an_endless_loop_gets_its_line
    #[cfg(unix)] a_slow_program_that_ends_gets_its_line
    three_slips_are_three_changes
    a_link_is_cleared_after_its_subtree_is_freed
    a_second_delete_is_deleted
    #[cfg(unix)] a_full_disk_in_the_search_leaves_the_verdict
};

const RIGHT: &str = include_str!("../../../../../fixtures/bst-delete/right.c");

const LOOP: &str = "for (p = t->left; p->right; p = p->right);";

/// The report, and the saved `fixed.c` if there is one. The source must stay as it is.
fn stress(code: &[u8], options: &[&str]) -> Option<(Outcome, Option<Vec<u8>>)> {
    stress_with(code, options, &[])
}

fn stress_with(
    code: &[u8],
    options: &[&str],
    variables: &[(&str, &str)],
) -> Option<(Outcome, Option<Vec<u8>>)> {
    let (folder, source) = (!lacks("gcc")).then(|| file_in_a_folder("a.c", code))?;
    let mut command = stress_of::<BstDelete>()
        .command(&[&["stress", "a.c", "--seed=1", "--save=bug"], options].concat());
    let outcome = Outcome::of(
        command
            .current_dir(folder.path())
            .envs(variables.iter().copied()),
        "",
    );
    assert_eq!(fs::read(source).unwrap(), code);
    Some((outcome, fs::read(folder.path().join("bug/fixed.c")).ok()))
}

/// Only the checked build sees this slip.
fn the_fixed_source_keeps_its_encoding_and_line_ends() {
    let saved = |text: &str| {
        [
            b"// \xc9\xbe\xb3\xfd\r\n",
            text.replace('\n', "\r\n").as_bytes(),
        ]
        .concat()
    };
    let wrong = edited(
        RIGHT,
        &[("free(t); return NULL;", "free(t); return t->right;")],
    );
    let sample = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../fixtures/bst-delete/sample.in"
    );
    let Some((outcome, fixed)) = stress(&saved(&wrong), &["--input", sample, "--lang=zh"]) else {
        return;
    };
    outcome.assert(
        1,
        &[
            "已经释放",
            "把 `t->right` 改为 `NULL`",
            "修改后，1,001 组测试数据全部通过",
            "stress a.c --input bug",
        ],
    );
    assert_eq!(fixed, Some(saved(RIGHT)));
}

/// Checks that the saved fix undoes a slip in a right program.
fn assert_undone<P: Problem>(file: &str, right: &str, slip: (&str, &str)) {
    let (folder, _) = file_in_a_folder(file, edited(right, &[slip]));
    let arguments = ["stress", file, "--seed=1", "--cases=8", "--save=bug"];
    let mut command = stress_of::<P>().command(&arguments);
    command.env("TREE_FIX_CASES", "12");
    Outcome::of(command.current_dir(folder.path()), "").assert(1, &["A change that fixes it"]);
    let fixed = folder.path().join("bug").join(file.replace("a.", "fixed."));
    assert_eq!(fs::read_to_string(fixed).unwrap(), right);
}

fn a_java_fix_passes_the_real_verifier() {
    if !lacks("javac") {
        let right = include_str!("../../../../../fixtures/bst-delete/Main.java");
        assert_undone::<BstDelete>("a.java", right, ("Joiner(\" \")", "Joiner(\"\")"));
    }
}

fn a_python_fix_passes_the_real_verifier() {
    if !lacks(if cfg!(windows) { "python" } else { "python3" }) {
        let right = include_str!("../../../../../fixtures/delete-subtree/right.py");
        assert_undone::<DeleteSubtree>("a.py", right, ("\"%d \"", "\"%d\""));
    }
}

/// Checks the report on a program of the benchmark that frees memory wrongly.
fn check_the_freeing(file: &str, phrases: &[&str]) {
    if !lacks("g++") {
        let path = format!("../../crates/dev/tree-bench/programs/slips/delete-subtree/{file}");
        let mut command = stress_of::<DeleteSubtree>().command(&["stress", "--seed=1", &path]);
        Outcome::of(command.env("TREE_FIX_CASES", "40"), "").assert(1, phrases);
    }
}

fn a_link_is_cleared_after_its_subtree_is_freed() {
    let phrases = [
        "the link that leads to this memory",
        "drop(p->l);\n25 +         p->l = NULL;",
    ];
    check_the_freeing("freed_still_linked.c", &phrases);
}

fn a_second_delete_is_deleted() {
    check_the_freeing(
        "freed_twice.cpp",
        &["21 -         delete p->r;", "!the link that leads"],
    );
}

fn an_endless_loop_gets_its_line() {
    let wrong = edited(
        RIGHT,
        &[(LOOP, "for (p = t->left; p->right; p = t->left);")],
    );
    let Some((outcome, fixed)) = stress(
        wrong.as_bytes(),
        &["--no-fix", "--time-limit=50", "--cases=44"],
    ) else {
        return;
    };
    outcome.assert(
        1,
        &[
            "Time limit exceeded",
            "this loop had not ended",
            "a.c:20\n",
            "!A change",
        ],
    );
    assert_eq!(fixed, None);
}

#[cfg(unix)]
fn a_slow_program_that_ends_gets_its_line() {
    let wrong = edited(
        RIGHT,
        &[
            ("typedef", "#include <time.h>\ntypedef"),
            (
                "    return 0;",
                "    while (clock() < CLOCKS_PER_SEC / 5) x++;",
            ),
        ],
    );
    let Some((outcome, _)) = stress(wrong.as_bytes(), &["--time-limit=50", "--cases=44"]) else {
        return;
    };
    outcome.assert(
        1,
        &[
            "Slow: ",
            "a.c:47\n",
            "seldom makes a slow method fast",
            "!had not ended",
            "!A change",
        ],
    );
}

/// No small case shows the last slip, so only a whole run can refuse the first two changes alone.
fn three_slips_are_three_changes() {
    let slips = [
        ("p->left; p = p->left)", "p->right; p = p->right)"),
        ("\"\\n\"", "\" \\n\""),
        ("*q[128]", "*q[60]"),
    ];
    let Some((outcome, fixed)) = stress(edited(RIGHT, &slips).as_bytes(), &["--cases=8"]) else {
        return;
    };
    outcome.assert(
        1,
        &[
            "These 3 changes together fix it. With them, all 1,000 cases pass.",
            "a.c:24\n",
        ],
    );
    assert_eq!(fixed, Some(RIGHT.replace("q[128]", "q[500]").into()));
}

#[cfg(unix)]
fn a_full_disk_in_the_search_leaves_the_verdict() {
    let script = "case \"$*\" in *-include*) echo 'No space left on device' >&2; exit 1;; esac; exec gcc \"$@\"";
    let (_folder, compiler) = file_in_a_folder("cc.sh", script);
    let wrong = edited(RIGHT, &[("\"\\n\"", "\" \\n\"")]);
    let Some((outcome, _)) = stress_with(
        wrong.as_bytes(),
        &["--cases=4"],
        &[("CC", &format!("sh {compiler}"))],
    ) else {
        return;
    };
    outcome.assert(
        1,
        &[
            "Presentation error",
            "The search for a fix had to stop: ",
            "To run this input again",
        ],
    );
}
