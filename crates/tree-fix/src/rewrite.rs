//! Rewrites a source so that it counts its steps, and is any one of many variants at run time.
//!
//! Each variant stands on a line of its own, so a compiler's errors name those to drop.

use itertools::{Itertools, chain};
use tree_judge::SourceFile;

use crate::edit::splice;
use crate::language::{Rewriting, dialect};
use crate::nodes::{condition, holder};
use crate::sites::{Site, SiteKind};
use crate::spelling::{one_line, tokens, written_names};
use crate::{ChangeKind, Edit, Patch};

/// The source as it is, with notes on what it does.
pub(crate) const TRACED: usize = 0;
/// The same without notes.
pub(crate) const UNCHANGED: usize = 1;
/// The number of the first edit.
pub(crate) const FIRST_EDIT: usize = 2;
/// Stands before the number of a variant, at the start of its line.
const MARK: &str = "/*variant ";

/// The edits to blame for errors on these lines of a rewritten source, counted from 0: those that
/// stand there, or else those that change a variable which is used there, as Java's lambdas forbid.
pub(crate) fn edits_on(text: &str, lines: &[usize]) -> Vec<usize> {
    let number = |line: &str| {
        let (number, _) = line.strip_prefix(MARK)?.split_once('*')?;
        number.parse::<usize>().ok()?.checked_sub(FIRST_EDIT)
    };
    let named =
        (1..).zip(text.lines()).filter_map(|(at, line)| lines.contains(&at).then_some(line));
    let (used, there) = (named.clone().flat_map(tokens).collect_vec(), named.filter_map(number));
    let changes = |line: &&str| written_names(line).any(|name| used.contains(&name));
    match there.collect_vec() {
        none if none.is_empty() => text.lines().filter(changes).filter_map(number).collect(),
        there => there,
    }
}

/// The text whose variants are these edits, numbered from [`FIRST_EDIT`].
pub(crate) fn with_variants(source: &SourceFile, sites: &[Site], edits: &[&Edit]) -> String {
    let Some(how) = dialect(source).rewriting else {
        let edited = edits.iter().map(|edit| edit.apply(&source.text));
        return chain(vec![source.text.clone(); FIRST_EDIT], edited).join("\0");
    };
    Rewriter { source, sites, how, adaptations: (how.adaptations)(source) }.text(edits)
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
        let mut choices = self.sites.iter().map(|_| Vec::new()).collect_vec();
        for (number, edit) in (FIRST_EDIT..).zip(edits) {
            let places = edit.places.iter().filter_map(|place| Some((place.site?, &place.added)));
            for (site, added) in places.unique() {
                let code = added.clone().unwrap_or_else(|| self.edited(self.sites[site], edit));
                choices[site].push(Choice {
                    number,
                    is_added: added.is_some(),
                    code: one_line(&code),
                });
            }
        }
        let (mut openings, mut closings) = (Vec::new(), Vec::new());
        for (&site, choices) in self.sites.iter().zip(choices) {
            let [before, after] = self.around(site, choices);
            if site.kind == SiteKind::End {
                closings.push(Patch::at(site.node.end() - 1, before));
            } else {
                openings.push(Patch::before(site.node, before));
                closings.push(Patch::after(site.node, after));
            }
        }
        // At one place, what ends comes before what starts, and the innermost ends first.
        let code = &self.source.syntax.code;
        splice(code, 0..code.len(), chain!(closings.iter().rev(), &openings, &self.adaptations))
    }

    /// A site's code with an edit. Its conditions count steps, which is enough to end its loops.
    fn edited(&self, site: Site, edit: &Edit) -> String {
        let (start, end) = (site.node.start(), site.node.end());
        let later = &self.sites[self.sites.partition_point(|other| other.node.start() <= start)..];
        let inner = later.iter().take_while(|inner| inner.node.start() < end);
        let tests = inner.filter(|inner| condition(holder(inner.node)) == Some(inner.node));
        let opening = |test: &Site| Patch::before(test.node, format!("{} && (", self.step(*test)));
        let (openings, closings): (Vec<_>, Vec<_>) =
            tests.map(|test| (opening(test), Patch::after(test.node, ")"))).unzip();
        // A deleted statement's patch reaches beyond it, and a moved one takes its comment along.
        let clipped = |Patch { span, text }: &Patch| {
            let mut lines = text.lines().filter_map(|line| line.split("//").next());
            let code = if edit.change.kind == ChangeKind::Moved { &lines.join(" ") } else { text };
            Patch::new(span.start.max(start)..span.end.min(end), code)
        };
        let own =
            edit.patches.iter().filter(|patch| patch.span.start <= end && start <= patch.span.end);
        let own = own.map(clipped).collect_vec();
        let apart =
            self.adaptations.iter().filter(|other| !own.iter().any(|own| own.overlaps(other)));
        splice(&self.source.syntax.code, start..end, chain!(&openings, &own, &closings, apart))
    }

    fn step(&self, site: Site) -> String {
        format!("{}step({})", self.how.prefix, site.counter)
    }

    /// A statement's counts. Each entry into a loop also counts its own rounds, in a local variable,
    /// since a recursion may be in one loop many times at once.
    fn counts(&self, site: Site) -> String {
        let around = site.node.parent().filter(|_| site.node.role() == "body");
        let owner = around.and_then(|_| self.sites.iter().find(|other| other.as_loop() == around));
        let round =
            owner.map(|it| format!("{}round({1}, ++tree_fix_{1})", self.how.prefix, it.counter));
        let rounds = site.as_loop().map(|_| format!("int tree_fix_{} = 0", site.counter));
        chain!([self.step(site)], round, rounds).join("; ")
    }

    /// What goes before and after a site.
    fn around(&self, site: Site, choices: Vec<Choice>) -> [String; 2] {
        let (added, instead): (Vec<_>, Vec<_>) = choices.into_iter().partition(|it| it.is_added);
        let Rewriting { prefix, last_word, .. } = self.how;
        let statements = |choices: &[Choice], then: &str| {
            let line = |Choice { number, code, .. }: &Choice| {
                format!("\n{MARK}{number}*/ if ({prefix}variant == {number}) {{ {code} }}{then}")
            };
            choices.iter().map(line).join("") + "\n"
        };
        let (step, added) = (self.step(site), statements(&added, ""));
        match site.kind {
            SiteKind::Test => {
                [format!("({step} && ({}!!(", self.values(&instead, "!!")), ")))".into()]
            }
            SiteKind::Initialiser if instead.is_empty() => Default::default(),
            SiteKind::Initialiser => [format!("({}(", self.values(&instead, "")), "))".into()],
            SiteKind::End | SiteKind::Declaration => [format!(" {step}; {added}"), String::new()],
            SiteKind::Statement => {
                let (counts, instead) = (self.counts(site), statements(&instead, " else"));
                let before = format!("{{ {counts}; {added} {instead} if (1 > 0) {{ ");
                [before, format!(" }} {} }}", last_word(site.node))]
            }
        }
    }

    /// A `?:` that lacks its last part, for the site's own code.
    fn values(&self, choices: &[Choice], cast: &str) -> String {
        let is_chosen =
            |choice: &Choice| format!("({}variant == {})", self.how.prefix, choice.number);
        match choices.iter().map(is_chosen).join(" | ") {
            none if choices.is_empty() => none,
            is_ours => format!("({is_ours}) ? {} : ", self.halves(choices, cast)),
        }
    }

    /// Chooses by halving, since g++ takes seconds and a gigabyte for a chain of a hundred `?:`.
    fn halves(&self, choices: &[Choice], cast: &str) -> String {
        if let [Choice { number, code, .. }] = choices {
            return format!("\n{MARK}{number}*/ {cast}({code})\n");
        }
        let (low, high) = choices.split_at(choices.len() / 2);
        let (middle, [low, high]) =
            (high[0].number, [low, high].map(|half| self.halves(half, cast)));
        format!("({}variant < {middle} ? {low} : {high})", self.how.prefix)
    }
}
