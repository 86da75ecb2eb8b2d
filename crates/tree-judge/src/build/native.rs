//! C and C++, with the judge's flags or the nearest that the compiler takes.

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::{Command, Output};
use std::{env, fs, io, thread};

use itertools::Itertools;

use super::{Build, Obstacle, Refusal, Remark, Workshop, messages, obstacles};
use crate::run::family::{self, STACK_BYTES};
use crate::source::readable_lines;
use crate::{Checker, JudgeError, Language};

const C_STANDARDS: &[&str] = &["-std=c99"];
const CPP_STANDARDS: &[&str] =
    &["-std=c++17", "-std=c++1z", "-std=c++14", "-std=c++1y", "-std=c++11", "-std=c++0x"];
const TREE_CH: &str = "-fno-tree-ch";

/// A compiler that works, in a workshop that holds a copy of the source. The copy has a plain
/// name, so that no path is garbled in a message.
pub(crate) struct Compiler<'a> {
    pub(crate) workshop: &'a Workshop,
    command: Vec<OsString>,
    /// The name of the copy.
    pub(crate) file: &'static str,
    standard: &'static str,
    takes_tree_ch: bool,
}

pub(super) fn build(workshop: &Workshop, with_checker: bool) -> Result<Build, Refusal> {
    let compiler = Compiler::find(workshop, workshop.source.language)?;
    let (built, checker) = thread::scope(|scope| {
        let checker = with_checker
            .then(|| thread::Builder::new().spawn_scoped(scope, || Checker::build(&compiler)).ok());
        (compiler.as_the_judge(), checker.flatten().and_then(|checker| checker.join().ok()?))
    });
    let mut build = built?;
    build.checker = checker.map(|checker| checker.knowing(&build.warnings));
    Ok(build)
}

impl<'a> Compiler<'a> {
    fn find(workshop: &'a Workshop, language: Language) -> Result<Self, JudgeError> {
        let (variable, names, file, standards) = match language {
            Language::C => ("CC", ["gcc", "clang"], "main.c", C_STANDARDS),
            _ => ("CXX", ["g++", "clang++"], "main.cpp", CPP_STANDARDS),
        };
        workshop.write(file, &workshop.source.bytes)?;
        workshop.write("shim.c", include_str!("../../support/shim.c"))?;
        fs::create_dir_all(workshop.folder.path().join("include/bits"))?;
        workshop.write("include/bits/stdc++.h", include_str!("../../support/stdc++.h"))?;
        let empty = file.replace("main", "empty");
        workshop.write(&empty, "")?;

        let chosen = chosen_by(variable);
        let commands = chosen
            .clone()
            .map_or(names.map(|name| vec![name.into()]).into(), |command| vec![command]);
        let mut trouble = crate::error::not_found();
        for command in commands {
            for (&standard, takes_tree_ch) in standards.iter().cartesian_product([true, false]) {
                let compiler =
                    Self { workshop, command: command.clone(), file, standard, takes_tree_ch };
                match compiler.run(&[&compiler.flags()[..], &["-fsyntax-only", &empty]].concat()) {
                    Ok(done) if done.status.success() => return Ok(compiler),
                    Ok(done) => {
                        trouble = io::Error::other(tree_core::escape(
                            readable_lines(&done.stderr).trim().as_bytes(),
                        ))
                    }
                    Err(error) if error.kind() == io::ErrorKind::NotFound => break,
                    Err(error) => trouble = error,
                }
            }
        }
        Err(match chosen {
            Some(_) => JudgeError::NoCompiler(
                if language == Language::C { "$CC" } else { "$CXX" },
                trouble,
            ),
            None => JudgeError::NoCompiler(names[0], trouble),
        })
    }

    fn flags(&self) -> Vec<&'static str> {
        let tree_ch = self.takes_tree_ch.then_some(TREE_CH);
        ["-DONLINE_JUDGE"]
            .into_iter()
            .chain(tree_ch)
            .chain(["-O2", "-Wall", self.standard, "-pipe"])
            .collect()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).args(arguments);
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> io::Result<Output> {
        self.workshop.run(&mut self.command(arguments))
    }

    /// Compiles the source into `object`, with `more` after the judge's flags.
    pub(crate) fn compile(&self, more: &[&str], object: &str) -> io::Result<Output> {
        let mut command = self.command(
            &[&self.flags(), more, &["-idirafter", "include", "-c", self.file, "-o", object]]
                .concat(),
        );
        // With this, MinGW reads `%lld` as the judge does.
        command.args(cfg!(windows).then_some("-D__USE_MINGW_ANSI_STDIO=1"));
        self.workshop.run(command.arg("-iquote").args(self.workshop.source.path.parent()))
    }

    /// Compiles one of our own C files into `object`.
    pub(crate) fn support(&self, file: &str, more: &[&str], object: &str) -> io::Result<Output> {
        let own_stack = needs_own_stack().then_some("-DOWN_STACK");
        self.run(
            &[&["-x", "c", "-w", "-c", file, "-o", object], own_stack.as_slice(), more].concat(),
        )
    }

    /// Links a program that has the judge's stack.
    pub(crate) fn link(&self, parts: &[&str], name: &str) -> io::Result<Output> {
        let (name, reserve) =
            (format!("{name}{}", env::consts::EXE_SUFFIX), format!("-Wl,--stack,{STACK_BYTES}"));
        let stack: &[&str] = match () {
            () if cfg!(windows) => &[&reserve],
            () if needs_own_stack() => &["-Wl,--wrap=main", "-pthread"],
            () if cfg!(target_os = "macos") => &["-Wl,-stack_size,0x800000"],
            () => &[],
        };
        self.run(&[parts, stack, &["-lm", "-o", &name]].concat())
    }

    fn as_the_judge(&self) -> Result<Build, Refusal> {
        let compiled = self.compile(&[], "main.o")?;
        if !compiled.status.success() {
            // Without the warnings, the errors stand out.
            return Err(self.refusal(&self.compile(&["-w"], "main.o")?));
        }
        let mut done = self.support("shim.c", &[], "shim.o")?;
        // A static program starts in half the time, but not every system can link one.
        if done.status.success()
            && !self.link(&["main.o", "shim.o", "-static"], "program")?.status.success()
        {
            done = self.link(&["main.o", "shim.o"], "program")?;
        }
        if !done.status.success() {
            return Err(self.refusal(&done));
        }
        let mut build = Build::of(self.workshop.program("program"));
        build.warnings = messages::warnings(&readable_lines(&compiled.stderr), self.file);
        if !self.takes_tree_ch || ![C_STANDARDS[0], CPP_STANDARDS[0]].contains(&self.standard) {
            build.remarks.push(Remark::OtherFlags(self.flags().join(" ")));
        }
        let source = &self.workshop.source;
        if cfg!(windows) && !source.code.contains("#if") && !source.code.contains("define scanf_s")
        {
            let lacking = obstacles::suspects(source)
                .map(|(obstacle, _, line)| Remark::NotOnTheJudge(obstacle, line));
            build.remarks.extend(lacking);
        }
        Ok(build)
    }

    fn refusal(&self, done: &Output) -> Refusal {
        let source = &self.workshop.source;
        let mut obstacles = obstacles::borne_out(source, &readable_lines(&done.stderr), self.file);
        if obstacles.is_empty() && source.language == Language::C && self.looks_like_cpp() {
            obstacles.push((Obstacle::CppInC, 1));
        }
        Refusal { error: self.workshop.refusal(done, self.file), obstacles }
    }

    /// g++ also shows names such as `uint` that C99 hides, and those make no source C++.
    fn looks_like_cpp(&self) -> bool {
        let is_c = |flags| self.compile(flags, "c.o").is_ok_and(|done| done.status.success());
        let as_cpp = || {
            Self::find(self.workshop, Language::Cpp).ok()?.compile(&["-fsyntax-only"], "cpp.o").ok()
        };
        !is_c(&["-fsyntax-only", "-std=gnu99", "-D_GNU_SOURCE"])
            && as_cpp().is_some_and(|done| done.status.success())
    }
}

/// Whether `main` must run on a thread, because the shell allows too small a stack.
fn needs_own_stack() -> bool {
    cfg!(target_os = "linux") && !family::can_set_stack()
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
