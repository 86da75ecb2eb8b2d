//! Wrong approaches that `stress` can name.

use itertools::Itertools;
use tree_cases::Mistake;

use crate::input::Input;

pub(crate) const ALL: &[Mistake<Input>] = &[
    Mistake {
        description: "it still finds a value that has been deleted. Such a value is not in the \
                      tree, so print 0.",
        output: |input| output(input, |_| true),
    },
    Mistake {
        description: "it still finds a value that was deleted along with an ancestor. A deletion \
                      takes the whole subtree, so print 0 for every value that was in it.",
        output: |input| output(input, |was_named| !was_named),
    },
];

/// The output of a program that finds a deleted node if `still_finds` says so. That function
/// is told whether an earlier deletion named the node itself.
fn output(Input { tree, nodes, .. }: &Input, still_finds: fn(bool) -> bool) -> String {
    let sizes = tree.subtree_sizes();
    let mut is_gone = vec![false; tree.len()];
    let lines = nodes.iter().enumerate().map(|(step, &node)| match node {
        Some(top) if !is_gone[top.index()] || still_finds(nodes[..step].contains(&node)) => {
            is_gone[top.index()..][..sizes[top.index()] as usize].fill(true);
            let rest = tree.inorder().filter(|node| !is_gone[node.index()]);
            rest.map(|node| format!("{} ", tree.value(node))).join("") + "\n"
        }
        _ => "0\n".to_owned(),
    });
    lines.collect()
}
