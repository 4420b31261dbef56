//! One run of a recipe: which attempts to make, which of their puzzles to keep, and when it is over.

use super::attempts::Workshop;
use super::misses::{Miss, Misses};
use super::recipe::Recipe;
use super::{refusals, remainder, trials};
use crate::solver::Solver;
use crate::values::random::Random;
use crate::values::words::grouped;
use crate::values::{Error, ErrorKind, Limits, Puzzle, Status, Stop};
use foldhash::HashSet;
use std::ops::Range;

/// Where all puzzles can be listed, that takes over from chance after this many repeats, or misses, in a row.
const REPEATS_BEFORE_LISTING: u64 = 16;
const MISSES_BEFORE_LISTING: u64 = 2000;
/// Some rules leave no grid, and proving that can take days.
const GUESSES_FOR_A_GRID: u64 = 1 << 22;
const LISTED_AT_A_TIME: usize = 2048;

/// What one attempt made, or why it missed.
pub struct Attempt(pub(super) Result<Puzzle, Miss>);

impl Attempt {
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.0.as_ref().ok()
    }
}

/// Takes attempts in the order of their numbers, whichever threads made them.
pub struct Run<'a> {
    recipe: &'a Recipe,
    wanted: u64,
    made: u64,
    misses: Misses,
    /// A hash of each puzzle so far. If two ever shared one, the second would only be passed over.
    seen: HashSet<u64>,
    /// The puzzles still to be offered, once chance has stalled.
    listed: Option<Box<dyn Iterator<Item = Puzzle> + Send + 'a>>,
}

impl<'a> Run<'a> {
    /// A run for `wanted` puzzles, or the reason why the recipe cannot be met.
    pub fn new(recipe: &'a Recipe, wanted: u64, solver: &mut Solver) -> Result<Self, Error> {
        refusals::check(recipe)?;
        let has_rules = !recipe.shape.rules().is_empty();
        let limits = if has_rules { Limits::FIRST.with_max_guesses(GUESSES_FOR_A_GRID) } else { Limits::FIRST };
        match recipe.shape.box_size().is_none().then(|| solver.solve(&recipe.empty(), limits).status()) {
            Some(Status::Unsolvable) if has_rules => {
                return Err(Error::bad_argument(format!("no grid is a {}", recipe.shape)));
            }
            Some(Status::Unsolvable) => return Err(Error::bad_argument("no grid fits these regions")),
            Some(Status::Undecided) if has_rules => {
                return Err(Error::new(
                    ErrorKind::Limit,
                    format!("a long search found no grid that is a {}", recipe.shape),
                ));
            }
            _ => {}
        }
        Ok(Self { recipe, wanted, made: 0, misses: Misses::default(), seen: HashSet::default(), listed: None })
    }

    pub fn recipe(&self) -> &'a Recipe {
        self.recipe
    }

    /// The numbers of the attempts that one [`Workshop`] makes together, without end unless no puzzle is wanted.
    pub fn jobs(&self) -> impl Iterator<Item = Range<u64>> + use<> {
        let (size, jobs) = (self.recipe.attempts_per_job(), if self.wanted == 0 { 0 } else { u64::MAX });
        (0..jobs).map(move |job| job * size..(job + 1) * size)
    }

    /// Tells which of the attempts' puzzles to keep, by their places among those puzzles. It also fails once too many
    /// attempts in a row have missed.
    pub fn take(&mut self, attempts: &[Attempt]) -> (Vec<usize>, Result<(), Error>) {
        let (mut kept, mut place) = (Vec::new(), 0);
        for Attempt(attempt) in attempts {
            if !self.wants_attempts() {
                break;
            }
            match attempt {
                Ok(puzzle) if !self.recipe.may_repeat() || self.seen.insert(hash(puzzle)) => {
                    (self.made, self.misses) = (self.made + 1, Misses::default());
                    kept.push(place);
                }
                Ok(_) => self.misses.add(Miss::Repeat),
                Err(miss) => self.misses.add(*miss),
            }
            place += usize::from(attempt.is_ok());
            if !self.can_list() && self.misses.are_too_many(self.recipe) {
                return (kept, Err(self.misses.error(self.recipe, self.made, self.wanted)));
            }
        }
        (kept, Ok(()))
    }

    /// Whether to go on with [`Run::jobs`]. After that, [`Run::next_listed`] gives whatever is still wanted.
    pub fn wants_attempts(&self) -> bool {
        let Self { recipe, misses, .. } = self;
        let is_slow = misses.repeats >= REPEATS_BEFORE_LISTING || misses.total >= MISSES_BEFORE_LISTING;
        let is_stalled = self.can_list() && self.listed.is_none() && (is_slow || misses.are_too_many(recipe));
        self.made < self.wanted && !is_stalled
    }

    fn can_list(&self) -> bool {
        let recipe = self.recipe;
        recipe.shape.side() == remainder::SIDE && recipe.shape.is_blind_to_digits() && !recipe.has_own_designs()
    }

    /// More new puzzles for [`Run::take`], from the list of all; `None` if there are enough. It fails if none is left.
    pub fn next_listed(&mut self, stop: &Stop) -> Result<Option<Vec<Attempt>>, Error> {
        if self.made == self.wanted {
            return Ok(None);
        }
        let listed = match &mut self.listed {
            Some(listed) => listed,
            none => none.insert(Box::new(remainder::every_puzzle(self.recipe, stop)?)),
        };
        let new = listed.filter(|puzzle| !self.seen.contains(&hash(puzzle))).take(LISTED_AT_A_TIME);
        let attempts = Vec::from_iter(new.map(|puzzle| Attempt(Ok(puzzle))));
        if attempts.is_empty() { Err(self.used_up()) } else { stop.check().map(|()| Some(attempts)) }
    }

    fn used_up(&self) -> Error {
        let grade = self.recipe.grade.map(|grade| format!("{grade} ")).unwrap_or_default();
        let (kind, wanted) = (format!("such {grade}{} puzzle", self.recipe.shape), grouped(self.wanted));
        let reason = match self.made {
            0 => format!("no {kind} exists"),
            made => format!("made {} of {wanted}, and no other {kind} exists", grouped(made)),
        };
        Error::new(ErrorKind::Limit, reason)
    }
}

fn hash(puzzle: &Puzzle) -> u64 {
    Random::of_bytes(0, [], puzzle.to_string().as_bytes()).next()
}

impl Recipe {
    /// The grid without clues.
    #[doc(hidden)]
    pub fn empty(&self) -> Puzzle {
        trials::puzzle(&self.shape, &vec![0; self.shape.cell_count()])
    }

    /// One thread's tools for this recipe.
    #[doc(hidden)]
    pub fn workshop<'a>(&'a self, solver: Solver, stop: &'a Stop) -> Workshop<'a> {
        Workshop::new(self, &self.empty(), solver, stop)
    }
}
