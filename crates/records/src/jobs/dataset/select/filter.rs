//! Applies tests to a batch, cheapest first, each to the records that are left.

use super::condition::Condition;
use super::test::Test;
use crate::batches::measures::{Cost, Measure, MeasureOptions, Measurer};
use crate::batches::{Batch, Fields};
use crate::jobs::dataset::subject::{Subject, field_values};
use crate::output::Format;
use lanedoku_core::Error;
use lanedoku_core::logic::Score;
use std::num::NonZeroU64;

pub(crate) struct Filter {
    of_fields: Vec<(usize, Test)>,
    /// In order of cost.
    of_measures: Vec<(&'static Measure, Test)>,
}

impl Filter {
    pub fn new(conditions: &[Condition], sample: &Batch) -> Result<Self, Error> {
        let mut filter = Self { of_fields: Vec::new(), of_measures: Vec::new() };
        for clause in conditions.iter().flat_map(|condition| &condition.clauses) {
            let test = Test::new(clause, sample)?;
            match test.subject {
                Subject::Field(index) => filter.of_fields.push((index, test)),
                Subject::Measure(measure) => filter.of_measures.push((measure, test)),
            }
        }
        filter.of_measures.sort_by_key(|(measure, _)| measure.cost);
        Ok(filter)
    }

    /// Refuses a test that makes no sense for what its field holds in `sample`.
    pub fn check(&self, sample: &Batch) -> Result<(), Error> {
        self.of_fields.iter().try_for_each(|(index, test)| test.check(field_values(sample, *index)))
    }

    pub fn measures(&self) -> Vec<&'static Measure> {
        self.of_measures.iter().map(|(measure, _)| *measure).collect()
    }

    /// `options`, counting just far enough to decide each test of the count. A lower limit would pass a capped count
    /// for an exact one.
    pub fn measuring(&self, options: &MeasureOptions) -> MeasureOptions {
        let counts = self.of_measures.iter().filter(|(measure, _)| measure.cost == Cost::Counting);
        let enough = counts.filter_map(|(_, test)| NonZeroU64::new((test.bound()? as u64).saturating_add(1))).max();
        MeasureOptions { limit: enough.or(NonZeroU64::new(2)), ..options.clone() }
    }

    /// The places of the records that pass. `rest` is room for those that are left after each test. The records
    /// that a test could not be made for are added to `undecided`.
    pub fn apply(
        &self,
        batch: &Batch,
        (measurer, rest): &mut (Measurer, Batch),
        undecided: &mut Vec<Error>,
    ) -> Result<Vec<usize>, Error> {
        let (mut fields, mut kept) = (Fields::default(), Vec::from_iter(0..batch.len()));
        if !self.of_fields.is_empty() || !self.of_measures.is_empty() && batch.format() == Some(Format::JsonLines) {
            kept.retain(|&row| {
                let record = batch.get(row).expect("the rows are those of the batch");
                record.fields(&mut fields);
                self.passes_fields(&fields).unwrap_or_else(|fault| {
                    undecided.push(fault.at_line(record.line()));
                    false
                })
            });
        }
        for tier in self.of_measures.chunk_by(|(one, _), (other, _)| one.cost == other.cost) {
            let is_whole = kept.len() == batch.len();
            if !is_whole {
                rest.pick(batch, kept.iter().copied());
            }
            // No rating need be followed past the highest number that it is compared with.
            let cap =
                tier.iter().map(|(_, test)| Score::at_most(test.bound().unwrap_or(0.0))).max().unwrap_or(Score::MAX);
            let measures = Vec::from_iter(tier.iter().map(|(measure, _)| *measure));
            let measured = measurer.measure_up_to(cap, if is_whole { batch } else { rest }, &measures)?;
            let passes = |row| {
                tier.iter().zip(&measured.columns).all(|((_, test), column)| test.passes(&column.get(row)) == Ok(true))
            };
            let mut rows = 0..;
            kept.retain(|_| rows.next().is_some_and(passes));
            undecided.extend(measured.undecided);
        }
        undecided.sort_by_key(Error::line);
        undecided.dedup_by_key(|fault| fault.line());
        Ok(kept)
    }

    /// A test that cannot be made does not matter where another fails.
    fn passes_fields(&self, fields: &Fields<'_>) -> Result<bool, Error> {
        let is_tested = |name: &&String| self.of_measures.iter().any(|(it, _)| it.name().eq_ignore_ascii_case(name));
        let mut verdict = fields.extra.iter().map(|(name, _)| name).find(is_tested).map_or(Ok(true), |name| {
            Err(Error::bad_input(format!(
                "the test is of the measure, but this record has a field {name:?} that the first ones lack"
            )))
        });
        for (index, test) in &self.of_fields {
            match fields.named.get(*index).map_or(Ok(false), |field| test.passes(&field.value())) {
                Ok(false) => return Ok(false),
                other => verdict = verdict.and(other),
            }
        }
        verdict
    }
}
