//! Random equivalents of each record.

use super::stencil::Stencil;
use super::{
    DatasetError, Totals,
    header::{Front, Header},
};
use crate::engines::pipeline::Pipeline;
use crate::engines::symmetry::Transform;
use crate::formats::input::{ReadError, Reader, Record, Records};
use crate::values::Puzzle;
use crate::values::random::Random;
use std::io::Write;

/// A chunk's output is delivered in parts of about this size, so that many copies need no more memory than few.
const PART: usize = 4 << 20;

#[derive(Default)]
struct Part {
    front: Front,
    text: Vec<u8>,
    written: u64,
    invalid: u64,
}

/// Writes the header, then `copies` random equivalents of each record in the record's layout, with a stored solution
/// transformed alike and other fields kept. An invalid record becomes `copies` lines of `invalid`.
///
/// It takes every shape; see [`Transform::random`]. The seed and the inputs fix the result.
///
/// ```
/// use lanedoku::{Pipeline, dataset::augment, input::Reader};
///
/// let text = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..\n";
/// let input = Reader::from_stream("example", text.as_bytes(), &Default::default());
/// let mut out = Vec::new();
/// augment(&Pipeline::new(None)?, [input], 3, 0, &mut out)?;
/// assert_eq!(String::from_utf8(out)?.lines().count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn augment(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, ReadError>>,
    copies: u64,
    seed: u64,
    out: &mut (dyn Write + Send),
) -> Result<Totals, DatasetError> {
    let (mut totals, mut header) = (Totals::default(), Header::default());
    for (number, reader) in (0..).zip(inputs) {
        let mut reader = reader?;
        let (file, seed) = (reader.name().to_owned(), Random::new(seed, number).next());
        header.next_input();
        totals.records += pipeline.run_in_parts(
            &mut reader,
            || (),
            |(), records, send| equivalents(records, copies, seed, send),
            |part| {
                header.offer(&file, part.front, out)?;
                totals.written += part.written;
                totals.invalid += part.invalid;
                out.write_all(&part.text).map_err(DatasetError::from)
            },
        )?;
    }
    Ok(totals)
}

fn equivalents(records: &Records, copies: u64, seed: u64, send: &dyn Fn(Part) -> bool) -> Part {
    let mut part = Part { front: Front::of(records), ..Part::default() };
    let (mut line, mut place_in_line) = (0, 0);
    for record in records.iter() {
        place_in_line = if record.line() == line { place_in_line + 1 } else { 0 };
        line = record.line();
        let (puzzle, solution) = (record.to_puzzle().ok(), record.stored_solution());
        let mut random = stream(seed, [line, place_in_line], puzzle.as_ref().map_or(&[], Puzzle::cells));
        part.invalid += u64::from(puzzle.is_none());
        let stencil = (copies > Stencil::COST).then(|| Stencil::of(record, solution.as_deref())).flatten();
        for _ in 0..copies {
            match &puzzle {
                Some(puzzle) => part.add(record, puzzle, solution.as_deref(), stencil.as_ref(), &mut random),
                None => part.text.extend_from_slice(b"invalid\n"),
            }
            if part.text.len() >= PART && !send(std::mem::take(&mut part)) {
                return part;
            }
        }
    }
    part
}

/// Depends on nothing outside the record, so that shards and threads cannot change it.
fn stream(seed: u64, place: [u64; 2], cells: &[u8]) -> Random {
    let words = cells.chunks(8).map(|word| word.iter().fold(0, |word, &cell| word << 8 | u64::from(cell)));
    Random::new(seed, place.into_iter().chain(words).fold(0, |mixed, word| Random::new(mixed, word).next()))
}

impl Part {
    fn add(
        &mut self,
        record: Record<'_>,
        puzzle: &Puzzle,
        solution: Option<&[u8]>,
        stencil: Option<&Stencil>,
        random: &mut Random,
    ) {
        let transform = Transform::draw(puzzle.shape(), random);
        let solution = solution.map(|cells| transform.apply_cells(cells));
        self.written += 1;
        if let Some((stencil, grid)) = stencil.zip(puzzle.as_grid()) {
            return stencil.write(&transform.apply_grid(grid), solution.as_deref(), &mut self.text);
        }
        let cells = match puzzle.pencilmarks() {
            None => transform.apply_cells(puzzle.cells()),
            Some(_) => slots(&transform.apply(puzzle).expect("the transform was drawn for this shape")),
        };
        record.write_replaced(&cells, solution.as_deref(), &mut self.text);
    }
}

/// For each cell and digit, the digit if it is a candidate there, and else 0.
fn slots(puzzle: &Puzzle) -> Vec<u8> {
    let side = puzzle.shape().side() as u8;
    let of_cell = |set: u64| (1..=side).map(move |digit| if set >> (digit - 1) & 1 == 1 { digit } else { 0 });
    (0..puzzle.cells().len()).flat_map(|cell| of_cell(puzzle.candidates(cell))).collect()
}
