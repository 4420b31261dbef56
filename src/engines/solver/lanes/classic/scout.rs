//! A first try at a puzzle that is alone, in which no node leaves the block.
//!
//! Every lane starts with the whole puzzle. At each guess, the next bit of a lane's number says which side it takes, so
//! the lanes divide the solutions among them, and if all finish before their bits run out, the count is exact. After
//! that a lane takes the first side only, which can still show that there are enough solutions.

use super::block::Block;
use super::boxes::{boxes, nine, offset};
use super::choose::{CELL, Dive};
use crate::engines::solver::lanes::rules::{Effort, for_lanes};
use crate::machinery::simd::{Isa, Lanes, MAX_LANES};

/// The most guesses that a lane makes at once.
const AT_ONCE: usize = 3;
/// The most steps of guessing, far more than a lane that finds a solution needs.
const STEPS: u64 = 24;
/// The most guesses of a whole try.
pub const MOST_GUESSES: u64 = STEPS * (AT_ONCE * MAX_LANES) as u64;
/// Once lanes have run out of turns, a step has no more sweeps than this.
const HASTY_SWEEPS: u32 = 2;

/// What a try that settled the puzzle has found.
pub struct Findings {
    pub solutions: u64,
    pub guesses: u64,
    /// A lane of the block that holds a solution, if there are any.
    pub lane: usize,
}

/// Searches from the node that every lane of the block holds, for up to `limit` solutions. If that does not
/// settle it, `root` is left with what was deduced before the first guess.
#[inline(always)]
pub fn try_all_lanes<I: Isa>(isa: I, block: &mut Block<I::Vector>, root: &mut [u16], limit: u64) -> Option<Findings> {
    const NUMBERS: [u16; MAX_LANES] = {
        let (mut numbers, mut lane) = ([0; MAX_LANES], 0);
        while lane < MAX_LANES {
            numbers[lane] = lane as u16;
            lane += 1;
        }
        numbers
    };
    let one = isa.splat(1);
    // The bits that a lane has yet to use, below a 1 that marks their end.
    let mut turns = isa.load(&NUMBERS) | isa.splat(I::LANES as u16);
    let mut live = u32::MAX >> (MAX_LANES - I::LANES);
    let (mut findings, mut exact) = (Findings { solutions: 0, guesses: 0, lane: 0 }, true);
    for step in 0..STEPS {
        block.settle_and_summarise(isa);
        let mut sweeps = 0;
        loop {
            let verdict = block.sweep(isa, live, Effort::Usual);
            live &= !(verdict.dead | verdict.solved);
            for_lanes!(lane in verdict.solved & leaders(isa, turns) => {
                (findings.solutions, findings.lane) = (findings.solutions + 1, lane);
            });
            if findings.solutions >= limit || live == 0 {
                findings.solutions = findings.solutions.min(limit);
                return (exact || findings.solutions == limit).then_some(findings);
            }
            sweeps += 1;
            if 2 * verdict.stalled.count_ones() >= live.count_ones() || !exact && sweeps >= HASTY_SWEEPS {
                break;
            }
        }
        if step == 0 {
            block.copy_lane(0, root);
        }
        let mut dive = Dive::new(one);
        dive.plan(isa, block);
        let (mut guessed, mut refused) = ([isa.splat(0); 9], [isa.splat(0); 9]);
        for rank in 0..AT_ONCE {
            let pick = dive.take(isa);
            let going = if rank == 0 { pick.found } else { pick.found & dive.bold };
            let lanes = going.mask() & live;
            if lanes == 0 {
                break;
            }
            let has_turn = turns.exceeds(one) & going;
            exact &= lanes & !has_turn.mask() == 0;
            findings.guesses += u64::from((lanes & leaders(isa, turns)).count_ones());
            let refuses = has_turn & (turns & one).equals(one);
            turns = turns.without(has_turn) | turns.shift_right(1) & has_turn;
            guessed = nine!(number => guessed[number] | pick.boxes[number] & going);
            refused = nine!(number => refused[number] | pick.boxes[number] & refuses);
        }
        if !exact && limit > 2 {
            break;
        }
        apply(isa, block, &dive, &guessed, &refused);
    }
    None
}

/// One of each group of lanes that have taken the same sides so far: the one whose further turns are all 0.
#[inline(always)]
fn leaders<I: Isa>(isa: I, turns: I::Vector) -> u32 {
    (turns & (turns - isa.splat(1))).equals(isa.splat(0)).mask()
}

/// In each box that is `guessed`, the chosen cell keeps its lowest digit, or all its others where that is `refused`.
#[inline(always)]
fn apply<I: Isa>(
    isa: I,
    block: &mut Block<I::Vector>,
    dive: &Dive<I::Vector>,
    guessed: &[I::Vector; 9],
    refused: &[I::Vector; 9],
) {
    for place in boxes() {
        let (number, x) = (place.number as usize, place.read(&block.cells));
        let chosen = (dive.keys[number] & isa.splat(CELL)) - isa.splat(place.first_cell() as u16);
        let is_chosen = nine!(i => chosen.equals(isa.splat(offset(i) as u16)));
        let mut digits = isa.splat(0);
        nine!(i => digits = digits | x[i] & is_chosen[i]);
        let others = digits & (digits - isa.splat(1));
        let dropped = (others ^ digits & refused[number]) & guessed[number];
        place.write(&mut block.cells, &nine!(i => x[i].without(dropped & is_chosen[i])));
    }
}
