use super::*;

#[test]
fn fields_come_through_with_their_quoting() {
    let rows = [
        format!("007,\"{HARD}\",\"two\nlines, \"\"quoted\"\"\""),
        format!("-1,{THIRTY_TWO}, padded "),
        "3,nonsense,".to_owned(),
    ];
    let run = common::run(&["annotate", "--add", "status,n=solutions"], format!("id,quiz,note\n{}\n", rows.join("\n")));
    let expected =
        format!("id,quiz,note,status,n\n{},unique,1\n{},multiple,32\n{},invalid,\n", rows[0], rows[1], rows[2]);
    assert_eq!((run.code, run.stdout), (1, expected));
    assert!(run.stderr.contains("<stdin>:5:"), "{}", run.stderr);
}

#[test]
fn fields_are_translated_between_formats() {
    let json = format!("{{\"id\": 1.50, \"puzzle\": \"{HARD}\", \"tags\": [\"a\", null], \"by\": \"=1+1\"}}\n");
    let as_csv = printed(&["annotate", "--add", "clues"], &json);
    assert_eq!(as_csv, format!("id,puzzle,tags,by,clues\n1.50,{HARD},\"[\"\"a\"\", null]\",'=1+1,21\n"));
    let as_json = printed(&["annotate", "--add", "clues,minimal", "--format", "jsonl"], &json);
    let expected = format!("{{\"id\":1.50,\"puzzle\":\"{HARD}\",\"tags\":[\"a\", null],\"by\":\"=1+1\",");
    assert_eq!(as_json, expected + "\"clues\":21,\"minimal\":true}\n");
    let semicolons = printed(&["annotate", "--add", "clues"], format!("x;puzzle\n1,5;{HARD}\n"));
    assert_eq!(semicolons, format!("x,puzzle,clues\n\"1,5\",{HARD},21\n"));
    assert_eq!(
        printed(&["annotate", "--add", "clues", "--format", "tsv"], HARD),
        format!("puzzle\tclues\n{HARD}\t21\n")
    );
}

#[test]
fn a_late_key_is_kept_in_json_and_refused_in_csv() {
    let json = format!("{{\"puzzle\":\"{HARD}\"}}\n").repeat(3000) + &format!("{{\"puzzle\":\"{HARD}\",\"late\":1}}\n");
    assert!(
        printed(&["annotate", "--add", "clues", "--format", "jsonl"], &json).ends_with("\"late\":1,\"clues\":21}\n")
    );
    let message = refusal(&["annotate", "--add", "clues"], &json);
    assert!(message.contains(":3001:") && message.contains("--format jsonl"), "{message}");
}

#[test]
fn bad_names_are_refused_before_any_work() {
    assert!(refusal(&["annotate", "--add", "ratin"], HARD).contains("solution_canon"));
    let stored = format!("puzzle,solution\n{HARD},{HARD_SOLVED}\n");
    for add in ["solution", "clues,clues", "puzzle=clues"] {
        let run = common::run(&["annotate", "--add", add], &stored);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""));
        assert!(run.stderr.contains("NEW="), "{}", run.stderr);
    }
    assert_eq!(column(&printed(&["annotate", "--add", "ours=solution"], &stored), "ours"), [HARD_SOLVED]);
}

#[test]
fn an_empty_input_gives_a_header() {
    assert_eq!(printed(&["annotate", "--add", "status"], ""), "puzzle,status\n");
}

#[test]
fn the_limit_and_the_budget_reach_the_measures() {
    let count =
        |limit| column(&printed(&["annotate", "--add", "solutions", "--limit", limit], THIRTY_TWO), "solutions");
    assert_eq!([count("1"), count("10"), count("1000")].concat(), ["1+", "10+", "32"]);
    let run = common::run(&["annotate", "--add", "status,solution,minimal", "--max-guesses", "1"], HARD);
    assert!(run.code == 1 && run.stdout.ends_with(",undecided,,\n") && run.stderr.contains("--max-guesses"), "{run:?}");
}

#[test]
fn every_measure_is_in_the_help_and_empty_for_an_invalid_record() {
    let (help, all) = (printed(&["annotate", "--help"], ""), lanedoku::measures::Measure::all());
    let names = Vec::from_iter(all.iter().map(|measure| measure.name()));
    let easy = &assortment(1)[0];
    let table = common::run(&["annotate", "--add", &names.join(",")], format!("{easy}\n{}\n", &easy[1..])).stdout;
    for name in names {
        assert!(help.contains(&format!("  {name} ")), "{name}");
        let values = column(&table, name);
        assert!(!values[0].is_empty() && (values[1].is_empty() || name == "status"), "{name}: {values:?}");
    }
}

/// Checks the measures of a file against the commands that compute the same.
fn agrees_with_the_commands(file: &str, is_ordinary: bool) {
    let output = |args: &[&str]| common::run(&[args, &[file]].concat(), "").stdout;
    let add = "m1=status,m2=solution,m3=clues,m4=solutions,m5=canon,m6=solution_canon,m7=automorphisms,m8=grade";
    let args = ["annotate", "--add", add, "--limit", "50", file];
    let table = common::run(&[&args[..], &["-j", "1"]].concat(), "").stdout;
    assert_eq!(common::run(&[&args[..], &["-j", "7"]].concat(), "").stdout, table, "{file}");
    assert_eq!(over_shards(&args, 3), table, "{file}");
    let report = output(&["solve", "--format", "csv"]);
    for (ours, theirs) in [("m1", "status"), ("m2", "solution"), ("m3", "clues")] {
        assert_eq!(column(&table, ours), column(&report, theirs), "{file}: {theirs}");
    }
    let words = |text: &str, index: usize, keep: fn(&str) -> bool| -> Vec<String> {
        text.lines().map(|line| line.split('\t').nth(index).filter(|word| keep(word)).unwrap_or("").into()).collect()
    };
    let counts = output(&["count", "--limit", "50"]);
    assert_eq!(column(&table, "m4"), words(&counts, 0, |word| word != "invalid"), "{file}");
    if is_ordinary {
        let forms = output(&["canon", "--automorphisms"]);
        assert_eq!(column(&table, "m5"), words(&forms, 0, |word| word.len() == 81), "{file}");
        assert_eq!(column(&table, "m7"), words(&forms, 1, |_| true), "{file}");
        assert_eq!(
            column(&table, "m6"),
            words(&output(&["canon", "--solution"]), 0, |word| word.len() == 81),
            "{file}"
        );
    }
}

/// Checks `er` and `technique` against `rate`, wherever that has a number under a cap.
fn agrees_with_rate(file: &str) {
    let rated = common::run(&["rate", "--max", "7.2", file], "").stdout;
    let expected = Vec::from_iter(rated.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_digit())));
    let rateable = common::run(&["select", "--where", "er<=7.2", file], "").stdout;
    if expected.is_empty() {
        return assert_eq!(common::run(&["convert"], rateable).stdout, "", "{file}");
    }
    let table = printed(&["annotate", "--add", "m1=er,m2=technique"], rateable);
    let found = column(&table, "m1").into_iter().zip(column(&table, "m2"));
    assert_eq!(found.len(), expected.len(), "{file}");
    for ((er, technique), line) in found.zip(expected) {
        assert!(line.starts_with(&format!("{er}\t{technique}")), "{file}: {line} is not {er} {technique}");
    }
}

#[test]
fn measures_agree_with_the_commands_over_several_chunks() {
    let folder = Folder::new();
    agrees_with_the_commands(&folder.write("all.csv", table(&[assortment(500), assortment(200)].concat())), true);
    agrees_with_rate(&folder.write("few.csv", table(&assortment(40))));
}

#[test]
fn measures_agree_with_the_commands_in_every_layout() {
    let Some(formats) = common::shared("formats") else { return };
    for expected in std::fs::read_dir(formats.join("expected")).unwrap().map(|entry| entry.unwrap().path()) {
        let file = formats.join(expected.file_stem().unwrap());
        let is_ordinary = std::fs::read_to_string(&expected).unwrap().lines().any(|line| line.len() == 81);
        agrees_with_the_commands(file.to_str().unwrap(), is_ordinary);
        if is_ordinary {
            agrees_with_rate(file.to_str().unwrap());
        }
    }
}
