//! The file of a closure: it only grows, so that a run that is killed can go on from it.
//!
//! The file alone is enough for that. A bookmark beside it saves searching its classes again, and is believed only if
//! the inputs, the settings and the file are those that it was written for.

use lanedoku_core::{Error, Grid};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The most work that a killed run has to do again.
const BOOKMARK_INTERVAL: Duration = Duration::from_secs(1);

/// How far a closure has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Bookmark {
    pub searched: u64,
    pub queued: u64,
    pub digest: u64,
}

impl Bookmark {
    /// Its line ends with a newline, so a torn one is known.
    fn parse(text: &str) -> Option<Self> {
        let words = Vec::from_iter(text.strip_suffix('\n')?.split(' '));
        let ["searched", searched, "of", queued, "digest", digest] = words[..] else { return None };
        Some(Self { searched: searched.parse().ok()?, queued: queued.parse().ok()?, digest: digest.parse().ok()? })
    }
}

/// A file of lines that each end with a minlex form, locked for one run.
pub struct Journal {
    file: File,
    name: String,
    bookmark_path: PathBuf,
    bookmarked: Instant,
    /// The classes that it held when it was opened.
    pub(super) earlier: Vec<Grid>,
}

impl Journal {
    /// Opens or makes the file, and drops a last line that was cut short. `header` is empty, or the line above rows
    /// whose last field is the form. A file with anything else in it is refused, and left as it is.
    pub fn open(path: &Path, header: &str) -> Result<Self, Error> {
        let name = path.display().to_string();
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.map_err(|error| cannot_write(&name, &error))?;
        // Some file systems have no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::bad_argument("another run is writing to this file").in_file(&name));
        }
        let mut bookmark_path = path.as_os_str().to_owned();
        bookmark_path.push(".progress");
        let mut journal =
            Self { file, name, bookmark_path: bookmark_path.into(), bookmarked: Instant::now(), earlier: Vec::new() };
        journal.recover(path, header).map_err(|error| error.in_file(&journal.name))?;
        Ok(journal)
    }

    /// The number of classes that it held when it was opened.
    pub fn resumed(&self) -> u64 {
        self.earlier.len() as u64
    }

    fn recover(&mut self, path: &Path, header: &str) -> Result<(), Error> {
        let (mut lines, mut line, mut kept) = (BufReader::new(&self.file), Vec::new(), 0);
        for number in 1.. {
            line.clear();
            lines.read_until(b'\n', &mut line)?;
            let is_header = number == 1 && !header.is_empty();
            match (line.ends_with(b"\n"), form_in(&line, !header.is_empty())) {
                (true, _) if is_header && line == header.as_bytes() => {}
                (is_whole, Some(form)) if !is_header => {
                    self.earlier.push(form);
                    if !is_whole {
                        return self.append(b"\n");
                    }
                }
                (false, _) if is_header && header.as_bytes().starts_with(&line) => break,
                (false, _) if !is_header && (!header.is_empty() || is_torn_form(&line)) => break,
                _ => {
                    let reason = "this is not a line of such a closure, so the run cannot go on from this file";
                    return Err(Error::bad_input(reason).at_line(number));
                }
            }
            kept += line.len() as u64;
        }
        if !line.is_empty() {
            // Not every system shortens a file through a handle that appends.
            File::options().write(true).open(path)?.set_len(kept)?;
        }
        self.append(if kept == 0 { header.as_bytes() } else { b"" })
    }

    pub(super) fn bookmark(&self) -> Option<Bookmark> {
        Bookmark::parse(&fs::read_to_string(&self.bookmark_path).ok()?)
    }

    pub(super) fn append(&mut self, lines: &[u8]) -> Result<(), Error> {
        self.file.write_all(lines).map_err(|error| cannot_write(&self.name, &error))
    }

    /// Now and then, notes how far the run has come.
    pub(super) fn note(&mut self, Bookmark { searched, queued, digest }: Bookmark) -> Result<(), Error> {
        if self.bookmarked.elapsed() >= BOOKMARK_INTERVAL {
            self.file.sync_data().map_err(|error| cannot_write(&self.name, &error))?;
            // Without a bookmark, only time is lost.
            fs::write(&self.bookmark_path, format!("searched {searched} of {queued} digest {digest}\n")).ok();
            self.bookmarked = Instant::now();
        }
        Ok(())
    }

    /// The closure is complete.
    pub(super) fn finish(self) -> Result<(), Error> {
        self.file.sync_data().map_err(|error| cannot_write(&self.name, &error))?;
        fs::remove_file(&self.bookmark_path).ok();
        Ok(())
    }
}

fn cannot_write(name: &str, error: &io::Error) -> Error {
    Error::new(lanedoku_core::ErrorKind::Io(error.kind()), format!("cannot write: {error}")).in_file(name)
}

/// The grid that is a line, or a row's last field.
fn form_in(line: &[u8], is_row: bool) -> Option<Grid> {
    let (lead, form) = line.trim_ascii_end().split_last_chunk::<81>()?;
    let fits = if is_row { lead.ends_with(b",") } else { lead.is_empty() };
    let is_grid = form.iter().all(|&symbol| symbol == b'.' || symbol.is_ascii_digit());
    (fits && is_grid).then(|| form.map(|symbol| symbol.saturating_sub(b'0')))
}

/// A machine that loses power can leave zero bytes in place of the last ones written.
fn is_torn_form(line: &[u8]) -> bool {
    let written = line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    written <= 81 && line[..written].iter().all(|&symbol| symbol == b'.' || symbol.is_ascii_digit())
}
