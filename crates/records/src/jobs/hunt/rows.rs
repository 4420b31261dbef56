//! What the hunting jobs find, as rows for a sink.

use super::found::Found;
use crate::batches::measures::Kind;
use crate::output::{Format, Plan, RowWriter, Sink};
use lanedoku_core::{Cell, Error, Puzzle};

/// A result that fits on a line, and in one column after `file` and `line`.
pub trait Finding {
    /// The plan of its rows.
    fn plan() -> Plan;
    /// Appends it to a line.
    fn spell(&self, out: &mut Vec<u8>);
    /// Gives it to a row.
    fn fill(&self, row: &mut RowWriter<'_>);
}

impl Finding for Puzzle {
    fn plan() -> Plan {
        Plan::placed(&[("puzzle", Kind::Grid)]).with_array("puzzle")
    }

    fn spell(&self, out: &mut Vec<u8>) {
        self.write(b'.', out);
    }

    fn fill(&self, row: &mut RowWriter<'_>) {
        row.puzzle(self);
    }
}

impl Finding for Vec<Cell> {
    fn plan() -> Plan {
        Plan::placed(&[("cells", Kind::Text)])
    }

    fn spell(&self, out: &mut Vec<u8>) {
        out.extend(names(self).bytes());
    }

    fn fill(&self, row: &mut RowWriter<'_>) {
        row.text(Some(&names(self)));
    }
}

fn names(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ")
}

/// What a hunting job takes in order to write to `sink`. With `keeps_places`, each record has one row, so that a refused
/// one gets its status instead.
#[expect(clippy::type_complexity, reason = "it is the type of every hunting job's sink")]
pub fn writing_to<Value: Finding>(
    sink: &mut Sink<'_>,
    keeps_places: bool,
) -> Result<impl FnMut(&str, Vec<Found<Value>>) -> Result<(), Error> + Send, Error> {
    let is_array = Format::ARRAYS.contains(&sink.format());
    let mut known = (String::new(), sink.begin_rows("", &Value::plan())?);
    Ok(move |file: &str, found: Vec<Found<Value>>| {
        if known.0 != file {
            known = (file.into(), sink.begin_rows(file, &Value::plan())?);
        }
        let mut rows = known.1.rows(found.len());
        for Found { line, value } in found.iter().filter(|found| found.value.is_ok() || keeps_places) {
            match (value, rows.own_format()) {
                (Ok(value), Some(_)) => rows.text_row(|out| value.spell(out)),
                (Err(refusal), Some(_)) => rows.text_row(|out| out.extend(refusal.status.name().bytes())),
                (Ok(value), None) => {
                    value.fill(rows.place(*line));
                    rows.end();
                }
                (Err(refusal), None) => rows.place(*line).word(Some(refusal.status.name()).filter(|_| !is_array)).end(),
            }
        }
        sink.put(rows.take()?)
    })
}
