//! What can be asked of one puzzle.

use crate::{host::Channel, values};
use lanedoku_core::generate::{Recipe, Symmetry};
use lanedoku_core::hunt::{self, Repair};
use lanedoku_core::logic::{self, Explanation, Grade, Rater, Score, Technique};
use lanedoku_core::{CountOptions, Counter, Error, Limits, Puzzle, Shape, Solver, Status, Stop};
use lanedoku_core::{counting, crew::Alone, notation};
use lanedoku_records::{jobs::generate, pipeline::Pipeline};
use serde::Deserialize;
use serde_json::{Value, json};
use std::num::NonZeroU128;

const ESTIMATE_SAMPLES: u64 = 2000;

pub fn solve(puzzle: &Puzzle, stop: Stop) -> Value {
    let outcome = Solver::new().with_stop(stop).solve(puzzle, Limits::UNIQUE);
    let solution = outcome.solution().map(|cells| puzzle.symbols().spell(cells));
    json!({"status": outcome.status().name(), "solution": solution, "first": outcome.first_solution()})
}

pub fn count(puzzle: &Puzzle, limit: Option<u64>, stop: Stop) -> Result<Value, Error> {
    let at_least_one = |limit: u64| NonZeroU128::new(limit.into()).ok_or(Error::bad_argument("a limit is at least 1"));
    let options = CountOptions { limit: limit.map(at_least_one).transpose()?, ..CountOptions::default() };
    let count = Counter::new().with_stop(stop).count_puzzles(&[puzzle], &options)?[0];
    Ok(json!({"solutions": count.solutions().to_string(), "capped": count.capped()}))
}

pub fn estimate(puzzle: &Puzzle, stop: &Stop) -> Value {
    let estimate = counting::estimate(puzzle, ESTIMATE_SAMPLES, 0, &Alone, stop);
    json!(estimate.map(|estimate| estimate.to_string()))
}

pub fn rate(puzzle: &Puzzle, stop: Stop) -> Result<Value, Error> {
    let rating = Rater::new().with_stop(stop).rate(puzzle)?;
    Ok(json!({
        "er": rating.er().map(Score::value),
        "ep": rating.ep().map(Score::value),
        "ed": rating.ed().map(Score::value),
        "grade": rating.grade().map(Grade::name),
        "technique": rating.technique().map(Technique::name),
    }))
}

pub fn grade(puzzle: &Puzzle, stop: Stop) -> Result<Value, Error> {
    let status = Solver::new().with_stop(stop.clone()).solve(puzzle, Limits::UNIQUE).status();
    stop.check()?;
    let grade = || Rater::new().with_stop(stop).grade_unique(puzzle.shape(), puzzle.cells(), puzzle.pencilmarks());
    Ok((status == Status::Unique).then(grade).transpose()?.map(Grade::name).into())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Notation {
    Iss,
    Fpuzzles,
}

pub fn notate(puzzle: &Puzzle, wanted: &Notation) -> Result<Value, Error> {
    match wanted {
        Notation::Iss => notation::iss_text(puzzle).map(Value::from),
        Notation::Fpuzzles => notation::fpuzzles_link(puzzle).map(Value::from),
    }
}

pub fn repairs(puzzle: &Puzzle, stop: Stop) -> Result<Value, Error> {
    let repair = |repair| {
        let (kind, cell, digit) = match repair {
            Repair::Remove { cell, digit } => ("remove", cell, digit),
            Repair::Change { cell, to, .. } => ("change", cell, to),
            Repair::Add { cell, digit } => ("add", cell, digit),
            Repair::Allow { cell, digit } => ("allow", cell, digit),
            Repair::RuleOut { cell, digit } => ("ruleOut", cell, digit),
        };
        json!({"kind": kind, "cell": cell, "digit": digit})
    };
    Ok(hunt::repairs(&mut Solver::new().with_stop(stop), puzzle)?.into_iter().map(repair).collect())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Route {
    #[serde(default)]
    hint: bool,
    max_rating: Option<f64>,
}

/// Sends each step as soon as it is worked out.
pub fn explain(puzzle: &Puzzle, route: &Route, stop: Stop) -> Value {
    let cap = route.max_rating.map(Score::at_most);
    let path = cap.into_iter().fold(logic::explain(puzzle), Explanation::with_cap).with_stop(stop).path_only();
    for step in if route.hint { path.until_next_cell() } else { path } {
        Channel::Part.send_json(&lanedoku_pictures::step_json(&step, puzzle.shape().side()));
    }
    Value::Null
}

pub fn svg(puzzle: &Puzzle, solution: Option<Vec<u8>>) -> Result<Value, Error> {
    let solution = solution.map(|cells| Puzzle::new(puzzle.shape().clone(), cells)).transpose()?;
    Ok(lanedoku_pictures::svg(puzzle, solution.as_ref().map(Puzzle::cells)).into())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wish {
    size: Option<usize>,
    r#box: Option<(usize, usize)>,
    regions: Option<String>,
    #[serde(default)]
    rules: Vec<String>,
    grade: Option<String>,
    seed: Option<u64>,
    symmetric: Option<bool>,
    minimal: Option<bool>,
}

pub fn generate(wish: Wish, stop: Stop) -> Result<Value, Error> {
    let shape = values::shape(wish.r#box, wish.regions.as_deref())?;
    let shape = shape.map_or_else(|| Shape::with_side(wish.size.unwrap_or(9)), Ok)?;
    let mut recipe = Recipe::new(shape)
        .with_rules(&wish.rules.join(","))?
        .with_seed(wish.seed.unwrap_or_else(generate::random_seed))
        .with_symmetry(if wish.symmetric == Some(true) { Symmetry::Rotate180 } else { Symmetry::None })
        .with_minimal(wish.minimal.unwrap_or(true));
    if let Some(grade) = wish.grade {
        recipe = recipe.with_grade(grade.parse()?);
    }
    let mut made = Value::Null;
    generate::generate(&Pipeline::new(None)?.with_stop(stop), &recipe, 1, |puzzle| made = values::puzzle(&puzzle))?;
    Ok(made)
}
