//! Files that users have stored, in version 1 of each format, still open whole.

#[path = "../common/mod.rs"]
mod common;

fn read(name: &str) -> String {
    std::fs::read_to_string(format!("tests/stored/{name}")).unwrap()
}

fn printed(arguments: &[&str]) -> String {
    common::printed(arguments, "")
}

#[test]
fn puzzles_are_read_back_from_every_layout() {
    let files = "convert.txt convert-zeros.txt convert.csv convert.jsonl convert-grid.txt convert.txt.gz convert.txt.xz \
        convert.txt.zst solve.csv solve.jsonl solve-golf.txt solve-tdoku.txt validate.csv dedup.txt dedup.csv";
    for file in files.split(' ') {
        assert_eq!(printed(&["convert", "-q", &format!("tests/stored/{file}")]), read("unique.txt"), "{file}");
    }
}

#[test]
fn solutions_are_read_back_as_full_grids() {
    for file in ["solve-first.txt", "solve-grid.txt", "enumerate.txt"] {
        assert_eq!(printed(&["convert", "-q", &format!("tests/stored/{file}")]), read("solve-first.txt"), "{file}");
    }
}

#[test]
fn stored_solutions_stay_with_their_puzzles() {
    for file in ["convert.csv", "convert.jsonl", "solve.csv", "solve.jsonl", "solve-golf.txt", "solve-tdoku.txt"] {
        let verdict = printed(&["validate", "-q", &format!("tests/stored/{file}")]);
        assert!(verdict.contains("3 of 3 stored solutions right"), "{file}: {verdict}");
    }
}

#[test]
fn made_puzzles_are_still_sound() {
    for file in ["generate.txt", "generate-box.txt", "augment.txt", "augment.csv", "augment-small.txt"] {
        printed(&["validate", "-q", &format!("tests/stored/{file}")]);
    }
}

#[cfg(feature = "tables")]
#[test]
fn binary_tables_keep_every_column() {
    for file in ["solve.parquet", "solve.arrow", "convert.npy", "annotate.parquet", "annotate.arrow"] {
        assert_eq!(printed(&["convert", "-q", &format!("tests/stored/{file}")]), read("unique.txt"), "{file}");
    }
    assert_eq!(printed(&["convert", "-q", "tests/stored/solve.npy"]), read("solve-first.txt"));
    for ending in ["parquet", "arrow"] {
        let table =
            |name: &str| printed(&["convert", "-q", "--format", "csv", &format!("tests/stored/{name}.{ending}")]);
        assert_eq!(table("annotate"), read("annotate.csv"));
        assert_eq!(common::column(&table("solve"), "solution"), Vec::from_iter(read("solve-first.txt").lines()));
    }
}
