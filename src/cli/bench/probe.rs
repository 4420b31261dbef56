//! Easy puzzles like those of a corpus, which show what a peer really does.

use super::corpus::Corpus;
use lanedoku_core::random::Random;
use lanedoku_core::solver::Solver;
use lanedoku_core::{Limits, Puzzle, Status};

/// The puzzles of the corpus that probes are made from.
const MODELS: usize = 4;
/// A probe that needs more guesses is not easy.
const BUDGET: u64 = 100_000;

#[derive(Default)]
pub struct Probes {
    /// Some have several solutions and some have none, whatever the corpus holds.
    pub puzzles: Vec<Puzzle>,
    pub counts: Vec<u64>,
    /// A puzzle with one blank, on which a process does nothing but start.
    pub trivial: Option<Puzzle>,
}

impl Probes {
    pub fn like(corpus: &Corpus, limits: Limits) -> Self {
        let (mut probes, mut solver, mut random) = (Self::default(), Solver::new(), Random::new(0, 0));
        let solvable = corpus.puzzles.iter().zip(&corpus.counts).filter(|&(_, &count)| count > 0);
        let mut models = Vec::from_iter(solvable.take(MODELS).map(|(puzzle, _)| puzzle.clone()));
        if models.is_empty() {
            models.push(in_style_of(&corpus.puzzles[0], vec![0; corpus.puzzles[0].cells().len()]));
        }
        for model in &models {
            let Some(solution) = solver.solve(model, Limits::FIRST).solution().cloned() else { continue };
            probes.trivial.get_or_insert_with(|| in_style_of(model, [&[0], &solution[1..]].concat()));
            // Two digits that no clue uses can be swapped.
            let cells =
                Vec::from_iter(solution.iter().map(|&digit| digit * u8::from(digit > 2 && random.below(5) > 0)));
            let several = in_style_of(model, cells.clone());
            let is_unsolvable = |puzzle: &Puzzle| {
                solver.solve(puzzle, Limits::FIRST.with_max_guesses(BUDGET)).status() == Status::Unsolvable
            };
            let none = with_a_wrong_clue(model, &cells, &solution).find(is_unsolvable);
            for puzzle in std::iter::once(several).chain(none) {
                let outcome = solver.solve(&puzzle, limits.with_max_guesses(BUDGET));
                if outcome.status() != Status::Undecided {
                    probes.puzzles.push(puzzle);
                    probes.counts.push(outcome.count());
                }
            }
        }
        probes
    }
}

/// Each way to add a clue that differs from `solution`. Those that clash with another clue come last, since a peer may
/// see that without searching.
fn with_a_wrong_clue(model: &Puzzle, cells: &[u8], solution: &[u8]) -> impl Iterator<Item = Puzzle> {
    let (shape, units) = (model.shape(), model.shape().units());
    let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0);
    let mut clues = Vec::from_iter(blanks.flat_map(|cell| (1..=shape.side() as u8).map(move |digit| (cell, digit))));
    clues.retain(|&(cell, digit)| digit != solution[cell]);
    clues.sort_by_cached_key(|&(cell, digit)| {
        shape.units_of(cell).iter().flat_map(|&unit| &units[unit]).any(|&peer| cells[peer] == digit)
    });
    clues.into_iter().map(move |(cell, digit)| {
        let mut cells = cells.to_vec();
        cells[cell] = digit;
        in_style_of(model, cells)
    })
}

/// These givens in the model's shape, and as pencilmarks if it has them.
fn in_style_of(model: &Puzzle, cells: Vec<u8>) -> Puzzle {
    let puzzle = Puzzle::new(model.shape().clone(), cells).expect("digits of this shape");
    if model.pencilmarks().is_none() {
        return puzzle;
    }
    let marks = Vec::from_iter((0..puzzle.cells().len()).map(|cell| puzzle.candidates(cell)));
    Puzzle::from_pencilmarks(model.shape().clone(), marks).expect("digits of this shape")
}
