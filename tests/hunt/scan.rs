//! Every puzzle in a grid, and the check that is built on that.

use super::*;
use common::{Folder, column, printed, run};
use lanedoku::hunt::{ScanOptions, ScanProgress};
use lanedoku::{ErrorKind, Stop};

const SMALL: &str = "1234341221434321\n1...............\n1234341223414123\n1234341221434321\n";

#[test]
fn a_scan_finds_a_puzzle_where_it_lies_and_none_with_fewer_clues() {
    assert_eq!(printed(&["scan", "--clues", "17", "-j2"], CLUES_17), format!("{CLUES_17}\n"));
    assert_eq!(printed(&["scan", "--clues", "16"], CLUES_17), "");
    // Three blanks never hold an unavoidable set.
    assert_eq!(printed(&["scan", "--clues", "79"], GRID).lines().count(), 81 * 80 / 2);
}

#[test]
fn records_keep_their_order_and_faulty_ones_are_named() {
    let done = run(&["scan", "--clues", "4", "--format", "csv", "-j3"], format!("{SMALL}nonsense\n"));
    assert!(done.code == 1 && done.stderr.contains(":2: has more than one solution"), "{done:?}");
    let lines = column(&done.stdout, "line");
    assert!(lines.is_sorted() && lines.iter().filter(|line| *line == "1").count() == 12);
    assert_eq!(run(&["scan", "--clues", "4", "--format", "csv", "-j1"], SMALL).stdout, done.stdout);
}

#[test]
fn shards_add_up_to_the_whole() {
    let folder = Folder::new();
    let path = folder.write("grids.txt", SMALL.replace("1...............\n", "").repeat(3));
    let shards = ["0/2", "1/2"].map(|shard| printed(&["scan", "--clues", "4", "--shard", shard, &path], ""));
    assert!(shards.iter().all(|shard| !shard.is_empty()));
    assert_eq!(shards.concat(), printed(&["scan", "--clues", "4", &path], ""));
}

#[test]
fn a_scan_goes_on_from_progress_that_is_cut_anywhere() {
    let (folder, grids) = (Folder::new(), Vec::from_iter(SMALL.lines().filter(|line| !line.contains('.')).map(puzzle)));
    let scan = |stop: Stop| {
        let (mut progress, mut found) = (ScanProgress::beside(folder.path("out"), 5).unwrap(), Vec::new());
        let (pipeline, input) = (pipeline(8).with_stop(stop), [Ok(reader_of(&grids))]);
        let totals = hunt::scan(&pipeline, input, &ScanOptions { clues: 5 }, Some(&mut progress), into(&mut found));
        totals.map(|totals| (totals.resumed, found))
    };
    assert_eq!(scan(Stop::when(|| true)).unwrap_err().kind(), ErrorKind::Stopped);
    assert!(folder.names().is_empty());
    let ((_, expected), whole) = (scan(Stop::NEVER).unwrap(), folder.read("out.progress"));
    let mut resumed = Vec::new();
    for cut in (0..=10).map(|tenth| whole.len() * tenth / 10).chain([7]) {
        folder.write("out.progress", &whole[..cut]);
        let (earlier, found) = scan(Stop::NEVER).unwrap();
        assert!(found == expected && scan(Stop::NEVER).unwrap() == (expected.len() as u64, found), "cut at {cut}");
        resumed.push(earlier as usize);
    }
    assert!(resumed.iter().any(|earlier| (1..expected.len()).contains(earlier)));

    let (input, out) = (SMALL.replace("1...............\n", ""), folder.path("out"));
    assert!(run(&["scan", "--clues", "4", "-o", &out], &input).stderr.contains("not the progress of a scan for 4"));
    assert!(run(&["scan", "--clues", "5", "-o", &out], &input).stderr.contains("going on"));
    assert_eq!((Vec::from_iter(folder.read("out").lines().map(puzzle)), folder.names().len()), (expected, 1));
}

#[test]
fn days_of_work_are_announced_before_they_begin() {
    let mut child = common::command();
    let mut child =
        child.args(["scan", "-j1", "--clues", "22", GRID]).stderr(std::process::Stdio::piped()).spawn().unwrap();
    let first = std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().unwrap())).next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.unwrap().unwrap().contains("this scan will take very long"));
}
