//! Finishes the third band, for clues in the other two that have passed the quick tests.

use super::band::{BAND, Band};
use super::known::{Front, Known};
use super::rival::{Cells, Rivals};
use super::swaps::Swaps;
use crate::hunt::bits_of;
use crate::simd::{Isa, Task};

/// Some clues of the third band.
#[derive(Clone, Copy)]
struct Node {
    chosen: u32,
    /// The cells that may still be chosen.
    free: u32,
    swaps: Swaps,
}

pub struct Third {
    pub known: Known,
    rivals: Rivals,
    /// The band's own unavoidable sets, and the cells that may be clues.
    own: Vec<u32>,
    allowed: u32,
    /// The parts in this band of the sets that the other clues miss.
    unhit: Vec<u32>,
    nodes: Vec<Node>,
}

/// Lists the ways to finish `front` with `more` clues.
pub struct Finish<'a> {
    pub third: &'a mut Third,
    pub front: Front,
    pub more: u32,
    pub found: &'a mut Vec<Cells>,
}

impl Third {
    pub fn new(known: Known, rivals: Rivals, band: &Band) -> Self {
        let (own, allowed) = (band.unavoidable.clone(), band.allowed);
        Self { known, rivals, own, allowed, unhit: Vec::new(), nodes: Vec::new() }
    }

    /// The cells of which one must be the next clue, or `None` if every set in hand is hit.
    #[inline(always)]
    fn choices(&self, Node { chosen, free, swaps }: Node, left: u32) -> Option<u32> {
        let spare = left - swaps.need();
        let (reach, free) = match spare {
            0 => (chosen | free & swaps.useful(), free & swaps.useful()),
            _ => (chosen | free & swaps.field(), free),
        };
        // The sets that no clue for a swap can hit need spare clues.
        let beyond = |&set: &u32| if set & reach == 0 { set } else { u32::MAX };
        match self.unhit.iter().map(beyond).fold(u32::MAX, |common, set| common & set) {
            u32::MAX => (swaps.0 != 0).then(|| Swaps::cells(swaps.0.trailing_zeros() as usize) & free),
            _ if spare == 0 => Some(0),
            common if spare == 1 => Some(common & free),
            _ => self.unhit.iter().find(|&set| set & reach == 0).map(|set| set & free),
        }
    }
}

impl Task for Finish<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) {
        self.third.unhit.clone_from(&self.third.own);
        self.third.nodes.clear();
        self.third.nodes.push(Node { chosen: 0, free: self.third.allowed, swaps: self.front.swaps });
        // The first run has the smallest sets, and is enough for most fronts.
        let runs = usize::from(self.third.known.add_missed(isa, 0, self.front.clues, &mut self.third.unhit));
        let mut tried = Tried { runs, front: false, swaps: 0 };
        while let Some(mut node) = self.third.nodes.pop() {
            let left = self.more - node.chosen.count_ones();
            let Some(choices) = self.third.choices(node, left) else {
                if self.third.known.add_missed(isa, tried.runs, self.front.clues, &mut self.third.unhit) {
                    tried.runs += 1;
                    self.third.nodes.push(node);
                } else {
                    self.examine(isa, node, &mut tried);
                }
                continue;
            };
            for cell in bits_of(choices.into()) {
                node.free ^= 1 << cell;
                let swaps = node.swaps.after(cell);
                if swaps.need() < left {
                    self.third.nodes.push(Node { chosen: node.chosen | 1 << cell, free: node.free, swaps });
                }
            }
        }
    }
}

/// What has been done for this front, and needs no repeat.
struct Tried {
    /// The runs of known sets that are in hand.
    runs: usize,
    /// The searches for a second solution.
    front: bool,
    swaps: u32,
}

impl Finish<'_> {
    /// The clues hit every known set. Either they are a puzzle, or there is a new set to learn. Sets with few cells in
    /// the third band rule out the most, so those are sought first.
    #[inline(always)]
    fn examine<I: Isa>(&mut self, isa: I, node: Node, tried: &mut Tried) {
        let in_hand = self.third.unhit.len();
        if !std::mem::replace(&mut tried.front, true) && !self.front_stands(isa) {
            return self.third.nodes.clear();
        }
        for swap in bits_of((BAND & !tried.swaps & !self.front.swaps.0).into()) {
            let cells = Swaps::cells(swap);
            if cells & node.chosen == 0 {
                tried.swaps |= 1 << swap;
                self.front.swaps.0 |= u32::from(self.learn(isa, BAND ^ cells, cells)) << swap;
                if self.front.swaps.need() > self.more {
                    return self.third.nodes.clear();
                }
            }
        }
        if self.third.unhit.len() > in_hand || self.learn(isa, node.chosen, 0) {
            self.third.nodes.push(node);
        } else {
            pad(self.with(node.chosen), node.free, self.more - node.chosen.count_ones(), self.found);
        }
    }

    /// Whether the front passes what has been learnt since it was sifted, and settles its own two bands.
    #[inline(always)]
    fn front_stands<I: Isa>(&mut self, isa: I) -> bool {
        let mut alone = vec![self.front];
        self.third.known.sift(isa, &mut alone, self.more);
        let Some(front) = alone.pop() else { return false };
        self.third.unhit.extend(bits_of((front.swaps.0 ^ self.front.swaps.0).into()).map(Swaps::cells));
        self.front = front;
        !self.learn(isa, BAND, 0)
    }

    #[inline(always)]
    fn with(&self, back: u32) -> Cells {
        [self.front.clues as u32 & BAND, (self.front.clues >> 27) as u32, back]
    }

    /// Whether there is a set that misses the front and `back`.
    #[inline(always)]
    fn learn<I: Isa>(&mut self, isa: I, back: u32, changed: u32) -> bool {
        let clues = self.with(back);
        let Some(set) = isa.enter(Seek { rivals: &mut self.third.rivals, clues, changed }) else { return false };
        self.third.known.add(set);
        self.third.unhit.push(set[2]);
        true
    }
}

/// A task of its own, so that its code is not copied into each caller.
struct Seek<'a> {
    rivals: &'a mut Rivals,
    clues: Cells,
    changed: u32,
}

impl Task for Seek<'_> {
    type Output = Option<Cells>;

    #[inline(always)]
    fn run<I: Isa>(self, _: I) -> Option<Cells> {
        self.rivals.find(self.clues, self.changed)
    }
}

/// A puzzle stays one with any `more` of the `free` cells.
fn pad(clues: Cells, mut free: u32, more: u32, found: &mut Vec<Cells>) {
    if more == 0 {
        return found.push(clues);
    }
    for cell in bits_of(free.into()) {
        free ^= 1 << cell;
        pad([clues[0], clues[1], clues[2] | 1 << cell], free, more - 1, found);
    }
}
