//! Replays explanations that use the techniques above 4.4.

use crate::grid::{self, Grid};
use crate::reasons::{Reader, Seen};
use crate::{TECHNIQUES, classic, common, random_puzzle, replay_as_rated, replay_with};
use lanedoku::logic::{Rater, Score, StepKind, explain};
use lanedoku::{Puzzle, Shape, Status};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Replays a unique puzzle, which must need no guess, and whose hardest step must be its rating.
fn replay_fully(puzzle: &Puzzle, seen: &Seen) {
    let replayed = replay_as_rated(puzzle, Score::MAX, seen);
    assert!(replayed.status == Status::Unique && !replayed.used.contains(&TECHNIQUES.len()), "{puzzle}");
    assert_eq!(replayed.hardest, Rater::new().rate(puzzle).unwrap().er(), "{puzzle}");
}

fn replay_minimal_puzzles(stride: usize) {
    let Some(path) = common::shared("corpora/9x9/minimal_rated.tsv") else { return };
    let text = std::fs::read_to_string(path).unwrap();
    assert_eq!(text.lines().count(), 10_000);
    text.lines().step_by(stride).for_each(|line| replay_fully(&classic(line), &Seen::default()));
}

#[test]
fn a_sample_of_minimal_puzzles() {
    replay_minimal_puzzles(50);
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_minimal_puzzles() {
    replay_minimal_puzzles(1);
}

/// Under a cap, and without a unique solution, the harder techniques also work below guesses.
#[test]
fn pencilmarks_and_faulty_puzzles_under_any_cap() {
    let (mut random, seen) = (fastrand::Rng::with_seed(2), Seen::default());
    for (shape, share, count) in [(Shape::CLASSIC, 0.36, 90), (Shape::with_boxes(3, 4).unwrap(), 0.45, 6)] {
        for cap in [20, 60, 75, 200].map(Score::from_tenths).into_iter().cycle().take(count) {
            replay_with(&random_puzzle(&shape, share, &mut random), cap, &seen);
        }
    }
    let files = [include_str!("../../datasets/multiple.txt"), include_str!("../../datasets/unsolvable.txt")];
    for line in files.into_iter().flat_map(|file| file.lines().take(20)) {
        replay_with(&classic(line), Score::MAX, &seen);
    }
    for line in include_str!("../../datasets/hard.txt").lines().take(20) {
        replay_with(&classic(line), Score::from_tenths(66), &seen);
        let marks = classic(line)
            .cells()
            .iter()
            .map(|&given| if given == 0 { 511 } else { 1 << (given - 1) })
            .collect::<Vec<u64>>();
        replay_fully(&Puzzle::from_pencilmarks(Shape::CLASSIC, marks).unwrap(), &seen);
    }
}

#[test]
fn other_shapes_have_the_whole_scale() {
    use lanedoku::generate::{Recipe, generate};
    let (pipeline, seen) = (lanedoku::Pipeline::new(None).unwrap(), Seen::default());
    let jigsaw = Shape::with_regions(b"AAABCCCAABBBCCAABBBCCDDDDDDDEFFFFFGEEEFGGGEEEFGGG").unwrap();
    let boxes = [(2, 3), (4, 2), (2, 5), (3, 4)].map(|(rows, columns)| Shape::with_boxes(rows, columns).unwrap());
    for (shape, count) in boxes.into_iter().chain([jigsaw]).zip([25, 15, 5, 4, 15]) {
        let mut puzzles = Vec::new();
        let recipe = Recipe::new(shape).with_rating("4.5..".parse().unwrap());
        generate(&pipeline, &recipe, count, |puzzle| puzzles.push(puzzle)).unwrap();
        for puzzle in &puzzles {
            replay_fully(puzzle, &seen);
            replay_with(puzzle, Score::from_tenths(49), &seen);
        }
    }
    let wanted = "unique rectangle, bivalue universal grave, X-chain, forcing chain, Nishio, multiple chain, \
        dynamic chain, skyscraper, two-string kite, empty rectangle";
    let unseen = Vec::from_iter(wanted.split(", ").filter(|&kind| !seen.borrow().contains(kind)));
    assert!(unseen.is_empty(), "never checked: {unseen:?}");
}

/// Every candidate of an empty grid is in some solution, so looking for nested chains there would be minutes wasted.
#[test]
fn an_empty_grid_is_guessed_at_once() {
    let mut explanation = explain(&classic(&".".repeat(81))).with_cap(Score::MAX);
    assert_eq!(explanation.next().unwrap().kind(), StepKind::Guess);
    assert_eq!(replay_with(&classic(&".".repeat(81)), Score::MAX, &Seen::default()).status, Status::Multiple);
}

/// The Patterns Game has a puzzle for each technique and rating. No known puzzle with givens needs level 5.
#[test]
fn every_kind_of_reason() {
    let Some(path) = common::shared("rating/rated.tsv") else { return };
    let (text, seen) = (std::fs::read_to_string(path).unwrap(), Seen::default());
    for line in text.lines().filter(|line| line.ends_with("patterns-game")) {
        replay_as_rated(&classic(line), Score::MAX, &seen);
    }
    let unrated = [&["direct claiming", "level 5 nested chain"][..], &crate::turbots::NAMES].concat();
    let techniques = TECHNIQUES.into_iter().filter(|name| !unrated.contains(name));
    let others = "Cycle, Reversal, Contradiction, Double, Cell, Unit, \
        loop by one cell, loop by one digit, loop by a naked set, loop by a hidden set, loop by a locked digit, \
        grave by one cell, grave by one digit, grave by a naked set, grave by a locked digit, \
        nested pointing, nested claiming, nested hidden pair, nested naked pair, nested X-Wing, nested X-cycle, \
        nested Y-cycle, nested X-chain, nested bidirectional cycle, nested forcing chain, nested multiple chain, \
        nested dynamic chain";
    let unseen = Vec::from_iter(techniques.chain(others.split(", ")).filter(|&kind| !seen.borrow().contains(kind)));
    assert!(unseen.is_empty(), "never checked: {unseen:?}");
}

#[test]
#[ignore = "takes ten seconds or more"]
fn a_step_of_level_5() {
    let Some(path) = common::shared("corpora/pencilmark/hard.txt") else { return };
    let puzzle: Puzzle = std::fs::read_to_string(path).unwrap().lines().nth(5).unwrap().parse().unwrap();
    let solution = lanedoku::Solver::new().solve(&puzzle, lanedoku::Limits::UNIQUE).solution().unwrap().clone();
    let (units, seen) = (grid::units(&puzzle), Seen::default());
    let (mut grid, mut steps) = (Grid::new(&puzzle, &units), explain(&puzzle).with_cap(Score::MAX));
    while !seen.borrow().contains("level 5 nested chain") {
        let (step, reader) = (steps.next().unwrap(), Reader { puzzle: &puzzle, grid: &grid, seen: &seen });
        reader.check_effect(&step);
        let is_guess = step.kind() == StepKind::Guess;
        if is_guess {
            reader.check_guess(&step)
        } else {
            reader.check_deduction(&step, true)
        }
        let had_solution = grid.allows(&solution);
        grid.take(&step);
        assert!(is_guess || grid.allows(&solution) == had_solution);
    }
}

/// The checks can fail: none of these slips in a chain's words gets past them.
#[test]
fn a_spoilt_chain_is_caught() {
    let puzzle = classic(include_str!("../../datasets/hard.txt"));
    let (units, seen) = (grid::units(&puzzle), Seen::default());
    let mut grid = Grid::new(&puzzle, &units);
    let steps = Vec::from_iter(explain(&puzzle).with_cap(Score::MAX));
    let first_chain = steps.iter().position(|step| step.chain().is_some()).unwrap();
    steps[..first_chain].iter().for_each(|step| grid.take(step));
    let step = &steps[first_chain];
    let reader = Reader { puzzle: &puzzle, grid: &grid, seen: &seen };
    let passes = |text: &str| {
        let check = || reader.check_chain(step.technique().unwrap(), step.reason(), &Vec::from_iter(text.lines()));
        catch_unwind(AssertUnwindSafe(check)).is_ok()
    };
    let text = step.details().join("\n");
    assert!(passes(&text));
    for (right, wrong) in [("is not", "is"), ("by (3)", "by (1)"), ("by (2)", "by (1)"), ("\n(3)", "\n  (3)")] {
        assert!(!passes(&text.replacen(right, wrong, 1)), "{wrong}");
    }
    assert!(!passes(text.rsplit_once('\n').unwrap().0));
}
