//! delete-subtree, as the statement says it. Paste this file into the judge as it is.

use std::io::{self, BufWriter, Read, Write};

struct Node {
    value: i64,
    /// The left and the right child, as indices into the list of nodes.
    children: [Option<usize>; 2],
}

/// Node 0 is a stand-in whose left child is the root, so that every real node has a parent.
fn read_tree(numbers: &mut impl Iterator<Item = i64>) -> Vec<Node> {
    let mut nodes = vec![Node {
        value: 0,
        children: [None, None],
    }];
    let mut open_places = vec![(0, 0)];
    while let Some((parent, side)) = open_places.pop() {
        let value = numbers.next().expect("the tree is unfinished");
        if value != 0 {
            let id = nodes.len();
            nodes.push(Node {
                value,
                children: [None, None],
            });
            nodes[parent].children[side] = Some(id);
            open_places.push((id, 1));
            open_places.push((id, 0));
        }
    }
    nodes
}

/// Cuts off the subtree at `value`. False if no node that is still in the tree holds it.
fn delete(nodes: &mut [Node], value: i64) -> bool {
    let mut waiting = vec![0];
    while let Some(parent) = waiting.pop() {
        for side in 0..2 {
            if let Some(child) = nodes[parent].children[side] {
                if nodes[child].value == value {
                    nodes[parent].children[side] = None;
                    return true;
                }
                waiting.push(child);
            }
        }
    }
    false
}

fn write_inorder(nodes: &[Node], output: &mut impl Write) -> io::Result<()> {
    let mut ancestors = Vec::new();
    let mut next = nodes[0].children[0];
    loop {
        while let Some(id) = next {
            ancestors.push(id);
            next = nodes[id].children[0];
        }
        let Some(id) = ancestors.pop() else {
            return writeln!(output);
        };
        write!(output, "{} ", nodes[id].value)?;
        next = nodes[id].children[1];
    }
}

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut numbers = input
        .split_whitespace()
        .map(|word| word.parse().expect("not an integer"));
    let mut nodes = read_tree(&mut numbers);
    let count = numbers.next().expect("the count is missing");

    let mut output = BufWriter::new(io::stdout().lock());
    for value in numbers.take(count as usize) {
        if delete(&mut nodes, value) {
            write_inorder(&nodes, &mut output)?;
        } else {
            writeln!(output, "0")?;
        }
    }
    output.flush()
}
