//! Every minimal puzzle inside a puzzle with one solution, in an order that depends on neither back end nor threads.

use super::feed::Feed;
use super::minimality::clues_of;
use super::minimize::Thinned;
use crate::crew::{Crew, lock, share};
use crate::solver::Solver;
use crate::values::{Error, Limits, Puzzle, Stop};
use std::ops::ControlFlow;
use std::sync::Mutex;

/// A round aims at this many searches, to keep the lanes full.
const ROUND: usize = 128;
/// A search is divided only once it has taken so many rounds.
const ROUNDS_UNDIVIDED: usize = 256;
/// From then on it goes in waves of parts, each of which starts from some branches and plays some rounds.
const PARTS: usize = 128;
const BRANCHES_PER_PART: usize = 8;
const ROUNDS_PER_PART: usize = 16;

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

/// Some branches of the search, and the minimal puzzles that they have given.
struct Part {
    stack: Vec<Branch>,
    found: Vec<Puzzle>,
}

/// Shows `visit` every minimal puzzle inside `puzzle` once, until it breaks off.
pub fn each_minimal(
    solver: &mut Solver,
    feed: &mut Feed,
    puzzle: &Puzzle,
    (stop, crew): (&Stop, &dyn Crew),
    mut visit: impl FnMut(Puzzle) -> ControlFlow<()>,
) -> Result<(), Error> {
    let roles = vec![Role::Open; clues_of(puzzle).count()];
    let root = Branch { roles, has_thinned: true, has_grown: false, is_dead: false };
    let (mut whole, mut rounds) = (Part { stack: vec![root], found: Vec::new() }, 0);
    let spare_tools = Mutex::new(Vec::new());
    while !whole.stack.is_empty() {
        rounds += 1;
        if rounds <= ROUNDS_UNDIVIDED || whole.stack.len() < 2 * BRANCHES_PER_PART {
            whole.play(1, solver, feed, puzzle, stop)?;
        } else {
            let (parts, engine) = (whole.divide(), solver.engine());
            let work = |(): &mut (), index: usize| {
                let tools = lock(&spare_tools).pop();
                let (mut solver, mut feed) =
                    tools.unwrap_or_else(|| (Solver::with_engine(engine).with_stop(stop.clone()), Feed::default()));
                let mut part = lock(&parts[index]);
                part.1 = part.0.play(ROUNDS_PER_PART, &mut solver, &mut feed, puzzle, stop);
                lock(&spare_tools).push((solver, feed));
                true
            };
            share(crew, parts.len(), || (), work);
            for part in &parts {
                let (Part { stack, found }, played) = &mut *lock(part);
                played.clone()?;
                whole.stack.append(stack);
                whole.found.append(found);
            }
        }
        if whole.found.drain(..).try_for_each(&mut visit).is_break() {
            break;
        }
    }
    Ok(())
}

impl Part {
    /// Takes the newest branches away, so that the stack stays shallow.
    fn divide(&mut self) -> Vec<Mutex<(Part, Result<(), Error>)>> {
        let newest = self.stack.split_off(self.stack.len().saturating_sub(PARTS * BRANCHES_PER_PART));
        let part = |stack: &[Branch]| Mutex::new((Part { stack: stack.to_vec(), found: Vec::new() }, Ok(())));
        newest.chunks(BRANCHES_PER_PART).map(part).collect()
    }

    fn play(
        &mut self,
        rounds: usize,
        solver: &mut Solver,
        feed: &mut Feed,
        puzzle: &Puzzle,
        stop: &Stop,
    ) -> Result<(), Error> {
        let (Self { stack, found }, clues, whole) = (self, Vec::from_iter(clues_of(puzzle)), Thinned::new(puzzle));
        let (mut round, mut tried, mut thinned) = (Vec::new(), Vec::new(), whole.clone());
        for _ in 0..rounds {
            if stack.is_empty() {
                break;
            }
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
                    found.push(thinned.to_puzzle());
                }
            }
        }
        Ok(())
    }
}
