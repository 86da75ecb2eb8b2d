//! The search for a fix, from the command line. `tree-fix` tests each kind of edit.

use std::fs;

use bst_delete::BstDelete;
use tree_testkit::{Outcome, edited, file_in_a_folder, lacks, subject};

const RIGHT: &str = include_str!("../../../fixtures/bst-delete/right.c");
const LOOP: &str = "for (p = t->left; p->right; p = p->right);";

/// The report, and the saved `fixed.c` if there is one. The source must stay as it is.
fn stress(code: &[u8], options: &[&str]) -> Option<(Outcome, Option<Vec<u8>>)> {
    let (folder, source) = (!lacks("gcc")).then(|| file_in_a_folder("a.c", code))?;
    let mut command = subject!(BstDelete)
        .command(&[&["stress", "a.c", "--seed=1", "--save=bug"], options].concat());
    let outcome = Outcome::of(command.current_dir(folder.path()), "");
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
fn an_endless_loop_gets_its_line_and_no_advice_on_the_limit() {
    let wrong = edited(RIGHT, &[(LOOP, "for (p = t->left; p->right; p = t->left);")]);
    let Some((outcome, fixed)) = stress(wrong.as_bytes(), &["--no-fix", "--time-limit=100"]) else {
        return;
    };
    outcome.assert(
        1,
        &["Time limit exceeded", "this loop had not ended", "a.c:20\n", "!raises", "!A change"],
    );
    assert_eq!(fixed, None);
}

#[test]
#[cfg(unix)]
fn a_slow_program_that_ends_gets_the_advice() {
    let wrong = edited(
        RIGHT,
        &[
            ("typedef", "#include <time.h>\ntypedef"),
            ("    return 0;", "    while (clock() < CLOCKS_PER_SEC / 5) x++;"),
        ],
    );
    let Some((outcome, _)) = stress(wrong.as_bytes(), &["--time-limit=50"]) else { return };
    outcome.assert(1, &["`--time-limit MS` raises it", "!this loop", "!A change"]);
}

#[test]
fn an_error_that_only_the_checked_build_sees_is_fixed() {
    let wrong = edited(RIGHT, &[("free(t); return NULL;", "free(t); return t->right;")]);
    let Some((outcome, fixed)) = stress(wrong.as_bytes(), &[]) else { return };
    outcome.assert(1, &["already freed", "`t->right` becomes `NULL`"]);
    assert_eq!(fixed, Some(RIGHT.into()));
}

/// No small case shows the second slip, so only the whole run can refuse the edit for the first.
#[test]
fn an_edit_that_fails_the_whole_run_is_not_shown() {
    let wrong = edited(RIGHT, &[("\"\\n\"", "\" \\n\""), ("*q[128]", "*q[60]")]);
    let Some((outcome, fixed)) = stress(wrong.as_bytes(), &["--cases=8"]) else { return };
    outcome.assert(1, &["!A change"]);
    assert!(fixed.is_none() && outcome.output.contains("\nNo "), "{outcome:?}");
}
