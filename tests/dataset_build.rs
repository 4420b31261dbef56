//! `lanedoku canon`, `dedup` and `augment`.

mod common;

use common::{random_solution, run, sha256, shared};
use lanedoku::{Puzzle, Shape};
use std::{collections::HashSet, fs};

const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SYMMETRIC: &str = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

/// The output of a run that must succeed.
fn output(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let done = run(args, input);
    assert_eq!(done.code, 0, "{args:?}: {}{}", done.stderr, done.stdout);
    done.stdout
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str, text: &str) -> String {
        let path = self.0.path().join(name);
        fs::write(&path, text).unwrap();
        path.display().to_string()
    }
}

#[test]
fn minlex_forms_of_the_corpora() {
    let Some(folder) = shared("corpora/9x9") else { return };
    for (name, flag, hash) in [
        ("17_clue.txt", "-q", "bba7abb2bdf0ffaad3a0df61ac63fbd4c5812e0177fa2ad713cdbc4c566869f0"),
        ("17_clue.txt", "--solution", "73e79829f4522783686c0046d19983dd8d87ab061f1c962ad2c0246bf34ed821"),
        // Two lines differ from the published hash; see `two_puzzles_that_another_program_gets_wrong`.
        ("exchange_diabolical.txt", "-q", "fefaa2e8a5159d3914b8e557403d1567d6513cd3d45a727c8f08361a52c8c916"),
    ] {
        assert_eq!(sha256(output(&["canon", flag, folder.join(name).to_str().unwrap()], "")), hash, "{name} {flag}");
    }
}

#[test]
fn canon_answers_every_record() {
    let (empty, clash) = (".".repeat(81), format!("11{}", ".".repeat(79)));
    let input = format!("{SYMMETRIC}\n{empty}\n123\n{clash}\n");
    let done = run(&["canon", "--automorphisms"], &input);
    let expected = format!("{SYMMETRIC}\t648\n{empty}\t3359232\ninvalid\n{}11\t20736\n", ".".repeat(79));
    assert_eq!((done.code, done.stdout), (1, expected));
    assert_eq!(run(&["canon", "--solution"], input).stdout, format!("{SYMMETRIC}\nmultiple\ninvalid\nunsolvable\n"));
    let done = run(&["canon", "--solution", "--max-guesses", "1"], HARD);
    assert!(done.code == 1 && done.stdout == "undecided\n" && done.stderr.contains("<stdin>:1: undecided"), "{done:?}");
}

#[test]
fn letters_have_the_form_of_their_digits() {
    let letters: String = HARD.bytes().map(|cell| char::from(if cell == b'.' { cell } else { cell + 16 })).collect();
    assert_eq!(output(&["canon"], letters), output(&["canon"], HARD));
}

#[test]
fn irregular_regions_and_shards_are_refused_with_the_reason() {
    let folder = Folder::new();
    let small = folder.file("small.txt", "1234341221434321\n");
    for command in ["canon", "dedup"] {
        let done = run(&[command, &small, "--regions", "AAABCABBCCDBCDDD"], "");
        let reason =
            format!("small.txt:1: {command} takes only plain puzzles with boxes, and this one is 4x4 with irr");
        assert!(done.code == 2 && done.stderr.contains(&reason), "{done:?}");
    }
    assert!(run(&["dedup", "--shard", "0/2", &small], "").stderr.contains("needs the whole file"));
}

#[test]
fn dedup_keeps_first_occurrences_as_written() {
    let folder = Folder::new();
    let [hard, symmetric] = [HARD, SYMMETRIC].map(|puzzle| output(&["augment", "-n", "1"], puzzle).trim().to_owned());
    let kept = format!("id,puzzle,note\r\n1,{HARD},\"a, b\"\r\n");
    let first = folder.file("first.csv", &format!("{kept}2,{hard},c\r\n3,12345,d\r\n"));
    let second = folder.file("second.csv", &format!("# later\nid,puzzle,note\n4,{HARD},e\n5,{SYMMETRIC},f"));
    let done = run(&["dedup", &first, &second], "");
    assert_eq!((done.code, done.stdout), (1, format!("{kept}5,{SYMMETRIC},f\n")));
    assert!(done.stderr.contains("first.csv:4: ") && done.stderr.contains("2 repeated; 1 invalid"), "{}", done.stderr);

    let test = folder.file("test.txt", &symmetric);
    assert_eq!(run(&["dedup", &first, &second, "--against", &test], "").stdout, kept);
    assert_eq!(output(&["dedup", &second, "--against", &second], ""), "# later\nid,puzzle,note\n");
    assert_eq!(run(&["dedup", &first, "--against", &test, "-o", &test], "").code, 2);
    assert_eq!(output(&["dedup"], format!("2\n{HARD}\n{hard}\n")), format!("{HARD}\n"), "a count would be stale");
}

#[test]
fn inputs_that_cannot_share_an_output_are_refused() {
    let folder = Folder::new();
    let lines = folder.file("lines.txt", HARD);
    let table = folder.file("table.csv", &format!("id,puzzle\n1,{SYMMETRIC}\n"));
    let json = folder.file("list.jsonl", &format!("{{\"puzzle\":\"{SYMMETRIC}\"}}\n"));
    let grid = folder.file("grid.txt", &output(&["convert", "--format", "grid"], SYMMETRIC));
    for other in [table, json, grid] {
        for command in [&["dedup"][..], &["augment", "-n", "1"]] {
            let done = run(&[command, &[&lines, &other]].concat(), "");
            assert!(done.code == 2 && done.stderr.contains("cannot share an output"), "{done:?}");
        }
    }
}

#[test]
fn dedup_undoes_augment_in_every_layout() {
    let Some(folder) = shared("formats") else { return };
    let names = "euler_p096.txt gnome_medium.opensudoku json_one_line_char_arrays.json jsonl_objects.jsonl \
        kaggle_3m_derived_dots.csv qqwing_readable.txt ints_81_per_line_count_header.txt hodoku_exemplars_utf16.txt";
    for name in names.split(' ') {
        let original = fs::read(folder.join(name)).unwrap();
        let larger = output(&["augment", "-n", "3"], &original);
        let forms = output(&["canon"], &original);
        assert_eq!(
            output(&["canon"], &larger),
            String::from_iter(forms.lines().map(|form| format!("{form}\n").repeat(3)))
        );
        let mut seen = HashSet::new();
        let distinct = String::from_iter(forms.split_inclusive('\n').filter(|form| seen.insert(*form)));
        assert_eq!(output(&["canon"], output(&["dedup"], larger)), distinct, "{name}");
    }
}

#[test]
fn augment_moves_solutions_alike_and_keeps_other_fields_in_every_shape() {
    let mut random = fastrand::Rng::with_seed(1);
    for side in [4, 6, 9, 12, 16] {
        let shape = Shape::with_side(side).unwrap();
        let solution = Puzzle::new(shape.clone(), random_solution(&shape, &mut random)).unwrap();
        let mut cells = solution.cells().to_vec();
        cells[..3].fill(0);
        let input = format!("id,puzzle,solution\nx7,{},{solution}\n", Puzzle::new(shape, cells).unwrap());
        let larger = output(&["augment", "-n", "20"], input);
        assert_eq!(larger.matches("\nx7,").count(), 20);
        assert!(HashSet::<&str>::from_iter(larger.lines()).len() > 18);
        assert!(output(&["validate"], larger).contains("pass  stored_solution  20 of 20"));
    }
}

#[test]
fn augment_moves_pencilmarks() {
    let hard: Puzzle = HARD.parse().unwrap();
    let mut marks = Vec::from_iter(hard.cells().iter().map(|&cell| if cell == 0 { 511 } else { 1 << (cell - 1) }));
    marks[1] = 0b11;
    let puzzle = Puzzle::from_pencilmarks(Shape::CLASSIC, marks).unwrap();
    let larger = output(&["augment", "-n", "5"], puzzle.to_string());
    assert!(output(&["validate", "--clues", "175"], larger).contains("5 of 5 puzzles with 175 clues"));
}

#[test]
fn results_do_not_depend_on_threads_pipes_or_shards() {
    let folder = Folder::new();
    let text = output(&["augment", "-n", "5000"], format!("id,puzzle\n1,{}\n2,{HARD}\n", SYMMETRIC.replace('5', ".")));
    let file = folder.file("many.csv", &text);
    let report = ["validate", "-o", "/dev/null", "--report", "-"];
    for command in [&["canon"][..], &["augment", "-n", "25", "--seed", "3"], &report] {
        let with = |more: &[&str], input: &str| output(&[command, more].concat(), input).replace(&file, "<stdin>");
        let whole = with(&["-j", "1", &file], "");
        assert!(whole == with(&["-j", "3"], &text), "{command:?}");
        assert!(whole == String::from_iter((0..7).map(|part| with(&["--shard", &format!("{part}/7"), &file], ""))));
    }
}

#[test]
fn augment_draws_a_fresh_seed_and_names_it() {
    let [first, second] = [(); 2].map(|()| run(&["augment", "-n", "1"], HARD));
    assert_ne!(first.stdout, second.stdout);
    let seed = first.stderr.trim_end().rsplit_once("--seed ").unwrap().1;
    assert_eq!(output(&["augment", "-n", "1", "--seed", seed], HARD), first.stdout);
}

#[test]
fn more_copies_begin_with_the_fewer_in_every_layout() {
    let Some(folder) = shared("formats/expected") else { return };
    for entry in fs::read_dir(&folder).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_owned();
        let path = folder.join("..").join(&name).display().to_string();
        let [few, many] = ["3", "4"].map(|copies| run(&["augment", "-n", copies, "--seed", "3", &path], "").stdout);
        let mut lines = many.lines();
        assert!(few.lines().all(|line| lines.any(|other| other == line)), "{name:?}");
        assert!(many.len() > few.len(), "{name:?}");
    }
}
