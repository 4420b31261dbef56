//! Giving the columns their roles: by a flag, else by name, else because only one can have it.

use super::Roles;
use super::apart::Wide;
use super::names::Role;
use super::spot::Spot;
use super::survey::{Candidate, Kind::*, survey};
use crate::batches::Schema;
use crate::options::{Column, Selector};
use crate::text::decoder::Decoder;
use crate::text::faults::{SPREADSHEET_DAMAGE, fault, offering};
use lanedoku_core::{Error, ErrorKind, Remedy};
use std::collections::BTreeSet;

const KNOWN_VALUES: usize = 16;
const STATED: &str = "as stated";
const NAMED: &str = "by its name";

type Claim<'a> = (&'static str, &'a dyn Fn(&Candidate) -> bool);

impl Roles {
    /// From a table's names and its first rows. Without a header, `names` is empty.
    pub(crate) fn of(names: &[String], rows: &[Vec<&[u8]>], decoder: &Decoder) -> Result<Self, Error> {
        let (options, all) = (&decoder.options, survey(names, rows, decoder));
        let stated = options.column.as_ref().map(|column| meant(column, "column", &all, names)).transpose()?;
        let allowed = stated.clone().unwrap_or_else(|| all.iter().collect());
        let claimed = puzzle_among(&allowed)?;
        let first = stated.as_ref().map(|stated| stated[0].spot.columns.start);
        let wide = Wide { names, rows, decoder };
        let side = claimed.is_none_or(|(it, _)| it.role.is_answer()).then(|| wide.other_side()).flatten();
        let apart = match claimed {
            Some((claimed, _)) if claimed.has(&[Open]) => None,
            _ => wide.columns(side.or(decoder.required_side()).unwrap_or(9), first)?,
        };
        // The only column can hold nothing else, even if its grids look like maps of regions.
        let is_alone =
            matches!(&all[..], [only] if only.has(&[Map]) && options.shape.is_some() | options.layout.is_some());
        let fallback = allowed
            .first()
            .copied()
            .filter(|_| stated.is_some() || is_alone || apart.is_some() || options.puzzles_optional || rows.is_empty());
        let Some((puzzle, why)) = claimed.or(fallback.map(|first| (first, "it is the first"))) else {
            return Err(fault("no column holds puzzles").with_remedy(Remedy::new("name one with {}", "column")));
        };
        if puzzle.has(&[Rounded]) && !puzzle.has(&[Open, Full]) && !options.line_buffered {
            return Err(fault(SPREADSHEET_DAMAGE));
        }
        let others = Vec::from_iter(all.iter().filter(|it| it.spot != puzzle.spot || apart.is_some()));
        let is_in_prose = puzzle.count(&[OpenInProse]) > puzzle.count(&[Open, Full]);
        let spot_of = |test: &dyn Fn(&Candidate) -> bool| others.iter().find(|it| test(it)).map(|it| it.spot.clone());
        let mut roles = Self {
            schema: Schema::bare(),
            puzzle: puzzle.spot.clone(),
            why: if stated.is_some() { STATED } else { why },
            is_in_prose,
            is_open: stated.is_none() && all.iter().any(|it| it.has(&[Open])) && !others.is_empty(),
            solution: solution_among(&others, puzzle, is_in_prose, names.is_empty()).map(|it| it.spot.clone()),
            count: spot_of(&|it| {
                it.role.is_count() && (it.has(&[Integer]) || it.is_empty()) && !it.has(&[Full, Stump, Damaged])
            }),
            capped: spot_of(&|it| it.role == Role::Capped),
            regions: regions_among(&others, &all, names, decoder)?,
            rules: others.iter().filter_map(|it| Some((it.spot.clone(), it.name.clone(), about_rules(it)?))).collect(),
            silent: Vec::new(),
            keys: BTreeSet::from_iter(all.iter().flat_map(|it| it.spot.path.clone())).into_iter().collect(),
            taken: all
                .iter()
                .take(names.len())
                .map(|it| {
                    !it.is_empty()
                        || it.role != Role::Other && !it.role.is_solution()
                        || it.spot.path.is_empty()
                            && all[names.len()..].iter().any(|inner| inner.spot.columns == it.spot.columns)
                })
                .collect(),
        };
        if let Some((cells, solution)) = apart {
            (roles.puzzle, roles.why, roles.is_in_prose) = (cells, "they hold a cell each", false);
            roles.solution =
                solution.or(roles.solution.filter(|spot| !roles.puzzle.columns.contains(&spot.columns.start)));
        } else if roles.solution.is_none() {
            roles.solution = wide.solution();
        }
        let columns = Vec::from_iter(roles.rules.iter().map(|(spot, ..)| spot.columns.start));
        for (at, value) in rows.iter().flat_map(|row| columns.iter().filter_map(|&at| Some((at, *row.get(at)?)))) {
            let is_new = roles.silent.len() < KNOWN_VALUES && !roles.silent.contains(&(at, value.into()));
            if is_new && roles.is_harmless(at, value, |it| it) {
                roles.silent.push((at, value.into()));
            }
        }
        roles.schema = roles.schema_of(names, &all, rows.len());
        Ok(roles)
    }

    fn schema_of(&self, names: &[String], all: &[Candidate], rows: usize) -> Schema {
        let width =
            if names.is_empty() { all.iter().filter(|it| it.spot.path.is_empty()).count() } else { names.len() };
        let name = |index: usize| match names.get(index) {
            Some(name) if !name.is_empty() => name.clone(),
            _ if self.puzzle.columns == (index..index + 1) => "puzzle".into(),
            given => given.cloned().unwrap_or_else(|| format!("field{}", index + 1)),
        };
        let (puzzle, solution) = (self.puzzle.columns.clone(), self.solution.as_ref().map(|it| it.columns.clone()));
        let grids = all.iter().filter(|it| it.has(&[Full]) || it.is_mostly(&[Open, OpenInProse, FullInProse, Damaged]));
        let is_read = |it: &Candidate| [Some(&self.puzzle), self.solution.as_ref()].contains(&Some(&it.spot));
        // A chat may have several turns, of which only the last is read.
        let has_turns = |it: &Candidate| it.count(&[Open, Full, OpenInProse, FullInProse]) > rows;
        let is_unchecked = |it: &&Candidate| {
            it.spot.columns.start < width && !it.is_mostly(&[Damaged]) && (!is_read(it) || has_turns(it))
        };
        let unchecked = Vec::from_iter(grids.clone().filter(is_unchecked).map(|it| it.name.clone()));
        let mut other_grids = Vec::from_iter(grids.map(|it| it.spot.columns.start));
        other_grids
            .retain(|at| *at < width && !puzzle.contains(at) && !solution.as_ref().is_some_and(|it| it.contains(at)));
        other_grids.sort_unstable();
        other_grids.dedup();
        let names = Vec::from_iter((0..width.max(puzzle.end)).map(name));
        let regions = self.regions.as_ref().map(|it| it.columns.start);
        Schema { solution: solution.filter(|it| it.end <= names.len()), regions, names, puzzle, other_grids, unchecked }
    }
}

/// What a flag means: a column or a member, and the members inside that. A member's own key will do for its path.
fn meant<'a>(
    column: &Column,
    setting: &'static str,
    all: &'a [Candidate],
    names: &[String],
) -> Result<Vec<&'a Candidate>, Error> {
    let is_inside =
        |it: &Candidate, outer: &Spot| it.spot.columns == outer.columns && it.spot.path.starts_with(&outer.path);
    let found = match &column.0 {
        Selector::Index(index) => all.get(*index).filter(|it| it.spot.path.is_empty()),
        Selector::Name(name) => (all.iter().find(|it| it.name == *name))
            .or_else(|| all.iter().find(|it| it.name.eq_ignore_ascii_case(name)))
            .or_else(|| {
                all.iter().find(|it| it.spot.path.last().is_some_and(|key| key.eq_ignore_ascii_case(name.as_bytes())))
            }),
    };
    let Some(found) = found else {
        let known = match names {
            [] => format!("the rows have no header, and {} fields", all.len()),
            _ => {
                format!("the columns are {}", Schema { names: names.into(), ..Schema::bare() }.listed().escape_debug())
            }
        };
        let error = Error::new(ErrorKind::UnknownName, format!("there is no column {:?}; {known}", column.to_string()));
        return Err(error.with_remedy(Remedy::new("correct {}", setting)));
    };
    Ok(all.iter().filter(|it| is_inside(it, &found.spot)).collect())
}

fn puzzle_among<'a>(all: &[&'a Candidate]) -> Result<Option<(&'a Candidate, &'static str)>, Error> {
    let is_open = |it: &Candidate| it.has(&[Open]) && it.count(&[Open]) >= it.count(&[Full, OpenInProse]);
    let is_free = |it: &Candidate| !it.role.is_answer() && it.role != Role::Derived;
    let claims: [Claim; 11] = [
        (NAMED, &|it| it.role == Role::Puzzle && it.has(&[Open, Full, Damaged, Rounded, Stump])),
        (NAMED, &|it| it.role == Role::Board && is_open(it)),
        ("it holds grids with blanks", &|it| is_free(it) && is_open(it)),
        ("its text holds a puzzle", &|it| it.role.is_puzzle() && it.has(&[OpenInProse])),
        ("its text holds a puzzle", &|it| is_free(it) && it.is_mostly(&[OpenInProse])),
        // Damaged or missing puzzles must not yield to their solutions.
        ("it holds damaged grids", &|it| is_free(it) && it.has(&[Open, Damaged, Rounded]) && !it.has(&[Full])),
        (NAMED, &|it| it.role == Role::Puzzle && it.is_empty()),
        ("it is the first that holds grids", &|it| is_free(it) && it.has(&[Open, Full])),
        (NAMED, &|it| it.role.is_puzzle() && !it.has(&[Integer])),
        ("it holds grids with blanks", &is_open),
        ("it is the first that holds grids", &|it| it.has(&[Open, Full, Damaged, Rounded, Stump])),
    ];
    let mut claimants =
        claims.iter().map(|(why, claim)| (Vec::from_iter(all.iter().copied().filter(|it| claim(it))), *why));
    let Some((mut claimants, why)) = claimants.find(|(claimants, _)| !claimants.is_empty()) else { return Ok(None) };
    let best = claimants.iter().copied().rev().max_by_key(|it| it.count(&[Open, OpenInProse])).unwrap_or(claimants[0]);
    // Grids with blanks that no name vouches for may be a model's attempts at the puzzle in a prompt.
    let is_prompt = |it: &&Candidate| it.role.is_puzzle() && it.is_mostly(&[OpenInProse]) && !best.role.is_puzzle();
    claimants.extend(all.iter().copied().filter(is_prompt));
    match claimants.iter().any(|it| it.rivals(best)) {
        true => Err(ambiguity("the puzzle", "column", &claimants)),
        false => Ok(Some((best, why))),
    }
}

/// A name that says so is enough, so that wrong solutions fail. Any other column must keep the givens somewhere, or
/// be the only candidate.
fn solution_among<'a>(
    others: &[&'a Candidate],
    puzzle: &'a Candidate,
    is_in_prose: bool,
    is_bare: bool,
) -> Option<&'a Candidate> {
    let has_grids = |it: &Candidate| it.has(&[Full, FullInProse, Open, Damaged, Rounded, Stump]);
    let is_free = |it: &Candidate| !matches!(it.role, Role::Derived | Role::Prediction);
    let is_only_full = others.iter().filter(|it| is_free(it) && it.has(&[Full])).count() == 1;
    let claims: [&dyn Fn(&Candidate) -> bool; 8] = [
        &|it| it.role == Role::Solution && has_grids(it),
        &|it| it.role.is_solution() && has_grids(it),
        &|it| it.role == Role::Reply && (has_grids(it) || it.has(&[OpenInProse]) || is_in_prose && it.has(&[Unread])),
        &|it| it.role == Role::Solution,
        &|it| is_free(it) && it.has(&[Full]) && (is_bare || it.agreement(puzzle) > 0),
        &|it| is_free(it) && it.is_mostly(&[Stump]) && !it.role.is_count(),
        // In a training set, the reply to a prompt is its solution.
        &|it| is_in_prose && (it.agreement(puzzle) > 0 || it.role == Role::Prediction && has_grids(it)),
        // Solutions that have slipped by a row keep no givens at all.
        &|it| is_only_full && is_free(it) && it.is_mostly(&[Full]) && puzzle.has(&[Open]) && !it.are_forms(puzzle),
    ];
    let best = |claim: &&dyn Fn(&Candidate) -> bool| {
        others
            .iter()
            .copied()
            .filter(|it| claim(it))
            .rev()
            .max_by_key(|it| if it.role == Role::Other { it.agreement(puzzle) } else { usize::MAX })
    };
    claims.iter().find_map(best).or(Some(puzzle).filter(|it| is_in_prose && it.agreement(it) > 0))
}

/// An instruction beside the puzzle may name rules too.
fn about_rules(column: &Candidate) -> Option<Role> {
    let is_instruction = column.role.is_puzzle() && column.is_mostly(&[Other, Unread, OpenInProse]);
    if is_instruction { Some(Role::Description) } else { Some(column.role).filter(|role| role.is_about_rules()) }
}

fn regions_among(
    others: &[&Candidate],
    all: &[Candidate],
    names: &[String],
    decoder: &Decoder,
) -> Result<Option<Spot>, Error> {
    if let Some(column) = &decoder.options.regions_column {
        return Ok(Some(meant(column, "regions_column", all, names)?[0].spot.clone()));
    }
    let is_named =
        |it: &Candidate| it.role == Role::Regions && (it.has(&[Map, Damaged, Stump, Full, Open]) || it.is_empty());
    let mut maps = Vec::from_iter(others.iter().copied().filter(|it| is_named(it) || it.is_mostly(&[Map])));
    if maps.iter().any(|it| is_named(it)) {
        maps.retain(|it| is_named(it));
    }
    match maps[..] {
        _ if decoder.options.shape.is_some() => Ok(None),
        [_, _, ..] => Err(ambiguity("the region map", "regions_column", &maps)),
        _ => Ok(maps.first().map(|it| it.spot.clone())),
    }
}

fn ambiguity(what: &str, setting: &'static str, candidates: &[&Candidate]) -> Error {
    let is_numbered = |it: &Candidate| it.name.is_empty() || it.name == format!("field{}", it.spot.columns.end);
    let name = |it: &&Candidate| {
        if is_numbered(it) { it.spot.columns.end.to_string() } else { it.name.escape_debug().to_string() }
    };
    let names = Vec::from_iter(candidates.iter().map(name).take(10));
    offering(
        fault(format!("{what} could be in any of the columns {}", names.join(", "))),
        setting,
        names.iter().take(3),
    )
}

impl Schema {
    /// The field that holds predictions: the one of this `name`, else the only one that holds grids beside the puzzles,
    /// else the only one that is named as a prediction. `None` means that the only grids are those read as puzzles.
    pub fn prediction(&self, name: Option<&str>) -> Result<Option<usize>, Error> {
        // Without a grid in it, a column such as `guesses` or `response_time` holds no predictions.
        const ENDINGS: &str = "pred preds prediction predictions predicted guess generation generations response \
            responses resps reply replies attempt output outputs completion";
        if let Some(name) = name {
            return self.field(name).map(Some);
        }
        let solution = self.solution.as_ref().map(|columns| columns.start);
        let role = |at: usize| Role::of(self.names[at].as_bytes());
        let has_grids = |at: usize| Some(at) == solution || self.other_grids.contains(&at);
        let is_named = |at: usize| role(at).is_reply();
        let claims: [&dyn Fn(usize) -> bool; 3] = [
            &|at| has_grids(at) && is_named(at),
            &|at| is_named(at) && ENDINGS.split(' ').any(|it| self.names[at].to_ascii_lowercase().ends_with(it)),
            &has_grids,
        ];
        let beside = || (0..self.names.len()).filter(|at| !self.puzzle.contains(at));
        let mut claimants = claims.iter().map(|claim| Vec::from_iter(beside().filter(|&at| claim(at))));
        match &claimants.find(|claimants| !claimants.is_empty()).unwrap_or_default()[..] {
            several @ [_, _, ..] => {
                let names = Vec::from_iter(several.iter().map(|&at| self.names[at].escape_debug().to_string()));
                let error = fault(format!("the predictions could be in any of the columns {}", names.join(", ")));
                Err(offering(error, "prediction", names.iter().take(3)))
            }
            only => Ok(only.first().copied()),
        }
    }
}
