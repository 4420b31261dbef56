//! Tables with a column for each cell.

use super::*;

#[test]
fn every_usual_size_is_read_with_its_solution() {
    let cells =
        |grid: &str| Vec::from_iter(grid.chars().map(|cell| cell.to_digit(36).unwrap_or(0).to_string())).join(",");
    for side in [4, 6, 9, 16] {
        let random = &mut fastrand::Rng::with_seed(1);
        let shape = lanedoku::Shape::with_side(side).unwrap();
        let grids = Vec::from_iter((0..20).map(|_| common::random_solution(&shape, random)));
        let line = |cells: &[u8]| lanedoku::Symbols::standard(side).spell(cells);
        let pairs = Vec::from_iter(grids.iter().map(|grid| (format!("..{}", &line(grid)[2..]), line(grid))));
        let names = |stem: &str| Vec::from_iter((0..side * side).map(|cell| format!("{stem}{cell}"))).join(",");
        let table = |header: String, row: &dyn Fn(usize, &str, &str) -> String| {
            header + &String::from_iter(pairs.iter().enumerate().map(|(at, it)| format!("\n{}", row(at, &it.0, &it.1))))
        };
        let indexed = table(format!(",{}", names("")), &|at, puzzle, _| format!("{at},{}", cells(puzzle)));
        let both = table(names("p") + "," + &names("s"), &|_, puzzle, solution| cells(puzzle) + "," + &cells(solution));
        let beside = table(names("") + ",solution", &|_, puzzle, solution| cells(puzzle) + "," + solution);
        let puzzles = String::from_iter(pairs.iter().map(|(puzzle, _)| format!("{puzzle}\n")));
        for table in [&indexed, &both, &beside] {
            assert_eq!(printed(&["convert"], table), puzzles, "{table}");
        }
        // The letters of a line are not the integers of a large puzzle's cells.
        for table in [&both].into_iter().chain((side <= 9).then_some(&beside)) {
            assert!(printed(&["validate"], table).contains("20 of 20 stored solutions right"), "{table}");
        }
    }
}
