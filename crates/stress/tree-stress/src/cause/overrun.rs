//! What the source adds about an access outside a block: how the block was allocated, and how it is used.

use itertools::Itertools;
use tree_judge::{Cause, Finding, Frame, Kind, SourceFile};

/// More about an access outside a block of memory.
#[derive(Clone, Copy, Debug)]
pub enum Overrun {
    /// The block was allocated by a `sizeof`, and is as large as a pointer.
    SizeOfAPointer {
        /// Its bytes.
        size: u64,
    },
    /// The block is used as an array.
    Item {
        /// The bytes of one item.
        width: u64,
        /// The index that was used.
        index: i64,
        /// How many items fit.
        length: u64,
    },
}

pub(crate) fn of(finding: &Finding, source: &SourceFile) -> Option<Overrun> {
    let Cause::OutsideBlock { size, width, .. } = finding.cause else {
        return None;
    };
    let on = |frame: Option<&Frame>| {
        let line = frame.map(|frame| frame.line);
        source
            .syntax
            .nodes()
            .filter(move |node| Some(node.line()) == line)
    };
    let allocations = on(finding.allocated.as_ref()).filter(|call| call.allocates());
    let mut sizes = allocations.filter_map(|call| call.arguments().exactly_one().ok());
    if sizes.any(|size| size.sign() == "sizeof") {
        return (size == size_of::<usize>() as u64).then_some(Overrun::SizeOfAPointer { size });
    }
    // The width of a field is not that of the item that holds it.
    let items = on(finding.frames.first())
        .filter(|node| node.is(Kind::Subscript))
        .collect_vec();
    let is_indexed = !items.is_empty() && !items.iter().any(|item| item.is_in(Kind::Member));
    let width = width.filter(|&width| is_indexed && size.is_multiple_of(width))?;
    Some(Overrun::Item {
        width,
        index: finding.index()?,
        length: size / width,
    })
}
