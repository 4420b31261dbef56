//! JSON documents, and lists in source code that are spelt much the same.

use crate::text::evidence::{Evidence, Strength};
use crate::text::json::scan::{self, Flaw};
use crate::text::json::{grids::is_row, records::Records};
use crate::text::normalise::without_wrapper;
use crate::text::sample::Sample;

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let (text, start) = sample.opening();
    let trial = |strength| Evidence::of_trial(Records::new(false), sample, start, strength);
    if sample.is_stated() {
        return vec![trial(Strength::Parses)];
    }
    let is_bare = matches!(text, [b'[' | b'{', ..]);
    let line = sample.texts().next().unwrap_or_default().trim_ascii();
    let value = if is_bare { text } else { without_wrapper(line).trim_ascii_start() };
    let first = scan::value_end(value, 0, 0);
    if !scan::is_container(value) || first.is_ok_and(|end| is_row(&value[..end], sample.decoder)) {
        return vec![];
    }
    let mut evidence = trial(Strength::Resembles);
    let is_cut_off = first.is_err_and(|broken| matches!(broken.flaw, Flaw::CutOff | Flaw::TooDeep));
    // Text that does not parse may be broken JSON, or rows in other brackets.
    let is_json = match text.get(scan::after_space(text, 1)) {
        _ if !is_bare => false,
        Some(b'"') => true,
        Some(b'{') if line.contains(&b'"') || text[0] == b'[' && line.ends_with(b"[") => true,
        Some(b'[') if is_cut_off && text[0] == b'[' => true,
        Some(_) => evidence.breakdown.is_none() && (first.is_ok() || evidence.has_puzzles()),
        None => false,
    };
    if is_json {
        evidence.strength = Strength::Parses;
    } else if evidence.breakdown.is_some() && !(is_bare && evidence.has_puzzles()) {
        return vec![];
    }
    vec![evidence]
}
