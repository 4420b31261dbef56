//! Making puzzles on all threads.

use crate::batches::Batch;
use crate::batches::measures::{Column, Kind, Measure, MeasureOptions, Measurer};
use crate::output::{Encoder, Format, Part, Plan, Rows, Sink};
use crate::pipeline::Pipeline;
use lanedoku_core::generate::{Attempt, Recipe, Run};
use lanedoku_core::logic::Grade;
use lanedoku_core::{Error, Puzzle};
use std::hash::{BuildHasher, RandomState};

/// A seed that differs from call to call. It is short enough to note down, and exact as a number in JSON.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000_000_000_000
}

/// Hands `count` different puzzles to `sink`. A smaller count gives the start of the same sequence. It fails if the
/// recipe cannot be met, if it has fewer puzzles, or once the pipeline is told to stop.
///
/// ```
/// use lanedoku::generate::{Recipe, Symmetry, generate};
/// use lanedoku::{Pipeline, Shape};
///
/// let recipe = Recipe::new(Shape::CLASSIC).with_seed(7).with_symmetry(Symmetry::Rotate180);
/// let mut puzzles = Vec::new();
/// generate(&Pipeline::new(None)?, &recipe, 3, |puzzle| puzzles.push(puzzle))?;
/// assert_eq!(puzzles.len(), 3);
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn generate(
    pipeline: &Pipeline,
    recipe: &Recipe,
    count: u64,
    mut sink: impl FnMut(Puzzle) + Send,
) -> Result<(), Error> {
    let run = Run::new(recipe, count, &mut pipeline.solver())?;
    let copy = |_: &mut Measurer, puzzles: Vec<Puzzle>| Ok(puzzles);
    carry_out(pipeline, run, copy, |puzzles, kept, _| {
        kept.iter().for_each(|&index| sink(puzzles[index].clone()));
        Ok(())
    })
}

/// What [`generate_into`] makes of a recipe.
#[derive(Clone, Debug, Default)]
pub struct GenerateOptions {
    /// How many puzzles, or how many of each grade.
    pub count: u64,
    /// These grades, one after the other, take the place of the recipe's own. Each gets the puzzles that it would alone.
    pub grades: Vec<Grade>,
}

impl GenerateOptions {
    /// How many puzzles that is in all.
    pub fn total(&self) -> u64 {
        self.count.saturating_mul(self.distinct_grades().count().max(1) as u64)
    }

    fn distinct_grades(&self) -> impl Iterator<Item = Grade> {
        let grades = self.grades.iter().enumerate();
        grades.filter(|&(index, grade)| !self.grades[..index].contains(grade)).map(|(_, &grade)| grade)
    }
}

/// As [`generate`], into a sink. A table gets the columns `puzzle`, `solution` and `grade`, then `regions` if they
/// are irregular, and `rules` if there are any. `progress` hears how many puzzles and attempts there have been since it last did.
///
/// ```
/// use lanedoku::generate::{GenerateOptions, Recipe, generate_into};
/// use lanedoku::{Pipeline, Shape, logic::Grade, output::{Format, Sink}};
///
/// let options = GenerateOptions { count: 2, grades: vec![Grade::Easy, Grade::Hard] };
/// let mut out = Vec::new();
/// let mut sink = Sink::new(Format::Csv, &mut out);
/// generate_into(&Pipeline::new(None)?, &Recipe::new(Shape::with_side(6)?), &options, &mut sink, |_, _| {})?;
/// sink.finish()?;
/// assert!(out.starts_with(b"puzzle,solution,grade\n") && out.ends_with(b",hard\n"));
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn generate_into(
    pipeline: &Pipeline,
    recipe: &Recipe,
    options: &GenerateOptions,
    sink: &mut Sink<'_>,
    mut progress: impl FnMut(u64, u64) + Send,
) -> Result<(), Error> {
    let mut recipes = Vec::from_iter(options.distinct_grades().map(|grade| recipe.clone().with_grade(grade)));
    recipes.extend(recipes.is_empty().then(|| recipe.clone()));
    let runs = recipes.iter().map(|recipe| Run::new(recipe, options.count, &mut pipeline.solver()));
    let runs = runs.collect::<Result<Vec<_>, _>>()?;
    let columns = Columns::begin(recipe, sink)?;
    runs.into_iter().try_for_each(|run| {
        let encode = |measurer: &mut Measurer, puzzles| columns.encode(measurer, puzzles);
        carry_out(pipeline, run, encode, |mut part: Part, kept, attempts| {
            part.keep(kept);
            progress(kept.len() as u64, attempts);
            sink.put(part)
        })
    })
}

/// What is written beside each puzzle.
struct Columns {
    encoder: Encoder,
    measures: Vec<&'static Measure>,
    /// The regions and the rules, which are the same in every row.
    constants: Vec<String>,
}

impl Columns {
    fn begin(recipe: &Recipe, sink: &mut Sink<'_>) -> Result<Self, Error> {
        let (is_table, empty) = (Format::TABLES.contains(&sink.format()), recipe.empty());
        let names = ["solution", "grade"].into_iter().filter(|_| is_table);
        let measures = names.map(Measure::named).collect::<Result<Vec<_>, _>>()?;
        let rules = Some(recipe.rule_names()).filter(|names| !names.is_empty());
        let constants = [("regions", empty.shape().region_map()), ("rules", rules)].into_iter().filter(|_| is_table);
        let (names, constants): (Vec<_>, _) = constants.filter_map(|(name, value)| Some((name, value?))).unzip();
        let added = measures.iter().map(|measure| (measure.name().into(), measure.kind()));
        let added = added.chain(names.into_iter().map(|name| (name.into(), Kind::Text))).collect();
        let encoder = sink.begin_with(&batch_of(vec![empty]), "the puzzles", &Plan { added, ..Plan::default() })?;
        Ok(Self { encoder, measures, constants })
    }

    fn encode(&self, measurer: &mut Measurer, puzzles: Vec<Puzzle>) -> Result<Part, Error> {
        let batch = batch_of(puzzles);
        let mut added = measurer.measure(&batch, &self.measures)?.columns;
        for text in &self.constants {
            let mut column = Column::new(Kind::Text);
            batch.iter().for_each(|_| column.push_text(text));
            added.push(column);
        }
        self.encoder.encode(Rows { added: &added, ..Rows::all(&batch) })
    }
}

fn batch_of(puzzles: Vec<Puzzle>) -> Batch {
    let mut batch = Batch::default();
    (1..).zip(puzzles).for_each(|(row, puzzle)| batch.push(row, Ok::<_, Error>(puzzle)));
    batch
}

/// Has workers make attempts and `prepare` their puzzles. `deliver` then gets, in order, what they prepared, which of
/// those puzzles belong to the run, and the number of attempts.
fn carry_out<Prepared: Send>(
    pipeline: &Pipeline,
    mut run: Run<'_>,
    prepare: impl Fn(&mut Measurer, Vec<Puzzle>) -> Result<Prepared, Error> + Sync,
    mut deliver: impl FnMut(Prepared, &[usize], u64) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let (recipe, measurer) = (run.recipe(), || pipeline.measurer(&MeasureOptions::default()));
    let with_prepared = |measurer: &mut Measurer, attempts: Vec<Attempt>| {
        Ok::<_, Error>((prepare(measurer, attempts.iter().filter_map(Attempt::puzzle).cloned().collect())?, attempts))
    };
    let mut take = |run: &mut Run<'_>, (prepared, attempts): (Prepared, Vec<Attempt>)| {
        let (kept, verdict) = run.take(&attempts);
        deliver(prepared, &kept, attempts.len() as u64).and(verdict)
    };
    // The map ends with `None` once the run wants no more attempts.
    let ended = pipeline.pool().map(
        run.jobs().map(Ok),
        || (recipe.workshop(pipeline.solver(), pipeline.stop()), measurer()),
        |(workshop, measurer), numbers, _| with_prepared(measurer, workshop.attempt(numbers)?),
        |made| {
            take(&mut run, made?)?;
            if run.wants_attempts() { Ok(()) } else { Err(None) }
        },
    );
    ended.err().flatten().map_or(Ok(()), Err)?;
    let mut measurer = measurer();
    while let Some(listed) = run.next_listed(pipeline.stop())? {
        take(&mut run, with_prepared(&mut measurer, listed)?)?;
    }
    Ok(())
}
