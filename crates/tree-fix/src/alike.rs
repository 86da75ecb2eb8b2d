//! Joins the same edit at places that are alike, such as the left and the right branch, into one.

use std::collections::BTreeMap;

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::Edit;
use crate::names::Names;
use crate::patch::splice;
use crate::rules::{ChangeKind, Circumstance, Rank};
use crate::sites::{self, Site, SiteKind};
use crate::tokens::tokens;

/// Longer code is not compared.
const MOST_BYTES: usize = 200;
/// Of the edits that are alike at one place, this many are joined to others.
const MOST_AT_ONE_PLACE: usize = 2;
const MOST_PLACES: usize = 8;

/// What edits that are alike have in common, and where one of them is.
struct Pattern {
    /// The change, with its names made general.
    text: String,
    /// An offset that stands for the place.
    place: usize,
}

/// For each set of edits that are alike: the edit at all their places, and at each two neighbouring ones.
pub(crate) fn joined_edits(edits: &[Edit], sites: &[Site], names: &Names) -> Vec<Edit> {
    let mut sets: BTreeMap<String, BTreeMap<usize, Vec<&Edit>>> = BTreeMap::new();
    for edit in edits.iter().filter(|edit| !edit.is_probe) {
        if let Some(Pattern { text, place }) = pattern(edit, sites, names) {
            sets.entry(text).or_default().entry(place).or_default().push(edit);
        }
    }
    let mut results = Vec::new();
    for places in sets.values().filter(|places| (2..=MOST_PLACES).contains(&places.len())) {
        if places.len() > 2 {
            results.extend(joined(&places.values().map(|edits| edits[0]).collect_vec()));
        }
        let choices = places.values().map(|edits| edits.iter().take(MOST_AT_ONE_PLACE));
        let pairs = choices.tuple_windows().flat_map(|(here, there)| here.cartesian_product(there));
        results.extend(pairs.filter_map(|(one, other)| joined(&[one, other])));
    }
    results
}

fn joined(edits: &[&Edit]) -> Option<Edit> {
    let patches = edits.iter().flat_map(|edit| edit.patches.clone()).collect_vec();
    let are_apart = patches.iter().array_combinations().all(|[one, other]| !one.overlaps(other));
    let places = edits.iter().flat_map(|edit| edit.places.clone()).collect();
    let last_rule = edits.iter().map(|edit| edit.rule).max_by_key(|rule| rule.rank)?;
    let rule = last_rule.given(Circumstance::SeveralPlaces);
    are_apart.then(|| Edit { patches, places, rule, ..edits[0].clone() })
}

fn pattern(edit: &Edit, sites: &[Site], names: &Names) -> Option<Pattern> {
    use ChangeKind::{ByReference, Enlarged, Equals, Format, Moved, Retyped};
    let kind = edit.change.kind;
    let place = edit.places[0].span.start;
    match kind {
        Enlarged | Retyped => {
            Some(Pattern { text: format!("{kind:?} {}", edit.change.new), place })
        }
        ByReference | Equals => Some(Pattern { text: format!("{kind:?}"), place }),
        Format | Moved => None,
        _ if edit.rule.rank == Rank::Remote => None,
        _ => pattern_of_code(edit, sites, names),
    }
}

/// The statement or test that holds an edit, before and after it. Its names are numbered in order.
fn pattern_of_code(edit: &Edit, sites: &[Site], names: &Names) -> Option<Pattern> {
    use SiteKind::{Declaration, End, Statement, Test};
    let place = &edit.places[0];
    let index = match place.added {
        Some(_) => place.site?,
        None => sites::holding(sites, &place.span, [Statement, Declaration, Test])?,
    };
    let node = sites[index].neighbour();
    let is_after_the_node = sites[index].kind == End;
    let old = Some(node.text()).filter(|text| text.len() <= MOST_BYTES)?;
    let new = match &place.added {
        Some(statement) => format!("{} {statement}", u8::from(is_after_the_node)),
        None => splice(&names.source.syntax.code, node.span(), &edit.patches),
    };
    let old_names = tokens(old).filter(|token| is_name(token, names)).unique().collect_vec();
    let general = |token: &str| match old_names.iter().position(|name| *name == token) {
        Some(number) => format!("#{number}"),
        None => general_name(token, place.span.start, names),
    };
    let [old, new] = [old, &new].map(|code| tokens(code).map(general).join(" "));
    Some(Pattern {
        text: format!("{:?} {old} → {new}", edit.change.kind),
        place: node.start() + usize::from(is_after_the_node),
    })
}

/// Whether a token is one of the source's own names, or a key that has a twin.
fn is_name(token: &str, names: &Names) -> bool {
    let is_a_key = token.starts_with(['"', '\'']) && names.twin(token).is_some();
    names.called(token).next().is_some() || is_a_key
}

/// The general form of a name that an edit brings. Twins have the same form, and so do variables of one
/// type that belong to an inner block.
fn general_name(token: &str, at: usize, names: &Names) -> String {
    if !token.starts_with(char::is_alphabetic) {
        return token.to_owned();
    }
    let is_inner = |name: Node| name.upwards().filter(|outer| outer.is(Kind::Block)).count() > 1;
    match names.find(token, at).filter(|declared| is_inner(declared.node)) {
        Some(variable) => format!("local {}", variable.of_type),
        None => names.twin(token).map_or(token, |twin| twin.min(token)).to_owned(),
    }
}
