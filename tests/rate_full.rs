//! Ratings on the whole scale: exactness, caps, stopping and pencilmarks.

mod common;

use common::{run, shared};
use lanedoku::logic::{Grade, Rater, Rating, RatingRange, Score, Technique};
use lanedoku::{ErrorKind, Puzzle, Shape, Status, Stop};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Puzzles of the Enjoy Sudoku forum's Patterns Game, with their published ratings, and the technique as we name it.
const PUBLISHED: &str = "\
..1..2....3..4..5.5..6....2..61....7.8....1..1....7.8.....9...6.4...3.2...97..8.. 4.5/4.5/3.6 unique rectangle
3.......8..8..5.4..7..2.9.......7.5...1.6.2...6.1.......6.4..1..3.9..7..2.......3 4.6/4.4/3.0 unique loop
.8.3..9....6..9.7.....5.6.2.3.2..8.............9..4.5.1.7.8.....2.9..5....3..1.6. 5.0/5.0/3.8 naked quad
..1..2....2..1..3.3..4....5..56....7.4....8..2....8.9.....8...6.1...3.7...75..3.. 5.2/4.5/3.4 Jellyfish
.6.2..9....7..3.2.....4.7.6.5.9..3.............3..8.4.7.5.8.....3.1..2....4..5.8. 5.4/5.4/3.8 hidden quad
..1..2....3..4..5.6..7....8..69....1.8....3..1....7.6.....2...5.2...3.8...58..9.. 5.6/4.5/3.4 bivalue universal grave
..1..2....3..4..1.5..6....2..67....3.2....4..8....5.6.....9...7.8...7.2...43..8.. 6.2/6.2/3.6 aligned pair exclusion
..1..2....3..4..5.6..3....7..78....6.8....5..3....5.9.....8...1.1...9.4...86..2.. 6.5/4.2/2.8 X-cycle
12.3.....45..6......3......3..1..7...8...9.5.....7...2...6..8......5...6.....4.91 6.6/3.6/3.6 Y-cycle
..9..8....5..7..4.6..1....9..12....8.3....7..8....1.3.....1...2.4...2.8...25..4.. 6.6/6.6/6.6 X-chain
..2..9....7..5..1.3..4....5..61....8.2....6..4....8.7.....4...9.1...3.5...97..8.. 7.0/7.0/7.0 bidirectional cycle
..7..6....8..3..7.2..4....6..52....4.1....3..7....9.5.....6...1.3...5.6...89..2.. 7.1/7.1/7.1 forcing chain
..4..3....9..8..3.6..7....8..54....2.7....8..1....6.5.....2...9.5...1.6...19..7.. 7.5/7.5/7.5 aligned triplet exclusion
..9..4....4..3..6.5..6....4..81....2.7....8..4....6.3.....9...3.8...7.9...12..5.. 7.6/7.6/7.6 Nishio
..1..2....3..4..5.6..7....4..42....6.2....7..7....8.3.....6...9.9...1.8...53..1.. 8.2/8.2/8.2 multiple chain
.7.3..6....4..7.5.....9.2.7.8.2..5.............6..5.1.4.2.8.....3.6..9....5..1.8. 8.7/8.7/8.7 dynamic chain
..7..6....2..3..8.5..2....1..28....3.9....5..1....4.6.....1...6.8...9.7...47..9.. 9.5/9.5/9.5 level 1 nested chain
..1.2.3.....4....56....7...1..2..8...2..8..9...8..5..3...6....47....2.....9.3.1.. 10.1/10.1/9.8 level 2 nested chain
.....1..8..17..9..47...9....3......2..6.7.5..5......8....5...24..5..71..3..6..... 10.8/10.8/2.6 level 3 nested chain
.....3..7.7.....1...9.6.8.......1..5..8.2.9..4..6.......6.4.2...5.....3.2..8..... 11.6/11.6/9.9 level 4 nested chain";

const SEVERAL: &str = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";

/// Each puzzle, its ratings and its technique.
fn published() -> impl DoubleEndedIterator<Item = [&'static str; 3]> {
    PUBLISHED.lines().map(|line| Vec::from_iter(line.splitn(3, ' ')).try_into().unwrap())
}

fn rated(ratings: &str) -> &'static str {
    published().find(|row| row[1] == ratings).unwrap()[0]
}

fn assess(cap: Score, line: &str) -> Rating {
    Rater::new().with_cap(cap).rate(&line.parse().unwrap()).unwrap()
}

#[test]
fn one_rater_gives_each_technique_its_published_ratings() {
    let mut rater = Rater::new();
    for [line, ratings, technique] in published().rev() {
        let rating = rater.rate(&line.parse().unwrap()).unwrap();
        assert_eq!(
            (format!("{rating:#}").as_str(), rating.technique().map(Technique::name)),
            (ratings, Some(technique))
        );
    }
    let names = Technique::ALL.iter().filter(|technique| technique.lowest_score() > Score::BASIC);
    let missing = names.filter(|technique| published().all(|row| row[2] != technique.name()));
    assert!(missing.eq(&[Technique::NestedChain5]));
}

#[test]
fn a_cap_hides_only_the_numbers_above_it() {
    for [line, ..] in published().take(18) {
        let whole = assess(Score::MAX, line);
        let er = whole.er().unwrap();
        assert_eq!(assess(er, line), whole);
        for cap in [er.tenths() - 1, 49, 44, 0].map(Score::from_tenths).into_iter().filter(|&cap| cap < er) {
            let (capped, within) = (assess(cap, line), |score: Option<Score>| score.filter(|&score| score <= cap));
            assert_eq!(capped.to_string(), format!(">{cap}"));
            assert_eq!((capped.er(), capped.ep(), capped.ed()), (None, within(whole.ep()), within(whole.ed())));
            assert_eq!(capped.grade(), whole.grade().filter(|_| cap >= Grade::CAP));
        }
    }
}

#[test]
fn a_range_s_cap_is_enough_to_judge_it() {
    let ranges = ["7..", "7.1..7.5", "..5", ">7.5", "4.5", ">4.4", "..", "8.2..9"].map(|text| text.parse().unwrap());
    for range in ranges.into_iter().chain(Grade::ALL.iter().map(|&grade| RatingRange::from(grade))) {
        for [line, ..] in published().take(16) {
            let [capped, whole] = [range.cap(), Score::MAX].map(|cap| range.contains(assess(cap, line)));
            assert_eq!(capped, whole, "{range:?} {line}");
        }
    }
    let held = |text: &str| text.parse::<RatingRange>().unwrap().contains(assess(Score::MAX, rated("7.5/7.5/7.5")));
    assert_eq!(["7.5", "7..7.4", "7.6..", ">7.4", ">7.5"].map(held), [true, false, false, true, false]);
}

#[test]
fn grades_change_at_the_bounds_of_sudoku_exchange() {
    let grades = [0, 14, 15, 24, 25, 49, 50, 119].map(|tenths| Grade::of(Score::from_tenths(tenths)).name());
    assert_eq!(grades, ["easy", "easy", "medium", "medium", "hard", "hard", "diabolical", "diabolical"]);
    assert_eq!([6.95, 7.0, -1.0, 1e9].map(|value| Score::at_most(value).tenths()), [69, 70, 0, 200]);
}

#[test]
fn puzzles_get_the_grades_of_sudoku_exchange() {
    let Some(path) = shared("rating/exchange_grades.tsv") else { return };
    let text = std::fs::read_to_string(path).unwrap();
    let rows = Vec::from_iter(text.lines().skip(1).map(|line| Vec::from_iter(line.split('\t'))));
    let table = run(&["annotate", "--add", "grade"], Vec::from_iter(rows.iter().map(|row| row[0])).join("\n")).stdout;
    let met = common::column(&table, "grade").iter().zip(&rows).filter(|(grade, row)| *grade == row[2]).count();
    assert_eq!((met, rows.len()), (1500, 1500));
}

#[test]
fn a_turbot_fish_lowers_the_grade_but_not_the_rating() {
    let (puzzles, mut rater) = (common::dataset("hard"), Rater::new());
    let mut ratings = puzzles.lines().take(200).map(|line| rater.rate(&line.parse().unwrap()).unwrap());
    assert!(ratings.any(|it| (it.technique(), it.grade()) == (Some(Technique::XChain), Some(Grade::Hard))));
}

/// Regions that happen to be the boxes take the way of every other shape, so the published ratings vouch for that too.
#[test]
fn one_rater_gives_any_shape_the_same_techniques() {
    let boxes = Shape::with_regions(&Vec::from_iter((0..81).map(|cell| Shape::CLASSIC.region_of(cell) as u8))).unwrap();
    let mut rater = Rater::new();
    for [line, ..] in published().take(17) {
        let classic: Puzzle = line.parse().unwrap();
        let irregular = Puzzle::new(boxes.clone(), classic.cells()).unwrap();
        assert_eq!(rater.rate(&irregular).unwrap(), rater.rate(&classic).unwrap(), "{line}");
    }
}

#[test]
fn a_puzzle_without_one_solution_has_no_numbers() {
    let rating = assess(Score::MAX, SEVERAL);
    assert_eq!((rating.status(), format!("{rating:#}").as_str()), (Status::Multiple, "multiple"));
    assert_eq!((rating.er(), rating.ep(), rating.ed(), rating.grade()), (None, None, None, None));
    assert_eq!(assess(Score::MAX, &SEVERAL.replacen('.', "9", 1)).status(), Status::Unsolvable);
    assert_eq!(assess(Score::MAX, "1.....2..3......").status(), Status::Multiple);
    assert_eq!(Rater::new().rate_grid(&[10; 81]).unwrap().status(), Status::Invalid);
}

#[test]
fn a_stop_ends_the_work_at_once_and_leaves_the_rater_sound() {
    let (asked, puzzle) = (Arc::new(AtomicU32::new(0)), rated("10.1/10.1/9.8").parse().unwrap());
    let counter = Arc::clone(&asked);
    let mut rater = Rater::new().with_stop(Stop::when(move || counter.fetch_add(1, Relaxed) >= 100));
    assert_eq!(rater.rate(&puzzle).unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(asked.load(Relaxed), 101);
    assert_eq!(format!("{:#}", rater.with_stop(Stop::NEVER).rate(&puzzle).unwrap()), "10.1/10.1/9.8");
}

#[test]
fn pencilmarks_count_as_they_stand() {
    let puzzle: Puzzle = rated("7.1/7.1/7.1").parse().unwrap();
    let solution =
        *lanedoku::Solver::new().solve_grid(puzzle.as_grid().unwrap(), lanedoku::Limits::FIRST).solution().unwrap();
    let rate_with = |open: &dyn Fn(usize) -> u64| {
        let marks =
            (0..81).map(|cell| 1 << (solution[cell] - 1) | if puzzle.cells()[cell] == 0 { open(cell) } else { 0 });
        Rater::new().rate(&Puzzle::from_pencilmarks(Shape::CLASSIC, Vec::from_iter(marks)).unwrap()).unwrap()
    };
    assert_eq!(format!("{:#}", rate_with(&|_| 0x1ff)), "7.1/7.1/7.1");
    assert_eq!(rate_with(&|_| 1).grade(), Some(Grade::Easy));
}

#[test]
fn the_command_takes_a_cap_and_writes_the_forums_form() {
    let (chain, nested) = (rated("7.1/7.1/7.1"), rated("10.8/10.8/2.6"));
    let input = [chain, nested, SEVERAL, &SEVERAL[1..]].join("\n");
    let printed = |flags: &[&str]| run(&[&["rate", "-j2"], flags].concat(), &input);
    let unrated = "multiple\tnone\ninvalid\tnone\n";
    assert_eq!(printed(&["--full"]).stdout, format!("7.1\tforcing chain\n10.8\tlevel 3 nested chain\n{unrated}"));
    assert_eq!(printed(&["--max", "8"]).stdout, format!("7.1\tforcing chain\n>8.0\tunknown\n{unrated}"));
    let se = format!("{chain} ED=7.1/7.1/7.1\n{nested} ED=10.8/10.8/2.6\n{SEVERAL} multiple\ninvalid\n");
    assert_eq!(printed(&["--format", "se"]).stdout, se);
    assert!(printed(&["--format", "se", "--max", "8"]).stdout.contains(" ED=>8.0/>8.0/2.6\n"));
    assert_eq!([printed(&["--max", "hard"]).code, printed(&["--max", "8", "--full"]).code], [2, 2]);
}

/// The rows of the published list that `keep` picks by number and ER, and those of them that we rate otherwise.
fn compare(keep: impl Fn(usize, f64, &str) -> bool) -> Option<(usize, Vec<String>)> {
    let text = std::fs::read_to_string(shared("rating/rated.tsv")?).unwrap();
    let rows = text.lines().skip(1).map(|line| Vec::from_iter(line.split('\t'))).enumerate();
    let rows = Vec::from_iter(rows.filter(|(number, row)| keep(*number, row[1].parse().unwrap(), row[4])));
    let input = Vec::from_iter(rows.iter().map(|(_, row)| row[0])).join("\n");
    let printed = run(&["rate", "--format", "se"], input).stdout;
    assert_eq!(printed.lines().count(), rows.len());
    let differing = rows.iter().zip(printed.lines()).filter(|((_, row), line)| {
        let ours = line.split_once(" ED=").unwrap().1.split('/');
        !ours.zip(&row[1..4]).all(|(ours, &theirs)| theirs.is_empty() || ours == theirs)
    });
    Some((rows.len(), differing.map(|((_, row), line)| format!("{line}, published as {:?}", &row[1..4])).collect()))
}

#[test]
fn a_sample_of_the_published_ratings_is_met() {
    let sample = |number: usize, er, source: &str| {
        source == "patterns-game" || er < 7.0 || er < 10.0 && number.is_multiple_of(5)
    };
    let Some((count, differing)) = compare(sample) else { return };
    assert!(count > 4000 && differing.is_empty(), "{differing:#?}");
}

/// Above 9.2 publishers' builds differ, and even one build's result can depend on the addresses of its objects.
#[test]
#[ignore = "takes about three minutes of CPU"]
fn all_the_published_ratings_up_to_9_2_are_met_and_nearly_all_above() {
    let Some((_, differing)) = compare(|_, er, _| er <= 9.2) else { return };
    assert!(differing.is_empty(), "{differing:#?}");
    let (count, differing) = compare(|_, er, _| er > 9.2).unwrap();
    assert!(100 * differing.len() <= 3 * count, "{differing:#?}");
}

#[test]
fn threads_that_share_one_puzzle_change_no_rating() {
    let numbers = "10.8/10.8/2.6";
    let printed = run(&["rate", "--format", "se", "-j5", rated(numbers)], "").stdout;
    assert!(printed.ends_with(&format!(" ED={numbers}\n")), "{printed}");
}
