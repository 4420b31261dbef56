//! The puzzles of one benchmark, and their right answers.

use super::args::{Args, Mode};
use crate::cli::{Failure, session::Session};
use lanedoku_core::counting::CountOptions;
use lanedoku_core::random::Random;
use lanedoku_core::solver::check;
use lanedoku_core::symmetry::Transform;
use lanedoku_core::{Grid, Puzzle, Stop};
use lanedoku_records::input::Reader;
use lanedoku_records::pipeline::Pipeline;
use lanedoku_records::report::text::{counted, grouped};
use sha2::{Digest, Sha256};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Instant;

/// The least number of plain 9x9 puzzles in a round, unless the user chooses.
const USEFUL_SIZE: usize = 100_000;
/// Rounds differ until there are this many puzzles, too many for a CPU to learn their branches.
const VARIED_SIZE: usize = 10_000;
/// The bytes that the puzzles and their answers may take.
const MEMORY: usize = 2 << 30;
/// About the most solutions that the kernel visits on one thread.
const VISITS_PER_SECOND: f64 = 30e6;

pub struct Corpus {
    pub name: String,
    /// SHA-256 of the puzzles as read, as `convert` prints them.
    pub hash: String,
    /// The number of puzzles in a round. Every run is a whole number of rounds.
    pub round: usize,
    /// One round or more, each with other equivalents of the same puzzles. A longer run starts them again.
    pub puzzles: Vec<Puzzle>,
    /// The same puzzles, if all are plain 9x9.
    pub grids: Option<Vec<Grid>>,
    /// Each puzzle's solutions, up to the limit. They were counted before it was transformed.
    pub counts: Vec<u64>,
}

impl Corpus {
    pub fn prepare(session: &Session, reader: &mut Reader, args: &Args) -> Result<Self, Failure> {
        let name = Path::new(reader.name()).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let Sample { puzzles: originals, room, hash, seen, .. } = Sample::read(session, reader, args)?;
        if originals.is_empty() {
            return Err(format!("{}: there is no puzzle to time", reader.name()).into());
        }
        let plain = originals.iter().all(|puzzle| puzzle.as_grid().is_some());
        let useful = if plain && args.mode != Mode::Count { USEFUL_SIZE } else { 0 };
        let round = args.puzzles.map_or(originals.len().max(useful), |size| size as usize);
        if round > room {
            let (room, gigabytes) = (grouped(room as u64), MEMORY >> 30);
            return Err(format!(
                "{name}: only {room} such puzzles fit into {gigabytes} GB; lower --puzzles, and raise --min-time for \
                 longer runs"
            )
            .into());
        }
        if args.puzzles.is_none() && seen > round {
            session.console.note(&format!("{name}: timing {} of its puzzles", grouped(round as u64)));
        }

        let mut random = Random::new(args.seed, 0);
        let (mut order, mut drawn, mut puzzles) = (Vec::from_iter(0..originals.len()), Vec::new(), Vec::new());
        let disguise = |original: usize, random: &mut Random| {
            let puzzle = &originals[original];
            if args.no_permute { Ok(puzzle.clone()) } else { Transform::draw(puzzle.shape(), random).apply(puzzle) }
        };
        while drawn.len() < round {
            if !args.no_permute {
                random.shuffle(&mut order);
            }
            order.truncate(round);
            for &original in order.iter().take(round - drawn.len()) {
                puzzles.push(disguise(original, &mut random)?);
                drawn.push(original);
            }
        }
        for _ in 1..VARIED_SIZE.div_ceil(round) {
            for &original in &drawn {
                puzzles.push(disguise(original, &mut random)?);
            }
        }

        let used = Vec::from_iter(order.iter().map(|&original| &originals[original]));
        let too_long = || {
            let (puzzles, seconds) = (counted(round as u64, "puzzle"), args.timeout.as_secs_f64());
            format!(
                "{name}: visiting the solutions of {puzzles} takes over {seconds} s; give --limit N, or raise --timeout"
            )
        };
        let found = right_counts(session, &used, args)?.ok_or_else(too_long)?;
        let mut known = vec![0; originals.len()];
        order.iter().zip(found).for_each(|(&original, count)| known[original] = count);
        let visits: f64 = drawn.iter().map(|&original| known[original] as f64).sum();
        if args.mode == Mode::Count && visits > VISITS_PER_SECOND * args.timeout.as_secs_f64() {
            return Err(too_long().into());
        }
        let counts = drawn.iter().cycle().take(puzzles.len()).map(|&original| known[original]).collect();
        let grids = puzzles.iter().map(|puzzle| puzzle.as_grid().copied()).collect();
        Ok(Self { name, hash: format!("{:x}", hash.finalize()), round, puzzles, grids, counts })
    }

    /// Fails unless this count, and this grid if there is one, are right for puzzle `index`.
    pub fn verify(&self, index: usize, count: u64, solution: Option<&[u8]>) -> Result<(), Failure> {
        let puzzle = &self.puzzles[index];
        if count != self.counts[index] || solution.is_some_and(|cells| check(puzzle, cells).is_err()) {
            return Err(format!("{}: the answer to {puzzle} is wrong; this is a bug in lanedoku", self.name).into());
        }
        Ok(())
    }
}

/// The puzzles of an input, or as many as fit into memory.
struct Sample {
    puzzles: Vec<Puzzle>,
    /// How many puzzles of the largest kind seen would fit.
    room: usize,
    seen: usize,
    hash: Sha256,
    /// Without it, the first puzzles are kept.
    random: Option<Random>,
}

impl Sample {
    fn read(session: &Session, reader: &mut Reader, args: &Args) -> Result<Self, Failure> {
        let random = (!args.no_permute).then(|| Random::new(args.seed, 1));
        let mut sample = Self { puzzles: Vec::new(), room: usize::MAX, seen: 0, hash: Sha256::new(), random };
        session.pipeline.run(
            reader,
            || (),
            |(), records| Vec::from_iter(records.iter().filter_map(|record| record.to_puzzle().ok())),
            |puzzles| {
                puzzles.into_iter().for_each(|puzzle| sample.offer(puzzle));
                Ok::<_, Failure>(())
            },
        )?;
        Ok(sample)
    }

    /// Reservoir sampling: each puzzle has the same chance to stay.
    fn offer(&mut self, puzzle: Puzzle) {
        self.hash.update(format!("{puzzle}\n"));
        self.room = self.room.min(MEMORY / footprint(&puzzle));
        self.puzzles.truncate(self.room);
        self.seen += 1;
        if self.puzzles.len() < self.room {
            self.puzzles.push(puzzle);
        } else if let Some(kept) = self.random.as_mut().and_then(|random| self.puzzles.get_mut(random.below(self.seen)))
        {
            *kept = puzzle;
        }
    }
}

/// The bytes of a puzzle, its disguise, its grid and its answer, with spare capacity.
fn footprint(puzzle: &Puzzle) -> usize {
    let cells = puzzle.cells().len();
    let one = 2 * size_of::<Puzzle>() + cells + puzzle.pencilmarks().map_or(0, size_of_val);
    2 * one + 2 * cells + 128
}

/// The solutions of each puzzle, up to the limit. In count mode the time-out is their budget: no run could take less.
fn right_counts(session: &Session, puzzles: &[&Puzzle], args: &Args) -> Result<Option<Vec<u64>>, Failure> {
    let deadline = (args.mode == Mode::Count).then(|| Instant::now() + args.timeout);
    let stop = Stop::when(move || deadline.is_some_and(|deadline| Instant::now() > deadline));
    let pipeline = Pipeline::new(NonZeroUsize::new(session.pipeline.threads()))?.with_stop(stop);
    let options = CountOptions::up_to(u128::from(args.limits().max_solutions).try_into()?);
    let counts = pipeline.count_puzzles(puzzles, &options).ok();
    Ok(counts.map(|counts| counts.iter().map(|count| count.solutions() as u64).collect()))
}
