//! Splitting text into cells, however it is spaced, boxed or bracketed.

/// One cell as written, before an alphabet gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Blank,
    /// An ASCII letter or digit.
    Symbol(u8),
    /// A number that stands apart from its neighbours.
    Number(u8),
    Foreign,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a [u8],
    pub value: Value,
}

impl Token<'_> {
    /// The value in base 36, so that `0` is 0 and `a` is 10.
    pub fn rank(&self) -> Option<u32> {
        match self.value {
            Value::Symbol(symbol) => char::from(symbol).to_digit(36),
            Value::Number(number) => Some(number.into()),
            Value::Blank | Value::Foreign => None,
        }
    }

    /// Whether it is a blank in the usual alphabets.
    pub fn is_open(&self) -> bool {
        matches!(self.value, Value::Blank | Value::Number(0) | Value::Symbol(b'0' | b'x' | b'X'))
    }

    /// Whether it could be a cell of a puzzle in digits.
    pub fn is_numeric(&self) -> bool {
        self.is_open() || matches!(self.value, Value::Number(_) | Value::Symbol(b'0'..=b'9'))
    }
}

/// The first character's length in bytes, and its value unless it is spacing or decoration.
#[inline]
fn first_glyph(text: &[u8]) -> (usize, Option<Value>) {
    match *text {
        [symbol @ (b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z'), ..] => (1, Some(Value::Symbol(symbol))),
        [b'.' | b'_' | b'-' | b'*', ..] => (1, Some(Value::Blank)),
        [b' ' | b'\t' | b'\r' | b'\n' | b'\x0c' | b',' | b';' | b':' | b'|' | b'!' | b'/' | b'"' | b'\'', ..] => {
            (1, None)
        }
        [b'[' | b']' | b'(' | b')' | b'{' | b'}' | b'`', ..] => (1, None),
        // Escapes in JSON strings, and the no-break space.
        [b'\\', b'n' | b'r' | b't' | b'/', ..] | [0xc2, 0xa0, ..] => (2, None),
        // The middle dot and the open box.
        [0xc2, 0xb7, ..] => (2, Some(Value::Blank)),
        [0xe2, 0x90, 0xa3, ..] => (3, Some(Value::Blank)),
        // Box drawing, zero-width space and curly quotes.
        [0xe2, 0x94 | 0x95, _, ..] | [0xe2, 0x80, 0x8b | 0x98..=0x9d, ..] => (3, None),
        [0xc0..=0xff, ref rest @ ..] => {
            (1 + rest.iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80).count(), Some(Value::Foreign))
        }
        _ => (1, Some(Value::Foreign)),
    }
}

/// Every character that is not spacing or decoration.
pub(super) fn glyphs(mut text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        while !text.is_empty() {
            let (length, value) = first_glyph(text);
            let glyph = text.split_off(..length)?;
            if let Some(value) = value {
                return Some(Token { text: glyph, value });
            }
        }
        None
    })
}

/// The runs of characters between spacing and decoration.
pub(super) fn words(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let mut end = 0;
        while end < text.len() {
            match first_glyph(&text[end..]) {
                (length, Some(_)) => end += length,
                (length, None) if end == 0 => text = &text[length..],
                _ => break,
            }
        }
        text.split_off(..end).filter(|word| !word.is_empty())
    })
}

/// A word as a single cell.
fn word_token(text: &[u8]) -> Option<Token<'_>> {
    // Data frames write integers as floats once a column has a gap.
    let value = match *text.strip_suffix(b".0").filter(|whole| !whole.is_empty()).unwrap_or(text) {
        [units @ b'0'..=b'9'] => Value::Number(units - b'0'),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => Value::Number((tens - b'0') * 10 + (units - b'0')),
        _ if matches!(text, b"-1" | b".." | b"__" | b"--" | b"null" | b"None" | b"nan" | b"NaN") => Value::Blank,
        _ => match first_glyph(text) {
            (length, Some(value)) if length == text.len() => value,
            _ => return None,
        },
    };
    Some(Token { text, value })
}

/// A field as a single cell; an empty one is a blank.
pub(super) fn field_token(field: &[u8]) -> Option<Token<'_>> {
    let mut words = words(field);
    match (words.next(), words.next()) {
        (Some(word), None) => word_token(word),
        (None, _) => {
            let inside = field.iter().position(|&byte| byte == b'"').map_or(field.len() / 2, |quote| quote + 1);
            Some(Token { text: &field[inside..inside], value: Value::Blank })
        }
        _ => None,
    }
}

/// No puzzle, however it is padded, takes more text than this.
pub(super) const MAX_PUZZLE_BYTES: usize = 256 << 10;

/// Tries each way to split `text` into cells until `accept` likes one, which is left in `tokens`.
pub(super) fn split<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>, accept: impl Fn(&[Token]) -> bool) -> bool {
    if is_compact(text, tokens) {
        return accept(tokens);
    }
    text.len() <= MAX_PUZZLE_BYTES
        && (with_space_blanks(text, tokens) && accept(tokens)
            || split_row(text, tokens, &accept)
            || b",;\t".iter().any(|&delimiter| {
                by_fields(text, delimiter, tokens)
                    && (accept(tokens) || tokens.pop().is_some_and(|last| last.text.is_empty()) && accept(tokens))
            }))
}

/// Like [`split`], but only in the ways that leave no doubt about where a short row's cells are.
pub(super) fn split_row<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>, accept: impl Fn(&[Token]) -> bool) -> bool {
    if is_compact(text, tokens) {
        return accept(tokens);
    }
    let between_bars = || text.trim_ascii().strip_prefix(b"|")?.strip_suffix(b"|");
    text.len() <= MAX_PUZZLE_BYTES
        && (between_bars().is_some_and(|inside| by_fields(inside, b'|', tokens) && accept(tokens))
            || !has_many_gaps(text)
                && (by_words(text, tokens) && accept(tokens) || by_glyphs(text, tokens) && accept(tokens)))
}

/// The split that best explains a text that is no puzzle.
pub(super) fn split_anyhow<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>) {
    let text = &text[..text.len().min(MAX_PUZZLE_BYTES)];
    if !(has_many_gaps(text) && b",;\t".iter().any(|&byte| by_fields(text, byte, tokens)) || by_words(text, tokens)) {
        refill(tokens, glyphs(text).map(Some));
    }
}

fn refill<'a>(tokens: &mut Vec<Token<'a>>, mut source: impl Iterator<Item = Option<Token<'a>>>) -> bool {
    tokens.clear();
    source.all(|token| token.map(|token| tokens.push(token)).is_some())
}

/// The common case, with only one way to split it: one word of letters, digits and dots.
fn is_compact<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> bool {
    let is_plain = |all: bool, &byte: &u8| all & (byte.is_ascii_alphanumeric() | (byte == b'.'));
    let is_compact = (1..=MAX_PUZZLE_BYTES).contains(&text.len()) && text.iter().fold(true, is_plain);
    if is_compact {
        let token = |byte: &'a u8| Token {
            text: std::slice::from_ref(byte),
            value: if *byte == b'.' { Value::Blank } else { Value::Symbol(*byte) },
        };
        tokens.clear();
        tokens.extend(text.iter().map(token));
    }
    is_compact
}

fn by_words<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> bool {
    refill(tokens, words(text).map(word_token))
}

/// Groups must be alike, or a list of integers that lacks one would pass by its characters.
fn by_glyphs<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> bool {
    tokens.clear();
    let mut group = None;
    words(text).all(|word| {
        let before = tokens.len();
        tokens.extend(glyphs(word));
        *group.get_or_insert(tokens.len()) == tokens.len() - before
    })
}

fn by_fields<'a>(text: &'a [u8], delimiter: u8, tokens: &mut Vec<Token<'a>>) -> bool {
    text.contains(&delimiter) && refill(tokens, text.split(|&byte| byte == delimiter).map(field_token))
}

/// Whether there are too many empty fields for them to be mere spacing between boxes.
fn has_many_gaps(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let gaps = text.windows(2).filter(|pair| pair[0] == pair[1] && matches!(pair[0], b',' | b';' | b'\t')).count();
    gaps > 0 && 3 * gaps > words(text).count()
}

/// Spaces are blanks only where nothing else is.
fn with_space_blanks<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> bool {
    let token = |text: &'a [u8]| match text[0] {
        b' ' => Some(Token { text, value: Value::Blank }),
        symbol => {
            (symbol.is_ascii_alphanumeric() && symbol != b'0').then_some(Token { text, value: Value::Symbol(symbol) })
        }
    };
    text.contains(&b' ')
        && !text.trim_ascii().is_empty()
        && (text.len() == 81 || text.windows(2).any(|pair| pair == b"  "))
        && refill(tokens, text.chunks(1).map(token))
}

/// Whether a word is long enough, and enough like a puzzle, that it must not be passed over in silence.
pub(super) fn resembles_puzzle(word: &[u8]) -> bool {
    if word.len() < 12 {
        return is_scientific(word);
    }
    let (mut all, mut numeric, mut dots, mut symbols, mut foreign) = (0, 0, 0, 0, 0);
    for token in glyphs(word) {
        all += 1;
        numeric += usize::from(token.is_numeric());
        dots += usize::from(token.text == b".");
        symbols += usize::from(token.rank().is_some());
        foreign += usize::from(token.value == Value::Foreign);
    }
    let (in_digits, in_letters) = (8 * numeric >= 7 * all, all >= 32 && 5 * dots >= all && 8 * foreign <= all);
    symbols + dots > 0 && (in_digits || in_letters) || is_scientific(word)
}

/// Whether the text holds a number such as `4.30021E+78`, too long for a spreadsheet to have kept its digits.
pub(super) fn is_scientific(text: &[u8]) -> bool {
    memchr::memchr_iter(b'+', text).any(|plus| {
        matches!(text[..plus], [.., b'0'..=b'9', b'E' | b'e'])
            && matches!(text[plus + 1..], [b'1'..=b'9', b'0'..=b'9', ..])
    })
}

/// Whether a line only draws a border. Empty rows written in dashes pass too.
pub(super) fn is_rule(line: &[u8]) -> bool {
    let mut strokes = 0;
    let mut corners = 0;
    for token in glyphs(line) {
        match token.text {
            b"-" | b"=" | b"_" | b"*" | b"~" | b"+" => strokes += 1,
            b"." | b"#" => corners += 1,
            _ => return false,
        }
    }
    strokes >= corners
}

/// Whether a line is empty, or an empty row of a table.
pub(super) fn is_empty_row(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_whitespace() || b",;\"\x1a".contains(byte))
}

pub(super) fn is_comment(line: &[u8]) -> bool {
    // A spreadsheet quotes a comment that holds a comma, and text pasted from Markdown comes in fences.
    matches!(line.trim_ascii_start(), [b'#', ..] | [b'/', b'/', ..] | [b'"', b'#', b' ', ..])
        || line.starts_with(b"```") && line.len() < 16
}

pub(super) fn without_comment(line: &[u8]) -> &[u8] {
    &line[..memchr::memchr(b'#', line).unwrap_or(line.len())]
}

pub(super) fn integer(text: &[u8]) -> Option<u64> {
    let text = text.trim_ascii();
    text.first().filter(|byte| byte.is_ascii_digit())?;
    str::from_utf8(text.strip_suffix(b".0").unwrap_or(text)).ok()?.parse().ok()
}

/// Whether these texts count up from 0 or 1, as the labels of rows or columns do.
pub(super) fn counts_up<'a>(mut labels: impl Iterator<Item = &'a [u8]>) -> bool {
    let Some(first @ 0..=1) = labels.next().and_then(integer) else { return false };
    labels.zip(first + 1..).all(|(label, expected)| integer(label) == Some(expected))
}
