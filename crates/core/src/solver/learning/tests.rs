use super::formula::Formula;
use super::literal::Literal;
use super::matching::find_shortage;
use super::trail::Trail;
use super::{Event, Learner};
use crate::solver::{check, reference};
use crate::values::random::Random;
use crate::values::{Puzzle, Shape};

/// Every solution, sorted, and the guesses. The search is paused and taken up again all along.
fn solutions(shape: &Shape, sets: &[u64]) -> (Vec<Vec<u8>>, u64) {
    let Some(mut learner) = Learner::new(shape, sets) else { return (Vec::new(), 0) };
    let mut found = Vec::new();
    loop {
        match learner.advance(learner.guesses() + 3) {
            Event::Solution(cells) => found.push(cells),
            Event::Paused => assert!(learner.guesses() < 200_000, "it is lost"),
            Event::Exhausted => break,
        }
    }
    found.sort();
    (found, learner.guesses())
}

fn first_solution(shape: &Shape, sets: &[u64]) -> Vec<u8> {
    let Event::Solution(cells) = Learner::new(shape, sets).unwrap().advance(100_000) else { panic!("none found") };
    assert_eq!(check(&Puzzle::from_pencilmarks(shape.clone(), sets).unwrap(), &cells), Ok(()));
    cells
}

/// A solution's digits, with up to `extra` more candidates in each cell.
fn blurred(shape: &Shape, extra: usize, random: &mut Random) -> Vec<u64> {
    let solution = first_solution(shape, &vec![shape.all_digits(); shape.cell_count()]);
    let mut blur = |&digit: &u8| (0..extra).fold(1 << (digit - 1), |set, _| set | 1 << random.below(shape.side()));
    solution.iter().map(&mut blur).collect()
}

#[test]
fn it_lists_what_the_reference_solver_lists() {
    let mut random = Random::new(1, 0);
    let jigsaw = Shape::with_regions(b"AAAABBBAAACBBBDDCCCCBDDDCCEEDDFFEEEFFFFGEEFGGGGGG").unwrap();
    let boxes = |side| Shape::with_side(side).unwrap();
    let (mut without, mut with_several) = (0, 0);
    for (shape, extra) in [(boxes(4), 4), (boxes(6), 4), (jigsaw, 4), (boxes(8), 4), (boxes(9), 4)] {
        for _ in 0..20 {
            let mut sets = blurred(&shape, extra, &mut random);
            sets[random.below(shape.cell_count())] &= random.next();
            let puzzle = Puzzle::from_pencilmarks(shape.clone(), sets.clone()).unwrap();
            let mut expected = reference::solutions(&puzzle, usize::MAX);
            expected.sort();
            assert_eq!(solutions(&shape, &sets).0, expected, "{puzzle}");
            without += usize::from(expected.is_empty());
            with_several += usize::from(expected.len() > 1);
        }
    }
    assert!(without >= 10 && with_several >= 10, "{without} {with_several}");
}

#[test]
fn solutions_stay_forbidden_when_clauses_are_forgotten() {
    let shape = Shape::CLASSIC;
    let sets = blurred(&shape, 7, &mut Random::new(3, 0));
    let (found, guesses) = solutions(&shape, &sets);
    assert!(found.len() > 1 && guesses > found.len() as u64 + 3000, "{} in {guesses}", found.len());
    let puzzle = Puzzle::from_pencilmarks(shape, sets).unwrap();
    assert!(found.iter().all(|cells| check(&puzzle, cells).is_ok()) && found.is_sorted_by(|a, b| a < b));
    assert_eq!(found.len() as u64, count_in_lanes(&puzzle));
}

fn count_in_lanes(puzzle: &Puzzle) -> u64 {
    use super::super::in_lanes::{InLanes, Order, Outcomes, Patience};
    let sets = Vec::from_iter((0..puzzle.cells().len()).map(|cell| puzzle.candidates(cell) as u16));
    let order = Order { limits: crate::values::Limits::ALL, patience: Patience::ENDLESS, visitor: None, poll: None };
    let mut outcomes = Outcomes::default();
    InLanes::new(crate::simd::Engine::best()).search(puzzle.shape(), &sets, order, &mut outcomes);
    outcomes.get(puzzle.shape(), 0).count
}

#[test]
fn the_largest_empty_grid_is_filled() {
    let shape = Shape::with_side(Shape::MAX_SIDE).unwrap();
    first_solution(&shape, &vec![shape.all_digits(); shape.cell_count()]);
}

#[test]
fn pigeonholes_of_each_kind_are_refuted_at_the_root() {
    let shape = Shape::with_side(25).unwrap();
    let open = |allows: &dyn Fn(usize, usize) -> u64| Vec::from_iter((0..625).map(|cell| allows(cell / 25, cell % 25)));
    let (all, twelve) = (shape.all_digits(), (1 << 12) - 1);
    let in_row = open(&|row, column| if row == 3 && column % 2 == 0 { twelve } else { all });
    let in_column = open(&|row, column| if column == 3 && row % 2 == 0 { twelve } else { all });
    let in_box = open(&|row, column| if row < 5 && column < 5 && (row + column) % 2 == 0 { twelve } else { all });
    let fish = open(&|row, column| if row % 2 == 0 && column % 2 == 0 { all - 1 } else { all });
    for sets in [in_row, in_column, in_box, fish] {
        assert!(Learner::new(&shape, &sets).is_none());
    }
}

#[test]
fn a_pigeonhole_behind_a_choice_is_explained_by_its_ways_out() {
    // In the first row, 13 cells have 12 digits. The only ways out are the last two digits, in the first cell.
    let shape = Shape::with_side(25).unwrap();
    let mut sets = vec![shape.all_digits(); 625];
    (0..25).step_by(2).for_each(|cell| sets[cell] = (1 << 12) - 1);
    sets[0] |= 3 << 23;
    let mut trail = Trail::new(Formula::new(&shape, &sets).unwrap());
    let variable = |trail: &Trail, cell, digit| {
        trail
            .formula
            .candidates
            .iter()
            .position(|candidate| (candidate.cell, candidate.digit) == (cell, digit))
            .unwrap()
    };
    for (cell_below, digit) in [(25, 23), (50, 24)] {
        assert!(trail.place_singles().is_ok() && find_shortage(&trail).is_none());
        trail.decide(variable(&trail, cell_below, digit));
    }
    assert!(trail.place_singles().is_ok());
    let mut clause = find_shortage(&trail).unwrap();
    clause.sort_by_key(|literal| literal.index());
    assert_eq!(clause, [23, 24].map(|digit| Literal::placed(variable(&trail, 0, digit))));
}

#[test]
fn pigeonholes_that_compete_for_their_ways_out_are_refuted() {
    // In each of three rows, 8 cells have 7 digits. The only ways out are two more digits, in the first box.
    let shape = Shape::with_side(16).unwrap();
    let mut sets = vec![shape.all_digits(); 256];
    for cell in (0..3 * 16).step_by(2) {
        sets[cell] = ((1 << 7) - 1) | if cell % 16 < 4 { 3 << 14 } else { 0 };
    }
    let (found, guesses) = solutions(&shape, &sets);
    assert!(found.is_empty() && (1..2000).contains(&guesses), "{guesses}");
}
