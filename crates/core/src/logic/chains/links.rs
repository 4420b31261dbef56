//! The strong links of a grid, and all that static chains reach along them.
//!
//! This is plain set arithmetic. It tells which chains exist, so that only those are traced.

use super::frame::{Frame, Mask};
use super::set::Set;
use super::web::{CELL, Marks, Web};

/// Which links a static chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// Those within one digit.
    X,
    /// Any weak link, and strong links within cells.
    Y,
    Mixed,
}

impl Pass {
    /// The kinds of group that give strong links, as a set.
    #[inline(always)]
    pub fn strong_kinds(self) -> u64 {
        match self {
            Pass::X => 0b1111 ^ 1 << CELL,
            Pass::Y => 1 << CELL,
            Pass::Mixed => 0b1111,
        }
    }

    /// By candidate: what its going on switches off.
    #[inline(always)]
    pub fn rivals<G: Frame, const W: usize>(self, web: &Web<G, W>) -> &[Set<W>] {
        if self == Pass::X { &web.peers } else { &web.rivals }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Links<const W: usize> {
    /// The candidates that have a strong link.
    pub linked: Set<W>,
    /// By linked candidate: all that goes off if it does.
    pub after_off: Vec<Set<W>>,
    /// The candidates that switch themselves off.
    pub victims: Set<W>,
    /// By candidate: all that goes off if it goes on. Only multiple chains fill it.
    after_on: Vec<Set<W>>,
}

impl<const W: usize> Links<W> {
    pub fn survey<G: Frame>(&mut self, web: &Web<G, W>, marks: &Marks<G, W>, pass: Pass) {
        let [pairs, _] = web.census(&marks.places, &web.frame.no_places());
        self.after_off.clear();
        self.after_off.resize(web.candidates.len(), Set::EMPTY);
        web.fast(
            #[inline(always)]
            || {
                let (rivals, after_off, mut linked) = (pass.rivals(web), &mut self.after_off[..], Set::EMPTY);
                for group in pairs {
                    if pass.strong_kinds() >> web.frame.kind_of(group) & 1 == 1 {
                        let places = marks.places[group];
                        let (first, second) = (web.first(group, places), web.first(group, places.rest()));
                        after_off[first] |= rivals[second] & marks.alive;
                        after_off[second] |= rivals[first] & marks.alive;
                        linked |= web.sets[group];
                    }
                }
                self.linked = linked & marks.alive;
                self.victims = close(web, rivals, after_off, self.linked);
            },
        );
    }

    /// Calls `visit` with each group whose candidates all switch some others off, and with those others.
    ///
    /// The survey must be of [`Pass::Mixed`].
    pub fn multiple<G: Frame>(&mut self, web: &Web<G, W>, marks: &Marks<G, W>, mut visit: impl FnMut(usize, Set<W>)) {
        self.after_on.clone_from(&web.rivals);
        web.fast(
            #[inline(always)]
            || {
                let after_on = &mut self.after_on[..];
                for candidate in self.linked {
                    let after_off = self.after_off[candidate];
                    for rival in web.rivals_in_order(candidate, &marks.places) {
                        after_on[rival] |= after_off;
                    }
                }
                for (group, &places) in marks.places[..web.frame.group_count()].iter().enumerate() {
                    if places == G::Mask::NONE {
                        continue;
                    }
                    let mut common = marks.alive;
                    for candidate in web.members(group, places) {
                        common &= after_on[candidate];
                    }
                    if !common.is_empty() {
                        visit(group, common);
                    }
                }
            },
        );
    }
}

/// Extends `after_off` from one link to any number, and returns the victims.
#[inline(always)]
fn close<G: Frame, const W: usize>(
    web: &Web<G, W>,
    rivals: &[Set<W>],
    after_off: &mut [Set<W>],
    linked: Set<W>,
) -> Set<W> {
    let (mut victims, mut closed) = (Set::EMPTY, Set::EMPTY);
    for candidate in linked {
        let itself = web.alone[candidate];
        let (mut reached, mut followed) = (after_off[candidate], itself);
        let mut waiting = (reached & linked) - followed;
        while !waiting.is_empty() {
            followed |= waiting;
            for next in waiting {
                reached |= after_off[next];
                // Whatever a closed candidate reaches is in its set already.
                if closed.contains(next) {
                    followed |= after_off[next];
                }
            }
            waiting = (reached & linked) - followed;
        }
        after_off[candidate] = reached;
        closed |= itself;
        victims |= reached & rivals[candidate];
    }
    victims
}
