//! An input's bytes in memory. Reading stops just past the size limit, so endless input ends.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;

use tree_core::MAX_INPUT_BYTES;

const MOST: u64 = MAX_INPUT_BYTES as u64 + 1;

pub(crate) enum Contents {
    Heap(Vec<u8>),
    /// Touching fresh memory costs a page fault for every 4 KB, which for a large file takes as
    /// long as parsing it. Huge pages take one for every 2 MB.
    #[cfg(target_os = "linux")]
    HugePages {
        pages: memmap2::MmapMut,
        length: usize,
    },
}

impl Contents {
    pub(crate) fn of_standard_input() -> io::Result<Self> {
        // Opened as a file, standard input tells its size if it has one.
        #[cfg(unix)]
        return Self::of_file(
            std::os::fd::AsFd::as_fd(&io::stdin())
                .try_clone_to_owned()?
                .into(),
        );
        #[cfg(not(unix))]
        return Self::on_heap(io::stdin(), 0);
    }

    pub(crate) fn of_file(file: File) -> io::Result<Self> {
        let size = file
            .metadata()
            .map_or(0, |metadata| metadata.len().min(MOST)) as usize;
        #[cfg(target_os = "linux")]
        if size >= 1 << 20 {
            return Self::on_huge_pages(file, size);
        }
        Self::on_heap(file, size)
    }

    fn on_heap(reader: impl Read, expected_size: usize) -> io::Result<Self> {
        let mut bytes = Vec::with_capacity(expected_size + 1);
        reader.take(MOST).read_to_end(&mut bytes)?;
        Ok(Self::Heap(bytes))
    }

    #[cfg(target_os = "linux")]
    fn on_huge_pages(mut file: File, size: usize) -> io::Result<Self> {
        let mut pages = memmap2::MmapMut::map_anon((size + 1).next_multiple_of(2 << 20))?;
        // A system without huge pages gives ordinary ones.
        _ = pages.advise(memmap2::Advice::HugePage);
        let mut length = 0;
        while let count @ 1.. = file.read(&mut pages[length..])? {
            length += count;
        }
        if length == pages.len() && length <= MAX_INPUT_BYTES {
            // The file has grown since we asked for its size.
            return Self::on_heap(pages.chain(file), length);
        }
        Ok(Self::HugePages { pages, length })
    }
}

impl Deref for Contents {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            #[cfg(target_os = "linux")]
            Self::HugePages { pages, length } => &pages[..*length],
        }
    }
}
