//! Every format that is written, and how the name of a file picks one.

use crate::report::file::uncompressed_name;
use lanedoku_core::{Error, ErrorKind};
use std::{fmt, path::Path, str::FromStr};

/// How a [`Sink`](super::Sink) writes. Each job takes the [tables](Format::TABLES), or some of the others, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Comma-separated, under a header.
    Csv,
    /// Tab-separated, under a header.
    Tsv,
    /// An object on each line.
    JsonLines,
    /// One list of objects.
    Json,
    /// Parquet. It needs the feature `tables`, as do the three below.
    Parquet,
    /// An Arrow IPC file, also known as Feather.
    Arrow,
    /// A NumPy array of `uint8`, with one grid for each record and no other column.
    Npy,
    /// A NumPy archive, with an array for each column.
    Npz,
    /// The result alone, on one line.
    Line,
    /// The job's own text. Records that are passed on stay as they were written.
    Text,
    /// A boxed grid for reading.
    Grid,
    /// `puzzle,solution` with 0 for a blank, below the number of records.
    Golf,
    /// `puzzle:count:solution`.
    Tdoku,
    /// `PUZZLE ED=ER/EP/ED`, as the forums write ratings.
    Se,
    /// The text of the Interactive Sudoku Solver, which states every rule.
    Iss,
    /// A link to f-puzzles.
    Fpuzzles,
    /// Tables in Markdown.
    Markdown,
    /// A web page in one file.
    Html,
    /// Scalable Vector Graphics.
    Svg,
    /// A picture in pixels. It needs the feature `print`, as does the one below.
    Png,
    /// A book.
    Pdf,
    /// A model in the CPLEX LP format.
    Lp,
    /// A model in free-format MPS.
    Mps,
    /// A formula in DIMACS CNF.
    Cnf,
}

/// Each format's name, and the extensions that ask for it.
const NAMES: &[(Format, &str, &[&str])] = &[
    (Format::Csv, "csv", &["csv"]),
    (Format::Tsv, "tsv", &["tsv"]),
    (Format::JsonLines, "jsonl", &["jsonl", "ndjson"]),
    (Format::Json, "json", &["json"]),
    (Format::Parquet, "parquet", &["parquet", "pq"]),
    (Format::Arrow, "arrow", &["arrow", "feather", "ipc"]),
    (Format::Npy, "npy", &["npy"]),
    (Format::Npz, "npz", &["npz"]),
    (Format::Line, "line", &[]),
    (Format::Text, "text", &[]),
    (Format::Grid, "grid", &[]),
    (Format::Golf, "golf", &[]),
    (Format::Tdoku, "tdoku", &[]),
    (Format::Se, "se", &[]),
    (Format::Iss, "iss", &[]),
    (Format::Fpuzzles, "fpuzzles", &[]),
    (Format::Markdown, "markdown", &["md"]),
    (Format::Html, "html", &["html", "htm"]),
    (Format::Svg, "svg", &["svg"]),
    (Format::Png, "png", &["png"]),
    (Format::Pdf, "pdf", &["pdf"]),
    (Format::Lp, "lp", &["lp"]),
    (Format::Mps, "mps", &["mps"]),
    (Format::Cnf, "cnf", &["cnf", "dimacs"]),
];

/// Extensions that promise a format which nothing here writes.
const FOREIGN: &str = "7z avro bmp bz2 db doc docx eps gif h5 hdf5 jpeg jpg mat ods orc pickle pkl ps pt rtf \
    safetensors sql sqlite tar tex tif tiff toml webp xls xlsx xml yaml yml zip";

impl Format {
    /// The formats that hold named columns. A job writes the same columns in all of them.
    pub const TABLES: &[Self] = &[Self::Csv, Self::Tsv, Self::JsonLines, Self::Json, Self::Parquet, Self::Arrow];
    /// The formats that hold grids as arrays of cells.
    pub const ARRAYS: &[Self] = &[Self::Npy, Self::Npz];

    /// The word that [`FromStr`] takes.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1)
    }

    /// The format that a file's name asks for. It sees through `.gz`, `.zst` and `.xz`.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = extension(path)?;
        NAMES.iter().find(|entry| entry.2.contains(&extension.as_str())).map(|entry| entry.0)
    }

    /// Whether it is anything but text.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Parquet | Self::Arrow | Self::Png | Self::Pdf) || Self::ARRAYS.contains(&self)
    }

    /// Whether it is one of the [tables](Self::TABLES) or [arrays](Self::ARRAYS).
    pub fn has_columns(self) -> bool {
        Self::TABLES.contains(&self) || Self::ARRAYS.contains(&self)
    }

    /// The format of an output: the one `asked` for, else the one that its name asks for, else the first of those
    /// `offered`. A name is refused if it would mislead a program that opens the file.
    pub fn choose(path: Option<&Path>, asked: Option<Self>, offered: &[Self]) -> Result<Self, Error> {
        let named = path.and_then(Self::of_path);
        let format = asked.or(named).unwrap_or(offered[0]);
        let ending = path.and_then(extension).unwrap_or_default();
        let reason = if FOREIGN.split(' ').any(|foreign| foreign == ending) {
            format!("this output cannot be .{ending}; {}", Self::offer(offered))
        } else if !offered.contains(&format) {
            format!("this output cannot be {format}; {}", Self::offer(offered))
        } else if named.is_some_and(|named| named != format && (named.is_binary() || format.is_binary())) {
            format!("this name promises another format than {format}")
        } else if format.is_binary() && path.is_some_and(|path| uncompressed_name(path) != path) {
            format!("{format} cannot be compressed again; drop the last ending")
        } else {
            return format.check_build().map(|()| format);
        };
        let error = Error::bad_argument(reason);
        Err(if let Some(path) = path { error.in_file(&path.to_string_lossy()) } else { error })
    }

    fn offer(offered: &[Self]) -> String {
        let entries = NAMES.iter().filter(|entry| offered.contains(&entry.0));
        let plain = (!offered[0].is_binary()).then_some(&"txt");
        let endings = plain.into_iter().chain(entries.filter_map(|entry| entry.2.first()));
        format!("it can be .{}", Vec::from_iter(endings.copied()).join(", ."))
    }

    fn check_build(self) -> Result<(), Error> {
        let (feature, is_built) = match self {
            Self::Png | Self::Pdf => ("print", cfg!(feature = "print")),
            _ => ("tables", cfg!(feature = "tables") || !self.is_binary()),
        };
        if is_built { Ok(()) } else { Err(Error::lacks_feature(feature, &format!("write {self}"))) }
    }
}

fn extension(path: &Path) -> Option<String> {
    Some(uncompressed_name(path).extension()?.to_str()?.to_ascii_lowercase())
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let is_named = |known: &&str| known.eq_ignore_ascii_case(name);
        let entry = NAMES.iter().find(|(_, own, extensions)| is_named(own) || extensions.iter().any(is_named));
        entry.map(|entry| entry.0).ok_or_else(|| {
            let names = Vec::from_iter(NAMES.iter().map(|entry| entry.1)).join(", ");
            Error::new(ErrorKind::UnknownName, format!("{name:?} is no format; the formats are {names}"))
        })
    }
}
