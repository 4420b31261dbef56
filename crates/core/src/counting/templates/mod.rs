//! Counts the solutions of a 9x9 grid digit by digit. A *template* is one way to place all nine copies of a digit, and a
//! solution is one template for each digit, with no two overlapping. Where templates are few, trying one takes a few
//! machine words, where a guess in the lanes takes sweeps of the whole grid.

mod listing;
mod packing;

use crate::simd::{Engine, Isa, Task};
use crate::solver::places_of_digits;
use crate::values::Grid;
use listing::{Lister, Template};
use packing::{LISTS, LONGEST, Packer};
use std::{fmt, ops::Range};

/// Beyond these, the lanes are mostly quicker.
const MOST_OPEN_CELLS: u32 = 52;
const MOST_TEMPLATES: usize = 512;
/// The templates that may be tried for one grid: some milliseconds.
const MOST_WORK: usize = 1 << 21;

/// Where each list lies among the templates.
type Lists = [Range<usize>; LISTS];

/// Keeps its memory between grids.
pub struct TemplateCounter {
    engine: Engine,
    lister: Lister,
    packer: Packer,
    /// The lists of the grid, followed by those that fit each template picked so far.
    templates: Vec<Template>,
}

impl fmt::Debug for TemplateCounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TemplateCounter").finish_non_exhaustive()
    }
}

impl TemplateCounter {
    pub fn new(engine: Engine) -> Self {
        let templates = vec![0; (LISTS + 1) * MOST_TEMPLATES + 1];
        Self { engine, lister: Lister::default(), packer: Packer::default(), templates }
    }

    /// `None` for a grid that is too open. It must have a solution, since clashes among fixed cells go unseen.
    pub fn count(&mut self, grid: &Grid) -> Option<u64> {
        let lists = self.engine.enter(List { counter: self, grid })?;
        let end = lists[LISTS - 1].end;
        self.packer.work = 0;
        self.count_within(lists, end)
    }

    /// The templates from `end` on are free.
    fn count_within(&mut self, mut lists: Lists, end: usize) -> Option<u64> {
        lists.sort_unstable_by_key(Range::len);
        if lists[0].is_empty() {
            return Some(0);
        } else if self.packer.work > MOST_WORK {
            return None;
        } else if lists[LISTS - 1].len() <= LONGEST {
            let lists = lists.clone().map(|list| &self.templates[list]);
            if let Some(count) = self.engine.enter(Pack { packer: &mut self.packer, lists }) {
                return Some(count);
            }
        }
        // Too wide for the packer, until the shortest list with a choice has made it.
        let choice = lists.iter().position(|list| list.len() > 1).expect("single templates can be packed");
        let mut count = 0;
        for picked in lists[choice].clone() {
            let (mut narrowed, mut free) = (lists.clone(), end);
            for (index, list) in narrowed.iter_mut().enumerate() {
                *list =
                    if index == choice { picked..picked + 1 } else { self.keep_fitting(list.clone(), picked, free) };
                free = free.max(list.end);
            }
            count += self.count_within(narrowed, free)?;
        }
        Some(count)
    }

    /// Copies the templates of a list that do not overlap the one `picked`, to `start` and on.
    fn keep_fitting(&mut self, list: Range<usize>, picked: usize, start: usize) -> Range<usize> {
        let (known, free) = self.templates.split_at_mut(start);
        let mut count = 0;
        self.packer.work += list.len();
        for &template in &known[list] {
            free[count] = template;
            count += usize::from(template & known[picked] == 0);
        }
        start..start + count
    }
}

struct List<'a> {
    counter: &'a mut TemplateCounter,
    grid: &'a Grid,
}

impl Task for List<'_> {
    type Output = Option<Lists>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Self::Output {
        let (mut places, mut lists) = (places_of_digits(isa, self.grid), [const { 0..0 }; LISTS]);
        let (mut seen, mut open) = (0, 0);
        for places in places {
            (seen, open) = (seen | places, open | seen & places);
        }
        if open.count_ones() > MOST_OPEN_CELLS {
            return None;
        }
        self.counter.lister.number(open);
        // Eight digits leave the ninth a template, which holds all its givens. So the freest need not be listed.
        let mut freest = 0;
        for (digit, places) in (0..).zip(places) {
            freest = freest.max((places & open).count_ones() << 4 | digit);
        }
        places.swap(freest as usize % 16, LISTS);
        let (room, mut end) = (&mut self.counter.templates[..MOST_TEMPLATES], 0);
        for (list, places) in lists.iter_mut().zip(places) {
            *list = end..end + self.counter.lister.list(places, &mut room[end..])?;
            end = list.end;
        }
        Some(lists)
    }
}

struct Pack<'a> {
    packer: &'a mut Packer,
    lists: [&'a [Template]; LISTS],
}

impl Task for Pack<'_> {
    type Output = Option<u64>;

    /// It uses no vectors of its own, but gains from the instructions that come with them.
    #[inline(always)]
    fn run<I: Isa>(self, _: I) -> Option<u64> {
        self.packer.count(self.lists)
    }
}
