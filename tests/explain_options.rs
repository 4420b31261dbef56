//! `lanedoku explain` with `--full`, `--max`, `--path`, `--next` and `--repair`.

mod common;

use common::run;
use lanedoku::logic::{Score, Step, StepKind, Technique, explain};
use lanedoku::{Puzzle, Shape, Status, Stop, check, reference};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const SEVERAL: &str = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";
const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const CHAINED: &str = ".3.....6.....42..56.2.5...17...8..4.......7.2.....5.....6.....85...17...1.3....7.";
/// From the Patterns Game. Its first cell takes a chain with chains inside.
const NESTED: &str = "..1.2.3.....4....56....7...1..2..8...2..8..9...8..5..3...6....47....2.....9.3.1..";
const WRONG: &str = "4.1.528..2.6...1.........7997......86...15...3..8.7....2..6.......3...9......47..";

fn objects(flags: &[&str], input: &str) -> Vec<Value> {
    let told = run(&[&["explain", "--format", "jsonl"], flags].concat(), input);
    assert_eq!(told.code, 0, "{}", told.stderr);
    told.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn kinds(steps: &[Value]) -> Vec<&str> {
    steps.iter().map(|step| step["kind"].as_str().unwrap()).collect()
}

#[test]
fn text_gives_each_chain_below_its_step() {
    let told = run(&["explain", "--full", CHAINED], "").stdout;
    let steps = Vec::from_iter(explain(&CHAINED.parse().unwrap()).with_cap(Score::MAX));
    let (number, step) = (1..).zip(&steps).find(|(_, step)| step.chain().is_some()).unwrap();
    assert!(told.contains(&format!("{number:3}. {}\n", format!("{step:#}").replace("\n", "\n     "))), "{told}");
    assert!(!step.to_string().contains('\n') && !told.contains("guess"));
}

#[test]
fn json_carries_the_chain_as_data() {
    let steps = Vec::from_iter(explain(&NESTED.parse().unwrap()).with_cap(Score::MAX).until_next_cell());
    let objects = objects(&["--full", "--next"], NESTED);
    assert!(objects.len() == steps.len() && steps.iter().flat_map(Step::nested).any(|inner| inner.chain().is_some()));
    for (object, step) in objects.iter().zip(&steps) {
        assert_eq!(object["details"], json!(step.details()));
        assert_same_chain(object, step);
    }
}

fn assert_same_chain(object: &Value, step: &Step) {
    assert_eq!((&object["rating"], &object["reason"]), (&json!(step.score().map(Score::value)), &json!(step.reason())));
    let Some(chain) = step.chain() else { return assert!(object["chain"].is_null()) };
    let written = |name: &str| object["chain"][name].as_array().unwrap();
    assert_eq!(object["chain"]["kind"], chain.kind().name());
    assert_eq!((written("links").len(), written("nested").len()), (chain.links().len(), step.nested().len()));
    for (object, link) in written("links").iter().zip(chain.links()) {
        let (cell, digit) = link.candidate();
        let fields = ["cell", "digit", "holds", "parents", "cause"].map(|name| &object[name]);
        let expected = json!([cell.to_string(), digit.to_string(), link.holds(), link.parents(), link.cause().name()]);
        assert_eq!(json!(fields), expected);
        assert_eq!(object["unit"].is_string(), object["cause"] == "unit");
        assert_eq!(object["nested"].is_number(), object["cause"] == "nested");
    }
    written("nested").iter().zip(step.nested()).for_each(|(object, inner)| assert_same_chain(object, inner));
}

#[test]
fn a_cap_bounds_the_steps_and_leaves_the_rest_to_guesses() {
    let steps = objects(&["--max", "2"], CHAINED);
    assert!(steps.iter().all(|step| step["rating"].as_f64() <= Some(2.0)) && kinds(&steps).contains(&"guess"));
    assert_eq!(run(&["explain", "--max", "8.5", CHAINED], "").stdout, run(&["explain", CHAINED], "").stdout);
    for flags in [["--max", "hard"], ["--max=7", "--full"], ["--repair", "--next"]] {
        assert_eq!(run(&[&["explain", CHAINED], &flags[..]].concat(), "").code, 2, "{flags:?}");
    }
}

#[test]
fn the_summary_tells_of_harder_techniques_after_a_guess() {
    let tells = |flags: &[&str]| run(&[&["explain"], flags].concat(), "").stderr.contains("--full");
    assert!(tells(&[HARD]) && tells(&["--record", "1", HARD]) && !tells(&[CHAINED]));
    assert!(!tells(&["--max", "3", CHAINED]) && !tells(&["--next", CHAINED]));
}

#[test]
fn a_path_fills_the_grid_without_a_wrong_turn() {
    let mut random = fastrand::Rng::with_seed(3);
    let shapes = [(Shape::with_boxes(2, 3).unwrap(), 0.3), (Shape::CLASSIC, 0.35)];
    let drawn = shapes.iter().cycle().take(60).map(|(shape, share)| common::random_puzzle(shape, *share, &mut random));
    for puzzle in [HARD, SEVERAL, WRONG].map(|line| line.parse::<Puzzle>().unwrap()).into_iter().chain(drawn) {
        let (mut path, mut cells, mut guesses) = (explain(&puzzle).path_only(), puzzle.cells().to_vec(), 0);
        let solutions = reference::solutions(&puzzle, 2).len();
        for step in &mut path {
            guesses += usize::from(step.kind() == StepKind::Guess);
            assert!(step.kind() == StepKind::Conclusion || step.depth() == guesses);
            assert!(step.kind() != StepKind::Backtrack && (step.kind() != StepKind::Contradiction || solutions == 0));
            if let Some((cell, digit)) = step.placement() {
                assert_eq!(std::mem::replace(&mut cells[cell.row * puzzle.shape().side() + cell.column], digit), 0);
            }
        }
        assert_eq!(path.status(), [Status::Unsolvable, Status::Unique, Status::Multiple][solutions], "{puzzle}");
        assert!(if solutions == 0 {
            guesses == 0
        } else {
            check(&puzzle, &cells).is_ok() && path.solutions() == [cells]
        });
    }
    let steps = objects(&["--path"], HARD);
    assert!(kinds(&steps).ends_with(&["solution", "conclusion"]) && !kinds(&steps).contains(&"backtrack"));
    assert_eq!(steps.last().unwrap()["reason"], "the solution is unique, as a search shows");
}

#[test]
fn hints_lead_to_the_solution_one_cell_at_a_time() {
    let mut grid = CHAINED.as_bytes().to_vec();
    let solution = &reference::solutions(&CHAINED.parse().unwrap(), 1)[0];
    let mut seen = Vec::new();
    while grid.contains(&b'.') {
        let mut hint =
            explain(&str::from_utf8(&grid).unwrap().parse().unwrap()).with_cap(Score::BASIC).until_next_cell();
        let steps = Vec::from_iter(&mut hint);
        let (last, earlier) = steps.split_last().unwrap();
        let (cell, digit) = last.placement().unwrap();
        assert!(earlier.iter().all(|step| step.placement().is_none()) && hint.status() == Status::Unique);
        assert_eq!(digit, solution[cell.row * 9 + cell.column]);
        grid[cell.row * 9 + cell.column] = b'0' + digit;
        seen.push((last.kind(), earlier.is_empty()));
    }
    assert!(seen.iter().any(|hint| hint.0 == StepKind::Guess) && seen.iter().any(|hint| !hint.1));
}

#[test]
fn a_hint_gives_nothing_else_away_and_tells_of_a_mistake() {
    let told = run(&["explain", "--next", SEVERAL], "");
    assert!(told.code == 0 && !told.stdout.contains("solution"));
    assert!(
        told.stdout
            .trim_end()
            .ends_with("1. r3c2 = 1: the only cell in box 1 that can take 1 (hidden single in a box)")
    );
    let steps = objects(&["--next"], &[HARD, WRONG].join("\n"));
    assert_eq!((kinds(&steps), &steps[1]["status"]), (vec!["guess", "conclusion"], &json!("unsolvable")));
}

#[test]
fn a_stop_ends_a_long_step() {
    let asked = AtomicU32::new(0);
    let stop = Stop::when(move || asked.fetch_add(1, Relaxed) > 20);
    let mut explanation = explain(&HARD.parse().unwrap()).with_cap(Score::MAX).with_stop(stop);
    let steps = Vec::from_iter(explanation.by_ref().map(|step| step.to_string()));
    assert!(steps.len() < 10, "it is asked within a step too");
    assert_eq!(steps.last().unwrap(), "conclusion: undecided, since it was stopped");
    assert_eq!(explanation.status(), Status::Undecided);
}

#[test]
fn each_repair_is_worded_and_makes_the_puzzle_unique() {
    let several = include_str!("../datasets/multiple.txt").lines().next().unwrap();
    let marks =
        Puzzle::from_pencilmarks(Shape::with_side(4).unwrap(), [1, 2, 4, 8, 4, 8, 1, 2, 10, 1, 10, 4, 10, 4, 10, 1]);
    let cases = [
        (WRONG, "unsolvable", "remove the"),
        (several, "multiple", "add"),
        (&marks.unwrap().to_string(), "multiple", "rule out"),
    ];
    for (input, status, verb) in cases {
        let boxes = if verb == "rule out" { "--box=2x2" } else { "--box=3x3" };
        let [record] = &objects(&["--repair", boxes], input)[..] else { panic!("one object for each record") };
        let text = run(&["explain", "--repair", boxes], input).stdout;
        let repairs = record["repairs"].as_array().unwrap();
        assert!(record["status"] == status && text.contains(&format!("\n{status}: ")) && text.contains(verb), "{text}");
        assert_eq!(text.matches("\n  ").count(), repairs.len());
        let repaired =
            String::from_iter(repairs.iter().map(|repair| format!("{}\n", repair["puzzle"].as_str().unwrap())));
        assert_eq!(run(&["count", boxes], &repaired).stdout, "1\n".repeat(repairs.len()));
        for (repair, line) in repairs.iter().zip(repaired.lines()) {
            let changes = Vec::from_iter(input.chars().zip(line.chars()).filter(|(from, to)| from != to));
            let symbol = |name: &str| repair[name].as_str().map_or('.', |digit| digit.parse().unwrap());
            assert_eq!(changes, [(symbol("from"), symbol("to"))]);
            assert!(text.contains(&format!("\n  {}\n", repair["text"].as_str().unwrap())));
        }
    }
}

#[test]
fn records_that_no_repair_helps_say_why() {
    let told =
        run(&["explain", "--repair"], [HARD, &HARD[1..], &".".repeat(81), &HARD.replacen('.', "8", 1)].join("\n"));
    let verdicts = Vec::from_iter(told.stdout.lines().filter(|line| line.starts_with(char::is_alphabetic)));
    assert_eq!(verdicts[0], "unique: the puzzle has exactly one solution, and needs no repair");
    assert!(verdicts[1].starts_with("invalid: ") && told.code == 1 && told.stderr.starts_with("<stdin>:2: "));
    assert_eq!(
        verdicts[2],
        "multiple: the puzzle has several solutions; no change to a single clue gives it exactly one"
    );
    assert!(verdicts[3].contains("digit 8 is in both r1c1 and r1c2") && told.stdout.contains("remove the 8 in r1c2"));
}

#[test]
fn the_manual_lists_every_technique_in_order() {
    let (_, table) = include_str!("../docs/explain.md").split_once("| rating | technique | what it sees |").unwrap();
    let rows = table.lines().skip(2).take_while(|line| !line.is_empty()).map(|row| Vec::from_iter(row.split(" | ")));
    let listed = Vec::from_iter(
        rows.map(|row| format!("{} {}", row[0].split(' ').nth(1).unwrap().trim_end_matches('*'), row[1])),
    );
    assert_eq!(listed, Vec::from_iter(Technique::ALL.iter().map(|each| format!("{} {each}", each.lowest_score()))));
}
