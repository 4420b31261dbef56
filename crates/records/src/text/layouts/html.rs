//! HTML, with a table for each grid.

use crate::text::cut::{Content, Cut};
use crate::text::decoder::Decoder;
use crate::text::evidence::{Evidence, Strength};
use crate::text::faults::{excerpt, fault};
use crate::text::layout::{Framer, Layout, Parts};
use crate::text::normalise::{Token, Value, field_token};
use crate::text::sample::Sample;
use crate::text::window::{CHUNK_BYTES, Cursor, Span, Window};
use crate::text::{cells, rows::style::counts_up};
use lanedoku_core::{Error, Shape};
use std::sync::Arc;

const MARKUP: &str = "markup around the grids";

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let is_page = sample.opening().0.starts_with(b"<");
    let has_table = find_tag(&sample.text, b"table").is_some();
    let strength = if is_page && has_table { Strength::Parses } else { Strength::Resembles };
    let mut evidence = (has_table || is_page).then(|| Evidence::of_trial(Html, sample, sample.start, strength));
    // A page may have a long head.
    evidence.iter_mut().for_each(|it| it.is_unfinished |= is_page && !sample.is_whole && it.records.is_empty());
    Vec::from_iter(evidence.and_then(Evidence::if_any))
}

fn is_tag(text: &[u8], name: &[u8]) -> bool {
    text.get(1..=name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name))
        && !text.get(name.len() + 1).is_some_and(u8::is_ascii_alphanumeric)
}

fn find_tag(text: &[u8], name: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'<', text).find(|&at| is_tag(&text[at..], name))
}

/// The texts in each `td` of each row that has any. An input's value is a text too.
fn rows(table: &[u8]) -> Vec<Vec<Vec<&[u8]>>> {
    let (mut rows, mut is_in_cell) = (Vec::<Vec<Vec<&[u8]>>>::new(), false);
    for start in memchr::memchr_iter(b'<', table) {
        let rest = &table[start..];
        let (tag, after) = rest.split_at(memchr::memchr(b'>', rest).map_or(rest.len(), |end| end + 1));
        if is_tag(tag, b"tr") {
            rows.push(Vec::new());
        } else if let Some(row) = rows.last_mut().filter(|_| is_tag(tag, b"td")) {
            row.push(Vec::new());
        }
        is_in_cell = is_tag(tag, b"td")
            || is_in_cell && ![&b"/td"[..], b"th", b"tr", b"/tr"].iter().any(|name| is_tag(tag, name));
        let value = memchr::memmem::find(tag, b" value=").filter(|_| is_tag(tag, b"input")).map(|at| &tag[at + 7..]);
        let value = value.and_then(|it| {
            it.strip_prefix(b"\"").or(it.strip_prefix(b"'")).unwrap_or(it).split(|it| b"\"' >".contains(it)).next()
        });
        let texts = value.into_iter().chain(after.split(|&byte| byte == b'<').next()).map(<[u8]>::trim_ascii);
        if let Some(cell) = rows.last_mut().and_then(|row| row.last_mut()).filter(|_| is_in_cell) {
            cell.extend(texts.filter(|text| !matches!(*text, b"" | b"&nbsp;" | b"&#160;" | b"&#xa0;")));
        }
    }
    rows.retain(|row| !row.is_empty());
    rows
}

/// Whether a table is an attempt at a grid.
fn is_grid(table: &[u8]) -> bool {
    let rows = rows(table);
    let is_cell = |texts: &&Vec<&[u8]>| texts.iter().all(|text| text.len() <= 4);
    let count = rows.iter().flatten().count();
    rows.len() >= Shape::MIN_SIDE
        && count >= 3 * rows.len()
        && 4 * rows.iter().flatten().filter(is_cell).count() >= 3 * count
}

struct Html;

impl Layout for Html {
    fn describe(&self) -> String {
        "HTML with a table for each grid".into()
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        Box::new(Tables)
    }

    fn locate<'a>(&self, table: &'a [u8], _: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        let cell = |texts: &Vec<&'a [u8]>| match texts[..] {
            [] => Ok(Token { text: &table[..0], value: Value::Blank }),
            [text] => {
                field_token(text).ok_or_else(|| fault(format!("a cell holds {}; give each one digit", excerpt(text))))
            }
            [text, ..] => Err(fault(format!("a cell holds more than {}; give each one digit", excerpt(text)))),
        };
        let mut rows: Vec<Vec<Token>> =
            rows(table).iter().map(|row| row.iter().map(cell).collect()).collect::<Result<_, _>>()?;
        if rows
            .first()
            .is_some_and(|top| rows.len() == top.len() + 1 && counts_up(&Vec::from_iter(top.iter().map(Token::given))))
        {
            rows.remove(0);
        }
        if let Some(odd) = rows.iter().position(|row| row.len() != rows.len()) {
            return Err(fault(format!(
                "the table has {} rows, but {} cells in row {}; make it square",
                rows.len(),
                rows[odd].len(),
                odd + 1
            )));
        }
        *tokens = rows.concat();
        Ok(Parts::bare(table))
    }
}

#[derive(Clone)]
struct Tables;

impl Framer for Tables {
    /// Passes a line, or the next table that has no other inside it.
    fn step(&mut self, window: &mut Window, cursor: &mut Cursor, _: &Decoder, cut: &mut Cut) -> Result<bool, Error> {
        let (mut ahead, mut start) = (*cursor, None);
        while let Some(line) = window.next_line(&mut ahead) {
            let text = window.text(line);
            let end = find_tag(text, b"/table").map(|at| at + b"</table".len());
            let tags = memchr::memchr_iter(b'<', &text[..end.unwrap_or(text.len())]);
            start = tags.rev().find(|&at| is_tag(&text[at..], b"table")).map(|at| line.start + at).or(start);
            let end = end.map(|end| line.start + end + usize::from(text.get(end) == Some(&b'>')));
            if let Some((start, end)) = start.zip(end).filter(|&(start, end)| is_grid(window.bytes(start..end))) {
                let is_unclosed = is_grid(window.bytes(cursor.offset..start));
                cut.warn(cursor.line, is_unclosed.then(|| fault("a table that is never closed is not read")));
                window.advance(cursor, start);
                let span = Span { start, end, line: cursor.line };
                window.advance(cursor, end);
                cut.skip(span.line - 1, MARKUP);
                cut.record(span, cursor.line, Content::Unread);
                return Ok(true);
            } else if start.is_none() || end.is_some() || ahead.offset - cursor.offset > CHUNK_BYTES {
                let (from, first_line) = (cursor.offset, cursor.line);
                match end {
                    Some(end) => window.advance(cursor, end),
                    None => *cursor = ahead,
                }
                let passed = window.bytes(from..cursor.offset);
                let is_lost = cells::has_run_of_cells(passed, 81)
                    || is_grid(passed)
                    || find_tag(passed, b"td").is_some() && start.is_none();
                cut.warn(
                    first_line,
                    is_lost.then(|| fault("cells or a puzzle outside a table of one grid are not read")),
                );
                cut.skip(cursor.line - 1, MARKUP);
                return Ok(true);
            }
        }
        cut.ran_out = window.is_partial;
        match start.filter(|_| !window.is_partial) {
            Some(_) => {
                Err(fault("the HTML ends within a table, so puzzles may be missing; save it again")
                    .at_line(cursor.line))
            }
            None => Ok(false),
        }
    }
}
