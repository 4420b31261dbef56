//! The search for the smallest form: row by row, keeping every partial transform that ties for the lead.

use super::line::{Line, ONES, at, filled};
use super::lines::Lines;
use super::loose::{arrange, count_orders, has_loose_stacks, tied_orders};
use super::openings::{OPENINGS, pair, places};
use super::partial::{Partial, UNSEEN};
use crate::simd::{Isa, Task};
use crate::values::Grid;
use std::hint::select_unpredictable;

/// A layer with this many ties is searched to the end before it takes more, which bounds the memory.
const LAYER_LIMIT: usize = 128;
const COLUMN_ORDERS: usize = 1296;
const UNBEATEN: Line = Line::MAX;

/// The working memory for one row of the result.
pub(super) struct Layer {
    picks: Vec<Pick>,
    orders: Vec<Line>,
    leaders: Vec<Partial>,
}

impl Layer {
    pub fn new() -> Self {
        let most = LAYER_LIMIT + COLUMN_ORDERS;
        Self {
            // A full layer offers at most six lines each, and the roots 18 in all.
            picks: vec![0; 6 * most],
            orders: Vec::with_capacity(COLUMN_ORDERS),
            leaders: Vec::with_capacity(most),
        }
    }
}

/// A line that may come next: its parent's index, then 8 bits for its number, then 36 for how it reads in the parent's
/// column order. As a plain word, room for thousands costs nothing until it is used.
type Pick = u64;

pub(super) struct Search<I> {
    isa: I,
    grid: Lines,
    /// The lines that may come first.
    allowed: u32,
    /// The smallest rows so far. An entry is `UNBEATEN` just after the row above it has improved.
    pub best: [Line; 10],
    pub winner: Partial,
    /// The arrangements that give `best`.
    pub ties: u32,
}

/// A search from some depth on, as a call that keeps the instruction set.
struct Descent<'a, I> {
    search: &'a mut Search<I>,
    depth: usize,
    parents: &'a [Partial],
    loose: Line,
    layers: &'a mut [Layer],
}

impl<I: Isa> Task for Descent<'_, I> {
    type Output = ();

    #[inline(always)]
    fn run<J: Isa>(self, _: J) {
        self.search.go_down(self.depth, self.parents, self.loose, self.layers);
    }
}

impl<I: Isa> Search<I> {
    #[inline(always)]
    pub fn new(isa: I, grid: &Grid) -> Self {
        Self {
            isa,
            grid: Lines::of(isa, grid),
            allowed: u32::MAX,
            best: [UNBEATEN; 10],
            winner: Partial::default(),
            ties: 0,
        }
    }

    #[inline(always)]
    pub fn run(&mut self, layers: &mut [Layer; 9]) {
        if !self.start_solved(layers) {
            self.start(layers);
        }
    }

    /// The first row is one of those with the emptiest boxes.
    #[inline(always)]
    fn start(&mut self, layers: &mut [Layer]) {
        self.allowed = if self.grid.repeats { u32::MAX } else { self.grid.emptiest };
        self.descend(0, &[Partial::root(false), Partial::root(true)], ONES, layers);
    }

    /// Takes the first two rows from the table, if this is a solved grid.
    #[inline(always)]
    fn start_solved(&mut self, layers: &mut [Layer]) -> bool {
        if self.grid.repeats || !self.grid.is_full {
            return false;
        }
        let (leaders, deeper) = layers[1..].split_first_mut().map(|(layer, rest)| (&mut layer.leaders, rest)).unwrap();
        let mut openings = [(0, &[][..]); 36];
        let lines_of = |index: usize| (index / 2, index / 6 * 3 + (index / 2 + index % 2 + 1) % 3);
        let (table, places) = (&*OPENINGS, self.grid.lines.each_ref().map(places));
        for (index, opening) in openings.iter_mut().enumerate() {
            let (upper, lower) = lines_of(index);
            let Some(found) = table.get(pair(self.isa, places[upper], &self.grid.lines[lower])) else { return false };
            *opening = found;
        }
        let lowest = openings.iter().fold(u8::MAX, |lowest, opening| lowest.min(opening.0));
        leaders.clear();
        for (index, (_, orders)) in openings.iter().enumerate().filter(|(_, opening)| opening.0 == lowest) {
            let (upper, lower) = lines_of(index);
            for &columns in *orders {
                let mut partial = Partial::root(upper >= 9).then(upper, columns).then(lower, columns);
                self.best[0] = partial.learn(&self.grid.lines[upper], ONES * UNSEEN);
                leaders.push(partial);
            }
        }
        self.best[1] = leaders[0].read(self.isa, &self.grid.lines[leaders[0].chosen(0)]);
        self.descend(2, leaders, 0, deeper);
        true
    }

    #[inline(always)]
    fn descend(&mut self, depth: usize, parents: &[Partial], loose: Line, layers: &mut [Layer]) {
        self.isa.enter(Descent { search: self, depth, parents, loose, layers });
    }

    /// Finds row `depth` and those below it, given `parents` that tie on the rows above.
    #[inline(always)]
    fn go_down<'a>(
        &mut self,
        mut depth: usize,
        mut parents: &'a [Partial],
        mut loose: Line,
        mut layers: &'a mut [Layer],
    ) {
        while let Some((Layer { picks, orders, leaders }, deeper)) = std::mem::take(&mut layers).split_first_mut() {
            let count = match loose {
                0 => self.pick::<false>(depth, parents, loose, picks),
                _ => self.pick::<true>(depth, parents, loose, picks),
            };
            leaders.clear();
            for pick in &picks[..count] {
                let (parent, line) = (&parents[(pick >> 44) as usize], (pick >> 36 & 255) as usize);
                let text = pick & (ONES * 15);
                if loose == 0 {
                    self.offer(depth, parent.then(line, parent.columns), text, leaders);
                } else {
                    let (text, columns) = arrange(text, parent.columns, loose);
                    tied_orders(text, columns, loose, orders);
                    for &columns in orders.iter() {
                        self.offer(depth, parent.then(line, columns), text, leaders);
                    }
                }
                if leaders.len() >= LAYER_LIMIT {
                    self.descend(depth + 1, leaders, loose & !filled(self.best[depth]), deeper);
                    leaders.clear();
                }
            }
            if leaders.is_empty() {
                return;
            }
            (depth, parents, loose, layers) = (depth + 1, leaders, loose & !filled(self.best[depth]), deeper);
        }
        self.finish(parents, loose);
    }

    /// Keeps `child`, whose last line reads as `text`, if it leads or ties.
    #[inline(always)]
    fn offer(&mut self, depth: usize, mut child: Partial, text: Line, leaders: &mut Vec<Partial>) {
        let text = child.learn(&self.grid.lines[child.chosen(0)], text);
        if text < self.best[depth] {
            (self.best[depth], self.best[depth + 1]) = (text, UNBEATEN);
            leaders.clear();
        }
        if text == self.best[depth] {
            leaders.push(child);
        }
    }

    /// Lists the next lines that may read smallest, and returns how many there are.
    #[inline(always)]
    fn pick<const IS_LOOSE: bool>(&self, depth: usize, parents: &[Partial], loose: Line, picks: &mut [Pick]) -> usize {
        let (mut count, allowed) = (0, if depth == 0 { self.allowed } else { u32::MAX });
        let comparable = if self.grid.repeats { 0 } else { Line::MAX };
        let mut smallest = UNBEATEN;
        for (index, parent) in parents.iter().enumerate() {
            let mut options = self.options(depth, parent) & allowed;
            if !has_loose_stacks(loose) {
                options = self.latest_starters(options, parent.columns);
            }
            while options != 0 {
                let line = options.trailing_zeros();
                options &= options - 1;
                let text = parent.read(self.isa, &self.grid.lines[line as usize]);
                // No branches: which line leads is a coin toss.
                let rank = if IS_LOOSE { arrange(text, 0, loose).0 } else { text } & comparable;
                count = select_unpredictable(rank < smallest, 0, count);
                smallest = smallest.min(rank);
                picks[count] = (index as u64) << 44 | u64::from(line) << 36 | text;
                count += usize::from(rank == smallest);
            }
        }
        count
    }

    #[inline(always)]
    fn options(&self, depth: usize, parent: &Partial) -> u32 {
        let band = if depth.is_multiple_of(3) { u32::MAX } else { 7 << (parent.chosen(0) / 3 * 3) };
        let waiting = parent.unused << 1 & self.grid.twins[0] | parent.unused << 2 & self.grid.twins[1];
        parent.unused & band & !waiting
    }

    /// Keeps the lines that begin with the most blank boxes, in stacks whose order is settled.
    #[inline(always)]
    fn latest_starters(&self, options: u32, columns: Line) -> u32 {
        let blank_at = |position| self.grid.blank_in_box[(at(columns, position) as usize / 3).min(2)];
        let one = options & blank_at(0);
        let two = one & blank_at(3);
        select_unpredictable(two != 0, two, select_unpredictable(one != 0, one, options))
    }

    /// Counts whole transforms. Each stands for every order of its equal lines and its empty columns and stacks.
    fn finish(&mut self, leaders: &[Partial], loose: Line) {
        if self.best[9] == UNBEATEN {
            (self.best[9], self.winner, self.ties) = (0, leaders[0], 0);
        }
        let mut orders = 1;
        if self.grid.twins != [0; 2] {
            let first = leaders[0].chosen(0) / 9 * 9;
            for line in first..first + 9 {
                orders *= 1 + (self.grid.twins[0] >> line & 1) + (self.grid.twins[1] >> line & 1);
            }
        }
        if loose != 0 {
            orders *= count_orders(loose);
        }
        self.ties += orders * leaders.len() as u32;
    }
}
