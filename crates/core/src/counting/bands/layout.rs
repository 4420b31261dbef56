//! A puzzle or its transpose, with one band as the lead.

use super::boxes::Blocks;
use super::stack::Stack;
use super::symmetry::{Classes, Symmetry};
use super::table::Band;
use std::rc::Rc;

pub struct Layout {
    blocks: Rc<Blocks>,
    /// The lead comes first.
    bands: [usize; 3],
    /// Each band's own interchangeable digits, in that order.
    digits: [Classes; 3],
    /// The digits that no band tells apart.
    pub free: Classes,
    /// What merges the lead's deals.
    pub symmetry: Symmetry,
    pub stacks: [Stack; 3],
}

impl Layout {
    /// With `merges`, the lead's deals are merged under the symmetry of the other bands, not only under the puzzle's.
    pub fn new(blocks: &Rc<Blocks>, lead: usize, merges: bool) -> Self {
        let bands = [lead, (lead + 1) % 3, (lead + 2) % 3];
        let rows = bands.map(|band| &blocks[band]);
        Self {
            blocks: Rc::clone(blocks),
            bands,
            digits: rows.map(|band| Classes::of(&[band])),
            free: Classes::of(&rows),
            symmetry: Symmetry::of(&rows[usize::from(merges)..]),
            stacks: [0, 1, 2].map(|stack| Stack::new(rows.map(|band| &band[stack]), merges)),
        }
    }

    /// One band, where 0 is the lead, with its stacks in this order.
    pub fn band(&self, band: usize, order: [usize; 3]) -> Band<'_> {
        Band {
            blocks: order.map(|stack| &self.blocks[self.bands[band]][stack]),
            deals: order.map(|stack| &self.stacks[stack].deals[band][..]),
            digits: &self.digits[band],
        }
    }
}
