//! PDF books and PNG pictures, read back as a viewer would see them. The books need poppler's tools.

mod common;

use common::run;

const EASY: &str = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361";

#[cfg(not(feature = "print"))]
#[test]
fn a_build_without_the_feature_says_so_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.pdf", "a.png"] {
        let refused = run(&["render", EASY, "-o", folder.path().join(name).to_str().unwrap()], "");
        assert!(refused.code == 2 && refused.stderr.contains("feature `print`"), "{refused:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn flags_that_do_not_fit_the_format_are_refused() {
    for (flags, reason) in
        [(&["--solutions"][..], "for a book"), (&["--format", "svg", "-o", "missing/a.pdf"], "another format")]
    {
        let refused = run(&[&["render", EASY], flags].concat(), "");
        assert!(refused.code == 2 && refused.stderr.contains(reason), "{refused:?}");
    }
}

#[cfg(feature = "print")]
mod printed {
    use super::*;
    use common::{HARD, THIRTY_TWO};
    use std::process::Command;

    /// The run, and the file that it wrote.
    fn render(name: &str, flags: &[&str], input: &str) -> (common::Run, Vec<u8>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        (
            run(&[&["render", "-o", path.to_str().unwrap()], flags].concat(), input),
            std::fs::read(path).unwrap_or_default(),
        )
    }

    /// What one of poppler's tools prints about a book, in which it must find no fault.
    fn poppler(tool: &str, book: &[u8], before: &[&str], after: &[&str]) -> Option<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, book).unwrap();
        let Ok(read) = Command::new(tool).args(before).arg(file.path()).args(after).output() else {
            assert!(std::env::var_os("CI").is_none(), "CI needs {tool}");
            common::skip(&format!("needs {tool}, from poppler-utils"));
            return None;
        };
        assert!(read.status.success() && read.stderr.is_empty(), "{read:?}");
        Some(String::from_utf8(read.stdout).unwrap())
    }

    /// The text of each page in the order of drawing, without white space.
    fn pages(book: &[u8]) -> Option<Vec<String>> {
        let text = poppler("pdftotext", book, &["-raw"], &["-"])?;
        Some(text.split_terminator('\x0c').map(|page| page.split_whitespace().collect()).collect())
    }

    #[test]
    fn a_book_has_every_record_with_its_number_and_grade_and_then_the_solutions() {
        let input = [EASY, HARD, &EASY[1..], THIRTY_TWO, &EASY.replacen('.', "4", 1)].join("\n");
        let (made, book) = render("a.pdf", &["--solutions", "--per-page", "2", "--title", r"Für (\Jo)"], &input);
        assert!(
            made.code == 1 && ["<stdin>:3:", "<stdin>:4:", "<stdin>:5:"].iter().all(|line| made.stderr.contains(line))
        );
        let Some(pages) = pages(&book) else { return };
        let [easy, hard, several] = [EASY, HARD, THIRTY_TWO].map(|puzzle| puzzle.replace('.', ""));
        let [easy_solved, hard_solved] =
            [EASY, HARD].map(|puzzle| run(&["solve", puzzle], "").stdout.trim().to_owned());
        let expected = [
            format!(r"Für(\Jo)1medium{easy}2diabolical{hard}1"),
            format!(r"Für(\Jo)3invalid4severalsolutions{several}2"),
            format!(r"Für(\Jo)5nosolution4{easy}3"),
            format!(
                "Solutions1medium{easy_solved}2diabolical{hard_solved}3invalid4severalsolutions{several}5nosolution4{easy}4"
            ),
        ];
        assert_eq!(pages, expected);
    }

    #[test]
    fn a_book_is_repeatable_fits_its_paper_and_embeds_its_fonts() {
        let puzzles = run(&["generate", "-n", "30"], "").stdout;
        for (paper, size) in [("a4", "(A4)"), ("letter", "(letter)")] {
            let (_, book) = render("a.pdf", &["--paper", paper, "-j1"], &puzzles);
            assert!(book == render("b.PDF", &["--paper", paper, "-j5"], &puzzles).1);
            let Some(facts) = poppler("pdfinfo", &book, &[], &[]) else { return };
            assert!(facts.contains(size) && pages(&book).unwrap().len() == 8, "{facts}");
            assert_eq!(poppler("pdffonts", &book, &[], &[]).unwrap().matches("yes yes yes").count(), 2);
        }
    }

    #[test]
    fn a_book_takes_any_shape_or_one_record_but_not_nothing() {
        let (_, book) = render("a.pdf", &["--mixed", "--record", "2"], &format!("{EASY}\n1.....2..3.....4"));
        assert!(pages(&book).is_none_or(|pages| pages == ["Sudoku1easy12341"]));
        for (flags, input) in [(&[][..], ""), (&["--per-page", "0"], EASY), (&["--per-page", "49"], EASY)] {
            let (refused, book) = render("a.pdf", flags, input);
            assert!(refused.code == 2 && book.is_empty(), "{refused:?}");
        }
    }

    #[test]
    fn sections_follow_a_title_page_by_grade_and_have_bookmarks() {
        let small = "1.....2..3.....4";
        let flags = ["--mixed", "--sections", "--solutions", "--title", "T", "--subtitle", "For Jo", "--paper", "a5"];
        let (_, book) = render("a.pdf", &flags, &[HARD, THIRTY_TWO, EASY, small, EASY].join("\n"));
        let Some(pages) = pages(&book) else { return };
        let [easy, hard, several] = [EASY, HARD, THIRTY_TWO].map(|puzzle| puzzle.replace('.', ""));
        let expected = [
            "TForJo".into(),
            "T:Easy1easy12342".into(),
            format!("T:Medium2medium{easy}3medium{easy}3"),
            format!("T:Diabolical4diabolical{hard}4"),
            format!("T:Others5severalsolutions{several}5"),
        ];
        assert!(pages[..5] == expected && pages[5].starts_with("Solutions1easy1243"), "{pages:?}");
        let outline = poppler("pdftohtml", &book, &["-xml", "-stdout", "-i"], &[]).unwrap();
        for (page, name) in (2..).zip(["Easy", "Medium", "Diabolical", "Others", "Solutions"]) {
            assert!(outline.contains(&format!(r#"<item page="{page}">{name}</item>"#)), "{outline}");
        }
    }

    #[test]
    fn a_killer_gets_a_small_page_to_itself_and_can_do_without_colour() {
        let killer = format!(".Cage~17~R1C1~R1C2.Renban~R9C1~R9C2\n{EASY}\n{EASY}");
        for (paper, size, is_black) in [("a5", "419.53 x 595.28", true), ("6x9", "432 x 648", false)] {
            let flags = ["--paper", paper, "--black"];
            let (_, book) = render("a.pdf", &flags[..2 + usize::from(is_black)], &killer);
            let Some(pages) = pages(&book) else { return };
            assert!(pages.len() == 2 && pages[0].contains("17") && pages[0].contains("renbanline"), "{pages:?}");
            assert!(poppler("pdfinfo", &book, &[], &[]).unwrap().contains(size));
            let drawing = poppler("pdftocairo", &book, &["-svg", "-l", "1"], &["-"]).unwrap();
            let is_grey = |colour: &str| {
                let parts = Vec::from_iter(colour.split(')').next().unwrap().split(',').map(str::trim));
                parts == [parts[0]; 3]
            };
            assert_eq!(drawing.split("rgb(").skip(1).all(is_grey), is_black);
        }
    }

    #[test]
    fn a_title_that_the_font_cannot_print_is_refused() {
        for (flag, text, named) in [("--title", "数独", "'数'"), ("--subtitle", "a שלום", "'ש'")] {
            let (refused, book) = render("a.pdf", &[flag, text], EASY);
            assert!(refused.code == 2 && refused.stderr.contains(named) && book.is_empty(), "{refused:?}");
        }
        let (_, book) = render("a.pdf", &["--title", "Судоку Ωμέγα"], EASY);
        assert!(pages(&book).is_none_or(|pages| pages[0].starts_with("СудокуΩμέγα")));
    }

    #[test]
    fn a_png_draws_rules_and_has_room_for_outside_clues() {
        let picture = render("a.png", &[], ".Shape~4x4.BlackDot~R1C1~R1C2.Thermo~R3C1~R3C2.Sandwich~5~R2").1;
        let picture = tiny_skia::Pixmap::decode_png(&picture).unwrap();
        let rim = (picture.width() - 4 * 96) / 2;
        let red = |x: u32, y: u32| picture.pixel(rim + x, rim + y).unwrap().red();
        assert_eq!([red(90, 48), red(48, 2 * 96 + 20), red(96 + 48, 2 * 96 + 20)], [0x11, 0xcc, 0xff]);
        assert!((0..rim - 10).any(|x| picture.pixel(x, rim + 96 + 48).unwrap().red() < 0x80));
    }

    #[test]
    fn a_png_has_black_givens_and_blue_solved_cells() {
        let picture = tiny_skia::Pixmap::decode_png(&render("a.png", &["--solved"], EASY).1).unwrap();
        assert_eq!((picture.width(), picture.height()), (876, 876));
        for (cell, given) in (0..).zip(EASY.bytes()) {
            let inside = |line: u32| 6 + 96 * line + 10..6 + 96 * line + 86;
            let pixels = inside(cell / 9).flat_map(|y| inside(cell % 9).map(move |x| (x, y)));
            let darkest = pixels.map(|(x, y)| picture.pixel(x, y).unwrap()).min_by_key(|pixel| pixel.red()).unwrap();
            assert_eq!(darkest.blue(), if given == b'.' { 0xc0 } else { 0 }, "cell {cell}");
        }
    }
}
