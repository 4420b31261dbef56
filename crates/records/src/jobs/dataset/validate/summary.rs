//! A validation as a table, with one row for each input.

use super::check::Check;
use super::findings::{Tally, Validation};
use crate::batches::measures::Kind;
use crate::output::Sink;
use lanedoku_core::Error;

impl Validation {
    /// Writes a row for each input, and a row `total` when there are several. A check's column counts its failures,
    /// and is empty where the check did not apply.
    pub fn write_summary(&self, sink: &mut Sink<'_>) -> Result<(), Error> {
        let counts = self.counts(&self.total, true);
        let columns = [("file", Kind::Text)].into_iter().chain(counts.iter().map(|(name, _)| (&**name, Kind::Integer)));
        let (inputs, whole) = match &self.files[..] {
            [(name, _)] => (&[][..], name.as_str()),
            files => (files, "total"),
        };
        let inputs = inputs.iter().map(|(name, tally)| (name.as_str(), self.counts(tally, false)));
        sink.write_table(&Vec::from_iter(columns), |rows| {
            for (name, counts) in inputs.chain([(whole, counts.clone())]) {
                counts.iter().fold(rows.text(Some(name)), |row, (_, count)| row.number(*count)).end();
            }
        })
    }

    /// The name and value of each column.
    fn counts(&self, tally: &Tally, is_whole: bool) -> Vec<(String, Option<u64>)> {
        let failures = |check: Check| {
            let has_run = self.asked.contains(&check) || tally.checked[check as usize] > 0;
            (format!("failed_{check}"), has_run.then_some(tally.failed[check as usize]))
        };
        let later = [Check::Against, Check::Complete];
        let named = |(name, count): (&str, Option<u64>)| (name.to_owned(), count);
        let mut counts = Vec::from([("records", Some(tally.records)), ("faulty", Some(tally.faulty))].map(named));
        counts.extend(Check::ALL.iter().copied().filter(|check| !later.contains(check)).map(failures));
        let sizes = [
            ("min_clues", tally.clues.keys().next().map(|&clues| clues as u64)),
            ("max_clues", tally.clues.keys().next_back().map(|&clues| clues as u64)),
            ("classes", self.classes().and(Some(tally.classes))),
            ("solution_grids", self.solution_grids().and(Some(tally.solution_grids))),
            ("shared", self.overlap().and(Some(tally.shared))),
            ("new", self.overlap().and(Some(tally.classes - tally.shared))),
            ("missing", self.overlap().filter(|_| is_whole).map(|overlap| overlap.missing)),
        ];
        // Programs may know the earlier columns by their place.
        counts.extend(sizes.map(named).into_iter().chain(later.map(failures)));
        counts
    }
}
