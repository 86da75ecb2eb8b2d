//! Chooses the edits of each batch of a round, and has them built.

use itertools::chain;
use tree_judge::{JudgeError, SourceBuilder};

use crate::language::BatchSize;
use crate::search::round::Round;

/// A run takes long on an input with more numbers than this.
const MANY_NUMBERS: u64 = 500;
/// A batch is this many times smaller if the failing input has that many numbers.
const DIVISOR_FOR_MANY_NUMBERS: usize = 10;
/// A batch after the first is this many times smaller if it runs under the memory checks.
const DIVISOR_UNDER_CHECKS: usize = 3;

impl Round {
    /// How many of a search's batches one batch of this round counts as.
    pub(crate) fn batch_cost(&self) -> usize {
        if self.program.pool.is_checked() { 2 } else { 1 }
    }

    /// Builds the next batch, unless the present one is unfinished. Tells whether there is a batch to run.
    pub(crate) fn next_batch(&mut self, builder: &SourceBuilder) -> Result<bool, JudgeError> {
        if !self.slices.is_empty() {
            return Ok(true);
        }
        let bounds = self.program.pool.bounds();
        let size = bounds
            .batches
            .get(self.batches)
            .filter(|_| !self.untried.is_empty());
        let Some(&BatchSize { shared, alone }) = size else {
            return Ok(false);
        };
        let divisor = self.batch_divisor();
        let sharing = self.edits_that_share_a_build(shared / divisor);
        let (urgent, others): (Vec<_>, Vec<_>) = self
            .edits_to_build_alone(&sharing, alone)
            .partition(|&index| self.is_urgent(index));
        // The edits with builds of their own are built two at a time.
        let slices = chain!(
            urgent.chunks(2),
            sharing.chunks(bounds.slice / divisor),
            others.chunks(2)
        );
        self.slices = slices.map(Vec::from).collect();
        self.untried
            .retain(|index| !self.slices.iter().any(|slice| slice.contains(index)));
        self.batches += 1;
        self.program.pool.fill(builder, &sharing)?;
        Ok(true)
    }

    /// Makes all the batches so far the present one.
    pub(crate) fn repeat_its_batches(&mut self) {
        self.slices.extend(self.finished.drain(..));
    }

    /// A batch is smaller where runs take long.
    pub(super) fn batch_divisor(&self) -> usize {
        if self.program.target().numbers() > MANY_NUMBERS {
            DIVISOR_FOR_MANY_NUMBERS
        } else if self.batches > 0 && self.program.pool.is_checked() {
            DIVISOR_UNDER_CHECKS
        } else {
            1
        }
    }

    /// The first batch holds only edits that the traced build has already, if it has any.
    fn edits_that_share_a_build(&self, most: usize) -> Vec<usize> {
        let pool = &self.program.pool;
        let mut candidates = self.untried.clone();
        if self.batches == 0 && !pool.variants.is_empty() {
            candidates.retain(|index| pool.variants.contains_key(index));
        }
        pool.batch(&candidates, most)
    }

    /// A build for one edit is dear. So before the last batch, only an edit that comes before one of
    /// the `sharing` edits gets one.
    fn edits_to_build_alone(&self, sharing: &[usize], most: usize) -> impl Iterator<Item = usize> {
        let pool = &self.program.pool;
        let is_last_batch = self.batches + 1 == pool.bounds().batches.len();
        let last_sharing = self
            .untried
            .iter()
            .rposition(|index| sharing.contains(index));
        let reach = last_sharing
            .filter(|_| !is_last_batch)
            .unwrap_or(usize::MAX);
        let candidates = self.untried.iter().copied().take(reach);
        candidates
            .filter(|&index| pool.needs_own_build(index))
            .take(most)
    }

    /// Whether an edit enlarges an array, and the failure suggests that one is too small.
    fn is_urgent(&self, index: usize) -> bool {
        let enlarges = self.program.pool.edits[index].description.kind.is_growth();
        enlarges && self.program.failing.may_need_larger_array
    }
}
