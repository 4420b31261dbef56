//! One stack of search nodes for each lane.

use super::rules::for_lanes;
use crate::machinery::simd::{Isa, MAX_LANES};

/// Values per cache line. Nodes are whole lines.
const LINE: usize = 32;

/// The memory of the stacks. It grows on first use, and is then reused.
#[derive(Default)]
pub struct Workspace {
    nodes: Vec<u16>,
    bottom: [u32; MAX_LANES],
    top: [u32; MAX_LANES],
}

/// A node is one candidate set per cell. A lane works on its top node; those beneath are branches still to try.
///
/// A split leaves a node with one more fixed cell than its parent one slot above it, so the node in slot `k` has at
/// least `k` fixed cells, and `cells + 1` slots are always enough.
///
/// The arrays are borrowed so that the compiler can take the struct apart, and see that the 9x9's stride is constant.
pub(super) struct Stacks<'a> {
    nodes: &'a mut [u16],
    /// Values per node.
    stride: usize,
    /// Values per lane.
    span: usize,
    /// Offsets into `nodes`. The bottom rises as other lanes take branches away.
    bottom: &'a mut [u32; MAX_LANES],
    top: &'a mut [u32; MAX_LANES],
}

impl<'a> Stacks<'a> {
    #[inline(always)]
    pub fn new(workspace: &'a mut Workspace, lanes: usize, cells: usize) -> Self {
        let Workspace { nodes, bottom, top } = workspace;
        let stride = cells.next_multiple_of(LINE);
        let span = stride * (cells + 1);
        if nodes.len() < lanes * span + LINE {
            *nodes = vec![0; lanes * span + LINE];
        }
        let misalignment = nodes.as_ptr().align_offset(2 * LINE).min(LINE);
        for (lane, offset) in bottom[..lanes].iter_mut().enumerate() {
            *offset = (lane * span) as u32;
        }
        *top = *bottom;
        Self { nodes: &mut nodes[misalignment..], stride, span, bottom, top }
    }

    /// Moves each lane's top node into the block.
    #[inline(always)]
    pub fn load<I: Isa>(&self, isa: I, block: &mut [[I::Vector; 8]]) {
        isa.gather(self.nodes, self.top, block);
    }

    /// Moves the block back into the top nodes.
    #[inline(always)]
    pub fn store<I: Isa>(&mut self, isa: I, block: &[[I::Vector; 8]]) {
        isa.scatter(block, self.top, self.nodes);
    }

    #[inline(always)]
    pub fn top(&self, lane: usize) -> &[u16] {
        let top = self.top[lane] as usize;
        &self.nodes[top..top + self.stride]
    }

    #[inline(always)]
    pub fn top_mut(&mut self, lane: usize) -> &mut [u16] {
        let top = self.top[lane] as usize;
        &mut self.nodes[top..top + self.stride]
    }

    /// Leaves the lane with one node, for the caller to fill.
    #[inline(always)]
    pub fn restart(&mut self, lane: usize) -> &mut [u16] {
        let start = lane * self.span;
        (self.bottom[lane], self.top[lane]) = (start as u32, start as u32);
        &mut self.nodes[start..][..self.stride]
    }

    /// The lane goes on with `digit` in `cell`; the node beneath keeps the others.
    #[inline(always)]
    pub fn split(&mut self, lane: usize, cell: usize, digit: u16) {
        let top = self.top[lane] as usize;
        let (parent, child) = self.nodes[top..top + 2 * self.stride].split_at_mut(self.stride);
        child.copy_from_slice(parent);
        parent[cell] &= !digit;
        child[cell] = digit;
        self.top[lane] = (top + self.stride) as u32;
    }

    /// Drops the top node, and says whether that was the last.
    #[inline(always)]
    pub fn pop(&mut self, lane: usize) -> bool {
        let last = self.top[lane] == self.bottom[lane];
        self.top[lane] -= self.stride as u32 * u32::from(!last);
        last
    }

    /// Those of `lanes` that have a branch waiting.
    #[inline(always)]
    pub fn with_spare(&self, lanes: u32) -> u32 {
        let mut spare = 0;
        for_lanes!(lane in lanes => {
            spare |= u32::from(self.top[lane] != self.bottom[lane]) << lane;
        });
        spare
    }

    /// Moves the donor's oldest waiting branch, which is likely its largest, to an idle lane.
    #[inline(always)]
    pub fn hand_over(&mut self, donor: usize, idle: usize) {
        let from = self.bottom[donor] as usize;
        self.bottom[donor] += self.stride as u32;
        self.restart(idle);
        self.nodes.copy_within(from..from + self.stride, idle * self.span);
    }
}
