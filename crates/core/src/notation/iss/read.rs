//! Reads ISS text.

use super::{FLAGS, OF_CELLS, ON_EDGES, STRICT_KROPKI, little_killer, pairs};
use crate::notation::draft::Draft;
use crate::notation::{number, quoted};
use crate::rules::{Kind, are_neighbours, diagonal_from};
use crate::values::{Error, Shape, refuse};

/// Pairs of all cells multiply, so a short text could otherwise state very many rules.
const MOST_RULES: usize = Shape::MAX_RULES;

/// A classic line may start with a dot too, but no name follows it.
pub fn is_text(text: &[u8]) -> bool {
    let Some(start) = text.iter().position(|&byte| byte != b'.').filter(|&start| start > 0) else { return false };
    let rest = &text[start..];
    let (name, after) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    let is_word = name.len() > 3 && name[0].is_ascii_uppercase() && name[1..3].iter().all(u8::is_ascii_lowercase)
        || name == b"NoBoxes";
    let is_foreign = |byte: &u8| matches!(byte, b'\t' | b',' | b';' | b'"' | b'|');
    let is_one_field = || text.contains(&b'\n') || !text.iter().fold(false, |any, byte| any | is_foreign(byte));
    (after.starts_with(b"~") || is_word && !text.windows(2).any(|pair| pair == b"..")) && is_one_field()
}

pub fn read(text: &[u8]) -> Result<Draft, Error> {
    let mut bare = Vec::new();
    let has_space = text.iter().fold(false, |any, byte| any | (*byte <= b' '));
    for line in text.split(|&byte| byte == b'\n').take_while(|_| has_space) {
        bare.extend(line.iter().filter(|byte| !byte.is_ascii_whitespace() && !line.trim_ascii().starts_with(b"#")));
    }
    let Some(text) = if has_space { &bare } else { text }.strip_prefix(b".") else {
        refuse!("ISS text starts with a dot");
    };
    let items = Vec::from_iter(text.split(|&byte| byte == b'.'));
    let mut reader = Reader { draft: Draft::new(side_of(&items)?)?, has_boxes: true, layout: None };
    let mut words = Vec::with_capacity(32);
    for item in items {
        words.clear();
        words.extend(item.split(|&byte| byte == b'~'));
        let in_item = |error: Error| error.reworded(|reason| format!("in the ISS item {}, {reason}", quoted(item)));
        reader.read_item(words[0], &words[1..]).map_err(in_item)?;
        if reader.draft.rules.len() > MOST_RULES {
            refuse!("a puzzle may have {MOST_RULES} rules at most");
        }
    }
    Ok(reader.finish())
}

fn side_of(items: &[&[u8]]) -> Result<usize, Error> {
    let mut shapes = items.iter().filter_map(|item| item.strip_prefix(b"Shape~"));
    let Some(shape) = shapes.next() else { return Ok(9) };
    let side = shape.split(|&byte| byte == b'x').next().and_then(number).unwrap_or(0);
    let square = format!("{side}x{side}");
    if ![format!("{square}~1-{side}"), format!("{square}~{side}"), square].iter().any(|known| known.as_bytes() == shape)
    {
        refuse!("the ISS shape {} is not a square with the digits from 1 to its side", quoted(shape));
    } else if shapes.any(|other| other != shape) {
        refuse!("this ISS text has two shapes");
    }
    Ok(side.into())
}

struct Reader<'a> {
    draft: Draft,
    has_boxes: bool,
    layout: Option<&'a [u8]>,
}

fn value(word: &[u8]) -> Result<u16, Error> {
    number(word).ok_or_else(|| Error::bad_input(format!("{} is not a number up to 65535", quoted(word))))
}

/// A total and weights, as in `0_=_1_-1`.
fn equation(word: &[u8]) -> Option<Kind> {
    let (total, weights) = str::from_utf8(word).ok()?.split_once("_=_")?;
    Some(Kind::Equation(
        weights.split('_').map(|weight| weight.parse().ok()).collect::<Option<_>>()?,
        total.parse().ok()?,
    ))
}

impl<'a> Reader<'a> {
    fn read_item(&mut self, name: &[u8], words: &[&'a [u8]]) -> Result<(), Error> {
        let named =
            |table: &[(&str, Kind)]| table.iter().find(|entry| entry.0.as_bytes() == name).map(|entry| entry.1.clone());
        let (kind, cells) = match (name, words) {
            (b"Cage", [sum, cells @ ..]) => return self.read_cage(value(sum)?, cells),
            (b"" | b"Given", _) => return words.iter().try_for_each(|word| self.read_given(word)),
            (b"Sum", [sum, cells @ ..]) => (equation(sum).map_or_else(|| value(sum).map(Kind::Sum), Ok)?, cells),
            (b"Whisper", [least, cells @ ..]) if number(least).is_some() => (Kind::Whisper(value(least)?), cells),
            (b"Whisper", cells) => (Kind::Whisper(5), cells),
            (b"Modular", [modulus, cells @ ..]) => (Kind::Modular(value(modulus)?), cells),
            (b"Lockout", [least, cells @ ..]) => (Kind::Lockout(value(least)?), cells),
            (b"Diagonal", [b"1"]) => (Kind::Rising, &[][..]),
            (b"Diagonal", [b"-1"]) => (Kind::Falling, &[][..]),
            (b"ContainAtLeast", [digits, cells @ ..]) => (self.quadruple(digits.split(|&byte| byte == b'_'))?, cells),
            _ => match (named(&ON_EDGES), named(&OF_CELLS).or_else(|| named(&FLAGS))) {
                (Some(kind), _) => return self.read_edges(kind, words),
                (_, Some(kind)) => (kind, words),
                _ => return self.read_special(name, words),
            },
        };
        self.draft.add(kind, self.cells(cells)?);
        Ok(())
    }

    /// A cell that is named twice counts twice in the sum.
    fn read_cage(&mut self, sum: u16, words: &[&[u8]]) -> Result<(), Error> {
        let cells = self.cells(words)?;
        let is_first = |&(index, cell): &(usize, &u8)| !cells[..index].contains(cell);
        if cells.iter().enumerate().all(|place| is_first(&place)) {
            self.draft.add(Kind::Cage(sum), cells);
            return Ok(());
        }
        self.draft.add(Kind::Cage(0), Vec::from_iter(cells.iter().enumerate().filter(is_first).map(|(_, &cell)| cell)));
        if sum > 0 {
            self.draft.add(Kind::Sum(sum), cells);
        }
        Ok(())
    }

    fn read_special(&mut self, name: &[u8], words: &[&'a [u8]]) -> Result<(), Error> {
        let side = self.draft.side;
        match (name, words) {
            (b"Shape", [_, ..]) | (b"SearchPriority", _) => {}
            (b"NoBoxes", []) => self.has_boxes = false,
            (b"StrictKropki", []) => STRICT_KROPKI.into_iter().for_each(|kind| self.draft.add(kind, [])),
            (b"Jigsaw", [layout]) if layout.len() == side * side && self.layout.is_none() => self.layout = Some(layout),
            (b"PillArrow", [size @ (b"2" | b"3"), cells @ ..]) if cells.len() > usize::from(size[0] - b'0') => {
                let (size, mut cells) = (size[0] - b'0', self.cells(cells)?);
                cells[..size.into()].sort();
                self.draft.add(Kind::Arrow(size), cells);
            }
            (b"Quad", [corner, digits @ ..]) => {
                let corner = usize::from(self.cell(corner)?);
                if corner % side == side - 1 || corner / side == side - 1 {
                    refuse!("the square reaches beyond the grid");
                }
                let cells = [0, 1, side, side + 1].map(|step| (corner + step) as u8);
                self.draft.add(self.quadruple(digits.iter().copied())?, cells);
            }
            (b"SameValues", [sets, cells @ ..]) if usize::from(value(sets)?) == cells.len() => {
                self.cells(cells)?.windows(2).for_each(|pair| self.draft.add(Kind::Clone, pair));
            }
            (b"SameValues", _) => refuse!("only sets of one cell each are supported"),
            (b"LittleKiller", [sum, cell]) => match little_killer(side, self.cell(cell)?) {
                Some(cells) => self.draft.add(Kind::LittleKiller(value(sum)?), cells),
                None => refuse!("no diagonal starts at {}", quoted(cell)),
            },
            (b"Sandwich", [sum, line]) => self.draft.add(Kind::Sandwich(value(sum)?), self.line(line)?),
            (b"XSum", [line, clues @ ..]) if clues.len() <= 2 => self.read_ends(Kind::XSum, line, clues)?,
            (b"Skyscraper", [line, clues @ ..]) if clues.len() <= 2 => self.read_ends(Kind::Skyscraper, line, clues)?,
            (b"Indexing", [way @ (b"C" | b"R"), cells @ ..]) => {
                let kind = if way[0] == b'C' { Kind::ColumnIndex } else { Kind::RowIndex };
                self.cells(cells)?.into_iter().for_each(|cell| self.draft.add(kind.clone(), [cell]));
            }
            (b"Pair" | b"PairX", [key, paths @ ..]) => self.read_pairs(key, paths, name == b"PairX")?,
            _ if KNOWN.split(' ').any(|known| known.as_bytes() == name) => refuse!("the arguments do not fit"),
            _ => refuse!("the rule {} is not supported", quoted(name)),
        }
        Ok(())
    }

    fn read_given(&mut self, word: &[u8]) -> Result<(), Error> {
        let mut parts = word.split(|&byte| byte == b'_');
        let cell = self.cell(parts.next().unwrap_or_default())?;
        let digits = parts.try_fold(0, |digits, part| self.draft.digit(value(part)?).map(|digit| digits | digit))?;
        if !word.contains(&b'_') {
            refuse!("{} has no digit", quoted(word));
        }
        self.draft.allow(cell, digits);
        Ok(())
    }

    fn read_edges(&mut self, kind: Kind, words: &[&[u8]]) -> Result<(), Error> {
        let (cells, before, side) = (self.cells(words)?, self.draft.rules.len(), self.draft.side);
        if matches!(cells[..], [a, b] if are_neighbours(side, a, b)) {
            self.draft.add(kind, cells);
            return Ok(());
        }
        for (index, &a) in cells.iter().enumerate() {
            let neighbours = cells[index..].iter().filter(|&&b| are_neighbours(side, a, b));
            neighbours.for_each(|&b| self.draft.add(kind.clone(), [a, b]));
        }
        if self.draft.rules.len() == before {
            refuse!("no two cells are neighbours");
        }
        Ok(())
    }

    fn read_ends(&mut self, kind: fn(u16) -> Kind, line: &[u8], clues: &[&[u8]]) -> Result<(), Error> {
        let mut cells = self.line(line)?;
        for clue in clues {
            if !clue.is_empty() {
                self.draft.add(kind(value(clue)?), cells.clone());
            }
            cells.reverse();
        }
        Ok(())
    }

    /// A name, which starts with `_`, or an empty word begins a new path.
    fn read_pairs(&mut self, key: &[u8], words: &[&[u8]], is_for_all: bool) -> Result<(), Error> {
        let Some(table) = pairs::table_of(key, self.draft.side) else { refuse!("the key does not fit the digits") };
        for path in words.split(|word| word.first().is_none_or(|&first| first == b'_')) {
            if !path.is_empty() && self.draft.rules.len() <= MOST_RULES {
                let cells = self.cells(path)?;
                pairs::add(&mut self.draft, table, cells, is_for_all);
            }
        }
        Ok(())
    }

    fn quadruple<'w>(&self, digits: impl Iterator<Item = &'w [u8]>) -> Result<Kind, Error> {
        let digit = |word| self.draft.digit(value(word)?).map(|set| set.ilog2() as u8 + 1);
        digits.map(digit).collect::<Result<_, _>>().map(Kind::Quadruple)
    }

    fn coordinate(&self, symbol: u8) -> Option<usize> {
        (char::from(symbol).to_digit(17)? as usize).checked_sub(1).filter(|&place| place < self.draft.side)
    }

    #[inline]
    fn cell(&self, word: &[u8]) -> Result<u8, Error> {
        if let [b'R' | b'r', row, b'C' | b'c', column] = *word
            && let (Some(row), Some(column)) = (self.coordinate(row), self.coordinate(column))
        {
            return Ok((row * self.draft.side + column) as u8);
        }
        refuse!("{} is not a cell of the grid", quoted(word))
    }

    fn cells(&self, words: &[&[u8]]) -> Result<Vec<u8>, Error> {
        if words.len() > self.draft.givens.len() + 1 {
            refuse!("there are more cells than the grid has");
        }
        let mut cells = Vec::with_capacity(words.len());
        for word in words {
            cells.push(self.cell(word)?);
        }
        Ok(cells)
    }

    fn line(&self, word: &[u8]) -> Result<Vec<u8>, Error> {
        match (word, word.last().and_then(|&place| self.coordinate(place))) {
            ([b'R' | b'r', _], Some(row)) => Ok(diagonal_from(self.draft.side, (row as isize, 0), (0, 1))),
            ([b'C' | b'c', _], Some(column)) => Ok(diagonal_from(self.draft.side, (0, column as isize), (1, 0))),
            _ => refuse!("{} is not a row or a column", quoted(word)),
        }
    }

    fn finish(self) -> Draft {
        let Self { mut draft, has_boxes, layout } = self;
        let boxes = Shape::with_side(draft.side).ok().filter(|_| has_boxes);
        match (&boxes, layout) {
            (None, Some(layout)) => draft.regions = Some(layout.iter().map(|&label| Some(label.into())).collect()),
            (None, None) => draft.regions = Some(vec![None; draft.givens.len()]),
            (Some(_), None) => {}
            (Some(_), Some(layout)) => {
                for first in (0..layout.len()).filter(|&cell| !layout[..cell].contains(&layout[cell])) {
                    let cells = (0..layout.len()).filter(|&cell| layout[cell] == layout[first]);
                    draft.add(Kind::Distinct, Vec::from_iter(cells.map(|cell| cell as u8)));
                }
            }
        }
        if draft.rules.iter().any(|rule| matches!(rule.kind, Kind::Pair(_)))
            && let Some(plain) = boxes.or_else(|| Shape::with_regions(layout?).ok())
        {
            pairs::name(&mut draft, &plain);
        }
        draft
    }
}

/// The items whose arguments the reader looks at before it takes them.
const KNOWN: &str = "Cage Sum Modular Lockout Diagonal ContainAtLeast Shape NoBoxes StrictKropki Jigsaw PillArrow Quad \
                     LittleKiller Sandwich XSum Skyscraper Indexing Pair PairX";

#[test]
fn a_jigsaw_of_the_usual_size_starts_with_no_shape() {
    assert!(is_text(b".NoBoxes.AntiKing"));
}
