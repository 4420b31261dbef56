//! The one place where the ways to write a cell, and to decorate a row, are reduced to one.
//!
//! Nothing is copied: each result is a slice of the text, so that a record can be written back with other digits.

/// One cell as written, before an alphabet gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Blank,
    /// An unusual blank, such as `?`. It counts only in a puzzle that has no other, since it may be damage.
    Mark,
    /// An ASCII letter or digit, or its full-width form.
    Symbol(u8),
    /// A number that stands apart from its neighbours.
    Number(u8),
    Foreign,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a [u8],
    pub value: Value,
}

impl Token<'_> {
    /// The value in base 36, so that `0` is 0 and `a` is 10.
    pub fn rank(&self) -> Option<u32> {
        match self.value {
            Value::Symbol(symbol) => char::from(symbol).to_digit(36),
            Value::Number(number) => Some(number.into()),
            Value::Blank | Value::Mark | Value::Foreign => None,
        }
    }

    /// Whether it is a blank in the usual alphabets.
    pub fn is_open(&self) -> bool {
        matches!(self.value, Value::Blank | Value::Mark | Value::Number(0) | Value::Symbol(b'0' | b'x' | b'X'))
    }

    /// Its rank, or 0 if it is open.
    pub fn given(&self) -> u8 {
        self.rank().filter(|_| !self.is_open()).map_or(0, |rank| rank.min(63) as u8)
    }

    /// Whether it could be a cell of a puzzle in digits.
    pub fn is_numeric(&self) -> bool {
        self.is_open() || matches!(self.value, Value::Number(_) | Value::Symbol(b'0'..=b'9'))
    }

    /// Whether rules are drawn with it.
    pub fn is_stroke(&self) -> bool {
        matches!(self.text, [b'-' | b'=' | b'_' | b'*' | b'~' | b'+'] | b"--" | b"__") || is_dash(self.text)
    }
}

fn is_dash(text: &[u8]) -> bool {
    matches!(text, [0xe2, 0x80, 0x90..=0x95] | [0xe2, 0x88, 0x92] | [0xef, 0xbc, 0x8d] | [0xe3, 0x83, 0xbc])
}

/// Whether a character is an upright border.
pub fn is_bar(text: &[u8]) -> bool {
    matches!(
        text,
        b"|" | [0xe2, 0x94, 0x82 | 0x83 | 0x86 | 0x87 | 0x8a | 0x8b] | [0xe2, 0x95, 0x91] | [0xef, 0xbd, 0x9c]
    )
}

/// What a character is as a cell; `None` for spacing and decoration.
const fn meaning(character: u32) -> Option<Value> {
    let Some(character) = char::from_u32(character) else { return Some(Value::Foreign) };
    match character {
        '0'..='9' | 'A'..='Z' | 'a'..='z' => Some(Value::Symbol(character as u8)),
        '.' | '_' | '-' | '*' | '·' | '␣' => Some(Value::Blank),
        '?' | '+' | '‐'..='―' | '−' | 'ー' | '•' | '∙' | '⋅' | '・' | '･' | '×' | '＊' | '☐' | '⬛' | '⬜' | '〇' => {
            Some(Value::Mark)
        }
        // Squares and circles.
        '\u{25a0}'..='\u{25ff}' => Some(Value::Mark),
        ' ' | '\t' | '\r' | '\n' | '\x0c' | ',' | ';' | ':' | '|' | '!' | '/' | '"' | '\'' | '`' => None,
        '[' | ']' | '(' | ')' | '{' | '}' => None,
        // Other spaces, box drawing and curly quotes.
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{2500}'..='\u{257f}' | '‘'..='”' => None,
        // Full-width forms.
        '\u{ff01}'..='\u{ff5e}' => meaning(character as u32 - 0xfee0),
        _ => Some(Value::Foreign),
    }
}

const ASCII: [Option<Value>; 128] = {
    let (mut table, mut byte) = ([None; 128], 0);
    while byte < 128 {
        table[byte] = meaning(byte as u32);
        byte += 1;
    }
    table
};

/// The first character's length in bytes, and its value unless it is spacing or decoration.
#[inline]
pub fn first_glyph(text: &[u8]) -> (usize, Option<Value>) {
    match text[0] {
        byte @ ..128 if byte != b'\\' => (1, ASCII[usize::from(byte)]),
        _ => long_glyph(text),
    }
}

fn long_glyph(text: &[u8]) -> (usize, Option<Value>) {
    match *text {
        // Escapes in JSON strings.
        [b'\\', b'n' | b'r' | b't' | b'/' | b'"', ..] => (2, None),
        [b'\\', b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(u8::is_ascii_hexdigit) => {
            let digits = [a, b, c, d].into_iter().filter_map(|digit| char::from(digit).to_digit(16));
            (6, meaning(digits.fold(0, |code, digit| code << 4 | digit)))
        }
        [lead @ 0xc2..=0xf4, ref rest @ ..] => {
            let wanted = lead.leading_ones() as usize - 1;
            let tail = &rest[..rest.iter().take(wanted).take_while(|&&byte| byte & 0xc0 == 0x80).count()];
            let code = tail.iter().fold(u32::from(lead & (0x3f >> wanted)), |code, it| code << 6 | u32::from(it & 63));
            (1 + tail.len(), if tail.len() == wanted && code >= 128 { meaning(code) } else { Some(Value::Foreign) })
        }
        _ => (1, Some(Value::Foreign)),
    }
}

/// Every character, with its value unless it is spacing or decoration.
pub fn characters(mut text: &[u8]) -> impl Iterator<Item = (&[u8], Option<Value>)> {
    std::iter::from_fn(move || {
        let (length, value) = (!text.is_empty()).then(|| first_glyph(text))?;
        Some((text.split_off(..length)?, value))
    })
}

/// Every character that is not spacing or decoration.
pub fn glyphs(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    characters(text).filter_map(|(text, value)| Some(Token { text, value: value? }))
}

/// The runs of characters between spacing and decoration.
pub fn words(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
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

/// A number below 100, also as a float: `7`, `7.`, `7.0` or `7.000e+00`.
fn small_number(text: &[u8]) -> Option<u8> {
    let (mantissa, shift) = match *text {
        [ref mantissa @ .., b'e' | b'E', b'+', b'0', shift @ b'0'..=b'1'] => (mantissa, usize::from(shift - b'0')),
        _ => (text, 0),
    };
    let whole = mantissa.iter().position(|&byte| byte == b'.').unwrap_or(mantissa.len());
    let mut digits = mantissa[..whole].iter().chain(mantissa.get(whole + 1..).unwrap_or_default());
    let mut number = (whole > 0 && whole + shift <= 2).then_some(0)?;
    for _ in 0..whole + shift {
        number = 10 * number + char::from(*digits.next().unwrap_or(&b'0')).to_digit(10)? as u8;
    }
    digits.all(|&digit| digit == b'0').then_some(number)
}

/// A word as a single cell.
pub fn word_token(text: &[u8]) -> Option<Token<'_>> {
    let (length, first) = first_glyph(text);
    let (head, rest) = text.split_at(length);
    let digit = |value| if let Some(Value::Symbol(digit @ b'0'..=b'9')) = value { Some(digit - b'0') } else { None };
    let value = match digit(first) {
        Some(units) if rest.is_empty() => Value::Number(units),
        None if rest.is_empty() => first?,
        Some(_) if length == 1 => Value::Number(small_number(text)?),
        Some(tens) => Value::Number(10 * tens + digit(first_glyph(rest).1).filter(|_| rest.len() == length)?),
        None if matches!(text, b".." | b"__" | b"--" | b"null" | b"None" | b"nan" | b"NaN") => Value::Blank,
        None if (head == b"-" || is_dash(head)) && small_number(rest) == Some(1) => Value::Blank,
        None => return None,
    };
    Some(Token { text, value })
}

/// A field as a single cell; an empty one is a blank.
pub fn field_token(field: &[u8]) -> Option<Token<'_>> {
    let mut words = words(field);
    match (words.next(), words.next()) {
        (Some(word), None) => word_token(word),
        (None, _) => {
            let inside = field.iter().position(|byte| b"\"'".contains(byte)).map_or(field.len() / 2, |quote| quote + 1);
            Some(Token { text: &field[inside..inside], value: Value::Blank })
        }
        _ => None,
    }
}

pub fn integer(text: &[u8]) -> Option<u64> {
    let text = text.trim_ascii();
    let digits = Some(text.strip_suffix(b".0").unwrap_or(text)).filter(|digits| !digits.is_empty())?;
    let push = |number: u64, &digit: &u8| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into());
    digits.iter().try_fold(0, push)
}

/// Where `part`, which must be a slice of `whole`, lies in it.
pub fn range_in(whole: &[u8], part: &[u8]) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

pub fn without_comment(line: &[u8]) -> &[u8] {
    let Some(hash) = memchr::memchr(b'#', line) else { return line };
    let word = line[..hash].rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
    let is_in_link = memchr::memmem::find(word, b"://").is_some();
    if is_in_link { line } else { &line[..hash] }
}

/// Whether a word is language rather than cells.
pub fn is_prose(word: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && byte | 0x20 != b'x';
    word.windows(2).any(|pair| pair.iter().all(is_letter)) && word_token(word).is_none()
}

/// A row without the note that follows it, as in `.......8. [hard]` or `[0, 6, 0]], dtype=uint8)`.
pub fn without_note(line: &[u8]) -> &[u8] {
    let slashes = memchr::memmem::find(line, b" //").unwrap_or(line.len());
    let note = words(line).find(|word| is_prose(word) || *word == b"<-" || *word == b"%");
    &line[..note.map_or(line.len(), |word| range_in(line, word).start).min(slashes)]
}

/// A line without the source code that leads up to its first cell: `grid = `, `"grid":`, `np.array(`, `1..9, `.
pub fn without_wrapper(line: &[u8]) -> &[u8] {
    let mut rest = line.trim_ascii_start();
    let starts_with_name =
        |text: &[u8]| matches!(text, [b'"' | b'\'', first, ..] | [first, ..] if first.is_ascii_alphabetic());
    let is_in_declaration = |byte: &u8| byte.is_ascii_alphanumeric() || b" \t_.[]<>:;&*\"'".contains(byte);
    let declaration = &rest[..rest.iter().take_while(|byte| is_in_declaration(byte)).count()];
    if starts_with_name(rest) && rest.get(declaration.len()) == Some(&b'=') {
        rest = &rest[declaration.len() + 1..];
    } else if let Some(colon) = memchr::memchr(b':', declaration).filter(|&colon| is_prose(&rest[..colon])) {
        rest = if starts_with_name(rest) { &rest[colon + 1..] } else { rest };
    }
    loop {
        let Some(word) = words(rest).next() else { return rest };
        let after = &rest[range_in(rest, word).end..];
        let is_call = is_prose(word) && matches!(after, [b'(' | b'[' | b'{', ..] | [b'!', b'[', ..]) || word == b"new";
        let is_range = matches!(word, [b'0' | b'1', b'.', b'.', b'1'..=b'9', ..]) && after.starts_with(b",");
        if !(is_call || is_range && after.contains(&b'[')) {
            return rest;
        }
        rest = after;
    }
}

/// The number of a row or column that a word names: `3`, `C`, `r3` or `c3`.
pub fn label_number(word: &[u8]) -> Option<u32> {
    match *word {
        [letter] if letter.is_ascii_alphabetic() => Some(u32::from((letter | 0x20) - b'a') + 1),
        _ => {
            small_number(&word[word.iter().take(3).take_while(|it| it.is_ascii_alphabetic()).count()..]).map(u32::from)
        }
    }
}

/// The number in a row's label, and the row without that label at either end.
pub fn without_label(line: &[u8]) -> Option<(u32, &[u8])> {
    let label = words(line).find(|word| !word.eq_ignore_ascii_case(b"row"))?;
    Some((label_number(label)?, &line[range_in(line, label).end..]))
}

/// Whether one label follows another. Letters often leave out I.
pub fn is_next_label(before: u32, label: u32) -> bool {
    label == before + 1 || (before, label) == (8, 10)
}

/// Whether these texts count up from 0 or 1, as the labels of rows or columns do.
pub fn counts_up<'a>(mut labels: impl Iterator<Item = &'a [u8]>) -> bool {
    let Some(first @ 0..=1) = labels.next().and_then(integer) else { return false };
    labels.zip(first + 1..).all(|(label, expected)| integer(label) == Some(expected))
}
