//! Output files that appear whole or not at all, compressed as their names say.

use crate::machinery::pool::lock;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::TempPath;

/// The temporary files that exist now, for a process that must exit without unwinding.
static TEMPORARIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes every unfinished file. It waits for no lock, so a signal handler may call it.
pub fn remove_temporaries() {
    // The lock is only ever held for a moment, and never by a thread that is reading input.
    let Some(paths) = (0..1_000_000).find_map(|_| TEMPORARIES.try_lock().ok()) else { return };
    for path in paths.iter() {
        // Nothing more can be done about a failure on the way out.
        fs::remove_file(path).ok();
    }
    // Held for good, so that no other thread makes or publishes a file before the process ends.
    std::mem::forget(paths);
}

/// A file being written. Dropped before [`Written::publish`], it leaves no trace, and an older file is untouched.
pub struct OutputFile {
    writer: Encoder,
    replacement: Option<Replacement>,
}

/// A complete file that has yet to take its name.
pub struct Written(Option<Replacement>);

/// A temporary file with a name. It is removed when dropped, and by [`remove_temporaries`].
pub struct Scratch(TempPath);

impl Scratch {
    pub fn create_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut temporaries = lock(&TEMPORARIES);
        // Unlike the library's own, a file made this way has the usual permissions.
        let made = tempfile::Builder::new().prefix(".lanedoku-").make_in(folder, |path| File::create_new(path))?;
        let (file, path) = made.into_parts();
        temporaries.push(path.to_path_buf());
        Ok((file, Self(path)))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

struct Replacement {
    temporary: Scratch,
    target: PathBuf,
}

enum Encoder {
    Plain(BufWriter<File>),
    Gzip(flate2::write::GzEncoder<File>),
    Zstd(zstd::Encoder<'static, File>),
    Xz(liblzma::write::XzEncoder<File>),
}

impl OutputFile {
    /// Fails now if the file could not be written later. FIFOs and devices are written in place.
    pub fn create(path: &Path) -> io::Result<Self> {
        let (file, replacement) = match replaceable_target(path)? {
            Some(target) => stand_in_for(target).map(|(file, replacement)| (file, Some(replacement)))?,
            None => (File::options().append(true).open(path)?, None),
        };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let writer = match extension.to_str() {
            Some("gz") => Encoder::Gzip(flate2::write::GzEncoder::new(file, flate2::Compression::default())),
            Some("zst" | "zstd") => {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Encoder::Zstd(encoder)
            }
            Some("xz") => Encoder::Xz(liblzma::write::XzEncoder::new(file, 3)),
            _ => Encoder::Plain(BufWriter::new(file)),
        };
        Ok(Self { writer, replacement })
    }

    /// Writes what is left. Several files can all get this far before any replaces an older one.
    pub fn close(self) -> io::Result<Written> {
        let file = match self.writer {
            Encoder::Plain(writer) => writer.into_inner().map_err(|error| error.into_error())?,
            Encoder::Gzip(writer) => writer.finish()?,
            Encoder::Zstd(writer) => writer.finish()?,
            Encoder::Xz(writer) => writer.finish()?,
        };
        // Waiting for the disk is worth it only where a crash could cost an older file.
        if self.replacement.as_ref().is_some_and(|replacement| replacement.target.exists()) {
            file.sync_all()?;
        }
        Ok(Written(self.replacement))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.writer {
            Encoder::Plain(writer) => writer,
            Encoder::Gzip(writer) => writer,
            Encoder::Zstd(writer) => writer,
            Encoder::Xz(writer) => writer,
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Written {
    pub fn publish(self) -> io::Result<()> {
        let Some(Replacement { temporary, target }) = self.0 else { return Ok(()) };
        // Under the lock, so that a signal finds the file either before the rename or after it.
        let mut temporaries = lock(&TEMPORARIES);
        temporaries.retain(|path| path != temporary.path());
        temporary.0.persist(target).map_err(|failure| failure.error)
    }
}

/// Where `path` leads, in a folder without symbolic links, if a rename can put a regular file there.
pub fn replaceable_target(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => return Ok(None),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        Err(error) if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => return Err(error),
        _ => {}
    }
    // A loop of links has already failed above.
    let mut path = std::path::absolute(path)?;
    loop {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        // `/dev/stdout` and its kind name a file that someone else has open.
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(folder.join(name)) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
}

/// A temporary file beside `target`, with the permissions that `target` has or would get.
fn stand_in_for(target: PathBuf) -> io::Result<(File, Replacement)> {
    let older = match File::options().append(true).open(&target) {
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let (file, temporary) = Scratch::create_in(target.parent().expect("a target has a folder"))?;
    if let Some(permissions) = older {
        file.set_permissions(permissions)?;
    }
    Ok((file, Replacement { temporary, target }))
}
