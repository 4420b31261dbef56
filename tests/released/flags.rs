//! Every released command and flag is still in the help, with its short form, its values and its default.

use crate::{CURRENT, read, run};
use std::path::Path;

const COMMANDS: &str =
    "solve count enumerate convert validate canon dedup augment generate explain rate render bench export merge man";

/// A line for each flag of each command: `solve --threads | takes a value | -j | default all`.
pub fn describe(program: &Path) -> String {
    let mut lines = String::new();
    for command in COMMANDS.split(' ') {
        let help = String::from_utf8(run(program, &[command, "-h"]).stdout).unwrap();
        for entry in entries(&help) {
            lines += &format!("{command} {}\n", facts(&entry).join(" | "));
        }
    }
    lines
}

/// Each flag's part of the help, unwrapped.
fn entries(help: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    let mut is_open = false;
    for line in help.lines() {
        if line.starts_with("  -") || line.starts_with("      --") {
            entries.push(line.trim().into());
            is_open = true;
        } else if is_open && line.starts_with("    ") {
            *entries.last_mut().unwrap() += &format!(" {}", line.trim());
        } else {
            is_open = false;
        }
    }
    entries
}

fn facts(entry: &str) -> Vec<String> {
    let (short, rest) = if entry.starts_with("--") { ("", entry) } else { entry.split_once(", ").unwrap() };
    let (long, rest) = rest.split_once(' ').unwrap();
    let bracket = |label: &str| Some(rest.split_once(label)?.1.split_once(']')?.0);
    let mut facts = vec![long.into(), if rest.starts_with('<') { "takes a value" } else { "a switch" }.into()];
    facts.extend((!short.is_empty()).then(|| short.into()));
    facts.extend(bracket("[default: ").map(|default| format!("default {}", default.split([',', ';']).next().unwrap())));
    facts.extend(bracket("[possible values: ").into_iter().flat_map(|values| values.split(", ").map(String::from)));
    facts
}

#[test]
fn flags_keep_their_names_values_and_defaults() {
    let (old, new) = (read("written/flags.txt"), describe(CURRENT.as_ref()));
    assert!(old.lines().count() > 250);
    let is_kept =
        |old: &&str| new.lines().any(|new| old.split(" | ").all(|fact| new.split(" | ").any(|now| now == fact)));
    let lost = Vec::from_iter(old.lines().filter(|line| !is_kept(line)));
    assert!(lost.is_empty(), "no longer true:\n{}", lost.join("\n"));
}

#[test]
fn completions_cover_the_same_shells() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(crate::printed(&["completions", shell]).contains("max-guesses"), "{shell}");
    }
}
