//! Encodings, compression, limits, shards and waiting writers.

use super::*;
use std::io::Cursor;
use std::sync::{Arc, Mutex};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

type Compressor = fn(&[u8]) -> Vec<u8>;

const COMPRESSORS: [(&str, Compressor); 3] = [
    ("gzip", gzip),
    ("zstd", |bytes| zstd::encode_all(bytes, 1).unwrap()),
    ("xz", |bytes| liblzma::encode_all(bytes, 0).unwrap()),
];

/// Lines that do not compress to nothing.
fn numbered_lines(count: usize) -> String {
    (0..count).map(|index| format!("{},{A}\n", (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20)).collect()
}

#[test]
fn line_ends_and_encodings_change_nothing() {
    let text = format!("# é\n\n{}{B}", format!("{A}\n").repeat(2100));
    let expected = read(&text).items;
    assert_eq!((expected.len(), expected[2100].line), (2101, 2103));
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let mut ends = ["\r\n", "\r", "\r\n", "\n"].into_iter().cycle();
    let mixed = text.split('\n').map(|line| format!("{line}{}", ends.next().unwrap())).collect::<String>();
    let marked = format!("\u{feff}{text}");
    for bytes in [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        mixed.into_bytes(),
        text.chars().map(|char| char as u8).collect(),
        text.replace(B, &format!("\u{feff}{B}")).into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        gzip(&utf16(&marked, u16::to_le_bytes)),
        marked.into_bytes(),
    ] {
        assert!(read(&bytes).items == expected, "{:?}", &bytes[..12]);
    }
}

#[test]
fn compression_changes_nothing_and_a_cut_is_an_error_after_the_chunks_before_it() {
    let text = numbered_lines(6000).into_bytes();
    let whole = read(&text);
    for (name, compress) in COMPRESSORS {
        let (front, back) = text.split_at(1000);
        assert!(read([compress(front), compress(back)].concat()) == whole, "{name}");
        let packed = compress(&text);
        for cut in [packed.len() * 9 / 10, packed.len() - 1] {
            let reading = Reading::of(Reader::open(file_of(&packed[..cut]).path(), &ReadOptions::default()));
            reading.assert_refused(&format!("{name} data is truncated"));
            assert!(reading.items.len() > 4000 && whole.items.starts_with(&reading.items), "{name}");
        }
    }
}

#[test]
fn endless_binary_data_and_endless_lines_are_refused() {
    let endless = |start: String, byte| {
        Reading::of(Reader::from_stream(
            "endless",
            Cursor::new(start).chain(std::io::repeat(byte)),
            &ReadOptions::default(),
        ))
    };
    endless(String::new(), 0).assert_refused("binary");
    let long = endless(format!("{A}\n"), b'1');
    long.assert_refused("2: the line is longer than the limit of 16 MiB");
    assert_eq!(long.items.len(), 1);
    let mut random = fastrand::Rng::with_seed(1);
    read((0..100_000).map(|_| random.u8(..)).collect::<Vec<u8>>()).assert_refused("binary");
    read(gzip(b"PK\x03\x04\x14\0\0\0")).assert_refused("zip");
}

#[test]
fn sizes_add_up() {
    let text = numbered_lines(5000).into_bytes();
    for bytes in [gzip(&text), text] {
        let file = file_of(&bytes);
        let mut reader = Reader::open(file.path(), &ReadOptions::default()).unwrap();
        assert_eq!(reader.size(), Some(bytes.len() as u64));
        let total: u64 = std::iter::from_fn(|| reader.next_chunk().unwrap()).map(|chunk| chunk.size()).sum();
        assert_eq!(total, bytes.len() as u64);
    }
}

#[test]
fn a_file_that_shrinks_is_an_error() {
    // Mapped, only a cut within the last page can be seen without a fault.
    for (mmap, cut) in [(false, 2_000_000), (true, 1)] {
        let file = file_of(format!("{A}\n").repeat(40_001).as_bytes());
        let reader = Reader::open(file.path(), &options(|it| it.mmap = mmap));
        file.as_file().set_len(82 * 40_001 - cut).unwrap();
        Reading::of(reader).assert_refused("shrank");
    }
}

#[test]
fn shards_together_are_the_whole_run() {
    let table = format!("id,puzzle\n{}", numbered_lines(7000));
    let texts = [
        gzip(table.as_bytes()),
        table.into_bytes(),
        format!("Grid\n{}", boxed(A, "---")).repeat(4200).into_bytes(),
        format!("[{}\"{B}\"]", format!("\"{A}\",\n").repeat(4200)).into_bytes(),
        format!("puzzle\n{A}\n{B}").into_bytes(),
    ];
    for text in texts {
        let file = file_of(&text);
        let whole = Reading::of(Reader::open(file.path(), &ReadOptions::default()));
        for count in [1, 2, 7] {
            let mut joined = Reading::default();
            for index in 0..count {
                let part = Reading::of(Reader::open(
                    file.path(),
                    &options(|it| it.shard = format!("{index}/{count}").parse().ok()),
                ));
                assert!(part.error.is_none() && (index == 0 || part.header.is_empty()));
                assert!(count == 1 || whole.chunks.len() == 1 || part.chunks.len() < whole.chunks.len());
                joined.items.extend(part.items);
                joined.chunks.extend(part.chunks);
                joined.header.extend(part.header);
            }
            assert!(joined == whole, "{count} shards of {:?}", &text[..8]);
        }
    }
    let sharded = options(|it| it.shard = "0/2".parse().ok());
    Reading::of(Reader::from_stream("pipe", A.as_bytes(), &sharded)).assert_refused("regular file");
}

/// A writer that waits for each answer: to read past what it has written would hang.
#[derive(Clone, Default)]
struct Conversation(Arc<Mutex<Vec<u8>>>);

impl Read for Conversation {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let mut said = self.0.lock().unwrap();
        assert!(!said.is_empty(), "waited for more than the record");
        buffer[0] = said.remove(0);
        Ok(1)
    }
}

#[test]
fn line_buffered_records_are_answered_as_they_arrive() {
    let line = |text: &str| format!("{text}\n");
    let object = |puzzle| format!("{{\"puzzle\": \"{puzzle}\"}}\n");
    let conversations = [
        vec![(line(A), A), (line("nonsense"), "invalid"), (format!("# note\n\n{B}\r"), B), (format!("\n{C}\r\n"), C)],
        vec![(line(&A[..80]), "invalid"), (line(&A[..30]), "invalid"), (line(B), B)],
        vec![(format!("puzzle,solution\n{A},{A_SOLVED}\n"), A), (format!("{B},\n"), B)],
        vec![(line("1.....2..3.....4"), "1.....2..3.....4")],
        vec![(rows(C, str::to_owned), C), (format!("\n{}", boxed(B, "---")), B)],
        vec![(boxed(A, "------+-------+------"), A)],
        vec![(sheet(A, ","), A), (sheet(B, ","), B)],
        vec![(object(A), A), (line("{"), "invalid"), (object(B), B)],
        vec![(line(&nested(A)), A)],
        vec![(line(&nested(A).replace("], ", "],\n")), A)],
        vec![(format!("<opensudoku>\n<game data='{A}'/>\n"), A)],
    ];
    for turns in conversations {
        let (writer, mut reader, mut records) = (Conversation::default(), None, Records::default());
        for (said, answer) in turns {
            writer.0.lock().unwrap().extend(said.bytes());
            let open = || Reader::from_stream("pipe", writer.clone(), &options(|it| it.line_buffered = true)).unwrap();
            reader.get_or_insert_with(open).next_chunk().unwrap().unwrap().parse(&mut records);
            let read =
                records.iter().map(|record| record.to_puzzle().map_or("invalid".into(), |puzzle| puzzle.to_string()));
            assert_eq!(read.collect::<Vec<_>>(), [answer], "{said}");
        }
    }
}

#[test]
fn intact_data_is_never_called_corrupt() {
    let text = format!("{A}\n");
    let padded = [gzip(text.as_bytes()), vec![0; 70_000], gzip(text.as_bytes()), vec![0; 3]].concat();
    assert_eq!(read(padded).puzzles(), [A, A]);
    // A frame that asks for a window of 2 GiB, with the text as its one raw block.
    let block = (text.len() as u32) << 3 | 1;
    let frame = |window_bits: u8| {
        [&[0x28, 0xb5, 0x2f, 0xfd, 0, (window_bits - 10) << 3], &block.to_le_bytes()[..3], text.as_bytes()].concat()
    };
    assert_eq!(read(frame(31)).puzzles(), [A]);
    read(frame(33)).assert_refused("memory");
    read(gzip(b"PAR1\x15\x04\x15")).assert_refused("decompress it first");
}
