//! The trial-and-error depth.
//!
//! Every candidate has a copy of the puzzle in which it is assumed. When a copy breaks, its candidate leaves all the
//! others, which carry on from where they are. So level 1 is one run of sweeps, with no restart, and a deeper trial
//! starts from copies that have done their work already.

use super::allowance::Allowance;
use super::copies::{COPIES, Copies};
use super::sliced::{Facts, Sweeper};
use crate::values::Error;

/// A set of candidates, in blocks.
#[derive(Clone)]
struct Candidates(Vec<Copies>);

impl Candidates {
    fn of(members: impl Iterator<Item = usize>, total: usize) -> Self {
        let mut blocks = vec![Copies::NONE; total.div_ceil(COPIES)];
        members.for_each(|member| blocks[member / COPIES].insert(member % COPIES));
        Self(blocks)
    }

    fn has(&self, candidate: usize) -> bool {
        self.0[candidate / COPIES].has(candidate % COPIES)
    }

    fn len(&self) -> usize {
        self.0.iter().map(|block| block.count()).sum()
    }

    fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(&own, &other)| !(own & !other).any())
    }
}

/// A state of the puzzle, with the copy of every candidate.
#[derive(Clone)]
struct Board {
    /// The blocks, one after another.
    facts: Vec<Facts>,
    decided: Vec<Copies>,
    /// The candidates whose copies are not broken. A contradiction in the state itself breaks them all.
    live: Candidates,
}

impl Board {
    fn new(total: usize) -> Self {
        let live = Candidates::of(0..total, total);
        let mut facts = vec![Facts::default(); total * live.0.len()];
        for candidate in 0..total {
            facts[candidate / COPIES * total + candidate].placed.insert(candidate % COPIES);
        }
        Self { decided: vec![Copies::NONE; facts.len()], facts, live }
    }

    fn copy_from(&mut self, other: &Self) {
        self.facts.copy_from_slice(&other.facts);
        self.decided.copy_from_slice(&other.decided);
        self.live.0.copy_from_slice(&other.live.0);
    }

    /// One candidate's facts in every block.
    fn facts_of(&mut self, candidate: usize, total: usize) -> impl Iterator<Item = &mut Facts> {
        self.facts.chunks_exact_mut(total).map(move |block| &mut block[candidate])
    }
}

/// A state in which a trial came to rest. While all of it is live, what it placed needs no trial.
struct Survivor {
    live: Candidates,
    placed: Candidates,
}

struct Search<'a, 'b> {
    sweeper: &'a Sweeper,
    allowance: &'a mut Allowance<'b>,
    total: usize,
    /// Boards to reuse.
    spare: Vec<Board>,
}

/// The depth of a puzzle that singles do not finish, whose cover the sweeper holds; or `most + 1` if it is deeper
/// than `most`, which is at least 1.
pub(super) fn depth(
    sweeper: &Sweeper,
    solution: &[u8],
    most: u32,
    allowance: &mut Allowance<'_>,
) -> Result<u32, Error> {
    let (cover, total) = (&sweeper.cover, sweeper.cover.candidates.len());
    let mut search = Search { sweeper, allowance, total, spare: Vec::new() };
    let (mut board, truth) = (Board::new(total), Candidates::of(cover.chosen_by(solution), total));
    search.apply_first_level(&mut board)?;
    let mut level = 1;
    while board.live.len() > cover.cells.len() {
        // Each level fixes one more cell, so only a second solution could last this long.
        if level as usize > cover.cells.len() {
            return Err(Error::bad_input("the puzzle has more than one solution"));
        }
        level += 1;
        if level > most {
            break;
        }
        search.apply_level(level, &mut board, vec![Survivor { live: truth.clone(), placed: truth.clone() }])?;
    }
    Ok(level)
}

impl Search<'_, '_> {
    /// Returns false on a contradiction.
    fn apply_first_level(&mut self, board: &mut Board) -> Result<bool, Error> {
        self.allowance.guess(board.live.len())?;
        let (blocks, mut number, mut quiet) = (board.live.0.len(), 0, 0);
        while quiet < blocks {
            if number == 0 {
                self.allowance.poll()?;
            }
            let (live, block) = (board.live.0[number], number * self.total..(number + 1) * self.total);
            quiet += 1;
            if live.any() {
                let swept = self.sweeper.sweep(&mut board.facts[block.clone()], &mut board.decided[block]);
                board.live.0[number] = live & !swept.broken;
                for copy in (live & swept.broken).iter() {
                    board.facts_of(number * COPIES + copy, self.total).for_each(|facts| facts.gone = Copies::ALL);
                }
                if (live & (swept.broken | swept.changed)).any() {
                    quiet = 0;
                }
            }
            number = (number + 1) % blocks;
        }
        Ok(board.live.len() > 0)
    }

    /// Applies a level above the first to a board that has had the first. Returns false on a contradiction.
    ///
    /// The levels between are left out: whatever they refute, this one does.
    fn apply_level(&mut self, level: u32, board: &mut Board, mut survivors: Vec<Survivor>) -> Result<bool, Error> {
        let mut copy = self.spare.pop().unwrap_or_else(|| board.clone());
        let (mut tried, mut holds) = (vec![false; self.total], true);
        while holds && let Some(candidate) = self.next_trial(board, &survivors, &mut tried) {
            copy.copy_from(board);
            copy.facts_of(candidate, self.total).for_each(|facts| facts.placed = Copies::ALL);
            if self.apply_first_level(&mut copy)? && (level == 2 || self.apply_level(level - 1, &mut copy, vec![])?) {
                survivors.push(self.survivor(&copy));
            } else {
                board.facts_of(candidate, self.total).for_each(|facts| facts.gone = Copies::ALL);
                holds = self.apply_first_level(board)?;
                survivors.retain(|survivor| survivor.live.is_within(&board.live));
            }
        }
        self.spare.push(copy);
        Ok(holds)
    }

    /// A candidate that may yet be refuted. Each has its turn before any has another, and cells with few candidates
    /// come first, since a refutation there tells the most.
    fn next_trial(&self, board: &Board, survivors: &[Survivor], tried: &mut [bool]) -> Option<usize> {
        let mut doubtful = board.live.clone();
        for survivor in survivors {
            doubtful.0.iter_mut().zip(&survivor.placed.0).for_each(|(block, &placed)| *block = *block & !placed);
        }
        let mut best = None;
        for cell in &self.sweeper.cover.cells {
            let choices = cell.clone().filter(|&candidate| board.live.has(candidate)).count();
            for candidate in cell.clone().filter(|&candidate| choices > 1 && doubtful.has(candidate)) {
                let rank = (tried[candidate], choices, candidate);
                best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        }
        let (again, _, candidate) = best?;
        if again {
            tried.fill(false);
        }
        tried[candidate] = true;
        Some(candidate)
    }

    fn survivor(&self, board: &Board) -> Survivor {
        let alone = self.sweeper.cover.cells.iter().filter_map(|cell| {
            let mut live = cell.clone().filter(|&candidate| board.live.has(candidate));
            live.next().filter(|_| live.next().is_none())
        });
        Survivor { live: board.live.clone(), placed: Candidates::of(alone, self.total) }
    }
}
