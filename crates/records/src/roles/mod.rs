//! Which column of a table is the puzzle, its stored solution, its regions or its rules, whatever the format.
//!
//! The roles are given once, from the names and the first rows. Every row is then read by them.

mod apart;
mod census;
mod choose;
mod markup;
mod names;
mod prose;
mod row_reader;
pub(crate) mod rules;
mod said;
mod spot;
pub(crate) mod stored;
mod survey;

pub use row_reader::RowReader;
pub use spot::{Row, member};
pub use stored::{digits_in, respelt};
pub(crate) use {
    apart::{Wide, has_cells_apart},
    said::what_was_said,
    survey::{Merit, holds_puzzle, in_prose},
};
pub(crate) use {census::Census, names::Role};

use crate::batches::Schema;
use crate::text::decoder::Decoder;
use crate::text::faults::fault;
use crate::text::json::scan;
use crate::text::normalise::{Token, integer, words};
use crate::text::notation::is_link;
use crate::text::regions::is_region_map;
use lanedoku_core::{Error, Puzzle, Remedy, Shape, notation, rules::RuleList};
use spot::Spot;

#[derive(Clone, Debug)]
pub(crate) struct Roles {
    pub schema: Schema,
    puzzle: Spot,
    /// Why the puzzle is taken from there.
    why: &'static str,
    is_in_prose: bool,
    /// Whether puzzles have blanks, so that a full grid in their column may be a solution out of place.
    pub is_open: bool,
    solution: Option<Spot>,
    count: Option<Spot>,
    /// Where this is true, the count is only a lower bound.
    capped: Option<Spot>,
    regions: Option<Spot>,
    /// What may state further rules, with its name.
    rules: Vec<(Spot, String, Role)>,
    /// Some values of those columns that state none, such as `classic`.
    silent: Vec<(usize, Vec<u8>)>,
    /// Whether the first rows showed what each column is for. Any other may yet hold a solution.
    taken: Vec<bool>,
    /// The keys of the structs in the first rows. Any other may state rules.
    keys: Vec<Vec<u8>>,
}

/// Where a record's puzzle was found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parts<'a> {
    /// The text that the cells were taken from.
    pub text: &'a [u8],
    pub regions: Option<&'a [u8]>,
    /// Whether the text is in a notation for rules, and so has no cells to give.
    pub has_rules: bool,
    /// The rules that its other fields or the options state.
    pub listed: RuleList,
}

impl<'a> Parts<'a> {
    pub fn bare(text: &'a [u8]) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn puzzle(&self, tokens: &[Token], decoder: &Decoder) -> Result<Puzzle, Error> {
        let (known, listed) = (decoder.options.rules, self.listed.and(decoder.options.rules));
        match self.has_rules.then(|| notation::read_under(&rules::as_written(self.text), listed)).flatten() {
            Some(puzzle) => puzzle,
            None if listed == known => decoder.decode(tokens, self.regions),
            None => decoder.decode(tokens, self.regions)?.with_rules(listed.rules()),
        }
    }
}

impl Roles {
    /// Whether the puzzle is the whole of its columns, and has no region map beside it.
    pub fn is_plain(&self) -> bool {
        self.puzzle.path.is_empty() && !self.is_in_prose && self.regions.is_none()
    }

    /// Whether it is also in one column.
    #[inline]
    pub fn is_one_field(&self) -> bool {
        self.is_plain() && self.puzzle.columns.len() == 1
    }

    #[inline]
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    pub fn has_counts(&self) -> bool {
        self.count.is_some()
    }

    /// Whether a field beside an ordinary 9x9 needs no closer look. `text` takes off its quotes.
    #[inline(always)]
    pub fn is_harmless(&self, column: usize, field: &[u8], text: fn(&[u8]) -> &[u8]) -> bool {
        let is_number = field.len() < 81 && field.first().is_some_and(u8::is_ascii_digit);
        is_number && self.rules.is_empty() || self.states_nothing(column, field, text)
    }

    fn states_nothing(&self, column: usize, field: &[u8], text: fn(&[u8]) -> &[u8]) -> bool {
        let is_silent = |(spot, name, role): &(Spot, String, Role)| {
            spot.columns.start != column
                || rules::stated(name, *role, spot.within(text(field)), Some(&Shape::CLASSIC), RuleList::default())
                    .is_ok_and(RuleList::is_empty)
        };
        let is_known = || self.silent.iter().any(|(at, value)| *at == column && value == text(field));
        (field.len() < 81 || !is_region_map(text(field).trim_ascii(), 9))
            && (self.rules.is_empty() || is_known() || self.rules.iter().all(is_silent))
            && (!scan::is_object(text(field)) || self.knows_keys_of(text(field)))
    }

    fn knows_keys_of(&self, object: &[u8]) -> bool {
        let is_known = |member: scan::Child| {
            self.keys.iter().any(|key| key == scan::unquoted(member.key))
                && (!scan::is_object(member.value) || self.knows_keys_of(member.value))
        };
        // In CSV, the quotes are doubled.
        !object.starts_with(b"{\"\"") && scan::children(object).all(is_known)
    }

    /// Refuses a struct for a member that the first rows lack, if that states other rules than those `known`.
    fn check_members(&self, column: usize, field: &[u8], shape: Option<&Shape>, known: RuleList) -> Result<(), Error> {
        let is_new = |own: &Spot| !self.rules.iter().any(|(it, ..)| it.columns.start == column && it.path == own.path);
        let mut new = survey::leaves(&[field]).into_iter().filter(|(spot, _)| is_new(spot));
        let top = self.schema.names.get(column).cloned().unwrap_or_default();
        new.try_for_each(|(spot, text)| rules::require_known(&spot.name(top.clone()), text, shape, known))
    }

    /// Refuses a record for a field that the first rows lack, if that states rules or is another puzzle.
    pub fn check_extra(&self, name: &str, value: &[u8], decoder: &Decoder) -> Result<(), Error> {
        let shape =
            decoder.required_side().and_then(|side| decoder.shape(side).ok()).filter(|_| self.regions.is_none());
        rules::require_known(name, value, shape.as_ref(), decoder.options.rules)?;
        let is_puzzle = name.starts_with("field") && decoder.probe(value).is_some_and(|(_, is_open)| is_open);
        if is_puzzle { Err(fault("the row holds a second puzzle; give each its own row")) } else { Ok(()) }
    }

    /// Puts the cells of a row's puzzle in `tokens`.
    pub fn locate<'a>(
        &self,
        row: &Row<'a>,
        decoder: &Decoder,
        tokens: &mut Vec<Token<'a>>,
    ) -> Result<Parts<'a>, Error> {
        let text = self.puzzle.text(row);
        let is_stated = decoder.options.regions_column.is_some();
        let regions = self.regions.as_ref().map(|spot| spot.text(row)).filter(|map| is_stated || !map.is_empty());
        if self.puzzle.columns.len() > 1 {
            *tokens = stored::cells_apart(&self.puzzle.texts(row));
        } else if rules::is_notation(text) {
            // Words that no list knows describe the rules that the notation has.
            let add = |known, (spot, name, role): &(Spot, String, Role)| {
                rules::stated(name, *role, spot.text(row), None, known).unwrap_or(known)
            };
            let listed = self.rules.iter().fold(decoder.options.rules, add);
            return Ok(Parts { has_rules: true, listed, ..Parts::bare(text) });
        } else if decoder.split(text, tokens).is_none() {
            *tokens =
                if self.is_in_prose { self.puzzle_in_prose(row, decoder)? } else { return Err(decoder.why_not(text)) };
        }
        let side = tokens.len().isqrt();
        let is_known = regions.is_none() && (decoder.settled.is_some() || decoder.options.mixed);
        let has_words = self.is_in_prose || is_link(text);
        let shape = (is_known && (has_words || self.has_rules())).then(|| decoder.shape(side).ok()).flatten();
        let add = |known, (spot, name, role): &(Spot, String, Role)| {
            rules::stated(name, *role, spot.text(row), shape.as_ref(), known)
        };
        let listed = self.rules.iter().try_fold(decoder.options.rules, add)?;
        if has_words {
            rules::named_in(text, shape.as_ref(), listed)?;
        }
        let is_full = self.is_open && !tokens.iter().any(Token::is_open);
        for (index, other) in row.iter().enumerate().filter(|(index, _)| !self.puzzle.columns.contains(index)) {
            if scan::is_object(other) {
                self.check_members(index, other, shape.as_ref(), listed)?;
            }
            let (own, index) = (self.puzzle.columns.end, index + 1);
            // A model may well fill each row with one digit.
            let is_reply = || self.schema.names.get(index - 1).is_some_and(|it| Role::of(it.as_bytes()).is_reply());
            if regions.is_none() && is_region_map(other, side) && !decoder.is_stated_map(other) && !is_reply() {
                let remedy = Remedy::new("give {} to use it", "regions_column").with_value(index);
                return Err(fault(format!("field {index} is a region map")).with_remedy(remedy));
            } else if is_full && decoder.probe(other).is_some_and(|(size, is_open)| is_open && size.side == side) {
                return Err(fault(format!(
                    "field {own} holds a full grid and field {index} a puzzle, unlike the other rows; put them in their columns"
                )));
            }
        }
        Ok(Parts { text, regions, has_rules: false, listed })
    }

    /// Of several, such as an example and the task, it is the one that the stored solution completes.
    fn puzzle_in_prose<'a>(&self, row: &Row<'a>, decoder: &Decoder) -> Result<Vec<Token<'a>>, Error> {
        let text = self.puzzle.text(row);
        let mut grids = survey::in_prose(text, decoder);
        grids.retain(|grid| grid.iter().any(Token::is_open));
        grids.dedup_by(|one, other| one.iter().map(Token::given).eq(other.iter().map(Token::given)));
        let count = grids.len();
        let is_list = text.strip_prefix(b"[").is_some_and(|it| matches!(it.trim_ascii(), [b'{' | b'"' | b'\'', ..]));
        let is_chat = || words(text).any(|word| matches!(word, b"role" | b"from"));
        if count > 1 && is_list && !is_chat() {
            return Err(fault(format!("the field is a list of {count} puzzles; give each its own row")));
        }
        if let Some(answer) = grids.get(1).and_then(|grid| stored::answer(&self.solution_in(row, decoder), grid.len()))
        {
            grids
                .retain(|grid| grid.iter().zip(&answer).all(|(cell, it)| cell.is_open() || cell.given() == it.given()));
        }
        match grids.pop() {
            Some(only) if grids.is_empty() => Ok(only),
            _ if count == 0 => Err(fault("the text holds no whole puzzle in a layout that is known")),
            _ => Err(fault(format!("the text holds {count} puzzles, and no stored solution tells which is meant"))),
        }
    }

    /// The fields of a row's stored solution.
    pub fn solution_in<'a>(&self, row: &Row<'a>, decoder: &Decoder) -> Vec<&'a [u8]> {
        let is_spare = |at: &usize| self.taken.get(*at) != Some(&true) && !self.puzzle.columns.contains(at);
        let is_solution = |text: &&[u8]| {
            let side = decoder.required_side().unwrap_or(9);
            let is_stump = || side >= 9 && text.iter().all(|byte| matches!(byte, b'1'..=b'9'));
            let is_full = || decoder.probe(text).is_some_and(|(_, is_open)| !is_open);
            4 * text.len() >= 3 * side * side && (is_stump() || is_full()) && !is_region_map(text, side)
        };
        let spare = || {
            let leaves = (0..row.len()).filter(is_spare).flat_map(|at| survey::leaves(&row[at..=at]));
            Vec::from_iter(leaves.map(|(_, text)| text).find(is_solution))
        };
        self.solution.as_ref().map_or_else(spare, |spot| spot.texts(row))
    }

    pub fn stored_solution(&self, row: &Row, puzzle: &Puzzle, decoder: &Decoder) -> Option<Vec<u8>> {
        stored::solution(&self.solution_in(row, decoder), puzzle)
            .or_else(|| notation::stored_solution(&rules::as_written(self.puzzle.text(row))))
    }

    /// A search that stopped early leaves only a lower bound, which is no count.
    pub fn stored_count(&self, row: &Row, decoder: &Decoder) -> Option<u64> {
        let count =
            Some(self.count.as_ref()?.text(row)).filter(|text| decoder.probe(text).is_none()).and_then(integer)?;
        let is_capped = match (&self.capped, &self.solution) {
            (Some(capped), _) => capped.text(row).eq_ignore_ascii_case(b"true"),
            (None, solution) => solution.as_ref().is_some_and(|spot| spot.text(row) == b"multiple"),
        };
        (!is_capped && !row.iter().any(|text| matches!(*text, b"undecided" | b"solved"))).then_some(count)
    }

    /// The columns that were chosen, and why.
    pub fn explain(&self) -> Vec<(&'static str, String)> {
        let names = &self.schema.names;
        let name = |spot: &Spot| match names.get(spot.columns.clone()).unwrap_or_default() {
            [first, .., last] => format!("{first:?} to {last:?}"),
            only => format!("{:?}", spot.name(only.concat())),
        };
        let mut findings = vec![("fields", Vec::from_iter(names.iter().map(|it| format!("{it:?}"))).join(", "))];
        findings.push(("puzzle", format!("{} ({})", name(&self.puzzle), self.why)));
        findings.extend(self.solution.iter().map(|spot| ("solution", name(spot))));
        findings.extend(self.regions.iter().map(|spot| ("regions", name(spot))));
        findings.extend(self.schema.other_grids.iter().map(|&at| ("other grids", format!("{:?}", names[at]))));
        findings
    }
}
