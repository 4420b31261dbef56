//! From a conflict to a short clause that rules out its cause.

use super::branching::Branching;
use super::clauses::Clauses;
use super::literal::{Literal, Reason};
use super::trail::Trail;

/// How far back to follow reasons when shortening a clause.
const DEEPEST: u32 = 8;

/// A set of positions in the trail.
struct Positions(Vec<u64>);

impl Positions {
    #[inline]
    fn insert(&mut self, position: usize) {
        self.0[position / 64] |= 1 << (position % 64);
    }

    #[inline]
    fn contains(&self, position: usize) -> bool {
        self.0[position / 64] >> (position % 64) & 1 == 1
    }

    #[inline]
    fn last_before(&self, position: usize) -> Option<usize> {
        let mut index = position / 64;
        let mut word = self.0[index] & !(u64::MAX << (position % 64));
        while word == 0 {
            index = index.checked_sub(1)?;
            word = self.0[index];
        }
        Some(64 * index + word.ilog2() as usize)
    }
}

pub struct Analysis {
    /// The assignments that led to the conflict.
    involved: Positions,
    /// Those that the clause is known to imply, and those that it is known not to.
    implied: Positions,
    needed: Positions,
    /// For each level, whether the clause has a literal of it.
    has_level: Vec<bool>,
}

/// Whether `test` holds for each variable of a reason. That of a group or clause includes the variable that it set.
#[inline(always)]
fn all_causes(reason: Reason, trail: &Trail, clauses: &Clauses, mut test: impl FnMut(Literal) -> bool) -> bool {
    match reason {
        Reason::None => false,
        Reason::Rival(variable) => test(Literal::struck(variable as usize)),
        Reason::LastOf(group) => {
            trail.formula.members(group as usize).iter().all(|&member| test(Literal::placed(member.into())))
        }
        Reason::Clause(clause) => clauses.literals(clause).all(test),
    }
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        let none = || Positions(vec![0; variables / 64 + 1]);
        Self { involved: none(), implied: none(), needed: none(), has_level: Vec::new() }
    }

    /// Writes a clause that is false now, newest literal first. Only that one is of the current level, which must be
    /// above the root and have a part in the conflict.
    pub fn learn(
        &mut self,
        conflict: Reason,
        trail: &Trail,
        clauses: &mut Clauses,
        branching: &mut Branching,
        clause: &mut Vec<Literal>,
    ) {
        let turning_point = self.resolve(conflict, trail, clauses, branching);
        clause.clear();
        clause.push(!trail.literals()[turning_point]);
        self.has_level.clear();
        self.has_level.resize(trail.level().into(), false);
        self.has_level[0] = true;
        let mut position = turning_point;
        while let Some(earlier) = self.involved.last_before(position).filter(|&at| at >= trail.decisions()[0]) {
            position = earlier;
            let literal = trail.literals()[position];
            branching.bump(literal.variable());
            self.has_level[usize::from(trail.origin(literal).level)] = true;
            clause.push(!literal);
        }
        self.shorten(clause, trail, clauses);
        merge_strikes(clause, trail);
    }

    /// Replaces the current level's assignments by their causes, newest first, until one is left: the first unique
    /// implication point. Returns its position.
    fn resolve(&mut self, conflict: Reason, trail: &Trail, clauses: &mut Clauses, branching: &mut Branching) -> usize {
        self.involved.0.fill(0);
        let level_start = trail.decisions()[usize::from(trail.level()) - 1];
        let (mut reason, mut position) = (conflict, trail.literals().len());
        loop {
            if let Reason::Clause(clause) = reason {
                clauses.note_use(clause);
            }
            all_causes(reason, trail, clauses, |cause| {
                self.involved.insert(trail.origin(cause).position.into());
                true
            });
            position = self.involved.last_before(position).expect("the level has a part in the conflict");
            let literal = trail.literals()[position];
            branching.bump(literal.variable());
            if self.involved.last_before(position).is_none_or(|earlier| earlier < level_start) {
                return position;
            }
            reason = trail.origin(literal).reason;
        }
    }

    /// Drops the literals that the others imply.
    fn shorten(&mut self, clause: &mut Vec<Literal>, trail: &Trail, clauses: &Clauses) {
        self.implied.0.copy_from_slice(&self.involved.0);
        self.needed.0.fill(0);
        let mut kept = 1;
        for index in 1..clause.len() {
            let literal = clause[index];
            clause[kept] = literal;
            kept += usize::from(!self.are_causes_implied(literal, trail, clauses, DEEPEST));
        }
        clause.truncate(kept);
    }

    fn are_causes_implied(&mut self, literal: Literal, trail: &Trail, clauses: &Clauses, depth: u32) -> bool {
        all_causes(
            trail.origin(literal).reason,
            trail,
            clauses,
            #[inline(always)]
            |cause| {
                let origin = trail.origin(cause);
                let position = usize::from(origin.position);
                if self.implied.contains(position) | (origin.level == 0) | (cause.variable() == literal.variable()) {
                    return true;
                }
                if self.needed.contains(position) | !self.has_level[usize::from(origin.level)] | (depth == 0) {
                    return false;
                }
                let implied = self.are_causes_implied(cause, trail, clauses, depth - 1);
                if implied { &mut self.implied } else { &mut self.needed }.insert(position);
                implied
            },
        )
    }
}

/// Where one placement struck out several literals, names the placement instead. The clause says a little less, but
/// is half as long.
fn merge_strikes(clause: &mut Vec<Literal>, trail: &Trail) {
    let (mut kept, mut next) = (0, 0);
    while let Some(&literal) = clause.get(next) {
        let reason = trail.origin(literal).reason;
        let run = clause[next..].iter().take_while(|&&other| trail.origin(other).reason == reason).count();
        (clause[kept], next) = match reason {
            Reason::Rival(placed) if run > 1 => (Literal::struck(placed as usize), next + run),
            _ => (literal, next + 1),
        };
        kept += 1;
    }
    clause.truncate(kept);
}
