//! The records that pass every test.

mod condition;
mod filter;
mod sample;

pub use condition::Condition;
pub(super) use condition::Number;

use super::delivery::Delivery;
use super::totals::Totals;
use crate::batches::measures::{MeasureOptions, piece_size};
use crate::batches::{Batch, Reader};
use crate::output::{Plan, Rows, Sink};
use crate::pipeline::Pipeline;
use filter::Filter;
use lanedoku_core::Error;
use sample::Sample;

/// What [`select`] keeps. The default is every record.
#[derive(Clone, Debug, Default)]
pub struct SelectOptions {
    /// The tests that a record must all pass.
    pub conditions: Vec<Condition>,
    /// Keep only this many of those that pass, at random. They are held in memory.
    pub sample: Option<u64>,
    /// Decides the sample.
    pub seed: u64,
    /// How far the measures go. Without a limit, `solutions` is counted as far as its tests need.
    pub measuring: MeasureOptions,
}

/// Writes the records that pass every test, in their order. Cheap tests run first, and a rating is followed only as far
/// as its test needs. A bad name or value is refused before any work on that input.
///
/// See [`Sink`] for an example.
pub fn select(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &SelectOptions,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let (mut totals, mut sample) = (Totals::default(), options.sample.map(|size| Sample::new(size, options.seed)));
    for reader in inputs {
        let mut reader = reader?;
        let (first, file) = (reader.peek()?, reader.name().to_owned());
        // An empty input, or shard, has no fields to check the names against.
        let conditions = if first.is_empty() { &[] } else { &options.conditions[..] };
        let filter = Filter::new(conditions, first.schema()).map_err(|error| error.in_file(&file))?;
        let (encoder, measuring) = (sink.begin(&mut reader, &Plan::default())?, filter.measuring(&options.measuring));
        let work = |tools: &mut _, batch: &Batch, _: &dyn Fn(_) -> bool| {
            let mut undecided = Vec::new();
            let kept = filter.apply(batch, tools, &mut undecided)?;
            Ok::<_, Error>(Delivery::new(encoder.encode(Rows::picked(batch, &kept))?, batch, undecided))
        };
        totals.records += pipeline.stream(
            &mut reader,
            piece_size(&filter.measures(), &measuring),
            || (pipeline.measurer(&measuring), Batch::default()),
            work,
            |delivery| {
                let mut part = delivery?.receive(pipeline, &file, &mut totals);
                if let Some(sample) = &mut sample {
                    let heading = part.split_off_heading();
                    sample.offer(std::mem::replace(&mut part, heading));
                }
                totals.written += part.len() as u64;
                sink.put(part)
            },
        )?;
    }
    for part in sample.into_iter().flat_map(Sample::finish) {
        totals.written += part.len() as u64;
        sink.put(part)?;
    }
    Ok(totals)
}
