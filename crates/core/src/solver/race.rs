//! The lanes and clause learning take turns at one puzzle, and the first to finish gives the answer.
//!
//! Neither loses its work at a turn: clause learning runs inside the lanes' poll. Turns are measured in work and never
//! in time, so the result does not depend on the clock.

use super::in_lanes::{InLanes, Order, Outcomes, Patience};
use super::lanes::Visitor;
use super::learning::{Event, Learner};
use crate::values::{Limits, Outcome, Shape, Status};
use std::{cell::RefCell, ops::ControlFlow};

/// A listing remembers this many solutions, so as to show none twice. Beyond them, it is left to the lanes.
pub const REMEMBERED: u64 = 8192;
/// Lanes that have this many solutions, and more than clause learning has, are in the lead.
const FRUITFUL: u64 = 16;
/// Clause learning's turns are this many times shorter while the lanes lead.
const HANDICAP: u64 = 64;
/// Each turn of clause learning is longer than the last by this part, up to the longest.
const GROWTH: u64 = 32;
/// The guesses of clause learning between two looks at the stop check: a few milliseconds.
const GUESSES_PER_POLL: u64 = 128;

/// How the two searches share the time on one kind of puzzle.
#[derive(Clone, Copy, PartialEq)]
pub struct Pace {
    /// The lanes first try the whole batch, for about as long a puzzle as clause learning needs to get going.
    pub head_start: Patience,
    /// The guesses of clause learning, for each poll of the lanes.
    first_turn: u64,
    longest_turn: u64,
    /// Of a budget of guesses, the lanes leave it one in so many.
    budget_share: u64,
}

impl Pace {
    /// The hardest known grids need far fewer guesses. What is left is sparse, with a contradiction that lies deep.
    pub const GRIDS: Self = Self {
        head_start: Patience { guesses: 8192, fruitful: FRUITFUL },
        first_turn: 512,
        longest_turn: 1024,
        budget_share: 2,
    };

    /// Clause learning prunes little on a hard 9x9 with pencilmarks, so here the lanes get most of the time.
    const PENCILMARKS: Self = Self {
        head_start: Patience { guesses: 2048, fruitful: FRUITFUL },
        first_turn: 16,
        longest_turn: 128,
        budget_share: HANDICAP,
    };

    pub fn of(shape: &Shape, has_pencilmarks: bool) -> Self {
        if shape.is_classic() {
            return if has_pencilmarks { Self::PENCILMARKS } else { Self::GRIDS };
        }
        if !shape.rules().is_empty() {
            // Clause learning knows no further rules, so what the head start leaves goes to a search of its own.
            return Self { head_start: Patience { guesses: 1 << 20, fruitful: FRUITFUL }, ..Self::GRIDS };
        }
        let head_start = Patience { guesses: (1 << 17) / shape.cell_count() as u64, fruitful: REMEMBERED };
        Self { head_start, first_turn: 4096, longest_turn: 8192, budget_share: 2 }
    }
}

/// One puzzle, and what is asked about it.
pub struct Race<'a, 'v> {
    pub shape: &'a Shape,
    /// Each cell's candidates.
    pub sets: &'a [u64],
    pub limits: Limits,
    /// Sees a solution once for each search that finds it.
    pub visitor: Option<Visitor<'v>>,
    pub stop: Option<&'a dyn Fn() -> bool>,
}

impl Race<'_, '_> {
    /// For a puzzle that is too large for a lane. Also returns whether the stop check or the visitor ended the search.
    pub fn run_without_lanes(self) -> (Outcome<Vec<u8>>, bool) {
        let max_guesses = self.limits.max_guesses;
        let mut state = State::new(self, 0);
        state.poll();
        state.learn(max_guesses, u64::MAX);
        (state.learnt, state.stopped)
    }

    /// Finishes a puzzle that the head start left undecided. Also returns whether it was stopped.
    pub fn run(self, lanes: &mut InLanes, pace: Pace, head_start: Outcome<&[u8]>) -> (Outcome<Vec<u8>>, bool) {
        let (shape, limits) = (self.shape, self.limits);
        let sets = Vec::from_iter(self.sets.iter().map(|&set| set as u16));
        let budget = limits.max_guesses - head_start.guesses;
        let mut state = State::new(self, head_start.count);
        state.turn = pace.first_turn;
        let share = if state.lanes_lead() { HANDICAP } else { pace.budget_share };
        if !state.lanes_lead() {
            state.take_turn(pace, budget);
        }

        let mut in_lanes = Outcome::undecided(Vec::new());
        if !state.is_over() && state.learnt.guesses < budget {
            let allowance = state.learnt.guesses + (budget - state.learnt.guesses) / share;
            let (state, mut outcomes) = (RefCell::new(&mut state), Outcomes::default());
            let order = Order {
                limits: limits.with_max_guesses(budget - allowance),
                patience: Patience::ENDLESS,
                visitor: Some(&mut |cells| state.borrow_mut().note_from_lanes(cells)),
                poll: Some(&|| state.borrow_mut().take_turn(pace, allowance)),
            };
            lanes.search(shape, &sets, order, &mut outcomes);
            let outcome = outcomes.get(shape, 0);
            in_lanes = outcome.with_cells(outcome.cells.to_vec());
        }
        if in_lanes.status == Status::Undecided && !state.is_over() {
            state.learn(budget - in_lanes.guesses, state.room_for_solutions());
        }

        let guesses = head_start.guesses + in_lanes.guesses + state.learnt.guesses;
        let outcomes = [head_start.with_cells(head_start.cells.to_vec()), state.learnt, in_lanes];
        let best = outcomes.into_iter().max_by_key(|outcome| (outcome.status != Status::Undecided, outcome.count));
        (Outcome { guesses, ..best.expect("there are three") }, state.stopped)
    }
}

struct State<'a, 'v> {
    race: Race<'a, 'v>,
    /// Made at its first turn.
    learner: Option<Learner>,
    learnt: Outcome<Vec<u8>>,
    /// The guesses of its next turn.
    turn: u64,
    /// The solutions that the lanes found in the head start, and since.
    head_start_count: u64,
    lanes_count: u64,
    /// Whether the stop check or the visitor has ended the race.
    stopped: bool,
}

impl<'a, 'v> State<'a, 'v> {
    fn new(race: Race<'a, 'v>, head_start_count: u64) -> Self {
        let learnt = Outcome::undecided(Vec::new());
        Self { race, learner: None, learnt, turn: 0, head_start_count, lanes_count: 0, stopped: false }
    }

    fn is_over(&self) -> bool {
        self.stopped || self.learnt.status != Status::Undecided
    }

    /// Both searches must find the same solutions, so their counts show which is further on.
    fn lanes_lead(&self) -> bool {
        self.lanes_count.max(self.head_start_count) >= FRUITFUL.max(self.learnt.count + 1)
    }

    /// How many more solutions clause learning may find. It keeps a clause for each, so a long count is for the lanes.
    fn room_for_solutions(&self) -> u64 {
        if self.race.visitor.is_none() && !self.lanes_lead() {
            return u64::MAX;
        }
        REMEMBERED.saturating_sub(self.head_start_count + self.lanes_count + self.learnt.count)
    }

    fn note_from_lanes(&mut self, cells: &[u8]) -> ControlFlow<()> {
        self.lanes_count += 1;
        self.show(cells);
        if self.stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn show(&mut self, cells: &[u8]) {
        self.stopped |= self.race.visitor.as_mut().is_some_and(|visitor| visitor(cells).is_break());
    }

    fn poll(&mut self) {
        self.stopped |= self.race.stop.is_some_and(|stop| stop());
    }

    /// One turn of clause learning, which may make `allowance` guesses in all. Returns whether the race is over.
    fn take_turn(&mut self, pace: Pace, allowance: u64) -> bool {
        self.poll();
        let guesses = if self.lanes_lead() { self.turn.div_ceil(HANDICAP) } else { self.turn };
        self.turn = (self.turn + self.turn.div_ceil(GROWTH)).min(pace.longest_turn);
        // Where solutions lie thick, the lanes should get their chance to take the lead.
        let solutions = (FRUITFUL + self.learnt.count).min(self.room_for_solutions());
        self.learn(allowance.min(self.learnt.guesses + guesses), solutions);
        self.is_over()
    }

    /// Runs clause learning until it has made `max_guesses` in all, or has found `solutions` more.
    fn learn(&mut self, max_guesses: u64, mut solutions: u64) {
        let Race { shape, sets, limits, .. } = self.race;
        while solutions > 0 && !self.is_over() {
            self.learner = self.learner.take().or_else(|| Learner::new(shape, sets));
            let Some(learner) = &mut self.learner else { return self.learnt.conclude(limits) };
            let event = learner.advance(max_guesses.min(learner.guesses() + GUESSES_PER_POLL));
            // One guess can lead to several conflicts in a row.
            self.learnt.guesses = learner.guesses().min(max_guesses);
            match event {
                Event::Exhausted => return self.learnt.conclude(limits),
                Event::Paused if self.learnt.guesses == max_guesses => return,
                Event::Paused => {}
                Event::Solution(cells) => {
                    solutions -= 1;
                    self.show(&cells);
                    self.learnt.count += 1;
                    if self.learnt.count == 1 {
                        self.learnt.cells = cells;
                    }
                    if self.learnt.count >= limits.max_solutions {
                        return self.learnt.conclude(limits);
                    }
                }
            }
            self.poll();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Engine;
    use crate::values::Puzzle;
    use std::collections::HashSet;

    const FEW: &str = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";
    const MANY: &str = ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.";

    /// The outcome of a race after an empty head start, with how many solutions were shown, and how many differed.
    fn raced(text: &str, limits: Limits) -> (Outcome<Vec<u8>>, usize, usize) {
        let cells = Vec::from_iter(text.bytes().map(|symbol| symbol.saturating_sub(b'0')));
        let (puzzle, mut shown) = (Puzzle::new(Shape::CLASSIC, cells).unwrap(), Vec::new());
        let sets = Vec::from_iter((0..81).map(|cell| puzzle.candidates(cell)));
        let mut keep = |cells: &[u8]| {
            assert_eq!(super::super::check(&puzzle, cells), Ok(()));
            shown.push(cells.to_vec());
            ControlFlow::Continue(())
        };
        let race = Race { shape: &Shape::CLASSIC, sets: &sets, limits, visitor: Some(&mut keep), stop: None };
        let (outcome, stopped) = race.run(&mut InLanes::new(Engine::best()), Pace::GRIDS, Outcome::undecided(&[]));
        assert!(!stopped);
        (outcome, shown.len(), HashSet::<_>::from_iter(shown).len())
    }

    #[test]
    fn clause_learning_can_win_in_its_first_turn() {
        let (outcome, shown, _) = raced(FEW, Limits::UNIQUE);
        assert_eq!((outcome.status, outcome.count, outcome.capped, shown), (Status::Multiple, 2, true, 2));
    }

    #[test]
    fn the_lanes_take_the_lead_where_solutions_lie_thick() {
        for (text, solutions) in [(FEW, 32), (MANY, 10_106)] {
            let (outcome, shown, distinct) = raced(text, Limits::ALL);
            assert_eq!((outcome.status, outcome.count, distinct), (Status::Multiple, solutions as u64, solutions));
            assert!((FRUITFUL as usize..200).contains(&(shown - distinct)), "{shown} shown");
        }
    }

    #[test]
    fn both_searches_together_spend_exactly_the_budget() {
        for budget in [1, 2, 15, 16, 17, 100, 1000, 3000] {
            let (outcome, ..) = raced(MANY, Limits::ALL.with_max_guesses(budget));
            assert_eq!((outcome.status, outcome.guesses), (Status::Undecided, budget));
        }
    }
}
