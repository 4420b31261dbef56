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
        let swapped =
            table(names("s") + "," + &names("p"), &|_, puzzle, solution| cells(solution) + "," + &cells(puzzle));
        let after =
            table(format!("puzzle,{}", names("s")), &|_, puzzle, solution| format!("{puzzle},{}", cells(solution)));
        let puzzles = String::from_iter(pairs.iter().map(|(puzzle, _)| format!("{puzzle}\n")));
        for table in [&indexed, &both, &beside, &swapped, &after, &format!("Exported today\n{indexed}")] {
            assert_eq!(printed(&["convert"], table), puzzles, "{table}");
        }
        // The letters of a line are not the integers of a large puzzle's cells.
        for table in [&both, &swapped, &beside, &after].into_iter().take(if side <= 9 { 4 } else { 2 }) {
            for table in [table, &printed(&["augment", "-n", "1"], table)] {
                assert!(printed(&["validate"], table).contains("20 of 20 stored solutions right"), "{table}");
            }
        }
    }
}

#[test]
fn a_damaged_cell_does_not_make_the_solutions_the_puzzles() {
    let header = String::from_iter((0..16).map(|cell| format!("{}{},", ["A", "B", "C", "D"][cell / 4], cell % 4 + 1)));
    let row = "1,0,3,0,0,4,0,2,2,0,4,0,0,3,0,1,1234341221434321\n";
    let read = common::run(&["convert"], format!("{header}solution\n{row}{}{row}", row.replacen('0', "n/a", 1)));
    assert_eq!(read.stdout, "1.3..4.22.4..3.1\ninvalid\n1.3..4.22.4..3.1\n");
}
