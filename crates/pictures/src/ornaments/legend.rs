//! The lines below a grid that name what its picture cannot show.

use super::{Ink, Ornaments, label, line, width_of};

const SIZE: f32 = 12.0;
const ROW: f32 = 18.0;
const SWATCH: f32 = 26.0;
const GAP: f32 = 16.0;
/// Rules beyond these are only counted.
const MOST_ENTRIES: usize = 24;

#[derive(Default)]
pub(super) struct Legend(Vec<(Option<Ink>, String)>);

impl Legend {
    /// Returns the entry's number among those that have a colour.
    pub fn add(&mut self, ink: Option<Ink>, text: String) -> usize {
        let entry = (ink, text);
        let place = self.0.iter().position(|known| *known == entry).unwrap_or(self.0.len());
        self.0.extend((place == self.0.len()).then_some(entry));
        self.0[..=place].iter().filter(|(ink, _)| ink.is_some()).count()
    }

    /// Puts a letter before each entry that has a colour, as its lines have.
    pub fn letter(&mut self) {
        for (number, (_, text)) in (1..).zip(self.0.iter_mut().filter(|(ink, _)| ink.is_some())) {
            *text = format!("{}: {text}", letter(number));
        }
    }

    pub fn draw(mut self, ornaments: &mut Ornaments, grid: f32) {
        if self.0.len() > MOST_ENTRIES {
            let others = self.0.drain(MOST_ENTRIES..).count();
            self.0.push((None, format!("and {others} more")));
        }
        let (left, room) = (-ornaments.rim, grid + 2.0 * ornaments.rim);
        let mut taken = f32::INFINITY;
        for (ink, text) in self.0 {
            let swatch = if ink.is_some() { SWATCH } else { 0.0 };
            let size = SIZE * ((room - swatch) / width_of(&text, SIZE)).min(1.0);
            let width = width_of(&text, size);
            if taken + swatch + width > room {
                (taken, ornaments.foot) = (0.0, ornaments.foot.max(4.0) + ROW);
            }
            let (x, y) = (left + taken, grid + ornaments.rim + ornaments.foot - ROW / 2.0 + 1.0);
            ornaments.over.extend(ink.map(|ink| line([[x + 4.0, y], [x + SWATCH - 9.0, y]], 8.0, ink)));
            ornaments.over.push(label(text, [x + swatch + width / 2.0, y], size));
            taken += swatch + width + GAP;
        }
    }
}

pub(super) fn letter(number: usize) -> char {
    char::from(b'a' + ((number - 1) % 26) as u8)
}
