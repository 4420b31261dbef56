//! The totals of a run, one row for each input.

use super::text::{counted, grouped};
use crate::batches::{answers::Answer, measures::Kind};
use crate::output::{RowWriter, Sink, guard::unguarded};
use crate::pipeline::Pipeline;
use hdrhistogram::Histogram;
use lanedoku_core::{Error, Outcome, Status};
use std::{io::Read, time::Duration};

const COLUMNS: [(&str, Kind); 22] = {
    use Kind::{Integer, Number, Text};
    [
        ("file", Text),
        ("puzzles", Integer),
        ("unique", Integer),
        ("multiple", Integer),
        ("solved", Integer),
        ("unsolvable", Integer),
        ("invalid", Integer),
        ("undecided", Integer),
        ("solutions", Integer),
        ("guesses", Integer),
        ("min_clues", Integer),
        ("max_clues", Integer),
        ("wall_seconds", Number),
        ("solve_seconds", Number),
        ("puzzles_per_second", Number),
        ("p50_nanos", Integer),
        ("p90_nanos", Integer),
        ("p99_nanos", Integer),
        ("max_nanos", Integer),
        ("threads", Integer),
        ("backend", Text),
        ("version", Text),
    ]
};

/// Totals over any number of records.
#[derive(Clone, Debug, Default)]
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
#[derive(Clone, Debug)]
pub struct Summary {
    pub file: String,
    pub tally: Tally,
    pub wall_time: Duration,
    pub threads: u64,
    pub backend: String,
    pub version: String,
}

impl Pipeline {
    /// A summary row for work done on this pipeline.
    pub fn summary(&self, file: &str, tally: Tally, wall_time: Duration) -> Summary {
        let (threads, backend) = (self.threads() as u64, self.backend().name().into());
        Summary { file: file.into(), tally, wall_time, threads, backend, version: env!("CARGO_PKG_VERSION").into() }
    }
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

    /// Writes the rows, followed by their total if there are several.
    pub fn write(rows: &[Summary], total: &Summary, sink: &mut Sink<'_>) -> Result<(), Error> {
        let rows = rows.iter().chain((rows.len() > 1).then_some(total));
        sink.write_table(&COLUMNS, |table| rows.for_each(|row| row.write_row(table)))
    }

    fn write_row(&self, row: &mut RowWriter<'_>) {
        let tally = &self.tally;
        row.text(Some(&self.file)).value(tally.puzzles());
        tally.statuses.into_iter().chain([tally.solutions, tally.guesses]).for_each(|count| _ = row.value(count));
        row.number(tally.clues.map(|range| range.0)).number(tally.clues.map(|range| range.1));
        row.decimal(Some(self.wall_time.as_secs_f64()), 6).decimal(Some(tally.solve_time.as_secs_f64()), 6);
        row.decimal(Some(self.rate()), 1).number(tally.percentile(0.5)).number(tally.percentile(0.9));
        row.number(tally.percentile(0.99)).number(tally.max_nanos).value(self.threads);
        row.text(Some(&self.backend)).text(Some(&self.version)).end();
    }

    /// Adds the rows of a summary in CSV to those of the same puzzle files in `merged`.
    pub fn merge(csv: impl Read, merged: &mut Vec<Summary>) -> Result<(), Error> {
        let mut rows = read(csv)?;
        if rows.len() > 1 {
            rows.retain(|row| !row.file.eq_ignore_ascii_case("total"));
        }
        for row in rows {
            match merged.iter_mut().find(|known| known.file == row.file) {
                Some(known) => known.absorb(&row),
                None => merged.push(row),
            }
        }
        Ok(())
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

fn read(csv: impl Read) -> Result<Vec<Summary>, Error> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).flexible(true).from_reader(csv);
    let header = reader.headers().cloned().unwrap_or_default();
    if let Some((name, _)) = COLUMNS.iter().find(|(name, _)| !header.iter().any(|it| it.eq_ignore_ascii_case(name))) {
        let reason = format!("there is no column {name}; give the plain, comma-separated summary that solve wrote");
        return Err(Error::bad_input(reason).at_line(1));
    }
    let fault =
        |reason, at: Option<&csv::Position>| Error::bad_input(reason).at_line(at.map_or(1, csv::Position::line));
    let rows = reader.records().filter(|row| !row.as_ref().is_ok_and(|row| row.iter().all(str::is_empty))).map(|row| {
        let row = row.map_err(|error| fault(error.to_string(), error.position()))?;
        parse(&header, &row).map_err(|reason| fault(reason, row.position()))
    });
    rows.collect()
}

fn parse(header: &csv::StringRecord, row: &csv::StringRecord) -> Result<Summary, String> {
    let field = |name: &str| {
        header.iter().zip(row).find(|(column, _)| column.eq_ignore_ascii_case(name)).map_or("", |pair| pair.1)
    };
    let wrong = |name: &str| format!("{name} is {:?}, which is no number of its kind", field(name));
    let number = |name: &str| field(name).parse::<u64>().map_err(|_| wrong(name));
    let optional = |name: &str| (!field(name).is_empty()).then(|| number(name)).transpose();
    let time = |name: &str| {
        field(name)
            .parse()
            .ok()
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .ok_or_else(|| wrong(name))
    };
    let mut tally = Tally {
        solutions: number("solutions")?,
        guesses: number("guesses")?,
        clues: optional("min_clues")?.zip(optional("max_clues")?),
        solve_time: time("solve_seconds")?,
        max_nanos: optional("max_nanos")?,
        ..Tally::default()
    };
    for (count, status) in tally.statuses.iter_mut().zip(Status::ALL) {
        *count = number(status.name())?;
    }
    if tally.puzzles() != number("puzzles")? {
        return Err("the statuses do not add up to puzzles".into());
    }
    let [file, backend, version] =
        ["file", "backend", "version"].map(|name| unguarded(field(name)).unwrap_or(field(name).into()));
    Ok(Summary { file, tally, wall_time: time("wall_seconds")?, threads: number("threads")?, backend, version })
}
