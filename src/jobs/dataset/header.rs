//! The one header of an output whose records keep their layout.

use super::DatasetError;
use crate::formats::input::{Content, Records};
use std::io::Write;

/// What a chunk shows of how its input is laid out.
#[derive(Default)]
pub(super) struct Front {
    /// Empty except in an input's first chunk.
    header: Vec<u8>,
    /// How its first puzzle is written back, if it has one.
    layout: Option<&'static str>,
}

impl Front {
    pub fn of(records: &Records) -> Self {
        let first = records.iter().find(|record| !matches!(record.content(), Content::Invalid(_)));
        let layout = first.map(|record| match record.text().trim_ascii_start() {
            [b'{' | b'[', .., b'}' | b']'] => "JSON",
            text if text.contains(&b'\n') && !text.starts_with(b"<") && !text.contains(&b'"') => "grids",
            _ => "lines",
        });
        Self { header: records.header().into(), layout }
    }
}

#[derive(Default)]
pub(super) struct Header {
    /// The name of the first input that had a puzzle, its layout, and its column names.
    first: Option<(String, &'static str, Vec<u8>)>,
    /// The present input's header, until its first puzzle has come.
    waiting: Option<Vec<u8>>,
}

impl Header {
    pub fn next_input(&mut self) {
        self.waiting = Some(Vec::new());
    }

    /// Writes the first input's header before its first puzzle. Later inputs must have the same layout and columns, or
    /// the output could not be read again.
    pub fn offer(&mut self, file: &str, front: Front, out: &mut dyn Write) -> Result<(), DatasetError> {
        self.waiting.iter_mut().for_each(|header| header.extend_from_slice(&front.header));
        let Some((layout, header)) = front.layout.and_then(|layout| Some((layout, self.waiting.take()?))) else {
            return Ok(());
        };
        let Some((first, first_layout, columns)) = &self.first else {
            self.first = Some((file.into(), layout, column_names(&header).into()));
            return Ok(out.write_all(&header)?);
        };
        let difference = match (*first_layout == layout, columns == column_names(&header)) {
            (true, true) => return Ok(()),
            (true, false) => format!("its column names are not those of {first}"),
            (false, _) => format!("it holds {layout}, but {first} holds {first_layout}"),
        };
        let remedy = "take them one at a time, or pass both through `lanedoku convert`";
        Err(DatasetError::Unsuitable(format!("{file}: {difference}, so they cannot share an output; {remedy}")))
    }
}

/// The header's last line of several fields. Comments and titles may differ between inputs.
fn column_names(header: &[u8]) -> &[u8] {
    let has_fields = |line: &&[u8]| !line.starts_with(b"#") && line.iter().any(|byte| b",;\t".contains(byte));
    header.rsplit(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).find(has_fields).unwrap_or_default()
}
