//! Works through items on all cores, until one gives what we look for.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

/// The first item for which `test` gives something, with its index. Items are handed out in order,
/// and each that was handed out is finished, so the result does not depend on timing. rayon's own
/// `find_map_first` cannot take its items from an endless iterator in order.
pub fn par_find_first<I: Send, T: Send, E: Send>(
    items: impl Iterator<Item = I> + Send,
    test: impl Fn(I) -> Result<Option<T>, E> + Sync,
) -> Result<Option<(usize, T)>, E> {
    let is_over = AtomicBool::new(false);
    let items = items.take_while(|_| !is_over.load(Ordering::Relaxed));
    let results = items.enumerate().par_bridge().filter_map(|(index, item)| {
        let result = test(item).transpose()?;
        is_over.store(true, Ordering::Relaxed);
        Some((index, result))
    });
    let first = results.min_by_key(|&(index, _)| index);
    first.map(|(index, found)| Ok((index, found?))).transpose()
}
