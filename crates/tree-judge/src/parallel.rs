//! Works through items on all cores, until one gives what we look for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// The first item for which `test` gives something, with its index. Items are handed out in order,
/// and each that was handed out is finished, so the result does not depend on timing.
pub fn par_find_first<I, T: Send, E: Send>(
    items: impl Iterator<Item = I> + Send,
    test: impl Fn(I) -> Result<Option<T>, E> + Sync,
) -> Result<Option<(usize, T)>, E> {
    par_find_first_on(usize::MAX, items, test)
}

/// Like [`par_find_first`], on no more than this many cores.
pub fn par_find_first_on<I, T: Send, E: Send>(
    cores: usize,
    items: impl Iterator<Item = I> + Send,
    test: impl Fn(I) -> Result<Option<T>, E> + Sync,
) -> Result<Option<(usize, T)>, E> {
    let items = Mutex::new(items.enumerate());
    let results = Mutex::new(Vec::new());
    let is_over = AtomicBool::new(false);
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while !is_over.load(Ordering::Relaxed)
            && let Some((index, item)) = next()
        {
            if let Some(result) = test(item).transpose() {
                is_over.store(true, Ordering::Relaxed);
                results
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push((index, result));
            }
        }
    };
    let threads = thread::available_parallelism()
        .map_or(1, usize::from)
        .min(cores);
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to spare, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    let first = results.into_iter().min_by_key(|&(index, _)| index);
    first.map(|(index, found)| Ok((index, found?))).transpose()
}
