//! What the commands write and say.

use super::*;
use common::run;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

/// A unique puzzle, then one with several solutions, one with none, and a damaged line.
fn faulty() -> String {
    let (several, none) = (CLUES_24.replacen('3', ".", 1), CLUES_24.replacen('.', "3", 1));
    format!("{CLUES_24}\n{several}\n{none}\n{}\n", &CLUES_24[3..])
}

#[test]
fn records_without_one_solution_are_named() {
    for command in [&["minimise"][..], &["minimize", "--all"], &["unavoidable", "--max-size", "4"]] {
        let done = run(command, faulty());
        let said = Vec::from_iter(done.stderr.lines());
        assert_eq!((done.code, said.len()), (1, 4), "{done:?}");
        assert_eq!(said[0], "<stdin>:2: has more than one solution");
        assert_eq!(said[1], "<stdin>:3: has no solution: digit 3 is in both r1c1 and r1c3 of row 1");
        assert!(said[2].starts_with("<stdin>:4: ") && said[3].ends_with("; 3 refused"), "{done:?}");
    }
    assert_eq!(run(&["minimize"], faulty()).stdout, format!("{CLUES_24}\nmultiple\nunsolvable\ninvalid\n"));
    assert_eq!(
        run(&["minimize", "--all", "--format", "csv"], faulty()).stdout,
        format!("file,line,puzzle\n<stdin>,1,{CLUES_24}\n")
    );
}

#[test]
fn neighbours_take_any_readable_9x9() {
    let done = run(&["neighbors", "-q", "--raw", "--format", "csv"], faulty());
    assert!(done.code == 1 && done.stderr.starts_with("<stdin>:4: ") && done.stderr.lines().count() == 1, "{done:?}");
    assert_eq!(done.stdout.matches("<stdin>,1,").count(), 195);
    assert!(done.stdout.starts_with("file,line,puzzle\n") && done.stdout.contains("<stdin>,3,"));
    let small = run(&["neighbours"], "12343412........\n");
    assert!(small.code == 1 && small.stderr.starts_with("<stdin>:1: only ordinary 9x9"), "{small:?}");
}

#[test]
fn a_full_grid_needs_a_limit() {
    let refused = run(&["minimize", "--all", GRID], "");
    assert!(refused.code == 1 && refused.stderr.contains("cannot end; give --limit 1000"), "{refused:?}");
    let limited = run(&["minimize", "--all", "--limit", "50", GRID], "");
    assert_eq!((limited.code, std::collections::HashSet::<&str>::from_iter(limited.stdout.lines()).len()), (0, 50));
    assert_eq!(run(&["minimize", "--all", "1234341221434321"], "").code, 0);
}

#[test]
fn sets_are_written_as_cells() {
    let done = run(&["unavoidable", "--max-size", "4", "--format", "csv"], "1234341221434321\n");
    assert!(done.stdout.starts_with("file,line,cells\n<stdin>,1,r1c1 r1c2 r3c1 r3c2\n"), "{done:?}");
}

#[test]
fn a_very_long_search_says_so_first() {
    let nearly_full = format!(".{}", &GRID[1..]);
    let long: [&[&str]; 3] = [
        &["neighbours", "--remove", "4", "--add", "4", CLUES_17],
        &["unavoidable", "--max-size", "30", GRID],
        &["minimize", "--all", &nearly_full],
    ];
    for args in long {
        let mut child =
            common::command().args(args).arg("-j1").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(child.stderr.take().unwrap()).lines().next();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(said.unwrap().unwrap().contains("warning: "), "{args:?}");
    }
    assert_eq!(run(&["neighbours", "-q", "--remove", "2", CLUES_17], "").stderr, "");
}

#[test]
fn shards_add_up_to_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grids.txt");
    std::fs::write(&path, format!("{GRID}\n").repeat(9)).unwrap();
    let part =
        |flags: &[&str]| run(&[&["minimize", "--format", "csv", path.to_str().unwrap()], flags].concat(), "").stdout;
    assert_eq!(part(&["--shard", "0/2"]) + &part(&["--shard", "1/2"]), part(&[]));
    assert_eq!(part(&[]).lines().count(), 10);
}

#[test]
#[cfg(feature = "tables")]
fn puzzles_go_to_binary_tables_too() {
    let (folder, rich) = (tempfile::tempdir().unwrap(), with_spare_clues(9));
    for name in ["a.parquet", "a.arrow", "a.npy"] {
        let path = folder.path().join(name);
        let path = path.to_str().unwrap();
        for command in [&["neighbours", CLUES_24][..], &["minimize", "--all", "--limit", "3000", &rich]] {
            assert_eq!(run(&[command, &["-o", path]].concat(), "").code, 0);
            assert!(run(&["convert", path], "").stdout == run(command, "").stdout, "{command:?} to {name}");
        }
        assert_eq!(run(&["neighbours", "--add", "0", CLUES_17, "-o", path], "").code, 0);
    }
}
