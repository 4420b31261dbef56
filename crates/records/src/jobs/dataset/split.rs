//! Divides records into parts that share no class.

use super::classes::{form_of, require_form, solution_form};
use crate::batches::answers::Answers;
use crate::batches::{Batch, Reader, Record};
use crate::output::{Plan, Rows, Sink};
use crate::pipeline::Pipeline;
use lanedoku_core::random::Random;
use lanedoku_core::symmetry::{Canonizer, Form};
use lanedoku_core::{Error, Limits, Stop};
use std::str::FromStr;

/// How far from 1 shares may add up to, as thirds written to three places do.
const TOLERANCE: f64 = 0.0015;

/// What may not lie in two parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SplitBy {
    /// A class of solution grids. A record without a unique solution goes by its puzzle's class.
    #[default]
    Solution,
    /// A class of puzzles.
    Class,
}

impl FromStr for SplitBy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "solution" => Ok(Self::Solution),
            "class" => Ok(Self::Class),
            _ => Err(Error::bad_argument(format!("cannot split by {name:?}; split by solution or by class"))),
        }
    }
}

/// How [`split`] divides.
#[derive(Clone, Debug, Default)]
pub struct SplitOptions {
    /// Each part's share of the classes. They add up to 1.
    pub shares: Vec<f64>,
    /// What may not lie in two parts.
    pub by: SplitBy,
    /// With the shares, this alone decides where a class goes.
    pub seed: u64,
}

impl SplitOptions {
    /// Where each part but the last ends, among all numbers of 64 bits.
    fn bounds(&self, parts: usize) -> Result<Vec<u64>, Error> {
        let total: f64 = self.shares.iter().sum();
        if let Some(share) = self.shares.iter().find(|share| !(0.0..=1.0).contains(*share)) {
            return Err(Error::bad_argument(format!("a share lies between 0 and 1, unlike {share}")));
        } else if (total - 1.0).abs() > TOLERANCE {
            return Err(Error::bad_argument(format!("the shares add up to {}, not 1", (total * 1e6).round() / 1e6)));
        } else if self.shares.len() != parts {
            return Err(Error::bad_argument(format!("there are {} shares for {parts} outputs", self.shares.len())));
        }
        let ends = (1..parts).map(|part| self.shares[..part].iter().sum::<f64>() / total);
        Ok(ends.map(|end| (end * u64::MAX as f64) as u64).collect())
    }
}

/// Writes each record to one of `sinks`, so that no class lies in two, and returns how many each got. Puzzles must
/// have boxes, and no pencilmarks. An invalid record goes by its text.
///
/// A class's part is drawn from its minlex form and the seed. So it does not depend on the order, the threads, the
/// shard or the other records, and the parts' sizes are only near their shares.
///
/// ```
/// use lanedoku::dataset::{SplitOptions, split};
/// use lanedoku::{Pipeline, input::Reader, output::Sink};
///
/// let mut options = SplitOptions::default();
/// options.shares = vec![0.9, 0.1];
/// let (mut train, mut test) = (Vec::new(), Vec::new());
/// let mut sinks = [Sink::as_written(&mut train), Sink::as_written(&mut test)];
/// let input = Reader::open("datasets/easy.txt", &Default::default());
/// let sizes = split(&Pipeline::new(None)?, [input], &options, &mut sinks)?;
/// sinks.into_iter().try_for_each(Sink::finish)?;
/// assert_eq!(sizes[0] + sizes[1], 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn split(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &SplitOptions,
    sinks: &mut [Sink<'_>],
) -> Result<Vec<u64>, Error> {
    let (bounds, mut sizes) = (options.bounds(sinks.len())?, vec![0; sinks.len()]);
    for reader in inputs {
        let mut reader = reader?;
        let file = reader.name().to_owned();
        let encoders = sinks.iter_mut().map(|sink| sink.begin(&mut reader, &Plan::default()));
        let encoders = encoders.collect::<Result<Vec<_>, _>>()?;
        let work = |tools: &mut _, batch: &Batch| {
            let mut rows = vec![Vec::new(); encoders.len()];
            for (row, draw) in draws(tools, batch, options, &file, pipeline.stop())?.into_iter().enumerate() {
                rows[bounds.partition_point(|&bound| bound <= draw)].push(row);
            }
            let parts = encoders.iter().zip(&rows).map(|(encoder, rows)| encoder.encode(Rows::picked(batch, rows)));
            parts.collect::<Result<Vec<_>, _>>()
        };
        pipeline.run(
            &mut reader,
            || (Answers::new(pipeline.solver()), Canonizer::new()),
            work,
            |parts| {
                for ((sink, size), part) in sinks.iter_mut().zip(&mut sizes).zip(parts?) {
                    *size += part.len() as u64;
                    sink.put(part)?;
                }
                Ok::<_, Error>(())
            },
        )?;
    }
    Ok(sizes)
}

/// A random number for each record, which is the same throughout a class.
fn draws(
    (answers, canonizer): &mut (Answers, Canonizer),
    batch: &Batch,
    options: &SplitOptions,
    file: &str,
    stop: &Stop,
) -> Result<Vec<u64>, Error> {
    batch.iter().try_for_each(|record| require_form(record, file, "split"))?;
    if options.by == SplitBy::Solution {
        answers.solve(batch, Limits::UNIQUE);
    }
    let mut answers = answers.of(batch).take(if options.by == SplitBy::Solution { usize::MAX } else { 0 });
    let draw = |record: Record<'_>| {
        let of_solution = answers.next().map_or(Ok(None), |answer| solution_form(&answer, canonizer, stop))?;
        let form = if of_solution.is_some() { of_solution } else { form_of(record, file, "split", canonizer, stop)? };
        Ok(Random::of_bytes(options.seed, [], form.as_ref().map_or(record.text(), Form::cells)).next())
    };
    batch.iter().map(draw).collect()
}
