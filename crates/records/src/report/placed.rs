//! Writes whose places in a file are fixed in order, and which workers then make side by side.

use crate::errands::Errands;
use std::sync::{Arc, mpsc};
use std::{fs::File, io};

/// A shorter write is cheaper through the file's buffer.
const SHORTEST: usize = 8 << 10;

pub(super) struct PlacedWrites {
    file: Arc<File>,
    errands: Errands,
    /// Each write holds a sender, so the channel closes once all are done.
    failures: (mpsc::Sender<io::Error>, mpsc::Receiver<io::Error>),
}

impl PlacedWrites {
    /// `None` where a write at an offset would move the file's own position.
    pub fn to(file: &File, errands: &Errands) -> io::Result<Option<Self>> {
        let file = Arc::new(file.try_clone()?);
        Ok(cfg!(unix).then(|| Self { file, errands: errands.clone(), failures: mpsc::channel() }))
    }

    pub fn pays_for(&self, bytes: &[u8]) -> bool {
        bytes.len() >= SHORTEST && self.errands.are_shared()
    }

    /// Fails if an earlier write has.
    pub fn put(&self, offset: u64, bytes: Vec<u8>) -> io::Result<()> {
        let (file, failures) = (Arc::clone(&self.file), self.failures.0.clone());
        // Nobody hears of a failure in a file that was abandoned.
        self.errands.add(move || _ = write_at(&file, &bytes, offset).map_err(|error| failures.send(error)));
        self.failures.1.try_recv().map_or(Ok(()), Err)
    }

    /// Waits for every write.
    pub fn finish(self) -> io::Result<()> {
        drop(self.failures.0);
        self.errands.run_all();
        self.failures.1.recv().map_or(Ok(()), Err)
    }
}

#[cfg(unix)]
fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, offset)
}

#[cfg(not(unix))]
fn write_at(_: &File, _: &[u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
