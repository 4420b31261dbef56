//! What a chunk of text can tell of its records, and how it writes them back.

use super::layout::Format;
use super::normalise::{Token, integer};
use super::window::Text;
use crate::batches::{Field, Fields, Origin, Place, Schema, Value};
use crate::roles::{Parts, Role, stored};
use lanedoku_core::Puzzle;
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

    fn puzzle(&self, place: Place) -> Option<Puzzle> {
        self.locate(place).and_then(|(tokens, parts)| parts.puzzle(&tokens, &self.format.decoder).ok())
    }

    /// Appends a record in its own layout, or else `line`.
    fn write(&self, text: &[u8], line: impl FnOnce() -> String, out: &mut Vec<u8>) {
        if !self.format.layout.write(text, self.format.line_end, out) {
            out.extend(line().bytes());
        }
        out.extend_from_slice(self.format.line_end);
    }
}

impl Origin for TextOrigin {
    fn schema(&self) -> &Schema {
        self.format.layout.roles().map_or(&BARE, |roles| &roles.schema)
    }

    fn fields<'a>(&'a self, place: Place, fields: &mut Fields<'a>) {
        self.format.layout.fields(self.text(place), &self.format.decoder, fields);
        if fields.named.is_empty() {
            let (puzzle, text) = (self.puzzle(place), |line: String| Field::Value(Value::Text(line.into())));
            let solution = puzzle.as_ref().and_then(|it| Some(it.symbols().spell(&self.stored_solution(place, it)?)));
            fields.named.push(puzzle.map_or(Field::Bare(self.text(place)), |puzzle| text(puzzle.to_string())));
            fields.named.resize(self.schema().names.len(), solution.map_or(Field::NULL, text));
        }
    }

    #[inline]
    fn text(&self, place: Place) -> &[u8] {
        &self.text.bytes()[place.range()]
    }

    fn stored_solution(&self, place: Place, puzzle: &Puzzle) -> Option<Vec<u8>> {
        let Format { layout, decoder, .. } = &*self.format;
        layout.roles()?.stored_solution(&layout.row(self.text(place), decoder), puzzle, decoder)
    }

    fn stored_count(&self, place: Place) -> Option<u64> {
        let Format { layout, decoder, .. } = &*self.format;
        if let Some(roles) = layout.roles().filter(|roles| roles.has_counts()) {
            return roles.stored_count(&layout.row(self.text(place), decoder), decoder);
        }
        // A key of JSON may first appear in any record.
        let mut fields = Fields::default();
        (self.format() == Some(crate::output::Format::JsonLines)).then(|| self.fields(place, &mut fields));
        fields.extra.iter().find_map(|(name, field)| match field {
            Field::Json(text) if Role::of(name.as_bytes()).is_count() && decoder.probe(text).is_none() => integer(text),
            _ => None,
        })
    }

    fn header(&self) -> &[u8] {
        &self.header
    }

    fn layout(&self) -> &'static str {
        self.format.layout.written_as().0
    }

    fn format(&self) -> Option<crate::output::Format> {
        self.format.layout.written_as().1
    }

    fn write_back(&self, place: Place, out: &mut Vec<u8>) {
        self.write(self.text(place), || self.puzzle(place).map_or("invalid".into(), |it| it.to_string()), out);
    }

    fn write_replaced(&self, place: Place, puzzle: &Puzzle, cells: &[u8], solution: Option<&[u8]>, out: &mut Vec<u8>) {
        let Some((tokens, parts)) = self.locate(place) else { return self.write_back(place, out) };
        let (text, side) = (self.text(place), puzzle.shape().side() as u8);
        let slots = |&cell: &u8| (1..=side).map(move |digit| if cell == 0 || cell == digit { digit } else { 0 });
        let givens = if cells.len() == tokens.len() || parts.has_rules {
            cells.to_vec()
        } else {
            cells.iter().flat_map(slots).collect()
        };
        let is_json = self.format() == Some(crate::output::Format::JsonLines);
        let mut edits = match parts.has_rules {
            true => vec![(parts.text, stored::restated(parts.text, &givens, puzzle, is_json))],
            false => stored::edits(parts.text, &tokens, &givens, puzzle),
        };
        let fields = self.format.solution_in(text);
        if let Some((digits, old)) = solution.and_then(|digits| Some((digits, stored::answer(&fields, digits.len())?)))
        {
            edits.extend(stored::edits(fields[0], &old, digits, puzzle));
        }
        self.write(&stored::edited(text, edits), || puzzle.symbols().spell(&givens), out);
    }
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
