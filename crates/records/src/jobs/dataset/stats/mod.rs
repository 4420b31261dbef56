//! What is in a file.

mod show;

use crate::batches::answers::{Answer, Answers};
use crate::batches::{Batch, Content, Reader};
use crate::pipeline::Pipeline;
use lanedoku_core::logic::{Grade, Rater};
use lanedoku_core::symmetry::{AnyClass, AnyClassMap, Canonizer};
use lanedoku_core::{Error, Limits, Puzzle, Shape, Status, Stop};
use std::collections::BTreeMap;

/// How many puzzles the data card draws.
const EXAMPLES: usize = 4;

/// How far [`stats`] goes.
#[derive(Clone, Debug, Default)]
pub struct StatsOptions {
    /// Give a puzzle up as `undecided` rather than guess more often than this.
    pub max_guesses: Option<u64>,
}

/// What [`stats`] found. It prints as text with histograms.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// The names of the inputs.
    pub files: Vec<String>,
    /// All records, invalid ones too.
    pub records: u64,
    /// How many puzzles have each size, such as `6x6 with 2x3 boxes`.
    pub sizes: BTreeMap<String, u64>,
    /// How many records have each status, in the order of [`Status::ALL`].
    pub statuses: [u64; Status::ALL.len()],
    /// How many puzzles have each number of clues.
    pub clues: BTreeMap<usize, u64>,
    /// How many unique puzzles have each grade.
    pub grades: BTreeMap<Grade, u64>,
    /// The puzzles that are identical to an earlier one.
    pub repeats: u64,
    /// The others that are equivalent to an earlier one.
    pub equivalents: u64,
    /// The puzzles whose equivalents are not known: those with regions, pencilmarks or further rules.
    pub unclassed: u64,
    /// The first puzzle of each grade or status, with that word and its place.
    examples: Vec<(&'static str, String, Puzzle)>,
}

/// What tells a repeat, and what tells an equivalent.
struct Keys {
    identity: AnyClass,
    class: Option<AnyClass>,
}

/// Counts the statuses, sizes, clues, grades, repeats and equivalents of all the inputs together. It keeps about 100 bytes
/// for each different 9x9.
///
/// ```
/// use lanedoku::{Pipeline, dataset::stats, input::Reader};
/// let text = &b"1.....2..3.....4\n1.....2..3.....4\n2.....1..3.....4\n"[..];
/// let found = stats(&Pipeline::new(None)?, [Reader::from_stream("example", text, &Default::default())], &Default::default())?;
/// assert_eq!((found.records, found.repeats, found.equivalents), (3, 1, 1));
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn stats(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &StatsOptions,
) -> Result<Stats, Error> {
    let (mut stats, mut identities, mut classes) = (Stats::default(), AnyClassMap::default(), AnyClassMap::default());
    let (limits, stop) = (Limits::UNIQUE.with_max_guesses(options.max_guesses.unwrap_or(u64::MAX)), pipeline.stop());
    let tools = || (Answers::new(pipeline.solver()), Rater::new().with_stop(stop.clone()), Canonizer::new());
    for reader in inputs {
        let mut reader = reader?;
        reader.drop_fields();
        let file = reader.name().to_owned();
        let work = |(answers, rater, canonizer): &mut (Answers, Rater, Canonizer), batch: &Batch| {
            answers.solve(batch, limits);
            let (mut part, mut keys) = (Stats::default(), Vec::with_capacity(batch.len()));
            for (answer, grade) in answers.of(batch).zip(answers.grades(batch, rater)?) {
                part.count(&answer, grade, &file);
                keys.extend(keys_of(&answer, canonizer, stop)?);
            }
            Ok::<_, Error>((part, keys, Vec::from_iter(answers.of(batch).filter_map(|answer| answer.undecided()))))
        };
        pipeline.run(&mut reader, tools, work, |found| {
            let (part, keys, undecided) = found?;
            undecided.into_iter().for_each(|fault| pipeline.observer().fault(&fault.in_file(&file)));
            stats.add(part);
            for Keys { identity, class } in keys {
                stats.unclassed += u64::from(class.is_none());
                match identities.add(identity, ()) {
                    Some(()) => stats.repeats += 1,
                    None => stats.equivalents += u64::from(class.is_some_and(|class| classes.add(class, ()).is_some())),
                }
            }
            Ok::<_, Error>(())
        })?;
        stats.files.push(file);
    }
    Ok(stats)
}

fn keys_of(answer: &Answer<'_>, canonizer: &mut Canonizer, stop: &Stop) -> Result<Option<Keys>, Error> {
    let (shape, cells) = match answer.record.content() {
        Content::Invalid(_) => return Ok(None),
        Content::Grid(grid) => (&Shape::CLASSIC, &grid[..]),
        Content::Puzzle(puzzle) => (puzzle.shape(), puzzle.cells()),
    };
    let (identity, class) = match (answer.record.content(), shape.box_size()) {
        (Content::Puzzle(puzzle), boxes) if boxes.is_none() || puzzle.pencilmarks().is_some() => {
            let text = format!("{puzzle} {shape} {}", shape.region_map().unwrap_or_default());
            (AnyClass::Long(text.into_bytes().into()), None)
        }
        (_, boxes) => {
            (AnyClass::new(cells, boxes.map_or(0, |it| it.0)), Some(canonizer.form(shape, cells, stop)?.class()))
        }
    };
    Ok(Some(Keys { identity, class }))
}

impl Stats {
    fn count(&mut self, answer: &Answer<'_>, grade: Option<Grade>, file: &str) {
        self.records += 1;
        self.statuses[Status::ALL.iter().position(|&status| status == answer.status()).expect("all are listed")] += 1;
        answer.clues().inspect(|&clues| *self.clues.entry(clues).or_default() += 1);
        grade.inspect(|&grade| *self.grades.entry(grade).or_default() += 1);
        match (answer.record.content(), self.sizes.get_mut("9x9")) {
            (Content::Grid(_), Some(count)) => *count += 1,
            (Content::Grid(_), None) => _ = self.sizes.insert("9x9".into(), 1),
            (Content::Puzzle(puzzle), _) => {
                let marks = if puzzle.pencilmarks().is_some() { ", as pencilmarks" } else { "" };
                let rules = if puzzle.rules().is_empty() { "" } else { ", under further rules" };
                *self.sizes.entry(format!("{}{rules}{marks}", puzzle.shape().without_rules())).or_default() += 1;
            }
            (Content::Invalid(_), _) => {}
        }
        let word = grade.map_or(answer.status().name(), Grade::name);
        if self.wants_example(word) {
            let place = format!("{file}:{}", answer.record.line());
            self.examples.extend(answer.record.to_puzzle().ok().map(|puzzle| (word, place, puzzle)));
        }
    }

    fn wants_example(&self, word: &str) -> bool {
        self.examples.len() < EXAMPLES && self.examples.iter().all(|example| example.0 != word)
    }

    fn add(&mut self, part: Self) {
        fn merge<Key: Ord>(all: &mut BTreeMap<Key, u64>, more: BTreeMap<Key, u64>) {
            more.into_iter().for_each(|(key, count)| *all.entry(key).or_default() += count);
        }
        self.records += part.records;
        self.statuses.iter_mut().zip(part.statuses).for_each(|(all, more)| *all += more);
        merge(&mut self.sizes, part.sizes);
        merge(&mut self.clues, part.clues);
        merge(&mut self.grades, part.grades);
        for example in part.examples {
            self.examples.extend(self.wants_example(example.0).then_some(example));
        }
    }
}
