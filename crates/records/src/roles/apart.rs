//! Tables that have a column for each cell.

use super::spot::{Row, Spot};
use super::stored::cells_apart;
use crate::text::cells::has_repeats;
use crate::text::decoder::Decoder;
use crate::text::faults::{fault, give};
use crate::text::normalise::{Token, counts_up};
use lanedoku_core::{Error, Remedy};

/// How many other fields a row may have before one for each cell.
const MAX_EXTRA_FIELDS: usize = 8;
/// The sides beside 9 that a header can show.
const OTHER_SIDES: [usize; 3] = [16, 6, 4];

/// The first rows of a table.
pub struct Wide<'a> {
    pub names: &'a [String],
    pub rows: &'a [Vec<&'a [u8]>],
    pub decoder: &'a Decoder,
}

impl Wide<'_> {
    fn grids_at(&self, first: usize, side: usize) -> impl Iterator<Item = Vec<Token<'_>>> {
        self.rows.iter().filter_map(move |row| grid_apart(row, first, side, self.decoder))
    }

    /// Whether the names of a grid's first and last column differ only in their numbers.
    fn are_alike(&self, first: usize, side: usize) -> bool {
        let stem = |at: usize| self.names.get(at).map(|name| name.replace(char::is_numeric, ""));
        stem(first) == stem(first + side * side - 1)
    }

    /// A side other than 9. Few columns of small numbers could be anything, so nearly every row must bear it out.
    pub fn other_side(&self) -> Option<usize> {
        let is_shown = |side: usize, first: usize| {
            let is_likely = |grid: &Vec<Token>| !grid.chunks(side).any(has_repeats) && !grid.iter().all(Token::is_open);
            self.are_alike(first, side)
                && 8 * self.grids_at(first, side).filter(is_likely).count() > 7 * self.rows.len()
        };
        let fits = |side: usize| self.names.len() >= side * side && self.decoder.required_side().is_none();
        OTHER_SIDES.into_iter().find(|&side| fits(side) && (0..=MAX_EXTRA_FIELDS).any(|first| is_shown(side, first)))
    }

    /// The columns of the puzzle and of any solution. A flag may state the `first`.
    pub fn columns(&self, side: usize, first: Option<usize>) -> Result<Option<(Spot, Option<Spot>)>, Error> {
        let (rows, width) = (self.rows, side * side);
        let has_solution = |first: usize| {
            let next = || self.grids_at(first + width, side);
            2 * next().filter(|it| !it.iter().any(Token::is_open)).count() > next().count()
        };
        let is_index = |at: usize| rows.len() > 1 && counts_up(rows.iter().filter_map(|row| row.get(at).copied()));
        let mut starts =
            first.map_or_else(|| Vec::from_iter((0..=MAX_EXTRA_FIELDS).filter(|&it| !is_index(it))), |it| vec![it]);
        let merit = |&at: &usize| (self.grids_at(at, side).count(), self.are_alike(at, side), has_solution(at));
        let best = starts.iter().map(merit).max().filter(|&(count, ..)| count > 0);
        starts.retain(|first| Some(merit(first)) == best);
        let spot = |first: usize| Spot::of(first..first + width);
        match starts[..] {
            [] => Ok(None),
            [first] => Ok(Some((spot(first), has_solution(first).then(|| spot(first + width))))),
            [first, second, ..] => {
                let reason = format!("the puzzle could start in field {} or in field {}", first + 1, second + 1);
                Err(fault(reason)
                    .with_remedy(give("column").with_value(first + 1))
                    .with_remedy(Remedy::new("{}", "column").with_value(second + 1)))
            }
        }
    }
}

fn grid_apart<'a>(row: &Row<'a>, first: usize, side: usize, decoder: &Decoder) -> Option<Vec<Token<'a>>> {
    let fields = row.get(first..first + side * side).filter(|_| row.len() <= 2 * side * side + MAX_EXTRA_FIELDS)?;
    Some(cells_apart(fields))
        .filter(|cells| decoder.can_spell(cells, side) && cells.iter().any(|it| !it.text.is_empty()))
}

/// Whether a row has a field for each cell of a puzzle.
pub fn has_cells_apart(row: &Row, decoder: &Decoder) -> bool {
    let side = decoder.required_side().unwrap_or(9);
    (0..=MAX_EXTRA_FIELDS).any(|first| grid_apart(row, first, side, decoder).is_some())
}
