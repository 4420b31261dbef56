//! Plays rounds until every puzzle is settled: load the lanes, guess, sweep, and send each stack where it must wait.

use super::pace::Pace;
use super::rules::{Aim, Choice, DOUBLINGS, Rules, Verdict, for_lanes, split};
use super::seating::{Round, Seating, first};
use super::stacks::{Nodes, STACKS_PER_LANE, Workspace};
use super::temper::Temper;
use crate::simd::{Isa, Lanes, MAX_LANES};
use crate::values::{Limits, Outcome, Status};
use std::ops::ControlFlow;

/// Rounds between two looks at `Request::stop`: a few milliseconds.
const ROUNDS_PER_POLL: u32 = 1024;

/// Sees each solution as it is found.
pub type Visitor<'a> = &'a mut (dyn FnMut(&[u8]) -> ControlFlow<()> + 'a);

/// How to search one batch.
pub struct Request<'a, 'v> {
    pub workspace: &'a mut Workspace,
    pub limits: Limits,
    /// A puzzle is given up after this many guesses, unless it already has `fruitful` solutions.
    pub patience: u64,
    pub fruitful: u64,
    pub visitor: Option<Visitor<'v>>,
    pub stop: Option<&'a dyn Fn() -> bool>,
}

/// The arrays are borrowed so that the compiler can take the struct apart, and see that the 9x9's sizes are constant.
struct Search<'a, 'v, I: Isa, R: Rules<I>> {
    isa: I,
    rules: &'a mut R,
    nodes: Nodes<'a>,
    seating: &'a mut Seating,
    choice: &'a mut Choice,
    pace: Pace,
    outcomes: &'a mut [Outcome<R::Cells>],
    limits: Limits,
    patience: u64,
    fruitful: u64,
    visitor: Option<Visitor<'v>>,
    /// How many puzzles have got a stack.
    admitted: usize,
    /// Whether the stop check or the visitor has ended the search.
    stopped: bool,
}

/// The two branches of a guess.
#[derive(Clone, Copy)]
struct Split {
    cell: usize,
    digit: u16,
    others: u16,
}

/// Searches one puzzle for each of `outcomes`. Returns whether it was stopped.
#[inline(always)]
pub(super) fn run<I: Isa, R: Rules<I>>(
    isa: I,
    rules: &mut R,
    request: &mut Request<'_, '_>,
    outcomes: &mut [Outcome<R::Cells>],
) -> bool {
    assert!(u32::try_from(outcomes.len()).is_ok(), "a batch has fewer than 2^32 puzzles");
    let Request { ref mut workspace, limits, patience, fruitful, ref mut visitor, stop } = *request;
    let mut search = Search {
        isa,
        nodes: Nodes::new(workspace, I::LANES, 8 * rules.block().len()),
        seating: &mut Seating::new(STACKS_PER_LANE * I::LANES),
        choice: &mut Choice { cells: [0; MAX_LANES], digits: [0; MAX_LANES] },
        pace: Pace::default(),
        rules,
        outcomes,
        limits,
        patience: patience.min(limits.max_guesses),
        fruitful,
        visitor: visitor.as_deref_mut().map(|visitor| visitor as _),
        admitted: 0,
        stopped: false,
    };
    search.resume();
    let mut rounds = 0u32;
    while !search.stopped {
        let round = search.next_round();
        if round.lanes == 0 {
            break;
        }
        search.play(round);
        rounds = rounds.wrapping_add(1);
        search.stopped |= rounds.is_multiple_of(ROUNDS_PER_POLL) && stop.is_some_and(|stop| stop());
    }
    search.conclude();
    search.stopped
}

impl<I: Isa, R: Rules<I>> Search<'_, '_, I, R> {
    /// Makes one stack of the leftovers, whose outcome already counts what was found before.
    #[inline(always)]
    fn resume(&mut self) {
        let Some(top) = self.rules.leftovers().checked_sub(1) else { return };
        let mut temper = Temper::after(self.outcomes[0].count, false);
        temper.meet_dead_end();
        let round = self.seating.seat_new(1, 0, temper, &self.nodes);
        for depth in 0..=top {
            self.rules.admit(self.isa, depth, self.nodes.at(self.seating.stack(0).top));
            if depth < top {
                self.seating.stack(0).top = self.nodes.above(self.seating.stack(0).top);
            }
        }
        self.seating.leave(round, 0);
        (self.admitted, self.outcomes[0].status) = (1, Status::Unsolvable);
    }

    #[inline(always)]
    fn next_round(&mut self) -> Round {
        if let Some(round) = self.seating.seat_alike(I::LANES) {
            return round;
        }
        let lanes = I::LANES.min(self.outcomes.len() - self.admitted);
        if lanes == 0 || lanes > self.seating.empty_stacks() {
            return self.seating.seat_any(I::LANES, &mut self.nodes);
        }
        let round =
            self.seating.seat_new(lanes, self.admitted as u32, Temper::after(0, self.pace.dives()), &self.nodes);
        for (lane, outcome) in self.outcomes[self.admitted..][..lanes].iter_mut().enumerate() {
            // Any status but `Undecided` marks a puzzle that `conclude` is to judge.
            (outcome.count, outcome.guesses, outcome.status, outcome.capped) = (0, 0, Status::Unsolvable, false);
            self.rules.admit(self.isa, self.admitted + lane, self.nodes.at(self.seating.slots[lane]));
        }
        self.admitted += lanes;
        round
    }

    #[inline(always)]
    fn play(&mut self, round: Round) {
        // Idle lanes copy nodes that are to be split, so that both branches are searched at once.
        let partners = round.guesses.min(I::LANES - round.lanes);
        for lane in 0..partners {
            self.seating.slots[(round.lanes + lane) % MAX_LANES] = self.seating.slots[lane % MAX_LANES];
        }
        self.nodes.load(self.isa, &self.seating.slots, self.rules.block());
        for lane in 0..partners {
            self.seating.slots[(round.lanes + lane) % MAX_LANES] = 0;
        }
        let aim = self.pace.aim(round.mood);
        if round.guesses > 0 {
            self.guess(round, partners, aim);
        }
        let verdict = self.pace.deduce(self.isa, self.rules, self.seating.live, round, aim);
        self.nodes.store(self.isa, &self.seating.slots, self.rules.block());
        self.retire(round, verdict);
    }

    /// Each lane goes on with one digit of a cell. Its old node keeps the others, and waits beneath.
    #[inline(always)]
    fn guess(&mut self, round: Round, partners: usize, aim: Aim) {
        let twins = self.rules.choose(self.isa, aim, self.choice) & first(round.guesses);
        let twins = if self.visitor.is_none() { twins } else { 0 };
        for_lanes!(lane in twins => {
            // The lane looks for one of each twin only, and counts it twice.
            let (slot, cell) = (self.seating.slots[lane], usize::from(self.choice.cells[lane]));
            let (digits, doublings) = (*self.nodes.cell(slot, cell), *self.nodes.cell(slot, DOUBLINGS));
            self.set(lane, cell, digits & (digits - 1));
            self.set(lane, DOUBLINGS, doublings + 1);
        });
        for_lanes!(lane in first(partners) & !twins => {
            if let Some(Split { cell, digit, others }) = self.split(lane) {
                let partner = (round.lanes + lane) % MAX_LANES;
                self.seating.seat_partner(lane, partner, &self.nodes);
                self.set(lane, cell, digit);
                self.set(partner, cell, others);
            }
        });
        let mut lanes = first(round.guesses) & !first(partners) & !twins;
        if aim != Aim::Dive {
            for_lanes!(lane in lanes => {
                self.descend(lane);
            });
            return;
        }
        while lanes != 0 {
            for_lanes!(lane in lanes => {
                lanes &= !(u32::from(!self.descend(lane)) << lane);
            });
            let cells = self.choice.cells;
            lanes &= self.rules.choose_another(self.isa, self.choice);
            // A further guess needs the branch that it splits on the stack.
            for_lanes!(lane in lanes => {
                let cell = usize::from(cells[lane]);
                self.nodes.copy_up(self.seating.slots[lane])[cell] = self.rules.block().as_flattened()[cell].get(lane);
            });
        }
    }

    /// Splits the lane's node, if it can. The branch that goes on is only in the block, until the round ends.
    #[inline(always)]
    fn descend(&mut self, lane: usize) -> bool {
        let (slot, Some(split)) = (self.seating.slots[lane], self.split(lane)) else { return false };
        *self.nodes.cell(slot, split.cell) = split.others;
        self.seating.stack(lane).top = self.nodes.above(slot);
        self.seating.slots[lane] = self.nodes.above(slot);
        self.set(lane, split.cell, split.digit);
        true
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, cell: usize, value: u16) {
        self.rules.block().as_flattened_mut()[cell].set(lane, value);
    }

    /// Counts the lane's guess, unless there is none to make or its puzzle has had too many.
    #[inline(always)]
    fn split(&mut self, lane: usize) -> Option<Split> {
        let (cell, preferred) = (usize::from(self.choice.cells[lane]), self.choice.digits[lane]);
        let digits = *self.nodes.cell(self.seating.slots[lane], cell);
        // With every cell fixed, it is for the next sweep to judge them.
        if digits & digits.wrapping_sub(1) == 0 || self.seating.live >> lane & 1 == 0 {
            return None;
        }
        let outcome = &mut self.outcomes[self.seating.stack(lane).owner as usize];
        if outcome.guesses >= self.patience
            && (outcome.guesses >= self.limits.max_guesses || outcome.count < self.fruitful)
        {
            self.give_up(lane);
            return None;
        }
        outcome.guesses += 1;
        let (digit, others) = split(digits, preferred);
        Some(Split { cell, digit, others })
    }

    #[inline(always)]
    fn retire(&mut self, round: Round, Verdict { dead, solved, stalled }: Verdict) {
        self.seating.live &= !dead;
        for_lanes!(lane in dead => {
            self.seating.stack(lane).temper.meet_dead_end();
            self.seating.backtrack(lane, &self.nodes);
        });
        for_lanes!(lane in solved => {
            // An earlier lane's solution may have ended this puzzle.
            if self.seating.live >> lane & 1 == 1 {
                self.record_solution(lane);
            }
        });
        self.seating.leave(round, stalled);
    }

    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        let outcome = &mut self.outcomes[self.seating.stack(lane).owner as usize];
        let node = self.nodes.at(self.seating.slots[lane]);
        if outcome.count == 0 {
            self.rules.read(self.isa, node, &mut outcome.cells);
        }
        // Each doubling fixes four cells or more by the time of a solution, so the shift cannot overflow.
        let solutions = if R::SHORTCUTS { 1 << node[DOUBLINGS] } else { 1 };
        let count = outcome.count.saturating_add(solutions).min(self.limits.max_solutions);
        outcome.count = count;
        self.pace.note_solution(R::SHORTCUTS && count >= self.limits.max_solutions.min(2));
        if let Some(visitor) = &mut self.visitor {
            let mut cells = outcome.cells;
            self.rules.read(self.isa, node, &mut cells);
            self.stopped |= visitor(cells.as_ref()).is_break();
            if self.stopped && count < self.limits.max_solutions {
                return self.give_up(lane);
            }
        }
        if count == self.limits.max_solutions {
            return self.seating.cancel(lane);
        }
        self.seating.stack(lane).temper = Temper::after(count, self.pace.dives());
        self.seating.live &= !(1 << lane);
        self.seating.backtrack(lane, &self.nodes);
    }

    #[inline(always)]
    fn give_up(&mut self, lane: usize) {
        self.outcomes[self.seating.stack(lane).owner as usize].status = Status::Undecided;
        self.seating.cancel(lane);
    }

    /// Gives each puzzle its status. Busy stacks and waiting puzzles remain only after a stop.
    #[inline(always)]
    fn conclude(&mut self) {
        if self.stopped {
            self.seating.unfinished().for_each(|owner| self.outcomes[owner].status = Status::Undecided);
        }
        let (admitted, waiting) = self.outcomes.split_at_mut(self.admitted);
        for outcome in admitted {
            if outcome.status != Status::Undecided {
                outcome.conclude(self.limits);
            }
        }
        for outcome in waiting {
            *outcome = Outcome::undecided(outcome.cells);
        }
    }
}
