//! Two independent jobs at once.

use std::panic::resume_unwind;
use std::thread::{self, ScopedJoinHandle};

/// Starting a thread takes as long as handling a few thousand items.
const WORTH_A_THREAD: usize = 20_000;

/// The results of both jobs. The first gets a thread of its own if it handles enough `items`, and
/// if the system has one to give.
pub(crate) fn both<A: Send, B>(
    items: usize,
    mut first: impl FnMut() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    let lent = (items >= WORTH_A_THREAD).then_some(&mut first);
    let (from_helper, second) = thread::scope(|scope| {
        let helper = lent.and_then(|job| thread::Builder::new().spawn_scoped(scope, job).ok());
        let second = second();
        let join = |helper: ScopedJoinHandle<A>| helper.join().unwrap_or_else(|p| resume_unwind(p));
        (helper.map(join), second)
    });
    (from_helper.unwrap_or_else(first), second)
}
