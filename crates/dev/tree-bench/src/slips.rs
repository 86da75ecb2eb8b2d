//! The list of students' programs, and the slips that are put into them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::workloads::Problem;

/// One line of `slips.tsv`.
#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) line: String,
    pub(crate) problem: Problem,
    pub(crate) name: &'static str,
    /// What is wrong with it, in the words of the table.
    pub(crate) fault: &'static str,
    pub(crate) source: Vec<u8>,
}

impl Program {
    pub(crate) fn all() -> Result<Vec<Self>> {
        let lines = include_str!("../programs/slips.tsv").lines().skip(1);
        lines.map(|line| Self::read(line).context(line)).collect()
    }

    /// This program with another's slip too. This gives `None` unless both are slips of one right program,
    /// at different places.
    pub(crate) fn with_slip_of(&self, other: &Self) -> Option<Self> {
        let (path, slip) = other.line.split_once(&format!("\t{}\t", other.fault))?;
        let source = with_slips(self.source.clone(), slip.split('\t')).ok();
        let source = source.filter(|_| self.line.starts_with(path))?;
        let line = format!("{}\t{slip}", self.line);
        Some(Self {
            line,
            fault: "a pair of slips",
            source,
            ..*self
        })
    }

    fn read(line: &'static str) -> Result<Self> {
        let mut columns = line.split('\t');
        let (path, fault) = columns.next_tuple().context("two columns")?;
        let (_, problem, name) = path
            .split('/')
            .collect_tuple()
            .context("FOLDER/PROBLEM/FILE")?;
        let problem = Problem::ALL
            .into_iter()
            .find(|known| known.name() == problem)
            .context("a problem")?;
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs");
        let source = with_slips(fs::read(folder.join(path))?, columns)?;
        Ok(Self {
            line: line.to_owned(),
            problem,
            name,
            fault,
            source,
        })
    }

    /// Whether a word names its fault or its file.
    pub(crate) fn is_called(&self, word: &str) -> bool {
        [self.fault, self.name].contains(&word)
    }

    pub(crate) fn extension(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

/// `columns` holds a right text and a wrong text for each slip.
fn with_slips<'a>(mut source: Vec<u8>, columns: impl Iterator<Item = &'a str>) -> Result<Vec<u8>> {
    for (right, wrong) in columns.map(|text| text.replace('↵', "\n")).tuples() {
        let text = String::from_utf8(source)?;
        ensure!(text.contains(&right), "the program lacks `{right}`");
        source = text.replacen(&right, &wrong, 1).into_bytes();
    }
    Ok(source)
}
