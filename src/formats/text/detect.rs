//! Deciding an input's layout from its first lines, and where its records begin.

use super::cells;
use super::decoder::Decoder;
use super::error::Refusal;
use super::format::{Format, Syntax};
use super::frames::Framer;
use super::layout::fields::{self, Delimiter};
use super::layout::rows::{Line, Rows};
use super::layout::{columns, json_document, markup, row_styles, table::Table};
use super::leading::{HODOKU_LIBRARY, declared_count, is_attempt, is_hodoku_library, refusal};
use super::source::{BINARY, CHUNK_BYTES, Cursor, Source};
use crate::Shape;
use crate::formats::options::{Layout, ReadOptions};

pub(super) const NO_PUZZLE: &str = "no puzzle found; expected one per line, grids of rows, JSON or OpenSudoku XML";
/// How many lines, comments aside, are searched for the first puzzle.
const SEARCHED_LINES: usize = 1000;
/// How many rows of a table show what its columns hold.
const SURVEYED_ROWS: usize = 64;

pub(super) struct Detector {
    decoder: Decoder,
    /// The lines before the first puzzle that could be a header row.
    above: Vec<Vec<u8>>,
    /// Whether unreadable records have been handed out already, so that no more titles can follow.
    begun: bool,
    pub declared_count: Option<(u64, u64)>,
    pub header: Vec<u8>,
}

pub(super) struct Detected {
    pub format: Format,
    pub framer: Framer,
    /// Set if this is only good for so many unreadable records, after which detection must run again.
    pub only_for: Option<usize>,
}

/// A line before the first puzzle.
struct Leading {
    start: Cursor,
    text: Vec<u8>,
    line_end: &'static [u8],
    is_attempt: bool,
}

impl Detector {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            decoder: Decoder::new(options),
            above: Vec::new(),
            begun: false,
            declared_count: None,
            header: Vec::new(),
        }
    }

    /// Looks at the text from `start` on. `None` means that it has no records.
    pub fn detect(&mut self, source: &mut Source, start: Cursor) -> Result<Option<Detected>, Refusal> {
        let options = &self.decoder.options;
        if let (Some(shape), Some(alphabet)) = (&options.shape, options.symbols.as_ref().and_then(|it| it.alphabet()))
            && shape.side() != alphabet.len()
            && !options.mixed
        {
            return Err(Refusal::new(format!(
                "--symbols gives {} symbols, but the side is {}",
                alphabet.len(),
                shape.side()
            )));
        }
        let mut content = start;
        if !self.begun
            && let Some(first) = json_document::skip_comments(source, &mut content)
            && let Some(syntax) = markup::recognise(source, content, first, &self.decoder)
        {
            return self.found(syntax, content, source).map(Some);
        }
        self.search(source, start)
    }

    fn found(&self, syntax: Syntax, start: Cursor, source: &mut Source) -> Result<Detected, Refusal> {
        let options = &self.decoder.options;
        if matches!(syntax, Syntax::Rows(_) | Syntax::Xml)
            && (options.column.is_some() || options.regions_column.is_some())
        {
            return Err(Refusal::at(start.line, "this layout has no columns; leave out --column and --regions-column"));
        }
        let mut format = Format::new(syntax, self.decoder.clone());
        if !matches!(format.syntax, Syntax::Json | Syntax::Xml)
            && let Some(line) = source.next_line(&mut { start })
        {
            format.line_end = if self.header.ends_with(b"\r\n") { b"\r\n" } else { source.line_end_of(line) };
        }
        let mut framer = Framer::new(start);
        if let Syntax::Rows(Rows { sheet: Some(sheet), .. }) = format.syntax {
            framer.spacing = sheet.lead;
        }
        Ok(Detected { format, framer, only_for: None })
    }

    /// Reads on until a line holds a puzzle or starts a grid.
    fn search(&mut self, source: &mut Source, start: Cursor) -> Result<Option<Detected>, Refusal> {
        let layout = self.decoder.options.layout;
        let (mut cursor, mut kept_from, mut after_text) = (start, start.offset, start);
        let (mut leading, mut searched, mut sheets_left, mut has_text) = (Vec::<Leading>::new(), 0, 3, false);
        while searched < SEARCHED_LINES && (searched == 0 || cursor.offset - kept_from < CHUNK_BYTES) {
            if searched == 0 && (cursor.offset - kept_from >= CHUNK_BYTES || leading.len() >= 10 * SEARCHED_LINES) {
                (kept_from, after_text, leading) = (cursor.offset, cursor, Vec::new());
                source.forget_before(kept_from);
            }
            let before = cursor;
            let Some(span) = fields::next_row(source, &mut cursor) else { break };
            let text = source.text(span).to_vec();
            if cells::is_empty_row(&text) {
                continue;
            }
            let at_line = |reason| Refusal::at(span.line, reason);
            let is_comment = cells::is_comment(&text);
            if !is_comment {
                searched += 1;
                if is_hodoku_library(&text) {
                    return Err(at_line(HODOKU_LIBRARY.to_owned()));
                }
                let is_rule = cells::is_rule(&text) && !self.is_empty_puzzle(&text);
                let above: Vec<Vec<u8>> = match self.decoder.options.column {
                    Some(_) => self.lines_above(&leading),
                    None => Vec::new(),
                };
                let table = (layout != Some(Layout::Grid) && !is_rule)
                    .then(|| columns::recognise(&text, &above, &self.decoder))
                    .flatten();
                // A row of a large grid can pass for a small puzzle, but only the lines after it can tell.
                let is_long = || cells::words(&text).any(|word| word.len() > Shape::MAX_SIDE);
                let is_line = if source.eager { table.is_some() } else { table.is_some() && is_long() };
                if layout != Some(Layout::Line)
                    && !is_line
                    && let Some((rows, first)) =
                        self.grid_at(source, before, after_text, &text, &mut sheets_left).map_err(at_line)?
                {
                    return self.grids(rows, first, &leading, source).map(Some);
                }
                if let Some(table) = table {
                    return self.table(table, before, &leading, source).map(Some);
                }
            }
            if !is_comment && text.contains(&0) && !is_attempt(&text) {
                return Err(at_line(BINARY.to_owned()));
            }
            let is_attempt = !is_comment && (self.begun || is_attempt(&text));
            leading.push(Leading { start: before, text, line_end: source.line_end_of(span), is_attempt });
            (after_text, has_text) = (cursor, true);
            if is_attempt && source.eager {
                break;
            }
        }
        match leading.iter().position(|line| line.is_attempt) {
            Some(first) => self.unreadable(first, &leading, source).map(Some),
            None if self.begun || !has_text => Ok(None),
            None if matches!(&leading[..], [only] if declared_count(&only.text) == Some(0)) => Ok(None),
            None => Err(Refusal::new(NO_PUZZLE)),
        }
    }

    fn is_empty_puzzle(&self, line: &[u8]) -> bool {
        line.len() == self.decoder.required_side().unwrap_or(9).pow(2) && line.iter().all(|&byte| byte == line[0])
    }

    fn lines_above(&self, leading: &[Leading]) -> Vec<Vec<u8>> {
        if self.begun { self.above.clone() } else { leading.iter().map(|line| line.text.clone()).collect() }
    }

    /// The style of a grid that has `line` as its first row with any text, and where that grid starts.
    fn grid_at(
        &self,
        source: &mut Source,
        start: Cursor,
        after_text: Cursor,
        line: &[u8],
        sheets_left: &mut usize,
    ) -> Result<Option<(Rows, Cursor)>, String> {
        let width = row_styles::sheet_width(line);
        let numbered = width.filter(|_| !source.eager).and_then(|width| row_styles::numbered(source, start, width));
        if let Some(rows) =
            numbered.map_or_else(|| row_styles::written_out(source, start, &self.decoder), |rows| Ok(Some(rows)))?
        {
            return Ok(Some((rows, start)));
        }
        // Trying every margin is too slow to do for each line of a table of numbers.
        let has_empty_cell =
            |(delimiter, _): &(u8, usize)| Delimiter::Byte(*delimiter).values(line).any(<[u8]>::is_empty);
        let is_worth_trying =
            |width: &(u8, usize)| *sheets_left > 0 && (has_empty_cell(width) || self.decoder.probe(line).is_none());
        let Some(width) = width.filter(is_worth_trying) else { return Ok(None) };
        *sheets_left -= 1;
        let rows = row_styles::sheet(source, after_text, width, &self.decoder)?;
        // Rows of 16 fields that were read as small puzzles by themselves stay that way.
        Ok(rows
            .filter(|rows| {
                self.decoder.probe(line).is_none()
                    || rows.side == Some(9)
                    || row_styles::has_large_digits(source, start, width.1)
            })
            .map(|rows| (rows, after_text)))
    }

    fn grids(
        &mut self,
        rows: Rows,
        first: Cursor,
        leading: &[Leading],
        source: &mut Source,
    ) -> Result<Detected, Refusal> {
        let is_grid_text = |line: &&Leading| match rows.classify(&line.text, &self.decoder, &mut Vec::new()) {
            Line::Row(_) | Line::Damaged | Line::Whole => true,
            _ => line.is_attempt && cells::words(&line.text).any(|word| word.len() > 32),
        };
        let start = leading.iter().find(is_grid_text).map_or(first, |line| line.start);
        // Above a grid, a number may also be its side, its box size or its place in a series.
        let is_size = |count: u64| {
            count <= 1 || rows.side.is_some_and(|side| [count, count.saturating_mul(count)].contains(&(side as u64)))
        };
        self.note_count(leading, start);
        self.declared_count = self.declared_count.filter(|(_, count)| !is_size(*count));
        self.found(Syntax::Rows(rows), start, source)
    }

    fn table(
        &mut self,
        guess: Table,
        first: Cursor,
        leading: &[Leading],
        source: &mut Source,
    ) -> Result<Detected, Refusal> {
        let (mut cursor, mut spans) = (first, Vec::new());
        while spans.len() < if source.eager { 1 } else { SURVEYED_ROWS } && cursor.offset - first.offset < CHUNK_BYTES {
            let Some(span) = fields::next_row(source, &mut cursor) else { break };
            spans.extend(Some(span).filter(|&span| !cells::is_comment(source.text(span))));
        }
        let rows: Vec<&[u8]> = spans.into_iter().map(|span| source.text(span)).collect();
        let above = self.lines_above(leading);
        let (mut table, header) =
            columns::survey(guess, &rows, &above, &self.decoder).map_err(|reason| Refusal::at(first.line, reason))?;
        table.furniture = above
            .iter()
            .enumerate()
            .filter(|(index, line)| Some(*index) == header || cells::is_rule(line))
            .map(|(_, line)| line.clone())
            .collect();
        let is_below_header = |index: usize, line: &Leading| {
            header.is_some_and(|header| index > header) && !cells::is_rule(&line.text) && !cells::is_comment(&line.text)
        };
        let first_record =
            leading.iter().enumerate().find(|(index, line)| line.is_attempt || is_below_header(*index, line));
        self.begin_table(table, first_record.map_or(first, |(_, line)| line.start), leading, source)
    }

    fn begin_table(
        &mut self,
        table: Table,
        start: Cursor,
        leading: &[Leading],
        source: &mut Source,
    ) -> Result<Detected, Refusal> {
        if !self.begun {
            self.note_count(leading, start);
            let is_count = |line: &Leading| self.declared_count.is_some_and(|(number, _)| number == line.start.line);
            let kept = leading.iter().filter(|line| line.start.offset < start.offset && !is_count(line));
            self.header = kept.flat_map(|line| line.text.iter().chain(line.line_end)).copied().collect();
        }
        self.found(Syntax::Table(table), start, source)
    }

    /// Takes a number as the count of records if it is the only one above them.
    fn note_count(&mut self, leading: &[Leading], start: Cursor) {
        let above = leading.iter().filter(|line| line.start.offset < start.offset);
        let counts: Vec<_> = above.filter_map(|line| Some((line.start.line, declared_count(&line.text)?))).collect();
        if let [only] = counts[..] {
            self.declared_count = Some(only);
        }
    }

    /// Deals with attempts at puzzles among which none can be read; `leading[first]` is the first of them.
    fn unreadable(&mut self, first: usize, leading: &[Leading], source: &mut Source) -> Result<Detected, Refusal> {
        let (line, options) = (&leading[first], &self.decoder.options);
        let records = leading[first..].iter().filter(|line| !cells::is_comment(&line.text)).count();
        let above = self.lines_above(&leading[..first]);
        if let Some(reason) = options.column.as_ref().and_then(|column| columns::missing_name(column, &above)) {
            return Err(Refusal::new(reason));
        }
        if !source.eager && !self.begun {
            if let Some(reason) = refusal(&line.text, records) {
                return Err(Refusal::at(line.start.line, reason));
            }
            let lines: Vec<&[u8]> = leading[first..].iter().map(|line| &line.text[..]).collect();
            let stated =
                Rows { side: self.decoder.required_side().or(Some(9)), letters: false, stroke: None, sheet: None };
            let rows =
                row_styles::damaged(&lines, &self.decoder).or((options.layout == Some(Layout::Grid)).then_some(stated));
            if let Some(rows) = rows.filter(|_| options.layout != Some(Layout::Line)) {
                return self.grids(rows, line.start, &leading[..first], source);
            }
        }
        let table = match &options.column {
            Some(column) => columns::stated(column, &line.text, &above),
            None => Table { search: true, ..Table::new(Delimiter::Any, 0) },
        };
        if options.regions_column.is_some() && options.column.is_none() && !source.eager {
            return Err(Refusal::at(line.start.line, "expected a puzzle and a region map in separate fields"));
        }
        let detected = self.begin_table(table, line.start, leading, source)?;
        (self.above, self.begun) = (above, true);
        Ok(Detected { only_for: Some(records), ..detected })
    }
}
