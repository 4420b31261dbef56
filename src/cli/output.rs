//! Where data goes: standard output, or a file that is replaced only when the run succeeds.

use super::console::Console;
use super::exit::Ending;
use super::{Failure, exit};
use lanedoku_records::report::file::{OutputFile, Written, uncompressed_name};
use std::io::{self, IsTerminal, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether any file depends on this run reaching its end.
static FILES_AT_STAKE: AtomicBool = AtomicBool::new(false);

/// The endings of names that promise a binary format.
const BINARY_ENDINGS: [&str; 9] = ["parquet", "arrow", "feather", "npy", "npz", "xlsx", "xls", "pdf", "png"];

/// The binary format that a name asks for, in lower case: `parquet` for `a.parquet`, and `npy` for `a.NPY.gz`.
pub fn binary_ending(path: &Path) -> Option<&'static str> {
    let ending = uncompressed_name(path).extension()?;
    BINARY_ENDINGS.into_iter().find(|known| ending.eq_ignore_ascii_case(known))
}

/// A failed write ends the process at once, with the cause, so callers need not pass errors up through the workers.
pub struct Output {
    name: String,
    file: Option<OutputFile>,
    is_terminal: bool,
    flushes_each_write: bool,
}

impl Output {
    pub fn standard() -> Self {
        let is_terminal = io::stdout().is_terminal();
        Self { name: "standard output".into(), file: None, is_terminal, flushes_each_write: true }
    }

    /// A file of text. A name that promises a binary format is refused.
    pub fn create(path: &Path, flushes_each_write: bool) -> Result<Self, Failure> {
        if let Some(ending) = binary_ending(path) {
            let name = path.display();
            return Err(
                format!("{name}: this output is text, not .{ending}; give it a name such as .txt or .csv").into()
            );
        }
        Self::file(path, flushes_each_write)
    }

    /// For a binary format, under any name. No path means standard output, which may not be a terminal.
    pub fn binary(path: Option<&Path>) -> Result<Self, Failure> {
        match path {
            Some(path) => Self::file(path, false),
            None if io::stdout().is_terminal() => Err("this format is not for a terminal; name a file with -o".into()),
            None => Ok(Self::standard()),
        }
    }

    fn file(path: &Path, flushes_each_write: bool) -> Result<Self, Failure> {
        exit::clean_up_on_signals()?;
        let name = path.display().to_string();
        let file = OutputFile::create(path).map_err(|error| cannot_write(&name, &error))?;
        FILES_AT_STAKE.store(true, Relaxed);
        Ok(Self { name, file: Some(file), is_terminal: false, flushes_each_write })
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
        let result = match &mut self.file {
            Some(file) => send(file),
            None if self.is_terminal => Console::beside_progress(|| send(&mut io::stdout())),
            None => send(&mut io::stdout()),
        };
        if let Err(error) = result {
            self.fail(&error);
        }
    }

    /// [`Output::put`], in the form of a pipeline's sink.
    pub fn put_ok(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.put(bytes);
        Ok(())
    }

    fn fail(&self, error: &io::Error) -> ! {
        let name = &self.name;
        exit::now(match error.kind() {
            io::ErrorKind::BrokenPipe if self.file.is_none() && !FILES_AT_STAKE.load(Relaxed) => Ok(Ending::Clean),
            io::ErrorKind::BrokenPipe => Err(format!("{name} was closed early, so no file was written").into()),
            _ => Err(cannot_write(name, error)),
        })
    }

    /// Completes every output, and only then gives the files their names.
    pub fn finish_all(outputs: impl IntoIterator<Item = Output>) -> Result<(), Failure> {
        let mut complete: Vec<(String, Written)> = Vec::new();
        for Output { name, file, .. } in outputs {
            let written = file.map(OutputFile::close).transpose().map_err(|error| cannot_write(&name, &error))?;
            complete.extend(written.map(|written| (name, written)));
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
        let moved = self.file.as_mut().ok_or(io::ErrorKind::NotSeekable)?.seek(to);
        // Seeking first writes what is buffered.
        moved.map_err(|error| if error.kind() == io::ErrorKind::NotSeekable { error } else { self.fail(&error) })
    }
}
