//! Stops every run when we stop, by Ctrl-C or otherwise.
//!
//! Each supervisor holds the end of one shared pipe that nobody writes to. It closes when we
//! are interrupted, and also when we are killed outright; the supervisors then end their programs.

use std::io::{self, PipeReader, PipeWriter};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crate::JudgeError;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WRITERS: Mutex<Vec<PipeWriter>> = Mutex::new(Vec::new());

/// From now on an interrupt makes [`check`] fail, so that temporary folders are dropped in order.
pub(crate) fn catch_interrupts() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler the signal kills us, which closes the pipe as well.
        _ = ctrlc::set_handler(|| {
            INTERRUPTED.store(true, Ordering::SeqCst);
            writers().clear();
        });
    });
}

pub(crate) fn check() -> Result<(), JudgeError> {
    if INTERRUPTED.load(Ordering::SeqCst) { Err(JudgeError::Interrupted) } else { Ok(()) }
}

/// The end of the pipe that supervisors watch.
pub(crate) fn open() -> io::Result<PipeReader> {
    catch_interrupts();
    let (reader, writer) = io::pipe()?;
    writers().push(writer);
    Ok(reader)
}

fn writers() -> MutexGuard<'static, Vec<PipeWriter>> {
    WRITERS.lock().unwrap_or_else(PoisonError::into_inner)
}
