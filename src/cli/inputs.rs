//! What the arguments of a command name: files, standard input, or puzzles.

use super::Failure;
use lanedoku_core::Error;
use lanedoku_records::input::{ReadOptions, Reader, parse_puzzle};
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z, then Enter," } else { "Ctrl-D" };

/// Asks the person at the terminal for input.
pub fn invite(words: &str) {
    // The input can be read even if the question cannot be shown.
    io::stderr().write_all(words.as_bytes()).ok();
}

pub enum Input {
    Standard,
    File(PathBuf),
    Argument(String),
}

impl Input {
    /// Fails on any name that is neither a file nor a puzzle, before any work is done.
    pub fn all(arguments: &[PathBuf], options: &ReadOptions) -> Result<Vec<Self>, Failure> {
        // Ending here would leave a pasted puzzle to the shell.
        if arguments.is_empty() && io::stdin().is_terminal() {
            invite(&format!("Paste or type puzzles. {END_OF_INPUT} ends the input.\n"));
        }
        if arguments.is_empty() {
            return Ok(vec![Self::Standard]);
        }
        arguments.iter().map(|argument| Self::named(argument, options)).collect()
    }

    pub fn named(argument: &Path, options: &ReadOptions) -> Result<Self, Failure> {
        let error = match fs::metadata(argument) {
            _ if argument == Path::new("-") => return Ok(Self::Standard),
            Ok(_) => return Ok(Self::File(argument.into())),
            Err(error) => error,
        };
        let text = argument.to_string_lossy();
        let cells = text.matches(|symbol: char| matches!(symbol, '.' | '0'..='9' | 'A'..='Z')).count();
        let meant_as_puzzle = text.len() >= 16 && 10 * cells > 9 * text.len()
            || text.len() > 64 && !text.contains(std::path::is_separator);
        match parse_puzzle(&text, &ReadOptions { shard: None, ..options.clone() }) {
            Ok(_) => Ok(Self::Argument(text.into_owned())),
            Err(reason) if meant_as_puzzle => Err(format!("{text}: no such file, and no puzzle: {reason}").into()),
            Err(_) => Err(format!("{text}: {error}").into()),
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Standard) && io::stdin().is_terminal()
    }

    /// Whether it is standard input, and comes from another program.
    pub fn is_pipe(&self) -> bool {
        #[cfg(unix)]
        let is_piped =
            fs::metadata("/dev/stdin").is_ok_and(|found| std::os::unix::fs::FileTypeExt::is_fifo(&found.file_type()));
        #[cfg(not(unix))]
        let is_piped = self.identity().is_none();
        matches!(self, Self::Standard) && is_piped
    }

    pub fn open(&self, options: &ReadOptions) -> Result<Reader, Error> {
        match self {
            Self::Standard => Reader::from_stream("<stdin>", io::stdin(), options),
            Self::File(path) => Reader::open(path, options),
            Self::Argument(text) => Reader::from_stream("<argument>", io::Cursor::new(text.clone()), options),
        }
    }

    /// For an input that is not puzzles.
    pub fn bytes(&self) -> io::Result<Box<dyn io::Read + '_>> {
        Ok(match self {
            Self::Standard => Box::new(io::stdin()),
            Self::File(path) => Box::new(fs::File::open(path)?),
            Self::Argument(text) => Box::new(text.as_bytes()),
        })
    }

    pub fn identity(&self) -> Option<FileIdentity> {
        match self {
            Self::Standard => FileIdentity::of_stream(io::stdin()),
            Self::File(path) => FileIdentity::of(path),
            Self::Argument(_) => None,
        }
    }
}

/// Tells regular files apart, whatever names they go by.
#[derive(PartialEq, Eq)]
pub enum FileIdentity {
    #[cfg(unix)]
    Inode(u64, u64),
    #[cfg(windows)]
    Handle(same_file::Handle),
    /// A file that does not exist yet.
    Path(PathBuf),
}

impl FileIdentity {
    /// `None` for a device or a pipe, which can be shared without loss.
    pub fn of(path: &Path) -> Option<Self> {
        match fs::metadata(path) {
            Ok(found) if !found.is_file() => None,
            #[cfg(unix)]
            Ok(found) => Some(Self::inode(&found)),
            #[cfg(windows)]
            Ok(_) => same_file::Handle::from_path(path).ok().map(Self::Handle),
            _ => lanedoku_records::report::file::replaceable_target(path).ok()?.map(Self::Path),
        }
    }

    /// The file that standard input or output was redirected to, if any.
    #[cfg(unix)]
    pub fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        let found = fs::File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()?;
        found.is_file().then(|| Self::inode(&found))
    }

    /// The file that standard input or output was redirected to, if any.
    #[cfg(windows)]
    pub fn of_stream(stream: impl std::os::windows::io::AsHandle) -> Option<Self> {
        let file = fs::File::from(stream.as_handle().try_clone_to_owned().ok()?);
        file.metadata().ok().filter(fs::Metadata::is_file)?;
        same_file::Handle::from_file(file).ok().map(Self::Handle)
    }

    #[cfg(unix)]
    fn inode(found: &fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self::Inode(found.dev(), found.ino())
    }
}
