//! Each record's fields, followed by its measures.

use super::delivery::Delivery;
use super::totals::Totals;
use crate::batches::measures::{Measure, MeasureOptions, Measurer, piece_size};
use crate::batches::{Batch, Reader};
use crate::output::{Plan, Rows, Sink};
use crate::pipeline::Pipeline;
use lanedoku_core::Error;
use std::str::FromStr;

/// A measure, and the name of its column. It is written `NAME`, or `NEW=NAME` to rename it.
#[derive(Clone, Debug)]
pub struct Annotation {
    name: String,
    measure: &'static Measure,
}

impl Annotation {
    /// The name of the column.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the column holds.
    pub fn measure(&self) -> &'static Measure {
        self.measure
    }
}

impl FromStr for Annotation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, measure) =
            text.rsplit_once('=').map_or((None, text), |(name, measure)| (Some(name.trim()), measure));
        let measure = Measure::named(measure.trim())?;
        if name == Some("") {
            return Err(Error::bad_argument(format!("{text:?} lacks the new name; write NEW={}", measure.name())));
        }
        Ok(Self { name: name.unwrap_or(measure.name()).into(), measure })
    }
}

/// What [`annotate`] writes.
#[derive(Clone, Debug, Default)]
pub struct AnnotateOptions {
    /// The columns to add, in order.
    pub add: Vec<Annotation>,
    /// Write only those columns, and not the records' own fields.
    pub drop_fields: bool,
    /// How far the measures go.
    pub measuring: MeasureOptions,
}

/// Writes each record's fields as they are, and then its measures. An invalid record keeps its row.
///
/// A name that a field has already is refused before any work.
///
/// ```
/// use lanedoku::dataset::{AnnotateOptions, annotate};
/// use lanedoku::output::{Format, Sink};
/// use lanedoku::{Pipeline, input::Reader};
///
/// let input = Reader::from_stream("example", &b"id,puzzle\n\"a,b\",12343412214343..\n"[..], &Default::default());
/// let mut options = AnnotateOptions::default();
/// options.add = vec!["status".parse()?, "givens=clues".parse()?];
/// let mut out = Vec::new();
/// let mut sink = Sink::new(Format::Csv, &mut out);
/// annotate(&Pipeline::new(None)?, [input], &options, &mut sink)?;
/// sink.finish()?;
/// assert_eq!(out, b"id,puzzle,status,givens\n\"a,b\",12343412214343..,unique,14\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn annotate(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &AnnotateOptions,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    if options.drop_fields && options.add.is_empty() {
        return Err(Error::bad_argument("without the fields and without a measure, there is nothing to write"));
    }
    let measures = Vec::from_iter(options.add.iter().map(Annotation::measure));
    let added = options.add.iter().map(|column| (column.name.clone(), column.measure.kind())).collect();
    let (plan, mut totals) = (Plan { drops_fields: options.drop_fields, added, ..Plan::default() }, Totals::default());
    for reader in inputs {
        let mut reader = reader?;
        let (encoder, file) = (sink.begin(&mut reader, &plan)?, reader.name().to_owned());
        let work = |measurer: &mut Measurer, batch: &Batch, _: &dyn Fn(_) -> bool| {
            let mut measured = measurer.measure(batch, &measures)?;
            let part = encoder.encode(Rows { added: &measured.columns, ..Rows::all(batch) })?;
            part.name_gaps(batch, &mut measured.undecided);
            Ok::<_, Error>(Delivery::new(part, batch, measured.undecided))
        };
        let records = pipeline.stream(
            &mut reader,
            piece_size(&measures, &options.measuring),
            || pipeline.measurer(&options.measuring),
            work,
            |delivery| sink.put(delivery?.receive(pipeline, &file, &mut totals)),
        )?;
        (totals.records, totals.written) = (totals.records + records, totals.written + records);
    }
    Ok(totals)
}
