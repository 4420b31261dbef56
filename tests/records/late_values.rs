//! Columns that are empty in the first rows, which give the roles, and not later.

use super::*;
use common::run;
use serde_json::{Value, json};

/// In each format: 300 rows with `early` under this name, and one with `late`.
fn files(folder: &Folder, name: &str, early: Value, late: Value) -> Vec<String> {
    let row = |value: &Value| format!("{}\n", json!({"puzzle": HARD, "solution": HARD_SOLVED, name: value}));
    let mut paths = vec![folder.write("a.jsonl", row(&early).repeat(300) + &row(&late))];
    for name in ["a.csv"].into_iter().chain(cfg!(feature = "tables").then_some("a.parquet")) {
        run(&["convert", &paths[0], "-o", &folder.path(name)], "");
        paths.push(folder.path(name));
    }
    paths
}

#[test]
fn a_late_count_map_or_rule_is_checked() {
    let rows = String::from_iter(('A'..='I').map(|label| label.to_string().repeat(9)));
    for (name, early, late) in [
        ("solutions", json!(null), json!(2)),
        ("regions", json!(null), json!(rows.replacen("AB", "BA", 1))),
        ("extra", json!(null), json!(rows)),
        ("metadata", json!(null), json!({"variant": "killer"})),
        ("metadata", json!({"source": "a"}), json!({"source": "a", "more": {"cages": [[1, 2]]}})),
        ("task", json!("sudoku"), json!("killer_sudoku")),
    ] {
        let folder = Folder::new();
        for path in files(&folder, name, early, late) {
            let verdict = run(&["validate", &path], "");
            assert!(verdict.code == 1 && verdict.stdout.contains(&format!("{path}:30")), "{name}: {verdict:?}");
        }
    }
}

#[test]
fn a_late_grid_is_augmented_too() {
    for (early, late) in
        [(json!("I give up."), json!(format!("It is {HARD_SOLVED}."))), (json!(null), json!(HARD_SOLVED))]
    {
        let folder = Folder::new();
        for path in files(&folder, "response", early, late) {
            let copies = printed(&["augment", "-n", "1", &path], "");
            assert!(printed(&["score"], copies).contains("all,301,1,"), "{path}");
        }
    }
}

#[test]
fn a_late_key_of_json_is_used_or_refused() {
    let with = |name: &str, value: Value| {
        format!("{}\n", json!({"puzzle": HARD})).repeat(300) + &json!({"puzzle": HARD, name: value}).to_string()
    };
    assert!(run(&["validate"], with("solutions", json!(3))).stdout.contains("the stored count is 3"));
    let wrong = json!({"solution": HARD_SOLVED.replace('1', "2")});
    assert!(run(&["validate"], with("meta", wrong)).stdout.contains(":301: the stored solution is wrong"));
    let selected = run(&["select", "--where", "clues>50"], with("clues", json!(99)));
    assert!(selected.code == 1 && selected.stderr.contains(":301: "), "{selected:?}");
    for (name, value) in [("er", json!(9.9)), ("response", json!(HARD_SOLVED))] {
        assert!(refusal(&["augment", "-n", "1"], with(name, value)).contains("the first records lack it"), "{name}");
    }
}

#[test]
#[cfg(feature = "tables")]
fn a_column_too_bulky_for_the_first_look_still_states_its_rule() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    let words = String::from_iter((0..200_000).map(|_| random.alphabetic()));
    let row = json!({"puzzle": HARD, "description": format!("killer {words}")});
    run(&["convert", "-o", &folder.path("a.parquet")], format!("{row}\n"));
    assert_eq!(run(&["solve", &folder.path("a.parquet")], "").stdout, "invalid\n");
}
