//! One puzzle on each line, alone or among other fields, with no header to say where.

use super::headed::{SURVEYED_ROWS, names, names_grids, rows, values};
use crate::roles::{Merit, has_cells_apart, rules};
use crate::text::decoder::Decoder;
use crate::text::delimited::Delimiter;
use crate::text::evidence::{Evidence, Strength};
use crate::text::lines;
use crate::text::normalise::{glyphs, integer, without_comment, words};
use crate::text::sample::Sample;
use crate::text::table::Table;
use crate::text::window::Cursor;
use lanedoku_core::Error;
use std::cmp::Reverse;

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let (decoder, options) = (sample.decoder, &sample.decoder.options);
    let opens_quotes = |byte: &&u8| memchr::memmem::find(&sample.text, &[**byte, b'"']).is_some();
    let (spans, unfinished) = rows(sample, Delimiter::Byte(*b"\t;".iter().find(opens_quotes).unwrap_or(&b',')));
    let texts = Vec::from_iter(spans.iter().map(|&span| sample.bytes(span)));
    let content = || (0..texts.len()).filter(|&index| !lines::is_comment(texts[index], options));
    let guess_at = |index: usize| Some((index, delimiter_of(texts[index], decoder)?));
    let is_attempt = |index: usize| sample.is_resumed || lines::is_attempt(texts[index]);
    // A rule is an empty puzzle only where there is no other.
    let is_empty_puzzle = |&index: &usize| texts[index].len() == decoder.required_side().unwrap_or(9).pow(2);
    let found = content().filter(|&index| !lines::is_rule(texts[index])).find_map(guess_at);
    let Some((first, delimiter)) = found.or_else(|| content().filter(is_empty_puzzle).find_map(guess_at)) else {
        let start =
            content().find(|&index| is_attempt(index)).map(|index| Cursor::at(spans[index].start, spans[index].line));
        let waiting = |row: Cursor| Evidence {
            records: Vec::new(),
            is_unfinished: true,
            horizon: Some(row.offset),
            ..unreadable(sample, row)
        };
        return Vec::from_iter(start.map(|start| unreadable(sample, start)).or_else(|| unfinished.map(waiting)));
    };
    let below = Vec::from_iter(content().filter(|&it| it >= first).map(|index| texts[index]).take(SURVEYED_ROWS));
    // Prose splits at spaces too, so a header has to be plainly one.
    let is_header = |&index: &usize| {
        let names = names(delimiter, texts[index]);
        let is_near =
            texts[index + 1..first].iter().all(|line| lines::is_rule(line)) || texts[index][0].is_ascii_lowercase();
        is_near
            && (names.len() == 1 || names.len() == values(delimiter, below[0]).len())
            && !lines::is_bracket(texts[index])
            && !is_attempt(index)
            && names.iter().any(|name| names_grids(name, decoder))
    };
    let header = (0..first).find(is_header);
    let mut table = match survey(delimiter, header.map(|index| texts[index]), &below, decoder) {
        Ok(table) => table,
        Err(error) => {
            let error = error.at_line(spans[first].line);
            return vec![Evidence {
                layout: Err(error),
                ..unreadable(sample, Cursor::at(spans[first].start, spans[first].line))
            }];
        }
    };
    table.furniture.extend(header.map(|index| texts[index].to_vec()));
    let is_record = |&index: &usize| {
        let is_empty_record = is_empty_puzzle(&index) && table.blanks.iter().any(|it| texts[index].starts_with(it));
        let is_due =
            index == first || is_attempt(index) || header.is_some_and(|header| index > header) || is_empty_record;
        is_due && Some(index) != header && crate::text::layout::Layout::skips(&table, texts[index], decoder).is_none()
    };
    let start = spans[(0..=first).find(is_record).unwrap_or(first)];
    let has_fields = table.width > 1;
    let mut evidence = Evidence::of_trial(table, sample, Cursor::at(start.start, start.line), Strength::Resembles);
    if has_fields && evidence.puzzles().any(|record| record.lines > 1) {
        evidence.strength = Strength::Parses;
    }
    evidence.header = Some(header.map(|index| spans[index].line..spans[index].line + 1));
    vec![evidence]
}

fn is_whole(line: &[u8], decoder: &Decoder) -> bool {
    let has_columns = decoder.options.column.is_some() || decoder.options.regions_column.is_some();
    !has_columns && decoder.probe(without_comment(line)).is_some() || rules::is_notation(line)
}

/// The delimiter that best sets a line's puzzle apart, if it has one.
fn delimiter_of(line: &[u8], decoder: &Decoder) -> Option<Delimiter> {
    // Only a delimiter at the edge can be left, and then the other rows have fields to go with it.
    let is_delimiter = |edge: &Option<&u8>| matches!(edge, Some(b',' | b';' | b'\t' | b'|'));
    if is_whole(line, decoder) && (words(line).count() > 1 || ![line.first(), line.last()].iter().any(is_delimiter)) {
        return Some(Delimiter::Any);
    }
    let is_used = |delimiter: &Delimiter| *delimiter == Delimiter::Any || line.iter().any(|&it| delimiter.matches(it));
    let splits = Vec::from_iter(
        Delimiter::ALL.into_iter().filter(|it| line.len() >= 8 && is_used(it)).map(|it| (it, values(it, line))),
    );
    // The wrong delimiter may set only the solution apart.
    let merit = |row: &[&[u8]]| {
        let merits = Vec::from_iter(row.iter().filter_map(|field| Merit::of(field, decoder)));
        let best = *merits.iter().max()?;
        Some((best, merits.iter().filter(|it| it.side == best.side).count()))
    };
    let best =
        splits.iter().filter_map(|(delimiter, row)| Some((merit(row)?, *delimiter))).min_by_key(|it| Reverse(it.0));
    best.map(|(_, it)| it).or_else(|| splits.iter().find(|(_, row)| has_cells_apart(row, decoder)).map(|(it, _)| *it))
}

fn survey(delimiter: Delimiter, header: Option<&[u8]>, texts: &[&[u8]], decoder: &Decoder) -> Result<Table, Error> {
    let is_any = delimiter == Delimiter::Any;
    let are_whole = is_any && is_whole(texts[0], decoder);
    let fields = |&text| {
        if are_whole && is_whole(text, decoder) { vec![without_comment(text)] } else { values(delimiter, text) }
    };
    let mut rows = Vec::from_iter(texts.iter().take(64).map(fields));
    if are_whole && !decoder.options.mixed && rows.iter().filter(|row| row.len() == 1).count() * 2 > rows.len() {
        rows.retain(|row| row.len() == 1);
    }
    let mut names = header.map_or(Vec::new(), |line| names(delimiter, line));
    if names.len() == 1 && !are_whole {
        names.clear();
    }
    let has_counts = names.is_empty() && delimiter == Delimiter::Byte(b':') && has_counts(&rows);
    if has_counts {
        names = ["puzzle", "solutions", "solution"].map(String::from).into();
    }
    let mut table = Table::new(delimiter, &names, &rows, decoder)?;
    let schema = &mut table.roles.schema;
    if has_counts {
        schema.names = ["puzzle", "field2", "field3"].map(String::from).into();
    } else if is_any && names.is_empty() && rows.iter().any(|row| row.len() != table.width) {
        // Words of a description are not columns.
        let last = schema.other_grids.iter().copied().chain(schema.solution.clone().map(|it| it.start)).max();
        schema.names.truncate(schema.puzzle.end.max(last.unwrap_or(0) + 1) + 1);
    }
    Ok(table)
}

/// Whether the rows read `puzzle:count` or `puzzle:count:solution`, where the count is not that of the clues.
fn has_counts(rows: &[Vec<&[u8]>]) -> bool {
    let count = |row: &Vec<&[u8]>| row.get(1).and_then(|count| integer(count));
    let counts_clues = |row| count(row) == Some(glyphs(row[0]).filter(|it| !it.is_open()).count() as u64);
    let has_shape = |row: &Vec<&[u8]>| {
        row.len() == 1
            || count(row).is_some()
                && row.len() <= 3
                && row.get(2).is_none_or(|it| it.len() >= 16 || integer(it).is_none())
    };
    rows[0][0].len() >= 16 && rows.iter().all(has_shape) && !rows.iter().all(counts_clues)
}

/// The evidence for lines that are read as they come, with no knowledge of their fields.
fn unreadable(sample: &Sample, start: Cursor) -> Evidence {
    let mut decoder = sample.decoder.clone();
    (decoder.options.column, decoder.options.regions_column) = (None, None);
    let table =
        Table::new(Delimiter::Any, &["puzzle".into()], &[], &decoder).expect("a column of that name is the puzzle");
    Evidence { header: Some(None), ..Evidence::of_trial(table, sample, start, Strength::Resembles) }
}
