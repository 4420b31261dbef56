//! OpenSudoku XML, with a `game` element for each puzzle, and HTML, with a table for each grid.

use super::tags::{Name, Piece, pieces};
use crate::text::cells::has_run_of_cells;
use crate::text::cut::{Content, Cut};
use crate::text::evidence::{Evidence, Strength};
use crate::text::faults::{excerpt, fault};
use crate::text::layout::{Framer, Layout, Scan};
use crate::text::normalise::{counts_up, field_token};
use crate::text::plain::read_any_grid;
use crate::text::sample::Sample;
use crate::text::window::{MAX_LINE_BYTES, Span};
use lanedoku_core::{Error, Grid, Shape};
use std::{ops::Range, sync::Arc};

const MARKUP: &str = "markup around the puzzles";

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let (text, start) = sample.opening();
    let lower = sample.text.to_ascii_lowercase();
    let has = |sign: &str| memchr::memmem::find(&lower, sign.as_bytes()).is_some();
    let is_html = (has("<table") || has("<html") || has("<!doctype html")) && !has("<game");
    let is_markup =
        matches!(text, [b'<', b'?' | b'!' | b'o', ..]) || is_html && text.starts_with(b"<") || sample.is_stated();
    let markup = Markup { is_html, depth: 0 };
    match (is_markup, is_html) {
        (true, _) => vec![Evidence::of_trial(markup, sample, start, Strength::Parses)],
        (_, true) => Vec::from_iter(Evidence::of_trial(markup, sample, sample.start, Strength::Resembles).if_any()),
        _ => Vec::new(),
    }
}

#[derive(Clone)]
struct Markup {
    is_html: bool,
    /// How many elements are open.
    depth: usize,
}

/// Some markup, and the cells that it holds if it is a record.
type Passed = (Range<usize>, Option<Result<Vec<u8>, Error>>);

impl Markup {
    /// Reads on to the end of a table, or of a tag outside tables. `None` if the text ends first.
    fn pass(&mut self, text: &[u8]) -> Option<Passed> {
        if let Some(passed) = plain_game(text).filter(|_| !self.is_html) {
            return Some(passed);
        }
        let (mut table, mut is_in_cell, mut is_hidden) = (None::<(usize, Vec<Vec<Vec<u8>>>)>, false, false);
        let stray = || {
            Err(fault("a puzzle stands outside a table of cells or an OpenSudoku game, in a layout that is not known"))
        };
        for Piece { name, range, is_start, is_end, is_unclosed, content } in pieces(text, self.is_html) {
            let is_whole = name != Name::None || range.end < text.len();
            if !self.is_html && is_whole {
                self.depth = (self.depth + usize::from(is_start)).saturating_sub(usize::from(is_end));
                let record = match name {
                    _ if is_unclosed => Some(Err(fault("a tag runs into the next one; close it"))),
                    Name::Game if is_start => Some(game(content.as_deref())),
                    _ if has_run_of_cells(&text[range.clone()], 81) => Some(stray()),
                    Name::None => continue,
                    _ => None,
                };
                return Some((range, record));
            }
            let content = content.unwrap_or_default();
            match (name, &mut table) {
                (Name::Table, Some((start, rows))) => {
                    return Some((*start..if is_start { range.start } else { range.end }, grid(rows)));
                }
                (Name::Table | Name::Row | Name::Cell, None) if is_start => table = Some((range.start, vec![vec![]])),
                (Name::Hidden, _) => is_hidden = is_start,
                (Name::None, _) if is_whole && !is_hidden && has_run_of_cells(&content, 81) => {
                    return Some((range, Some(stray())));
                }
                (_, None) if name != Name::None => return Some((range, None)),
                _ => {}
            }
            if matches!(name, Name::Cell | Name::Heading | Name::Row) {
                is_in_cell = is_start && name == Name::Cell;
            }
            let Some((_, rows)) = table.as_mut().filter(|_| !is_hidden) else { continue };
            rows.extend((is_start && name == Name::Row).then(|| Vec::with_capacity(9)));
            let row = rows.last_mut()?;
            row.extend((is_start && name == Name::Cell).then(Vec::new));
            if let Some(cell) = row.last_mut().filter(|_| is_in_cell && !content.trim_ascii().is_empty()) {
                cell.extend(b" ".iter().chain(content.trim_ascii()));
            }
        }
        self.depth = if self.is_html { usize::from(table.is_some()) } else { self.depth };
        None
    }
}

/// The usual tag, which needs no tokenizer.
fn plain_game(text: &[u8]) -> Option<Passed> {
    let tag = text.trim_ascii_start();
    let (cells, rest) = tag.strip_prefix(b"<game data=\"")?.split_first_chunk::<81>()?;
    let after = rest.strip_prefix(b"\"")?.trim_ascii_start().strip_prefix(b"/>")?;
    let range = text.len() - tag.len()..text.len() - after.len();
    cells.iter().fold(true, |all, cell| all & cell.is_ascii_digit()).then(|| (range, Some(Ok(cells.into()))))
}

/// The cells of a table, if it is an attempt at a grid.
fn grid(rows: &mut Vec<Vec<Vec<u8>>>) -> Option<Result<Vec<u8>, Error>> {
    rows.retain(|row| !row.is_empty());
    if rows.first().is_some_and(|top| rows.len() == top.len() + 1 && counts_up(top.iter().map(Vec::as_slice))) {
        rows.remove(0);
    }
    let (count, short) = (rows.iter().flatten().count(), rows.iter().flatten().filter(|it| it.len() <= 5).count());
    if rows.len() < Shape::MIN_SIDE || count < 3 * rows.len() || 4 * short < 3 * count {
        return None;
    } else if let Some(odd) = rows.iter().position(|row| row.len() != rows.len()) {
        let (height, width) = (rows.len(), rows[odd].len());
        return Some(Err(fault(format!(
            "the table has {height} rows, but {width} cells in row {}; make it square",
            odd + 1
        ))));
    }
    let mut cells = Vec::new();
    for cell in rows.iter().flatten() {
        match field_token(cell) {
            Some(token) => cells.push(if token.text.is_empty() { b"." } else { token.text }),
            None => {
                return Some(Err(fault(format!("a cell holds {}; give each one digit", excerpt(cell.trim_ascii())))));
            }
        }
    }
    Some(Ok(if cells.iter().all(|cell| cell.len() == 1) { cells.concat() } else { cells.join(&b' ') }))
}

/// In a saved game each cell has its value, one or two fields of notes, and whether it is editable. Givens are not.
fn game(data: Option<&[u8]>) -> Result<Vec<u8>, Error> {
    let data = data.ok_or_else(|| fault("the game has no data attribute, so this is not OpenSudoku's layout"))?;
    let Some(saved) = data.strip_prefix(b"version:") else { return Ok(data.into()) };
    let mut fields = Vec::from_iter(saved.trim_ascii_end().strip_suffix(b"|").unwrap_or(saved).split(|&it| it == b'|'));
    fields[0] = fields[0].rsplit(|byte| !byte.is_ascii_digit()).next().unwrap_or_default();
    let given = |cell: &[&[u8]]| match (cell[0], cell[cell.len() - 1]) {
        (&[value], b"0") => Some(value),
        ([_], b"1") => Some(b'.'),
        _ => None,
    };
    let width = [3, 4].into_iter().find(|width| fields.len() == 81 * width);
    let givens = width.and_then(|width| fields.chunks(width).map(given).collect());
    givens.ok_or_else(|| fault("the saved game does not have 81 whole cells; export it again"))
}

impl Layout for Markup {
    fn describe(&self) -> String {
        if self.is_html { "HTML with a table for each grid" } else { "OpenSudoku XML" }.into()
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        Box::new(Self::clone(&self))
    }

    fn write(&self, cells: &[u8], _: &[u8], out: &mut Vec<u8>) -> bool {
        (!self.is_html && cells.iter().all(u8::is_ascii_digit)).then(|| out.extend_from_slice(cells)).is_some()
    }

    fn read_plain(&self, cells: &[u8], grid: &mut Grid) -> bool {
        read_any_grid(cells, grid)
    }
}

impl Framer for Markup {
    fn step(&mut self, Scan { window, cursor, .. }: &mut Scan, cut: &mut Cut) -> Result<bool, Error> {
        let (start, depth, mut wanted) = (cursor.offset, self.depth, 1 << 16);
        let (range, record) = loop {
            let stop = if window.eager { window.available() } else { window.fill_to(start + wanted) };
            self.depth = depth;
            if let Some(passed) = self.pass(window.bytes(start..stop)) {
                break passed;
            } else if stop - start < MAX_LINE_BYTES && window.fill_to(stop + 1) > stop {
                wanted = MAX_LINE_BYTES.min(2 * wanted);
            } else if self.depth > 0 && !window.is_partial || stop - start >= MAX_LINE_BYTES {
                return Err(fault("the markup ends before its closing tags, so puzzles may be missing; save it again")
                    .at_line(cursor.line));
            } else {
                cut.ran_out = window.is_partial;
                cut.skip(cursor.line, MARKUP);
                return Ok(false);
            }
        };
        window.advance(cursor, start + range.start);
        let span = Span { start: cursor.offset, end: start + range.end, line: cursor.line };
        window.advance(cursor, span.end);
        cut.skip(span.line - 1, MARKUP);
        match record {
            Some(Ok(cells)) => cut.record_gathered(&cells, span.line, cursor.line),
            Some(Err(error)) => cut.record(span, cursor.line, Content::Fault(error)),
            None => self.depth *= usize::from(!self.is_html),
        }
        Ok(true)
    }
}
