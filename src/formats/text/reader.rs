//! Opening an input and cutting it into chunks.

use super::chunk::{Body, parse};
use super::detect::{Detector, NO_PUZZLE};
use super::error::Refusal;
use super::format::{Format, Syntax};
use super::frames::{Frame, Framer, Stop};
use super::origin::TextOrigin as Origin;
use super::source::{Cursor, Source, Store};
use super::stream::{self, Stream};
use crate::batches::{self, Chunk};
use crate::formats::mapping::{Mapping, SHRANK};
use crate::formats::options::{ReadOptions, Shard};
use crate::values::Error;
use std::io::{self, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs::File, path::Path};

/// How many records have a say in an input's alphabet.
const SETTLING_RECORDS: usize = 256;

const SHARD_NEEDS_FILE: &str =
    "--shard needs a regular file, because a pipe has no length to divide; save it to a file";

/// A text, cut into chunks.
pub struct TextSource {
    source: Source,
    detector: Detector,
    framer: Framer,
    /// `None` while the layout is unknown.
    format: Option<Arc<Format>>,
    settled: bool,
    warning: Option<Error>,
    delivered: bool,
    /// How the input ended, once it has.
    end: Option<Result<(), Refusal>>,
    /// A regular file and its length at the start.
    file: Option<(File, u64)>,
    /// How much of a compressed or UTF-16 input has been read.
    consumed: Option<Arc<AtomicU64>>,
    part: Option<Part>,
    /// Where the last chunk ended in the text.
    position: u64,
    accounted: u64,
}

/// A shard has the chunks that start in its share of the text.
#[derive(Clone, Copy)]
struct Part {
    start: u64,
    end: u64,
    is_last: bool,
}

impl Part {
    fn new(shard: Shard, length: u64) -> Self {
        let bound = |index: u64| (u128::from(length) * u128::from(index)).div_ceil(shard.count().into()) as u64;
        Self { start: bound(shard.index()), end: bound(shard.index() + 1), is_last: shard.index() + 1 == shard.count() }
    }
}

impl TextSource {
    pub fn from_stream(stream: Stream, options: &ReadOptions) -> io::Result<Self> {
        match options.shard {
            Some(_) => Err(io::Error::other(SHARD_NEEDS_FILE)),
            None => Self::streamed(stream, options),
        }
    }

    pub fn open(path: &Path, name: &str, options: &ReadOptions) -> io::Result<Self> {
        // Ask first, since opening a FIFO waits for a writer.
        let kind = path.metadata()?.file_type();
        if kind.is_dir() {
            return Err(io::Error::other("this is a directory; name the files in it"));
        } else if !kind.is_file() && options.shard.is_some() {
            return Err(io::Error::other(SHARD_NEEDS_FILE));
        }
        let mut file = File::open(path)?;
        if !kind.is_file() {
            return Self::streamed(Box::new(file), options);
        }
        let length = file.metadata()?.len();
        let mut head = Vec::new();
        file.by_ref().take(8).read_to_end(&mut head)?;
        let is_bare = stream::is_bare(&head);
        let mut text_length = length;
        if options.shard.is_some() && !is_bare {
            file.rewind()?;
            text_length = io::copy(&mut stream::unwrap(Box::new(file.try_clone()?))?.0, &mut io::sink())?;
        }
        file.rewind()?;
        let reader = match (is_bare && length > 0 && !options.no_mmap).then(|| Mapping::new(&file, name)) {
            Some(Ok(mapping)) => Self::new(Store::Mapped(mapping), options),
            _ => Self::streamed(Box::new(file.try_clone()?), options)?,
        };
        let part = options.shard.map(|shard| Part::new(shard, text_length));
        Ok(Self { file: Some((file, length)), part, accounted: part.map_or(0, |part| part.start), ..reader })
    }

    fn streamed(stream: Stream, options: &ReadOptions) -> io::Result<Self> {
        let (stream, consumed) = stream::unwrap(stream)?;
        Ok(Self { consumed, ..Self::new(Store::Streamed { stream, buffer: Vec::new(), base: 0 }, options) })
    }

    fn new(store: Store, options: &ReadOptions) -> Self {
        Self {
            source: Source::new(store, options.line_buffered),
            detector: Detector::new(options),
            framer: Framer::new(Cursor::START),
            format: None,
            settled: false,
            warning: None,
            delivered: false,
            end: None,
            file: None,
            consumed: None,
            part: None,
            position: 0,
            accounted: 0,
        }
    }
}

impl batches::Source for TextSource {
    fn size(&self) -> Option<u64> {
        self.part.map(|part| part.end - part.start).or(self.file.as_ref().map(|(_, length)| *length))
    }

    fn declared_count(&self) -> Option<(u64, u64)> {
        self.detector.declared_count.filter(|_| self.part.is_none())
    }

    fn warnings(&self) -> &[Error] {
        self.warning.as_slice()
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk>, Error> {
        while self.end.is_none() {
            let start = self.position;
            if self.part.is_some_and(|part| start >= part.end && !part.is_last) {
                (self.end, self.source.failure, self.delivered) = (Some(Ok(())), None, true);
                break;
            }
            match self.cut() {
                Ok(Some((origin, body))) => {
                    (self.position, self.delivered) = (self.framer.offset() as u64, true);
                    if self.part.is_none_or(|part| start >= part.start) {
                        return Ok(Some(Chunk::new(self.account(), |batch| parse(origin, body, batch))));
                    }
                }
                Ok(None) => {}
                Err(refusal) => self.end = Some(Err(refusal)),
            }
        }
        self.finish().map(|()| None).map_err(Error::from)
    }
}

impl TextSource {
    fn account(&mut self) -> u64 {
        let reached = match (self.part, &self.consumed) {
            (Some(part), _) => self.position.min(part.end),
            (None, Some(consumed)) => consumed.load(Ordering::Relaxed),
            (None, None) => self.position,
        };
        reached - std::mem::replace(&mut self.accounted, reached)
    }

    /// The most basic of the faults that ended the input.
    fn finish(&mut self) -> Result<(), Refusal> {
        let (end, failure) = (self.end.replace(Ok(())), self.source.failure.take());
        let is_barren = self.format.take().is_some() && !self.delivered;
        if let Some((file, length)) = &mut self.file
            && let Some(now) = file.metadata().ok().map(|data| data.len()).filter(|now| now < length)
        {
            *length = now;
            return Err(Refusal::new(SHRANK));
        }
        failure.map(Err).or(end).unwrap_or(Ok(()))?;
        if is_barren { Err(Refusal::new(NO_PUZZLE)) } else { Ok(()) }
    }

    /// Moves on through the text, which may or may not yield a chunk.
    fn cut(&mut self) -> Result<Option<(Origin, Body)>, Refusal> {
        let Some(format) = self.format.clone() else {
            let Some(found) = self.detector.detect(&mut self.source, self.framer.cursor)? else {
                self.end = Some(Ok(()));
                return Ok(None);
            };
            self.framer = found.framer;
            let format = Arc::new(found.format);
            return Ok(match found.only_for {
                Some(count) => self.cut_frames(format, count),
                None => {
                    self.format = Some(format);
                    None
                }
            });
        };
        if !self.settled {
            let count = if self.source.eager { 1 } else { SETTLING_RECORDS };
            let (frames, _) = self.framer.clone().gather(&mut self.source, &format, count);
            let readable = frames.iter().filter(|frame| frame.fault.is_none());
            let mut settled = Format::clone(&format);
            self.settled = settled.settle(readable.map(|frame| (frame.span.line, self.source.text(frame.span))))?;
            let doubt = settled.decoder.settled.and_then(|(size, alphabet)| alphabet.doubt(size.side));
            self.warning = frames
                .first()
                .zip(doubt)
                .map(|(frame, doubt)| Error::bad_input(doubt + "; the first is assumed").at_line(frame.span.line));
            self.format = Some(Arc::new(settled));
            return Ok(if self.settled { None } else { self.cut_frames(format, count) });
        }
        let count = format.records_per_chunk();
        Ok(self.cut_lines(&format, count).or_else(|| self.cut_frames(format, count)))
    }

    /// Cuts by counting lines, where no record can span two.
    fn cut_lines(&mut self, format: &Arc<Format>, count: usize) -> Option<(Origin, Body)> {
        if self.source.eager || !matches!(format.syntax, Syntax::Table(_) | Syntax::JsonLines) {
            return None;
        }
        let (start, mut end) = (self.framer.cursor, self.framer.cursor);
        self.source.skip_lines(&mut end, count);
        let range = start.offset..end.offset;
        let has_quote = || memchr::memchr(b'"', self.source.bytes(range.clone())).is_some();
        if range.is_empty() || matches!(format.syntax, Syntax::Table(_)) && has_quote() {
            return None;
        }
        self.framer.cursor = end;
        Some((self.origin(range, Arc::clone(format)), Body::Lines { first: start.line }))
    }

    fn cut_frames(&mut self, format: Arc<Format>, count: usize) -> Option<(Origin, Body)> {
        let (mut frames, stop) = self.framer.gather(&mut self.source, &format, count);
        match stop {
            Stop::Full => {}
            Stop::End => self.end = Some(Ok(())),
            Stop::Refused(refusal) => self.end = Some(Err(refusal)),
        }
        let Some(start) = frames.first().map(|frame| frame.span.start) else {
            self.source.forget_before(self.framer.offset());
            return None;
        };
        for Frame { span, .. } in &mut frames {
            (span.start, span.end) = (span.start - start, span.end - start);
        }
        Some((self.origin(start..self.framer.offset(), format), Body::Frames(frames)))
    }

    fn origin(&mut self, range: std::ops::Range<usize>, format: Arc<Format>) -> Origin {
        Origin { text: self.source.take(range), format, header: std::mem::take(&mut self.detector.header) }
    }
}
