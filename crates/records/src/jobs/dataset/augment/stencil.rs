//! Writes many variants of one record without parsing it for each.

use crate::batches::{Content, Record};
use lanedoku_core::Grid;

/// A 9x9 record as it is written back, and the bytes of it that hold cells.
pub(super) struct Stencil {
    /// With every cell of the puzzle blank.
    text: Vec<u8>,
    givens: Vec<usize>,
    solution: Vec<usize>,
}

impl Stencil {
    /// Making one costs as much as writing the record this often.
    pub const COST: usize = 3;

    /// Finds the cells as the bytes that change when their digits do. There is none unless each cell is one byte, and
    /// any stored solution is whole.
    pub fn of(record: Record<'_>, solution: Option<&[u8]>) -> Option<Self> {
        if !matches!(record.content(), Content::Grid(_)) || solution.is_some_and(|cells| cells.contains(&0)) {
            return None;
        }
        let filled_with = |given: u8, solved: u8| {
            let mut text = Vec::new();
            record.write_replaced(&[given; 81], solution.and(Some(&[solved; 81])), &mut text);
            text
        };
        let text = filled_with(0, 1);
        let changes = |other: Vec<u8>| {
            let same_length = other.len() == text.len();
            let places = same_length.then(|| Vec::from_iter((0..text.len()).filter(|&at| text[at] != other[at])));
            places.filter(|places| places.len() == 81)
        };
        let givens = changes(filled_with(1, 1))?;
        let solution = if solution.is_some() { changes(filled_with(0, 2))? } else { Vec::new() };
        Some(Self { text, givens, solution })
    }

    /// Appends what [`Record::write_replaced`] would.
    pub fn write(&self, givens: &Grid, solution: Option<&[u8]>, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.text);
        let (text, blank) = (&mut out[start..], self.text[self.givens[0]]);
        let cells = self.givens.iter().zip(givens).chain(self.solution.iter().zip(solution.unwrap_or_default()));
        cells.for_each(|(&at, &digit)| text[at] = std::hint::select_unpredictable(digit == 0, blank, b'0' + digit));
    }
}
