//! The hunting jobs, against slow twins and published answers.

#[path = "../common/mod.rs"]
mod common;

mod closure;
mod commands;
mod known;
mod minimal;
mod neighbours;
mod scan;
mod singles;
mod steering;
mod unavoidable;

use lanedoku::hunt::{self, Found, MinimizeOptions, NeighbourOptions, reader_of};
use lanedoku::{Error, Limits, Pipeline, Puzzle, Shape, Solver, Status};
use std::num::NonZeroUsize;

const CLUES_17: &str = ".................1..2..3..4.....5..6.1..7....7.8..........6..8....41.7....5....9.";
const CLUES_24: &str = "..34.........8..2.7..12.....145..6.836......1..5......5......76..82....4....7.3..";
const GRID: &str = "639241785284765193517983624123857946796432851458619237342178569861594372975326418";
const JIGSAW: &str = "AAABBBAABBBCADDDCCDDCCCEDFFFEEFFFEEE";

/// `CLUES_24` with some more clues of its solution.
fn with_spare_clues(count: usize) -> String {
    let (mut text, solution) = (CLUES_24.as_bytes().to_vec(), solution(&puzzle(CLUES_24)));
    let blanks = Vec::from_iter((0..81).map(|cell| cell * 31 % 81).filter(|&cell| text[cell] == b'.'));
    blanks[..count].iter().for_each(|&cell| text[cell] = b'0' + solution[cell]);
    String::from_utf8(text).unwrap()
}

fn pipeline(threads: usize) -> Pipeline {
    Pipeline::new(NonZeroUsize::new(threads)).unwrap()
}

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn is_unique(solver: &mut Solver, puzzle: &Puzzle) -> bool {
    solver.solve(puzzle, Limits::UNIQUE).status() == Status::Unique
}

fn solution(puzzle: &Puzzle) -> Vec<u8> {
    let outcome = Solver::new().solve(puzzle, Limits::UNIQUE);
    assert_eq!(outcome.status(), Status::Unique, "{puzzle}");
    outcome.first_solution().unwrap().clone()
}

/// A sink that keeps the values, and takes no refusal.
fn into<Value: Send>(values: &mut Vec<Value>) -> impl FnMut(&str, Vec<Found<Value>>) -> Result<(), Error> + Send {
    |_, found| {
        values.extend(found.into_iter().map(|found| found.value.unwrap()));
        Ok(())
    }
}

fn raw_neighbours(pipeline: &Pipeline, puzzle: &Puzzle, change: (usize, usize), minimal: bool) -> Vec<Puzzle> {
    let (mut options, mut found) = (NeighbourOptions::default(), Vec::new());
    ((options.remove, options.add), options.minimal, options.raw) = (change, minimal, true);
    hunt::neighbours(pipeline, [Ok(reader_of(&[puzzle]))], [], &options, into(&mut found)).unwrap();
    found
}

fn minimized(pipeline: &Pipeline, puzzles: &[Puzzle], seed: Option<u64>) -> Vec<Puzzle> {
    let (mut options, mut found) = (MinimizeOptions::default(), Vec::new());
    (options.seed, options.all) = (seed.unwrap_or(0), seed.is_none());
    hunt::minimize(pipeline, [Ok(reader_of(puzzles))], &options, into(&mut found)).unwrap();
    found
}

/// A random full grid. Irregular regions get the solver's first, with its digits shuffled.
fn full_grid(shape: &Shape, random: &mut fastrand::Rng) -> Puzzle {
    if shape.box_size().is_some() {
        return Puzzle::new(shape.clone(), common::random_solution(shape, random)).unwrap();
    }
    let empty = Puzzle::new(shape.clone(), vec![0; shape.cell_count()]).unwrap();
    let mut digits = Vec::from_iter(1..=shape.side() as u8);
    random.shuffle(&mut digits);
    let cells = lanedoku::reference::solutions(&empty, 1).remove(0);
    Puzzle::new(shape.clone(), Vec::from_iter(cells.iter().map(|&digit| digits[usize::from(digit) - 1]))).unwrap()
}

fn candidates(puzzle: &Puzzle) -> Vec<u64> {
    let of_given = |&digit: &u8| if digit == 0 { (1 << puzzle.shape().side()) - 1 } else { 1 << (digit - 1) };
    puzzle.pencilmarks().map_or_else(|| puzzle.cells().iter().map(of_given).collect(), <[u64]>::to_vec)
}

fn as_pencilmarks(puzzle: &Puzzle) -> Puzzle {
    Puzzle::from_pencilmarks(puzzle.shape().clone(), candidates(puzzle)).unwrap()
}

fn small_shapes() -> [Shape; 4] {
    let [four, six] = [4, 6].map(|side| Shape::with_side(side).unwrap());
    [four, six, Shape::with_regions(JIGSAW.as_bytes()).unwrap(), Shape::CLASSIC]
}

fn sorted(puzzles: impl IntoIterator<Item = Puzzle>) -> Vec<String> {
    let mut lines = Vec::from_iter(puzzles.into_iter().map(|puzzle| puzzle.to_string()));
    lines.sort();
    lines
}
