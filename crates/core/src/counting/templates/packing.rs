//! Counts the ways to pick one template from each of eight short lists, with no two overlapping.
//!
//! A partial pick is one word for each list still to come, with a bit for each template that still fits. The search is
//! breadth-first, so that its inner loop has no branch to mispredict.

use super::listing::Template;
use std::hint::select_unpredictable;

pub const LISTS: usize = 8;
/// The most templates in a list.
pub const LONGEST: usize = 64;
/// The words of room for the picks of one depth.
const ROOM: usize = 1 << 15;

/// A set of templates from each list.
type Sets = [u64; LISTS];

pub struct Packer {
    /// For each template of one list, those of each list that do not overlap it.
    fitting: [Sets; LONGEST],
    /// For each cell, the templates that use it.
    users: [Sets; 64],
    picks: [Vec<u64>; 2],
    /// How many picks have been tried.
    pub work: usize,
}

impl Default for Packer {
    fn default() -> Self {
        Self { fitting: [[0; LISTS]; LONGEST], users: [[0; LISTS]; 64], picks: [0, 1].map(|_| vec![0; ROOM]), work: 0 }
    }
}

impl Packer {
    /// No list may be empty, and the shortest should come first. `None` if the picks of one depth are too many.
    #[inline(always)]
    pub fn count(&mut self, lists: [&[Template]; LISTS]) -> Option<u64> {
        self.users.fill([0; LISTS]);
        for (list, templates) in lists.iter().enumerate() {
            self.picks[0][list] = u64::MAX >> (LONGEST - templates.len());
            for (index, &template) in templates.iter().enumerate() {
                for cell in Cells(template) {
                    self.users[cell][list] |= 1 << index;
                }
            }
        }
        let picks = self.extend::<8, 7>(1, lists[0])?;
        let picks = self.extend::<7, 6>(picks, lists[1])?;
        let picks = self.extend::<6, 5>(picks, lists[2])?;
        let picks = self.extend::<5, 4>(picks, lists[3])?;
        let picks = self.extend::<4, 3>(picks, lists[4])?;
        let picks = self.extend::<3, 2>(picks, lists[5])?;
        let picks = self.extend::<2, 1>(picks, lists[6])?;
        let mut count = 0;
        for last in &self.picks[0][..picks] {
            count += u64::from(last.count_ones());
        }
        Some(count)
    }

    /// Extends each of so many picks by each of `templates` that fits, and keeps those that leave no list empty.
    #[inline(always)]
    fn extend<const BEFORE: usize, const AFTER: usize>(
        &mut self,
        count: usize,
        templates: &[Template],
    ) -> Option<usize> {
        for (fitting, &template) in self.fitting.iter_mut().zip(templates) {
            let mut fits = [u64::MAX; AFTER];
            for cell in Cells(template) {
                for (fits, users) in fits.iter_mut().zip(&self.users[cell][LISTS - AFTER..]) {
                    *fits &= !users;
                }
            }
            fitting[..AFTER].copy_from_slice(&fits);
        }
        let [picks, extended] = &mut self.picks;
        // One more than there are, so that the loop can look ahead.
        let picks = picks.as_chunks::<BEFORE>().0.get(..count + 1)?;
        let extended = extended.as_chunks_mut::<AFTER>().0;
        let (mut from, mut kept, mut untried, mut tried) = (0, 0, picks[0][0], 0);
        while let Some([pick, next]) = picks[from..].first_chunk() {
            let (fitting, to) = (&self.fitting[untried.trailing_zeros() as usize % LONGEST], extended.get_mut(kept)?);
            let mut is_alive = true;
            for list in 0..AFTER {
                let fits = pick[list + 1] & fitting[list];
                (to[list], is_alive) = (fits, is_alive & (fits != 0));
            }
            (kept, tried) = (kept + usize::from(is_alive), tried + 1);
            untried &= untried.wrapping_sub(1);
            from += usize::from(untried == 0);
            untried = select_unpredictable(untried == 0, next[0], untried);
        }
        self.picks.swap(0, 1);
        self.work += tried;
        Some(kept)
    }
}

/// The cells of a set.
struct Cells(Template);

impl Iterator for Cells {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let cell = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % 64);
        self.0 &= self.0.wrapping_sub(1);
        cell
    }
}
