//! The search for the neighbours of one input after another, which remembers the classes that it has met.

use super::found::{Found, Totals, name_refusals};
use super::tasks::{FINE_STEPS, News, Task, Tasks, grid_of};
use crate::batches::measures::{Measure, MeasureOptions};
use crate::batches::{Batch, Reader};
use crate::jobs::dataset::Condition;
use crate::pipeline::{Observer, Pipeline};
use lanedoku_core::hunt::Scout;
use lanedoku_core::symmetry::{Canonizer, Class, ClassMap};
use lanedoku_core::{Error, ErrorKind, Grid, Puzzle, Status, Symbols};
use std::cell::Cell;

/// The rough time for a unit of effort on one thread.
const SECONDS_PER_EFFORT: f64 = 15e-6;
/// A search that seems to need more seconds than this says so.
const LONG: f64 = 300.0;
/// Tasks are small and their times uneven, so many may wait behind a slow one.
const TASKS_AHEAD_PER_THREAD: u64 = 32;

/// Which neighbours to find. The default is every class of {-1+1}.
#[derive(Clone, Debug)]
pub struct NeighbourOptions {
    /// How many clues to take away.
    pub remove: usize,
    /// How many to place then, in any blank cells.
    pub add: usize,
    /// Keep only minimal puzzles.
    pub minimal: bool,
    /// Give each record's distinct results as they are, rather than each class once as its minlex form.
    pub raw: bool,
    /// Go on from each new class until there are none. A class of the inputs is not new.
    pub closure: bool,
    /// In a closure, keep and search from only the new classes that pass these tests of measures.
    pub conditions: Vec<Condition>,
    /// In a closure, always search next from the class that is highest in this.
    pub best: Option<&'static Measure>,
    /// Stop a closure once it has searched from this many classes.
    pub visits: Option<u64>,
    /// How far the measures go.
    pub measuring: MeasureOptions,
}

impl Default for NeighbourOptions {
    fn default() -> Self {
        let (conditions, best, visits, measuring) = Default::default();
        Self { remove: 1, add: 1, minimal: false, raw: false, closure: false, conditions, best, visits, measuring }
    }
}

/// Why a class is known.
enum Known {
    /// With whether a search has met it.
    Against(Cell<bool>),
    Met,
}

struct Neighbour {
    line: u64,
    grid: Grid,
    symbols: Symbols,
    /// Raw results need theirs only to be checked against a list.
    class: Option<Class>,
}

pub(super) struct Neighbourhood<'a> {
    pipeline: &'a Pipeline,
    options: &'a NeighbourOptions,
    classes: ClassMap<Known>,
    has_warned: bool,
    /// Whether each search has a bar of its own.
    pub shows_progress: bool,
    pub totals: Totals,
}

impl<'a> Neighbourhood<'a> {
    pub fn new(pipeline: &'a Pipeline, options: &'a NeighbourOptions) -> Self {
        Self {
            pipeline,
            options,
            classes: ClassMap::default(),
            has_warned: false,
            shows_progress: true,
            totals: Totals::default(),
        }
    }

    /// Leaves out the classes of an input from now on. `each` sees their minlex forms.
    pub fn exclude(&mut self, reader: &mut Reader, mut each: impl FnMut(&Grid) + Send) -> Result<(), Error> {
        each_form(self.pipeline, reader, |found| {
            if let Ok((class, form)) = found.value {
                self.classes.add(class, Known::Against(false.into()));
                each(&form);
            }
            Ok(())
        })
    }

    /// Has a class count as found already.
    pub fn meet(&mut self, class: Class) {
        self.classes.add(class, Known::Met);
    }

    /// Hands `sink` what is new around the input's records, with the number of records that are then complete.
    /// Returns the number of records.
    pub fn search(
        &mut self,
        reader: &mut Reader,
        mut sink: impl FnMut(Vec<Found<Puzzle>>, u64) -> Result<(), Error> + Send,
    ) -> Result<u64, Error> {
        let (pipeline, options, name) = (self.pipeline, self.options, reader.name().to_owned());
        let (observer, wants_class, mut records) = (pipeline.observer(), !options.raw || self.classes.len() > 0, 0);
        let bar: &dyn Observer = if self.shows_progress { observer } else { &() };
        bar.started(&name, reader.size().map(|size| size * FINE_STEPS));
        let mut tasks = Tasks::new(reader, (options.remove, options.add), |effort| {
            let seconds = effort * SECONDS_PER_EFFORT / pipeline.threads() as f64;
            if seconds > LONG && !std::mem::replace(&mut self.has_warned, true) {
                let reason = format!("this search will take very long: {}", roughly(seconds));
                observer.warning(&Error::new(ErrorKind::Limit, reason).in_file(&name));
            }
        });
        let ended = pipeline.pool().map_within(
            TASKS_AHEAD_PER_THREAD * pipeline.threads() as u64,
            std::iter::from_fn(|| tasks.next().transpose()),
            || (Scout::new(pipeline.solver()), Canonizer::new()),
            |(scout, canonizer), task, _| {
                pipeline.stop().check()?;
                Ok((work(scout, wants_class.then_some(canonizer), &task, options)?, task.news))
            },
            |done: Result<(Vec<Neighbour>, News), Error>| {
                let (neighbours, news) = done?;
                let mut found = keep_new(&mut self.classes, &mut self.totals, neighbours, options.raw);
                found.extend(news.refused);
                name_refusals(pipeline, &found);
                self.totals.count(&found);
                bar.advanced(news.steps, news.records);
                records += news.records;
                sink(found, news.records)
            },
        );
        bar.finished();
        pipeline.tell_warnings(reader, ended.is_ok().then_some(records));
        ended.map(|()| records)
    }
}

fn work(
    scout: &mut Scout,
    mut canonizer: Option<&mut Canonizer>,
    task: &Task,
    options: &NeighbourOptions,
) -> Result<Vec<Neighbour>, Error> {
    let mut found = scout.search(&task.parts)?;
    if options.minimal {
        scout.keep_minimal(&mut found)?;
    }
    let mut neighbours = Vec::with_capacity(found.len());
    for of_part in found.chunk_by(|a, b| a.part == b.part) {
        let owner = &task.owners[of_part[0].part];
        let mut canon = |grid| canonizer.as_mut().map(|canonizer| canonizer.canon(grid));
        let own_class = (!options.raw && options.remove == options.add).then(|| canon(&owner.grid)).flatten();
        for grid in of_part.iter().map(|hit| &hit.grid) {
            let canon = canon(grid);
            let (line, class) = (owner.line, canon.as_ref().map(Class::from));
            match canon.filter(|_| !options.raw) {
                None => neighbours.push(Neighbour { line, grid: *grid, symbols: owner.symbols, class }),
                Some(canon) if own_class.is_some_and(|own| own.grid() == canon.grid()) => {}
                Some(canon) => {
                    neighbours.push(Neighbour { line, grid: *canon.grid(), symbols: Symbols::standard(9), class })
                }
            }
        }
    }
    Ok(neighbours)
}

fn keep_new(
    classes: &mut ClassMap<Known>,
    totals: &mut Totals,
    neighbours: Vec<Neighbour>,
    raw: bool,
) -> Vec<Found<Puzzle>> {
    let is_new = |neighbour: &Neighbour| {
        let known =
            neighbour.class.and_then(|class| if raw { classes.get(&class) } else { classes.add(class, Known::Met) });
        if let Some(Known::Against(was_met)) = known {
            totals.excluded += u64::from(!was_met.replace(true));
        }
        known.is_none()
    };
    let found = |Neighbour { line, grid, symbols, .. }| {
        let puzzle = Puzzle::try_from(&grid).and_then(|puzzle| puzzle.with_symbols(symbols));
        Found { line, value: Ok(puzzle.expect("it has the digits and symbols of a 9x9")) }
    };
    neighbours.into_iter().filter(is_new).map(found).collect()
}

/// Shows `visit` the class and minlex form of each record in turn. The observer hears of those that have none.
pub(super) fn each_form(
    pipeline: &Pipeline,
    reader: &mut Reader,
    mut visit: impl FnMut(Found<(Class, Grid)>) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let file = reader.name().to_owned();
    let classify = |canonizer: &mut Canonizer, batch: &Batch| {
        Vec::from_iter(batch.iter().map(|record| {
            let found = match grid_of(record).map(|grid| canonizer.canon(grid)) {
                Ok(canon) => Found { line: record.line(), value: Ok((Class::from(&canon), *canon.grid())) },
                Err(error) => Found::refused(&file, record.line(), Status::Invalid, error),
            };
            (found, record.error().is_some())
        }))
    };
    let mut visit = |(found, is_named): (Found<_>, bool)| {
        if !is_named {
            name_refusals(pipeline, std::slice::from_ref(&found));
        }
        visit(found)
    };
    pipeline.run(reader, Canonizer::new, classify, |forms| forms.into_iter().try_for_each(&mut visit)).map(|_| ())
}

/// "roughly 3 days".
pub(super) fn roughly(seconds: f64) -> String {
    let units = [("year", 365.0 * 86_400.0), ("day", 86_400.0), ("hour", 3_600.0), ("minute", 60.0)];
    match units.into_iter().map(|(unit, length)| (unit, seconds / length)).find(|&(_, count)| count >= 2.0) {
        Some(("year", 1000.0..)) => "more than 1,000 years".into(),
        Some((unit, count)) => format!("roughly {}", lanedoku_core::words::counted(count as u64, unit)),
        None => "roughly a minute".into(),
    }
}
