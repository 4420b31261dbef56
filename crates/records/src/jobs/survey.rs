//! Measures in a form that a program can chart, sort and filter, and single records to show beside them.

use crate::batches::measures::{Column, Kind, Measure, Measured, Measurer};
use crate::batches::{Batch, Reader, Record, Value};
use crate::output::{Plan, Sink};
use lanedoku_core::Error;

/// The measures of an input's records.
#[derive(Debug, Default)]
pub struct Survey {
    /// The line on which each record starts.
    pub lines: Vec<u64>,
    /// One for each measure that [`is_counted`].
    pub columns: Vec<Coded>,
    /// Why records lack a value that they were asked for.
    pub refusals: Vec<Error>,
}

/// A column of few values: record `n` has `values[codes[n]]`.
#[derive(Debug, Default)]
pub struct Coded {
    pub name: &'static str,
    pub values: Vec<Value<'static>>,
    /// How many records have each value.
    pub counts: Vec<u64>,
    pub codes: Vec<u32>,
}

impl Coded {
    fn extend(&mut self, column: &Column) {
        let mut code = 0;
        self.codes.extend((0..column.len()).map(|row| {
            let made;
            let value = if let Some(kept) = column.kept(row) {
                kept
            } else {
                made = column.get(row);
                &made
            };
            if self.values.get(code) != Some(value) {
                code = self.values.iter().position(|known| known == value).unwrap_or(self.values.len());
            }
            if code == self.values.len() {
                self.values.push(value.clone().into_owned());
                self.counts.push(0);
            }
            self.counts[code] += 1;
            code as u32
        }));
    }
}

/// Whether a measure's values are numbers or a few words, and so worth counting.
pub fn is_counted(measure: &Measure) -> bool {
    matches!(measure.kind(), Kind::Boolean | Kind::Integer | Kind::Number) || !words(measure).is_empty()
}

/// The words that a measure can be, in their order, if they are few.
pub fn words(measure: &Measure) -> Vec<&'static str> {
    (measure.words)()
}

/// Measures an input on this thread. `table` gets each record's file, line and puzzle, and then all its measures.
pub fn survey(
    measurer: &mut Measurer,
    mut reader: Reader,
    measures: &[&Measure],
    table: Option<&mut Sink<'_>>,
) -> Result<Survey, Error> {
    let names = measures.iter().map(|measure| (measure.name(), measure.kind()));
    let plan = Plan::placed(&Vec::from_iter([("puzzle", Kind::Grid)].into_iter().chain(names)));
    let mut table = table.map(|sink| sink.begin(&mut reader, &plan).map(|encoder| (encoder, sink))).transpose()?;
    let counted = Vec::from_iter((0..measures.len()).filter(|&index| is_counted(measures[index])));
    let columns = counted.iter().map(|&index| Coded { name: measures[index].name(), ..Coded::default() }).collect();
    let (mut survey, mut batch) = (Survey { columns, ..Survey::default() }, Batch::default());
    while let Some(chunk) = reader.next_chunk()? {
        chunk.parse(&mut batch);
        let Measured { columns: measured, undecided } = measurer.measure(&batch, measures)?;
        survey.refusals.extend(undecided);
        survey.lines.extend(batch.iter().map(|record| record.line()));
        survey.columns.iter_mut().zip(&counted).for_each(|(coded, &index)| coded.extend(&measured[index]));
        let Some((encoder, sink)) = &mut table else { continue };
        let mut rows = encoder.rows(batch.len());
        for (row, record) in batch.iter().enumerate() {
            let begun = rows.place(record.line()).puzzle_of(record);
            measured.iter().fold(begun, |rows, column| rows.value(column.get(row).into_owned())).end();
        }
        sink.put(rows.take()?)?;
    }
    Ok(survey)
}

/// Shows `visit` the records with these numbers, which count from 0 and must rise, and the values of their measures.
pub fn look_up(
    measurer: &mut Measurer,
    mut reader: Reader,
    mut numbers: &[u64],
    measures: &[&Measure],
    mut visit: impl FnMut(Record<'_>, Vec<Value<'_>>),
) -> Result<(), Error> {
    if !numbers.is_sorted() {
        return Err(Error::bad_argument("the records' numbers must rise"));
    }
    let (mut batch, mut picked, mut start) = (Batch::default(), Batch::default(), 0);
    while let Some(next) = numbers.first() {
        let missing = || Error::bad_argument(format!("there is no record {next}; the input has {start}"));
        reader.next_chunk()?.ok_or_else(missing)?.parse(&mut batch);
        let (here, later) = numbers.split_at(numbers.partition_point(|&number| number < start + batch.len() as u64));
        picked.pick(&batch, here.iter().map(|number| (number - start) as usize));
        let columns = measurer.measure(&picked, measures)?.columns;
        for (row, record) in picked.iter().enumerate() {
            visit(record, columns.iter().map(|column| column.get(row)).collect());
        }
        (numbers, start) = (later, start + batch.len() as u64);
    }
    Ok(())
}
