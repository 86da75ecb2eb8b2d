//! The listing and the ranking of edits, with no compiler.

use std::time::Instant;

use itertools::Itertools;
use tree_cases::Random;
use tree_judge::{Kind, Language, SourceFile};
use tree_testkit::edited;

use crate::edit::description::Edit;
use crate::edit::rules::ChangeKind;
use crate::language;

use crate::run::order::FaultLocations;
use crate::run::rewrite;
use crate::run::trace::{Grade, Trace};
use crate::source::tokens::without_spaces;
use crate::source::{loops, nodes};

const RIGHT: &str = include_str!("../programs/count.c");

fn source(text: &str) -> SourceFile {
    SourceFile::of_bytes(text.into(), Language::C)
}

pub(crate) fn edits(source: &SourceFile) -> Vec<Edit> {
    let language = language::of(source);
    language
        .edits(source, &language.sites(source), 500, None)
        .unwrap()
}
/// The edited texts, the likeliest first.
fn results(text: &str) -> Vec<String> {
    let edits = edits(&source(text));
    let order = FaultLocations::default()
        .order(&edits)
        .into_iter()
        .filter(|&index| !edits[index].is_probe);
    order.map(|index| edits[index].apply(text)).collect()
}

fn rank_of(results: &[String], piece: &str) -> Option<usize> {
    results.iter().position(|text| text.contains(piece))
}

#[test]
fn no_edit_is_one_that_no_teacher_would_write() {
    let results = results(&edited(
        RIGHT,
        &[
            ("count++", "count = count + 1"),
            ("main(void)", "main(int argc)"),
        ],
    ));
    for absurd in [
        "count + 0",
        "count - 0",
        "+ -1",
        "head < head",
        "count = count;",
        "< argc",
        "node->left > ",
    ] {
        assert_eq!(rank_of(&results, absurd), None, "{absurd}");
    }
    let [bound, unequal] =
        ["head <= tail)", "(head != tail)"].map(|piece| rank_of(&results, piece).unwrap());
    assert!(bound < 50 && unequal > 10 * bound, "{bound} {unequal}");
}

#[test]
fn an_edit_is_spelled_as_the_source_is() {
    let tight = "struct N{struct N*l,*r;};int f(struct N*t,int k){if(t==NULL)return OK;if(k>1)return 0;f(t->l,k);return k-1;}";
    let results = results(tight);
    for piece in ["if(k>1&&t->l==NULL)", "if(f(t->l,k))return OK;"] {
        assert!(rank_of(&results, piece).is_some(), "{piece}");
    }
}

#[test]
fn the_same_slip_on_both_sides_is_one_edit() {
    let wrong = edited(
        RIGHT,
        &[("if (node->left) ", ""), ("if (node->right) ", "")],
    )
    .replace("== 0", "== 0 || !value || !value");
    let right = RIGHT.replace("== 0", "== 0 || !value || !value");
    let both = edits(&source(&wrong))
        .into_iter()
        .find(|edit| edit.apply(&wrong) == right)
        .unwrap();
    assert_eq!(
        (both.description.kind, both.count()),
        (ChangeKind::Guarded, 2)
    );
}

#[test]
fn a_size_grows_to_what_any_input_needs_wherever_it_is_written() {
    let results = results(
        "#define N 9 // room\nint b[1 << 4], a[N], q[5]; int f(int i) { return q[(i + 1) % 5]; }",
    );
    assert!(rank_of(&results, "#define N 500 // room").is_some());
    assert!(rank_of(&results, "q[500]; int f(int i) { return q[(i + 1) % 500]").is_some());
    assert!(rank_of(&results, "b[500]").is_some());
    assert_eq!(
        rank_of(&results, "q[50]").or(rank_of(&results, "<< 500")),
        None
    );
}

#[test]
fn no_edit_uses_a_name_that_is_only_declared_or_writes_to_a_library() {
    let results = results(
        "extern int outer; int least(int); int most(int a) { return a; } int f(int b) { return most(b); }",
    );
    assert!(rank_of(&results, "return f(b)").is_some());
    assert_eq!(
        rank_of(&results, "least(b)").or(rank_of(&results, "(outer)")),
        None
    );

    let text = "import math\nbest = math.inf\nprint(best)\n";
    let edits = edits(&SourceFile::of_bytes(text.into(), Language::Python));
    let adds = |start: &str| {
        edits
            .iter()
            .any(|edit| edit.description.new.starts_with(start))
    };
    assert!(adds("best = ") && !adds("math.inf = "));
}

#[test]
fn an_error_on_no_variants_line_is_put_down_to_those_that_change_its_variables() {
    let variants = [
        "top = null;",
        "t.top = 0;",
        "if (top == t) n++;",
        "top--;",
        "top += 2;",
    ];
    let lines = (2..)
        .zip(variants)
        .map(|(number, code)| format!("/*variant {number}*/ {code}\n"));
    let text = format!("{}r = () -> use(top);", lines.collect::<String>());
    assert_eq!(rewrite::edits_to_blame(&text, &[6]), [0, 3, 4]);
    assert_eq!(rewrite::edits_to_blame(&text, &[2, 6]), [1]);
}

#[test]
fn code_that_goes_with_failure_comes_first_and_code_that_did_not_run_is_left_out() {
    let source = source(
        "int f(int a) { if (a < 1) return 0; if (a < 2) return 1; if (a < 3) return 2; return 3; }",
    );
    let edits = edits(&source);
    let sites = language::of(&source).sites(&source);
    let ran = |tests: &[&str], grade| {
        let counters = sites
            .iter()
            .filter(|site| tests.contains(&site.node.text()));
        Trace::read(
            &counters
                .map(|site| format!("@h {} 1\n", site.counter))
                .join(""),
            grade,
            false,
        )
    };
    let traces = [
        ran(&["a < 1", "a < 2"], Grade::Wrong),
        ran(&["a < 1"], Grade::Right),
    ];
    let order = FaultLocations {
        traces: &traces,
        ..FaultLocations::default()
    }
    .order(&edits);
    let bounds = order
        .iter()
        .map(|&index| &edits[index])
        .filter(|edit| edit.description.new == "<=" && edit.count() == 1);
    let texts = bounds
        .map(|edit| &source.text[edit.patches[0].span.start..][..3])
        .collect_vec();
    assert_eq!(texts, ["< 2", "< 1"]);
}

#[test]
fn a_later_edit_is_told_in_the_users_own_text_and_leaves_an_earlier_one_alone() {
    let find = |text: &str, piece: &str| {
        edits(&source(text))
            .into_iter()
            .find(|edit| edit.apply(text).contains(piece))
            .unwrap()
    };
    let first = find(RIGHT, "value > from");
    let then = first.apply(RIGHT);
    let second = find(&then, "head <= tail")
        .rebased(&[&first], RIGHT)
        .unwrap();
    assert_eq!(
        second.apply(RIGHT),
        RIGHT.replace("head < tail", "head <= tail")
    );
    assert!(
        find(&then, "value < from")
            .rebased(&[&first], RIGHT)
            .is_none()
    );
}

#[test]
fn listing_a_long_function_is_bounded_and_ends_at_the_deadline() {
    let source = source(&format!(
        "int a, b; void f(void) {{ {} }}",
        "a %= 97; b++; a += b;\n".repeat(600)
    ));
    assert!(edits(&source).len() < 20_000);
    let sites = language::of(&source).sites(&source);
    let too_late = language::of(&source).edits(&source, &sites, 0, Some(Instant::now()));
    assert!(too_late.unwrap_err().is_late());
}

#[test]
fn only_a_loop_that_counts_to_a_fixed_bound_is_known_to_end() {
    let loops = [
        ("while (w < 1500000000LL) { h = h * 31; w++; }", true),
        ("for (w = n; w > 0; w -= 2) h++;", true),
        ("while (n--) h++;", true),
        ("for (;;) { if (++w > n) break; }", true),
        ("for (w = 0; w < n; w--) h++;", false),
        ("while (w < n) { w++; n++; }", false),
        ("while (w < n) { if (h) w++; }", false),
        ("while (w < n) { if (h) continue; w++; }", false),
        ("while (n--) scanf(\"%d\", &n);", false),
        ("while (n > 0) h++;", false),
    ];
    for (code, ends) in loops {
        let source = source(&format!("void f(long w, int n, int h) {{ {code} }}"));
        let node = source
            .syntax
            .nodes()
            .find(|&node| nodes::is_loop(node))
            .unwrap();
        assert_eq!(
            loops::counts_to_a_bound(node, &language::of(&source).names(&source)),
            ends,
            "{code}"
        );
    }
}

/// Each slip is spelled with comments, line breaks, brackets, macros and line ends, chosen by a seed.
#[test]
fn spelling_loses_no_edit() {
    let slips = [
        ("value <= to", "value < to"),
        ("= node->right;", "= node->left;"),
        ("while (head", "if (head"),
        ("node->left = read_tree", "read_tree"),
    ];
    let respellings = [
        ("(value == 0)", "((value) == (0))"),
        ("value >= from && ", "(value >= from) /* and */ &&\n  "),
        ("(head < tail)", "( // not yet done\n (head < tail))"),
        (
            "read_tree();\n    node->right",
            "read_tree( /* none */\n);\n    node->right",
        ),
        ("queue[tail++] = node->", "queue[tail++] =\n node->"),
        (
            "int low, high;",
            "int low, high;\n#define SON(x) ((x)->left) // the first\n",
        ),
        ("if (node->right)", "if(\\\n(node->right))"),
    ];
    let mut random = Random::new(1);
    for round in 0..16 {
        let mut texts = [
            RIGHT.to_owned(),
            edited(RIGHT, &[slips[round % slips.len()]]),
        ];
        for (old, new) in respellings.into_iter().filter(|_| random.one_in(2)) {
            texts
                .iter_mut()
                .for_each(|text| *text = text.replace(old, new));
        }
        let line_end = random.pick(&["\n", "\r\n", "\r"]);
        let [right, wrong] = texts.map(|text| source(&text.replace('\n', line_end)));
        let mends = |edit: &Edit| {
            without_spaces(&edit.apply(&wrong.syntax.code)) == without_spaces(&right.syntax.code)
        };
        assert!(edits(&wrong).iter().any(mends), "{}", wrong.text);
        assert_eq!(
            wrong
                .syntax
                .all(Kind::Return)
                .next()
                .map(|node| node.line() >= 10),
            Some(true)
        );
    }
}
