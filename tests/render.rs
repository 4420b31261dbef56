//! Pictures, read back as a renderer would see them.

mod common;

use common::{Folder, command, printed, refusal, run};
use lanedoku::rules::{Kind, Rule};
use lanedoku::{Puzzle, Shape, picture::svg};
use quick_xml::events::Event;
use std::collections::BTreeSet;

const EASY: &str = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361";
const SEVERAL: &str = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";
const REGIONS: &str = "AAABCCCAABBBCCAABBBCCDDDDDDDEFFFFFGEEEFGGGEEEFGGG";
const CELL: usize = 48;

/// For each cell, the text of one layer there, with `#` for a shaded square and `.` for nothing.
fn layer(svg: &str, class: &str, side: usize) -> Vec<String> {
    let (mut reader, mut cells) = (quick_xml::Reader::from_str(svg), vec![String::new(); side * side]);
    let mut is_inside = false;
    loop {
        let event = reader.read_event().unwrap();
        let (Event::Start(element) | Event::Empty(element)) = &event else {
            if event == Event::Eof {
                return cells.into_iter().map(|text| if text.is_empty() { ".".into() } else { text }).collect();
            }
            continue;
        };
        let value =
            |name: &str| Some(String::from_utf8(element.try_get_attribute(name).unwrap()?.value.into()).unwrap());
        if let Some(name) = value("class") {
            is_inside = name == class;
        } else if is_inside {
            let [row, column] = ["y", "x"].map(|axis| value(axis).unwrap().parse::<usize>().unwrap() / CELL);
            let is_text = element.name().as_ref() == b"text";
            cells[row * side + column] += &if is_text { reader.read_text(element.name()).unwrap() } else { "#".into() };
        }
    }
}

/// The cell edges that are drawn heavy, as a direction and the column and row where the edge starts.
fn heavy_edges(svg: &str) -> BTreeSet<(char, usize, usize)> {
    let path = svg.split_once(r#"class="borders" d=""#).unwrap().1.split('"').next().unwrap();
    let mut edges = BTreeSet::new();
    for stroke in path.split('M').skip(1) {
        let numbers =
            Vec::from_iter(stroke.split([' ', 'h', 'v']).map(|number| number.parse::<usize>().unwrap() / CELL));
        let (x, y) = (numbers[0], numbers[1]);
        edges.extend(
            (0..numbers[2]).map(|along| if stroke.contains('h') { ('h', x + along, y) } else { ('v', x, y + along) }),
        );
    }
    edges
}

#[test]
fn every_shape_shows_its_digits_and_the_outline_of_each_region() {
    let boxes =
        [(2, 2), (2, 3), (3, 2), (3, 3), (4, 4), (6, 6)].map(|(rows, columns)| Shape::with_boxes(rows, columns));
    for shape in boxes.into_iter().chain([Shape::with_regions(REGIONS.as_bytes())]).map(Result::unwrap) {
        let side = shape.side();
        let digits = |is_kept: fn(usize) -> bool| {
            Vec::from_iter((0..side * side).map(|cell| (cell % side + 1) as u8 * u8::from(is_kept(cell))))
        };
        let puzzle = Puzzle::new(shape.clone(), digits(|cell| cell % 5 == 0)).unwrap();
        let picture = svg(&puzzle, Some(&digits(|_| true)));
        let spelt = |cells: &[u8]| Vec::from_iter(cells.iter().map(|&digit| puzzle.symbols().spell(&[digit])));
        assert_eq!(layer(&picture, "givens", side), spelt(puzzle.cells()));
        assert_eq!(layer(&picture, "solved", side), spelt(&digits(|cell| cell % 5 != 0)));

        // A region's outline is the edges that just one of its cells has.
        let mut outlines = vec![BTreeSet::new(); side];
        for cell in 0..side * side {
            let (x, y, outline) = (cell % side, cell / side, &mut outlines[shape.region_of(cell)]);
            *outline = &*outline ^ &[('h', x, y), ('h', x, y + 1), ('v', x, y), ('v', x + 1, y)].into();
        }
        assert_eq!(heavy_edges(&picture), outlines.into_iter().flatten().collect(), "{shape}");
        assert!(!picture.contains(" id=") && !picture.contains("<style"), "pictures must be able to share a page");
    }
}

#[test]
fn pencilmarks_are_drawn_in_their_cells() {
    let puzzle = Puzzle::from_pencilmarks(Shape::with_side(4).unwrap(), [0b0100, 0b1011, 0, 0b1111].repeat(4)).unwrap();
    assert_eq!(layer(&svg(&puzzle, None), "candidates", 4), [".", "124", ".", "1234"].repeat(4));
}

#[test]
fn solved_says_when_there_is_not_exactly_one_solution() {
    let unique = run(&["render", "--solved", EASY], "");
    assert_eq!(layer(&unique.stdout, "givens", 9).concat(), EASY);
    let filled = EASY
        .chars()
        .zip(layer(&unique.stdout, "solved", 9))
        .map(|(given, solved)| solved.replace('.', &given.to_string()));
    assert_eq!(filled.collect::<String>(), run(&["solve", EASY], "").stdout.trim());
    assert!(unique.stderr.is_empty() && !layer(&unique.stdout, "shading", 9).concat().contains('#'));

    let several = run(&["render", "--solved", SEVERAL], "");
    assert!(several.code == 0 && several.stderr.contains("one of several"));
    assert!(layer(&several.stdout, "shading", 9).concat().matches('#').count() >= 4);

    let none = run(&["render", "--solved", &EASY.replacen('.', "4", 1)], "");
    assert!(none.code == 0 && none.stderr.contains("unsolvable"));
    assert_eq!(layer(&none.stdout, "solved", 9), ["."; 81]);
    assert_eq!(run(&["render", "--solved", "--max-guesses", "0", SEVERAL], "").code, 1);
}

#[test]
fn one_record_is_picked_and_a_failure_keeps_the_old_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle.svg");
    let render = |flags: &[&str]| {
        run(&[&["render", "-o", path.to_str().unwrap()], flags].concat(), [EASY, &EASY[1..], SEVERAL].join("\n"))
    };
    assert_eq!(render(&["--record", "3"]).code, 0);
    let failures: [(&[&str], _, _); 4] = [
        (&[], 2, "<stdin>:2: a second record"),
        (&["--record", "2"], 1, "<stdin>:2: "),
        (&["--record", "4"], 2, "the input has 3 records"),
        (&["--record", "0"], 2, "at least 1"),
    ];
    for (flags, code, message) in failures {
        let failed = render(flags);
        assert!(failed.code == code && failed.stderr.contains(message), "{failed:?}");
    }
    assert_eq!(layer(&std::fs::read_to_string(&path).unwrap(), "givens", 9).concat(), SEVERAL);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_plain_grid_reads_back_as_the_puzzle() {
    let mut random = fastrand::Rng::with_seed(7);
    for side in [4, 6, 9, 12, 16, 25, 36] {
        let line = common::random_puzzle(&Shape::with_side(side).unwrap(), 0.6, &mut random).to_string();
        let grid = run(&["render", "--format", "grid"], &line).stdout;
        assert_eq!(run(&["convert"], &grid).stdout.trim(), line, "{grid}");
    }
}

/// The part of a picture that draws the rules of an empty 9x9.
fn ornaments(rules: &[Rule]) -> String {
    let picture = svg(&Puzzle::new(Shape::CLASSIC, [0; 81]).unwrap().with_rules(rules.to_vec()).unwrap(), None);
    let mut reader = quick_xml::Reader::from_str(&picture);
    while reader.read_event().unwrap() != Event::Eof {}
    picture.lines().filter(|line| line.starts_with(r#"<g class="rules""#)).collect()
}

#[test]
fn every_rule_has_a_mark_of_its_own() {
    use Kind::*;
    let row = Vec::from_iter(0..9);
    #[rustfmt::skip]
    let groups: [(&[u8], Vec<Kind>); 6] = [
        (&[], vec![Rising, Falling, Windoku, Disjoint, AntiKing, AntiKnight, Nonconsecutive, NoDifference(2), NoRatio(2), NoSum(7), NoXv]),
        (&[40], vec![Allowed(0x155), Allowed(0xaa), Allowed(7), Minimum, Maximum, ColumnIndex, RowIndex, BoxIndex]),
        (&[40, 41], vec![Difference(1), Difference(2), Ratio(2), Ratio(3), Xv(5), Xv(10), Greater, Sum(9), Pair([1; 16].into())]),
        (&[30, 31, 40, 39], vec![
            Distinct, Cage(20), Cage(21), Sum(20), Equation(vec![1, -1, 2, 1], 3), Clone, Quadruple(vec![1, 2]), Thermometer,
            SlowThermometer, Arrow(1), Arrow(2), Palindrome, Between, Renban, Whisper(4), Whisper(5), RegionSum, Entropic,
            Modular(3), Nabner, DoubleArrow, Zipper, Lockout(4),
        ]),
        (&[7, 17], vec![LittleKiller(5)]),
        (&row, vec![Sandwich(5), XSum(5), Skyscraper(5)]),
    ];
    let mut seen = BTreeSet::from([String::new()]);
    for rule in groups.iter().flat_map(|(cells, kinds)| kinds.iter().map(|kind| Rule::new(kind.clone(), *cells))) {
        let drawn = ornaments(std::slice::from_ref(&rule));
        assert!(!drawn.contains("NaN") && seen.insert(drawn), "{rule:?}");
    }
}

#[test]
fn marks_stand_where_their_rules_are() {
    let label = |kind, cells: &[u8]| {
        let drawn = ornaments(&[Rule::new(kind, cells)]);
        let text = drawn.split_once("<text").unwrap().1;
        let place = |axis: &str| text.split_once(axis).unwrap().1.split('"').next().unwrap().parse::<f32>().unwrap();
        [place(" y=\""), place(" x=\"")].map(|at| (at / CELL as f32).floor() as i32)
    };
    assert_eq!(label(Kind::Cage(12), &[32, 23, 31]), [2, 5]);
    assert_eq!(label(Kind::Sandwich(12), &Vec::from_iter(18..27)), [2, -1]);
    assert_eq!(label(Kind::XSum(12), &Vec::from_iter((0..9).rev().map(|row| 9 * row + 3))), [9, 3]);
    assert_eq!(label(Kind::LittleKiller(12), &[7, 17]), [-1, 6]);
    // Beside its shade, a maximum has a sign towards each neighbour that it exceeds.
    let strokes = |cells: &[u8]| {
        let rules = Vec::from_iter(cells.iter().map(|&cell| Rule::new(Kind::Maximum, [cell])));
        ornaments(&rules).matches("stroke-width").count()
    };
    assert_eq!([strokes(&[40]), strokes(&[0]), strokes(&[40, 41])], [4, 2, 6]);
}

#[test]
fn black_ink_has_no_colour_and_letters_tell_lines_apart() {
    let flags = ["render", "--solved", ".Shape~4x4.Renban~R1C1~R1C2.Whisper~2~R3C1~R3C2"];
    let has_colour = |svg: &str| {
        svg.split("\"#").skip(1).any(|rest| {
            let parts = Vec::from_iter(rest.split('"').next().unwrap().bytes());
            parts.chunks(parts.len() / 3).any(|part| !parts.starts_with(part))
        })
    };
    let black = printed(&[&flags[..], &["--black"]].concat(), "");
    assert!(has_colour(&printed(&flags, "")) && !has_colour(&black));
    assert!([">a<", ">a: renban line<", ">b<", ">b: whisper of 2<"].iter().all(|text| black.contains(text)));
}

#[test]
fn symbols_are_chosen_unless_a_rule_needs_numbers() {
    let drawn = |symbols| layer(&printed(&["render", "--draw-symbols", symbols, "1.....2..3.....4"], ""), "givens", 4);
    assert_eq!([drawn("letters").concat(), drawn("WORDS").concat()], ["A.....B..C.....D", "W.....O..R.....D"]);
    assert!(refusal(&["render", "--draw-symbols", "AB", "1.....2..3.....4"], "").contains("2 symbols"));
    assert!(refusal(&["render", "--draw-symbols", "letters", ".Cage~3~R1C1~R1C2"], "").contains("in numbers"));
}

#[test]
fn each_record_gets_a_file_with_its_number() {
    let folder = Folder::new();
    let made = run(&["render", "-o", &folder.path("p-{}.svg")], [EASY, &EASY[1..], SEVERAL].join("\n"));
    assert!(made.code == 1 && made.stderr.contains("<stdin>:2: "), "{made:?}");
    assert_eq!(folder.names(), ["p-1.svg", "p-3.svg"]);
    assert_eq!(["p-1.svg", "p-3.svg"].map(|name| layer(&folder.read(name), "givens", 9).concat()), [EASY, SEVERAL]);
    assert!(refusal(&["render", "-o", &folder.path("p-{}.pdf")], EASY).contains("neither a book"));

    let input = folder.write("in-1.svg", EASY);
    assert_eq!(run(&["render", &input, "-o", &folder.path("in-{}.svg")], "").code, 2);
    assert_eq!(folder.read("in-1.svg"), EASY);
}

#[test]
fn no_color_wins() {
    let is_coloured = |variables: &[&str]| {
        let mut render = command();
        render.args(["render", "--format", "grid", EASY]).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        render.envs(variables.iter().map(|name| (name, "1"))).output().unwrap().stdout.contains(&0x1b)
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured), [false, true, false]);
}
