//! Files that the release wrote are read as it read them.

use crate::{printed, read};

#[test]
fn puzzles_are_read_back_from_every_layout() {
    let files = "convert.txt convert-zeros.txt convert.csv convert.jsonl convert-grid.txt convert.txt.gz convert.txt.xz \
        convert.txt.zst solve.csv solve.jsonl solve-golf.txt solve-tdoku.txt validate.csv dedup.txt dedup.csv";
    for file in files.split(' ') {
        assert_eq!(printed(&["convert", "-q", &format!("written/{file}")]), read("given/unique.txt"), "{file}");
    }
}

#[test]
fn solutions_are_read_back_as_full_grids() {
    for file in ["solve-first.txt", "solve-grid.txt", "enumerate.txt"] {
        assert_eq!(printed(&["convert", "-q", &format!("written/{file}")]), read("written/solve-first.txt"), "{file}");
    }
}

#[test]
fn stored_solutions_stay_with_their_puzzles() {
    for file in ["convert.csv", "convert.jsonl", "solve.csv", "solve.jsonl", "solve-golf.txt", "solve-tdoku.txt"] {
        let table = printed(&["convert", "-q", "--format", "csv", &format!("written/{file}")]);
        let stored =
            String::from_iter(table.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().to_owned() + "\n"));
        assert_eq!(stored, read("written/solve-first.txt"), "{file}");
    }
}

#[test]
fn made_puzzles_are_still_sound() {
    for file in ["generate.txt", "generate-box.txt", "augment.txt", "augment.csv", "augment-small.txt"] {
        printed(&["validate", "-q", &format!("written/{file}")]);
    }
}
