//! Keeps the lanes full: retires finished nodes, splits stalled ones, and brings in new work.

use super::pace::Pace;
use super::rules::{Aim, Choice, DOUBLINGS, Rules, Verdict, for_lanes};
use super::stacks::{Stacks, Workspace};
use crate::machinery::simd::{Isa, MAX_LANES};
use crate::values::{Limits, Outcome, Status};
use std::{hint::select_unpredictable, ops::ControlFlow};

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
    pace: Pace<'a>,
    outcomes: &'a mut [Outcome<R::Cells>],
    limits: Limits,
    patience: u64,
    fruitful: u64,
    visitor: Option<Visitor<'v>>,
    /// How many puzzles have entered a lane.
    admitted: usize,
    /// The lanes that hold a node.
    live: u32,
    /// Whether any puzzle has spread beyond one lane.
    shared: bool,
    /// Whether the stop check or the visitor has ended the search.
    stopped: bool,
    /// Each lane's puzzle.
    owner: &'a mut [usize; MAX_LANES],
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
    let (mut owner, mut dead_ends) = ([0; MAX_LANES], [0; MAX_LANES]);
    let mut choice = Choice { cells: [0; MAX_LANES], digits: [0; MAX_LANES] };
    let mut search = Search {
        isa,
        stacks: Stacks::new(workspace, I::LANES, 8 * rules.block().len()),
        pace: Pace::new(&mut dead_ends),
        rules,
        outcomes,
        limits,
        patience: patience.min(limits.max_guesses),
        fruitful,
        visitor,
        admitted: 0,
        live: 0,
        shared: false,
        stopped: false,
        owner: &mut owner,
    };
    let mut rounds = 0u32;
    loop {
        let before = search.admitted;
        search.refill();
        if search.live == 0 || search.stopped {
            break;
        }
        let verdict = search.deduce(search.admitted - before);
        search.service(verdict, &mut choice);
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
            self.pace.restart(lane);
            self.owner[lane] = self.admitted;
            self.admitted += 1;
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
                self.pace.inherit(donor, idle);
                self.owner[idle] = self.owner[donor];
                self.live |= 1 << idle;
                self.shared = true;
            });
        }
    }

    #[inline(always)]
    fn deduce(&mut self, new_puzzles: usize) -> Verdict {
        self.stacks.load(self.isa, self.rules.block());
        let mostly_new = 2 * new_puzzles > self.live.count_ones() as usize;
        self.rules.reload(self.isa, mostly_new || self.pace.aim != Aim::Prove);
        self.pace.deduce(self.isa, self.rules, self.live)
    }

    #[inline(always)]
    fn service(&mut self, Verdict { dead, solved, stalled }: Verdict, choice: &mut Choice) {
        let twins = if stalled != 0 { stalled & self.rules.choose(self.isa, self.pace.aim, choice) } else { 0 };
        let twins = if self.visitor.is_none() { twins } else { 0 };
        self.stacks.store(self.isa, self.rules.block());
        for_lanes!(lane in solved => {
            // An earlier lane's solution may have ended this puzzle.
            if self.live >> lane & 1 == 1 {
                self.record_solution(lane);
            }
        });
        for_lanes!(lane in twins => {
            // The lane looks for one of each twin only, and counts it twice.
            let (node, cell) = (self.stacks.top_mut(lane), usize::from(choice.cells[lane]));
            node[cell] &= node[cell] - 1;
            node[DOUBLINGS] += 1;
        });
        self.branch(stalled & !twins, choice);
        for_lanes!(lane in (dead | solved) & self.live => {
            self.pace.backtrack(lane, dead >> lane & 1 == 1);
            self.live &= !(u32::from(self.stacks.pop(lane)) << lane);
        });
    }

    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        let outcome = &mut self.outcomes[self.owner[lane]];
        if outcome.count == 0 {
            self.rules.read(self.isa, self.stacks.top(lane), &mut outcome.cells);
        }
        // Each doubling fixes four cells or more by the time of a solution, so the shift cannot overflow.
        let solutions = if R::SHORTCUTS { 1 << self.stacks.top(lane)[DOUBLINGS] } else { 1 };
        outcome.count = outcome.count.saturating_add(solutions).min(self.limits.max_solutions);
        self.pace.prolific |= u32::from(outcome.count >= 2) << lane;
        let enough = outcome.count == self.limits.max_solutions;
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

    /// Splits each of the lanes once, or in a dive several times.
    #[inline(always)]
    fn branch(&mut self, mut lanes: u32, choice: &mut Choice) {
        while lanes & self.live != 0 {
            for_lanes!(lane in lanes & self.live => {
                self.split(lane, choice.cells[lane].into(), choice.digits[lane]);
            });
            if self.pace.aim != Aim::Dive {
                return;
            }
            // After a dead end, a lane guesses once a round until it finds a solution.
            lanes &= self.rules.choose_another(self.isa, choice) & !self.pace.beyond(self.isa, 0);
        }
    }

    #[inline(always)]
    fn split(&mut self, lane: usize, cell: usize, preferred: u16) {
        let digits = self.stacks.top(lane)[cell];
        if digits & digits.wrapping_sub(1) == 0 {
            // The last sweep fixed this cell, and the next will judge it.
            return;
        }
        let outcome = &mut self.outcomes[self.owner[lane]];
        if outcome.guesses >= self.patience
            && (outcome.guesses >= self.limits.max_guesses || outcome.count < self.fruitful)
        {
            return self.give_up(lane);
        }
        outcome.guesses += 1;
        let digits = select_unpredictable(digits & preferred != 0, digits & preferred, digits);
        self.stacks.split(lane, cell, digits & digits.wrapping_neg());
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
