//! Where bytes go: standard output, or a file that is replaced only when the run succeeds.

use super::console::{self, Console};
use super::exit::Ending;
use super::{Failure, exit};
use lanedoku_core::crew::lock;
use lanedoku_records::errands::Errands;
use lanedoku_records::report::file::{OutputFile, Written};
use std::io::{self, IsTerminal, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// Whether any file depends on this run reaching its end.
static FILES_AT_STAKE: AtomicBool = AtomicBool::new(false);
/// Whether the exit status is a verdict, which a closed pipe must not cut short.
static VERDICT_AT_STAKE: AtomicBool = AtomicBool::new(false);

/// Has a run go on to its verdict even if nobody reads its standard output any more.
pub fn outlast_closed_pipe() {
    VERDICT_AT_STAKE.store(true, Relaxed);
}

/// Whether the run is for more than what it prints.
pub fn is_anything_at_stake() -> bool {
    FILES_AT_STAKE.load(Relaxed) || VERDICT_AT_STAKE.load(Relaxed)
}

/// A failed write ends the process at once, with the cause, for other threads may be deep in a search. Clones share
/// the file, so that a sink can write what the session publishes.
#[derive(Clone)]
pub struct Output {
    name: String,
    file: Option<Arc<Mutex<Option<OutputFile>>>>,
    is_terminal: bool,
    flushes_each_write: bool,
}

impl Output {
    pub fn standard() -> Self {
        let is_terminal = io::stdout().is_terminal();
        Self { name: "standard output".into(), file: None, is_terminal, flushes_each_write: true }
    }

    pub fn create(path: &Path, flushes_each_write: bool, errands: &Errands) -> Result<Self, Failure> {
        exit::clean_up_on_signals()?;
        let name = path.display().to_string();
        let file = OutputFile::create(path)
            .and_then(|file| file.written_by(errands))
            .map_err(|error| cannot_write(&name, &error))?;
        FILES_AT_STAKE.store(true, Relaxed);
        Ok(Self { name, file: Some(Arc::new(Some(file).into())), is_terminal: false, flushes_each_write })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether to colour what is written here. See <https://no-color.org>.
    pub fn wants_colour(&self) -> bool {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let capable = self.is_terminal && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        !is_set("NO_COLOR") && (capable || self.file.is_none() && is_set("CLICOLOR_FORCE"))
    }

    pub fn put(&mut self, bytes: impl AsRef<[u8]>) {
        let flush = self.flushes_each_write;
        let send =
            |to: &mut dyn Write| to.write_all(bytes.as_ref()).and_then(|()| if flush { to.flush() } else { Ok(()) });
        let result = match &self.file {
            Some(file) => lock(file).as_mut().map_or(Ok(()), |file| send(file)),
            None if self.is_terminal => Console::beside_progress(|| send(&mut io::stdout())),
            None => send(&mut io::stdout()),
        };
        let is_unread = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe && self.file.is_none();
        match result {
            Err(error) if is_unread(&error) && VERDICT_AT_STAKE.load(Relaxed) => {}
            Err(error) if is_unread(&error) && !FILES_AT_STAKE.load(Relaxed) => {
                exit::now(Ok(if console::has_faults() { Ending::Faulty } else { Ending::Clean }))
            }
            Err(error) => self.fail(&error),
            Ok(()) => {}
        }
    }

    /// As [`Output::put`], but a file's bytes may be left to the workers.
    pub fn take(&mut self, bytes: Vec<u8>) {
        let Some(file) = self.file.as_ref().filter(|_| !self.flushes_each_write) else { return self.put(bytes) };
        let result = lock(file).as_mut().map_or(Ok(()), |file| file.put(bytes));
        result.unwrap_or_else(|error| self.fail(&error));
    }

    fn fail(&self, error: &io::Error) -> ! {
        exit::now(Err(match error.kind() {
            io::ErrorKind::BrokenPipe => format!("{} was closed early, so no file was written", self.name).into(),
            _ => cannot_write(&self.name, error),
        }))
    }

    /// Completes every output, and only then gives the files their names.
    pub fn finish_all(outputs: Vec<Output>) -> Result<(), Failure> {
        let mut complete: Vec<(String, Written)> = Vec::new();
        for Output { name, file, .. } in outputs {
            let written = file.and_then(|file| lock(&file).take()).map(OutputFile::close).transpose();
            complete.extend(written.map_err(|error| cannot_write(&name, &error))?.map(|written| (name, written)));
        }
        complete
            .into_iter()
            .try_for_each(|(name, written)| written.publish().map_err(|error| cannot_write(&name, &error)))
    }
}

pub fn cannot_write(name: &str, error: &io::Error) -> Failure {
    format!("{name}: cannot write: {error}").into()
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put(bytes);
        Ok(bytes.len())
    }

    /// Whatever must be seen at once already is.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let moved = self
            .file
            .as_ref()
            .and_then(|file| Some(lock(file).as_mut()?.seek(to)))
            .ok_or(io::ErrorKind::NotSeekable)?;
        // Seeking first writes what is buffered.
        moved.map_err(|error| if error.kind() == io::ErrorKind::NotSeekable { error } else { self.fail(&error) })
    }
}
