//! The search for the smallest form: row by row, keeping every partial transform that ties for the lead.

use super::line::{Cells, Line, ONES, at, filled};
use super::loose::{arrange, count_orders, has_loose_stacks, tied_orders};
use super::openings::{OPENINGS, pair, places};
use super::partial::{Partial, UNSEEN};
use crate::values::Grid;
use std::hint::select_unpredictable;

/// A layer with this many ties is searched to the end before it takes more, which bounds the memory.
const LAYER_LIMIT: usize = 128;
const COLUMN_ORDERS: usize = 1296;
/// The emptiness of a full line.
const NO_BLANKS: u8 = 3;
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

pub(super) struct Search {
    /// The rows, then the columns.
    lines: [Cells; 18],
    /// For each line, a score that is higher the later its clues can come in a first row.
    emptiness: [u8; 18],
    /// For each of its three boxes, a bit for each line that is blank there.
    blank_in_box: [u32; 3],
    /// Whether a line has a digit twice. Unseen digits then cannot be compared until they have labels.
    repeats: bool,
    /// The lines that equal the line one place, and two places, before them in their band. Equal lines are only tried
    /// in order.
    twins: [u32; 2],
    /// The smallest rows so far. An entry is `UNBEATEN` just after the row above it has improved.
    pub best: [Line; 10],
    pub winner: Partial,
    /// The arrangements that give `best`.
    pub ties: u32,
}

impl Search {
    pub fn run(grid: &Grid, layers: &mut [Layer; 9]) -> Self {
        let mut search = Self::new(grid);
        if !search.start_solved(layers) {
            search.start(layers);
        }
        search
    }

    fn new(grid: &Grid) -> Self {
        let mut lines = [[0; 16]; 18];
        for (row, cells) in grid.as_chunks::<9>().0.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                (lines[row][column], lines[9 + column][row]) = (4 * cell, 4 * cell);
            }
        }
        let (mut emptiness, mut blank_in_box, mut repeated) = ([0; 18], [0; 3], 0);
        for (line, score) in lines.iter().zip(&mut emptiness).rev() {
            // Four bits count each digit, and the lowest four the blanks.
            let mut counts = 0;
            for (triple, blank) in line[..9].as_chunks::<3>().0.iter().zip(&mut blank_in_box) {
                let in_box: u64 = triple.iter().map(|&cell| 1u64.wrapping_shl(cell.into())).sum();
                *score += 1 << (2 * (in_box & 3));
                *blank = *blank << 1 | u32::from(in_box == 3);
                counts += in_box;
            }
            repeated |= counts >> 4 & (ONES * 14);
        }
        let mut twins = [0; 2];
        for top in (0..18).step_by(3) {
            let equal = |one: usize, other: usize| u32::from(lines[top + one] == lines[top + other]) << (top + other);
            twins[0] |= equal(0, 1) | equal(1, 2);
            twins[1] |= equal(0, 2);
        }
        Self {
            lines,
            emptiness,
            blank_in_box,
            repeats: repeated != 0,
            twins,
            best: [UNBEATEN; 10],
            winner: Partial::default(),
            ties: 0,
        }
    }

    /// The first row is one of those with the emptiest boxes.
    fn start(&mut self, layers: &mut [Layer]) {
        let most = self.emptiness.into_iter().fold(0, u8::max);
        let emptiest = (0..18).fold(0, |set, line| set | u32::from(self.emptiness[line] == most) << line);
        let allowed = if self.repeats { u32::MAX } else { emptiest };
        self.descend(0, &[Partial::root(false), Partial::root(true)], ONES, allowed, layers);
    }

    /// Takes the first two rows from the table, if this is a solved grid.
    fn start_solved(&mut self, layers: &mut [Layer]) -> bool {
        if self.repeats || self.emptiness != [NO_BLANKS; 18] {
            return false;
        }
        let (leaders, deeper) = layers[1..].split_first_mut().map(|(layer, rest)| (&mut layer.leaders, rest)).unwrap();
        let mut openings = [(0, &[][..]); 36];
        let lines_of = |index: usize| (index / 2, index / 6 * 3 + (index / 2 + index % 2 + 1) % 3);
        let (table, places) = (&*OPENINGS, self.lines.each_ref().map(places));
        for (index, opening) in openings.iter_mut().enumerate() {
            let (upper, lower) = lines_of(index);
            let Some(found) = table.get(pair(places[upper], &self.lines[lower])) else { return false };
            *opening = found;
        }
        let lowest = openings.iter().fold(u8::MAX, |lowest, opening| lowest.min(opening.0));
        leaders.clear();
        for (index, (_, orders)) in openings.iter().enumerate().filter(|(_, opening)| opening.0 == lowest) {
            let (upper, lower) = lines_of(index);
            for &columns in *orders {
                let mut partial = Partial::root(upper >= 9).then(upper, columns).then(lower, columns);
                self.best[0] = partial.learn(&self.lines[upper], ONES * UNSEEN);
                leaders.push(partial);
            }
        }
        self.best[1] = leaders[0].read(&self.lines[leaders[0].chosen(0)]);
        self.descend(2, leaders, 0, u32::MAX, deeper);
        true
    }

    /// Finds row `depth` and those below it, given `parents` that tie on the rows above.
    fn descend(&mut self, depth: usize, parents: &[Partial], loose: Line, allowed: u32, layers: &mut [Layer]) {
        let Some((Layer { picks, orders, leaders }, deeper)) = layers.split_first_mut() else {
            return self.finish(parents, loose);
        };
        let count = match loose {
            0 => self.pick(depth, parents, loose, allowed, picks, |text| text),
            _ => self.pick(depth, parents, loose, allowed, picks, |text| arrange(text, 0, loose).0),
        };
        leaders.clear();
        for pick in &picks[..count] {
            let (parent, line) = (&parents[(pick >> 44) as usize], (pick >> 36 & 255) as usize);
            let text = pick & (ONES * 15);
            let (text, columns) = match loose {
                0 => (text, parent.columns),
                _ => arrange(text, parent.columns, loose),
            };
            tied_orders(text, columns, loose, orders);
            for &columns in orders.iter() {
                let mut child = parent.then(line, columns);
                let text = child.learn(&self.lines[line], text);
                if text < self.best[depth] {
                    (self.best[depth], self.best[depth + 1]) = (text, UNBEATEN);
                    leaders.clear();
                }
                if text == self.best[depth] {
                    leaders.push(child);
                }
            }
            if leaders.len() >= LAYER_LIMIT {
                self.descend(depth + 1, leaders, loose & !filled(self.best[depth]), u32::MAX, deeper);
                leaders.clear();
            }
        }
        if !leaders.is_empty() {
            self.descend(depth + 1, leaders, loose & !filled(self.best[depth]), u32::MAX, deeper);
        }
    }

    /// Lists the next lines that may read smallest, and returns how many there are.
    #[inline(always)]
    fn pick(
        &self,
        depth: usize,
        parents: &[Partial],
        loose: Line,
        allowed: u32,
        picks: &mut [Pick],
        smallest_reading: impl Fn(Line) -> Line,
    ) -> usize {
        let mut count = 0;
        let comparable = if self.repeats { 0 } else { Line::MAX };
        let mut smallest = UNBEATEN;
        for (index, parent) in parents.iter().enumerate() {
            let mut options = self.options(depth, parent) & allowed;
            if !has_loose_stacks(loose) {
                options = self.latest_starters(options, parent.columns);
            }
            while options != 0 {
                let line = options.trailing_zeros();
                options &= options - 1;
                let text = parent.read(&self.lines[line as usize]);
                // No branches: which line leads is a coin toss.
                let rank = smallest_reading(text) & comparable;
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
        let waiting = parent.unused << 1 & self.twins[0] | parent.unused << 2 & self.twins[1];
        parent.unused & band & !waiting
    }

    /// Keeps the lines that begin with the most blank boxes, in stacks whose order is settled.
    #[inline(always)]
    fn latest_starters(&self, options: u32, columns: Line) -> u32 {
        let blank_at = |position| self.blank_in_box[(at(columns, position) as usize / 3).min(2)];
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
        if self.twins != [0; 2] {
            let first = leaders[0].chosen(0) / 9 * 9;
            for line in first..first + 9 {
                orders *= 1 + (self.twins[0] >> line & 1) + (self.twins[1] >> line & 1);
            }
        }
        if loose != 0 {
            orders *= count_orders(loose);
        }
        self.ties += orders * leaders.len() as u32;
    }
}
