//! The totals of a run, one row for each input.

use super::text::{counted, grouped, write_csv_text};
use crate::batches::answers::Answer;
use hdrhistogram::Histogram;
use lanedoku_core::{Outcome, Status};
use std::time::Duration;

pub const SUMMARY_HEADER: &str = "file,puzzles,unique,multiple,solved,unsolvable,invalid,undecided,solutions,guesses,\
    min_clues,max_clues,wall_seconds,solve_seconds,puzzles_per_second,p50_nanos,p90_nanos,p99_nanos,max_nanos,\
    threads,backend,version";

/// Totals over any number of records.
#[derive(Clone, Default)]
pub struct Tally {
    /// In the order of [`Status::ALL`].
    pub statuses: [u64; 6],
    pub solutions: u64,
    pub guesses: u64,
    /// The fewest and the most.
    pub clues: Option<(u64, u64)>,
    pub solve_time: Duration,
    pub max_nanos: Option<u64>,
    /// Times to three significant digits, so that memory does not grow with the input.
    pub nanos: Option<Histogram<u64>>,
}

impl Tally {
    #[inline]
    pub fn count(&mut self, answer: &Answer<'_>) {
        self.count_outcome(&answer.outcome);
        self.widen_clues(answer.clues().map(|clues| (clues as u64, clues as u64)));
        if let Some(nanos) = answer.nanos {
            self.max_nanos = self.max_nanos.max(Some(nanos));
            self.histogram().record(nanos).expect("the histogram grows as needed");
        }
    }

    /// Counts a record without its clues and its time.
    #[inline]
    pub fn count_outcome<Cells>(&mut self, outcome: &Outcome<Cells>) {
        self.statuses[outcome.status as usize] += 1;
        self.solutions = self.solutions.saturating_add(outcome.count);
        self.guesses += outcome.guesses;
    }

    pub fn add(&mut self, other: &Tally) {
        for (total, part) in self.statuses.iter_mut().zip(other.statuses) {
            *total = total.saturating_add(part);
        }
        self.solutions = self.solutions.saturating_add(other.solutions);
        self.guesses = self.guesses.saturating_add(other.guesses);
        self.widen_clues(other.clues);
        self.solve_time = self.solve_time.saturating_add(other.solve_time);
        self.max_nanos = self.max_nanos.max(other.max_nanos);
        if let Some(nanos) = &other.nanos {
            self.histogram().add(nanos).expect("the histogram grows as needed");
        }
    }

    #[inline]
    fn widen_clues(&mut self, range: Option<(u64, u64)>) {
        if let Some((fewest, most)) = range {
            self.clues = Some(self.clues.map_or((fewest, most), |(low, high)| (low.min(fewest), high.max(most))));
        }
    }

    fn histogram(&mut self) -> &mut Histogram<u64> {
        self.nanos.get_or_insert_with(|| Histogram::new(3).expect("three digits are supported"))
    }

    pub fn puzzles(&self) -> u64 {
        self.statuses.iter().fold(0, |total, &count| total.saturating_add(count))
    }

    fn percentile(&self, share: f64) -> Option<u64> {
        // A bucket's upper edge can lie above every time in it.
        self.nanos.as_ref().map(|nanos| nanos.value_at_quantile(share)).min(self.max_nanos)
    }
}

/// One row of the summary.
#[derive(Clone)]
pub struct Summary {
    pub file: String,
    pub tally: Tally,
    pub wall_time: Duration,
    pub threads: u64,
    pub backend: String,
    pub version: String,
}

impl Summary {
    /// Adds a run that went on beside this one.
    pub fn absorb(&mut self, other: &Summary) {
        self.tally.add(&other.tally);
        self.wall_time = self.wall_time.max(other.wall_time);
        self.threads = self.threads.saturating_add(other.threads);
        for (mine, theirs) in [(&mut self.backend, &other.backend), (&mut self.version, &other.version)] {
            if mine != theirs {
                *mine = "mixed".into();
            }
        }
    }

    fn rate(&self) -> f64 {
        self.tally.puzzles() as f64 / self.wall_time.as_secs_f64().max(1e-9)
    }

    /// The rows as CSV, followed by their total if there are several.
    pub fn table(rows: &[Summary], total: &Summary) -> Vec<u8> {
        let mut text = format!("{SUMMARY_HEADER}\n").into_bytes();
        rows.iter().chain((rows.len() > 1).then_some(total)).for_each(|row| row.write_csv(&mut text));
        text
    }

    fn write_csv(&self, out: &mut Vec<u8>) {
        let tally = &self.tally;
        let optional = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
        let mut fields = vec![tally.puzzles().to_string()];
        fields.extend(tally.statuses.iter().chain([&tally.solutions, &tally.guesses]).map(u64::to_string));
        fields.extend([tally.clues.map(|range| range.0), tally.clues.map(|range| range.1)].map(optional));
        fields.extend([self.wall_time, tally.solve_time].map(|time| format!("{:.6}", time.as_secs_f64())));
        fields.push(format!("{:.1}", self.rate()));
        fields.extend(
            [tally.percentile(0.5), tally.percentile(0.9), tally.percentile(0.99), tally.max_nanos].map(optional),
        );
        fields.extend([self.threads.to_string(), self.backend.clone(), self.version.clone()]);
        write_csv_text(&self.file, out);
        for field in fields {
            out.push(b',');
            write_csv_text(&field, out);
        }
        out.push(b'\n');
    }

    /// One line for a person.
    pub fn sentence(&self) -> String {
        let present = Status::ALL.iter().zip(self.tally.statuses).filter(|&(_, count)| count > 0);
        let statuses: String = present.map(|(status, count)| format!(", {} {status}", grouped(count))).collect();
        format!(
            "{}{} in {:.3} s ({} a second; {}, {})",
            counted(self.tally.puzzles(), "puzzle"),
            statuses.replacen(',', ":", 1),
            self.wall_time.as_secs_f64(),
            grouped(self.rate() as u64),
            counted(self.threads, "thread"),
            self.backend,
        )
    }
}
