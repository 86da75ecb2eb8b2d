//! Finds where a source uses something that we know only by its name in a library.

use tree_judge::{Kind, Node, SourceFile};

/// The word that the student typed for a name such as `java.io.File.delete` or `__open64_2`.
pub(super) fn find<'a>(name: &str, source: &'a SourceFile) -> Option<Node<'a>> {
    let parts = name
        .rsplit(['.', ':'])
        .filter(|part| !["", "std", "java"].contains(part));
    let mut spellings = parts.flat_map(|part| [part, without_decoration(part)]);
    let mention = spellings.find_map(|spelling| {
        let is_a_word = |node: &Node| {
            matches!(
                node.kind(),
                Kind::Name | Kind::TypeName | Kind::FieldName | Kind::Token
            )
        };
        let mentions = source
            .syntax
            .nodes()
            .filter(is_a_word)
            .filter(|it| is_spelled(it.text(), spelling));
        mentions.min_by_key(|&mention| (is_only_named(mention), !has_a_file_name(mention)))
    });
    mention.or_else(|| longest_call_within(name, source))
}

/// A header may turn a call into that of a longer name, as `signal` into `__sysv_signal`.
fn longest_call_within<'a>(name: &str, source: &'a SourceFile) -> Option<Node<'a>> {
    let callees = source
        .syntax
        .all(Kind::Call)
        .filter_map(|call| call.part("function"));
    let is_a_part = |callee: &Node| name.split('_').any(|part| part == callee.text());
    callees
        .filter(is_a_part)
        .max_by_key(|callee| callee.text().len())
}

/// A library adds to the names that it is called by.
fn without_decoration(name: &str) -> &str {
    let name = name.trim_start_matches('_').trim_end_matches("_chk");
    name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '_')
}

/// `fstream` stands for all the file streams of C++.
fn is_spelled(word: &str, spelling: &str) -> bool {
    word == spelling || spelling == "fstream" && word.ends_with(spelling)
}

/// Whether a word stands in an import or a prototype.
fn is_only_named(word: Node) -> bool {
    word.role() == "declarator"
        || word
            .upwards()
            .any(|outer| ["import", "from"].contains(&outer.sign()))
}

/// A class such as `PrintWriter` is harmless unless it is given a file.
fn has_a_file_name(word: Node) -> bool {
    let arguments = word.parent().and_then(|call| call.part("arguments"));
    arguments.is_some_and(|list| list.text().contains('"') || list.text().contains("File("))
}
