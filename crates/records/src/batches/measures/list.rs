//! Every measure. An entry here reaches `annotate`, `select`, their help, Python and SQL.

use super::column::{Column, Kind};
use super::work::Work;
use crate::batches::batch::Record;
use crate::batches::field::Value;
use lanedoku_core::hunt::Prober;
use lanedoku_core::logic::{Extent, Grade, Rating, Score, Technique};
use lanedoku_core::symmetry::Form;
use lanedoku_core::{Error, ErrorKind, Status};
use std::fmt;

/// Something that is computed for a record. It is null where it does not apply.
pub struct Measure {
    name: &'static str,
    kind: Kind,
    help: &'static str,
    pub(crate) cost: Cost,
    /// The words that it can be, if they are few, in the order that `<` compares them.
    pub(crate) words: fn() -> Vec<&'static str>,
    pub(super) fill: Fill,
}

type Fill = fn(&mut Work<'_>, &mut Column) -> Result<(), Error>;

/// The work behind a measure, cheapest first. Measures of one cost share most of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cost {
    Glance,
    Solving,
    Minlex,
    Minimality,
    Counting,
    Grading,
    Trials,
    /// These two end early under a cap.
    Braids,
    NestedBraids,
    FirstStep,
    FirstCell,
    /// It ends early under a cap.
    Rating,
    Technique,
    Steps,
}

static MEASURES: &[Measure] = &[
    Measure::new("status", Kind::Text, Cost::Solving, "unique, multiple, unsolvable, invalid or undecided", status)
        .of_words(|| Status::ALL.into_iter().filter(|&status| status != Status::Solved).map(Status::name).collect()),
    Measure::new("solution", Kind::Grid, Cost::Solving, "The solution, if it is unique", |work, column| {
        let batch = work.batch;
        work.answers().of(batch).for_each(|answer| column.push_grid(answer.solution(), answer.record.symbols()));
        Ok(())
    }),
    Measure::new("clues", Kind::Integer, Cost::Glance, "The number of clues", |work, column| {
        work.batch.iter().for_each(|record| column.push(record.clues().map(|clues| clues as u64)));
        Ok(())
    }),
    Measure::new("solutions", Kind::Integer, Cost::Counting, "The number of solutions; N+ at a limit", |work, to| {
        work.count_solutions(to)
    }),
    Measure::new("minimal", Kind::Boolean, Cost::Minimality, "Whether a unique puzzle needs every clue", |work, to| {
        work.judge_minimality(to);
        Ok(())
    }),
    Measure::new("canon", Kind::Grid, Cost::Minlex, "The form that equivalents share", |work, column| {
        forms(work.forms(), column)
    }),
    Measure::new("solution_canon", Kind::Grid, Cost::Minlex, "The canon of the solution", |work, column| {
        forms(work.solution_forms(), column)
    }),
    Measure::new("automorphisms", Kind::Integer, Cost::Minlex, "The number of symmetries; 1 for most", |work, to| {
        work.forms().iter().for_each(|form| to.push(form.as_ref().and_then(Form::automorphisms)));
        Ok(())
    }),
    Measure::new(
        "grid_canon",
        Kind::Grid,
        Cost::Minlex,
        "The puzzle, moved to make its solution minlex",
        |work, to| {
            work.place_in_solutions(to);
            Ok(())
        },
    ),
    Measure::new("pattern_canon", Kind::Grid, Cost::Minlex, "The canon of the clues' places", |work, column| {
        work.batch.iter().for_each(|record| push_form(work.pattern_of(record).as_ref(), column));
        Ok(())
    }),
    Measure::new("er", Kind::Number, Cost::Rating, "Sudoku Explainer's rating: the hardest step", |work, column| {
        scores(work, Extent::Whole, Rating::er, column)
    }),
    Measure::new(
        "ep",
        Kind::Number,
        Cost::FirstCell,
        "The hardest step up to the first filled cell",
        |work, column| scores(work, Extent::FirstCell, Rating::ep, column),
    ),
    Measure::new("ed", Kind::Number, Cost::FirstStep, "The rating of the first step", |work, column| {
        scores(work, Extent::FirstStep, Rating::ed, column)
    }),
    Measure::new("technique", Kind::Text, Cost::Technique, "The technique behind er", |work, column| {
        let ratings = work.ratings(Extent::Whole, if work.marks_bounds { work.cap } else { Score::MAX })?;
        ratings.iter().for_each(|rated| column.push(rated.and_then(Rating::technique).map(Technique::name)));
        Ok(())
    })
    .of_words(|| Technique::ALL.iter().filter(|it| it.counts_for_ratings()).map(|it| it.name()).collect()),
    Measure::new("grade", Kind::Text, Cost::Grading, "easy, medium, hard or diabolical", |work, column| {
        work.grades()?.into_iter().for_each(|grade| column.push(grade.map(Grade::name)));
        Ok(())
    })
    .of_words(|| Grade::ALL.iter().map(|grade| grade.name()).collect()),
    Measure::new("depth", Kind::Integer, Cost::Trials, "The trial-and-error depth", |work, column| {
        work.probe_unique(column, |prober, puzzle, solution, stop| prober.depth(puzzle, solution, stop).map(Some))
    }),
    Measure::new(
        "b",
        Kind::Integer,
        Cost::Braids,
        "Berthier's B: the longest braid needed, up to depth 1",
        |work, to| {
            let most = work.longest_braid();
            work.probe_unique(to, |prober, puzzle, solution, stop| prober.b(puzzle, solution, most, stop))
        },
    ),
    Measure::new(
        "bxb",
        Kind::Integer,
        Cost::NestedBraids,
        "Berthier's BxB: the same within trials, up to depth 2",
        |work, to| {
            let most = work.longest_braid();
            work.probe_unique(to, |prober, puzzle, solution, stop| prober.bxb(puzzle, solution, most, stop))
        },
    ),
    Measure::new(
        "backdoor",
        Kind::Integer,
        Cost::Trials,
        "The fewest cells that let singles finish",
        |work, column| {
            work.probe_unique(column, |prober, puzzle, solution, stop| {
                prober.backdoor(puzzle, solution, stop).map(Some)
            })
        },
    ),
    Measure::new("steps", Kind::Lines, Cost::Steps, "The steps that lead to the solution", |work, column| {
        work.steps(column);
        Ok(())
    }),
    Measure::new("expansion", Kind::Grid, Cost::Solving, "The puzzle with every cell that singles fill", |work, to| {
        work.batch.iter().for_each(|record| expansion(work.prober(), record, to));
        Ok(())
    }),
];

fn status(work: &mut Work<'_>, column: &mut Column) -> Result<(), Error> {
    let batch = work.batch;
    let answers = work.answers();
    match answers.of_grids(batch) {
        Some(outcomes) => column.extend(outcomes.iter().map(|outcome| outcome.status.name())),
        None => column.extend(answers.of(batch).map(|answer| answer.status().name())),
    }
    Ok(())
}

fn forms(forms: &[Option<Form>], column: &mut Column) -> Result<(), Error> {
    forms.iter().for_each(|form| push_form(form.as_ref(), column));
    Ok(())
}

fn push_form(form: Option<&Form>, column: &mut Column) {
    column.push_grid(form.map(Form::cells), form.and_then(Form::symbols).as_ref());
}

/// For a test, a rating above the cap is infinite, which compares rightly with any number up to the cap.
fn scores(
    work: &mut Work<'_>,
    extent: Extent,
    score: fn(Rating) -> Option<Score>,
    column: &mut Column,
) -> Result<(), Error> {
    let above =
        if work.marks_bounds { Value::Text(format!(">{}", work.cap).into()) } else { Value::Number(f64::INFINITY) };
    let value = |rated| score(rated).map_or_else(|| above.clone(), |score| Value::Number(score.value()));
    for rated in work.ratings(extent, work.cap)? {
        column.push(rated.map_or(Value::Null, value));
    }
    Ok(())
}

fn expansion(prober: &mut Prober, record: Record<'_>, column: &mut Column) {
    match record.to_puzzle().ok().and_then(|puzzle| prober.expansion(&puzzle)) {
        Some(expanded) => column.push_puzzle(&expanded),
        None => column.push(Value::Null),
    }
}

impl Measure {
    const fn new(name: &'static str, kind: Kind, cost: Cost, help: &'static str, fill: Fill) -> Self {
        Self { name, kind, help, cost, words: Vec::new, fill }
    }

    const fn of_words(self, words: fn() -> Vec<&'static str>) -> Self {
        Self { words, ..self }
    }

    /// Whether it would be wrong under further rules.
    pub(super) fn is_for_plain_rules(&self) -> bool {
        self.cost == Cost::Minlex || (Cost::Trials..=Cost::Technique).contains(&self.cost)
    }

    /// Every measure.
    pub fn all() -> &'static [Measure] {
        MEASURES
    }

    /// The measure of that name, or an [`ErrorKind::UnknownName`] that lists those there are.
    pub fn named(name: &str) -> Result<&'static Measure, Error> {
        MEASURES.iter().find(|measure| measure.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::new(ErrorKind::UnknownName, format!("{name:?} is no measure; the measures are {}", Self::names()))
        })
    }

    pub(crate) fn names() -> String {
        Vec::from_iter(MEASURES.iter().map(Measure::name)).join(", ")
    }

    /// Its name, which is the same everywhere.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The type of its values.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// One line that says what it is.
    pub fn help(&self) -> &'static str {
        self.help
    }
}

impl fmt::Debug for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Measure").field(&self.name).finish()
    }
}
