//! Quick builds of a rewritten source, which are run for what they show and get no verdict.

use std::fs;

use itertools::Itertools;

use super::native::Compiler;
use super::site::{Site, worked};
use super::{Tool, Workshop};
use crate::check::{Checks, NO_ASSERTIONS};
use crate::run::lifeline;
use crate::source::decode_lines;
use crate::{JudgeError, Language, Program};

/// What all drafts of one source have in common.
#[derive(Clone, Debug)]
pub struct DraftKit {
    /// The name and the text of a file that is linked to C and C++, and that starts Java and Python.
    pub helper: (&'static str, &'static str),
    /// What C and C++ read before the source.
    pub prelude: String,
    /// Whether C and C++ get the checks of the checked build.
    pub is_checked: bool,
}

impl Workshop {
    /// Builds `text` in place of the source. Gives the program, or else the lines of `text` that
    /// the compiler mentions in refusing it.
    pub fn draft(
        &self,
        kit: &DraftKit,
        text: &str,
    ) -> Result<Result<Program, Vec<usize>>, JudgeError> {
        let (file, helper) = (self.source.language.file(), kit.helper.0);
        let site = self.root.inner(&[(file, text), kit.helper])?;
        let built = (|| {
            let done = match &self.tool {
                Tool::Hosted(host) if self.source.language == Language::Python => {
                    return Ok(Ok(host.program(&site, helper)?));
                }
                Tool::Hosted(host) => host.compile(&site, &[file, helper])?,
                Tool::Native(compiler) => {
                    let Some(flags) = self.draft_flags(compiler, &site, kit) else {
                        return Ok(Err(Vec::new()));
                    };
                    let prelude = self.prelude(kit)?;
                    let object = if kit.is_checked { "checked.o" } else { "main.o" };
                    compiler.compile(
                        &site,
                        &[&flags[..], &["-include", prelude]].concat(),
                        object,
                    )?
                }
            };
            if !done.status.success() {
                let messages = decode_lines(&done.stderr);
                let places = messages
                    .split(file)
                    .skip(1)
                    .filter_map(|rest| rest.split(':').nth(1)?.parse().ok());
                return Ok(Err(places.unique().collect()));
            }
            Ok(match &self.tool {
                Tool::Hosted(host) => Ok(host.program(&site, helper)?),
                Tool::Native(compiler) => link(compiler, &site, kit).ok_or(Vec::new()),
            })
        })();
        lifeline::check().and(built)
    }

    /// Compiles the prelude of C++ once, for the drafts that follow. They work without that too.
    pub fn precompile(&self, kit: &DraftKit) -> Option<()> {
        let (Tool::Native(compiler), Language::Cpp) = (&self.tool, self.source.language) else {
            return None;
        };
        let (site, prelude) = (self.root.inner(&[]).ok()?, self.prelude(kit).ok()?);
        let flags = self.draft_flags(compiler, &site, kit)?;
        worked(compiler.run(
            &site,
            &[&compiler.judges_flags(), &flags, &["-x", "c++-header", prelude, "-o", "done"]],
        ))?;
        // A draft that is being built must not see half of it.
        fs::rename(site.path.join("done"), site.path.join(format!("{prelude}.gch"))).ok()
    }

    /// The prelude's path from a site. It is written once, since clang goes by a header's date.
    fn prelude(&self, kit: &DraftKit) -> std::io::Result<&'static str> {
        let mut written = self.preludes.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let (path, old) = (
            ["../plain.h", "../checked.h"][usize::from(kit.is_checked)],
            &mut written[usize::from(kit.is_checked)],
        );
        if *old != kit.prelude {
            _ = fs::remove_file(self.root.path.join(format!("{}.gch", &path[3..])));
            self.root.write(&path[3..], &kit.prelude)?;
            old.clone_from(&kit.prelude);
        }
        Ok(path)
    }

    fn draft_flags(
        &self,
        compiler: &Compiler,
        site: &Site,
        kit: &DraftKit,
    ) -> Option<Vec<&'static str>> {
        let mut flags = match kit.is_checked {
            true => Checks::of(compiler, site)?.flags(&self.source.syntax),
            false => vec!["-O0", "-w", NO_ASSERTIONS],
        };
        flags.extend((compiler.language == Language::C).then_some("-Dinline="));
        flags.extend([
            "-g0",
            if compiler.is_clang { "-ferror-limit=0" } else { "-fno-diagnostics-show-caret" },
        ]);
        Some(flags)
    }
}

fn link(compiler: &Compiler, site: &Site, kit: &DraftKit) -> Option<Program> {
    compiler.support(site, &[kit.helper.0, "-O1"], "../helper.o")?;
    if kit.is_checked {
        return Checks::of(compiler, site)?.link(compiler, site, &["../helper.o"]);
    }
    worked(compiler.link_plainly(site, &["../helper.o"])).map(|_| site.executable("program"))
}
