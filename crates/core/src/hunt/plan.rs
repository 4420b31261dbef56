//! Cuts the search for a puzzle's neighbours into parts of a few milliseconds, which any thread can take.
//!
//! A clue that goes back where it was has in effect never left. So {-N+M} is the union of {-N+M}, {-(N-1)+(M-1)} and
//! so on, each with no clue put back, and no result comes twice.

use super::subsets::Subsets;
use crate::values::{Grid, count_clues};

/// The most ways to remove clues that one part holds.
const REMOVALS_PER_PART: usize = 512;

/// A set of cells, with bit `i` for cell `i`.
pub(super) type Cells = u128;

pub(super) fn cells_of(cells: Cells) -> impl Iterator<Item = usize> {
    use super::feed::bits_of;
    bits_of(cells as u64).chain(bits_of((cells >> 64) as u64).map(|bit| bit + 64))
}

/// Some of the changes to one puzzle.
pub struct Part {
    pub(super) grid: Grid,
    /// The new clues but for the last, as cells and digits, in ascending order of cell.
    pub(super) placed: Vec<(usize, u8)>,
    /// Whether one more clue follows them, in a later cell. Only a search that adds none has no last clue.
    pub(super) adds_last: bool,
    /// The ways to remove clues, all of one size. A part that has none only marks time.
    pub(super) removals: Vec<Cells>,
}

impl Part {
    /// Its effort, in the units of [`effort`].
    pub fn effort(&self) -> usize {
        self.removals.len() + 1
    }
}

/// About how many thinned puzzles must be surveyed, each in some tens of microseconds.
pub fn effort(grid: &Grid, remove: usize, add: usize) -> f64 {
    let choose = |total: usize, size: usize| -> f64 {
        (0..size).map(|taken| total.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
    };
    let clues = count_clues(grid);
    let of_step = |(remove, add): (usize, usize)| {
        let (kept, placed) = (clues.saturating_sub(remove), add.saturating_sub(1));
        // Each kept clue takes one digit of nine from a quarter of the cells.
        let digits = (9.0 * (1.0 - 1.0 / 36.0_f64).powi(kept as i32)).max(1.0);
        choose(clues, remove) * choose(81 - kept, placed) * digits.powi(placed as i32)
    };
    steps(clues, remove, add).map(of_step).sum()
}

/// How many clues to remove and to add, when none goes back.
fn steps(clues: usize, remove: usize, add: usize) -> impl Iterator<Item = (usize, usize)> {
    let fits = remove <= clues && add <= 81 - clues + remove;
    let returned = (0..if fits { remove.min(add) + 1 } else { 0 }).rev();
    returned.map(move |returned| (remove - returned, add - returned)).filter(|&step| step != (0, 0))
}

/// The parts of {-`remove`+`add`}, in a fixed order. Each comes quickly, however many there are.
pub fn parts(grid: Grid, remove: usize, add: usize) -> impl Iterator<Item = Part> + Send {
    steps(count_clues(&grid), remove, add).flat_map(move |(remove, add)| {
        let placements = Placements { grid, remove, wanted: add.saturating_sub(1), placed: Vec::new(), next: Some(0) };
        placements.flat_map(move |placement| {
            let part =
                move |placed: &[_], removals| Part { grid, placed: placed.to_vec(), adds_last: add > 0, removals };
            let dead_end = placement.is_none().then(|| part(&[], Vec::new()));
            let parts = placement.into_iter().flat_map(move |placed| {
                let removals = removals(&grid, evicted(&grid, &placed), remove);
                removals.map(move |removals| part(&placed, removals))
            });
            parts.chain(dead_end)
        })
    })
}

/// The ways to remove so many clues, `forced` among them, in lists of a bounded length.
fn removals(grid: &Grid, forced: Cells, remove: usize) -> impl Iterator<Item = Vec<Cells>> + use<> {
    let others = Vec::from_iter((0..81).filter(|&cell| grid[cell] != 0 && forced >> cell & 1 == 0));
    let mut subsets = Subsets::new(others.len(), remove - forced.count_ones() as usize);
    std::iter::from_fn(move || {
        let next = || Some(subsets.advance()?.iter().fold(forced, |cells, &clue| cells | 1 << others[clue]));
        Some(Vec::from_iter(std::iter::from_fn(next).take(REMOVALS_PER_PART))).filter(|removals| !removals.is_empty())
    })
}

/// Whether two clues cannot stand together.
fn clash((cell, digit): (usize, u8), (other_cell, other_digit): (usize, u8)) -> bool {
    let units = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
    cell == other_cell || digit == other_digit && units(cell).iter().zip(units(other_cell)).any(|(&a, b)| a == b)
}

/// The clues that must go to make way for new ones.
fn evicted(grid: &Grid, placed: &[(usize, u8)]) -> Cells {
    let is_evicted = |&cell: &usize| grid[cell] != 0 && placed.iter().any(|&new| clash(new, (cell, grid[cell])));
    (0..81).filter(is_evicted).fold(0, |cells, cell| cells | 1 << cell)
}

/// The ways to place `wanted` new clues that evict at most `remove` old ones. It gives `None` for each dead end, so
/// that its caller can stop.
struct Placements {
    grid: Grid,
    remove: usize,
    wanted: usize,
    placed: Vec<(usize, u8)>,
    /// The candidate to try next, as `9 * cell + digit - 1`.
    next: Option<usize>,
}

impl Iterator for Placements {
    type Item = Option<Vec<(usize, u8)>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut candidate = self.next?;
        // Each clue still to come needs a later cell.
        while self.placed.len() < self.wanted && candidate / 9 + self.wanted - self.placed.len() < 81 {
            let new = (candidate / 9, (candidate % 9) as u8 + 1);
            candidate += 1;
            if self.grid[new.0] != new.1 && !self.placed.iter().any(|&earlier| clash(earlier, new)) {
                self.placed.push(new);
                if evicted(&self.grid, &self.placed).count_ones() as usize > self.remove {
                    self.placed.pop();
                }
            }
        }
        let complete = (self.placed.len() == self.wanted).then(|| self.placed.clone());
        self.next = self.placed.pop().map(|(cell, digit)| 9 * cell + usize::from(digit));
        Some(complete)
    }
}
