//! Stops every run when we stop, by Ctrl-C or otherwise.
//!
//! Each supervisor holds the end of one shutdown pipe, which nobody writes to. It closes when we
//! are interrupted, and also when we are killed outright; the supervisors then end their programs.

use std::io::{self, PipeReader, PipeWriter};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use parking_lot::Mutex;

use crate::error::JudgeError;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static PIPE: Mutex<Option<(PipeReader, PipeWriter)>> = Mutex::new(None);

/// From now on an interrupt makes [`check`] fail, so that temporary folders are dropped in order.
pub(crate) fn catch_interrupts() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // If our parent ignores the end of its children, so would we, and no status could be read. Any handler ends that.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGCHLD, Default::default());
        // Without a handler the signal kills us, which closes the pipe as well.
        _ = ctrlc::set_handler(|| {
            INTERRUPTED.store(true, Ordering::SeqCst);
            *PIPE.lock() = None;
        });
    });
}

pub(crate) fn check() -> Result<(), JudgeError> {
    if INTERRUPTED.load(Ordering::SeqCst) {
        Err(JudgeError::Interrupted)
    } else {
        Ok(())
    }
}

/// Fails after an interrupt, and after the deadline. Every long loop calls this.
pub fn check_until(deadline: Option<Instant>) -> Result<(), JudgeError> {
    check()?;
    if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
        return Err(io::Error::from(io::ErrorKind::TimedOut).into());
    }
    Ok(())
}

/// The end of the pipe that a supervisor watches.
pub(crate) fn shutdown_pipe() -> io::Result<PipeReader> {
    let mut pipe = PIPE.lock();
    check().map_err(io::Error::other)?;
    match &*pipe {
        Some((reader, _)) => reader.try_clone(),
        None => pipe.insert(io::pipe()?).0.try_clone(),
    }
}
