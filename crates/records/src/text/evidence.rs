//! How well a layout reads the sample, and the one function that ranks them.

use super::cells::{has_repeats, rows_with_repeats};
use super::cut::{Content, Cut};
use super::decoder::{Decoder, Size};
use super::layout::{Layout, Scan};
use super::normalise::Token;
use super::sample::Sample;
use super::window::Cursor;
use lanedoku_core::Error;
use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::sync::Arc;

/// How many records a trial reads.
const TRIED_RECORDS: usize = 256;
/// A reading in which more than one row in so many repeats a digit is unlikely to be the right one.
const ROWS_PER_REPEAT: usize = 4;
/// What an unlikely puzzle counts for, in cells.
const UNLIKELY: usize = 1;

/// How surely the text announces a layout, whatever puzzles it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// Only the puzzles speak for it.
    Resembles,
    /// The text has a syntax that does not come about by chance.
    Parses,
}

/// One record of a trial.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tried {
    pub start: usize,
    pub end: usize,
    pub lines: u64,
    /// 0 for a fault.
    pub side: usize,
    /// How many cells it explains.
    pub cells: usize,
    pub is_open: bool,
    repeats: usize,
    digest: u64,
}

impl Tried {
    pub fn at(start: usize) -> Self {
        Self { start, ..Self::default() }
    }

    pub fn is_likely(&self) -> bool {
        self.cells > UNLIKELY
    }

    fn weigh(&mut self, tokens: &[Token], size: Size, has_regions: bool) {
        let givens = Vec::from_iter(tokens.iter().map(Token::given));
        self.repeats =
            if size.pencilmarks { 0 } else { tokens.chunks(size.side).filter(|row| has_repeats(row)).count() };
        self.note(&givens, size.side, has_regions);
    }

    fn note(&mut self, givens: &[u8], side: usize, has_regions: bool) {
        let is_likely = has_regions && self.repeats * ROWS_PER_REPEAT <= side;
        (self.side, self.cells) = (side, if is_likely { givens.len() } else { UNLIKELY });
        self.is_open = givens.contains(&0);
        self.digest = foldhash::quality::FixedState::default().hash_one(givens);
    }
}

pub struct Evidence {
    /// The layout, or why the input must be refused if this evidence is the best.
    pub layout: Result<Arc<dyn Layout>, Error>,
    /// Where its framer starts.
    pub start: Cursor,
    pub strength: Strength,
    pub records: Vec<Tried>,
    /// Where the trial stopped for want of text, or having seen enough.
    pub horizon: Option<usize>,
    /// Whether the sample ends within a record.
    pub is_unfinished: bool,
    /// The error that ended the trial.
    pub breakdown: Option<Error>,
    /// What to say if another reading in the same layout is just as good.
    pub if_tied: &'static str,
    /// The lines of the header row. Only a layout that has one, or could have, keeps the text above its records.
    pub header: Option<Option<std::ops::Range<u64>>>,
}

impl Evidence {
    pub fn refusal(strength: Strength, error: Error) -> Self {
        Self::untried(Err(error), Cursor::at(0, 1), strength)
    }

    pub fn untried(layout: Result<Arc<dyn Layout>, Error>, start: Cursor, strength: Strength) -> Self {
        let (records, if_tied) = (Vec::new(), "these lines can be read in two ways");
        Self {
            layout,
            start,
            strength,
            records,
            horizon: None,
            is_unfinished: false,
            breakdown: None,
            if_tied,
            header: None,
        }
    }

    /// Reads the sample from `start` on.
    pub fn of_trial(layout: impl Layout + 'static, sample: &Sample, start: Cursor, strength: Strength) -> Self {
        let (layout, decoder) = (Arc::new(layout), sample.decoder);
        let mut evidence = Self::untried(Ok(layout.clone()), start, strength);
        let (mut window, mut cursor, mut cut) = (sample.window(), start, Cut::at(start.line));
        let mut framer = Arc::clone(&layout).framer();
        while evidence.records.len() < TRIED_RECORDS {
            let before = cursor.offset;
            let step = framer.step(&mut Scan { window: &mut window, cursor: &mut cursor, decoder }, &mut cut);
            if let Some(frame) = cut.frames.pop() {
                let (start, lines) = (before.max(frame.span.start.min(cursor.offset)), cut.next_line - frame.span.line);
                let tried = Tried { start, end: cursor.offset, lines, ..Tried::default() };
                evidence.records.push(judge(tried, &frame.content, cut.text(&frame, &window), &cut, &*layout, decoder));
            }
            if !step.unwrap_or_else(|error| evidence.breakdown.replace(error).is_some()) {
                break;
            }
        }
        evidence.is_unfinished = cut.ran_out;
        evidence.horizon = (cut.ran_out || evidence.records.len() == TRIED_RECORDS).then_some(cursor.offset);
        evidence
    }

    pub fn puzzles(&self) -> impl Iterator<Item = &Tried> {
        self.records.iter().filter(|record| record.side > 0)
    }

    pub fn has_puzzles(&self) -> bool {
        self.puzzles().next().is_some()
    }

    /// Itself, unless the trial found nothing at all.
    pub fn if_any(self) -> Option<Self> {
        (!self.records.is_empty() || self.is_unfinished).then_some(self)
    }

    pub fn describe(&self) -> String {
        let puzzles = self.puzzles().count();
        format!("{puzzles} readable and {} unreadable among the first records", self.records.len() - puzzles)
    }

    /// Larger is better. Each part counts only where those before it are equal.
    fn merit(&self, horizon: usize) -> impl Ord + use<> {
        let seen = || self.records.iter().filter(|record| record.end <= horizon);
        let puzzles = || seen().filter(|record| record.side > 0);
        let cells: usize = puzzles().map(|record| record.cells).sum();
        let repeats: usize = puzzles().map(|record| record.repeats).sum();
        let lines: u64 = puzzles().map(|record| record.lines).sum();
        let faults = seen().count() - puzzles().count();
        let has_say = !self.records.is_empty() || self.layout.is_err();
        (
            self.strength,
            cells,
            Reverse(repeats),
            lines,
            self.has_puzzles(),
            has_say,
            self.breakdown.is_none(),
            Reverse(faults),
        )
    }
}

fn judge(mut tried: Tried, content: &Content, text: &[u8], cut: &Cut, layout: &dyn Layout, decoder: &Decoder) -> Tried {
    let (mut grid, mut tokens) = ([0; 81], Vec::new());
    let plain = match content {
        Content::Fault(_) => return tried,
        Content::Omen(_) => return Tried { side: 1, cells: UNLIKELY, ..tried },
        Content::Grid(index) => Some(&cut.grids[*index]),
        Content::Unread | Content::Gathered => layout.read_plain(text, &mut grid).then_some(&grid),
    };
    if let Some(grid) = plain.filter(|_| decoder.allows_plain()) {
        tried.repeats = rows_with_repeats(grid, 9);
        tried.note(grid, 9, true);
    } else if let Ok(parts) = layout.locate(text, decoder, &mut tokens) {
        if parts.has_rules {
            tried.note(&[0; 81], 9, true);
        } else if let Some(size) = decoder.size_of(&tokens) {
            tried.weigh(&tokens, size, parts.regions.is_some() || decoder.shape(size.side).is_ok());
        }
    }
    tried
}

/// Sorts the best first; among equals the order is kept. Returns the place of a rival that is as good as the best
/// but finds other puzzles.
pub fn rank<Name>(candidates: &mut [(Name, Evidence)]) -> Option<usize> {
    let horizons =
        candidates.iter().filter(|(_, it)| it.puzzles().any(Tried::is_likely)).filter_map(|(_, it)| it.horizon);
    let horizon = horizons.min().unwrap_or(usize::MAX);
    candidates.sort_by_cached_key(|(_, evidence)| Reverse(evidence.merit(horizon)));
    let found = |it: &Evidence| Vec::from_iter(it.puzzles().filter(|it| it.end <= horizon).map(|it| it.digest));
    let best = candidates.first().map(|(_, best)| best).filter(|best| best.strength == Strength::Resembles)?;
    candidates.iter().position(|(_, other)| other.merit(horizon) == best.merit(horizon) && found(other) != found(best))
}
