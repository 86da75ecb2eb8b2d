//! The structure of a C, C++, Java or Python source. Only this module walks the parser's trees, and
//! it gives the four grammars one vocabulary.

pub(crate) mod kind;
pub(crate) mod library;
pub(crate) mod node;

use std::ops::Range;

use crate::language::Language;
use crate::syntax::kind::kind_of;
use crate::syntax::library::Library;

pub use self::kind::Kind;
pub use self::node::Node;

/// A longer source is not parsed. The judge takes far less.
const MOST_BYTES: usize = 64 << 10;

#[derive(Clone, Debug)]
struct Entry {
    kind: Kind,
    /// What it is to its parent, such as `condition`.
    role: String,
    span: Range<usize>,
    line: usize,
    parent: Option<usize>,
    /// The index after its last descendant.
    end: usize,
}

/// A parsed source. What the parser cannot follow is of [`Kind::Other`].
#[derive(Clone, Debug)]
pub struct Syntax {
    /// The names of its language's library.
    pub library: &'static Library,
    /// The text with spaces for its comments, byte for byte.
    pub code: String,
    /// Whether the parser has met text that it cannot follow.
    pub(crate) has_errors: bool,
    /// The nodes in preorder, without the comments.
    entries: Vec<Entry>,
}

impl Syntax {
    /// Parses a text. If its language has no grammar here, the result has no nodes.
    pub fn of(text: &str, language: Language) -> Self {
        Self::read(text, language, true)
    }

    fn read(text: &str, language: Language, reads_macros: bool) -> Self {
        let mut syntax = Self {
            library: language.profile().library,
            code: text.to_owned(),
            has_errors: false,
            entries: Vec::new(),
        };
        let Some(tree) = parse(text, language) else {
            return syntax;
        };
        syntax.has_errors = tree.root_node().has_error();
        let mut cursor = tree.walk();
        let mut open = Vec::new();
        loop {
            let node = cursor.node();
            let index = syntax.entries.len();
            let kind = kind_of(node);
            let role = cursor.field_name().unwrap_or_default();
            if kind == Kind::Comment {
                blank(&mut syntax.code, node.byte_range());
            } else {
                let is_field = role == "field" || role == "attribute";
                syntax.entries.push(Entry {
                    kind: if is_field && kind == Kind::Name {
                        Kind::FieldName
                    } else {
                        kind
                    },
                    role: role.to_owned(),
                    span: node.byte_range(),
                    line: node.start_position().row + 1,
                    parent: open.last().copied(),
                    end: index + 1,
                });
                if reads_macros && node.kind() == "preproc_arg" {
                    syntax.read_macro(language);
                }
                if !matches!(kind, Kind::Text | Kind::Null) && cursor.goto_first_child() {
                    open.push(index);
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(parent) = open.pop() else {
                    return syntax;
                };
                syntax.entries[parent].end = syntax.entries.len();
                cursor.goto_parent();
            }
        }
    }

    /// Parses the last entry, which is the body of a macro. The grammar leaves that unread. So it is parsed
    /// as the body of a function, and the nodes that lie within it become its descendants.
    fn read_macro(&mut self, language: Language) {
        const HEAD: &str = "void f(){";
        let top = self.entries.len() - 1;
        let Entry { span, line, .. } = self.entries[top].clone();
        let body = self.code[span.clone()]
            .replace("\\\n", " \n")
            .replace("\\\r\n", " \r\n");
        let inner = Self::read(&format!("{HEAD}{body}\n;}}"), language, false);
        let place = |at: usize| span.start + at - HEAD.len();
        let is_inside =
            |entry: &Entry| HEAD.len() <= entry.span.start && place(entry.span.end) <= span.end;
        let kept = Vec::from_iter(
            (0..inner.entries.len()).filter(|&index| is_inside(&inner.entries[index])),
        );
        let renumbered = |old: usize| top + 1 + kept.partition_point(|&index| index < old);
        for entry in kept.iter().map(|&index| &inner.entries[index]) {
            let parent = entry
                .parent
                .filter(|&parent| is_inside(&inner.entries[parent]));
            self.entries.push(Entry {
                span: place(entry.span.start)..place(entry.span.end),
                line: line + entry.line - 1,
                parent: Some(parent.map_or(top, renumbered)),
                end: renumbered(entry.end),
                ..entry.clone()
            });
        }
        self.entries[top].end = self.entries.len();
        // A comment may follow the body.
        let length = inner.code[HEAD.len()..][..body.len()].trim_end().len();
        if !body[length..].trim().is_empty() {
            blank(&mut self.code, span.start + length..span.end);
        }
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + Clone {
        (0..self.entries.len()).map(|index| Node {
            syntax: self,
            index,
        })
    }

    /// The nodes of one kind.
    pub fn all(&self, kind: Kind) -> impl DoubleEndedIterator<Item = Node<'_>> + Clone {
        self.nodes().filter(move |node| node.kind() == kind)
    }

    /// The code with spaces for its strings too.
    pub(crate) fn without_texts(&self) -> String {
        let mut code = self.code.clone();
        self.all(Kind::Text)
            .for_each(|text| blank(&mut code, text.span()));
        code
    }

    /// The calls of functions or methods with one of these names.
    pub fn calls<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = Node<'a>> {
        self.nodes().filter(|node| node.calls(names))
    }
}

fn parse(text: &str, language: Language) -> Option<tree_sitter::Tree> {
    let grammar = (language.profile().grammar)().filter(|_| text.len() <= MOST_BYTES)?;
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&grammar).ok()?;
    parser.parse(text, None)
}

/// Puts spaces in place of a part of the text. Lines and offsets stay as they are.
pub(crate) fn blank(text: &mut String, span: Range<usize>) {
    let Some(part) = text.get(span.clone()) else {
        return;
    };
    let spaces = part
        .bytes()
        .map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    let spaces: String = spaces.collect();
    text.replace_range(span, &spaces);
}
