//! Puzzles with further rules, through the command.

mod common;

use common::{Folder, column, printed, refusal, run, shared};

const THERMOMETER: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn public_puzzles_are_unique_with_their_solutions_and_survive_both_formats() {
    let Some(folder) = shared("variants") else { return };
    let under_flags = ["diagonal", "windoku", "antiking", "antiknight", "nonconsecutive"];
    let under_flags = under_flags.map(|rule| (format!("{rule}.csv"), vec!["--rules", rule]));
    let with_own = ["killer_daily.tsv", "kropki.tsv", "killer_hard.tsv", "lines.tsv", "mixed.tsv", "small.jsonl"];
    for (name, flags) in under_flags.into_iter().chain(with_own.map(|name| (name.into(), Vec::new()))) {
        // These take a second each.
        let text = std::fs::read_to_string(folder.join(&name)).unwrap();
        let text = Vec::from_iter(text.lines().filter(|line| !line.starts_with("MATHEMAGIC"))).join("\n");
        printed(&[&["validate"], &flags[..]].concat(), &text);
        let solutions = printed(&[&["solve"], &flags[..]].concat(), &text);
        assert!(name.ends_with("jsonl") || solutions.lines().all(|solution| text.contains(solution)), "{name}");
        for format in ["iss", "fpuzzles"] {
            let written = printed(&[&["convert", "--format", format], &flags[..]].concat(), &text);
            assert!(printed(&["solve"], written) == solutions, "{name} as {format}");
        }
    }
}

#[test]
fn a_stored_solution_must_obey_every_rule() {
    let check = |solution: &str| {
        run(&["validate"], format!("puzzle,solution\n{THERMOMETER}.~R2C1_3~R2C3_1~R3C1_2~R3C2_1,{solution}\n")).code
    };
    assert_eq!([check("1234341221434321"), check("1243341221434321")], [0, 1]);
}

#[test]
fn counts_and_lists_obey_the_rules() {
    // One of the 24 orders of the first row is left of the 288 grids.
    assert_eq!(printed(&["count"], THERMOMETER), "12\n");
    assert!(printed(&["enumerate"], THERMOMETER).lines().map(|grid| &grid[..4]).eq(["1234"; 12]));
    assert_eq!(printed(&["count", "--rules", "diagonal"], ".".repeat(16)), "48\n");
}

#[test]
fn generated_puzzles_need_their_rules() {
    for rules in ["diagonal", "windoku,antiking", "antiknight", "disjoint", "nonconsecutive"] {
        let puzzles = printed(&["generate", "-n", "2", "--seed", "1", "--rules", rules, "--format", "csv"], "");
        printed(&["validate", "--minimal"], &puzzles);
        let cells = printed(&["generate", "-n", "2", "--seed", "1", "--rules", rules], "");
        printed(&["validate", "--minimal", "--rules", rules], &cells);
    }
    for rules in ["killer", "jigsaw", "killer,diagonal", "killer,jigsaw"] {
        for size in ["6", "9"] {
            let puzzles = printed(&["generate", "-n", "2", "--seed", "1", "--size", size, "--rules", rules], "");
            assert_eq!(puzzles.contains(".Cage~"), rules.contains("killer"));
            assert_eq!(puzzles.contains(".Jigsaw~"), rules.contains("jigsaw"));
            printed(&["validate"], puzzles);
        }
    }
}

#[test]
fn steps_name_their_rule_and_end_in_the_solution() {
    let killers = printed(&words("generate -n 3 --seed 2 --rules killer"), "");
    for (killer, solution) in killers.lines().zip(printed(&["solve"], &killers).lines()) {
        let steps = printed(&words("explain --path --format jsonl"), killer);
        assert!(steps.contains("killer cage"), "{steps}");
        for step in steps.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
            let is_right = |mark: &serde_json::Value| {
                let cell = mark["cell"].as_str().unwrap().as_bytes();
                mark["digit"] == solution[usize::from(9 * (cell[1] - b'1') + cell[3] - b'1')..][..1]
            };
            assert!(step["placement"].is_null() || is_right(&step["placement"]), "{step}");
            assert!(!step["eliminations"].as_array().unwrap().iter().any(is_right), "{step}");
        }
    }
}

#[test]
fn rules_travel_through_tables_and_jobs() {
    let (folder, killers) = (Folder::new(), printed(&words("generate -n 4 --seed 3 --size 6 --rules killer"), ""));
    let solutions = printed(&["solve"], &killers);
    for name in ["a.csv", "a.jsonl"].into_iter().chain(cfg!(feature = "tables").then_some("a.parquet")) {
        printed(&["annotate", "--add", "status", "-o", &folder.path(name)], &killers);
        assert_eq!(printed(&["solve", &folder.path(name)], ""), solutions, "{name}");
    }
    assert_eq!(printed(&words("select --where status=unique"), &killers), killers);
    let minimal = printed(&["minimize"], format!("{THERMOMETER}.~R1C1_1~R2C1_3~R2C3_1~R3C2_1~R3C3_4"));
    assert_eq!(column(&printed(&words("solve --format csv"), &minimal), "solution"), ["1234341221434321"]);
    printed(&["validate", "--minimal"], minimal);
}

#[test]
fn what_is_right_only_for_plain_rules_is_refused_by_name() {
    let puzzle = format!("{THERMOMETER}.~R2C1_3~R2C3_1~R3C1_2~R3C2_1");
    for command in ["canon", "dedup", "augment -n 1", "rate", "unavoidable", "neighbours", "scan --clues 4"] {
        let refused = run(&words(command), &puzzle);
        assert!(refused.code != 0 && refused.stderr.contains("thermometer"), "{command}: {refused:?}");
    }
    assert!(refusal(&words("solve --rules sandwich"), "").contains("antiknight"));
    assert!(run(&["solve"], ".Shape~4x4.Dutch~R1C1").stderr.contains("Dutch"));
}

#[test]
fn a_converted_table_states_what_the_flags_did() {
    let map = "AAABCABBCCDBCDDD";
    for flags in ["--size 9 --rules diagonal,antiking", "--size 6 --rules diagonal", &format!("--regions {map}")] {
        let with = |command: &str, input: &str| run(&words(&format!("{command} {flags}")), input);
        let made = with("generate -n 3 --seed 1", "");
        let (folder, solutions) = (Folder::new(), with("solve", &made.stdout).stdout);
        assert_ne!(run(&["solve"], &made.stdout).stdout, solutions);
        let binary = ["parquet", "arrow", "npz"].into_iter().filter(|_| cfg!(feature = "tables"));
        for path in ["csv", "tsv", "jsonl", "json"].into_iter().chain(binary).map(|it| folder.path(&format!("a.{it}")))
        {
            assert_eq!(with(&format!("convert -o {path}"), &made.stdout).code, 0);
            assert_eq!(printed(&["solve", &path], ""), solutions, "{path} {flags}");
        }
        assert_eq!(printed(&["solve"], with("convert --format csv", &folder.read("a.csv")).stdout), solutions);
    }
    let both = printed(&words("convert --rules diagonal --format csv"), "puzzle,rules\n1...............,antiking\n");
    assert_eq!(both, "puzzle,rules,rules_2\n1...............,antiking,diagonal\n");
    let tall = printed(&words("convert --box 3x2 --format csv"), format!("{:.<36}", 1));
    assert!(run(&["solve"], tall).stderr.contains("--box 3x2"));
    if cfg!(feature = "tables") {
        let folder = Folder::new();
        let args = ["convert", "--regions", map, "-o", &folder.path("a.npy")];
        assert!(refusal(&args, "1...............").contains(".npz") && folder.names().is_empty());
    }
}

#[test]
fn a_flag_reaches_the_last_row_of_a_converted_table() {
    let rows = format!("{:.<16},diagonal,,\n", 1).repeat(5000) + &format!("{:.<16},,,\n", 1);
    let table =
        printed(&words("convert --rules diagonal --format csv"), format!("puzzle,rules,variant,ruleset\n{rows}"));
    assert_eq!(printed(&["count"], table), "12\n".repeat(5001));
    let sizes = format!("{:.<81}\n", 1).repeat(5000) + &format!("{:.<36}\n", 1);
    let table = printed(&words("convert --mixed --box 3x2 --format csv"), sizes);
    assert_eq!(column(&table, "box_rows")[4999..], ["", "3"]);
}

#[test]
fn a_report_keeps_the_regions_that_stand_beside_the_puzzles() {
    let table = printed(&words("generate -n 3 --seed 1 --regions AAABCABBCCDBCDDD --format csv"), "");
    let folder = Folder::new();
    printed(&["validate", "--report", &folder.path("report.csv")], &table);
    let reports = ["solve", "count", "rate"].map(|command| printed(&[command, "--format", "csv"], &table));
    for report in reports.into_iter().chain([folder.read("report.csv")]) {
        assert_eq!(column(&report, "regions"), column(&table, "regions"));
        assert_eq!(Vec::from_iter(printed(&["solve"], report).lines()), column(&table, "solution"));
    }
}

#[test]
fn lines_of_one_rule_each_are_joined_only_if_they_agree() {
    assert_eq!(printed(&["count"], ".Shape~4x4\n.Thermo~R1C1~R1C2~R1C3~R1C4\n"), "12\n");
    let rivals = ".Cage~3~R1C1~R1C2\n.Cage~3~R1C1~R2C1\n";
    assert!(refusal(&["solve"], rivals).contains("--input-format line"));
    assert_eq!(printed(&words("solve --input-format line"), rivals), "multiple\nmultiple\n");
    assert_eq!(printed(&["solve"], format!("{rivals}\n{rivals}")), "unsolvable\nunsolvable\n");
}

#[test]
fn a_field_names_its_rule_in_full_width_letters_too() {
    let count = |rule: &str| run(&["count"], format!("puzzle,rules\n{:.<16},{rule}\n", 1)).stdout;
    assert_eq!(
        ["classic", "diagonal", "ｄｉａｇｏｎａｌ", "Fortress", "quadruples"].map(count),
        ["72\n", "12\n", "12\n", "invalid\n", "invalid\n"]
    );
}
