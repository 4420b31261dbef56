//! Notices an input that changes during a run, whose records would be partly old and partly new.

use crate::mapping::SHRANK;
use lanedoku_core::Error;
use std::{fs::File, io, time::SystemTime};

pub struct Watch {
    file: File,
    length: u64,
    modified: Option<SystemTime>,
}

impl Watch {
    /// `None` for a file that the system makes up as it is read, and which has no length.
    pub fn of(file: &File) -> io::Result<Option<Self>> {
        let (found, file) = (file.metadata()?, file.try_clone()?);
        Ok((found.len() > 0).then(|| Self { file, length: found.len(), modified: found.modified().ok() }))
    }

    pub fn check(&self) -> Result<(), Error> {
        let now = self.file.metadata()?;
        if now.len() < self.length {
            return Err(Error::bad_input(SHRANK));
        } else if now.len() > self.length || now.modified().ok() != self.modified {
            return Err(Error::bad_input(SHRANK.replace("shrank", "changed")));
        }
        Ok(())
    }
}
