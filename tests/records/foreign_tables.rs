//! Binary tables and workbooks as other programs write them, sound or not.

use super::*;
use common::run;

const FIRST: &str = ".5.6.....2...5.....61...8...8...74...4..2.6....6..9.1...85..146.......9...2.7..8.";
const SECOND: &str = "..3....8....87....28......9..4.6.5.....481.9.3.....2....2....1.6.......74..196..5";

/// Finds a file among the known faults, unless the test must be skipped.
fn faults() -> Option<impl Fn(&str) -> String> {
    common::shared("faults").map(|folder| move |name: &str| folder.join(name).to_str().unwrap().to_owned())
}

fn as_json(files: &[&str]) -> String {
    printed(&[&["convert", "--format", "jsonl"], files].concat(), "")
}

fn holds(file: &str, part: &[u8]) -> bool {
    std::fs::read(file).unwrap().windows(part.len()).any(|bytes| bytes == part)
}

fn npy(kind: &str, shape: &str, items: &[u8]) -> Vec<u8> {
    let header = format!("{:<117}\n", format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': {shape}, }}"));
    [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), items].concat()
}

fn digits(line: &str) -> impl Iterator<Item = u8> {
    line.bytes().map(|symbol| symbol.saturating_sub(b'0'))
}

#[test]
fn what_would_lose_rows_is_refused_with_its_cause() {
    let Some(fault) = faults() else { return };
    for (name, cause) in [
        ("two_sheets.xlsx", "--sheet S1"),
        ("damaged_first_sheet.xlsx", "the sheet \"old\""),
        ("uncached_formula.xlsx", "cell B1"),
        ("zip_crc_mismatch.xlsx", "checksum"),
        ("page_crc_mismatch.parquet", "checksum"),
        ("two_streams.arrow", "joined end to end"),
        ("two_parquets_concatenated.parquet", "joined end to end"),
    ] {
        let run = run(&["convert", &fault(name)], "");
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{name}: {run:?}");
    }
}

#[test]
fn files_joined_end_to_end_never_pass_for_one() {
    let folder = Folder::new();
    for ending in ["parquet", "arrow", "npy", "npz"] {
        let [short, long] = [3, 40].map(|count| {
            let file = folder.path(&format!("{count}.{ending}"));
            printed(&["convert", "-o", &file], lines(&assortment(count)));
            std::fs::read(file).unwrap()
        });
        for pair in [[&short, &short], [&short, &long], [&long, &short]] {
            refusal(&["convert"], [&pair[0][..], pair[1]].concat());
        }
    }
}

#[test]
fn the_right_sheet_is_read_whole() {
    let Some(fault) = faults() else { return };
    assert_eq!(printed(&["convert", &fault("hidden_first_sheet.xlsx")], ""), format!("{SECOND}\n"));
    assert_eq!(printed(&["convert", "--sheet", "old", &fault("hidden_first_sheet.xlsx")], ""), format!("{FIRST}\n"));
    assert!(refusal(&["convert", "--sheet", "new", &fault("hidden_first_sheet.xlsx")], "").contains("--sheet current"));
    let verdicts = ["S0", "S1"].map(|sheet| run(&["validate", "--sheet", sheet, &fault("two_sheets.xlsx")], "").code);
    assert_eq!(verdicts, [0, 1]);
    assert_eq!(printed(&["solve", &fault("slash.xlsx")], "").lines().count(), 3);
    let table = printed(&["annotate", "--add", "clues", &fault("sixteen_digit_ids.xlsx")], "");
    assert_eq!(column(&table, "id"), ["1700000000123450", "1700000000987650"]);
}

#[test]
fn every_row_is_a_record() {
    let Some(fault) = faults() else { return };
    let answers = run(&["solve", &fault("first_group_null.parquet")], "");
    assert_eq!((answers.code, answers.stdout.lines().count()), (1, 12));
    assert!(answers.stdout.starts_with("invalid\n573629184"), "{answers:?}");
    assert_eq!(printed(&["convert", &fault("stream_without_eos.arrow")], "").lines().count(), 12);
    for name in ["arrays.npz", "one_hot.npy", "struct_column.parquet"] {
        let expected = std::fs::read_to_string(fault(&format!("expected/{name}.puzzles"))).unwrap();
        assert_eq!(printed(&["convert", &fault(name)], ""), expected, "{name}");
    }
}

#[test]
fn roles_reach_into_structs_archives_and_tensors() {
    let Some(fault) = faults() else { return };
    let nested = fault("struct_column.parquet");
    assert_eq!(printed(&["convert", "--column", "extra_info.puzzle", &nested], ""), printed(&["convert", &nested], ""));
    assert!(printed(&["validate", &nested], "").contains("4 of 4 stored solutions right"));
    assert!(printed(&["validate", &fault("arrays.npz")], "").contains("3 of 3 stored solutions right"));
    assert_eq!(
        run(&["solve", &fault("jig_map.parquet")], "").stdout,
        run(&["solve", &fault("jig_map.tsv")], "").stdout
    );
    assert!(printed(&["convert", &fault("permuted_tensor.arrow")], "").starts_with(FIRST));
}

#[test]
fn a_folder_is_one_table_with_columns_from_its_paths() {
    let (folder, puzzles) = (Folder::new(), assortment(1));
    let parts = [
        "level=a%20b/n=2/part.9",
        "level=a%20b/n=2/part.10",
        "level=a%20b/n=10/0",
        "level=c/n=__HIVE_DEFAULT_PARTITION__/0",
    ];
    for (part, puzzle) in parts.iter().zip(&puzzles) {
        let file = folder.path(&format!("{part}.parquet"));
        std::fs::create_dir_all(std::path::Path::new(&file).parent().unwrap()).unwrap();
        printed(&["convert", "-o", &file], puzzle);
    }
    folder.write("_SUCCESS", "");
    let table = printed(&["annotate", "--add", "clues", &folder.path("")], "");
    assert_eq!((column(&table, "puzzle"), column(&table, "level")[0].as_str()), (puzzles.clone(), "a b"));
    assert_eq!(column(&table, "n"), ["2", "2", "10", ""]);
    assert_eq!(over_shards(&["convert", &folder.path("")], 3), lines(&puzzles));
    folder.write("more.csv", HARD);
    assert!(refusal(&["convert", &folder.path("")], "").contains("more.csv"));
    let Some(fault) = faults() else { return };
    assert_eq!(column(&printed(&["annotate", "--add", "clues", &fault("hive")], ""), "level"), ["a", "a", "b", "b"]);
}

#[test]
fn one_hot_arrays_are_read_in_any_layout() {
    let puzzles = lines(&Vec::from_iter(dataset("easy").lines().take(20).map(String::from)));
    for (shape, marks, is_digit_first) in [
        ("(20, 9, 9, 9)", "123456789", false),
        ("(20, 9, 9, 9)", "123456789", true),
        ("(20, 81, 10)", "0123456789", false),
        ("(20, 81, 10)", "1234567890", false),
        ("(20, 10, 9, 9)", "0123456789", true),
        ("(20, 729)", "123456789", false),
    ] {
        let (marks, mut items) = (Vec::from_iter(digits(marks)), Vec::new());
        for cells in puzzles.lines().map(|line| Vec::from_iter(digits(line))) {
            let place =
                |at: usize| if is_digit_first { (at % 81, at / 81) } else { (at / marks.len(), at % marks.len()) };
            items.extend((0..81 * marks.len()).map(place).map(|(cell, mark)| u8::from(cells[cell] == marks[mark])));
        }
        assert_eq!(printed(&["convert"], npy("|b1", shape, &items)), puzzles, "{shape} {marks:?} {is_digit_first}");
    }
    let mut two_marks = vec![0; 2 * 729];
    two_marks[..2].fill(1);
    assert!(run(&["convert"], npy("|u1", "(2, 81, 9)", &two_marks)).stdout.starts_with("invalid\n..."));
}

#[test]
fn an_arrays_grids_are_lines_in_a_text_table() {
    let cells = Vec::from_iter(digits(HARD).chain(digits(HARD_SOLVED)).flat_map(|cell| i16::from(cell).to_be_bytes()));
    let table = printed(&["annotate", "--add", "clues"], npy(">i2", "(1, 2, 9, 9)", &cells));
    assert_eq!(table, format!("puzzle,solution,clues\n{HARD},{HARD_SOLVED},21\n"));
}

#[test]
fn fields_come_out_as_they_went_in() {
    let (Some(fault), folder) = (faults(), Folder::new()) else { return };
    let names = "binary_dictionary.arrow bool_category.parquet nested_dictionary.parquet pd_cut.arrow \
        ordered_category.parquet spark_int96.parquet duckdb_types.parquet struct_column.parquet permuted_tensor.arrow";
    for (input, output) in
        names.split(' ').flat_map(|name| ["o.arrow", "o.parquet"].map(|to| (fault(name), folder.path(to))))
    {
        printed(&["convert", &input, &input, "-o", &output], "");
        assert_eq!(as_json(&[&output]), as_json(&[&input, &input]), "{input} {output}");
    }
    assert!(as_json(&[&fault("spark_int96.parquet")]).contains("9999-12-31"));
    let duckdb = r#""id":"550e8400-e29b-41d4-a716-446655440000","age":"P14M3DT0S","j":"{\"a\":1}""#;
    assert!(as_json(&[&fault("duckdb_types.parquet")]).contains(duckdb));
    let (pandas, duckdb, output) =
        (fault("share_pandas.parquet"), fault("share_duckdb.parquet"), folder.path("o.parquet"));
    for inputs in [[pandas.as_str(), &duckdb], [&duckdb, &pandas]] {
        printed(&["dedup", inputs[0], inputs[1], "-o", &output], "");
        assert_eq!(as_json(&[&output]), as_json(&inputs));
    }
}

#[test]
fn pandas_keeps_its_categories_and_its_index() {
    let (Some(fault), folder) = (faults(), Folder::new()) else { return };
    let output = folder.path("o.parquet");
    printed(&["annotate", "--add", "clues", &fault("ordered_category.parquet"), "-o", &output], "");
    assert!(holds(&output, b"easy\x06\0\0\0medium\x04\0\0\0hard\x04\0\0\0evil"));
    let [first, second] = ["a", "b"].map(|part| fault(&format!("range_index_{part}.parquet")));
    printed(&["select", "--where", "x>=3", &first, &second, "-o", &output], "");
    assert_eq!(column(&printed(&["convert", "--format", "csv", &output], ""), "id"), ["102", "103"]);
    let all = printed(&["annotate", "--add", "clues", &fault("set_index_id.parquet")], "");
    assert_eq!(column(&all, "id"), ["100", "101", "102", "103"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_wide_column_takes_no_memory_from_a_job_that_does_not_need_it() {
    let Some(fault) = faults() else { return };
    for (name, rows) in [("bignote.parquet", 20_000), ("notes500k.parquet", 3000)] {
        let script = "ulimit -d 200000; exec \"$0\" solve -j 1 \"$1\"";
        let run = std::process::Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_lanedoku"), &fault(name)])
            .output();
        assert_eq!(run.unwrap().stdout.len(), 82 * rows, "{name}");
    }
}

#[test]
fn a_temporary_folder_that_fails_is_not_called_a_damaged_file() {
    let Some(fault) = faults() else { return };
    for name in ["slash.xlsx", "arrays.npz"] {
        let script = "ulimit -f 0; exec \"$0\" convert \"$1\"";
        let run = std::process::Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_lanedoku"), &fault(name)])
            .output();
        let message = String::from_utf8(run.unwrap().stderr).unwrap();
        assert!(message.contains("cannot write a temporary file") && !message.contains("damaged"), "{message}");
    }
}
