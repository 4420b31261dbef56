//! Records that state other rules than those of plain Sudoku. They are solved under them or refused, and never read as
//! plain puzzles.

use super::names::Role;
use crate::batches::{inside_quotes, unquoted};
use crate::text::faults::{copied, excerpt, fault, give};
use crate::text::json::scan::{children, is_object};
use crate::text::normalise::{Value, characters, integer, range_in};
use crate::text::notation::{is_link, solo_id};
use crate::text::plain::has_only_digits_and_dots;
use lanedoku_core::rules::RuleList;
use lanedoku_core::{Error, Shape, notation};
use std::{borrow::Cow, sync::LazyLock};

/// Words that begin like these name a rule, even in a long text.
const RULES: &str = "killer cage diagonal windoku samurai knight antiknight antiking thermo kropki renban sudokux \
    xsudoku nonconsecutive futoshiki";
/// These do so only in a short text or a link.
const TERSE_RULES: &str = "hyper arrow sandwich consecutive disjoint whisper palindrome greater inequalit even odd king \
    asterisk girandola argyle centerdot xv xsum fortress lockout entropic zipper nabner quadruple \
    toroidal antiqueen antidiagonal battenburg rossini sujiken regionsum magicsquare nrc";
const IRREGULAR: &str = "jigsaw irregular squiggly";
/// As programs, R and spreadsheets in some languages write them.
const TRUE: &str = "true t yes y 1 1.0 wahr vrai vero verdadero ja";
const FALSE_OR_MISSING: &str = "false f no n null none nan na n/a - falsch faux falso nein";
const TERSE_BYTES: usize = 64;

/// Whether any of those words starts so. It spares most words of a prompt a closer look.
static STARTS: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut starts = vec![false; 1 << 15];
    let names = [RULES, TERSE_RULES, IRREGULAR].into_iter().flat_map(|names| names.split(' '));
    names.for_each(|name| starts[start_of(name.as_bytes())] = true);
    starts
});

fn start_of(word: &[u8]) -> usize {
    word.iter().take(3).fold(0, |start, letter| start << 5 | usize::from(letter & 31))
}

/// Whether this text is one puzzle with rules of its own.
pub fn is_notation(text: &[u8]) -> bool {
    if has_only_digits_and_dots(text) || text.starts_with(b"{") && !may_be_fpuzzles(text) || solo_id(text).is_some() {
        return false;
    }
    let text = as_written(text);
    let is_around_one = || children(&text).any(|member| is_object(member.value) && notation::is_notation(member.value));
    notation::is_notation(&text) && !is_around_one()
}

fn may_be_fpuzzles(text: &[u8]) -> bool {
    text.starts_with(b"{") && memchr::memmem::find(text, b"size").is_some()
}

/// A notation without the escapes of the JSON string or CSV field that holds it, and without comments above it.
pub fn as_written(field: &[u8]) -> Cow<'_, [u8]> {
    let is_iss = || matches!(field, [b'.' | b'#', ..]) && field.contains(&b'~');
    let is_link = || [b"http", b"N4Ig", b"fpuz"].iter().any(|start| field.starts_with(*start));
    let is_bare = || !field.starts_with(b"#") && memchr::memchr2(b'"', b'\\', field).is_none();
    if !(is_iss() || may_be_fpuzzles(field) || is_link()) || is_bare() {
        return field.into();
    }
    let quoted = [b"\"", field, b"\""].concat();
    let text = serde_json::from_slice(&quoted).map(String::into_bytes);
    let text = text.unwrap_or_else(|_| inside_quotes(&quoted).map_or(field.into(), |_| unquoted(&quoted).into()));
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.skip_while(|line| matches!(line.trim_ascii(), [] | [b'#', ..])).flatten().copied().collect()
}

/// The rules that a field of this name and role adds to those `known`. It refuses any that no list can name. Without a
/// shape, the record has a region map of its own, or its boxes are yet to be settled.
pub fn stated(name: &str, role: Role, value: &[u8], shape: Option<&Shape>, known: RuleList) -> Result<RuleList, Error> {
    let narrowed = (!value.is_ascii()).then(|| in_ascii(value));
    let value = narrowed.as_deref().unwrap_or(value).trim_ascii();
    let is_among = |words: &str| words.split(' ').any(|word| value.eq_ignore_ascii_case(word.as_bytes()));
    let is_unset = || value.iter().all(|byte| b"[]{}0. \r\n".contains(byte)) || is_among(FALSE_OR_MISSING);
    let box_rows = || shape.and_then(Shape::box_size).zip(integer(value));
    let listed = match role {
        _ if !role.is_about_rules() || is_unset() => return Ok(known),
        Role::Rule => {
            let key = name.rsplit('.').next().map(|key| key.trim_start_matches("is_").trim_start_matches("has_"));
            key.and_then(|key| key.parse().ok()).filter(|_| is_among(TRUE))
        }
        Role::Variant | Role::Description if value.len() <= 2 * TERSE_BYTES => {
            copied(value).replace(['[', ']', '"', '\''], "").replace(['+', ';'], ",").parse().ok()
        }
        _ => None,
    };
    match (role, listed) {
        (_, Some(listed)) => return Ok(known.and(listed)),
        (Role::Rule, _) => Err(other_rules(name)),
        (Role::Variant, _) if is_among("x") => named_in(b"diagonal", shape, known),
        (Role::Variant, _)
            if matches!(value, [b'[' | b'{', ..])
                && value.iter().any(u8::is_ascii_digit)
                && Role::of(name.as_bytes()) == role =>
        {
            named_in(value, shape, known).and(Err(other_rules(name)))
        }
        (Role::Variant, _) => named_in(value, shape, known),
        (Role::Description, _) => {
            let is_name = value.split(|byte| !byte.is_ascii_alphabetic()).filter(|it| !it.is_empty()).count() == 1;
            named_among(value, is_name, shape, known)
        }
        _ => match box_rows().filter(|&((rows, _), stated)| stated > 0 && stated != rows as u64) {
            Some(((rows, columns), stated)) => {
                Err(fault(format!("{name} is {stated}, but the boxes have {rows} rows"))
                    .with_remedy(give("shape").with_value(format!("{stated}x{}", (rows * columns) as u64 / stated))))
            }
            None => Ok(()),
        },
    }
    .map(|()| known)
}

/// With full-width letters as the usual ones.
fn in_ascii(text: &[u8]) -> Vec<u8> {
    let mut narrowed = Vec::new();
    characters(text).for_each(|(written, value)| match value {
        Some(Value::Symbol(symbol)) => narrowed.push(symbol),
        _ => narrowed.extend(written),
    });
    narrowed
}

/// As [`stated`], for a field that belongs to no one record, and so may only repeat what is known.
pub fn require_known(name: &str, value: &[u8], shape: Option<&Shape>, known: RuleList) -> Result<(), Error> {
    let all = stated(name, Role::of(name.as_bytes()), value, shape, known)?;
    if all == known { Ok(()) } else { Err(other_rules(&all.to_string())) }
}

/// Refuses a description, a prompt or a link that names rules beyond those `known`.
pub fn named_in(text: &[u8], shape: Option<&Shape>, known: RuleList) -> Result<(), Error> {
    named_among(text, text.len() <= TERSE_BYTES || is_link(text), shape, known)
}

/// A word with other meanings counts only if the text `is_terse`, or if it is short and "sudoku" follows the word.
fn named_among(text: &[u8], is_terse: bool, shape: Option<&Shape>, known: RuleList) -> Result<(), Error> {
    let is_among = |word: &[u8], names: &str| {
        names.split(' ').any(|name| word.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name.as_bytes())))
    };
    // "No diagonal constraint" and "diagonal symmetry" state no rule.
    let is_stated = |word: &&[u8]| {
        let place = range_in(text, word);
        let before = text[..place.start].trim_ascii_end().rsplit(|byte| !byte.is_ascii_alphabetic()).next();
        !before.is_some_and(|it| it.eq_ignore_ascii_case(b"no") || it.eq_ignore_ascii_case(b"without"))
            && !is_among(text[place.end..].trim_ascii_start(), "symm")
    };
    let (words, starts) = (text.split(|byte| !byte.is_ascii_alphabetic()), &*STARTS);
    for word in words.filter(|word| word.len() > 1 && starts[start_of(word)]).filter(is_stated) {
        let is_title = || is_among(text.get(range_in(text, word).end + 1..).unwrap_or_default(), "sudoku");
        let is_terse_rule = (is_terse || text.len() <= TERSE_BYTES && is_title())
            && word.len() < 14
            && !word.starts_with(b"event")
            && is_among(word, TERSE_RULES);
        if (is_among(word, RULES) || is_terse_rule) && !meant_by(&copied(word)).is_some_and(|list| known.covers(list)) {
            return Err(other_rules(&copied(word)));
        } else if shape.is_some_and(|shape| shape.box_size().is_some()) && is_among(word, IRREGULAR) {
            return Err(fault("the record is a jigsaw, but has no region map").with_remedy(give("regions")));
        }
    }
    Ok(())
}

/// The listed rule that a word such as "knight" may be about.
fn meant_by(word: &str) -> Option<RuleList> {
    ["", "anti", "non"].iter().find_map(|start| format!("{start}{word}").parse().ok())
}

fn other_rules(name: &str) -> Error {
    let error =
        fault(format!("the record states further rules ({}), so it is no plain Sudoku", excerpt(name.as_bytes())));
    match meant_by(name) {
        Some(list) => error.with_remedy(give("rules").with_value(list)),
        None => error.reworded(|reason| format!("{reason}; write it as ISS text or as an f-puzzles link")),
    }
}
