//! Finding where records start and end, one at a time, in any layout.

use super::error::Refusal;
use super::format::{Format, Syntax};
use super::layout::{fields, json_document::JsonDocument, xml};
use super::source::{CHUNK_BYTES, Cursor, Source, Span};

/// One record's text, and its fault if that is already known.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub span: Span,
    pub fault: Option<String>,
}

pub(super) enum Step {
    Record(Frame),
    /// Some text that is no record was passed.
    Skip,
    End,
}

impl Step {
    pub fn record(span: Span) -> Self {
        Self::Record(Frame { span, fault: None })
    }
}

/// A position between records. A clone can look ahead without moving the original.
#[derive(Clone)]
pub(super) struct Framer {
    pub cursor: Cursor,
    /// How many empty spreadsheet rows may be spacing here.
    pub spacing: usize,
    json: JsonDocument,
    xml_depth: usize,
}

/// Why [`Framer::gather`] stopped.
pub(super) enum Stop {
    Full,
    End,
    Refused(Refusal),
}

impl Framer {
    pub fn new(cursor: Cursor) -> Self {
        Self { cursor, spacing: 0, json: JsonDocument::default(), xml_depth: 0 }
    }

    /// Everything before this offset has been handed out or passed.
    pub fn offset(&self) -> usize {
        self.json.next_start().unwrap_or(self.cursor.offset)
    }

    /// Finds up to `count` records within a chunk's length.
    pub fn gather(&mut self, source: &mut Source, format: &Format, count: usize) -> (Vec<Frame>, Stop) {
        let (mut frames, limit) = (Vec::new(), self.offset() + CHUNK_BYTES);
        while frames.len() < count && self.offset() < limit {
            match self.step(source, format) {
                Ok(Step::Record(frame)) => frames.push(frame),
                Ok(Step::Skip) => {}
                Ok(Step::End) => return (frames, Stop::End),
                Err(refusal) => return (frames, Stop::Refused(refusal)),
            }
        }
        (frames, Stop::Full)
    }

    fn step(&mut self, source: &mut Source, format: &Format) -> Result<Step, Refusal> {
        let line = match &format.syntax {
            Syntax::Table(_) => fields::next_row(source, &mut self.cursor),
            Syntax::JsonLines => source.next_line(&mut self.cursor),
            Syntax::Rows(rows) => return Ok(rows.step(source, &mut self.cursor, &mut self.spacing, &format.decoder)),
            Syntax::Json => return self.json.step(source, &mut self.cursor, &format.decoder),
            Syntax::Xml => return xml::step(source, &mut self.cursor, &mut self.xml_depth),
        };
        Ok(match line {
            Some(span) if format.is_record(source.text(span)) => Step::record(span),
            Some(_) => Step::Skip,
            None => Step::End,
        })
    }
}
