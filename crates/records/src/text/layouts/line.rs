//! One puzzle on each line, alone or among other fields.

use crate::batches::Schema;
use crate::text::columns::{self, Columns, MAX_COLUMNS, Survey, best_field, first_run};
use crate::text::decoder::Decoder;
use crate::text::delimited::{Delimiter, Joiner, Quoting, unquote};
use crate::text::evidence::{Evidence, Strength};
use crate::text::faults::fault;
use crate::text::normalise::{Token, glyphs, integer, without_comment, words};
use crate::text::sample::Sample;
use crate::text::table::Table;
use crate::text::window::{Cursor, Span};
use crate::text::{header, lines};
use lanedoku_core::Error;
use std::{cmp::Reverse, ops::Range};

/// How many rows of a table show what its columns hold.
const SURVEYED_ROWS: usize = 64;

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let (decoder, options) = (sample.decoder, &sample.decoder.options);
    let (spans, unfinished) = rows(sample);
    let texts = Vec::from_iter(spans.iter().map(|&span| sample.bytes(span)));
    let earlier = sample.earlier.map(|lines| Vec::from_iter(lines.iter().map(Vec::as_slice)));
    let above = |index: usize| earlier.as_deref().unwrap_or(&texts[..index]);
    let content = || (0..texts.len()).filter(|&index| !lines::is_comment(texts[index], options));
    let guess_at = |index: usize| Some((index, guess(texts[index], above(index), decoder)?));
    let is_attempt = |index: &usize| earlier.is_some() || lines::is_attempt(texts[*index]);
    let start_at = |index: usize| Cursor::at(spans[index].start, spans[index].line);

    // A rule is an empty puzzle only where there is no other.
    let is_empty_puzzle = |&index: &usize| texts[index].len() == decoder.required_side().unwrap_or(9).pow(2);
    let found = content().filter(|&index| !lines::is_rule(texts[index])).find_map(guess_at);
    let Some((first, guess)) = found.or_else(|| content().filter(is_empty_puzzle).find_map(guess_at)) else {
        let first = content().find(is_attempt);
        let start = first.map(start_at).or(unfinished);
        let text = first.map_or(&[][..], |index| texts[index]);
        return Vec::from_iter(start.map(|start| unreadable(text, above(first.unwrap_or(0)), sample, start)));
    };
    let rows = Vec::from_iter(content().filter(|&it| it >= first).map(|index| texts[index]).take(SURVEYED_ROWS));
    let (table, header, objection) = survey(guess, &rows, above(first), decoder);
    let header = header.filter(|_| earlier.is_none());
    let is_below_header =
        |index: &usize| header.is_some_and(|header| *index > header) && !lines::is_rule(texts[*index]);
    let is_record =
        |index: &usize| *index == first || Some(*index) != header && is_attempt(index) || is_below_header(index);
    let is_empty_record =
        |index: &usize| is_empty_puzzle(index) && table.blanks.iter().any(|it| texts[*index].starts_with(it));
    let start = start_at(content().find(|index| is_record(index) || is_empty_record(index)).unwrap_or(first));
    let has_fields = table.usual > 1;
    let mut evidence = Evidence::of_trial(table, sample, start, Strength::Resembles);
    if has_fields && evidence.puzzles().any(|record| record.lines > 1) {
        evidence.strength = Strength::Parses;
    }
    evidence.header = Some(header.map(|index| spans[index].line));
    evidence.layout = objection.map_or(evidence.layout, |error| Err(error.at_line(spans[first].line)));
    vec![evidence]
}

/// The sample's rows that are not empty, and where one starts that the sample cuts short.
fn rows(sample: &Sample) -> (Vec<Span>, Option<Cursor>) {
    let (mut window, mut cursor, mut joiner, mut rows) = (sample.window(), sample.start, Joiner::default(), Vec::new());
    while let Some(line) = window.next_line(&mut cursor) {
        let is_comment = lines::is_comment(sample.bytes(line), &sample.decoder.options);
        match if is_comment { (line, Quoting::Closed) } else { joiner.row(&mut window, &mut cursor, line) } {
            (_, Quoting::Unfinished) => return (rows, Some(Cursor::at(line.start, line.line))),
            (row, _) => rows.extend(Some(row).filter(|&row| !lines::is_empty_row(sample.bytes(row)))),
        }
    }
    (rows, None)
}

/// Where one row has its puzzle.
struct Guess {
    delimiter: Delimiter,
    fields: Range<usize>,
    /// Whether the puzzle is the whole line.
    is_whole: bool,
}

fn split(row: &[u8], delimiter: Delimiter) -> Vec<&[u8]> {
    delimiter.split(row).take(MAX_COLUMNS).map(unquote).collect()
}

fn guess(row: &[u8], above: &[&[u8]], decoder: &Decoder) -> Option<Guess> {
    let column = decoder.options.column.as_ref();
    if decoder.options.regions_column.is_none() && column.is_none() && decoder.probe(without_comment(row)).is_some() {
        // Only a delimiter at the edge can be left, and then the other rows have fields to go with it.
        let is_delimiter = |edge: &Option<&u8>| matches!(edge, Some(b',' | b';' | b'\t' | b'|'));
        if words(row).count() > 1 || ![row.first(), row.last()].iter().any(is_delimiter) {
            return Some(Guess { delimiter: Delimiter::Any, fields: 0..1, is_whole: true });
        }
    }
    let used =
        Delimiter::ALL.into_iter().filter(|it| *it == Delimiter::Any || row.iter().any(|&byte| it.matches(byte)));
    let splits = Vec::from_iter(used.filter(|_| row.len() >= 8).map(|delimiter| (delimiter, split(row, delimiter))));
    let wanted = |delimiter: Delimiter| {
        let stated = column.map(|column| header::stated_field(column, delimiter, above));
        move |index: usize| stated.is_none_or(|stated| stated == Some(index))
    };
    let best =
        splits.iter().filter_map(|(delimiter, row)| Some((best_field(row, wanted(*delimiter), decoder)?, *delimiter)));
    let one =
        best.min_by_key(|((merit, _), _)| Reverse(*merit)).map(|((_, index), delimiter)| (delimiter, index..index + 1));
    let run =
        || splits.iter().find_map(|(delimiter, row)| Some((*delimiter, first_run(row, wanted(*delimiter), decoder)?)));
    one.or_else(run).map(|(delimiter, fields)| Guess { delimiter, fields, is_whole: false })
}

fn plain_table(delimiter: Delimiter, puzzle: Range<usize>) -> Table {
    let schema = Schema { puzzle, ..Schema::bare() };
    let columns = Columns { schema, count: None, capped: None, regions: None };
    let (furniture, blanks) = Default::default();
    Table {
        delimiter,
        columns,
        why: "it is the only field",
        usual: 1,
        least: 0,
        search: true,
        doubts_full: false,
        furniture,
        blanks,
        blank: b'.',
    }
}

/// Completes a guess from the first rows. Also returns which line of `above` is the header, and why the table cannot
/// be read without an option, if it cannot.
fn survey(guess: Guess, texts: &[&[u8]], above: &[&[u8]], decoder: &Decoder) -> (Table, Option<usize>, Option<Error>) {
    let (delimiter, options) = (guess.delimiter, &decoder.options);
    let is_whole = |text: &[u8]| guess.is_whole && decoder.probe(without_comment(text)).is_some();
    let fields = |&text| if is_whole(text) { vec![without_comment(text)] } else { split(text, delimiter) };
    let rows = Vec::from_iter(texts.iter().map(fields));
    let survey = Survey::of(&rows, decoder);
    let header = header::find(above, texts[0], delimiter, &survey, options);
    let names = header.map_or(Vec::new(), |index| header::names(delimiter, above[index]));
    let mut table = plain_table(delimiter, guess.fields.clone());
    (table.columns, table.why) = match survey.choose(&names, guess.fields) {
        Ok(choice) => choice,
        Err(error) => return (table, header, Some(error)),
    };
    let puzzle = table.columns.schema.puzzle.clone();
    let is_readable = |row: &&Vec<&[u8]>| puzzle.len() > 1 || row.iter().any(|field| decoder.probe(field).is_some());
    let counts = Vec::from_iter(rows.iter().filter(is_readable).map(Vec::len));
    let share =
        |count: &usize| (counts.iter().filter(|other| *other == count).count(), *count == names.len(), Reverse(*count));
    table.usual = counts.iter().copied().max_by_key(share).unwrap_or(1);
    table.least = if header.is_some() && delimiter != Delimiter::Any { table.usual.min(names.len()) } else { 0 };
    table.search =
        puzzle.len() == 1 && options.column.is_none() && options.regions_column.is_none() && !survey.has_rivals;

    let tally = survey.tallies.get(puzzle.start).copied().unwrap_or_default();
    let is_open_elsewhere = options.column.is_none() && survey.tallies.iter().any(|tally| tally.open > 0);
    table.doubts_full = table.usual > 1 && (tally.open > tally.full || is_open_elsewhere);
    if puzzle == (0..1) && names.is_empty() && delimiter == Delimiter::Byte(b':') && has_counts(&survey, &rows) {
        (table.columns.count, table.columns.schema.solution) = (Some(1), Some(2..3));
        table.columns.schema.names = ["puzzle", "field2", "field3"].map(String::from).into();
    } else if delimiter == Delimiter::Any && header.is_none() && counts.iter().any(|&count| count != table.usual) {
        // Words of a description are not columns.
        let Schema { names, solution, other_grids, .. } = &mut table.columns.schema;
        let last = other_grids.iter().copied().chain(solution.clone().map(|it| it.start)).max().unwrap_or(0);
        names.truncate(puzzle.end.max(last + 1) + 1);
    }
    let is_furniture =
        |(index, line): &(usize, &&[u8])| Some(*index) == header || header.is_some() && lines::is_rule(line);
    table.furniture = above.iter().enumerate().filter(is_furniture).map(|(_, line)| line.to_vec()).collect();
    learn_blanks(&mut table, rows.iter().filter_map(|row| row.get(puzzle.start).copied()));
    (table, header, None)
}

fn learn_blanks<'a>(table: &mut Table, puzzles: impl Iterator<Item = &'a [u8]> + Clone) {
    let has_givens = puzzles.clone().any(|puzzle| !lines::is_rule(puzzle));
    let puzzles = puzzles.filter(|puzzle| !has_givens || !lines::is_rule(puzzle));
    table.blanks =
        puzzles.filter_map(|puzzle| glyphs(puzzle).find(Token::is_open)).map(|blank| blank.text.to_vec()).collect();
    table.blanks.dedup();
    let quick = table.blanks.iter().find(|blank| matches!(blank[..], [b'.' | b'_' | b'-' | b'*' | b'x' | b'X']));
    table.blank = quick.map_or(b'.', |blank| blank[0]);
}

/// Whether the rows read `puzzle:count` or `puzzle:count:solution`, where the count is not that of the clues.
fn has_counts(survey: &Survey, rows: &[Vec<&[u8]>]) -> bool {
    let counts_clues = |row: &Vec<&[u8]>| {
        row.get(1).and_then(|count| integer(count)) == Some(glyphs(row[0]).filter(|it| !it.is_open()).count() as u64)
    };
    let has_shape = match survey.tallies[..] {
        [_, counts] => counts.integers > 0 && counts.other == 0,
        [_, counts, last] => counts.integers > 0 && counts.other == 0 && (last.integers == 0 || last.full > 0),
        _ => false,
    };
    has_shape && !rows.iter().all(counts_clues)
}

/// The evidence for attempts at puzzles among which none can be read; `row` is the first.
fn unreadable(row: &[u8], above: &[&[u8]], sample: &Sample, start: Cursor) -> Evidence {
    let options = &sample.decoder.options;
    let (mut table, mut objection) = (plain_table(Delimiter::Any, 0..1), None);
    if let Some(column) = &options.column {
        let is_used = |delimiter: &Delimiter| delimiter.split(row).count() > 1;
        let delimiter = Delimiter::ALL.into_iter().find(is_used).unwrap_or(Delimiter::Any);
        let field = header::stated_field(column, delimiter, above).unwrap_or(0).min(MAX_COLUMNS);
        table = Table { search: false, ..plain_table(delimiter, field..field + 1) };
        table.columns.schema.names =
            (1..=field).map(|number| format!("field{number}")).chain(["puzzle".into()]).collect();
        let is_missing = Delimiter::ALL.iter().all(|&it| header::stated_field(column, it, above).is_none());
        objection = is_missing.then(|| columns::missing_name(column, "column"));
    } else if options.regions_column.is_some() && !options.line_buffered {
        objection = Some(fault("expected a puzzle and a region map in separate fields").at_line(start.line));
    }
    let mut evidence = Evidence::of_trial(table, sample, start, Strength::Resembles);
    evidence.header = Some(None);
    evidence.layout = objection.filter(|_| !row.is_empty()).map_or(evidence.layout, Err);
    evidence
}
