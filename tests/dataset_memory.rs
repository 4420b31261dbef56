//! The memory bound of `dedup`. It reads the process's peak, so it has a test binary to itself.
#![cfg(target_os = "linux")]

use lanedoku::{Pipeline, dataset::dedup, input::Reader, output::Sink};
use std::io::{self, Write};

/// Just past a size at which the index doubles, where the cost of a class is highest.
const RECORDS: u64 = 920_000;
const SOLVED: &[u8; 81] = b"652483917978162435314975628825736149791824563436519872269348751547291386183657294";

fn peak_bytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    1024 * line.trim_end_matches("kB").trim().parse::<u64>().unwrap()
}

/// Streams random subsets of one grid through `dedup`, and returns how many it kept.
fn kept_of(records: u64, pipeline: &Pipeline) -> u64 {
    let (reader, writer) = io::pipe().unwrap();
    std::thread::spawn(move || {
        let (mut random, mut writer) = (fastrand::Rng::with_seed(1), io::BufWriter::new(writer));
        for _ in 0..records {
            writer.write_all(&SOLVED.map(|digit| if random.u8(..3) == 0 { digit } else { b'.' })).unwrap();
            writer.write_all(b"\n").unwrap();
        }
    });
    let input = Reader::from_stream("random", reader, &Default::default());
    dedup(pipeline, [input], Default::default(), &mut Sink::as_written(io::sink())).unwrap().written
}

#[test]
fn a_distinct_puzzle_costs_at_most_64_bytes_at_the_peak() {
    let pipeline = Pipeline::new(2.try_into().ok()).unwrap();
    // A short run first, so that buffers of fixed size are not counted.
    kept_of(20_000, &pipeline);
    let before = peak_bytes();
    assert_eq!(kept_of(RECORDS, &pipeline), RECORDS);
    let cost = (peak_bytes() - before) / RECORDS;
    assert!((36..=64).contains(&cost), "{cost} bytes a puzzle");
}
