//! Which stacks get the lanes. A round is cheapest when all its nodes need the same, so full queues go first.

use super::queues::{Need, Queues};
use super::rules::for_lanes;
use super::stacks::{MAX_STACKS, Nodes, Slot, Stack};
use super::temper::{Mood, Temper};
use crate::simd::MAX_LANES;
use std::hint::select_unpredictable;

/// What the lanes are to do next.
#[derive(Clone, Copy, Default)]
pub struct Round {
    /// The first so many lanes have a node,
    pub lanes: usize,
    /// and the first so many of those need a guess.
    pub guesses: usize,
    pub mood: Mood,
    /// Whether the nodes are new puzzles.
    pub is_new: bool,
    /// Whether some stacks may be in another mood than the round's.
    pub is_mixed: bool,
}

/// The mask of the first so many lanes.
#[inline(always)]
pub fn first(lanes: usize) -> u32 {
    ((1u64 << lanes) - 1) as u32
}

/// Every stack is either in a queue or in a lane.
pub struct Seating {
    stacks: [Stack; MAX_STACKS],
    count: usize,
    queues: Queues,
    /// For each lane, the number of its stack, and that stack's top.
    ids: [u8; MAX_LANES],
    pub slots: [Slot; MAX_LANES],
    /// The lanes that hold a stack.
    pub live: u32,
    /// Whether any puzzle has spread beyond one stack.
    shared: bool,
}

impl Seating {
    #[inline(always)]
    pub fn new(count: usize) -> Self {
        let (stacks, queues) = ([Stack::default(); MAX_STACKS], Queues::new(count));
        Self { stacks, count, queues, ids: [0; MAX_LANES], slots: [0; MAX_LANES], live: 0, shared: false }
    }

    #[inline(always)]
    pub fn stack(&mut self, lane: usize) -> &mut Stack {
        self.numbered(self.ids[lane])
    }

    #[inline(always)]
    fn numbered(&mut self, id: u8) -> &mut Stack {
        &mut self.stacks[usize::from(id) % MAX_STACKS]
    }

    #[inline(always)]
    pub fn empty_stacks(&self) -> usize {
        self.queues.len(Need::PUZZLE)
    }

    /// Fills all the lanes from one queue, if there is one that can.
    #[inline(always)]
    pub fn seat_alike(&mut self, lanes: usize) -> Option<Round> {
        let need = self.queues.longest();
        if self.queues.len(need) < lanes {
            return None;
        }
        self.seat(need, 0, lanes);
        Some(Round { lanes, guesses: if need.is_guess() { lanes } else { 0 }, mood: need.mood(), ..Round::default() })
    }

    /// Fills as many lanes as can be, from all the queues.
    #[inline(always)]
    pub fn seat_any(&mut self, lanes: usize, nodes: &mut Nodes<'_>) -> Round {
        let mut round = Round { is_mixed: true, ..Round::default() };
        let mut in_mood = [0; 3];
        // A count has branches enough to fill two queues, and none of them is wasted.
        self.share(if self.queues.longest().mood() == Mood::Prolific { 2 * lanes } else { lanes }, nodes);
        (self.slots, self.live) = ([0; MAX_LANES], 0);
        for need in Need::ALL {
            let count = self.queues.len(need).min(lanes - round.lanes);
            if count > 0 {
                self.seat(need, round.lanes, count);
                round.lanes += count;
                round.guesses += if need.is_guess() { count } else { 0 };
                in_mood[need.mood() as usize] += count;
            }
        }
        // A stack that struggles for long spreads over the lanes, and so gets its way.
        let count = |mood: &Mood| in_mood[*mood as usize];
        Round {
            mood: [Mood::Calm, Mood::Prolific, Mood::Struggling].into_iter().max_by_key(count).unwrap_or_default(),
            ..round
        }
    }

    #[inline(always)]
    fn seat(&mut self, need: Need, from: usize, count: usize) {
        let seats = self.ids[from..][..count].iter_mut().zip(&mut self.slots[from..][..count]);
        for ((seated, slot), &id) in seats.zip(self.queues.take(need, count)) {
            (*seated, *slot) = (id, self.stacks[usize::from(id) % MAX_STACKS].top);
        }
        self.live = first(from + count);
    }

    /// Gives an empty stack to each of the first lanes, for the puzzles from `owner` on. The caller fills the nodes.
    #[inline(always)]
    pub fn seat_new(&mut self, lanes: usize, owner: u32, temper: Temper, nodes: &Nodes<'_>) -> Round {
        (self.slots, self.live) = ([0; MAX_LANES], first(lanes));
        self.ids[..lanes].copy_from_slice(self.queues.take(Need::PUZZLE, lanes));
        for ((&id, slot), owner) in self.ids[..lanes].iter().zip(&mut self.slots).zip(owner..) {
            let stack = nodes.start(id, owner, temper);
            (self.stacks[usize::from(id) % MAX_STACKS], *slot) = (stack, stack.top);
        }
        Round { lanes, mood: temper.mood, is_new: true, ..Round::default() }
    }

    /// Gives an idle lane an empty stack, for a branch of the puzzle in `lane`.
    #[inline(always)]
    pub fn seat_partner(&mut self, lane: usize, partner: usize, nodes: &Nodes<'_>) {
        let (id, Stack { owner, temper, .. }) = (self.queues.take(Need::PUZZLE, 1)[0], *self.stack(lane));
        *self.numbered(id) = nodes.start(id, owner, temper);
        (self.ids[partner], self.slots[partner]) = (id, self.numbered(id).top);
        self.live |= 1 << partner;
        self.shared = true;
    }

    /// Gives branches of busy stacks to empty ones, until `wanted` are busy.
    #[inline(always)]
    fn share(&mut self, wanted: usize, nodes: &mut Nodes<'_>) {
        let mut before = usize::MAX;
        while std::mem::replace(&mut before, self.empty_stacks()) != before {
            for need in Need::ALL {
                for place in 0..self.queues.len(need) {
                    let donor = self.queues.ids(need)[place];
                    if self.count - self.empty_stacks() >= wanted {
                        return;
                    } else if self.numbered(donor).has_spare() {
                        let id = self.queues.take(Need::PUZZLE, 1)[0];
                        *self.numbered(id) = nodes.take_branch(self.numbered(donor), id);
                        self.queues.push(Need::new(need.mood(), false), id);
                        self.shared = true;
                    }
                }
            }
        }
    }

    /// The lane's node is finished. Its stack goes on with the one beneath, if there is one.
    #[inline(always)]
    pub fn backtrack(&mut self, lane: usize, nodes: &Nodes<'_>) {
        let id = self.ids[lane];
        let stack = self.numbered(id);
        let need = select_unpredictable(nodes.pop(stack), Need::PUZZLE, Need::new(stack.temper.mood, false));
        self.queues.push(need, id);
    }

    /// The stacks that are left in the lanes wait for more sweeps, or if they have `stalled` for a guess.
    #[inline(always)]
    pub fn leave(&mut self, round: Round, stalled: u32) {
        if round.is_mixed {
            for_lanes!(lane in self.live => {
                let need = Need::new(self.stack(lane).temper.mood, stalled >> lane & 1 == 1);
                self.queues.push(need, self.ids[lane]);
            });
        } else {
            self.queues.push_lanes(Need::new(round.mood, true), self.live & stalled, &self.ids);
            self.queues.push_lanes(Need::new(round.mood, false), self.live & !stalled, &self.ids);
        }
    }

    /// Empties every stack that works on this lane's puzzle.
    #[inline(always)]
    pub fn cancel(&mut self, lane: usize) {
        self.vacate(lane);
        if self.shared {
            self.cancel_others(lane);
        }
    }

    /// The stack may get new work in this very round, so the lane must no longer write to it.
    #[inline(always)]
    fn vacate(&mut self, lane: usize) {
        self.live &= !(1 << lane);
        self.slots[lane] = 0;
        self.queues.push(Need::PUZZLE, self.ids[lane]);
    }

    #[cold]
    fn cancel_others(&mut self, lane: usize) {
        let owner = self.stack(lane).owner;
        for_lanes!(other in self.live => {
            if self.stack(other).owner == owner {
                self.vacate(other);
            }
        });
        self.queues.dismiss(|id| self.stacks[usize::from(id)].owner == owner);
    }

    /// The puzzles of the waiting stacks.
    pub fn unfinished(&self) -> impl Iterator<Item = usize> {
        let ids = Need::ALL.into_iter().flat_map(|need| self.queues.ids(need));
        ids.map(|&id| self.stacks[usize::from(id)].owner as usize)
    }
}
