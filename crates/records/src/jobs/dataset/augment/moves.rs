//! The random transform of each copy.

use crate::batches::{Content, Record};
use lanedoku_core::random::Random;
use lanedoku_core::symmetry::{Shuffle, Transform};
use lanedoku_core::{Error, Grid, Puzzle};
use std::ops::Range;

/// Some of the copies of one record.
pub(super) struct Copies<'a> {
    pub row: usize,
    pub record: Record<'a>,
    pub key: u64,
    pub numbers: Range<u64>,
}

impl Copies<'_> {
    pub fn len(&self) -> usize {
        (self.numbers.end - self.numbers.start) as usize
    }

    /// There are none for an invalid record.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.numbers.clone().map_while(|number| match self.record.content() {
            Content::Grid(_) => Some(Move::Quick(Shuffle::new(self.key, number))),
            Content::Puzzle(puzzle) => {
                Some(Move::Any(Transform::draw(puzzle.shape(), &mut Random::new(self.key, number))))
            }
            Content::Invalid(_) => None,
        })
    }
}

/// What fixes a record's transforms. It depends on nothing outside the record, so that shards and threads cannot change
/// it. A puzzle that cannot be transformed is refused.
#[inline]
pub(super) fn key(seed: u64, record: Record<'_>, place_in_line: u64) -> Result<u64, Error> {
    let cells = match record.content() {
        Content::Grid(grid) => &grid[..],
        Content::Puzzle(puzzle) => {
            Transform::random(puzzle.shape(), 0).apply(puzzle).map_err(|error| error.at_line(record.line()))?;
            puzzle.cells()
        }
        Content::Invalid(_) => &[],
    };
    let folded =
        cells.as_chunks().0.iter().fold(place_in_line, |sum, &word| sum.rotate_left(5) ^ u64::from_le_bytes(word));
    Ok(Random::new(seed ^ folded, record.line()).next())
}

pub(super) enum Move {
    Quick(Shuffle),
    Any(Transform),
}

impl Move {
    #[inline]
    pub fn grid(&self, grid: &Grid) -> Grid {
        match self {
            Self::Quick(shuffle) => shuffle.apply(grid),
            Self::Any(transform) => transform.apply_grid(grid),
        }
    }

    /// A mask keeps its ones, and only moves.
    pub fn cells(&self, cells: &[u8]) -> Vec<u8> {
        let mut moved = match self {
            Self::Quick(shuffle) => shuffle.apply(cells.try_into().expect("the cells of a 9x9")).into(),
            Self::Any(transform) => transform.apply_cells(cells),
        };
        if is_mask(cells) {
            moved.iter_mut().for_each(|cell| *cell = u8::from(*cell > 0));
        }
        moved
    }

    pub fn puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        let moved = match self {
            Self::Quick(_) => Puzzle::new(puzzle.shape().clone(), self.cells(puzzle.cells())),
            Self::Any(transform) => transform.apply(puzzle),
        };
        moved.expect("the transform was tried on this puzzle")
    }
}

/// Whether a grid marks cells with 1: it has no other digit, and more of that one than a puzzle could.
#[inline]
pub(super) fn is_mask(cells: &[u8]) -> bool {
    let highest = cells.iter().fold(0, |highest, &cell| highest.max(cell));
    highest == 1 && cells.iter().filter(|&&cell| cell == 1).count() > cells.len().isqrt()
}
