//! Binary tables that we write and read again. `bindings/python/tests` has those of other programs.

use super::*;

const ENDINGS: [&str; 4] = ["parquet", "arrow", "npy", "npz"];

#[test]
fn the_sample_tables_read() {
    let Some(inputs) = common::shared("inputs") else { return };
    let index = std::fs::read_to_string(inputs.join("INDEX.tsv")).unwrap();
    let names = Vec::from_iter(index.lines().filter_map(|line| Some(line.split_once("\ttable\t")?.0)));
    assert!(names.len() >= 5);
    for name in names {
        let expected = std::fs::read_to_string(inputs.join(format!("expected/{name}.puzzles"))).unwrap();
        assert_eq!(printed(&["convert", inputs.join(name).to_str().unwrap()], ""), expected, "{name}");
        assert_eq!(printed(&["convert"], std::fs::read(inputs.join(name)).unwrap()), expected, "{name}");
    }
}

#[test]
fn every_job_gives_the_same_records_from_a_table_as_from_text() {
    let (folder, puzzles) = (Folder::new(), [assortment(500), assortment(100)].concat());
    let text = folder.write("in.csv", table(&puzzles));
    for ending in ENDINGS {
        let (input, output) = (folder.path(&format!("in.{ending}")), folder.path(&format!("out.{ending}")));
        printed(&["select", "--where", "id>=0", &text, "-o", &input], "");
        assert_eq!(over_shards(&["convert", &input], 3), lines(&puzzles), "{ending}");
        for job in [
            &["dedup"][..],
            &["select", "--where", "status=multiple", "--sample", "50"],
            &["select", "--where", "clues>80"],
        ] {
            let expected = printed(&[job, &[&text]].concat(), "");
            printed(&[job, &[&input, "-o", &output]].concat(), "");
            let puzzles = column(&expected, "quiz");
            assert_eq!(printed(&["convert", &output], ""), lines(&puzzles), "{ending} {job:?}");
            if !ending.starts_with("np") {
                assert_eq!(printed(&["select", "--sample", "9999", &output], ""), expected, "{ending} {job:?}");
            }
        }
    }
}

#[test]
fn solutions_and_variants_go_into_tables() {
    let (folder, puzzles) = (Folder::new(), dataset("easy"));
    let solutions = printed(&["solve"], &puzzles);
    let [array, solved, more] = ["y.npy", "solved.parquet", "more.arrow"].map(|name| folder.path(name));
    printed(&["solve", "-o", &array], &puzzles);
    assert_eq!(printed(&["convert", &array], ""), solutions);
    assert_eq!(std::fs::read(&array).unwrap().len(), 128 + 81 * 1000);
    printed(&["solve", "-o", &solved], &puzzles);
    printed(&["augment", "-n", "3", &solved, "-o", &more], "");
    let verdict = common::run(&["validate", "--distinct", &more], "").stdout;
    assert!(
        verdict.contains("3,000 of 3,000 stored solutions right") && verdict.contains("1,000 inequivalent"),
        "{verdict}"
    );
    assert!(printed(&["dedup", "--format", "csv", &more], "").starts_with("file,line,puzzle,clues,status,"));
}

#[test]
fn answers_are_the_same_in_parquet_as_in_arrow() {
    let folder = Folder::new();
    let mixed = [lines(&assortment(3000)), "no puzzle, but long enough to be taken for a try at one: é\n".repeat(2)];
    for (name, input) in [("mixed", mixed.concat()), ("many", format!(".{}\n", &HARD_SOLVED[1..]).repeat(132_000))] {
        let [parquet, arrow] = ["parquet", "arrow"].map(|ending| {
            let output = folder.path(&format!("{name}.{ending}"));
            common::run(&["solve", "-o", &output], &input);
            common::run(&["annotate", "--add", "n=clues", &output], "").stdout
        });
        assert_eq!(parquet.lines().count(), 1 + input.lines().count(), "{name}");
        assert!(parquet == arrow, "{name}");
    }
}

#[test]
fn an_array_can_go_down_a_pipe() {
    let folder = Folder::new();
    let (input, file) = (folder.write("in.txt", dataset("easy")), folder.path("out.npy"));
    printed(&["dedup", &input, "-o", &file], "");
    assert_eq!(
        common::command().args(["dedup", "--format", "npy", &input]).output().unwrap().stdout,
        std::fs::read(file).unwrap()
    );
}

#[test]
fn an_array_of_huge_rows_is_refused_whether_mapped_or_read() {
    let header = format!("{:<117}\n", "{'descr': '|S4096000000', 'fortran_order': False, 'shape': (1,), }");
    let folder = Folder::new();
    let input = folder.path("in.npy");
    std::fs::write(&input, [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes()].concat()).unwrap();
    std::fs::File::options().write(true).open(&input).unwrap().set_len(128 + 4_096_000_000).unwrap();
    for flags in [&[][..], &["--no-mmap"]] {
        let message = common::run(&[&["solve", &input], flags].concat(), "").stderr;
        assert!(message.contains("claims 3906 MiB"), "{message}");
    }
}

#[test]
fn cells_stored_plus_one_are_refused_with_the_remedy() {
    let folder = Folder::new();
    let file = folder.path("cells.npy");
    printed(&["dedup", "-o", &file], dataset("easy"));
    let mut bytes = std::fs::read(&file).unwrap();
    bytes[128..].iter_mut().for_each(|cell| *cell += 1);
    assert!(refusal(&["convert"], &bytes).contains("--offset 1"));
    assert_eq!(printed(&["convert", "--offset", "1"], &bytes), dataset("easy"));
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let folder = Folder::new();
    for (args, name) in [
        (&["rate"][..], "a.npy"),
        (&["annotate", "--add", "er"], "a.npy"),
        (&["annotate", "--add", "er"], "a.xlsx"),
        (&["annotate", "--add", "er", "--format", "csv"], "a.parquet"),
        (&["solve", "--format", "golf"], "a.arrow"),
        (&["solve"], "a.parquet.gz"),
    ] {
        refusal(&[args, &["-o", &folder.path(name)]].concat(), HARD);
    }
    assert_eq!(folder.names(), [""; 0]);
}

/// However a table is damaged, the command ends with a verdict of its own, within a cap on memory.
#[cfg(target_os = "linux")]
#[test]
fn damaged_tables_get_a_clear_error() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(16));
    let rounds = std::env::var("LANEDOKU_CASES").map_or(60, |cases| cases.parse().unwrap());
    let ours = ENDINGS.map(|ending| folder.path(&format!("whole.{ending}")));
    ours.iter().for_each(|file| _ = printed(&["dedup", "-o", file], table(&assortment(2))));
    let theirs = ["table.parquet", "table.arrow", "table.xlsx"].map(|name| common::shared(&format!("inputs/{name}")));
    for whole in ours.map(Into::into).into_iter().chain(theirs.into_iter().flatten()) {
        for round in 0..rounds {
            let mut bytes = std::fs::read(&whole).unwrap();
            let (at, is_cut) = (random.usize(8..bytes.len() - 4), round % 4 == 0);
            match round % 4 {
                0 => bytes.truncate(at),
                1 => bytes[at..at + 4].copy_from_slice(&[0xff, 0xff, 0xff, 0x7f]),
                _ => bytes[at] = random.u8(..),
            }
            let script = "ulimit -v 1000000; exec \"$0\" convert -j 1 \"$1\"";
            let run = std::process::Command::new("sh")
                .args(["-c", script, env!("CARGO_BIN_EXE_lanedoku"), &folder.write("damaged", bytes)])
                .output()
                .unwrap();
            let message = String::from_utf8_lossy(&run.stderr);
            let is_clear = matches!((run.status.code(), is_cut), (Some(2), _) | (Some(0 | 1), false));
            assert!(
                is_clear && !message.contains("bug"),
                "{whole:?}, round {round} at {at}: {:?} {message}",
                run.status
            );
        }
    }
}

#[test]
fn an_archive_keeps_the_columns_and_any_array_takes_the_offset() {
    let (folder, puzzles) = (Folder::new(), dataset("easy"));
    let [archive, more, array] = ["a.npz", "b.npz", "y.npy"].map(|name| folder.path(name));
    let (source, measures) = (table(&Vec::from_iter(puzzles.lines().map(String::from))), "solution,clues,minimal");
    printed(&["annotate", "--add", measures, "--offset", "1", "-o", &archive], &source);
    assert!(refusal(&["convert", &archive], "").contains("--offset 1"));
    let (read, expected) = (
        printed(&["convert", "--offset", "1", "--format", "csv", &archive], ""),
        printed(&["annotate", "--add", measures], &source),
    );
    for name in ["id", "quiz", "note", "solution", "clues", "minimal"] {
        assert_eq!(column(&read, name), column(&expected, name), "{name}");
    }
    printed(&["augment", "-n", "2", "--offset", "1", &archive, "-o", &more], "");
    assert!(printed(&["validate", "--offset", "1", &more], "").contains("2,000 of 2,000 stored solutions right"));
    printed(&["solve", "--offset", "1", "-o", &array], HARD);
    assert_eq!(
        std::fs::read(&array).unwrap()[128..],
        Vec::from_iter(HARD_SOLVED.bytes().map(|digit| digit - b'0' + 1))
    );
    assert_eq!(common::run(&["solve", "-o", &archive], THIRTY_TWO).code, 1);
}
