//! Each kind of edit undoes a slip in a right program. Listing edits needs no compiler.

use tree_judge::{Language, SourceFile};
use tree_testkit::edited;

use crate::edit::rules::ChangeKind::{self, *};
use crate::listing_tests::edits;

#[derive(Clone, Copy)]
struct Right {
    language: Language,
    text: &'static str,
}

const C: Right = Right {
    language: Language::C,
    text: include_str!("../programs/count.c"),
};
const CPP: Right = Right {
    language: Language::Cpp,
    text: include_str!("../programs/count.cpp"),
};
const JAVA: Right = Right {
    language: Language::Java,
    text: include_str!("../programs/Main.java"),
};
const PYTHON: Right = Right {
    language: Language::Python,
    text: include_str!("../programs/count.py"),
};

const fn c(text: &'static str) -> Right {
    Right {
        language: Language::C,
        text,
    }
}

const fn python(text: &'static str) -> Right {
    Right {
        language: Language::Python,
        text,
    }
}

/// The kind of an edit, a right program, and the slip that the edit must undo: right text and wrong text.
const SLIPS: &[(ChangeKind, Right, &str, &str)] = &[
    (Operator, C, "value <= to", "value < to"),
    (
        Operator,
        c("#define IN(x) (x >= a && x <= b)\nint a, b;"),
        "&&",
        "||",
    ),
    (Negated, C, "if (inside", "if (!inside"),
    (Replaced, C, "head = 0", "head = 1"),
    (Replaced, C, "value >= from", "value - from >= 0"),
    (
        Replaced,
        c("int order(int a, int b) { return (a > b) - (a < b); }"),
        "(a > b) - (a < b)",
        "a - b",
    ),
    (Mirrored, C, "= node->right;", "= node->left;"),
    (Mirrored, CPP, "read(node->right)", "read(node->left)"),
    (
        Mirrored,
        c(MACROS_FOR_CHILDREN),
        "return R(t)",
        "return L(t)",
    ),
    (Extended, C, "&low, &high", "&low, high"),
    (
        Extended,
        c(r"void f(int c) { while (c != '\n' && c != EOF) c = getchar(); }"),
        " && c != EOF",
        "",
    ),
    (
        Shortened,
        C,
        "if (node->right)",
        "if (node->right && node->left)",
    ),
    (Swapped, C, "value, low, high", "value, high, low"),
    (
        Deleted,
        C,
        "    printf",
        "    puts(\"The count:\");\n    printf",
    ),
    (Added, C, "    node->value = value;\n", ""),
    (Added, PYTHON, "    global count\n", ""),
    (Guarded, C, "if (node->left) queue", "queue"),
    (
        Moved,
        C,
        "    }\n    printf(\"%d\\n\", count);\n",
        "        printf(\"%d\\n\", count);\n    }\n",
    ),
    (
        Moved,
        python(NULL_TEST),
        "    if not t:\n        return\n    t.seen = 1\n",
        "    t.seen = 1\n    if not t:\n        return\n",
    ),
    (ResultUsed, C, "node->left = read_tree", "read_tree"),
    (Repeated, C, "while (head", "if (head"),
    (Text, C, "%d\\n", "%d \\n"),
    (Format, C, "\"%d %d\"", "\"%hd %hd\""),
    (Equals, JAVA, "value.equals(low)", "value == low"),
    (Copied, PYTHON, "numbers[:]", "numbers"),
    (ByReference, CPP, "*&node", "*node"),
    (
        Enlarged,
        c("int main() { char line[5000]; fgets(line, sizeof line, stdin); }"),
        "5000",
        "5",
    ),
    (Retyped, C, "{ int value;", "{ short value;"),
    (
        ResultTested,
        c(ANY),
        "if (is(i)) return 1;",
        "return is(i);",
    ),
    (Swapped, c(WALK), "t && t->key > 0", "t->key > 0 && t"),
    (
        Replaced,
        c(WALK),
        "t->right, depth, sum)",
        "t->right, depth + 1, sum + t->key)",
    ),
    (
        Replaced,
        c(WALK),
        "walk(t->left, depth + 1, sum + t->key);\n    walk(",
        "copy(t->left, depth + 1, sum + t->key);\n    copy(",
    ),
    (Replaced, c(BOUNDS), "LLONG_MIN, LLONG_MAX", "-1000, 1000"),
    (
        Replaced,
        python("best = float(\"inf\")\n"),
        "float(\"inf\")",
        "10**9",
    ),
    (
        Added,
        c(LEAF),
        "    t->left = NULL;\n    t->right = NULL;\n",
        "",
    ),
    (Added, c(COUNTED), "    scanf(\"%d\", &x);\n", ""),
    (
        Deleted,
        c(COUNTED),
        "    return",
        "    for (x = 0; x < 3; x++) printf(\"%d\", x);\n    return",
    ),
    (
        Nested,
        c(BRACES),
        " {\n        a++;\n        b++;\n    }",
        "\n        a++;\n        b++;",
    ),
    (
        Nested,
        python("for x in a:\n    f(x)\n    if x:\n        g(x)\n"),
        "    if x:\n        g",
        "if x:\n    g",
    ),
    (Unnested, PYTHON, "print(count)", "    print(count)"),
    (
        Separated,
        c(ITEMS),
        "if (i > 0) printf(\" \");\n        printf(\"%d\",",
        "printf(\"%d \",",
    ),
    (
        Separated,
        python("a = [1]\nprint(*a)\n"),
        "print(*a)",
        "for x in a:\n    print(x, end=' ')\nprint()",
    ),
    (
        Converted,
        python(TWO_LINES),
        TWO_LINES,
        "a = input().split()\nfor x in input().split(): a += x\n",
    ),
    (
        Unshared,
        python(DEFAULT_LIST),
        "None):\n    if seen is None: seen = []",
        "[]):",
    ),
    (
        Unshared,
        python(CLASS),
        "    def __init__(self):\n        self.sons = []\n",
        "    sons = []\n    def __init__(self):\n",
    ),
    (
        Unshared,
        python("g = [[] for _ in range(n)]\n"),
        "[[] for _ in range(n)]",
        "[[]] * n",
    ),
    (
        RecursionLimit,
        python("import sys\nsys.setrecursionlimit(10000)\nf()\n"),
        "sys.setrecursionlimit(10000)\n",
        "",
    ),
];

const MACROS_FOR_CHILDREN: &str = "struct N { struct N *left, *right; };\n\
    #define L(x) ((x)->left)\n#define R(x) ((x)->right)\n\
    struct N *next(struct N *t) { return R(t); }";
const ANY: &str = "int is(int i) { return i; } int any(void) { for (int i = 0; i < 4; i++) { if (is(i)) return 1; } return 0; }";

const NULL_TEST: &str = "def f(t):\n    if not t:\n        return\n    t.seen = 1\n";
const WALK: &str = "struct N { int key; struct N *left, *right; };
void copy(struct N *t, int depth, int sum) { if (t) copy(t->left, 0, 0); }
void walk(struct N *t, int depth, int sum) {
    if (t && t->key > 0) return;
    walk(t->left, depth + 1, sum + t->key);
    walk(t->right, depth, sum);
}";
const BOUNDS: &str = "#include <limits.h>\nvoid f(long long a, long long b) {}\nint main() { f(LLONG_MIN, LLONG_MAX); }";
const LEAF: &str = "struct N { int key; struct N *left, *right; };
struct N *leaf(int key) {
    struct N *t = malloc(sizeof *t);
    t->left = NULL;
    t->right = NULL;
    return t;
}";
const COUNTED: &str = "int main() {
    int x;
    scanf(\"%d\", &x);
    while (scanf(\"%d\", &x) == 1) x++;
    return 0;
}";
const BRACES: &str =
    "void f(int a, int b) {\n    if (a) {\n        a++;\n        b++;\n    }\n    a--;\n}";
const ITEMS: &str = "void f(int *a, int n) {
    for (int i = 0; i < n; i++) {
        if (i > 0) printf(\" \");
        printf(\"%d\", a[i]);
    }
}";
const TWO_LINES: &str =
    "a = list(map(int, input().split()))\nfor x in map(int, input().split()): a += x\n";
const DEFAULT_LIST: &str = "def f(seen=None):\n    if seen is None: seen = []\n    return seen\n";
const CLASS: &str = "class Node:\n    key = 0\n    def __init__(self):\n        self.sons = []\n        self.key = 1\n";

#[test]
fn an_edit_of_its_kind_undoes_each_slip() {
    for &(kind, right, old, new) in SLIPS {
        let wrong = edited(right.text, &[(old, new)]);
        let edits = edits(&SourceFile::of_bytes(wrong.clone().into(), right.language));
        let fix = edits
            .iter()
            .find(|edit| !edit.is_probe && edit.apply(&wrong) == right.text);
        assert_eq!(
            fix.map(|edit| edit.description.kind),
            Some(kind),
            "`{new}` for `{old}`"
        );
    }
}

#[test]
fn each_kind_has_a_slip() {
    for kind in ChangeKind::ALL {
        assert!(SLIPS.iter().any(|(tested, ..)| tested == kind), "{kind:?}");
    }
}
