//! Lists the templates of one digit, band by band.

use crate::solver::CellSet;

/// The ways to put a digit in a band: one cell in each row and each box.
const WAYS: usize = 162;
/// The most ways to fill two bands, for a digit whose templates are few enough to be of use.
const MOST_PAIRS: usize = 512;

/// A bit for each open cell that it uses. No other digit can overlap it in a fixed cell.
pub type Template = u64;

/// The three cells of each way, counted from the start of the band.
static CELLS: [[u8; 3]; WAYS] = {
    let (mut ways, mut count, mut columns) = ([[0; 3]; WAYS], 0, 0_usize);
    while columns < 729 {
        let (a, b, c) = ((columns / 81) as u8, (columns / 9 % 9) as u8, (columns % 9) as u8);
        if a / 3 != b / 3 && b / 3 != c / 3 && a / 3 != c / 3 {
            ways[count] = [a, 9 + b, 18 + c];
            count += 1;
        }
        columns += 1;
    }
    ways
};

/// For each triad of a band, and each set of places in it, the ways that use no other cell of the triad.
static FITTING: [[[u64; 4]; 8]; 9] = {
    let (mut table, mut entry) = ([[[0; 4]; 8]; 9], 0);
    while entry < 72 * WAYS {
        let (triad, places, way) = (entry / WAYS / 8, entry / WAYS % 8, entry % WAYS);
        let cell = CELLS[way][triad / 3] as usize;
        if cell / 3 != triad || places >> (cell % 3) & 1 == 1 {
            table[triad][places][way / 64] |= 1 << (way % 64);
        }
        entry += 1;
    }
    table
};

/// A digit's cells in some rows, and the columns that they take.
#[derive(Clone, Copy, Default)]
struct Part {
    cells: Template,
    columns: u64,
}

impl Part {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { cells: self.cells | other.cells, columns: self.columns | other.columns }
    }
}

pub struct Lister {
    /// Each cell on its own, band by band.
    cells: [[Part; 32]; 3],
    ways: [[Part; WAYS]; 3],
    pairs: [Part; MOST_PAIRS],
}

impl Default for Lister {
    fn default() -> Self {
        let cells = [std::array::from_fn(|cell| Part { cells: 0, columns: 1 << (cell % 9) }); 3];
        Self { cells, ways: [[Part::default(); WAYS]; 3], pairs: [Part::default(); MOST_PAIRS] }
    }
}

impl Lister {
    /// Gives each open cell its bit. There may be 64.
    #[inline(always)]
    pub fn number(&mut self, open: CellSet) {
        let mut next = 0;
        for (band, cells) in self.cells.iter_mut().enumerate() {
            let open = (open >> (27 * band)) as u64;
            for (cell, part) in cells[..27].iter_mut().enumerate() {
                part.cells = (open >> cell & 1).wrapping_shl(next);
                next += (open >> cell & 1) as u32;
            }
        }
    }

    /// Writes the templates that lie within `places` and returns their number, unless there is too little room.
    #[inline(always)]
    pub fn list(&mut self, places: CellSet, room: &mut [Template]) -> Option<usize> {
        let mut counts = [0; 3];
        for (band, count) in counts.iter_mut().enumerate() {
            *count = ways_within((places >> (27 * band)) as usize, &self.cells[band], &mut self.ways[band]);
        }
        // Long inner loops mispredict least.
        let mut bands = [0, 1, 2].map(|band| &self.ways[band][..counts[band]]);
        bands.sort_unstable_by_key(|ways| ways.len());
        let (mut pairs, mut count) = (0, 0);
        for first in bands[0] {
            for second in bands[1] {
                *self.pairs.get_mut(pairs)? = first.and(*second);
                pairs += usize::from(first.columns & second.columns == 0);
            }
        }
        for pair in &self.pairs[..pairs] {
            for third in bands[2] {
                *room.get_mut(count)? = pair.cells | third.cells;
                count += usize::from(pair.columns & third.columns == 0);
            }
        }
        Some(count)
    }
}

/// Writes the ways that lie within the low 27 bits of `places`, and returns their number.
#[inline(always)]
fn ways_within(places: usize, cells: &[Part; 32], ways: &mut [Part; WAYS]) -> usize {
    let mut fitting = [u64::MAX; 4];
    for (triad, table) in FITTING.iter().enumerate() {
        for (word, fits) in fitting.iter_mut().zip(&table[(places >> (3 * triad)) & 7]) {
            *word &= fits;
        }
    }
    let count = (fitting[0].count_ones() + fitting[1].count_ones() + fitting[2].count_ones()) as usize;
    for way in &mut ways[..count] {
        let word = usize::from(fitting[0] == 0) + usize::from(fitting[0] | fitting[1] == 0);
        let [a, b, c] = CELLS[64 * word + fitting[word].trailing_zeros() as usize];
        *way = cells[usize::from(a) % 32].and(cells[usize::from(b) % 32]).and(cells[usize::from(c) % 32]);
        fitting[word] &= fitting[word] - 1;
    }
    count
}
