//! The one rule that keeps a CSV field from acting on a spreadsheet or a terminal, and its inverse.
//!
//! Such a field gets a leading apostrophe, and its control characters become escapes such as `\u{1b}`. So does a field
//! that already looks guarded, which lets [`unguarded`] give back exactly what went in.

const ESCAPE: &str = "\\u{";

#[inline]
fn is_control(byte: u8) -> bool {
    (byte < b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\r') | (byte == 0x7f)
}

/// Whether a spreadsheet would run it, or a terminal obey it. Numbers and grids are harmless.
#[inline]
pub(super) fn is_live(text: &[u8]) -> bool {
    let is_harmless = |rest: &[u8]| {
        rest.iter().all(|&byte| byte == b'-')
            || rest.len() >= 15 && rest.iter().all(|byte| byte.is_ascii_digit() || b".-".contains(byte))
            || String::from_utf8(rest.to_vec()).is_ok_and(|number| number.parse::<f64>().is_ok())
    };
    matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', rest @ ..] if !is_harmless(rest))
        // Without an early exit, this vectorises.
        || text.iter().fold(false, |any, &byte| any | is_control(byte))
}

#[inline]
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    is_live(bare.as_bytes()) || bare.len() < text.len() && bare.contains(ESCAPE)
}

/// The field that stands for `text`, unless that is `text` itself.
#[inline]
pub fn guarded(text: &str) -> Option<String> {
    needs_guard(text).then(|| {
        let mut field = String::from("'");
        for (at, symbol) in text.char_indices() {
            match u8::try_from(symbol).is_ok_and(is_control) || text[at..].starts_with(ESCAPE) {
                true => field.extend(symbol.escape_unicode()),
                false => field.push(symbol),
            }
        }
        field
    })
}

/// The text that a field stands for, unless that is the field itself.
#[inline]
pub fn unguarded(field: &str) -> Option<String> {
    let mut pieces = field.strip_prefix('\'')?.split(ESCAPE);
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let (code, rest) = piece.split_once('}')?;
        text.push(char::from_u32(u32::from_str_radix(code, 16).ok()?)?);
        text.push_str(rest);
    }
    needs_guard(&text).then_some(text)
}

#[test]
fn any_text_comes_back_and_is_never_live() {
    let (pieces, mut random) =
        (["'", "=", "-", "1", " ", "a", "\x1b", "\\", "u{", "1b}", "é"], fastrand::Rng::with_seed(1));
    for _ in 0..20_000 {
        let text = String::from_iter((0..random.usize(..7)).map(|_| pieces[random.usize(..pieces.len())]));
        let field = guarded(&text).unwrap_or(text.clone());
        assert!(!is_live(field.as_bytes()), "{field:?}");
        assert_eq!(unguarded(&field).unwrap_or(field), text);
    }
    assert_eq!(["-1e-5", "+12", "--1-2----3-----4", "it's", "'tis"].map(guarded), [const { None }; 5]);
    assert_eq!(guarded("=a\x1b").unwrap(), "'=a\\u{1b}");
}
