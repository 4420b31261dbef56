//! Ratings, in the library and on the command line.

mod common;

use common::{run, shared};
use lanedoku::logic::{Rater, Rating, RatingRange, Score, Technique};
use lanedoku::{Status, input::parse_grid};

const FULL: &str = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
const DIRECT_HIDDEN_PAIR: &str = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361";
const BEYOND: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SEVERAL: &str = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";

fn rate(grid: &lanedoku::Grid) -> Rating {
    Rater::new().with_cap(Score::BASIC).rate_grid(grid).unwrap()
}

fn rating(line: &str) -> Rating {
    rate(&parse_grid(line.as_bytes()).unwrap())
}

#[test]
fn ratings_print_and_sort_by_difficulty() {
    let ratings = [FULL, &FULL.replacen('1', ".", 1), DIRECT_HIDDEN_PAIR, BEYOND, SEVERAL].map(rating);
    assert_eq!(ratings.map(|rating| rating.to_string()), ["0.0", "1.0", "2.0", ">4.4", "multiple"]);
    assert_eq!(ratings.map(|rating| rating.er().map(Score::value)), [Some(0.0), Some(1.0), Some(2.0), None, None]);
    assert_eq!(
        ratings.map(|rating| rating.technique().map(Technique::name)),
        [None, Some("last cell"), Some("direct hidden pair"), None, None]
    );
    assert!(ratings.is_sorted());
}

#[test]
fn only_a_puzzle_with_one_solution_has_a_difficulty() {
    let clash_in_full_grid = FULL.replacen('1', "2", 1);
    let wrong_clue = BEYOND.replacen('.', "2", 1);
    let found = [BEYOND, SEVERAL, &clash_in_full_grid, &wrong_clue].map(|line| rating(line).status());
    assert_eq!(found, [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Unsolvable]);
    assert_eq!(rate(&[200; 81]).status(), Status::Invalid);
}

#[test]
fn ranges_include_their_bounds_and_no_unrated_puzzle() {
    let ratings = [DIRECT_HIDDEN_PAIR, BEYOND, SEVERAL].map(rating);
    let held = |text: &str| ratings.map(|rating| text.parse::<RatingRange>().unwrap().contains(rating));
    for text in ["2.0", "2", "2.0..2.0", "1.5..2", "..4.4", " 2 .. 3 "] {
        assert_eq!(held(text), [true, false, false], "{text}");
    }
    for text in [">4.4", "4.5..", "2.1..", "2.3..>4.4", ">4.4.."] {
        assert_eq!(held(text), [false, true, false], "{text}");
    }
    assert_eq!(held(".."), [true, true, false]);
    assert_eq!(held("..1.9"), [false; 3]);
}

#[test]
fn ranges_that_cannot_be_honoured_are_refused() {
    let cases = [
        ("not a rating", &["", "hard", "2.55", "2...3", "-1..2", "1..2..3", "NaN"][..]),
        ("no rating lies in", &["3..2", "1.3..1.4", ">4.4..2", "5.5", "6.3..6.4", "99"]),
    ];
    for (reason, texts) in cases {
        for text in texts {
            assert!(text.parse::<RatingRange>().unwrap_err().to_string().contains(reason), "{text}");
        }
    }
}

#[test]
fn the_command_answers_every_record_in_order() {
    let rated =
        run(&["rate", "-q", "--max", "4.4"], [DIRECT_HIDDEN_PAIR, BEYOND, &BEYOND[1..], SEVERAL, FULL].join("\n"));
    assert_eq!(rated.stdout, "2.0\tdirect hidden pair\n>4.4\tunknown\ninvalid\tnone\nmultiple\tnone\n0.0\tnone\n");
    assert!(rated.code == 1 && rated.stderr.starts_with("<stdin>:3: "), "{rated:?}");
}

#[test]
fn a_spent_budget_is_undecided() {
    let rated = run(&["rate", "--max-guesses", "1", BEYOND], "");
    assert_eq!((rated.code, rated.stdout.as_str()), (1, "undecided\tnone\n"));
    assert!(rated.stderr.contains("raise --max-guesses"));
}

#[test]
fn other_shapes_and_pencilmarks_are_rated() {
    let small = run(&["rate"], "1.....2..3.....4\n");
    assert_eq!((small.code, small.stdout.as_str()), (0, "1.2\thidden single in a box\n"));

    let marks = |given| ('1'..='9').map(move |digit| if given == '.' || given == digit { digit } else { '.' });
    let line: String = DIRECT_HIDDEN_PAIR.chars().flat_map(marks).collect();
    assert_eq!(run(&["rate"], line).stdout, "2.0\tdirect hidden pair\n");
}

#[test]
fn ratings_equal_the_published_ones() {
    let Some(path) = shared("corpora/9x9/minimal_rated.tsv") else { return };
    let published = std::fs::read_to_string(&path).unwrap();
    let [one, three] =
        ["1", "3"].map(|threads| run(&["rate", "--max", "4.4", "-j", threads, path.to_str().unwrap()], "").stdout);
    assert!(one == three && one.lines().count() == 10_000);
    for (line, ours) in published.lines().zip(one.lines()) {
        let (puzzle, theirs) = line.split_once('\t').unwrap();
        let expected = if theirs.parse::<f64>().unwrap() > 4.4 { ">4.4" } else { theirs };
        assert_eq!(ours.split('\t').next(), Some(expected), "{line}");
        assert_eq!(rating(puzzle).to_string(), expected);
    }
}

#[test]
fn faulty_puzzles_get_the_solver_s_verdict() {
    let Some(path) = shared("corpora/9x9/near_misses.txt") else { return };
    let statuses: Vec<Status> =
        std::fs::read_to_string(path).unwrap().lines().map(|line| rating(line).status()).collect();
    let count = |status| statuses.iter().filter(|&&found| found == status).count();
    assert_eq!([Status::Unsolvable, Status::Unique, Status::Multiple].map(count), [4026, 551, 5423]);
}
