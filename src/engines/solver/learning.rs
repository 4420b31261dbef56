//! Clause learning, for the puzzles that are too large for a lane or too hard for plain search.

use super::deduction::Deducer;
use super::driver::StopCheck;
use super::lanes::Visitor;
use crate::values::{Limits, Outcome, Puzzle};
use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

/// Ends a search when its budget is spent or the caller says so.
struct Budget<'a> {
    conflicts: u64,
    max_conflicts: u64,
    stop: Option<&'a StopCheck>,
    stopped: bool,
}

impl Callbacks for Budget<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts += 1;
            self.stopped |= self.conflicts.is_multiple_of(64) && self.stop.is_some_and(|stop| stop());
        }
    }

    fn stop(&self) -> bool {
        self.stopped || self.conflicts >= self.max_conflicts
    }
}

/// One variable for each candidate of each cell that singles leave open.
struct Formula<'a> {
    sat: batsat::Solver<Budget<'a>>,
    sets: Vec<u64>,
    /// For each open cell, the literals of its candidates in ascending order.
    literals: Vec<Vec<Lit>>,
}

impl<'a> Formula<'a> {
    fn new(sets: Vec<u64>, units: &[Vec<usize>], budget: Budget<'a>) -> Self {
        let mut sat = batsat::Solver::new(SolverOpts::default(), budget);
        let open_digits = |set: u64| if set.is_power_of_two() { 0 } else { set.count_ones() };
        let mut variables = |count| (0..count).map(|_| Lit::new(sat.new_var_default(), true)).collect();
        let literals: Vec<Vec<Lit>> = sets.iter().map(|&set| variables(open_digits(set))).collect();
        let mut formula = Self { sat, sets, literals: literals.clone() };
        for cell in literals {
            formula.exactly_one(cell);
        }
        for unit in units {
            for bit in 0..unit.len() {
                formula.exactly_one(unit.iter().filter_map(|&cell| formula.literal(cell, 1 << bit)).collect());
            }
        }
        formula
    }

    fn literal(&self, cell: usize, digit: u64) -> Option<Lit> {
        let rank = (self.sets[cell] & (digit - 1)).count_ones() as usize;
        self.literals[cell].get(rank).copied().filter(|_| self.sets[cell] & digit != 0)
    }

    /// No literals means that singles have already met the constraint.
    fn exactly_one(&mut self, mut literals: Vec<Lit>) {
        let mut pair = Vec::with_capacity(2);
        for (index, &first) in literals.iter().enumerate() {
            for &second in &literals[..index] {
                pair.clear();
                pair.extend([!first, !second]);
                self.sat.add_clause_reuse(&mut pair);
            }
        }
        if !literals.is_empty() {
            self.sat.add_clause_reuse(&mut literals);
        }
    }

    fn solution(&self) -> Vec<u8> {
        let holds = |cell, digit| self.literal(cell, digit).is_none_or(|lit| self.sat.value_lit(lit) == lbool::TRUE);
        let digit_of = |(cell, &set)| Deducer::digits(set).find(|&digit| holds(cell, digit)).expect("one per cell");
        self.sets.iter().enumerate().map(digit_of).map(|digit| digit.ilog2() as u8 + 1).collect()
    }

    fn forbid(&mut self, solution: &[u8]) {
        let chosen = solution.iter().enumerate().filter_map(|(cell, digit)| self.literal(cell, 1 << (digit - 1)));
        let mut clause = chosen.map(|lit| !lit).collect();
        self.sat.add_clause_reuse(&mut clause);
    }
}

/// Each conflict counts as a guess, and so does each solution after the first. Also returns whether `stop` or the
/// visitor ended the search.
pub fn search(
    puzzle: &Puzzle,
    limits: Limits,
    visitor: Visitor<'_>,
    stop: Option<&StopCheck>,
) -> (Outcome<Vec<u8>>, bool) {
    let mut outcome = Outcome::undecided(Vec::new());
    let mut deducer = Deducer::new(puzzle.shape());
    let Some(sets) = deducer.start(puzzle) else {
        outcome.conclude(limits);
        return (outcome, false);
    };
    let max_conflicts = if Deducer::branch_cell(&sets).is_some() { limits.max_guesses } else { u64::MAX };
    let mut formula = Formula::new(sets, deducer.units(), Budget { conflicts: 0, max_conflicts, stop, stopped: false });
    let finished = loop {
        let verdict = formula.sat.solve_limited(&[]);
        if verdict != lbool::TRUE {
            break verdict == lbool::FALSE;
        }
        let solution = formula.solution();
        formula.forbid(&solution);
        outcome.count += 1;
        let budget = formula.sat.cb_mut();
        budget.stopped |= visitor(&solution).is_break() || stop.is_some_and(|stop| stop());
        budget.conflicts += u64::from(outcome.count > 1);
        if outcome.count == 1 {
            outcome.cells = solution;
        }
        if outcome.count >= limits.max_solutions || budget.stopped {
            break outcome.count >= limits.max_solutions;
        }
    };
    outcome.guesses = formula.sat.cb().conflicts.min(limits.max_guesses);
    if finished {
        outcome.conclude(limits);
    }
    (outcome, formula.sat.cb().stopped)
}
