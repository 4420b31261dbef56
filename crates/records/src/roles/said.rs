//! What a model gave as its reply, within the struct that an API or a chat keeps it in.

use super::spot::{last_under, members};
use super::survey::MAX_PATH;
use crate::text::json::scan::{self, children};

const TASK_OR_KEY: &str =
    "user human system prompt puzzle question truth gold gt expected target label reference ideal";
const THINKING: &str = "reasoning thinking thought thoughts";

/// The texts in a struct that are neither the task, nor the key, nor an earlier turn, nor the model's thinking.
pub fn what_was_said(json: &[u8]) -> Vec<&[u8]> {
    said_in(json, 0)
}

fn said_in(value: &[u8], depth: usize) -> Vec<&[u8]> {
    let own = members(value);
    let is_thinking = last_under(&own, b"type").is_some_and(|kind| has_word(kind, THINKING))
        || last_under(&own, b"thought") == Some(b"true");
    let parts = children(value).map(|item| item.value).filter(|item| scan::is_object(item));
    let inner = match own.is_empty() {
        _ if is_thinking || depth > 2 * MAX_PATH => return Vec::new(),
        true if parts.clone().next().is_none() => return vec![value],
        true => Vec::from_iter(parts),
        false => {
            let is_said = |key: &[u8]| !has_word(key, TASK_OR_KEY) && !has_word(key, THINKING);
            own.iter().filter(|(key, _)| is_said(key)).filter_map(|(key, _)| last_under(&own, key)).collect()
        }
    };
    inner.into_iter().flat_map(|text| said_in(text, depth + 1)).collect()
}

fn has_word(text: &[u8], words: &str) -> bool {
    let is_listed = |word: &[u8]| words.split(' ').any(|it| word.eq_ignore_ascii_case(it.as_bytes()));
    text.split(|byte| !byte.is_ascii_alphabetic()).any(is_listed)
}
