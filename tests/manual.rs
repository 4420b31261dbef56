//! The examples of the README and the manual, run as they are written.
//!
//! The `sh` and `console` blocks of a page run in order, in one folder that has `datasets/`. What cannot run here, such
//! as an installation or a cluster job, is fenced as `shell`.
#![cfg(all(unix, feature = "print", feature = "tables"))]

mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders =
        ["docs", "docs/contributing"].into_iter().flat_map(|name| std::fs::read_dir(root.join(name)).unwrap());
    let docs = folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    docs.chain([root.join("README.md"), root.join("CHANGELOG.md")]).collect()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap_or((block, "")))
}

fn run(script: &str, folder: &common::Folder) -> std::process::Output {
    let commands = Path::new(env!("CARGO_BIN_EXE_lanedoku")).parent().unwrap();
    let path = format!("{}:{}", commands.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-e", "-c", script]).current_dir(&folder.0).env("PATH", path).stdin(Stdio::null()).output().unwrap()
}

/// Whether `printed` is `shown`, where a line `...` stands for any lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        ([line, rest @ ..], [first, others @ ..]) => line.trim_end() == first.trim_end() && matches(rest, others),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn faults_of(page: &Path) -> (usize, Vec<String>) {
    let (folder, text) = (common::Folder::new(), std::fs::read_to_string(page).unwrap());
    std::os::unix::fs::symlink(Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets"), folder.path("datasets"))
        .unwrap();
    let (mut examples, mut faults) = (0, Vec::new());
    for (language, block) in blocks(&text) {
        let commands = match language {
            "sh" => vec![(block, None)],
            "console" => Vec::from_iter(block.strip_prefix("$ ").unwrap().split("\n$ ").map(|exchange| {
                let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                (command, Some(Vec::from_iter(shown.trim_end().lines())))
            })),
            _ => continue,
        };
        for (command, shown) in commands {
            let ended = run(command, &folder);
            let [printed, messages] = [&ended.stdout, &ended.stderr].map(|bytes| String::from_utf8_lossy(bytes));
            let is_right = shown.map_or(ended.status.success(), |shown| {
                matches!(ended.status.code(), Some(0 | 1))
                    && matches(&shown, &Vec::from_iter(printed.trim_end().lines()))
            });
            examples += 1;
            let start = String::from_iter(printed.split_inclusive('\n').take(30));
            faults.extend((!is_right).then(|| format!("{}: {command}\n{start}{messages}", page.display())));
        }
    }
    (examples, faults)
}

#[test]
fn the_examples_run_and_print_what_is_shown() {
    let (examples, faults): (Vec<_>, Vec<_>) = pages().iter().map(|page| faults_of(page)).unzip();
    assert!(faults.concat().is_empty(), "{}", faults.concat().join("\n"));
    assert!(examples.iter().sum::<usize>() > 25);
}

#[test]
fn links_lead_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        String::from_iter(kept).to_lowercase().replace(' ', "-")
    };
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in
            text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()).filter(|link| !link.contains("://"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            let has_section = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == section);
            assert!(
                section.is_empty() || std::fs::read_to_string(target).is_ok_and(has_section),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[test]
fn every_measure_is_in_the_manual() {
    let page = include_str!("../docs/measures.md");
    for measure in lanedoku::measures::Measure::all() {
        assert!(page.contains(&format!("`{}`", measure.name())), "{measure:?}");
    }
}

#[test]
fn every_command_is_listed() {
    let (page, help) = (include_str!("../docs/commands.md"), common::printed(&["completions", "fish"], ""));
    let commands =
        help.lines().filter(|line| line.contains("needs_command")).filter_map(|line| line.split(" -a \"").nth(1));
    let commands = Vec::from_iter(commands.filter_map(|rest| rest.split('"').next()).filter(|&name| name != "help"));
    assert!(commands.len() > 20);
    commands.iter().for_each(|name| assert!(page.contains(&format!("`{name}`")), "{name}"));
}
