//! The rules of `docs/architecture.md` that the compiler does not check.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 7] = ["values", "machinery", "engines", "batches", "formats", "jobs", "cli"];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs") && !path.ends_with("tests.rs")).collect()
}

/// The lines of a layer's code, without comments and tests, that `is_wrong` picks.
fn offences(layer: &str, is_wrong: impl Fn(&str) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    for file in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let wrong = code.filter(|line| !line.trim_start().starts_with("//") && is_wrong(line));
        found.extend(wrong.map(|line| format!("{}: {}", file.display(), line.trim())));
    }
    found
}

#[test]
fn a_layer_uses_only_those_before_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let uses_later = |line: &str| LAYERS[index + 1..].iter().any(|later| line.contains(&format!("crate::{later}")));
        assert_eq!(offences(layer, uses_later), [""; 0]);
    }
}

#[test]
fn the_library_neither_prints_nor_names_a_flag() {
    let names_flag = |line: &str| {
        let after_dashes = [" --", "\"--", "`--"].into_iter().flat_map(|dashes| line.split(dashes).skip(1));
        after_dashes.into_iter().any(|rest| rest.starts_with(|first: char| first.is_ascii_lowercase()))
    };
    for layer in &LAYERS[..LAYERS.len() - 1] {
        assert_eq!(offences(layer, |line| names_flag(line) || line.contains("println!")), [""; 0]);
    }
}
