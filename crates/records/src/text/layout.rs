//! What a layout does: it finds where records lie, and where the cells lie in each.

use super::cut::Cut;
use super::decoder::Decoder;
use super::normalise::Token;
use super::window::{Cursor, Window};
use crate::batches::{Fields, Schema};
use lanedoku_core::{Error, Grid};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

/// One way to lay puzzles out, with the details that one input shows. Only the first three methods are needed.
pub trait Layout: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// A phrase such as "grids of 9 rows".
    fn describe(&self) -> String;

    fn framer(self: Arc<Self>) -> Box<dyn Framer>;

    /// Puts a record's cells in `tokens`, and returns what else it holds.
    fn locate<'a>(&self, text: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error>;

    /// The same layout, having seen its first records whole.
    fn learn(&self, _records: &[&[u8]], _decoder: &Decoder) -> Option<Arc<dyn Layout>> {
        None
    }

    /// The names of the fields, if records have any.
    fn schema(&self) -> Option<&Schema> {
        None
    }

    /// Why the puzzle is taken from its field.
    fn why_that_field(&self) -> Option<&'static str> {
        None
    }

    /// Appends one field for each name of the schema. A layout that has a schema must do so.
    fn fields<'a>(&self, _text: &'a [u8], _decoder: &Decoder, _fields: &mut Fields<'a>) {}

    /// A plural noun for what [`Layout::write`] makes.
    fn written_as(&self) -> &'static str {
        "lines"
    }

    /// Appends a record, less its last line end, so that it can be read among any others. Where this returns false,
    /// the puzzle is written as one line.
    fn write(&self, _text: &[u8], _line_end: &[u8], _out: &mut Vec<u8>) -> bool {
        false
    }

    /// Whether each line of this text stands alone, so that the workers can frame it.
    fn is_by_line(&self, _text: &[u8]) -> bool {
        false
    }

    /// Why a line that stands alone is no record, and any doubt about that.
    fn skips(&self, _line: &[u8], _decoder: &Decoder) -> Option<(&'static str, Option<Error>)> {
        None
    }

    /// The quick way for an ordinary 9x9. It may give up, but must not differ from [`Layout::locate`].
    fn read_plain(&self, _text: &[u8], _grid: &mut Grid) -> bool {
        false
    }

    /// The blank, if a line of 81 cells and nothing else needs no closer look.
    fn bare_blank(&self) -> Option<u8> {
        None
    }
}

/// Walks through a text from record to record.
pub trait Framer: Fork + Send {
    /// Passes some text, and accounts for it in `cut` with at most one record. Returns false at the end. The text
    /// before `cursor` may be forgotten between calls.
    fn step(
        &mut self,
        window: &mut Window,
        cursor: &mut Cursor,
        decoder: &Decoder,
        cut: &mut Cut,
    ) -> Result<bool, Error>;
}

/// A copy can look ahead without moving the original.
pub trait Fork {
    fn fork(&self) -> Box<dyn Framer>;
}

impl<T: Framer + Clone + 'static> Fork for T {
    fn fork(&self) -> Box<dyn Framer> {
        Box::new(self.clone())
    }
}

/// What a record holds beside its cells.
#[derive(Clone, Debug, Default)]
pub struct Parts<'a> {
    /// The text that the cells were taken from.
    pub puzzle: &'a [u8],
    pub solution: Option<&'a [u8]>,
    pub count: Option<&'a [u8]>,
    pub regions: Option<&'a [u8]>,
    /// A region map that no option claims.
    pub stray_map: Option<Error>,
    /// What is odd about a record that can still be read.
    pub doubt: Option<Error>,
}

impl<'a> Parts<'a> {
    pub fn bare(puzzle: &'a [u8]) -> Self {
        Self { puzzle, ..Self::default() }
    }
}

/// Everything that detection found out about an input, shared with the workers.
#[derive(Clone)]
pub struct Format {
    pub layout: Arc<dyn Layout>,
    pub decoder: Decoder,
    pub line_end: &'static [u8],
}
