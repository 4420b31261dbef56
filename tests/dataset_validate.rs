//! `lanedoku validate`, and the same from the library.

mod common;

use common::{random_solution, run, shared};
use lanedoku::dataset::{Check, ValidateOptions, validate};
use lanedoku::input::{ReadOptions, Reader};
use lanedoku::symmetry::Transform;
use lanedoku::{Pipeline, Puzzle, Shape, reference};
use std::{fs, io::Cursor};

const SEVENTEEN: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const SOLUTION: &str = "987654321246173985351928746128537694634892157795461832519286473472319568863745219";
const THIRTY_TWO_WAYS: &str = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";

fn disguised(text: &str) -> String {
    Transform::random(&Shape::CLASSIC, 1).apply(&text.parse().unwrap()).unwrap().to_string()
}

fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

#[test]
fn the_17_clue_list_passes_and_has_seven_more_than_the_golf_list() {
    let Some(folder) = shared("corpora/9x9") else { return };
    let [list, golf] = ["17_clue.txt", "17_clue_golf.txt"].map(|name| folder.join(name).display().to_string());
    let done = run(&["validate", "--clues", "17", "--minimal", "--distinct", &list, "--compare", &golf], "");
    assert_eq!(done.code, 0, "{done:?}");
    let census = "Every check passed: 49,158 puzzles, 49,158 inequivalent, 46,301 solution grids.";
    assert_has(&done.stdout, &[census, "49,151 shared, 7 new, 0 missing", "49,158 of 49,158 unique puzzles"]);
    assert_eq!(done.stdout.matches("\n  new ").count(), 7);
}

#[test]
fn the_known_faults_of_public_files_are_named() {
    let Some(folder) = shared("formats") else { return };
    let faults = |name: &str| {
        let path = folder.join(name).display().to_string();
        let done = run(&["validate", "--clues", "17", &path], "");
        assert_eq!(done.code, 1);
        Vec::from_iter(done.stdout.lines().filter_map(|line| line.strip_prefix(&path)).map(String::from))
    };
    let stale = faults("codegolf_17_stale_count.txt");
    let mut lines = Vec::from_iter(stale.iter().map(|fault| fault.split(':').nth(1).unwrap()));
    lines.dedup();
    assert_eq!(lines, ["30", "31", "1"]);
    assert_eq!(stale.last().unwrap(), ":1: the count line says 49,151, but the file has 30 records");
    assert_eq!(
        faults("line_top100_first_is_16_clues.txt")[..2],
        [":1: has more than one solution", ":1: has 16 clues, not 17"]
    );
}

#[test]
fn the_report_has_every_failed_check_of_every_record() {
    let extra = format!("9{}", &SEVENTEEN[1..]);
    let clash = format!("11{}", ".".repeat(79));
    let lines = [SEVENTEEN, &disguised(SEVENTEEN), &extra, THIRTY_TWO_WAYS, &clash, "=1+1"];
    let flags = ["validate", "--clues", "17", "--minimal", "--distinct", "--report", "-", "-o", "/dev/null"];
    let done = run(&flags, lines.join("\n"));
    assert_eq!(done.code, 1);
    let rows = Vec::from_iter(done.stdout.lines());
    assert_eq!(rows[0], "file,line,puzzle,clues,status,failed,detail,same_as,against");
    let tails = [
        "17,unique,,,,",
        "17,unique,distinct,is equivalent to line 1,<stdin>:1,",
        "18,unique,clues minimal,\"has 18 clues, not 17 | the 9 in r1c1 is redundant\",,",
        "26,multiple,unique clues,\"has more than one solution | has 26 clues, not 17\",,",
        "2,unsolvable,unique clues,\"has no solution: digit 1 is in both r1c1 and r1c2 of row 1 | has 2 clues, not 17\",,",
    ];
    for (index, tail) in tails.iter().enumerate() {
        assert_eq!(rows[index + 1], format!("<stdin>,{},{},{tail}", index + 1, lines[index]));
    }
    assert!(rows[6].starts_with("<stdin>,6,'=1+1,,invalid,readable,") && rows.len() == 7, "{rows:?}");
}

#[test]
fn stored_solutions_and_counts_are_checked() {
    let swapped = format!("89{}", &SOLUTION[2..]);
    let counts = [32, 31, 33, 1, 0].map(|count| format!("{THIRTY_TWO_WAYS}:{count}\n")).concat();
    let done = run(&["validate"], format!("{SEVENTEEN}:1:{SOLUTION}\n{SEVENTEEN}:2:{swapped}\n{counts}"));
    assert_has(
        &done.stdout,
        &[
            "FAIL  stored_solution  1 of 2 ",
            "FAIL  stored_count     2 of 7 ",
            ":2: the stored solution is wrong: digit ",
            ":2: the stored count is 2, but the puzzle has 1 solution\n",
            ":4: the stored count is 31, but the puzzle has more solutions",
            ":5: the stored count is 33, but the puzzle has 32 solutions",
        ],
    );
    assert_has(&run(&["validate"], format!("1\n{SEVENTEEN}\n")).stdout, &["pass  count_line", "Every check passed"]);
}

#[test]
fn what_is_undecided_does_not_pass() {
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let done = run(&["validate", "--max-guesses", "1", hard], "");
    assert_eq!(done.code, 1);
    assert_has(&done.stdout, &["FAIL  unique", "raise --max-guesses"]);
    let done = run(&["validate", "--max-guesses", "0", "--minimal", SEVENTEEN], "");
    assert_has(&done.stdout, &["FAIL", "raise --max-guesses"]);
}

#[test]
fn a_rare_fault_is_named_after_many_common_ones() {
    let done = run(&["validate", "--distinct"], format!("{SEVENTEEN}\n").repeat(5000) + THIRTY_TWO_WAYS);
    assert_has(&done.stdout, &[":21: is equivalent to line 1\n<stdin>:5001: has more than", "... and 4,979 more"]);
}

#[test]
fn summaries_and_pages_keep_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, lines: &[&str]| {
        fs::write(folder.path().join(name), lines.join("\n")).unwrap();
    };
    file("=a&'.txt", &[SEVENTEEN, THIRTY_TWO_WAYS, "<script>alert(1)</script>"]);
    file("b.txt", &[&disguised(THIRTY_TWO_WAYS), SOLUTION]);
    file("other.txt", &[&disguised(SEVENTEEN), &".".repeat(81), "junk"]);
    let flags = "validate =a&'.txt b.txt --distinct --compare other.txt --summary sum.csv --html page.html";
    let done = common::command().current_dir(folder.path()).args(flags.split(' ')).output().unwrap();
    assert_eq!(done.status.code(), Some(1));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        Vec::from_iter(read("sum.csv").lines().skip(1)),
        [
            "'=a&'.txt,3,2,1,1,,,,,,0,,17,26,2,1,1,1,,,",
            "b.txt,2,1,0,1,,,,,,1,,26,81,1,0,0,1,,,",
            "total,5,3,1,2,,,,,,1,1,17,81,3,1,1,2,1,,",
        ]
    );
    let page = read("page.html");
    assert_has(&page, &["is equivalent to =a&amp;&apos;.txt:2", "&lt;script&gt;", "1 missing</h3><ul><li>other.txt:2"]);
    assert_eq!((page.matches("<svg").count(), page.matches("<script").count()), (2, 0));
}

#[test]
fn whole_file_checks_refuse_shards_and_irregular_regions() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1234341221434321\n").unwrap();
    let name = file.path().to_str().unwrap();
    for flags in [&["--distinct"][..], &["--against", name]] {
        for (shard, reason) in
            [(&["--shard", "0/2"][..], "needs the whole file"), (&["--regions", "AAABCABBCCDBCDDD"], "with boxes")]
        {
            let done = run(&[&["validate", name], flags, shard].concat(), "");
            assert!(done.code == 2 && done.stderr.contains(reason), "{done:?}");
        }
    }
    assert_eq!(run(&["validate", "--against", "-"], SEVENTEEN).code, 2);
}

/// The puzzle with each clue in turn taken back, and the words for that clue.
fn without_each_clue(puzzle: &Puzzle) -> Vec<(Puzzle, String)> {
    let without = |cell: usize| {
        let mut cells = puzzle.cells().to_vec();
        let (digit, shape) = (std::mem::take(&mut cells[cell]), puzzle.shape());
        (Puzzle::new(shape.clone(), cells).unwrap(), format!("the {digit} in {} is redundant", shape.cell(cell)))
    };
    (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0).map(without).collect()
}

/// Takes clues away at random until none can go, and returns the last few puzzles on the way.
fn nearly_minimal(full: Puzzle, random: &mut fastrand::Rng) -> Vec<(Puzzle, Option<String>)> {
    let (mut steps, mut next) = (Vec::new(), Some(full));
    while let Some(puzzle) = next {
        let mut spare = without_each_clue(&puzzle);
        spare.retain(|(looser, _)| reference::solutions(looser, 2).len() == 1);
        steps.push((puzzle, spare.first().map(|(_, words)| words.clone())));
        next = random.choice(spare).map(|(looser, _)| looser);
    }
    steps.split_off(steps.len() - 4)
}

#[test]
fn the_first_redundant_clue_is_the_one_that_the_reference_solver_finds() {
    let (mut random, pipeline) = (fastrand::Rng::with_seed(1), Pipeline::new(None).unwrap());
    let boxes = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)].map(|(rows, columns)| Shape::with_boxes(rows, columns));
    let jigsaw = Shape::with_regions(b"AAABBAABBBCCCDDCCEDDEEEED");
    for shape in boxes.into_iter().chain([jigsaw]).map(Result::unwrap) {
        for _ in 0..5 {
            let solution = match shape.box_size() {
                Some(_) => random_solution(&shape, &mut random),
                None => reference::solutions(&Puzzle::new(shape.clone(), [0; 25]).unwrap(), 1).remove(0),
            };
            let cases = nearly_minimal(Puzzle::new(shape.clone(), solution).unwrap(), &mut random);
            let text: String = cases.iter().map(|(puzzle, _)| format!("{puzzle}\n")).collect();
            let (mut reading, mut options) = (ReadOptions::default(), ValidateOptions::default());
            (reading.shape, options.minimal) = (Some(shape.clone()), true);
            let input = Reader::from_stream("cases", Cursor::new(text), &reading);
            let found = validate(&pipeline, [input], [], &options, None).unwrap();
            let named = Vec::from_iter(found.first_flaws().iter().map(|flaw| flaw.failures[0].1.clone()));
            assert_eq!(named, Vec::from_iter(cases.into_iter().filter_map(|case| case.1)), "{shape}");
            assert_eq!((found.checked(Check::Minimal), found.failed(Check::Minimal)), (4, 3));
        }
    }
}

#[test]
fn a_pencilmark_clue_is_a_candidate_ruled_out() {
    let Some(path) = shared("corpora/pencilmark/86_clue.txt") else { return };
    let text = fs::read_to_string(path).unwrap();
    let line = text.lines().find(|line| !line.starts_with('#')).unwrap();
    let minimal = lanedoku::input::parse_puzzle(line, &ReadOptions::default()).unwrap();
    let solution = lanedoku::solve(&minimal.to_string()).unwrap().solution().unwrap().as_bytes()[0] - b'0';
    let mut marks = minimal.pencilmarks().unwrap().to_vec();
    let spare = (marks[0] & !(1 << (solution - 1))).trailing_zeros();
    marks[0] ^= 1 << spare;
    let tighter = Puzzle::from_pencilmarks(Shape::CLASSIC, marks).unwrap();
    let done = run(&["validate", "--minimal"], format!("{minimal}\n{tighter}\n"));
    assert_has(&done.stdout, &["1 of 2 unique puzzles", &format!(":2: ruling out {} in r1c1 is redundant", spare + 1)]);
}
