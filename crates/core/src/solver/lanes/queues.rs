//! Where stacks wait for a lane: one queue for each kind of round, and one for the empty stacks.

use super::rules::for_lanes;
use super::stacks::MAX_STACKS;
use super::temper::Mood;
use crate::simd::MAX_LANES;

/// What a stack needs next: in some mood, either more sweeps or a guess.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Need(u8);

impl Need {
    /// Those of busy stacks, with the guesses first.
    pub const ALL: [Self; 6] = [Self(6), Self(5), Self(4), Self(2), Self(1), Self(0)];
    /// That of an empty stack.
    pub const PUZZLE: Self = Self(7);

    #[inline(always)]
    pub fn new(mood: Mood, guess: bool) -> Self {
        Self(mood as u8 | u8::from(guess) << 2)
    }

    #[inline(always)]
    pub fn mood(self) -> Mood {
        [Mood::Calm, Mood::Prolific, Mood::Struggling, Mood::Calm][self.index() % 4]
    }

    #[inline(always)]
    pub fn is_guess(self) -> bool {
        self.0 >= 4
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % 8
    }
}

/// They hold the numbers of stacks. The last in is the first out, since its nodes are still in the cache.
pub struct Queues {
    lengths: [u8; 8],
    ids: [[u8; 256]; 8],
}

impl Queues {
    /// So many stacks, all empty.
    #[inline(always)]
    pub fn new(stacks: usize) -> Self {
        const { assert!(MAX_STACKS < 256) };
        let mut queues = Self { lengths: [0; 8], ids: [[0; 256]; 8] };
        queues.lengths[Need::PUZZLE.index()] = stacks as u8;
        for (id, place) in (0..).zip(queues.ids[Need::PUZZLE.index()][..stacks].iter_mut().rev()) {
            *place = id;
        }
        queues
    }

    #[inline(always)]
    pub fn len(&self, need: Need) -> usize {
        self.lengths[need.index()].into()
    }

    #[inline(always)]
    pub fn ids(&self, need: Need) -> &[u8] {
        &self.ids[need.index()][..self.len(need)]
    }

    /// What most busy stacks need.
    #[inline(always)]
    pub fn longest(&self) -> Need {
        let mut longest = 0;
        for need in Need::ALL {
            longest = longest.max(self.len(need) << 3 | need.index());
        }
        Need(longest as u8 % 8)
    }

    #[inline(always)]
    pub fn push(&mut self, need: Need, id: u8) {
        let length = self.lengths[need.index()];
        self.ids[need.index()][usize::from(length)] = id;
        self.lengths[need.index()] = length.wrapping_add(1);
    }

    /// Adds the stacks of some lanes. It is quicker than pushing each, whose length would go through memory.
    #[inline(always)]
    pub fn push_lanes(&mut self, need: Need, lanes: u32, ids: &[u8; MAX_LANES]) {
        let (queue, mut length) = (&mut self.ids[need.index()], self.lengths[need.index()]);
        for_lanes!(lane in lanes => {
            queue[usize::from(length)] = ids[lane];
            length = length.wrapping_add(1);
        });
        self.lengths[need.index()] = length;
    }

    /// Removes the last `count` stacks of a queue.
    #[inline(always)]
    pub fn take(&mut self, need: Need, count: usize) -> &[u8] {
        self.lengths[need.index()] -= count as u8;
        &self.ids[need.index()][self.len(need)..][..count]
    }

    /// Empties the waiting stacks that `is_over` picks.
    pub fn dismiss(&mut self, is_over: impl Fn(u8) -> bool) {
        for need in Need::ALL {
            for place in 0..std::mem::take(&mut self.lengths[need.index()]) {
                let id = self.ids[need.index()][usize::from(place)];
                self.push(if is_over(id) { Need::PUZZLE } else { need }, id);
            }
        }
    }
}
