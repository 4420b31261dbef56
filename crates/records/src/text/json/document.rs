//! JSON documents of any length, which are stepped into until a list of records is reached.

use super::columns::Columns;
use super::holds::{Holds, SURVEYED_MEMBERS, as_grid, has_puzzles, is_keyed_list, is_puzzle_key};
use super::plain::grid_in;
use super::scan::{self, Flaw, MAX_DEPTH, Walk, children, is_container, is_object};
use crate::roles::{Role, rules};
use crate::text::cut::{Content, Cut};
use crate::text::decoder::Decoder;
use crate::text::faults::{copied, fault, give};
use crate::text::layout::{Framer, Scan};
use crate::text::lines;
use crate::text::normalise::{range_in, without_wrapper};
use crate::text::plain::could_be_map;
use crate::text::regions::is_region_map;
use crate::text::window::{BOM, Cursor, MAX_LINE_BYTES, Span, count_line_ends};
use lanedoku_core::{Error, ErrorKind};

/// A longer value is no record, unless it is in a list of them.
const WINDOW: usize = 1 << 20;
/// A table by columns must be held whole.
const MAX_TABLE_BYTES: usize = 1 << 30;
const AROUND: &str = "JSON around the records";

#[derive(Clone, Default)]
pub struct Document {
    /// Outermost first.
    open: Vec<Container>,
    /// A table that starts at the cursor, its length, and where its last row was.
    table: Option<(Columns, usize, Cursor)>,
    /// Whether a value outside any container was a record, so that all of them are.
    is_list: bool,
}

#[derive(Clone)]
struct Container {
    walk: Walk,
    /// Whether every child is a record.
    is_list: bool,
    /// Whether an item was passed over, which no record may follow.
    has_gap: bool,
    /// Whether it is under the key that a flag states, and whether under one for solutions.
    is_stated: bool,
    is_answers: bool,
}

/// What `read` makes of the text at the cursor, once enough has arrived. `None` if that is more than `most` bytes, or
/// than a partial window has.
fn parsed<T>(
    text: &mut Scan,
    most: usize,
    mut read: impl FnMut(&[u8]) -> Result<(T, usize), Flaw>,
) -> Result<Option<(T, usize)>, Error> {
    let (Scan { window, cursor, .. }, mut wanted) = (text, WINDOW.min(most));
    loop {
        let end = cursor.offset + wanted;
        let stop = if window.eager { window.available().min(end) } else { window.fill_to(end) };
        let bytes = window.bytes(cursor.offset..stop);
        let (result, length) = (read(bytes), bytes.len());
        let (is_final, at) = match result {
            // A number may go on in the next read.
            Ok((_, end)) => (end < length || !bytes.last().is_some_and(u8::is_ascii_alphanumeric), end),
            Err(Flaw::Expected(_, at)) => (at + 9 < length || bytes[at..].contains(&b'\n'), at),
            Err(flaw) => (flaw == Flaw::TooDeep, length),
        };
        let line = if result.is_err() { cursor.line + count_line_ends(&bytes[..at]) } else { 0 };
        if !is_final && (length == most || window.is_partial && length < wanted) {
            return Ok(None);
        } else if is_final || window.fill_to(stop + 1) == stop {
            return result.map(Some).map_err(|flaw| Error::from(flaw).at_line(line));
        } else if length == wanted {
            wanted = most.min(8 * wanted);
        }
    }
}

fn value_length(text: &mut Scan, most: usize) -> Result<Option<usize>, Error> {
    Ok(parsed(text, most, |bytes| Ok(((), scan::value_end(bytes, 0, 0)?)))?.map(|((), length)| length))
}

/// How much of what may stand between documents comes next: space, a comment, or the start or end of a statement.
fn between(Scan { window, cursor, decoder }: &mut Scan) -> Option<usize> {
    let start = cursor.offset;
    match window.byte(start)? {
        b'\r' if !window.eager && window.byte(start + 1) == Some(b'\n') => return Some(2),
        b';' | 0x1a | b' ' | b'\t' | b'\r' | b'\n' => return Some(1),
        b'#' | b'/' | b'`' | b'a'..=b'z' | b'A'..=b'Z' | 0xef => {}
        _ => return Some(0),
    }
    let (end, _) = window.reach(start, 1, start + WINDOW, |_| true);
    let line = window.bytes(start..end).trim_ascii_end();
    let rest = without_wrapper(line).trim_ascii_start();
    Some(match line {
        _ if line.starts_with(BOM) => BOM.len(),
        _ if lines::is_comment(line, &decoder.options) => line.len(),
        _ if is_container(rest) => range_in(line, rest).start,
        _ => 0,
    })
}

impl Framer for Document {
    fn step(&mut self, text: &mut Scan, cut: &mut Cut) -> Result<bool, Error> {
        if let Some((table, length, place)) = &mut self.table {
            let start = text.cursor.offset;
            match table.next_row(text.window.bytes(start..start + *length)) {
                Some((row, offset)) => {
                    text.window.advance(place, start + offset);
                    cut.skip(place.line - 1, AROUND);
                    cut.record_gathered(&row, place.line, place.line);
                }
                None => {
                    text.window.advance(text.cursor, start + *length);
                    self.table = None;
                }
            }
            return Ok(true);
        }
        let (key, length) = match self.open.last_mut() {
            None => match between(text) {
                Some(length) => ((length == 0).then(Vec::new), length),
                None => {
                    cut.ran_out = text.window.is_partial;
                    cut.skip(text.cursor.line - 1, AROUND);
                    return Ok(false);
                }
            },
            Some(container) => {
                let next = |bytes: &[u8]| {
                    let mut walk = container.walk;
                    let key = walk.next_key(bytes)?.map(<[u8]>::to_vec);
                    let length = std::mem::take(&mut walk.at);
                    if key.is_some() && length == bytes.len() { Err(Flaw::CutOff) } else { Ok(((key, walk), length)) }
                };
                let Some(((key, walk), length)) = parsed(text, MAX_LINE_BYTES, next)? else {
                    return too_long(text, cut);
                };
                container.walk = walk;
                self.open.truncate(self.open.len() - usize::from(key.is_none()));
                (key, length)
            }
        };
        text.window.advance(text.cursor, text.cursor.offset + length);
        key.map_or(Ok(true), |key| {
            self.value(&scan::name(&key), text, cut)
                .map_err(|it| if it.line().is_some() { it } else { it.at_line(text.cursor.line) })
        })
    }
}

fn too_long(text: &Scan, cut: &mut Cut) -> Result<bool, Error> {
    cut.ran_out = text.window.is_partial;
    let error = Error::new(ErrorKind::Limit, "a JSON record or string is longer than the limit of 16 MiB");
    if cut.ran_out { Ok(false) } else { Err(error.at_line(text.cursor.line)) }
}

impl Document {
    /// Passes the value at the cursor, or steps into it.
    fn value(&mut self, key: &[u8], text: &mut Scan, cut: &mut Cut) -> Result<bool, Error> {
        let (start, decoder, depth) = (text.cursor.offset, text.decoder, self.open.len());
        let is_list = self.open.last().is_some_and(|outer| outer.is_list);
        let can_open = !is_list && matches!(text.window.byte(start), Some(b'[' | b'{' | b'('));
        // A broken container is stepped into, so that the records before the break are read.
        let mut length = value_length(text, if can_open { WINDOW } else { MAX_LINE_BYTES })
            .or_else(|it| if can_open { Ok(None) } else { Err(it) })?;
        let stop = text.window.available().min(start + WINDOW);
        if length.is_none() && !can_open {
            return too_long(text, cut);
        } else if length.is_none() && !text.window.is_partial && has_long_column(text.window.bytes(start..stop)) {
            length = value_length(text, MAX_TABLE_BYTES).unwrap_or(None);
        }
        let value = text.window.bytes(start..length.map_or(stop, |length| start + length));
        if length.is_some() && is_puzzle_key(key, decoder) && !has_puzzles(value, depth, decoder) {
            let (row, line) = ([b"{\"puzzle\":\"", key, b"\",\"value\":", value, b"}"].concat(), text.cursor.line);
            text.window.advance(text.cursor, start + value.len());
            cut.skip(line - 1, AROUND);
            cut.record_gathered(&row, line, text.cursor.line);
            return Ok(true);
        }
        let is_item = depth > 0 && key.is_empty();
        let holds = match length {
            _ if is_list => Holds::Puzzle,
            _ if depth == 0 && decoder.options.puzzles_optional && is_list_of_words(value, decoder) => Holds::Records,
            Some(..=WINDOW) => Holds::of(value, is_item, depth, decoder),
            _ if can_open => Holds::Records,
            _ => Holds::Nothing,
        };
        let inherits = |test: fn(&Container) -> bool| self.open.last().is_some_and(test);
        let stated = decoder.options.column.as_ref().map(ToString::to_string);
        let is_stated =
            || inherits(|it| it.is_stated) || stated.as_ref().is_none_or(|it| it.as_bytes().eq_ignore_ascii_case(key));
        let is_answers = || inherits(|it| it.is_answers) || stated.is_none() && Role::of(key).is_solution();
        if holds == Holds::Records {
            let (is_stated, is_answers) = (is_stated(), is_answers());
            self.table = length.and_then(|length| Some((Columns::of(value, decoder)?, length, *text.cursor)));
            if self.table.is_none() {
                self.open.push(Container::of(value, is_stated, is_answers, depth, decoder)?);
                text.window.advance(text.cursor, start + 1);
            }
            return Ok(true);
        }
        let is_record = is_list
            || holds.is_record() && (is_stated() || as_grid(value, decoder).is_none())
            || depth == 0 && self.is_list;
        let may_be_map = !is_list && grid_in(value, decoder).is_none_or(|grid| could_be_map(&grid));
        if may_be_map && is_region_map(scan::text(value), 9) && !decoder.is_stated_map(scan::text(value)) {
            return Err(fault("a region map stands beside the puzzles").with_remedy(give("regions")));
        } else if holds == Holds::Answer && is_answers() {
            return Err(unpaired());
        } else if is_record && inherits(|it| it.has_gap) {
            return Err(fault(
                "the list holds no puzzle in its first MiB, but does here; remove the items before this one",
            ));
        } else if !is_record {
            rules::require_known(&copied(key), scan::text(value), None, decoder.options.rules)?;
        }
        let span = Span { start, end: start + value.len(), line: text.cursor.line };
        if let Some(outer) = self.open.last_mut() {
            outer.has_gap |= is_item && holds == Holds::Nothing && value != b"[]";
        }
        self.is_list |= is_record && depth == 0;
        text.window.advance(text.cursor, span.end);
        if is_record {
            cut.skip(span.line - 1, AROUND);
            cut.record(span, text.cursor.line, Content::Unread);
        }
        Ok(true)
    }
}

impl Container {
    /// `value` may be only the start of it.
    fn of(value: &[u8], is_stated: bool, is_answers: bool, depth: usize, decoder: &Decoder) -> Result<Self, Error> {
        if depth >= MAX_DEPTH {
            return Err(Flaw::TooDeep.into());
        }
        let can_list = !is_object(value) || is_keyed_list(value, false, decoder);
        let mut items = children(value)
            .take_while(|_| can_list)
            .map(|it| (it.value, Holds::of(it.value, true, depth + 1, decoder)));
        let first = items.find(|(_, holds)| *holds != Holds::Nothing);
        if is_answers && matches!(first, Some((_, Holds::Answer))) {
            return Err(unpaired());
        }
        let is_list = first
            .is_some_and(|(item, holds)| holds.is_record() && (is_stated || as_grid(item, decoder).is_none()))
            || depth == 0 && decoder.options.puzzles_optional && is_list_of_words(value, decoder);
        let mut walk = Walk::inside(value, 0);
        walk.at = 0;
        Ok(Self { walk, is_list, has_gap: false, is_stated, is_answers })
    }
}

/// A model may have given no grid in any of its replies.
fn is_list_of_words(value: &[u8], decoder: &Decoder) -> bool {
    value.starts_with(b"[")
        && children(value).all(|item| Holds::of(item.value, true, 1, decoder) == Holds::Nothing)
        && as_grid(value, decoder).is_none()
}

fn unpaired() -> Error {
    fault("these solutions cannot be paired with puzzles one for one")
        .with_remedy(lanedoku_core::Remedy::new("to read one key alone, name it with {}", "column"))
}

/// Whether the start of a long object has a long list that is not one of objects, as a table by columns does.
fn has_long_column(start: &[u8]) -> bool {
    let is_column = |list: &[u8]| {
        children(list).take(SURVEYED_MEMBERS).filter(|it| !is_object(it.value)).count() == SURVEYED_MEMBERS
    };
    let Some(mut walk) = is_object(start).then(|| Walk::inside(start, 0)) else { return false };
    while let Ok(Some(_)) = walk.next_key(start) {
        match scan::value_end(start, walk.at, 0) {
            _ if is_column(&start[walk.at..]) => return true,
            Ok(end) => walk.at = end,
            Err(_) => break,
        }
    }
    false
}
