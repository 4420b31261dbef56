//! The scripts that need nothing installed.

use crate::*;
use std::process::Command;

fn script(name: &str) -> Command {
    Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts").join(name))
}

#[test]
fn the_bundled_datasets_and_new_ones_of_their_kind_are_what_they_say() {
    let folder = Folder::new();
    assert!(
        script("make_datasets.sh")
            .arg(folder.path(""))
            .env("LANEDOKU", env!("CARGO_BIN_EXE_lanedoku"))
            .status()
            .unwrap()
            .success()
    );
    for (name, status, count) in [
        ("easy", "unique", 1000),
        ("hard", "unique", 1000),
        ("multiple", "multiple", 500),
        ("unsolvable", "unsolvable", 500),
    ] {
        let report = printed(&["solve", "--format", "csv"], dataset(name) + &folder.read(&format!("{name}.txt")));
        assert_eq!(column(&report, "status"), vec![status; 2 * count]);
        assert_eq!(column(&report, "detail"), vec![""; 2 * count]);
    }
}

#[test]
fn the_download_unpacks_only_an_archive_with_the_right_hash() {
    let folder = Folder::new();
    folder.write("puzzles", HARD);
    let within = |program: &str, args: &[&str]| Command::new(program).current_dir(&folder.0).args(args).output();
    let (Ok(_), Ok(hash)) = (
        within("python3", &["-m", "zipfile", "-c", "data.zip", "puzzles"]),
        within("git", &["hash-object", "data.zip"]),
    ) else {
        return common::skip("needs python3 and git");
    };
    let download = |more: &[&str]| {
        let source = format!("file://{}", folder.path("data.zip"));
        script("download_corpora.py").args([&folder.path("corpora"), "--source", &source]).args(more).output().unwrap()
    };
    assert!(String::from_utf8_lossy(&download(&[]).stderr).contains("not 2ae6e4f8d021d2198069814c7db18bf11fcd9591"));
    assert_eq!(folder.names(), ["data.zip", "puzzles"]);
    assert!(download(&["--blob", String::from_utf8_lossy(&hash.stdout).trim()]).status.success());
    assert_eq!(folder.read("corpora/puzzles"), HARD);
}
