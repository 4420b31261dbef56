//! `lanedoku explain`, and what bounds an explanation.

mod common;

use common::{command, run};
use lanedoku::logic::{StepKind, explain};
use lanedoku::{Puzzle, Status, check, picture};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const SEVERAL: &str = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";
const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const EASY: &str = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn last_line(text: &str) -> &str {
    text.trim_end().lines().last().unwrap()
}

#[test]
fn a_puzzle_with_several_solutions_shows_two_however_it_is_written() {
    let cells: Vec<String> = SEVERAL.chars().map(|cell| cell.to_string().replace('.', "␣")).collect();
    let pasted: String = cells.chunks(9).map(|row| row.join("\t") + "\n").collect();
    let letters: String =
        SEVERAL.bytes().map(|cell| if cell == b'.' { '.' } else { (cell - b'1' + b'A').into() }).collect();
    for (input, first_symbol) in [(SEVERAL, b'1'), (&pasted, b'1'), (&letters, b'A')] {
        let told = run(&["explain"], input);
        assert_eq!(told.code, 0, "{told:?}");
        let first_step =
            format!("  1. r3c2 = {0}: the only cell in box 1 that can take {0} (", char::from(first_symbol));
        assert!(told.stdout.contains(&first_step), "{}", told.stdout);
        let [first, second] = ["solution 1: ", "solution 2: "].map(|label| {
            let line = told.stdout.lines().find_map(|line| line.strip_prefix(label)).unwrap();
            let solution = Vec::from_iter(line.bytes().map(|symbol| symbol - first_symbol + 1));
            check(&SEVERAL.parse().unwrap(), &solution).unwrap();
            solution
        });
        let named =
            last_line(&told.stdout).strip_prefix("conclusion: the solution is not unique; two differ in ").unwrap();
        for cell in 0..81 {
            assert_eq!(named.contains(&format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)), first[cell] != second[cell]);
        }
    }
}

#[test]
fn text_has_a_line_for_each_step_and_ends_with_the_verdict() {
    let told = run(&["explain", HARD], "");
    let steps: Vec<String> = explain(&HARD.parse().unwrap()).map(|step| step.to_string()).collect();
    let lines = told
        .stdout
        .lines()
        .filter_map(|line| line.split_once(". ").filter(|(number, _)| number.trim().parse::<u32>().is_ok()));
    assert!(lines.map(|(_, step)| step.trim()).chain([last_line(&told.stdout)]).eq(&steps));
    assert!(last_line(&told.stdout).starts_with("conclusion: the solution is unique"));
}

#[test]
fn every_record_gets_a_conclusion_in_order() {
    let clash = EASY.replacen('.', "4", 1);
    let told = run(&["explain", "--format", "jsonl"], [EASY, &EASY[1..], SEVERAL, &clash].join("\n"));
    let steps = objects(&told.stdout);
    let conclusions = steps.iter().filter(|step| step["kind"] == "conclusion");
    let verdicts =
        conclusions.map(|step| json!([step["line"], step["status"], step["solutions"].as_array().unwrap().len()]));
    assert_eq!(
        Value::from_iter(verdicts),
        json!([[1, "unique", 1], [2, "invalid", 0], [3, "multiple", 2], [4, "unsolvable", 0]])
    );
    assert_eq!(steps[steps.len() - 2]["reason"], "digit 4 is in both r1c1 and r1c4 of row 1");
    assert!(told.code == 1 && told.stderr.starts_with("<stdin>:2: "), "{}", told.stderr);
}

#[test]
fn json_steps_name_their_cells_and_digits() {
    let steps = objects(&run(&["explain", "--format", "jsonl"], SEVERAL).stdout);
    let expected = json!({
        "file": "<stdin>", "line": 1, "step": 1, "kind": "deduction", "depth": 0, "technique": "hidden single in a box",
        "placement": {"cell": "r3c2", "digit": "1"}, "eliminations": [], "reason": "the only cell in box 1 that can take 1",
        "rating": 1.2, "chain": null, "details": [],
    });
    assert_eq!(steps[0], expected);
    let pointing = steps.iter().find(|step| step["technique"] == "pointing").unwrap();
    assert_eq!(pointing["eliminations"], json!([{"cell": "r1c7", "digit": "6"}]));
}

#[test]
fn the_budget_bounds_the_guesses() {
    let puzzle: Puzzle = HARD.parse().unwrap();
    let run_with = |budget| {
        let mut explanation = explain(&puzzle).with_max_guesses(budget);
        let guesses = explanation.by_ref().filter(|step| step.kind() == StepKind::Guess).count() as u64;
        (guesses, explanation.status())
    };
    let (needed, _) = run_with(u64::MAX);
    let expected = [(0, Status::Undecided), (needed - 1, Status::Undecided), (needed, Status::Unique)];
    assert_eq!([0, needed - 1, needed].map(run_with), expected);

    let told = run(&["explain", "--max-guesses", "2", HARD], "");
    assert!(told.code == 1 && told.stderr.contains(":1: undecided after 2 guesses"), "{}", told.stderr);
    assert!(last_line(&told.stdout).starts_with("conclusion: undecided"));
}

/// Fifteen cells of a row share fourteen digits. No technique sees that, and guessing takes billions of steps to.
#[test]
fn an_endless_explanation_is_streamed() {
    let marks = (0..625).map(|cell| (1 << if cell < 15 { 14 } else { 25 }) - 1);
    let puzzle = Puzzle::from_pencilmarks(lanedoku::Shape::with_side(25).unwrap(), Vec::from_iter(marks)).unwrap();
    assert_eq!(explain(&puzzle).with_cap(lanedoku::logic::Score::BASIC).take(2_000).count(), 2_000);
    for flags in [&[][..], &["--record", "1"]] {
        let mut child = command()
            .args(["explain", "--max", "4.4", "--box", "5x5", &puzzle.to_string()])
            .args(flags)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(100).count(), 100);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn long_output_is_the_same_at_any_thread_count() {
    let input = format!("{EASY}\n{SEVERAL}\n").repeat(1_100);
    let [one, three] = ["1", "3"].map(|threads| run(&["explain", "--max", "4.4", "-j", threads], &input).stdout);
    assert!(one == three && one.matches("\nconclusion: ").count() == 2_200);
}

#[test]
fn the_page_is_for_one_record() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steps.html");
    let html = |flags: &[&str]| {
        run(&[&["explain", "--html", path.to_str().unwrap()], flags].concat(), [EASY, SEVERAL, &EASY[1..]].join("\n"))
    };

    let refused = html(&[]);
    assert!(refused.code == 2 && refused.stderr.contains("--record N"), "{refused:?}");
    assert_eq!(html(&["--record", "3"]).code, 1);
    assert!(!path.exists());

    let told = html(&["--record", "2"]);
    assert!(told.code == 0 && told.stdout.starts_with("# <stdin>:2\n"));
    let mut expected = Vec::new();
    picture::write_html(explain(&SEVERAL.parse().unwrap()), &mut expected).unwrap();
    assert!(std::fs::read(&path).unwrap() == expected);
    assert_eq!(run(&["explain", "--html", "-", EASY], "").code, 2);
}
