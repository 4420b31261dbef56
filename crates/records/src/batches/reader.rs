//! Any source of batches.

use super::batch::Batch;
use crate::options::ReadOptions;
use crate::watch::Watch;
use lanedoku_core::{Error, Shape, rules::RuleList};
use std::collections::VecDeque;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::{fmt, sync::Arc};

type Fill = dyn FnOnce(&mut Batch) + Send + Sync + UnwindSafe + RefUnwindSafe;

/// A run of unparsed records, which any thread can [`parse`](Self::parse).
pub struct Chunk {
    fill: Box<Fill>,
    size: u64,
}

impl Chunk {
    /// A chunk whose records `fill` pushes onto an empty batch, on whichever thread takes it. `size` is its share of
    /// the input, for showing progress.
    pub fn new(size: u64, fill: impl FnOnce(&mut Batch) + Send + Sync + UnwindSafe + RefUnwindSafe + 'static) -> Self {
        Self { fill: Box::new(fill), size }
    }

    /// Replaces the contents of `records` with this chunk's.
    pub fn parse(self, records: &mut Batch) {
        records.clear();
        (self.fill)(records);
    }

    /// The input bytes that it accounts for, in the units of [`Reader::size`].
    pub fn size(&self) -> u64 {
        self.size
    }

    fn into_batch(self) -> Batch {
        let mut batch = Batch::default();
        self.parse(&mut batch);
        batch
    }

    fn ready(size: u64, batch: Batch) -> Self {
        Self::new(size, move |empty| *empty = batch)
    }
}

impl From<Batch> for Chunk {
    fn from(batch: Batch) -> Self {
        Self::ready(batch.len() as u64, batch)
    }
}

impl fmt::Debug for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chunk").field("size", &self.size).finish_non_exhaustive()
    }
}

/// One format's way of cutting an input into chunks. [`Reader`] has the details, and adds the name to errors.
pub trait Source: Send {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, Error>;

    fn size(&self) -> Option<u64> {
        None
    }

    /// Whether it seems to have no more chunks, so that no thread need start for them.
    fn is_spent(&self) -> bool {
        false
    }

    fn declared_count(&self) -> Option<(u64, u64)> {
        None
    }

    /// Whether it is a binary table, which has columns even without rows.
    fn is_table(&self) -> bool {
        false
    }

    fn drop_fields(&mut self) {}

    /// Hears that several threads will parse its chunks.
    fn expect_threads(&mut self) {}

    /// What had to be assumed about the whole input.
    fn warnings(&self) -> &[Error] {
        &[]
    }

    /// How the input is being read and why, as topics and findings.
    fn explanation(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}

struct Listed<Chunks>(Chunks);

impl<Chunks: Iterator<Item = Result<Chunk, Error>> + Send> Source for Listed<Chunks> {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, Error> {
        self.0.next().transpose()
    }
}

/// A piece holds at most this share of the records before it, so that a short input of slow puzzles still spreads
/// over the threads.
const PIECES_BEHIND: usize = 256;

/// One input, cut into chunks that depend only on its contents: not on how they arrive, nor on who parses them.
///
/// See the [module](crate::input) for an example.
pub struct Reader {
    name: String,
    source: Box<dyn Source>,
    /// What was taken from the source, and is still to be handed out.
    ahead: VecDeque<Result<Chunk, Error>>,
    /// The records that have been cut into pieces.
    cut: usize,
    /// Whether someone waits for each answer before sending more.
    pub(crate) is_interactive: bool,
    pub(crate) watch: Option<Watch>,
    rules: RuleList,
    stated_shape: Option<Shape>,
}

impl Reader {
    pub(crate) fn new(name: &str, source: impl Source + 'static) -> Self {
        Self {
            name: name.to_owned(),
            source: Box::new(source),
            ahead: VecDeque::new(),
            cut: 0,
            is_interactive: false,
            watch: None,
            rules: RuleList::default(),
            stated_shape: None,
        }
    }

    /// An input of your own [`Batch`]es or [`Chunk`]s, under a name for messages. Every job takes it.
    ///
    /// ```
    /// use lanedoku::{Batch, Error, Pipeline, dataset::dedup, input::Reader, output::Sink};
    ///
    /// let mut batch = Batch::default();
    /// (1..=3).for_each(|row| batch.push_grid(row, &[0; 81]));
    /// let input = Reader::from_batches("array", [Ok::<_, Error>(batch)]);
    /// let mut sink = Sink::as_written(std::io::sink());
    /// assert_eq!(dedup(&Pipeline::new(None)?, [Ok(input)], Default::default(), &mut sink)?.written, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_batches<Batches, Part>(name: &str, batches: Batches) -> Self
    where
        Batches: IntoIterator<Item = Result<Part, Error>, IntoIter: Send + 'static>,
        Part: Into<Chunk> + 'static,
    {
        Self::new(name, Listed(batches.into_iter().map(|batch| batch.map(Into::into))))
    }

    /// Puts every record under these rules too, as [`ReadOptions::rules`](crate::input::ReadOptions::rules) does.
    pub fn under(self, rules: RuleList) -> Self {
        Self { rules: self.rules.and(rules), ..self }
    }

    /// Takes note of what the options state about every record.
    pub(crate) fn stating(self, options: &ReadOptions) -> Self {
        Self { stated_shape: options.shape.clone(), ..self.under(options.rules) }
    }

    pub(crate) fn stated_shape(&self) -> Option<&Shape> {
        self.stated_shape.as_ref()
    }

    pub(crate) fn rules(&self) -> RuleList {
        self.rules
    }

    /// The input's name, as in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of bytes to read, if that is known. For a binary table it is the number of rows.
    pub fn size(&self) -> Option<u64> {
        self.source.size()
    }

    /// The number of the line that declares how many records follow, and that count. It is known once the first chunk
    /// has been read, and never for a shard, which sees only some of the records.
    pub fn declared_count(&self) -> Option<(u64, u64)> {
        self.source.declared_count()
    }

    /// What had to be assumed about the whole input. It is known once the first chunk has been read.
    pub fn warnings(&self) -> &[Error] {
        self.source.warnings()
    }

    pub(crate) fn expect_threads(&mut self) {
        self.source.expect_threads();
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.ahead.is_empty() && self.source.is_spent()
    }

    pub(crate) fn explanation(&self) -> Vec<(&'static str, String)> {
        self.source.explanation()
    }

    /// The next chunk, or `None` at the end. An error comes after the chunks before it, and nothing follows it.
    pub fn next_chunk(&mut self) -> Result<Option<Chunk>, Error> {
        let next = self.ahead.pop_front().map_or_else(|| self.read_on(), |next| next.map(Some));
        if !matches!(next, Ok(Some(_))) {
            // A change is the cause of whatever else went wrong.
            self.check_unchanged()?;
        }
        next.map_err(|error| error.in_file(&self.name))
    }

    fn read_on(&mut self) -> Result<Option<Chunk>, Error> {
        let (chunk, rules) = (self.source.next_chunk()?, self.rules);
        let under_rules = |chunk: Chunk| {
            Chunk::new(chunk.size, move |batch| {
                (chunk.fill)(batch);
                batch.put_under(rules);
            })
        };
        Ok(if rules.is_empty() { chunk } else { chunk.map(under_rules) })
    }

    /// Fails, once, if the file is not as it was when it was opened.
    pub(crate) fn check_unchanged(&mut self) -> Result<(), Error> {
        let checked = self.watch.as_ref().map_or(Ok(()), Watch::check);
        checked.inspect_err(|_| self.watch = None).map_err(|error| error.in_file(&self.name))
    }

    /// Lets a table leave unread every column but those of the puzzles and their stored solutions and counts. The
    /// other fields of later records may then be null.
    pub fn drop_fields(&mut self) {
        self.source.drop_fields();
    }

    /// Whether the input has neither a record nor a header. It may read ahead.
    pub fn is_blank(&mut self) -> Result<bool, Error> {
        let is_blank = |first: Arc<Batch>| first.is_empty() && first.header().is_empty() && first.is_text();
        Ok(!self.source.is_table() && is_blank(self.peek()?))
    }

    /// Reads ahead to the first batch that has a puzzle, and returns it, so that its fields can be seen before any work.
    /// The reader still hands out every chunk.
    pub fn peek(&mut self) -> Result<Arc<Batch>, Error> {
        /// Bounds the memory that a file of nothing but invalid records can take.
        const MOST_CHUNKS: usize = 64;
        let (mut seen, mut last) = (VecDeque::new(), Arc::default());
        while seen.len() < MOST_CHUNKS {
            let chunk = match self.next_chunk() {
                Ok(Some(chunk)) => chunk,
                Ok(None) => break,
                Err(error) if seen.is_empty() => return Err(error),
                Err(error) => {
                    seen.push_back(Err(error));
                    break;
                }
            };
            let size = chunk.size;
            last = Arc::new(chunk.into_batch());
            seen.push_back(Ok(piece(&last, 0..last.len(), size)));
            if self.is_interactive && !last.is_empty() || last.iter().any(|record| record.error().is_none()) {
                break;
            }
        }
        seen.append(&mut self.ahead);
        self.ahead = seen;
        Ok(last)
    }

    /// As [`Reader::next_chunk`], in pieces of at most `most` records.
    pub(crate) fn next_piece(&mut self, most: usize, pieces: &mut VecDeque<Chunk>) -> Result<Option<Chunk>, Error> {
        if pieces.is_empty()
            && let Some(chunk) = self.next_chunk()?
        {
            let (size, whole, mut start) = (chunk.size, Arc::new(chunk.into_batch()), 0);
            let share = |rows: usize| if rows == whole.len() { size } else { size * rows as u64 / whole.len() as u64 };
            while start < whole.len() || pieces.is_empty() {
                let end = whole.len().min(start + (self.cut / PIECES_BEHIND).clamp(1, most));
                pieces.push_back(piece(&whole, start..end, share(end) - if start == 0 { 0 } else { share(start) }));
                (self.cut, start) = (self.cut + end - start, end);
            }
        }
        Ok(pieces.pop_front())
    }
}

fn piece(whole: &Arc<Batch>, rows: std::ops::Range<usize>, size: u64) -> Chunk {
    let whole = Arc::clone(whole);
    Chunk::new(size, move |batch| batch.cut_from(&whole, rows))
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("name", &self.name).finish_non_exhaustive()
    }
}
