//! Undoing compression and UTF-16, each recognised by its first bytes.

use crate::codecs::Codec;
use encoding_rs_io::DecodeReaderBytesBuilder;
use lanedoku_core::{Error, ErrorKind};
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub type Stream = Box<dyn Read + Send>;

/// Every record is longer than this, so waiting for it never holds back an answer.
const SIGNATURE_BYTES: u64 = 6;
const MAX_WRAPPINGS: usize = 4;

#[derive(Clone, Copy)]
enum Wrapping {
    Packed(Codec),
    /// With the byte-order mark that the text lacks, if it does.
    Utf16(&'static [u8]),
    Unsupported(&'static str),
}

fn wrapping(head: &[u8]) -> Option<Wrapping> {
    Some(match head {
        [0x1f, 0x8b, ..] => Wrapping::Packed(Codec::Gzip),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Wrapping::Packed(Codec::Zstd),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Wrapping::Packed(Codec::Xz),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Wrapping::Unsupported("UTF-32 text; save it as UTF-8"),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Wrapping::Utf16(&[]),
        [b'\t'..=b'~', 0, 1..=0xff, 0, ..] => Wrapping::Utf16(&[0xff, 0xfe]),
        [0, b'\t'..=b'~', 0, 1..=0xff, ..] => Wrapping::Utf16(&[0xfe, 0xff]),
        [b'P', b'K', 3, 4, ..] => {
            Wrapping::Unsupported("a binary zip archive, or a workbook inside a compressed file; unpack it first")
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Wrapping::Unsupported("a binary workbook; save it as CSV"),
        [b'P', b'A', b'R', b'1', 0x15, ..]
        | [b'A', b'R', b'R', b'O', b'W', b'1', ..]
        | [0x93, b'N', b'U', b'M', b'P', b'Y', ..]
        | [0xff, 0xff, 0xff, 0xff, ..] => {
            Wrapping::Unsupported("a binary table, such as Parquet, inside a compressed file; decompress it first")
        }
        [b'S', b'Q', b'L', b'i', b't', b'e', ..] => {
            Wrapping::Unsupported("an SQLite database; export its table as CSV")
        }
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, ..] => Wrapping::Unsupported("bzip2 data; pipe it through bzcat"),
        _ => return None,
    })
}

/// Whether bytes that start like this can be parsed as they are.
pub fn is_bare(head: &[u8]) -> bool {
    wrapping(head).is_none()
}

/// The text in `stream`. If that is not the stream itself, also a running count of the bytes taken from the stream.
pub fn unwrap(stream: Stream) -> io::Result<(Stream, Option<Arc<AtomicU64>>)> {
    let consumed = Arc::new(AtomicU64::new(0));
    let mut stream: Stream = Box::new(Counted(stream, Arc::clone(&consumed)));
    for depth in 0..=MAX_WRAPPINGS {
        let mut head = Vec::new();
        stream.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut head)?;
        let found = wrapping(&head);
        // A terminal would wait for a second end of input.
        let rest = if head.len() < SIGNATURE_BYTES as usize { Box::new(io::empty()) } else { stream };
        let whole = Cursor::new(head).chain(rest);
        stream = match found {
            None => return Ok((Box::new(whole), (depth > 0).then_some(consumed))),
            Some(Wrapping::Packed(codec)) => codec.decompressor(whole)?,
            Some(Wrapping::Utf16(mark)) => {
                return Ok((Box::new(DecodeReaderBytesBuilder::new().build(mark.chain(whole))), Some(consumed)));
            }
            Some(Wrapping::Unsupported(what)) => {
                return Err(Error::new(ErrorKind::Unsupported, format!("this is {what}")).into());
            }
        };
    }
    let reason = format!("the data is compressed more than {MAX_WRAPPINGS} times over; decompress it first");
    Err(Error::new(ErrorKind::Limit, reason).into())
}

/// Counts bytes, and retries interrupted reads so that no decoder has to.
struct Counted(Stream, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.inspect(|&count| _ = self.1.fetch_add(count as u64, Ordering::Relaxed)),
            }
        }
    }
}
