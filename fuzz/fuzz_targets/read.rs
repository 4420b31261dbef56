//! Any bytes, with any options, read the same mapped as dribbled, and every puzzle found reads back from its line.
#![no_main]

use lanedoku::Error;
use lanedoku::input::{Layout, ReadOptions, Reader, Records, parse_puzzle};
use lanedoku::{Puzzle, Shape, Symbols};
use std::io::{Cursor, Read, Write};

struct Dribble(Cursor<Vec<u8>>);

impl Read for Dribble {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(1 + self.0.position() as usize % 3);
        self.0.read(&mut buffer[..most])
    }
}

#[derive(Debug, PartialEq)]
enum Event {
    Chunk { header: Vec<u8> },
    Record { line: u64, text: Vec<u8>, puzzle: Result<Puzzle, String>, solution: Option<Vec<u8>>, count: Option<u64> },
    Error(String),
}

fn events(reader: Result<Reader, Error>) -> Vec<Event> {
    let (mut events, mut records, mut last_line) = (Vec::new(), Records::default(), 0);
    let result = reader.and_then(|mut reader| {
        while let Some(chunk) = reader.next_chunk()? {
            chunk.parse(&mut records);
            events.push(Event::Chunk { header: records.header().to_vec() });
            for record in records.iter() {
                let (line, text, puzzle) =
                    (record.line(), record.text().to_vec(), record.to_puzzle().map_err(String::from));
                assert!(line >= std::mem::replace(&mut last_line, line));
                events.push(Event::Record {
                    line,
                    text,
                    puzzle,
                    solution: record.stored_solution(),
                    count: record.stored_count(),
                });
            }
        }
        Ok(())
    });
    events.extend(result.err().map(|error| Event::Error(error.to_string())));
    events
}

/// Text starts with a byte below 128, so ordinary files serve as seeds; any other first byte picks options.
fn split_options(data: &[u8]) -> (ReadOptions, &[u8]) {
    let mut options = ReadOptions::default();
    let [flags @ 128..=191, choice, text @ ..] = data else { return (options, data) };
    let (is_set, choice) = (|bit: u8| flags >> bit & 1 == 1, usize::from(*choice));
    options.line_buffered = is_set(0);
    options.mixed = is_set(1);
    options.layout = Layout::NAMES[choice % Layout::NAMES.len()].parse().ok().filter(|_| is_set(2));
    options.column = ["1", "2", "puzzle"][choice % 3].parse().ok().filter(|_| is_set(3));
    options.regions_column = "2".parse().ok().filter(|_| is_set(4));
    if is_set(5) {
        options.shape = Shape::with_boxes(choice % 4, choice / 4 % 4).ok();
        options.symbols =
            ["0123", "123456789", "0123456789ABCDEF"].get(choice / 16).and_then(|it| Symbols::from_alphabet(it).ok());
    }
    (options, text)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut options, text) = split_options(data);
    options.mmap = true;
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text).unwrap();
    let mapped = events(Reader::open(file.path(), &options));
    let dribbled =
        events(Reader::from_stream(file.path().to_str().unwrap(), Dribble(Cursor::new(text.to_vec())), &options));
    // How much a decompressor yields before it meets damage depends on the size of its reads. And a stream is
    // refused as a zip archive before it is known what kind that is.
    let may_differ = |reason: &str| reason.contains("truncated or corrupt") || reason.contains("read workbooks");
    if !matches!(mapped.last(), Some(Event::Error(reason)) if may_differ(reason)) {
        assert_eq!(mapped, dribbled);
    }
    for event in mapped {
        let Event::Record { puzzle: Ok(puzzle), .. } = event else { continue };
        if puzzle.shape().is_variant() {
            continue;
        }
        let mut options = ReadOptions::default();
        options.layout = Some(Layout::Line);
        options.shape = Some(puzzle.shape().clone());
        options.symbols = Some(*puzzle.symbols());
        assert_eq!(parse_puzzle(&puzzle.to_string(), &options), Ok(puzzle));
    }
});
