//! Python.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{io, iter};

use itertools::Itertools;
use tree_core::escape;

use crate::build::draft::{DraftFault, DraftKit, Drafted};
use crate::build::folder::Folder;
use crate::build::obstacles::{Hint, Obstacle};
use crate::build::toolchain::{Toolchain, Version};
use crate::build::{Build, Refusal, messages};
use crate::check::finding::Frame;
use crate::error::{JudgeError, not_found};
use crate::language::{Profile, Traceback};
use crate::program::Program;
use crate::source::SourceFile;
use crate::syntax::kind::Kind;
use crate::syntax::library::Library;
use crate::syntax::node::Node;

pub(super) const PROFILE: Profile = Profile {
    file: "main.py",
    extensions: &["py"],
    launchers: &["python", "py", "pypy"],
    usual_cases: 300,
    stack_megabytes: 8,
    library: &LIBRARY,
    grammar: || Some(tree_sitter_python::LANGUAGE.into()),
    find,
    traceback,
};

const LIBRARY: Library = Library {
    printing: &["print", "write", "append", "str"],
    splitting: &["split"],
    reading_a_line: &["readline"],
    opening: &["open"],
    exiting: &["exit", "_exit", "quit"],
    successes: &["None"],
    raising: &["pow"],
    converting: &["int"],
    ..Library::UNKNOWN
};

/// The commands that may start Python. The one for the judge's version comes first.
const COMMANDS: &[&[&str]] = if cfg!(windows) {
    &[&["py", "-3.10"], &["python"], &["py"], &["python3"]]
} else {
    &[&["python3.10"], &["python3"], &["python"]]
};
/// Prints the minor version and the real interpreter's path. The command may be a version manager's
/// script, whose time and memory must not count against the program.
const PROBE: &str = "import sys; sys.stdout.buffer.write(('%d %s' % (sys.version_info[1], sys.executable)).encode())";
const CHECK: (&str, &str) = ("tree_check.py", include_str!("../../support/check.py"));
/// No variable of the environment and no package of the user reaches the judge.
const FLAGS: [&str; 5] = ["-B", "-E", "-s", "-X", "utf8"];
const DISARM: (&str, &str) = ("tree_disarm.py", include_str!("../../support/disarm.py"));
const DEEP_CALLS: (&str, &str) = (
    "tree_deep_calls.py",
    include_str!("../../support/deep_calls.py"),
);
const LAUNCHER: (&str, &str) = (
    "tree_launcher.py",
    include_str!("../../support/launcher.py"),
);
/// Modules that every Python has.
const STANDARD: [&str; 11] = [
    "sys",
    "os",
    "io",
    "collections",
    "bisect",
    "heapq",
    "math",
    "itertools",
    "functools",
    "threading",
    "typing",
];

/// Names of the standard library that came after Python 3.10.
const NEWER_NAMES: &str =
    "batched tomllib Self Never override ExceptionGroup add_note cbrt exp2 sumprod StrEnum";
/// How many frames are kept of a call that a traceback says was repeated.
const MOST_REPEATS: usize = 1000;

struct Python {
    path: PathBuf,
    minor_version: u32,
}

fn find(root: &Folder) -> Result<Box<dyn Toolchain>, JudgeError> {
    // A `.bat` file is found only by `which`, and would garble code among its arguments.
    root.write("tree_probe.py", PROBE)?;
    let found = COMMANDS.iter().find_map(|words| {
        let mut command = Command::new(which::which(words[0]).ok()?);
        // The stub that leads to the Microsoft Store, and Python 2, print no path.
        let answer = root.output_of(command.args(&words[1..]).arg("tree_probe.py"))?;
        let (version, path) = answer.trim().lines().last()?.split_once(' ')?;
        let python = Python {
            path: path.into(),
            minor_version: version.parse().ok()?,
        };
        Path::new(path).is_file().then_some(python)
    });
    let usual_name = COMMANDS[1][0];
    Ok(Box::new(found.ok_or_else(|| {
        JudgeError::NoCompiler(usual_name, not_found())
    })?))
}

impl Python {
    /// The program that starts in this file. Each of our scripts runs the one that follows it.
    fn program(&self, folder: &Folder, source: &SourceFile, file: &str) -> io::Result<Program> {
        let has_a_fixed_limit = matches!(self.minor_version, 12 | 13);
        let needs_deep_calls = has_a_fixed_limit && source.uses_any("setrecursionlimit");
        let scripts = [
            needs_deep_calls.then_some(DEEP_CALLS),
            folder.is_disarmed.then_some(DISARM),
            cfg!(windows).then_some(LAUNCHER),
        ];
        let mut command = vec![OsString::from(&self.path)];
        command.extend(FLAGS.map(Into::into));
        command.extend((!may_need_site(source)).then(|| "-S".into()));
        for (name, text) in scripts.into_iter().flatten() {
            folder.write(name, text)?;
            command.push(folder.path.join(name).into());
        }
        command.push(folder.path.join(file).into());
        Ok(folder.program(command))
    }
}

/// The module `site` provides `exit`, `quit` and the installed packages. Setting those up can take
/// most of a run, so it is left out for a source that is seen to use none of them.
fn may_need_site(source: &SourceFile) -> bool {
    let is_foreign = |module: Node| !STANDARD.contains(&module.text());
    let needs_it = |node: Node| match node.sign() {
        "import" => node.parts().any(is_foreign),
        "from" => node.parts().take(1).any(is_foreign),
        _ => node.is(Kind::Name) && ["exit", "quit", "__import__"].contains(&node.text()),
    };
    source.syntax.nodes().next().is_none() || source.syntax.nodes().any(needs_it)
}

/// Reads a line that `check.py` has printed.
fn obstacle(finding: &str) -> Option<(Obstacle, usize)> {
    let (kind, line, name) = finding.split(' ').collect_tuple()?;
    let name = escape(name.as_bytes());
    let obstacle = match kind {
        "syntax" => Obstacle::NewerSyntax,
        "import" => Obstacle::NewerImport(name),
        _ => Obstacle::EarlyAnnotation(name),
    };
    Some((obstacle, line.parse().ok()?))
}

impl Toolchain for Python {
    fn build(&self, folder: &Folder, source: &SourceFile) -> Result<Build, Refusal> {
        folder.write(CHECK.0, CHECK.1)?;
        let done = folder.run(Command::new(&self.path).args(FLAGS).args(["-S", CHECK.0]))?;
        messages::accepted(source, &done)?;
        let mut build = Build::of(self.program(folder, source, PROFILE.file)?);
        let findings = String::from_utf8_lossy(&done.stdout);
        build.obstacles = findings.lines().filter_map(obstacle).dedup().collect();
        Ok(build)
    }

    /// Nothing is built here, since the kit's helper compiles the text as it runs.
    fn draft(&self, folder: &Folder, source: &SourceFile, kit: &DraftKit) -> io::Result<Drafted> {
        Ok(match self.minor_version {
            // An older Python has no audit hooks, which disarming needs.
            ..8 => Err(DraftFault::ReachesOutside(format!(
                "Python 3.{}",
                self.minor_version
            ))),
            _ => Ok(self.program(folder, source, kit.helper.0)?),
        })
    }

    fn version(&self) -> Option<Version> {
        let ours = format!("Python 3.{}", self.minor_version);
        Some(Version {
            ours,
            judges: "Python 3.10",
            is_older: self.minor_version < 10,
        })
    }

    fn may_fail_on_the_judge(&self, source: &SourceFile) -> bool {
        self.minor_version > 10 && source.uses_any(NEWER_NAMES)
    }

    fn hints(&self, source: &SourceFile, messages: &str) -> Vec<Hint> {
        let names_an_encoding = |line: &str| {
            line.trim_start().starts_with('#')
                && (line.contains("coding:") || line.contains("coding="))
        };
        let index = source.text.lines().take(2).position(names_an_encoding);
        let is_confirmed = messages.contains("codec") || messages.contains("encoding");
        Vec::from_iter(
            index
                .filter(|_| is_confirmed)
                .map(|index| Hint::CodingLine(index + 1)),
        )
    }
}

/// Python prints lines such as `File "a.py", line 3, in walk`, the innermost last, and then the exception.
fn traceback(log: &str) -> Option<Traceback<'_>> {
    let trace = log.rsplit_once("Traceback (most recent call last):\n")?.1;
    let read_frame = |line: &str| {
        let (path, place) = line.split_once("\", line ")?;
        let (line, function) = place.split_once(", in ")?;
        Frame::read(line, function.trim_start_matches("<module>"))
            .filter(|_| path.rsplit(['/', '\\']).next() == Some(PROFILE.file))
    };
    let mut frames = Vec::new();
    for line in trace.lines() {
        frames.extend(read_frame(line));
        let repeats = line.strip_prefix("  [Previous line repeated ");
        let repeats = repeats.and_then(|rest| rest.split(' ').next()?.parse::<usize>().ok());
        if let (Some(count), Some(last)) = (repeats, frames.last().cloned()) {
            frames.extend(iter::repeat_n(last, count.min(MOST_REPEATS)));
        }
    }
    frames.reverse();
    Some((trace.lines().find(|line| !line.starts_with(' '))?, frames))
}
