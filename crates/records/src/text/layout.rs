//! What a layout does: it finds where records lie, and where the cells lie in each.

use super::cut::Cut;
use super::decoder::Decoder;
use super::normalise::Token;
use super::window::{Cursor, Window};
use crate::batches::Fields;
use crate::output;
use crate::roles::{Parts, Roles};
use lanedoku_core::{Error, Grid};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

/// One way to lay puzzles out, with the details that one input shows. Only the first two methods are needed.
pub trait Layout: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// A phrase such as "grids of 9 rows".
    fn describe(&self) -> String;

    fn framer(self: Arc<Self>) -> Box<dyn Framer>;

    /// Puts a record's cells in `tokens`.
    fn locate<'a>(&self, text: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        decoder.cells(text, tokens).map(|_| Parts::bare(text))
    }

    /// The same layout, having seen its first records whole.
    fn learn(&self, _records: &[&[u8]], _decoder: &Decoder) -> Result<Option<Arc<dyn Layout>>, Error> {
        Ok(None)
    }

    /// What each column is for, if records have any.
    fn roles(&self) -> Option<&Roles> {
        None
    }

    /// The text in each of those columns.
    fn row<'a>(&self, _text: &'a [u8], _decoder: &Decoder) -> Vec<&'a [u8]> {
        Vec::new()
    }

    /// Appends each column as it is written. Otherwise, the fields are the puzzle and any solution as lines.
    fn fields<'a>(&self, _text: &'a [u8], _decoder: &Decoder, _fields: &mut Fields<'a>) {}

    /// A plural noun for what [`Layout::write`] makes, and the table format that it keeps to.
    fn written_as(&self) -> (&'static str, Option<output::Format>) {
        ("lines", None)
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

    /// Why a line that stands alone is no record.
    fn skips(&self, _line: &[u8], _decoder: &Decoder) -> Option<&'static str> {
        None
    }

    /// The quick way for an ordinary 9x9. It may give up, but must not differ from [`Layout::locate`].
    fn read_plain(&self, _text: &[u8], _grid: &mut Grid) -> bool {
        false
    }

    /// The blank, if a line of cells and nothing else needs no closer look.
    fn bare_blank(&self) -> Option<u8> {
        None
    }
}

/// Walks through a text from record to record. A copy can look ahead without moving the original.
pub trait Framer: dyn_clone::DynClone + Send {
    /// Passes some text, and accounts for it in `cut` with at most one record. Returns false at the end. The text
    /// before the cursor may be forgotten between calls.
    fn step(&mut self, text: &mut Scan, cut: &mut Cut) -> Result<bool, Error>;
}

dyn_clone::clone_trait_object!(Framer);

/// A text, and a framer's place in it.
pub struct Scan<'a> {
    pub window: &'a mut Window,
    pub cursor: &'a mut Cursor,
    pub decoder: &'a Decoder,
}

/// Everything that detection found out about an input, shared with the workers.
#[derive(Clone)]
pub struct Format {
    pub layout: Arc<dyn Layout>,
    pub decoder: Decoder,
    pub line_end: &'static [u8],
}

impl Format {
    /// The fields of a record's stored solution.
    pub fn solution_in<'a>(&self, text: &'a [u8]) -> Vec<&'a [u8]> {
        let Self { layout, decoder, .. } = self;
        layout.roles().map_or(Vec::new(), |roles| roles.solution_in(&layout.row(text, decoder), decoder))
    }
}
