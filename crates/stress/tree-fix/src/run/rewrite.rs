//! Rewrites a source so that it counts its steps, and is any one of many *variants* at run time.
//!
//! Each variant stands on a line of its own, so a compiler's errors name those to drop.

use itertools::{Itertools, chain};
use tree_judge::{Node, SourceFile};

use crate::edit::description::Edit;
use crate::edit::rules::ChangeKind;
use crate::language::rewriting::Rewriting;
use crate::source::nodes::{condition, holder};
use crate::source::patch::{Patch, splice};
use crate::source::sites::{Site, SiteKind};
use crate::source::tokens::{one_line, tokens, written_names};

/// The number of the variant that is the unchanged source, and that writes notes on what it does.
pub(crate) const TRACED: usize = 0;
/// The number of the variant that is the unchanged source, and that writes no notes.
pub(crate) const UNCHANGED: usize = 1;
/// The number of the variant that has the first edit.
pub(crate) const FIRST_EDIT: usize = 2;
/// This stands before the number of a variant, at the start of its line.
const MARK: &str = "/*variant ";

/// The text whose variants are these edits, numbered from [`FIRST_EDIT`]. With no `rewriting`, it is
/// the whole text of each variant, with a NUL between them.
pub(crate) fn with_variants(
    source: &SourceFile,
    rewriting: Option<&Rewriting>,
    sites: &[Site],
    edits: &[&Edit],
) -> String {
    let Some(rewriting) = rewriting else {
        let edited = edits.iter().map(|edit| edit.apply(&source.text));
        return chain(vec![source.text.clone(); FIRST_EDIT], edited).join("\0");
    };
    let adaptations = (rewriting.adaptations)(source);
    Rewriter {
        code: &source.syntax.code,
        sites,
        rewriting,
        adaptations,
    }
    .text(edits)
}

/// The indices of the edits to blame for errors on these lines of a rewritten text.
///
/// They are the edits that stand on those lines. If there are none, they are the edits that change a
/// variable which is used there, since Java forbids that for a variable that a lambda uses.
pub(crate) fn edits_to_blame(text: &str, line_numbers: &[usize]) -> Vec<usize> {
    let numbered = (1..).zip(text.lines());
    let lines = numbered
        .filter(|(number, _)| line_numbers.contains(number))
        .map(|(_, line)| line);
    let lines = lines.collect_vec();
    let on_those_lines = lines.iter().filter_map(|line| edit_on(line)).collect_vec();
    if !on_those_lines.is_empty() {
        return on_those_lines;
    }
    let used = lines.into_iter().flat_map(tokens).collect_vec();
    let changes_one = |line: &&str| written_names(line).any(|name| used.contains(&name));
    text.lines()
        .filter(changes_one)
        .filter_map(edit_on)
        .collect()
}

/// The index of the edit whose variant stands on a line.
fn edit_on(line: &str) -> Option<usize> {
    let (number, _) = line.strip_prefix(MARK)?.split_once('*')?;
    number.parse::<usize>().ok()?.checked_sub(FIRST_EDIT)
}

struct Rewriter<'a> {
    /// The source without its comments.
    code: &'a str,
    sites: &'a [Site<'a>],
    rewriting: &'a Rewriting,
    adaptations: Vec<Patch>,
}

/// The code that one variant has at one site.
struct Choice {
    number: usize,
    code: String,
}

/// The choices of all variants at one site.
#[derive(Default)]
struct Choices {
    /// These run before the site's own code.
    added: Vec<Choice>,
    /// These run in place of the site's own code.
    replacing: Vec<Choice>,
}

impl Rewriter<'_> {
    fn text(&self, edits: &[&Edit]) -> String {
        let mut openings = Vec::new();
        let mut closings = Vec::new();
        for (&site, choices) in self.sites.iter().zip(self.choices(edits)) {
            let [before, after] = self.around(site, &choices);
            if site.kind == SiteKind::End {
                closings.push(Patch::at(site.node.end() - 1, before));
            } else {
                openings.push(Patch::before(site.node, before));
                closings.push(Patch::after(site.node, after));
            }
        }
        // At one offset, what ends comes before what starts, and the innermost site ends first.
        let patches = chain!(closings.iter().rev(), &openings, &self.adaptations);
        splice(self.code, 0..self.code.len(), patches)
    }

    /// The choices at each site.
    fn choices(&self, edits: &[&Edit]) -> Vec<Choices> {
        let mut choices = self.sites.iter().map(|_| Choices::default()).collect_vec();
        for (number, edit) in (FIRST_EDIT..).zip(edits) {
            let choice = |code: &str| Choice {
                number,
                code: one_line(code),
            };
            let places = edit
                .places
                .iter()
                .filter_map(|place| Some((place.site?, &place.added)));
            for (site, added) in places.unique() {
                match added {
                    Some(statement) => choices[site].added.push(choice(statement)),
                    None => choices[site]
                        .replacing
                        .push(choice(&self.edited(self.sites[site], edit))),
                }
            }
        }
        choices
    }

    /// A site's code with an edit. Only its conditions count steps, which is enough to end its loops.
    fn edited(&self, site: Site, edit: &Edit) -> String {
        let conditions = self.conditions_within(site);
        let count_a_step =
            |test: &Site| Patch::before(test.node, format!("{} && (", self.step(*test)));
        let openings = conditions.iter().map(count_a_step).collect_vec();
        let closings = conditions
            .iter()
            .map(|test| Patch::after(test.node, ")"))
            .collect_vec();
        let own = patches_within(site.node, edit);
        let touches = |patch: &Patch, adaptation: &Patch| {
            let is_inserted_there = adaptation.span == (patch.span.start..patch.span.start);
            patch.overlaps(adaptation) || is_inserted_there
        };
        let is_untouched =
            |adaptation: &&Patch| !own.iter().any(|patch| touches(patch, adaptation));
        let adaptations = self.adaptations.iter().filter(is_untouched);
        splice(
            self.code,
            site.node.span(),
            chain!(&openings, &own, &closings, adaptations),
        )
    }

    /// The sites within this one that are the whole condition of an `if` or a loop.
    fn conditions_within(&self, site: Site) -> Vec<Site<'_>> {
        let first = self
            .sites
            .partition_point(|other| other.node.start() <= site.node.start());
        let inner = self.sites[first..]
            .iter()
            .take_while(|it| it.node.start() < site.node.end());
        inner
            .filter(|it| condition(holder(it.node)) == Some(it.node))
            .copied()
            .collect()
    }

    fn step(&self, site: Site) -> String {
        format!("{}step({})", self.rewriting.prefix, site.counter)
    }

    /// The code that counts for a statement. Each entry into a loop counts its rounds in a local
    /// variable, since a recursion may be in one loop many times at once.
    fn counts(&self, site: Site) -> String {
        let prefix = self.rewriting.prefix;
        let mut counts = vec![self.step(site)];
        let owner = site.node.parent().filter(|_| site.node.role() == "body");
        let own_loop = owner.and_then(|_| self.sites.iter().find(|other| other.as_loop() == owner));
        if let Some(Site { counter, .. }) = own_loop {
            counts.push(format!("{prefix}round({counter}, ++tree_fix_{counter})"));
        }
        if site.as_loop().is_some() {
            counts.push(format!("int tree_fix_{} = 0", site.counter));
        }
        counts.join("; ")
    }

    /// The code that goes before a site, and the code that goes after it.
    fn around(&self, site: Site, choices: &Choices) -> [String; 2] {
        let step = self.step(site);
        let added = self.statements(&choices.added, "");
        match site.kind {
            SiteKind::Test => {
                let tests = self.expressions(&choices.replacing, "!!");
                [format!("({step} && ({tests}!!("), ")))".to_owned()]
            }
            SiteKind::Initialiser if choices.replacing.is_empty() => Default::default(),
            SiteKind::Initialiser => {
                let values = self.expressions(&choices.replacing, "");
                [format!("({values}("), "))".to_owned()]
            }
            SiteKind::End | SiteKind::Declaration => [format!(" {step}; {added}"), String::new()],
            SiteKind::Statement => {
                let counts = self.counts(site);
                let replacing = self.statements(&choices.replacing, " else");
                let suffix = (self.rewriting.unreachable_suffix)(site.node);
                [
                    format!("{{ {counts}; {added} {replacing} if (1 > 0) {{ "),
                    format!(" }} {suffix} }}"),
                ]
            }
        }
    }

    /// An `if` for each choice, with `after_each` behind it.
    fn statements(&self, choices: &[Choice], after_each: &str) -> String {
        let prefix = self.rewriting.prefix;
        let line = |Choice { number, code }: &Choice| {
            format!("\n{MARK}{number}*/ if ({prefix}variant == {number}) {{ {code} }}{after_each}")
        };
        choices.iter().map(line).join("") + "\n"
    }

    /// A `?:` among the choices. Its last part is left out, to be the site's own code.
    fn expressions(&self, choices: &[Choice], cast: &str) -> String {
        if choices.is_empty() {
            return String::new();
        }
        let prefix = self.rewriting.prefix;
        let is_chosen = choices
            .iter()
            .map(|it| format!("({prefix}variant == {})", it.number))
            .join(" | ");
        format!("({is_chosen}) ? {} : ", self.by_halving(choices, cast))
    }

    /// Chooses by halving, since g++ takes seconds and a gigabyte for a chain of a hundred `?:`.
    fn by_halving(&self, choices: &[Choice], cast: &str) -> String {
        if let [Choice { number, code }] = choices {
            return format!("\n{MARK}{number}*/ {cast}({code})\n");
        }
        let (low, high) = choices.split_at(choices.len() / 2);
        let middle = high[0].number;
        let [low, high] = [low, high].map(|half| self.by_halving(half, cast));
        format!(
            "({}variant < {middle} ? {low} : {high})",
            self.rewriting.prefix
        )
    }
}

/// The patches of an edit that touch a node, cut to fit it. A deleted statement's patch reaches beyond it.
fn patches_within(node: Node, edit: &Edit) -> Vec<Patch> {
    let touches = |patch: &&Patch| patch.span.start <= node.end() && node.start() <= patch.span.end;
    let cut_to_fit = |patch: &Patch| {
        let span = patch.span.start.max(node.start())..patch.span.end.min(node.end());
        match edit.description.kind {
            ChangeKind::Moved => Patch::new(span, without_line_comments(&patch.text)),
            _ => Patch::new(span, &patch.text),
        }
    };
    edit.patches
        .iter()
        .filter(touches)
        .map(cut_to_fit)
        .collect()
}

/// A moved statement takes its comment along, which would hide the rest of a variant's line.
fn without_line_comments(text: &str) -> String {
    text.lines()
        .filter_map(|line| line.split("//").next())
        .join(" ")
}
