//! The published answers in the shared folder, for each puzzle and for a random equivalent.

use super::*;
use lanedoku::Stop;
use lanedoku::hunt::Prober;
use lanedoku::symmetry::Transform;

/// Checks each row's puzzle as it is and transformed, with the row's other fields and the same transform.
fn each_row(table: &str, mut check: impl FnMut(&Puzzle, &[&str], &dyn Fn(Puzzle) -> Puzzle)) {
    let Some(path) = common::shared(&format!("research/{table}.tsv")) else { return };
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.lines().count() > 1);
    for (seed, line) in (0..).zip(text.lines().skip(1)) {
        let fields = Vec::from_iter(line.split('\t'));
        let disguise = |puzzle: Puzzle| Transform::random(&Shape::CLASSIC, seed).apply(&puzzle).unwrap();
        check(&puzzle(fields[0]), &fields[1..], &|same| same);
        check(&disguise(puzzle(fields[0])), &fields[1..], &disguise);
    }
}

#[test]
fn depths() {
    let mut prober = Prober::new();
    each_row("depth", |puzzle, known, _| {
        assert_eq!(prober.depth(puzzle, &solution(puzzle), &Stop::NEVER).unwrap().to_string(), known[0], "{puzzle}");
    });
}

#[test]
fn expansions() {
    let mut prober = Prober::new();
    each_row("expansions", |given, known, moved| assert_eq!(prober.expansion(given), Some(moved(puzzle(known[0])))));
}

#[test]
fn minimals() {
    let pipeline = pipeline(1);
    each_row("minimals", |puzzle, known, _| {
        assert_eq!(minimized(&pipeline, std::slice::from_ref(puzzle), None).len().to_string(), known[0], "{puzzle}");
    });
}

#[test]
fn neighbours() {
    let pipeline = pipeline(2);
    each_row("neighbours", |puzzle, known, _| {
        let searches = [(1, false), (1, true), (2, false), (2, true)];
        let counts = searches.map(|(remove, minimal)| raw_neighbours(&pipeline, puzzle, (remove, 1), minimal).len());
        assert_eq!(counts.map(|count| count.to_string()), known, "{puzzle}");
    });
}

#[test]
fn braid_ratings() {
    let mut prober = Prober::new();
    each_row("b", |puzzle, known, _| {
        assert_eq!(prober.b(puzzle, &solution(puzzle), u32::MAX, &Stop::NEVER), Ok(known[0].parse().ok()), "{puzzle}");
    });
}

#[test]
#[ignore = "it takes 20 seconds"]
fn all_nested_braid_ratings() {
    nested_braid_ratings(1);
}

#[test]
fn some_nested_braid_ratings() {
    nested_braid_ratings(17);
}

fn nested_braid_ratings(one_in: usize) {
    let (mut prober, mut rows) = (Prober::new(), 0..);
    each_row("bxb", |puzzle, known, _| {
        if rows.next().is_some_and(|row| row % one_in == 0) {
            let rated = prober.bxb(puzzle, &solution(puzzle), u32::MAX, &Stop::NEVER);
            assert_eq!(rated, Ok(known[0].parse().ok()), "{puzzle}");
        }
    });
}
