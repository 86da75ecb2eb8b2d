//! Chooses what to show of a large tree, and puts stand-ins for the rest.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::iter;

use itertools::Itertools;

use crate::figure::{Content, Figure, Mark, Node};
use crate::sketch::Sketch;

/// A step along the way from the root to a mark costs 1. Any other step costs this much.
const DETOUR: usize = 4;

impl Sketch {
    /// Keeps everything if there are at most `most` nodes. Otherwise it keeps half as many, since
    /// each may bring a stand-in.
    pub(crate) fn crop(&self, most: usize) -> Figure {
        let count = self.entries.len();
        let kept = if count <= most {
            (0..count).collect()
        } else {
            self.nearest(most / 2)
        };
        let mut figure = Figure::default();
        // For each ancestor of the entry at hand: its index, and the node that shows or hides it.
        let mut ancestors: Vec<(usize, usize)> = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            while ancestors
                .pop_if(|(above, _)| Some(*above) != self.parent(index))
                .is_some()
            {}
            let parent = ancestors.last().map(|&(_, node)| node);
            let is_binary_leaf = entry.side.is_some()
                && (index + 1 == count || self.parent(index + 1) != Some(index));
            let is_parent_shown = parent.is_none_or(|node| !figure.nodes[node].is_stand_in());
            let side = entry.side.filter(|_| is_parent_shown);
            let holding = |content| Node {
                content,
                mark: entry.mark,
                side,
                children: Vec::new(),
                place: entry.place,
            };
            // A stand-in for one leaf would take more room than the leaf.
            let node = if kept.contains(&index) || is_binary_leaf && is_parent_shown {
                figure.add(parent, holding(Content::Value(entry.value)))
            } else {
                figure.hide(parent, holding(Content::LeftOut(0)))
            };
            ancestors.push((index, node));
        }
        figure
    }

    /// The `wanted` entries nearest to the root and to the first and last marked entries.
    fn nearest(&self, wanted: usize) -> BTreeSet<usize> {
        let count = self.entries.len();
        let mut sizes = vec![1u32; count];
        for index in (0..count).rev() {
            if let Some(parent) = self.parent(index) {
                sizes[parent] += sizes[index];
            }
        }
        let end = |index: usize| index + sizes[index] as usize;
        let marked = self
            .entries
            .iter()
            .positions(|entry| entry.mark != Mark::None);
        let focuses = marked
            .minmax()
            .into_option()
            .map_or(vec![], |(a, b)| vec![a, b]);

        let starts = iter::once(0).chain(focuses.iter().copied());
        let mut frontier: BinaryHeap<_> = starts.map(|index| Reverse((0, index))).collect();
        let mut kept = BTreeSet::new();
        while kept.len() < wanted
            && let Some(Reverse((cost, index))) = frontier.pop()
        {
            if !kept.insert(index) {
                continue;
            }
            let is_sibling =
                |&next: &usize| next < count && self.parent(next) == self.parent(index);
            let first_child = Some(index + 1).filter(|&child| child < end(index));
            let right_child = first_child.map(end).filter(|&child| child < end(index));
            let next_sibling = Some(end(index)).filter(is_sibling);
            for next in [self.parent(index), first_child, right_child, next_sibling] {
                let Some(next) = next else { continue };
                let leads_to_mark = focuses
                    .iter()
                    .any(|focus| (next..end(next)).contains(focus));
                frontier.push(Reverse((
                    cost + if leads_to_mark { 1 } else { DETOUR },
                    next,
                )));
            }
        }
        kept
    }
}

impl Figure {
    fn siblings(&mut self, parent: Option<usize>) -> &mut Vec<usize> {
        parent.map_or(&mut self.roots, |parent| &mut self.nodes[parent].children)
    }

    fn add(&mut self, parent: Option<usize>, node: Node) -> usize {
        let index = self.nodes.len();
        self.nodes.push(node);
        self.siblings(parent).push(index);
        index
    }

    /// Counts a hidden node in the stand-in above it or just before it. If there is none, `fresh` becomes one.
    fn hide(&mut self, parent: Option<usize>, fresh: Node) -> usize {
        let before = self
            .siblings(parent)
            .last()
            .copied()
            .filter(|_| fresh.side.is_none());
        let mark = fresh.mark;
        let found = parent
            .into_iter()
            .chain(before)
            .find(|&node| self.nodes[node].is_stand_in());
        let index = found.unwrap_or_else(|| self.add(parent, fresh));
        let stand_in = &mut self.nodes[index];
        if let Content::LeftOut(count) = &mut stand_in.content {
            *count += 1;
        }
        if stand_in.mark != mark {
            stand_in.mark = Mark::None;
        }
        index
    }
}
