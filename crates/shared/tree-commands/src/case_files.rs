//! Finds the inputs in folders of test data, and the answers beside them.

use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tree_core::tr;
use walkdir::{DirEntry, WalkDir};

use crate::error::{CommandError, shown};

const INPUTS: [&str; 2] = ["in", "inp"];
const ANSWERS: [&str; 2] = ["out", "ans"];

/// The files that some paths stand for.
#[derive(Default)]
pub struct CaseFiles {
    /// The files that were named, and the inputs in the folders that were named.
    pub inputs: Vec<PathBuf>,
    /// The answers in those folders that have no input beside them.
    pub(crate) stray_answers: Vec<PathBuf>,
    /// The files in those folders that are neither an input nor an answer.
    pub(crate) others: Vec<PathBuf>,
}

impl CaseFiles {
    /// Walks each folder with all the folders in it.
    pub fn find(paths: &[PathBuf]) -> Result<Self, CommandError> {
        let mut found = Self::default();
        for path in paths {
            if path.is_dir() {
                found.add_folder(path)?;
            } else {
                found.inputs.push(path.clone());
            }
        }
        Ok(found)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), CommandError> {
        let (inputs, rest): (Vec<_>, Vec<_>) = files_below(folder)?
            .into_iter()
            .partition(|file| has_extension(file, &INPUTS));
        if inputs.is_empty() {
            return Err(CommandError::Plain(tr!(
                "the folder {name} has no .in files",
                name = shown(folder)
            )));
        }
        let stems = inputs.iter().map(|input| input.with_extension("")).counts();
        for file in rest {
            if !has_extension(&file, &ANSWERS) {
                self.others.push(file);
            } else if !stems.contains_key(&file.with_extension("")) {
                self.stray_answers.push(file);
            }
        }
        self.inputs.extend(inputs);
        Ok(())
    }
}

/// The answers beside an input. It may have one of each extension.
pub fn answers_beside(input: &Path) -> Vec<PathBuf> {
    let answer = |extension: &str| {
        let in_either_case = extension
            .chars()
            .map(|letter| [letter, letter.to_ascii_uppercase()]);
        let spellings = in_either_case
            .multi_cartesian_product()
            .map(String::from_iter);
        let mut paths = spellings.map(|spelling| input.with_extension(spelling));
        paths.find(|path| path != input && path.exists())
    };
    if input == "-" {
        return Vec::new();
    }
    ANSWERS.into_iter().filter_map(answer).collect()
}

/// Whether a file is named like a program in one of the judge's languages.
pub fn is_source(path: &Path) -> bool {
    has_extension(path, &["c", "cpp", "cc", "cxx", "java", "py", "rs"])
}

/// Whether a name ends in one of these extensions, in capitals or not.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|end| extensions.iter().any(|one| end.eq_ignore_ascii_case(one)))
}

/// In each folder, the files come in the order of their numbers.
fn files_below(folder: &Path) -> Result<Vec<PathBuf>, CommandError> {
    let order = |entry: &DirEntry| (entry.file_name().len(), entry.file_name().to_owned());
    let walk = WalkDir::new(folder).follow_links(true).sort_by_key(order);
    let mut files = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_bookkeeping(entry))
    {
        let entry = entry.map_err(|error| {
            let name = shown(error.path().unwrap_or(folder));
            let endless = || io::Error::other(tr!("it links to a folder that holds it"));
            CommandError::Read(name, error.into_io_error().unwrap_or_else(endless))
        })?;
        if !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// Whether macOS or git has put this here. macOS adds a `._1.in` to each `1.in` that it packs or copies.
fn is_bookkeeping(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with("._") || ["__MACOSX", ".DS_Store", ".git"].contains(&&*name)
}
