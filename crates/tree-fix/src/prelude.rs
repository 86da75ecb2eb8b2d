//! What a rewritten C or C++ source reads first: the helper's functions, and its own headers.

use itertools::Itertools;
use tree_judge::{Kind, Language, Node, SourceFile};

const HELPER: &str = "extern int tree_fix_variant; int tree_fix_step(int), tree_fix_read(int, int); void tree_fix_round(int, unsigned);";
const EVERYTHING: &str = "bits/stdc++.h";
/// Each header that may stand in for `bits/stdc++.h`, with the names that call for it. One without
/// any is always there.
const HEADERS: &str = "cstdio cstdlib cstring climits cstdint cctype cassert algorithm \
    iostream:cin,cout,cerr,ios,endl string:string,to_string vector:vector queue:queue,priority_queue stack:stack \
    deque:deque list:list map:map,multimap set:set,multiset unordered_map:unordered_map unordered_set:unordered_set \
    sstream:stringstream,istringstream,ostringstream functional:function,greater array:array tuple:tuple,tie \
    memory:unique_ptr,shared_ptr numeric:accumulate,iota bitset:bitset cmath:pow,sqrt,log2,fabs";

/// The directives that the prelude takes over. In C, a macro before them may change what they declare.
pub(crate) fn includes(source: &SourceFile) -> impl Iterator<Item = Node<'_>> {
    source.syntax.all(Kind::Include).filter(|_| source.language == Language::Cpp)
}

/// With `is_lean`, only the likely parts of `bits/stdc++.h` are read, which takes a fraction of the time.
pub(crate) fn of(source: &SourceFile, is_lean: bool) -> String {
    if source.language != Language::Cpp {
        return HELPER.to_owned();
    }
    let words = source
        .syntax
        .code
        .split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    let needed = HEADERS.split_whitespace().filter_map(|entry| match entry.split_once(':') {
        Some((header, names)) => {
            names.split(',').any(|name| words.clone().contains(&name)).then_some(header)
        }
        None => Some(entry),
    });
    let lean = needed.map(|header| format!("#include <{header}>")).join("\n");
    let mut lines = includes(source)
        .map(|line| if is_lean && line.text().contains(EVERYTHING) { &lean } else { line.text() });
    format!("{}\nextern \"C\" {{ {HELPER} }}\n", lines.join("\n"))
}

pub(crate) fn can_be_lean(source: &SourceFile) -> bool {
    includes(source).any(|line| line.text().contains(EVERYTHING))
}
