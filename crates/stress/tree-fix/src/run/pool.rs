//! The edits to one source, and the builds that hold them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use tree_judge::{
    DraftFault, DraftKit, Judge, JudgeError, Kind, Limits, SourceBuilder, SourceFile,
};

use crate::edit::description::{Edit, Place};
use crate::edit::rules::ChangeKind;
use crate::language::{self, Bounds, LanguageSupport};
use crate::run::rewrite::{self, FIRST_EDIT, UNCHANGED};
use crate::run::runner::{LEAST_STEPS, Runner, Task, Variant};
use crate::run::settings::Example;
use crate::source::sites::Site;

/// How often a source is built again without the variants that the compiler refused.
const MOST_REBUILDS: usize = 4;
/// A batch that cannot be built is halved, down to this size.
const LEAST_HALVED: usize = 120;
/// The checks need this much memory besides the program's own.
const CHECKS_MEGABYTES: u64 = 100;

/// A judge of the built program, or else the reason why there is no program.
type Built = Result<Arc<Judge>, DraftFault>;

/// One way to rewrite and build a source.
#[derive(Clone)]
pub(crate) struct BuildOptions {
    pub(crate) kit: DraftKit,
    /// The counters of the sites that would break the rewriting.
    pub(crate) dropped_sites: HashSet<usize>,
    /// The program's own limit of memory.
    pub(crate) megabytes: u64,
    pub(crate) deadline: Instant,
    /// Each build is run on this example, to see that its variants do not fill the stack.
    pub(crate) sample: Example,
}

pub(crate) struct Pool {
    pub(crate) source: SourceFile,
    pub(crate) language: &'static LanguageSupport,
    pub(crate) options: BuildOptions,
    pub(crate) edits: Vec<Edit>,
    /// The variant of each edit that has been in a build, by its index. It is `None` if the compiler
    /// refused the edit.
    pub(crate) variants: HashMap<usize, Option<Variant>>,
    /// The edits whose variants would together fill the stack with copies of local variables.
    bulky: HashSet<usize>,
}

impl Pool {
    pub(crate) fn new(source: SourceFile, options: BuildOptions) -> Self {
        Self {
            language: language::of(&source),
            source,
            options,
            edits: Vec::new(),
            variants: HashMap::new(),
            bulky: HashSet::new(),
        }
    }

    pub(crate) fn list_edits(&mut self, array_capacity: u64) -> Result<(), JudgeError> {
        let deadline = Some(self.options.deadline);
        self.edits = self
            .language
            .edits(&self.source, &self.sites(), array_capacity, deadline)?;
        Ok(())
    }

    pub(crate) fn sites(&self) -> Vec<Site<'_>> {
        let mut sites = self.language.sites(&self.source);
        sites.retain(|site| !self.options.dropped_sites.contains(&site.counter));
        sites
    }

    pub(crate) fn bounds(&self) -> &'static Bounds {
        &self.language.bounds
    }

    pub(crate) fn is_checked(&self) -> bool {
        self.options.kit.is_checked
    }

    pub(crate) fn runner(&self) -> Runner {
        let for_the_checks = if self.is_checked() {
            CHECKS_MEGABYTES
        } else {
            0
        };
        let own = self.options.megabytes.saturating_add(for_the_checks);
        let shared = self.bounds().shared_megabytes;
        Runner {
            has_jobs: shared.is_some(),
            megabytes: shared.unwrap_or(own).max(1),
        }
    }

    /// Whether an edit needs a build of its own: it lies at no site, or its variant would fill the stack.
    pub(crate) fn needs_own_build(&self, index: usize) -> bool {
        let edit = &self.edits[index];
        let is_bulky = edit.description.kind == ChangeKind::Enlarged || self.bulky.contains(&index);
        let lacks_a_site = edit.places.iter().any(|place| place.site.is_none());
        self.language.rewriting.is_some() && (is_bulky || lacks_a_site)
    }

    /// The probes among these edits, and the first `most` of the others that can share a build with them.
    pub(crate) fn batch(&self, order: &[usize], most: usize) -> Vec<usize> {
        let sites = self.sites();
        let is_rewritten = self.language.rewriting.is_some();
        let bytes_at = |place: &Place| match (&place.added, place.site) {
            (Some(statement), _) if is_rewritten => statement.len(),
            (None, Some(site)) if is_rewritten => sites[site].node.span().len(),
            _ => self.source.text.len(),
        };
        let sharing = order.iter().filter(|&&index| !self.needs_own_build(index));
        let (mut batch, others): (Vec<usize>, Vec<usize>) =
            sharing.partition(|&&index| self.edits[index].is_probe);
        let mut bytes_left = self.bounds().build_bytes;
        for index in others.into_iter().take(most) {
            let bytes: usize = self.edits[index].places.iter().map(bytes_at).sum();
            // One long site must not take the space of all the others.
            if bytes <= bytes_left / 8 {
                bytes_left -= bytes;
                batch.push(index);
            }
        }
        batch
    }

    /// Builds those of these edits that have no variant yet. If that fails, the batch is halved, which
    /// leaves few edits with the one that spoils it.
    pub(crate) fn fill(
        &mut self,
        builder: &SourceBuilder,
        batch: &[usize],
    ) -> Result<(), JudgeError> {
        let mut unbuilt = batch.to_vec();
        unbuilt.retain(|index| !self.variants.contains_key(index));
        if unbuilt.is_empty() || self.build(builder, unbuilt.clone())?.is_ok() {
            return Ok(());
        } else if unbuilt.len() <= LEAST_HALVED {
            self.variants
                .extend(unbuilt.into_iter().map(|index| (index, None)));

            return Ok(());
        }
        unbuilt
            .chunks(unbuilt.len().div_ceil(2))
            .try_for_each(|half| self.fill(builder, half))
    }

    /// Gives a build of its own to each of these edits that has no variant yet.
    pub(crate) fn fill_one_by_one(
        &mut self,
        builder: &SourceBuilder,
        indices: &[usize],
    ) -> Result<(), JudgeError> {
        let mut unbuilt = indices.to_vec();
        unbuilt.retain(|index| !self.variants.contains_key(index));
        let build = |index: usize| {
            let text = self.edits[index].apply(&self.source.text);
            Ok((index, self.build_alone(builder, text)?))
        };
        let variants = self.runner().map(unbuilt, build)?;
        self.variants.extend(variants);
        Ok(())
    }

    /// Builds the source with these edits as its variants. A full stack would fail them all, so the
    /// edits that copy a declaration are taken out if that helps.
    pub(crate) fn build(
        &mut self,
        builder: &SourceBuilder,
        mut batch: Vec<usize>,
    ) -> Result<Built, JudgeError> {
        let whole = self.build_accepted(builder, batch.clone())?;
        if !self.fills_the_stack(&whole)? {
            return Ok(whole);
        }
        let bulky = self.edits_that_copy_a_declaration();
        batch.retain(|index| !bulky.contains(index));
        let lean = self.build_accepted(builder, batch)?;
        if !self.fills_the_stack(&lean)? {
            self.variants.retain(|index, _| !bulky.contains(index));
            self.bulky = bulky;
        }
        Ok(lean)
    }

    fn edits_that_copy_a_declaration(&self) -> HashSet<usize> {
        let sites = self.sites();
        let declares = |site: usize| sites[site].node.all(Kind::Declaration).next().is_some();
        let copies_one = |place: &Place| place.added.is_none() && place.site.is_some_and(declares);
        self.edits
            .iter()
            .positions(|edit| edit.places.iter().any(copies_one))
            .collect()
    }

    fn fills_the_stack(&self, built: &Built) -> Result<bool, JudgeError> {
        let Some(judge) = built
            .as_ref()
            .ok()
            .filter(|_| self.source.language.is_native())
        else {
            return Ok(false);
        };
        let variant = &Variant {
            judge: judge.clone(),
            number: UNCHANGED,
        };
        Task {
            variant,
            example: &self.options.sample,
            budget: LEAST_STEPS,
        }
        .may_fill_the_stack()
    }

    /// Builds the variants of these edits, but for those that the compiler refuses.
    fn build_accepted(
        &mut self,
        builder: &SourceBuilder,
        mut batch: Vec<usize>,
    ) -> Result<Built, JudgeError> {
        let mut rebuilds = 0;
        loop {
            let edits = batch.iter().map(|&index| &self.edits[index]).collect_vec();
            let text = rewrite::with_variants(
                &self.source,
                self.language.rewriting,
                &self.sites(),
                &edits,
            );
            let error_lines = match self.build_text(builder, &text)? {
                Ok(judge) => {
                    let variants = (FIRST_EDIT..).map(|number| {
                        Some(Variant {
                            judge: judge.clone(),
                            number,
                        })
                    });
                    self.variants.extend(batch.into_iter().zip(variants));
                    return Ok(Ok(judge));
                }
                Err(DraftFault::Refused(lines)) if rebuilds < MOST_REBUILDS => lines,
                fault => return Ok(fault),
            };
            let blamed = rewrite::edits_to_blame(&text, &error_lines);
            let blamed = blamed
                .into_iter()
                .filter_map(|at| edits.get(at))
                .collect_vec();
            if blamed.is_empty() {
                return Ok(Err(DraftFault::Refused(error_lines)));
            }
            // gcc names an unknown word only once in a function. So after the first try, every edit
            // that makes the same change as a blamed one is dropped too.
            let is_refused = |edit: &Edit| {
                blamed.iter().any(|it| {
                    it.patches == edit.patches || rebuilds > 0 && it.description == edit.description
                })
            };
            let refused = batch.extract_if(.., |index| is_refused(&self.edits[*index]));
            self.variants.extend(refused.map(|index| (index, None)));
            rebuilds += 1;
        }
    }

    /// Builds another text of the source, with no variants.
    pub(crate) fn build_alone(
        &self,
        builder: &SourceBuilder,
        text: String,
    ) -> Result<Option<Variant>, JudgeError> {
        let source = builder.edited(text);
        // If some sites break the rewriting, it is not known which of the other text's sites they are.
        let has_bad_sites = !self.options.dropped_sites.is_empty();
        let sites = if has_bad_sites {
            Vec::new()
        } else {
            self.language.sites(&source)
        };
        let text = rewrite::with_variants(&source, self.language.rewriting, &sites, &[]);
        let built = self.build_text(builder, &text)?;
        Ok(built.ok().map(|judge| Variant {
            judge,
            number: UNCHANGED,
        }))
    }

    fn build_text(&self, builder: &SourceBuilder, text: &str) -> Result<Built, JudgeError> {
        let limits = Limits {
            milliseconds: 1000,
            megabytes: self.runner().megabytes,
        };
        Ok(
            match builder.draft_until(&self.options.kit, text, Some(self.options.deadline))? {
                Ok(program) => Ok(Arc::new(Judge::new(program, limits)?)),
                Err(fault) => Err(fault),
            },
        )
    }
}
