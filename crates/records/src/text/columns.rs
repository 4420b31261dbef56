//! What each column of a table holds, going by its name and its first rows.

use super::decoder::Decoder;
use super::faults::{SPREADSHEET_DAMAGE, fault, offering};
use super::names::Role;
use super::normalise::{counts_up, integer};
use super::regions::is_region_map;
use super::{cells, notation};
use crate::batches::Schema;
use crate::options::{Column, Selector};
use lanedoku_core::{Error, ErrorKind, Remedy};
use std::ops::Range;

/// How many other fields a row may have before one for each cell.
const MAX_EXTRA_FIELDS: usize = 8;
pub const MAX_COLUMNS: usize = 4096;
/// So many digits with no 0 among them are part of a solution, not a number.
const DIGITS_OF_A_STUMP: usize = 20;

/// Which columns of a table hold what.
#[derive(Clone, Debug)]
pub struct Columns {
    pub schema: Schema,
    pub count: Option<usize>,
    /// Where this is true, the count is only a lower bound.
    pub capped: Option<usize>,
    pub regions: Option<usize>,
}

/// The columns, and why the puzzle is taken from its own.
type Choice = (Columns, &'static str);

/// The field that `column` means.
pub fn resolve(column: &Column, names: &[String]) -> Option<usize> {
    match &column.0 {
        Selector::Index(index) => Some(*index),
        Selector::Name(name) => {
            let exact = names.iter().position(|known| known == name);
            exact.or_else(|| names.iter().position(|known| known.eq_ignore_ascii_case(name)))
        }
    }
}

pub fn missing_name(column: &Column, setting: &'static str) -> Error {
    let error = Error::new(ErrorKind::UnknownName, format!("no header row names a column {:?}", column.to_string()));
    error.with_remedy(Remedy::new("check the spelling in {}, or give a number", setting))
}

/// How good a field is as a row's puzzle. A long number may pass for a small puzzle, a solution of the wrong length
/// for a large one, and the wrong delimiter may set only the solution apart.
pub type Merit = (bool, bool, usize, bool, usize);

/// The likeliest field to be the puzzle, among those that `is_wanted`.
pub fn best_field(row: &[&[u8]], is_wanted: impl Fn(usize) -> bool, decoder: &Decoder) -> Option<(Merit, usize)> {
    let fields = row.iter().enumerate().filter(|(index, _)| is_wanted(*index));
    let standing = |(index, field): (usize, &&[u8])| {
        let (size, is_open) = decoder.probe(field)?;
        Some(((is_open && size.side >= 9, !notation::is_indirect(field), size.length(), is_open), index))
    };
    let grids = Vec::from_iter(fields.filter_map(standing));
    let &((is_sure, is_direct, length, is_open), index) = grids.iter().rev().max_by_key(|(standing, _)| *standing)?;
    Some(((is_sure, is_direct, length, is_open, grids.iter().filter(|(other, _)| other.2 == length).count()), index))
}

/// The first run of fields, one for each cell, that is a puzzle.
pub fn first_run(row: &[&[u8]], is_wanted: impl Fn(usize) -> bool, decoder: &Decoder) -> Option<Range<usize>> {
    let width = decoder.required_side().unwrap_or(9).pow(2);
    let firsts = (0..=MAX_EXTRA_FIELDS).filter(|&first| row.len() <= 2 * width + MAX_EXTRA_FIELDS && is_wanted(first));
    firsts.map(|first| first..first + width).find(|run| probe_run(row, run.clone(), decoder).is_some())
}

/// Whether these fields are a grid with blanks, if they are a grid.
fn probe_run(row: &[&[u8]], run: Range<usize>, decoder: &Decoder) -> Option<bool> {
    let length = run.len();
    decoder.probe(&row.get(run)?.join(&b',')).filter(|(size, _)| size.length() == length).map(|(_, is_open)| is_open)
}

/// In how many of the first rows a column holds each kind of text.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub open: usize,
    pub full: usize,
    damaged: usize,
    stumps: usize,
    scientific: usize,
    pub integers: usize,
    pub other: usize,
}

impl Tally {
    pub fn grids(&self) -> usize {
        self.open + self.full + self.damaged
    }

    fn is_mostly(&self, count: usize) -> bool {
        2 * count > self.grids() + self.integers + self.other
    }
}

pub struct Survey<'a> {
    rows: &'a [Vec<&'a [u8]>],
    decoder: &'a Decoder,
    pub tallies: Vec<Tally>,
    /// Whether any row has two grids with blanks.
    pub has_rivals: bool,
}

impl<'a> Survey<'a> {
    /// The fields of `rows` are without their quotes.
    pub fn of(rows: &'a [Vec<&'a [u8]>], decoder: &'a Decoder) -> Self {
        let mut survey = Self { rows, decoder, tallies: Vec::new(), has_rivals: false };
        rows.iter().for_each(|row| survey.tally(row));
        survey
    }

    fn tally(&mut self, row: &[&[u8]]) {
        let best = best_field(row, |_| true, self.decoder).map(|(_, index)| row[index]);
        let side = best.and_then(|field| self.decoder.probe(field)).map_or(9, |(size, _)| size.side);
        let is_direct = best.is_some_and(|field| !notation::is_indirect(field));
        self.tallies.resize(self.tallies.len().max(row.len()), Tally::default());
        let mut open = 0;
        for (field, tally) in row.iter().zip(&mut self.tallies) {
            let text = field.trim_ascii();
            tally.stumps +=
                usize::from(text.len() >= DIGITS_OF_A_STUMP && text.iter().all(|it| matches!(it, b'1'..=b'9')));
            match self.decoder.probe(field).filter(|(size, _)| size.side == side) {
                _ if text.is_empty() || is_region_map(text, side) => {}
                _ if is_direct && notation::is_indirect(text) => tally.other += 1,
                Some((_, true)) => (tally.open, open) = (tally.open + 1, open + 1),
                Some((_, false)) => tally.full += 1,
                None if cells::is_scientific(text) => {
                    (tally.damaged, tally.scientific) = (tally.damaged + 1, tally.scientific + 1)
                }
                None if 2 * text.len() >= side * side && cells::resembles_puzzle(text) => tally.damaged += 1,
                None if integer(text).is_some() => tally.integers += 1,
                None => tally.other += 1,
            }
        }
        self.has_rivals |= open > 1;
    }

    /// Completes `guess`, which is where the first readable row has its puzzle. Without a header, `names` is empty.
    pub fn choose(&self, names: &[String], guess: Range<usize>) -> Result<Choice, Error> {
        let roles = Vec::from_iter(names.iter().map(|name| Role::of(name.as_bytes())));
        let (mut columns, why) =
            if guess.len() == 1 { self.one_field_each(&roles, guess.start)? } else { self.one_field_per_cell(guess)? };
        if let Some(column) = &self.decoder.options.regions_column {
            columns.regions = Some(resolve(column, names).ok_or_else(|| missing_name(column, "regions_column"))?);
        }
        let count = names.len().max(self.tallies.len()).max(columns.schema.puzzle.end.min(MAX_COLUMNS));
        let name = |index: usize| match names.get(index) {
            Some(name) if !name.is_empty() => name.clone(),
            _ if columns.schema.puzzle == (index..index + 1) => "puzzle".into(),
            given => given.cloned().unwrap_or_else(|| format!("field{}", index + 1)),
        };
        columns.schema.names = (0..count).map(name).collect();
        Ok((columns, why))
    }

    fn columns(&self, roles: &[Role], test: impl Fn(&Tally, Role) -> bool) -> Vec<usize> {
        let role = |column: usize| roles.get(column).copied().unwrap_or(Role::Other);
        (0..self.tallies.len()).filter(|&column| test(&self.tallies[column], role(column))).collect()
    }

    fn puzzle_column(&self, roles: &[Role], guess: usize) -> Result<(usize, &'static str), Error> {
        let is_open = |tally: &Tally, role: Role| tally.open > 0 && tally.open >= tally.full && !role.is_solution();
        type Claim<'a> = (&'static str, &'a dyn Fn(&Tally, Role) -> bool);
        let claims: [Claim; 6] = [
            ("by its name", &|tally, role| role == Role::Puzzle && tally.grids() > 0),
            ("by its name", &|tally, role| role == Role::Board && is_open(tally, role)),
            ("it holds grids with blanks", &is_open),
            // Damaged puzzles must not yield to their solutions.
            ("it holds damaged grids", &|it, role| {
                it.open + it.damaged > it.stumps && it.full == 0 && !role.is_solution()
            }),
            ("by its name", &|tally, role| role == Role::Puzzle && tally.integers + tally.other == 0),
            ("it is the first that holds grids", &|tally, _| tally.grids() > 0),
        ];
        let mut claimants = claims.iter().map(|(why, claim)| (*why, self.columns(roles, claim))).enumerate();
        let Some((rank, (why, columns))) = claimants.find(|(_, (_, columns))| !columns.is_empty()) else {
            return Ok((guess, "it holds the first puzzle"));
        };
        match columns[..] {
            _ if rank == claims.len() - 1 => Ok((columns[0], why)),
            [first, second, ..] if self.has_rivals => Err(two_readings(first, second)),
            _ => Ok((if columns.contains(&guess) { guess } else { columns[0] }, why)),
        }
    }

    fn one_field_each(&self, roles: &[Role], guess: usize) -> Result<Choice, Error> {
        let options = &self.decoder.options;
        let (puzzle, why) = if options.column.is_some() { (guess, STATED) } else { self.puzzle_column(roles, guess)? };
        let tally = self.tallies.get(puzzle).copied().unwrap_or_default();
        if tally.scientific > 0 && tally.open + tally.full == 0 && !options.line_buffered {
            return Err(fault(SPREADSHEET_DAMAGE));
        }
        let others =
            |test: &dyn Fn(&Tally, Role) -> bool| self.columns(roles, test).into_iter().filter(move |&it| it != puzzle);
        let count =
            others(&|tally, role| role.is_count() && tally.integers > 0 && tally.grids() + tally.stumps == 0).next();
        let solution =
            (others(&|tally, role| role.is_solution() && tally.grids() + tally.stumps > 0 || role == Role::Solution))
                .chain(others(&|tally, _| tally.full > 0))
                .chain(others(&|tally, role| tally.is_mostly(tally.stumps) && !role.is_count()))
                .next();
        let other_grids = others(&|tally, _| tally.full > 0 || tally.is_mostly(tally.grids() - tally.scientific));
        let other_grids = other_grids.filter(|&column| Some(column) != solution).collect();
        let schema = Schema {
            names: Vec::new(),
            puzzle: puzzle..puzzle.saturating_add(1),
            solution: solution.map(|at| at..at + 1),
            other_grids,
        };
        Ok((Columns { schema, count, capped: others(&|_, role| role == Role::Capped).next(), regions: None }, why))
    }

    fn one_field_per_cell(&self, guess: Range<usize>) -> Result<Choice, Error> {
        let (rows, width) = (self.rows, guess.len());
        // In how many rows a grid starts at this field, and whether it has blanks in any.
        let grids_at = |first: usize| {
            let grids = rows.iter().filter_map(|row| probe_run(row, first..first + width, self.decoder));
            grids.fold((0, false), |(count, any_open), is_open| (count + 1, any_open || is_open))
        };
        let has_solution = |first: usize| matches!(grids_at(first + width), (1.., false));
        let is_index =
            |column: usize| rows.len() > 1 && counts_up(rows.iter().filter_map(|row| row.get(column).copied()));
        let mut starts = Vec::from_iter((0..=MAX_EXTRA_FIELDS).filter(|&first| !is_index(first)));
        let most = starts.iter().map(|&first| grids_at(first).0).max().filter(|&most| most > 0);
        starts.retain(|&first| Some(grids_at(first).0) == most);
        if starts.iter().any(|&first| has_solution(first)) {
            starts.retain(|&first| has_solution(first));
        }
        let (first, why) = match starts[..] {
            _ if self.decoder.options.column.is_some() => (guess.start, STATED),
            [first, second, ..] => return Err(two_readings(first, second)),
            _ => (starts.first().copied().unwrap_or(guess.start), "they hold a cell each"),
        };
        let solution = has_solution(first).then(|| first + width..first + 2 * width);
        let schema = Schema { names: Vec::new(), puzzle: first..first + width, solution, other_grids: Vec::new() };
        Ok((Columns { schema, count: None, capped: None, regions: None }, why))
    }
}

const STATED: &str = "as stated";

fn two_readings(first: usize, second: usize) -> Error {
    let (first, second) = (first + 1, second + 1);
    offering(fault(format!("the puzzle could start in field {first} or in field {second}")), "column", [first, second])
}
