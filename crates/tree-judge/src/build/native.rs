//! C and C++, with the judge's flags or the nearest that the compiler takes.

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::{Command, Output};
use std::sync::OnceLock;
use std::{env, fs, io, thread};

use itertools::{Itertools, chain};

use super::site::{Site, worked};
use super::{Build, Hint, Obstacle, Refusal, Remark, messages, obstacles};
use crate::check::Checks;
use crate::run::family::STACK_BYTES;
use crate::source::decode_lines;
use crate::{Checker, JudgeError, Language, SourceFile};

const C_STANDARDS: &[&str] = &["-std=c99"];
const CPP_STANDARDS: &[&str] =
    &["-std=c++17", "-std=c++1z", "-std=c++14", "-std=c++1y", "-std=c++11", "-std=c++0x"];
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
const SUPPORT: [(&str, &str); 4] = [
    ("shim.c", include_str!("../../support/shim.c")),
    ("guard.c", include_str!("../../support/guard.c")),
    ("include/bits/stdc++.h", include_str!("../../support/stdc++.h")),
    ("include/malloc.h", "#include <stdlib.h>\n"),
];

/// A compiler that works.
pub(crate) struct Compiler {
    pub(crate) language: Language,
    command: Vec<OsString>,
    /// The judge's, as far as it takes them.
    pub(super) flags: Vec<&'static str>,
    pub(super) is_clang: bool,
    version: u32,
    /// What a checked build can use, found on first use.
    pub(crate) checks: OnceLock<Option<Checks>>,
}

impl Compiler {
    pub(super) fn find(root: &Site, language: Language) -> Result<Self, JudgeError> {
        let (variable, names, standards) = match language {
            Language::C => ("$CC", ["gcc", "clang"], C_STANDARDS),
            _ => ("$CXX", ["g++", "clang++"], CPP_STANDARDS),
        };
        fs::create_dir_all(root.path.join("include/bits"))?;
        SUPPORT.iter().try_for_each(|(name, text)| root.write(name, text))?;
        let site = root.inner(&[(language.file(), "")])?;

        let chosen = chosen_by(&variable[1..]);
        let name = if chosen.is_some() { variable } else { names[0] };
        let commands = chosen.map_or(names.map(|name| vec![name.into()]).into(), |one| vec![one]);
        let mut trouble = crate::error::not_found();
        for command in commands {
            for (&standard, tree_ch) in standards.iter().cartesian_product([Some(TREE_CH), None]) {
                let flags =
                    chain!(["-DONLINE_JUDGE"], tree_ch, ["-O2", "-Wall", standard, "-pipe"]);
                let (command, flags, checks) = (command.clone(), flags.collect(), OnceLock::new());
                let compiler =
                    Self { language, command, flags, is_clang: false, version: 0, checks };
                match compiler.run(&site, &[&compiler.flags, &["-E", "-dM", language.file()]]) {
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

    /// Each version of the C++ library has other headers include each other.
    pub(super) fn other_version(&self) -> Option<Hint> {
        let ours = format!("{} {}", if self.is_clang { "clang" } else { "g++" }, self.version);
        (self.language == Language::Cpp && ours != "g++ 11")
            .then_some(Hint::OtherVersion { ours, judges: "g++ 11" })
    }

    pub(crate) fn run(&self, site: &Site, arguments: &[&[&str]]) -> io::Result<Output> {
        site.run(Command::new(&self.command[0]).args(&self.command[1..]).args(arguments.concat()))
    }

    /// The judge's flags, and those that make this compiler behave as the judge's does.
    pub(super) fn judges_flags(&self) -> Vec<&'static str> {
        let lenient: &[_] = match self.language {
            _ if self.is_clang => LENIENT_CLANG,
            Language::C if self.version >= 14 => &["-fpermissive"],
            _ => &[],
        };
        // With the first, MinGW reads `%lld` as the judge does.
        let system = if cfg!(windows) { "-D__USE_MINGW_ANSI_STDIO=1" } else { "-fPIE" };
        [&self.flags[..], lenient, &[system, "-idirafter", "../include"]].concat()
    }

    /// Compiles the site's source into `object`, with `more` after the judge's flags.
    pub(crate) fn compile(&self, site: &Site, more: &[&str], object: &str) -> io::Result<Output> {
        self.run(site, &[&self.judges_flags(), more, &["-c", self.language.file(), "-o", object]])
    }

    /// Compiles one of our own C files into `object` in the root, unless that is there already.
    pub(crate) fn support(&self, site: &Site, file: &[&str], object: &str) -> Option<()> {
        let position = cfg!(unix).then_some("-fPIE");
        let arguments = [&["-x", "c", "-w", "-c", "-o", object], position.as_slice(), file];
        (site.path.join(object).exists() || worked(self.run(site, &arguments)).is_some())
            .then_some(())
    }

    /// Links a program that has the judge's stack.
    pub(crate) fn link(&self, site: &Site, parts: &[&str], name: &str) -> io::Result<Output> {
        let stack = match () {
            () if cfg!(windows) => Some(format!("-Wl,--stack,{STACK_BYTES}")),
            () => cfg!(target_os = "macos").then(|| format!("-Wl,-stack_size,{STACK_BYTES:#x}")),
        };
        let name = format!("{name}{}", env::consts::EXE_SUFFIX);
        self.run(site, &[parts, stack.as_deref().as_slice(), &["-lm", "-o", &name]])
    }

    /// Links `main.o` as `program`. A static program starts in half the time, but not every system
    /// can link one. Either way its addresses are high, so a truncated pointer crashes as on the judge.
    pub(super) fn link_plainly(&self, site: &Site, more: &[&str]) -> io::Result<Output> {
        self.support(site, &["../shim.c"], "../shim.o");
        let link = |how: &[&str]| {
            self.link(site, &[&["main.o", "../shim.o"], more, how].concat(), "program")
        };
        let usual: &[_] = if cfg!(target_os = "linux") { &["-pie"] } else { &[] };
        // With some toolchains a static program links, and then crashes before it starts.
        let starts = |_: &Output| {
            let mut program = Command::new(site.path.join("program"));
            !cfg!(target_os = "linux")
                || worked(site.run(program.env("TREE_JUDGE_ONLY_START", "1"))).is_some()
        };
        let linked = worked(link(&[if cfg!(windows) { "-static" } else { "-static-pie" }]));
        linked.filter(starts).map_or_else(|| link(usual), Ok)
    }

    pub(super) fn build(
        &self,
        site: &Site,
        source: &SourceFile,
        with_checker: bool,
    ) -> Result<Build, Refusal> {
        let (built, checker) = thread::scope(|scope| {
            let check = || Checker::build(self, site, source);
            let checker =
                with_checker.then(|| thread::Builder::new().spawn_scoped(scope, check).ok());
            (
                self.as_the_judge(site, source),
                checker.flatten().and_then(|checker| checker.join().ok()?),
            )
        });
        let mut build = built?;
        build.checker = checker.map(|checker| checker.knowing(&build.warnings));
        Ok(build)
    }

    fn as_the_judge(&self, site: &Site, source: &SourceFile) -> Result<Build, Refusal> {
        let compiled = self.compile(site, &[], "main.o")?;
        // Without the warnings, the errors stand out.
        let done = match compiled.status.success() {
            true => self.link_plainly(site, &[])?,
            false => self.compile(site, &["-w"], "main.o")?,
        };
        if !compiled.status.success() || !done.status.success() {
            let done = if done.status.success() { compiled } else { done };
            let mut obstacles = obstacles::confirmed(source, &decode_lines(&done.stderr));
            if obstacles.is_empty() && self.language == Language::C && self.looks_like_cpp(site) {
                obstacles.push((Obstacle::CppInC, 1));
            }
            return Err(Refusal { error: messages::refusal(source, &done), obstacles });
        }
        let mut build = Build::of(site.executable("program"));
        build.warnings = messages::warnings(&decode_lines(&compiled.stderr), self.language.file());
        let has = |flag| self.flags.contains(&flag);
        if !has(TREE_CH) || !has(C_STANDARDS[0]) && !has(CPP_STANDARDS[0]) {
            build.remarks.push(Remark::OtherFlags(self.flags.join(" ")));
        }
        let lacking = obstacles::suspects(source).filter(|_| cfg!(windows));
        build
            .remarks
            .extend(lacking.map(|(obstacle, _, line)| Remark::NotOnTheJudge(obstacle, line)));
        Ok(build)
    }

    /// g++ also shows names such as `uint` that C99 hides, and those make no source C++.
    fn looks_like_cpp(&self, site: &Site) -> bool {
        let is = |flags: &[&str]| {
            worked(self.compile(site, &[flags, &["-fsyntax-only"]].concat(), "other.o")).is_some()
        };
        let as_cpp =
            ["-x", "c++", "-std=c++11", "-fsyntax-only", "-idirafter", "../include", "main.c"];
        !is(&["-std=gnu99", "-D_GNU_SOURCE"]) && worked(self.run(site, &[&as_cpp])).is_some()
    }
}

/// The command in an environment variable: a path, or words such as `ccache gcc`.
fn chosen_by(variable: &str) -> Option<Vec<OsString>> {
    let value = env::var(variable).ok().filter(|value| !value.trim().is_empty())?;
    let words = if Path::new(&value).is_file() {
        vec![&*value]
    } else {
        value.split_whitespace().collect()
    };
    let is_path = |word: &str| word.contains(path::is_separator) && Path::new(word).is_file();
    let anchored =
        |word| path::absolute(word).ok().filter(|_| is_path(word)).map_or(word.into(), Into::into);
    Some(words.into_iter().map(anchored).collect())
}
