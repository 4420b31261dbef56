//! Text that holds exactly one puzzle.

use super::{alphabet::is_plainly_standard, plain::parse_grid, reader::TextSource};
use crate::batches::{Batch, Source};
use crate::options::ReadOptions;
use lanedoku_core::{Error, Puzzle, refuse};
use std::io::Cursor;

/// Reads text that holds exactly one puzzle, in any layout that a file may have.
///
/// ```
/// use lanedoku::{Shape, input::{ReadOptions, parse_puzzle}};
/// let mut options = ReadOptions::default();
/// options.shape = Some(Shape::with_regions(b"AAABCABBCCDBCDDD")?);
/// let puzzle = parse_puzzle("1 . . .\n. . 2 .\n. 3 . .\n. . . 4", &options)?;
/// assert_eq!(puzzle.to_string(), "1.....2..3.....4");
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn parse_puzzle(text: &str, options: &ReadOptions) -> Result<Puzzle, Error> {
    if let ReadOptions { layout: None, column: None, shape: None, symbols: None, regions_column: None, .. } = options
        && let Some(grid) = parse_grid(text.trim_ascii().as_bytes())
        && is_plainly_standard(text.trim_ascii().as_bytes())
    {
        return Puzzle::try_from(&grid)?.under(options.rules);
    }
    let reason = |error: Error| {
        let placeless = Error::new(error.kind(), error.reason());
        error.remedies().iter().cloned().fold(placeless, Error::with_remedy)
    };
    let options = ReadOptions { line_buffered: false, ..options.clone() };
    let mut reader = TextSource::of_stream(Box::new(Cursor::new(text.to_owned())), &options)
        .map_err(|error| reason(error.into()))?;
    let (mut records, mut only) = (Batch::default(), None);
    while let Some(chunk) = reader.next_chunk().map_err(reason)? {
        chunk.parse(&mut records);
        for record in records.iter() {
            record.error().map_or(Ok(()), |error| Err(reason(error.clone())))?;
            if std::mem::replace(&mut only, record.to_puzzle().ok()).is_some() {
                refuse!("a second puzzle starts on line {}; give one at a time", record.line());
            }
        }
    }
    only.ok_or_else(|| Error::bad_input("the text is empty; give a puzzle"))?.under(options.rules)
}
