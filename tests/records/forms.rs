//! `grid_canon` and `pattern_canon`, against all 3,359,232 arrangements.

use super::*;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

fn line_orders() -> Vec<[usize; 9]> {
    let order = |code: usize, line: usize| {
        3 * ORDERS[code % 6][line / 3] + ORDERS[code / 6usize.pow(1 + line as u32 / 3) % 6][line % 3]
    };
    (0..1296).map(|code| std::array::from_fn(|line| order(code, line))).collect()
}

/// The smallest solution and then puzzle, and the smallest pattern.
fn by_brute_force(puzzle: &[u8], solution: &[u8]) -> (String, String) {
    let (orders, mut least, mut least_pattern) = (line_orders(), ([b':'; 81], [b':'; 81]), [b':'; 81]);
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for (rows, columns) in orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns))) {
            let source = |cell: usize| rows[cell / 9] * row_step + columns[cell % 9] * column_step;
            let mut labels = [b'.'; 64];
            (0..9).for_each(|cell| labels[usize::from(solution[source(cell)])] = b'1' + cell as u8);
            let moved = |grid: &[u8], cell: usize| labels[usize::from(grid[source(cell)])];
            if (0..81).map(|cell| moved(solution, cell)).le(least.0) {
                least = least.min((
                    std::array::from_fn(|cell| moved(solution, cell)),
                    std::array::from_fn(|cell| moved(puzzle, cell)),
                ));
            }
            let place = |cell: usize| if puzzle[source(cell)] == b'.' { b'.' } else { b'1' };
            if (0..81).map(place).lt(least_pattern) {
                least_pattern = std::array::from_fn(place);
            }
        }
    }
    (String::from_utf8(least.1.into()).unwrap(), String::from_utf8(least_pattern.into()).unwrap())
}

#[test]
fn forms_are_the_smallest_of_all_arrangements() {
    // Its solution has 648 automorphisms.
    let symmetric = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
    let minimal = printed(&["minimize", "--seed", "1"], symmetric);
    let mut puzzles = vec![HARD.to_owned(), minimal.trim().into(), symmetric.replacen('5', ".", 3)];
    puzzles.extend(assortment(1)[..1].iter().cloned());
    let disguised = printed(&["augment", "-n", "3"], lines(&puzzles));
    let table = printed(&["annotate", "--add", "grid_canon,pattern_canon"], disguised);
    let found = Vec::from_iter(column(&table, "grid_canon").into_iter().zip(column(&table, "pattern_canon")));
    for (puzzle, found) in puzzles.iter().zip(found.chunks(3)) {
        assert_eq!(
            found,
            vec![by_brute_force(puzzle.as_bytes(), printed(&["solve"], puzzle).as_bytes()); 3],
            "{puzzle}"
        );
    }
}
