//! The places of a source at which steps are counted and variants are chosen.

use std::ops::Range;

use tree_judge::{Kind, Language, Node, SourceFile};

/// Names by which a program opens or removes a file, or starts a process.
const OUTSIDE: &str = "fopen freopen open creat unlink rename rmdir mkdir system popen fork execl execlp execv \
    execvp ifstream ofstream fstream filesystem File Files FileReader FileWriter FileInputStream \
    FileOutputStream RandomAccessFile ProcessBuilder Runtime os shutil subprocess Path";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    /// A statement, which may be a block.
    Statement,
    /// A declaration, before which a statement can stand.
    Declaration,
    Condition,
    Initialiser,
    /// The end of a block.
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) place: Place,
    pub(crate) node: Node<'a>,
}

pub(crate) fn is_statement(node: Node) -> bool {
    use Kind::{Block, For, ForEach, If, Jump, Return, Simple, While};
    matches!(node.kind(), Block | If | While | For | ForEach | Return | Jump | Simple)
}

pub(crate) fn is_loop(node: Node) -> bool {
    matches!(node.kind(), Kind::While | Kind::For | Kind::ForEach)
}

pub(crate) fn is_in_block(node: Node) -> bool {
    node.parent().is_some_and(|parent| parent.kind() == Kind::Block)
}

/// The expression without the brackets around it.
pub(crate) fn bare(mut node: Node<'_>) -> Node<'_> {
    while let Some(inner) = node.parts().last().filter(|_| node.kind() == Kind::Brackets) {
        node = inner;
    }
    node
}

/// The condition of an `if` or a loop.
pub(crate) fn condition(node: Node<'_>) -> Option<Node<'_>> {
    let is_test = matches!(node.kind(), Kind::If | Kind::Else | Kind::While | Kind::For);
    let whole = node.part("condition").filter(|_| is_test)?;
    let inner = if whole.kind() == Kind::Brackets { whole.parts().last()? } else { whole };
    (inner.kind() != Kind::Declaration).then_some(inner)
}

/// Whether a node opens or removes a file, or starts a process.
pub(crate) fn reaches_outside(node: Node) -> bool {
    node.downwards().any(|inner| {
        // C's `remove` takes one argument, and a student's own function of that name takes more.
        let is_removal = inner
            .part("function")
            .is_some_and(|name| ["remove", "std::remove"].contains(&name.text()));
        is_removal
            && inner.arguments().count() == 1
            && inner.arguments().any(|path| path.kind() != Kind::Member)
            || matches!(inner.kind(), Kind::Name | Kind::TypeName)
                && OUTSIDE.split_whitespace().any(|name| name == inner.text())
    })
}

/// All sites, each before those that it holds, but for the end of a block.
pub(crate) fn of(source: &SourceFile) -> Vec<Site<'_>> {
    let (language, mut sites) = (source.language, Vec::new());
    let is_closed = |node: Node| match node.kind() {
        Kind::Lambda => language == Language::Java,
        // Nothing may come before the call of another constructor, and no count in a constant.
        Kind::Function => {
            node.children().any(|part| part.text() == "constexpr")
                || language == Language::Java
                    && node.part("type").is_none()
                    && ["this(", "super("].iter().any(|call| node.text().contains(call))
        }
        _ => false,
    };
    for node in source.syntax.nodes().filter(|node| node.kind() != Kind::Token) {
        let is_code = language == Language::Python || node.within(Kind::Function).is_some();
        if !is_code || node.upwards().any(is_closed) {
            continue;
        }
        // A macro such as `rep(i, n)` that heads a loop looks like a statement without its `;`.
        if node.kind() == Kind::Simple
            && language != Language::Python
            && !node.text().ends_with(';')
        {
            continue;
        }
        let mut add = |place, node| sites.push(Site { place, node });
        let parent = node.parent();
        let is_body =
            node.role() == "body" && parent.is_some_and(|parent| parent.kind() == Kind::Other);
        // The body of a `switch` or a `try` must stay a block as it is.
        if is_statement(node) && !(is_body && language != Language::Python) && parent.is_some() {
            add(Place::Statement, node);
        } else if node.kind() == Kind::Declaration && is_in_block(node) {
            add(Place::Declaration, node);
        } else if node.role() == "value"
            && parent.is_some_and(|parent| parent.role() == "declarator")
            && !node.text().starts_with(['{', '(', '"'])
            && node.kind() != Kind::Lambda
        {
            add(Place::Initialiser, node);
        }
        if node.kind() == Kind::Block
            && node
                .parts()
                .last()
                .is_some_and(|last| !matches!(last.kind(), Kind::Return | Kind::Jump))
        {
            add(Place::End, node);
        }
        if let Some(test) = condition(node) {
            add(Place::Condition, test);
        }
    }
    sites
}

/// The index of the smallest site that holds these bytes.
pub(crate) fn holding(
    sites: &[Site],
    span: &Range<usize>,
    is_wanted: impl Fn(Place) -> bool,
) -> Option<usize> {
    let holds =
        |site: &Site| site.node.span().start <= span.start && span.end <= site.node.span().end;
    let found =
        sites.iter().enumerate().rev().filter(|(_, site)| is_wanted(site.place) && holds(site));
    found.min_by_key(|(_, site)| site.node.span().len()).map(|(index, _)| index)
}
