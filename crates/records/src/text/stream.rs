//! Undoing compression and UTF-16, each recognised by its first bytes.

use crate::codecs::Codec;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;
use lanedoku_core::{Error, ErrorKind};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub type Stream = Box<dyn Read + Send>;

/// Every record is longer than this, so waiting for it never holds back an answer.
const SIGNATURE_BYTES: u64 = 6;
const MAX_WRAPPINGS: usize = 4;

#[derive(Clone, Copy)]
enum Wrapping {
    Gzip,
    Zstd,
    Xz,
    /// With the byte-order mark that the text lacks, if it does.
    Utf16(&'static [u8]),
    Unsupported(&'static str),
}

fn wrapping(head: &[u8]) -> Option<Wrapping> {
    Some(match head {
        [0x1f, 0x8b, ..] => Wrapping::Gzip,
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Wrapping::Zstd,
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Wrapping::Xz,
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
            Some(Wrapping::Gzip) => {
                Box::new(Named("gzip", Members(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, whole))))))
            }
            Some(Wrapping::Zstd) => Box::new(Named("zstd", Codec::Zstd.decompressor(whole)?)),
            Some(Wrapping::Xz) => Box::new(Named("xz", Codec::Xz.decompressor(whole)?)),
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

/// The members of a gzip file, which tapes and archivers may pad with zeros.
struct Members<Input>(Option<GzDecoder<Input>>);

impl<Input: BufRead> Read for Members<Input> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let input = member.get_mut();
            while let zeros @ 1.. = input.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                input.consume(zeros);
            }
            let has_more = !input.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Says in a decompressor's errors which one it is.
struct Named<Decoder>(&'static str, Decoder);

impl<Decoder: Read> Read for Named<Decoder> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| {
            let (name, cause) = (self.0, error.to_string());
            if error.raw_os_error().is_some() || error.get_ref().is_some_and(|inner| inner.is::<Error>()) {
                error
            } else if cause.contains("memory") {
                let reason = format!(
                    "the {name} data needs more memory than this process may have, or than zstd's limit of 2 GiB \
                     ({cause}); raise the process's limit, or decompress it first"
                );
                Error::new(ErrorKind::Limit, reason).into()
            } else {
                Error::bad_input(format!("the {name} data is truncated or corrupt ({cause}); get a new copy")).into()
            }
        })
    }
}
