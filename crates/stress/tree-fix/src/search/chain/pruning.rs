//! Cuts a fix down to what it needs. Each smaller chain must pass a whole run too.

use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::edit::rules::ChangeKind;
use crate::search::chain::{FixSearch, Link, Verifier};
use crate::search::round::Round;

/// With less time left, a fix is shown as it is. The deadline would lose it.
const LEAST_TIME_LEFT: Duration = Duration::from_secs(5);

impl FixSearch<'_> {
    pub(super) fn pruned<V: Verifier>(
        &self,
        verifier: &mut V,
        links: Vec<Link>,
        round: &Round,
    ) -> Result<Vec<Link>, V::Error> {
        let mut links = with_one_growth(links);
        // The chain is known to fail without its last link.
        for index in (0..links.len() - 1).rev() {
            let mut fewer = links.clone();
            fewer.remove(index);
            if self.has_time()
                && round.program.text_passes(self.builder, self.text(&fewer))?
                && self.passes(verifier, &fewer)?
            {
                links = fewer;
            }
        }
        self.without_needless_growth(verifier, links)
    }

    /// Keeps the size of each array that need not grow.
    fn without_needless_growth<V: Verifier>(
        &self,
        verifier: &mut V,
        mut links: Vec<Link>,
    ) -> Result<Vec<Link>, V::Error> {
        let Some(growth) = links.iter().position(enlarges) else {
            return Ok(links);
        };
        // A growth has one patch for each of its places.
        for place in (0..links[growth].edit.count()).rev() {
            let mut fewer = links.clone();
            let edit = &mut fewer[growth].edit;
            edit.patches.remove(place);
            edit.places.remove(place);
            let Some(first) = edit.patches.first() else {
                break;
            };
            edit.description.old = self.builder.source.text[first.span.clone()].to_owned();
            edit.description.new = first.text.clone();
            if self.has_time() && self.passes(verifier, &fewer)? {
                links = fewer;
            }
        }
        Ok(links)
    }

    pub(super) fn has_time(&self) -> bool {
        Instant::now() + LEAST_TIME_LEFT < self.settings.deadline
    }

    fn passes<V: Verifier>(&self, verifier: &mut V, links: &[Link]) -> Result<bool, V::Error> {
        verifier.passes(self.text(links), &self.known_examples(links))
    }
}

fn enlarges(link: &Link) -> bool {
    link.edit.description.kind == ChangeKind::Enlarged
}

/// Joins all the links that enlarge arrays into the first of them.
fn with_one_growth(mut links: Vec<Link>) -> Vec<Link> {
    let Some(first) = links.iter().position(enlarges) else {
        return links;
    };
    let later = links
        .extract_if(first + 1.., |link| enlarges(link))
        .collect_vec();
    for Link { edit, .. } in later {
        links[first].edit.patches.extend(edit.patches);
        links[first].edit.places.extend(edit.places);
    }
    links
}
