//! Replays explanations on a model of the grid, checking every step.

#[path = "../common/mod.rs"]
mod common;

mod chains;
mod exclusion;
mod grid;
mod reasons;
mod turbots;
mod uniqueness;
mod whole_scale;

use grid::Grid;
use lanedoku::logic::{Explanation, Rater, Score, Step, StepKind, Technique, explain};
use lanedoku::{Limits, Puzzle, Shape, Solver, Status, Symbols, reference};
use reasons::{Reader, Seen, fill};
use std::collections::BTreeSet;

/// The techniques up to 4.4 are the first of them all.
const BASIC: usize = 23;
const TECHNIQUES: [&str; 44] = [
    "last cell",
    "hidden single in a box",
    "hidden single in a line",
    "direct pointing",
    "direct claiming",
    "direct hidden pair",
    "naked single",
    "direct hidden triple",
    "pointing",
    "claiming",
    "naked pair",
    "X-Wing",
    "hidden pair",
    "naked triple",
    "Swordfish",
    "hidden triple",
    "skyscraper",
    "two-string kite",
    "XY-Wing",
    "turbot fish",
    "empty rectangle",
    "grouped turbot fish",
    "XYZ-Wing",
    "unique rectangle",
    "unique loop",
    "naked quad",
    "Jellyfish",
    "hidden quad",
    "bivalue universal grave",
    "aligned pair exclusion",
    "X-cycle",
    "Y-cycle",
    "X-chain",
    "bidirectional cycle",
    "forcing chain",
    "aligned triplet exclusion",
    "Nishio",
    "multiple chain",
    "dynamic chain",
    "level 1 nested chain",
    "level 2 nested chain",
    "level 3 nested chain",
    "level 4 nested chain",
    "level 5 nested chain",
];

/// How hard a step is: its place among the techniques, or past them for a guess.
fn difficulty(technique: Option<&str>) -> usize {
    TECHNIQUES.iter().position(|&name| Some(name) == technique).unwrap_or(TECHNIQUES.len())
}

/// A step may be no harder than the easiest single on the grid.
fn check_no_easier_single(grid: &Grid, step: &Step) {
    let (lines, regions) = grid.units.split_at(2 * grid.side);
    let has_last_cell =
        grid.units.iter().any(|(_, unit)| unit.iter().filter(|&&cell| grid.digits[cell] == 0).count() == 1);
    let is_easier = |technique| difficulty(Some(technique)) < difficulty(step.technique());
    assert!(!(is_easier("last cell") && has_last_cell));
    assert!(!(is_easier("hidden single in a box") && grid.hidden_single(regions).is_some()));
    assert!(!(is_easier("hidden single in a line") && grid.hidden_single(lines).is_some()));
    assert!(!(is_easier("naked single") && grid.naked_single().is_some()));
}

/// Names the step that a failed assertion is about.
struct Context<'a>(&'a Puzzle, &'a Step);

impl Drop for Context<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the {} puzzle {}\nat the step {:#}", self.0.shape(), self.0, self.1);
        }
    }
}

struct Replayed {
    status: Status,
    /// The difficulties of the steps.
    used: BTreeSet<usize>,
    hardest: Option<Score>,
}

fn replay(puzzle: &Puzzle) -> (Status, BTreeSet<usize>) {
    let replayed = replay_with(puzzle, Score::BASIC, &Seen::default());
    (replayed.status, replayed.used)
}

fn replay_with(puzzle: &Puzzle, cap: Score, seen: &Seen) -> Replayed {
    check_explanation(explain(puzzle), cap, seen)
}

/// Without the techniques that ratings do not count.
fn replay_as_rated(puzzle: &Puzzle, cap: Score, seen: &Seen) -> Replayed {
    check_explanation(explain(puzzle).rated_techniques_only(), cap, seen)
}

/// Checks a whole explanation against up to 50 solutions.
fn check_explanation(explanation: Explanation, cap: Score, seen: &Seen) -> Replayed {
    let puzzle = &explanation.puzzle().clone();
    let solutions = reference::solutions(puzzle, 50);
    let units = grid::units(puzzle);
    let mut grid = Grid::new(puzzle, &units);
    // For each guess in force: the other case, which is still to be tried, and how many solutions preceded it.
    let mut untried: Vec<(Grid, (lanedoku::Cell, u8), usize)> = Vec::new();
    let (mut found, mut used, mut previous) = (Vec::new(), BTreeSet::new(), None);
    let (mut explanation, mut hardest) = (explanation.with_cap(cap), None);
    for step in &mut explanation {
        let _context = Context(puzzle, &step);
        let reader = Reader { puzzle, grid: &grid, seen };
        hardest = hardest.max(step.score());
        reader.check_effect(&step);
        let case_has_ended = matches!(previous, Some(StepKind::Contradiction | StepKind::Solution));
        assert_eq!(case_has_ended, matches!(step.kind(), StepKind::Backtrack | StepKind::Conclusion));
        match step.kind() {
            StepKind::Deduction => reader.check_deduction(&step, solutions.len() == 1),
            StepKind::Guess => {
                reader.check_guess(&step);
                untried.push((grid.clone(), step.placement().unwrap(), found.len()));
            }
            StepKind::Contradiction => reader.check_contradiction(step.reason()),
            StepKind::Solution => {
                lanedoku::check(puzzle, &grid.digits).unwrap();
                assert!(!found.contains(&grid.digits));
                found.push(grid.digits.clone());
            }
            StepKind::Backtrack => {
                let (before, guess, found_before) = untried.pop().unwrap();
                assert_eq!(step.eliminations(), [guess]);
                assert_eq!(step.reason().contains("contradiction"), found.len() == found_before);
                grid = before;
            }
            StepKind::Conclusion => {
                check_conclusion(&reader, &step, &found);
                assert!(found.len() == 2 || untried.is_empty());
                previous = Some(step.kind());
                continue;
            }
        }
        if matches!(step.kind(), StepKind::Deduction | StepKind::Guess) {
            if cap >= Score::BASIC {
                check_no_easier_single(&grid, &step);
            }
            used.insert(difficulty(step.technique()));
        }
        grid.take(&step);
        assert_eq!(step.depth(), untried.len());
        for solution in solutions.iter().filter(|&solution| !found.contains(solution)) {
            let is_untried = |(before, (cell, digit), _): &(Grid, _, _)| {
                solution[before.index(*cell)] != *digit && before.allows(solution)
            };
            assert!(grid.allows(solution) || untried.iter().any(is_untried), "a solution was lost");
        }
        previous = Some(step.kind());
    }
    assert_eq!(previous, Some(StepKind::Conclusion));
    assert_eq!(explanation.solutions(), found);
    assert_eq!(found.len(), solutions.len().min(2), "{puzzle}");
    assert!(solutions.len() == 50 || found.iter().all(|solution| solutions.contains(solution)));
    let outcome = Solver::new().solve(puzzle, Limits::UNIQUE);
    assert_eq!(explanation.status(), outcome.status());
    assert!(found.len() == 2 || found.first() == outcome.first_solution());
    assert!(hardest <= Some(cap));
    Replayed { status: explanation.status(), used, hardest }
}

fn check_conclusion(reader: &Reader, step: &Step, found: &[Vec<u8>]) {
    match found {
        [] => assert_eq!(step.reason(), "the puzzle has no solution"),
        [_] => assert!(step.reason().starts_with("the solution is unique")),
        [first, second, ..] => {
            let [cells] = fill("the solution is not unique; two differ in _", step.reason());
            assert_eq!(reader.cells(cells), (0..first.len()).filter(|&cell| first[cell] != second[cell]).collect());
        }
    }
}

/// A random full grid, for irregular regions too.
fn random_solution(shape: &Shape, random: &mut fastrand::Rng) -> Vec<u8> {
    if shape.box_size().is_some() {
        return common::random_solution(shape, random);
    }
    loop {
        let mut cells = vec![0; shape.cell_count()];
        for digit in 1..=shape.side() as u8 {
            cells[random.usize(..shape.cell_count())] = digit;
        }
        if let Some(solution) = reference::solutions(&Puzzle::new(shape.clone(), cells).unwrap(), 1).pop() {
            return solution;
        }
    }
}

/// Keeps a share of a full grid, as givens or as pencilmarks, and sometimes spoils a cell.
fn random_puzzle(shape: &Shape, share: f64, random: &mut fastrand::Rng) -> Puzzle {
    let side = shape.side();
    let mut cells = random_solution(shape, random);
    if random.u8(..4) == 0 {
        cells[random.usize(..side * side)] = random.u8(1..=side as u8);
    }
    if side <= 9 && random.u8(..3) == 0 {
        let mut marks =
            |digit: u8| (0..side).filter(|_| random.f64() > share).fold(1 << (digit - 1), |set, bit| set | 1 << bit);
        return Puzzle::from_pencilmarks(shape.clone(), Vec::from_iter(cells.into_iter().map(&mut marks))).unwrap();
    }
    let givens: Vec<u8> = cells.iter().map(|&digit| if random.f64() < share { digit } else { 0 }).collect();
    let letters = "QWERTYUIOPASDFGHJKLZXCVBNM".get(..side).map(|letters| Symbols::from_alphabet(letters).unwrap());
    let symbols = [Some(Symbols::standard(side)), letters, None][random.usize(..3)].unwrap_or(Symbols::INTEGERS);
    Puzzle::new(shape.clone(), givens).unwrap().with_symbols(symbols).unwrap()
}

#[test]
fn random_puzzles_of_every_shape() {
    let boxes = |rows, columns| Shape::with_boxes(rows, columns).unwrap();
    let regions = |map: &str| Shape::with_regions(map.as_bytes()).unwrap();
    let cases = [
        (boxes(2, 2), 0.25, 100),
        (boxes(2, 3), 0.35, 100),
        (boxes(3, 2), 0.35, 50),
        (regions("AAABBBAABBBCADDDCCDDCCCEDFFFEEFFFEEE"), 0.3, 100),
        (regions("AAABCCCAABBBCCAABBBCCDDDDDDDEFFFFFGEEEFGGGEEEFGGG"), 0.25, 60),
        (boxes(2, 4), 0.4, 40),
        (Shape::CLASSIC, 0.4, 150),
        (boxes(3, 4), 0.5, 10),
        (boxes(4, 4), 0.5, 4),
        (boxes(5, 5), 0.65, 2),
        (boxes(6, 6), 0.8, 2),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let (mut verdicts, mut all_used) = (Vec::new(), BTreeSet::new());
    for (shape, share, count) in cases {
        for _ in 0..count {
            let (verdict, used) = replay(&random_puzzle(&shape, share, &mut random));
            verdicts.push(verdict);
            all_used.extend(used);
        }
    }
    assert!(all_used.contains(&difficulty(Some("direct claiming"))));
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable] {
        assert!(verdicts.iter().filter(|&&verdict| verdict == status).count() > 20, "few were {status}");
    }
}

fn classic(line: &str) -> Puzzle {
    line[..81].parse().unwrap()
}

#[test]
fn full_empty_and_clashing_grids() {
    let full = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
    assert_eq!(replay(&classic(full)), (Status::Unique, BTreeSet::new()));
    assert_eq!(replay(&classic(&full.replacen('1', "2", 1))), (Status::Unsolvable, BTreeSet::new()));
    assert_eq!(replay(&classic(&".".repeat(81))).0, Status::Multiple);
    let no_candidates = Puzzle::from_pencilmarks(Shape::CLASSIC, [0; 81]).unwrap();
    assert_eq!(replay(&no_candidates).0, Status::Unsolvable);
}

/// Up to 15 puzzles of each published rating; between them they need every technique but direct claiming, which on a
/// 9x9 always has a direct pointing beside it.
#[test]
fn rated_puzzles_need_the_technique_that_rates_them() {
    let Some(path) = common::shared("corpora/9x9/minimal_rated.tsv") else { return };
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_by_key(|line| &line[81..]);
    let mut all_used = BTreeSet::new();
    for line in lines.chunk_by(|left, right| left[81..] == right[81..]).flat_map(|group| group.iter().take(15)) {
        let puzzle = classic(line);
        let used = replay_as_rated(&puzzle, Score::BASIC, &Seen::default()).used;
        assert_eq!(
            used.last(),
            Some(&difficulty(
                Rater::new().with_cap(Score::BASIC).rate(&puzzle).unwrap().technique().map(Technique::name)
            )),
            "{line}"
        );
        all_used.extend(used.into_iter().chain(replay(&puzzle).1));
    }
    all_used.insert(difficulty(Some("direct claiming")));
    assert!(all_used.into_iter().eq((0..BASIC).chain([TECHNIQUES.len()])));
}
