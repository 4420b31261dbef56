//! The wishes that are refused before any work, each with its cause.

use super::layout::{Pattern, Symmetry};
use super::recipe::{LARGEST_MINIMAL, Recipe};
use crate::rules::{self, Kind};
use crate::values::{Error, Remedy};

const MAX_SIDE: usize = 25;
/// No 9x9 with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLASSIC_CLUES: usize = 17;
/// Fewer than one attempt in ten million ends with fewer.
const FEWEST_LIKELY_CLASSIC_CLUES: usize = 19;
/// Minimal puzzles that are made at random fill about a third of their cells, and never this many in a hundred.
const TOO_FULL_FOR_MINIMAL: usize = 44;
/// Beyond side 16, the time to prove uniqueness soars as the share of filled cells falls to this many in a hundred.
const SPARSEST_LARGE: usize = 40;
/// In tenths. Puzzles this hard come from long searches, and not from chance.
const UNLIKELY_RATING: u8 = 96;
/// In tenths: the rating of a puzzle in which each step fills the last cell of a unit. That leaves 21 blanks at most.
const LAST_CELLS_ONLY: u8 = 10;
const FEWEST_CLUES_FOR_LAST_CELLS: usize = 60;

pub(super) const KEEP_SPARE_CLUES: (&str, &str) = ("give {} to keep spare clues", "no_minimal");
pub(super) const INSIST: (&str, &str) = ("give {} to try for longer", "max_attempts");

fn refuse(reason: String) -> Result<(), Error> {
    Err(Error::bad_argument(reason))
}

fn refuse_with(reason: String, (wording, setting): (&'static str, &'static str)) -> Result<(), Error> {
    Err(Error::bad_argument(reason).with_remedy(Remedy::new(wording, setting)))
}

pub(super) fn check(recipe: &Recipe) -> Result<(), Error> {
    check_shape(recipe)?;
    check_clues(recipe)?;
    recipe.pattern.iter().try_for_each(|pattern| check_pattern(recipe, pattern))?;
    // Whoever names a number of attempts knows the odds.
    if recipe.max_attempts.is_none() { check_odds(recipe) } else { Ok(()) }
}

fn check_shape(recipe: &Recipe) -> Result<(), Error> {
    let shape = &recipe.shape;
    let has_places = shape.rules().iter().any(|rule| rule.kind == Kind::Disjoint);
    if recipe.has_own_designs() && shape.side() > rules::MAX_SIDE {
        refuse(format!("killers and jigsaws are made up to side {}, not {shape}", rules::MAX_SIDE))
    } else if recipe.is_jigsaw && has_places {
        refuse("disjoint groups need boxes, which a jigsaw lacks".into())
    } else if recipe.rating.is_some() && recipe.grade.is_none() && (recipe.is_killer || !shape.rules().is_empty()) {
        refuse_with("only plain Sudoku has ratings".into(), ("give {} instead", "grade"))
    } else if shape.side() > MAX_SIDE {
        refuse(format!("puzzles are made up to side {MAX_SIDE}, not {shape}"))
    } else if shape.side() > LARGEST_MINIMAL && recipe.is_minimal() {
        let reason =
            format!("minimal puzzles are made up to side {LARGEST_MINIMAL}, as proving a {shape} minimal takes hours");
        refuse_with(reason, KEEP_SPARE_CLUES)
    } else if let Some(side) = recipe.pattern.as_ref().map(Pattern::side).filter(|&side| side != shape.side()) {
        refuse(format!("the pattern is {side}x{side}, but the puzzles are {shape}"))
    } else {
        Ok(())
    }
}

fn fewest_clues(recipe: &Recipe) -> usize {
    match &recipe.shape {
        shape if recipe.is_killer || !shape.is_blind_to_digits() => 0,
        shape if shape.is_classic() && !recipe.is_jigsaw => FEWEST_CLASSIC_CLUES,
        shape => shape.side() - 1,
    }
}

fn check_clues(recipe: &Recipe) -> Result<(), Error> {
    let (shape, clues, fewest) = (&recipe.shape, &recipe.clues, fewest_clues(recipe));
    let is_too_easy =
        shape.is_classic() && recipe.rating.is_some_and(|rating| rating.bounds().1.tenths() <= LAST_CELLS_ONLY);
    let most = recipe.pattern.as_ref().map_or(*clues.end(), |pattern| pattern.clues().count());
    if most < fewest {
        refuse(format!("no {shape} puzzle with fewer than {fewest} clues has one solution"))
    } else if clues.is_empty() || *clues.start() >= shape.cell_count() {
        refuse(format!("no {shape} puzzle has a number of clues in that range"))
    } else if !symmetric_counts(recipe).any(|count| clues.contains(&count)) {
        let below = symmetric_counts(recipe).filter(|count| count < clues.start()).max().unwrap_or(0);
        let above = symmetric_counts(recipe).find(|count| count > clues.end()).unwrap_or(0);
        refuse(format!("that symmetry allows {below} or {above} clues, and no number between"))
    } else if is_too_easy && (recipe.is_minimal() || most < FEWEST_CLUES_FOR_LAST_CELLS) {
        refuse(format!("a puzzle rated 1.0 has at least {FEWEST_CLUES_FOR_LAST_CELLS} clues, so it is never minimal"))
    } else {
        Ok(())
    }
}

/// The numbers of clues that whole orbits can add up to, in order.
fn symmetric_counts(recipe: &Recipe) -> impl Iterator<Item = usize> {
    let mut is_sum = vec![false; recipe.shape.cell_count() + 1];
    is_sum[0] = true;
    for orbit in recipe.symmetry.orbits(recipe.shape.side()) {
        for count in (orbit.len()..is_sum.len()).rev() {
            is_sum[count] |= is_sum[count - orbit.len()];
        }
    }
    (0..is_sum.len()).filter(move |&count| is_sum[count])
}

fn check_pattern(recipe: &Recipe, pattern: &Pattern) -> Result<(), Error> {
    let (shape, side, clues) = (&recipe.shape, pattern.side(), pattern.clues().count());
    let is_broken = |orbit: &Vec<usize>| orbit.iter().any(|&cell| pattern.holds(cell) != pattern.holds(orbit[0]));
    if !recipe.clues.contains(&clues) {
        refuse(format!("the pattern has {clues} clues, which is outside the range asked for"))
    } else if recipe.symmetry != Symmetry::None && recipe.symmetry.orbits(side).iter().any(is_broken) {
        refuse("the pattern does not have that symmetry".into())
    } else if clues == shape.cell_count() {
        refuse("the pattern has no blank; write . or 0 for one".into())
    } else if let Some(lines) = pattern.swappable_lines(shape).filter(|_| !recipe.has_own_designs()) {
        refuse(format!("no puzzle with this pattern has one solution: {lines} are empty, so they can change places"))
    } else {
        Ok(())
    }
}

fn check_odds(recipe: &Recipe) -> Result<(), Error> {
    let (shape, cells) = (&recipe.shape, recipe.shape.cell_count());
    let (fewest, most) = (*recipe.clues.start(), *recipe.clues.end());
    let most = recipe.pattern.as_ref().map_or(most, |pattern| pattern.clues().count());
    let sparsest = cells * SPARSEST_LARGE / 100;
    if recipe.is_minimal() && fewest * 100 >= cells * TOO_FULL_FOR_MINIMAL {
        let reason =
            format!("these puzzles are minimal, and a minimal {shape} almost never has {fewest} clues or more");
        refuse_with(reason, KEEP_SPARE_CLUES)
    } else if shape.is_classic() && !recipe.has_own_designs() && most < FEWEST_LIKELY_CLASSIC_CLUES {
        refuse_with(format!("a {shape} with {most} clues is too rare to be made at random"), INSIST)
    } else if shape.side() > LARGEST_MINIMAL && most < sparsest {
        refuse_with(format!("proving a {shape} with fewer than {sparsest} clues unique takes too long"), INSIST)
    } else if shape.side() <= 9 && recipe.rating.is_some_and(|rating| rating.bounds().0.tenths() >= UNLIKELY_RATING) {
        let rating = f64::from(UNLIKELY_RATING) / 10.0;
        refuse_with(format!("a puzzle rated {rating} or more is too rare to be made at random"), INSIST)
    } else {
        Ok(())
    }
}
