//! Output files that appear whole or not at all, compressed as their names say.

use super::placed::PlacedWrites;
use crate::codecs::{Codec, Compressor};
use crate::errands::Errands;
use lanedoku_core::crew::lock;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use tempfile::TempPath;

/// The temporary files that exist now, for a process that must exit without unwinding.
static TEMPORARIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes every unfinished file. It waits for no lock, and allocates only for a path of several hundred bytes, so
/// the handler of a fault may call it.
pub fn remove_temporaries() {
    // The lock is seldom held for more than a moment, and never by a thread that is reading input.
    if let Some(paths) = (0..1_000_000).find_map(|_| TEMPORARIES.try_lock().ok()) {
        remove_for_good(paths);
    }
}

/// As [`remove_temporaries`], but a file that is taking its name gets there first.
pub fn remove_temporaries_when_settled() {
    remove_for_good(lock(&TEMPORARIES));
}

fn remove_for_good(paths: MutexGuard<'_, Vec<PathBuf>>) {
    // Nothing more can be done about a failure on the way out.
    paths.iter().for_each(|path| _ = fs::remove_file(path));
    // Held for good, so that no other thread makes or publishes a file before the process ends.
    std::mem::forget(paths);
}

/// A file being written. Dropped before [`Written::publish`], it leaves no trace, and an older file is untouched.
pub struct OutputFile {
    writer: Encoder,
    replacement: Option<Replacement>,
    placed: Option<PlacedWrites>,
    /// Where placed writes have got to, if the file's own position lags behind. Moving that costs a system call.
    ahead: Option<u64>,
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
    /// A rename would give the file another owner, so its bytes are copied instead.
    in_place: bool,
}

enum Encoder {
    Plain(BufWriter<File>),
    Packed(Box<dyn Compressor>),
}

/// The file's name without an ending that asks for compression.
pub fn uncompressed_name(path: &Path) -> &Path {
    Codec::of_path(path).and(path.file_stem()).map_or(path, Path::new)
}

impl OutputFile {
    /// Fails now if the file could not be written later. FIFOs and devices are written in place.
    pub fn create(path: &Path) -> io::Result<Self> {
        let (file, replacement) = match replaceable_target(path)? {
            Some(target) => stand_in_for(target).map(|(file, replacement)| (file, Some(replacement)))?,
            None => (File::options().append(true).open(path)?, None),
        };
        let writer = match Codec::of_path(path) {
            Some(codec) => Encoder::Packed(codec.compressor(file)?),
            None => Encoder::Plain(BufWriter::new(file)),
        };
        Ok(Self { writer, replacement, placed: None, ahead: None })
    }

    /// Has [`OutputFile::put`] leave its writing to a pool's workers, if this is a plain file that nobody sees yet.
    pub fn written_by(mut self, errands: &Errands) -> io::Result<Self> {
        if let (Encoder::Plain(writer), Some(_)) = (&self.writer, &self.replacement) {
            self.placed = PlacedWrites::to(writer.get_ref(), errands)?;
        }
        Ok(self)
    }

    /// Writes these bytes next. An error may come only from a later call, or from [`OutputFile::close`].
    pub fn put(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        match (&mut self.writer, &self.placed) {
            (Encoder::Plain(writer), Some(placed)) if placed.pays_for(&bytes) => {
                let start = self.ahead.map_or_else(|| writer.stream_position(), Ok)?;
                self.ahead = Some(start + bytes.len() as u64);
                placed.put(start, bytes)
            }
            _ => self.write_all(&bytes),
        }
    }

    /// Writes what is left. Several files can all get this far before any replaces an older one.
    pub fn close(self) -> io::Result<Written> {
        self.placed.map_or(Ok(()), PlacedWrites::finish)?;
        let file = match self.writer {
            Encoder::Plain(writer) => writer.into_inner().map_err(|error| error.into_error())?,
            Encoder::Packed(writer) => writer.finish()?,
        };
        // Waiting for the disk is worth it only where a crash could cost an older file.
        if self.replacement.as_ref().is_some_and(|replacement| replacement.target.exists()) {
            sync(&file)?;
        }
        Ok(Written(self.replacement))
    }

    fn writer(&mut self) -> io::Result<&mut dyn Write> {
        Ok(match &mut self.writer {
            Encoder::Plain(writer) => {
                self.ahead.take().map(|end| writer.seek(SeekFrom::Start(end))).transpose()?;
                writer
            }
            Encoder::Packed(writer) => writer,
        })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer()?.flush()
    }
}

/// Only a plain file that stands in for its target can seek. Any other fails with [`io::ErrorKind::NotSeekable`].
impl Seek for OutputFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.writer()?;
        match (&mut self.writer, &self.replacement) {
            (Encoder::Plain(writer), Some(_)) => writer.seek(to),
            _ => Err(io::ErrorKind::NotSeekable.into()),
        }
    }
}

impl Written {
    pub fn publish(self) -> io::Result<()> {
        let Some(Replacement { temporary, target, in_place }) = self.0 else { return Ok(()) };
        // Under the lock, so that a signal finds the file either before the change or after it.
        let mut temporaries = lock(&TEMPORARIES);
        temporaries.retain(|path| path != temporary.path());
        let source = match in_place {
            true => temporary.0,
            false => match temporary.0.persist(&target) {
                // A file that is mounted by itself, as in a container, cannot be renamed over.
                Err(failure) if failure.error.kind() == io::ErrorKind::ResourceBusy => failure.path,
                renamed => return renamed.map_err(|failure| failure.error),
            },
        };
        overwrite(&mut File::open(&source)?, &mut File::options().write(true).open(target)?)
    }
}

/// Gives `older` the bytes of `newer`. It grows first, so that a full disk is met while the older bytes are whole.
fn overwrite(newer: &mut File, older: &mut File) -> io::Result<()> {
    let (length, older_length) = (newer.metadata()?.len(), older.seek(SeekFrom::End(0))?);
    newer.seek(SeekFrom::Start(older_length))?;
    if let Err(error) = io::copy(newer, older) {
        return older.set_len(older_length).and(Err(error));
    }
    newer.rewind()?;
    older.rewind()?;
    io::copy(&mut newer.take(older_length), older)?;
    older.set_len(length)?;
    sync(older)
}

/// Waits until the disk has the file.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that is a full flush, which some network file systems refuse.
    #[cfg(unix)]
    if synced
        .as_ref()
        .is_err_and(|error| matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY | libc::EINVAL)))
    {
        return Ok(rustix::fs::fsync(file)?);
    }
    synced
}

/// Where `path` leads, in a folder without symbolic links, if a rename can put a regular file there.
pub fn replaceable_target(path: &Path) -> io::Result<Option<PathBuf>> {
    // Windows has devices, such as `NUL`, in every folder.
    if cfg!(windows) && std::path::absolute(path)?.as_os_str().as_encoded_bytes().starts_with(br"\\.\") {
        return Ok(None);
    }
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
        // `/dev/stdout` and its kind name a file that someone else has open: by `/proc` on Linux, else `/dev/fd`.
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(folder.join(name)) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
}

/// A temporary file beside `target`, with the owner and permissions that `target` has or would get.
fn stand_in_for(target: PathBuf) -> io::Result<(File, Replacement)> {
    let older = match open_to_replace(&target) {
        Ok(file) => Some(file.metadata()?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = target.parent().expect("a target has a folder");
    let (file, temporary) = Scratch::create_in(folder)?;
    let mut in_place = false;
    if let Some(older) = older {
        in_place = !take_owner(&file, &older, folder)?;
        if !in_place {
            file.set_permissions(older.permissions())?;
        }
    }
    Ok((file, Replacement { temporary, target, in_place }))
}

/// Fails on a file that is read-only or append-only, or that Windows would not replace because it is open.
fn open_to_replace(target: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(windows)]
    {
        const GENERIC_WRITE: u32 = 0x4000_0000;
        const DELETE: u32 = 0x1_0000;
        std::os::windows::fs::OpenOptionsExt::access_mode(&mut options, GENERIC_WRITE | DELETE);
    }
    options.write(true).open(target)
}

/// Gives `file` the owner and group of `older`, and says whether that was allowed.
#[cfg(unix)]
fn take_owner(file: &File, older: &fs::Metadata, folder: &Path) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    const STICKY: u32 = 0o1000;
    let (ours, folder) = (file.metadata()?, fs::metadata(folder)?);
    let (owner, group) = (older.uid(), older.gid());
    if (ours.uid(), ours.gid()) == (owner, group) || fchown(file, Some(owner), Some(group)).is_ok() {
        return Ok(true);
    }
    if folder.mode() & STICKY != 0 && ![owner, folder.uid()].contains(&ours.uid()) {
        let reason = "it is another user's file in a sticky folder, so it cannot be replaced";
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, reason));
    }
    // The older file's permissions would open this one to the wrong group.
    file.set_permissions(fs::Permissions::from_mode(0o600))?;
    Ok(false)
}

/// Elsewhere a new file takes its rights from its folder.
#[cfg(not(unix))]
fn take_owner(_: &File, _: &fs::Metadata, _: &Path) -> io::Result<bool> {
    Ok(true)
}
