//! Cutting a text of lines into chunks by offset. Looking at every byte would hold up the one thread that cuts, so the
//! workers survey the stretches of a mapped file ahead of it.

use super::layout::Layout;
use super::window::{Window, count_line_ends};
use crate::mapping::MappedBytes;
use memchr::memchr2;
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

/// The most stretches that are surveyed ahead, which bounds the memory that they keep resident.
const FURTHEST_AHEAD: usize = 512;

/// Whole lines, and what must be known of them to hand them out unread.
#[derive(Clone, Copy, Default)]
pub struct Stretch {
    start: usize,
    pub end: usize,
    pub lines: u64,
    /// Whether no record goes on beyond its line.
    pub is_by_line: bool,
}

impl Stretch {
    fn of(text: &[u8], start: usize, layout: &dyn Layout) -> Self {
        let is_open = text.last().is_some_and(|last| !b"\n\r".contains(last));
        let lines = count_line_ends(text) + u64::from(is_open);
        Self { start, end: start + text.len(), lines, is_by_line: !text.is_empty() && layout.is_by_line(text) }
    }
}

/// The work of surveying one stretch, which falls to whoever asks first.
pub struct Survey {
    text: MappedBytes,
    layout: Arc<dyn Layout>,
    /// It has the lines that start from the first offset up to the second.
    marks: [usize; 2],
    found: OnceLock<Stretch>,
}

impl Survey {
    pub fn run(&self) -> Stretch {
        *self.found.get_or_init(|| {
            let (text, [from, to]) = (self.text.bytes(), self.marks);
            // A longer line is left to the reader, which knows the limit.
            let [Some(start), Some(end)] = self.marks.map(|mark| line_start(text, mark, to - from)) else {
                return Stretch::default();
            };
            Stretch::of(&text[start..end], start, &*self.layout)
        })
    }
}

/// Where the first line from `mark` on starts, or the text ends, if that is within `reach`.
fn line_start(text: &[u8], mark: usize, reach: usize) -> Option<usize> {
    let near = text.get(mark - 1..text.len().min(mark + reach)).unwrap_or_default();
    match memchr2(b'\n', b'\r', near).map(|at| mark + at) {
        Some(after) => Some(after + usize::from(text[after - 1..].starts_with(b"\r\n"))),
        None => (text.len() <= mark + reach).then_some(text.len()),
    }
}

/// Each stretch ends with the line that reaches the next multiple of one length from the first record. So lines of
/// one length come in equal numbers, whatever their line ends and whatever stands above them.
pub struct Stretches {
    first: usize,
    length: usize,
    ahead: VecDeque<Arc<Survey>>,
    /// How many surveys are kept ahead. It grows until the workers finish them in time.
    lead: usize,
}

impl Stretches {
    pub fn new(first: usize, length: usize) -> Self {
        Self { first, length, ahead: VecDeque::new(), lead: 1 }
    }

    /// The stretch from `start`, where a line begins. No line of it starts at `limit` or later.
    pub fn at(&mut self, start: usize, limit: usize, window: &mut Window, layout: &dyn Layout) -> Stretch {
        let mark = self.mark_after(start).min(limit);
        // A survey that ran now would bring back pages that were released.
        while let Some(passed) = self.ahead.pop_front_if(|survey| survey.marks[1] < mark) {
            _ = passed.found.set(Stretch::default());
        }
        let survey = self.ahead.pop_front_if(|survey| survey.marks[1] == mark);
        if survey.as_ref().is_some_and(|survey| survey.found.get().is_none()) {
            self.lead = FURTHEST_AHEAD.min(self.lead + 1);
        }
        survey.map(|survey| survey.run()).filter(|found| found.start == start && found.lines > 0).unwrap_or_else(|| {
            let end = window.line_start_from(start, mark);
            Stretch::of(window.bytes(start..end), start, layout)
        })
    }

    /// The surveys that fall to the worker of the stretch that ends at `end`.
    pub fn plan(&mut self, end: usize, window: &Window, layout: &Arc<dyn Layout>) -> Vec<Arc<Survey>> {
        let planned = self.ahead.len();
        while self.ahead.len() < self.lead
            && let Some(text) = window.whole_mapping()
        {
            let from = self.ahead.back().map_or(self.mark_after(end) - self.length, |last| last.marks[1]);
            if from == 0 || from >= text.bytes().len() {
                break;
            }
            let (layout, marks) = (Arc::clone(layout), [from, from + self.length]);
            self.ahead.push_back(Arc::new(Survey { text, layout, marks, found: OnceLock::new() }));
        }
        self.ahead.range(planned..).cloned().collect()
    }

    fn mark_after(&self, offset: usize) -> usize {
        self.first + (offset.saturating_sub(self.first) + 1).next_multiple_of(self.length)
    }
}
