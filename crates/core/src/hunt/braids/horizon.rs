//! Which candidates could have a short braid.
//!
//! Each candidate is assumed in a copy of its own, and a round places all the singles that the round before has left.
//! A braid of length n breaks its copy within n rounds, so few candidates need the exact search.

use super::position::{Position, Web};
use crate::hunt::allowance::Allowance;
use crate::hunt::copies::{COPIES, Copies};
use crate::simd::{Engine, Isa, Lanes, Task};
use crate::values::Error;

/// What each copy knows of one candidate.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Known {
    placed: Copies,
    /// It or a rival is placed.
    covered: Copies,
}

pub(super) struct Horizon {
    engine: Engine,
    /// `groups[n]` has the open members of every group of `n`.
    groups: Vec<Vec<u16>>,
    open: Vec<u16>,
    known: Vec<Known>,
}

impl Horizon {
    pub fn new(engine: Engine) -> Self {
        Self { engine, groups: Vec::new(), open: Vec::new(), known: Vec::new() }
    }

    /// Lists the candidates whose copies break within `rounds`, each after its round.
    pub fn find_suspects(
        &mut self,
        web: &Web,
        position: &Position,
        rounds: u32,
        suspects: &mut Vec<(u32, u16)>,
        allowance: &mut Allowance<'_>,
    ) -> Result<(), Error> {
        self.load(web, position);
        suspects.clear();
        for assumed in self.open.chunks(COPIES) {
            allowance.guess(assumed.len())?;
            self.known.clear();
            self.known.resize(web.groups.len(), Known::default());
            assumed.iter().enumerate().for_each(|(copy, &it)| self.known[usize::from(it)].placed.insert(copy));
            let mut broken = Copies::NONE;
            for round in 1..=rounds {
                let news = self.engine.enter(Round { groups: &self.groups, known: &mut self.known });
                suspects.extend((news.broken & !broken).iter().map(|copy| (round, assumed[copy])));
                broken = broken | news.broken;
                if !(news.moved & !broken).any() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn load(&mut self, web: &Web, position: &Position) {
        self.open.clear();
        self.open.extend(position.open());
        let largest = position.sizes.iter().max().map_or(0, |&size| usize::from(size));
        self.groups.resize(self.groups.len().max(largest + 1), Vec::new());
        self.groups.iter_mut().for_each(Vec::clear);
        let mut open = [0; 256];
        for (group, &size) in position.sizes.iter().enumerate().filter(|(_, size)| **size > 1) {
            // No branch asks whether a member is open, as none could be predicted.
            let mut filled = 0u8;
            for &member in web.members.of(group as u16) {
                open[usize::from(filled)] = member;
                filled += u8::from(position.is_open(member));
            }
            let same_size = &mut self.groups[usize::from(size)];
            match size {
                2 => same_size.extend_from_slice(&open[..2]),
                3 => same_size.extend_from_slice(&open[..3]),
                _ => same_size.extend_from_slice(&open[..size.into()]),
            }
        }
    }
}

#[derive(Default)]
struct News {
    broken: Copies,
    moved: Copies,
}

struct Round<'a> {
    groups: &'a [Vec<u16>],
    known: &'a mut [Known],
}

impl Task for Round<'_> {
    type Output = News;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> News {
        let mut news = News::default();
        for part in 0..Copies::WORDS / I::LANES {
            let (start, none) = (part * I::LANES, isa.splat(0));
            let mut slice = Slice { isa, known: self.known, start, broken: none, moved: none };
            slice.visit::<false>(self.groups);
            slice.visit::<true>(self.groups);
            slice.broken.store(&mut news.broken.0[start..]);
            slice.moved.store(&mut news.moved.0[start..]);
        }
        news
    }
}

/// As many copies as fill a vector.
struct Slice<'a, I: Isa> {
    isa: I,
    known: &'a mut [Known],
    start: usize,
    broken: I::Vector,
    moved: I::Vector,
}

impl<I: Isa> Slice<'_, I> {
    /// The common sizes get loops of known length.
    #[inline(always)]
    fn visit<const PLACES: bool>(&mut self, groups: &[Vec<u16>]) {
        for (size, members) in groups.iter().enumerate().skip(2) {
            match size {
                2 => self.visit_size::<PLACES>(members, 2),
                3 => self.visit_size::<PLACES>(members, 3),
                4 => self.visit_size::<PLACES>(members, 4),
                5 => self.visit_size::<PLACES>(members, 5),
                _ => self.visit_size::<PLACES>(members, size),
            }
        }
    }

    #[inline(always)]
    fn visit_size<const PLACES: bool>(&mut self, members: &[u16], size: usize) {
        for group in members.chunks_exact(size) {
            if PLACES { self.place_last(group) } else { self.cover(group) }
        }
    }

    #[inline(always)]
    fn cover(&mut self, group: &[u16]) {
        let mut any = self.isa.splat(0);
        for &member in group {
            let placed = self.isa.load(&self.known[usize::from(member)].placed.0[self.start..]);
            self.broken = self.broken | any & placed;
            any = any | placed;
        }
        for &member in group {
            let covered = &mut self.known[usize::from(member)].covered.0[self.start..];
            (self.isa.load(covered) | any).store(covered);
        }
    }

    #[inline(always)]
    fn place_last(&mut self, group: &[u16]) {
        let all = self.isa.splat(u16::MAX);
        let (mut none_left, mut one_at_most, mut any_placed) = (all, all, self.isa.splat(0));
        for &member in group {
            let known = &self.known[usize::from(member)];
            let covered = self.isa.load(&known.covered.0[self.start..]);
            one_at_most = none_left | one_at_most & covered;
            none_left = none_left & covered;
            any_placed = any_placed | self.isa.load(&known.placed.0[self.start..]);
        }
        self.broken = self.broken | none_left.without(any_placed);
        self.moved = self.moved | one_at_most.without(none_left);
        for &member in group {
            let known = &mut self.known[usize::from(member)];
            let last = one_at_most.without(self.isa.load(&known.covered.0[self.start..]));
            let placed = &mut known.placed.0[self.start..];
            (self.isa.load(placed) | last).store(placed);
        }
    }
}
