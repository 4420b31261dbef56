//! SQL values as the library's, and errors as SQL's.
//!
//! Text arrives as bytes, because pgrx takes a `&str` to be UTF-8 in any database.

use lanedoku::input::{ReadOptions, parse_puzzle};
use lanedoku::{Batch, Puzzle, rules::RuleList};
use pgrx::prelude::*;
use std::{borrow::Cow, ffi::CStr, fmt::Display, num::NonZeroU64};

/// Enough puzzles to keep the lanes full for most of a batch.
const BATCH: usize = 2048;
const UTF8: i32 = pg_sys::pg_enc::PG_UTF8 as i32;

fn database_encoding() -> i32 {
    // SAFETY: it only reads a setting of this backend.
    unsafe { pg_sys::GetDatabaseEncoding() }
}

/// Text in the database's encoding. SQL_ASCII has none, so its bytes are taken for UTF-8 as far as they go.
pub fn decoded(text: &[u8]) -> Cow<'_, str> {
    if text.is_ascii() || [UTF8, pg_sys::pg_enc::PG_SQL_ASCII as i32].contains(&database_encoding()) {
        return String::from_utf8_lossy(text);
    }
    // SAFETY: a text is under 1 GB, so its length fits. The result is the text itself, or a new C string.
    unsafe {
        let converted = pg_sys::pg_server_to_any(text.as_ptr().cast(), text.len() as i32, UTF8);
        let is_new = converted.cast_const() != text.as_ptr().cast();
        String::from_utf8_lossy(if is_new { CStr::from_ptr(converted).to_bytes() } else { text }).into_owned().into()
    }
}

/// Text that the database can hold. ASCII is part of every encoding, so any but UTF-8 gets escapes for the rest.
pub fn encoded(text: String) -> String {
    if text.is_ascii() || database_encoding() == UTF8 {
        return text;
    }
    let spelt = |symbol: char| if symbol.is_ascii() { symbol.to_string() } else { symbol.escape_unicode().to_string() };
    text.chars().map(spelt).collect()
}

fn refuse(code: PgSqlErrorCode, message: impl Display) -> ! {
    ereport!(ERROR, code, encoded(message.to_string()));
}

pub fn refuse_argument(message: impl Display) -> ! {
    refuse(PgSqlErrorCode::ERRCODE_INVALID_PARAMETER_VALUE, message)
}

/// `place` says where the text is in an array, or is empty.
fn parse(text: &[u8], rules: RuleList, place: impl Display) -> Puzzle {
    parse_puzzle(&decoded(text), &ReadOptions { rules, ..ReadOptions::default() }).unwrap_or_else(|reason| {
        refuse(PgSqlErrorCode::ERRCODE_INVALID_TEXT_REPRESENTATION, format!("invalid puzzle{place}: {reason}"))
    })
}

pub fn puzzle(text: &[u8]) -> Puzzle {
    puzzle_under(text, RuleList::default())
}

pub fn puzzle_under(text: &[u8], rules: RuleList) -> Puzzle {
    parse(text, rules, "")
}

pub fn batch_of_one(text: &[u8]) -> Batch {
    let mut batch = Batch::default();
    batch.push(1, Ok::<_, lanedoku::Error>(puzzle(text)));
    batch
}

/// What `answer` gives for each puzzle of an array, and `None` for each null, numbered from 1.
pub fn for_each_item<Row>(
    texts: &Array<'_, &[u8]>,
    mut answer: impl FnMut(&Batch) -> Vec<Row>,
) -> Vec<(i32, Option<Row>)> {
    let (mut items, mut rows, mut batch) = ((1..).zip(texts.iter()).peekable(), Vec::new(), Batch::default());
    while items.peek().is_some() {
        batch.clear();
        for (item, text) in items.by_ref().take(BATCH) {
            check_for_interrupts!();
            rows.push((item as i32, None));
            if let Some(text) = text {
                let puzzle = parse(text, RuleList::default(), format_args!(" in item {item}"));
                batch.push(item, Ok::<_, lanedoku::Error>(puzzle));
            }
        }
        for (record, row) in batch.iter().zip(answer(&batch)) {
            rows[record.line() as usize - 1].1 = Some(row);
        }
    }
    rows
}

pub fn limit(most: i64) -> NonZeroU64 {
    let limit = u64::try_from(most).ok().and_then(NonZeroU64::new);
    limit.unwrap_or_else(|| refuse_argument(format!("the limit must be at least 1, not {most}")))
}
