//! Files as people really keep them.

use super::*;
use lanedoku::{Puzzle, Symbols, check};
use std::fs;

#[test]
fn real_excerpts_read_as_expected_or_are_refused_by_name() {
    let Some(folder) = common::shared("formats") else { return };
    let index = fs::read_to_string(folder.join("INDEX.tsv")).unwrap();
    for name in index.lines().skip(1).map(|row| row.split('\t').next().unwrap()) {
        let bytes = fs::read(folder.join(name)).unwrap();
        match name {
            "csv_spreadsheet_damaged.csv" => read(bytes).assert_refused("spreadsheet"),
            "hodoku_library.txt" => read(bytes).assert_refused("HoDoKu"),
            "simple_sudoku_clipboard.txt" => read(bytes).assert_invalid(1, "candidates"),
            "sudocue.sdx" => read(bytes).assert_invalid(0, "candidates"),
            _ => {
                let expected = fs::read_to_string(folder.join(format!("expected/{name}.puzzles"))).unwrap();
                for line_buffered in [false, true] {
                    let reading = read_with(&bytes, |it| it.line_buffered = line_buffered);
                    let line = |puzzle: &Puzzle| {
                        puzzle.clone().with_symbols(Symbols::standard(puzzle.shape().side())).unwrap()
                    };
                    let lines = reading.items.iter().map(|item| format!("{}\n", line(item.puzzle.as_ref().unwrap())));
                    assert_eq!((lines.collect::<String>(), reading.error), (expected.clone(), None), "{name}");
                }
            }
        }
    }
}

#[test]
fn every_line_of_every_corpus_is_read_with_its_solution() {
    let Some(folder) = common::shared("corpora") else { return };
    let entries = |folder| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut with_solutions = 0;
    for path in entries(folder.clone()).flat_map(entries).chain([folder.join("../cases.tsv")]) {
        let options = options(|it| {
            it.mixed = path.ends_with("mixed.tsv");
            it.regions_column = "2".parse().ok().filter(|_| path.parent().unwrap().ends_with("jigsaw"));
        });
        let text = fs::read_to_string(&path).unwrap();
        let is_header = |line: &str| line.len() < 16 || line.starts_with(['#', 'p']);
        let reading = Reading::of(Reader::open(&path, &options));
        let lines: Vec<&str> = text.lines().filter(|line| !is_header(line)).collect();
        assert_eq!((reading.items.len(), &reading.error), (lines.len(), &None), "{path:?}");
        for (item, line) in reading.items.iter().zip(lines) {
            let puzzle = item.puzzle.as_ref().unwrap();
            assert!(zeros(line).contains(&zeros(&puzzle.to_string())), "{path:?}:{}", item.line);
            if let Some(solution) = &item.solution {
                let mut options = ReadOptions::default();
                options.shape = Some(puzzle.shape().clone());
                let solution = lanedoku::input::parse_puzzle(solution, &options).unwrap();
                assert!(check(puzzle, solution.cells()).is_ok(), "{path:?}:{}", item.line);
                with_solutions += 1;
            }
        }
    }
    assert_eq!(with_solutions, 10_000 + 18 + 3 + 124 + 288 + 349 + 35 + 133);
}

#[test]
fn files_that_were_once_misread_are_read_or_flagged() {
    ["inputs", "more_inputs"].into_iter().filter_map(common::shared).for_each(|folder| follow_index(&folder));
}

fn follow_index(folder: &std::path::Path) {
    let index = fs::read_to_string(folder.join("INDEX.tsv")).unwrap();
    for row in index.lines().skip(1).filter(|row| !row.contains("\ttable\t")) {
        let name = row.split('\t').next().unwrap();
        let expected = fs::read_to_string(folder.join(format!("expected/{name}.puzzles"))).unwrap().to_lowercase();
        let run = common::run(&["convert", "-q", "-j1"], fs::read(folder.join(name)).unwrap());
        let printed = run.stdout.to_lowercase();
        let is_honest = printed.lines().zip(expected.lines()).all(|(line, right)| line == right || line == "invalid");
        let is_flagged = row.contains("\tflag\t") && run.code > 0 && !run.stderr.is_empty() && is_honest;
        assert!(printed == expected || is_flagged, "{name}: {run:?}");
    }
}
