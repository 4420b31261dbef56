//! The records that pass every test.

mod condition;
mod filter;
mod shortlist;
mod test;

pub use condition::Condition;

use super::delivery::Delivery;
use super::order::{group_of, height, is_missing, text_of};
use super::subject::Subject;
use super::totals::Totals;
use crate::batches::measures::{MeasureOptions, Measurer, piece_size};
use crate::batches::{Batch, Reader};
use crate::output::{Encoder, Part, Plan, Rows, Sink};
use crate::pipeline::Pipeline;
pub(crate) use filter::Filter;
use lanedoku_core::{Error, Remedy};
use shortlist::{Shortlist, Standings};

/// What [`select`] keeps. The default is every record.
#[derive(Clone, Debug, Default)]
pub struct SelectOptions {
    /// The tests that a record must all pass.
    pub conditions: Vec<Condition>,
    /// Keep only this many of those that pass, at random and in their order; with `by`, this many for each value. They
    /// are held in memory.
    pub sample: Option<u64>,
    /// Keep only this many of those that pass: the highest in `by`, highest first. They are held in memory.
    pub top: Option<u64>,
    /// The field, or else the measure, that `sample` or `top` goes by.
    pub by: Option<String>,
    /// Decides the sample.
    pub seed: u64,
    /// How far the measures go. For a test, `solutions` is always counted as far as it needs.
    pub measuring: MeasureOptions,
}

impl SelectOptions {
    fn shortlist(&self) -> Result<Option<Shortlist>, Error> {
        let refusal =
            |reason, wording, setting| Err(Error::bad_argument(reason).with_remedy(Remedy::new(wording, setting)));
        match (self.sample, self.top, &self.by) {
            (Some(_), Some(_), _) => refusal("records are either drawn at random or the highest", "drop {}", "sample"),
            (_, Some(_), None) => {
                refusal("nothing says which records are the highest", "name a field or measure with {}", "by")
            }
            (None, None, Some(_)) => refusal("nothing says how many records to keep", "give {}", "sample"),
            (sample, top, _) => Ok(sample.or(top).map(|size| Shortlist::new(size, self.seed))),
        }
    }
}

/// Writes the records that pass every test, in their order. Cheap tests run first, and a rating is followed only as far
/// as its test needs. A bad name or value is refused before any work on that input. A record whose field cannot be put
/// in the order that a test asks about is left out, and the observer hears of it.
///
/// See [`Sink`] for an example.
pub fn select(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &SelectOptions,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let (mut totals, mut shortlist) = (Totals::default(), options.shortlist()?);
    for reader in inputs {
        let mut reader = reader?;
        let (job, file) = (Job::new(&mut reader, options, sink)?, reader.name().to_owned());
        let (mut measures, measuring) = (job.filter.measures(), job.filter.measuring(&options.measuring));
        measures.extend(job.by.and_then(Subject::measure));
        totals.records += pipeline.stream(
            &mut reader,
            piece_size(&measures, &measuring),
            || ((pipeline.measurer(&measuring), Batch::default()), pipeline.measurer(&options.measuring)),
            |(testing, ranking), batch, _| job.work(batch, testing, ranking),
            |delivery| {
                let (mut part, standings) = delivery?.receive(pipeline, &file, &mut totals);
                if let Some(shortlist) = &mut shortlist {
                    let heading = part.split_off_heading();
                    shortlist.offer(std::mem::replace(&mut part, heading), standings);
                }
                totals.written += part.len() as u64;
                sink.put(part)
            },
        )?;
    }
    let finish = if options.top.is_some() { Shortlist::into_top } else { Shortlist::into_sample };
    for part in shortlist.into_iter().flat_map(finish) {
        totals.written += part.len() as u64;
        sink.put(part)?;
    }
    Ok(totals)
}

/// What is done with the records of one input.
struct Job<'a> {
    options: &'a SelectOptions,
    filter: Filter,
    by: Option<Subject>,
    encoder: Encoder,
}

impl<'a> Job<'a> {
    fn new(reader: &mut Reader, options: &'a SelectOptions, sink: &mut Sink<'_>) -> Result<Self, Error> {
        let first = reader.peek()?;
        // An empty input, or shard, has no fields to check the names against.
        let (conditions, by) =
            if first.is_empty() { (&[][..], None) } else { (&options.conditions[..], options.by.as_ref()) };
        let bind = || {
            let filter = Filter::new(conditions, &first)?;
            filter.check(&first)?;
            Ok::<_, Error>((filter, by.map(|name| Subject::to_group_by(name, first.schema())).transpose()?))
        };
        let (filter, by) = bind().map_err(|error| error.in_file(reader.name()))?;
        Ok(Self { options, filter, by, encoder: sink.begin(reader, &Plan::default())? })
    }

    fn work(
        &self,
        batch: &Batch,
        testing: &mut (Measurer, Batch),
        ranking: &mut Measurer,
    ) -> Result<Delivery<(Part, Standings)>, Error> {
        let mut faults = Vec::new();
        let mut kept = self.filter.apply(batch, testing, &mut faults)?;
        let standings = match self.by {
            Some(by) => {
                testing.1.pick(batch, kept.iter().copied());
                self.standings(by, &testing.1, ranking, &mut kept, &mut faults)?
            }
            None => Standings::Equal,
        };
        Ok(Delivery::new((self.encoder.encode(Rows::picked(batch, &kept))?, standings), batch, faults))
    }

    /// `passed` has the records of `kept`. Those without a value are not among the highest, and leave it.
    fn standings(
        &self,
        by: Subject,
        passed: &Batch,
        measurer: &mut Measurer,
        kept: &mut Vec<usize>,
        faults: &mut Vec<Error>,
    ) -> Result<Standings, Error> {
        let values = by.values(passed, measurer, faults)?;
        if self.options.top.is_none() {
            return Ok(Standings::Groups(values.iter().map(group_of).collect()));
        }
        let mut heights = Vec::new();
        for ((row, record), value) in std::mem::take(kept).into_iter().zip(passed.iter()).zip(&values) {
            if let Some(height) = height(value) {
                kept.push(row);
                heights.push(height);
            } else if !is_missing(&text_of(value)) {
                let reason = format!("{:?} is no number, grade or technique, so it cannot be ranked", text_of(value));
                faults.push(Error::bad_input(reason).at_line(record.line()));
            }
        }
        Ok(Standings::Heights(heights))
    }
}
