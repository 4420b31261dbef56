//! How long and how hard to sweep in a round, judged by how the search has lately gone.

use super::rules::{Aim, Effort, Rules, Verdict};
use crate::machinery::simd::{Isa, Lanes, MAX_LANES};

/// Lanes are serviced once this many sixteenths of the live ones are waiting.
const WAITING: u32 = 10;
/// A lane that met more dead ends than this since its last solution is struggling, and makes the round thorough.
const STRUGGLING: u16 = 3;
/// The same, while most lanes are among solutions.
const STRUGGLING_AMONG_SOLUTIONS: u16 = 15;
/// One in this many rounds with a struggling lane makes the utmost effort.
const ROUNDS_PER_UTMOST: u32 = 4;
/// The lanes dive while fewer than this many sixteenths of their guesses lead to dead ends.
const DIVE_BELOW: u32 = 5;
/// They first have to make about this many, since the first guesses at a hard puzzle meet no dead end either.
const GUESSES_BEFORE_DIVE: u32 = 32;
/// Running counts lose one part in two to this power each round.
const FADING: u32 = 4;
/// One event in a running count.
const EVENT: u32 = 256;

pub(super) struct Pace<'a> {
    pub aim: Aim,
    /// The lanes whose puzzle has gone on past a second solution.
    pub prolific: u32,
    /// For each lane, the dead ends since its last solution.
    dead_ends: &'a mut [u16; MAX_LANES],
    hard_rounds: u32,
    /// Running counts of the nodes that were split, and of those that were dead.
    lately_stalled: u32,
    lately_dead: u32,
}

impl<'a> Pace<'a> {
    #[inline(always)]
    pub fn new(dead_ends: &'a mut [u16; MAX_LANES]) -> Self {
        Self { aim: Aim::Prove, prolific: 0, dead_ends, hard_rounds: 0, lately_stalled: 0, lately_dead: 0 }
    }

    /// The lane has taken a new puzzle.
    #[inline(always)]
    pub fn restart(&mut self, lane: usize) {
        self.dead_ends[lane] = 0;
        self.prolific &= !(1 << lane);
    }

    /// The idle lane has taken a branch of the donor.
    #[inline(always)]
    pub fn inherit(&mut self, donor: usize, idle: usize) {
        self.dead_ends[idle] = self.dead_ends[donor];
        self.prolific = self.prolific & !(1 << idle) | (self.prolific >> donor & 1) << idle;
    }

    /// The lane has finished a node: a dead end, or a solution.
    #[inline(always)]
    pub fn backtrack(&mut self, lane: usize, dead: bool) {
        self.dead_ends[lane] = (self.dead_ends[lane] + 1).min(STRUGGLING_AMONG_SOLUTIONS + 1) * u16::from(dead);
    }

    /// The lanes that have met more than `dead_ends` since their last solution.
    #[inline(always)]
    pub fn beyond<I: Isa>(&self, isa: I, dead_ends: u16) -> u32 {
        isa.load(self.dead_ends).exceeds(isa.splat(dead_ends)).mask()
    }

    /// Sets the aim of a round, and sweeps until enough lanes wait for service.
    #[inline(always)]
    pub fn deduce<I: Isa, R: Rules<I>>(&mut self, isa: I, rules: &mut R, live: u32) -> Verdict {
        self.aim = if 2 * (self.prolific & live).count_ones() > live.count_ones() {
            Aim::Count
        } else if R::SHORTCUTS && self.guesses_are_mostly_right() {
            Aim::Dive
        } else {
            Aim::Prove
        };
        let mut effort = self.second_effort(isa, live);
        // Among solutions that lie thick, nearly every guess is right, and deducing more does not pay.
        let hasty = self.aim != Aim::Prove && effort == Effort::Usual;
        if hasty || effort != Effort::Usual {
            rules.sweep_unjudged(isa);
        }
        let verdict = loop {
            let verdict = rules.sweep(isa, live, std::mem::replace(&mut effort, Effort::Usual));
            if hasty {
                break Verdict { stalled: live & !verdict.dead & !verdict.solved, ..verdict };
            }
            if 16 * (verdict.dead | verdict.solved | verdict.stalled).count_ones() >= WAITING * live.count_ones() {
                break verdict;
            }
        };
        self.lately_stalled += EVENT * verdict.stalled.count_ones();
        self.lately_stalled -= self.lately_stalled >> FADING;
        self.lately_dead += EVENT * verdict.dead.count_ones();
        self.lately_dead -= self.lately_dead >> FADING;
        verdict
    }

    #[inline(always)]
    fn guesses_are_mostly_right(&self) -> bool {
        DIVE_BELOW * self.lately_stalled.saturating_sub(GUESSES_BEFORE_DIVE * EVENT) > 16 * self.lately_dead
    }

    /// One thorough sweep a round finds nearly all that more would, and the second is the best placed.
    #[inline(always)]
    fn second_effort<I: Isa>(&mut self, isa: I, live: u32) -> Effort {
        let tolerated = if self.aim == Aim::Prove { STRUGGLING } else { STRUGGLING_AMONG_SOLUTIONS };
        if self.beyond(isa, tolerated) & live == 0 {
            return Effort::Usual;
        }
        self.hard_rounds = (self.hard_rounds + 1) % ROUNDS_PER_UTMOST;
        if self.hard_rounds == 0 { Effort::Utmost } else { Effort::Thorough }
    }
}
