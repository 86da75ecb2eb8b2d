//! Runs contenders against each other in rounds.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;
use tree_cases::Random;

use crate::measure::{self, Measure};

pub(crate) struct Contender {
    pub(crate) command: Vec<OsString>,
    pub(crate) input: PathBuf,
}

/// One contender's measure in each round.
pub(crate) struct Results(Vec<Measure>);

impl Contender {
    pub(crate) fn new(program: PathBuf, input: &Path) -> Self {
        Self {
            command: vec![program.into()],
            input: input.to_owned(),
        }
    }

    /// Runs it once, and returns its output.
    pub(crate) fn answer(&self, output: &Path) -> Result<Vec<u8>> {
        measure::once(&self.command, &self.input, output)?;
        Ok(fs::read(output)?)
    }
}

/// Checks that all contenders write the bytes `expected`. This also warms the caches.
pub(crate) fn check(contenders: &[Contender], expected: &[u8], output: &Path) -> Result<()> {
    for contender in contenders {
        ensure!(
            contender.answer(output)? == expected,
            "{:?} writes other bytes",
            contender.command
        );
    }
    Ok(())
}

/// The order is shuffled in each round, since a run is affected by the one before it.
pub(crate) fn run(contenders: &[Contender], rounds: usize, output: &Path) -> Result<Vec<Results>> {
    let mut results = contenders.iter().map(|_| Results(Vec::new())).collect_vec();
    let mut order = (0..contenders.len()).collect_vec();
    let mut random = Random::new(1);
    for _ in 0..rounds {
        random.shuffle(&mut order);
        for &index in &order {
            let Contender { command, input } = &contenders[index];
            results[index]
                .0
                .push(measure::once(command, input, output)?);
        }
    }
    Ok(results)
}

impl Results {
    pub(crate) fn milliseconds(&self) -> f64 {
        median(self.0.iter().map(|measure| 1000.0 * measure.seconds))
    }

    /// The median, over the rounds, of this contender's time divided by the other's.
    pub(crate) fn over(&self, other: &Self) -> f64 {
        median(
            self.0
                .iter()
                .zip(&other.0)
                .map(|(this, other)| this.seconds / other.seconds),
        )
    }

    pub(crate) fn peak_megabytes(&self) -> f64 {
        self.0
            .iter()
            .map(|measure| measure.peak_bytes)
            .max()
            .unwrap_or(0) as f64
            / 1e6
    }
}

/// Of an even number of values, it is the higher of the middle two.
pub(crate) fn median(values: impl Iterator<Item = f64>) -> f64 {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    sorted[sorted.len() / 2]
}
