//! The share of `solve` that only one thread can do at a time, which bounds the gain from more cores.

use super::args::Args;
use super::corpus::Corpus;
use super::measurement::Spread;
use super::process::write_puzzles;
use crate::cli::Failure;
use lanedoku_core::simd::Backend;
use lanedoku_records::input::{ReadOptions, Reader};
use lanedoku_records::jobs::{SolveOptions, solve};
use lanedoku_records::output::{Format, Sink};
use lanedoku_records::pipeline::Pipeline;
use lanedoku_records::report::file::{OutputFile, Scratch};
use std::num::NonZeroUsize;
use std::path::Path;

/// Measures it from a file of so many rounds to a file, on two threads or more. Only plain 9x9 puzzles have one.
pub fn share(
    corpus: &Corpus,
    args: &Args,
    rounds: usize,
    backend: Backend,
    threads: usize,
) -> Result<Option<f64>, Failure> {
    if corpus.grids.is_none() || args.mode == super::args::Mode::Count {
        return Ok(None);
    }
    let input = write_puzzles(&corpus.puzzles, rounds * corpus.round)?;
    let (_, output) = Scratch::create_in(&std::env::temp_dir())?;
    let options = SolveOptions { limits: args.limits(), ..SolveOptions::default() };
    let run = |_| {
        let pipeline = Pipeline::new(NonZeroUsize::new(threads.max(2)))?.with_backend(backend)?;
        solve_file(&pipeline, input.path(), output.path(), &options).map(|()| pipeline.pool().serial_share())
    };
    Ok(Spread::of((0..args.repeats).map(run).collect::<Result<Vec<_>, _>>()?).map(|shares| shares.median))
}

fn solve_file(pipeline: &Pipeline, input: &Path, output: &Path, options: &SolveOptions) -> Result<(), Failure> {
    let mut reading = ReadOptions::default();
    reading.mmap = true;
    let mut file = OutputFile::create(output)?.written_by(pipeline.pool().errands())?;
    let mut sink = Sink::new(Format::Line, std::io::sink()).with_taker(|bytes| file.put(bytes));
    solve(pipeline, [Reader::open(input, &reading)], options, &mut sink, None)?;
    Ok(sink.finish()?)
}
