//! Rewrites a source so that it counts its steps, and is any one of many variants at run time.
//!
//! Each variant stands on a line of its own, so a compiler's errors name those to drop. Python
//! compiles quickly enough for each variant to be a whole text.

use std::collections::HashMap;

use itertools::{Itertools, chain};
use tree_judge::{Kind, Language, Node, SourceFile};

use crate::edit::splice;
use crate::sites::{self, Place, Site, is_in_block, is_loop};
use crate::{Edit, Patch, layout, prelude};

/// Stands before the number of a variant, at the start of its line.
const MARK: &str = "/*variant ";

pub(crate) struct Rewriter<'a> {
    pub(crate) source: &'a SourceFile,
    pub(crate) sites: Vec<Site<'a>>,
    /// The sites that reach outside the program and that it was not seen to run. No variant may.
    pub(crate) forbidden: Vec<usize>,
}

/// Which variant a line of a rewritten source is, if it is one.
pub(crate) fn variant_on(line: &str) -> Option<usize> {
    line.strip_prefix(MARK)?.split_once('*')?.0.parse().ok()
}

impl Rewriter<'_> {
    /// The site at which an edit can be switched on, unless it needs a build of its own.
    pub(crate) fn site_of(&self, edit: &Edit) -> Option<usize> {
        if self.source.language == Language::Python {
            return Some(0);
        }
        let site = edit.added_at.or(sites::holding(&self.sites, &edit.span(), |place| {
            !matches!(place, Place::End | Place::Declaration)
        }))?;
        // Copies of a large array would fill the stack.
        (edit.change.kind != crate::ChangeKind::Enlarged).then_some(site)
    }

    fn step(&self, site: usize) -> String {
        let name =
            if self.source.language == Language::Java { "TreeFix.step" } else { "tree_fix_step" };
        if self.forbidden.contains(&site) {
            format!("{name}(-1)")
        } else {
            format!("{name}({site})")
        }
    }

    /// A site's count as statements. Each entry into a loop also counts its own rounds, in a local
    /// variable, since a recursion may be in one loop many times at once.
    fn counts(&self, index: usize) -> String {
        let (Site { place, node }, step) = (self.sites[index], self.step(index));
        let owner = node.parent().filter(|&owner| node.role() == "body" && is_loop(owner));
        let owner = owner.and_then(|owner| self.sites.iter().position(|site| site.node == owner));
        match (self.source.language, owner) {
            _ if place != Place::Statement => step,
            (Language::Python, Some(at)) => {
                format!("{step}; tree_fix_{at} = tree_fix_round({at}, tree_fix_{at})")
            }
            (Language::Python, None) if is_loop(node) => format!("{step}; tree_fix_{index} = 1"),
            (Language::Python, None) => step,
            (language, _) => {
                let round =
                    if language == Language::Java { "TreeFix.round" } else { "tree_fix_round" };
                let round = owner.map(|at| format!("{round}({at}, ++tree_fix_{at})"));
                chain!([step], round, is_loop(node).then(|| format!("int tree_fix_{index} = 0")))
                    .join("; ")
            }
        }
    }

    /// A count before each condition, and a stop before what is forbidden. A variant has these
    /// counts alone, which is enough to end its loops.
    fn brakes(&self) -> Vec<Patch> {
        let and = if self.source.language == Language::Python { " and " } else { " && " };
        let brakes = self.sites.iter().enumerate().filter_map(|(index, site)| match site.place {
            Place::Condition => Some(Patch::at(site.node.span().start, self.step(index) + and)),
            _ if !self.forbidden.contains(&index) => None,
            _ if self.source.language == Language::Python => {
                Some(Patch::at(site.node.span().start, self.step(index) + "; "))
            }
            _ if is_in_block(site.node) => {
                Some(Patch::at(site.node.span().start, self.step(index) + "; "))
            }
            _ => Some(Patch::at(
                site.node.span().start,
                format!("if (!{}); else ", self.step(index)),
            )),
        });
        brakes.chain(self.adaptations()).collect()
    }

    /// What the helpers and the compilers need besides.
    fn adaptations(&self) -> Vec<Patch> {
        let (syntax, mut patches) = (&self.source.syntax, Vec::new());
        patches.extend(prelude::includes(self.source).map(|line| Patch::new(line.span(), "\n")));
        if self.source.language != Language::Java {
            return patches;
        }
        // Java must see that each variable gets its value once, and cannot with variants around.
        let exits = syntax
            .calls(&["exit"])
            .filter_map(|call| call.part("object").filter(|object| object.text() == "System"));
        patches.extend(exits.map(|system| Patch::new(system.span(), "TreeFix")));
        for declaration in
            syntax.nodes().filter(|node| matches!(node.kind(), Kind::Declaration | Kind::Field))
        {
            for unset in declaration
                .parts()
                .filter(|part| part.role() == "declarator" && part.part("value").is_none())
            {
                let is_array = unset.text().contains('[');
                let value = match declaration.part("type").map_or("", Node::text) {
                    "boolean" if !is_array => "false",
                    "int" | "long" | "short" | "byte" | "char" | "double" | "float"
                        if !is_array =>
                    {
                        "0"
                    }
                    _ => "null",
                };
                patches.push(Patch::at(unset.span().end, format!(" = {value}")));
                patches.extend(
                    declaration
                        .downwards()
                        .find(|word| word.text() == "final")
                        .map(|word| Patch::new(word.span(), "")),
                );
            }
        }
        patches
    }

    /// The source with one edit, and with only the counts that end its loops.
    pub(crate) fn alone(&self, edit: &Edit) -> String {
        let code = &self.source.syntax.code;
        splice(code, 0..code.len(), chain(&self.brakes(), &edit.patches))
    }

    /// The source whose variants are these edits, by their numbers. Variant 0 is the source itself.
    pub(crate) fn with_variants(&self, edits: &[(usize, &Edit)]) -> String {
        let code = &self.source.syntax.code;
        if self.source.language == Language::Python {
            let mut texts =
                vec![String::new(); 1 + edits.iter().map(|(number, _)| *number).max().unwrap_or(0)];
            texts[0] = splice(code, 0..code.len(), chain(&self.python_counts(), &self.brakes()));
            edits.iter().for_each(|&(number, edit)| texts[number] = self.alone(edit));
            return texts.join("\0");
        }
        let brakes = self.brakes();
        let by_site: HashMap<_, _> = edits
            .iter()
            .filter_map(|&(number, edit)| Some((self.site_of(edit)?, (number, edit))))
            .into_group_map();
        let (mut openings, mut closings) = (Vec::new(), Vec::new());
        for (index, site) in self.sites.iter().enumerate() {
            let variants = by_site.get(&index).into_iter().flatten().map(|&(number, edit)| {
                let text = match edit.added_at {
                    Some(_) => edit.change.new.clone(),
                    None => {
                        // The site's own count stands before the choice.
                        let inner = brakes.iter().filter(|brake| {
                            brake.span.start > site.node.span().start || !brake.span.is_empty()
                        });
                        splice(code, site.node.span(), chain(inner, &edit.patches))
                    }
                };
                (edit.added_at.is_some(), number, text.replace(['\r', '\n'], " "))
            });
            let (before, after) = self.choice(index, &variants.collect_vec());
            let span = site.node.span();
            match site.place {
                Place::End => closings.push(Patch::at(span.end - 1, before)),
                _ => {
                    openings.push(Patch::at(span.start, before));
                    closings.push(Patch::at(span.end, after));
                }
            }
        }
        let reads =
            self.source.syntax.calls(&["scanf"]).filter(|call| call.arguments().count() > 1);
        let reads = reads.flat_map(|call| {
            [
                Patch::at(call.span().start, format!("tree_fix_read({}, ", call.line())),
                Patch::at(call.span().end, ")"),
            ]
        });
        let (starts, ends): (Vec<_>, Vec<_>) = reads.partition(|patch| patch.text != ")");
        // At one place, what ends comes before what starts, and the innermost ends first.
        let adaptations = self.adaptations();
        splice(
            code,
            0..code.len(),
            chain!(&ends, closings.iter().rev(), &adaptations, &openings, &starts),
        )
    }

    /// What goes before and after a site. Each variant comes with whether it is an added statement.
    fn choice(&self, index: usize, variants: &[(bool, usize, String)]) -> (String, String) {
        let (Site { place, node }, step) = (self.sites[index], self.counts(index));
        let is_java = self.source.language == Language::Java;
        let variant = if is_java { "TreeFix.variant" } else { "tree_fix_variant" };
        let lines = |is_added, form: &dyn Fn(String, &str) -> String| {
            let chosen = variants.iter().filter(|variant| variant.0 == is_added);
            chosen
                .map(|(_, number, text)| {
                    format!("\n{MARK}{number}*/ {}", form(format!("{variant} == {number}"), text))
                })
                .join("")
                + "\n"
        };
        let added = lines(true, &|test, text| format!("if ({test}) {{ {text} }}"));
        match place {
            Place::Condition => (
                format!(
                    "{step} && ({}!!(",
                    lines(false, &|test, text| format!("{test} ? !!({text}) :"))
                ),
                "))".to_owned(),
            ),
            Place::Initialiser if variants.is_empty() => Default::default(),
            Place::Initialiser => (
                format!("({}(", lines(false, &|test, text| format!("{test} ? ({text}) :"))),
                "))".to_owned(),
            ),
            Place::End | Place::Declaration => (format!(" {step}; {added}"), String::new()),
            Place::Statement => {
                let instead = lines(false, &|test, text| format!("if ({test}) {{ {text} }} else"));
                // With the `if`, Java takes whatever follows as reachable, and so wants a last word.
                let returns = node
                    .parent()
                    .filter(|parent| parent.kind() == Kind::Function)
                    .and_then(|function| function.part("type"));
                let last = if is_java && returns.is_some_and(|kind| kind.text() != "void") {
                    "throw new Error();"
                } else {
                    ""
                };
                (format!("{{ {step}; {added} {instead} if (1 > 0) {{ "), format!(" }} {last} }}"))
            }
        }
    }

    fn python_counts(&self) -> Vec<Patch> {
        let counted =
            self.sites.iter().enumerate().filter(|(_, site)| site.place != Place::Condition);
        // The ends of blocks that end together are written from the inside out.
        let (ends, starts): (Vec<_>, Vec<_>) =
            counted.partition(|(_, site)| site.place == Place::End);
        let all = chain(starts, ends.into_iter().rev())
            .filter(|(_, site)| !site.node.text().starts_with("from __future__"));
        all.filter_map(|(index, &site)| layout::insertion(self.source, site, &self.counts(index)))
            .collect()
    }
}
