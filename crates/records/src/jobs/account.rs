//! Telling how an input was read: what was chosen and why, and what became of each line.

use super::dataset::Totals;
use crate::batches::{Batch, Reader};
use crate::output::Sink;
use crate::pipeline::Pipeline;
use lanedoku_core::{Error, words::counted};
use std::ops::Range;

/// How many places are named for each reason.
const NAMED_PLACES: usize = 8;

/// Tells how each input is read and why, and which of its lines are skipped.
pub fn describe_reading(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let mut totals = Totals::default();
    for reader in inputs {
        let (mut reader, mut account) = (reader?, Account::default());
        let ended = pipeline.run(
            &mut reader,
            || (),
            |(), batch| Account::of(batch),
            |part| {
                account.add(part);
                Ok::<_, Error>(())
            },
        );
        // What was chosen helps most when the reading fails.
        sink.write_document(account.report(&reader))?;
        totals.records += ended?;
    }
    Ok(totals)
}

#[derive(Default)]
struct Account {
    records: u64,
    invalid: u64,
    skipped: Vec<Skipped>,
}

struct Skipped {
    reason: &'static str,
    lines: u64,
    first_places: Vec<Range<u64>>,
}

impl Account {
    fn of(batch: &Batch) -> Self {
        let invalid = batch.iter().filter(|record| record.error().is_some()).count() as u64;
        let mut account = Self { records: batch.len() as u64, invalid, skipped: Vec::new() };
        for skipped in batch.skipped() {
            let lines = skipped.lines.end - skipped.lines.start;
            account.skip(Skipped { reason: skipped.reason, lines, first_places: vec![skipped.lines.clone()] });
        }
        account
    }

    /// Adds the account of the next batch.
    fn add(&mut self, next: Self) {
        (self.records, self.invalid) = (self.records + next.records, self.invalid + next.invalid);
        next.skipped.into_iter().for_each(|skipped| self.skip(skipped));
    }

    fn skip(&mut self, more: Skipped) {
        let Some(known) = self.skipped.iter_mut().find(|known| known.reason == more.reason) else {
            return self.skipped.push(more);
        };
        known.lines += more.lines;
        known.first_places.extend(more.first_places);
        known.first_places.truncate(NAMED_PLACES);
    }

    /// A line for each finding, under the input's name.
    fn report(&self, reader: &Reader) -> String {
        let records = ("records", format!("{}, of which {} invalid", self.records, self.invalid));
        let skipped = self.skipped.iter().map(|skipped| ("skipped", skipped.describe()));
        let findings = reader.explanation().into_iter().chain([records]).chain(skipped);
        let lines = findings.map(|(topic, finding)| format!("  {topic}: {finding}\n"));
        format!("{}\n{}", reader.name(), String::from_iter(lines))
    }
}

impl Skipped {
    fn describe(&self) -> String {
        let place = |lines: &Range<u64>| match lines.end - lines.start {
            1 => lines.start.to_string(),
            _ => format!("{}-{}", lines.start, lines.end - 1),
        };
        let named: u64 = self.first_places.iter().map(|lines| lines.end - lines.start).sum();
        let places = Vec::from_iter(self.first_places.iter().map(place)).join(", ");
        format!(
            "{} as {}: {places}{}",
            counted(self.lines, "line"),
            self.reason,
            if named < self.lines { ", ..." } else { "" }
        )
    }
}
