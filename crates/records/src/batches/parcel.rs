//! Records as bytes, for threads that share no memory, such as those of a browser.
//!
//! A parcel keeps each record's line and puzzle, and an invalid one's text and reason, but no other fields. Only the
//! build that packed it can unpack it.

use super::{Batch, Chunk, Content, Field, Fields, Origin, Place, Reader, Record, Schema};
use lanedoku_core::rules::{Rule, RuleList};
use lanedoku_core::{Error, Puzzle, Remedy, Shape, Symbols};
use std::sync::Arc;

/// What follows a tag. Each batch ends with one of its own.
const GRID: u8 = 0;
const PUZZLE: u8 = 1;
const INVALID: u8 = 2;
/// A byte follows, which says whether the batch had a field of region maps.
const END: u8 = 3;
/// A run of grids: all their lines, and then all their cells.
const GRIDS: u8 = 4;

/// How a front end states what a parcel has no bytes of its own for.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// The remedies of invalid records travel as a part of their reasons.
    pub remedy: fn(&Remedy) -> Option<String>,
    /// No notation keeps the name of every rule, and so none can serve here.
    pub write_rules: fn(&[Rule]) -> Vec<u8>,
    pub read_rules: fn(&[u8]) -> Option<Vec<Rule>>,
}

/// A run of an input's records.
#[derive(Debug, Default)]
pub struct Parcel {
    /// For [`unpack`].
    pub bytes: Vec<u8>,
    /// The number of records before these.
    pub start: u64,
    pub records: usize,
    /// Their share of the input, in the units of [`Reader::size`].
    pub size: u64,
    pub warnings: Vec<Error>,
    /// How the input ended, if it did so after these records.
    pub end: Option<Result<(), Error>>,
}

/// Cuts an input into parcels.
#[derive(Debug)]
pub struct Packer {
    reader: Reader,
    spell: Spelling,
    batch: Batch,
    /// The first record of `batch` that is still to be packed, and the share of the input that is left with it.
    row: usize,
    size_left: u64,
    packed: u64,
    has_ended: bool,
}

impl Packer {
    pub fn new(reader: Reader, spell: Spelling) -> Self {
        Self { reader, spell, batch: Batch::default(), row: 0, size_left: 0, packed: 0, has_ended: false }
    }

    /// The next `wanted` records. With `whole`, it goes on to the end of their last batch, so that a search meets the
    /// same neighbours as it does without parcels, and guesses as often.
    pub fn pack(&mut self, wanted: usize, whole: bool) -> Parcel {
        let mut parcel = Parcel { start: self.packed, end: self.has_ended.then_some(Ok(())), ..Parcel::default() };
        while parcel.end.is_none() && parcel.records < wanted.max(1) {
            match self.batch.len() - self.row {
                0 => self.refill(&mut parcel),
                left => self.take(if whole { left } else { left.min(wanted.max(1) - parcel.records) }, &mut parcel),
            }
        }
        parcel
    }

    fn refill(&mut self, parcel: &mut Parcel) {
        parcel.size += std::mem::take(&mut self.size_left);
        match self.reader.next_chunk() {
            Ok(Some(chunk)) => {
                (self.row, self.size_left) = (0, chunk.size());
                chunk.parse(&mut self.batch);
            }
            end => {
                parcel.warnings.extend(self.reader.closing_warnings(end.is_ok().then_some(self.packed)));
                (self.has_ended, parcel.end) = (true, Some(end.map(drop)));
            }
        }
    }

    fn take(&mut self, count: usize, parcel: &mut Parcel) {
        parcel.bytes.reserve(count * (size_of::<u64>() + 82) + 2);
        let records = self.batch.iter().skip(self.row).take(count);
        if self.batch.grids().len() == self.batch.len() {
            parcel.bytes.push(GRIDS);
            put_bytes(Vec::from_iter(records.map(|it| it.line().to_le_bytes())).as_flattened(), &mut parcel.bytes);
            put_bytes(self.batch.grids()[self.row..][..count].as_flattened(), &mut parcel.bytes);
        } else {
            records.for_each(|record| put_record(record, self.spell, &mut parcel.bytes));
        }
        parcel.bytes.extend([END, self.batch.schema().regions.is_some().into()]);
        let size = self.size_left * count as u64 / (self.batch.len() - self.row) as u64;
        (self.row, self.size_left, self.packed) = (self.row + count, self.size_left - size, self.packed + count as u64);
        (parcel.records, parcel.size) = (parcel.records + count, parcel.size + size);
    }
}

#[inline]
fn put_record(record: Record<'_>, spell: Spelling, out: &mut Vec<u8>) {
    let mut begin = |tag: u8| {
        out.push(tag);
        out.extend_from_slice(&record.line().to_le_bytes());
    };
    match record.content() {
        Content::Grid(grid) => {
            begin(GRID);
            out.extend_from_slice(grid);
        }
        Content::Puzzle(puzzle) => {
            begin(PUZZLE);
            put_puzzle(puzzle, spell, out);
        }
        Content::Invalid(_) => {
            begin(INVALID);
            put_bytes(
                record.error().map(|error| error.advised_reason(spell.remedy)).unwrap_or_default().as_bytes(),
                out,
            );
            put_bytes(record.text(), out);
        }
    }
}

fn put_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    out.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
    out.extend_from_slice(bytes);
}

fn put_puzzle(puzzle: &Puzzle, spell: Spelling, out: &mut Vec<u8>) {
    let shape = puzzle.shape();
    let boxes = shape.without_rules().box_size().map(|(rows, columns)| vec![rows as u8, columns as u8]);
    put_bytes(&boxes.or_else(|| shape.region_map().map(Vec::from)).unwrap_or_default(), out);
    put_bytes(&if shape.has_own_rules() { (spell.write_rules)(shape.rules()) } else { Vec::new() }, out);
    put_bytes(RuleList::among(shape.rules()).to_string().as_bytes(), out);
    put_bytes(puzzle.symbols().alphabet().unwrap_or_default(), out);
    put_bytes(puzzle.cells(), out);
    put_bytes(&Vec::from_iter(puzzle.pencilmarks().into_iter().flatten().flat_map(|set| set.to_le_bytes())), out);
}

/// The batches of a parcel, as an input under the name of the one that it came from.
pub fn unpack(name: &str, bytes: Vec<u8>, spell: Spelling) -> Reader {
    let mut offset = 0;
    let next = move || {
        let (mut rest, mut batch) = (Unread(bytes.get(offset..).filter(|rest| !rest.is_empty())?), Batch::default());
        let filled = rest.fill(&mut batch, spell).map(|()| Chunk::from(batch));
        offset = bytes.len() - filled.as_ref().map_or(0, |_| rest.0.len());
        Some(filled.ok_or_else(|| Error::bad_input("the parcel is damaged")))
    };
    Reader::from_batches(name, std::iter::from_fn(next))
}

struct Unread<'a>(&'a [u8]);

impl<'a> Unread<'a> {
    #[inline]
    fn array<const LENGTH: usize>(&mut self) -> Option<&'a [u8; LENGTH]> {
        self.0.split_off(..LENGTH)?.try_into().ok()
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = u32::from_le_bytes(*self.array()?);
        self.0.split_off(..length as usize)
    }

    fn fill(&mut self, batch: &mut Batch, spell: Spelling) -> Option<()> {
        let (mut texts, mut latest) = (Vec::new(), None);
        loop {
            let [tag] = *self.array()?;
            if tag == END {
                let schema = Schema { regions: (self.array()? == &[1]).then_some(0), ..Schema::bare() };
                batch.set_origin(Arc::new(InvalidTexts { texts, schema }));
                return Some(());
            }
            if tag == GRIDS {
                let lines = self.bytes()?.as_chunks().0.iter().map(|&line| u64::from_le_bytes(line));
                batch.push_grids(lines, self.bytes()?.as_chunks().0)?;
                continue;
            }
            let line = u64::from_le_bytes(*self.array()?);
            match tag {
                GRID => batch.push_grid_at(line, Place::default(), self.array()?),
                PUZZLE => {
                    let stated = [self.bytes()?, self.bytes()?, self.bytes()?];
                    // Most files have one shape, which is then checked once and shared.
                    if latest.as_ref().is_none_or(|(known, _)| *known != stated) {
                        latest = Some((stated, shape_of(stated, spell)?));
                    }
                    batch.push_at(line, Place::default(), Ok(self.puzzle(latest.as_ref()?.1.clone())?));
                }
                _ => {
                    let (error, start) = (Error::bad_input(str::from_utf8(self.bytes()?).ok()?), texts.len() as u32);
                    texts.extend_from_slice(self.bytes()?);
                    batch.push_at(line, Place { start, end: texts.len() as u32 }, Err(error));
                }
            }
        }
    }

    fn puzzle(&mut self, shape: Shape) -> Option<Puzzle> {
        let symbols = match self.bytes()? {
            [] => Symbols::INTEGERS,
            alphabet => Symbols::from_alphabet(str::from_utf8(alphabet).ok()?).ok()?,
        };
        let puzzle = match (self.bytes()?, self.bytes()?.as_chunks().0) {
            (cells, []) => Puzzle::new(shape, cells),
            (_, marks) => {
                Puzzle::from_pencilmarks(shape, Vec::from_iter(marks.iter().copied().map(u64::from_le_bytes)))
            }
        };
        puzzle.ok()?.with_symbols(symbols).ok()
    }
}

fn shape_of([layout, own, listed]: [&[u8]; 3], spell: Spelling) -> Option<Shape> {
    let plain = match layout {
        &[rows, columns] => Shape::with_boxes(rows.into(), columns.into()).ok()?,
        map => Shape::with_regions(map).ok()?,
    };
    match own {
        [] => plain.under(str::from_utf8(listed).ok()?.parse().ok()?).ok(),
        _ => plain.with_rules((spell.read_rules)(own)?).ok(),
    }
}

/// All that is left of an unpacked batch's source.
struct InvalidTexts {
    texts: Vec<u8>,
    schema: Schema,
}

impl Origin for InvalidTexts {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn fields<'a>(&'a self, _: Place, fields: &mut Fields<'a>) {
        fields.named.push(Field::NULL);
    }

    fn text(&self, place: Place) -> &[u8] {
        &self.texts[place.range()]
    }

    fn stored_solution(&self, _: Place, _: &Puzzle) -> Option<Vec<u8>> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::ReadOptions;

    /// It knows one cage, and no other rule.
    const SPELLING: Spelling = Spelling {
        remedy: |_| None,
        write_rules: |rules| rules[0].cells.clone(),
        read_rules: |cells| Some(vec![Rule::new(lanedoku_core::rules::Kind::Cage(3), cells)]),
    };

    /// A puzzle, or the reason and text of an invalid record.
    type Held = Result<Puzzle, (String, Vec<u8>)>;

    fn records(mut reader: Reader) -> Vec<(u64, Held)> {
        let (mut batch, mut all) = (Batch::default(), Vec::new());
        while let Some(chunk) = reader.next_chunk().unwrap() {
            chunk.parse(&mut batch);
            all.extend(
                batch.iter().map(|it| (it.line(), it.to_puzzle().map_err(|why| (why.into(), it.text().into())))),
            );
        }
        all
    }

    #[test]
    fn parcels_of_any_size_hold_every_record_once() {
        let grids = format!("# a comment\n1{}\n\n12345{}\n", ".".repeat(80), ".".repeat(60)).repeat(1500);
        let marks = format!("12.......{}\n", "123456789".repeat(80));
        let jigsaw = ReadOptions { shape: Shape::with_regions(b"AAABCABBCCDBCDDD").ok(), ..ReadOptions::default() };
        let wide = format!("12 {}\n", ["0"; 143].join(" "));
        let plain = ReadOptions::default;
        let diagonal = ReadOptions { rules: "diagonal".parse().unwrap(), ..plain() };
        let cages = ".Cage~3~R1C1~R1C2.~R9C9_1\n.Cage~3~R1C1~R2C1.~R9C9_2\n".into();
        let small = || String::from("A.....B..C.....D\n");
        let clean =
            String::from_iter((0..3000).map(|n| format!("{:.<81}\n", format!("{}{}", ".".repeat(n % 80), n % 9 + 1))));
        for (text, options) in [
            (clean, plain()),
            (grids, plain()),
            (marks, plain()),
            (wide, plain()),
            (cages, plain()),
            (small(), jigsaw),
            (small(), diagonal),
        ] {
            let open = || Reader::from_stream("text", std::io::Cursor::new(text.clone()), &options).unwrap();
            assert!(records(open())[0].1.is_ok());
            for (wanted, whole) in [(1, false), (1, true), (777, false), (100_000, true)] {
                let (mut packer, mut unpacked, mut size) = (Packer::new(open(), SPELLING), Vec::new(), 0);
                loop {
                    let parcel = packer.pack(wanted, whole);
                    assert!(parcel.start == unpacked.len() as u64 && (whole || parcel.records <= wanted));
                    unpacked.extend(records(unpack("text", parcel.bytes, SPELLING)));
                    size += parcel.size;
                    if parcel.end.is_some() {
                        break;
                    }
                }
                assert_eq!((unpacked, size), (records(open()), text.len() as u64));
            }
        }
    }

    #[test]
    fn a_parcel_that_is_cut_short_is_an_error() {
        let reader = Reader::from_stream("text", &b"1.....2..3.....4\n"[..], &ReadOptions::default()).unwrap();
        let bytes = Packer::new(reader, SPELLING).pack(9, true).bytes;
        (1..bytes.len()).for_each(|end| assert!(unpack("text", bytes[..end].into(), SPELLING).next_chunk().is_err()));
    }
}
