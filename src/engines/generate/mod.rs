//! Making puzzles with one solution.
//!
//! An attempt fills a grid at random, then takes its clues away in random order, putting back each one that the
//! solution needs. The sample is not uniform: puzzles with fewer clues come up more often than their share.

mod attempts;
mod draft;
mod easy;
mod error;
mod fitting;
mod layout;
mod misses;
mod recipe;
mod refusals;
mod trials;

pub use error::GenerateError;
pub use layout::{Pattern, Symmetry};
pub use recipe::Recipe;

use crate::engines::pipeline::Pipeline;
use crate::values::{Error, ErrorKind, Limits, Puzzle, Status, Stop};
use attempts::Workshop;
use misses::Misses;
use std::hash::{BuildHasher, RandomState};
use trials::Stopped;

/// Why a run ends.
enum End {
    Enough,
    Stopped,
    Barren,
}

/// A seed that differs from call to call. It is short enough to note down, and exact as a number in JSON.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000_000_000_000
}

/// Hands `count` puzzles to `sink`. A smaller count gives the start of the same sequence. It fails if the recipe
/// cannot be met, or once `stop` or the pipeline's own [`Stop`] says so.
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
    let pipeline_stop = pipeline.stop().clone();
    let stop = Stop::when(move || stop() || pipeline_stop.is_requested());
    attempt_until(pipeline, recipe, count, &stop, |attempt| attempt.into_iter().for_each(&mut sink))
}

/// As [`generate`], but `sink` also hears of each attempt that missed.
pub(crate) fn attempt_until(
    pipeline: &Pipeline,
    recipe: &Recipe,
    count: u64,
    stop: &Stop,
    mut sink: impl FnMut(Option<Puzzle>) + Send,
) -> Result<(), GenerateError> {
    refusals::check(recipe)?;
    let solver = || pipeline.solver().with_stop(stop.clone());
    let empty = trials::puzzle(&recipe.shape, &vec![0; recipe.shape.cell_count()]);
    if recipe.shape.box_size().is_none() && solver().solve(&empty, Limits::FIRST).status() == Status::Unsolvable {
        return Err(GenerateError::refusal("no grid fits these regions"));
    }
    let (per_job, mut made, mut misses) = (recipe.attempts_per_job(), 0, Misses::default());
    let ended = pipeline.pool().map(
        (0..).map(|job| if count == 0 { Err(End::Enough) } else { Ok(job * per_job..(job + 1) * per_job) }),
        || Workshop::new(recipe, &empty, solver(), stop),
        |workshop, numbers, _| if stop.is_requested() { Err(Stopped) } else { workshop.attempt(numbers) },
        |attempts| {
            for attempt in attempts.map_err(|Stopped| End::Stopped)? {
                match attempt {
                    Ok(_) => (made, misses) = (made + 1, Misses::default()),
                    Err(miss) => misses.add(miss),
                }
                sink(attempt.ok());
                if made == count {
                    return Err(End::Enough);
                } else if misses.are_too_many(recipe) {
                    return Err(End::Barren);
                }
            }
            Ok(())
        },
    );
    match ended {
        Ok(()) | Err(End::Enough) => Ok(()),
        Err(End::Stopped) => {
            Err(GenerateError(Error::new(ErrorKind::Stopped, format!("stopped after {made} of {count} puzzles"))))
        }
        Err(End::Barren) => Err(misses.error(recipe, made, count)),
    }
}
