//! Joins the same edit at places that are alike, such as the left and the right branch, into one.

use std::collections::BTreeMap;

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::splice;
use crate::names::Names;
use crate::rank::Rank;
use crate::sites::{self, Site, SiteKind};
use crate::spelling::tokens;
use crate::{Change, ChangeKind, Edit};

/// Longer code is not compared.
const MOST_BYTES: usize = 200;
/// Of the edits that are alike at one place, this many are joined to others.
const MOST_AT_ONE_PLACE: usize = 2;
const MOST_PLACES: usize = 8;

/// For each set of edits that are alike: each at two neighbouring places, and at all places.
pub(crate) fn groups(edits: &[Edit], sites: &[Site], names: &Names) -> Vec<Edit> {
    let mut sets: BTreeMap<String, BTreeMap<usize, Vec<&Edit>>> = BTreeMap::new();
    for edit in edits.iter().filter(|edit| !edit.is_probe) {
        if let Some((likeness, place)) = likeness(edit, sites, names) {
            sets.entry(likeness).or_default().entry(place).or_default().push(edit);
        }
    }
    let mut groups = Vec::new();
    for places in sets.values().filter(|places| (2..=MOST_PLACES).contains(&places.len())) {
        if places.len() > 2 {
            groups.extend(joined(&places.values().map(|edits| edits[0]).collect_vec()));
        }
        let choices = places.values().map(|edits| edits.iter().take(MOST_AT_ONE_PLACE));
        let pairs = choices.tuple_windows().flat_map(|(here, there)| here.cartesian_product(there));
        groups.extend(pairs.filter_map(|(a, b)| joined(&[a, b])));
    }
    groups
}

fn joined(edits: &[&Edit]) -> Option<Edit> {
    let patches = edits.iter().flat_map(|edit| edit.patches.clone()).collect_vec();
    let are_apart = patches.iter().array_combinations().all(|[a, b]| !a.overlaps(b));
    let places = edits.iter().flat_map(|edit| edit.places.clone()).collect();
    let rank = edits.iter().map(|edit| edit.rank).max()?.later(1);
    are_apart.then(|| Edit { patches, places, rank, ..edits[0].clone() })
}

/// A text that is the same for edits that are alike, and an offset that stands for the place.
fn likeness(edit: &Edit, sites: &[Site], names: &Names) -> Option<(String, usize)> {
    use ChangeKind::{ByReference, Enlarged, Equals, Format, Moved, Retyped};
    let (Change { kind, new, .. }, place) = (&edit.change, &edit.places[0]);
    match kind {
        Enlarged | Retyped => return Some((format!("{kind:?} {new}"), place.span.start)),
        ByReference | Equals => return Some((format!("{kind:?}"), place.span.start)),
        Format | Moved => return None,
        _ if edit.rank > Rank::Unlikely => return None,
        _ => {}
    }
    let wanted = [SiteKind::Statement, SiteKind::Declaration, SiteKind::Test];
    let site =
        if place.added.is_some() { place.site } else { sites::holding(sites, &place.span, wanted) };
    let (node, is_end) = (sites[site?].neighbour(), sites[site?].kind == SiteKind::End);
    let old = Some(node.text()).filter(|text| text.len() <= MOST_BYTES)?;
    let new = match &place.added {
        Some(statement) => format!("{} {statement}", u8::from(is_end)),
        None => splice(&names.source.syntax.code, node.span(), &edit.patches),
    };
    let known = tokens(old).filter(|token| is_name(token, names)).unique().collect_vec();
    let general = |token: &str| match known.iter().position(|name| *name == token) {
        Some(index) => format!("#{index}"),
        None => general_name(token, place.span.start, names),
    };
    let [old, new] = [old, &new].map(|code| tokens(code).map(general).join(" "));
    Some((format!("{kind:?} {old} → {new}"), node.start() + usize::from(is_end)))
}

/// Whether a token is one of the source's own names, or a key that has a twin.
fn is_name(token: &str, names: &Names) -> bool {
    names.called(token).next().is_some()
        || token.starts_with(['"', '\'']) && names.twin(token).is_some()
}

/// What a name that an edit brings has in common with the one that a like place would get: twins
/// are the same, and so are variables of one type that belong to an inner block.
fn general_name(token: &str, at: usize, names: &Names) -> String {
    let is_inner = |name: Node| name.upwards().filter(|outer| outer.is(Kind::Block)).count() > 1;
    match names.find(token, at).filter(|declared| is_inner(declared.node)) {
        _ if !token.starts_with(char::is_alphabetic) => token.to_owned(),
        Some(variable) => format!("local {}", variable.of_type),
        None => names.twin(token).map_or(token, |twin| twin.min(token)).to_owned(),
    }
}
