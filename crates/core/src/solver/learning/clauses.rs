//! The learnt clauses: two watched literals each, and a periodic cull.

use super::literal::{Literal, Reason};
use super::trail::Trail;

// A clause is these words, then its literals. The first two literals are watched.
const LENGTH: usize = 0;
const KIND: usize = 1;
const LAST_USED: usize = 2;
const HEADER: usize = 3;

/// Added to each age, so that a clause is not kept just for being new.
const LEAST_AGE: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Rules out a solution that was found.
    Permanent,
    /// Follows from the rules and the permanent clauses, so it may be forgotten.
    Learnt,
}

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it holds, the clause need not be read.
    blocker: Literal,
    clause: u32,
}

pub struct Clauses {
    words: Vec<u32>,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// How much of the trail the clauses have seen.
    propagated: usize,
    /// How many clauses were added, which serves as a clock.
    now: u32,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { words: Vec::new(), watches: vec![Vec::new(); 2 * variables], propagated: 0, now: 0 }
    }

    /// Adds a clause of two literals or more, all false and newest first.
    pub fn add(&mut self, literals: &[Literal], kind: Kind) -> u32 {
        self.now = self.now.wrapping_add(1);
        self.store(literals.iter().copied(), kind as u32, self.now)
    }

    fn store(&mut self, literals: impl Iterator<Item = Literal>, kind: u32, last_used: u32) -> u32 {
        let start = self.words.len();
        self.words.extend([0, kind, last_used]);
        self.words.extend(literals.map(|literal| literal.0));
        self.words[start + LENGTH] = (self.words.len() - start - HEADER) as u32;
        let clause = u32::try_from(start).expect("the clauses take less than 16 GB");
        let [first, second] = [0, 1].map(|index| Literal(self.words[start + HEADER + index]));
        self.watches[first.index()].push(Watch { blocker: second, clause });
        self.watches[second.index()].push(Watch { blocker: first, clause });
        clause
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> impl Iterator<Item = Literal> {
        let words = &self.words[clause as usize..];
        words[HEADER..][..words[LENGTH] as usize].iter().map(|&word| Literal(word))
    }

    /// Notes that a clause took part in a conflict.
    #[inline]
    pub fn note_use(&mut self, clause: u32) {
        self.words[clause as usize + LAST_USED] = self.now;
    }

    /// Takes the trail back to a level.
    pub fn backtrack(&mut self, trail: &mut Trail, level: u16) {
        trail.backtrack(level);
        self.propagated = self.propagated.min(trail.literals().len());
    }

    /// Follows singles and clauses to the end, the cheap singles first. Fails with a group or clause that is false.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Reason> {
        trail.place_singles()?;
        while let Some(&literal) = trail.literals().get(self.propagated) {
            self.propagated += 1;
            if self.watches[(!literal).index()].is_empty() {
                continue;
            }
            let mut watches = std::mem::take(&mut self.watches[(!literal).index()]);
            let result = self.visit(&mut watches, !literal, trail);
            self.watches[(!literal).index()] = watches;
            result?;
            trail.place_singles()?;
        }
        Ok(())
    }

    /// Finds each clause that watches a false literal another to watch, or else asserts its last one.
    #[inline(always)]
    fn visit(&mut self, watches: &mut Vec<Watch>, falsified: Literal, trail: &mut Trail) -> Result<(), Reason> {
        let mut kept = 0;
        for next in 0..watches.len() {
            let Watch { blocker, clause } = watches[next];
            watches[kept] = Watch { blocker, clause };
            kept += 1;
            if trail.value(blocker) > 0 {
                continue;
            }
            let (header, rest) = self.words[clause as usize..].split_at_mut(HEADER);
            let (watched, others) = rest[..header[LENGTH] as usize].split_at_mut(2);
            let partner = Literal(watched[0] ^ watched[1] ^ falsified.0);
            if trail.value(partner) > 0 {
                watches[kept - 1].blocker = partner;
                continue;
            }
            match others.iter_mut().find(|word| trail.value(Literal(**word)) >= 0) {
                Some(&mut word) if trail.value(Literal(word)) > 0 => watches[kept - 1].blocker = Literal(word),
                Some(word) => {
                    (watched[0], watched[1]) = (partner.0, *word);
                    self.watches[*word as usize].push(Watch { blocker: partner, clause });
                    *word = falsified.0;
                    kept -= 1;
                }
                None if trail.value(partner) == 0 => trail.assign(partner, Reason::Clause(clause)),
                None => {
                    watches.drain(kept..=next);
                    return Err(Reason::Clause(clause));
                }
            }
        }
        watches.truncate(kept);
        Ok(())
    }

    /// Forgets all learnt clauses but the `keep` most promising. The trail must be at the root, and propagated.
    pub fn cull(&mut self, trail: &Trail, keep: usize) {
        let old = std::mem::take(&mut self.words);
        let (mut clauses, mut rest) = (Vec::new(), old.as_slice());
        while !rest.is_empty() {
            let clause;
            (clause, rest) = rest.split_at(HEADER + rest[LENGTH] as usize);
            if clause[HEADER..].iter().all(|&word| trail.value(Literal(word)) <= 0) {
                clauses.push(clause);
            }
        }
        // Length foretells a clause's use here better than its number of decision levels does.
        clauses.sort_by_cached_key(|clause| {
            let age = u64::from(self.now.wrapping_sub(clause[LAST_USED])) + LEAST_AGE;
            (clause[KIND], age * u64::from(clause[LENGTH]).pow(2))
        });
        let permanent = clauses.partition_point(|clause| clause[KIND] == Kind::Permanent as u32);
        self.watches.iter_mut().for_each(Vec::clear);
        self.words.reserve(old.len());
        for clause in clauses.into_iter().take(permanent + keep) {
            let open = clause[HEADER..].iter().map(|&word| Literal(word)).filter(|&literal| trail.value(literal) == 0);
            self.store(open, clause[KIND], clause[LAST_USED]);
        }
    }
}
