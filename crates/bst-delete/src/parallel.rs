//! Two independent jobs at once.

use std::thread;

/// Starting a thread takes as long as handling a few thousand items.
const WORTH_A_THREAD: usize = 20_000;

/// The results of both jobs. The first gets a thread of its own if it handles enough `items`, and
/// if the system has one to give.
pub(crate) fn both<A: Send, B>(
    items: usize,
    first: impl Fn() -> A + Sync,
    second: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let spawn = || thread::Builder::new().spawn_scoped(scope, &first).ok();
        let helper = (items >= WORTH_A_THREAD).then(spawn).flatten();
        let second = second();
        (helper.and_then(|helper| helper.join().ok()).unwrap_or_else(&first), second)
    })
}
