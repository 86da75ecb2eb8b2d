//! Finds the inputs in folders of test data, and the answers beside them.

use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};
use tree_core::tr;
use walkdir::{DirEntry, WalkDir};

use crate::error::{CommandError, shown};

const INPUTS: [&str; 2] = ["in", "inp"];
const ANSWERS: [&str; 2] = ["out", "ans"];
/// Polygon calls an input `01`, and its answer `01.a`.
const POLYGON_ANSWER: &str = "a";

/// The files that some paths stand for.
#[derive(Default)]
pub struct CaseFiles {
    /// The files that were named, and the inputs in the folders that were named.
    pub inputs: Vec<PathBuf>,
    /// The answers in those folders that have no input beside them.
    pub(crate) stray_answers: Vec<PathBuf>,
    /// The files in those folders that are neither an input nor an answer.
    pub(crate) others: Vec<PathBuf>,
    /// The pipes and devices in those folders. Opening one may wait for ever.
    pub(crate) special: Vec<PathBuf>,
    /// Why an entry of those folders could not be read, for each such entry.
    pub faults: Vec<CommandError>,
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
        let faults_before = self.faults.len();
        let files = self.files_below(folder);
        let (inputs, rest): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| is_an_input(file));
        if inputs.is_empty() && self.faults.len() == faults_before {
            return Err(CommandError::Plain(tr!(
                "the folder {name} has no .in files",
                name = shown(folder)
            )));
        }
        let stems = inputs.iter().map(|input| input.with_extension("")).counts();
        for file in rest {
            if !is_an_answer(&file) {
                self.others.push(file);
            } else if !stems.contains_key(&file.with_extension("")) {
                self.stray_answers.push(file);
            }
        }
        self.inputs.extend(inputs);
        Ok(())
    }

    /// In each folder, the files come in the order of their numbers. A link that leads nowhere counts as a
    /// file, so it is a fault only if it is named as an input.
    fn files_below(&mut self, folder: &Path) -> Vec<PathBuf> {
        let order = |entry: &DirEntry| (entry.file_name().len(), entry.file_name().to_owned());
        let walk = WalkDir::new(folder)
            .follow_links(true)
            .sort_by_key(order)
            .into_iter();
        let mut files = Vec::new();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_bookkeeping(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(entry) => self.special.push(entry.into_path()),
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    match error.into_io_error() {
                        Some(cause) if path.is_dir() || !path.is_symlink() => {
                            self.faults.push(CommandError::Read(shown(&path), cause))
                        }
                        _ => files.push(path),
                    }
                }
            }
        }
        files
    }
}

fn is_an_input(file: &Path) -> bool {
    let has_an_answer = || file.with_extension(POLYGON_ANSWER).is_file();
    has_extension(file, &INPUTS)
        || file.extension().is_none() && (is_numbered(file) || has_an_answer())
}

fn is_an_answer(file: &Path) -> bool {
    let has_an_input = || file.with_extension("").is_file();
    has_extension(file, &ANSWERS)
        || has_extension(file, &[POLYGON_ANSWER]) && (is_numbered(file) || has_an_input())
}

/// Whether a file's name is a number, but for its extension.
fn is_numbered(file: &Path) -> bool {
    file.file_stem()
        .is_some_and(|stem| stem.as_encoded_bytes().iter().all(u8::is_ascii_digit))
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
        paths.find(|path| path != input && path.is_file())
    };
    if input == "-" {
        return Vec::new();
    }
    let of_polygon = input.extension().is_none().then_some(POLYGON_ANSWER);
    chain(ANSWERS, of_polygon).filter_map(answer).collect()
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

/// Whether macOS or git has put this here. macOS adds a `._1.in` to each `1.in` that it packs or copies.
fn is_bookkeeping(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with("._") || ["__MACOSX", ".DS_Store", ".git"].contains(&&*name)
}
