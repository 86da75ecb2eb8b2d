//! Quick builds of C and C++: unoptimised, and with the headers precompiled.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::Ordering::Relaxed;
use std::{fs, io};

use crate::build::draft::{DraftFault, DraftKit, Drafted};
use crate::build::folder::{Folder, succeeded};
use crate::build::messages;
use crate::build::native::Compiler;
use crate::check::instrumented::{Checks, NO_ASSERTIONS};
use crate::source::SourceFile;

impl Compiler {
    pub(super) fn build_draft(
        &self,
        folder: &Folder,
        source: &SourceFile,
        kit: &DraftKit,
    ) -> io::Result<Drafted> {
        let refused = Ok(Err(DraftFault::Refused(Vec::new())));
        let Some(flags) = self.draft_flags(folder, source, kit) else {
            return refused;
        };
        let prelude = self.prelude(folder, kit)?;
        let flags = [&flags[..], &["-include", &prelude]].concat();
        let object = if kit.is_checked {
            "checked.o"
        } else {
            "main.o"
        };
        let mut done = self.compile(folder, &flags, object)?;
        let file = self.profile.language.file();
        // Some builds of MinGW crash on a precompiled header, with no word on any line.
        let errors = String::from_utf8_lossy(&done.stderr);
        let has_crashed =
            !done.status.success() && messages::located(&errors, file, "error").count() == 0;
        if has_crashed && fs::remove_file(folder.path.join(format!("{prelude}.gch"))).is_ok() {
            self.takes_precompiled.store(false, Relaxed);
            done = self.compile(folder, &flags, object)?;
        }
        messages::check_disk_space(&done)?;
        if !done.status.success() {
            return Ok(Err(DraftFault::of(&done, file)));
        }
        self.support(folder, &[kit.helper.0, "-O1"], "../helper.o");
        let checks = Checks::of(self, folder).filter(|_| kit.is_checked);
        let linked = match checks {
            Some(checks) => checks.link(self, folder, &["../helper.o"])?,
            None => self.link_plainly(folder, &["../helper.o"])?,
        };
        messages::check_disk_space(&linked)?;
        if !linked.status.success() {
            return refused;
        }
        Ok(Ok(if checks.is_some() {
            Checks::program(folder)
        } else {
            folder.executable("program")
        }))
    }

    pub(super) fn precompile_prelude(
        &self,
        folder: &Folder,
        source: &SourceFile,
        kit: &DraftKit,
    ) -> Option<()> {
        let prelude = self.prelude(folder, kit).ok()?;
        let ready = folder.path.join(format!("{prelude}.gch"));
        if !ready.exists() && self.takes_precompiled.load(Relaxed) {
            let flags = self.draft_flags(folder, source, kit)?;
            // MinGW would add `.exe` to a name that has no extension.
            let files = ["-x", "c++-header", &prelude, "-o", "new.gch"];
            succeeded(self.run(folder, &[&self.judges_flags(), &flags, &files]))?;
            // A draft that is being built must not see half of the file.
            fs::rename(folder.path.join("new.gch"), &ready).ok()?;
        }
        ready.exists().then_some(())
    }

    /// The prelude's path from a folder. It is written once, since clang goes by a header's date.
    fn prelude(&self, folder: &Folder, kit: &DraftKit) -> io::Result<String> {
        let hash =
            BuildHasherDefault::<DefaultHasher>::new().hash_one((&kit.prelude, kit.is_checked));
        let path = format!("../{hash:x}.h");
        let _alone = self.writing.lock();
        if !folder.path.join(&path).exists() {
            folder.write(&path, &kit.prelude)?;
        }
        Ok(path)
    }

    fn draft_flags(
        &self,
        folder: &Folder,
        source: &SourceFile,
        kit: &DraftKit,
    ) -> Option<Vec<&'static str>> {
        let mut flags = if kit.is_checked {
            Checks::of(self, folder)?.flags(&source.syntax)
        } else {
            [&["-O0", "-w", NO_ASSERTIONS], self.profile.unoptimised].concat()
        };
        let terse = if self.is_clang {
            "-ferror-limit=0"
        } else {
            "-fno-diagnostics-show-caret"
        };
        flags.extend(["-g0", terse]);
        Some(flags)
    }
}
