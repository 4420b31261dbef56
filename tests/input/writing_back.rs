//! Records written in the layout that they came in.

use super::*;
use lanedoku::input::Record;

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
