//! What each column holds in the first rows of a table.

use super::names::Role;
use super::spot::{Row, Spot, members};
use super::{prose, rules};
use crate::text::decoder::{Decoder, Size};
use crate::text::normalise::{Token, integer};
use crate::text::regions::is_region_map;
use crate::text::{cells, notation};
use memchr::memchr_iter;
use std::collections::HashMap;

/// How deep a struct is searched.
pub const MAX_PATH: usize = 8;
/// So many digits with no 0 among them are part of a solution, not a number.
const DIGITS_OF_A_STUMP: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A grid with blanks.
    Open,
    Full,
    /// Words with such a grid among them.
    OpenInProse,
    FullInProse,
    /// Words with enough digits for a grid, in a spelling that is not known.
    Unread,
    Damaged,
    /// A grid that a spreadsheet took for a number.
    Rounded,
    Stump,
    Map,
    Integer,
    Other,
}

/// A column, or a member of the structs in one.
pub struct Candidate {
    pub spot: Spot,
    pub name: String,
    pub role: Role,
    kinds: [usize; Kind::Other as usize + 1],
    /// The givens of each grid with blanks and of each full one, by row.
    open: HashMap<usize, Vec<u8>>,
    full: HashMap<usize, Vec<u8>>,
}

impl Candidate {
    /// In how many rows it holds one of these.
    pub fn count(&self, kinds: &[Kind]) -> usize {
        kinds.iter().map(|&kind| self.kinds[kind as usize]).sum()
    }

    pub fn has(&self, kinds: &[Kind]) -> bool {
        self.count(kinds) > 0
    }

    pub fn is_mostly(&self, kinds: &[Kind]) -> bool {
        2 * self.count(kinds) > self.kinds.iter().sum()
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.iter().all(|&count| count == 0)
    }

    /// Whether some row has a puzzle in both, and not the same one.
    pub fn rivals(&self, other: &Self) -> bool {
        self.open.iter().any(|(row, own)| other.open.get(row).is_some_and(|other| other != own))
    }

    /// How many givens of `puzzles` its full grids keep, in the rows where they keep most.
    pub fn agreement(&self, puzzles: &Self) -> usize {
        let kept = |(row, full): (&usize, &Vec<u8>)| {
            let givens = puzzles.open.get(row).or(puzzles.full.get(row))?;
            let kept = givens.iter().zip(full).filter(|&(given, digit)| *given > 0 && given == digit).count();
            let all = givens.iter().filter(|&&given| given > 0).count();
            // Pencilmarks, and puzzles with rules of their own, cannot be compared.
            (givens.len() != full.len() || 4 * kept >= 3 * all).then_some(kept + 1)
        };
        self.full.iter().filter_map(kept).sum()
    }

    /// Whether each full grid begins with the digits in order, as canonical forms do, and completes none of `puzzles`.
    pub fn are_forms(&self, puzzles: &Self) -> bool {
        let completes =
            |givens: &[u8], full: &[u8]| givens.iter().zip(full).all(|(it, digit)| [0, *digit].contains(it));
        let is_form = |grid: &Vec<u8>| {
            grid[..grid.len().isqrt()].is_sorted() && !puzzles.open.values().any(|givens| completes(givens, grid))
        };
        self.full.values().all(is_form)
    }

    fn note(&mut self, row: usize, text: &[u8], best: Option<Merit>, decoder: &Decoder) {
        let (side, mut tokens) = (best.map_or(9, |best| best.side), Vec::new());
        let givens = |tokens: &[Token]| Vec::from_iter(tokens.iter().map(Token::given));
        // Beside a puzzle with rules of its own, the size is that of the solution.
        let kind = match decoder
            .probe(text)
            .filter(|(size, _)| size.side == side || best.is_some_and(|it| it.has_rules))
        {
            _ if text.is_empty() => return,
            _ if best.is_some_and(|best| best.is_direct && best.is_open)
                && notation::is_indirect(text)
                && !rules::is_notation(text) =>
            {
                Kind::Other
            }
            _ if rules::is_notation(text) => {
                self.open.insert(row, Vec::new());
                Kind::Open
            }
            _ if !self.role.is_reply() && is_region_map(text, side) => Kind::Map,
            Some((_, is_open)) => {
                decoder.split(text, &mut tokens);
                if is_open { &mut self.open } else { &mut self.full }.insert(row, givens(&tokens));
                if is_open { Kind::Open } else { Kind::Full }
            }
            None if cells::is_scientific(text) && text.len() < 32 => Kind::Rounded,
            None if text.len() >= DIGITS_OF_A_STUMP && text.iter().all(|it| matches!(it, b'1'..=b'9')) => Kind::Stump,
            None if integer(text).is_some() => Kind::Integer,
            None => {
                let (open, full): (Vec<_>, _) =
                    in_prose(text, decoder).into_iter().partition(|it| it.iter().any(Token::is_open));
                self.open.extend(open.last().map(|grid| (row, givens(grid))));
                self.full.extend(full.last().map(|grid| (row, givens(grid))));
                match (open.is_empty(), full.is_empty()) {
                    (false, _) => Kind::OpenInProse,
                    (_, false) => Kind::FullInProse,
                    _ if 2 * text.len() >= side * side && cells::resembles_puzzle(text) => Kind::Damaged,
                    _ if text.iter().filter(|it| it.is_ascii_digit()).count() >= side * side => Kind::Unread,
                    _ => Kind::Other,
                }
            }
        };
        self.kinds[kind as usize] += 1;
    }
}

/// The largest grids among the words of a text.
pub fn in_prose<'a>(text: &'a [u8], decoder: &Decoder) -> Vec<Vec<Token<'a>>> {
    let fits = |tokens: &[Token]| decoder.size_of(tokens).is_some_and(|size| decoder.shape(size.side).is_ok());
    let mut grids =
        if prose::has_words(text) && !notation::is_link(text) { prose::grids(text, fits) } else { Vec::new() };
    let largest = grids.iter().map(Vec::len).max();
    grids.retain(|grid| Some(grid.len()) == largest);
    grids
}

/// Whether a row has a grid or an attempt at one, in any way that a table can hold it.
pub fn holds_puzzle(row: &Row, decoder: &Decoder) -> bool {
    let is_attempt = |text: &[u8]| cells::resembles_long_puzzle(text) || cells::is_scientific(text);
    let holds =
        |text: &&[u8]| is_attempt(text) || Merit::of(text, decoder).is_some() || !in_prose(text, decoder).is_empty();
    row.iter().any(holds) || super::has_cells_apart(row, decoder)
}

/// How good a field is as a row's puzzle. A long number may pass for a small puzzle, and a solution of the wrong length
/// for a large one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    has_rules: bool,
    is_no_mask: bool,
    is_sure: bool,
    is_direct: bool,
    pub side: usize,
    is_open: bool,
}

impl Merit {
    pub fn of(field: &[u8], decoder: &Decoder) -> Option<Self> {
        let has_rules = rules::is_notation(field);
        let (Size { side, .. }, is_open) = if has_rules { (Size::CLASSIC, true) } else { decoder.probe(field)? };
        let is_no_mask =
            field.iter().any(|byte| matches!(byte, b'2'..=b'9')) || memchr_iter(b'1', field).count() <= side;
        let (is_sure, is_direct) = (is_open && side >= 9, !notation::is_indirect(field));
        Some(Self { has_rules, is_no_mask, is_sure, is_direct, side, is_open })
    }
}

/// Each column, and after them the members of structs.
pub fn survey<'a>(names: &[String], rows: &[Vec<&'a [u8]>], decoder: &Decoder) -> Vec<Candidate> {
    let candidate = |spot: &Spot| {
        let top = names.get(spot.columns.start).cloned().unwrap_or_else(|| format!("field{}", spot.columns.end));
        let name = spot.name(top);
        let (kinds, open, full) = Default::default();
        Candidate { spot: spot.clone(), role: Role::of(name.as_bytes()), name, kinds, open, full }
    };
    let width = rows.iter().map(Vec::len).fold(names.len(), usize::max);
    let mut candidates = Vec::from_iter((0..width).map(|column| candidate(&Spot::of(column..column + 1))));
    let mut places = HashMap::new();
    for (number, row) in rows.iter().enumerate() {
        let place_of = |(spot, text): (Spot, &'a [u8])| {
            let place = match spot.path.is_empty() {
                true => spot.columns.start,
                false => *places.entry((spot.columns.start, spot.path.clone())).or_insert(candidates.len()),
            };
            candidates.extend((place == candidates.len()).then(|| candidate(&spot)));
            (place, text)
        };
        let values = Vec::from_iter(leaves(row).into_iter().map(place_of));
        // The size is that of a puzzle that is named as one, even beside a longer list of numbers.
        let merit = |&(place, text): &(usize, &[u8])| {
            Merit::of(text, decoder).map(|merit| (candidates[place].role == Role::Puzzle && merit.is_open, merit))
        };
        let best = values.iter().filter_map(merit).max().map(|(_, merit)| merit);
        values.into_iter().for_each(|(place, text)| candidates[place].note(number, text, best, decoder));
    }
    candidates
}

/// The values of a row that have no members.
pub fn leaves<'a>(row: &Row<'a>) -> Vec<(Spot, &'a [u8])> {
    let mut waiting = Vec::from_iter(row.iter().enumerate().rev().map(|(at, text)| (Spot::of(at..at + 1), *text)));
    let mut leaves = Vec::new();
    while let Some((spot, text)) = waiting.pop() {
        let inner = if spot.path.len() < MAX_PATH && !rules::is_notation(text) { members(text) } else { Vec::new() };
        leaves.extend(inner.is_empty().then(|| (spot.clone(), text)));
        let within = |key| Spot { columns: spot.columns.clone(), path: [&spot.path[..], &[key]].concat() };
        waiting.extend(inner.into_iter().rev().map(|(key, text)| (within(key), text)));
    }
    leaves
}
