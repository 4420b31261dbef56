//! `solve` and `convert`: formats, reports and exit codes.

use crate::common::{backends, run};
use crate::*;

fn one_of_each() -> String {
    format!("# a comment\n{HARD}\n{THIRTY_TWO}\n{CLASHING}\n{}\n", &HARD[1..])
}

#[test]
fn each_record_has_one_line_in_each_format() {
    let zeros = |puzzle: &str| puzzle.replace('.', "0");
    for (format, expected) in [
        ("line", format!("{HARD_SOLVED}\nmultiple\nunsolvable\ninvalid\n")),
        ("tdoku", format!("{HARD}:1:{HARD_SOLVED}\n{THIRTY_TWO}:2:multiple\n{CLASHING}:0:unsolvable\n:0:invalid\n")),
        (
            "golf",
            format!(
                "4\n{},{HARD_SOLVED}\n{},multiple\n{},unsolvable\n,invalid\n",
                zeros(HARD),
                zeros(THIRTY_TWO),
                zeros(CLASHING)
            ),
        ),
    ] {
        let run = run(&["solve", "-q", "--verify", "--format", format], one_of_each());
        assert_eq!((run.code, run.stdout), (1, expected));
        assert!(run.stderr.starts_with("<stdin>:5: ") && run.stderr.lines().count() == 1, "{}", run.stderr);
    }
    assert!(printed(&["solve", "--format", "grid", HARD], "").contains("| 8 1 2 | 7 5 3 | 6 4 9 |"));
}

#[test]
fn the_report_has_a_row_per_record_and_json_has_the_same_values() {
    let folder = Folder::new();
    let json =
        run(&["solve", "--limit", "32", "--format", "jsonl", "--report", &folder.path("report.csv")], one_of_each())
            .stdout;
    let report = folder.read("report.csv");
    let header = "file,line,puzzle,clues,status,solutions,capped,solution,guesses,nanos,detail";
    assert_eq!(report.lines().next(), Some(header));
    for (name, expected) in [
        ("line", ["2", "3", "4", "5"]),
        ("puzzle", [HARD, THIRTY_TWO, CLASHING, &HARD[1..]]),
        ("clues", ["21", "26", "2", ""]),
        ("status", ["unique", "multiple", "unsolvable", "invalid"]),
        ("solutions", ["1", "32", "0", ""]),
        ("capped", ["false", "true", "false", ""]),
        ("solution", [HARD_SOLVED, "", "", ""]),
        ("nanos", [""; 4]),
    ] {
        assert_eq!(column(&report, name), expected, "{name}");
    }
    assert_eq!(column(&report, "detail")[2], "digit 1 is in both r1c1 and r1c2 of row 1");
    for name in header.split(',') {
        let values = json.lines().map(|line| match &serde_json::from_str::<serde_json::Value>(line).unwrap()[name] {
            serde_json::Value::Null => String::new(),
            value => value.as_str().map_or(value.to_string(), String::from),
        });
        assert_eq!(Vec::from_iter(values), column(&report, name));
    }
}

#[test]
fn the_summary_has_a_row_per_file_and_a_total() {
    let folder = Folder::new();
    let (first, second) = (folder.write("a.txt", one_of_each()), folder.write("b.txt", dataset("easy")));
    let summary =
        run(&["solve", "--time-each", "-j3", &first, &second, "-o", &folder.path("out"), "--summary", "-"], "").stdout;
    assert_eq!(column(&summary, "file"), [&first, &second, "total"]);
    for (name, expected) in [
        ("puzzles", ["4", "1000", "1004"]),
        ("unique", ["1", "1000", "1001"]),
        ("invalid", ["1", "0", "1"]),
        ("solutions", ["3", "1000", "1003"]),
        ("threads", ["3"; 3]),
    ] {
        assert_eq!(column(&summary, name), expected, "{name}");
    }
    assert_eq!(column(&summary, "min_clues")[2], "2");
    let times = ["p50_nanos", "p90_nanos", "p99_nanos", "max_nanos"]
        .map(|name| column(&summary, name)[2].parse::<u64>().unwrap());
    assert!(times[0] > 0 && times.is_sorted());
    assert_eq!(
        column(&printed(&["solve", &second, "-o", &folder.path("out"), "--summary", "-"], ""), "p50_nanos"),
        [""]
    );
}

#[test]
fn limits_and_budgets_decide_the_status() {
    for flags in [&["--first"][..], &["--limit", "1"]] {
        let report = printed(&[&["solve", "--verify", "--format", "csv", THIRTY_TWO], flags].concat(), "");
        assert_eq!((column(&report, "status"), column(&report, "solution")[0].len()), (vec!["solved".into()], 81));
    }
    assert!(refusal(&["solve", "--limit", "0", HARD], "").contains("at least 1"));
    let run = run(&["solve", "-q", "--max-guesses", "3"], HARD);
    assert_eq!((run.code, &*run.stdout), (1, "undecided\n"));
    assert_eq!(run.stderr, "<stdin>:1: undecided after 3 guesses; raise --max-guesses\n");
}

#[test]
fn every_column_is_the_same_at_any_thread_count_from_a_file_or_a_pipe() {
    let folder = Folder::new();
    let file = folder.write("mixture.txt", mixture());
    for backend in backends() {
        let solve = |more: &[&str]| {
            let flags = ["solve", "--first", "--format", "csv", "--backend", backend.name()];
            printed(&[&flags, more].concat(), mixture()).replace(&file, "<stdin>")
        };
        let expected = solve(&["-j1", &file]);
        assert_eq!(expected.lines().count(), 9001);
        for more in [&["-j2", &file][..], &["-j7", &file], &["-j7", "--no-mmap", &file], &["-j1"], &["-j7", "-"]] {
            assert!(solve(more) == expected, "{backend} {more:?}");
        }
    }
}

#[test]
fn only_twenty_messages_are_shown_and_the_rest_are_counted() {
    let run = run(&["solve", "-q"], format!("{HARD}\n{}", "no puzzle\n".repeat(25)));
    assert_eq!((run.code, run.stdout.lines().count(), run.stderr.lines().count()), (1, 26, 21));
    assert_eq!(run.stderr.lines().last(), Some("... and 5 more, 25 in all"));
}

#[test]
fn a_stale_count_line_warns_without_failing() {
    let run = run(&["solve", "-q"], format!("3\n{HARD}\n"));
    assert!(
        run.code == 0 && run.stderr.starts_with("<stdin>:1: warning: the count line says 3, but the file has 1 record")
    );
}

#[test]
fn bad_usage_is_refused_before_any_output() {
    let missing = run(&["solve", HARD, "no-such-file.txt"], "");
    assert!(
        missing.code == 2 && missing.stdout.is_empty() && missing.stderr.contains("no-such-file.txt: No such file")
    );
    assert!(refusal(&["solve", &HARD[1..]], "").contains("no such file, and no puzzle"));
    let absent = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    assert!(refusal(&["solve", "--backend", absent, HARD], "").contains("back end on this CPU"));
    assert_eq!(printed(&["solve"], ""), "");
}

#[test]
fn answers_use_the_symbols_of_the_input() {
    let lettered = |digits: &str| {
        String::from_iter(
            digits.bytes().map(|cell| if cell == b'.' { '.' } else { b"ADEFLMORW"[usize::from(cell - b'1')].into() }),
        )
    };
    assert_eq!(printed(&["solve"], lettered(HARD)), lettered(HARD_SOLVED) + "\n");
}

#[test]
fn converted_puzzles_read_back_the_same_in_every_format() {
    let jigsaw = printed(&["generate", "-n", "3", "--regions", "AAABBAABBBCCCDDCCEDDEEEED"], "");
    for puzzles in [dataset("easy"), printed(&["generate", "-n", "9", "--box", "2x3"], "")] {
        for format in ["line", "csv", "jsonl", "grid"] {
            for blank in [".", "0"] {
                let converted = printed(&["convert", "--format", format, "--blank", blank], &puzzles);
                assert!(printed(&["convert"], converted) == puzzles, "{format} {blank}");
            }
        }
    }
    let table = printed(&["convert", "--format", "csv", "--regions", "AAABBAABBBCCCDDCCEDDEEEED"], &jigsaw);
    assert_eq!(
        printed(&["convert", "--regions-column", "regions"], table),
        jigsaw.replace('\n', "\tAAABBAABBBCCCDDCCEDDEEEED\n")
    );
    let kept = printed(&["convert", "--format", "csv"], format!("{HARD},{HARD_SOLVED}\n"));
    assert_eq!(column(&kept, "field2"), [HARD_SOLVED]);
}

#[test]
fn every_command_has_examples_completions_and_a_man_page() {
    let folder = Folder::new();
    printed(&["man", "--dir", &folder.path("")], "");
    let completions = printed(&["completions", "bash"], "");
    let commands =
        "solve count enumerate convert validate canon dedup generate augment bench explain rate render export merge";
    for command in commands.split(' ') {
        assert!(printed(&[command, "--help"], "").contains("Example"), "{command}");
        assert!(folder.read(&format!("lanedoku-{command}.1")).contains(".SH OPTIONS") && completions.contains(command));
    }
    assert!(printed(&["man"], "").contains(".TH lanedoku 1"));
}

#[test]
fn a_16x16_with_many_solutions_is_multiple_and_has_a_first_one() {
    let puzzle = "..C..2...73.DF..F....3..9...C..A....9.6...C...256B1..A5..2.F....463...DE.....7...FB.7.9.......1..1.AF...B3E.6...\
        D.87.5...19C.......637F4.....E...8.......B7.4...........D..69.3.....28E.3..A..D7...8...7A.....51.4A16....C.E739F\
        3.F....8..1.EC..2..9C..1.....68.";
    assert_eq!(printed(&["solve", puzzle], ""), "multiple\n");
    assert_eq!(printed(&["solve", "--first", "--verify", puzzle], "").len(), 257);
    assert_eq!(printed(&["count", "--limit", "20000", puzzle], ""), "20000+\n");
}
