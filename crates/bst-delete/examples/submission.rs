//! bst-delete, as the statement says it. Paste this file into the judge as it is.

use std::collections::VecDeque;
use std::io::{self, Read};

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// A place where a node can hang: a parent and one of its sides.
type Place = (usize, usize);

/// Node 0 is a stand-in whose left child is the root, so that every real node has a place.
struct Tree {
    keys: Vec<i64>,
    children: Vec<[Option<usize>; 2]>,
}

impl Tree {
    fn at(&self, (parent, side): Place) -> Option<usize> {
        self.children[parent][side]
    }

    /// The place where `key` is, or where it would go.
    fn find(&self, key: i64) -> Place {
        let mut place = (0, LEFT);
        while let Some(node) = self.at(place).filter(|&node| self.keys[node] != key) {
            place = (node, if key < self.keys[node] { LEFT } else { RIGHT });
        }
        place
    }

    /// Inserting the keys of a preorder in their order rebuilds the tree.
    fn insert(&mut self, key: i64) {
        let (parent, side) = self.find(key);
        self.children[parent][side] = Some(self.keys.len());
        self.keys.push(key);
        self.children.push([None, None]);
    }

    fn delete(&mut self, key: i64) {
        let mut place = self.find(key);
        while let Some(node) = self.at(place) {
            let side = match self.children[node] {
                [None, None] => break,
                [Some(_), _] => LEFT,
                [None, _] => RIGHT,
            };
            // One step to that side, then as far as possible to the other: the nearest key.
            place = (node, side);
            while let Some(donor) = self.at(place) {
                if self.children[donor][1 - side].is_none() {
                    self.keys[node] = self.keys[donor];
                    break;
                }
                place = (donor, 1 - side);
            }
        }
        self.children[place.0][place.1] = None;
    }

    fn level_order(&self) -> Vec<String> {
        let mut keys = Vec::new();
        let mut queue: VecDeque<usize> = self.at((0, LEFT)).into_iter().collect();
        while let Some(node) = queue.pop_front() {
            keys.push(self.keys[node].to_string());
            queue.extend(self.children[node].iter().flatten());
        }
        keys
    }
}

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut words = input.split_whitespace();
    let mut next = || {
        words
            .next()
            .and_then(|word| word.parse().ok())
            .expect("a number is missing")
    };

    let mut tree = Tree {
        keys: vec![0],
        children: vec![[None, None]],
    };
    for _ in 0..next() {
        tree.insert(next());
    }
    for _ in 0..next() {
        tree.delete(next());
    }
    println!("{}", tree.level_order().join(" "));
    Ok(())
}
