//! Turns a batch into columns.

use super::column::Column;
use super::list::{Cost, Measure};
use super::work::{MeasureOptions, Tools, Work};
use crate::batches::batch::{Batch, Record};
use crate::pipeline::Pipeline;
use lanedoku_core::logic::Score;
use lanedoku_core::solver::Solver;
use lanedoku_core::{Error, Stop};
use std::{cmp::Reverse, fmt};

/// Computes measures on one thread. Those that need the same work share it.
pub struct Measurer(Tools);

/// The measures of one batch.
#[derive(Clone, Debug)]
pub struct Measured {
    /// One for each measure, in the order asked.
    pub columns: Vec<Column>,
    /// The lines whose search ran out of guesses, or whose further rules a measure cannot take.
    pub undecided: Vec<Error>,
}

impl Measurer {
    /// A measurer on the fastest back end that this CPU has.
    pub fn new(options: &MeasureOptions) -> Self {
        Self(Tools::new(options, Solver::new(), Stop::NEVER))
    }

    /// Has long calls ask `stop` every few milliseconds.
    pub fn with_stop(self, stop: Stop) -> Self {
        let solver = self.0.answers.solver.with_stop(stop.clone());
        Self(Tools::new(&self.0.options, solver, stop))
    }

    /// A column for each measure. The only error is [`ErrorKind::Stopped`](lanedoku_core::ErrorKind::Stopped).
    pub fn measure(&mut self, batch: &Batch, measures: &[&Measure]) -> Result<Measured, Error> {
        self.fill(self.0.options.max.unwrap_or(Score::MAX), true, batch, measures)
    }

    /// As [`Measurer::measure`], but a rating above `cap` may be infinite, and a capped count is a plain number.
    pub(crate) fn measure_up_to(&mut self, cap: Score, batch: &Batch, wanted: &[&Measure]) -> Result<Measured, Error> {
        self.fill(cap, false, batch, wanted)
    }

    fn fill(&mut self, cap: Score, marks_bounds: bool, batch: &Batch, wanted: &[&Measure]) -> Result<Measured, Error> {
        let mut columns = Vec::from_iter(wanted.iter().map(|measure| Column::with_room(measure.kind(), batch.len())));
        let mut tasks = Vec::from_iter(wanted.iter().zip(&mut columns));
        // The work for a dear measure can serve a cheap one.
        tasks.sort_by_key(|(measure, _)| Reverse(measure.cost));
        let mut work = Work::new(&mut self.0, batch, cap);
        work.marks_bounds = marks_bounds;
        tasks.into_iter().try_for_each(|(measure, column)| (measure.fill)(&mut work, column))?;
        let mut undecided = work.undecided;
        if let Some(measure) = wanted.iter().find(|measure| measure.is_for_plain_rules()).filter(|_| batch.has_rules())
        {
            let what = format!("the measure {}", measure.name());
            let refusal = |record: Record<'_>| {
                Some(record.to_puzzle().ok()?.shape().require_no_rules(&what).err()?.at_line(record.line()))
            };
            undecided.extend(batch.iter().filter_map(refusal));
        }
        self.0.stop.check()?;
        undecided.sort_by_key(Error::line);
        Ok(Measured { columns, undecided })
    }
}

/// The most records that one job should have, if these measures can take long for one.
pub(crate) fn piece_size(measures: &[&Measure], options: &MeasureOptions) -> Option<usize> {
    let counts_far = options.limit.is_none_or(|limit| limit.get() > 1000);
    let is_slow = |measure: &&Measure| measure.cost > Cost::Grading || measure.cost == Cost::Counting && counts_far;
    measures.iter().any(is_slow).then_some(64)
}

impl Pipeline {
    /// A new measurer, for one worker.
    pub fn measurer(&self, options: &MeasureOptions) -> Measurer {
        Measurer(Tools::new(options, self.solver(), self.stop().clone()))
    }
}

impl fmt::Debug for Measurer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Measurer").field("options", &self.0.options).finish_non_exhaustive()
    }
}
