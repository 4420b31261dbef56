//! What every command does before and after its own work.

use super::Failure;
use super::console::Console;
pub use super::exit::Ending;
use super::flags::{Common, Running};
use super::formats::{Format, tables};
use super::inputs::{FileIdentity, Input};
use super::output::{Output, is_anything_at_stake};
use lanedoku_core::Error;
use lanedoku_records::input::{ReadOptions, Reader};
use lanedoku_records::jobs::{Picked, pick};
use lanedoku_records::{output::Sink, pipeline::Pipeline};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{num::NonZeroU64, sync::Arc};

/// Flags resolved into settings. Its pipeline shows progress and reports invalid records by itself.
pub struct Session {
    pub pipeline: Pipeline,
    pub console: Arc<Console>,
    pub options: ReadOptions,
    /// Whether each write to a file is passed on at once.
    pub writes_at_once: bool,
    inputs: Vec<Input>,
    read: Vec<FileIdentity>,
    written: Vec<FileIdentity>,
    /// The name of `-o`.
    path: Option<PathBuf>,
    outputs: Vec<Output>,
    /// Whether any input had a record, or at least a header.
    had_input: AtomicBool,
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
        let (path, (written, outputs, had_input)) = (running.output.clone(), Default::default());
        Ok(Self {
            pipeline,
            console,
            writes_at_once: options.line_buffered,
            options,
            inputs,
            read,
            written,
            path,
            outputs,
            had_input,
            started: Instant::now(),
        })
    }

    /// Checks a further input, such as `--against`, and guards it against the outputs that are made after it.
    pub fn add_input(&mut self, argument: &Path) -> Result<Input, Failure> {
        let input = Input::named(argument, &self.options)?;
        self.read.extend(input.identity());
        Ok(input)
    }

    /// The sink of `-o`, in the format that was `asked` for, or else by its name. Call it before the work starts.
    pub fn sink(&mut self, asked: Option<Format>, offered: &[Format]) -> Result<Sink<'static>, Failure> {
        self.sink_at(self.path.clone().as_deref(), asked, offered)
    }

    /// The sink of an optional flag, such as `--html`.
    pub fn side_sink(&mut self, path: &Option<PathBuf>, offered: &[Format]) -> Result<Option<Sink<'static>>, Failure> {
        path.as_deref().map(|path| self.sink_at(Some(path), None, offered)).transpose()
    }

    /// The sink of an optional table, such as `--report`.
    pub fn side_table(&mut self, path: &Option<PathBuf>) -> Result<Option<Sink<'static>>, Failure> {
        self.side_sink(path, &tables(&[]))
    }

    /// A sink into the file at `path`; standard output for none, or for `-`.
    pub fn sink_at(
        &mut self,
        path: Option<&Path>,
        asked: Option<Format>,
        offered: &[Format],
    ) -> Result<Sink<'static>, Failure> {
        let (format, at_once) = (Format::choose(path, asked, offered)?, self.writes_at_once);
        let mut output = self.claim(path)?.map_or_else(
            || Ok(Output::standard()),
            |path| Output::create(path, at_once, self.pipeline.pool().errands()),
        )?;
        if format.is_binary() && output.is_terminal() {
            return Err("this format is not for a terminal; name a file with -o".into());
        }
        self.outputs.push(output.clone());
        let sink =
            Sink::seekable(format, output.clone()).with_colour(output.wants_colour()).with_offset(self.options.offset);
        let sink = sink.with_taker(move |bytes| {
            output.take(bytes);
            Ok(())
        });
        let sink = if asked.is_none() { sink.keeping_text() } else { sink };
        // Shards are meant to be concatenated, so only the first writes a header.
        Ok(if self.options.shard.is_none_or(|shard| shard.index() == 0) { sink } else { sink.without_header() })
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

    /// Writes one of many small files, which takes its name without waiting for the end of the run.
    pub fn write_at_once(&self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        if FileIdentity::of(path).is_some_and(|identity| self.read.contains(&identity)) {
            return Err(format!("{}: this is also an input; write to another file", path.display()).into());
        }
        let mut output = Output::create(path, false, self.pipeline.pool().errands())?;
        output.put(bytes);
        Output::finish_all(vec![output])
    }

    /// Opens the inputs, one at a time.
    pub fn readers(&self) -> impl Iterator<Item = Result<Reader, Error>> {
        self.inputs.iter().map(|input| {
            let mut reader = input.open(&self.options)?;
            self.had_input.fetch_or(!reader.is_blank()?, Relaxed);
            Ok(reader)
        })
    }

    /// As [`Session::readers`], but nothing has been read, so that even a failure of the first lines can be described.
    pub fn unread(&self) -> impl Iterator<Item = Result<Reader, Error>> {
        self.had_input.store(true, Relaxed);
        self.inputs.iter().map(|input| input.open(&self.options))
    }

    /// The record that `--record` names, or else the only one. `what` is the command or flag that needs just one.
    pub fn pick(&self, record: Option<NonZeroU64>, what: &str) -> Result<Picked, Failure> {
        self.refuse_shard(what)?;
        Ok(pick(&self.pipeline, self.readers(), record, what)?)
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

    /// Ends a closing summary.
    pub fn timed(&self, summary: &str) -> String {
        format!("{summary} in {:.3} s", self.elapsed().as_secs_f64())
    }

    /// Completes the sinks, publishes their files, and shows the closing summary unless it is empty.
    pub fn finish(self, sinks: impl IntoIterator<Item = Sink<'static>>, summary: &str) -> Result<Ending, Failure> {
        let faulty = self.console.close();
        // A filter further up a pipeline may have let nothing pass.
        let is_harmless = self.inputs.iter().all(Input::is_pipe) && !is_anything_at_stake();
        if !self.had_input.load(Relaxed) && !self.inputs.is_empty() && self.options.shard.is_none() && !is_harmless {
            return Err("the input is empty, so nothing was written".into());
        }
        sinks.into_iter().try_for_each(Sink::finish)?;
        Output::finish_all(self.outputs)?;
        summary.lines().for_each(|line| self.console.note(line));
        Ok(if faulty { Ending::Faulty } else { Ending::Clean })
    }
}
