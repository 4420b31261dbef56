//! Grids of several lines.

use super::*;

fn bare(puzzle: &str) -> String {
    rows(puzzle, str::to_owned)
}

#[test]
fn styles_and_separators_combine_freely() {
    let ruled = "+---".repeat(9) + "+\n";
    let styles: [&dyn Fn(&str) -> String; 13] = [
        &|puzzle| format!("{{\n{}}};\n", rows(&zeros(puzzle), |row| format!("{{{}}},", spread(row, ", ")))),
        &bare,
        &|puzzle| bare(&puzzle.replace('.', "-")),
        &|puzzle| bare(&puzzle.replace('.', "_")),
        &|puzzle| bare(&puzzle.replace('.', "X")),
        &|puzzle| boxed(puzzle, "------+-------+------"),
        &|puzzle| boxed(puzzle, "---|---|---"),
        &|puzzle| boxed(puzzle, "──────┼───────┼──────").replace('|', "│").replace('.', "·"),
        &|puzzle| rows(puzzle, |row| format!("{ruled}| {} |", spread(row, " | ").replace('.', " "))) + &ruled,
        &|puzzle| rows(&zeros(puzzle), |row| format!("    [{}],", spread(row, ", "))),
        &|puzzle| format!("[{}]\n", rows(&zeros(puzzle), |row| format!("[{}]", spread(row, " "))).trim_end()),
        &|puzzle| sheet(puzzle, ","),
        &|puzzle| sheet(puzzle, "\t"),
    ];
    for style in styles {
        for separator in ["", "\n", "=========\n", "Grid 02\n", "\n# next\n\n", "Difficult\n", "1024\n", "2024-01-05\n"]
        {
            let text = [C, A, B].map(|puzzle| format!("{separator}{}", style(puzzle))).concat();
            assert_eq!(read(&text).puzzles(), [C, A, B], "{text}");
        }
    }
}

#[test]
fn blank_lines_may_part_the_bands_or_every_row() {
    assert_eq!(read(boxed(A, "---").replacen("1\n", "1\n\n", 1)).puzzles(), [A]);
    assert_eq!(read(format!("{}\n\n{}", boxed(A, ""), boxed(B, ""))).puzzles(), [A, B]);
    assert_eq!(read(format!("{}\n{}", bare(A), bare(B)).replace('\n', "\r\r\n")).puzzles(), [A, B]);
}

#[test]
fn a_faulty_grid_is_one_invalid_record_and_borrows_no_rows() {
    for style in [&bare as &dyn Fn(&str) -> String, &|puzzle| boxed(puzzle, "------+-------+------")] {
        let whole = style(A);
        let short = whole.split_once('\n').unwrap().1;
        let faults = [
            (short.to_owned(), "9 rows, not 8"),
            (format!("{whole}{}\n", whole.lines().next().unwrap()), "9 rows, not 10"),
            (whole.replacen('6', "?", 1), "row 3 holds \"?\""),
            (whole.replacen('6', "", 1), "row 3 has 8 cells"),
        ];
        for (faulty, cause) in faults {
            let reading = read(format!("{faulty}\n{}\n{faulty}\n{}", style(B), style(C)));
            assert_eq!(reading.puzzles(), ["invalid", B, "invalid", C], "{faulty}");
            reading.assert_invalid(0, cause);
            read(&faulty).assert_invalid(0, cause);
        }
    }
}

#[test]
fn a_sheet_may_have_margins_labels_and_empty_rows_between_grids() {
    let empty = ",,,,,,,,\n";
    let spaced = format!("Title,,,,,,,,\n{empty}{}{empty}{}{empty}{}", sheet(A, ","), sheet(C, ","), sheet(B, ","));
    assert_eq!(read(spaced).puzzles(), [A, C, B]);
    assert_eq!(read(rows(A, |row| format!(";{}", spread(row, ";").replace('.', "")))).puzzles(), [A]);
    let numbered: String = sheet(A, ",").lines().zip(0..).map(|(row, index)| format!("{index},{row}\n")).collect();
    assert_eq!(read(format!(",0,1,2,3,4,5,6,7,8\n{numbered}")).puzzles(), [A]);
    read(format!("{empty}{}", sheet(C, ","))).assert_refused("an empty row could be");
    read(sheet(A, ",").replacen("1,9", "1,n/a", 1)).assert_invalid(0, "row 5");
}

#[test]
fn a_line_form_among_grids_is_a_record() {
    let reading = read(format!("{}Puzzle #1: {A}\n\n{}", bare(A), bare(B)));
    assert_eq!((reading.puzzles(), reading.lines()), ([A, A, B].map(String::from).to_vec(), vec![1, 10, 12]));
}

#[test]
fn candidate_grids_are_refused_by_name() {
    let candidates = rows(A, |row| spread(row, " ").replace('.', "157"));
    read(&candidates).assert_invalid(0, "candidates");
    read(format!("{}\n{candidates}", bare(A))).assert_invalid(1, "candidates");
    read(format!(":0000:1:+{A}:::158:")).assert_refused("HoDoKu");
}

#[test]
fn a_number_above_grids_is_a_count_unless_it_is_their_size() {
    assert_eq!(read(format!("2\n{}\n{}", bare(A), bare(B))).declared, Some((1, 2)));
    for top in ["9", "3", "3\n1", "1"] {
        let reading = read(format!("{top}\n{}", bare(A)));
        assert_eq!((reading.declared, reading.puzzles()), (None, vec![A.to_owned()]));
    }
}

#[test]
fn the_end_of_a_broken_row_is_no_row() {
    let framed = |puzzle: &str| {
        rows(puzzle, |row| format!("| {} |", [0, 3, 6].map(|at| spread(&row[at..at + 3], " ")).join(" | ")))
            .replace('.', " ")
    };
    for cut in [8, 9, 10] {
        let mut broken = framed(A);
        broken.replace_range(cut..=cut, "\n");
        assert_eq!(read([framed(B), broken, framed(C)].join("\n")).puzzles(), [B, "invalid", C], "cut at {cut}");
    }
}

#[test]
fn one_row_of_a_sheet_with_a_spare_field_is_not_read_shifted() {
    let shifted = format!(",{}", sheet(B, ","));
    let reading = read([sheet(A, ","), shifted, sheet(A, ",")].join("\n"));
    assert_eq!(reading.puzzles(), [A, "invalid", A]);
    reading.assert_invalid(1, "row 1 has other fields than most");
}

/// After some grids the reader takes a whole one at a time, and must still notice everything.
#[test]
fn a_long_run_of_like_grids_keeps_its_lines_and_its_faults() {
    let grid = |number: usize| format!("Grid {number:03}\n{}", boxed([A, B, C][number % 3], "------+-------+------"));
    for (from, to) in [("4", "Z"), ("\n------+-------+------\n", "\n. . . | . . . | . . .\n"), (" | ", " | 1 ")] {
        let text =
            String::from_iter((0..90).map(|it| if it == 60 { grid(it).replacen(from, to, 1) } else { grid(it) }));
        let reading = read(text);
        let expected =
            Vec::from_iter((0..90).map(|number| if number == 60 { "invalid" } else { [A, B, C][number % 3] }));
        assert_eq!(reading.puzzles(), expected);
        assert_eq!(reading.lines(), Vec::from_iter((0..90).map(|number| 12 * number + 2)));
    }
}
