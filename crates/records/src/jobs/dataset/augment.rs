//! Random equivalents of each record.

use super::stencil::Stencil;
use super::totals::Totals;
use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Reader, Record, Value};
use crate::jobs::generate::random_seed;
use crate::output::{Encoder, Part, Plan, Rows, Sink};
use crate::pipeline::Pipeline;
use lanedoku_core::random::Random;
use lanedoku_core::symmetry::Transform;
use lanedoku_core::{Error, Puzzle};

/// A chunk's output is delivered in parts of about this many bytes or rows, so that many copies need no more memory
/// than few.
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

/// Writes the header, then `copies` random equivalents of each record in the record's layout, with a stored solution
/// transformed alike and other fields kept. An invalid record becomes `copies` lines of `invalid`, or in a table is copied.
///
/// It takes every shape; see [`Transform::random`]. The seed and the inputs fix the result.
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
    let mut totals = Totals::default();
    for (number, reader) in (0..).zip(inputs) {
        let mut reader = reader?;
        let (encoder, seed) = (sink.begin(&mut reader, &Plan::default())?, Random::new(options.seed, number).next());
        totals.records += pipeline.run_in_parts(
            &mut reader,
            || (),
            |(), batch, send| Copies::new(batch, &encoder).make(options.copies, seed, send),
            |made| {
                let (part, invalid) = made?;
                totals.invalid += invalid;
                sink.put(part)
            },
        )?;
    }
    Ok(Totals { written: (totals.records - totals.invalid) * options.copies, ..totals })
}

/// A part, and the invalid records that it accounts for.
type Made = Result<(Part, u64), Error>;

/// The copies of one batch that are yet to be delivered: as text, or as rows with new grids.
struct Copies<'a> {
    batch: &'a Batch,
    encoder: &'a Encoder,
    is_first: bool,
    invalid: u64,
    text: Vec<u8>,
    rows: Vec<usize>,
    variants: [Column; 2],
}

impl<'a> Copies<'a> {
    fn new(batch: &'a Batch, encoder: &'a Encoder) -> Self {
        let variants = [Kind::Grid; 2].map(Column::new);
        Self { batch, encoder, is_first: true, invalid: 0, text: Vec::new(), rows: Vec::new(), variants }
    }

    fn make(mut self, copies: u64, seed: u64, send: &dyn Fn(Made) -> bool) -> Made {
        let (mut line, mut place_in_line, is_verbatim) = (0, 0, self.encoder.is_verbatim());
        for (row, record) in self.batch.iter().enumerate() {
            place_in_line = if record.line() == line { place_in_line + 1 } else { 0 };
            line = record.line();
            let (puzzle, solution) = (record.to_puzzle().ok(), record.stored_solution());
            // It depends on nothing outside the record, so that shards and threads cannot change it.
            let mut random = Random::of_bytes(seed, [line, place_in_line], puzzle.as_ref().map_or(&[], Puzzle::cells));
            self.invalid += u64::from(puzzle.is_none());
            let stencil = (is_verbatim && copies > Stencil::COST).then(|| Stencil::of(record, solution.as_deref()));
            for _ in 0..copies {
                let drawn = puzzle.as_ref().map(|puzzle| (puzzle, Transform::draw(puzzle.shape(), &mut random)));
                let solution =
                    drawn.as_ref().zip(solution.as_ref()).map(|((_, moves), cells)| moves.apply_cells(cells));
                match is_verbatim {
                    true => {
                        self.add_text(record, drawn, solution.as_deref(), stencil.as_ref().and_then(Option::as_ref))
                    }
                    false => self.add_row(row, record, drawn, solution.as_deref()),
                }
                if (self.text.len() >= PART_BYTES || self.rows.len() >= PART_ROWS) && !send(self.take()) {
                    return self.take();
                }
            }
        }
        self.take()
    }

    fn add_text(
        &mut self,
        record: Record<'_>,
        drawn: Option<(&Puzzle, Transform)>,
        solution: Option<&[u8]>,
        stencil: Option<&Stencil>,
    ) {
        let Some((puzzle, transform)) = drawn else { return self.text.extend_from_slice(b"invalid\n") };
        if let Some((stencil, grid)) = stencil.zip(puzzle.as_grid()) {
            return stencil.write(&transform.apply_grid(grid), solution, &mut self.text);
        }
        let cells = match puzzle.pencilmarks() {
            None => transform.apply_cells(puzzle.cells()),
            Some(_) => slots(&moved(puzzle, &transform)),
        };
        record.write_replaced(&cells, solution, &mut self.text);
    }

    fn add_row(
        &mut self,
        row: usize,
        record: Record<'_>,
        drawn: Option<(&Puzzle, Transform)>,
        solution: Option<&[u8]>,
    ) {
        let [puzzles, solutions] = &mut self.variants;
        match drawn {
            Some((puzzle, transform)) if puzzle.pencilmarks().is_some() => {
                puzzles.push_puzzle(&moved(puzzle, &transform))
            }
            Some((puzzle, transform)) => {
                puzzles.push_grid(Some(&transform.apply_cells(puzzle.cells())), record.symbols())
            }
            None => puzzles.push(Value::Null),
        }
        solutions.push_grid(solution, record.symbols());
        self.rows.push(row);
    }

    fn take(&mut self) -> Made {
        let full = std::mem::replace(self, Self { is_first: false, ..Self::new(self.batch, self.encoder) });
        let part = match full.encoder.is_verbatim() {
            true => full.encoder.verbatim(full.batch, full.is_first, full.text),
            false => {
                full.encoder.encode(Rows { variants: Some(&full.variants), ..Rows::picked(full.batch, &full.rows) })?
            }
        };
        Ok((part, full.invalid))
    }
}

fn moved(puzzle: &Puzzle, transform: &Transform) -> Puzzle {
    transform.apply(puzzle).expect("the transform was drawn for this shape")
}

/// For each cell and digit, the digit if it is a candidate there, and else 0.
fn slots(puzzle: &Puzzle) -> Vec<u8> {
    let side = puzzle.shape().side() as u8;
    let of_cell = |set: u64| (1..=side).map(move |digit| if set >> (digit - 1) & 1 == 1 { digit } else { 0 });
    (0..puzzle.cells().len()).flat_map(|cell| of_cell(puzzle.candidates(cell))).collect()
}
