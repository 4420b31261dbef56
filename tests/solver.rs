//! Each back end against the reference solver.

mod common;

use common::{backends, random_puzzle, random_solution};
use fastrand::Rng;
use lanedoku::{Grid, Limits, Outcome, Puzzle, Shape, Solver, Status, check, reference};
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
/// The reference solver's answers are known up to this many solutions.
const KNOWN: u64 = 40;

fn grid(text: &str) -> Grid {
    lanedoku::input::parse_grid(text.as_bytes()).unwrap()
}

fn up_to(limit: u64) -> Limits {
    Limits::up_to(limit.try_into().unwrap())
}

/// One for each back end of this CPU, or just for the one that `LANEDOKU_TEST_BACKEND` names, which must then exist.
fn solvers() -> impl Iterator<Item = Solver> {
    let chosen = std::env::var("LANEDOKU_TEST_BACKEND").map(|name| vec![name.parse().unwrap()]);
    chosen.unwrap_or_else(|_| backends()).into_iter().map(|backend| Solver::with_backend(backend).unwrap())
}

/// The second value is for an emulator, which is some fifty times slower and sets `LANEDOKU_TEST_BRIEFLY`.
fn usually_or_briefly<T>(usual: T, brief: T) -> T {
    if std::env::var_os("LANEDOKU_TEST_BRIEFLY").is_some() { brief } else { usual }
}

fn reference_count(puzzle: &Puzzle) -> u64 {
    reference::solutions(puzzle, KNOWN as usize).len() as u64
}

fn assert_right<Cells: AsRef<[u8]>>(puzzle: &Puzzle, solutions: u64, limit: u64, outcome: &Outcome<Cells>) {
    let status = match solutions {
        0 => Status::Unsolvable,
        _ if limit == 1 => Status::Solved,
        1 => Status::Unique,
        _ => Status::Multiple,
    };
    let found = (outcome.status(), outcome.count(), outcome.capped());
    assert_eq!(found, (status, solutions.min(limit), solutions >= limit), "{puzzle} up to {limit}");
    assert_eq!(outcome.first_solution().map(|cells| check(puzzle, cells.as_ref())), (solutions > 0).then_some(Ok(())));
}

fn assert_agrees_with_reference(puzzles: &[Puzzle]) {
    let counts: Vec<u64> = puzzles.iter().map(reference_count).collect();
    for mut solver in solvers() {
        for limit in [1, 2, KNOWN] {
            let outcomes = solver.solve_puzzles(puzzles, up_to(limit));
            assert_eq!(outcomes.len(), puzzles.len());
            for ((puzzle, &count), outcome) in puzzles.iter().zip(&counts).zip(&outcomes) {
                assert_right(puzzle, count, limit, outcome);
            }
        }
        for (puzzle, _) in puzzles.iter().zip(&counts).filter(|&(_, &count)| count < KNOWN).take(20) {
            let mut listed = Vec::new();
            solver.enumerate(puzzle, Limits::ALL, |cells| {
                listed.push(cells.to_vec());
                ControlFlow::Continue(())
            });
            listed.sort();
            assert_eq!(
                listed,
                Vec::from_iter(BTreeSet::from_iter(reference::solutions(puzzle, usize::MAX))),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn grids_match_the_reference_at_every_batch_boundary() {
    let mut random = Rng::with_seed(1);
    let mut puzzles: Vec<Puzzle> = (0..usually_or_briefly(600, 150))
        .map(|_| random_puzzle(&Shape::CLASSIC, 0.25 + random.f64() * 0.4, &mut random))
        .collect();
    puzzles.push(HARD.parse().unwrap());
    let counts: Vec<u64> = puzzles.iter().map(reference_count).collect();
    assert!([0, 1, 2, KNOWN].iter().all(|count| counts.contains(count)));
    for mut solver in solvers() {
        let large_sizes = usually_or_briefly(2047..=2049, 257..=257);
        for size in [0, 1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65].into_iter().chain(large_sizes) {
            for limit in [1, 2, 3, KNOWN] {
                let picks: Vec<usize> = (0..size).map(|_| random.usize(..puzzles.len())).collect();
                let grids: Vec<Grid> = picks.iter().map(|&pick| *puzzles[pick].as_grid().unwrap()).collect();
                let mut outcomes = vec![Outcome::default(); size];
                solver.solve_grids(&grids, up_to(limit), &mut outcomes);
                for (&pick, outcome) in picks.iter().zip(&outcomes) {
                    assert_right(&puzzles[pick], counts[pick], limit, outcome);
                }
            }
        }
    }
}

#[test]
fn a_call_takes_more_puzzles_than_sixteen_bits_can_number() {
    let full: Grid = random_solution(&Shape::CLASSIC, &mut Rng::with_seed(2)).try_into().unwrap();
    let mut grids = vec![full; 70_000];
    grids[69_999] = [0; 81];
    let mut outcomes = vec![Outcome::default(); grids.len()];
    Solver::new().solve_grids(&grids, Limits::UNIQUE, &mut outcomes);
    assert_eq!(outcomes.pop().unwrap().status(), Status::Multiple);
    assert!(
        outcomes.iter().all(|outcome| outcome.status() == Status::Unique && outcome.first_solution() == Some(&full))
    );
}

#[test]
fn every_box_shape_matches_the_reference() {
    let mut random = Rng::with_seed(3);
    let sizes = [
        (2, 2),
        (2, 3),
        (3, 2),
        (2, 4),
        (3, 3),
        (2, 5),
        (3, 4),
        (2, 6),
        (2, 7),
        (3, 5),
        (4, 4),
        (3, 6),
        (5, 5),
        (6, 6),
    ];
    for (rows, columns) in sizes {
        let shape = Shape::with_boxes(rows, columns).unwrap();
        let (count, sparsest) = match shape.side() {
            ..=9 => (usually_or_briefly(70, 35), 0.25),
            10..=16 => (usually_or_briefly(35, 8), 0.5),
            _ => (usually_or_briefly(4, 0), 0.6),
        };
        let puzzles: Vec<Puzzle> =
            (0..count).map(|_| random_puzzle(&shape, sparsest + random.f64() * 0.25, &mut random)).collect();
        assert_agrees_with_reference(&puzzles);
    }
}

#[test]
fn irregular_regions_match_the_reference_also_when_shapes_alternate() {
    let maps = ["AAABBAABBBCCCDDCCEDDEEEED", "AAAABBBAAACBBBDDCCCCBDDDCCEEDDFFEEEFFFFGEEFGGGGGG"];
    let mut random = Rng::with_seed(4);
    let mut puzzles = Vec::new();
    for _ in 0..60 {
        let shape = Shape::with_regions(maps[random.usize(..2)].as_bytes()).unwrap();
        let empty = Puzzle::new(shape.clone(), vec![0; shape.cell_count()]).unwrap();
        let mut cells = reference::solutions(&empty, 1).pop().unwrap_or(empty.cells().to_vec());
        cells.iter_mut().for_each(|cell| *cell *= u8::from(random.u8(..4) == 0));
        cells[random.usize(..25)] = random.u8(..2);
        puzzles.push(Puzzle::new(shape, cells).unwrap());
    }
    assert!(puzzles.iter().any(|puzzle| reference_count(puzzle) > 0));
    assert_agrees_with_reference(&puzzles);
}

#[test]
fn pencilmarks_match_the_reference() {
    let mut random = Rng::with_seed(5);
    for side in [4, 6, 9, 16, 18] {
        let shape = Shape::with_side(side).unwrap();
        let mut pencilled = || {
            let solution = random_solution(&shape, &mut random);
            let mut digit = || 1 << random.usize(..side);
            let mut marks: Vec<u64> = solution.iter().map(|&own| 1 << (own - 1) | digit() | digit()).collect();
            marks[random.usize(..side * side)] &= random.u64(..);
            Puzzle::from_pencilmarks(shape.clone(), marks).unwrap()
        };
        assert_agrees_with_reference(&Vec::from_iter((0..20).map(|_| pencilled())));
    }
}

#[test]
fn empty_grids_have_their_known_counts_and_fit_the_stack() {
    for mut solver in solvers() {
        for side in [4, 6, 9, 12, 16] {
            let empty = Puzzle::new(Shape::with_side(side).unwrap(), vec![0; side * side]).unwrap();
            assert_right(&empty, if side == 4 { 288 } else { u64::MAX }, 1000, &solver.solve(&empty, up_to(1000)));
        }
        // The first row fixes the labels, so this is the empty 6x6's 28,200,960 over 6!.
        let first_row: Vec<u8> = (1..=6).chain([0; 30]).collect();
        let puzzle = Puzzle::new(Shape::with_side(6).unwrap(), first_row).unwrap();
        assert_eq!(solver.solve(&puzzle, Limits::ALL).count() * 720, 28_200_960);
    }
}

#[test]
fn a_value_above_nine_is_invalid_in_any_cell() {
    for mut solver in solvers() {
        for (cell, value) in (0..81).zip([10, 15, 16, 17, 128, 255].into_iter().cycle()) {
            let mut grid = [0; 81];
            grid[cell] = value;
            assert_eq!(solver.solve_grid(&grid, Limits::UNIQUE).status(), Status::Invalid);
        }
    }
}

#[test]
fn a_budget_ends_only_the_puzzle_that_spends_it() {
    let full: Grid = random_solution(&Shape::CLASSIC, &mut Rng::with_seed(6)).try_into().unwrap();
    for mut solver in solvers() {
        for budget in [0, 1, 5] {
            let (limits, mut outcomes) = (Limits::UNIQUE.with_max_guesses(budget), [Outcome::default(); 3]);
            solver.solve_grids(&[full, grid(HARD), full], limits, &mut outcomes);
            let expected = [(Status::Unique, 0), (Status::Undecided, budget), (Status::Unique, 0)];
            assert_eq!(outcomes.map(|outcome| (outcome.status(), outcome.guesses())), expected);
        }
        for side in [16, 25] {
            let empty = Puzzle::new(Shape::with_side(side).unwrap(), vec![0; side * side]).unwrap();
            let outcome = solver.solve(&empty, Limits::ALL.with_max_guesses(300));
            assert_eq!((outcome.status(), outcome.guesses()), (Status::Undecided, 300));
        }
    }
}

#[test]
fn a_stop_check_ends_an_endless_count_and_the_solver_is_usable_after() {
    for side in [9, 16, 18] {
        let (mut solver, polls) = (Solver::new(), AtomicU32::new(0));
        solver = solver.with_stop(lanedoku::Stop::when(move || polls.fetch_add(1, Relaxed) >= 3));
        let empty = Puzzle::new(Shape::with_side(side).unwrap(), vec![0; side * side]).unwrap();
        let outcomes = solver.solve_puzzles(&vec![empty; 40], Limits::ALL);
        assert!(outcomes.iter().all(|outcome| outcome.status() == Status::Undecided));
        assert_eq!(solver.solve_grid(&grid(HARD), Limits::UNIQUE).status(), Status::Unique);
    }
}

#[test]
fn sparse_unsolvable_grids_are_refuted_in_few_guesses() {
    let grids = [
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
        ".......9...4.7.62.1......4......5..3........5........8.4................6........",
        "........................4......63..8...9.1........5....9..7.......4......8.29...1",
        // One digit is the last candidate of two cells of a box.
        "........6..2.......4.6..1.....2....9...5........3.....791.3..8.8....4...2......3.",
        "1234567894567891237891234562...................................................77",
        // Two digits have the same last place in a box.
        "..1........5...2.4....1..........3......9......7...12..4.2.....21.4.8......9.3...",
        ".5................6729.4....83.7....5....6...7.42...3...............8.....1......",
    ];
    for mut solver in solvers() {
        for text in grids {
            let outcome = solver.solve_grid(&grid(text), Limits::UNIQUE.with_max_guesses(10_000));
            assert_eq!(outcome.status(), Status::Unsolvable, "{text}");
        }
    }
}

fn listed(solver: &mut Solver, puzzle: &Puzzle, limits: Limits) -> (Outcome<Vec<u8>>, BTreeSet<Vec<u8>>) {
    let mut shown = BTreeSet::new();
    let outcome = solver.enumerate(puzzle, limits, |cells| {
        assert_eq!(check(puzzle, cells), Ok(()));
        assert!(shown.insert(cells.to_vec()), "a solution was shown twice");
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.count(), shown.len() as u64);
    (outcome, shown)
}

/// One of Tom Dillon's hard pencilmark puzzles, with one more candidate. CaDiCaL too finds 184 solutions.
fn loosened_pencilmarks() -> Puzzle {
    let text = "\
        ..34..7.91.34567..1.34567.91234567891.3..6...1.34567....3.56.8.1.3..6789123456789\
        1234.67891234.67.9123..67891234567891.345678.123456789123456789123..678.12.456.89\
        1.345.7.912....7..12345678912345.7.91.34567..1..456789123456789123.5.78912..56789\
        ..34.....12345.7...2345678..234567891234567891234567891.3456789.23...7..123456789\
        12345.7.912345678912345.78912345.7891.3456789.2...6.891.345.789123...7891234.6789\
        1234567.91234567...2.4567...2.456..9123456789.2.456789..345678.123456789.2.4567.9\
        12345678912345678.12..56.8.12345.7891234567..12.4567891.34.....123.5678912.456...\
        12345.7..12345.78.12345678..2345.7.9123456789.2.4567891234567891234567.9123456789\
        1.345..891234567891.3456789...45...91.345678912345.789..345...91234567891..456.89";
    text.parse().unwrap()
}

#[test]
fn a_9x9_goes_from_the_lanes_to_clause_learning_and_back() {
    let puzzle = loosened_pencilmarks();
    for mut solver in solvers() {
        // The head start of the lanes ends with too few solutions to keep the puzzle there.
        let early = solver.solve(&puzzle, Limits::ALL.with_max_guesses(2048));
        assert!(early.status() == Status::Undecided && early.count() < 16);
        // Clause learning's turns add up to far fewer guesses than this, so the lanes have taken the puzzle back.
        let counted = solver.solve(&puzzle, Limits::ALL);
        assert!(counted.guesses() > 20_000, "{}", counted.guesses());
        assert_right(&puzzle, 184, u64::MAX, &counted);
        for limit in [2, 100, u64::MAX] {
            assert_right(&puzzle, 184, limit, &listed(&mut solver, &puzzle, up_to(limit)).0);
        }
        let (cut_short, _) = listed(&mut solver, &puzzle, Limits::ALL.with_max_guesses(10_000));
        assert_eq!((cut_short.status(), cut_short.guesses()), (Status::Undecided, 10_000));
    }
}

#[test]
fn clause_learning_finishes_a_9x9_that_the_lanes_cannot() {
    // A digit has five rows for four columns. Plain search meets that late, after choices that have no bearing on it.
    let allowed = |cell: usize| if (cell / 9).is_multiple_of(2) && (cell % 9).is_multiple_of(2) { 0xff } else { 0x1ff };
    let puzzle = Puzzle::from_pencilmarks(Shape::CLASSIC, Vec::from_iter((0..81).map(allowed))).unwrap();
    for mut solver in solvers() {
        let limits = Limits::ALL.with_max_guesses(3000);
        assert_eq!(solver.solve(&puzzle, limits).status(), Status::Unsolvable);
        assert_eq!(listed(&mut solver, &puzzle, limits).0.status(), Status::Unsolvable);
    }
}

#[test]
fn a_listing_that_both_searches_feed_shows_each_solution_once() {
    let Some(path) = common::shared("large/16x16_small_proofs.txt") else { return };
    let text = std::fs::read_to_string(path).unwrap();
    let unique: Puzzle = text.lines().next().unwrap().parse().unwrap();
    let mut cells = unique.cells().to_vec();
    cells[1..3].fill(0);
    let loose = Puzzle::new(unique.shape().clone(), cells).unwrap();
    for mut solver in solvers() {
        // The lanes alone need tens of thousands of guesses for this proof.
        let (outcome, solution) = listed(&mut solver, &unique, Limits::ALL.with_max_guesses(2000));
        assert_eq!(outcome.status(), Status::Unique);
        assert!(check(&loose, solution.first().unwrap()).is_ok());
        for limit in [40, 10_000] {
            assert_right(&loose, u64::MAX, limit, &listed(&mut solver, &loose, up_to(limit)).0);
        }
    }
}

#[test]
fn a_visitor_or_a_stop_check_ends_the_turns() {
    let puzzle = loosened_pencilmarks();
    let mut visits = 0;
    let outcome = Solver::new().enumerate(&puzzle, Limits::ALL, |_| {
        visits += 1;
        if visits == 50 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((outcome.status(), outcome.count(), visits), (Status::Undecided, 50, 50));
    for polls_allowed in 0..3 {
        let (mut solver, polls) = (Solver::new(), AtomicU32::new(0));
        solver = solver.with_stop(lanedoku::Stop::when(move || polls.fetch_add(1, Relaxed) >= polls_allowed));
        assert_eq!(solver.solve(&puzzle, Limits::ALL).status(), Status::Undecided);
    }
}

#[test]
fn a_25x25_pigeonhole_needs_no_guess() {
    let marks = Vec::from_iter((0..625).map(|cell| if cell < 13 { (1 << 12) - 1 } else { (1 << 25) - 1 }));
    let puzzle = Puzzle::from_pencilmarks(Shape::with_side(25).unwrap(), marks).unwrap();
    assert_eq!(Solver::new().solve(&puzzle, Limits::UNIQUE.with_max_guesses(0)).status(), Status::Unsolvable);
}
