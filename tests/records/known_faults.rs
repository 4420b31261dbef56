//! The text files of `../shared/faults`, each with its right result.

use super::*;
use common::{Run, run};

/// Runs a command in that folder, unless the test must be skipped.
fn in_faults() -> Option<impl Fn(&str) -> Run> {
    let folder = common::shared("faults")?;
    Some(move |command: &str| {
        let in_folder = |word: &str| Some(folder.join(word)).filter(|path| path.exists()).unwrap_or(word.into());
        let words = Vec::from_iter(command.split(' ').map(in_folder));
        run(&Vec::from_iter(words.iter().map(|word| word.to_str().unwrap())), "")
    })
}

#[test]
fn columns_of_grids_are_no_larger_puzzle() {
    let Some(run) = in_faults() else { return };
    let table = run("solve --format csv four_grids.csv").stdout;
    assert_eq!(column(&table, "status"), ["unique"; 2]);
    assert_eq!(column(&table, "solution"), column(&run("convert --format csv four_grids.csv").stdout, "solution"));
    assert_eq!(run("convert nine_grids.csv").stdout.len(), 82);
}

#[test]
fn validate_sees_every_row() {
    let Some(run) = in_faults() else { return };
    for (name, code, finding) in [
        ("slash.csv", 1, "2 of 3 puzzles with exactly one solution"),
        ("hash.csv", 1, "2 of 3 puzzles with exactly one solution"),
        ("hash_dam.csv", 1, "2 of 3 records readable"),
        ("quote.csv", 1, "quote.csv:3: a quote"),
        ("short.csv", 1, "short.csv:4: the row has 1 field"),
        ("solution_below.txt", 1, "1 of 2 stored solutions right"),
        ("solution_canon.csv", 0, "Every check passed"),
        ("hex_no0.csv", 0, "1 of 1 stored solution right"),
        ("tall_boxes.json", 0, "4 of 4 stored solutions right"),
        ("prompt_answer_taken.jsonl", 0, "3 of 3 stored solutions right"),
        ("prompt_refused.json", 0, "3 of 3 stored solutions right"),
        ("chat_extra_records.jsonl", 0, "3 of 3 stored solutions right"),
    ] {
        let verdict = run(&format!("validate {name}"));
        assert!(verdict.code == code && verdict.stdout.contains(finding), "{name}: {verdict:?}");
    }
}

#[test]
fn json_by_columns_keeps_its_solutions_at_any_length() {
    let list = |grid: &str| vec![format!("\"{grid}\""); 110_000].join(",");
    let (puzzle, wrong) = (format!(".{}", &HARD_SOLVED[1..]), HARD_SOLVED.replace('1', "2"));
    let verdict = run(&["validate"], format!("{{\"puzzle\":[{}],\"solution\":[{}]}}", list(&puzzle), list(&wrong)));
    assert!(verdict.code == 1 && verdict.stdout.contains(" 0 of 110,000 stored solutions"), "{verdict:?}");
}

#[test]
fn a_file_gives_its_puzzles_or_a_true_refusal() {
    let (Some(run), Some(expected)) = (in_faults(), common::shared("faults/expected")) else { return };
    let readable = "prompt_answer_taken.jsonl prompt_refused.json chat_extra_records.jsonl solution_below.txt \
        tall_boxes.json titles_between_lines.txt";
    for name in readable.split(' ') {
        let puzzles = std::fs::read_to_string(expected.join(format!("{name}.puzzles"))).unwrap();
        assert_eq!(run(&format!("convert {name}")).stdout, puzzles, "{name}");
    }
    for (name, cause) in [
        ("gnome_save.json", "no puzzle found in any known layout"),
        ("ksudoku_save.xml", "not OpenSudoku's layout"),
        ("plain_xml.xml", "a layout that is not known"),
        ("puzzles_on_one_line.txt", "any of the columns 1, 2, 3"),
        ("two_digit_cells.txt", "two characters to a cell"),
        ("store.db", "SQLite"),
        ("cages.json", "\"cages\""),
        ("rules_in_json_ignored.json", "\"cages\""),
        ("sudokux_link.txt", "--rules diagonal"),
        ("samurai_as_21x21.csv", "samurai"),
    ] {
        let refused = run(&format!("solve {name}"));
        let is_true = refused.stderr.contains(cause) && !refused.stderr.contains("cut off");
        assert!(refused.code > 0 && is_true && refused.stdout.lines().all(|it| it == "invalid"), "{refused:?}");
    }
}

#[test]
fn stated_rules_are_kept() {
    let Some(run) = in_faults() else { return };
    // As a plain Sudoku, the first has one solution and the second has no givens.
    assert_eq!(run("solve variant.jsonl").stdout, "unsolvable\n");
    assert_eq!(run("count solo_killer_id.txt").stdout, "2\n");
    assert_eq!(run("count --rules diagonal sudokux_link.txt").stdout, "35511\n");
}

#[test]
fn no_count_label_or_search_passes_for_more_than_it_is() {
    let (Some(run), folder) = (in_faults(), Folder::new()) else { return };
    assert_eq!(column(&run("annotate --add solutions multi3.txt").stdout, "solutions"), ["2", "135", "14"]);
    assert_eq!(run(&format!("solve multi3.txt -o {}", folder.path("y.npy"))).code, 1);
    let bounded = run("annotate --add backdoor --max-guesses 20000 hard25.txt");
    assert!(bounded.code == 1 && bounded.stderr.contains("undecided after 20000 guesses"), "{bounded:?}");
}

#[test]
fn text_stays_text_and_comes_back_the_same() {
    let Some(run) = in_faults() else { return };
    let table = run("convert --format csv text.jsonl").stdout;
    let formulas = ["txt", "tsv"].map(|it| run(&format!("annotate --add clues --format csv formula.{it}")).stdout);
    for table in [&table, &formulas[0], &formulas[1]] {
        let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(table.as_bytes()).into_records();
        for field in rows.flat_map(|row| Vec::from_iter(row.unwrap().iter().map(String::from))) {
            let is_live = field.trim_start().starts_with(['=', '+', '-', '@']) && field.parse::<f64>().is_err();
            assert!(!is_live && !field.contains('\x1b'), "{field:?}");
        }
    }
    let object = |text: &str| serde_json::from_str::<serde_json::Map<_, _>>(text).unwrap();
    let (folder, original) = (Folder::new(), object(&run("convert --format jsonl text.jsonl").stdout));
    for name in ["a.jsonl", "a.tsv", "a.parquet"].into_iter().take(2 + usize::from(cfg!(feature = "tables"))) {
        printed(&["convert", "-o", &folder.path(name)], &table);
        let again = object(&printed(&["convert", "--format", "jsonl", &folder.path(name)], ""));
        original.iter().filter(|it| it.1.is_string()).for_each(|(key, text)| assert_eq!(&again[key], text, "{name}"));
    }
}
