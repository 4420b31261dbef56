//! What a chunk of text can tell of its records, and how it writes them back.

use super::layout::{Format, Parts};
use super::normalise::{Token, Value, integer, range_in};
use super::stored::stored_solution;
use super::window::Text;
use super::{alphabet, notation};
use crate::batches::{self, Field, Fields, Origin, Place, Schema};
use lanedoku_core::{Puzzle, Symbols};
use std::sync::{Arc, LazyLock};

static BARE: LazyLock<Schema> = LazyLock::new(Schema::bare);

pub struct TextOrigin {
    pub text: Text,
    pub format: Arc<Format>,
    pub header: Vec<u8>,
}

impl TextOrigin {
    fn locate(&self, place: Place) -> Option<(Vec<Token<'_>>, Parts<'_>)> {
        let mut tokens = Vec::with_capacity(81);
        let parts = self.format.layout.locate(self.text(place), &self.format.decoder, &mut tokens).ok()?;
        Some((tokens, parts))
    }

    fn one_line(&self, place: Place) -> Option<String> {
        let (tokens, parts) = self.locate(place)?;
        Some(self.format.decoder.decode(&tokens, parts.regions).ok()?.to_string())
    }

    /// Appends a record in its own layout, or else `line`.
    fn write(&self, text: &[u8], line: impl FnOnce() -> Vec<u8>, out: &mut Vec<u8>) {
        if !self.format.layout.write(text, self.format.line_end, out) {
            out.extend(line());
        }
        out.extend_from_slice(self.format.line_end);
    }
}

impl Origin for TextOrigin {
    fn schema(&self) -> &Schema {
        self.format.layout.schema().unwrap_or(&BARE)
    }

    fn fields<'a>(&'a self, place: Place, fields: &mut Fields<'a>) {
        self.format.layout.fields(self.text(place), &self.format.decoder, fields);
        if fields.named.is_empty() {
            let line = self.one_line(place).map(|line| Field::Value(batches::Value::Text(line.into())));
            fields.named.push(line.unwrap_or(Field::Bare(self.text(place))));
        }
    }

    #[inline]
    fn text(&self, place: Place) -> &[u8] {
        &self.text.bytes()[place.range()]
    }

    fn stored_solution(&self, place: Place, puzzle: &Puzzle) -> Option<Vec<u8>> {
        self.format.layout.schema()?;
        stored_solution(self.locate(place)?.1.solution?, puzzle)
    }

    fn stored_count(&self, place: Place) -> Option<u64> {
        self.format.layout.schema()?;
        integer(self.locate(place)?.1.count?)
    }

    fn header(&self) -> &[u8] {
        &self.header
    }

    fn layout(&self) -> &'static str {
        self.format.layout.written_as()
    }

    fn format(&self) -> Option<crate::output::Format> {
        use crate::output::Format::{Csv, JsonLines, Tsv};
        let names = self.header.trim_ascii_end().rsplit(|&byte| byte == b'\n').next()?;
        match self.layout() {
            "JSON" => Some(JsonLines),
            _ if self.schema().names.len() < 2 || self.schema().find("field2").is_some() || names.is_empty() => None,
            _ => Some(if names.contains(&b'\t') { Tsv } else { Csv }),
        }
    }

    fn write_back(&self, place: Place, out: &mut Vec<u8>) {
        self.write(self.text(place), || self.one_line(place).unwrap_or("invalid".into()).into(), out);
    }

    fn write_replaced(&self, place: Place, puzzle: &Puzzle, cells: &[u8], solution: Option<&[u8]>, out: &mut Vec<u8>) {
        let Some((tokens, parts)) = self.locate(place) else { return self.write_back(place, out) };
        let (text, symbols, side) = (self.text(place), *puzzle.symbols(), puzzle.shape().side());
        let slots = |&cell: &u8| (1..=side as u8).map(move |digit| if cell == 0 || cell == digit { digit } else { 0 });
        let givens = if tokens.len() == cells.len() { cells.to_vec() } else { cells.iter().flat_map(slots).collect() };
        let line = || symbols.spell(&givens).into_bytes();

        let mut edits = match can_edit(&tokens) {
            true => edits(&tokens, &givens, symbols, blank(&tokens, symbols, side)),
            false => vec![(parts.puzzle, line())],
        };
        let mut stored = Vec::new();
        if let (Some(text), Some(digits)) = (parts.solution, solution)
            && notation::split(text, &mut stored, |tokens| tokens.len() == digits.len())
        {
            edits.extend(self::edits(&stored, digits, symbols, blank(&tokens, symbols, side)));
            edits.sort_by_key(|(old, _)| old.as_ptr());
        }
        let (mut edited, mut copied) = (Vec::new(), 0);
        for (old, new) in edits {
            let range = range_in(text, old);
            edited.extend(text[copied..range.start.max(copied)].iter().chain(&new));
            copied = range.end.max(copied);
        }
        edited.extend_from_slice(&text[copied..]);
        self.write(&edited, line, out);
    }
}

/// Whether each cell has a place of its own in the text, which any digit can take.
fn can_edit(tokens: &[Token]) -> bool {
    let is_by_position = |token: &Token| token.value == Value::Mark && token.text.trim_ascii().is_empty();
    let is_run = |token: &Token| token.value == Value::Blank && matches!(token.text, [b'a'..=b'z']);
    tokens.is_sorted_by(|left, right| left.text.as_ptr() < right.text.as_ptr())
        && !tokens.iter().any(|token| is_by_position(token) || is_run(token))
}

/// How these cells write a blank.
fn blank<'a>(tokens: &[Token<'a>], symbols: Symbols, side: usize) -> &'a [u8] {
    let mut blanks = alphabet::digits(tokens, symbols, side).zip(tokens).filter(|(digit, _)| *digit == Some(0));
    let zero_is_free = symbols.alphabet().is_none_or(|alphabet| !alphabet.contains(&b'0'));
    let usual: &[u8] = if zero_is_free && matches!(tokens[0].value, Value::Number(_)) { b"0" } else { b"." };
    blanks.next().map_or(usual, |(_, token)| token.text)
}

/// Each cell's text, and what takes its place.
fn edits<'a>(tokens: &[Token<'a>], digits: &[u8], symbols: Symbols, blank: &[u8]) -> Vec<(&'a [u8], Vec<u8>)> {
    let written = |digit: u8| if digit == 0 { blank.to_vec() } else { symbols.name(digit).into_bytes() };
    tokens.iter().zip(digits).map(|(token, &digit)| (token.text, written(digit))).collect()
}

#[cfg(test)]
mod tests {
    use crate::input::{ReadOptions, Reader, Record, Records};

    /// The header, and each record as `write` gives it.
    fn rewritten(text: &str, write: impl Fn(Record, &mut Vec<u8>)) -> String {
        let mut reader =
            Reader::from_stream("text", std::io::Cursor::new(text.to_owned()), &ReadOptions::default()).unwrap();
        let (mut records, mut out) = (Records::default(), Vec::new());
        while let Some(chunk) = reader.next_chunk().unwrap() {
            chunk.parse(&mut records);
            out.extend(records.header());
            records.iter().for_each(|record| write(record, &mut out));
        }
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn records_written_back_make_a_file_that_is_written_back_the_same() {
        for (text, expected) in [
            ("2\r\nid,puzzle\r\n7,1.....2..3.....4", "id,puzzle\r\n7,1.....2..3.....4\r\n"),
            ("Grid 1\n1.|..\n..|2.\n-----\n.3|..\n..|.4\n", "1.|..\n..|2.\n-----\n.3|..\n..|.4\n\n"),
            ("[{\n  \"puzzle\": \"1.....2..3.....4\"\n}]", "{\"puzzle\": \"1.....2..3.....4\"}\n"),
            ("<opensudoku><game data='1000002003000004'/></opensudoku>", "1000002003000004\n"),
        ] {
            assert_eq!(rewritten(text, |record, out| record.write_back(out)), expected);
            assert_eq!(rewritten(expected, |record, out| record.write_back(out)), expected);
        }
    }

    #[test]
    fn replacing_keeps_symbols_blanks_spacing_and_other_fields() {
        let cells = [0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0];
        let solution = [1, 4, 2, 3, 2, 3, 4, 1, 4, 1, 3, 2, 3, 2, 1, 4];
        for (text, expected) in [
            ("1243342143122134,\"a,b\",1000002003000004", "1423234141323214,\"a,b\",0400000000000010\n"),
            ("a_____b__c_____d 2.5", "_d____________a_ 2.5\n"),
            ("1,,,\n,,2,\n,3,,\n,,,4", ",4,,\n,,,\n,,,\n,,1,\n\n"),
            ("[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]", "[[0,4,0,0],[0,0,0,0],[0,0,0,0],[0,0,1,0]]\n"),
            ("1.....2..3.....4\nnonsense", ".4............1.\nnonsense\n"),
        ] {
            assert_eq!(rewritten(text, |record, out| record.write_replaced(&cells, Some(&solution), out)), expected);
        }
    }
}
