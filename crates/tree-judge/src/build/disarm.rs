//! Keeps an edited program from writing, removing or starting anything.
//!
//! The rule: all that the compiled program takes from a library must be known to be harmless, or
//! be replaced by a function that does nothing. Otherwise the program is not run. Python keeps the
//! same rule as it runs, in `disarm.py`.

use std::{fs, io};

use object::{Architecture, BinaryFormat, Object, ObjectSymbol};
use tree_core::escape;

use super::class_file;
use super::folder::Folder;

/// The functions that `disarm.c` defines.
const REPLACED: [&str; 6] = ["fopen", "fopen64", "freopen", "remove", "unlink", "rename"];
/// The symbols of C++'s file streams have one of these in their names.
const FILE_STREAMS: [&str; 3] = ["fstream", "filebuf", "__basic_file"];
const HARMLESS_IN_C: &str = include_str!("../../support/harmless-c.txt");
const HARMLESS_IN_JAVA: &str = include_str!("../../support/harmless-java.txt");

/// A program uses the function of this name, which is not known to be harmless.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct ReachesOutside(pub(crate) String);

/// Whether the last pattern of the list that fits the name allows it. A pattern with `!` forbids.
fn is_harmless(list: &str, name: &str) -> bool {
    let fits = |pattern: &str| match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(_), Some(_)) => name.contains(pattern.trim_matches('*')),
        (Some(end), None) => name.ends_with(end),
        (None, Some(start)) => name.starts_with(start),
        (None, None) => name == pattern,
    };
    let mut patterns = list
        .lines()
        .filter(|it| !it.starts_with('#'))
        .flat_map(str::split_whitespace);
    let last = patterns.rfind(|pattern| fits(pattern.trim_start_matches('!')));
    last.is_some_and(|last| !last.starts_with('!'))
}

fn refusal(name: &str) -> io::Error {
    let name = addr2line::demangle_auto(name.into(), None);
    let bare = name.split(['(', '<']).next().unwrap_or_default();
    io::Error::other(ReachesOutside(escape(bare.as_bytes())))
}

/// What an object file must be linked with in order to be harmless. Each needs those before it too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Needs {
    Nothing,
    /// The functions of `disarm.c`.
    Replacements,
    /// The check of `disarm.cpp`.
    CheckOfFileStreams,
}

/// Checks an object file of C or C++.
pub(crate) fn check_object(folder: &Folder, file: &str) -> io::Result<Needs> {
    let bytes = fs::read(folder.path.join(file))?;
    let object = object::File::parse(&*bytes).map_err(|error| refusal(&error.to_string()))?;
    let has_prefix = object.format() == BinaryFormat::MachO
        || object.format() == BinaryFormat::Coff && object.architecture() == Architecture::I386;
    let bare = |name| {
        str::strip_prefix(name, '_')
            .filter(|_| has_prefix)
            .unwrap_or(name)
    };
    let mut needs = Needs::Nothing;
    for symbol in object.symbols().filter(ObjectSymbol::is_undefined) {
        let name = symbol.name().unwrap_or("?");
        // A call that goes straight to a DLL cannot be replaced.
        let called = bare(name.trim_start_matches("__imp_"));
        if REPLACED.contains(&bare(name)) {
            needs = needs.max(Needs::Replacements);
        } else if !name.is_empty() && !is_harmless(HARMLESS_IN_C, called) {
            return Err(refusal(called));
        } else if FILE_STREAMS.iter().any(|part| name.contains(part)) {
            needs = Needs::CheckOfFileStreams;
        }
    }
    Ok(needs)
}

/// Checks the folder's Java classes, but for those of our own source `ours`.
pub(crate) fn check_classes(folder: &Folder, ours: &str) -> io::Result<()> {
    for entry in folder.path.read_dir()? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.ends_with(".class") || name.split(['$', '.']).next() == ours.split('.').next() {
            continue;
        }
        let bytes = fs::read(folder.path.join(&name))?;
        let members = class_file::used_members(&bytes).ok_or_else(|| refusal(&name))?;
        for class_file::Member { class, signature } in members {
            // The program's own classes are in no package, and an array's name starts with `[`.
            let is_foreign = class.contains('/') && !class.starts_with('[');
            if is_foreign && !is_harmless(HARMLESS_IN_JAVA, &format!("{class}.{signature}")) {
                // A constructor is called `<init>`, and goes by the name of its class.
                let member = signature.split(['(', '<']).next().unwrap_or_default();
                let name = format!("{class}.{member}").replace('/', ".");
                return Err(refusal(name.trim_end_matches('.')));
            }
        }
    }
    Ok(())
}
