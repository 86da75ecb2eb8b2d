//! Works through items on all cores, until one gives what we look for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::outcome::Result;

/// The first item for which `test` gives something, with its index. Items are handed out in order,
/// and each that was handed out is finished, so the result does not depend on timing.
pub(crate) fn first<I, T: Send>(
    items: impl Iterator<Item = I> + Send,
    test: impl Fn(I) -> Result<Option<T>> + Sync,
) -> Result<Option<(usize, T)>> {
    let items = Mutex::new(items.enumerate());
    let (results, is_over) = (Mutex::new(Vec::new()), AtomicBool::new(false));
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while !is_over.load(Ordering::Relaxed)
            && let Some((index, item)) = next()
        {
            if let Some(result) = test(item).transpose() {
                is_over.store(true, Ordering::Relaxed);
                results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(1, usize::from) {
            // If the system has no thread to spare, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    let first = results.into_iter().min_by_key(|&(index, _)| index);
    first.map(|(index, found)| Ok((index, found?))).transpose()
}

/// Whether there are items, and `test` holds for all of them but at most `exceptions`.
pub(crate) fn nearly_all<I: Send>(
    items: Vec<I>,
    exceptions: usize,
    test: impl Fn(I) -> Result<bool> + Sync,
) -> Result<bool> {
    let (is_empty, misses) = (items.is_empty(), std::sync::atomic::AtomicUsize::new(0));
    let one_too_many = |item| {
        Ok((!test(item)? && misses.fetch_add(1, Ordering::Relaxed) >= exceptions).then_some(()))
    };
    Ok(!is_empty && first(items.into_iter(), one_too_many)?.is_none())
}
