//! Making puzzles on all threads.

use crate::pipeline::Pipeline;
use lanedoku_core::generate::{Recipe, Run};
use lanedoku_core::{Error, Puzzle};
use std::hash::{BuildHasher, RandomState};

/// A seed that differs from call to call. It is short enough to note down, and exact as a number in JSON.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000_000_000_000
}

/// Hands `count` puzzles to `sink`. A smaller count gives the start of the same sequence. It fails if the recipe
/// cannot be met, or once the pipeline is told to stop.
///
/// ```
/// use lanedoku::generate::{Recipe, Symmetry, generate};
/// use lanedoku::{Pipeline, Shape};
///
/// let recipe = Recipe::new(Shape::CLASSIC).with_seed(7).with_symmetry(Symmetry::Rotate180);
/// let mut puzzles = Vec::new();
/// generate(&Pipeline::new(None)?, &recipe, 3, |puzzle| puzzles.push(puzzle))?;
/// assert_eq!(puzzles.len(), 3);
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn generate(
    pipeline: &Pipeline,
    recipe: &Recipe,
    count: u64,
    mut sink: impl FnMut(Puzzle) + Send,
) -> Result<(), Error> {
    attempt_until(pipeline, recipe, count, |attempt| {
        attempt.into_iter().for_each(&mut sink);
        Ok(())
    })
}

/// As [`generate`], but `sink` also hears of each attempt that missed.
pub fn attempt_until(
    pipeline: &Pipeline,
    recipe: &Recipe,
    count: u64,
    mut sink: impl FnMut(Option<Puzzle>) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let mut run = Run::new(recipe, count, &mut pipeline.solver())?;
    // The map ends with `None` once there are enough.
    let ended = pipeline.pool().map(
        run.jobs().take_while(|_| count > 0).map(Ok),
        || recipe.workshop(pipeline.solver(), pipeline.stop()),
        |workshop, numbers, _| workshop.attempt(numbers),
        |attempts| {
            attempts?.into_iter().try_for_each(|attempt| {
                sink(run.take(attempt)?)?;
                if run.left() == 0 { Err(None) } else { Ok(()) }
            })
        },
    );
    ended.err().flatten().map_or(Ok(()), Err)
}
