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

/// Text for the content or an attribute of an HTML or SVG element.
pub fn markup_text(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}

#[inline]
pub fn write_number(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// The least of 1, 2 and 5 times a power of ten that is at least this, for the ticks of an axis.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power)
}
