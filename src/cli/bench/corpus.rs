//! The puzzles of one benchmark, and their right answers.

use super::{Args, Mode};
use crate::cli::{Failure, session::Session};
use crate::engines::solver::check;
use crate::engines::symmetry::Transform;
use crate::formats::input::Reader;
use crate::values::random::Random;
use crate::values::{Grid, Puzzle};
use sha2::{Digest, Sha256};
use std::path::Path;

/// The least number of plain 9x9 puzzles in a run, so that starting a process does not decide the result.
const USEFUL_SIZE: usize = 100_000;

pub struct Corpus {
    pub name: String,
    /// SHA-256 of the puzzles as read, as `convert` prints them.
    pub hash: String,
    pub puzzles: Vec<Puzzle>,
    /// The same puzzles, if all are plain 9x9.
    pub grids: Option<Vec<Grid>>,
    /// Each puzzle's solutions, up to the mode's limit. They were counted before it was transformed.
    pub counts: Vec<u64>,
}

impl Corpus {
    pub fn prepare(session: &Session, reader: &mut Reader, args: &Args) -> Result<Self, Failure> {
        let (mut originals, mut hash) = (Vec::new(), Sha256::new());
        session.pipeline.run(
            reader,
            || session.pipeline.solver(),
            |solver, records| {
                let puzzles: Vec<Puzzle> = records.iter().filter_map(|record| record.to_puzzle().ok()).collect();
                let outcomes = solver.solve_puzzles(&puzzles, args.mode.limits());
                Vec::from_iter(puzzles.into_iter().zip(outcomes.iter().map(|outcome| outcome.count)))
            },
            |counted| {
                counted.iter().for_each(|(puzzle, _)| hash.update(format!("{puzzle}\n")));
                originals.extend(counted);
                Ok::<_, Failure>(())
            },
        )?;
        if originals.is_empty() {
            return Err(format!("{}: there is no puzzle to time", reader.name()).into());
        }

        let plain = originals.iter().all(|(puzzle, _)| puzzle.as_grid().is_some());
        let useful = if plain && args.mode != Mode::Count { USEFUL_SIZE } else { 0 };
        let size = args.puzzles.map_or(originals.len().max(useful), |size| size as usize);
        let (mut puzzles, mut counts, mut random) = (Vec::new(), Vec::new(), Random::new(args.seed, 0));
        while puzzles.len() < size {
            if !args.no_permute {
                random.shuffle(&mut originals);
            }
            for (puzzle, count) in originals.iter().take(size - puzzles.len()) {
                let transform = (!args.no_permute).then(|| Transform::draw(puzzle.shape(), &mut random));
                puzzles.push(transform.map_or_else(|| Ok(puzzle.clone()), |transform| transform.apply(puzzle))?);
                counts.push(*count);
            }
        }
        let name = Path::new(reader.name()).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let grids = puzzles.iter().map(|puzzle| puzzle.as_grid().copied()).collect();
        Ok(Self { name, hash: format!("{:x}", hash.finalize()), puzzles, grids, counts })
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
