//! The forms of every other box shape: against brute force, known counts, and random equivalents.

use crate::common::{Folder, printed, random_solution, run, sha256};
use lanedoku::symmetry::{Canonizer, Transform};
use lanedoku::{Puzzle, Shape, Stop, reference};
use std::collections::{HashMap, HashSet};

fn form(shape: &Shape, cells: &[u8]) -> (Vec<u8>, Option<u64>) {
    let form = Canonizer::new().form(shape, cells, &Stop::NEVER).unwrap();
    (form.cells().into(), form.automorphisms())
}

/// Every order of the lines that keeps groups of `size` together.
fn orders(side: usize, size: usize) -> Vec<Vec<usize>> {
    (0..side).fold(vec![Vec::new()], |orders, place| {
        let fits = |order: &Vec<usize>, line| {
            !order.contains(&line) && (place % size == 0 || order[place - 1] / size == line / size)
        };
        let longer = orders.iter().flat_map(|order| (0..side).map(move |line| (order, line)));
        longer.filter(|&(order, line)| fits(order, line)).map(|(order, line)| [&order[..], &[line]].concat()).collect()
    })
}

fn brute_force(shape: &Shape, cells: &[u8]) -> (Vec<u8>, Option<u64>) {
    let (side, (height, width)) = (shape.side(), shape.box_size().unwrap());
    let (row_orders, column_orders) = (orders(side, height), orders(side, width));
    let (mut best, mut count, mut form) = (vec![99; cells.len()], 0, vec![0; cells.len()]);
    for (down, across) in [(side, 1), (1, side)].into_iter().take(1 + usize::from(height == width)) {
        for rows in &row_orders {
            'arrangement: for columns in &column_orders {
                let (mut labels, mut used, mut smaller) = ([0; 9], 0, false);
                for cell in 0..cells.len() {
                    let digit = usize::from(cells[rows[cell / side] * down + columns[cell % side] * across]);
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
                (best, count) = (form.clone(), if smaller { 1 } else { count + 1 });
            }
        }
    }
    (best, Some(count))
}

/// The most regular grid that there is, a random one, and a clashing one, each from nearly empty to full.
fn varied_grids(shape: &Shape, random: &mut fastrand::Rng) -> Vec<Vec<u8>> {
    let (side, (height, width)) = (shape.side(), shape.box_size().unwrap());
    let shifted = |cell: usize| (cell / side % height * width + cell / side / height + cell % side) % side;
    let cyclic = Vec::from_iter((0..side * side).map(|cell| shifted(cell) as u8 + 1));
    let clashing = Vec::from_iter((0..side * side).map(|_| random.u8(1..=3)));
    let mut grids = vec![cyclic.iter().map(|&digit| digit * u8::from(digit <= 2)).collect()];
    for full in (side <= 16).then(|| random_solution(shape, random)).into_iter().chain([cyclic, clashing]) {
        for clues in [3, side, side * side / 3, side * side - 2, side * side] {
            grids.push(full.iter().map(|&digit| digit * u8::from(random.usize(..side * side) < clues)).collect());
        }
    }
    grids
}

fn box_shapes(largest: usize) -> impl Iterator<Item = Shape> {
    let sizes = (2..=largest / 2).flat_map(move |rows| (2..=largest / rows).map(move |columns| (rows, columns)));
    sizes.map(|(rows, columns)| Shape::with_boxes(rows, columns).unwrap())
}

#[test]
fn small_shapes_have_the_minlex_form() {
    let mut random = fastrand::Rng::with_seed(1);
    for shape in box_shapes(8) {
        let step = if shape.side() == 8 { 4 } else { 1 };
        for grid in varied_grids(&shape, &mut random).into_iter().step_by(step) {
            assert_eq!(form(&shape, &grid), brute_force(&shape, &grid), "{shape} {grid:?}");
        }
    }
}

/// A form is also its own grid's equivalent, as far as counts of clues in lines and of each digit can tell.
#[test]
fn equivalents_share_a_form_in_every_shape() {
    let mut random = fastrand::Rng::with_seed(2);
    let large = [(5, 5), (2, 18), (6, 6)].map(|(rows, columns)| Shape::with_boxes(rows, columns).unwrap());
    for shape in box_shapes(16).chain(large) {
        let census = |cells: &[u8]| {
            let of_units =
                shape.units().into_iter().map(|unit| HashSet::<u8>::from_iter(unit.iter().map(|&at| cells[at])).len());
            let of_digits = (1..=shape.side() as u8).map(|digit| cells.iter().filter(|&&cell| cell == digit).count());
            [Vec::from_iter(of_units), Vec::from_iter(of_digits)].map(|mut counts| (counts.sort(), counts))
        };
        for grid in varied_grids(&shape, &mut random) {
            let ours = form(&shape, &grid);
            assert_eq!((form(&shape, &ours.0), census(&ours.0)), (ours.clone(), census(&grid)), "{shape} {grid:?}");
            for seed in 0..3 {
                assert_eq!(form(&shape, &Transform::random(&shape, seed).apply_cells(&grid)), ours, "{shape} {grid:?}");
            }
        }
    }
}

/// Each class has as many grids as its automorphisms leave, so the totals check those too.
#[test]
fn the_grids_of_sides_4_and_6_fall_into_their_known_classes() {
    // Labels, and the order of the last three columns and of the last four rows, bring any 6x6 grid to this start.
    let six = format!("{:.<36}", "123456456...2");
    for (start, classes, arrangements, grids) in [(".".repeat(16), 2, 128 * 24, 288), (six, 49, 3456 * 720, 28_200_960)]
    {
        let (mut canonizer, mut found) = (Canonizer::new(), HashMap::new());
        let start: Puzzle = start.parse().unwrap();
        for grid in reference::solutions(&start, usize::MAX) {
            let form = canonizer.form(start.shape(), &grid, &Stop::NEVER).unwrap();
            found.insert(form.to_string(), arrangements / form.automorphisms().unwrap());
        }
        assert_eq!((found.len(), found.values().sum::<u64>()), (classes, grids));
    }
}

#[test]
fn automorphisms_are_counted_until_they_overflow() {
    let of_empty = |side: usize| form(&Shape::with_side(side).unwrap(), &vec![0; side * side]).1;
    assert_eq!([4, 6, 16, 25].map(of_empty), [Some(128), Some(3456), Some(2 * 24u64.pow(10)), None]);
}

/// A seed's `split` is drawn from the form, so it must never change.
#[test]
fn large_forms_stay_as_they_are() {
    let mut text = String::new();
    for shape in box_shapes(16).filter(|shape| shape.side() > 9) {
        for keep in [1, 3, 11] {
            let cells = (0..shape.cell_count())
                .map(|at| ((at * at / 7 + at) % shape.side() + 1) as u8 * u8::from(at % keep == 0));
            text += &format!("{:?}", form(&shape, &Vec::from_iter(cells)));
        }
    }
    assert_eq!(sha256(text), "5af5ed644234b03d257c4134bc5bd187652b7adde094a9b02d7a4f3c43dd58ea");
}

#[test]
fn the_commands_see_equivalents_of_every_shape() {
    for size in ["6", "12"] {
        let folder = Folder::new();
        let originals = printed(&["generate", "-n", "20", "--size", size, "--seed", "1"], "");
        let variants = printed(&["augment", "-n", "1"], &originals);
        let (first, both) = (folder.write("first.txt", &originals), originals.clone() + &variants);
        assert_ne!(originals, variants);
        assert_eq!(printed(&["dedup"], &both), originals);
        assert_eq!(printed(&["dedup", "--against", &first], &variants), "");
        for flags in [&["canon"][..], &["canon", "--solution", "--automorphisms"]] {
            assert_eq!(printed(flags, &variants), printed(flags, &originals));
        }
        assert_eq!([&originals, &both].map(|text| run(&["validate", "--distinct"], text).code), [0, 1]);
    }
    let same_cells = ["2x3", "3x2"].map(|boxes| printed(&["canon", "--box", boxes], format!("{:.<36}", "1.2")));
    assert_ne!(same_cells[0], same_cells[1]);
}
