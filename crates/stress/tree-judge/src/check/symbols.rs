//! From an address in a checked build to a line of the user's source.

use std::borrow::Cow;
use std::path::Path;

use addr2line::Loader;

use crate::check::finding::Frame;

pub(super) struct Symbols {
    loader: Loader,
    file: &'static str,
}

impl Symbols {
    pub(super) fn of(executable: &Path, file: &'static str) -> Option<Self> {
        Some(Self {
            loader: Loader::new(executable).ok()?,
            file,
        })
    }

    fn address(&self, offset: u64) -> u64 {
        let base = self.loader.relative_address_base();
        if offset < base { base + offset } else { offset }
    }

    /// The name of the function at this offset in the executable.
    pub(super) fn name(&self, offset: u64) -> Option<Cow<'_, str>> {
        let mangled = self.loader.find_symbol(self.address(offset))?;
        Some(addr2line::demangle_auto(mangled.into(), None))
    }

    /// The frame at this offset, if it is the user's.
    pub(super) fn frame(&self, offset: u64) -> Option<Frame> {
        let mut frames = self.loader.find_frames(self.address(offset)).ok()?;
        while let Ok(Some(frame)) = frames.next() {
            let Some(place) = frame.location else {
                continue;
            };
            if place.file?.rsplit(['/', '\\']).next() == Some(self.file) {
                // clang's line tables have no names.
                let name = frame
                    .function
                    .as_ref()
                    .and_then(|name| name.demangle().ok());
                let name = name.or_else(|| self.name(offset)).unwrap_or_default();
                let function = tree_core::escape(name.split('(').next()?.as_bytes());
                return Some(Frame {
                    line: place.line? as usize,
                    function,
                });
            }
        }
        None
    }
}
