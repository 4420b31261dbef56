//! Counts that are too big to visit, through the library and the command. Each shortcut has its own unit tests.

mod common;

use common::{command, run, shared};
use lanedoku::symmetry::Transform;
use lanedoku::{Count, CountOptions, Counter, ErrorKind, Pipeline, Puzzle, Shape, Status, Stop};
use std::io::{BufRead, BufReader};
use std::num::NonZeroUsize;
use std::process::Stdio;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const ALL_GRIDS: u128 = 6_670_903_752_021_072_936_960;
const ONE_BAND: &str = "123456789456789123789123456......................................................";
const MANY: &str = ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.";

fn pipeline(threads: usize) -> Pipeline {
    Pipeline::new(NonZeroUsize::new(threads)).unwrap()
}

fn empty(side: usize) -> Puzzle {
    Puzzle::new(Shape::with_side(side).unwrap(), vec![0; side * side]).unwrap()
}

fn printed(counts: Vec<Count>) -> Vec<String> {
    counts.iter().map(Count::to_string).collect()
}

#[test]
fn the_published_counts_hold_for_random_equivalents() {
    let Some(path) = shared("research/big_counts.tsv") else { return };
    let (mut puzzles, mut expected) = (Vec::new(), Vec::new());
    for (seed, line) in (0..).zip(std::fs::read_to_string(path).unwrap().lines().skip(1)) {
        let fields = Vec::from_iter(line.split('\t'));
        puzzles.push(Transform::random(&Shape::CLASSIC, seed).apply(&fields[0].parse().unwrap()).unwrap());
        expected.push(fields[1].to_owned());
    }
    assert_eq!(expected.len(), 60);
    assert_eq!(printed(pipeline(3).count_puzzles(&puzzles, &CountOptions::default()).unwrap()), expected);
}

#[test]
fn the_counts_of_a_cells_digits_add_up_to_the_whole() {
    let mut grid = [0; 81];
    for (cell, digit) in [(1, 1), (12, 2), (16, 3), (29, 4), (40, 1), (42, 5), (54, 6), (68, 4), (70, 2), (75, 3)] {
        grid[cell] = digit;
    }
    let grids =
        Vec::from_iter((0..=9).map(|digit| std::array::from_fn(|cell| if cell == 48 { digit } else { grid[cell] })));
    let counts = pipeline(2).count_grids(&grids, &CountOptions::default()).unwrap();
    assert!(counts[0].solutions() > 1 << 36);
    assert_eq!(counts[0].solutions(), counts[1..].iter().map(Count::solutions).sum::<u128>());
}

#[test]
fn one_thread_and_many_agree_on_every_limit() {
    let band: Puzzle = ONE_BAND.parse().unwrap();
    let marks = Vec::from_iter(band.cells().iter().map(|&digit| if digit == 0 { 511 } else { 1 << (digit - 1) }));
    let marked = Puzzle::from_pencilmarks(Shape::CLASSIC, marks).unwrap();
    let clashing = format!("11{}", ".".repeat(79)).parse().unwrap();
    let puzzles = [band, MANY.parse().unwrap(), empty(6), clashing, marked];
    let whole = [7_802_998_272, 10_106, 28_200_960, 0, 7_802_998_272_u128];
    for limit in [1, 2, 10_106, 28_200_960, 28_200_961, 7_802_998_272, 7_802_998_273, 1 << 100] {
        let options = CountOptions::up_to(limit.try_into().unwrap());
        let expected = whole.map(|count| if count < limit { count.to_string() } else { format!("{limit}+") });
        assert_eq!(printed(Counter::new().count_puzzles(&puzzles, &options).unwrap()), expected);
        assert_eq!(printed(pipeline(3).count_puzzles(&puzzles, &options).unwrap()), expected);
    }
}

#[test]
fn a_budget_and_a_bad_grid_give_no_number() {
    let mut options = CountOptions::default();
    options.max_guesses = Some(100);
    let counts = Counter::new().count_grids(&[[0; 81], [10; 81]], &options).unwrap();
    assert_eq!(Vec::from_iter(counts.iter().map(Count::status)), [Status::Undecided, Status::Invalid]);
}

/// Pencilmarks whose only open cells are this many rectangles, each with two ways to fill it. `order` is even.
fn with_rectangles(order: usize, rectangles: usize) -> Puzzle {
    let side = order * order;
    // Rows 2k and 2k + 1 hold the same digits in columns c and c + side / 2, swapped.
    let shift = |row: usize| row / order + row % order / 2 * order + row % 2 * side / 2;
    let digit = |cell: usize| 1_u64 << ((shift(cell / side) + cell % side) % side);
    let marks = (0..side * side).map(|cell| {
        let (row, column) = (cell / side, cell % side);
        let is_open = row / 2 * (side / 2) + column % (side / 2) < rectangles;
        digit(cell) | if is_open { digit((row ^ 1) * side + column) } else { 0 }
    });
    Puzzle::from_pencilmarks(Shape::with_side(side).unwrap(), Vec::from_iter(marks)).unwrap()
}

#[test]
fn independent_groups_multiply_and_never_wrap() {
    let count = |puzzle| Counter::new().count_puzzles(&[puzzle], &CountOptions::default()).unwrap()[0];
    assert_eq!(count(with_rectangles(4, 5)).solutions(), 32);
    assert_eq!(count(with_rectangles(4, 64)).to_string(), (1_u128 << 64).to_string());
    assert_eq!(count(with_rectangles(6, 127)).to_string(), (1_u128 << 127).to_string());
    assert_eq!(count(with_rectangles(6, 130)).to_string(), format!("{}+", u128::MAX));
}

#[test]
fn the_narrow_count_is_exact_or_panics() {
    assert_eq!(u128::from(pipeline(2).count(&format!("123{}", ".".repeat(78)).parse().unwrap())), ALL_GRIDS / 504);
    assert!(std::panic::catch_unwind(|| pipeline(2).count(&empty(9))).is_err());
}

#[test]
fn a_stop_at_any_stage_gives_no_count() {
    for (puzzle, last) in [(empty(9), 5000), (empty(12), 600)] {
        for checks in [0, last / 10, last] {
            let stop = || {
                let asked = AtomicU32::new(0);
                Stop::when(move || asked.fetch_add(1, Relaxed) >= checks)
            };
            let (puzzles, options) = ([&puzzle], CountOptions::default());
            let alone = Counter::new().with_stop(stop()).count_puzzles(&puzzles, &options);
            assert_eq!(alone.unwrap_err().kind(), ErrorKind::Stopped);
            let together = pipeline(2).with_stop(stop()).count_puzzles(&puzzles, &options);
            assert_eq!(together.unwrap_err().kind(), ErrorKind::Stopped);
        }
    }
    assert_eq!(pipeline(2).with_stop(Stop::when(|| true)).estimate(&empty(9), 1000, 0), None);
}

#[test]
fn the_command_prints_and_limits_wide_counts() {
    let input = format!("{}\n{MANY}\n", ".".repeat(81));
    let whole = run(&["count"], &input);
    assert_eq!(whole.stdout, format!("{ALL_GRIDS}\n10106\n"));
    assert!(whole.stderr.contains("6,670,903,752,021,072,947,066 solutions of 2 puzzles"), "{}", whole.stderr);
    assert_eq!(run(&["count", "--limit", "100000000000000000000"], &input).stdout, "100000000000000000000+\n10106\n");
}

#[test]
fn an_endless_count_says_so_and_suggests_an_estimate() {
    let mut child = command().args(["count", "-j1", &".".repeat(144)]).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let said = Vec::from_iter(lines.filter(|line| !line.contains("preparing")).take(2)).join("\n");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(said.contains("0.0% done") && said.contains("roughly") && said.contains("--estimate"), "{said}");
}
