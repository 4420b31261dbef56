//! Grids in which each cell is a row of zeros, with a one for its digit.

use crate::cells::NO_CELL;
use lanedoku_core::Shape;

/// One way to lay them out.
#[derive(Clone, Copy, PartialEq)]
pub struct OneHot {
    side: usize,
    /// The side, or one more if a blank has a place too.
    depth: usize,
    /// Whether the digits' axis comes before the cells', as PyTorch has it.
    is_digit_first: bool,
    is_blank_first: bool,
}

impl OneHot {
    /// The ways that fit these axes, the commonest first.
    pub fn ways(axes: &[u64]) -> Vec<Self> {
        let mut ways = Vec::new();
        for side in Shape::MIN_SIDE..=Shape::MAX_SIDE {
            for (depth, is_blank_first) in [(side, false), (side + 1, true), (side + 1, false)] {
                let (line, cells, deep) = (side as u64, (side * side) as u64, depth as u64);
                let last = axes == [cells * deep] || axes == [cells, deep] || axes == [line, line, deep];
                let first = axes == [cells * deep] || axes == [deep, cells] || axes == [deep, line, line];
                let orders = [last.then_some(false), first.then_some(true)].into_iter().flatten();
                ways.extend(orders.map(|is_digit_first| Self { side, depth, is_digit_first, is_blank_first }));
            }
        }
        ways
    }

    /// The first of `ways` by which most of the sample repeats no digit in a box, or else the first of all.
    pub fn likeliest(ways: &[Self], sample: &[u8]) -> Self {
        let sound_grids = |way: &Self| {
            let units = Shape::with_side(way.side).map(|shape| shape.units()).unwrap_or_default();
            let is_sound = |grid: &&[u8]| {
                let differ = |unit: &Vec<usize>| {
                    unit.iter()
                        .enumerate()
                        .all(|(at, &a)| grid[a] == 0 || unit[..at].iter().all(|&b| grid[a] != grid[b]))
                };
                !grid.contains(&NO_CELL) && units.iter().all(differ)
            };
            way.cells(sample).chunks(way.cell_count()).filter(is_sound).count()
        };
        let grids = sample.len() / (ways[0].cell_count() * ways[0].depth);
        *ways
            .iter()
            .rev()
            .max_by_key(|way| Some(sound_grids(way)).filter(|sound| 2 * sound > grids))
            .unwrap_or(&ways[0])
    }

    pub fn cell_count(&self) -> usize {
        self.side * self.side
    }

    pub fn cells(&self, items: &[u8]) -> Vec<u8> {
        let count = self.cell_count();
        let (cell_stride, digit_stride) = if self.is_digit_first { (1, count) } else { (self.depth, 1) };
        let digit = |grid: &[u8], cell: usize| {
            let mut marks =
                (0..self.depth).map(|at| (at, grid[cell * cell_stride + at * digit_stride])).filter(|it| it.1 > 0);
            match (marks.next(), marks.next()) {
                (None, _) => 0,
                (Some((at, 1)), None) => ((at + usize::from(!self.is_blank_first)) % (self.side + 1)) as u8,
                _ => NO_CELL,
            }
        };
        items.chunks_exact(count * self.depth).flat_map(|grid| (0..count).map(move |cell| digit(grid, cell))).collect()
    }
}
