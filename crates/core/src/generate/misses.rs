//! The attempts that missed: when to give up, and what to name as the cause.

use super::recipe::Recipe;
use super::refusals::{INSIST, KEEP_SPARE_CLUES};
use crate::values::words::grouped;
use crate::values::{Error, ErrorKind, Remedy};

/// Clue counts are close to normal, so a wish this many deviations from their mean is met once in 10^12 attempts.
const HOPELESS_DEVIATIONS: f64 = 7.0;
/// A walk that finds no puzzle for a pattern takes about a second.
const FRUITLESS_WALKS: u64 = 32;

/// The first test that an attempt failed.
#[derive(Clone, Copy)]
pub(super) enum Miss {
    NoGrid,
    NotUnique,
    /// It ended with this many.
    Clues(usize),
    NotMinimal,
    Rating,
    /// The run has made this puzzle before.
    Repeat,
}

/// An unbroken run of misses.
#[derive(Default)]
pub(super) struct Misses {
    pub total: u64,
    not_unique: u64,
    not_minimal: u64,
    rating: u64,
    pub repeats: u64,
    /// How many ended with each number of clues.
    by_clues: Vec<u64>,
}

impl Misses {
    pub fn add(&mut self, miss: Miss) {
        self.total += 1;
        match miss {
            Miss::NoGrid => {}
            Miss::NotUnique => self.not_unique += 1,
            Miss::NotMinimal => self.not_minimal += 1,
            Miss::Rating => self.rating += 1,
            Miss::Repeat => self.repeats += 1,
            Miss::Clues(clues) => {
                self.by_clues.resize(self.by_clues.len().max(clues + 1), 0);
                self.by_clues[clues] += 1;
            }
        }
    }

    pub fn are_too_many(&self, recipe: &Recipe) -> bool {
        // Slow attempts get a small sample.
        let is_hopeless = self.total == 16 * recipe.attempts_per_job() && self.are_hopeless(recipe)
            || self.total == FRUITLESS_WALKS && self.not_unique == self.total;
        self.total >= recipe.most_misses() || is_hopeless && recipe.max_attempts.is_none()
    }

    /// Whether every attempt ended far from the clues that were asked for.
    fn are_hopeless(&self, recipe: &Recipe) -> bool {
        if self.by_clues.iter().sum::<u64>() < self.total {
            return false;
        }
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let terms = self.by_clues.iter().enumerate().map(|(clues, &times)| value(clues as f64) * times as f64);
            terms.sum::<f64>() / self.total as f64
        };
        let mean = mean_of(&|clues| clues);
        let deviation = mean_of(&|clues| (clues - mean) * (clues - mean)).sqrt().max(0.5);
        let distance = (*recipe.clues.start() as f64 - mean).max(mean - *recipe.clues.end() as f64);
        distance > HOPELESS_DEVIATIONS * deviation
    }

    /// Names the last test that any attempt reached, since the earlier ones can be passed.
    pub fn error(&self, recipe: &Recipe, made: u64, count: u64) -> Error {
        let fewest = self.by_clues.iter().position(|&times| times > 0);
        let (cause, needs_spare_clues) = if self.repeats > 0 {
            (format!("{} only repeated a puzzle, so there are few others or none", grouped(self.repeats)), false)
        } else if self.rating > 0 {
            (format!("{} were rated, but none as asked", grouped(self.rating)), false)
        } else if self.not_minimal > 0 {
            (format!("{} had the clues and the symmetry, but none was minimal", grouped(self.not_minimal)), true)
        } else if let Some(fewest) = fewest {
            let (most, minimal) = (self.by_clues.len() - 1, recipe.is_minimal());
            let kind = if minimal { "minimal puzzles" } else { "puzzles" };
            (format!("they made {kind} with {fewest} to {most} clues"), minimal && most < *recipe.clues.start())
        } else if self.not_unique > 0 {
            ("none found clues for this pattern that have one solution".into(), false)
        } else {
            ("none filled a grid with these regions".into(), false)
        };
        let missed = grouped(self.total);
        let reason = format!("gave up after {made} of {count} puzzles, as {missed} attempts in a row missed: {cause}");
        let (wording, setting) = if needs_spare_clues { KEEP_SPARE_CLUES } else { INSIST };
        Error::new(ErrorKind::Limit, reason).with_remedy(Remedy::new(wording, setting))
    }
}
