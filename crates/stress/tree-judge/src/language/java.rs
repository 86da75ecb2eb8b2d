//! Java.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::{fs, io};

use crate::build::draft::{DraftFault, DraftKit, Drafted};
use crate::build::folder::{Folder, succeeded};
use crate::build::obstacles::Hint;
use crate::build::toolchain::{Toolchain, Version};
use crate::build::{Build, Refusal, disarm, messages};
use crate::check::finding::Frame;
use crate::error::{JudgeError, not_found};
use crate::language::{Profile, Traceback};
use crate::program::Program;
use crate::source::SourceFile;
use crate::syntax::kind::Kind;
use crate::syntax::library::Library;
use crate::syntax::node::Node;

pub(super) const PROFILE: Profile = Profile {
    file: "Main.java",
    extensions: &["java"],
    launchers: &["java"],
    usual_cases: 100,
    // The judge passes no `-Xss`, and this is the default on its system.
    stack_megabytes: 1,
    library: &LIBRARY,
    grammar: || Some(tree_sitter_java::LANGUAGE.into()),
    find,
    traceback,
};

const LIBRARY: Library = Library {
    printing: &["print", "println", "printf", "write", "append"],
    splitting: &["split"],
    exiting: &["exit"],
    raising: &["pow"],
    constants: &[
        ("Integer.MAX_VALUE", i32::MAX as i64),
        ("Integer.MIN_VALUE", i32::MIN as i64),
        ("Short.MAX_VALUE", i16::MAX as i64),
        ("Short.MIN_VALUE", i16::MIN as i64),
    ],
    ..Library::UNKNOWN
};

/// Every virtual machine that we start gets these flags, the compiler's too.
const QUICK_START: [&str; 4] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Duser.language=en",
];
const JAVAC_FLAGS: [&str; 9] = [
    "-encoding",
    "UTF8",
    "-g",
    "-Xmaxerrs",
    "9999",
    "-cp",
    ".",
    "-d",
    ".",
];
const AS_ON_THE_JUDGE: [&str; 2] = ["-Xss1m", "-Xmx384m"];
/// A draft has larger frames, and several run at once.
const AS_A_DRAFT: [&str; 2] = ["-Xss8m", "-Xmx128m"];
const LAUNCHER: (&str, &str) = (
    "TreeLauncher.java",
    include_str!("../../support/TreeLauncher.java"),
);

struct Jdk {
    javac: PathBuf,
    java: PathBuf,
    version: Option<u32>,
}

fn find(root: &Folder) -> Result<Box<dyn Toolchain>, JudgeError> {
    let missing = |tool| JudgeError::NoCompiler(tool, not_found());
    let javac = which::which("javac").map_err(|_| missing("javac"))?;
    // The first flag starts no virtual machine. The stub that macOS has fails with both.
    let ask = |flag| succeeded(root.run(Command::new(&javac).arg(flag)));
    let answer = ask("-J-fullversion")
        .or_else(|| ask("-version"))
        .ok_or_else(|| missing("javac"))?;
    let version = major_version(&String::from_utf8_lossy(
        &[answer.stdout, answer.stderr].concat(),
    ));
    // `javac` may be a link, and its own `java` is beside the real file. Windows has no such links.
    let real = fs::canonicalize(&javac)
        .ok()
        .filter(|_| cfg!(unix))
        .unwrap_or(javac.clone());
    let java = which::which(real.with_file_name("java")).or_else(|_| which::which("java"));
    Ok(Box::new(Jdk {
        javac,
        java: java.map_err(|_| missing("java"))?,
        version,
    }))
}

fn major_version(answer: &str) -> Option<u32> {
    let line = answer
        .lines()
        .find(|line| line.contains("full version") || line.starts_with("javac"))?;
    let numbers = line.split(|character: char| !character.is_ascii_digit());
    // Java 8 calls itself 1.8.
    numbers
        .filter_map(|number| number.parse().ok())
        .find(|&number| number > 1)
}

impl Jdk {
    fn is_older(&self) -> bool {
        self.version.is_some_and(|version| version < 11)
    }

    fn compile(&self, folder: &Folder, arguments: &[&str]) -> io::Result<Output> {
        let release = (!self.is_older()).then_some(["--release", "11"]);
        let mut javac = Command::new(&self.javac);
        javac
            .args(QUICK_START.map(|flag| format!("-J{flag}")))
            .args(JAVAC_FLAGS);
        folder.run(javac.args(release.into_iter().flatten()).args(arguments))
    }

    /// The program that starts in the class of this file.
    fn program(&self, folder: &Folder, file: &str, sizes: [&str; 2]) -> Program {
        let mut command = vec![OsString::from(&self.java)];
        command.extend(
            QUICK_START
                .into_iter()
                .chain(sizes)
                .chain(["-cp"])
                .map(Into::into),
        );
        command.extend([
            folder.path.clone().into(),
            file.trim_end_matches(".java").into(),
        ]);
        folder.program(command)
    }
}

impl Toolchain for Jdk {
    fn build(&self, folder: &Folder, source: &SourceFile) -> Result<Build, Refusal> {
        // A newer Java starts other forms of `main` too. Our launcher refuses them, as Java 11 does.
        let is_unusual = source.syntax.all(Kind::Function).any(is_unusual_main);
        let mut files = vec![PROFILE.file];
        if is_unusual {
            folder.write(LAUNCHER.0, LAUNCHER.1)?;
            files.insert(0, LAUNCHER.0);
        }
        messages::accepted(source, &self.compile(folder, &files)?)?;
        if folder.is_disarmed {
            disarm::check_classes(folder, is_unusual.then_some(LAUNCHER.0))?;
        }
        Ok(Build::of(self.program(folder, files[0], AS_ON_THE_JUDGE)))
    }

    fn draft(&self, folder: &Folder, _: &SourceFile, kit: &DraftKit) -> io::Result<Drafted> {
        // The usual way of joining strings is set up anew in each run, which takes most of its time.
        let done = self.compile(
            folder,
            &["-XDstringConcat=inline", PROFILE.file, kit.helper.0],
        )?;
        if !done.status.success() {
            return Ok(Err(DraftFault::of(&done, PROFILE.file)));
        }
        disarm::check_classes(folder, Some(kit.helper.0))?;
        Ok(Ok(self.program(folder, kit.helper.0, AS_A_DRAFT)))
    }

    /// A newer Java compiles for the judge's version.
    fn version(&self) -> Option<Version> {
        let ours = format!("Java {}", self.version.filter(|_| self.is_older())?);
        Some(Version {
            ours,
            judges: "Java 11",
            is_older: true,
        })
    }

    fn hints(&self, source: &SourceFile, messages: &str) -> Vec<Hint> {
        let mut errors = messages::located(messages, &source.name, "error");
        let misnamed = errors.find(|(_, text)| text.contains("should be declared in a file named"));
        Vec::from_iter(misnamed.map(|(line, _)| Hint::NotMain(line)))
    }
}

fn is_unusual_main(method: Node) -> bool {
    let has = |word| {
        method
            .parts()
            .take(1)
            .flat_map(Node::children)
            .any(|token| token.text() == word)
    };
    let has_parameter = method
        .part("parameters")
        .is_some_and(|list| list.parts().count() == 1);
    method
        .part("name")
        .is_some_and(|name| name.text() == "main")
        && !(has("public") && has("static") && has_parameter)
}

/// Java prints the exception, and then lines such as `at Main.drop(Main.java:7)`, the innermost first.
fn traceback(log: &str) -> Option<Traceback<'_>> {
    let mut lines = log.rsplit_once("Exception in thread ")?.1.lines();
    let exception = lines.next()?.split_once("\" ")?.1;
    let frames = lines.filter_map(|line| {
        let (method, line) = line.strip_suffix(')')?.split_once("(Main.java:")?;
        Frame::read(line, method.rsplit('.').next()?)
    });
    Some((exception, frames.collect()))
}
