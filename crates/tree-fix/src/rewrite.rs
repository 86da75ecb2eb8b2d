//! Rewrites a source so that it counts its steps, and is any one of many variants at run time.
//!
//! Each variant stands on a line of its own, so a compiler's errors name those to drop.

use itertools::{Itertools, chain};
use tree_judge::SourceFile;

use crate::edit::splice;
use crate::language::{Rewriting, dialect};
use crate::sites::{Site, SiteKind, condition, holder};
use crate::spelling::one_line;
use crate::{ChangeKind, Edit, Patch};

/// The source as it is, with notes on what it does.
pub(crate) const TRACED: usize = 0;
/// The same without notes.
pub(crate) const UNCHANGED: usize = 1;
/// The number of the first edit.
pub(crate) const FIRST_EDIT: usize = 2;
/// Stands before the number of a variant, at the start of its line.
const MARK: &str = "/*variant ";

/// Which variant a line of a rewritten source is, if it is one.
pub(crate) fn variant_on(line: &str) -> Option<usize> {
    line.strip_prefix(MARK)?.split_once('*')?.0.parse().ok()
}

/// The text whose variants are these edits, numbered from [`FIRST_EDIT`].
pub(crate) fn with_variants(source: &SourceFile, sites: &[Site], edits: &[&Edit]) -> String {
    match dialect(source).rewriting {
        Some(how) => {
            Rewriter { source, sites, how, adaptations: (how.adaptations)(source) }.text(edits)
        }
        None => chain(
            [source.text.clone(), source.text.clone()],
            edits.iter().map(|edit| edit.apply(&source.text)),
        )
        .join("\0"),
    }
}

struct Rewriter<'a> {
    source: &'a SourceFile,
    sites: &'a [Site<'a>],
    how: &'a Rewriting,
    adaptations: Vec<Patch>,
}

/// What a variant has at one site.
struct Choice {
    number: usize,
    /// Whether it comes before the site's own code, and not in its place.
    is_added: bool,
    code: String,
}

impl Rewriter<'_> {
    fn text(&self, edits: &[&Edit]) -> String {
        let choices = (FIRST_EDIT..).zip(edits).flat_map(|(number, edit)| {
            let places =
                edit.places.iter().filter_map(|place| Some((place.site?, &place.added))).unique();
            places.map(move |(site, added)| {
                let code = added.clone().unwrap_or_else(|| self.edited(self.sites[site], edit));
                (site, Choice { number, is_added: added.is_some(), code: one_line(&code) })
            })
        });
        let (choices, mut openings, mut closings) =
            (choices.into_group_map(), Vec::new(), Vec::new());
        for (index, &site) in self.sites.iter().enumerate() {
            let ([before, after], span) = (
                self.around(site, choices.get(&index).map_or(&[], Vec::as_slice)),
                site.node.span(),
            );
            if site.kind == SiteKind::End {
                closings.push(Patch::at(span.end - 1, before));
            } else {
                openings.push(Patch::at(span.start, before));
                closings.push(Patch::at(span.end, after));
            }
        }
        // At one place, what ends comes before what starts, and the innermost ends first.
        let code = &self.source.syntax.code;
        splice(code, 0..code.len(), chain!(closings.iter().rev(), &openings, &self.adaptations))
    }

    /// A site's code with an edit. Its conditions count steps, which is enough to end its loops.
    fn edited(&self, site: Site, edit: &Edit) -> String {
        let span = site.node.span();
        let is_inner = |inner: &&Site| {
            inner.kind == SiteKind::Test
                && span.start < inner.node.span().start
                && holder(inner.node).and_then(condition) == Some(inner.node)
        };
        let later =
            &self.sites[self.sites.partition_point(|other| other.node.span().start < span.start)..];
        let tests =
            later.iter().take_while(|inner| inner.node.span().start < span.end).filter(is_inner);
        let (openings, closings): (Vec<_>, Vec<_>) = tests
            .map(|test| {
                (
                    Patch::at(test.node.span().start, format!("{} && (", self.step(*test))),
                    Patch::at(test.node.span().end, ")"),
                )
            })
            .unzip();
        // A deleted statement's patch reaches beyond it, and a moved one takes its comment along.
        let code_of = |patch: &Patch| match edit.change.kind {
            ChangeKind::Moved => {
                patch.text.lines().filter_map(|line| line.split("//").next()).join(" ")
            }
            _ => patch.text.clone(),
        };
        let own = edit
            .patches
            .iter()
            .filter(|patch| patch.span.start <= span.end && span.start <= patch.span.end);
        let own = own
            .map(|patch| {
                Patch::new(
                    patch.span.start.max(span.start)..patch.span.end.min(span.end),
                    code_of(patch),
                )
            })
            .collect_vec();
        let is_apart = |other: &&Patch| {
            own.iter().all(|patch| {
                other.span.end <= patch.span.start || patch.span.end <= other.span.start
            })
        };
        splice(
            &self.source.syntax.code,
            span,
            chain!(&openings, &own, &closings, self.adaptations.iter().filter(is_apart)),
        )
    }

    fn step(&self, site: Site) -> String {
        format!("{}step({})", self.how.prefix, site.counter)
    }

    /// A statement's counts. Each entry into a loop also counts its own rounds, in a local variable,
    /// since a recursion may be in one loop many times at once.
    fn counts(&self, site: Site) -> String {
        let is_owner =
            |other: &&Site| other.as_loop().is_some() && other.as_loop() == site.node.parent();
        let owner =
            (site.node.role() == "body").then(|| self.sites.iter().find(is_owner)).flatten();
        let round = owner.map(|Site { counter, .. }| {
            format!("{}round({counter}, ++tree_fix_{counter})", self.how.prefix)
        });
        chain!(
            [self.step(site)],
            round,
            site.as_loop().map(|_| format!("int tree_fix_{} = 0", site.counter))
        )
        .join("; ")
    }

    /// What goes before and after a site.
    fn around(&self, site: Site, choices: &[Choice]) -> [String; 2] {
        let (added, instead): (Vec<_>, Vec<_>) = choices.iter().partition(|choice| choice.is_added);
        let statements = |choices: &[&Choice], then: &str| {
            let line = |Choice { number, code, .. }: &&Choice| {
                format!(
                    "\n{MARK}{number}*/ if ({}variant == {number}) {{ {code} }}{then}",
                    self.how.prefix
                )
            };
            choices.iter().map(line).join("") + "\n"
        };
        let (step, added) = (self.step(site), statements(&added, ""));
        match site.kind {
            SiteKind::Test => {
                [format!("({step} && ({}!!(", self.values(&instead, "!!")), ")))".to_owned()]
            }
            SiteKind::Initialiser if choices.is_empty() => Default::default(),
            SiteKind::Initialiser => [format!("({}(", self.values(&instead, "")), "))".to_owned()],
            SiteKind::End | SiteKind::Declaration => [format!(" {step}; {added}"), String::new()],
            SiteKind::Statement => [
                format!(
                    "{{ {}; {added} {} if (1 > 0) {{ ",
                    self.counts(site),
                    statements(&instead, " else")
                ),
                format!(" }} {} }}", (self.how.last_word)(site.node)),
            ],
        }
    }

    /// A `?:` that lacks its last part, for the site's own code.
    fn values(&self, choices: &[&Choice], cast: &str) -> String {
        let is_ours = choices
            .iter()
            .map(|choice| format!("({}variant == {})", self.how.prefix, choice.number))
            .join(" | ");
        if choices.is_empty() {
            is_ours
        } else {
            format!("({is_ours}) ? {} : ", self.halves(choices, cast))
        }
    }

    /// Chooses by halving, since g++ takes seconds and a gigabyte for a chain of a hundred `?:`.
    fn halves(&self, choices: &[&Choice], cast: &str) -> String {
        match choices.split_at(choices.len() / 2) {
            ([], [Choice { number, code, .. }]) => format!("\n{MARK}{number}*/ {cast}({code})\n"),
            (low, high) => format!(
                "({}variant < {} ? {} : {})",
                self.how.prefix,
                high[0].number,
                self.halves(low, cast),
                self.halves(high, cast)
            ),
        }
    }
}
