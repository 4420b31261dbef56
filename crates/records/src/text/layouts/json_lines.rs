//! One JSON value on each line.

use crate::text::decoder::Decoder;
use crate::text::evidence::{Evidence, Strength};
use crate::text::json::grids::{Grid, as_grid, is_row};
use crate::text::json::scan::{self, children};
use crate::text::json::{find, records::Records};
use crate::text::lines;
use crate::text::sample::Sample;
use crate::text::window::Cursor;

/// How many lines are searched for a record, if the first is none.
const SEARCHED_LINES: usize = 16;

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let (texts, decoder) =
        (Vec::from_iter(sample.texts().take(SEARCHED_LINES).map(<[u8]>::trim_ascii)), sample.decoder);
    let trial = |index: usize| {
        let start = Cursor::at(sample.content[index].start, sample.content[index].line);
        vec![Evidence::of_trial(Records::new(true), sample, start, Strength::ParsesByLine)]
    };
    let is_alone = sample.content.len() == 1;
    let first = texts.iter().position(|line| is_record(line, is_alone, decoder));
    let is_open =
        |line: &&[u8]| matches!(line.last(), Some(b'[' | b'{' | b',')) && line.len() < 16 || line.ends_with(b"[");
    let is_table = || texts.iter().filter(|line| scan::is_container(line)).count() * 2 < texts.len();
    // In a document, commas part the records.
    let is_followed = |first: usize| texts.get(first + 1).is_some_and(|next| is_record(next, false, decoder));
    match first {
        _ if sample.is_stated() => trial(0),
        Some(0) => trial(0),
        Some(first) if (is_followed(first) || !texts[..first].iter().any(is_open)) && !is_table() => {
            // A line of metadata shares no key with the records.
            let is_shared = |key: &[u8]| children(texts[first]).any(|child| child.key == key);
            let is_title = |line: &[u8]| match scan::check(line) {
                Ok(()) if scan::is_object(line) => {
                    line.len() > 2 && !children(line).any(|child| is_shared(child.key)) && !lines::is_attempt(line)
                }
                Ok(()) => lines::declared_count(line).is_some(),
                Err(_) => !scan::is_container(line) && !line.contains(&b'"') && !lines::is_attempt(line),
            };
            let holds_several = |line: &&[u8]| {
                scan::check(line).is_ok()
                    && find::locate(line, decoder)
                        .is_err_and(|it| it.remedies().iter().any(|it| it.setting() == "layout"))
            };
            let several = texts.iter().filter(|line| holds_several(line)).count();
            if texts[..first].iter().any(holds_several)
                && (2 * several >= texts.len() || children(texts[first]).count() < 2)
            {
                vec![]
            } else {
                trial(texts.iter().position(|line| !is_title(line)).unwrap_or(first))
            }
        }
        _ => vec![],
    }
}

/// Whether a line is one record. A tuple that stands alone could also be a list of puzzles, some of them missing.
fn is_record(line: &[u8], is_alone: bool, decoder: &Decoder) -> bool {
    let is_field = |value: &[u8]| match as_grid(value, decoder) {
        Some(grid) => matches!(grid, Grid::Open(_) | Grid::Full(_)),
        None => !scan::is_null(value) && !scan::is_container(value) && !scan::is_string(value),
    };
    let is_sure = || {
        !is_alone
            || scan::is_object(line)
            || as_grid(line, decoder).is_some()
            || children(line).all(|it| is_field(it.value))
    };
    let is_document = || {
        scan::is_object(line)
            && children(line).count() > 1
            && children(line).all(|it| scan::is_container(it.value) && as_grid(it.value, decoder).is_none())
    };
    scan::is_container(line)
        && find::locate(line, decoder).is_ok()
        && !is_row(line, decoder)
        && is_sure()
        && !(is_alone && is_document())
}
