//! Finding a table's header row among the lines above it.

use super::cells;
use super::columns::{MAX_COLUMNS, Survey, resolve};
use super::delimited::Delimiter;
use super::faults::copied;
use super::lines;
use super::names::Role;
use super::normalise::{counts_up, words};
use crate::options::{Column, ReadOptions, Selector};
use lanedoku_core::Shape;

/// The fields of a header, which may be written as a comment.
pub fn names(delimiter: Delimiter, line: &[u8]) -> Vec<String> {
    let fields = delimiter.values(line.strip_prefix(b"#").unwrap_or(line)).take(MAX_COLUMNS);
    fields.map(|name| copied(name).replace("\"\"", "\"")).collect()
}

/// The field that `column` means, given the lines that could be the header.
pub fn stated_field(column: &Column, delimiter: Delimiter, above: &[&[u8]]) -> Option<usize> {
    resolve(column, &[]).or_else(|| above.iter().find_map(|line| resolve(column, &names(delimiter, line))))
}

/// The first line that names a column of grids, or else the first that names every column. `row` is the first with a
/// puzzle.
pub fn find(
    above: &[&[u8]],
    row: &[u8],
    delimiter: Delimiter,
    survey: &Survey,
    options: &ReadOptions,
) -> Option<usize> {
    for column in [&options.column, &options.regions_column].into_iter().flatten() {
        if let Selector::Name(_) = column.0 {
            return above.iter().position(|line| resolve(column, &names(delimiter, line)).is_some());
        }
    }
    let width = delimiter.split(row).count();
    let filled = |line: &[u8]| delimiter.values(line).filter(|name| !name.is_empty()).count();
    let is_followed = |line: &&[u8]| above.iter().rfind(|line| !lines::is_rule(line)) != Some(line);
    let names_grids = |line: &&[u8]| {
        let names = names(delimiter, line);
        // Prose splits at spaces too, and a title in a spreadsheet is padded to the table's width.
        let has_width = match delimiter {
            Delimiter::Any => names.len() == width && (!is_followed(line) || line[0].is_ascii_lowercase()),
            Delimiter::Byte(_) => filled(line) >= 2 || filled(row) <= 2 && !is_followed(line),
        };
        let mut columns = names.iter().zip(&survey.tallies);
        has_width
            && !lines::is_bracket(line)
            && columns.any(|(name, it)| it.grids() > 0 && Role::of(name.as_bytes()).is_grid())
    };
    let names_all = |line: &&[u8]| {
        let is_text =
            !lines::is_comment(line, options) && !lines::is_rule(line) && !words(line).any(cells::resembles_puzzle);
        let is_names = !lines::is_attempt(line) || counts_up(words(line).skip(1).take(Shape::MAX_SIDE));
        delimiter != Delimiter::Any && is_text && is_names && filled(line) >= filled(row).saturating_sub(1).max(2)
    };
    (above.iter().position(names_grids))
        .or_else(|| above.iter().position(|line| names_all(line) && delimiter.split(line).count() == width))
        .or_else(|| above.iter().position(names_all))
}
