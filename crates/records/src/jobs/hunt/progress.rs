//! What the files that let a killed run go on have in common.

use lanedoku_core::{Error, ErrorKind};
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

pub(super) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// Opens or makes a file, for this run alone to read and append to.
pub(super) fn open_locked(path: &Path) -> Result<File, Error> {
    let name = path.to_string_lossy();
    let file = File::options().read(true).append(true).create(true).open(path);
    let file = file.map_err(|error| cannot_write(&name, &error))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::bad_argument("another run is writing to this file").in_file(&name)),
        // Some file systems have no locks.
        _ => Ok(file),
    }
}

pub(super) fn cannot_write(name: &str, error: &io::Error) -> Error {
    Error::new(ErrorKind::Io(error.kind()), format!("cannot write: {error}")).in_file(name)
}
