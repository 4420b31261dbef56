//! A solver that runs as a process.

use crate::cli::Failure;
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

/// What a process did that ended in time.
pub struct Run {
    pub seconds: f64,
    pub printed: File,
    /// Its exit status and first complaint, unless it succeeded.
    pub failure: Option<String>,
}

#[derive(Clone)]
pub struct Peer {
    pub name: String,
    pub words: Vec<OsString>,
}

impl Peer {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let (name, command) =
            text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=COMMAND")?;
        // Splitting would eat the backslashes of a Windows path, which may as well have slashes.
        let command = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
        let words = shlex::split(&command)
            .filter(|words| !words.is_empty())
            .ok_or("the command is empty, or a quote is open")?;
        Ok(Self { name: name.into(), words: words.into_iter().map(OsString::from).collect() })
    }

    pub fn run(&self, input: &Path, timeout: Duration) -> Result<Run, Failure> {
        let path = input.to_string_lossy();
        let filled: Vec<OsString> = self
            .words
            .iter()
            .map(|word| word.to_str().map_or(word.clone(), |word| word.replace("{}", &path).into()))
            .collect();
        let (printed, mut complaints) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = Command::new(&filled[0]);
        command.args(&filled[1..]).stdout(printed.try_clone()?).stderr(complaints.try_clone()?);
        command.stdin(if filled == self.words { File::open(input)?.into() } else { Stdio::null() });

        let start = Instant::now();
        let mut child = command.spawn().map_err(|error| format!("cannot run {}: {error}", filled[0].display()))?;
        let status = child.wait_timeout(timeout)?;
        let seconds = start.elapsed().as_secs_f64();
        match status {
            Some(status) if status.success() => Ok(Run { seconds, printed, failure: None }),
            Some(status) => {
                let failure = format!("failed ({status}) {}", first_line(&mut complaints)?);
                Ok(Run { seconds, printed, failure: Some(failure.trim().into()) })
            }
            None => {
                child.kill().and_then(|()| child.wait())?;
                Err(format!("timed out after {} s; raise --timeout or lower --puzzles", timeout.as_secs_f64()).into())
            }
        }
    }
}

fn first_line(file: &mut File) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.take(1000).read_to_end(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).lines().next().unwrap_or("").into())
}
