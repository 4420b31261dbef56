//! Whether one candidate has a braid of a given length.
//!
//! A *reason* is a set of singles from which something follows, under the assumption. The search keeps every minimal
//! reason why a candidate is placed or gone, smallest first. Reasons for all but one member of a group join into a
//! reason to place that one, and reasons for all of them are a braid. So singles that lead nowhere are never combined.

use super::position::{Position, Web};
use crate::hunt::allowance::Allowance;
use crate::simd::{Engine, Isa, Task};
use crate::values::{Error, ErrorKind};
use std::array::from_fn;

/// Stands for no candidate, and no bit.
const NONE: u16 = u16::MAX;

/// One bit for each single that this search has met.
#[derive(Clone, Copy)]
struct Reason<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Reason<WORDS> {
    #[inline(always)]
    fn join(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn holds_any(self, others: &[Self]) -> bool {
        others.iter().any(|other| (0..WORDS).fold(0, |beyond, word| beyond | other.0[word] & !self.0[word]) == 0)
    }
}

/// Most searches meet few singles, so each is first tried with narrow sets.
pub(super) struct Shortest {
    engine: Engine,
    narrow: Search<1>,
    middling: Search<3>,
    wide: Search<64>,
}

impl Shortest {
    pub fn new(engine: Engine) -> Self {
        Self { engine, narrow: Search::default(), middling: Search::default(), wide: Search::default() }
    }

    pub fn has_braid(
        &mut self,
        web: &Web,
        position: &Position,
        candidate: u16,
        length: u32,
        allowance: &mut Allowance<'_>,
    ) -> Result<bool, Error> {
        let question = Question { web, position, candidate, singles: length as usize - 1 };
        let mut answer = self.engine.enter(Asking(&mut self.narrow, question, allowance))?;
        if answer == Answer::TooWide {
            answer = self.engine.enter(Asking(&mut self.middling, question, allowance))?;
        }
        if answer == Answer::TooWide {
            answer = self.engine.enter(Asking(&mut self.wide, question, allowance))?;
        }
        match answer {
            Answer::TooWide => Err(Error::new(ErrorKind::Limit, "undecided: its braids draw on over 4,096 singles")),
            answer => Ok(answer == Answer::Braid),
        }
    }
}

#[derive(Clone, Copy)]
struct Question<'a> {
    web: &'a Web,
    position: &'a Position,
    candidate: u16,
    /// The most singles in a braid.
    singles: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Braid,
    NoBraid,
    TooWide,
}

/// The search runs as a task for the sake of the instruction that counts bits.
struct Asking<'a, 'b, const WORDS: usize>(&'a mut Search<WORDS>, Question<'a>, &'a mut Allowance<'b>);

impl<const WORDS: usize> Task for Asking<'_, '_, WORDS> {
    type Output = Result<Answer, Error>;

    #[inline(always)]
    fn run<I: Isa>(self, _: I) -> Self::Output {
        self.0.answer(self.1, self.2)
    }
}

#[derive(Clone)]
struct Reasons<const WORDS: usize> {
    placed: Vec<Reason<WORDS>>,
    gone: Vec<Reason<WORDS>>,
    bit: u16,
}

/// Reasons for the members of a group before `next`, but for one that may be `spared`.
#[derive(Clone, Copy)]
struct Partial<const WORDS: usize> {
    reason: Reason<WORDS>,
    next: usize,
    spared: u16,
}

#[derive(Default)]
struct Search<const WORDS: usize> {
    of: Vec<Reasons<WORDS>>,
    /// The candidates that have a reason or a bit.
    touched: Vec<u16>,
    bits: usize,
    /// For each group, the open members that have no reason to go.
    standing: Vec<u8>,
    /// By size, the singles that wait, each with a reason that does not yet count itself.
    waiting: Vec<Vec<(u16, Reason<WORDS>)>>,
    others: Vec<u16>,
    partials: Vec<Partial<WORDS>>,
}

impl<const WORDS: usize> Search<WORDS> {
    #[inline(always)]
    fn answer(&mut self, question: Question<'_>, allowance: &mut Allowance<'_>) -> Result<Answer, Error> {
        self.reset(question);
        self.waiting[0].push((question.candidate, Reason([0; WORDS])));
        for size in 0..=question.singles {
            while let Some((single, mut reason)) = self.waiting[size].pop() {
                allowance.guess(1)?;
                if size > 0 {
                    let Some(bit) = self.bit_of(single) else { return Ok(Answer::TooWide) };
                    reason.0[bit / 64] |= 1 << (bit % 64);
                }
                let known = &mut self.of[usize::from(single)].placed;
                if !reason.holds_any(known) {
                    known.push(reason);
                    if self.spread(question, single, reason) {
                        return Ok(Answer::Braid);
                    }
                }
            }
        }
        Ok(Answer::NoBraid)
    }

    fn reset(&mut self, question: Question<'_>) {
        for candidate in self.touched.drain(..) {
            let reasons = &mut self.of[usize::from(candidate)];
            reasons.placed.clear();
            reasons.gone.clear();
            reasons.bit = NONE;
        }
        let candidates = self.of.len().max(question.web.groups.len());
        self.of.resize(candidates, Reasons { placed: Vec::new(), gone: Vec::new(), bit: NONE });
        self.touched.push(question.candidate);
        self.bits = 0;
        self.standing.clone_from(&question.position.sizes);
        self.waiting.resize(self.waiting.len().max(question.singles + 1), Vec::new());
        self.waiting.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    fn bit_of(&mut self, single: u16) -> Option<usize> {
        let bit = &mut self.of[usize::from(single)].bit;
        if *bit == NONE {
            *bit = self.bits as u16;
            self.bits += 1;
            self.touched.push(single);
        }
        Some(usize::from(*bit)).filter(|&bit| bit < 64 * WORDS)
    }

    /// Takes the rivals of a single away, and tells whether that completes a braid.
    #[inline(always)]
    fn spread(&mut self, question: Question<'_>, single: u16, reason: Reason<WORDS>) -> bool {
        let Question { web, position, .. } = question;
        let filled = web.groups.of(single);
        for &rival in web.rivals.of(single) {
            let gone = &mut self.of[usize::from(rival)].gone;
            if !position.is_open(rival) || reason.holds_any(gone) {
                continue;
            }
            let is_first = gone.is_empty();
            gone.push(reason);
            if is_first {
                self.touched.push(rival);
            }
            for &group in web.groups.of(rival) {
                let standing = &mut self.standing[usize::from(group)];
                *standing -= u8::from(is_first);
                if *standing <= 1 && !filled.contains(&group) && self.combine(question, group, rival, reason) {
                    return true;
                }
            }
        }
        false
    }

    /// Joins a new reason for one member of a group with those of the others. Tells whether they can all be gone.
    #[inline(always)]
    fn combine(&mut self, question: Question<'_>, group: u16, member: u16, reason: Reason<WORDS>) -> bool {
        let mut spared = NONE;
        self.others.clear();
        for &other in question.web.members.of(group) {
            match other != member && question.position.is_open(other) {
                true if self.of[usize::from(other)].gone.is_empty() => spared = other,
                true => self.others.push(other),
                false => {}
            }
        }
        self.partials.clear();
        if spared == NONE || reason.size() < question.singles {
            self.partials.push(Partial { reason, next: 0, spared });
        }
        while let Some(Partial { reason, next, spared }) = self.partials.pop() {
            let Some(&other) = self.others.get(next) else {
                if spared == NONE {
                    return true;
                }
                self.waiting[reason.size() + 1].push((spared, reason));
                continue;
            };
            let (choices, next) = (&self.of[usize::from(other)].gone, next + 1);
            if reason.holds_any(choices) {
                self.partials.push(Partial { reason, next, spared });
                continue;
            }
            if spared == NONE && reason.size() < question.singles {
                self.partials.push(Partial { reason, next, spared: other });
            }
            let room = question.singles - usize::from(spared != NONE);
            for &choice in choices {
                let reason = reason.join(choice);
                if reason.size() <= room {
                    self.partials.push(Partial { reason, next, spared });
                }
            }
        }
        false
    }
}
