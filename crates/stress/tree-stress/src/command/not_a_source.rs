//! What a beginner may have given in place of a source.

use std::path::Path;

use tree_commands::case_files::{has_extension, is_source};
use tree_commands::error::shown;
use tree_commands::shell::quoted_path;
use tree_core::tr;

/// What to do about a path that `stress` got in place of a source.
pub(super) fn cause(path: &Path) -> Option<String> {
    let name = shown(path);
    let inner = path.with_extension("");
    if path.is_dir() {
        let entries = path.read_dir().ok()?.flatten().map(|entry| entry.path());
        let example = entries
            .filter(|file| is_source(file))
            .min()
            .unwrap_or(path.join("main.c"));
        let example = quoted_path(&example);
        Some(tr!(
            "{name} is a folder: name the source inside it, such as {example}",
            name,
            example
        ))
    } else if is_source(path) {
        None
    } else if is_source(&inner) {
        Some(tr!(
            "{name} has a second extension: rename the file to {source}",
            name,
            source = shown(&inner)
        ))
    } else if has_extension(path, &["txt"]) {
        Some(tr!(
            "{name} does not say its language: rename the file to end in .c, .cpp, .java, .py or .rs",
            name
        ))
    } else {
        (path.extension().is_none() || has_extension(path, &["exe", "out", "class", "jar"])).then(|| {
            tr!(
                "{name} is not a source. Give the .c, .cpp, .java or .py file, which also gets you the faulty line and a fix. To run a built program, put `--` before it",
                name
            )
        })
    }
}
