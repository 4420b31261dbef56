//! The search loop: propagate, then learn from a conflict or decide.

use super::analysis::Analysis;
use super::branching::Branching;
use super::clauses::{Clauses, Kind};
use super::formula::Formula;
use super::literal::{Literal, Reason};
use super::matching;
use super::schedule::Schedule;
use super::trail::Trail;
use crate::values::Shape;
use std::cmp::Reverse;

/// Why [`Learner::advance`] returned.
#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    /// One that it has not returned before.
    Solution(Vec<u8>),
    /// There is no further solution.
    Exhausted,
    /// It has made the guesses that it was allowed.
    Paused,
}

/// The search of one puzzle, which can be taken up again after each event.
pub struct Learner {
    trail: Trail,
    clauses: Clauses,
    analysis: Analysis,
    branching: Branching,
    schedule: Schedule,
    /// Room for the clause that is being made.
    clause: Vec<Literal>,
    conflicts: u64,
    solutions: u64,
    exhausted: bool,
}

impl Learner {
    /// From each cell's candidates. `None` if singles and matchings alone refute them.
    pub fn new(shape: &Shape, sets: &[u64]) -> Option<Self> {
        let mut root = Trail::new(Formula::new(shape, sets)?);
        if !matching::prune(&mut root) {
            return None;
        }
        // A second formula, without what the root has settled, has shorter lists.
        let trail = Trail::new(Formula::new(shape, &root.sets())?);
        let variables = trail.formula.variable_count();
        Some(Self {
            clauses: Clauses::new(variables),
            analysis: Analysis::new(variables),
            branching: Branching::new(&trail),
            schedule: Schedule::new(),
            trail,
            clause: Vec::new(),
            conflicts: 0,
            solutions: 0,
            exhausted: false,
        })
    }

    /// Each conflict counts as a guess, and so does each solution after the first.
    pub fn guesses(&self) -> u64 {
        self.conflicts + self.solutions.saturating_sub(1)
    }

    /// Searches on, but decides nothing more once it has made `max_guesses` in all.
    pub fn advance(&mut self, max_guesses: u64) -> Event {
        while !self.exhausted {
            if let Err(conflict) = self.clauses.propagate(&mut self.trail) {
                self.learn(conflict);
            } else if self.trail.is_complete() {
                return Event::Solution(self.take_solution());
            } else if self.guesses() >= max_guesses {
                return Event::Paused;
            } else if self.schedule.is_matching_due() {
                self.seek_shortage();
            } else if self.schedule.is_cull_due() {
                self.backtrack(0);
                self.clauses.cull(&self.trail, self.schedule.take_cull());
            } else if self.schedule.take_restart() {
                self.backtrack(0);
            } else {
                self.trail.decide(self.branching.choose(&self.trail));
            }
        }
        Event::Exhausted
    }

    fn backtrack(&mut self, level: u16) {
        self.clauses.backtrack(&mut self.trail, level);
    }

    fn learn(&mut self, conflict: Reason) {
        if self.trail.level() == 0 {
            self.exhausted = true;
            return;
        }
        self.analysis.learn(conflict, &self.trail, &mut self.clauses, &mut self.branching, &mut self.clause);
        self.assert_clause(Kind::Learnt);
        self.conflicts += 1;
        self.branching.end_conflict();
        self.schedule.end_conflict();
    }

    /// Goes back to the earliest level at which `self.clause` forces its first literal.
    fn assert_clause(&mut self, kind: Kind) {
        let (level, reason) = match self.clause[..] {
            [] => {
                self.exhausted = true;
                return;
            }
            [_] => (0, Reason::None),
            [_, second, ..] => (self.trail.origin(second).level, Reason::Clause(self.clauses.add(&self.clause, kind))),
        };
        self.backtrack(level);
        self.trail.assign(self.clause[0], reason);
    }

    /// Reads the solution and forbids it. The decisions lead to no other, so it is enough to forbid them.
    fn take_solution(&mut self) -> Vec<u8> {
        let solution = self.trail.sets().iter().map(|digit| digit.ilog2() as u8 + 1).collect();
        self.solutions += 1;
        self.clause.clear();
        self.clause.extend(self.trail.decisions().iter().rev().map(|&position| !self.trail.literals()[position]));
        self.assert_clause(Kind::Permanent);
        solution
    }

    /// Treats a failed matching as a conflict, at the level where it arose.
    fn seek_shortage(&mut self) {
        let shortage = matching::find_shortage(&self.trail);
        self.schedule.end_matching(shortage.is_some());
        let Some(mut clause) = shortage else { return };
        clause.sort_unstable_by_key(|&literal| Reverse(self.trail.origin(literal).position));
        self.backtrack(clause.first().map_or(0, |&newest| self.trail.origin(newest).level));
        if self.trail.level() == 0 {
            self.exhausted = true;
        } else if clause.len() == 1 {
            self.clause = clause;
            self.assert_clause(Kind::Learnt);
        } else {
            let conflict = Reason::Clause(self.clauses.add(&clause, Kind::Learnt));
            self.learn(conflict);
        }
    }
}
