//! JSON, JSON Lines and XML.

use super::*;

#[test]
fn json_values_and_containers_combine_freely() {
    let quoted =
        |puzzle: &str| rows(puzzle, |row| format!("[\"{}\"]", spread(row, "\",\""))).trim_end().replace('\n', ",");
    let values: [&dyn Fn(&str) -> String; 9] = [
        &|puzzle| format!("\"{puzzle}\""),
        &nested,
        &|puzzle| nested(puzzle).replace('0', "null"),
        &|puzzle| format!("[{}]", quoted(puzzle)),
        &|puzzle| format!("[{}]", quoted(puzzle).replace('.', "")),
        &|puzzle| format!("[{}]", spread(&zeros(puzzle), ",")),
        &|puzzle| format!("[\"{}\"]", rows(puzzle, str::to_owned).trim_end().replace('\n', "\",\"")),
        &|puzzle| format!("{{\"id\": 1, \"tags\": [\"easy\", \"long\", \"fair\"], \"q\": \"{puzzle}\"}}"),
        &|puzzle| format!("{{\"data\": {{\"board\": {}}}}}", nested(puzzle)),
    ];
    for value in values {
        let (a, b) = (value(A), value(B));
        for text in [
            format!("{a}\n{b}\n"),
            format!("[{a},{b}]"),
            format!("// set\n{a}\n{b}\n"),
            format!("```json\n[{a},{b}]\n```\n"),
            format!("\u{feff}{{\n \"version\": 2,\n \"puzzles\": [\n  {a},\n  {b}\n ]\n}}\n").replace(",", ",\r\n"),
            format!("{{\"easy\": {a}, \"hard\": {b}}}"),
        ] {
            assert_eq!(read(&text).puzzles(), [A, B], "{text}");
        }
    }
}

#[test]
fn json_keeps_solutions_counts_and_lines() {
    let record =
        |puzzle, solution| format!("{{\"solution\": \"{solution}\", \"puzzle\": \"{puzzle}\", \"solution_count\": 1}}");
    let reading = read(format!("[\n{},\n\n{}]", record(A, A_SOLVED), record(B, B_SOLVED)));
    assert_eq!((reading.lines(), reading.counts()), (vec![2, 4], vec![Some(1); 2]));
    assert_eq!(reading.solutions(), [Some(A_SOLVED), Some(B_SOLVED)]);
    assert_eq!(read(format!("[[1, \"{A}\", \"{A_SOLVED}\"]]")).solutions(), [Some(A_SOLVED)]);
    assert_eq!(read(format!("{{\"solved\": [\"{A}\"], \"open\": [\"{B}\"]}}")).puzzles(), [A, B]);
    assert_eq!(read(format!("{{\"puzzles\": [\"{A}\"], \"solutions\": [\"{A_SOLVED}\"]}}")).puzzles(), [A]);
}

#[test]
fn every_item_of_a_json_list_is_a_record() {
    assert_eq!(
        read(format!("[null, \"{A}\", \"{}\", {{}}, \"{B}\"]", &A[1..])).puzzles(),
        ["invalid", A, "invalid", "invalid", B]
    );
    let ragged = nested(A).replacen("], [0, ", ", 0], [", 1);
    read(format!("[{ragged}]")).assert_invalid(0, "not square");
    let good = format!("{{\"puzzle\": \"{A}\"}}");
    let lines =
        format!("{}\n{good}\n{{\"puzzle\": null, \"solution\": \"{A_SOLVED}\"}}\nnonsense\n{good}", &good[..50]);
    assert_eq!(read(lines).puzzles(), ["invalid", A, "invalid", "invalid", A]);
}

#[test]
fn rival_json_keys_need_a_flag() {
    let text = format!("[{{\"before\": \"{A}\", \"after\": \"{B}\"}}]");
    read(&text).assert_refused("column=");
    assert_eq!(read_with(&text, |it| it.column = "after".parse().ok()).puzzles(), [B]);
}

#[test]
fn a_json_line_may_be_longer_than_any_limit_and_a_cut_is_an_error() {
    let padding = " ".repeat(4000);
    let text = format!("{{\"n\": 1, \"puzzles\": [{}\"{B}\"], \"z\": []}}", format!("\"{A}\",{padding}").repeat(4500));
    let reading = read(&text);
    assert_eq!((reading.chunks.iter().sum::<usize>(), reading.puzzles().pop()), (4501, Some(B.to_owned())));
    let cut = read(&text[..3_000_000]);
    cut.assert_refused("cut off");
    assert!(cut.items.len() > 700);
    read(format!("[\"{A}\", \"{B}")).assert_refused("cut off");
    read(format!("[\n\"{A}\"\n\"{B}\"]")).assert_refused("3: the JSON is malformed");
}

#[test]
fn json_nesting_is_limited() {
    let wrapped = |depth: usize| format!("{}\"{A}\"{}", "[".repeat(depth), "]".repeat(depth));
    assert_eq!(read(wrapped(60)).puzzles(), [A]);
    read(format!("{}\"{A}\"{}", "{\"a\": [".repeat(50), "]}".repeat(50))).assert_refused("64 levels");
    read("[".repeat(3 << 20)).assert_refused("64 levels");
}

#[test]
fn latin_1_does_not_stop_a_document() {
    let latin = |text: String| text.chars().map(|char| char as u8).collect::<Vec<u8>>();
    assert_eq!(read(latin(format!("[{{\"é\": \"é\", \"puzzle\": \"{A}\"}}]"))).puzzles(), [A]);
    assert_eq!(
        read(latin(format!("<opensudoku><name>é & co</name><game note='é' data='{A}'/></opensudoku>"))).puzzles(),
        [A]
    );
}

#[test]
fn opensudoku_games_are_records() {
    let games = format!(
        "<!-- <game data='{C}'/> -->\n<game data='{}' />\n<game/>\n<game id=\"2\"\n data=\"{B}\"></game>",
        zeros(A)
    );
    let text = format!("<?xml version=\"1.0\"?>\n<opensudoku>\n{games}\n");
    let reading = read(format!("{text}</opensudoku>\n"));
    assert_eq!((reading.puzzles(), reading.lines()), ([A, "invalid", B].map(String::from).to_vec(), vec![4, 5, 6]));
    let cut = read(&text);
    cut.assert_refused("closing tags");
    assert_eq!(cut.items, reading.items);
    read(&text[..text.len() - 30]).assert_refused("closing tags");
}

#[test]
fn keys_are_puzzles_at_any_size() {
    let six = ("12345.456123231564564231312645645...", "123456456123231564564231312645645312");
    for (puzzle, solution) in [("1.3..4.22.4..3.1", "1234341221434321"), six, (A, A_SOLVED)] {
        let reading = read(format!("{{\"{puzzle}\": \"{solution}\"}}"));
        assert_eq!((reading.puzzles(), reading.solutions()), (vec![puzzle.to_owned()], vec![Some(solution)]));
    }
    assert_eq!(read(format!("{{\"0000000000000001\": \"{A}\"}}")).puzzles(), [A]);
}

#[test]
fn four_rows_of_four_small_grids_are_no_large_one() {
    let row = format!("[\"1.3..4.22.4..3.1\"{}]", ", \"1234341221434321\"".repeat(3));
    let text = format!("{{\"columns\": [\"puzzle\", \"a\", \"b\", \"c\"], \"data\": [{}]}}", [&*row; 4].join(", "));
    assert_eq!(read(text).puzzles(), ["1.3..4.22.4..3.1"; 4]);
}

#[test]
fn a_row_that_lost_its_puzzle_is_not_the_solution_of_the_row_above() {
    let rows = format!("[[1, \"{A}\", \"{A_SOLVED}\"], [2, \"lost\", \"{B_SOLVED}\"]]");
    for text in [format!("{{\"columns\": [\"id\", \"puzzle\", \"solution\"], \"data\": {rows}}}"), rows] {
        assert_eq!(read(text).puzzles(), [A, "invalid"]);
    }
}
