//! Opening an input and cutting it into chunks.

use super::chunk::parse;
use super::cut::{Content, Cut};
use super::detect::Detector;
use super::faults::{fault, no_puzzle};
use super::layout::{Format, Framer, Scan};
use super::origin::TextOrigin;
use super::settle::{self, records_per_chunk};
use super::stream::{self, Stream};
use super::stretch::{Stretches, Survey};
use super::window::{BOM, CHUNK_BYTES, Cursor, Store, Text, Window};
use crate::batches::{self, Chunk};
use crate::mapping::{Mapping, SHRANK};
use crate::options::{ReadOptions, Shard};
use lanedoku_core::Error;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// How many records have a say in an input's alphabet.
const SETTLING_RECORDS: usize = 256;

/// A text, cut into chunks.
pub struct TextSource {
    window: Window,
    cursor: Cursor,
    /// The account of the text since the last chunk.
    cut: Cut,
    detector: Detector,
    /// `None` while the layout is unknown.
    reading: Option<Reading>,
    warning: Option<Error>,
    /// Whether a layout was found, but no record in it yet.
    is_barren: Option<bool>,
    /// How the input ended, once it has.
    end: Option<Result<(), Error>>,
    /// A regular file and its length at the start.
    file: Option<(File, u64)>,
    /// How much of a compressed or UTF-16 input has been read.
    consumed: Option<Arc<AtomicU64>>,
    part: Option<Part>,
    /// Where the last chunk ended in the text.
    position: u64,
    accounted: u64,
    /// One thread alone would only lose by surveying ahead, since the text leaves its cache meanwhile.
    is_shared: bool,
}

struct Reading {
    format: Arc<Format>,
    framer: Box<dyn Framer>,
    is_settled: bool,
    /// Where a layout that found no puzzle gives way to another detection.
    only_until: Option<usize>,
    /// Once it is settled, if its records are lines.
    stretches: Option<Stretches>,
}

/// What a worker needs to parse a chunk.
struct Parcel {
    origin: TextOrigin,
    cut: Cut,
    /// If the worker is to frame it.
    first_line: Option<u64>,
}

impl Reading {
    /// Finds up to `count` records within a chunk's length, and says whether the text goes on.
    fn gather(&mut self, window: &mut Window, cursor: &mut Cursor, count: usize, cut: &mut Cut) -> Result<bool, Error> {
        let limit = self.only_until.unwrap_or(usize::MAX).min(cursor.offset + CHUNK_BYTES);
        while cut.frames.len() < count && cursor.offset < limit && cut.gathered.len() < CHUNK_BYTES {
            if !self.framer.step(&mut Scan { window, cursor, decoder: &self.format.decoder }, cut)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Settles the format from the records ahead.
    fn settle(&mut self, window: &mut Window, mut cursor: Cursor, count: usize) -> Result<Option<Error>, Error> {
        let mut ahead =
            Self { format: Arc::clone(&self.format), framer: self.framer.clone(), stretches: None, ..*self };
        let (start, mut cut, mut format) = (cursor.offset, Cut::at(cursor.line), Format::clone(&self.format));
        // An error comes again when these records are read in earnest.
        _ = ahead.gather(window, &mut cursor, count, &mut cut);
        self.is_settled = settle::settle(&mut format, &cut, window)?;
        if self.is_settled && !window.eager && format.layout.is_by_line(&[]) {
            let first = start + if window.bytes(start..cursor.offset).starts_with(BOM) { BOM.len() } else { 0 };
            let record_length = (cursor.offset - first).div_ceil(cut.frames.len().max(1)).max(1);
            let length = CHUNK_BYTES.min(record_length * records_per_chunk(&format.decoder));
            self.stretches = Some(Stretches::new(first, length));
        }
        self.format = Arc::new(format);
        Ok(self.format.decoder.doubt().zip(cut.frames.first()).map(|(doubt, frame)| doubt.at_line(frame.span.line)))
    }
}

/// A shard has the chunks that start in its share of the text.
#[derive(Clone, Copy)]
struct Part {
    start: u64,
    end: u64,
    is_last: bool,
    is_exact: bool,
    /// The number of shards, and the length of the text.
    whole: [u128; 2],
}

impl Part {
    fn new(shard: Shard, length: u64, is_exact: bool) -> Self {
        let bound = |index: u64| (u128::from(length) * u128::from(index)).div_ceil(shard.count().into()) as u64;
        Self {
            start: bound(shard.index()),
            end: bound(shard.index() + 1),
            is_last: shard.index() + 1 == shard.count(),
            is_exact,
            whole: [shard.count(), length].map(u128::from),
        }
    }

    /// Where the next share after `offset` begins. Every shard cuts lines at all of these, so their chunks agree.
    fn next_bound(self, offset: u64) -> usize {
        let [count, length] = self.whole;
        let next = (u128::from(offset) * count).checked_div(length).map(|index| (length * (index + 1)).div_ceil(count));
        next.and_then(|bound| bound.try_into().ok()).unwrap_or(usize::MAX)
    }
}

impl TextSource {
    /// `file` must be a regular one.
    pub fn of_file(mut file: File, name: &str, options: &ReadOptions) -> io::Result<Self> {
        file.rewind()?;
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
        let reader = match (is_bare && length > 0 && options.mmap).then(|| Mapping::new(&file, name)) {
            Some(Ok(mapping)) => Self::new(Store::Mapped(mapping), options),
            _ => Self::of_stream(Box::new(file.try_clone()?), options)?,
        };
        let part = options.shard.map(|shard| Part::new(shard, text_length, options.exact_shards));
        Ok(Self { file: Some((file, length)), part, accounted: part.map_or(0, |part| part.start), ..reader })
    }

    /// It is read whole, whatever shard the options name.
    pub fn of_stream(stream: Stream, options: &ReadOptions) -> io::Result<Self> {
        let (stream, consumed) = stream::unwrap(stream)?;
        Ok(Self { consumed, ..Self::new(Store::Streamed { stream, buffer: Vec::new(), base: 0 }, options) })
    }

    fn new(store: Store, options: &ReadOptions) -> Self {
        Self {
            window: Window::new(store, options.line_buffered),
            cursor: Cursor::at(0, 1),
            cut: Cut::at(1),
            detector: Detector::new(options),
            reading: None,
            warning: None,
            is_barren: None,
            end: None,
            file: None,
            consumed: None,
            part: None,
            position: 0,
            accounted: 0,
            is_shared: false,
        }
    }
}

impl batches::Source for TextSource {
    fn size(&self) -> Option<u64> {
        self.part.map(|part| part.end - part.start).or(self.file.as_ref().map(|(_, length)| *length))
    }

    fn expect_threads(&mut self) {
        self.is_shared = true;
    }

    fn is_spent(&self) -> bool {
        self.window.ends_at(self.cursor.offset)
    }

    fn declared_count(&self) -> Option<(u64, u64)> {
        self.detector.declared_count.filter(|_| self.part.is_none())
    }

    fn warnings(&self) -> &[Error] {
        self.warning.as_slice()
    }

    fn explanation(&self) -> Vec<(&'static str, String)> {
        let settled = self.reading.iter().filter(|it| it.is_settled).flat_map(|it| settle::explain(&it.format));
        self.detector.explanation.iter().cloned().chain(settled).collect()
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk>, Error> {
        while self.end.is_none() {
            let start = self.position;
            if self.part.is_some_and(|part| start >= part.end && !part.is_last) {
                (self.end, self.window.failure, self.is_barren) = (Some(Ok(())), None, None);
                break;
            }
            match self.advance() {
                Ok(Some(Parcel { origin, cut, first_line })) => {
                    self.position = self.cursor.offset as u64;
                    if self.part.is_none_or(|part| start >= part.start) {
                        let surveys =
                            if self.is_shared && first_line.is_some() { self.plan_surveys() } else { Vec::new() };
                        return Ok(Some(Chunk::new(self.account(), move |batch| {
                            surveys.iter().for_each(|survey| _ = survey.run());
                            parse(origin, cut, first_line, batch)
                        })));
                    }
                }
                Ok(None) => {}
                Err(error) => self.end = Some(Err(error)),
            }
        }
        self.finish().map(|()| None)
    }
}

impl TextSource {
    fn plan_surveys(&mut self) -> Vec<Arc<Survey>> {
        let Some(Reading { stretches: Some(stretches), format, .. }) = &mut self.reading else { return Vec::new() };
        stretches.plan(self.cursor.offset, &self.window, &format.layout)
    }

    fn account(&mut self) -> u64 {
        let reached = match (self.part, &self.consumed) {
            (Some(part), _) => self.position.min(part.end),
            (None, Some(consumed)) => consumed.load(Ordering::Relaxed),
            (None, None) => self.position,
        };
        reached - std::mem::replace(&mut self.accounted, reached)
    }

    /// The most basic of the faults that ended the input.
    fn finish(&mut self) -> Result<(), Error> {
        let (end, failure) = (self.end.replace(Ok(())), self.window.failure.take());
        let is_barren = self.is_barren.take() == Some(true);
        if let Some((file, length)) = &mut self.file
            && let Some(now) = file.metadata().ok().map(|data| data.len()).filter(|now| now < length)
        {
            *length = now;
            return Err(fault(SHRANK));
        }
        failure.map(Err).or(end).unwrap_or(Ok(()))?;
        if is_barren { Err(no_puzzle()) } else { Ok(()) }
    }

    /// Moves on through the text, which may yield a chunk.
    fn advance(&mut self) -> Result<Option<Parcel>, Error> {
        let limit = self
            .part
            .filter(|part| part.is_exact)
            .map_or(usize::MAX, |part| part.next_bound(self.cursor.offset as u64));
        let Self { window, cursor, cut, .. } = self;
        let is_current = |reading: &&mut Reading| reading.only_until.is_none_or(|end| cursor.offset < end);
        let Some(reading) = self.reading.as_mut().filter(is_current) else {
            match self.detector.detect(window, cursor, cut)? {
                Some(found) => {
                    let (framer, only_until) = (Arc::clone(&found.format.layout).framer(), found.only_until);
                    self.reading = Some(Reading {
                        format: Arc::new(found.format),
                        framer,
                        is_settled: false,
                        only_until,
                        stretches: None,
                    });
                    self.is_barren.get_or_insert(!found.may_be_empty);
                }
                None => self.end = Some(Ok(())),
            }
            return Ok(None);
        };
        let settling = if window.eager { 1 } else { SETTLING_RECORDS };
        if !reading.is_settled && reading.only_until.is_none() {
            self.warning = reading.settle(window, *cursor, settling)?;
        }
        let count = if reading.is_settled { records_per_chunk(&reading.format.decoder) } else { settling };
        let (start, layout) = (*cursor, &reading.format.layout);
        if let Some(stretches) = &mut reading.stretches
            && let stretch = stretches.at(start.offset, limit, window, &**layout)
            && stretch.is_by_line
        {
            (*cursor, cut.next_line) =
                (Cursor::at(stretch.end, start.line + stretch.lines), start.line + stretch.lines);
        }
        let is_by_line = cursor.offset > start.offset;
        if !is_by_line {
            let goes_on = reading.gather(window, cursor, count, cut);
            self.end = Some(goes_on).filter(|goes_on| *goes_on != Ok(true)).map(|ended| ended.map(drop));
        }
        let format = Arc::clone(&reading.format);
        if is_by_line || !cut.frames.is_empty() {
            self.is_barren = Some(false);
        } else if cut.is_empty() && self.detector.header.is_empty() || self.is_barren == Some(true) {
            window.forget_before(cursor.offset);
            return Ok(None);
        }
        let next = Cut::at(cut.next_line);
        let mut cut = std::mem::replace(cut, next);
        let text = join(window.take(start.offset..cursor.offset), start.offset, &mut cut);
        let origin = TextOrigin { text, format, header: std::mem::take(&mut self.detector.header) };
        Ok(Some(Parcel { origin, cut, first_line: is_by_line.then_some(start.line) }))
    }
}

/// Makes one text of a chunk's own, which was at `offset`, and its gathered records, and points its frames into that.
fn join(text: Text, offset: usize, cut: &mut Cut) -> Text {
    for frame in &mut cut.frames {
        let start = match frame.content {
            Content::Gathered => frame.span.start + text.bytes().len(),
            _ => frame.span.start - offset,
        };
        (frame.span.start, frame.span.end) = (start, start + frame.span.end - frame.span.start);
    }
    if cut.gathered.is_empty() {
        text
    } else {
        Text::Owned([text.bytes(), &std::mem::take(&mut cut.gathered)].concat())
    }
}
