//! The structure of a C, C++, Java or Python source. Only this module walks the parser's trees, and
//! it gives the four grammars one vocabulary.

use std::iter;
use std::ops::Range;

use crate::Language;

/// A longer source is not parsed. The judge takes far less.
const MOST_BYTES: usize = 64 << 10;

/// What a piece of source is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the table below defines them")]
pub enum Kind {
    Function,
    Lambda,
    Class,
    Parameter,
    Declaration,
    Field,
    Typedef,
    Define,
    Include,
    Block,
    If,
    Else,
    While,
    For,
    ForEach,
    Return,
    Jump,
    Simple,
    Call,
    Arguments,
    Binary,
    Unary,
    Update,
    Assignment,
    Member,
    Subscript,
    Conditional,
    Brackets,
    Name,
    FieldName,
    TypeName,
    Number,
    Boolean,
    Null,
    Text,
    Comment,
    PointerOf,
    ArrayOf,
    FunctionOf,
    ReferenceOf,
    /// A keyword, an operator or punctuation.
    Token,
    Other,
    Labelled,
}

/// The grammars' names for each kind.
const KINDS: &[(Kind, &str)] = &[
    (Kind::Function, "function_definition method_declaration constructor_declaration"),
    (Kind::Lambda, "lambda_expression lambda"),
    (Kind::Class, "struct_specifier class_specifier class_declaration class_definition"),
    (Kind::Parameter, "parameter_declaration optional_parameter_declaration formal_parameter"),
    (Kind::Declaration, "declaration local_variable_declaration"),
    (Kind::Field, "field_declaration"),
    (Kind::Typedef, "type_definition"),
    (Kind::Define, "preproc_def preproc_function_def"),
    (Kind::Include, "preproc_include"),
    (Kind::Block, "compound_statement block constructor_body module"),
    (Kind::If, "if_statement"),
    (Kind::Else, "else_clause elif_clause"),
    (Kind::While, "while_statement do_statement"),
    (Kind::For, "for_statement"),
    (Kind::ForEach, "for_range_loop enhanced_for_statement"),
    (Kind::Return, "return_statement"),
    (Kind::Jump, "break_statement continue_statement"),
    (Kind::Simple, "expression_statement pass_statement delete_statement global_statement"),
    (Kind::Labelled, "labeled_statement"),
    (Kind::Call, "call_expression method_invocation call"),
    (Kind::Arguments, "argument_list"),
    (Kind::Binary, "binary_expression binary_operator comparison_operator boolean_operator"),
    (Kind::Unary, "unary_expression pointer_expression unary_operator not_operator"),
    (Kind::Update, "update_expression"),
    (Kind::Assignment, "assignment_expression assignment augmented_assignment"),
    (Kind::Member, "field_expression field_access attribute"),
    (Kind::Subscript, "subscript_expression array_access subscript"),
    (Kind::Conditional, "conditional_expression ternary_expression"),
    (Kind::Brackets, "parenthesized_expression condition_clause subscript_argument_list"),
    (Kind::Name, "identifier"),
    (Kind::FieldName, "field_identifier"),
    (Kind::TypeName, "type_identifier"),
    (Kind::Number, "number_literal decimal_integer_literal integer"),
    (Kind::Boolean, "true false"),
    (Kind::Null, "null null_literal none"),
    (Kind::Text, "string_literal raw_string_literal char_literal character_literal string"),
    (Kind::Comment, "comment line_comment block_comment"),
    (Kind::PointerOf, "pointer_declarator"),
    (Kind::ArrayOf, "array_declarator"),
    (Kind::FunctionOf, "function_declarator"),
    (Kind::ReferenceOf, "reference_declarator"),
];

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
#[derive(Clone, Debug, Default)]
pub struct Syntax {
    /// The text with spaces for its comments, byte for byte.
    pub code: String,
    /// In preorder, and without the comments.
    entries: Vec<Entry>,
}

/// A piece of a parsed source.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    syntax: &'a Syntax,
    index: usize,
}

impl Syntax {
    /// Parses a text. That of a language without a grammar has no nodes.
    pub fn of(text: &str, language: Language) -> Self {
        Self::read(text, language, true)
    }

    fn read(text: &str, language: Language, reads_macros: bool) -> Self {
        let mut syntax = Self { code: text.to_owned(), entries: Vec::new() };
        let Some(tree) = parse(text, language) else { return syntax };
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
                    kind: if is_field && kind == Kind::Name { Kind::FieldName } else { kind },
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
                let Some(parent) = open.pop() else { return syntax };
                syntax.entries[parent].end = syntax.entries.len();
                cursor.goto_parent();
            }
        }
    }

    /// The grammar leaves a macro's body unread, which is the last entry. So it is read as the body of
    /// a function, and the nodes that lie within it become its descendants.
    fn read_macro(&mut self, language: Language) {
        const HEAD: &str = "void f(){";
        let top = self.entries.len() - 1;
        let Entry { span, line, .. } = self.entries[top].clone();
        let body = self.code[span.clone()].replace("\\\n", " \n").replace("\\\r\n", " \r\n");
        let inner = Self::read(&format!("{HEAD}{body}\n;}}"), language, false);
        let place = |at: usize| span.start + at - HEAD.len();
        let is_inside =
            |entry: &Entry| HEAD.len() <= entry.span.start && place(entry.span.end) <= span.end;
        let kept = Vec::from_iter(
            (0..inner.entries.len()).filter(|&index| is_inside(&inner.entries[index])),
        );
        let renumbered = |old: usize| top + 1 + kept.partition_point(|&index| index < old);
        for entry in kept.iter().map(|&index| &inner.entries[index]) {
            let parent = entry.parent.filter(|&parent| is_inside(&inner.entries[parent]));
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
        (0..self.entries.len()).map(|index| Node { syntax: self, index })
    }

    /// The nodes of one kind.
    pub fn all(&self, kind: Kind) -> impl DoubleEndedIterator<Item = Node<'_>> + Clone {
        self.nodes().filter(move |node| node.kind() == kind)
    }

    /// The code with spaces for its strings too.
    pub(crate) fn without_texts(&self) -> String {
        let mut code = self.code.clone();
        self.all(Kind::Text).for_each(|text| blank(&mut code, text.span()));
        code
    }

    /// The calls of functions or methods with one of these names.
    pub fn calls<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = Node<'a>> {
        self.nodes().filter(|node| names.contains(&node.called()))
    }
}

fn parse(text: &str, language: Language) -> Option<tree_sitter::Tree> {
    let grammar = (language.profile().grammar)().filter(|_| text.len() <= MOST_BYTES)?;
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&grammar).ok()?;
    parser.parse(text, None)
}

fn kind_of(node: tree_sitter::Node) -> Kind {
    if !node.is_named() {
        return Kind::Token;
    }
    let known = KINDS.iter().find(|(_, names)| names.split(' ').any(|name| name == node.kind()));
    known.map_or(Kind::Other, |&(kind, _)| kind)
}

/// Puts spaces in place of a part of the text. Lines and offsets stay as they are.
pub(crate) fn blank(text: &mut String, span: Range<usize>) {
    let Some(part) = text.get(span.clone()) else { return };
    let spaces = part.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    let spaces: String = spaces.collect();
    text.replace_range(span, &spaces);
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.syntax.entries[self.index]
    }

    /// What it is.
    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    /// Whether it is of this kind.
    pub fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    /// Whether its parent is of this kind.
    pub fn is_in(self, kind: Kind) -> bool {
        self.parent().is_some_and(|parent| parent.is(kind))
    }

    /// What it is to its parent, such as `condition` or `body`. This may be empty.
    pub fn role(self) -> &'a str {
        &self.entry().role
    }

    /// Its bytes in the source's text.
    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    /// The offset of its first byte.
    pub fn start(self) -> usize {
        self.span().start
    }

    /// The offset after its last byte.
    pub fn end(self) -> usize {
        self.span().end
    }

    /// The line on which it starts, from 1.
    pub fn line(self) -> usize {
        self.entry().line
    }

    /// Its text, with spaces for comments.
    pub fn text(self) -> &'a str {
        self.syntax.code.get(self.span()).unwrap_or_default()
    }

    /// The node that holds it.
    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| Self { index, ..self })
    }

    /// Itself, and then each node that holds it.
    pub fn upwards(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.parent())
    }

    /// Itself or the nearest node that holds it, of this kind.
    pub fn within(self, kind: Kind) -> Option<Self> {
        self.upwards().find(|node| node.kind() == kind)
    }

    /// Itself, and all that it holds.
    pub fn downwards(self) -> impl Iterator<Item = Self> + Clone {
        (self.index..self.entry().end).map(move |index| Self { index, ..self })
    }

    /// Those of them that are of one kind.
    pub fn all(self, kind: Kind) -> impl Iterator<Item = Self> + Clone {
        self.downwards().filter(move |node| node.is(kind))
    }

    /// Its children, with the tokens.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let at = move |index| (index < self.entry().end).then_some(Self { index, ..self });
        iter::successors(at(self.index + 1), move |child| at(child.entry().end))
    }

    /// Its children, without the tokens.
    pub fn parts(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|child| child.kind() != Kind::Token)
    }

    /// Its first child with this role.
    pub fn part(self, role: &str) -> Option<Self> {
        self.children().find(|child| child.role() == role)
    }

    /// The first of its own tokens, which in an expression is the operator.
    pub fn operator(self) -> Option<Self> {
        self.children().find(|child| child.is(Kind::Token))
    }

    /// The text of that, or nothing.
    pub fn sign(self) -> &'a str {
        self.operator().map_or("", Self::text)
    }

    /// For a call, the bare name of the function or method.
    pub fn callee(self) -> Option<Self> {
        let whole = self.part("name").or(self.part("function"));
        whole.filter(|_| self.is(Kind::Call))?.downwards().last()
    }

    /// The text of that, or nothing.
    pub fn called(self) -> &'a str {
        self.callee().map_or("", Self::text)
    }

    /// For a call, its arguments.
    pub fn arguments(self) -> impl Iterator<Item = Self> + Clone {
        self.part("arguments").into_iter().flat_map(Self::parts)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}
