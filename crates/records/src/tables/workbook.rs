//! Picks the sheet of a workbook. It is read as the CSV file that it would be saved as.

use crate::batches::{Batch, Source};
use crate::options::ReadOptions;
use crate::text::TextSource;
use lanedoku_core::{Error, ErrorKind, Remedy};
use lanedoku_tables::{Sheet, Workbook};
use std::{fs::File, io::Seek};

/// The sheet that is asked for, or else the one visible sheet that has puzzles.
pub fn open(file: File, options: &ReadOptions) -> Result<TextSource, Error> {
    if options.shard.is_some() {
        return Err(Error::new(ErrorKind::Unsupported, "a workbook cannot be read in shards; convert it first"));
    }
    let options = &ReadOptions { line_buffered: false, ..options.clone() };
    let mut book = Workbook::open(file)?;
    let (all, mut sheets) = (book.sheets(), Vec::new());
    for (name, is_visible) in &all {
        if options.sheet.as_ref().map_or(*is_visible, |wanted| wanted.to_lowercase() == name.to_lowercase()) {
            sheets.extend(book.sheet(name)?.map(|sheet| (name, sheet)));
        }
    }
    let with_puzzles =
        Vec::from_iter(sheets.iter().filter(|(_, sheet)| sheets.len() == 1 || has_puzzles(sheet, options)));
    let (reason, names) = match (&with_puzzles[..], &sheets[..], &options.sheet) {
        (&[(_, sheet)], ..) | ([], [(_, sheet), ..], _) => {
            return sheet.fault.clone().map_or_else(|| read(sheet, options), Err);
        }
        ([], [], Some(wanted)) => {
            (format!("no sheet named {wanted:?} has cells"), Vec::from_iter(all.iter().map(|it| &it.0)))
        }
        ([], [], None) => ("no visible sheet has cells".into(), all.iter().map(|it| &it.0).collect()),
        (several, ..) => ("several sheets hold puzzles".into(), several.iter().map(|it| it.0).collect()),
    };
    let remedies = names.into_iter().map(|name| Remedy::new("give {}", "sheet").with_value(name));
    Err(remedies.fold(Error::bad_input(reason), Error::with_remedy))
}

fn read(sheet: &Sheet, options: &ReadOptions) -> Result<TextSource, Error> {
    let mut text = sheet.csv.try_clone()?;
    text.rewind()?;
    Ok(TextSource::of_stream(Box::new(text), options)?)
}

/// Spoilt puzzles count too, or a check would pass without seeing them.
fn has_puzzles(sheet: &Sheet, options: &ReadOptions) -> bool {
    let (Ok(mut source), mut batch) = (read(sheet, options), Batch::default()) else { return false };
    let is_cell = |byte: &&u8| matches!(byte, b'.' | b'0'..=b'9');
    std::iter::from_fn(|| source.next_chunk().ok()?).any(|chunk| {
        chunk.parse(&mut batch);
        batch.iter().any(|record| record.error().is_none() || record.text().iter().filter(is_cell).count() > 64)
    })
}
