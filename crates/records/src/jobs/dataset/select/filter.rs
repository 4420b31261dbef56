//! Applies tests to a batch, cheapest first, each to the records that are left.

use super::condition::{Condition, Subject, Test};
use crate::batches::measures::{Cost, Measure, MeasureOptions, Measurer};
use crate::batches::{Batch, Fields, Schema};
use lanedoku_core::Error;
use lanedoku_core::logic::Score;
use std::num::NonZeroU64;

pub(super) struct Filter {
    of_fields: Vec<(usize, Test)>,
    /// In order of cost.
    of_measures: Vec<(&'static Measure, Test)>,
}

impl Filter {
    pub fn new(conditions: &[Condition], schema: &Schema) -> Result<Self, Error> {
        let mut filter = Self { of_fields: Vec::new(), of_measures: Vec::new() };
        for condition in conditions {
            let test = condition.bind(schema)?;
            match test.subject {
                Subject::Field(index) => filter.of_fields.push((index, test)),
                Subject::Measure(measure) => filter.of_measures.push((measure, test)),
            }
        }
        filter.of_measures.sort_by_key(|(measure, _)| measure.cost);
        Ok(filter)
    }

    pub fn measures(&self) -> Vec<&'static Measure> {
        self.of_measures.iter().map(|(measure, _)| *measure).collect()
    }

    /// `options`, counting far enough to decide each test of the count unless they set a limit.
    pub fn measuring(&self, options: &MeasureOptions) -> MeasureOptions {
        let counts = self.of_measures.iter().filter(|(measure, _)| measure.cost == Cost::Counting);
        let enough = counts.filter_map(|(_, test)| NonZeroU64::new((test.bound()? as u64).saturating_add(1))).max();
        MeasureOptions { limit: options.limit.or(enough), ..options.clone() }
    }

    /// The places of the records that pass. `rest` is room for those that are left after each test.
    pub fn apply(
        &self,
        batch: &Batch,
        (measurer, rest): &mut (Measurer, Batch),
        undecided: &mut Vec<Error>,
    ) -> Result<Vec<usize>, Error> {
        let (mut fields, mut kept) = (Fields::default(), Vec::from_iter(0..batch.len()));
        if !self.of_fields.is_empty() {
            kept.retain(|&row| {
                batch.get(row).inspect(|record| record.fields(&mut fields));
                let passes =
                    |(index, test): &(usize, Test)| fields.named.get(*index).is_some_and(|it| test.passes(&it.value()));
                self.of_fields.iter().all(passes)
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
            let passes =
                |row| tier.iter().zip(&measured.columns).all(|((_, test), column)| test.passes(&column.get(row)));
            let mut rows = 0..;
            kept.retain(|_| rows.next().is_some_and(passes));
            undecided.extend(measured.undecided);
        }
        undecided.sort_by_key(Error::line);
        undecided.dedup_by_key(|fault| fault.line());
        Ok(kept)
    }
}
