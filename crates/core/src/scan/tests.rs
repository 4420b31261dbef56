use super::*;
use crate::simd::Backend;
use crate::values::{Limits, Status};

const CLUES_17: &str = ".................1..2..3..4.....5..6.1..7....7.8..........6..8....41.7....5....9.";

/// In the order of the pieces, which are taken `run` at a time.
fn puzzles(scan: Scan, backend: Backend, run: usize) -> Vec<Clues> {
    let (scan, mut found) = (Arc::new(scan), Vec::new());
    let mut scanner = Scanner::new(Solver::with_backend(backend).unwrap(), Stop::NEVER);
    let run = run.min(scan.kindred_pieces());
    for start in (0..scan.pieces()).step_by(run) {
        let mut keep = |more| {
            found.extend(more);
            Ok(())
        };
        scanner.search(&scan, start..start + run, &mut keep).unwrap();
    }
    found
}

fn sorted(mut sets: Vec<Clues>) -> Vec<Clues> {
    sets.sort_unstable();
    sets
}

#[test]
fn the_plain_search_finds_what_trying_every_set_finds() {
    let mut solver = Solver::new();
    for grid in ["1234341221434321", "1234341223414123"] {
        for clues in [0, 3, 4, 5, 14, 16, 17] {
            let scan = Scan::new(grid.parse().unwrap(), clues).unwrap();
            let mut expected = Vec::from_iter((0..1 << 16).filter(|set: &Clues| set.count_ones() as usize == clues));
            expected.retain(|&set| solver.solve(&scan.puzzle(set), Limits::UNIQUE).status() == Status::Unique);
            assert_eq!(expected.is_empty(), !(4..=16).contains(&clues));
            assert_eq!(sorted(puzzles(scan, Backend::best(), 16)), expected);
        }
    }
}

/// The plain search can list the puzzles of few clues only if most cells are barred.
#[test]
fn the_search_by_bands_finds_what_the_plain_one_does() {
    let (mut random, seed) = (fastrand::Rng::with_seed(27), CLUES_17.parse::<Puzzle>().unwrap());
    let solution = Solver::new().solve(&seed, Limits::UNIQUE).solution().unwrap().clone();
    let grid = Puzzle::new(seed.shape().clone(), solution).unwrap();
    let given = seed.cells().iter().rfold(0, |cells, &digit| cells << 1 | Clues::from(digit != 0));
    let mut others = 0;
    for (clues, cells) in [(16, 30), (17, 32), (18, 30), (19, 29), (20, 28), (21, 27), (21, 28)] {
        let mut allowed = given;
        while allowed.count_ones() < cells {
            allowed |= 1 << random.u32(..81);
        }
        let by_bands = || Scan { allowed, ..Scan::new(grid.clone(), clues).unwrap() };
        let plain = Scan { method: Method::Plain(OnceLock::new()), ..by_bands() };
        let expected = sorted(puzzles(plain, Backend::best(), usize::MAX));
        assert_eq!(expected.is_empty(), clues == 16);
        others += expected.iter().filter(|&&set| set & given != given).count();
        let whole = puzzles(by_bands(), Backend::best(), usize::MAX);
        for backend in Backend::available() {
            assert_eq!(puzzles(by_bands(), backend, by_bands().kindred_pieces() / 4), whole, "{clues} on {backend}");
        }
        assert_eq!(sorted(whole), expected, "{clues} clues");
    }
    assert!(others > 100, "only {others} puzzles are more than the seed with clues added");
}
