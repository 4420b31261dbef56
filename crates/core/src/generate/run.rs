//! One run of a recipe: which attempts to make, and when it is over.

use super::attempts::Workshop;
use super::misses::{Miss, Misses};
use super::recipe::Recipe;
use super::{refusals, trials};
use crate::solver::Solver;
use crate::values::{Error, Limits, Puzzle, Status, Stop};
use std::ops::Range;

/// What one attempt made, or why it missed.
pub struct Attempt(pub(super) Result<Puzzle, Miss>);

/// Takes attempts in the order of their numbers, whichever threads made them.
pub struct Run<'a> {
    recipe: &'a Recipe,
    wanted: u64,
    made: u64,
    misses: Misses,
}

impl<'a> Run<'a> {
    /// A run for `wanted` puzzles, or the reason why the recipe cannot be met.
    pub fn new(recipe: &'a Recipe, wanted: u64, solver: &mut Solver) -> Result<Self, Error> {
        refusals::check(recipe)?;
        if recipe.shape.box_size().is_none()
            && solver.solve(&recipe.empty(), Limits::FIRST).status() == Status::Unsolvable
        {
            return Err(Error::bad_argument("no grid fits these regions"));
        }
        Ok(Self { recipe, wanted, made: 0, misses: Misses::default() })
    }

    /// The numbers of the attempts that one [`Workshop`] makes together, without end.
    pub fn jobs(&self) -> impl Iterator<Item = Range<u64>> + use<> {
        let size = self.recipe.attempts_per_job();
        (0..).map(move |job| job * size..(job + 1) * size)
    }

    /// The attempt's puzzle, if it has one. It fails once too many in a row have missed.
    pub fn take(&mut self, Attempt(attempt): Attempt) -> Result<Option<Puzzle>, Error> {
        match attempt {
            Ok(_) => (self.made, self.misses) = (self.made + 1, Misses::default()),
            Err(miss) => self.misses.add(miss),
        }
        match self.misses.are_too_many(self.recipe) {
            true => Err(self.misses.error(self.recipe, self.made, self.wanted)),
            false => Ok(attempt.ok()),
        }
    }

    /// The puzzles that are still to be made.
    pub fn left(&self) -> u64 {
        self.wanted - self.made
    }
}

impl Recipe {
    fn empty(&self) -> Puzzle {
        trials::puzzle(&self.shape, &vec![0; self.shape.cell_count()])
    }

    /// One thread's tools for this recipe.
    #[doc(hidden)]
    pub fn workshop<'a>(&'a self, solver: Solver, stop: &'a Stop) -> Workshop<'a> {
        Workshop::new(self, &self.empty(), solver, stop)
    }
}
