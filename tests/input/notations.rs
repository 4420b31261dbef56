//! Blanks, wrappers, labels, links and other ways to write a puzzle.

use super::*;

#[test]
fn an_unusual_blank_counts_only_where_it_is_the_only_one() {
    for blank in ["?", "+", "–", "—", "□", "•", "．"] {
        for text in [A.to_owned(), rows(A, str::to_owned), boxed(A, "------+-------+------")] {
            assert_eq!(read(text.replace('.', blank)).puzzles(), [A], "{blank}");
        }
    }
    for text in [A.replacen('4', "?", 1), zeros(A).replacen('4', "?", 1)] {
        read(format!("{B}\n{text}")).assert_invalid(1, "r1c3 holds \"?\"");
    }
}

#[test]
fn a_rule_is_a_puzzle_only_in_the_files_own_blank() {
    let (rule, empty) = ("-".repeat(81), ".".repeat(81));
    assert_eq!(read(format!("{rule}\n{A}\n{rule}\n{B}")).puzzles(), [A, B]);
    assert_eq!(read(format!("{rule}\n{}\n{rule}", A.replace('.', "-"))).puzzles(), [&*empty, A, &*empty]);
    assert_eq!(read(rule).puzzles(), [empty]);
}

#[test]
fn source_code_and_labels_are_not_cells() {
    let lines = |puzzle: &str| nested(puzzle).replace("], ", "],\n    ");
    let labelled = |label: &dyn Fn(usize) -> String| {
        let lines = rows(A, |row| spread(row, " "));
        String::from_iter(lines.lines().enumerate().map(|(row, line)| format!("{} {line}\n", label(row))))
    };
    for text in [
        format!("import numpy as np\ngrid = np.array({}, dtype=np.uint8)\nprint(grid)\n", lines(A)),
        format!("tensor({})\n", lines(A).replace(',', ".,").replace("].,", "],")),
        format!("int grid[9][9] = {};\n", lines(A).replace('[', "{").replace(']', "}")),
        format!("const grid = {};\n", nested(A)),
        format!("[{}\n {}]\n", spread(&zeros(&A[..37]), " "), spread(&zeros(&A[37..]), " ")),
        format!("  A B C D E F G H I\n{}", labelled(&|row| format!("{}|", row + 1))),
        format!("   c1 c2 c3 c4 c5 c6 c7 c8 c9\n{}", labelled(&|row| format!("r{}", row + 1))),
        labelled(&|row| format!("Row {row}:")),
        format!("1 2 3 4 5 6 7 8 9\n{}", rows(A, |row| spread(row, " "))),
        format!("05/01/2024 12:30\n{A}\n"),
        boxed(A, "------+-------+------").replace('.', " "),
    ] {
        assert_eq!(read(&text).puzzles(), [A], "{text}");
    }
    read(format!("1 2 3 4 5 6 7 8 9\n{}", rows(A, |row| spread(row, " ")).split_once('\n').unwrap().1))
        .assert_invalid(0, "not 8");
}

#[test]
fn a_link_reads_alike_from_a_file_and_as_an_argument() {
    for link in [format!("https://example.org/a.htm?id=7&bd={}", zeros(A)), format!("https://example.org/#{A}")] {
        assert_eq!(read(&link).puzzles(), [A]);
        assert_eq!(common::run(&["convert", "-q", &link], "").stdout, format!("{A}\n"));
        assert_eq!(read(format!("{B},{link}\n")).puzzles(), [B]);
    }
    read(format!("{A}\nhttps://example.org/?a={A}&b={B}")).assert_invalid(1, "exactly one puzzle");
}

#[test]
fn givens_may_be_triples_in_any_number() {
    let givens = || A.bytes().enumerate().filter(|(_, digit)| *digit != b'.');
    let cut: String = A
        .chars()
        .scan(0, |seen, it| {
            *seen += usize::from(it != '.');
            Some(if *seen > 27 { '.' } else { it })
        })
        .collect();
    // 27 triples have 81 digits.
    let line = Vec::from_iter(
        givens().take(27).map(|(cell, digit)| format!("{}{}{}", cell / 9 + 1, cell % 9 + 1, digit - b'0')),
    );
    assert_eq!(read(line.join(" ")).puzzles(), [cut]);
    let from_zero =
        String::from_iter(givens().map(|(cell, digit)| format!("{},{},{}\n", cell / 9, cell % 9, digit - b'0')));
    assert_eq!(read(format!("row,col,value\n{from_zero}")).puzzles(), [A]);
    read(from_zero.repeat(2)).assert_invalid(0, "given twice");
}

#[test]
fn a_36x36_in_single_characters_has_its_own_message() {
    let row =
        |shift: usize| String::from_iter("0123456789ABCDEFGHIJKLMNOPQRSTUVWX..".chars().cycle().skip(shift).take(36));
    read(String::from_iter((0..36).map(row))).assert_invalid(0, "separated integers");
    read(String::from_iter((0..36).map(|shift| row(shift) + "\n"))).assert_refused("separated integers");
}

#[test]
fn a_broken_game_id_on_the_first_line_is_no_title() {
    let (first, second) = ("3x3:5_a4_1_d3_a6_2_c4_d1_b4_e6", "7_8_e2_b4_b5_d5_a2_a3_g3_e8_b6_1_a4_a3_b6_b5_");
    let puzzles = read(format!("{first} {second}\n{A}\n")).puzzles();
    assert_eq!(puzzles, ["invalid", A]);
}
