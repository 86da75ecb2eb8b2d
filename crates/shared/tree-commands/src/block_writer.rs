//! Buffers output into whole blocks.

use std::io::{self, Write};

const BLOCK: usize = 64 * 1024;

/// Unlike `BufWriter`, it fills its buffer to the last byte before writing. Files take writes that
/// start and end on page boundaries noticeably faster.
pub(crate) struct BlockWriter<W> {
    inner: W,
    buffer: Vec<u8>,
}

impl<W: Write> BlockWriter<W> {
    pub(crate) fn new(inner: W) -> Self {
        Self {
            inner,
            buffer: Vec::with_capacity(BLOCK),
        }
    }

    /// Completes the buffer's block, passes on further whole blocks directly, and keeps the rest.
    #[cold]
    fn spill(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (fill, rest) = bytes.split_at(BLOCK - self.buffer.len());
        let (blocks, rest) = rest.split_at(rest.len() - rest.len() % BLOCK);
        self.buffer.extend_from_slice(fill);
        self.inner.write_all(&self.buffer)?;
        self.inner.write_all(blocks)?;
        rest.clone_into(&mut self.buffer);
        Ok(())
    }
}

impl<W: Write> Write for BlockWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.buffer.len() + bytes.len() > BLOCK {
            return self.spill(bytes);
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.write_all(&self.buffer)?;
        self.buffer.clear();
        self.inner.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_pass_unchanged_and_in_whole_blocks() {
        let mut writer = BlockWriter::new(Vec::new());
        let mut sent = Vec::new();
        for (byte, length) in (1..).zip([0, BLOCK, 1, BLOCK - 1, 3 * BLOCK + 5, BLOCK, 7]) {
            sent.resize(sent.len() + length, byte);
            writer.write_all(&vec![byte; length]).unwrap();
            assert_eq!(writer.inner.len() % BLOCK, 0);
        }
        writer.flush().unwrap();
        assert!(writer.inner == sent);
    }
}
