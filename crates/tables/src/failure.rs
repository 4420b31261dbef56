//! Tells a damaged file from a failure of the system. Some decoders panic on damage.
#![cfg_attr(not(any(feature = "arrow", feature = "workbooks")), allow(dead_code))]

use lanedoku_core::{Error, ErrorKind};
use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

pub type Cause = Box<dyn std::error::Error + Send + Sync>;
pub type Fallible<T> = Result<T, Cause>;

thread_local!(static GUARDED: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread would be caught and reported as a damaged file, so that a panic hook can let it be.
pub fn expects_panic() -> bool {
    GUARDED.get()
}

/// Runs a decoder of `format`. Any failure but ours or the system's means that the file is damaged.
pub fn guarded<T>(format: &str, decode: impl FnOnce() -> Fallible<T>) -> Result<T, Error> {
    let outer = GUARDED.replace(true);
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode));
    GUARDED.set(outer);
    result.unwrap_or_else(|_| Err("its parts do not fit together".into())).map_err(|cause| {
        known_cause(&*cause).unwrap_or_else(|| {
            Error::bad_input(format!("this {format} is damaged or cut off ({cause}); copy or export it again"))
        })
    })
}

/// The error of ours or of the system that a library's error wraps.
pub fn known_cause(error: &(dyn std::error::Error + 'static)) -> Option<Error> {
    match error.downcast_ref::<io::Error>() {
        Some(system) if system.raw_os_error().is_some() => Some(Error::new(ErrorKind::Io(system.kind()), system)),
        Some(wrapper) => known_cause(wrapper.get_ref()?),
        None => error.downcast_ref::<Error>().cloned().or_else(|| known_cause(error.source()?)),
    }
}

pub fn unsupported(reason: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, reason)
}

/// A temporary file, whose errors say that they are its own.
pub struct Spool(BufWriter<File>);

fn in_temporary_folder(error: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    let reason =
        format!("cannot write a temporary file in {}: {error}; set TMPDIR to another folder", folder.display());
    Error::new(ErrorKind::Io(error.kind()), reason).into()
}

impl Spool {
    pub fn new() -> io::Result<Self> {
        Ok(Self(BufWriter::with_capacity(64 << 10, tempfile::tempfile().map_err(in_temporary_folder)?)))
    }

    /// The file, to be read from its start.
    pub fn into_file(mut self) -> io::Result<File> {
        self.0.seek(SeekFrom::Start(0)).map_err(in_temporary_folder)?;
        Ok(self.0.into_parts().0)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(in_temporary_folder)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(in_temporary_folder)
    }
}

/// A temporary copy of a stream.
pub fn spooled(mut stream: impl Read) -> io::Result<File> {
    let mut spool = Spool::new()?;
    io::copy(&mut stream, &mut spool)?;
    spool.into_file()
}

/// Opens a zip archive, unless it follows another, whose members would go unread.
#[cfg(any(feature = "arrow", feature = "workbooks"))]
pub fn open_archive(file: &File) -> Fallible<zip::ZipArchive<io::BufReader<&File>>> {
    let archive = zip::ZipArchive::new(io::BufReader::new(file))?;
    if archive.offset() > 0 { Err(joined_files()) } else { Ok(archive) }
}

pub fn joined_files() -> Cause {
    Error::bad_input("this is several files joined end to end, which its format does not allow; give each by itself")
        .into()
}
