//! The ratings against their definitions, with every order of singles tried.

use crate::hunt::Prober;
use crate::simd::Backend;
use crate::solver::Solver;
use crate::values::{ErrorKind, Limits, Puzzle, Shape, Status, Stop};
use std::collections::BTreeSet;

/// Candidate `cell * side + digit` is bit 0 and up. A set of them is a position.
type Set = [u128; 2];
/// Stands for singles without end.
const ANY: u32 = u32::MAX;

fn has(set: Set, candidate: usize) -> bool {
    set[candidate / 128] >> (candidate % 128) & 1 == 1
}

fn set_of(candidates: impl Iterator<Item = usize>) -> Set {
    candidates.fold([0; 2], |mut set, candidate| {
        set[candidate / 128] |= 1 << (candidate % 128);
        set
    })
}

fn without(set: Set, other: Set) -> Set {
    [set[0] & !other[0], set[1] & !other[1]]
}

fn size(set: Set) -> u32 {
    set[0].count_ones() + set[1].count_ones()
}

struct Twin {
    groups: Vec<Set>,
    rivals: Vec<Set>,
}

impl Twin {
    fn new(shape: &Shape) -> Self {
        let (side, cells) = (shape.side(), shape.cell_count());
        let mut groups = Vec::from_iter((0..cells).map(|cell| set_of(cell * side..(cell + 1) * side)));
        for unit in shape.units() {
            groups.extend((0..side).map(|digit| set_of(unit.iter().map(|cell| cell * side + digit))));
        }
        let meet = |a, b| a != b && groups.iter().any(|&group| has(group, a) && has(group, b));
        let rivals = (0..cells * side).map(|a| set_of((0..cells * side).filter(|&b| meet(a, b)))).collect();
        Self { groups, rivals }
    }

    /// The positions after each single that removes something, or `None` if a group is empty.
    fn moves(&self, position: Set) -> Option<Vec<Set>> {
        let mut moves = Vec::new();
        for left in self.groups.iter().map(|group| [group[0] & position[0], group[1] & position[1]]) {
            let last = if left[0] != 0 { left[0].trailing_zeros() } else { 128 + left[1].trailing_zeros() };
            match size(left) {
                0 => return None,
                1 => moves.extend(Some(without(position, self.rivals[last as usize])).filter(|&it| it != position)),
                _ => {}
            }
        }
        moves.sort_unstable();
        moves.dedup();
        Some(moves)
    }

    fn breaks(&self, position: Set, singles: u32) -> bool {
        match self.moves(position) {
            None => true,
            Some(moves) if singles == ANY => moves.first().is_some_and(|&next| self.breaks(next, ANY)),
            Some(moves) => singles > 0 && moves.into_iter().any(|next| self.breaks(next, singles - 1)),
        }
    }

    /// Applies singles, and removes each candidate whose copy is `refuted`. `None` is a contradiction.
    fn rest(&self, mut position: Set, refuted: &dyn Fn(Set) -> bool) -> Option<Set> {
        loop {
            let before = position;
            for (candidate, &rivals) in self.rivals.iter().enumerate() {
                if has(position, candidate) && without(position, rivals) != position {
                    while let Some(&next) = self.moves(position)?.first() {
                        position = next;
                    }
                    if has(position, candidate) && refuted(without(position, rivals)) {
                        position = without(position, set_of([candidate].into_iter()));
                    }
                }
            }
            if position == before {
                return self.moves(position).map(|_| position);
            }
        }
    }

    fn braids(&self, position: Set, length: u32) -> Option<Set> {
        self.rest(position, &|copy| length > 0 && self.breaks(copy, if length == ANY { ANY } else { length - 1 }))
    }

    fn trials(&self, position: Set, length: u32) -> Option<Set> {
        self.rest(position, &|copy| self.braids(copy, length).is_none())
    }
}

fn rating(most: u32, fills: impl Fn(u32) -> bool) -> Option<u32> {
    (0..=most).find(|&length| fills(length)).or_else(|| fills(ANY).then_some(most + 1))
}

/// Pencilmarks, of which as many as `tries` allow are put back, make small puzzles hard.
fn random_puzzle(shape: &Shape, tries: usize, random: &mut fastrand::Rng) -> (Puzzle, Vec<u8>) {
    let (mut solver, side) = (Solver::new(), shape.side());
    let mut first_row = vec![0; shape.cell_count()];
    first_row[..side].iter_mut().zip(1..).for_each(|(cell, digit)| *cell = digit);
    let solve_shuffled = |_| {
        random.shuffle(&mut first_row[..2 * side - 2]);
        solver.solve(&Puzzle::new(shape.clone(), first_row.clone()).unwrap(), Limits::UNIQUE).first_solution().cloned()
    };
    let solution = (0..99).find_map(solve_shuffled).unwrap();
    let mut marks = Vec::from_iter(solution.iter().map(|digit| 1 << (digit - 1)));
    for _ in 0..tries {
        let mut more = marks.clone();
        more[random.usize(..marks.len())] |= 1 << random.usize(..side);
        let tried = Puzzle::from_pencilmarks(shape.clone(), more.clone()).unwrap();
        marks = if solver.solve(&tried, Limits::UNIQUE).status() == Status::Unique { more } else { marks };
    }
    (Puzzle::from_pencilmarks(shape.clone(), marks).unwrap(), solution)
}

/// Few random puzzles of this size need two levels of trials.
const DEEP: [&str; 2] = [
    "12.4...2.4561.34561234561.3.56123456..3.5612345612.4.61.3456123.56123....23.5..2.45.12.456.234..123.5612345.\
     12345612.4..12345.12345.1..4.6123...1234561234561.3456123456123456.234561...5.12345612345612..561.3456.2.45.",
    "1.345.123456123456123.56123456..34561.345612.45...345.12345612345...34561.345612...612345612...612.4.6123456\
     .2345.123456..3456123.56.2345612345612..5612345612345612..5612.4561...56123456123.5.1.34561234561..45.123456",
];

#[test]
fn the_ratings_are_those_of_the_definitions() {
    let (shape, mut random) = (Shape::with_side(6).unwrap(), fastrand::Rng::with_seed(27));
    let (twin, mut seen) = (Twin::new(&shape), BTreeSet::new());
    let mut probers = Vec::from_iter(Backend::available().map(|it| Prober::beside(&Solver::with_backend(it).unwrap())));
    let deep = DEEP.map(|text| text.parse::<Puzzle>().unwrap());
    let deep = deep.map(|puzzle| (puzzle.clone(), Solver::new().solve(&puzzle, Limits::UNIQUE).cells));
    for (puzzle, solution) in (0..60).map(|round| random_puzzle(&shape, 150 + 6 * round, &mut random)).chain(deep) {
        let start = set_of((0..216).filter(|candidate| puzzle.candidates(candidate / 6) >> (candidate % 6) & 1 == 1));
        let b = rating(5, |length| size(twin.braids(start, length).unwrap()) == 36);
        let bxb = rating(2, |length| size(twin.trials(start, length).unwrap()) == 36);
        for prober in &mut probers {
            assert_eq!(prober.b(&puzzle, &solution, 5, &Stop::NEVER), Ok(b), "{puzzle}");
            assert_eq!(prober.bxb(&puzzle, &solution, 2, &Stop::NEVER), Ok(bxb), "{puzzle}");
        }
        seen.insert((b, bxb));
    }
    // The random puzzles depend on the back end, so a few of the ratings from 0 to 6 may not come up.
    assert!(seen.len() >= 7 && seen.contains(&(None, Some(1))) && seen.contains(&(None, Some(2))), "{seen:?}");
}

#[test]
fn every_search_by_trials_heeds_its_budget_and_its_stop() {
    let text = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let puzzle: Puzzle = text.parse().unwrap();
    let solution = Solver::new().solve(&puzzle, Limits::UNIQUE).solution().unwrap().clone();
    let cases = [(100, Stop::NEVER, ErrorKind::Limit), (u64::MAX, Stop::when(|| true), ErrorKind::Stopped)];
    for (most, stop, kind) in cases {
        let mut prober = Prober::new().with_max_guesses(most);
        assert_eq!(prober.depth(&puzzle, &solution, &stop).unwrap_err().kind(), kind);
        assert_eq!(prober.backdoor(&puzzle, &solution, &stop).unwrap_err().kind(), kind);
        assert_eq!(prober.b(&puzzle, &solution, u32::MAX, &stop).unwrap_err().kind(), kind);
    }
    // This is enough for the depth, so it runs out among the braids.
    let mut prober = Prober::new().with_max_guesses(50_000);
    assert_eq!(prober.bxb(&puzzle, &solution, 0, &Stop::NEVER), Ok(Some(1)));
    assert_eq!(prober.bxb(&puzzle, &solution, u32::MAX, &Stop::NEVER).unwrap_err().kind(), ErrorKind::Limit);
}
