//! The size, alphabet and boxes that the first puzzles of an input show, with their stored solutions.

use super::{Parts, stored};
use crate::text::alphabet::Usage;
use crate::text::decoder::{Decoder, Size};
use crate::text::normalise::Token;
use lanedoku_core::{Error, Shape};

#[derive(Default)]
pub struct Census {
    first: Option<(u64, Size)>,
    usages: Vec<Usage>,
    shapeless: Option<Error>,
    has_rules: bool,
    /// Whether some solution fits only the default boxes, and whether one fits only those boxes on end.
    fits: [bool; 2],
}

impl Census {
    pub fn add(&mut self, line: u64, parts: &Parts, tokens: &[Token], solution: &[&[u8]], decoder: &Decoder) {
        self.has_rules |= parts.has_rules;
        let Some(size) = decoder.size_of(tokens).filter(|_| !parts.has_rules) else { return };
        if let (None, Err(error)) = (parts.regions, decoder.shape(size.side)) {
            // It may only be a line that was cut off.
            self.shapeless.get_or_insert(error.at_line(line));
        } else if self.first.get_or_insert((line, size)).1 == size {
            self.usages.push(Usage::of(tokens, size.side));
            let is_telling = size != Size::CLASSIC || !tokens.iter().all(Token::is_numeric);
            let Some(cells) = is_telling.then(|| stored::answer(solution, size.side.pow(2))).flatten() else { return };
            self.usages.push(Usage::of(&cells, size.side));
            if let Some([wide, tall]) = both_ways(size.side).map(|shapes| shapes.map(|it| fills(&cells, &it))) {
                self.fits = [self.fits[0] | (wide && !tall), self.fits[1] | (tall && !wide && parts.regions.is_none())];
            }
        }
    }

    /// Settles the decoder, and says whether any puzzle was readable.
    pub fn settle(self, decoder: &mut Decoder) -> Result<bool, Error> {
        let options = &mut decoder.options;
        let Some((line, size)) = self.first else {
            return self.shapeless.filter(|_| !options.line_buffered && !options.mixed).map_or(Ok(self.has_rules), Err);
        };
        if self.fits == [false, true] && options.shape.is_none() {
            options.shape = both_ways(size.side).map(|[_, tall]| tall);
        }
        decoder.settle(size, &self.usages).map(|()| true).map_err(|error| error.at_line(line))
    }
}

/// The default boxes, and the same on end.
fn both_ways(side: usize) -> Option<[Shape; 2]> {
    let wide = Shape::with_side(side).ok()?;
    let (rows, columns) = wide.box_size().filter(|(rows, columns)| rows != columns)?;
    Some([wide, Shape::with_boxes(columns, rows).ok()?])
}

/// Whether every unit has as many different symbols as cells.
fn fills(cells: &[Token], shape: &Shape) -> bool {
    let symbols =
        |unit: &Vec<usize>| unit.iter().filter_map(|&at| cells[at].rank()).fold(0u128, |set, it| set | 1 << it);
    shape.units().iter().all(|unit| symbols(unit).count_ones() as usize == unit.len())
}
