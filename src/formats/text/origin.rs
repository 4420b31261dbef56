//! What a chunk of text can tell of its records, and how it writes them back.

use super::alphabet;
use super::cells::{self, Token, Value};
use super::format::{Format, Located, Syntax};
use super::source::{Text, range_in};
use crate::batches::{Field, Fields, Origin, Place, Schema};
use crate::values::Puzzle;
use std::sync::Arc;

pub(super) struct TextOrigin {
    pub text: Text,
    pub format: Arc<Format>,
    pub header: Vec<u8>,
}

impl TextOrigin {
    fn locate(&self, place: Place) -> Option<Located<'_>> {
        let mut tokens = Vec::new();
        let parts = self.format.locate(self.text(place), &mut tokens).ok()?;
        Some(Located { tokens, parts })
    }
}

fn solution_tokens(text: &[u8], count: usize) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::with_capacity(count);
    cells::split(text, &mut tokens, |tokens| tokens.len() == count).then_some(tokens)
}

impl Origin for TextOrigin {
    fn schema(&self) -> &Schema {
        &self.format.schema
    }

    fn fields<'a>(&'a self, place: Place, fields: &mut Fields<'a>) {
        let (text, Format { syntax, schema, decoder, .. }) = (self.text(place), &*self.format);
        let (count, named) = (schema.names.len(), &mut fields.named);
        match syntax {
            Syntax::Table(table) => {
                let mut split = table.delimiter.split(text);
                named.extend(split.by_ref().take(count - 1).map(Field::Delimited));
                named.extend(split.rest().map(Field::Delimited));
                named.resize(count, Field::NULL);
            }
            Syntax::Json | Syntax::JsonLines => {
                named.resize(count, Field::NULL);
                let Some(members) = super::layout::json::members(text, decoder) else {
                    return named[schema.puzzle.start] = Field::Json(text);
                };
                for (name, value) in members {
                    match schema.names.iter().position(|known| *known == name) {
                        Some(index) => named[index] = Field::Json(value),
                        None => fields.extra.push((name, Field::Json(value))),
                    }
                }
            }
            Syntax::Rows(_) | Syntax::Xml => named.push(match self.format.decode(text, &mut Vec::new()) {
                Ok(puzzle) => Field::Value(crate::batches::Value::Text(puzzle.to_string().into())),
                Err(_) => Field::Bare(text),
            }),
        }
    }

    #[inline]
    fn text(&self, place: Place) -> &[u8] {
        &self.text.bytes()[place.range()]
    }

    fn stored_solution(&self, place: Place, puzzle: &Puzzle) -> Option<Vec<u8>> {
        super::named::stored_solution(self.locate(place)?.parts.solution?, puzzle)
    }

    fn stored_count(&self, place: Place) -> Option<u64> {
        cells::integer(self.locate(place)?.parts.count?)
    }

    fn header(&self) -> &[u8] {
        &self.header
    }

    fn layout(&self) -> &'static str {
        match self.format.syntax {
            Syntax::Table(_) | Syntax::Xml => "lines",
            Syntax::Rows(_) => "grids",
            Syntax::Json | Syntax::JsonLines => "JSON",
        }
    }

    fn write_back(&self, place: Place, out: &mut Vec<u8>) {
        self.format.write_record(self.text(place), out);
    }

    fn write_replaced(&self, place: Place, puzzle: &Puzzle, cells: &[u8], solution: Option<&[u8]>, out: &mut Vec<u8>) {
        let Some(Located { tokens, parts }) = self.locate(place) else { return self.write_back(place, out) };
        let (symbols, side) = (*puzzle.symbols(), puzzle.shape().side());
        let blanks = alphabet::digits(&tokens, symbols, side).zip(&tokens).filter(|(digit, _)| *digit == Some(0));
        let zero_is_free = symbols.alphabet().is_none_or(|alphabet| !alphabet.contains(&b'0'));
        let usual: &[u8] = if zero_is_free && matches!(tokens[0].value, Value::Number(_)) { b"0" } else { b"." };
        let blank = blanks.map(|(_, token)| token.text).next().unwrap_or(usual);

        let slots = |&cell: &u8| (1..=side as u8).map(move |digit| if cell == 0 || cell == digit { digit } else { 0 });
        let givens = if tokens.len() == cells.len() { cells.to_vec() } else { cells.iter().flat_map(slots).collect() };
        let mut edits: Vec<(Token, u8)> = tokens.into_iter().zip(givens).collect();
        if let (Some(text), Some(digits)) = (parts.solution, solution) {
            edits.extend(solution_tokens(text, digits.len()).into_iter().flatten().zip(digits.iter().copied()));
            edits.sort_by_key(|(token, _)| token.text.as_ptr());
        }

        let (text, mut edited, mut copied) = (self.text(place), Vec::new(), 0);
        for (token, digit) in edits {
            let range = range_in(text, token.text);
            edited.extend_from_slice(&text[copied..range.start]);
            match digit {
                0 => edited.extend_from_slice(blank),
                _ => symbols.write(&[digit], b'.', &mut edited),
            }
            copied = range.end;
        }
        edited.extend_from_slice(&text[copied..]);
        self.format.write_record(&edited, out);
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::input::{ReadOptions, Reader, Record, Records};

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
