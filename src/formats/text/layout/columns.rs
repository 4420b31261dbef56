//! Detecting a table's delimiter, its header row, and what each column holds.

use super::fields::{Delimiter, unquote};
use super::table::Table;
use crate::formats::options::{Column, Selector};
use crate::formats::text::cells;
use crate::formats::text::decoder::{Decoder, SPREADSHEET_DAMAGE, is_region_map};
use crate::formats::text::names::Role;

/// The field that `column` means, given the lines that could be the header.
fn resolve(column: &Column, delimiter: Delimiter, above: &[Vec<u8>]) -> Option<usize> {
    match &column.0 {
        Selector::Index(index) => Some(*index),
        Selector::Name(name) => above.iter().find_map(|line| position_of(name, delimiter, line)),
    }
}

fn position_of(name: &str, delimiter: Delimiter, line: &[u8]) -> Option<usize> {
    let exact = names(delimiter, line).position(|field| field == name.as_bytes());
    exact.or_else(|| names(delimiter, line).position(|field| field.eq_ignore_ascii_case(name.as_bytes())))
}

/// The fields of a header, which may be written as a comment.
fn names(delimiter: Delimiter, line: &[u8]) -> impl Iterator<Item = &[u8]> {
    delimiter.values(line.strip_prefix(b"#").unwrap_or(line))
}

/// Why a column that was asked for by name cannot be found, if it cannot.
pub fn missing_name(column: &Column, above: &[Vec<u8>]) -> Option<String> {
    let is_missing = Delimiter::ALL.iter().all(|&delimiter| resolve(column, delimiter, above).is_none());
    is_missing.then(|| {
        format!("no header row names a column {:?}; check its spelling, or give its number", column.to_string())
    })
}

/// A first guess at the table, if `row` holds a puzzle. `above` has the lines before it.
pub fn recognise(row: &[u8], above: &[Vec<u8>], decoder: &Decoder) -> Option<Table> {
    let column = decoder.options.column.as_ref();
    let has_one_field = decoder.options.regions_column.is_none() && column.is_none();
    if has_one_field && decoder.probe(cells::without_comment(row)).is_some() {
        // Only a delimiter at the edge can be left, and then the other rows have fields to go with it.
        let edges = [row.first(), row.last()];
        if cells::words(row).count() > 1 || !edges.iter().any(|edge| matches!(edge, Some(b',' | b';' | b'\t' | b'|'))) {
            return Some(Table { search: true, ..Table::new(Delimiter::Any, 0) });
        }
    }
    let used =
        || Delimiter::ALL.into_iter().filter(|it| *it == Delimiter::Any || row.iter().any(|&byte| it.matches(byte)));
    let wanted = |delimiter, index| column.is_none_or(|column| resolve(column, delimiter, above) == Some(index));
    // A long number may pass for a small puzzle, and the wrong delimiter may set only the solution apart.
    let best_field = |delimiter: Delimiter| {
        let fields = delimiter.split(row).enumerate().filter(|(index, _)| wanted(delimiter, *index));
        let grids: Vec<_> = fields.filter_map(|(index, field)| Some((decoder.probe(unquote(field))?, index))).collect();
        let length = grids.iter().map(|((size, _), _)| size.length()).max()?;
        let mut largest = grids.iter().filter(|((size, _), _)| size.length() == length);
        let merit = (length, largest.clone().any(|((_, open), _)| *open), largest.clone().count());
        Some((merit, Table::new(delimiter, largest.next()?.1)))
    };
    if let Some((_, table)) = used().filter_map(best_field).min_by_key(|(merit, _)| std::cmp::Reverse(*merit)) {
        return Some(table);
    }
    let width = decoder.required_side().unwrap_or(9).pow(2);
    used().find_map(|delimiter| {
        let fields: Vec<&[u8]> = delimiter.split(row).take(4 * width).collect();
        let table = |first| Table { width, ..Table::new(delimiter, first) };
        let fits =
            |table: &Table| table.grid_at(table.puzzle, row, &fields).and_then(|text| decoder.probe(text)).is_some();
        let is_narrow = fields.len() <= 2 * width + MAX_EXTRA_FIELDS;
        (0..=MAX_EXTRA_FIELDS).filter(|&first| is_narrow && wanted(delimiter, first)).map(table).find(fits)
    })
}

/// How many other fields a row may have beside one for each cell.
const MAX_EXTRA_FIELDS: usize = 8;

/// In how many of the first rows a column holds each kind of text.
#[derive(Clone, Copy, Default)]
struct Tally {
    open: usize,
    full: usize,
    damaged: usize,
    scientific: usize,
    integers: usize,
    other: usize,
}

impl Tally {
    fn grids(&self) -> usize {
        self.open + self.full + self.damaged
    }
}

struct Survey<'a> {
    guess: Table,
    rows: &'a [&'a [u8]],
    tallies: Vec<Tally>,
    /// Whether any row has two grids with blanks.
    has_rivals: bool,
    roles: Vec<Role>,
}

/// Completes a guess from the first rows. Also returns which of the lines `above` is the header row.
pub fn survey(
    guess: Table,
    rows: &[&[u8]],
    above: &[Vec<u8>],
    decoder: &Decoder,
) -> Result<(Table, Option<usize>), String> {
    let (delimiter, options) = (guess.delimiter, &decoder.options);
    let mut survey = Survey { guess, rows, tallies: Vec::new(), has_rivals: false, roles: Vec::new() };
    for row in rows {
        survey.tally(row, decoder);
    }
    let header = survey.header(above, decoder);
    survey.roles = header.map_or(Vec::new(), |index| names(delimiter, &above[index]).map(Role::of).collect());
    let mut table = match survey.guess.width {
        _ if survey.guess.search && survey.tallies.iter().all(|tally| tally.grids() == 0) => survey.guess.clone(),
        1 => survey.one_field_each(decoder)?,
        _ => survey.one_field_per_cell(decoder)?,
    };
    if let Some(column) = &options.regions_column {
        let index = resolve(column, delimiter, above).ok_or_else(|| missing_name(column, &[]).unwrap_or_default())?;
        (table.regions, table.search) = (Some(index), false);
    }
    let text = |name: &[u8]| String::from_utf8_lossy(name).replace("\"\"", "\"");
    table.names = header.map_or(Vec::new(), |index| names(delimiter, &above[index]).map(text).collect());
    if !(table.search && survey.tallies.iter().all(|tally| tally.grids() == 0) && delimiter == Delimiter::Any) {
        for index in table.names.len()..survey.tallies.len() {
            let is_puzzle = index == table.puzzle && table.width == 1;
            table.names.push(if is_puzzle { "puzzle".into() } else { format!("field{}", index + 1) });
        }
    }
    let is_other = |column: &usize| *column != table.puzzle && Some(*column) != table.solution;
    table.other_grids = survey.columns(|tally, _| tally.full > 0).into_iter().filter(is_other).collect();
    Ok((table, header))
}

impl Survey<'_> {
    fn tally(&mut self, row: &[u8], decoder: &Decoder) {
        const MAX_COLUMNS: usize = 4096;
        let delimiter = self.guess.delimiter;
        let fields: Vec<_> =
            delimiter.split(row).take(MAX_COLUMNS).map(unquote).map(|it| (it, decoder.probe(it))).collect();
        let largest = fields.iter().filter_map(|(_, probe)| Some(probe.as_ref()?.0)).max_by_key(|size| size.side);
        let side = largest.map_or(9, |size| size.side);
        self.tallies.resize(self.tallies.len().max(fields.len()), Tally::default());
        let mut open = 0;
        for ((text, probe), tally) in fields.into_iter().zip(&mut self.tallies) {
            let text = text.trim_ascii();
            match probe.filter(|(size, _)| size.side == side) {
                _ if text.is_empty() || is_region_map(text, side) => {}
                Some((_, true)) => (tally.open, open) = (tally.open + 1, open + 1),
                Some((_, false)) => tally.full += 1,
                None if cells::is_scientific(text) => {
                    (tally.damaged, tally.scientific) = (tally.damaged + 1, tally.scientific + 1)
                }
                None if 2 * text.len() >= side * side && cells::resembles_puzzle(text) => tally.damaged += 1,
                None if cells::integer(text).is_some() => tally.integers += 1,
                None => tally.other += 1,
            }
        }
        self.has_rivals |= open > 1;
    }

    /// The first line that names a column of grids, or else the first that names every column.
    fn header(&self, above: &[Vec<u8>], decoder: &Decoder) -> Option<usize> {
        let delimiter = self.guess.delimiter;
        if let Some(Column(Selector::Name(name))) = &decoder.options.column {
            return above.iter().position(|line| position_of(name, delimiter, line).is_some());
        }
        let width = delimiter.split(self.rows[0]).count();
        let filled = |line: &[u8]| delimiter.values(line).filter(|name| !name.is_empty()).count();
        let is_followed = |line: &Vec<u8>| above.iter().rfind(|line| !cells::is_rule(line)) != Some(line);
        let names_grids = |line: &Vec<u8>| {
            let is_grid_name =
                |name| matches!(Role::of(name), Role::Puzzle | Role::Board | Role::Solution | Role::Solutions);
            // Prose splits at spaces too, and a title in a spreadsheet is padded to the table's width.
            let has_width = match delimiter {
                Delimiter::Any => {
                    names(delimiter, line).count() == width && (!is_followed(line) || line[0].is_ascii_lowercase())
                }
                Delimiter::Byte(_) => filled(line) >= 2 || filled(self.rows[0]) <= 2 && !is_followed(line),
            };
            has_width
                && names(delimiter, line)
                    .zip(&self.tallies)
                    .any(|(name, tally)| tally.grids() > 0 && is_grid_name(name))
        };
        let names_all = |line: &Vec<u8>| {
            let is_text =
                !cells::is_comment(line) && !cells::is_rule(line) && !cells::words(line).any(cells::resembles_puzzle);
            delimiter != Delimiter::Any && is_text && filled(line) >= filled(self.rows[0]).saturating_sub(1).max(2)
        };
        above
            .iter()
            .position(names_grids)
            .or_else(|| above.iter().position(|line| names_all(line) && delimiter.split(line).count() == width))
            .or_else(|| above.iter().position(names_all))
    }

    fn role(&self, column: usize) -> Role {
        self.roles.get(column).copied().unwrap_or(Role::Other)
    }

    fn columns(&self, test: impl Fn(&Tally, Role) -> bool) -> Vec<usize> {
        (0..self.tallies.len()).filter(|&column| test(&self.tallies[column], self.role(column))).collect()
    }

    fn puzzle_column(&self) -> Result<usize, String> {
        let is_open = |tally: &Tally, role: Role| tally.open > 0 && tally.open >= tally.full && !role.is_solution();
        type Claim<'a> = &'a dyn Fn(&Tally, Role) -> bool;
        let claims: [Claim; 5] = [
            &|tally, role| role == Role::Puzzle && tally.grids() > 0,
            &|tally, role| role == Role::Board && is_open(tally, role),
            &is_open,
            // Damaged puzzles must not yield to their solutions.
            &|tally, role| tally.open + tally.damaged > 0 && tally.full == 0 && !role.is_solution(),
            &|tally, role| role == Role::Puzzle && tally.integers + tally.other == 0,
        ];
        match claims.iter().map(|claim| self.columns(claim)).find(|columns| !columns.is_empty()).as_deref() {
            Some(&[first, second, ..]) if self.has_rivals => Err(two_readings(first, second)),
            Some(columns) if !columns.contains(&self.guess.puzzle) => Ok(columns[0]),
            None => Ok(self.columns(|tally, _| tally.grids() > 0).first().copied().unwrap_or(self.guess.puzzle)),
            _ => Ok(self.guess.puzzle),
        }
    }

    fn one_field_each(&self, decoder: &Decoder) -> Result<Table, String> {
        let is_stated = decoder.options.column.is_some();
        let puzzle = if is_stated { self.guess.puzzle } else { self.puzzle_column()? };
        let tally = self.tallies.get(puzzle).copied().unwrap_or_default();
        if tally.scientific > 0 && tally.open + tally.full == 0 && !decoder.options.line_buffered {
            return Err(SPREADSHEET_DAMAGE.into());
        }
        let other =
            |test: &dyn Fn(&Tally, Role) -> bool| self.columns(test).into_iter().find(|&column| column != puzzle);
        let count = other(&|tally, role| role.is_count() && tally.integers > 0 && tally.grids() == 0);
        let solution = other(&|tally, role| role.is_solution() && (tally.grids() > 0 || role == Role::Solution))
            .or_else(|| other(&|tally, _| tally.full > 0));
        let mut table = Table {
            solution,
            count,
            capped: other(&|_, role| role == Role::Capped),
            search: !is_stated && !self.has_rivals,
            ..Table::new(self.guess.delimiter, puzzle)
        };
        if puzzle == 0 && self.has_counts_after_colons() {
            (table.count, table.solution) = (Some(1), Some(2));
        }
        Ok(table)
    }

    /// Whether the rows read `puzzle:count` or `puzzle:count:solution`, where the count is not that of the clues.
    fn has_counts_after_colons(&self) -> bool {
        let counts_clues = |row: &&[u8]| {
            let mut fields = self.guess.delimiter.values(row);
            let clues = fields.next().map(|text| cells::glyphs(text).filter(|token| !token.is_open()).count() as u64);
            fields.next().and_then(cells::integer) == clues
        };
        let has_shape = match self.tallies[..] {
            [_, counts] | [_, counts, Tally { integers: 0, .. }] => counts.integers > 0 && counts.other == 0,
            _ => false,
        };
        self.guess.delimiter == Delimiter::Byte(b':')
            && self.roles.is_empty()
            && has_shape
            && !self.rows.iter().all(counts_clues)
    }

    fn one_field_per_cell(&self, decoder: &Decoder) -> Result<Table, String> {
        let Table { delimiter, width, .. } = self.guess;
        let rows: Vec<(&[u8], Vec<&[u8]>)> =
            self.rows.iter().map(|&row| (row, delimiter.split(row).collect())).collect();
        // In how many rows a grid starts at this field, and whether it has blanks in any.
        let grids_at = |first| {
            let grids = rows.iter().filter_map(|(row, fields)| decoder.probe(self.guess.grid_at(first, row, fields)?));
            grids.fold((0, false), |(count, any_open), (_, open)| (count + 1, any_open || open))
        };
        let has_solution = |first| matches!(grids_at(first + width), (1.., false));
        let is_index = |column: usize| {
            rows.len() > 1 && cells::counts_up(rows.iter().filter_map(|row| row.1.get(column).copied()))
        };
        let mut starts: Vec<usize> = (0..=MAX_EXTRA_FIELDS).filter(|&first| !is_index(first)).collect();
        let most = starts.iter().map(|&first| grids_at(first).0).max().filter(|&most| most > 0);
        starts.retain(|&first| Some(grids_at(first).0) == most);
        if starts.iter().any(|&first| has_solution(first)) {
            starts.retain(|&first| has_solution(first));
        }
        let puzzle = match starts[..] {
            _ if decoder.options.column.is_some() => self.guess.puzzle,
            [first, second, ..] => return Err(two_readings(first, second)),
            [only] => only,
            [] => self.guess.puzzle,
        };
        Ok(Table { puzzle, solution: has_solution(puzzle).then_some(puzzle + width), ..self.guess.clone() })
    }
}

fn two_readings(first: usize, second: usize) -> String {
    let (first, second) = (first + 1, second + 1);
    format!("the puzzle could start in field {first} or in field {second}; give --column {first} or --column {second}")
}

/// The table that `column` describes, for a row in which no puzzle was recognised.
pub fn stated(column: &Column, row: &[u8], above: &[Vec<u8>]) -> Table {
    let is_used = |delimiter: &Delimiter| delimiter.split(row).count() > 1;
    let delimiter = Delimiter::ALL.into_iter().find(is_used).unwrap_or(Delimiter::Any);
    Table::new(delimiter, resolve(column, delimiter, above).unwrap_or(0))
}
