//! C and C++, with the judge's flags or the nearest that the compiler takes.

mod draft;
mod find;
mod link;
use std::ffi::OsString;
use std::io;
use std::process::{Command, Output};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use itertools::chain;
use parking_lot::Mutex;

use tree_core::to_ascii_twin;

use crate::build::draft::{DraftKit, Drafted};
use crate::build::folder::{Folder, succeeded};
use crate::build::obstacles::{self, Hint, Leniency, Obstacle};
use crate::build::toolchain::{Toolchain, Version};
use crate::build::{Build, Refusal, Remark, messages, preprocessor};
use crate::check::Checker;
use crate::check::instrumented::Checks;
use crate::language::Language;
use crate::source::{SourceFile, decode_log};

/// One of the judge's flags, which only gcc takes.
const TREE_CH: &str = "-fno-tree-ch";
/// From this version on, gcc refuses some C++ that no flag brings back.
const FIRST_STRICTER_GCC: u32 = 13;
/// These flags make clang only warn where the judge's gcc only warns.
const LENIENT_CLANG: &[&str] = &[
    "-Wno-unknown-warning-option",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=return-type",
    "-Wno-error=return-mismatch",
    "-Wno-error=c++11-narrowing",
    "-Wno-error=register",
    "-Wno-error=reserved-user-defined-literal",
];
type Flags = &'static [&'static str];

/// What differs between C and C++.
pub(crate) struct NativeProfile {
    pub(crate) language: Language,
    /// The variable of the environment that names another compiler.
    pub(crate) variable: &'static str,
    pub(crate) names: [&'static str; 2],
    pub(crate) judges_version: &'static str,
    /// The flags for the language's standard, in the order in which they are tried. The judge's is first.
    pub(crate) standards: Flags,
    /// Gives the flags with which a compiler accepts all that the judge's compiler accepts.
    pub(crate) lenient: fn(&Compiler) -> Flags,
    /// Gives the flags with which a refused source is compiled again, in the order in which they are tried.
    pub(crate) further_tries: fn(&Compiler) -> &'static [FurtherTry],
    /// Headers, each with those that it brings along on the judge and may not here.
    pub(crate) brought_headers: &'static [(&'static str, &'static str)],
    /// What the judge's compiler takes and no flag lets others take, by the words of their errors.
    pub(crate) leniencies: &'static [(&'static str, Leniency)],
    /// The flags that an unoptimised build needs.
    pub(crate) unoptimised: Flags,
    /// The flags for compiling `guard.c`.
    pub(crate) guard_compile_flags: Flags,
    /// The flags for linking with `guard.c`.
    pub(crate) guard_link_flags: Flags,
    /// Whether the headers take long to read, and include each other differently in each version.
    pub(crate) has_heavy_headers: bool,
    /// Whether a source uses a name whose header it does not include.
    pub(crate) lacks_a_header: fn(&SourceFile) -> bool,
    /// The names that the judge's library lacks, besides those that only Windows has.
    pub(crate) dropped_names: &'static [(Obstacle, &'static str)],
    /// Looks for a further cause of a refusal.
    pub(crate) other_obstacle: fn(&Compiler, &Folder) -> Option<Obstacle>,
}

/// Flags with which a source is compiled again, if it gets an error that the judge's compiler may not give.
pub(crate) struct FurtherTry {
    /// The messages of the first try must have this text.
    pub(crate) error: &'static str,
    pub(crate) flags: Flags,
    /// Whether the flags also let some errors through that the judge's compiler refuses.
    pub(crate) is_too_lenient: bool,
}

/// A compiler that works.
pub(crate) struct Compiler {
    pub(crate) profile: &'static NativeProfile,
    command: Vec<OsString>,
    /// Those of the judge's flags that this compiler takes.
    pub(super) flags: Vec<&'static str>,
    pub(crate) is_clang: bool,
    /// Whether it is a clang that uses Microsoft's linker and libraries.
    pub(crate) targets_msvc: bool,
    pub(crate) version: u32,
    /// The checks that this compiler has. They are looked for on first use.
    pub(crate) checks: OnceLock<Option<Checks>>,
    /// The macros that tell a source that it is on Windows or macOS.
    pub(super) system_macros: Vec<String>,
    /// The further try that the user's source has needed. Every later build starts with its flags.
    needed_try: OnceLock<&'static FurtherTry>,
    takes_precompiled: AtomicBool,
    /// This lock is held while a file is made that all builds share.
    writing: Mutex<()>,
}

impl Compiler {
    pub(crate) fn run(&self, folder: &Folder, arguments: &[&[&str]]) -> io::Result<Output> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).args(arguments.concat());
        folder.run(&mut command)
    }

    /// The judge's flags, and those that make this compiler behave as the judge's does.
    pub(super) fn judges_flags(&self) -> Vec<&'static str> {
        let mut flags = self.flags.clone();
        if self.is_clang {
            flags.extend(LENIENT_CLANG);
        }
        flags.extend((self.profile.lenient)(self));
        if !self.is_clang && self.version >= 15 {
            // With this, `{0}` still clears all of a union.
            flags.push("-fzero-init-padding-bits=unions");
        }
        flags.extend(self.needed_try.get().map_or(&[][..], |needed| needed.flags));
        if self.targets_msvc {
            // With this, Microsoft's headers do not call `scanf` unsafe.
            flags.push("-D_CRT_SECURE_NO_WARNINGS");
        } else if cfg!(windows) {
            // With this, MinGW reads `%lld` as the judge does.
            flags.push("-D__USE_MINGW_ANSI_STDIO=1");
        } else {
            flags.push("-fPIE");
        }
        flags.extend(["-idirafter", "../include"]);
        flags
    }

    /// Compiles the folder's source into `object`, with `more` after the judge's flags.
    pub(crate) fn compile(
        &self,
        folder: &Folder,
        more: &[&str],
        object: &str,
    ) -> io::Result<Output> {
        let files = ["-c", self.profile.language.file(), "-o", object];
        let run = |last| self.run(folder, &[&self.judges_flags(), more, last, &files]);
        let mut done = run(&[])?;
        if done.status.success() || folder.is_disarmed {
            return Ok(done);
        }
        let errors = String::from_utf8_lossy(&done.stderr).into_owned();
        let tries = (self.profile.further_tries)(self).iter();
        for further in tries.filter(|it| errors.contains(it.error)) {
            let again = run(further.flags)?;
            if again.status.success() {
                _ = self.needed_try.set(further);
                return Ok(again);
            } else if !further.is_too_lenient {
                done = again;
            }
        }
        Ok(done)
    }

    /// Compiles one of our own C files into `object` in the root, unless that is there already.
    pub(crate) fn support(&self, folder: &Folder, file: &[&str], object: &str) -> Option<()> {
        let position = (cfg!(unix) && !self.targets_msvc).then_some("-fPIE");
        let arguments = [
            &["-x", "c", "-w", "-c", "-o", object],
            position.as_slice(),
            file,
        ];
        let _alone = self.writing.lock();
        if !folder.path.join(object).exists() {
            succeeded(self.run(folder, &arguments))?;
        }
        Some(())
    }

    fn lacks_the_judges_standard(&self) -> bool {
        !self.flags.contains(&self.profile.standards[0])
    }

    /// Tells why a source gives no program. `done` is the result of the tool that failed.
    fn refusal(&self, folder: &Folder, source: &SourceFile, done: &Output) -> Refusal {
        let mut obstacles = obstacles::confirmed(source, self.profile, &decode_log(&done.stderr));
        // C++ takes a `const` for a size too, which does not make a source C++.
        if !obstacles
            .iter()
            .any(|(it, _)| matches!(it, Obstacle::VariableSize(_)))
        {
            let other = self.other_obstacle(folder, source);
            obstacles.extend(other.map(|obstacle| (obstacle, 1)));
        }
        Refusal {
            error: messages::refusal(source, done),
            obstacles,
        }
    }

    /// Full-width marks stop every compiler, and would hide this cause. So it is looked for in a copy
    /// that has plain ones.
    fn other_obstacle(&self, folder: &Folder, source: &SourceFile) -> Option<Obstacle> {
        let plain = String::from_iter(source.text.chars().map(to_ascii_twin));
        let copy = folder.inner(&[(source.language.file(), &plain)]).ok()?;
        (self.profile.other_obstacle)(self, &copy)
    }
}

impl Toolchain for Compiler {
    fn build(&self, folder: &Folder, source: &SourceFile) -> Result<Build, Refusal> {
        let compiled = self.compile(folder, &[], "main.o")?;
        if !compiled.status.success() {
            // Without the warnings, the errors stand out.
            let again = self.compile(folder, &["-w"], "main.o")?;
            let failed = if again.status.success() {
                compiled
            } else {
                again
            };
            return Err(self.refusal(folder, source, &failed));
        }
        let linked = self.link_plainly(folder, &[])?;
        if !linked.status.success() {
            return Err(self.refusal(folder, source, &linked));
        }
        let mut build = Build::of(folder.executable("program"));
        let said = decode_log(&compiled.stderr);
        build.warnings = messages::warnings(&said, source);
        if self.is_clang {
            build.obstacles = obstacles::variable_sizes(source, &said, "warning");
        }
        if !self.flags.contains(&TREE_CH) || self.lacks_the_judges_standard() {
            build.remarks.push(Remark::OtherFlags(self.flags.join(" ")));
        }
        let mut missing = obstacles::missing_on_the_judge(source, self.profile);
        // Elsewhere, a name of Windows that compiles is the source's own.
        missing.retain(|it| cfg!(windows) || !matches!(it.obstacle, Obstacle::OnlyOnWindows(_)));
        build
            .obstacles
            .extend(missing.into_iter().map(|it| (it.obstacle, it.line)));
        Ok(build)
    }

    fn checker(&self, folder: &Folder, source: &SourceFile) -> Option<Checker> {
        Checker::build(self, folder, source)
    }

    fn draft(&self, folder: &Folder, source: &SourceFile, kit: &DraftKit) -> io::Result<Drafted> {
        self.build_draft(folder, source, kit)
    }

    fn precompile(&self, folder: &Folder, source: &SourceFile, kit: &DraftKit) -> Option<()> {
        self.precompile_prelude(folder, source, kit)
    }

    fn kept_code(&self, root: &Folder, code: &str) -> Option<String> {
        preprocessor::kept_code(self, root, code)
    }

    fn version(&self) -> Option<Version> {
        let [gcc, _] = self.profile.names;
        let name = if self.is_clang { "clang" } else { gcc };
        let version = Version {
            ours: format!("{name} {}", self.version),
            judges: self.profile.judges_version,
            is_older: false,
        };
        (self.profile.has_heavy_headers || self.is_clang).then_some(version)
    }

    fn may_fail_on_the_judge(&self, source: &SourceFile) -> bool {
        self.needed_try
            .get()
            .is_some_and(|needed| needed.is_too_lenient)
            || (self.profile.lacks_a_header)(source)
    }

    fn may_refuse_what_the_judge_takes(&self) -> bool {
        self.is_clang || self.lacks_the_judges_standard()
    }

    fn hints(&self, source: &SourceFile, messages: &str) -> Vec<Hint> {
        let header = obstacles::local_header(source, self.profile, messages);
        let is_stricter = self.is_clang || self.version >= FIRST_STRICTER_GCC;
        let leniencies = obstacles::leniencies(source, self.profile, messages);
        chain(header, leniencies.into_iter().filter(|_| is_stricter)).collect()
    }
}
