//! Times whole processes, ours and the peers', in turns on one file.

use super::corpus::Corpus;
use super::judge::judge;
use super::measurement::{Measurement, OWN_NAME, Scope, Spread};
use super::{Args, Mode};
use crate::cli::Failure;
use crate::formats::report::file::Scratch;
use crate::machinery::simd::Backend;
use crate::values::Symbols;
use std::ffi::OsString;
use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

#[derive(Clone)]
pub struct Peer {
    name: String,
    words: Vec<OsString>,
}

impl Peer {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let (name, command) =
            text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=COMMAND")?;
        let words = shlex::split(command)
            .filter(|words| !words.is_empty())
            .ok_or("the command is empty, or a quote is open")?;
        Ok(Self { name: name.into(), words: words.into_iter().map(OsString::from).collect() })
    }

    /// This program, on one thread.
    fn own(corpus: &Corpus, mode: Mode, backend: Backend) -> Result<Self, Failure> {
        let first = &corpus.puzzles[0];
        let action: &[&str] = [&["solve", "--first"][..], &["solve"], &["count"]][mode as usize];
        let mut words: Vec<String> =
            action.iter().chain(&["-q", "-j1", "--backend", backend.name(), "{}"]).map(|&word| word.into()).collect();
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
        Ok(Self { name: OWN_NAME.into(), words })
    }

    /// The seconds that one run took, and what it printed.
    fn run(&self, input: &Path, timeout: Duration) -> Result<(f64, String), Failure> {
        let path = input.to_string_lossy();
        let filled: Vec<OsString> = self
            .words
            .iter()
            .map(|word| word.to_str().map_or(word.clone(), |word| word.replace("{}", &path).into()))
            .collect();
        let (mut printed, mut complaints) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = Command::new(&filled[0]);
        command.args(&filled[1..]).stdout(printed.try_clone()?).stderr(complaints.try_clone()?);
        command.stdin(if filled == self.words { File::open(input)?.into() } else { Stdio::null() });

        let start = Instant::now();
        let mut child = command.spawn().map_err(|error| format!("cannot run {}: {error}", filled[0].display()))?;
        let status = child.wait_timeout(timeout)?;
        let seconds = start.elapsed().as_secs_f64();
        match status {
            Some(status) if status.success() => Ok((seconds, read_back(&mut printed)?)),
            Some(status) => {
                Err(format!("failed ({status}) {}", read_back(&mut complaints)?.lines().next().unwrap_or(""))
                    .trim()
                    .into())
            }
            None => {
                child.kill().and_then(|()| child.wait())?;
                Err(format!("timed out after {} s; raise --timeout or lower --puzzles", timeout.as_secs_f64()).into())
            }
        }
    }
}

/// Installed by pip, the running executable is Python, and the command is the script that it was given.
fn own_program() -> std::io::Result<OsString> {
    let executable = std::env::current_exe()?;
    let hosted = executable.file_name().is_some_and(|name| name.to_string_lossy().starts_with("python"));
    Ok(std::env::args_os().nth(1).filter(|script| hosted && Path::new(script).is_file()).unwrap_or(executable.into()))
}

fn read_back(file: &mut File) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn compare(corpus: &Corpus, args: &Args, backend: Backend) -> Result<Vec<Measurement>, Failure> {
    let input =
        write_puzzles(corpus).map_err(|error| format!("cannot write the puzzles to the temporary folder: {error}"))?;
    let own = Peer::own(corpus, args.mode, backend)?;
    let peers: Vec<&Peer> = std::iter::once(&own).chain(&args.vs).collect();
    let mut times: Vec<Result<Vec<f64>, Failure>> = peers.iter().map(|_| Ok(Vec::new())).collect();
    // In turns, so that a slow minute on the machine falls on all alike. The first turn warms up.
    for turn in 0..=args.repeats {
        for (peer, times) in peers.iter().zip(&mut times) {
            let Ok(so_far) = times else { continue };
            let run = peer.run(input.path(), args.timeout);
            match run.and_then(|(seconds, printed)| judge(corpus, args.mode, &printed).map(|()| seconds)) {
                Ok(seconds) => so_far.extend((turn > 0).then_some(seconds)),
                Err(fault) => *times = Err(fault),
            }
        }
    }
    let ours = times[0].as_deref().unwrap_or_default();
    let rows = peers.iter().zip(&times).enumerate().map(|(index, (peer, times))| {
        let (seconds, fault) = (times.as_deref().unwrap_or_default(), times.as_ref().err().map(Failure::to_string));
        if index == 0 {
            return Measurement { fault, ..Measurement::own(corpus, Scope::Process, backend, 1, seconds) };
        }
        let ratio = Spread::of(seconds.iter().zip(ours).map(|(theirs, ours)| theirs / ours));
        Measurement { fault, ratio, ..Measurement::new(corpus, &peer.name, Scope::Process, seconds) }
    });
    Ok(rows.collect())
}

/// One puzzle a line in the standard symbols, with `.` blanks, and after a tab the map of any irregular regions.
fn write_puzzles(corpus: &Corpus) -> std::io::Result<Scratch> {
    crate::cli::exit::clean_up_on_signals()?;
    let (file, scratch) = Scratch::create_in(&std::env::temp_dir())?;
    let mut out = BufWriter::new(file);
    for puzzle in &corpus.puzzles {
        let standard = puzzle.clone().with_symbols(Symbols::standard(puzzle.shape().side())).expect("they fit");
        writeln!(out, "{standard}{}", puzzle.shape().region_map().map(|map| format!("\t{map}")).unwrap_or_default())?;
    }
    out.flush().map(|()| scratch)
}
