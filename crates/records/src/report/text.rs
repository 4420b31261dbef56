//! Users' text, made safe for where it is going.

pub use lanedoku_core::words::{counted, grouped};
use std::borrow::Cow;

/// Text with the characters that could command a terminal, break a line or reorder it spelt out as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts =
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(acts) {
        return text.into();
    }
    let spelt = |symbol: char| if acts(symbol) { symbol.escape_default().to_string() } else { symbol.to_string() };
    text.chars().map(spelt).collect::<String>().into()
}

/// Appends one CSV field. Text that a spreadsheet would run as a formula gets a leading apostrophe.
pub fn write_csv_text(text: &str, out: &mut Vec<u8>) {
    let text = printable(text);
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    // Some locales split on semicolons, which could start a formula in mid-field.
    let quoted = text.contains([',', '"', ';']);
    out.extend(quoted.then_some(b'"'));
    out.extend(formula.then_some(b'\''));
    out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
    out.extend(quoted.then_some(b'"'));
}

/// Text for the content or an attribute of an HTML or SVG element.
pub fn markup_text(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}

/// Appends a JSON string.
pub fn write_json_text(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, &printable(text)).expect("a string always serialises into memory");
}

#[inline]
pub fn write_number(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_text_stays_text() {
        for (text, expected) in [
            ("plain.txt", "plain.txt"),
            ("=1+1", "'=1+1"),
            (" @SUM(A1)", "' @SUM(A1)"),
            ("-a,\"b\"", "\"'-a,\"\"b\"\"\""),
            ("a;=b", "\"a;=b\""),
            ("\t=a\r\nb\x1b[2J", "\\t=a\\r\\nb\\u{1b}[2J"),
        ] {
            let mut field = Vec::new();
            write_csv_text(text, &mut field);
            assert_eq!(String::from_utf8(field).unwrap(), expected);
        }
    }
}
