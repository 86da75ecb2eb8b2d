//! The search for a fix, from the command line. `tree-fix` tests each kind of edit, `tree-stress` each
//! ending of the search, and `tree-commands` the wording.

use std::fs;

use bst_delete::BstDelete;
use tree_testkit::{Outcome, edited, file_in_a_folder, lacks, subject};

const RIGHT: &str = include_str!("../../../fixtures/bst-delete/right.c");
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
    let mut command = subject!(BstDelete)
        .command(&[&["stress", "a.c", "--seed=1", "--save=bug"], options].concat());
    let outcome =
        Outcome::of(command.current_dir(folder.path()).envs(variables.iter().copied()), "");
    assert_eq!(fs::read(source).unwrap(), code);
    Some((outcome, fs::read(folder.path().join("bug/fixed.c")).ok()))
}

#[test]
fn the_fixed_source_keeps_its_encoding_and_line_ends() {
    let saved =
        |text: &str| [b"// \xc9\xbe\xb3\xfd\r\n", text.replace('\n', "\r\n").as_bytes()].concat();
    let wrong = edited(RIGHT, &[("        t->key = key;\n", "")]);
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/bst-delete/sample.in");
    let Some((outcome, fixed)) = stress(&saved(&wrong), &["--input", sample, "--lang=zh"]) else {
        return;
    };
    outcome.assert(
        1,
        &[
            "9 +         t->key = key;\n",
            "修改后，1,001 组测试数据全部通过",
            "stress a.c --input bug",
        ],
    );
    assert_eq!(fixed, Some(saved(RIGHT)));
}

#[test]
fn an_endless_loop_gets_its_line() {
    let wrong = edited(RIGHT, &[(LOOP, "for (p = t->left; p->right; p = t->left);")]);
    let Some((outcome, fixed)) = stress(wrong.as_bytes(), &["--no-fix", "--time-limit=100"]) else {
        return;
    };
    outcome.assert(1, &["Time limit exceeded", "this loop had not ended", "a.c:20\n", "!A change"]);
    assert_eq!(fixed, None);
}

#[test]
#[cfg(unix)]
fn a_slow_program_that_ends_gets_its_line() {
    let wrong = edited(
        RIGHT,
        &[
            ("typedef", "#include <time.h>\ntypedef"),
            ("    return 0;", "    while (clock() < CLOCKS_PER_SEC / 5) x++;"),
        ],
    );
    let Some((outcome, _)) = stress(wrong.as_bytes(), &["--time-limit=50"]) else { return };
    outcome.assert(
        1,
        &["Slow: ", "a.c:47\n", "seldom makes a slow method fast", "!had not ended", "!A change"],
    );
}

#[test]
fn an_error_that_only_the_checked_build_sees_is_fixed() {
    let wrong = edited(RIGHT, &[("free(t); return NULL;", "free(t); return t->right;")]);
    let Some((outcome, fixed)) = stress(wrong.as_bytes(), &[]) else { return };
    outcome.assert(1, &["already freed", "`t->right` becomes `NULL`"]);
    assert_eq!(fixed, Some(RIGHT.into()));
}

/// No small case shows the second slip, so only the whole run can refuse the first edit alone.
#[test]
fn an_edit_that_fails_the_whole_run_is_shown_only_with_the_next() {
    let wrong = edited(RIGHT, &[("\"\\n\"", "\" \\n\""), ("*q[128]", "*q[60]")]);
    let Some((outcome, fixed)) = stress(wrong.as_bytes(), &["--cases=8"]) else { return };
    outcome.assert(
        1,
        &[
            "These 2 changes together fix it. With them, all 1,000 cases pass.",
            "!A change",
            "from 60 to 500",
        ],
    );
    assert_eq!(fixed, Some(RIGHT.replace("q[128]", "q[500]").into()));
}

/// The status of a `void main` is what the last call has left behind, which hides no other slip.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_void_main_is_changed_only_where_its_status_fails() {
    for (last_call, is_changed) in [("    fflush(stdout);\n", false), ("", true)] {
        let right = edited(RIGHT, &[("    return 0;\n", last_call)]);
        let void = edited(&right, &[("int main", "void main")]);
        let wrong = edited(&void, &[("p->left; p = p->left)", "p->right; p = p->right)")]);
        let Some((_, fixed)) = stress(wrong.as_bytes(), &[]) else { return };
        assert_eq!(fixed.map(String::from_utf8), Some(Ok(if is_changed { right } else { void })));
    }
}

#[test]
fn three_slips_are_three_changes_each_with_its_input() {
    let slips = [
        ("p->left; p = p->left)", "p->right; p = p->right)"),
        ("t->left = drop(t->left, t->key)", "drop(t->left, t->key)"),
        ("\"\\n\"", "\" \\n\""),
    ];
    let right = edited(RIGHT, &[("free(t); ", "")]);
    let Some((outcome, fixed)) = stress(edited(&right, &slips).as_bytes(), &[]) else { return };
    outcome.assert(1, &["These 3 changes", "a.c:22\n", "a.c:24\n", "a.c:45\n"]);
    assert_eq!(fixed, Some(right.into()));
}

#[test]
#[cfg(unix)]
fn a_full_disk_in_the_search_leaves_the_verdict() {
    let script = "case \"$*\" in *-include*) echo 'No space left on device' >&2; exit 1;; esac; exec gcc \"$@\"";
    let (_folder, compiler) = file_in_a_folder("cc.sh", script);
    let wrong = edited(RIGHT, &[("\"\\n\"", "\" \\n\"")]);
    let Some((outcome, _)) =
        stress_with(wrong.as_bytes(), &["--cases=4"], &[("CC", &format!("sh {compiler}"))])
    else {
        return;
    };
    outcome.assert(
        1,
        &["Presentation error", "The search for a fix had to stop: ", "To run this input again"],
    );
}
