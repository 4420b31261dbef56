//! Sizes, alphabets, pencilmarks and regions.

use super::*;
use lanedoku::{Shape, Symbols};

const SMALL: &str = "1.....2..3.....4";
const JIGSAW: &str = "AAABCABBCCDBCDDD";

/// A full grid with the default boxes, with every third cell blank.
pub fn pattern(side: usize) -> Vec<u8> {
    let (rows, columns) = Shape::with_side(side).unwrap().box_size().unwrap();
    let digit = |row: usize, column: usize| ((row % rows * columns + row / rows + column) % side + 1) as u8;
    (0..side * side)
        .map(|cell| if (cell + cell / side / 2) % 3 == 1 { 0 } else { digit(cell / side, cell % side) })
        .collect()
}

fn spelled(alphabet: &str, cells: &[u8]) -> String {
    Symbols::from_alphabet(alphabet).unwrap().spell(cells)
}

#[test]
fn alphabets_are_detected_and_kept() {
    for alphabet in
        ["123456789ABCDEFG", "0123456789abcdef", "ABCDEFGHIJKLMNOP", "ABCDEFGHIJKLMNOPQRSTUVWXY", "abcd", "ADEFLMORW"]
    {
        let cells = pattern(alphabet.len());
        let line = spelled(alphabet, &cells);
        for text in [line.clone(), rows(&line, str::to_owned), rows(&line, |row| spread(row, " "))] {
            let reading = read(&text);
            assert_eq!(reading.puzzles(), [&*line], "{text}");
            assert_eq!(reading.items[0].puzzle.as_ref().unwrap().cells(), cells);
        }
    }
}

#[test]
fn zero_and_x_are_blanks_only_outside_the_alphabet() {
    let line = Symbols::standard(16).spell(&pattern(16));
    assert_eq!(read(zeros(&line)).puzzles(), [&*line]);
    assert_eq!(read(line.replace('.', "x")).puzzles(), [&*line]);
    let full: Vec<u8> = (0..256).map(|cell| ((cell / 16 % 4 * 4 + cell / 64 + cell) % 16 + 1) as u8).collect();
    assert_eq!(read(spelled("0123456789ABCDEF", &full)).items[0].puzzle.as_ref().unwrap().cells(), full);
    let word = spelled("AEILMNOPX", &pattern(9));
    assert_eq!(read(&word).puzzles(), [&*word]);
}

#[test]
fn an_unsettled_alphabet_names_the_flag() {
    let line = Symbols::standard(16).spell(&pattern(16));
    let without_g = line.replace('G', ".");
    assert_eq!(read(&without_g).items[0].puzzle.as_ref().unwrap().symbols(), &Symbols::standard(16));
    let choices = "--symbols 123456789ABCDEFG, or --symbols 0123456789ABCDEF";
    assert!(crate::common::run(&["solve", "-q"], &without_g).stderr.contains(choices));
    assert_eq!(crate::common::run(&["solve", "-q"], &line).stderr, "");
    read_with(&without_g, |it| it.mixed = true)
        .assert_invalid(0, "symbols=123456789ABCDEFG, or symbols=0123456789ABCDEF");
    assert_eq!(read(format!("{without_g}\n{line}")).puzzles(), [&*without_g, &*line]);
    let stated = read_with(&without_g, |it| it.symbols = Symbols::from_alphabet("0123456789ABCDEF").ok());
    assert_eq!(stated.items[0].puzzle.as_ref().unwrap().cells()[0], 2);
    read(spelled("ADEFLMORW", &pattern(9)).replace('W', ".")).assert_invalid(0, "symbols=");
    read(spelled("012345678", &pattern(9))).assert_refused("symbols=012345678");
    read(format!("{line}\n{}", spelled("0123456789ABCDEF", &pattern(16)))).assert_invalid(1, "symbols=");
}

#[test]
fn each_wordoku_has_its_own_letters_but_digits_admit_none() {
    let words = ["ADEFLMORW", "cehiklnrt"].map(|alphabet| spelled(alphabet, &pattern(9)));
    assert_eq!(read(words.join("\n")).puzzles(), words);
    assert_eq!(read(format!("{A}\n{}", words[0])).puzzles(), [A, "invalid"]);
}

#[test]
fn the_first_record_fixes_the_size_unless_mixed() {
    let cut = "1.....2..3.....4....................";
    read(format!("{A}\n{cut}")).assert_invalid(1, "mixed=");
    assert_eq!(read(format!("{SMALL}\n{A}")).puzzles(), [SMALL, "invalid"]);
    assert_eq!(read(format!("{}\n{A}", &A[..64])).puzzles(), ["invalid", A]);
    assert_eq!(read_with(format!("{A}\n{cut} x\n{SMALL}"), |it| it.mixed = true).puzzles(), [A, cut, SMALL]);
    let grids = [A, SMALL, cut].map(|puzzle| rows(puzzle, str::to_owned)).join("Next\n");
    assert_eq!(read(&grids).puzzles(), [A, "invalid", "invalid"]);
    assert_eq!(read_with(grids, |it| it.mixed = true).puzzles(), [A, SMALL, cut]);
}

#[test]
fn sixteen_short_lines_are_a_grid_or_puzzles_by_their_digits() {
    let small = "12..3.1..1.3..21";
    for count in [16, 32, 40] {
        assert_eq!(read(format!("{small}\n").repeat(count)).puzzles(), vec![small; count]);
        assert_eq!(read(format!("{small}\t1234341221434321\n").repeat(count)).puzzles(), vec![small; count]);
        assert_eq!(read(format!("{}\n", spread(&zeros(small), ",")).repeat(count)).puzzles(), vec![small; count]);
    }
    let either = format!("{SMALL}\n").repeat(16);
    read(&either).assert_refused("layout=");
    assert_eq!(read_with(&either, |it| it.layout = "line".parse().ok()).puzzles(), [SMALL; 16]);
}

#[test]
fn stated_boxes_override_the_default() {
    let line = Symbols::standard(6).spell(&pattern(6));
    let reading = read_with(format!("{line}\n{A}"), |it| it.shape = Shape::with_boxes(3, 2).ok());
    assert_eq!(reading.items[0].puzzle.as_ref().unwrap().shape().box_size(), Some((3, 2)));
    reading.assert_invalid(1, "found 81 cells");
}

#[test]
fn drawn_regions_are_not_read_as_the_default_boxes() {
    let line = Symbols::standard(6).spell(&pattern(6));
    let tall = rows(&line, |row| [&row[..2], &row[2..4], &row[4..]].map(|part| spread(part, " ")).join(" | "));
    read(&tall).assert_invalid(0, "shape=");
    assert_eq!(read_with(&tall, |it| it.shape = Shape::with_boxes(3, 2).ok()).puzzles(), [&*line]);
    read("1 . . | .\n. | . | 2 .\n. 3 | . | .\n. | . . 4\n").assert_invalid(0, "regions=");
}

#[test]
fn a_region_map_is_never_ignored() {
    let text = format!("puzzle,areas\n{SMALL},{JIGSAW}\n{SMALL},AAAAAAAACCDDCCDD\n");
    let reading = read_with(&text, |it| it.regions_column = "areas".parse().ok());
    assert_eq!(reading.items[0].puzzle.as_ref().unwrap().shape(), &Shape::with_regions(JIGSAW.as_bytes()).unwrap());
    reading.assert_invalid(1, "3 regions");
    assert_eq!(read(&text), reading);
    assert_eq!(read(format!("1112312233423444 {SMALL}")).items[0].puzzle, reading.items[0].puzzle);

    let json = format!("{{\"puzzle\": \"{SMALL}\", \"areas\": [[0,0,0,1],[2,0,1,1],[2,2,3,1],[2,3,3,3]]}}");
    assert_eq!(read(&json).items[0].puzzle, reading.items[0].puzzle);
    assert_eq!(
        read_with(&json, |it| it.regions_column = "areas".parse().ok()).items[0].puzzle,
        reading.items[0].puzzle
    );

    let stripes: String = "ABCDEFGHI".chars().map(|label| label.to_string().repeat(9)).collect();
    for late in [format!("{A},{stripes}"), format!("{A},{A_SOLVED},{stripes}")] {
        read(format!("{A},{A_SOLVED}\n").repeat(300) + &late).assert_invalid(300, "regions_column=");
    }
    let grids = format!("{}\n{}", rows(A, str::to_owned), rows(&stripes, str::to_owned));
    read(&grids).assert_refused(&format!("11: this grid is a region map; give regions={stripes}"));
    assert_eq!(read_with(&grids, |it| it.shape = Shape::with_regions(stripes.as_bytes()).ok()).puzzles(), [A]);
}

#[test]
fn impossible_sides_are_refused_with_the_reason() {
    read(format!("{:.<49}", "1234567")).assert_refused("regions=");
    let row = (1..=49).rev().map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
    read(format!("{row}\n").repeat(49)).assert_refused("side of 49");
    read(format!("{row} ").repeat(49)).assert_invalid(0, "side of 49");
}

#[test]
fn pencilmarks_have_729_characters() {
    let marks = format!("1.3.....9{}", "123456789".repeat(80));
    let reading = read(format!("{marks}\n{}\n{}\n", &marks[..81], marks.replacen('3', "4", 1)));
    assert_eq!(reading.items[0].puzzle.as_ref().unwrap().pencilmarks().unwrap()[..2], [0b1_0000_0101, 0x1ff]);
    reading.assert_invalid(1, "729");
    reading.assert_invalid(2, "character 3");
    let large = Symbols::standard(27).spell(&pattern(27));
    read(&large).assert_invalid(0, "shape=3x9");
    assert_eq!(read_with(&large, |it| it.shape = Shape::with_boxes(3, 9).ok()).puzzles(), [&*large]);
}

#[test]
fn slow_puzzles_come_in_small_chunks() {
    let line = |side| Symbols::standard(side).spell(&pattern(side));
    for (line, count) in [(line(4), 2048), (line(9), 2048), (line(16), 64), (line(25), 2), ("123456789".repeat(81), 4)]
    {
        assert_eq!(read(format!("{line}\n").repeat(count + 1)).chunks, [count, 1]);
    }
}

#[test]
fn a_bare_line_of_any_size_reads_as_it_does_before_a_comment() {
    let random = &mut fastrand::Rng::with_seed(4);
    for (side, alphabet) in
        [(4, "1234"), (4, "abcd"), (6, "123456"), (9, "ABCDEFGHI"), (16, "0123456789ABCDEF"), (16, "123456789ABCDEFG")]
    {
        let (shape, symbols) =
            (lanedoku::Shape::with_side(side).unwrap(), lanedoku::Symbols::from_alphabet(alphabet).unwrap());
        let sound = symbols.spell(common::random_puzzle(&shape, 0.7, random).cells());
        let lines = Vec::from_iter((0..300).map(|number| {
            let (mut line, at) = (sound.clone(), random.usize(..sound.len()));
            if number > 0 && random.u8(..3) == 0 {
                line.replace_range(at..=at, random.choice(["0", ".", "x", "G", "a", "A", "5", "-", "", ".."]).unwrap());
            }
            line
        }));
        let [bare, commented] = ["\n", " # note\n"].map(|end| read(lines.join(end) + end).puzzles());
        assert_eq!(bare, commented, "{alphabet}");
        assert_ne!(bare[0], "invalid");
    }
}
