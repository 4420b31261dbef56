//! Rows whose blanks are spaces, so that only its position tells which cell a digit is in.

use crate::text::normalise::{Token, Value, characters, field_token, is_bar, range_in};

/// No such row has more characters.
const LONGEST: usize = 256;

struct Row<'a> {
    line: &'a [u8],
    characters: Vec<&'a [u8]>,
    bars: Vec<usize>,
}

fn is_space(character: &[u8]) -> bool {
    matches!(character, b" " | [0xc2, 0xa0] | [0xe3, 0x80, 0x80])
}

impl<'a> Row<'a> {
    fn of(line: &'a [u8]) -> Option<Self> {
        let is_plain = |(text, value): (&'a [u8], Option<Value>)| {
            (is_space(text) || is_bar(text) || matches!(value, Some(Value::Symbol(_)))).then_some(text)
        };
        let characters: Vec<_> = characters(line).take(LONGEST + 1).map(is_plain).collect::<Option<_>>()?;
        let bars = (0..characters.len()).filter(|&at| is_bar(characters[at])).collect();
        (characters.len() <= LONGEST && characters.iter().any(|it| is_space(it))).then_some(Self {
            line,
            characters,
            bars,
        })
    }

    /// The widths between the bars, if bars begin and end the row.
    fn framed(&self) -> Option<Vec<usize>> {
        let (&first, &last) = self.bars.first().zip(self.bars.last())?;
        let mut outside = self.characters[..first].iter().chain(&self.characters[last + 1..]);
        (last > first && outside.all(|it| is_space(it)))
            .then(|| self.bars.windows(2).map(|it| it[1] - it[0] - 1).collect())
    }

    /// Appends the `count` cells in `width` characters from `from` on, which may lie beyond either end of the row.
    fn cells(&self, from: isize, width: usize, count: usize, tokens: &mut Vec<Token<'a>>) -> Option<()> {
        let pitch = Some((width + 1) / count)
            .filter(|pitch| *pitch > 0 && width.abs_diff(pitch * count) <= usize::from(*pitch > 1))?;
        let offset = |at: usize| {
            let character = self.characters.get(from.saturating_add_unsigned(at).max(0) as usize);
            character.map_or(self.line.len(), |character| range_in(self.line, character).start)
        };
        for cell in 0..count {
            let slot =
                &self.line[offset(cell * pitch)..offset(if cell + 1 == count { width } else { (cell + 1) * pitch })];
            let token = field_token(slot).filter(|token| token.rank() != Some(0))?;
            let space = slot.iter().enumerate().filter(|(_, byte)| **byte == b' ').take(2).last();
            let text = space.map_or(&slot[..0], |(at, _)| &slot[at..=at]);
            tokens.push(if token.text.is_empty() { Token { text, value: Value::Mark } } else { token });
        }
        Some(())
    }

    fn between_bars(&self, side: usize, tokens: &mut Vec<Token<'a>>) -> Option<()> {
        let (widths, first) = (self.framed()?, self.bars[0]);
        if widths.len() > 1 && side.is_multiple_of(widths.len()) && widths.iter().all(|&width| width == widths[0]) {
            let mut starts = self.bars[..widths.len()].iter();
            return starts.try_for_each(|&bar| self.cells(bar as isize + 1, widths[0], side / widths.len(), tokens));
        }
        // Walls that follow irregular regions have room between any two cells.
        let length = self.bars.last()? - first;
        let is_on_pitch = length == 4 * side && self.bars.iter().all(|bar| (bar - first).is_multiple_of(4));
        is_on_pitch.then(|| self.cells(first as isize + 1, length - 1, side, tokens))?
    }

    fn around_bars(&self, side: usize, tokens: &mut Vec<Token<'a>>) -> Option<()> {
        let (&first, &second, boxes) = (self.bars.first()?, self.bars.get(1)?, self.bars.len() + 1);
        let step = second - first;
        let is_even = self.bars.windows(2).all(|pair| pair[1] - pair[0] == step) && side.is_multiple_of(boxes);
        let fits = (first + 1..=first + 2).contains(&step) && self.characters.len() <= self.bars.last()? + step;
        let mut starts = (0..boxes).map(|number| (first + 1 + number * step) as isize - step as isize);
        (is_even && fits).then(|| starts.try_for_each(|from| self.cells(from, step - 1, side / boxes, tokens)))?
    }
}

/// Whether bars begin and end the line, with another between them.
pub fn is_framed(line: &[u8]) -> bool {
    Row::of(line).and_then(|row| row.framed()).is_some_and(|widths| widths.len() > 1)
}

/// Puts the `side` cells of such a row in `tokens`. It may have to be [framed](is_framed).
pub fn split<'a>(line: &'a [u8], side: usize, framed: bool, tokens: &mut Vec<Token<'a>>) -> bool {
    let Some(row) = Row::of(line) else { return false };
    let width = row.characters.len();
    let bare = |tokens: &mut Vec<Token<'a>>| {
        let fits = row.bars.is_empty() && [side, 2 * side - 1, 2 * side].contains(&width);
        fits.then(|| row.cells(0, width, side, tokens))?
    };
    type Way<'a, 'b> = &'b dyn Fn(&mut Vec<Token<'a>>) -> Option<()>;
    let ways: [Way; 3] = [&|tokens| row.between_bars(side, tokens), &bare, &|tokens| row.around_bars(side, tokens)];
    ways[..if framed { 1 } else { 3 }].iter().any(|way| {
        tokens.clear();
        way(tokens).is_some()
    })
}
