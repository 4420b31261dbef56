//! No line is lost, and no puzzle is read that the file does not hold.

use super::*;
use common::run;

fn bare(puzzle: &str) -> String {
    rows(puzzle, str::to_owned)
}

#[test]
fn explain_names_the_choices_and_every_skipped_line() {
    let text = format!("Exported today\n# by Ann\nid,quizzes,solutions\n1,{A},{A_SOLVED}\n\n2,{B},{B_SOLVED}\n");
    let report = run(&["convert", "--explain", "-q"], text).stdout;
    for finding in [
        "parted by commas",
        "puzzle: \"quizzes\" (by its name)",
        "solution: \"solutions\"",
        "symbols: 123456789",
        "records: 2, of which 0 invalid",
        "1 line as title or note: 1\n",
        "1 line as comment: 2\n",
        "1 line as header: 3\n",
        "1 line as empty: 5\n",
    ] {
        assert!(report.contains(finding), "{finding} in {report}");
    }
}

#[test]
fn a_table_keeps_its_columns() {
    let good = format!("1,{B},{B_SOLVED}\n");
    for (row, cause) in [
        (format!("{A},{A_SOLVED}"), "2 fields"),
        (format!("2,{A_SOLVED},{A}"), "a full grid"),
        (format!("2,{A_SOLVED}"), "2 fields"),
    ] {
        for header in ["", "id,puzzle,solution\n"] {
            let reading = read(format!("{header}{}{row}\n{good}", good.repeat(300)));
            reading.assert_invalid(300, cause);
            assert_eq!(reading.items.iter().filter(|item| item.puzzle.is_err()).count(), 1);
        }
    }
    read(format!("id,puzzle,solution\n{good}{good}2,{A}\n")).assert_invalid(2, "line 4: the row has 2 fields");
    read(format!("{A} 1.2\n").repeat(70) + &format!("{B} 3.4 {C} 5.6\n")).assert_invalid(70, "second puzzle");
    assert_eq!(read(format!("id,puzzle,note\n1,{A},\n2,,like {B}\n")).puzzles(), [A, "invalid"]);
}

#[test]
fn a_quoted_field_holds_anything() {
    let note = format!("\"see\n{}{}{C}\"", bare(B), "step\n".repeat(3000));
    for text in [format!("puzzle,note\n{A},{note}\n{B},{note}\n"), format!("note,puzzle\n{note},{A}\n{note},{B}\n")] {
        assert_eq!(read(text).puzzles(), [A, B]);
    }
}

#[test]
fn a_row_that_begins_with_a_hash_is_a_record() {
    let text = format!("id,puzzle\n#1,{A}\n2,{B}\n# {C}\n#3,{C}\n");
    assert_eq!(read(&text).puzzles(), [A, B, C]);
    assert_eq!(read(format!("prompt,id\n\"# Task\nSolve {A}\",1\n\"# Task\nSolve {B}\",2\n")).puzzles(), [A, B]);
    assert_eq!(read_with(text.replace("# ", "4,"), |it| it.no_comments = true).puzzles(), [A, B, C, C]);
    for delimiter in [",", ";", "\t"] {
        assert_eq!(read(format!("#,puzzle,note\n#1,{A},x\n#2,{B},y\n").replace(',', delimiter)).puzzles(), [A, B]);
    }
    read(format!("#1,{A}\n")).assert_refused("no_comments=");
}

#[test]
fn a_row_lost_among_grids_with_no_gaps_is_named() {
    for (before, after) in [(1, 3), (70, 80), (47, 1)] {
        let short: String =
            bare(A).lines().enumerate().filter(|(row, _)| *row != 4).map(|it| format!("{}\n", it.1)).collect();
        let reading = read([bare(B).repeat(before), short, bare(B).repeat(after)].concat());
        assert_eq!(reading.puzzles(), [vec![B; before], vec!["invalid"], vec![B; after]].concat());
        reading.assert_invalid(before, &format!("line {}: the grid needs 9 rows, not 8", 9 * before + 1));
    }
}

#[test]
fn a_grid_in_unknown_marks_is_never_dropped() {
    let trimmed = rows(B, |row| row.replace('.', " ").trim_end().to_owned());
    for odd in [bare(&B.replace('.', "o")), bare(B).replace('.', "★"), bare(B).replace('.', "@"), trimmed] {
        assert_eq!(read(format!("{}\n{odd}\n{}", bare(A), bare(A))).puzzles(), [A, "invalid", A], "{odd}");
    }
}

#[test]
fn pandas_orients_keep_puzzles_with_their_solutions() {
    let (puzzles, solutions) =
        ([format!("\"{A}\""), "null".into(), format!("\"{B}\"")], [A_SOLVED, A_SOLVED, B_SOLVED]);
    let list = |item: &dyn Fn(usize) -> String| Vec::from_iter((0..3).map(item)).join(",");
    let object = |row: usize| format!("{{\"puzzle\":{},\"solution\":\"{}\"}}", puzzles[row], solutions[row]);
    let tuples = list(&|row| format!("[{},\"{}\"]", puzzles[row], solutions[row]));
    let (by_index, solved) =
        (list(&|row| format!("\"{row}\":{}", puzzles[row])), list(&|row| format!("\"{row}\":\"{}\"", solutions[row])));
    for text in [
        format!("[{}]", list(&object)),
        format!("{{{}}}", list(&|row| format!("\"{row}\":{}", object(row)))),
        format!("{{{}}}", list(&|row| format!("\"row {row}\":{}", object(row)))),
        format!("{{\"puzzle\":{{{by_index}}},\"solution\":{{{solved}}}}}"),
        format!("{{\"0\":{{{by_index}}},\"1\":{{{solved}}}}}"),
        format!(
            "{{\"puzzle\":[{}],\"solution\":[{}]}}",
            puzzles.join(","),
            list(&|row| format!("\"{}\"", solutions[row]))
        ),
        format!("{{\"columns\":[\"puzzle\",\"solution\"],\"index\":[0,1,2],\"data\":[{tuples}]}}"),
        format!(
            "{{\"schema\":{{\"fields\":[{{\"name\":\"puzzle\",\"type\":\"string\"}}]}},\"data\":[{}]}}",
            list(&object)
        ),
        format!("[{tuples}]"),
    ] {
        let reading = read(&text);
        assert_eq!(reading.puzzles(), [A, "invalid", B], "{text}");
        assert_eq!(reading.solutions(), [Some(A_SOLVED), None, Some(B_SOLVED)], "{text}");
    }
    let column = |text: &str| Vec::from_iter((0..13_000).map(|row| format!("\"{row}\":\"{text}\""))).join(",");
    let long = read(format!("{{\"solution\":{{{}}},\"puzzle\":{{{}}}}}", column(A_SOLVED), column(A)));
    assert_eq!(long.solutions(), vec![Some(A_SOLVED); 13_000]);
}

#[test]
fn a_ragged_list_is_invalid_in_any_spelling() {
    let ragged = nested(A).replacen("], [0, ", ", 0], [", 1);
    let python = [ragged.replace('0', "None"), ragged.replace('[', "(").replace(']', ")"), format!("grid = {ragged}")];
    for text in python.into_iter().chain([format!("id,puzzle\n1,\"{}\"\n2,\"{ragged}\"", nested(A))]) {
        assert_eq!(read(&text).puzzles().last().unwrap(), "invalid", "{text}");
    }
}

#[test]
fn a_stored_solution_of_any_wrong_length_fails() {
    for length in [1, 9, 40, 80, 82, 100, 162] {
        let wrong = &A_SOLVED.repeat(2)[..length];
        for text in [
            format!("puzzle,solution\n{A},{wrong}\n"),
            format!("{A},{wrong}\n{B},{B_SOLVED}\n"),
            format!("{{\"puzzle\":\"{A}\",\"solution\":\"{wrong}\"}}\n"),
        ] {
            assert_eq!(read(&text).solutions()[0], Some(&*".".repeat(81)), "{text}");
        }
    }
}

#[test]
fn what_we_write_we_read() {
    let expected = format!("{A}\n{B}\n");
    let pairs = format!("[[\"{A}\", \"{A_SOLVED}\"], [\"{B}\", \"{B_SOLVED}\"]]");
    let table = format!("id,puzzle,solution\n1,{A},{A_SOLVED}\n2,{B},{B_SOLVED}\n");
    let commands = "convert|convert --blank 0|convert --format csv|convert --format jsonl|convert --format grid|dedup|\
        solve --format csv|solve --format jsonl|select --where clues>0|\
        annotate --add status,canon,expansion|annotate --add canon,expansion --format jsonl|annotate --add clues --format tsv";
    for command in commands.split('|') {
        for input in [&pairs, &table] {
            let written = run(&Vec::from_iter(command.split(' ').chain(["-j1"])), input).stdout;
            assert_eq!(read(&written).puzzles(), Vec::from_iter(expected.lines()), "{command}: {written}");
        }
    }
    for side in [4, 6, 9, 16, 25, 36] {
        let sparse = format!("1 2{}\n", " 0".repeat(side * side - 2));
        let written = run(&["convert", "--format", "grid", "-j1"], sparse.repeat(2)).stdout;
        assert_eq!(
            Vec::from_iter(read(written).items.into_iter().map(|it| it.puzzle.unwrap().cells().len())),
            [side * side; 2]
        );
    }
}

#[test]
fn the_detail_of_an_invalid_record_names_its_flag() {
    let written = run(&["solve", "--format", "csv"], format!("1.....2..3.....4\n{A}\n")).stdout;
    assert!(written.ends_with("give --mixed\"\n"), "{written}");
}
