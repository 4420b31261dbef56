//! An output that may or may not be able to go back.

use std::io::{self, Seek, SeekFrom, Write};

pub trait Destination: Write + Seek + Send {}

impl<T: Write + Seek + Send> Destination for T {}

pub struct Unseekable<Out>(pub Out);

impl<Out: Write> Write for Unseekable<Out> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<Out> Seek for Unseekable<Out> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
