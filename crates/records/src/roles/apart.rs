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
/// The sides that are found without a flag.
const USUAL_SIDES: [usize; 4] = [9, 16, 6, 4];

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

    /// Whether a grid's first and last column are named alike, as `c0` and `c80` or `A1` and `I9` are.
    fn are_alike(&self, first: usize, side: usize) -> bool {
        let stem = |name: &String| (name.is_empty(), name.replace(char::is_numeric, ""));
        let is_corner = |name: Option<&String>, at: u8| {
            name.is_some_and(|name| name.eq_ignore_ascii_case(&format!("{}{at}", char::from(b'@' + at))))
        };
        let (one, other) = (self.names.get(first), self.names.get(first + side * side - 1));
        one.map(stem) == other.map(stem) || is_corner(one, 1) && is_corner(other, side as u8)
    }

    /// The first columns that most rows fill with a likely grid. A few small numbers could be anything.
    fn likely(&self, sides: &[usize], test: fn(&[Token]) -> bool) -> Option<(usize, usize)> {
        let is_shown = |&(side, first): &(usize, usize)| {
            let is_likely = |grid: &Vec<Token>| !grid.chunks(side).any(has_repeats) && test(grid);
            self.are_alike(first, side) && 2 * self.grids_at(first, side).filter(is_likely).count() > self.rows.len()
        };
        sides.iter().flat_map(|&side| (0..=MAX_EXTRA_FIELDS).map(move |first| (side, first))).find(is_shown)
    }

    /// A side other than 9, if there is a header and no flag states the side.
    pub fn other_side(&self) -> Option<usize> {
        let sides =
            if self.names.is_empty() || self.decoder.required_side().is_some() { &[] } else { &USUAL_SIDES[1..] };
        self.likely(sides, |grid| !grid.iter().all(Token::is_open)).map(|(side, _)| side)
    }

    /// The columns of full grids beside a puzzle that has one column.
    pub fn solution(&self) -> Option<Spot> {
        let sides = self.decoder.required_side().map_or(USUAL_SIDES.into(), |side| vec![side]);
        self.likely(&sides, is_full).map(|(side, first)| Spot::of(first..first + side * side))
    }

    /// The columns of the puzzle and of any solution. A flag may state the `first`.
    pub fn columns(&self, side: usize, first: Option<usize>) -> Result<Option<(Spot, Option<Spot>)>, Error> {
        let (rows, width) = (self.rows, side * side);
        let are_full = |first: usize| {
            let full = self.grids_at(first, side).filter(|grid| is_full(grid)).count();
            (2 * full).cmp(&self.grids_at(first, side).count())
        };
        let has_solution = |first: usize| are_full(first + width).is_gt();
        let follows_solution = |first: usize| are_full(first).is_gt() && are_full(first + width).is_lt();
        let is_index = |at: usize| rows.len() > 1 && counts_up(rows.iter().filter_map(|row| row.get(at).copied()));
        let mut starts =
            first.map_or_else(|| Vec::from_iter((0..=MAX_EXTRA_FIELDS).filter(|&it| !is_index(it))), |it| vec![it]);
        let merit = |&at: &usize| {
            (self.grids_at(at, side).count(), self.are_alike(at, side), has_solution(at) || follows_solution(at))
        };
        let best = starts.iter().map(merit).max().filter(|&(count, ..)| count > 0);
        starts.retain(|first| Some(merit(first)) == best);
        let spot = |first: usize| Spot::of(first..first + width);
        match starts[..] {
            [] => Ok(None),
            [start] if first.is_none() && follows_solution(start) => Ok(Some((spot(start + width), Some(spot(start))))),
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

fn is_full(grid: &[Token]) -> bool {
    !grid.iter().any(Token::is_open)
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
