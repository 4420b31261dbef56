use super::common::{CLASHING, Folder, HARD, THIRTY_TWO, column, printed, run};
use serde_json::{Value, json};

const EASY: &str = "1243342143122...";
const KILLER: &str = ".Shape~4x4.~R1C1_1~R2C3_2~R3C2_3.Cage~7~R4C3~R4C4.Thermo~R4C3~R4C4";

fn json(flags: &[&str], input: &str) -> Value {
    serde_json::from_str(&run(&[&["stats", "--format", "json"], flags].concat(), input).stdout).unwrap()
}

#[test]
fn each_record_is_counted_once_at_any_thread_count() {
    let turned = String::from_iter(HARD.chars().rev());
    let records = [HARD, HARD, &turned, &turned, THIRTY_TWO, CLASHING, &HARD[1..]].join("\n");
    let expected = json!({
        "records": 7, "repeats": 2, "equivalents": 1, "unclassed": 0,
        "size": {"9x9": 6},
        "status": {"unique": 4, "multiple": 1, "unsolvable": 1, "invalid": 1},
        "clues": {"2": 1, "21": 4, "26": 1},
        "grade": {"diabolical": 4},
    });
    assert_eq!(json(&[], &records), expected);
    let many = super::dataset("easy").repeat(5);
    let found = json(&["-j1"], &many);
    assert_eq!((&found["records"], &found["repeats"]), (&json!(5000), &json!(4000)));
    assert_eq!(found, json(&["-j4"], &many));
    assert_eq!(json(&[], "")["records"], 0);
}

#[test]
fn puzzles_with_the_same_cells_and_other_rules_are_no_repeats() {
    let found = json(&[], &[KILLER, &KILLER.replace("~7~", "~6~"), KILLER].join("\n"));
    assert_eq!([&found["repeats"], &found["equivalents"], &found["unclassed"]], [1, 0, 3]);
    assert_eq!(found["size"], json!({"4x4, under further rules": 3}));
}

#[test]
fn a_table_and_the_text_hold_the_same_counts() {
    let records = [EASY, HARD, HARD].join("\n");
    let table = printed(&["stats", "--mixed", "--format", "csv"], &records);
    assert_eq!(column(&table, "statistic")[..2], ["records", "repeats"]);
    assert!(table.contains("\nrepeats,,1\n") && table.contains("\ngrade,diabolical,2\n"), "{table}");
    let text = printed(&["stats", "--mixed"], &records);
    let rows = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace().take(2)).join(" ")));
    assert!(rows.ends_with(&["clues puzzles", "13 1", "... 0", "21 2"].map(String::from)), "{text}");
}

#[cfg(unix)]
#[test]
fn the_data_card_has_charts_and_examples_and_keeps_a_name_as_text() {
    let folder = Folder::new();
    let file = folder.write("<script>.txt", [HARD, EASY].join("\n"));
    printed(&["stats", "--mixed", &file, "-o", &folder.path("card.html")], "");
    let card = folder.read("card.html");
    assert!(!card.contains("<script") && card.contains("&lt;script&gt;.txt:2"));
    assert!(card.contains("<title>21 clues: 1</title>") && card.matches("<figure>").count() == 2);
    assert!(card.find("easy, from").unwrap() < card.find("diabolical, from").unwrap());
}
