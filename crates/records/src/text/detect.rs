//! Choosing an input's layout: each gives its evidence on one sample, which grows until the best can be trusted.

use super::cut::Cut;
use super::decoder::Decoder;
use super::evidence::{Evidence, Strength, Tried, rank};
use super::faults::{fault, no_puzzle, offering};
use super::layout::{Format, Layout};
use super::layouts::{LAYOUTS, paired::Paired};
use super::lines::{self, reason};
use super::sample::Sample;
use super::window::{CHUNK_BYTES, Cursor, Window};
use crate::options::{self, ReadOptions};
use lanedoku_core::{Error, Remedy};
use std::sync::Arc;

/// How many lines of content a sample has at first, unless a writer is waiting for its answer.
const FIRST_LINES: usize = 256;
/// How many are searched for the first puzzle.
const SEARCHED_LINES: usize = 1024;

type Candidate = (Option<options::Layout>, Evidence);

pub struct Detector {
    decoder: Decoder,
    /// Whether unreadable records have been handed out.
    is_resumed: bool,
    pub declared_count: Option<(u64, u64)>,
    /// What stands above a table.
    pub header: Vec<u8>,
    pub explanation: Vec<(&'static str, String)>,
}

pub struct Detected {
    pub format: Format,
    /// Set if no puzzle was found before this offset, so that detection must run again from there.
    pub only_until: Option<usize>,
    /// Whether it is a table even if it has no rows.
    pub may_be_empty: bool,
}

impl Detector {
    pub fn new(options: &ReadOptions) -> Self {
        let (header, explanation) = Default::default();
        Self { decoder: Decoder::new(options), is_resumed: false, declared_count: None, header, explanation }
    }

    /// Moves `cursor` to where records begin, and accounts for the lines on the way. `None` means that there are none.
    pub fn detect(
        &mut self,
        window: &mut Window,
        cursor: &mut Cursor,
        cut: &mut Cut,
    ) -> Result<Option<Detected>, Error> {
        check_options(&self.decoder.options)?;
        window.pass_late_line_feed(cursor);
        let decoder = self.decoder.clone();
        let mut wanted = if window.eager { 1 } else { FIRST_LINES };
        loop {
            let mut sample = Sample::take(window, *cursor, wanted, &decoder);
            sample.is_resumed = self.is_resumed;
            let is_full = sample.text.len() >= CHUNK_BYTES;
            if let Some(last) =
                sample.lines().last().filter(|last| is_full && sample.content.is_empty() && last.start > 0)
            {
                cut.skip(last.line - 1, "comment or empty");
                *cursor = Cursor::at(cursor.offset + last.start, last.line);
                window.forget_before(cursor.offset);
                continue;
            }
            let mut candidates = gather(&sample);
            let rival = rank(&mut candidates);
            let is_unfinished = candidates.iter().any(|(_, evidence)| evidence.is_unfinished);
            let can_grow = !sample.is_whole && !is_full && (wanted < SEARCHED_LINES || is_unfinished && !window.eager);
            if can_grow && !is_decided(&candidates, window.eager) {
                wanted = if window.eager { wanted + 1 } else { 4 * wanted };
                continue;
            } else if let Some(rival) = rival {
                return Err(close_call(&candidates[0], &candidates[rival]));
            } else if candidates
                .iter()
                .all(|(_, it)| it.records.is_empty() && it.layout.is_ok() && it.strength == Strength::Resembles)
            {
                return nothing_found(&sample, cut);
            }
            self.explanation = explain(&candidates);
            let best = candidates.swap_remove(0).1;
            return self.commit(best, &sample, cursor, cut).map(Some);
        }
    }

    fn commit(
        &mut self,
        best: Evidence,
        sample: &Sample,
        cursor: &mut Cursor,
        cut: &mut Cut,
    ) -> Result<Detected, Error> {
        let (layout, options) = (best.layout.clone()?, &self.decoder.options);
        let has_columns = layout.roles().is_some() || layout.written_as().1.is_some();
        if !has_columns && (options.column.is_some() || options.regions_column.is_some()) {
            let setting = if options.column.is_some() { "column" } else { "regions_column" };
            let error = Error::bad_argument("this layout has no columns").at_line(best.start.line);
            return Err(error.with_remedy(Remedy::new("leave out {}", setting)));
        }
        let layout = Paired::if_shown(layout, &best, sample);
        if !sample.is_resumed {
            self.declared_count = declared_count(sample, &best);
        }
        self.pass_lines_above(&best, sample, cut);
        let is_provisional =
            best.strength == Strength::Resembles && !best.has_puzzles() && !matches!(best.header, Some(Some(_)));
        self.is_resumed = is_provisional;
        let base = std::mem::replace(cursor, Cursor::at(cursor.offset + best.start.offset, best.start.line)).offset;
        let first_end = sample.text[best.start.offset..].iter().find(|byte| b"\r\n".contains(byte));
        let is_crlf = self.header.ends_with(b"\r\n") || first_end == Some(&b'\r');
        let is_empty_list =
            sample.is_whole && sample.opening().0.iter().filter(|it| !it.is_ascii_whitespace()).eq(b"[]");
        let last_end = best.records.last().map_or(sample.text.len(), |record| record.end);

        Ok(Detected {
            format: Format { layout, decoder: self.decoder.clone(), line_end: if is_crlf { b"\r\n" } else { b"\n" } },
            may_be_empty: !self.header.is_empty() && matches!(best.header, Some(Some(_))) || is_empty_list,
            only_until: is_provisional.then_some(base + last_end),
        })
    }

    /// Accounts for the lines before the framer's start, and keeps those that belong above a table.
    fn pass_lines_above(&mut self, best: &Evidence, sample: &Sample, cut: &mut Cut) {
        let mut window = sample.window();
        for span in sample.lines().take_while(|span| span.line < best.start.line) {
            let why = match lines::why_skipped(sample.bytes(span), &self.decoder.options) {
                _ if best.header.iter().flatten().any(|header| header.contains(&span.line)) => reason::HEADER,
                _ if self.declared_count.is_some_and(|(line, _)| line == span.line) => reason::COUNT,
                why => why,
            };
            cut.skip(span.line, why);
            if why != reason::EMPTY && why != reason::COUNT && best.header.is_some() && !sample.is_resumed {
                self.header.extend(sample.bytes(span).iter().chain(window.line_end_of(span)));
            }
        }
    }
}

fn check_options(options: &ReadOptions) -> Result<(), Error> {
    let count = options.symbols.as_ref().and_then(|symbols| symbols.alphabet()).map(<[u8]>::len);
    match options.shape.as_ref().map(|shape| shape.side()).zip(count) {
        Some((side, count)) if side != count && !options.mixed => {
            let error = Error::bad_argument(format!("there are {count} symbols, but the side is {side}"));
            Err(error.with_remedy(Remedy::new("correct {}", "symbols")))
        }
        _ => Ok(()),
    }
}

fn gather(sample: &Sample) -> Vec<Candidate> {
    let stated = sample.decoder.options.layout;
    let asked = LAYOUTS.iter().filter(|(name, _)| stated.is_none() || name.is_none() || *name == stated);
    let mut candidates = Vec::<Candidate>::new();
    for &(name, evidence) in asked.filter(|_| !sample.content.is_empty()) {
        if candidates.iter().all(|(_, it)| it.strength == Strength::Resembles) {
            candidates.extend(evidence(sample).into_iter().map(|evidence| (name, evidence)));
        }
    }
    candidates
}

/// Whether more text is unlikely to change the winner, or must not be waited for.
fn is_decided(ranked: &[Candidate], is_awaited: bool) -> bool {
    let Some((_, best)) = ranked.first() else { return false };
    let mut pending =
        ranked.iter().filter(|(_, it)| it.is_unfinished && !it.has_puzzles()).filter_map(|(_, it)| it.horizon);
    match best.puzzles().find(|puzzle| puzzle.is_likely()) {
        _ if best.strength > Strength::Resembles => true,
        Some(first) => is_awaited || pending.all(|start| start > first.start),
        None => is_awaited && best.layout.is_ok() && !best.records.is_empty() && pending.next().is_none(),
    }
}

fn close_call((name, best): &Candidate, (other_name, other): &Candidate) -> Error {
    let describe = |evidence: &Evidence| evidence.layout.as_ref().map_or("something else".into(), |it| it.describe());
    let error = match (name, other_name) {
        (Some(name), Some(other_name)) if name != other_name => {
            let error = fault(format!("these lines could be {}, or {}", describe(best), describe(other)));
            offering(error, "layout", [name, other_name].map(|&name| name_of(name)))
        }
        _ => fault(best.if_tied),
    };
    error.at_line(best.start.line)
}

fn name_of(layout: options::Layout) -> &'static str {
    options::Layout::NAMES.iter().find(|name| name.parse() == Ok(layout)).expect("every layout has a name")
}

fn nothing_found(sample: &Sample, cut: &mut Cut) -> Result<Option<Detected>, Error> {
    let options = &sample.decoder.options;
    let texts = Vec::from_iter(sample.lines().map(|span| sample.bytes(span)).filter(|text| !lines::is_empty_row(text)));
    let is_hidden = |text: &&[u8]| lines::is_comment(text, options) && lines::is_attempt(text);
    let is_idle =
        |text: &&[u8]| lines::is_comment(text, options) && !is_hidden(text) || lines::declared_count(text) == Some(0);
    if sample.is_resumed || texts.iter().all(is_idle) {
        sample.lines().for_each(|span| cut.skip(span.line, lines::why_skipped(sample.bytes(span), options)));
        return Ok(None);
    }
    let remedy =
        texts.iter().any(is_hidden).then(|| Remedy::new("to read lines that begin with #, give {}", "no_comments"));
    Err(remedy.into_iter().fold(no_puzzle(), Error::with_remedy))
}

/// A number is the count of records if it is the only one above them.
fn declared_count(sample: &Sample, best: &Evidence) -> Option<(u64, u64)> {
    let first = best.records.first().copied().unwrap_or(Tried::at(best.start.offset));
    let above = sample.content.iter().take_while(|span| span.end < first.start);
    let counts =
        Vec::from_iter(above.filter_map(|&span| Some((span.line, lines::declared_count(sample.bytes(span))?))));
    // Above a grid, it may also be its side, its box size or its place in a series.
    let side = if first.side > 0 { first.side as u64 } else { 9 };
    let is_size = |count: u64| first.lines > 1 && (count <= 1 || [count, count.saturating_mul(count)].contains(&side));
    counts.first().copied().filter(|&(_, count)| counts.len() == 1 && !is_size(count))
}

fn explain(ranked: &[Candidate]) -> Vec<(&'static str, String)> {
    let layout = |evidence: &Evidence| evidence.layout.as_ref().ok().map(Arc::as_ref).map(Layout::describe);
    let mut findings = ranked.iter().filter_map(|(_, evidence)| {
        let why =
            if evidence.strength == Strength::Parses { "the text has that syntax".into() } else { evidence.describe() };
        Some(format!("{} ({why})", layout(evidence)?))
    });
    let chosen = findings.next().map(|finding| ("layout", finding));
    chosen.into_iter().chain(findings.take(2).map(|finding| ("passed over", finding))).collect()
}
