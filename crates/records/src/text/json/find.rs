//! Finding the records in a JSON value: grids, and the objects and tuples that hold them.

use super::columns::Table;
use super::grids::{Grid, as_grid};
use super::scan::{Child, check, children, is_container, is_null, is_object, is_string, name, unquoted};
use crate::options::{Column, Selector};
use crate::text::decoder::Decoder;
use crate::text::faults::{copied, fault, give, ragged};
use crate::text::layout::Parts;
use crate::text::names::{Role, is_true};
use crate::text::normalise::integer;
use crate::text::notation::is_indirect;
use crate::text::regions::is_region_map;
use lanedoku_core::{Error, Remedy};

pub struct Found<'a> {
    pub value: &'a [u8],
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Record(Result<Parts<'a>, Error>),
    Table(Table),
    /// A solution that belongs to no record.
    Unpaired,
}

impl Found<'_> {
    pub fn is_record(&self) -> bool {
        matches!(self.kind, Kind::Record(_))
    }
}

pub fn holds_no_puzzle() -> Error {
    fault("this JSON value holds no puzzle")
        .with_remedy(Remedy::new("remove it, or name the puzzle's key with {}", "column"))
}

/// Where a value stands.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub depth: usize,
    /// Whether it is one of a list, and so should be one record.
    pub listed: bool,
    /// Whether a bare grid here is a puzzle, and not a solution or something that a stated column rules out.
    wanted: bool,
}

impl Place {
    pub fn top(listed: bool, decoder: &Decoder) -> Self {
        Self { depth: 0, listed, wanted: decoder.options.column.is_none() }
    }

    /// A grid with blanks is no solution, whatever key it is under.
    fn wants(self, grid: Option<Grid>, decoder: &Decoder) -> bool {
        self.wanted || decoder.options.column.is_none() && matches!(grid, Some(Grid::Open(_)))
    }

    /// The place of a child with this key, as written.
    pub fn inside(self, key: &[u8], decoder: &Decoder) -> Self {
        let wanted = match &decoder.options.column {
            Some(column) => self.wanted || is_named(column, &name(key), usize::MAX),
            None => self.wanted && !Role::of(&name(key)).is_solution(),
        };
        Self { depth: self.depth + 1, listed: key.is_empty() || integer(unquoted(key)).is_some(), wanted }
    }
}

fn is_named(column: &Column, key: &[u8], position: usize) -> bool {
    match &column.0 {
        Selector::Name(name) => key.eq_ignore_ascii_case(name.as_bytes()),
        Selector::Index(index) => *index == position,
    }
}

pub fn bare_contents(value: &[u8], grid: Option<Grid>) -> Result<Parts<'_>, Error> {
    match grid {
        Some(Grid::Ragged) => Err(ragged()),
        _ => Ok(Parts::bare(if is_null(value) { &value[..0] } else { unquoted(value) })),
    }
}

/// Appends the records in `value`, which must be sound.
pub fn find<'a>(value: &'a [u8], place: Place, decoder: &Decoder, found: &mut Vec<Found<'a>>) {
    if let grid @ Some(_) = as_grid(value, decoder) {
        let is_unpaired = decoder.options.column.is_none() && matches!(grid, Some(Grid::Full(_)));
        let record = place.wants(grid, decoder).then(|| Kind::Record(bare_contents(value, grid)));
        return found.extend(record.or(is_unpaired.then_some(Kind::Unpaired)).map(|kind| Found { value, kind }));
    }
    let members = Vec::from_iter(children(value));
    let is_keyed_list = is_object(value) && is_keyed_list(&members, place, decoder);
    let can_be_record = if is_object(value) { !is_keyed_list } else { place.listed };
    let record = can_be_record.then(|| Record::of(&members, decoder).contents(place)).flatten();
    if let Some(kind) = record.map(Kind::Record).or_else(|| Table::of(value, decoder).map(Kind::Table)) {
        return found.push(Found { value, kind });
    }
    let (before, mut barren, mut is_list) = (found.len(), Vec::new(), false);
    for child in &members {
        let (count, inside) = (found.len(), place.inside(child.key, decoder));
        find(child.value, inside, decoder, found);
        barren.extend((found.len() == count && child.value != b"[]").then_some(child.value));
        is_list |= matches!(&found[count..], [only] if only.is_record());
    }
    // In a list of puzzles every item counts, so that result N belongs to item N.
    if is_list && (is_keyed_list || !is_object(value)) {
        let contents = |value| if is_container(value) { Err(holds_no_puzzle()) } else { bare_contents(value, None) };
        found.extend(barren.into_iter().map(|value| Found { value, kind: Kind::Record(contents(value)) }));
        found[before..].sort_by_key(|record| record.value.as_ptr());
    }
}

/// Whether an object's keys only number or label its items, as the index of a data frame does.
fn is_keyed_list(members: &[Child], place: Place, decoder: &Decoder) -> bool {
    let Some(first) = members.first().filter(|_| members.len() > 1) else { return false };
    let keys = |member: &Child<'_>| Vec::from_iter(children(member.value).map(|child| child.key.to_vec()));
    let is_item =
        |value: &[u8]| is_null(value) || matches!(as_grid(value, decoder), Some(Grid::Open(_) | Grid::Damaged));
    let is_label = |member: &Child| Role::of(&name(member.key)) == Role::Other;
    let are_numbered = members.iter().all(|member| integer(unquoted(member.key)).is_some());
    let are_alike = || members.iter().all(|member| is_object(member.value) && keys(member) == keys(first));
    !place.listed && (are_numbered || members.iter().all(|it| is_label(it) && is_item(it.value)) && members.len() > 2)
        || are_alike()
}

/// An object or a tuple that may be one record.
struct Record<'a, 'b> {
    members: &'b [Child<'a>],
    roles: Vec<Role>,
    grids: Vec<Option<Grid>>,
    is_map: Vec<bool>,
    side: usize,
    decoder: &'b Decoder,
}

impl<'a, 'b> Record<'a, 'b> {
    fn of(members: &'b [Child<'a>], decoder: &'b Decoder) -> Self {
        let mut grids = Vec::from_iter(members.iter().map(|member| as_grid(member.value, decoder)));
        let is_direct = |(member, grid): (&Child, &Option<Grid>)| {
            matches!(grid, Some(Grid::Open(_))) && !is_indirect(unquoted(member.value))
        };
        if members.iter().zip(&grids).any(is_direct) {
            grids
                .iter_mut()
                .zip(members)
                .filter(|(_, it)| is_indirect(unquoted(it.value)))
                .for_each(|(grid, _)| *grid = None);
        }
        let standing = |grid: &Option<Grid>| match *grid {
            Some(Grid::Open(side)) => Some((side >= 9, side)),
            Some(Grid::Full(side)) => Some((false, side)),
            _ => None,
        };
        let side = grids.iter().filter_map(standing).max().map_or(9, |(_, side)| side);
        let roles = members.iter().map(|member| Role::of(&name(member.key))).collect();
        let is_map = members.iter().map(|it| !is_object(it.value) && is_region_map(unquoted(it.value), side)).collect();
        Self { members, roles, grids, is_map, side, decoder }
    }

    fn all(&self, test: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(move |&index| test(index))
    }

    fn name(&self, index: usize) -> String {
        let key = self.members[index].key;
        if key.is_empty() { (index + 1).to_string() } else { copied(&name(key)).escape_debug().to_string() }
    }

    fn named(&self, column: &Column) -> Option<usize> {
        self.all(|index| is_named(column, &name(self.members[index].key), index)).next()
    }

    fn text(&self, index: usize) -> &'a [u8] {
        unquoted(self.members[index].value)
    }

    fn is_spare(&self, index: usize) -> bool {
        !self.roles[index].is_solution() && !self.is_map[index]
    }

    fn is_leaf(&self, index: usize) -> bool {
        self.grids[index].is_some() || !is_container(self.members[index].value)
    }

    /// The child that is the puzzle, if exactly one is.
    fn puzzle(&self, place: Place) -> Option<Result<usize, Error>> {
        let (roles, grids) = (&self.roles, &self.grids);
        if let Some(column) = &self.decoder.options.column {
            return self.named(column).filter(|&index| self.is_leaf(index)).map(Ok);
        }
        let is_open = |index: usize| self.is_spare(index) && grids[index] == Some(Grid::Open(self.side));
        let is_missing = |value: &[u8]| is_null(value) || is_string(value) && place.listed;
        let claims: [&dyn Fn(usize) -> bool; 6] = [
            &|index| roles[index] == Role::Puzzle && grids[index].is_some(),
            &|index| roles[index] == Role::Board && is_open(index),
            &is_open,
            &|index| self.is_spare(index) && matches!(grids[index], Some(Grid::Damaged | Grid::Ragged)),
            &|index| roles[index] == Role::Puzzle && is_missing(self.members[index].value),
            &|index| self.is_spare(index) && grids[index].is_some(),
        ];
        let claimants =
            claims.iter().map(|claim| Vec::from_iter(self.all(claim))).find(|claimants| !claimants.is_empty())?;
        let is_sure = roles[claimants[0]].is_puzzle() && grids[claimants[0]].is_some();
        let holds_more = |index: usize| {
            let Child { key, value } = self.members[index];
            !self.is_leaf(index) && holds_wanted(value, place.inside(key, self.decoder), self.decoder)
        };
        match claimants[..] {
            _ if !place.wants(grids[claimants[0]], self.decoder) => None,
            [first, second, ..] if place.listed && !self.members[first].key.is_empty() => {
                let reason = format!("both {:?} and {:?} could be the puzzle", self.name(first), self.name(second));
                Some(Err(fault(reason).with_remedy(Remedy::new("name one with {}", "column"))))
            }
            [only] if is_sure || self.all(holds_more).next().is_none() => Some(Ok(only)),
            _ => None,
        }
    }

    fn contents(&self, place: Place) -> Option<Result<Parts<'a>, Error>> {
        Some(self.puzzle(place)?.and_then(|puzzle| self.parts(puzzle)))
    }

    fn parts(&self, puzzle: usize) -> Result<Parts<'a>, Error> {
        let (roles, grids) = (&self.roles, &self.grids);
        let other = |test: &dyn Fn(usize) -> bool| self.all(test).find(|&index| index != puzzle);
        let is_text = |index: usize| is_string(self.members[index].value) && integer(self.text(index)).is_none();
        let solution = other(&|index| roles[index].is_solution() && grids[index].is_some())
            .or_else(|| other(&|index| roles[index] == Role::Solution && !is_object(self.members[index].value)))
            .or_else(|| other(&|index| self.is_spare(index) && grids[index] == Some(Grid::Full(self.side))))
            .or_else(|| {
                other(&|index| roles[index] == Role::Solutions && is_text(index) && self.text(index).len() > 16)
            })
            .or_else(|| {
                other(&|index| grids[index].is_some() && self.text(index).iter().all(|it| matches!(it, b'1'..=b'9')))
            });
        let is_capped =
            other(&|it| roles[it] == Role::Capped && is_true(self.text(it)) || self.text(it) == b"undecided").is_some();
        let count = other(&|index| roles[index].is_count() && grids[index].is_none()).filter(|_| !is_capped);
        let mut parts = bare_contents(self.members[puzzle].value, grids[puzzle])?;
        (parts.solution, parts.count) = (solution.map(|index| self.text(index)), count.map(|index| self.text(index)));
        if let Some(column) = &self.decoder.options.regions_column {
            let missing = || fault(format!("the record has no region map under {:?}", column.to_string()));
            parts.regions = Some(self.text(self.named(column).ok_or_else(missing)?));
        } else if let Some(index) = other(&|index| self.is_map[index]) {
            parts.stray_map = self.decoder.unclaimed_map(&self.name(index), self.text(index));
        }
        Ok(parts)
    }
}

fn holds_wanted(value: &[u8], place: Place, decoder: &Decoder) -> bool {
    match as_grid(value, decoder) {
        None => children(value).any(|child| holds_wanted(child.value, place.inside(child.key, decoder), decoder)),
        grid => place.wants(grid, decoder),
    }
}

/// The contents of a value that should be one record.
pub fn locate<'a>(text: &'a [u8], decoder: &Decoder) -> Result<Parts<'a>, Error> {
    let value = text.trim_ascii();
    if !is_container(value) {
        return bare_contents(value, None);
    }
    check(value)?;
    if let grid @ Some(_) = as_grid(value, decoder) {
        return bare_contents(value, grid);
    }
    let mut found = Vec::new();
    find(value, Place::top(true, decoder), decoder, &mut found);
    found.retain(|found| !matches!(found.kind, Kind::Unpaired));
    match (found.pop().map(|found| found.kind), found.len()) {
        (None, _) => Err(holds_no_puzzle()),
        (Some(Kind::Record(contents)), 0) => contents,
        _ => Err(fault("the line holds several puzzles").with_remedy(give("layout").with_value("json"))),
    }
}
