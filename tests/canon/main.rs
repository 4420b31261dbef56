//! Minlex forms against brute force and known values.

#[path = "../common/mod.rs"]
mod common;
mod shapes;

use lanedoku::symmetry::{Canonizer, ClassSet, Transform};
use lanedoku::{Grid, Shape};
use std::collections::HashSet;

const MOST_SYMMETRIC: &str = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
const SOLVED: &str = "652483917978162435314975628825736149791824563436519872269348751547291386183657294";
const ARRANGEMENTS: u32 = 3_359_232;

fn grid(text: &str) -> Grid {
    std::array::from_fn(|cell| text.as_bytes().get(cell).map_or(0, |symbol| symbol.saturating_sub(b'0')))
}

/// Tries every arrangement, and counts those that give the smallest string.
fn brute_force(grid: &Grid) -> (Grid, u32) {
    const TRIPLES: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| -> [usize; 9] {
        let triple = |place: usize| TRIPLES[code / 6usize.pow(place as u32) % 6];
        std::array::from_fn(|line| 3 * triple(3)[line / 3] + triple(line / 3)[line % 3])
    };
    let orders = Vec::from_iter((0..1296).map(order));
    let (mut best, mut count) = ([10; 81], 0);
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &orders {
            'arrangement: for columns in &orders {
                let (mut labels, mut used, mut form, mut smaller) = ([0; 10], 0, [0; 81], false);
                for cell in 0..81 {
                    let digit = usize::from(grid[rows[cell / 9] * down + columns[cell % 9] * across]);
                    if digit != 0 && labels[digit] == 0 {
                        used += 1;
                        labels[digit] = used;
                    }
                    form[cell] = labels[digit];
                    smaller |= form[cell] < best[cell];
                    if !smaller && form[cell] > best[cell] {
                        continue 'arrangement;
                    }
                }
                (best, count) = (form, if smaller { 1 } else { count + 1 });
            }
        }
    }
    (best, count)
}

/// Sparse to full, lawful and clashing, with and without symmetry.
fn varied_grid(kind: usize, rng: &mut fastrand::Rng) -> Grid {
    let density = [4, 12, 20, 27, 45, 75, 81][rng.usize(..7)];
    let digits = [1, 2, 4, 9][rng.usize(..4)];
    let full: Grid = match kind % 6 {
        0 | 1 => grid(SOLVED),
        2 => grid(MOST_SYMMETRIC),
        // No line repeats a digit, but every box does.
        3 => std::array::from_fn(|cell| ((cell / 9 + cell) % 9 + 1) as u8),
        _ => std::array::from_fn(|_| rng.u8(1..=digits)),
    };
    let mut grid = full.map(|digit| if rng.usize(..81) < density { digit } else { 0 });
    match rng.usize(..6) {
        0 => grid = std::array::from_fn(|cell| grid[cell.min(80 - cell)]),
        1 => grid.copy_within(..9, 9 * rng.usize(1..4)),
        _ => {}
    }
    Transform::random(&Shape::CLASSIC, rng.u64(..)).apply_grid(&grid)
}

#[test]
fn forms_and_counts_equal_brute_force() {
    let (mut rng, mut canonizer) = (fastrand::Rng::with_seed(1), Canonizer::new());
    let chosen = [SOLVED, MOST_SYMMETRIC, "11", "1", "123456789", &SOLVED[..80], &"12".repeat(41)].map(grid);
    for grid in chosen.into_iter().chain((0..12).map(|kind| varied_grid(kind, &mut rng))) {
        let canon = canonizer.canon(&grid);
        assert_eq!((*canon.grid(), canon.automorphisms()), brute_force(&grid), "{grid:?}");
    }
}

#[test]
fn the_form_ignores_any_transform_and_its_own_transform_gives_it() {
    let (mut rng, mut canonizer) = (fastrand::Rng::with_seed(2), Canonizer::new());
    for kind in 0..3000 {
        let grid = varied_grid(kind, &mut rng);
        let canon = canonizer.canon(&grid);
        assert_eq!(canon.transform().apply_grid(&grid), *canon.grid(), "{grid:?}");
        assert_eq!(canon.transform().inverse().apply_grid(canon.grid()), grid);
        let other = canonizer.canon(&Transform::random(&Shape::CLASSIC, rng.u64(..)).apply_grid(&grid));
        assert_eq!((other.grid(), other.automorphisms()), (canon.grid(), canon.automorphisms()), "{grid:?}");
        assert_eq!(ARRANGEMENTS % canon.automorphisms(), 0);
    }
}

#[test]
fn known_automorphism_counts() {
    let mut canonizer = Canonizer::new();
    for (text, count) in [(MOST_SYMMETRIC, 648), ("", ARRANGEMENTS), (&"7".repeat(81), ARRANGEMENTS), ("5", 41_472)] {
        assert_eq!(canonizer.canon(&grid(text)).automorphisms(), count, "{text}");
    }
}

#[test]
#[should_panic(expected = "above 9")]
fn a_cell_above_nine_is_not_taken_for_a_digit() {
    Canonizer::new().canon(&[17; 81]);
}

#[test]
fn a_class_set_agrees_with_a_set_of_forms() {
    let (mut rng, mut canonizer) = (fastrand::Rng::with_seed(3), Canonizer::new());
    let (mut classes, mut forms) = (ClassSet::new(), HashSet::new());
    for _ in 0..20_000 {
        let canon = canonizer.canon(&grid(SOLVED).map(|digit| if rng.u8(..12) == 0 { digit } else { 0 }));
        assert_eq!(classes.contains(&canon), forms.contains(canon.grid()));
        assert_eq!(classes.insert(&canon), forms.insert(*canon.grid()));
    }
    assert_eq!(classes.len(), forms.len());
    assert!((5_000..19_000).contains(&classes.len()), "both new and repeated classes must occur");
}

/// Lines 4,657 and 32,543 of Sudoku Exchange's diabolical set. swb01's program gives both a larger form, beginning
/// `.......12.13.24`, so the hash of that set's forms made with it is not the true one.
#[test]
fn two_puzzles_that_another_program_gets_wrong() {
    for text in [
        "000430000034007690068000430070060003300902007400080060017000980043600710000078000",
        "000079000039060710087000940100802000820010094000604001072000450051040380000520000",
    ] {
        let canon = Canonizer::new().canon(&grid(text));
        assert_eq!(*canon.grid(), brute_force(&grid(text)).0);
        assert!(canon.to_string().starts_with(".......12.12.34"));
    }
}
