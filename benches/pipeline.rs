//! A mapped file through the worker threads: reading alone, and reading and solving.
#![allow(missing_docs)] // Criterion's macros make undocumented functions.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use lanedoku::Error;
use lanedoku::input::{ReadOptions, Reader};
use lanedoku::{Limits, Outcome, Pipeline};
use std::{hint::black_box, num::NonZeroUsize, path::Path};

fn stream(pipeline: &Pipeline, path: &Path, solves: bool) -> Result<u64, Error> {
    pipeline.run(
        &mut Reader::open(path, &ReadOptions::default())?,
        || (pipeline.solver(), Vec::new()),
        |(solver, outcomes), records| {
            if solves {
                outcomes.resize(records.len(), Outcome::default());
                solver.solve_grids(records.grids(), Limits::UNIQUE, outcomes);
            }
            black_box((records.grids(), outcomes));
        },
        Ok,
    )
}

fn pipeline(criterion: &mut Criterion) {
    let text = include_str!("../datasets/hard.txt").repeat(200);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &text).unwrap();
    let mut group = criterion.benchmark_group("pipeline");
    group.throughput(Throughput::Elements(text.lines().count() as u64)).sample_size(20);
    for threads in [NonZeroUsize::new(1), None] {
        let pipeline = Pipeline::new(threads).unwrap();
        for (name, solves) in [("read", false), ("solve", true)] {
            let id = BenchmarkId::new(name, threads.map_or("all threads", |_| "one thread"));
            group.bench_function(id, |bencher| bencher.iter(|| stream(&pipeline, file.path(), solves).unwrap()));
        }
    }
}

criterion_group!(benches, pipeline);
criterion_main!(benches);
