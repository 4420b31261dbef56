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
        [(&["--solutions"][..], "for a book"), (&["--format", "svg", "-o", "missing/a.pdf"], "not .pdf")]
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
        assert!(pages(&book).is_none_or(|pages| pages == ["Sudoku112341"]));
        for (flags, input) in [(&[][..], ""), (&["--per-page", "0"], EASY), (&["--per-page", "49"], EASY)] {
            let (refused, book) = render("a.pdf", flags, input);
            assert!(refused.code == 2 && book.is_empty(), "{refused:?}");
        }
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
