//! Which fields of a copy differ from those of its record, and the new values of its measures.

use super::moves::Copies;
use crate::batches::measures::{Column, Kind, Measure, Measurer};
use crate::batches::{Batch, Schema, Value};
use crate::jobs::dataset::order::{Number, text_of};
use crate::jobs::dataset::subject::field_values;
use lanedoku_core::Error;
use std::ops::Range;

/// The measures that equivalent puzzles share. Any other is transformed if it is a grid, and else measured again.
const SHARED: &str = "status clues solutions minimal canon solution_canon automorphisms grid_canon pattern_canon depth \
    backdoor b bxb";

pub(super) fn is_shared(name: &str) -> bool {
    SHARED.split(' ').any(|shared| shared.eq_ignore_ascii_case(name))
}

#[derive(Clone)]
pub(super) struct Changes {
    pub puzzle: Range<usize>,
    /// Empty if there is none, or if it stands in the puzzle's field.
    pub solution: Range<usize>,
    /// They are [found](Self::for_batch) for each batch.
    pub other_grids: Vec<usize>,
    /// The fields that may hold a grid in any row.
    pub watched: Vec<usize>,
    /// The fields that are named as measures, and those measures.
    pub labels: Vec<usize>,
    pub measures: Vec<&'static Measure>,
    /// Whether the records have nothing but their puzzles.
    pub is_bare: bool,
}

impl Changes {
    /// An output that has no fields takes only the puzzle and the solution.
    pub fn of(schema: &Schema, has_fields: bool) -> Self {
        let others = || (0..schema.names.len()).filter(|index| has_fields && !is_shared(&schema.names[*index]));
        let label = |index: usize| Some((index, Measure::named(&schema.names[index]).ok()?));
        let (labels, measures): (Vec<_>, _) = others().filter_map(label).filter(|it| it.1.kind() != Kind::Grid).unzip();
        Self {
            puzzle: schema.puzzle.clone(),
            solution: schema.solution.clone().filter(|fields| *fields != schema.puzzle).unwrap_or_default(),
            other_grids: Vec::new(),
            watched: others().filter(|&index| !labels.contains(&index) && schema.regions != Some(index)).collect(),
            labels,
            measures,
            is_bare: schema.names.len() == 1,
        }
    }
}

/// For each field that is named as a measure and each record, its value if that is the measure's. Any other value is
/// somebody's own label, which is copied.
pub(super) struct Labels(Vec<Vec<Option<Value<'static>>>>);

impl Labels {
    pub fn of(batch: &Batch, changes: &Changes, measurer: &mut Measurer) -> Result<Self, Error> {
        let measured = measurer.measure(batch, &changes.measures)?.columns;
        let ours = |(&index, column): (&usize, &Column)| {
            let values = field_values(batch, index).enumerate();
            values.map(|(row, value)| agree(&value, &column.get(row)).then(|| value.into_owned())).collect()
        };
        Ok(Self(changes.labels.iter().zip(&measured).map(ours).collect()))
    }

    /// A column for each of those fields, with a value for each copy that needs another than its record has.
    pub fn for_copies(
        &self,
        planned: &[Copies<'_>],
        changes: &Changes,
        measurer: &mut Measurer,
    ) -> Result<Vec<Column>, Error> {
        let mut columns = Vec::from_iter(changes.measures.iter().map(|measure| Column::new(measure.kind())));
        let is_labelled = |copies: &&Copies<'_>| self.0.iter().any(|values| values[copies.row].is_some());
        let mut moved = Batch::default();
        for copies in planned.iter().filter(is_labelled) {
            let puzzle = copies.record.to_puzzle().map_err(Error::bad_input)?;
            copies.moves().for_each(|moves| moved.push(copies.record.line(), Ok::<_, Error>(moves.puzzle(&puzzle))));
        }
        let measured = measurer.measure(&moved, &changes.measures)?.columns;
        for ((column, stored), measured) in columns.iter_mut().zip(&self.0).zip(&measured) {
            let mut values = (0..measured.len()).map(|row| measured.get(row));
            for copies in planned.iter().flat_map(|copies| std::iter::repeat_n(copies, copies.len())) {
                let new = is_labelled(&copies).then(|| values.next()).flatten();
                column.push(stored[copies.row].as_ref().zip(new).and_then(|(old, new)| changed(old, new)));
            }
        }
        Ok(columns)
    }
}

fn agree(stored: &Value<'_>, measured: &Value<'_>) -> bool {
    match Number::of(stored).zip(Number::of(measured)) {
        Some((stored, measured)) => stored.compare(measured).is_eq(),
        None => *measured != Value::Null && text_of(stored).eq_ignore_ascii_case(&text_of(measured)),
    }
}

/// The new value, if it is another. A field of text stays one.
fn changed(old: &Value<'_>, new: Value<'_>) -> Option<Value<'static>> {
    match old {
        _ if agree(old, &new) => None,
        Value::Text(_) => Some(Value::Text(new.to_string().into())),
        _ => Some(new.into_owned()),
    }
}
