use super::read_reply;
use lanedoku_core::{Puzzle, Shape, Symbols};

/// A grid's rows, each as the symbols of its cells.
type Rows = Vec<Vec<String>>;

fn rows(cells: &[u8], symbols: &Symbols) -> Rows {
    cells.chunks(cells.len().isqrt()).map(|row| row.iter().map(|&cell| symbols.name(cell)).collect()).collect()
}

fn lines(rows: &Rows, separator: &str, line: impl Fn(usize, String) -> String) -> String {
    rows.iter().enumerate().map(|(index, row)| line(index + 1, row.join(separator))).collect()
}

fn numbers(rows: &Rows, separator: &str) -> String {
    Vec::from_iter((1..=rows.len()).map(|number| number.to_string())).join(separator)
}

/// The ways in which models write a grid.
const STYLES: &[fn(&Rows) -> String] = &[
    |rows| lines(rows, " ", |_, row| row + "\n"),
    |rows| lines(rows, " ", |_, row| row + "\r\n\r\n"),
    |rows| lines(rows, " ", |_, row| row + " "),
    |rows| format!("It is {}.", lines(rows, ",", |_, row| row + ",").trim_end_matches(',')),
    |rows| format!("Solution: {}", lines(rows, " ", |_, row| row + "\n")),
    |rows| format!("```text\n{}```", lines(rows, " | ", |_, row| format!("| {row} |\n+---+---+\n"))),
    |rows| lines(rows, " │ ", |_, row| format!("║ {row} ║\n╟───┼───╢\n")),
    |rows| lines(rows, " ", |number, row| format!("Row {number}: {row} ✓\n")),
    |rows| lines(rows, ", ", |number, row| format!("- **Row {number}** - {row}.\n")),
    |rows| lines(rows, " ", |number, row| format!("**Row {number}:**\n{row}\n\n")),
    |rows| lines(rows, " ", |number, row| format!("{number}. {row}\n")),
    |rows| lines(rows, " ", |number, row| format!("第{number}行：{row}\n")),
    |rows| lines(rows, " ", |number, row| format!("R{number} = [{row}] (all of 1-9), ")),
    |rows| {
        format!(
            "|   | {} |\n|:-:|:-:|\n{}",
            numbers(rows, " | "),
            lines(rows, " | ", |at, row| format!("| **{at}** | {row} |\n"))
        )
    },
    |rows| format!("{}\n{}", numbers(rows, " "), lines(rows, "** **", |_, row| format!("**{row}**\n"))),
    |rows| format!("{{\"solution\": [{}], \"steps\": 51}}", lines(rows, ", ", |_, row| format!("[{row}], "))),
    |rows| format!("{{\n \"solution\": [\n{} ]\n}}", lines(rows, ",\n   ", |_, row| format!("  [\n   {row}\n  ],\n"))),
    |rows| format!("{{\"content\": \"Done:\\n{}\"}}", lines(rows, " \\u2502 ", |_, row| row + "\\n")),
    |rows| {
        format!(
            "\\[\\begin{{array}}{{c|c}}\n{}\\end{{array}}\\]",
            lines(rows, " & ", |_, row| row + " \\\\\n\\hline\n")
        )
    },
    |rows| {
        format!("$\\boxed{{{}}}$", lines(rows, "} & \\textcolor{red}{", |_, row| format!("\\mathbf{{{row}}} \\\\ ")))
    },
    |rows| {
        format!(
            "<table>{}</table>",
            lines(rows, "</td><td class=\"c1\">", |_, row| format!("<tr><td>{row}</td></tr>\n"))
        )
    },
];

/// A full grid that is sound or not, since the rule must not care.
fn full_grid(side: usize, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut cells = Vec::from_iter((0..side * side).map(|cell| (cell % side) as u8 + 1));
    cells.chunks_mut(side).for_each(|row| random.shuffle(row));
    cells
}

fn puzzle_of(grid: &[u8], symbols: Symbols, random: &mut fastrand::Rng) -> Puzzle {
    let cells = Vec::from_iter(grid.iter().map(|&cell| cell * u8::from(random.u8(..3) == 0)));
    Puzzle::new(Shape::with_side(grid.len().isqrt()).unwrap(), cells).unwrap().with_symbols(symbols).unwrap()
}

#[test]
fn the_last_grid_is_found_in_every_style_and_size_among_false_starts() {
    let mut random = fastrand::Rng::with_seed(1);
    let sizes = [4, 6, 9, 9, 12, 16].map(|side| (side, Symbols::standard(side)));
    for (side, symbols) in sizes.into_iter().chain([(16, Symbols::INTEGERS), (36, Symbols::INTEGERS)]) {
        for style in STYLES.iter().cycle().take(3 * STYLES.len()) {
            let [answer, false_start] = [(); 2].map(|()| full_grid(side, &mut random));
            let puzzle = puzzle_of(&answer, symbols, &mut random);
            let spelling = if random.bool() { symbols } else { Symbols::INTEGERS };
            let [echo, false_start] = [puzzle.cells(), &false_start].map(|cells| rows(cells, &spelling));
            let (echo, false_start) = (STYLES[0](&echo), STYLES[random.usize(..STYLES.len())](&false_start));
            let grid = style(&rows(&answer, &spelling));
            for reply in [
                grid.clone(),
                format!(
                    "The puzzle:\n{echo}\nr1c1 must be 3, so perhaps\n{false_start}\nNo, wait.\n{grid}\nHope this helps!"
                ),
                format!("{grid}\nEvery row holds 1, 2, 3, 4, 5, 6, 7, 8, 9.\nThis solves:\n{echo}"),
                format!("<think>{false_start}</think><answer>{grid}</answer> and not\n{false_start}"),
            ] {
                assert_eq!(read_reply(&puzzle, &reply).as_ref(), Some(&answer), "{side}: {reply}");
            }
        }
    }
}

const PUZZLE: &str = "1.....2..3.....4";
const GRID: &str = "1243342143122134";
const OTHER: &str = "1243342143122143";

fn answer(reply: &str) -> Option<String> {
    let reply = reply.replace("PUZZLE", PUZZLE).replace("GRID", GRID).replace("OTHER", OTHER);
    read_reply(&PUZZLE.parse().unwrap(), &reply).map(|cells| Symbols::standard(4).spell(&cells))
}

#[test]
fn the_rule_is_blind_to_which_grid_is_right() {
    for (reply, expected) in [
        ("GRID or OTHER", OTHER),
        ("OTHER,GRID (16 digits).", GRID),
        ("GRID\nFinal: 12433421431221..", "12433421431221.."),
        ("<answer>GRID</answer><ANSWER>OTHER</ANSWER>", OTHER),
        ("GRID <think>OTHER</think>", GRID),
        ("<answer>GRID</answer></think>OTHER", OTHER),
        ("<think><answer>GRID</answer></think><answer>OTHER", OTHER),
        ("GRID solves PUZZLE", GRID),
        ("I only see PUZZLE", PUZZLE),
        ("1-*---2--3-----4", PUZZLE),
        ("1243342143122139", "124334214312213."),
        ("1243\n3421\n4312\n2134\nColumn 1: 1342\nColumn 2: 2431\nColumn 3: 4213\nColumn 4: 3124", GRID),
        ("GRID\nRow 1: 1234 ok\nRow 2: 1234 ok\nRow 3: 1234 ok\nRow 4: 1234 ok", GRID),
        ("1243\n3412\n\n1243\n3421\n4312\n2134\n\n1234", GRID),
        ("12433421\n43122134", GRID),
    ] {
        assert_eq!(answer(reply).as_deref(), Some(expected), "{reply}");
    }
}

#[test]
fn what_is_no_whole_grid_or_no_answer_is_unreadable() {
    for reply in [
        "",
        "I cannot solve this.",
        "124334214312213",
        "GRID1",
        "1GRID",
        "1243\n3421\n4312",
        "1243\n3421\n1 4 3 1 2\n2134",
        "<think>GRID",
        "<think>GRID</think>It is 12433421",
        "GRID <answer>none</answer>",
    ] {
        assert_eq!(answer(reply), None, "{reply}");
    }
}

#[test]
fn no_text_makes_it_panic_or_gives_a_cell_out_of_range() {
    let mut random = fastrand::Rng::with_seed(2);
    let pieces = Vec::from_iter(
        "1 2|3412|0|.|..|_|99|17.|A|z| |\n|\\|\\u12|\\n|\\color|<|</|>|<think>|</think>|<answer>|</answer>|é|│|:|Row"
            .split('|'),
    );
    for side in [4, 6, 12, 36].into_iter().cycle().take(4000) {
        let puzzle = Puzzle::new(Shape::with_side(side).unwrap(), vec![0; side * side]).unwrap();
        let reply = String::from_iter((0..random.usize(..60)).map(|_| pieces[random.usize(..pieces.len())]));
        assert!(
            read_reply(&puzzle, &reply).is_none_or(|cells| Puzzle::new(puzzle.shape().clone(), cells).is_ok()),
            "{reply}"
        );
    }
}
