//! path-sum, as the statement says it. Paste this file into the judge as it is.

use std::io::{self, Read};

struct Node {
    value: i128,
    first_child: Option<usize>,
    next_sibling: Option<usize>,
}

/// The nodes in preorder; the first one is the root.
fn read_tree(numbers: &mut impl Iterator<Item = i128>) -> Vec<Node> {
    enum Place {
        Root,
        FirstChildOf(usize),
        NextSiblingOf(usize),
    }
    let mut nodes: Vec<Node> = Vec::new();
    let mut open_places = vec![Place::Root];
    while let Some(place) = open_places.pop() {
        let value = numbers.next().expect("the tree is unfinished");
        if value == 0 {
            continue;
        }
        let id = nodes.len();
        nodes.push(Node {
            value,
            first_child: None,
            next_sibling: None,
        });
        match place {
            Place::Root => {}
            Place::FirstChildOf(parent) => nodes[parent].first_child = Some(id),
            Place::NextSiblingOf(sibling) => nodes[sibling].next_sibling = Some(id),
        }
        open_places.push(Place::NextSiblingOf(id));
        open_places.push(Place::FirstChildOf(id));
    }
    nodes
}

/// Depth first, and children before siblings, so that leaves come from left to right.
fn find_path(nodes: &[Node], target: i128) -> Option<Vec<i128>> {
    // Each node still to visit, with the values of its ancestors.
    let mut waiting = if nodes.is_empty() {
        vec![]
    } else {
        vec![(0, vec![])]
    };
    while let Some((id, mut path)) = waiting.pop() {
        let node = &nodes[id];
        if let Some(sibling) = node.next_sibling {
            waiting.push((sibling, path.clone()));
        }
        path.push(node.value);
        let sum: i128 = path.iter().sum();
        if node.first_child.is_none() && sum == target {
            return Some(path);
        }
        if let Some(child) = node.first_child {
            waiting.push((child, path));
        }
    }
    None
}

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut numbers = input
        .split_whitespace()
        .map(|word| word.parse().expect("not an integer"));
    let nodes = read_tree(&mut numbers);
    let target = numbers.next().expect("the target is missing");

    match find_path(&nodes, target) {
        Some(path) => path.iter().for_each(|value| print!("{value} ")),
        None => print!("0"),
    }
    println!();
    Ok(())
}
