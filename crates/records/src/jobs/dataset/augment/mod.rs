//! Random equivalents of each record.

mod changes;
mod likeness;
mod moves;
mod stencil;
mod strays;
mod table;
mod text;

use super::delivery::Delivery;
use super::totals::Totals;
use crate::batches::measures::{MeasureOptions, Measurer, piece_size};
use crate::batches::{Batch, Reader};
use crate::jobs::generate::random_seed;
use crate::output::{Encoder, Part, Plan, Sink};
use crate::pipeline::Pipeline;
use changes::{Changes, Labels};
use lanedoku_core::Error;
use lanedoku_core::random::Random;
use moves::Copies;

/// A batch's copies are made in parts of at most about this many bytes or rows, so that many need no more memory than few.
const PART_BYTES: usize = 4 << 20;
const PART_ROWS: usize = 8192;

/// What [`augment`] makes.
#[derive(Clone, Debug)]
pub struct AugmentOptions {
    /// Equivalents for each record.
    pub copies: u64,
    /// With the inputs, this fixes the result. The default is a fresh one.
    pub seed: u64,
}

impl Default for AugmentOptions {
    fn default() -> Self {
        Self { copies: 1, seed: random_seed() }
    }
}

/// Writes `copies` random equivalents of each record, of any shape. Every field of grids is transformed alike, but for
/// canonical forms. A field that holds a measure which equivalents need not share, such as `er`, is measured again. Other
/// fields are copied. An invalid record becomes `copies` lines of `invalid`, or in a table is copied.
///
/// ```
/// use lanedoku::dataset::{AugmentOptions, augment};
/// use lanedoku::{Pipeline, input::Reader, output::Sink};
///
/// let text = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..\n";
/// let input = Reader::from_stream("example", text.as_bytes(), &Default::default());
/// let mut out = Vec::new();
/// let mut sink = Sink::as_written(&mut out);
/// augment(&Pipeline::new(None)?, [input], &AugmentOptions { copies: 3, seed: 7 }, &mut sink)?;
/// sink.finish()?;
/// assert_eq!(String::from_utf8(out)?.lines().count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn augment(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &AugmentOptions,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let (mut totals, measuring) = (Totals::default(), MeasureOptions::default());
    for (number, reader) in (0..).zip(inputs) {
        let mut reader = reader?;
        let (encoder, file) = (sink.begin(&mut reader, &Plan::default())?, reader.name().to_owned());
        let changes = Changes::of(reader.peek()?.schema(), encoder.writes_fields());
        let job = Job { encoder, changes, copies: options.copies, seed: Random::new(options.seed, number).next() };
        totals.records += pipeline.stream(
            &mut reader,
            piece_size(&job.changes.measures, &measuring),
            || pipeline.measurer(&measuring),
            |measurer, batch, send| job.work(batch, measurer, send),
            |made| sink.put(made.map_err(|error| error.in_file(&file))?.receive(pipeline, &file, &mut totals)),
        )?;
    }
    Ok(Totals { written: (totals.records - totals.invalid) * options.copies, ..totals })
}

type Made = Result<Delivery<Part>, Error>;

/// What is done with the records of one input.
struct Job {
    encoder: Encoder,
    changes: Changes,
    copies: u64,
    seed: u64,
}

impl Job {
    fn work(&self, batch: &Batch, measurer: &mut Measurer, send: &dyn Fn(Made) -> bool) -> Made {
        let changes = self.changes.for_batch(batch)?;
        let labels = Labels::of(batch, &changes, measurer)?;
        let (mut planned, mut size, mut is_first) = (Vec::new(), [0, 0], true);
        let (mut line, mut place_in_line) = (0, 0);
        for (row, record) in batch.iter().enumerate() {
            (line, place_in_line) = (record.line(), if record.line() == line { place_in_line + 1 } else { 0 });
            let (key, mut done) = (moves::key(self.seed, record, place_in_line)?, 0);
            while done < self.copies {
                let count = (self.copies - done).min(PART_ROWS as u64 / 8);
                planned.push(Copies { row, record, key, numbers: done..done + count });
                (done, size) =
                    (done + count, [size[0] + count as usize, size[1] + count as usize * record.text().len()]);
                if size[0] >= PART_ROWS || size[1] >= PART_BYTES {
                    let out =
                        self.make(batch, &std::mem::take(&mut planned), (&changes, &labels), measurer, is_first)?;
                    (size, is_first) = ([0, 0], false);
                    if !send(Ok(Delivery { out, ..Delivery::default() })) {
                        return Ok(Delivery::default());
                    }
                }
            }
        }
        Ok(Delivery::new(self.make(batch, &planned, (&changes, &labels), measurer, is_first)?, batch, Vec::new()))
    }

    fn make(
        &self,
        batch: &Batch,
        planned: &[Copies<'_>],
        (changes, labels): (&Changes, &Labels),
        measurer: &mut Measurer,
        is_first: bool,
    ) -> Result<Part, Error> {
        let values = labels.for_copies(planned, changes, measurer)?;
        match self.encoder.is_verbatim() {
            true => Ok(self.encoder.verbatim(batch, is_first, text::write(planned, changes, &values)?)),
            false => table::encode(batch, planned, changes, values, &self.encoder),
        }
    }
}
