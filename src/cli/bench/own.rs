//! This program, as a peer of the others.

use super::args::{Args, Mode};
use super::corpus::Corpus;
use super::measurement::OWN_NAME;
use super::peer::Peer;
use crate::cli::Failure;
use lanedoku_core::Symbols;
use lanedoku_core::simd::Backend;
use std::ffi::OsString;
use std::path::Path;

/// This program, on one thread.
pub fn this_program(corpus: &Corpus, args: &Args, backend: Backend) -> Result<Peer, Failure> {
    let first = &corpus.puzzles[0];
    let action: &[&str] = match args.mode {
        Mode::First => &["solve", "--first"],
        Mode::Unique => &["solve"],
        Mode::Count => &["count"],
    };
    let mut words: Vec<String> =
        action.iter().chain(&["-q", "-j1", "--backend", backend.name(), "{}"]).map(|&word| word.into()).collect();
    words.extend(args.limit.map(|limit| format!("--limit={limit}")));
    match first.shape().box_size() {
        _ if corpus.grids.is_some() => {}
        None => words.extend(["--mixed", "--regions-column", "2"].map(String::from)),
        _ if corpus.puzzles.iter().any(|puzzle| puzzle.shape() != first.shape()) => words.push("--mixed".into()),
        Some((rows, columns)) => {
            words.extend(["--box".into(), format!("{rows}x{columns}")]);
            let symbols = Symbols::standard(rows * columns);
            words.extend(symbols.alphabet().map(|alphabet| format!("--symbols={}", alphabet.escape_ascii())));
        }
    }
    let words = std::iter::once(own_program()?).chain(words.into_iter().map(OsString::from)).collect();
    Ok(Peer { name: OWN_NAME.into(), words })
}

/// Installed by pip, the running executable is Python, and the command is the script that it was given.
fn own_program() -> std::io::Result<OsString> {
    let executable = std::env::current_exe()?;
    let hosted = executable.file_name().is_some_and(|name| name.to_string_lossy().starts_with("python"));
    Ok(std::env::args_os().nth(1).filter(|script| hosted && Path::new(script).is_file()).unwrap_or(executable.into()))
}
