//! The search for the smallest form: row by row, keeping every partial transform that ties for the lead.

use super::line::Line;
use super::lines::Lines;
use super::loose::{count_orders, permute_ties};
use super::openings::{OPENINGS, pair, places};
use super::partial::{LABEL, Partial};
use super::row::{Row, Sorter, has_loose_stacks, in_order, loose_beneath, packed, positions, rank, unpacked};
use crate::simd::{Isa, Task};
use crate::values::Grid;
use std::hint::select_unpredictable;
use wide::bytemuck::cast;

/// A layer with this many ties is searched to the end before it takes more, which bounds the memory.
const LAYER_LIMIT: usize = 128;
const COLUMN_ORDERS: usize = 1296;
const UNBEATEN: u64 = u64::MAX;
/// For each line, those of its band.
const BANDS: [u32; 32] = {
    let (mut bands, mut line) = ([0; 32], 0);
    while line < 18 {
        bands[line] = 7 << (line / 3 * 3);
        line += 1;
    }
    bands
};

/// The working memory for one row of the result.
pub(super) struct Layer {
    picks: Vec<Pick>,
    orders: Vec<Line>,
    leaders: Vec<Partial>,
}

impl Layer {
    pub fn new(depth: usize) -> Self {
        let most = LAYER_LIMIT + COLUMN_ORDERS;
        Self {
            // So many lines can come next. The two roots offer 18 in all.
            picks: vec![[0; 3]; most * [1, 2, 1, 6, 2, 1, 3, 2, 1][depth]],
            orders: Vec::with_capacity(COLUMN_ORDERS),
            leaders: Vec::with_capacity(most),
        }
    }
}

/// A line that may come next: how it reads once it is sorted, then its number and its parent's index. As plain words,
/// room for thousands costs nothing until it is used.
type Pick = [u64; 3];

pub(super) struct Search<I> {
    isa: I,
    grid: Lines,
    /// The lines that may come first.
    allowed: u32,
    /// The smallest rows so far. An entry is `UNBEATEN` just after the row above it has improved. Unless a line has a
    /// digit twice, rows compare alike whether or not their new digits have labels, and these have none.
    best: [u64; 10],
    pub winner: Partial,
    /// The arrangements that give `best`.
    pub ties: u32,
}

/// A search from some depth on, as a call that keeps the instruction set.
struct Descent<'a, I> {
    search: &'a mut Search<I>,
    depth: usize,
    parents: &'a [Partial],
    loose: Row,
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

    /// The grid as the winner reads it.
    #[inline(always)]
    pub fn form(&self) -> Grid {
        let mut form = [0; 81 + 7];
        let mut winner = self.winner;
        winner.labels.iter_mut().for_each(|label| *label /= LABEL);
        for row in 0..9 {
            let text = winner.read(self.isa, &self.grid.lines[winner.chosen(8 - row)]);
            form[9 * row..][..16].copy_from_slice(&in_order(self.isa, text));
        }
        *form.first_chunk().expect("it is longer")
    }

    /// The first row is one of those with the emptiest boxes.
    #[inline(always)]
    fn start(&mut self, layers: &mut [Layer]) {
        self.allowed = if self.grid.repeats { u32::MAX } else { self.grid.emptiest };
        self.descend(0, &[Partial::root(false), Partial::root(true)], Row::splat(u8::MAX), layers);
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
                leaders.push(
                    Partial::root(upper >= 9)
                        .then(upper, unpacked(self.isa, columns))
                        .then(lower, unpacked(self.isa, columns)),
                );
                leaders.last_mut().expect("it was just pushed").learn(self.isa, &self.grid.lines[upper]);
            }
        }
        self.descend(2, leaders, Row::splat(0), deeper);
        true
    }

    #[inline(always)]
    fn descend(&mut self, depth: usize, parents: &[Partial], loose: Row, layers: &mut [Layer]) {
        self.isa.enter(Descent { search: self, depth, parents, loose, layers });
    }

    /// Finds row `depth` and those below it, given `parents` that tie on the rows above.
    #[inline(always)]
    fn go_down<'a>(
        &mut self,
        mut depth: usize,
        mut parents: &'a [Partial],
        mut loose: Row,
        mut layers: &'a mut [Layer],
    ) {
        while let Some((layer, deeper)) = std::mem::take(&mut layers).split_first_mut() {
            loose = match has_loose_stacks(loose) {
                true => self.fill_layer::<true>(depth, parents, loose, layer, deeper),
                false => self.fill_layer::<false>(depth, parents, loose, layer, deeper),
            };
            let further = match &mut layer.leaders[..] {
                [] => return,
                [leader] if !has_loose_stacks(loose) => self.go_alone(depth + 1, leader, &mut loose),
                _ => 0,
            };
            (depth, parents, layers) = (depth + 1 + further, &layer.leaders, &mut deeper[further..]);
        }
        self.finish(parents, loose);
    }

    /// Gives a sole leader its rows from `first` on, for as long as nothing ties. Returns how many those are.
    #[inline(always)]
    fn go_alone(&mut self, first: usize, leader: &mut Partial, loose: &mut Row) -> usize {
        if self.grid.repeats || self.best[first] != UNBEATEN {
            return 0;
        }
        for depth in first..9 {
            let sorter = Sorter::<I, false>::new(self.isa, *loose);
            let (mut options, mut least, mut runner_up) = (self.options(depth, leader), u64::MAX, u64::MAX);
            while options != 0 {
                let line = options.trailing_zeros() as usize;
                options &= options - 1;
                let score = rank(sorter.sort(leader.read(self.isa, &self.grid.lines[line]))) << 5 | line as u64;
                (least, runner_up) = (least.min(score), runner_up.min(least.max(score)));
            }
            let line = least as usize % 32;
            let keys = sorter.sort(leader.read(self.isa, &self.grid.lines[line]));
            if (least ^ runner_up) >> 5 == 0 || sorter.ties(keys).is_some() {
                return depth - first;
            }
            (self.best[depth], self.best[depth + 1]) = (least >> 5, UNBEATEN);
            (*leader, *loose) = (leader.then(line, sorter.follow(keys, leader.columns)), loose_beneath(*loose, keys));
            leader.learn(self.isa, &self.grid.lines[line]);
        }
        9 - first
    }

    /// Leaves in the layer the leaders that are still to be searched, and returns what is loose beneath them.
    #[inline(always)]
    fn fill_layer<const STACKS: bool>(
        &mut self,
        depth: usize,
        parents: &[Partial],
        loose: Row,
        layer: &mut Layer,
        deeper: &mut [Layer],
    ) -> Row {
        let (Layer { picks, orders, leaders }, sorter) = (layer, Sorter::<I, STACKS>::new(self.isa, loose));
        let (count, mut beneath) = (self.pick(depth, parents, &sorter, picks), loose);
        leaders.clear();
        for &[low, high, source] in &picks[..count] {
            let (parent, line, keys) = (&parents[(source >> 8) as usize], source as usize % 32, cast([low, high]));
            let columns = sorter.follow(keys, parent.columns);
            let mut is_kept = self.offer(depth, parent.then(line, columns), keys, leaders);
            if let Some([tied_columns, tied_stacks]) = sorter.ties(keys) {
                orders.clear();
                orders.push(packed(self.isa, in_order(self.isa, columns)));
                permute_ties(orders, tied_columns, tied_stacks);
                for &columns in &orders[1..] {
                    is_kept |= self.offer(depth, parent.then(line, unpacked(self.isa, columns)), keys, leaders);
                }
            }
            if is_kept {
                beneath = loose_beneath(loose, keys);
            }
            if leaders.len() >= LAYER_LIMIT {
                self.descend(depth + 1, leaders, beneath, deeper);
                leaders.clear();
            }
        }
        beneath
    }

    /// Keeps `child`, whose last line reads as `keys`, if it leads or ties.
    #[inline(always)]
    fn offer(&mut self, depth: usize, child: Partial, mut keys: Row, leaders: &mut Vec<Partial>) -> bool {
        let line = &self.grid.lines[child.chosen(0)];
        if self.grid.repeats {
            let mut labelled = child;
            labelled.learn(self.isa, line);
            keys = labelled.read(self.isa, line);
        }
        let text = rank(keys);
        if text > self.best[depth] {
            return false;
        } else if text < self.best[depth] {
            (self.best[depth], self.best[depth + 1]) = (text, UNBEATEN);
            leaders.clear();
        }
        leaders.push(child);
        leaders.last_mut().expect("it was just pushed").learn(self.isa, line);
        true
    }

    /// Lists the next lines that may read smallest, and returns how many there are.
    #[inline(always)]
    fn pick<const STACKS: bool>(
        &self,
        depth: usize,
        parents: &[Partial],
        sorter: &Sorter<I, STACKS>,
        picks: &mut [Pick],
    ) -> usize {
        let (mut count, allowed) = (0, if STACKS && depth == 0 { self.allowed } else { u32::MAX });
        let comparable = if self.grid.repeats { 0 } else { u64::MAX };
        let mut smallest = UNBEATEN;
        for (index, parent) in parents.iter().enumerate() {
            let mut options = self.options(depth, parent) & allowed;
            while options != 0 {
                let line = options.trailing_zeros();
                options &= options - 1;
                let keys = sorter.sort(parent.read(self.isa, &self.grid.lines[line as usize]));
                // No branches: which line leads is a coin toss.
                let (text, [low, high]) = (rank(keys) & comparable, cast(keys));
                count = select_unpredictable(text < smallest, 0, count);
                smallest = smallest.min(text);
                picks[count] = [low, high, (index as u64) << 8 | u64::from(line)];
                count += usize::from(text == smallest);
            }
        }
        count
    }

    #[inline(always)]
    fn options(&self, depth: usize, parent: &Partial) -> u32 {
        let in_band = parent.unused & BANDS[parent.chosen(0)];
        let waiting = parent.unused << 1 & self.grid.twins[0] | parent.unused << 2 & self.grid.twins[1];
        !waiting & if in_band == 0 || depth == 0 { parent.unused } else { in_band }
    }

    /// Counts whole transforms. Each stands for every order of its equal lines and its empty columns and stacks.
    #[inline(always)]
    fn finish(&mut self, leaders: &[Partial], loose: Row) {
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
        orders *= count_orders(positions(self.isa, loose));
        self.ties += orders * leaders.len() as u32;
    }
}
