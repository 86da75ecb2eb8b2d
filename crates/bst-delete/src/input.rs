//! The input: the keys of a search tree, and the keys to delete.

use std::ops::Range;

use itertools::Itertools;
use tree_core::{InputError, ListPlaces, Noun, Placed, Reader, Source, Tree, sort_by_value, tr};

use crate::structures::build::{self, Repeat};
use crate::structures::parallel;

/// The statement allows this many keys.
pub(crate) const MOST_KEYS: usize = 100;
const KEYS: Noun = Noun("key", "keys");
const DELETIONS: Noun = Noun("key to delete", "keys to delete");

/// A search tree, and keys that are each in it when their turn comes.
pub struct Input {
    pub(crate) tree: Tree,
    /// The first keys as they were typed, for an explanation.
    pub(crate) first_keys: Vec<i64>,
    /// The index of the first key that kept the input from being a preorder.
    pub(crate) out_of_preorder: Option<usize>,
    /// For each deletion, how many of the tree's keys are smaller.
    pub(crate) ranks: Vec<u32>,
    /// The tree's keys in rising order.
    pub(crate) sorted_keys: Vec<i64>,
    /// For each node, how many of the tree's keys are smaller.
    pub(crate) inorder_ranks: Vec<u32>,
    pub(crate) key_places: ListPlaces,
    pub(crate) deletion_places: ListPlaces,
}

impl Input {
    /// The keys to delete, in order.
    pub(crate) fn deletions(&self) -> Vec<i64> {
        self.ranks
            .iter()
            .map(|&rank| self.sorted_keys[rank as usize])
            .collect()
    }
}

pub(crate) fn read_tree(reader: &mut Reader) -> Result<Tree, InputError> {
    let keys = reader.list(KEYS)?;
    let places = keys.places();
    Ok(search_tree(keys.values, places, reader)?.0)
}

pub(crate) fn read(source: &Source) -> Result<Input, InputError> {
    let mut reader = Reader::new(source);
    let mut keys = reader.list(KEYS)?;
    let mut deletions = reader.last_list(DELETIONS)?;
    let first_keys = keys.values.iter().take(MOST_KEYS).copied().collect();
    let key_places = keys.places();
    let deletion_places = deletions.places();
    let (sorted_deletions, built) = parallel::both(
        deletions.values.len(),
        || sort_by_value(std::mem::take(&mut deletions.values)),
        || {
            search_tree(std::mem::take(&mut keys.values), key_places, &reader)
                .map(|built| (in_order(&built.0), built))
        },
    );
    let ((inorder_ranks, sorted_keys), (tree, out_of_preorder)) = built?;
    let place = |index| deletion_places.item(source, index);
    let ranks = ranks(&sorted_keys, &sorted_deletions)
        .map_err(|deletion| reader.blame(absent(deletion, &sorted_deletions, place)))?;
    Ok(Input {
        tree,
        first_keys,
        out_of_preorder,
        ranks,
        sorted_keys,
        inorder_ranks,
        key_places,
        deletion_places,
    })
}

fn search_tree(
    keys: Vec<i64>,
    places: ListPlaces,
    reader: &Reader,
) -> Result<(Tree, Option<usize>), InputError> {
    build::search_tree(keys).map_err(
        |Repeat {
             key,
             positions: (first, second),
         }| {
            let place = |index| places.item(reader.source(), index);
            let error = InputError::new(tr!("the key {key} is given twice", key))
                .at(place(second), tr!("and again here"))
                .at(place(first), tr!("first here"));
            reader.blame(error.hint(tr!("the keys of a search tree must be distinct")))
        },
    )
}

/// Each node's rank, and the keys by rank.
fn in_order(tree: &Tree) -> (Vec<u32>, Vec<i64>) {
    let ranks = tree.inorder_ranks();
    let mut keys = vec![0; tree.len()];
    tree.values()
        .iter()
        .zip(&ranks)
        .for_each(|(&key, &rank)| keys[rank as usize] = key);
    (ranks, keys)
}

/// Each deletion's rank, or the first deletion whose key is not there. Sorting the deletions and
/// merging reads memory in order, where a binary search for each would not.
fn ranks(sorted_keys: &[i64], sorted_deletions: &[Placed]) -> Result<Vec<u32>, Placed> {
    let mut ranks = vec![0; sorted_deletions.len()];
    let mut rank = 0;
    let mut first_absent: Option<Placed> = None;
    for &deletion in sorted_deletions {
        rank += sorted_keys[rank..]
            .iter()
            .take_while(|&&key| key < deletion.value())
            .count();
        if sorted_keys.get(rank) == Some(&deletion.value()) {
            ranks[deletion.position()] = rank as u32;
            rank += 1;
        } else if first_absent.is_none_or(|first| deletion.position() < first.position()) {
            first_absent = Some(deletion);
        }
    }
    first_absent.map_or(Ok(ranks), Err)
}

fn absent(deletion: Placed, all: &[Placed], place: impl Fn(usize) -> Range<usize>) -> InputError {
    let key = deletion.value();
    let index = deletion.position();
    match all
        .iter()
        .find(|other| other.value() == key && other.position() < index)
    {
        Some(earlier) => InputError::new(tr!(
            "cannot delete the key {key}: an earlier deletion took it",
            key
        ))
        .at(place(index), tr!("no longer in the tree"))
        .at(place(earlier.position()), tr!("deleted here")),
        None => InputError::new(tr!(
            "cannot delete the key {key}: it is not in the tree",
            key
        ))
        .at(place(index), ""),
    }
}

/// An input in the judge's layout.
pub(crate) fn text(keys: &[i64], deletions: &[i64]) -> String {
    let part = |list: &[i64]| format!("{}\n{}\n", list.len(), list.iter().format(" "));
    part(keys) + &part(deletions)
}
