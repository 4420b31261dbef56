//! Keeps the lanes full: retires finished nodes, splits stalled ones, and brings in new work.

use super::stacks::{Stacks, Workspace};
use super::{Effort, Rules, Verdict, for_lanes};
use crate::machinery::simd::{Isa, Lanes, MAX_LANES};
use crate::values::{Limits, Outcome, Status};
use std::ops::ControlFlow;

/// Lanes are serviced once this many sixteenths of the live ones are waiting.
const PATIENCE: u32 = 10;
/// A lane that met more dead ends than this since its last solution is struggling, and makes the sweeps thorough.
const DEAD_ENDS: u16 = 3;
/// The same, while most lanes are counting.
const DEAD_ENDS_AMONG_SOLUTIONS: u16 = 15;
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

struct Search<'a, 'v, I: Isa, R: Rules<I>> {
    isa: I,
    rules: &'a mut R,
    stacks: Stacks<'a>,
    outcomes: &'a mut [Outcome<R::Cells>],
    limits: Limits,
    patience: u64,
    fruitful: u64,
    visitor: Option<Visitor<'v>>,
    /// How many puzzles have entered a lane.
    admitted: usize,
    /// The lanes that hold a node.
    live: u32,
    /// The lanes whose puzzle has gone on past a second solution.
    prolific: u32,
    /// Whether any puzzle has spread beyond one lane.
    shared: bool,
    /// Whether the stop check or the visitor has ended the search.
    stopped: bool,
    owner: [usize; MAX_LANES],
    dead_ends: [u16; MAX_LANES],
}

/// Searches one puzzle for each of `outcomes`. Returns whether it was stopped.
#[inline(always)]
pub(super) fn run<I: Isa, R: Rules<I>>(
    isa: I,
    rules: &mut R,
    request: Request<'_, '_>,
    outcomes: &mut [Outcome<R::Cells>],
) -> bool {
    let Request { workspace, limits, patience, fruitful, visitor, stop } = request;
    let mut search = Search {
        isa,
        stacks: Stacks::new(workspace, I::LANES, 8 * rules.block().len()),
        rules,
        outcomes,
        limits,
        patience: patience.min(limits.max_guesses),
        fruitful,
        visitor,
        admitted: 0,
        live: 0,
        prolific: 0,
        shared: false,
        stopped: false,
        owner: [0; MAX_LANES],
        dead_ends: [0; MAX_LANES],
    };
    let mut rounds = 0u32;
    search.refill();
    while search.live != 0 && !search.stopped {
        let verdict = search.deduce();
        search.service(verdict);
        search.refill();
        rounds = rounds.wrapping_add(1);
        search.stopped |= rounds.is_multiple_of(ROUNDS_PER_POLL) && stop.is_some_and(|stop| stop());
    }
    search.conclude();
    search.stopped
}

impl<I: Isa, R: Rules<I>> Search<'_, '_, I, R> {
    const ALL_LANES: u32 = u32::MAX >> (MAX_LANES - I::LANES);

    /// Idle lanes take new puzzles, and when there are none left, branches of the others.
    #[inline(always)]
    fn refill(&mut self) {
        for_lanes!(lane in Self::ALL_LANES & !self.live => {
            let Some(outcome) = self.outcomes.get_mut(self.admitted) else { return self.share() };
            // Any status but `Undecided` marks a puzzle that `conclude` is to judge.
            (outcome.count, outcome.guesses, outcome.status, outcome.capped) = (0, 0, Status::Unsolvable, false);
            self.rules.admit(self.isa, self.admitted, self.stacks.restart(lane));
            (self.owner[lane], self.dead_ends[lane]) = (self.admitted, 0);
            self.admitted += 1;
            self.prolific &= !(1 << lane);
            self.live |= 1 << lane;
        });
    }

    #[inline(always)]
    fn share(&mut self) {
        let mut donors = self.live;
        while donors != 0 {
            donors = self.stacks.with_spare(donors);
            for_lanes!(donor in donors => {
                if self.live == Self::ALL_LANES {
                    return;
                }
                let idle = self.live.trailing_ones() as usize % MAX_LANES;
                self.stacks.hand_over(donor, idle);
                (self.owner[idle], self.dead_ends[idle]) = (self.owner[donor], self.dead_ends[donor]);
                self.live |= 1 << idle;
                self.prolific = self.prolific & !(1 << idle) | (self.prolific >> donor & 1) << idle;
                self.shared = true;
            });
        }
    }

    /// Sweeps until enough lanes wait for service.
    #[inline(always)]
    fn deduce(&mut self) -> Verdict {
        self.stacks.load(self.isa, self.rules.block());
        self.rules.reload();
        let counting = 2 * (self.prolific & self.live).count_ones() > self.live.count_ones();
        let tolerated = self.isa.splat(if counting { DEAD_ENDS_AMONG_SOLUTIONS } else { DEAD_ENDS });
        let struggling = self.isa.load(&self.dead_ends).exceeds(tolerated).mask() & self.live != 0;
        // One thorough sweep a round finds nearly all that more would, and the second is the best placed.
        let second = match (struggling, counting) {
            (true, _) => Effort::Thorough,
            (_, true) => Effort::Light,
            _ => Effort::Usual,
        };
        let mut sweeps = 0;
        loop {
            sweeps += 1;
            let effort = if sweeps == 2 { second } else { Effort::Usual };
            let verdict = self.rules.sweep(self.isa, self.live, effort);
            if effort == Effort::Light {
                // Among solutions that lie thick, nearly every guess is right, and deducing more does not pay.
                return Verdict { stalled: self.live & !verdict.dead & !verdict.solved, ..verdict };
            }
            let waiting = (verdict.dead | verdict.solved | verdict.stalled).count_ones();
            if 16 * waiting >= PATIENCE * self.live.count_ones() && (sweeps >= 2 || second == Effort::Usual) {
                return verdict;
            }
        }
    }

    #[inline(always)]
    fn service(&mut self, verdict: Verdict) {
        let cells = if verdict.stalled != 0 { self.rules.branch_cells(self.isa) } else { [0; MAX_LANES] };
        self.stacks.store(self.isa, self.rules.block());
        for_lanes!(lane in verdict.solved => {
            // An earlier lane's solution may have ended this puzzle.
            if self.live >> lane & 1 == 1 {
                self.record_solution(lane);
            }
        });
        for_lanes!(lane in verdict.stalled & self.live => {
            self.branch(lane, cells[lane].into());
        });
        for_lanes!(lane in (verdict.dead | verdict.solved) & self.live => {
            self.dead_ends[lane] = (self.dead_ends[lane] + 1).min(DEAD_ENDS_AMONG_SOLUTIONS + 1) * (verdict.dead >> lane & 1) as u16;
            self.live &= !(u32::from(self.stacks.pop(lane)) << lane);
        });
    }

    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        let outcome = &mut self.outcomes[self.owner[lane]];
        if outcome.count == 0 {
            self.rules.read(self.isa, self.stacks.top(lane), &mut outcome.cells);
        }
        outcome.count += 1;
        self.prolific |= u32::from(outcome.count >= 2) << lane;
        let enough = outcome.count >= self.limits.max_solutions;
        if let Some(visitor) = &mut self.visitor {
            let mut cells = outcome.cells;
            self.rules.read(self.isa, self.stacks.top(lane), &mut cells);
            self.stopped |= visitor(cells.as_ref()).is_break();
            if self.stopped && !enough {
                return self.give_up(lane);
            }
        }
        if enough {
            self.cancel(lane);
        }
    }

    #[inline(always)]
    fn branch(&mut self, lane: usize, cell: usize) {
        let digits = self.stacks.top(lane)[cell];
        if digits & digits.wrapping_sub(1) == 0 {
            // The last sweep filled the grid, and the next will judge it.
            return;
        }
        let outcome = &mut self.outcomes[self.owner[lane]];
        if outcome.guesses >= self.patience
            && (outcome.guesses >= self.limits.max_guesses || outcome.count < self.fruitful)
        {
            return self.give_up(lane);
        }
        outcome.guesses += 1;
        self.stacks.split(lane, cell);
    }

    #[inline(always)]
    fn give_up(&mut self, lane: usize) {
        self.outcomes[self.owner[lane]].status = Status::Undecided;
        self.cancel(lane);
    }

    /// Frees every lane that works on this lane's puzzle.
    #[inline(always)]
    fn cancel(&mut self, lane: usize) {
        self.live &= !(1 << lane);
        if self.shared {
            for_lanes!(other in self.live => {
                self.live &= !(u32::from(self.owner[other] == self.owner[lane]) << other);
            });
        }
    }

    /// Gives each puzzle its status. Live lanes and waiting puzzles remain only after a stop.
    #[inline(always)]
    fn conclude(&mut self) {
        for_lanes!(lane in self.live => {
            self.outcomes[self.owner[lane]].status = Status::Undecided;
        });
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
