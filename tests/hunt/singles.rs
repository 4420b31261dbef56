//! Expansions, depths and backdoors, against their definitions.

use super::*;
use lanedoku::hunt::Prober;
use lanedoku::{ErrorKind, Stop};

/// Every row, column and region.
struct Rules(Vec<Vec<usize>>);

impl Rules {
    fn of(shape: &Shape) -> Self {
        let side = shape.side();
        let units = |cell: usize| [cell / side, side + cell % side, 2 * side + shape.region_of(cell)];
        Self((0..3 * side).map(|unit| (0..side * side).filter(|&cell| units(cell).contains(&unit)).collect()).collect())
    }

    /// Returns false on a contradiction.
    fn singles(&self, sets: &mut [u64]) -> bool {
        loop {
            let before = sets.to_vec();
            for unit in &self.0 {
                for &cell in unit {
                    let others = unit.iter().filter(|&&other| other != cell).map(|&other| sets[other]);
                    let elsewhere = others.clone().fold(0, |all, set| all | set);
                    sets[cell] &= !others.filter(|set| set.is_power_of_two()).fold(0, |all, set| all | set);
                    let only_here = ((1 << unit.len()) - 1) & !elsewhere;
                    if only_here != 0 {
                        sets[cell] &= if only_here.is_power_of_two() { only_here } else { 0 };
                    }
                }
            }
            if sets.contains(&0) || sets == before {
                return !sets.contains(&0);
            }
        }
    }

    fn level(&self, level: u32, sets: &mut [u64]) -> bool {
        if level == 0 {
            return self.singles(sets);
        }
        loop {
            if !self.level(level - 1, sets) {
                return false;
            }
            let before = sets.to_vec();
            for (cell, digit) in (0..sets.len()).flat_map(|cell| (0..self.0[0].len()).map(move |bit| (cell, 1 << bit)))
            {
                if sets[cell] & digit != 0 && sets[cell] != digit {
                    let mut copy = sets.to_vec();
                    copy[cell] = digit;
                    if !self.level(level - 1, &mut copy) {
                        sets[cell] ^= digit;
                        if !self.singles(sets) {
                            return false;
                        }
                    }
                }
            }
            if sets == before {
                return true;
            }
        }
    }

    fn fills(&self, level: u32, mut sets: Vec<u64>) -> bool {
        self.level(level, &mut sets) && sets.iter().all(|set| set.is_power_of_two())
    }

    /// Whether giving `size` cells from `first` on lets singles finish.
    fn has_backdoor(&self, sets: &[u64], solution: &[u8], first: usize, size: u32) -> bool {
        let with_cell = |cell: usize| {
            let mut given = sets.to_vec();
            given[cell] = 1 << (solution[cell] - 1);
            given != sets && self.has_backdoor(&given, solution, cell + 1, size - 1)
        };
        if size == 0 { self.fills(0, sets.to_vec()) } else { (first..sets.len()).any(with_cell) }
    }
}

/// Minimal puzzles of several shapes, some with pencilmarks, and two hard ones.
fn unique_puzzles() -> Vec<Puzzle> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut grids = Vec::new();
    for shape in small_shapes() {
        grids.extend((0..25).map(|_| full_grid(&shape, &mut random)));
        let with_marks = if shape.side() == 6 { 6 } else { 0 };
        grids.extend((0..with_marks).map(|_| as_pencilmarks(&full_grid(&shape, &mut random))));
    }
    let mut puzzles = minimized(&pipeline(1), &grids, Some(0));
    puzzles.push(puzzle("1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"));
    puzzles.push(puzzle("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."));
    puzzles
}

fn probers() -> Vec<Prober> {
    common::backends().into_iter().map(|backend| Prober::beside(&Solver::with_backend(backend).unwrap())).collect()
}

#[test]
fn depth_is_the_first_level_that_fills() {
    let (mut probers, mut seen) = (probers(), [0; 4]);
    for puzzle in unique_puzzles() {
        let rules = Rules::of(puzzle.shape());
        let depth = (0..).find(|&level| rules.fills(level, candidates(&puzzle))).unwrap();
        for prober in &mut probers {
            assert_eq!(prober.depth(&puzzle, &solution(&puzzle), &Stop::NEVER), Ok(depth), "{puzzle}");
        }
        seen[depth as usize] += 1;
    }
    assert!(seen[..3].iter().all(|&count| count >= 2), "{seen:?}");
}

#[test]
fn a_backdoor_is_the_fewest_cells() {
    let (mut probers, mut seen) = (probers(), [0; 8]);
    for puzzle in unique_puzzles() {
        let (rules, solution, mut sets) = (Rules::of(puzzle.shape()), solution(&puzzle), candidates(&puzzle));
        rules.singles(&mut sets);
        let size = (0..).find(|&size| rules.has_backdoor(&sets, &solution, 0, size)).unwrap();
        for prober in &mut probers {
            assert_eq!(prober.backdoor(&puzzle, &solution, &Stop::NEVER), Ok(size), "{puzzle}");
        }
        seen[size as usize] += 1;
    }
    assert!(!seen[..4].contains(&0), "{seen:?}");
}

#[test]
fn more_candidates_than_one_block_has_copies() {
    let mut random = fastrand::Rng::with_seed(2);
    let grids = Vec::from_iter((0..3).map(|_| full_grid(&Shape::with_side(12).unwrap(), &mut random)));
    let mut crowded = 0;
    for puzzle in minimized(&pipeline(1), &grids, Some(0)) {
        let (rules, mut sets) = (Rules::of(puzzle.shape()), candidates(&puzzle));
        rules.singles(&mut sets);
        let open: u32 = sets.iter().map(|set| set.count_ones()).filter(|&count| count > 1).sum();
        crowded += usize::from(open > 256);
        let depth = Prober::new().depth(&puzzle, &solution(&puzzle), &Stop::NEVER).unwrap();
        assert_eq!(depth <= 1, rules.fills(1, sets), "{puzzle}");
    }
    assert!(crowded > 0);
}

#[test]
fn an_expansion_has_what_singles_fill() {
    let (mut random, mut prober, mut contradictions) = (fastrand::Rng::with_seed(3), Prober::new(), 0);
    for side in [4, 6, 9, 16].repeat(40) {
        let puzzle = common::random_puzzle(&Shape::with_side(side).unwrap(), 0.4, &mut random);
        let mut sets = candidates(&puzzle);
        let filled = Rules::of(puzzle.shape()).singles(&mut sets).then(|| {
            Vec::from_iter(sets.iter().map(|set| if set.is_power_of_two() { set.ilog2() as u8 + 1 } else { 0 }))
        });
        contradictions += usize::from(filled.is_none());
        for stated in [as_pencilmarks(&puzzle), puzzle] {
            assert_eq!(prober.expansion(&stated).map(|expansion| expansion.cells().to_vec()), filled, "{stated}");
        }
    }
    assert!((10..100).contains(&contradictions));
}

#[test]
fn a_probe_stops_and_checks_its_solution() {
    let hard = unique_puzzles().pop().unwrap();
    let (stop, solution, mut prober) = (Stop::when(|| true), solution(&hard), Prober::new());
    assert_eq!(prober.depth(&hard, &solution, &stop).unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(prober.backdoor(&hard, &solution, &stop).unwrap_err().kind(), ErrorKind::Stopped);
    let mut clashing = solution.clone();
    clashing[1] = clashing[2];
    for wrong in [puzzle(GRID).cells(), &solution[..80], &clashing] {
        assert_eq!(prober.depth(&hard, wrong, &Stop::NEVER).unwrap_err().kind(), ErrorKind::BadArgument);
    }
    let two_ways = puzzle("12343412.1.3.3.1");
    let one_of_them = puzzle("1234341221434321");
    assert_eq!(prober.depth(&two_ways, one_of_them.cells(), &Stop::NEVER).unwrap_err().kind(), ErrorKind::BadInput);
}

#[test]
fn a_search_that_runs_out_of_guesses_leaves_its_record_undecided() {
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    for measure in ["backdoor", "depth", "b", "bxb"] {
        let done = common::run(&["annotate", "--add", measure, "--max-guesses", "200"], format!("{hard}\n{GRID}\n"));
        assert!(done.code == 1 && done.stderr.contains(":1: undecided after 200 guesses"), "{done:?}");
        assert_eq!(common::column(&done.stdout, measure), ["", "0"]);
    }
}

#[test]
fn a_test_of_a_braid_rating_agrees_with_the_rating_and_costs_less() {
    let puzzles = String::from_iter(common::dataset("hard").split_inclusive('\n').take(12));
    for (measure, bound) in [("b", 5), ("bxb", 2)] {
        let rated = common::printed(&["annotate", "--add", measure, "--max", "1"], &puzzles);
        for test in ["<", "<=", "=", "!=", ">=", ">"].map(|operator| format!("{measure}{operator}{bound}")) {
            let [by_field, by_measure] =
                [&rated, &puzzles].map(|input| common::printed(&["select", "--where", &test], input));
            assert_eq!(common::column(&by_field, "puzzle"), Vec::from_iter(by_measure.lines()), "{test}");
        }
    }
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..\n";
    let select = |test| common::run(&["select", "--where", test, "--max-guesses", "120000"], hard);
    assert_eq!((select("bxb>1").stdout.as_str(), select("bxb>9").code), (hard, 1));
}
