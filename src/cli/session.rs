//! What every command does before and after its own work.

use super::Failure;
use super::console::Console;
pub use super::exit::Ending;
use super::flags::{Common, Running};
use super::inputs::{FileIdentity, Input};
use super::output::Output;
use lanedoku_core::Error;
use lanedoku_records::input::{ReadOptions, Reader};
use lanedoku_records::pipeline::Pipeline;
use lanedoku_records::report::summary::{Summary, Tally};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Flags resolved into settings. Its pipeline shows progress and reports invalid records by itself.
pub struct Session {
    pub pipeline: Pipeline,
    pub console: Arc<Console>,
    pub options: ReadOptions,
    inputs: Vec<Input>,
    read: Vec<FileIdentity>,
    written: Vec<FileIdentity>,
    started: Instant,
}

impl Session {
    /// For a command that reads puzzles.
    pub fn open(common: &Common) -> Result<Self, Failure> {
        let mut options = common.reading.options();
        let inputs = Input::all(&common.files, &options)?;
        if options.shard.is_some() && !matches!(inputs[..], [Input::File(_)]) {
            return Err("--shard takes a part of one file; give exactly one".into());
        }
        options.line_buffered |= inputs.iter().any(Input::is_terminal);
        Self::new(&common.running, inputs, options)
    }

    /// For a command that reads none.
    pub fn without_input(running: &Running) -> Result<Self, Failure> {
        Self::new(running, Vec::new(), ReadOptions::default())
    }

    fn new(running: &Running, inputs: Vec<Input>, options: ReadOptions) -> Result<Self, Failure> {
        let console = Arc::new(Console::new(running.quiet, options.line_buffered));
        let backend = running.backend.0.unwrap_or_else(crate::Backend::best);
        let pipeline = Pipeline::new(running.threads)?.with_backend(backend)?.with_observer(console.clone());
        let read = inputs.iter().filter_map(Input::identity).collect();
        Ok(Self { pipeline, console, options, inputs, read, written: Vec::new(), started: Instant::now() })
    }

    /// Checks a further input, such as `--against`, and guards it against the outputs that are made after it.
    pub fn add_input(&mut self, argument: &Path) -> Result<Input, Failure> {
        let input = Input::named(argument, &self.options)?;
        self.read.extend(input.identity());
        Ok(input)
    }

    /// The file at `path`; standard output for none, or for `-`. Call it before the work starts.
    pub fn output(&mut self, path: Option<&Path>) -> Result<Output, Failure> {
        let line_buffered = self.options.line_buffered;
        self.claim(path)?.map_or_else(|| Ok(Output::standard()), |path| Output::create(path, line_buffered))
    }

    /// Guards the inputs and other outputs against an output at `path`. Standard output comes back as `None`.
    pub fn claim<'a>(&mut self, path: Option<&'a Path>) -> Result<Option<&'a Path>, Failure> {
        let path = path.filter(|path| *path != Path::new("-"));
        if let Some(identity) = path.map_or_else(|| FileIdentity::of_stream(std::io::stdout()), FileIdentity::of) {
            let name = path.map_or("standard output".into(), |path| path.display().to_string());
            if self.read.contains(&identity) {
                return Err(format!("{name}: this is also an input; write to another file").into());
            }
            if path.is_some() && self.written.contains(&identity) {
                return Err(format!("{name}: two outputs would share this file; give each its own").into());
            }
            self.written.push(identity);
        }
        Ok(path)
    }

    /// The file of an optional flag, such as `--report`.
    pub fn optional_output(&mut self, path: Option<&PathBuf>) -> Result<Option<Output>, Failure> {
        path.map(|path| self.output(Some(path))).transpose()
    }

    /// Opens the inputs, one at a time.
    pub fn readers(&self) -> impl Iterator<Item = Result<Reader, Error>> {
        self.inputs.iter().map(|input| input.open(&self.options))
    }

    /// Shards are meant to be concatenated, so only the first writes a header.
    pub fn writes_headers(&self) -> bool {
        self.options.shard.is_none_or(|shard| shard.index() == 0)
    }

    /// Fails under `--shard`, for `what` needs the whole file.
    pub fn refuse_shard(&self, what: &str) -> Result<(), Failure> {
        match self.options.shard {
            Some(_) => Err(format!("{what} needs the whole file; drop --shard").into()),
            None => Ok(()),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// A summary row for work done in this session.
    pub fn summary(&self, file: &str, tally: Tally, wall_time: Duration) -> Summary {
        let (threads, backend) = (self.pipeline.threads() as u64, self.pipeline.backend().name().into());
        Summary { file: file.into(), tally, wall_time, threads, backend, version: env!("CARGO_PKG_VERSION").into() }
    }

    /// Publishes the outputs, and shows the closing summary unless it is empty.
    pub fn finish(self, outputs: impl IntoIterator<Item = Output>, summary: &str) -> Result<Ending, Failure> {
        let faulty = self.console.close();
        Output::finish_all(outputs)?;
        summary.lines().for_each(|line| self.console.note(line));
        Ok(if faulty { Ending::Faulty } else { Ending::Clean })
    }
}
