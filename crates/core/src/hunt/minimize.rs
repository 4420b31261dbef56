//! The minimal puzzles inside a puzzle with one solution.
//!
//! Only whether a search has a solution steers these, never which one the lanes find first, so the results are the
//! same on every back end.

use super::feed::{Feed, restated};
use super::minimality::{Clue, clues_of};
use crate::solver::Solver;
use crate::values::random::Random;
use crate::values::{Error, Limits, Puzzle, Stop};
use std::ops::ControlFlow;

/// A round aims at this many searches, to keep the lanes full.
const ROUND: usize = 128;

/// A puzzle with some of its clues lifted.
#[derive(Clone)]
struct Thinned<'a> {
    whole: &'a Puzzle,
    sets: Vec<u64>,
}

impl<'a> Thinned<'a> {
    fn new(whole: &'a Puzzle) -> Self {
        Self { whole, sets: (0..whole.cells().len()).map(|cell| whole.candidates(cell)).collect() }
    }

    fn lift(&mut self, clue: Clue) {
        self.sets[clue.cell] |= self.opposite(clue);
    }

    fn opposite(&self, clue: Clue) -> u64 {
        clue.opposite(self.whole.shape(), self.whole.pencilmarks().is_some())
    }

    /// Feeds a search that has no solution exactly if the other clues imply this one.
    fn deny(&self, clue: Clue, feed: &mut Feed) {
        feed.push_candidates(self.whole.shape(), &self.sets).set(clue.cell, self.opposite(clue));
    }

    fn to_puzzle(&self) -> Puzzle {
        restated(self.whole, self.sets.iter().copied())
    }
}

/// One minimal puzzle inside each, found by trying its clues in a random order. The puzzles go side by side.
pub fn minimize<'a>(
    solver: &mut Solver,
    feed: &mut Feed,
    stop: &Stop,
    puzzles: impl Iterator<Item = (&'a Puzzle, Random)>,
) -> Result<Vec<Puzzle>, Error> {
    let mut attempts = Vec::from_iter(puzzles.map(|(puzzle, mut random)| {
        let mut order = Vec::from_iter(clues_of(puzzle));
        random.shuffle(&mut order);
        (Thinned::new(puzzle), order)
    }));
    let mut tried = Vec::new();
    loop {
        stop.check()?;
        tried.clear();
        for (number, (thinned, order)) in attempts.iter_mut().enumerate() {
            tried.extend(order.pop().inspect(|&clue| thinned.deny(clue, feed)).map(|clue| (number, clue)));
        }
        if tried.is_empty() {
            return Ok(attempts.iter().map(|(thinned, _)| thinned.to_puzzle()).collect());
        }
        feed.decide(solver, Limits::FIRST, |search, outcome| {
            let (number, clue) = tried[search];
            if outcome.count == 0 {
                attempts[number].0.lift(clue);
            }
        })?;
    }
}

/// What a branch of the search has settled about one clue.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Open,
    Lifted,
    /// Without it, the clues that are not lifted have a second solution.
    Needed,
    /// Kept by choice. The branch is dead once the needed and the other chosen clues imply it.
    Chosen,
}

#[derive(Clone)]
struct Branch {
    roles: Vec<Role>,
    /// Whether a clue was lifted since the open ones were last tried.
    has_thinned: bool,
    /// Whether a clue became needed since the chosen ones were last tried.
    has_grown: bool,
    is_dead: bool,
}

impl Branch {
    fn with(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&clue| self.roles[clue] == role)
    }
}

/// Shows `visit` every minimal puzzle inside `puzzle` once, until it breaks off.
pub fn each_minimal(
    solver: &mut Solver,
    feed: &mut Feed,
    puzzle: &Puzzle,
    stop: &Stop,
    mut visit: impl FnMut(Puzzle) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (clues, whole) = (Vec::from_iter(clues_of(puzzle)), Thinned::new(puzzle));
    let root = Branch { roles: vec![Role::Open; clues.len()], has_thinned: true, has_grown: false, is_dead: false };
    let (mut stack, mut round, mut tried, mut thinned) = (vec![root], Vec::new(), Vec::new(), whole.clone());
    while !stack.is_empty() {
        stop.check()?;
        tried.clear();
        while tried.len() < ROUND
            && let Some(branch) = stack.pop()
        {
            thinned.sets.copy_from_slice(&whole.sets);
            for (lifted, doubted) in [(Role::Lifted, Role::Open), (Role::Open, Role::Chosen)] {
                branch.with(lifted).for_each(|clue| thinned.lift(clues[clue]));
                for clue in branch.with(doubted).filter(|_| doubted == Role::Chosen || branch.has_thinned) {
                    thinned.deny(clues[clue], feed);
                    tried.push((round.len(), clue));
                }
            }
            round.push(Branch { has_thinned: false, has_grown: false, ..branch });
        }
        feed.decide(solver, Limits::FIRST, |search, outcome| {
            let (branch, clue) = (&mut round[tried[search].0], tried[search].1);
            match (branch.roles[clue], outcome.count) {
                (Role::Chosen, 0) => branch.is_dead = true,
                (Role::Open, 1..) => (branch.roles[clue], branch.has_grown) = (Role::Needed, true),
                _ => {}
            }
        })?;
        for mut branch in round.drain(..).rev().filter(|branch| !branch.is_dead) {
            let open = branch.with(Role::Open).next();
            if let Some(clue) = open {
                branch.roles[clue] = Role::Chosen;
                stack.push(branch.clone());
                branch.roles[clue] = Role::Lifted;
                stack.push(Branch { has_thinned: true, ..branch });
            } else if branch.has_grown {
                stack.push(branch);
            } else {
                thinned.sets.copy_from_slice(&whole.sets);
                branch.with(Role::Lifted).for_each(|clue| thinned.lift(clues[clue]));
                if visit(thinned.to_puzzle()).is_break() {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}
