//! Checks what an object file of C or C++ takes from libraries.

use std::{fs, io};

use object::{Architecture, BinaryFormat, Object, ObjectSymbol};

use crate::build::disarm::{harmless, refusal};
use crate::build::folder::Folder;

/// The functions that `disarm.c` defines.
const REPLACED: [&str; 6] = ["fopen", "fopen64", "freopen", "remove", "unlink", "rename"];
/// The symbols of C++'s file streams have one of these in their names.
const FILE_STREAMS: [&str; 3] = ["fstream", "filebuf", "__basic_file"];

/// What an object file must be linked with in order to be harmless. Each needs those before it too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Needs {
    Nothing,
    /// The functions of `disarm.c`.
    Replacements,
    /// The check of `disarm.cpp`.
    CheckOfFileStreams,
}

/// Fails if the object file uses a symbol that is neither harmless nor replaced.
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
        } else if !name.is_empty() && !harmless::IN_C.allows(called) {
            let demangled = addr2line::demangle_auto(called.into(), None);
            let without_types = demangled.split(['(', '<']).next().unwrap_or_default();
            return Err(refusal(without_types));
        } else if FILE_STREAMS.iter().any(|part| name.contains(part)) {
            needs = Needs::CheckOfFileStreams;
        }
    }
    Ok(needs)
}
