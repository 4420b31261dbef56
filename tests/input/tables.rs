//! One puzzle per line.

use super::*;

#[test]
fn a_puzzle_is_found_in_any_field() {
    for delimiter in [" ", "\t", ",", ";", ":", "|", " | ", ", "] {
        for quote in ["", "\""] {
            for before in [&[][..], &["7"], &["0000000000000001", "easy"], &["9f86d081884c7d659a2feaa0c55ad015"]] {
                let line = |puzzle| {
                    let fields = before.iter().copied().chain([puzzle, "2.5"]);
                    fields.map(|field| format!("{quote}{field}{quote}")).collect::<Vec<_>>().join(delimiter)
                };
                let text = format!("{}\n{}", line(A), line(B));
                assert_eq!(read(&text).puzzles(), [A, B], "{text}");
            }
        }
    }
}

#[test]
fn the_field_may_move_from_line_to_line() {
    let text = format!("Easter Monster {A}\nInkala {B} 11.9\n{C};1.2/1.2\nid:{A}\n");
    assert_eq!(read(text).puzzles(), [A, B, C, A]);
    assert_eq!(read(format!("220515 #3079\t{A}\n").repeat(12)).puzzles(), [A; 12]);
}

#[test]
fn mixed_delimiters_do_not_make_the_solution_the_puzzle() {
    for text in [format!("id:{A},{A_SOLVED}"), format!("1 {A};{A_SOLVED}"), format!("{{'a':'{A}','b':'{A_SOLVED}'}}")] {
        assert_eq!(read(&text).puzzles(), [A], "{text}");
    }
    assert_eq!(read(format!("id,puzzle,a,b,c,d,e,f,g\n,,,,s,,,,\n1,{A},,,,,,,")).puzzles(), ["invalid", A]);
}

#[test]
fn every_blank_is_understood() {
    for blank in [".", "0", "_", "-", "*", "x", "X", "␣", " "] {
        let text = [A, B, C].map(|puzzle| puzzle.replace('.', blank)).join("\n");
        assert_eq!(read(text).puzzles(), [A, B, C], "{blank:?}");
    }
    read(format!("{A}\n{} \n", &B[..80])).assert_invalid(1, "found 80 cells");
}

#[test]
fn cells_may_be_spread_along_the_line() {
    let grouped = |puzzle: &str| rows(puzzle, str::to_owned).trim_end().replace('\n', "/");
    let forms: [&dyn Fn(&str) -> String; 6] = [
        &|puzzle| spread(&zeros(puzzle), " "),
        &|puzzle| spread(puzzle, ",").replace('.', ""),
        &|puzzle| spread(puzzle, "\t").replace('.', "-1"),
        &grouped,
        &|puzzle| format!("easy,\"{}\"", nested(puzzle)),
        &|puzzle| format!("easy,{}", spread(&zeros(puzzle), ",")),
    ];
    for form in forms {
        assert_eq!(read(format!("{}\n{}\n", form(A), form(B))).puzzles(), [A, B], "{}", form(A));
    }
    let header: String = (0..81).map(|column| format!(",{column}")).collect();
    let frame = format!("{header}\n0,{}\n1,{}\n", spread(&zeros(A), ","), spread(&zeros(B), ","));
    assert_eq!(read(frame).puzzles(), [A, B]);
    let paired = read(spread(&zeros(&format!("{A}{A_SOLVED}")), ","));
    assert_eq!((paired.puzzles(), paired.solutions()), (vec![A.to_owned()], vec![Some(A_SOLVED)]));
}

#[test]
fn titles_headers_and_empty_rows_are_no_records() {
    let top = "Exported 2024-01-05 12:30,,\n,Lösung,Rätsel\n";
    let reading = read(format!("{top}0,{A_SOLVED},{A}\n,,\n\n# note\n,Lösung,Rätsel\n1,{B_SOLVED},{B}\n"));
    assert_eq!(reading.puzzles(), [A, B]);
    assert_eq!((reading.lines(), reading.solutions()), (vec![3, 8], vec![Some(A_SOLVED), Some(B_SOLVED)]));
    assert_eq!(reading.header, top.as_bytes());
    let markdown = format!("| id | puzzle |\n|----|{}|\n| 1 | {A} |\n", "-".repeat(81));
    assert_eq!(read(markdown).puzzles(), [A]);
    assert_eq!(read(format!("Sudoku\nby Ann\n{A}")).puzzles(), [A]);
    assert_eq!(read(format!("Easy, by Ann\nn,a,b\n1,{A},{A_SOLVED}")).puzzles(), [A]);
}

#[test]
fn bad_lines_keep_their_place() {
    let reading = read(format!("Title\n{}\n{A}\nhello\n{}Z\n{B}9\n{B}", &A[..40], &A[..80]));
    assert_eq!(reading.puzzles(), ["invalid", A, "invalid", "invalid", "invalid", B]);
    assert_eq!(reading.lines(), [2, 3, 4, 5, 6, 7]);
    for (index, cause) in [(0, "found 40 cells"), (2, "\"hello\" is not a puzzle"), (3, "r9c9 holds \"Z\""), (4, "82")]
    {
        reading.assert_invalid(index, cause);
    }
    assert_eq!(read(format!("invalid\n{A}")).puzzles(), ["invalid", A]);
    assert_eq!(read(format!("{}\n{A}", &A[..9])).puzzles(), ["invalid", A]);
    assert_eq!(read(&A[..80]).puzzles(), ["invalid"]);
    assert_eq!(read(format!("{}\n{A}", B.replace('.', "★"))).puzzles(), ["invalid", A]);
    let many = read(format!("{}\n", &A[..80]).repeat(2500) + A).puzzles();
    assert_eq!((many.len(), &*many[2499], &*many[2500]), (2501, "invalid", A));
}

#[test]
fn a_solution_never_stands_in_for_a_damaged_puzzle() {
    for damaged in [&A[..80], &A[..20], "", "n/a", "4.30021E+78"] {
        for header in ["", "quizzes,solutions\n", "a,b\n"] {
            let (bad, good) = (format!("{damaged},{A_SOLVED}\n"), format!("{B},{B_SOLVED}\n"));
            assert_eq!(read(format!("{header}{bad}{good}")).puzzles(), ["invalid", B], "{header}{damaged}");
            assert_eq!(read(format!("{header}{good}{bad}")).puzzles(), [B, "invalid"], "{header}{damaged}");
        }
    }
    assert_eq!(read(format!("{},{A_SOLVED}", &A[..80])).puzzles(), ["invalid"]);
    assert_eq!(read(format!("puzzle,solution\n,{A_SOLVED}")).puzzles(), ["invalid"]);
    assert_eq!(read(format!("id,puzzle\n1,\n2,{A}")).puzzles(), ["invalid", A]);
}

#[test]
fn a_damaged_solution_is_kept_so_that_it_fails_a_check() {
    let reading = read(format!("puzzle,solution\n{A},{}\n{A},.{}\n{A},\n{A},multiple", &A_SOLVED[1..], &A_SOLVED[1..]));
    let (unread, holed) = (".".repeat(81), format!(".{}", &A_SOLVED[1..]));
    assert_eq!(reading.solutions(), [Some(&*unread), Some(&*holed), None, None]);
}

#[test]
fn only_solution_counts_are_counts() {
    assert_eq!(read(format!("{A}:1:{A_SOLVED}\n{C}:125\n{C}:2:multiple")).counts(), [Some(1), Some(125), None]);
    assert_eq!(read(format!("Puzzle,Givens,Solution Count\n{A},35,1")).counts(), [Some(1)]);
    assert_eq!(read(format!("puzzle,solutions,capped\n{A},1,false\n{C},2,true")).counts(), [Some(1), None]);
    for text in [format!("{A} 1"), format!("{A},1"), format!("{A}:35"), format!("puzzle,rating\n{A},1")] {
        assert_eq!(read(&text).counts(), [None], "{text}");
    }
}

#[test]
fn two_puzzles_in_a_row_need_a_name_or_a_flag() {
    read(format!("{A},{B}")).assert_refused("column=1, or column=2");
    assert_eq!(read(format!("minlex,puzzle\n{A},{B}")).puzzles(), [B]);
    for column in ["2", "After", "after"] {
        let reading = read_with(format!("Before,After\n{A},{B}\n{A},"), |it| it.column = column.parse().ok());
        assert_eq!(reading.puzzles(), [B, "invalid"]);
    }
    let solutions = read_with(format!("{A},{A_SOLVED}"), |it| it.column = "2".parse().ok());
    assert_eq!(solutions.puzzles(), [A_SOLVED]);
    read_with(format!("a,b\n{A},{B}"), |it| it.column = "c".parse().ok()).assert_refused("there is no column \"c\"");
    read_with(format!("{A},{B}"), |it| it.column = "3".parse().ok()).assert_refused("there is no column \"3\"");
}

#[test]
fn quoted_fields_may_span_lines_but_a_stray_quote_hides_nothing() {
    let reading = read(format!("note,puzzle\n\"two\nlines, \"\"quoted\"\"\",{A}\nplain,{B}\n").replace('\n', "\r\n"));
    assert_eq!((reading.puzzles(), reading.lines()), (vec![A.to_owned(), B.to_owned()], vec![2, 4]));
    assert_eq!(read(format!("{A},\"oops\n{B},fine\n{C},\"quoted\"\n")).puzzles(), ["invalid", B, C]);
    let swallowed = read(format!("{A},\"oops\n{B},fine\n{C},also\"\n"));
    assert_eq!(swallowed.puzzles(), ["invalid", B, C]);
    swallowed.assert_invalid(0, "would swallow other rows");
    assert_eq!(read(format!("id,puzzle\n1,\"{}\"\n", rows(A, str::to_owned))).puzzles(), [A]);
}

#[test]
fn spreadsheet_marks_are_dropped_and_its_damage_is_named() {
    assert_eq!(read(format!("1,=\"{}\"\n2,'{}\n", zeros(A), zeros(B))).puzzles(), [A, B]);
    read("quizzes,solutions\n4.30021E+78,8.64371E+80\n").assert_refused("2: a spreadsheet");
    read("quizzes;solutions\n4,30021E+78;8,64371E+80\n").assert_refused("2: a spreadsheet");
    read(format!("{A}\n4.30021E+78\n")).assert_invalid(1, "a spreadsheet");
}

#[test]
fn a_count_line_is_reported_and_left_out_of_the_header() {
    let reading = read(format!("# set\n3\n{A}\n{B}"));
    assert_eq!((reading.declared, &reading.header[..], reading.items.len()), (Some((2, 3)), &b"# set\n"[..], 2));
    assert_eq!(read(format!("{A}\n3\n")).puzzles(), [A, "invalid"]);
}

#[test]
fn text_without_a_puzzle_is_an_error_but_nothing_is_not() {
    for empty in ["", "\n \r\n", "\u{feff}", "0\n", "puzzle,solution\n", "# only a comment\n", "[]"] {
        assert_eq!(read(empty).puzzles(), [""; 0]);
    }
    for text in ["hello world\n", "name,age\nAnn,7\n", "{\"a\": 1}", "<opensudoku/>"] {
        read(text).assert_refused("no puzzle");
    }
}

#[test]
fn one_puzzle_parses_from_any_layout() {
    for text in [A.to_owned(), format!(" {} \n", zeros(A)), boxed(A, "---"), nested(A), format!("1,{A}")] {
        assert_eq!(lanedoku::input::parse_puzzle(&text, &ReadOptions::default()).unwrap().to_string(), A);
    }
    for (text, cause) in [("", "empty"), (&A[..80], "found 80 cells"), (&format!("{A}\n{B}"), "second puzzle")] {
        assert!(
            lanedoku::input::parse_puzzle(text, &ReadOptions::default()).unwrap_err().to_string().contains(cause),
            "{text}"
        );
    }
}

#[test]
fn the_hot_path_knows_each_byte_in_each_place() {
    for (byte, place) in (0..=255u8).flat_map(|byte| (0..81).map(move |place| (byte, place))) {
        let mut text = [b'5'; 81];
        text[place] = byte;
        let cell = if b"._-*xX".contains(&byte) { Some(0) } else { byte.is_ascii_digit().then(|| byte - b'0') };
        let expected = cell.map(|cell| std::array::from_fn(|index| if index == place { cell } else { 5 }));
        assert_eq!(lanedoku::input::parse_grid(&text), expected);
    }
}

#[test]
fn a_row_may_end_with_the_first_of_its_cells() {
    let row = format!("a,{}\n", spread(&zeros(A), ","));
    assert_eq!(read(format!("{row}b,5\nc\n{row}")).puzzles(), [A, "invalid", "invalid", A]);
}

#[test]
fn a_comma_in_a_name_does_not_hide_the_semicolons() {
    assert_eq!(read(format!("town, land;puzzle\nOslo;{A}\nBern, CH;{B}\nRome;{A}\n")).puzzles(), [A, B, A]);
}
