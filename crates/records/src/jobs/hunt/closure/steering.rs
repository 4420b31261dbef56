//! Which classes a closure keeps, and which it searches from first.

use super::queue::Entry;
use crate::batches::measures::{Kind, Measure, MeasureOptions, Measurer};
use crate::batches::{Batch, Value};
use crate::jobs::dataset::Filter;
use crate::jobs::hunt::NeighbourOptions;
use crate::pipeline::Pipeline;
use lanedoku_core::{Error, Grid};

/// The jobs for each thread into which the classes of one search are cut. Their costs are very uneven.
const JOBS_PER_THREAD: usize = 8;
const LARGEST_JOB: usize = 64;

pub(super) struct Steering<'a> {
    pipeline: &'a Pipeline,
    filter: Filter,
    best: Option<&'static Measure>,
    measuring: &'a MeasureOptions,
}

impl<'a> Steering<'a> {
    pub fn new(pipeline: &'a Pipeline, options: &'a NeighbourOptions) -> Result<Self, Error> {
        let filter = Filter::new(&options.conditions, &Batch::default())?;
        if let Some(best) = options.best.filter(|best| !has_order(best)) {
            return Err(Error::bad_argument(format!("no {} is higher than another, so none is best", best.name())));
        }
        Ok(Self { pipeline, filter, best: options.best, measuring: &options.measuring })
    }

    /// Whether any class has to be measured.
    pub fn measures(&self) -> bool {
        self.best.is_some() || !self.filter.measures().is_empty()
    }

    /// The height of each class that passes.
    pub fn judge(&self, forms: &[Grid]) -> Result<Vec<Option<f64>>, Error> {
        self.heights(forms, Some(&self.filter))
    }

    /// The heights of classes that need pass no test.
    pub fn rank(&self, entries: &[Entry]) -> Result<Vec<f64>, Error> {
        let heights = self.heights(&Vec::from_iter(entries.iter().map(|entry| entry.form)), None)?;
        Ok(heights.into_iter().flatten().collect())
    }

    fn heights(&self, forms: &[Grid], filter: Option<&Filter>) -> Result<Vec<Option<f64>>, Error> {
        if self.best.is_none() && (filter.is_none() || !self.measures()) {
            return Ok(vec![Some(0.0); forms.len()]);
        }
        let (pipeline, mut heights) = (self.pipeline, Vec::with_capacity(forms.len()));
        let (testing, jobs) = (self.filter.measuring(self.measuring), JOBS_PER_THREAD * pipeline.threads());
        pipeline.pool().map_within(
            jobs as u64,
            forms.chunks(forms.len().div_ceil(jobs).clamp(1, LARGEST_JOB)).map(Ok::<_, Error>),
            || ((pipeline.measurer(&testing), Batch::default()), pipeline.measurer(self.measuring)),
            |(testing, ranking), forms, _| self.measure(forms, filter, testing, ranking),
            |measured: Result<_, Error>| {
                let (more, undecided) = measured?;
                heights.extend(more);
                undecided.iter().for_each(|fault| pipeline.observer().fault(fault));
                Ok(())
            },
        )?;
        Ok(heights)
    }

    fn measure(
        &self,
        forms: &[Grid],
        filter: Option<&Filter>,
        testing: &mut (Measurer, Batch),
        ranking: &mut Measurer,
    ) -> Result<(Vec<Option<f64>>, Vec<Error>), Error> {
        let (mut batch, mut undecided, mut heights) = (Batch::default(), Vec::new(), vec![None; forms.len()]);
        (1..).zip(forms).for_each(|(line, form)| batch.push_grid(line, form));
        let kept = match filter {
            Some(filter) => filter.apply(&batch, testing, &mut undecided)?,
            None => Vec::from_iter(0..forms.len()),
        };
        kept.iter().for_each(|&row| heights[row] = Some(0.0));
        if let Some(best) = self.best {
            testing.1.pick(&batch, kept.iter().copied());
            let measured = ranking.measure(&testing.1, &[best])?;
            undecided.extend(measured.undecided);
            for (place, &row) in kept.iter().enumerate() {
                heights[row] = Some(height(best, &measured.columns[0].get(place)).unwrap_or(f64::NEG_INFINITY));
            }
        }
        // A class that is not kept has no line, so its form must name it.
        let named = |fault: Error| {
            let form = forms[fault.line().unwrap_or(1) as usize - 1].map(|digit| b".123456789"[usize::from(digit)]);
            let named = Error::new(fault.kind(), format!("{}: {}", String::from_utf8_lossy(&form), fault.reason()));
            fault.remedies().iter().cloned().fold(named, Error::with_remedy)
        };
        Ok((heights, undecided.into_iter().map(named).collect()))
    }
}

fn height(measure: &Measure, value: &Value<'_>) -> Option<f64> {
    match value {
        Value::Boolean(flag) => Some(f64::from(*flag)),
        Value::Integer(number) => Some(*number as f64),
        Value::Number(number) => Some(*number),
        Value::Text(text) => (measure.words)().iter().position(|word| word == text).map(|place| place as f64),
        _ => None,
    }
}

fn has_order(measure: &Measure) -> bool {
    matches!(measure.kind(), Kind::Integer | Kind::Number | Kind::Boolean) || !(measure.words)().is_empty()
}
