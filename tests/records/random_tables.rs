//! Seeded tables in every format: each reads alike, and no fault in one goes unseen.
//!
//! `LANEDOKU_CASES` sets how many tables are tried, and `LANEDOKU_FIRST_CASE` the seed of the first.

use super::formats::{BINARY, TEXT, Table};
use super::*;
use fastrand::Rng;
use lanedoku::dataset::{Predictions, ScoreOptions, ValidateOptions, score, validate};
use lanedoku::input::{ReadOptions, Reader};
use lanedoku::{Pipeline, Shape, Symbols};

fn seeds(usual: u64) -> std::ops::Range<u64> {
    let setting = |name, usual| std::env::var(name).map_or(usual, |value: String| value.parse().unwrap());
    let first = setting("LANEDOKU_FIRST_CASE", 0);
    first..first + setting("LANEDOKU_CASES", usual)
}

/// A puzzle with one solution, and that solution. No two blanks share a row.
fn pair(side: usize, blank: &str, random: &mut Rng) -> [String; 2] {
    let solution = common::random_solution(&Shape::with_side(side).unwrap(), random);
    let mut cells = solution.clone();
    cells.chunks_mut(side).for_each(|row| row[random.usize(..side)] = 0);
    [cells, solution].map(|cells| Symbols::standard(side).spell(&cells).replace('.', blank))
}

fn awkward_text(random: &mut Rng) -> String {
    let pieces = ", ; \t \" \"\" \n \r\n # // é 数独 =1+1 @x | : { [1,2] \\ \\n null - 0 7 1234567890123 2024-01-05 easy <b> it's";
    let pieces = Vec::from_iter(pieces.split(' ').chain([" ", " a "]));
    (0..random.usize(..5)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

/// Its columns of grids are, in a random order: the puzzle, its solution, a right prediction, and further grids.
fn random_table(grids: usize, rows: usize, random: &mut Rng) -> Table {
    let (side, blank) = (random.choice([9, 9, 9, 4, 6, 16]).unwrap(), random.choice([".", "0"]).unwrap());
    let roles =
        [["puzzle", "quizzes", "Question"], ["solution", "solutions", "Answer"], ["prediction", "pred", "guess"]];
    let grid_name = |at: usize, pick: usize| roles.get(at).map_or(format!("step{at}"), |names| names[pick].into());
    let mut names = Vec::from_iter((0..grids).map(|at| grid_name(at, random.usize(..3))));
    let notes = ["note", "id", "a, b", "#", "say \"when\""];
    names.extend(
        random.choose_multiple(notes, random.clone().usize(usize::from(grids == 0)..4)).into_iter().map(String::from),
    );
    let pairs = Vec::from_iter((0..rows.min(6)).map(|_| pair(side, blank, random)));
    let mut order = Vec::from_iter(0..names.len());
    random.shuffle(&mut order);
    let mut field = |row: usize, at: usize| match at {
        _ if at >= grids => awkward_text(random),
        ..3 => pairs[row % pairs.len()][at.min(1)].clone(),
        _ => pairs[(row + at) % pairs.len()][at % 2].clone(),
    };
    let rows = (0..rows).map(|row| order.iter().map(|&at| field(row, at)).collect()).collect();
    Table { names: order.iter().map(|&at| names[at].clone()).collect(), rows }
}

/// Each prints nothing that depends on where a record stands in its file.
const COMMANDS: [&str; 14] = [
    "solve",
    "count",
    "enumerate",
    "rate",
    "canon",
    "convert",
    "validate",
    "score",
    "stats --format json",
    "minimize --all --limit 1",
    "annotate --add clues,solutions --format jsonl",
    "select --where clues>0 --sample 3 --format jsonl",
    "dedup --format jsonl",
    "count --limit 1",
];

fn objects(lines: &str) -> Vec<serde_json::Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_format_of_a_table_gives_the_same_results() {
    for seed in seeds(11) {
        let (random, grids) = (&mut Rng::with_seed(seed), seed as usize % 11);
        let table = random_table(grids, random.usize(1..8), random);
        let is_small = table.rows[0].iter().all(|field| field.len() <= 81);
        // A long run gives every table every command.
        let count = if std::env::var_os("LANEDOKU_CASES").is_some() { COMMANDS.len() } else { 3 };
        let commands = COMMANDS.into_iter().cycle().skip(3 * seed as usize).take(count);
        let commands = Vec::from_iter(commands.filter(|command| is_small || !command.starts_with("minimize")));
        let mut expected = None;
        for format in TEXT.into_iter().chain(BINARY) {
            let (file, case) = (table.write(format), format!("seed {seed} as {format}: {table:?}"));
            let run = |command: &str| common::run(&Vec::from_iter(command.split(' ').chain(["-qj1"])), &file);
            // A lone list under a key is a list of puzzles, which has no columns.
            if format == "by columns" && table.names.len() == 1 {
                continue;
            } else if grids == 0 {
                // A lone line of names is an empty table.
                let verdict = run("validate");
                assert!(verdict.code > 0 || verdict.stdout.contains("no records"), "{case}");
                continue;
            }
            let fields = run("convert --format jsonl");
            assert_eq!((fields.code, objects(&fields.stdout)), (0, table.objects()), "{case} {}", fields.stderr);
            let copies = run("augment -n 2 --format csv").stdout;
            let results =
                commands.iter().map(|command| run(command)).map(|run| (run.code, objects_or_text(&run.stdout)));
            let results = Vec::from_iter(results);
            let results = (results, printed(&["canon", "-j1"], copies));
            assert_eq!(&results, expected.get_or_insert_with(|| results.clone()), "{commands:?}, {case}");
        }
    }
}

/// JSON is compared by its values.
fn objects_or_text(printed: &str) -> String {
    let plain = |line: &str| if line.starts_with("{\"") { objects(line)[0].to_string() } else { line.into() };
    printed.lines().map(|line| plain(line) + "\n").collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spoilt {
    Cell,
    Solution,
    Length,
    Prediction,
}

fn spoil(grid: &str, solution: &str, random: &mut Rng) -> String {
    let at = random.usize(..grid.len());
    let (before, after) = (&grid[..at], &grid[at + 1..]);
    let other = solution.chars().find(|&symbol| !solution[at..].starts_with(symbol)).unwrap();
    match random.u8(..6) {
        0 => format!("{before}{after}"),
        1 => format!("{before}{other}{}", &grid[at..]),
        2 => format!("{before}%{after}"),
        3 => before.into(),
        _ => format!("{before}{other}{after}"),
    }
}

/// Whether `validate` passes it, and `score` gives full marks, and how many records it saw.
fn passes(file: Vec<u8>, pipeline: &Pipeline) -> ([bool; 2], usize) {
    let open = || [Reader::from_stream("table", std::io::Cursor::new(file.clone()), &ReadOptions::default())];
    let checked = validate(pipeline, open(), [], &ValidateOptions::default(), None);
    let scored = score(pipeline, open(), Predictions::Beside, &ScoreOptions::default(), None);
    let passed =
        [checked.is_ok_and(|it| it.passed()), scored.as_ref().is_ok_and(|it| it.all().solved == it.all().puzzles)];
    (passed, scored.map_or(0, |it| it.all().puzzles as usize))
}

/// What is wrong with one case, if anything is.
fn judge(seed: u64, pipeline: &Pipeline) -> Option<String> {
    let formats = [&TEXT[..], &BINARY].concat();
    let (random, format) = (&mut Rng::with_seed(seed), formats[seed as usize % formats.len()]);
    // Some go on beyond the rows that settle the roles, and a few beyond the first chunk.
    let rows = match seed % 150 {
        0 => random.usize(2100..2400),
        1..4 => random.usize(257..400),
        _ => random.usize(2..12),
    };
    let mut table = random_table(random.usize(3..5), rows, random);
    if passes(table.write(format), pipeline) != ([true; 2], rows) {
        let verdict = common::run(&["validate"], table.write(format));
        return Some(format!(
            "seed {seed} as {format} is sound: {} {:?}",
            verdict.stderr.lines().next().unwrap(),
            table.names
        ));
    }
    let find = |starts: &[&str]| table.names.iter().position(|it| starts.iter().any(|start| it.starts_with(start)));
    let [puzzle, solution, prediction] =
        [&["pu", "qu", "Qu"][..], &["sol", "Ans"], &["pred", "guess"]].map(|starts| find(starts).unwrap());
    let has_lengths = ["csv", "semicolons", "tsv", "split"].contains(&format);
    let kinds = [Spoilt::Cell, Spoilt::Solution, Spoilt::Prediction, Spoilt::Length];
    let kind = kinds[random.usize(..3 + usize::from(has_lengths))];
    let number = [0, rows - 1, random.usize(..rows)][random.usize(..3)];
    let (row, truth) = (table.rows[number].clone(), &table.rows[number][solution].clone());
    match (kind, &mut table.rows[number]) {
        // An empty field that is pushed beyond the last column is only a delimiter at the end of the line.
        (Spoilt::Length, fields) if random.bool() && !row[row.len() - 1].trim().is_empty() => {
            fields.insert(random.usize(..=row.len()), "x".into())
        }
        (Spoilt::Length, fields) => _ = fields.remove(random.usize(..row.len())),
        (Spoilt::Cell, fields) => fields[puzzle] = spoil(&row[puzzle], truth, random),
        (Spoilt::Solution, fields) => fields[solution] = spoil(truth, truth, random),
        (Spoilt::Prediction, fields) => fields[prediction] = spoil(truth, truth, random),
    }
    let passed = passes(table.write(format), pipeline).0[usize::from(kind == Spoilt::Prediction)];
    passed.then(|| {
        format!("seed {seed} as {format}, {kind:?} in row {number}: {:?}", (&table.names, &table.rows[number]))
    })
}

#[test]
fn one_fault_anywhere_is_noticed() {
    let pipeline = Pipeline::new(1.try_into().ok()).unwrap();
    let failures = Vec::from_iter(seeds(440).filter_map(|seed| judge(seed, &pipeline)).take(20));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
