//! One vocabulary for the nodes of the four grammars.

/// What a piece of source is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    (
        Kind::Function,
        "function_definition method_declaration constructor_declaration",
    ),
    (Kind::Lambda, "lambda_expression lambda"),
    (
        Kind::Class,
        "struct_specifier class_specifier class_declaration class_definition",
    ),
    (
        Kind::Parameter,
        "parameter_declaration optional_parameter_declaration formal_parameter",
    ),
    (Kind::Declaration, "declaration local_variable_declaration"),
    (Kind::Field, "field_declaration"),
    (Kind::Typedef, "type_definition"),
    (Kind::Define, "preproc_def preproc_function_def"),
    (Kind::Include, "preproc_include"),
    (
        Kind::Block,
        "compound_statement block constructor_body module",
    ),
    (Kind::If, "if_statement"),
    (Kind::Else, "else_clause elif_clause"),
    (Kind::While, "while_statement do_statement"),
    (Kind::For, "for_statement"),
    (Kind::ForEach, "for_range_loop enhanced_for_statement"),
    (Kind::Return, "return_statement"),
    (Kind::Jump, "break_statement continue_statement"),
    (
        Kind::Simple,
        "expression_statement pass_statement delete_statement global_statement",
    ),
    (Kind::Labelled, "labeled_statement"),
    (Kind::Call, "call_expression method_invocation call"),
    (Kind::Arguments, "argument_list"),
    (
        Kind::Binary,
        "binary_expression binary_operator comparison_operator boolean_operator",
    ),
    (
        Kind::Unary,
        "unary_expression pointer_expression unary_operator not_operator",
    ),
    (Kind::Update, "update_expression"),
    (
        Kind::Assignment,
        "assignment_expression assignment augmented_assignment",
    ),
    (Kind::Member, "field_expression field_access attribute"),
    (
        Kind::Subscript,
        "subscript_expression array_access subscript",
    ),
    (
        Kind::Conditional,
        "conditional_expression ternary_expression",
    ),
    (
        Kind::Brackets,
        "parenthesized_expression condition_clause subscript_argument_list",
    ),
    (Kind::Name, "identifier"),
    (Kind::FieldName, "field_identifier"),
    (Kind::TypeName, "type_identifier"),
    (
        Kind::Number,
        "number_literal decimal_integer_literal integer",
    ),
    (Kind::Boolean, "true false"),
    (Kind::Null, "null null_literal none"),
    (
        Kind::Text,
        "string_literal raw_string_literal char_literal character_literal string",
    ),
    (Kind::Comment, "comment line_comment block_comment"),
    (Kind::PointerOf, "pointer_declarator"),
    (Kind::ArrayOf, "array_declarator"),
    (Kind::FunctionOf, "function_declarator"),
    (Kind::ReferenceOf, "reference_declarator"),
];

pub(super) fn kind_of(node: tree_sitter::Node) -> Kind {
    if !node.is_named() {
        return Kind::Token;
    }
    let known = KINDS
        .iter()
        .find(|(_, names)| names.split(' ').any(|name| name == node.kind()));
    known.map_or(Kind::Other, |&(kind, _)| kind)
}
