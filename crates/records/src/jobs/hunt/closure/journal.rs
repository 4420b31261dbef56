//! The file of a closure: it only grows, so that a run that is killed can go on from it.
//!
//! The file alone is enough for that. A bookmark beside it saves searching its classes again.

use super::bookmark::Bookmark;
use crate::jobs::hunt::found::Found;
use crate::jobs::hunt::progress::{beside, cannot_write, open_locked};
use crate::jobs::hunt::rows::writing_to;
use crate::output::{Format, Sink};
use lanedoku_core::{Error, Grid, Puzzle};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The most work that a killed run has to do again, unless bookmarks are slow to write.
const BOOKMARK_INTERVAL: Duration = Duration::from_secs(1);
/// The time between two bookmarks is at least so many times what the first took.
const REST_AFTER_BOOKMARK: u32 = 20;
const HEADER: &[u8] = b"file,line,puzzle\n";

/// A file of lines that each end with a minlex form, locked for one run.
pub struct Journal {
    file: File,
    name: String,
    format: Format,
    /// What the file holds of the next line, if no bookmark showed that a closure had been writing it.
    torn: Vec<u8>,
    /// Whether its last line is whole but for the newline.
    lacks_newline: bool,
    bookmark_path: PathBuf,
    next_bookmark: Instant,
    /// What it held when it was opened.
    pub(super) earlier: Vec<Grid>,
    pub(super) bookmark: Option<Bookmark>,
}

impl Journal {
    /// Opens or makes the file. Unless a format is `asked` for, one of bare lines stays so, and any other goes by its
    /// name. A file with anything but classes in it is refused, and left as it is.
    pub fn open(path: &Path, asked: Option<Format>) -> Result<Self, Error> {
        let (name, bookmark_path) = (path.display().to_string(), beside(path, ".progress"));
        let asked = asked.or(has_bare_lines(path).then_some(Format::Line));
        let format = Format::choose(Some(path), asked, &[Format::Line, Format::Csv])?;
        let note = String::from_utf8_lossy(&fs::read(&bookmark_path).unwrap_or_default()).into_owned();
        let written = note.trim_end_matches('\0');
        if !written.starts_with(Bookmark::OPENING) && !Bookmark::OPENING.starts_with(written) {
            let reason = "a closure keeps its progress under this name, and this is something else; move it away";
            return Err(Error::bad_input(reason).in_file(&bookmark_path.to_string_lossy()));
        }
        let (file, bookmark, next_bookmark) = (open_locked(path)?, Bookmark::parse(&note), Instant::now());
        let (torn, earlier, lacks_newline) = Default::default();
        let mut journal =
            Self { file, name, format, torn, lacks_newline, bookmark_path, next_bookmark, earlier, bookmark };
        journal.recover(path).map_err(|error| error.in_file(&journal.name))?;
        Ok(journal)
    }

    /// The number of classes that it held when it was opened.
    pub fn resumed(&self) -> u64 {
        self.earlier.len() as u64
    }

    fn recover(&mut self, path: &Path) -> Result<(), Error> {
        let (mut lines, mut line, mut kept) = (BufReader::new(&self.file), Vec::new(), 0);
        let is_table = self.format == Format::Csv;
        for number in 1.. {
            line.clear();
            lines.read_until(b'\n', &mut line)?;
            let (is_header, is_whole) = (number == 1 && is_table, line.ends_with(b"\n"));
            match form_in(&line, is_table) {
                _ if is_header && line == HEADER => {}
                _ if is_header && HEADER.starts_with(&line) => return self.write(&HEADER[line.len()..]),
                Some(form) if !is_header => {
                    self.earlier.push(form);
                    self.lacks_newline = !is_whole;
                }
                None if !is_header && !is_whole && (is_table || is_torn_form(&line)) => break,
                _ => {
                    let reason = "this is not a line of such a closure, so the run cannot go on from this file";
                    return Err(Error::bad_input(reason).at_line(number));
                }
            }
            kept += line.len() as u64;
        }
        if self.bookmark.is_none() {
            self.torn = line;
        } else if !line.is_empty() {
            // Not every system shortens a file through a handle that appends.
            File::options().write(true).open(path)?.set_len(kept)?;
        }
        Ok(())
    }

    /// The refusal of a file whose so manyth class, or else whose last line, this closure does not give.
    pub(super) fn foreign(&self, class: Option<u64>) -> Error {
        let what = if class.is_some() { "class" } else { "last line" };
        let reason = format!(
            "this {what} is not one that these inputs and settings give here, so the file is left as it is; write to \
             another file, or name this one as an input too to go on from its classes"
        );
        let error = Error::bad_argument(reason).in_file(&self.name);
        class.into_iter().fold(error, |error, class| error.at_line(class + u64::from(self.format == Format::Csv)))
    }

    pub(super) fn append(&mut self, input: &str, found: Vec<Found<Puzzle>>) -> Result<(), Error> {
        let mut lines = Vec::from_iter(self.lacks_newline.then_some(b'\n'));
        writing_to(&mut Sink::new(self.format, &mut lines).without_header(), false)?(input, found)?;
        let rest = lines.strip_prefix(&self.torn[..]).ok_or_else(|| self.foreign(None))?;
        (self.torn, self.lacks_newline) = Default::default();
        self.write(rest)
    }

    fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        (&self.file).write_all(bytes).map_err(|error| cannot_write(&self.name, &error))
    }

    /// Notes how far the run has come, now and then or `at_once`.
    pub(super) fn note(&mut self, at_once: bool, bookmark: impl FnOnce() -> Bookmark) -> Result<(), Error> {
        let began = Instant::now();
        if self.torn.is_empty() && (at_once || began >= self.next_bookmark) {
            self.file.sync_data().map_err(|error| cannot_write(&self.name, &error))?;
            let draft = beside(&self.bookmark_path, ".new");
            let noted =
                fs::write(&draft, bookmark().to_string()).and_then(|()| fs::rename(&draft, &self.bookmark_path));
            // Without a bookmark, only time is lost.
            if noted.is_err() {
                fs::remove_file(draft).ok();
            }
            self.next_bookmark = Instant::now() + BOOKMARK_INTERVAL.max(REST_AFTER_BOOKMARK * began.elapsed());
        }
        Ok(())
    }

    /// The closure is complete.
    pub(super) fn finish(self) -> Result<(), Error> {
        if !self.torn.is_empty() {
            return Err(self.foreign(None));
        }
        self.write(if self.lacks_newline { b"\n" } else { b"" })?;
        self.file.sync_data().map_err(|error| cannot_write(&self.name, &error))?;
        fs::remove_file(&self.bookmark_path).ok();
        Ok(())
    }
}

fn has_bare_lines(path: &Path) -> bool {
    let mut start = [0; 81];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && form_in(&start, false).is_some()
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
