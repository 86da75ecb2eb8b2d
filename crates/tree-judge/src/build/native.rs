//! C and C++, with the judge's flags or the nearest that the compiler takes.

mod draft;

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::{Command, Output};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};
use std::{env, fs, io};

use itertools::{Itertools, chain};

use super::folder::{Folder, worked};
use super::{
    Build, Drafted, Obstacle, Refusal, Remark, Toolchain, Version, disarm, messages, obstacles,
    preprocessor,
};
use crate::check::Checks;
use crate::run::family::STACK_BYTES;
use crate::source::decode_lines;
use crate::{Checker, DraftKit, JudgeError, Language, SourceFile};

const TREE_CH: &str = "-fno-tree-ch";
/// clang refuses these, where the judge's gcc only warns.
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
/// Files in the root. The headers are used only where the compiler has none of that name.
const SUPPORT: [(&str, &str); 5] = [
    ("disarm.c", include_str!("../../support/disarm.c")),
    ("shim.c", include_str!("../../support/shim.c")),
    ("guard.c", include_str!("../../support/guard.c")),
    ("include/bits/stdc++.h", include_str!("../../support/stdc++.h")),
    ("include/malloc.h", "#include <stdlib.h>\n"),
];

type Flags = &'static [&'static str];

/// What differs between C and C++.
pub(crate) struct Flavour {
    pub(crate) language: Language,
    /// The variable of the environment that names another compiler.
    pub(crate) variable: &'static str,
    pub(crate) names: [&'static str; 2],
    /// The judge's comes first.
    pub(crate) standards: Flags,
    /// What makes a compiler take all that the judge's does.
    pub(crate) lenient: fn(&Compiler) -> Flags,
    /// An error that the judge's compiler does not give, and flags for only those sources that get it.
    pub(crate) second_try: Option<(&'static str, Flags)>,
    /// What an unoptimised build needs.
    pub(crate) unoptimised: Flags,
    /// For compiling `guard.c`, and for linking it.
    pub(crate) guard: (Flags, Flags),
    /// Whether its headers take long to read, and include each other differently in each version.
    pub(crate) has_heavy_headers: bool,
    /// Whether a source uses a name whose header it does not include.
    pub(crate) lacks_a_header: fn(&SourceFile) -> bool,
    /// What the judge's library lacks, besides the names that only Windows has.
    pub(crate) dropped_names: &'static [(Obstacle, &'static str)],
    /// Looks for a further cause of a refusal.
    pub(crate) other_obstacle: fn(&Compiler, &Folder) -> Option<Obstacle>,
}

/// A compiler that works.
pub(crate) struct Compiler {
    pub(crate) flavour: &'static Flavour,
    command: Vec<OsString>,
    /// The judge's, as far as it takes them.
    pub(super) flags: Vec<&'static str>,
    pub(crate) is_clang: bool,
    pub(crate) version: u32,
    /// What a checked build can use, found on first use.
    pub(crate) checks: OnceLock<Option<Checks>>,
    takes_precompiled: AtomicBool,
    /// Held while a file is made that all builds share.
    writing: Mutex<()>,
}

impl Compiler {
    pub(crate) fn find(root: &Folder, flavour: &'static Flavour) -> Result<Self, JudgeError> {
        let Flavour { language, variable, names, standards, .. } = *flavour;
        fs::create_dir_all(root.path.join("include/bits"))?;
        SUPPORT.iter().try_for_each(|(name, text)| root.write(name, text))?;
        let folder = root.inner(&[(language.file(), "")])?;

        let chosen = chosen_by(&variable[1..]);
        let name = if chosen.is_some() { variable } else { names[0] };
        let commands = chosen.map_or(names.map(|name| vec![name.into()]).into(), |one| vec![one]);
        let mut trouble = crate::error::not_found();
        for command in commands {
            for (&standard, tree_ch) in standards.iter().cartesian_product([Some(TREE_CH), None]) {
                let flags =
                    chain!(["-DONLINE_JUDGE"], tree_ch, ["-O2", "-Wall", standard, "-pipe"]);
                let compiler = Self {
                    flavour,
                    command: command.clone(),
                    flags: flags.collect(),
                    is_clang: false,
                    version: 0,
                    checks: OnceLock::new(),
                    takes_precompiled: flavour.has_heavy_headers.into(),
                    writing: Mutex::new(()),
                };
                match compiler.run(&folder, &[&compiler.flags, &["-E", "-dM", language.file()]]) {
                    Ok(done) if done.status.success() => return Ok(compiler.knowing(&done.stdout)),
                    Ok(done) => {
                        let said = decode_lines(&done.stderr);
                        trouble = io::Error::other(tree_core::escape(said.trim().as_bytes()));
                    }
                    Err(error) if error.kind() == io::ErrorKind::NotFound => break,
                    Err(error) => trouble = error,
                }
            }
        }
        Err(JudgeError::NoCompiler(name, trouble))
    }

    /// Takes the kind and the version from the compiler's own macros.
    fn knowing(self, macros: &[u8]) -> Self {
        let macros = String::from_utf8_lossy(macros);
        let value = |name| macros.split_once(name)?.1.split_whitespace().next()?.parse().ok();
        let clang = value("#define __clang_major__ ");
        let version = clang.or(value("#define __GNUC__ ")).unwrap_or(0);
        Self { is_clang: clang.is_some(), version, ..self }
    }

    pub(crate) fn run(&self, folder: &Folder, arguments: &[&[&str]]) -> io::Result<Output> {
        folder.run(Command::new(&self.command[0]).args(&self.command[1..]).args(arguments.concat()))
    }

    /// The judge's flags, and those that make this compiler behave as the judge's does.
    pub(super) fn judges_flags(&self) -> Vec<&'static str> {
        let lenient =
            [if self.is_clang { LENIENT_CLANG } else { &[] }, (self.flavour.lenient)(self)];
        // With the first, MinGW reads `%lld` as the judge does.
        let system = if cfg!(windows) { "-D__USE_MINGW_ANSI_STDIO=1" } else { "-fPIE" };
        [&self.flags[..], &lenient.concat(), &[system, "-idirafter", "../include"]].concat()
    }

    /// Compiles the folder's source into `object`, with `more` after the judge's flags.
    pub(crate) fn compile(
        &self,
        folder: &Folder,
        more: &[&str],
        object: &str,
    ) -> io::Result<Output> {
        let files = ["-c", self.flavour.language.file(), "-o", object];
        let run = |last| self.run(folder, &[&self.judges_flags(), more, last, &files]);
        let done = run(&[])?;
        match self.flavour.second_try {
            Some((error, flags)) if String::from_utf8_lossy(&done.stderr).contains(error) => {
                run(flags)
            }
            _ => Ok(done),
        }
    }

    /// Compiles one of our own C files into `object` in the root, unless that is there already.
    pub(crate) fn support(&self, folder: &Folder, file: &[&str], object: &str) -> Option<()> {
        let position = cfg!(unix).then_some("-fPIE");
        let arguments = [&["-x", "c", "-w", "-c", "-o", object], position.as_slice(), file];
        let _alone = self.writing.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        (folder.path.join(object).exists() || worked(self.run(folder, &arguments)).is_some())
            .then_some(())
    }

    /// Links a program that has the judge's stack. The first of `parts` is the source's object file.
    pub(crate) fn link(&self, folder: &Folder, parts: &[&str], name: &str) -> io::Result<Output> {
        let stack = match () {
            () if cfg!(windows) => Some(format!("-Wl,--stack,{STACK_BYTES}")),
            () => cfg!(target_os = "macos").then(|| format!("-Wl,-stack_size,{STACK_BYTES:#x}")),
        };
        let name = format!("{name}{}", env::consts::EXE_SUFFIX);
        let mut parts = parts.to_vec();
        if folder.is_disarmed && disarm::check_object(folder, parts[0])? {
            self.support(folder, &["../disarm.c"], "../disarm.o");
            parts.push("../disarm.o");
        }
        self.run(folder, &[&parts, stack.as_deref().as_slice(), &["-lm", "-o", &name]])
    }

    /// Links `main.o` as `program`. A static program starts in half the time, but not every system
    /// can link one. Either way its addresses are high, so a truncated pointer crashes as on the judge.
    pub(super) fn link_plainly(&self, folder: &Folder, more: &[&str]) -> io::Result<Output> {
        self.support(folder, &["../shim.c"], "../shim.o");
        let link = |how: &[&str]| {
            self.link(folder, &[&["main.o", "../shim.o"], more, how].concat(), "program")
        };
        let usual: &[_] = if cfg!(target_os = "linux") { &["-pie"] } else { &[] };
        // With some toolchains a static program links, and then crashes before it starts.
        let starts = |_: &Output| {
            let mut program = Command::new(folder.path.join("program"));
            !cfg!(target_os = "linux")
                || worked(folder.run(program.env("TREE_JUDGE_ONLY_START", "1"))).is_some()
        };
        let linked = worked(link(&[if cfg!(windows) { "-static" } else { "-static-pie" }]));
        linked.filter(starts).map_or_else(|| link(usual), Ok)
    }

    /// Why a source gives no program: `done` is the tool that failed.
    fn refusal(&self, folder: &Folder, source: &SourceFile, done: &Output) -> Refusal {
        let mut obstacles = obstacles::confirmed(source, self.flavour, &decode_lines(&done.stderr));
        if obstacles.is_empty() {
            obstacles.extend((self.flavour.other_obstacle)(self, folder).map(|other| (other, 1)));
        }
        Refusal { error: messages::refusal(source, done), obstacles }
    }
}

impl Toolchain for Compiler {
    fn build(&self, folder: &Folder, source: &SourceFile) -> Result<Build, Refusal> {
        let compiled = self.compile(folder, &[], "main.o")?;
        if !compiled.status.success() {
            // Without the warnings, the errors stand out.
            let again =
                Some(self.compile(folder, &["-w"], "main.o")?).filter(|it| !it.status.success());
            return Err(self.refusal(folder, source, &again.unwrap_or(compiled)));
        }
        let linked = self.link_plainly(folder, &[])?;
        if !linked.status.success() {
            return Err(self.refusal(folder, source, &linked));
        }
        let mut build = Build::of(folder.executable("program"));
        build.warnings = messages::warnings(&decode_lines(&compiled.stderr), source);
        if ![TREE_CH, self.flavour.standards[0]].iter().all(|flag| self.flags.contains(flag)) {
            build.remarks.push(Remark::OtherFlags(self.flags.join(" ")));
        }
        let lacking = obstacles::suspects(source, self.flavour).filter(|_| cfg!(windows));
        build.remarks.extend(lacking.map(|(what, _, line)| Remark::NotOnTheJudge(what, line)));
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
        let ours = format!("{} {}", if self.is_clang { "clang" } else { "g++" }, self.version);
        let version = Version { ours, judges: "g++ 11", is_older: false };
        self.flavour.has_heavy_headers.then_some(version)
    }

    fn may_fail_on_the_judge(&self, source: &SourceFile) -> bool {
        (self.flavour.lacks_a_header)(source)
    }

    fn hint(&self, source: &SourceFile, messages: &str) -> Option<crate::Hint> {
        obstacles::local_header(source, self.flavour, messages)
    }
}

/// The command in an environment variable: a path, or words such as `ccache gcc`.
fn chosen_by(variable: &str) -> Option<Vec<OsString>> {
    let value = env::var(variable).ok().filter(|value| !value.trim().is_empty())?;
    let is_one = Path::new(&value).is_file();
    let words = value.split(|gap: char| gap.is_whitespace() && !is_one).filter(|it| !it.is_empty());
    let is_path = |word: &str| word.contains(path::is_separator) && Path::new(word).is_file();
    let anchored =
        |word| path::absolute(word).ok().filter(|_| is_path(word)).map_or(word.into(), Into::into);
    Some(words.map(anchored).collect())
}
