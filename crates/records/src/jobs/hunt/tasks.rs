//! Turns an input into tasks of a few milliseconds: several records together, or a part of one.

use super::found::Found;
use crate::batches::{Batch, Content, Reader, Record};
use lanedoku_core::hunt::{Part, effort, parts};
use lanedoku_core::{Error, ErrorKind, Grid, Puzzle, Status, Symbols};

/// A task's effort: enough to fill the lanes.
const TASK_EFFORT: usize = 192;
/// The steps of progress in one of the reader's, so that a bar can move within a record.
pub(super) const FINE_STEPS: u64 = 1024;

/// The record that a part belongs to.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub line: u64,
    pub grid: Grid,
    pub symbols: Symbols,
}

#[derive(Default)]
pub(super) struct Task {
    pub parts: Vec<Part>,
    /// One for each part.
    pub owners: Vec<Owner>,
    pub news: News,
}

/// What is to be told once a task is done.
#[derive(Default)]
pub(super) struct News {
    /// A refused record ends its task.
    pub refused: Option<Found<Puzzle>>,
    pub steps: u64,
    /// The records that are now complete.
    pub records: u64,
}

/// The record that is being cut.
struct Current {
    owner: Owner,
    parts: Box<dyn Iterator<Item = Part> + Send>,
    steps_per_effort: f64,
    effort_done: f64,
    steps_told: u64,
}

pub(super) struct Tasks<'a, Forecast> {
    reader: &'a mut Reader,
    change: (usize, usize),
    /// Hears the effort of the whole input, as each record's suggests it, before any of that record's.
    forecast: Forecast,
    batch: Batch,
    next_record: usize,
    steps_per_record: u64,
    current: Option<Current>,
}

impl<'a, Forecast: FnMut(f64)> Tasks<'a, Forecast> {
    pub fn new(reader: &'a mut Reader, change: (usize, usize), forecast: Forecast) -> Self {
        Self { reader, change, forecast, batch: Batch::default(), next_record: 0, steps_per_record: 0, current: None }
    }

    /// The next task, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<Task>, Error> {
        let (mut task, mut effort) = (Task::default(), 0);
        // A task never waits for more input, so that a record from a pipe is answered as it comes.
        if self.current.is_none() && self.next_record == self.batch.len() {
            let Some(chunk) = self.reader.next_chunk()? else { return Ok(None) };
            let size = chunk.size();
            chunk.parse(&mut self.batch);
            (self.next_record, self.steps_per_record) = (0, FINE_STEPS * size / self.batch.len().max(1) as u64);
        }
        while effort < TASK_EFFORT && task.news.refused.is_none() {
            let Some(current) = &mut self.current else {
                match self.begin_record(&mut task.news) {
                    true => continue,
                    false => break,
                }
            };
            let mut steps = self.steps_per_record;
            let part = current.parts.next();
            if let Some(part) = &part {
                effort += part.effort();
                current.effort_done += part.effort() as f64;
                steps = steps.min((current.effort_done * current.steps_per_effort) as u64);
            }
            task.news.steps += steps - std::mem::replace(&mut current.steps_told, steps);
            match part {
                Some(part) => {
                    task.parts.push(part);
                    task.owners.push(current.owner);
                }
                None => (self.current, task.news.records) = (None, task.news.records + 1),
            }
        }
        Ok(Some(task))
    }

    /// Returns false if the batch has no more.
    fn begin_record(&mut self, news: &mut News) -> bool {
        let Some(record) = self.batch.get(self.next_record) else { return false };
        self.next_record += 1;
        let ((remove, add), line) = (self.change, record.line());
        match grid_of(record) {
            Ok(&grid) => {
                let effort = effort(&grid, remove, add).max(1.0);
                let records = self.reader.size().map(|size| FINE_STEPS * size / self.steps_per_record.max(1));
                (self.forecast)(effort * records.unwrap_or(0).max(self.batch.len() as u64) as f64);
                let symbols = match record.content() {
                    Content::Puzzle(puzzle) => *puzzle.symbols(),
                    _ => Symbols::standard(9),
                };
                self.current = Some(Current {
                    owner: Owner { line, grid, symbols },
                    parts: Box::new(parts(grid, remove, add)),
                    steps_per_effort: self.steps_per_record as f64 / effort,
                    effort_done: 0.0,
                    steps_told: 0,
                });
            }
            Err(error) => {
                news.refused = Some(Found::refused(self.reader.name(), line, Status::Invalid, error));
                (news.steps, news.records) = (news.steps + self.steps_per_record, news.records + 1);
            }
        }
        true
    }
}

/// A record's cells, if it is an ordinary 9x9.
pub(super) fn grid_of(record: Record<'_>) -> Result<&Grid, Error> {
    record.grid().ok_or_else(|| match record.content() {
        Content::Puzzle(puzzle) => {
            let marks = if puzzle.pencilmarks().is_some() { " with pencilmarks" } else { "" };
            let reason =
                format!("only ordinary 9x9 puzzles have neighbours, and this one is {}{marks}", puzzle.shape());
            Error::new(ErrorKind::Unsupported, reason)
        }
        _ => record.error().cloned().expect("any other record is invalid"),
    })
}
