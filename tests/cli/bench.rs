//! `bench`: what it records and how it judges peers, never how fast anything is.

use crate::common::{run, sha256};
use crate::*;

#[test]
fn a_run_records_its_setting_and_checks_each_peer() {
    let folder = Folder::new();
    let puzzles = [HARD, THIRTY_TWO, CLASHING].map(|puzzle| format!("{puzzle}\n")).concat();
    let own = env!("CARGO_BIN_EXE_lanedoku");
    let peers = [
        format!("<twin>='{own}' solve --format golf {{}}"),
        format!("counter='{own}' count --limit 2"),
        format!("hasty='{own}' solve --first {{}}"),
        "mute=true".into(),
        "slow=sleep 600".into(),
        "absent=./no-such-solver {}".into(),
    ];
    let (file, csv, plot) = (folder.write("a|b.txt", &puzzles), folder.path("out.csv"), folder.path("out.svg"));
    let mut args = vec![
        "bench",
        &file,
        "--puzzles",
        "30",
        "--repeats",
        "2",
        "--min-time",
        "0.01",
        "--seed",
        "9",
        "--timeout",
        "5",
        "--csv",
        &csv,
        "--plot",
        &plot,
    ];
    args.extend(peers.iter().flat_map(|peer| ["--vs", peer]));
    let run = run(&args, "");
    assert_eq!(run.code, 1, "{}", run.stderr);
    assert!(run.stdout.contains("a\\|b.txt") && run.stdout.contains("permuted by seed 9"));

    let table = folder.read("out.csv");
    let of_peers = |name| column(&table, name).split_off(table.lines().count() - 1 - peers.len());
    let faults = of_peers("fault");
    assert_eq!(faults[..2], ["", ""]);
    for (fault, words) in faults[2..].iter().zip(["10 wrong answers", "0 answers for 30", "timed out", "cannot run"]) {
        assert!(fault.contains(words), "{fault}");
    }
    // On a busy machine a sound peer may lack its ratio too, and the table then says why.
    let ratios = of_peers("ratio_median");
    assert!(ratios[2..].iter().all(String::is_empty));
    assert!(!ratios[..2].iter().any(String::is_empty) || run.stdout.contains("no ratio: starting"));
    for (name, value) in [("corpus_sha256", &*sha256(puzzles)), ("seed", "9"), ("mode", "unique"), ("puzzles", "30")] {
        assert!(column(&table, name).iter().all(|found| found == value), "{name}");
    }
    assert!(column(&table, "compiler")[0].starts_with("rustc 1."));
    assert!(folder.read("out.svg").contains(">&lt;twin&gt;<"));
}

#[test]
fn every_mode_takes_other_shapes() {
    let regions = "--regions=AAABBAABBBCCCDDCCEDDEEEED";
    for shape in ["--box=3x2", regions] {
        let puzzles = printed(&["generate", "-n", "4", shape], "");
        for mode in ["first", "unique", "count"] {
            assert!(
                printed(&["bench", "--repeats", "1", "--min-time", "0.01", "--mode", mode, shape], &puzzles)
                    .contains(&format!("Mode {mode}"))
            );
        }
    }
}

/// The rows of the whole processes in the CSV of a short run, and its exit code.
fn processes(args: &[&str], puzzles: &str) -> (String, i32) {
    let folder = Folder::new();
    let csv = folder.path("out.csv");
    let run = run(&[&["bench", "-j1", "--repeats=1", "--min-time=0.01", "--csv", &csv], args].concat(), puzzles);
    let table = folder.read("out.csv");
    let rows = table.lines().filter(|row| row.starts_with("corpus,") || row.contains(",process,"));
    (rows.map(|row| format!("{row}\n")).collect(), run.code)
}

#[test]
fn unique_puzzles_do_not_let_a_first_solution_pass_for_a_proof() {
    let own = env!("CARGO_BIN_EXE_lanedoku");
    let hasty = format!("--vs=hasty='{own}' solve --first {{}}");
    let lazy = format!("--vs=lazy='{own}' count --limit 1 {{}}");
    let honest = format!("--vs=honest='{own}' solve {{}}");
    for puzzle in [HARD, "1234341221434..."] {
        let (table, code) = processes(&["--puzzles=5", &hasty, &lazy, &honest], puzzle);
        let unfit = Vec::from_iter(column(&table, "fault").iter().map(|fault| fault.contains("several solutions")));
        assert_eq!((code, unfit), (1, vec![false, true, true, false]), "{table}");
    }
    assert_eq!(processes(&["--puzzles=5", "--mode=first", &hasty], HARD).1, 0);
}

#[test]
fn a_run_has_enough_rounds_to_outlast_starting_or_it_gives_no_ratio() {
    let own = env!("CARGO_BIN_EXE_lanedoku");
    let sleepy = format!("--vs=sleepy=sh -c 'sleep 0.6; exec \"$0\" solve' '{own}'");
    let (table, code) = processes(&["--puzzles=2", "--timeout=4", &sleepy], HARD_SOLVED);
    assert_eq!(code, 0, "{table}");
    assert!(column(&table, "rounds")[0].parse::<u64>().unwrap() > 10, "{table}");
    assert!(column(&table, "start_ms")[1].parse::<f64>().unwrap() >= 600.0);
    assert_eq!(column(&table, "ratio_median")[1], "");
}

#[test]
fn endless_counts_and_endless_corpora_are_refused() {
    let empty = ".".repeat(81);
    assert!(refusal(&["bench", "--mode=count", &empty], "").contains("--limit"));
    assert!(refusal(&["bench", "--puzzles=50000000", HARD], "").contains("lower --puzzles"));
    assert!(refusal(&["bench", "--limit=5", HARD], "").contains("--mode count"));

    let further = format!("--vs=further='{}' count --limit 50", env!("CARGO_BIN_EXE_lanedoku"));
    let (table, code) = processes(&["--mode=count", "--limit=40", &further], &format!("{empty}\n{THIRTY_TWO}\n"));
    assert_eq!((code, column(&table, "limit")), (0, vec!["40".to_owned(); 2]), "{table}");
}
