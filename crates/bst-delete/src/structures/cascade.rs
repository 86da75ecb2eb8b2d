//! Deletion step by step, as the statement tells it, and as people misremember it. It takes time in
//! proportion to the tree's height, so it serves explanations and tests but not the solver.

use std::iter;

use tree_core::{Links, NodeId, Side, Tree, Visit};

/// One way to delete.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// The subtree that gives a key when there are two.
    pub(crate) preferred: Side,
    /// Whether the node of the deleted key is replaced by its child, if it has only one.
    pub(crate) splices_target: bool,
    /// Whether a node that gave its key is replaced by its child, if it has only one.
    pub(crate) splices_donor: bool,
}

impl Rules {
    pub(crate) const STATEMENT: Self = Self {
        preferred: Side::Left,
        splices_target: false,
        splices_donor: false,
    };
}

/// A node that loses its key.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) visit: Visit,
    /// The subtree that its new key comes from. The last step has none: its node goes.
    pub(crate) takes_from: Option<Side>,
}

/// A search tree that deletions change.
pub(crate) struct SearchTree {
    keys: Vec<i64>,
    pub(crate) links: Links,
}

impl SearchTree {
    pub(crate) fn new(tree: &Tree) -> Self {
        Self {
            keys: tree.values().to_vec(),
            links: tree.links(),
        }
    }

    /// How many nodes it had at the start.
    pub(crate) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(crate) fn key(&self, node: NodeId) -> i64 {
        self.keys[node.index()]
    }

    /// The steps that deleting `key` takes, from its node downwards.
    pub(crate) fn cascade(&self, key: i64, rules: Rules) -> Vec<Step> {
        let root = self.links.root().map(|node| Visit { node, parent: None });
        let towards_key = |node| match key.cmp(&self.key(node)) {
            std::cmp::Ordering::Less => Some(Side::Left),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => Some(Side::Right),
        };
        let mut next = root.map(|root| self.descend(root, towards_key));
        let mut steps = Vec::new();
        let mut splices = rules.splices_target;
        while let Some(visit) = next {
            let sides = [rules.preferred, rules.preferred.other()];
            let mut sides = sides
                .into_iter()
                .filter(|&side| self.child(visit.node, side).is_some());
            let takes_from = sides.next().filter(|_| !splices || sides.next().is_some());
            steps.push(Step { visit, takes_from });
            next = takes_from.and_then(|side| {
                Some(self.descend(self.child(visit.node, side)?, |_| Some(side.other())))
            });
            splices = rules.splices_donor;
        }
        steps
    }

    /// Moves each key up one step, and takes out the last node.
    pub(crate) fn apply(&mut self, cascade: &[Step]) {
        for pair in cascade.windows(2) {
            self.keys[pair[0].visit.node.index()] = self.key(pair[1].visit.node);
        }
        if let Some(Step { visit, .. }) = cascade.last() {
            let heir = self
                .child(visit.node, Side::Left)
                .or(self.child(visit.node, Side::Right));
            self.links.set(visit.parent, heir.map(|heir| heir.node));
        }
    }

    fn child(&self, parent: NodeId, side: Side) -> Option<Visit> {
        self.links.child(parent, side).map(|node| Visit {
            node,
            parent: Some((parent, side)),
        })
    }

    /// Goes down from `top` for as long as `turn` names a side that has a child.
    fn descend(&self, top: Visit, turn: impl Fn(NodeId) -> Option<Side>) -> Visit {
        let path = iter::successors(Some(top), |visit| self.child(visit.node, turn(visit.node)?));
        path.last().unwrap_or(top)
    }
}
