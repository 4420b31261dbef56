//! Making minimal puzzles with one solution.
//!
//! An attempt fills a grid at random, then takes its clues away in random order, putting back each one that the
//! solution needs. The sample is not uniform: puzzles with fewer clues come up more often than their share.

mod attempts;
mod pattern;

pub use pattern::Symmetry;

use crate::engines::logic::RatingRange;
use crate::engines::pipeline::Pipeline;
use crate::values::{Limits, Puzzle, Shape, Status};
use attempts::Workshop;
use std::ops::RangeInclusive;

/// Beyond this side, proving one puzzle minimal can take hours.
const MAX_SIDE: usize = 16;
/// No 9x9 with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLASSIC_CLUES: usize = 17;

/// What to make. The same recipe gives the same puzzles at any thread count and on any back end.
#[derive(Clone, Debug)]
pub struct Recipe {
    shape: Shape,
    seed: u64,
    symmetry: Symmetry,
    clues: RangeInclusive<usize>,
    rating: Option<RatingRange>,
    max_attempts: u64,
}

/// Why the puzzles cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GenerateError(String);

impl Recipe {
    /// Any minimal puzzle of this shape, from seed 0.
    pub fn new(shape: Shape) -> Self {
        let max_attempts = match shape.side() {
            ..=9 => 500_000,
            10..=12 => 10_000,
            _ => 200,
        };
        Self { shape, seed: 0, symmetry: Symmetry::None, clues: 0..=usize::MAX, rating: None, max_attempts }
    }

    /// Another sequence of puzzles.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Only puzzles whose clues lie in this pattern. They are still minimal clue by clue.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Only puzzles with this many clues.
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues, ..self }
    }

    /// Only 9x9 puzzles with such a rating.
    pub fn with_rating(self, rating: RatingRange) -> Self {
        Self { rating: Some(rating), ..self }
    }

    /// Give up after this many attempts in a row that miss. The default is 500,000 up to side 9, 10,000 up to side
    /// 12, and 200 beyond.
    pub fn with_max_attempts(self, max_attempts: u64) -> Self {
        Self { max_attempts, ..self }
    }

    fn check(&self) -> Result<(), GenerateError> {
        let shape = &self.shape;
        let fewest = if shape.is_classic() { FEWEST_CLASSIC_CLUES } else { shape.side() - 1 };
        let reason = if shape.side() > MAX_SIDE {
            format!("puzzles are made up to side {MAX_SIDE}; proving a {shape} minimal takes too long")
        } else if self.rating.is_some() && !shape.is_classic() {
            format!("ratings are for 9x9 only, not {shape}")
        } else if *self.clues.end() < fewest {
            format!("no {shape} puzzle with fewer than {fewest} clues has one solution")
        } else if self.clues.is_empty() || *self.clues.start() >= shape.cell_count() {
            format!("no minimal {shape} puzzle has a number of clues in that range")
        } else {
            return Ok(());
        };
        Err(GenerateError(reason))
    }

    /// Enough attempts to fill the lanes, and no more than are quickly done.
    fn attempts_per_job(&self) -> u64 {
        match self.shape.side() {
            ..=9 => 256,
            10..=12 => 16,
            _ => 1,
        }
    }
}

/// Why a run ends.
enum End {
    Enough,
    Stopped,
    Barren,
}

/// Hands `count` minimal puzzles to `sink`. A smaller count gives the start of the same sequence. It fails if the
/// recipe cannot be met, or once `stop` says true.
///
/// ```
/// use lanedoku::generate::{Recipe, Symmetry, generate};
/// use lanedoku::{Pipeline, Shape};
///
/// let recipe = Recipe::new(Shape::CLASSIC).with_seed(7).with_symmetry(Symmetry::Rotate180);
/// let mut puzzles = Vec::new();
/// generate(&Pipeline::new(None)?, &recipe, 3, || false, |puzzle| puzzles.push(puzzle))?;
/// assert_eq!(puzzles.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(
    pipeline: &Pipeline,
    recipe: &Recipe,
    count: u64,
    stop: impl Fn() -> bool + Clone + Send + Sync + 'static,
    mut sink: impl FnMut(Puzzle) + Send,
) -> Result<(), GenerateError> {
    recipe.check()?;
    let solver = || {
        let mut solver = pipeline.solver();
        solver.stop_when(stop.clone());
        solver
    };
    let empty = Puzzle::new(recipe.shape.clone(), vec![0; recipe.shape.cell_count()]).expect("blanks fit any shape");
    if solver().solve(&empty, Limits::FIRST).status() == Status::Unsolvable {
        return Err(GenerateError("no grid fits these regions".into()));
    }
    let (per_job, mut made, mut missed) = (recipe.attempts_per_job(), 0, 0);
    let ended = pipeline.pool().map(
        (0..).map(|job| if count == 0 { Err(End::Enough) } else { Ok(job * per_job..(job + 1) * per_job) }),
        || Workshop::new(recipe, &empty, solver()),
        |workshop, numbers, _| workshop.attempt(numbers).filter(|_| !stop()),
        |attempts| {
            for attempt in attempts.ok_or(End::Stopped)? {
                missed = if attempt.is_some() { 0 } else { missed + 1 };
                made += u64::from(attempt.map(&mut sink).is_some());
                if made == count {
                    return Err(End::Enough);
                } else if missed >= recipe.max_attempts.max(1) {
                    return Err(End::Barren);
                }
            }
            Ok(())
        },
    );
    match ended {
        Ok(()) | Err(End::Enough) => Ok(()),
        Err(End::Stopped) => Err(GenerateError(format!("stopped after {made} of {count} puzzles"))),
        Err(End::Barren) => Err(GenerateError(format!(
            "gave up after {made} of {count} puzzles: {missed} attempts in a row missed the request; \
             widen the clues or the rating, drop the symmetry, or allow more attempts"
        ))),
    }
}
