//! JSON documents of any length: values that fit a window are searched whole, and larger ones are stepped into.

use super::columns::Table;
use super::find::{self, Kind, Place};
use super::scan::{self, Flaw, MAX_DEPTH, children};
use crate::text::cut::{Content, Cut};
use crate::text::decoder::Decoder;
use crate::text::faults::fault;
use crate::text::layout::Framer;
use crate::text::lines;
use crate::text::normalise::{range_in, without_wrapper};
use crate::text::window::{BOM, Cursor, MAX_LINE_BYTES, Span, Window, count_line_ends};
use lanedoku_core::{Error, ErrorKind};
use std::{collections::VecDeque, ops::Range};

const WINDOW: usize = 1 << 20;
/// A table by columns must be held whole, and a longer one is read as a list of puzzles.
const MAX_TABLE_BYTES: usize = 1 << 30;
/// How many items without a puzzle may come before a long list's first.
const MAX_BARREN: usize = 4096;
const AROUND: &str = "JSON around the records";

#[derive(Clone, Default)]
pub struct Document {
    /// The containers that were too large to search whole, outermost first.
    open: Vec<Container>,
    found: VecDeque<Pending>,
    has_records: bool,
    has_warned: bool,
}

#[derive(Clone)]
struct Container {
    closer: u8,
    place: Place,
    /// Whether a child came last, so that a comma or the closer is due.
    after_child: bool,
    /// The lines of items that hold no puzzle, until one does.
    barren: Option<Vec<u64>>,
}

#[derive(Clone)]
enum Pending {
    Record(Range<usize>, Option<Error>),
    /// An item that was passed before its list turned out to hold puzzles.
    Barren(u64),
    /// The object, and where its last row was.
    Table(Table, Range<usize>, Option<Cursor>),
    /// The end of the value that they were all found in.
    End(usize),
}

/// The end of the value at `cursor`, or `None` if it is longer than `most` bytes or than a partial window.
fn value_end(window: &mut Window, cursor: Cursor, most: usize) -> Result<Option<usize>, Error> {
    let start = cursor.offset;
    loop {
        let stop = if window.eager { window.available().min(start + most) } else { window.fill_to(start + most) };
        let text = window.bytes(start..stop);
        let result = scan::value_end(text, 0, 0);
        match result {
            // A number may go on in the next read.
            Ok(length) if length < text.len() || scan::is_container(text) || scan::is_string(text) => {
                return Ok(Some(start + length));
            }
            Err(broken) if broken.flaw != Flaw::CutOff && broken.at + 9 < text.len() => {}
            _ if text.len() == most => return Ok(None),
            Err(broken) if broken.flaw != Flaw::CutOff && text[broken.at..].contains(&b'\n') => {}
            _ if window.is_partial => return Ok(None),
            _ if window.fill_to(stop + 1) > stop => continue,
            _ => {}
        }
        let line = |at: usize| cursor.line + count_line_ends(window.bytes(start..start + at));
        return result.map(|_| Some(stop)).map_err(|broken| Error::from(broken.flaw).at_line(line(broken.at)));
    }
}

/// Passes some white space, and returns the byte that it stopped at.
fn skip_space(window: &mut Window, cursor: &mut Cursor) -> Option<u8> {
    let mut at = cursor.offset;
    let next = loop {
        let is_in_crlf = |window: &Window, byte: u8| byte == b'\n' && window.bytes(at - 1..at) == b"\r";
        match window.byte(at) {
            Some(byte) if byte.is_ascii_whitespace() && (at - cursor.offset < WINDOW || is_in_crlf(window, byte)) => {
                at += 1
            }
            Some(0xef) if window.fill_to(at + 3) == at + 3 && window.bytes(at..at + 3) == BOM => at += BOM.len(),
            next => break next,
        }
    };
    window.advance(cursor, at);
    next
}

/// Passes what may stand between documents: a comment, the end of a statement, or the start of one.
fn pass_between(window: &mut Window, cursor: &mut Cursor, next: u8, decoder: &Decoder) -> bool {
    let (end, _) = match next {
        b';' | 0x1a => (cursor.offset + 1, true),
        b'#' | b'/' | b'`' | b'a'..=b'z' | b'A'..=b'Z' => {
            window.reach(cursor.offset, 1, cursor.offset + WINDOW, |_| true)
        }
        _ => return false,
    };
    let line = window.bytes(cursor.offset..end).trim_ascii_end();
    let rest = without_wrapper(line).trim_ascii_start();
    let length = match next {
        b';' | 0x1a => 1,
        _ if lines::is_comment(line, &decoder.options) => line.len(),
        _ if scan::is_container(rest) => range_in(line, rest).start,
        _ => 0,
    };
    window.advance(cursor, cursor.offset + length);
    length > 0
}

impl Framer for Document {
    fn step(
        &mut self,
        window: &mut Window,
        cursor: &mut Cursor,
        decoder: &Decoder,
        cut: &mut Cut,
    ) -> Result<bool, Error> {
        if let Some(pending) = self.found.pop_front() {
            self.hand_out(pending, window, cursor, cut);
            return Ok(true);
        }
        let is_line_start = cursor.offset == 0 || cut.next_line > cursor.line;
        let before = cursor.offset;
        let Some(next) = skip_space(window, cursor) else {
            cut.ran_out = window.is_partial;
            cut.skip(cursor.line - u64::from(cursor.offset > before || is_line_start), AROUND);
            let is_whole = self.open.is_empty() || window.is_partial;
            return if is_whole { Ok(false) } else { Err(Error::from(Flaw::CutOff).at_line(cursor.line)) };
        };
        let place = match self.open.last_mut() {
            _ if next.is_ascii_whitespace() => return Ok(true),
            None if pass_between(window, cursor, next, decoder) => return Ok(true),
            None => Place::top(false, decoder),
            Some(container) if next == container.closer || container.after_child => {
                container.after_child = false;
                if next == container.closer {
                    self.open.pop();
                } else if next != b',' {
                    return Err(Error::from(Flaw::Expected("`,`")).at_line(cursor.line));
                }
                window.advance(cursor, cursor.offset + 1);
                return Ok(true);
            }
            Some(container) => {
                container.after_child = true;
                let Some(key) = (if container.closer == b'}' { read_key(window, cursor)? } else { Some(Vec::new()) })
                else {
                    cut.ran_out = true;
                    return Ok(false);
                };
                container.place.inside(&key, decoder)
            }
        };
        self.read_value(window, cursor, place, decoder, cut)
    }
}

impl Document {
    fn hand_out(&mut self, pending: Pending, window: &Window, cursor: &mut Cursor, cut: &mut Cut) {
        match pending {
            Pending::Record(range, fault) => {
                window.advance(cursor, range.start);
                let span = Span { start: range.start, end: range.end, line: cursor.line };
                window.advance(cursor, range.end);
                cut.skip(span.line - 1, AROUND);
                cut.record(span, cursor.line, fault.map_or(Content::Unread, Content::Fault));
            }
            Pending::Barren(line) => {
                cut.skip(line - 1, AROUND);
                cut.record_gathered(b"null", line);
            }
            Pending::Table(mut table, range, last) => {
                let Some((row, offset)) = table.next_row(window.bytes(range.clone())) else { return };
                let mut place = last.unwrap_or(*cursor);
                window.advance(&mut place, range.start + offset);
                cut.skip(place.line - 1, AROUND);
                cut.record_gathered(&row, place.line);
                self.found.push_front(Pending::Table(table, range, Some(place)));
            }
            Pending::End(end) => window.advance(cursor, end),
        }
    }

    fn read_value(
        &mut self,
        window: &mut Window,
        cursor: &mut Cursor,
        place: Place,
        decoder: &Decoder,
        cut: &mut Cut,
    ) -> Result<bool, Error> {
        let (start, closer) = (cursor.offset, window.byte(cursor.offset).and_then(scan::closer));
        let Some(end) = value_end(window, *cursor, if closer.is_some() { WINDOW } else { MAX_LINE_BYTES })? else {
            return self.step_into(closer, window, cursor, place, decoder, cut);
        };
        let (value, mut found) = (window.bytes(start..end), Vec::new());
        find::find(value, place, decoder, &mut found);
        let is_item = matches!(&found[..], [only] if only.is_record());
        let is_list = match self.open.last_mut().filter(|_| place.listed) {
            Some(container) if is_item => {
                self.found.extend(container.barren.take().into_iter().flatten().map(Pending::Barren));
                true
            }
            Some(Container { barren: Some(lines), .. }) => {
                lines.extend(
                    Some(cursor.line).filter(|_| found.is_empty() && value != b"[]" && lines.len() < MAX_BARREN),
                );
                false
            }
            Some(_) => true,
            None => {
                self.has_records |= is_item && place.depth == 0;
                self.has_records && place.depth == 0
            }
        };
        if found.is_empty() && is_list {
            self.found.push_back(Pending::Record(start..end, Some(find::holds_no_puzzle())));
        } else if let Some(lines) = self.open.last_mut().and_then(|it| it.barren.as_mut()).filter(|_| !found.is_empty())
        {
            lines.clear();
        }
        for find::Found { value: part, kind } in found {
            let Range { start: from, end: to } = range_in(value, part);
            match kind {
                Kind::Record(contents) => {
                    self.found.push_back(Pending::Record(start + from..start + to, contents.err()))
                }
                Kind::Table(table) => self.found.push_back(Pending::Table(table, start + from..start + to, None)),
                Kind::Unpaired if std::mem::replace(&mut self.has_warned, true) => {}
                Kind::Unpaired => {
                    let doubt = "this solution cannot be paired with a puzzle, so it and any like it go unchecked";
                    cut.warn(cursor.line + count_line_ends(&value[..from]), fault(doubt));
                }
            }
        }
        self.found.push_back(Pending::End(end));
        Ok(true)
    }

    fn step_into(
        &mut self,
        closer: Option<u8>,
        window: &mut Window,
        cursor: &mut Cursor,
        place: Place,
        decoder: &Decoder,
        cut: &mut Cut,
    ) -> Result<bool, Error> {
        let Some(closer) = closer else {
            cut.ran_out = window.is_partial;
            let too_long = Error::new(ErrorKind::Limit, "a JSON string is longer than the limit of 16 MiB");
            return if window.is_partial { Ok(false) } else { Err(too_long.at_line(cursor.line)) };
        };
        if place.depth >= MAX_DEPTH {
            return Err(Error::from(Flaw::TooDeep).at_line(cursor.line));
        } else if let Some((table, end)) = long_table(window, *cursor, decoder).filter(|_| closer == b'}') {
            self.found.extend([Pending::Table(table, cursor.offset..end, None), Pending::End(end)]);
        } else {
            self.open.push(Container { closer, place, after_child: false, barren: Some(Vec::new()) });
            window.advance(cursor, cursor.offset + 1);
        }
        Ok(true)
    }
}

/// The table that a long object is, and its end. Only an object that starts like one is searched to its end.
fn long_table(window: &mut Window, cursor: Cursor, decoder: &Decoder) -> Option<(Table, usize)> {
    const ITEMS_OF_A_COLUMN: usize = 64;
    let (start, stop) = (cursor.offset, window.available().min(cursor.offset + WINDOW));
    let text =
        Some(window.bytes(start..stop)).filter(|text| scan::is_object(text) && !window.eager && !window.is_partial)?;
    let mut walk = scan::Walk::inside(text, 0);
    let (key, first) = (walk.next_key(text).ok()??, &text[walk.at..]);
    let is_column = children(first).take(ITEMS_OF_A_COLUMN).filter(|item| !scan::is_object(item.value)).count()
        == ITEMS_OF_A_COLUMN;
    let is_from_pandas = is_column && scan::is_object(first) || scan::unquoted(key) == b"columns";
    let most = if is_from_pandas { MAX_TABLE_BYTES } else { is_column.then_some(MAX_LINE_BYTES)? };
    let end = value_end(window, cursor, most).ok()??;
    Some((Table::of(window.bytes(start..end), decoder)?, end))
}

/// Passes `"key":`, and returns the key, unless a partial window ends first.
fn read_key(window: &mut Window, cursor: &mut Cursor) -> Result<Option<Vec<u8>>, Error> {
    let start = cursor.offset;
    let end = match window.byte(start) {
        Some(b'"' | b'\'') => value_end(window, *cursor, WINDOW)?,
        _ => (start..start + 256)
            .find(|&at| !window.byte(at).is_some_and(|byte| byte.is_ascii_alphanumeric() || byte == b'_')),
    };
    let key = end.filter(|&end| end > start).map(|end| window.bytes(start..end).to_vec());
    window.advance(cursor, end.unwrap_or(start));
    match skip_space(window, cursor) {
        Some(b':') if key.is_some() => window.advance(cursor, cursor.offset + 1),
        next if window.is_partial && (next.is_none() || end.is_none()) => return Ok(None),
        next => {
            return Err(
                Error::from(next.map_or(Flaw::CutOff, |_| Flaw::Expected("a key and `:`"))).at_line(cursor.line)
            );
        }
    }
    skip_space(window, cursor);
    Ok(key)
}
