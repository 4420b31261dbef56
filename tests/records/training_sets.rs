//! Tables as those who train models keep them, and records that have rules or regions of their own.

use super::*;
use serde_json::{Value, json};

fn in_rows(grid: &str) -> Vec<&str> {
    (0..9).map(|row| &grid[9 * row..][..9]).collect()
}

fn digits(grid: &str) -> Vec<u32> {
    grid.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect()
}

const SHAPES: [fn(&str, &str) -> Value; 8] = [
    |puzzle, solution| json!({"Nr": 1, "Lösung": solution, "Rätsel": puzzle}),
    |puzzle, solution| json!({"grid": in_rows(puzzle), "solved": in_rows(solution)}),
    |puzzle, solution| json!({"text": format!("Q: {puzzle} A: {solution}")}),
    |puzzle, solution| json!({"prompt": format!("Solve: {puzzle}"), "rejected": format!("So {HARD_SOLVED}"), "chosen": format!("So {solution}")}),
    |puzzle, solution| json!({"question": format!("Solve\n{}", in_rows(puzzle).join("\n")), "answer": solution, "meta": {"puzzle": digits(puzzle)}}),
    |puzzle, solution| json!({"inputs": digits(puzzle), "labels": digits(solution), "attention_mask": vec![1; 81]}),
    |puzzle, solution| {
        let says = |role, text: &str| json!({"role": role, "content": format!("Here is one: {text}")});
        json!({"messages": [says("user", HARD), says("assistant", HARD_SOLVED), says("user", puzzle), says("assistant", solution)]})
    },
    |puzzle, solution| {
        let says = |role, text: &str| json!({"role": role, "content": [{"type": "image"}, {"type": "text", "text": format!("See {text}")}]});
        json!({"messages": [says("user", puzzle), says("assistant", solution)]})
    },
];

/// As JSON Lines, as an indented list, by columns, and as CSV.
fn files(rows: &[Value]) -> [String; 4] {
    let column = |key: &String| (key.clone(), rows.iter().map(|row| row[key].clone()).collect::<Value>());
    let by_columns = Value::Object(rows[0].as_object().unwrap().keys().map(column).collect()).to_string();
    let lines = String::from_iter(rows.iter().map(|row| format!("{row}\n")));
    let table = printed(&["convert", "--format", "csv"], &lines);
    [lines, serde_json::to_string_pretty(rows).unwrap(), by_columns, table]
}

#[test]
fn each_row_is_one_record_with_its_solution_and_so_is_each_copy() {
    let puzzles = lines(&assortment(3)[..3]);
    let solutions = printed(&["solve"], &puzzles);
    for shape in SHAPES {
        for file in files(&Vec::from_iter(puzzles.lines().zip(solutions.lines()).map(|(it, key)| shape(it, key)))) {
            assert_eq!(printed(&["convert"], &file), puzzles, "{file}");
            for format in ["text", "jsonl", "csv"] {
                let copies = printed(&["augment", "-n", "2", "--format", format], &file);
                assert!(printed(&["validate"], &copies).contains("6 of 6 stored solutions right"), "{copies}");
            }
        }
    }
}

const KILLER: &str = ".Shape~4x4.~R1C1_1~R2C3_2~R3C2_3.Cage~7~R4C3~R4C4";
const FPUZZLES: &str = r#"{"size": 4, "grid": [[{"value": 1, "given": true}, {}, {}, {}], [{}, {}, {"value": 2, "given": true}, {}],
  [{}, {"value": 3, "given": true}, {}, {}], [{}, {}, {}, {}]],
  "killercage": [{"cells": ["R4C3", "R4C4"], "value": "7"}]
}"#;

#[test]
fn a_notation_may_run_over_lines_alone_or_in_a_column() {
    let expected = printed(&["convert"], KILLER).repeat(2);
    assert!(expected.contains(".Cage~7"));
    let (items, link) = (KILLER.replace('.', "\n."), printed(&["convert", "--format", "fpuzzles"], KILLER));
    let grouped = KILLER.replace("~R3C2_3", "\n.~R3C2_3");
    for text in [&format!("# by Ann{items}"), &grouped, FPUZZLES, link.trim()] {
        let (string, field) = (json!(text).to_string().replace('/', "\\/"), text.replace('"', "\"\""));
        for file in [
            format!("{text}\n\n{text}\n"),
            format!("{text}\n\n{text}\n").replace('\n', "\r\n"),
            format!("id,puzzle\n1,\"{field}\"\n2,\"{field}\"\n"),
            format!("{{\"id\": 1, \"puzzle\": {string}}}\n").repeat(2),
            format!("[{string},\n{string}]"),
        ] {
            for file in [common::run(&["select", "--sample", "9"], &file).stdout, file].iter().rev() {
                assert_eq!(common::run(&["convert"], file).stdout, expected, "{file}");
            }
        }
    }
    assert_eq!(printed(&["convert"], format!("{KILLER}\n{KILLER}\n")), expected);
}

#[test]
fn rules_and_regions_go_through_a_format_or_are_refused_by_it() {
    let folder = Folder::new();
    let jigsaw = "puzzle,regions\n1.....2..3.....4,AAABCABBCCDBCDDD\n";
    let diagonal = "{\"puzzle\": \"1.....2.........\", \"variant\": \"diagonal\"}";
    let names = ["a.txt", "a.csv", "a.jsonl", "a.parquet", "a.arrow", "a.npy", "a.npz"];
    for (input, refused) in [(jigsaw, &["a.npy"][..]), (diagonal, &["a.npy", "a.npz"]), (KILLER, &["a.npy", "a.npz"])] {
        let expected = printed(&["convert"], input);
        for name in names.iter().take(if cfg!(feature = "tables") { 7 } else { 3 }) {
            let written = common::run(&["convert", "-o", &folder.path(name)], input);
            assert_eq!(written.code, if refused.contains(name) { 2 } else { 0 }, "{input} {name}");
            assert!(written.code == 2 || printed(&["convert", &folder.path(name)], "") == expected, "{input} {name}");
        }
        let again = common::run(&["convert"], printed(&["convert", "--format", "grid"], input));
        assert!(again.stdout == expected || again.code > 0, "{input}: {again:?}");
    }
}

#[test]
fn a_plain_puzzle_in_a_notation_is_augmented_as_iss_text() {
    let (text, form) = (printed(&["convert", "--format", "iss"], HARD), printed(&["canon"], HARD));
    let cell = |&digit: &u32| if digit > 0 { json!({"value": digit, "given": true}) } else { json!({}) };
    let grid = Vec::from_iter(digits(HARD).chunks(9).map(|row| Vec::from_iter(row.iter().map(cell))));
    let (object, text) = (json!({"size": 9, "grid": grid}), text.trim());
    for file in [
        text.into(),
        object.to_string(),
        json!({"puzzle": object, "solution": HARD_SOLVED}).to_string(),
        format!("puzzle,solution\n{text},{HARD_SOLVED}\n"),
        format!("puzzle,solution,guess\n{text},{HARD_SOLVED},{HARD_SOLVED}\n"),
    ] {
        for format in ["text", "jsonl", "csv"] {
            let copies = printed(&["augment", "-n", "5", "--format", format], &file);
            assert_eq!((printed(&["canon"], &copies), copies.matches(".~R").count() >= 5), (form.repeat(5), true));
            printed(&["validate"], copies);
        }
    }
    assert!(refusal(&["augment", "-n", "1"], KILLER).contains("only plain Sudoku"));
}

#[test]
fn steps_are_text_in_csv_and_a_list_in_json() {
    let puzzle = &assortment(1)[0];
    let text = column(&printed(&["annotate", "--add", "steps"], puzzle), "steps").remove(0);
    let lines = printed(&["annotate", "--add", "steps", "--format", "jsonl"], puzzle);
    assert_eq!(serde_json::from_str::<Value>(&lines).unwrap()["steps"], json!(Vec::from_iter(text.lines())));
    assert!(text.lines().count() >= puzzle.matches('.').count(), "{text}");
    if cfg!(feature = "tables") {
        let folder = Folder::new();
        printed(&["annotate", "--add", "steps", "-o", &folder.path("a.parquet")], puzzle);
        assert_eq!(printed(&["convert", "--format", "jsonl", &folder.path("a.parquet")], ""), lines);
    }
}

#[test]
fn a_rating_above_the_most_that_is_asked_is_a_bound() {
    let (easy, rated) = (&assortment(1)[0], |flags: &[&str], puzzles: &str| {
        column(&printed(&[&["annotate", "--add", "er"], flags].concat(), puzzles), "er")
    });
    assert_eq!(rated(&["--max", "4.4"], &format!("{easy}\n{HARD}\n")), [&rated(&[], easy)[0], ">4.4"]);
}

#[test]
fn rules_are_heard_in_any_field_that_states_them() {
    for (name, value, status) in [
        ("is_diagonal", json!(true), "unsolvable"),
        ("cage_sums", json!([3, 4]), "invalid"),
        ("instruction", json!("Solve this killer Sudoku."), "invalid"),
        ("instruction", json!("The usual rules apply, with no diagonal constraint."), "unique"),
        ("description", json!("It has diagonal symmetry."), "unique"),
        ("diagonal_symmetry", json!(true), "unique"),
    ] {
        let report = common::run(&["solve", "--format", "csv"], json!({"puzzle": HARD, name: value}).to_string());
        assert_eq!(column(&report.stdout, "status"), [status], "{name}: {value}");
    }
}
