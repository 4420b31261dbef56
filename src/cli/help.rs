//! The help's layout, and tips for a word that is no command. A run that parses pays for neither.

use clap::Command;
use clap::builder::StyledStr;
use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use std::ffi::OsString;
use std::fmt::Write;

/// The commands by job. One that is not named here is listed under [`OTHER`].
const JOBS: [(&str, &[&str]); 6] = [
    ("Solve", &["solve", "count", "enumerate"]),
    ("Understand", &["explain", "rate"]),
    ("Make and print", &["generate", "render"]),
    (
        "Check and build datasets",
        &["stats", "convert", "validate", "annotate", "select", "dedup", "augment", "split", "score"],
    ),
    ("Research", &["canon", "neighbours", "minimize", "unavoidable", "scan", "export"]),
    ("Measure", &["bench", "merge"]),
];
const OTHER: &str = "Other";

/// What people type, and what they are looking for.
const MEANINGS: [(&[&str], &str); 15] = [
    (&["minlex", "canonical", "canonicalize", "canonicalise", "normalize", "normalise"], "canon"),
    (&["check", "verify", "test", "lint"], "validate"),
    (&["hint", "next"], "explain --next"),
    (&["steps", "why", "walkthrough"], "explain"),
    (&["repair", "fix"], "explain --repair"),
    (&["grade", "difficulty"], "rate"),
    (&["new", "make", "create", "random"], "generate"),
    (&["show", "draw", "view", "display", "svg"], "render"),
    (&["print", "book", "pdf"], "render -o book.pdf"),
    (&["filter", "grep", "sample", "where"], "select"),
    (&["info", "describe", "summary", "statistics"], "stats"),
    (&["label", "measure"], "annotate"),
    (&["uniq", "unique", "distinct"], "dedup"),
    (&["shuffle", "scramble", "morph"], "augment"),
    (&["all", "list", "solutions"], "enumerate"),
];

/// The help or the error that `plain` stands for, as people should see it.
pub fn improved(plain: Error, command: Command, args: &[OsString]) -> Error {
    let mut error = laid_out(command).try_get_matches_from(args).err().unwrap_or(plain);
    if error.kind() == ErrorKind::InvalidSubcommand
        && let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && let Some(meant) = meaning(word)
    {
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![format!("try 'lanedoku {meant}'").into()]));
    }
    error
}

fn meaning(word: &str) -> Option<&'static str> {
    let known = MEANINGS.iter().find(|(words, _)| words.contains(&word.to_lowercase().as_str()));
    known.map(|&(_, meant)| meant).or_else(|| match word.parse::<lanedoku_core::Puzzle>() {
        Ok(_) => Some("solve PUZZLE"),
        Err(_) => std::path::Path::new(word).is_file().then_some("solve FILE"),
    })
}

/// Moves each command's examples into its template, whose own text clap does not wrap, so that they can be pasted.
fn laid_out(command: Command) -> Command {
    let mut template = StyledStr::from("{about-with-newline}\n{usage-heading} {usage}\n\n");
    if command.has_subcommands() {
        list_by_job(&command, &mut template).expect("writing to memory");
    } else {
        template.push_str("{all-args}");
    }
    if let Some(examples) = command.get_after_help().filter(|examples| **examples != StyledStr::new()) {
        template.push_str(&format!("\n\n{examples}"));
    }
    command.help_template(template).mut_subcommands(laid_out)
}

fn list_by_job(command: &Command, out: &mut StyledStr) -> std::fmt::Result {
    let (heading, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let job_of = |name| {
        JOBS.iter()
            .enumerate()
            .find_map(|(job, (_, names))| Some((job, names.iter().position(|known| *known == name)?)))
    };
    let shown = command.get_subcommands().filter(|command| !command.is_hide_set());
    let mut rows = Vec::from_iter(shown.map(|command| {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        (job_of(command.get_name()).unwrap_or((JOBS.len(), 0)), command.get_name(), about)
    }));
    rows.push(((JOBS.len(), 1), "help", "Print this message, or the help of a command".into()));
    rows.sort_by_key(|&(place, ..)| place);
    let width = rows.iter().map(|(_, name, _)| name.len()).max().unwrap_or(0);
    for rows in rows.chunk_by(|left, right| left.0.0 == right.0.0) {
        writeln!(out, "{heading}{}:{heading:#}", JOBS.get(rows[0].0.0).map_or(OTHER, |&(job, _)| job))?;
        for (_, name, about) in rows {
            writeln!(out, "  {literal}{name:width$}{literal:#}  {about}")?;
        }
        writeln!(out)?;
    }
    write!(out, "{heading}Options:{heading:#}\n{{options}}")
}
