//! `generate`.

use crate::common::backends;
use crate::*;

fn generated(flags: &str) -> String {
    let seed = if flags.contains("--seed") { &[][..] } else { &["--seed", "1"] };
    printed(&[&["generate"], seed, &Vec::from_iter(flags.split(' '))].concat(), "")
}

#[test]
fn a_seed_gives_the_same_puzzles_everywhere_and_they_are_minimal() {
    let puzzles = generated("-n 700 --seed 5 -j1");
    for backend in backends() {
        assert_eq!(generated(&format!("-n 700 --seed 5 -j7 --backend {backend}")), puzzles);
    }
    assert_eq!(generated("-n 3 --seed 5"), puzzles[..3 * 82]);
    assert_ne!(generated("-n 3 --seed 6"), puzzles[..3 * 82]);
    assert_eq!((puzzles.lines().count(), generated("-n 0").len()), (700, 0));
    printed(&["validate", "--minimal", "--distinct"], puzzles);
}

#[test]
fn other_shapes_are_minimal_too() {
    for shape in ["--box 2x2", "--box 3x2", "--box 2x4", "--box 3x4", "--regions AAABBAABBBCCCDDCCEDDEEEED"] {
        let puzzles = generated(&format!("-n 5 {shape}"));
        assert_eq!(generated(&format!("-n 5 {shape} --backend portable")), puzzles);
        printed(&Vec::from_iter(["validate", "--minimal"].into_iter().chain(shape.split(' '))), puzzles);
    }
}

#[test]
fn symmetric_puzzles_have_their_pattern_and_are_still_minimal() {
    type Image = fn(usize, usize) -> usize;
    let images: [(&str, Image); 5] = [
        ("rotate180", |row, column| 80 - 9 * row - column),
        ("rotate90", |row, column| 9 * column + 8 - row),
        ("mirror", |row, column| 9 * row + 8 - column),
        ("flip", |row, column| 9 * (8 - row) + column),
        ("diagonal", |row, column| 9 * column + row),
    ];
    for (name, image) in images {
        let puzzles = generated(&format!("-n 5 --symmetry {name}"));
        for cells in puzzles.lines().map(str::as_bytes) {
            assert!((0..81).all(|cell| (cells[cell] == b'.') == (cells[image(cell / 9, cell % 9)] == b'.')), "{name}");
        }
        printed(&["validate", "--minimal"], puzzles);
    }
}

#[test]
fn clues_and_ratings_filter() {
    let puzzles = generated("-n 20 --clues 22..23 --rating 2.6..3.4");
    assert!(puzzles.lines().all(|line| (22..=23).contains(&line.replace('.', "").len())));
    let ratings = Vec::from_iter(printed(&["rate"], puzzles).lines().map(|line| line[..3].parse::<f64>().unwrap()));
    assert!(ratings.len() == 20 && ratings.iter().all(|rating| (2.6..=3.4).contains(rating)));
}

#[test]
fn a_request_that_cannot_be_met_ends_with_a_message() {
    for (flags, reason) in [
        ("--clues 16", "fewer than 17"),
        ("--clues 40.. --max-attempts 1000", "gave up after 0 of 1"),
        ("--clues 36..40", "almost never has 36 clues or more; give --no-minimal"),
        ("--clues 33", "4,096 attempts in a row missed: they made minimal puzzles with 2"),
        ("--clues 17", "too rare to be made at random; give --max-attempts"),
        ("--clues 26..27 --symmetry rotate90", "allows 25 or 28 clues"),
        ("--clues 60 --no-minimal --grade hard --max-attempts 9", "9 were rated, but none as asked"),
        ("--rating 1.0", "at least 60 clues"),
        ("--rating 11..", "too rare"),
        ("--box 5x5", "up to side 16, as proving a 25x25 minimal takes hours; give --no-minimal"),
        ("--box 5x5 --no-minimal --clues 200", "takes too long"),
        ("--box 6x6 --no-minimal", "up to side 25"),
        ("--size 4 --grade hard", "no such hard 4x4 puzzle exists"),
        ("--pattern x.x", "no square grid"),
        ("--pattern ........xxxxxxxx", "rows 1 and 2 are empty"),
        ("--pattern x....x....x.....", "no such 4x4 puzzle exists"),
        ("--pattern x......x......x......x......x.......", "none found clues for this pattern"),
        ("--pattern x....x....x....x --box 2x3", "the pattern is 4x4"),
        ("--pattern x....x....x....x --symmetry mirror", "does not have that symmetry"),
        ("--pattern x....x....x....x --clues 5", "has 4 clues"),
        ("--regions ADDDAADBCABBCCCB", "no grid fits"),
    ] {
        let message =
            refusal(&Vec::from_iter(["generate", "-n", "1", "--seed", "1"].into_iter().chain(flags.split(' '))), "");
        assert!(message.contains(reason), "{message}");
    }
}

fn clue_counts(puzzles: &str) -> std::collections::BTreeSet<usize> {
    puzzles.lines().map(|line| line.replace('.', "").len()).collect()
}

#[test]
fn each_grade_has_its_ratings() {
    for (grade, ratings) in [("easy", 1.0..1.5), ("medium", 1.5..2.5), ("hard", 2.5..12.0), ("diabolical", 5.0..12.0)] {
        for (flags, checks) in [("", &["validate", "--minimal"][..]), (" --no-minimal --symmetry flip", &["validate"])]
        {
            let puzzles = generated(&format!("-n 20 --grade {grade}{flags} -j1"));
            assert_eq!(generated(&format!("-n 20 --grade {grade}{flags} -j3 --backend portable")), puzzles);
            printed(checks, &puzzles);
            let mut rater = lanedoku::logic::Rater::new();
            let rated = puzzles.lines().map(|line| rater.rate(&line.parse().unwrap()).unwrap());
            let fits =
                rated.filter(|it| it.grade().unwrap().name() == grade && ratings.contains(&it.er().unwrap().value()));
            assert_eq!(fits.count(), 20, "{grade}: {puzzles}");
        }
    }
}

#[test]
fn several_grades_fill_a_table_in_any_shape() {
    for shape in ["--size 9", "--size 6", "--size 12 --no-minimal", "--regions AAABBBAABBBCADDDCCDDCCCEDFFFEEFFFEEE"] {
        let table = generated(&format!("-n 3 --seed 1 --grade hard,easy,hard --format csv {shape}"));
        let alone = ["hard", "easy"].map(|grade| generated(&format!("-n 3 --seed 1 --grade {grade} {shape}"))).concat();
        assert_eq!(common::column(&table, "puzzle"), Vec::from_iter(alone.lines()));
        assert_eq!(common::column(&table, "grade"), [["hard"; 3], ["easy"; 3]].concat());
        assert_eq!(table.starts_with("puzzle,solution,grade,regions\n"), shape.contains("regions"));
        let regions = Vec::from_iter(shape.split(' ').filter(|_| shape.contains("regions")));
        let solutions = printed(&[&["solve"], &regions[..]].concat(), &alone);
        assert_eq!(common::column(&table, "solution"), Vec::from_iter(solutions.lines()));
    }
}

/// The numbers of minimal 4x4 puzzles and of their classes are known from enumerations.
#[test]
fn the_4x4_puzzles_are_used_up_without_a_repeat() {
    let all = common::run(&["generate", "-n", "90000", "--size", "4"], "");
    assert!(all.code == 2 && all.stderr.contains("made 85,632 of 90,000, and no other such 4x4"), "{}", all.stderr);
    assert_eq!(std::collections::HashSet::<&str>::from_iter(all.stdout.lines()).len(), 85_632);
    let classes = printed(&["dedup"], &all.stdout);
    let with_clues = |clues| classes.lines().filter(|line| line.replace('.', "").len() == clues).count();
    assert_eq!(([4, 5, 6].map(with_clues), classes.lines().count()), ([13, 22, 1], 36));
    let flags = "-n 1536 --size 4 --clues 6 --seed 2";
    assert_eq!(generated(&format!("{flags} -j1")), generated(&format!("{flags} -j3")));
}

#[test]
fn spare_clues_reach_every_count_and_side_25() {
    let puzzles = generated("-n 100 --no-minimal --clues 36..40");
    assert_eq!(clue_counts(&puzzles), (36..=40).collect());
    printed(&["validate", "--distinct"], puzzles);
    assert_eq!(clue_counts(&generated("-n 9 --no-minimal --symmetry rotate180 --clues 33")), [33].into());
    for (shape, cells) in [("2x2", 16), ("4x4", 256), ("4x5", 400), ("5x5", 625)] {
        let puzzles = generated(&format!("-n 2 --no-minimal --box {shape}"));
        assert!(puzzles.len() == 2 * (cells + 1) && *clue_counts(&puzzles).last().unwrap() <= cells * 55 / 100);
        printed(&["validate", "--box", shape], puzzles);
    }
}

#[test]
fn a_pattern_gets_clues_in_exactly_its_cells() {
    let blanks = |line: &str| Vec::from_iter(line.bytes().map(|cell| b".0".contains(&cell)));
    for pattern in [HARD, THIRTY_TWO, "x00000x00x00000x", "x.x..x.x.x..x....xx....x..x.x.x..x.x"] {
        let puzzles = generated(&format!("-n 3 --pattern {pattern} -j1"));
        assert_eq!(generated(&format!("-n 3 --pattern {pattern} -j3 --backend portable")), puzzles);
        assert_eq!(puzzles.lines().filter(|line| blanks(line) == blanks(pattern)).count(), 3);
        printed(&["validate"], puzzles);
    }
}

#[test]
fn a_random_seed_is_new_each_time_and_can_be_used_again() {
    let [first, second] = [(); 2].map(|()| common::run(&["generate", "-n", "2", "--seed", "random"], ""));
    assert_ne!(first.stdout, second.stdout);
    let seed = first.stderr.split_once("--seed ").unwrap().1.trim();
    assert_eq!(generated(&format!("-n 2 --seed {seed}")), first.stdout);
}

#[test]
fn the_stop_of_a_pipeline_ends_a_run() {
    use lanedoku::generate::{Recipe, generate};
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static HAS_ONE: AtomicBool = AtomicBool::new(false);
    let pipeline = lanedoku::Pipeline::new(None).unwrap().with_stop(lanedoku::Stop::when(|| HAS_ONE.load(Relaxed)));
    let recipe = Recipe::new(lanedoku::Shape::CLASSIC);
    let ended = generate(&pipeline, &recipe, u64::MAX, |_| HAS_ONE.store(true, Relaxed));
    assert_eq!(ended.unwrap_err().kind(), lanedoku::ErrorKind::Stopped);
}

#[test]
#[cfg(feature = "tables")]
fn a_binary_table_holds_the_same_puzzles() {
    let folder = Folder::new();
    printed(&["generate", "-n", "2100", "--seed", "1", "-o", &folder.path("a.npy")], "");
    assert!(std::fs::read(folder.path("a.npy")).unwrap().starts_with(b"\x93NUMPY"));
    assert!(printed(&["convert", &folder.path("a.npy")], "") == generated("-n 2100"));
}
