//! An output for records with their fields, in the format that a flag or its name asks for.

use super::Failure;
use super::output::{Output, binary_ending};
use super::session::Session;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lanedoku_records::output::{Format, Sink};
use lanedoku_records::report::file::uncompressed_name;
use std::path::Path;

#[derive(clap::Args)]
pub struct RecordFormat {
    /// Write the fields in this format [default: by the name of -o]
    #[arg(long, value_parser = PossibleValuesParser::new(Format::NAMES).try_map(|name| name.parse::<Format>()))]
    pub format: Option<Format>,
}

pub struct RecordOutput {
    pub output: Output,
    format: Format,
    /// Only a flag makes records of text change their layout for another text.
    keeps_text: bool,
    writes_header: bool,
}

/// The binary format of records that a name asks for, if it asks for one.
pub fn binary_format(path: Option<&Path>) -> Option<Format> {
    path.and_then(Format::of_path).filter(|format| format.is_binary())
}

impl RecordOutput {
    pub fn open(session: &mut Session, path: Option<&Path>, flag: Option<Format>) -> Result<Self, Failure> {
        let by_name = path.and_then(Format::of_path);
        let format = flag.or(by_name).unwrap_or(Format::Csv);
        let output = match path.filter(|_| format.is_binary()) {
            Some(path) if binary_ending(path).is_some() && by_name != Some(format) => {
                return Err(format!("{}: this name promises another format than --format", path.display()).into());
            }
            Some(path) if uncompressed_name(path) != path => {
                return Err(format!(
                    "{}: a binary table cannot be compressed again; drop the last ending",
                    path.display()
                )
                .into());
            }
            _ if format.is_binary() => Output::binary(session.claim(path)?)?,
            _ => session.output(path)?,
        };
        Ok(Self { output, format, keeps_text: flag.is_none(), writes_header: session.writes_headers() })
    }

    pub fn sink(&mut self) -> Sink<'_> {
        let sink = Sink::seekable(self.format, &mut self.output);
        let sink = if self.keeps_text { sink.keeping_text() } else { sink };
        if self.writes_header { sink } else { sink.without_header() }
    }

    /// Runs a job into it, and completes the format.
    pub fn fill<Totals, E: Into<Failure>>(
        &mut self,
        job: impl FnOnce(&mut Sink<'_>) -> Result<Totals, E>,
    ) -> Result<Totals, Failure> {
        let mut sink = self.sink();
        let totals = job(&mut sink).map_err(Into::into)?;
        sink.finish()?;
        Ok(totals)
    }
}
