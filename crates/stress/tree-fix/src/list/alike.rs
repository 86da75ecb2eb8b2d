//! Joins the same edit at places that are alike, such as the left and the right branch, into one.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use crate::edit::description::{Description, Edit};
use crate::edit::rules::{self, ChangeKind, Circumstance, Rank};
use crate::source::names::Names;
use crate::source::patch::splice;
use crate::source::sites::{self, Site, SiteKind};
use crate::source::tokens::tokens;

/// Longer code is not compared.
const MOST_BYTES: usize = 200;
/// Of the edits that are alike at one place, this many are joined to others.
const MOST_AT_ONE_PLACE: usize = 2;
const MOST_PLACES: usize = 8;

/// What edits that are alike have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pattern {
    /// The change, with its names made general.
    text: String,
    /// Whether the edit is also tried at each two neighbouring places, and not only at all of them.
    joins_neighbours: bool,
}

impl Pattern {
    fn everywhere(text: String) -> Self {
        Self {
            text,
            joins_neighbours: false,
        }
    }

    fn also_in_pairs(text: String) -> Self {
        Self {
            text,
            joins_neighbours: true,
        }
    }
}

/// A pattern that an edit fits, and a number that stands for the edit's place.
type Match = (Pattern, usize);

/// For each set of edits that are alike: the edit at all their places, and at each two neighbouring ones.
pub(crate) fn joined_edits(edits: &[Edit], sites: &[Site], names: &Names) -> Vec<Edit> {
    let mut sets: BTreeMap<Pattern, BTreeMap<usize, Vec<&Edit>>> = BTreeMap::new();
    for (index, edit) in edits.iter().enumerate().filter(|(_, edit)| !edit.is_probe) {
        let as_a_twin = pattern_of_twins(edit, names).map(|pattern| (pattern, index));
        for (pattern, place) in chain(matches(edit, sites, names), as_a_twin) {
            sets.entry(pattern)
                .or_default()
                .entry(place)
                .or_default()
                .push(edit);
        }
    }
    let mut results = Vec::new();
    for (pattern, places) in sets
        .iter()
        .filter(|(_, it)| (2..=MOST_PLACES).contains(&it.len()))
    {
        results.extend(joined(&places.values().map(|edits| edits[0]).collect_vec()));
        if pattern.joins_neighbours {
            let choices = places
                .values()
                .map(|edits| edits.iter().take(MOST_AT_ONE_PLACE));
            let pairs = choices
                .tuple_windows()
                .flat_map(|(here, there)| here.cartesian_product(there));
            results.extend(pairs.filter_map(|(one, other)| joined(&[one, other])));
        }
    }
    results
        .into_iter()
        .unique_by(|edit| edit.patches.clone())
        .collect()
}

fn joined(edits: &[&Edit]) -> Option<Edit> {
    // Several of the edits may add the same `#include`.
    let patches = edits
        .iter()
        .flat_map(|edit| edit.patches.clone())
        .unique()
        .collect_vec();
    let are_apart = patches
        .iter()
        .array_combinations()
        .all(|[one, other]| !one.overlaps(other));
    let places = edits.iter().flat_map(|edit| edit.places.clone()).collect();
    let last_rule = edits
        .iter()
        .map(|edit| edit.rule)
        .max_by_key(|rule| rule.rank)?;
    let rule = last_rule.given(Circumstance::SeveralPlaces);
    are_apart.then(|| Edit {
        patches,
        places,
        rule,
        ..edits[0].clone()
    })
}

fn matches(edit: &Edit, sites: &[Site], names: &Names) -> Vec<Match> {
    use ChangeKind::{ByReference, Converted, Enlarged, Equals, Format, Moved, Retyped, Unshared};
    let Description { kind, old, new } = &edit.description;
    let place = edit.patches[0].span.start;
    let patterns = match kind {
        // Arrays of one size often belong together.
        Enlarged => vec![
            Pattern::everywhere(format!("{kind:?}")),
            Pattern::everywhere(format!("{kind:?} {old}")),
        ],
        Retyped => vec![Pattern::also_in_pairs(format!("{kind:?} {new}"))],
        ByReference | Converted | Equals | Unshared => {
            vec![Pattern::also_in_pairs(format!("{kind:?}"))]
        }
        Format | Moved => Vec::new(),
        _ if edit.rule.rank == Rank::Remote => Vec::new(),
        _ => {
            let as_a_literal = pattern_of_literals(edit).map(|pattern| (pattern, place));
            let as_a_call = pattern_of_calls(edit, names).map(|pattern| (pattern, place));
            return chain!(match_of_code(edit, sites, names), as_a_literal, as_a_call).collect();
        }
    };
    patterns
        .into_iter()
        .map(|pattern| (pattern, place))
        .collect()
}

/// The same literal changes in the same way wherever it stands, and so does the name of a function that
/// should be the caller's own. A lower bound goes with its upper one.
fn pattern_of_literals(edit: &Edit) -> Option<Pattern> {
    let Description { kind, old, new } = &edit.description;
    let [old, new] = [old, new].map(|code| code.trim_start_matches('-').replace("MIN", "MAX"));
    // The digits 0 and 1 have too many meanings for that.
    let is_a_number = old.starts_with(|first: char| first.is_ascii_digit()) && old.len() > 1;
    let is_a_literal = *kind == ChangeKind::Text || is_a_number || old.contains("MAX");
    let is_a_callee = edit.rule == rules::OWN_FUNCTION;
    (is_a_literal || is_a_callee).then(|| Pattern::everywhere(format!("{kind:?} {old} → {new}")))
}

/// All the calls of one function of a library may have to go, whatever their arguments.
fn pattern_of_calls(edit: &Edit, names: &Names) -> Option<Pattern> {
    let (callee, _) = edit.description.old.split_once('(')?;
    let is_a_call = edit.rule == rules::DELETED_STATEMENT && tokens(callee).count() == 1;
    let is_of_a_library = is_a_call && !is_name(callee.trim(), names);
    is_of_a_library.then(|| Pattern::everywhere(format!("without {}", callee.trim())))
}

/// A plain statement and its mirror image may both be missing at one gap.
fn pattern_of_twins(edit: &Edit, names: &Names) -> Option<Pattern> {
    let place = &edit.places[0];
    let statement = place
        .added
        .as_ref()
        .filter(|statement| !statement.starts_with("if"))?;
    if edit.rule.rank > Rank::Likely {
        return None;
    }
    let general = tokens(statement)
        .map(|token| first_twin(token, names))
        .join(" ");
    Some(Pattern::everywhere(format!(
        "at {}: {general}",
        place.site?
    )))
}

/// The statement or test that holds an edit, before and after it. Its names are numbered in order.
fn match_of_code(edit: &Edit, sites: &[Site], names: &Names) -> Option<Match> {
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
    let old_names = tokens(old)
        .filter(|token| is_name(token, names))
        .unique()
        .collect_vec();
    let general = |token: &str| match old_names.iter().position(|name| *name == token) {
        Some(number) => format!("#{number}"),
        None => general_name(token, place.span.start, names),
    };
    let [old, new] = [old, &new].map(|code| tokens(code).map(general).join(" "));
    let pattern = Pattern::also_in_pairs(format!("{:?} {old} → {new}", edit.description.kind));
    Some((pattern, node.start() + usize::from(is_after_the_node)))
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
    match names
        .find(token, at)
        .filter(|declared| is_inner(declared.node))
    {
        Some(variable) => format!("local {}", variable.of_type),
        None => first_twin(token, names).to_owned(),
    }
}

/// A name or its twin, whichever comes first in the alphabet. Any other token stays as it is.
fn first_twin<'a>(token: &'a str, names: &Names<'a>) -> &'a str {
    let twin = token
        .starts_with(char::is_alphabetic)
        .then(|| names.twin(token))
        .flatten();
    twin.map_or(token, |twin| twin.min(token))
}
