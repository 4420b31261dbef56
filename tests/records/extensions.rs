//! Every command with every extension of `-o`. A library for the format reads the file, or the name is refused.

use super::*;
use arrow_array::RecordBatch;
use std::fs::File;

const TABLES: &str = "txt csv tsv jsonl json parquet arrow";
const GRIDS: &str = "txt csv tsv jsonl json parquet arrow npy npz";
const OTHERS: &str = "md html svg png pdf lp mps cnf xlsx jpg";

/// Each command with its flags, and the extensions that it writes.
const COMMANDS: [(&str, &[&str]); 24] = [
    ("solve", &[GRIDS]),
    ("count", &[TABLES]),
    ("enumerate", &[GRIDS]),
    ("explain", &["txt jsonl json html"]),
    ("rate", &[TABLES]),
    ("generate -n 1 --seed 1", &[GRIDS]),
    ("render", &["txt svg png pdf"]),
    ("stats", &[TABLES, "html"]),
    ("convert", &[GRIDS]),
    ("validate", &[TABLES, "html"]),
    ("annotate --add canon", &[GRIDS]),
    ("select --where clues>0", &[GRIDS]),
    ("dedup", &[GRIDS]),
    ("augment -n 2 --seed 1", &[GRIDS]),
    ("split --part a=1", &[GRIDS]),
    ("score --prediction solution", &[TABLES]),
    ("canon", &[GRIDS]),
    ("neighbours --remove 1 --add 0", &[GRIDS]),
    ("minimize", &[GRIDS]),
    ("unavoidable --max-size 6", &[TABLES]),
    ("scan --clues 81", &[GRIDS]),
    ("export", &["txt lp mps cnf"]),
    ("bench --puzzles 1 --repeats 1 --min-time 0.001", &[TABLES, "md svg png pdf"]),
    ("merge", &[TABLES]),
];

#[test]
fn the_list_has_every_command() {
    let help = printed(&["--help"], "");
    let listed = help.lines().take_while(|line| !line.starts_with("Options")).filter(|line| line.starts_with("  "));
    for name in listed.filter_map(|line| line.split(' ').nth(2)) {
        let is_tried = COMMANDS.iter().any(|(command, _)| command.split(' ').next() == Some(name));
        assert!(is_tried || ["", "completions", "man", "help"].contains(&name), "{name}");
    }
}

/// The names of a table's columns, and its number of rows.
type Outline = (Vec<String>, usize);

fn of_batches(batches: Vec<RecordBatch>) -> Outline {
    let names = batches[0].schema().fields().iter().map(|field| field.name().clone()).collect();
    (names, batches.iter().map(RecordBatch::num_rows).sum())
}

fn of_objects(objects: Vec<serde_json::Map<String, serde_json::Value>>) -> Outline {
    (objects[0].keys().cloned().collect(), objects.len())
}

/// The shape of an array whose items are all there.
fn shape_of(bytes: &[u8]) -> Vec<u64> {
    let mut rest = bytes;
    let header = npyz::NpyHeader::from_reader(&mut rest).unwrap();
    assert_eq!(rest.len() as u64, header.len() * header.dtype().num_bytes().unwrap() as u64);
    header.shape().into()
}

fn read_table(path: &str, extension: &str) -> Option<Outline> {
    let file = File::open(path).unwrap();
    Some(match extension {
        "csv" | "tsv" => {
            let mut rows =
                csv::ReaderBuilder::new().delimiter(if extension == "csv" { b',' } else { b'\t' }).from_reader(file);
            (rows.headers().unwrap().iter().map(String::from).collect(), rows.records().map(Result::unwrap).count())
        }
        "jsonl" => of_objects(serde_json::Deserializer::from_reader(file).into_iter().map(Result::unwrap).collect()),
        "json" => of_objects(match serde_json::from_reader(file).unwrap() {
            serde_json::Value::Object(only) => vec![only],
            list => serde_json::from_value(list).unwrap(),
        }),
        "arrow" => of_batches(arrow_ipc::reader::FileReader::try_new(file, None).unwrap().flatten().collect()),
        "parquet" => {
            let batches = parquet::arrow::arrow_reader::ParquetRecordBatchReader::try_new(file, 1024);
            of_batches(batches.unwrap().map(Result::unwrap).collect())
        }
        _ => return None,
    })
}

/// `.ci/exports` gives the models to their solvers, and `tests/book.rs` looks inside a PDF.
fn check_document(bytes: Vec<u8>, extension: &str, rows: Option<usize>) {
    let text = || std::str::from_utf8(&bytes).unwrap();
    let has_rows = |shape: Vec<u64>| assert_eq!(Some(shape[0] as usize), rows);
    match extension {
        "npy" => has_rows(shape_of(&bytes)),
        "npz" => {
            let mut archive = zip::ZipArchive::new(std::io::Cursor::new(&bytes)).unwrap();
            assert!(!archive.is_empty());
            for index in 0..archive.len() {
                let mut member = Vec::new();
                std::io::copy(&mut archive.by_index(index).unwrap(), &mut member).unwrap();
                has_rows(shape_of(&member));
            }
        }
        "png" => assert!(tiny_skia::Pixmap::decode_png(&bytes).unwrap().width() > 100),
        "svg" => {
            let mut reader = quick_xml::Reader::from_str(text());
            while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
            assert!(text().trim_end().ends_with("</svg>"));
        }
        "pdf" => assert!(bytes.starts_with(b"%PDF-") && bytes.trim_ascii_end().ends_with(b"%%EOF")),
        "html" => assert!(text().to_lowercase().starts_with("<!doctype html>")),
        "md" => assert!(text().contains("| ---") || text().contains("|--") || text().contains("| :-")),
        "lp" => assert!(text().contains("Subject To")),
        "mps" => assert!(text().ends_with("ENDATA\n")),
        "cnf" => assert!(text().lines().any(|line| line.starts_with("p cnf "))),
        _ => assert!(!text().is_empty()),
    }
}

#[test]
fn each_extension_gets_its_format_or_a_refusal() {
    let inputs = Folder::new();
    let table = inputs.write("in.csv", format!("puzzle,solution\n..{},{HARD_SOLVED}\n", &HARD_SOLVED[2..]));
    let summary = inputs.path("summary.csv");
    printed(&["solve", &table, "--summary", &summary], "");
    for (command, written) in COMMANDS {
        let (name, mut outline) = (command.split(' ').next().unwrap(), None);
        for extension in GRIDS.split(' ').chain(OTHERS.split(' ')) {
            let (folder, file) = (Folder::new(), format!("a.{extension}"));
            let output = folder.path(&if name == "split" { file.replacen('a', "{}", 1) } else { file.clone() });
            let input = if name == "merge" { &summary } else { &table };
            let mut args = Vec::from_iter(command.split(' ').chain(["-o", &output]));
            args.extend((name != "generate").then_some(input.as_str()));
            let (run, is_written) = (common::run(&args, ""), written.join(" ").split(' ').any(|it| it == extension));
            let expected = if is_written { (0, vec![file.clone()]) } else { (2, vec![]) };
            assert_eq!((run.code, folder.names()), expected, "{args:?}: {}", run.stderr);
            if !is_written {
                assert!(run.stderr.contains("it can be ."), "{args:?}: {}", run.stderr);
            } else if let Some(found) = read_table(&folder.path(&file), extension) {
                // As JSON, the statistics are one object.
                if name != "stats" || !extension.starts_with("json") {
                    assert_eq!(&found, outline.get_or_insert_with(|| found.clone()), "{args:?}");
                }
            } else {
                let rows = outline.as_ref().map(|(_, rows): &Outline| *rows);
                check_document(std::fs::read(folder.path(&file)).unwrap(), extension, rows);
            }
        }
    }
}
