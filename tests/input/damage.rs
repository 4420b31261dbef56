//! Random puzzles in every layout, with random decoration, and then one piece of damage.
//!
//! `LANEDOKU_CASES` sets how many cases run, and `LANEDOKU_FIRST_CASE` the seed of the first.

use super::*;
use fastrand::Rng;

/// A random part of a shuffled grid.
fn random_puzzle(random: &mut Rng) -> String {
    let order = |random: &mut Rng| {
        let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        groups.iter_mut().for_each(|group| random.shuffle(group));
        random.shuffle(&mut groups);
        groups.concat()
    };
    let (rows, columns, digits, share) = (order(random), order(random), order(random), random.u8(35..60));
    let digit = |cell: usize| digits[usize::from(B_SOLVED.as_bytes()[rows[cell / 9] * 9 + columns[cell % 9]] - b'1')];
    let solution = String::from_iter((0..81).map(|cell| char::from(b'1' + digit(cell) as u8)));
    // A given in each row and column, so that no spreadsheet is ambiguous to begin with.
    let is_kept = |cell: usize, random: &mut Rng| cell.is_multiple_of(10) || random.u8(..100) < share;
    String::from_iter(solution.char_indices().map(|(cell, it)| if is_kept(cell, random) { it } else { '.' }))
        + &solution
}

fn triples(puzzle: &str, write: impl Fn(usize, usize, char) -> String) -> String {
    puzzle
        .char_indices()
        .filter(|(_, it)| *it != '.')
        .map(|(cell, digit)| write(cell / 9 + 1, cell % 9 + 1, digit))
        .collect()
}

fn solo(puzzle: &str) -> String {
    let runs = puzzle.as_bytes().chunk_by(|left, right| left == right && *left == b'.');
    let run = |run: &[u8]| {
        if run[0] == b'.' {
            char::from(b'a' + run.len() as u8 - 1).to_string()
        } else {
            format!("{}_", char::from(run[0]))
        }
    };
    format!("3x3:{}", String::from_iter(runs.map(run)))
}

const LAYOUTS: usize = 24;

/// The text, and whether each record has exactly one line.
fn write(pairs: &[String], layout: usize, random: &mut Rng) -> (String, bool) {
    let blank = random.choice([".", "0", ".", "0", "_", "-", "*", "x", "?", "–", "□"]).unwrap();
    let delimiter = random.choice([",", ";", "\t"]).unwrap();
    let title = random.choice(["", "", "Puzzles of the week\n", "# set 7\n", "2024-01-05\n"]).unwrap();
    let between = random.choice(["", "\n", "\n\n", "Grid 07\n", "==========\n", "\n# next\n"]).unwrap();
    let (has_header, spacer) = (random.bool(), random.choice(["\n", ",,,,,,,,\n", "Next,,,,,,,,\n"]).unwrap());
    let each = |separator: &str, record: &dyn Fn(&str, &str, usize) -> String| {
        Vec::from_iter(pairs.iter().zip(11..).map(|(pair, id)| record(&pair[..81], &pair[81..], id))).join(separator)
    };
    let marked = |text: &str| text.replace('.', blank);
    let header = |names: &str| if has_header { names.replace(',', delimiter) + "\n" } else { String::new() };
    let lines =
        |top: &str, record: &dyn Fn(&str, &str, usize) -> String| (format!("{top}{}\n", each("\n", record)), true);
    let grids =
        |grid: &dyn Fn(&str) -> String| (format!("{title}{}", each(between, &|puzzle, _, _| grid(puzzle))), false);
    let spaced = |puzzle: &str| rows(puzzle, |row| spread(row, " "));
    match layout {
        0 => lines(title, &|puzzle, _, _| marked(puzzle)),
        1 => lines(title, &|puzzle, _, id| format!("{} ED={id}.5 by Ann", marked(puzzle))),
        2 => lines(&header("id,puzzle,solution"), &|it, solution, id| {
            [&id.to_string(), &marked(it), solution].join(delimiter)
        }),
        3 => lines(&header("solution,quiz,note"), &|it, solution, _| {
            [solution, &marked(it), "\"a, \"\"b\"\"\""].join(delimiter)
        }),
        4 => lines(title, &|puzzle, _, _| spread(&zeros(puzzle), " ")),
        5 => lines("", &|puzzle, _, id| format!("{id}{delimiter}{}", spread(&zeros(puzzle), delimiter))),
        6 => lines("", &|it, solution, id| {
            format!("{{\"id\": {id}, \"puzzle\": \"{it}\", \"solution\": \"{solution}\"}}")
        }),
        7 => lines("", &|puzzle, _, _| nested(puzzle)),
        8 => lines("", &|puzzle, solution, _| format!("['{puzzle}', '{solution}']")),
        9 => lines(title, &|puzzle, _, id| format!("https://example.org/play?n={id}&bd={}", zeros(puzzle))),
        10 => lines(title, &|puzzle, _, _| solo(puzzle)),
        11 => (
            format!(
                "<opensudoku>\n{}\n</opensudoku>\n",
                each("\n", &|it, _, _| format!("<game data='{}'/>", zeros(it)))
            ),
            true,
        ),
        12 => (format!("[\n{}\n]\n", each(",\n", &|it, _, id| format!(" {{\"id\": {id}, \"grid\": \"{it}\"}}"))), true),
        13 => grids(&|puzzle| marked(&rows(puzzle, str::to_owned))),
        14 => grids(&|puzzle| marked(&spaced(puzzle))),
        15 => grids(&|puzzle| marked(&boxed(puzzle, "------+-------+------"))),
        16 => grids(&|puzzle| format!("array({})\n", nested(puzzle).replace("], ", "],\n       "))),
        17 => grids(&|it| {
            rows(it, |row| format!("| {} |", [0, 3, 6].map(|at| spread(&row[at..at + 3], " ")).join(" | ")))
                .replace('.', " ")
        }),
        18 => grids(&|it| {
            "  1 2 3 4 5 6 7 8 9\n".to_owned()
                + &String::from_iter(spaced(it).lines().zip('A'..).map(|(row, label)| format!("{label} {row}\n")))
        }),
        19 => grids(&|puzzle| rows(&zeros(puzzle), |row| spread(row, ".0,") + ".0")),
        20 => (each(spacer, &|puzzle, _, _| sheet(puzzle, ",")), false),
        21 => (
            each("<hr>\n", &|it, _, _| {
                format!(
                    "<table>\n{}</table>\n",
                    rows(it, |row| format!("<tr><td>{}</td></tr>", spread(row, "</td><td>").replace('.', "")))
                )
            }),
            false,
        ),
        22 => (
            each("\n", &|it, _, _| triples(it, |row, column, digit| format!("given({row},{column},{digit}).\n"))),
            false,
        ),
        _ => (
            each("", &|it, _, _| {
                format!("x = [{},\n{}];\n", spread(&zeros(&it[..50]), ", "), spread(&zeros(&it[50..]), ", "))
            }),
            false,
        ),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    LostLine,
    RepeatedLine,
    JoinedLines,
    LostField,
    Character,
}

fn damage(text: &str, random: &mut Rng) -> (String, Damage) {
    let mut lines = Vec::from_iter(text.split_inclusive('\n').map(str::to_owned));
    let kinds = [
        Damage::LostLine,
        Damage::RepeatedLine,
        Damage::JoinedLines,
        Damage::LostField,
        Damage::Character,
        Damage::Character,
    ];
    let (kind, at) = (random.choice(kinds).unwrap(), random.usize(..lines.len()));
    let line = lines[at].trim_end_matches('\n').to_owned();
    let mut pieces = match kind {
        Damage::LostField => Vec::from_iter(line.split_inclusive([',', ';', '\t', ' ']).map(str::to_owned)),
        _ => Vec::from_iter(line.chars().map(String::from)),
    };
    pieces.push(String::new());
    let (place, noise) =
        (random.usize(..pieces.len()), random.choice(["5", "0", ".", "Z", "?", " ", ",", "\"", "é", "\n"]).unwrap());
    pieces[place] = match random.u8(..3) {
        0 if kind == Damage::Character => noise.to_owned(),
        1 if kind == Damage::Character => format!("{noise}{}", pieces[place]),
        _ => String::new(),
    };
    lines[at] = match kind {
        Damage::LostLine => String::new(),
        Damage::RepeatedLine => lines[at].repeat(2),
        Damage::JoinedLines => line,
        Damage::LostField | Damage::Character => pieces.concat() + "\n",
    };
    (lines.concat(), kind)
}

fn read_quickly(text: &str) -> Reading {
    Reading::of(Reader::from_stream("text", std::io::Cursor::new(text.to_owned()), &ReadOptions::default()))
}

fn differences(left: &str, right: &str) -> usize {
    left.bytes().zip(right.bytes()).filter(|(left, right)| left != right).count() + left.len().abs_diff(right.len())
}

/// What is wrong with one case, if anything is.
fn judge(seed: u64) -> Option<String> {
    let random = &mut Rng::with_seed(seed);
    // A long file gives the readers time to learn their quick ways.
    let count = if random.u8(..16) == 0 { random.usize(24..40) } else { random.usize(4..7) };
    let (layout, pairs) = (seed as usize % LAYOUTS, Vec::from_iter((0..count).map(|_| random_puzzle(random))));
    let ((whole, is_by_line), truth) =
        (write(&pairs, layout, random), Vec::from_iter(pairs.iter().map(|pair| &pair[..81])));
    let (text, kind) = if random.u8(..8) == 0 {
        (whole, None)
    } else {
        Some(damage(&whole, random)).map(|(text, kind)| (text, Some(kind)))?
    };
    let reading = read_quickly(&text.replace('\n', random.choice(["\n", "\n", "\r\n"]).unwrap()));
    let read = Vec::from_iter(reading.items.iter().map(|item| item.puzzle.as_ref().ok().map(ToString::to_string)));
    let is_flagged = reading.error.is_some() || read.contains(&None);

    // Damage makes a sound file where it changes one given, or drops or repeats a whole record.
    let is_triples = layout == 22;
    let slack = match kind {
        Some(_) if is_triples => 2,
        Some(Damage::Character | Damage::LostField) => 1,
        _ => 0,
    };
    let is_true = |puzzle: &str, right: &&str| differences(puzzle, right) <= slack;
    let is_in_place = |(puzzle, right): (&Option<String>, &&str)| puzzle.as_ref().is_none_or(|it| is_true(it, right));
    let are_in_place = read.len() == truth.len() && read.iter().zip(&truth).all(is_in_place);
    let mut rest = truth.iter().peekable();
    let are_in_order = read.iter().flatten().all(|puzzle| {
        while rest.next_if(|right| !is_true(puzzle, right)).is_some() {}
        rest.peek().is_some()
    });
    let is_whole_record =
        is_by_line && matches!(kind, Some(Damage::LostLine | Damage::RepeatedLine | Damage::LostField));
    let is_fine = match kind {
        None => are_in_place && !is_flagged,
        // A record that is joined to a comment is part of it.
        Some(Damage::JoinedLines) if is_by_line && text.starts_with('#') && !text.starts_with("# set 7\n") => {
            are_in_order
        }
        // An empty line among triples parts two sound puzzles.
        Some(Damage::Character) if is_triples && text.matches("\n\n").count() == truth.len() => true,
        Some(_) => {
            are_in_place || are_in_order && (is_flagged || is_whole_record && read.len().abs_diff(truth.len()) == 1)
        }
    };
    let reasons = Vec::from_iter(reading.items.iter().map(|item| item.puzzle.as_ref().map(ToString::to_string)));
    (!is_fine).then(|| format!("case {seed}, layout {layout}, {kind:?}:\n{text}\n{reasons:?} {:?}", reading.error))
}

#[test]
fn damage_is_flagged_or_harmless() {
    let setting = |name, default| std::env::var(name).map_or(default, |value: String| value.parse::<u64>().unwrap());
    let first = setting("LANEDOKU_FIRST_CASE", 0);
    let failures = Vec::from_iter((first..first + setting("LANEDOKU_CASES", 4800)).filter_map(judge).take(200));
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}

/// Each of these stands for a kind of damage that is rare among the seeds.
#[test]
fn rare_damage_is_flagged_too() {
    let seeds = [25_978, 51_305, 75_713, 102_969, 273_041, 316_630, 370_712, 428_914, 503_180];
    assert_eq!(Vec::from_iter(seeds.into_iter().filter_map(judge)), [""; 0]);
}
