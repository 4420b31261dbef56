//! Writing records back in the layout they came in.

use super::alphabet;
use super::cells::{Token, Value};
use super::format::Located;
use super::records::{Record, solution_tokens};
use super::source::range_in;

impl Record<'_> {
    /// Appends the record so that the header and any records written this way make a readable file.
    pub(crate) fn write_back(&self, out: &mut Vec<u8>) {
        self.origin().format.write_record(self.text(), out);
    }

    /// Like `write_back`, with other digits in the same symbols, blanks and spacing. Pencilmarks take either givens
    /// or a digit or 0 for every slot. An invalid record is written as it is.
    pub(crate) fn write_replaced(&self, cells: &[u8], solution: Option<&[u8]>, out: &mut Vec<u8>) {
        let (Ok(puzzle), Some(Located { tokens, parts })) = (self.to_puzzle(), self.locate()) else {
            return self.write_back(out);
        };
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

        let (text, mut edited, mut copied) = (self.text(), Vec::new(), 0);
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
        self.origin().format.write_record(&edited, out);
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
