//! How long and how hard to sweep in a round, judged by how the search has lately gone.

use super::rules::{Aim, Effort, Rules, Verdict};
use super::seating::Round;
use super::temper::Mood;
use crate::simd::Isa;

/// A round ends once this many sixteenths of its lanes are waiting.
const WAITING: u32 = 10;
/// One in this many rounds of struggling stacks makes the utmost effort.
const ROUNDS_PER_UTMOST: u32 = 4;
/// Calm stacks dive while fewer than this many sixteenths of the guesses lead to dead ends,
const DIVE_BELOW: u32 = 5;
/// and for this many rounds after a sign that solutions lie thick. Hard puzzles, too, begin without dead ends.
const ROUNDS_OF_HOPE: u32 = 64;
/// Running counts lose one part in two to this power each round.
const FADING: u32 = 4;
/// One event in a running count.
const EVENT: u32 = 256;

#[derive(Default)]
pub(super) struct Pace {
    hard_rounds: u32,
    /// The rounds for which the last sign of thick solutions still counts.
    hope: u32,
    /// Running counts of the nodes that stalled, and of those that were dead.
    lately_stalled: u32,
    lately_dead: u32,
}

impl Pace {
    /// Takes note of a solution, which may be a puzzle's second or the last that it needs.
    #[inline(always)]
    pub fn note_solution(&mut self, is_plenty: bool) {
        self.hope = std::hint::select_unpredictable(is_plenty, ROUNDS_OF_HOPE, self.hope);
    }

    #[inline(always)]
    pub fn dives(&self) -> bool {
        self.hope > 0 && DIVE_BELOW * self.lately_stalled > 16 * self.lately_dead
    }

    #[inline(always)]
    pub fn aim(&self, mood: Mood) -> Aim {
        match mood {
            Mood::Prolific => Aim::Count,
            Mood::Calm if self.dives() => Aim::Dive,
            _ => Aim::Prove,
        }
    }

    /// Sweeps until enough lanes wait.
    #[inline(always)]
    pub fn deduce<I: Isa, R: Rules<I>>(&mut self, isa: I, rules: &mut R, live: u32, round: Round, aim: Aim) -> Verdict {
        rules.reload(isa, round.is_new);
        rules.sweep_unjudged(isa);
        let mut effort = self.second_effort(round.mood);
        let verdict = loop {
            let verdict = rules.sweep(isa, live, std::mem::replace(&mut effort, Effort::Usual));
            // Among solutions that lie thick, nearly every guess is right, and deducing more does not pay.
            if aim != Aim::Prove {
                break Verdict { stalled: live & !verdict.dead & !verdict.solved, ..verdict };
            }
            if 16 * (verdict.dead | verdict.solved | verdict.stalled).count_ones() >= WAITING * live.count_ones() {
                break verdict;
            }
        };
        self.hope = self.hope.saturating_sub(1);
        self.lately_stalled += EVENT * verdict.stalled.count_ones();
        self.lately_stalled -= self.lately_stalled >> FADING;
        self.lately_dead += EVENT * verdict.dead.count_ones();
        self.lately_dead -= self.lately_dead >> FADING;
        verdict
    }

    /// One thorough sweep a round finds nearly all that more would, and the second is the best placed.
    #[inline(always)]
    fn second_effort(&mut self, mood: Mood) -> Effort {
        if mood != Mood::Struggling {
            return Effort::Usual;
        }
        self.hard_rounds = (self.hard_rounds + 1) % ROUNDS_PER_UTMOST;
        if self.hard_rounds == 0 { Effort::Utmost } else { Effort::Thorough }
    }
}
