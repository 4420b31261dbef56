//! The stacks of search nodes. Each is one depth-first search, and has a lane only for a round at a time.

use super::temper::Temper;
use crate::simd::{Isa, MAX_LANES};

/// Values per cache line. Nodes are whole lines.
const LINE: usize = 32;
/// There are this many stacks for each lane, so that a round can be made of nodes that all need the same.
pub const STACKS_PER_LANE: usize = 4;
pub const MAX_STACKS: usize = STACKS_PER_LANE * MAX_LANES;

/// Where a node lies, as an offset in values. At 0 is a node that belongs to no stack, for idle lanes.
pub type Slot = u32;

/// The memory of the stacks. It grows on first use, and is then reused.
#[derive(Default)]
pub struct Workspace(Vec<u16>);

impl Workspace {
    /// Sets memory aside without touching it, so that no back end need allocate for a later search of such nodes.
    #[inline(always)]
    pub fn reserve(&mut self, cells: usize) {
        let all = Sizes::new(MAX_LANES, cells).all;
        if self.0.capacity() < all {
            self.0 = Vec::with_capacity(all);
        }
    }
}

/// In values.
struct Sizes {
    node: usize,
    level: usize,
    all: usize,
}

impl Sizes {
    #[inline(always)]
    fn new(lanes: usize, cells: usize) -> Self {
        let node = cells.next_multiple_of(LINE);
        let level = node * (STACKS_PER_LANE * lanes + 1);
        Self { node, level, all: level * (cells + 1) + LINE }
    }
}

/// Its top node is being searched, and those beneath are branches still to try.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Stack {
    pub top: Slot,
    /// It rises as other stacks take branches away.
    bottom: Slot,
    /// The index of its puzzle.
    pub owner: u32,
    pub temper: Temper,
}

impl Stack {
    #[inline(always)]
    pub fn has_spare(&self) -> bool {
        self.top != self.bottom
    }
}

/// A node is one candidate set per cell. Nodes of one depth lie together, so shallow searches touch few pages.
///
/// A split leaves a node with one more fixed cell than its parent one level above it, so the node at depth `k` has at
/// least `k` fixed cells, and `cells + 1` levels are always enough.
pub(super) struct Nodes<'a> {
    values: &'a mut [u16],
    /// Values per node.
    stride: usize,
    /// Values per depth.
    level: Slot,
}

impl<'a> Nodes<'a> {
    #[inline(always)]
    pub fn new(Workspace(values): &'a mut Workspace, lanes: usize, cells: usize) -> Self {
        let Sizes { node: stride, level, all } = Sizes::new(lanes, cells);
        if values.capacity() < all {
            // Unlike `resize`, this leaves pages untouched until they are needed.
            *values = vec![0; Sizes::new(MAX_LANES, cells).all];
        } else if values.len() < all {
            values.resize(all, 0);
        }
        let misalignment = values.as_ptr().align_offset(2 * LINE).min(LINE);
        Self { values: &mut values[misalignment..], stride, level: level as Slot }
    }

    #[inline(always)]
    pub fn load<I: Isa>(&self, isa: I, slots: &[Slot; MAX_LANES], block: &mut [[I::Vector; 8]]) {
        isa.gather(self.values, slots, block);
    }

    #[inline(always)]
    pub fn store<I: Isa>(&mut self, isa: I, slots: &[Slot; MAX_LANES], block: &[[I::Vector; 8]]) {
        isa.scatter(block, slots, self.values);
    }

    #[inline(always)]
    pub fn at(&mut self, slot: Slot) -> &mut [u16] {
        &mut self.values[slot as usize..slot as usize + self.stride]
    }

    #[inline(always)]
    pub fn cell(&mut self, slot: Slot, cell: usize) -> &mut u16 {
        &mut self.values[slot as usize + cell]
    }

    /// Stack number `id` with one node, for the caller to fill.
    #[inline(always)]
    pub fn start(&self, id: u8, owner: u32, temper: Temper) -> Stack {
        let slot = (Slot::from(id) + 1) * self.stride as Slot;
        Stack { top: slot, bottom: slot, owner, temper }
    }

    /// The slot above this one.
    #[inline(always)]
    pub fn above(&self, slot: Slot) -> Slot {
        slot + self.level
    }

    /// Fills a node from the one beneath it, and returns it.
    #[inline(always)]
    pub fn copy_up(&mut self, slot: Slot) -> &mut [u16] {
        let pair = &mut self.values[(slot - self.level) as usize..][..self.level as usize + self.stride];
        let (parent, child) = pair.split_at_mut(self.level as usize);
        for (to, from) in child.as_chunks_mut::<LINE>().0.iter_mut().zip(parent.as_chunks().0) {
            *to = *from;
        }
        child
    }

    /// Drops the top node, and says whether that was the last.
    #[inline(always)]
    pub fn pop(&self, stack: &mut Stack) -> bool {
        let last = !stack.has_spare();
        stack.top = stack.top.wrapping_sub(self.level);
        last
    }

    /// Starts stack number `id` with the donor's oldest waiting branch, which is likely its largest.
    #[inline(always)]
    pub fn take_branch(&mut self, donor: &mut Stack, id: u8) -> Stack {
        let (from, taker) = (donor.bottom as usize, self.start(id, donor.owner, donor.temper));
        self.values.copy_within(from..from + self.stride, taker.top as usize);
        donor.bottom += self.level;
        taker
    }
}
