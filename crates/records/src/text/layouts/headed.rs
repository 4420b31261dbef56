//! A table: a header row, and rows of fields below it.

use crate::output::guard::unguarded;
use crate::roles::{Role, Roles, Wide, holds_puzzle, in_prose};
use crate::text::decoder::Decoder;
use crate::text::delimited::{Delimiter, Extent, Joiner};
use crate::text::evidence::{Evidence, Strength};
use crate::text::faults::copied;
use crate::text::normalise::{Token, counts_up, glyphs, words};
use crate::text::sample::Sample;
use crate::text::table::Table;
use crate::text::window::{Cursor, Span};
use crate::text::{cells, lines};
use lanedoku_core::{Error, Shape};
use std::cmp::Reverse;

const MAX_COLUMNS: usize = 4096;
/// How many rows show what the columns hold.
pub const SURVEYED_ROWS: usize = 256;

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let is_used = |byte: &&u8| **byte == b',' || sample.text.contains(byte);
    let found = b"\t,;|".iter().filter(is_used).filter_map(|&byte| Header::find(sample, Delimiter::Byte(byte)));
    Vec::from_iter(found.min_by_key(|header| Reverse(header.merit)).map(|header| header.evidence(sample)))
}

/// The sample's rows that are not empty, and where one starts that the sample cuts short.
pub fn rows(sample: &Sample, delimiter: Delimiter) -> (Vec<Span>, Option<Cursor>) {
    let (mut window, mut cursor, mut joiner, mut rows) =
        (sample.window(), sample.start, Joiner::new(delimiter, None), Vec::new());
    while let Some(line) = window.next_line(&mut cursor) {
        let is_comment = sample.bytes(line).starts_with(b"# ");
        let row = match if is_comment { Extent::Stray } else { joiner.row(&mut window, &mut cursor, line) } {
            Extent::Unfinished => return (rows, Some(Cursor::at(line.start, line.line))),
            Extent::Stray => line,
            Extent::Row(row) => row,
        };
        rows.extend(Some(row).filter(|&row| !lines::is_empty_row(sample.bytes(row))));
    }
    (rows, None)
}

pub fn values(delimiter: Delimiter, row: &[u8]) -> Vec<&[u8]> {
    delimiter.values(row).take(MAX_COLUMNS).collect()
}

/// The fields of a header, which may be written as a comment.
pub fn names(delimiter: Delimiter, line: &[u8]) -> Vec<String> {
    let is_own_field = line.get(1).is_some_and(|&next| delimiter != Delimiter::Any && delimiter.matches(next));
    let names = values(delimiter, line.strip_prefix(b"#").filter(|_| !is_own_field).unwrap_or(line));
    let name = |(field, written): (&[u8], &[u8])| {
        let own = copied(&crate::batches::unquoted(written));
        unguarded(&own).unwrap_or_else(|| copied(field).replace("\"\"", "\""))
    };
    names.into_iter().zip(delimiter.split(line)).map(name).collect()
}

/// Whether a name is one that columns of grids have, rather than a title.
pub fn names_grids(name: &str, decoder: &Decoder) -> bool {
    let (role, options) = (Role::of(name.as_bytes()), &decoder.options);
    let mut stated = [&options.column, &options.regions_column].into_iter().flatten().map(ToString::to_string);
    (role.is_puzzle() || role.is_answer())
        && name.len() <= 32
        && name.split(' ').count() <= 2
        && !name.ends_with([':', '.'])
        || stated.any(|stated| stated.eq_ignore_ascii_case(name) && name.parse::<usize>().is_err())
}

struct Header {
    delimiter: Delimiter,
    /// The header's row, and those below it.
    rows: Vec<Span>,
    /// Whether the rows hold puzzles and have its width, whether it names a column of grids, whether most rows have
    /// its width, and that width.
    merit: (bool, bool, bool, usize),
    is_unfinished: bool,
}

impl Header {
    fn find(sample: &Sample, delimiter: Delimiter) -> Option<Self> {
        let (decoder, (mut rows, unfinished)) = (sample.decoder, rows(sample, delimiter));
        let fields = |span: &Span| values(delimiter, sample.bytes(*span));
        let is_data = |span: &Span| !sample.bytes(*span).starts_with(b"# ") && !lines::is_rule(sample.bytes(*span));
        let has_other_cells = |first: &usize| {
            let names = names(delimiter, sample.bytes(rows[first - 1]));
            let below = || Vec::from_iter(rows[*first..].iter().take(32).map(fields));
            names.len() >= Shape::MIN_SIDE.pow(2)
                && Wide { names: &names, rows: &below(), decoder }.other_side().is_some()
        };
        let first = rows.iter().position(|span| is_data(span) && holds_puzzle(&fields(span), decoder));
        let first = first.or_else(|| (1..rows.len().min(8)).find(has_other_cells));
        let below =
            Vec::from_iter(rows[first.unwrap_or(rows.len())..].iter().filter(|it| is_data(it)).take(16).map(fields));
        let filled = |fields: &[&[u8]]| fields.iter().filter(|field| !field.is_empty()).count();
        let merit = |at: usize| {
            let (line, own) = (sample.bytes(rows[at]), fields(&rows[at]));
            let is_named = names(delimiter, line).iter().any(|name| names_grids(name, decoder));
            let is_tight = delimiter.split(line).all(|field| !field.starts_with(b" "));
            let is_words =
                !lines::is_rule(line) && !lines::is_bracket(line) && !words(line).any(cells::resembles_puzzle);
            let is_names = is_words
                && (!lines::is_attempt(line) || counts_up(words(line).skip(1).take(Shape::MIN_SIDE.pow(2) - 1)));
            let is_comment = lines::is_comment(line, &decoder.options);
            let fitting = below.iter().filter(|row| row.len() == own.len()).count();
            let fits = fitting > 0;
            let is_header = match below.first() {
                _ if !is_names || own.iter().any(|name| name.len() > 200) => false,
                // A title in a spreadsheet is padded to the table's width.
                Some(row) if filled(&own) < 2 => {
                    (is_named || row.iter().any(|field| !in_prose(field, decoder).is_empty()))
                        && fits
                        && Some(at + 1) == first
                        && filled(row) <= 2
                        && !is_comment
                        && (own.len() > 1 || row[0].len() + 2 == rows[at + 1].end - rows[at + 1].start)
                }
                Some(_) if is_named => fits || is_tight && !is_comment,
                Some(row) => fits && !is_comment && filled(&own) + 1 >= filled(row),
                None => {
                    let is_name = |name: &&[u8]| name.first().is_none_or(|it| !it.is_ascii_digit());
                    let are_names = own.len() > 1 && sample.content.len() == 1 && own.iter().all(is_name);
                    let is_alone = at + 1 == rows.len() && sample.is_whole && is_tight && (is_named || are_names);
                    let has_rows =
                        (is_named && filled(&own) > 1 || decoder.options.puzzles_optional) && at + 1 < rows.len();
                    !is_comment && (is_alone || has_rows && fields(&rows[at + 1]).len() == own.len())
                }
            };
            is_header.then_some(((fits, is_named, 2 * fitting > below.len(), own.len()), is_tight, Reverse(at)))
        };
        let (merit, _, Reverse(at)) = (0..first.unwrap_or(rows.len()).min(SURVEYED_ROWS)).filter_map(merit).max()?;
        let may_be_cells = |line| lines::is_attempt(line) || lines::sheet_width(line).is_some();
        let is_alone = at + 1 == rows.len() && !rows.iter().any(|&row| may_be_cells(sample.bytes(row)));
        let rows =
            (!sample.is_resumed && (first.is_some() || is_alone || at + 1 < rows.len())).then(|| rows.split_off(at))?;
        Some(Self { delimiter, rows, merit, is_unfinished: unfinished.is_some() })
    }

    fn evidence(self, sample: &Sample) -> Evidence {
        let (delimiter, decoder, (header, below)) = (self.delimiter, sample.decoder, (self.rows[0], &self.rows[1..]));
        let mut names = names(delimiter, sample.bytes(header));
        let texts = below.iter().map(|&span| sample.bytes(span)).take(SURVEYED_ROWS);
        let rows = Vec::from_iter(
            texts.filter(|text| !lines::is_rule(text) && !text.starts_with(b"# ")).map(|it| values(delimiter, it)),
        );
        // R leaves the column of row names without a name.
        if rows.len() > 1
            && rows.iter().all(|row| row.len() == names.len() + 1 && row.last() != Some(&&[][..]))
            && counts_up(rows.iter().map(|row| row[0]))
        {
            names.insert(0, String::new());
        }
        let fitting = Vec::from_iter(rows.iter().filter(|row| row.len() == names.len()).cloned());
        let surveyed = if 2 * fitting.len() > rows.len() { &fitting } else { &rows };
        let table = Table::new(delimiter, &names, surveyed, decoder).map(|table| {
            let least = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
            // A header in a comment binds no one.
            let has_header = !sample.bytes(header).starts_with(b"# ");
            let (width, furniture) = (names.len(), vec![sample.bytes(header).to_vec()]);
            Table {
                width,
                least: if has_header { least } else { table.least },
                has_header,
                may_move: false,
                furniture,
                ..table
            }
        });
        let has_long_row = below.iter().any(|&row| sample.bytes(row).contains(&b'\n'));
        let is_sure = rows.is_empty()
            || self.merit.1 && has_long_row
            || self.merit.0 && (self.merit.1 || 2 * fitting.len() > rows.len())
            || decoder.options.puzzles_optional;
        let strength = if is_sure { Strength::Parses } else { Strength::Resembles };
        let mut start = Cursor::at(header.start, header.line);
        let mut window = sample.window();
        while start.offset <= header.end && window.next_line(&mut start).is_some() {}
        // The rule below a header belongs to it.
        if let Some(rule) = below.first().filter(|it| it.start == start.offset && delimiter == Delimiter::Byte(b'|')) {
            _ = lines::is_rule(sample.bytes(*rule)).then(|| window.next_line(&mut start));
        }
        let mut evidence = match table {
            Ok(table) => Evidence::of_trial(table, sample, start, strength),
            Err(error) => Evidence::refusal(strength, error.at_line(below.first().unwrap_or(&header).line)),
        };
        (evidence.header, evidence.is_unfinished) =
            (Some(Some(header.line..start.line)), evidence.is_unfinished | self.is_unfinished);
        evidence
    }
}

impl Table {
    /// For rows that no header binds.
    pub fn new(delimiter: Delimiter, names: &[String], rows: &[Vec<&[u8]>], decoder: &Decoder) -> Result<Self, Error> {
        let (roles, options) = (Roles::of(names, rows, decoder)?, &decoder.options);
        let (puzzle, solution) = (roles.schema.puzzle.clone(), roles.schema.solution.clone());
        let puzzles = rows.iter().filter_map(|row| row.get(puzzle.start).copied());
        let has_givens = puzzles.clone().any(|puzzle| !lines::is_rule(puzzle));
        let blank = |puzzle| glyphs(puzzle).find(Token::is_open).filter(|_| !has_givens || !lines::is_rule(puzzle));
        let mut blanks = Vec::from_iter(puzzles.filter_map(blank).map(|blank| blank.text.to_vec()));
        blanks.dedup();
        let quick = blanks.iter().find(|blank| matches!(blank[..], [b'.' | b'_' | b'-' | b'*' | b'x' | b'X']));
        let counts = Vec::from_iter(rows.iter().filter(|row| holds_puzzle(row, decoder)).take(64).map(Vec::len));
        let share = |count: &usize| (counts.iter().filter(|other| *other == count).count(), Reverse(*count));
        let is_csv = matches!(delimiter, Delimiter::Byte(b',' | b';' | b'\t'));
        let is_stated = options.column.is_some() || options.regions_column.is_some();
        let least =
            solution.filter(|_| is_csv).map_or(0, |it| it.end).max(if puzzle.len() > 1 { puzzle.end } else { 0 });
        let width = counts.iter().copied().max_by_key(share).unwrap_or(1).max(least);
        Ok(Self {
            may_move: least == 0 && roles.is_one_field() && !is_stated,
            least: if puzzle.len() > 1 { width } else { least },
            blank: quick.map_or(b'.', |blank| blank[0]),
            has_header: false,
            furniture: Vec::new(),
            delimiter,
            roles,
            width,
            blanks,
        })
    }
}
