//! The command keeps the promise of docs/compatibility.md.
//!
//! The files in `written/` come from the release's own binary. After adding a line to `commands.txt`, record them with
//! `LANEDOKU_RELEASE=path/to/that/binary cargo test --test released -- --ignored record`.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod flags;
mod library;
mod reading;

use std::path::{Path, PathBuf};
use std::process::Output;

const CURRENT: &str = env!("CARGO_BIN_EXE_lanedoku");

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

/// Runs in this folder, so that reports name their inputs alike everywhere.
fn run(program: &Path, arguments: &[&str]) -> Output {
    let mut command = std::process::Command::new(program);
    command.args(arguments).current_dir(path("")).env_remove("CLICOLOR_FORCE").env("COLUMNS", "100").output().unwrap()
}

/// What the current command prints, in a run that must succeed.
fn printed(arguments: &[&str]) -> String {
    let output = run(CURRENT.as_ref(), arguments);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "rewrites the expected files, and needs the release's binary"]
fn record() {
    let Some(release) = std::env::var_os("LANEDOKU_RELEASE") else { return common::skip("needs LANEDOKU_RELEASE") };
    let release = std::fs::canonicalize(release).unwrap();
    std::fs::write(path("written/flags.txt"), flags::describe(&release)).unwrap();
    for case in commands::cases() {
        std::fs::write(path("written").join(&case.file), case.output_of(&release).unwrap()).unwrap();
    }
}
