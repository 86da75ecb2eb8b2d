//! A process's own memory. The judge counts no pages that are already loaded for others, such as
//! those of shared libraries.

use std::fs;

/// Resident bytes at one moment.
#[derive(Clone, Copy, Default)]
pub(crate) struct Resident {
    pub(crate) own: u64,
    /// The bytes that are mapped from files.
    pub(crate) shared: u64,
    /// The most that both together have been.
    pub(crate) peak: u64,
}

impl Resident {
    /// This gives `None` on any system but Linux.
    pub(crate) fn of(process: u32) -> Option<Self> {
        let path = cfg!(target_os = "linux").then(|| format!("/proc/{process}/status"))?;
        let status = fs::read_to_string(path).ok()?;
        let bytes = |name| {
            let kilobytes = status.split_once(name)?.1.split_whitespace().next()?;
            Some(kilobytes.parse::<u64>().ok()? << 10)
        };
        Some(Self {
            own: bytes("RssAnon:")? + bytes("RssShmem:")?,
            shared: bytes("RssFile:")?,
            peak: bytes("VmHWM:")?,
        })
    }
}
