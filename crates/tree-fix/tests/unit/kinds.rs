//! Each kind of edit undoes a slip in a right program. Listing edits needs no compiler.

use tree_judge::{Language, SourceFile};
use tree_testkit::edited;

use crate::ChangeKind::{self, *};
use crate::listing_tests::edits;

#[derive(Clone, Copy)]
struct Right {
    language: Language,
    text: &'static str,
}

const C: Right = Right { language: Language::C, text: include_str!("../programs/count.c") };
const CPP: Right = Right { language: Language::Cpp, text: include_str!("../programs/count.cpp") };
const JAVA: Right = Right { language: Language::Java, text: include_str!("../programs/Main.java") };
const PYTHON: Right =
    Right { language: Language::Python, text: include_str!("../programs/count.py") };

const fn c(text: &'static str) -> Right {
    Right { language: Language::C, text }
}

/// The kind of an edit, a right program, and the slip that the edit must undo: right text and wrong text.
const SLIPS: &[(ChangeKind, Right, &str, &str)] = &[
    (Operator, C, "value <= to", "value < to"),
    (Operator, c("#define IN(x) (x >= a && x <= b)\nint a, b;"), "&&", "||"),
    (Negated, C, "if (inside", "if (!inside"),
    (Replaced, C, "head = 0", "head = 1"),
    (Mirrored, C, "= node->right;", "= node->left;"),
    (Mirrored, CPP, "read(node->right)", "read(node->left)"),
    (Mirrored, c(MACROS_FOR_CHILDREN), "return R(t)", "return L(t)"),
    (Extended, C, "&low, &high", "&low, high"),
    (Shortened, C, "if (node->right)", "if (node->right && node->left)"),
    (Swapped, C, "value, low, high", "value, high, low"),
    (Deleted, C, "    printf", "    puts(\"The count:\");\n    printf"),
    (Added, C, "    node->value = value;\n", ""),
    (Added, PYTHON, "    global count\n", ""),
    (Guarded, C, "if (node->left) queue", "queue"),
    (
        Moved,
        C,
        "    }\n    printf(\"%d\\n\", count);\n",
        "        printf(\"%d\\n\", count);\n    }\n",
    ),
    (Moved, PYTHON, "print(count)", "    print(count)"),
    (ResultUsed, C, "node->left = read_tree", "read_tree"),
    (Repeated, C, "while (head", "if (head"),
    (Text, C, "%d\\n", "%d \\n"),
    (Format, C, "\"%d %d\"", "\"%hd %hd\""),
    (Equals, JAVA, "value.equals(low)", "value == low"),
    (Copied, PYTHON, "numbers[:]", "numbers"),
    (ByReference, CPP, "*&node", "*node"),
    (Enlarged, c("int main() { char line[500]; fgets(line, sizeof line, stdin); }"), "500", "5"),
    (Retyped, C, "{ int value;", "{ short value;"),
    (ResultTested, c(ANY), "if (is(i)) return 1;", "return is(i);"),
];

const MACROS_FOR_CHILDREN: &str = "struct N { struct N *left, *right; };\n\
    #define L(x) ((x)->left)\n#define R(x) ((x)->right)\n\
    struct N *next(struct N *t) { return R(t); }";
const ANY: &str =
    "int is(int); int any(void) { for (int i = 0; i < 4; i++) { if (is(i)) return 1; } return 0; }";

#[test]
fn an_edit_of_its_kind_undoes_each_slip() {
    for &(kind, right, old, new) in SLIPS {
        let wrong = edited(right.text, &[(old, new)]);
        let edits = edits(&SourceFile::of_bytes(wrong.clone().into(), right.language));
        let fix = edits.iter().find(|edit| !edit.is_probe && edit.apply(&wrong) == right.text);
        assert_eq!(fix.map(|edit| edit.change.kind), Some(kind), "`{new}` for `{old}`");
    }
}

#[test]
fn each_kind_has_a_slip() {
    for kind in ChangeKind::ALL {
        assert!(SLIPS.iter().any(|(tested, ..)| tested == kind), "{kind:?}");
    }
}
