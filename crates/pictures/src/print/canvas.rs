//! What a page and a picture can both draw, and the grid in those terms.

use crate::vector::{CELL, Mark, Role, Stroke, font_sizes, heavy_strokes, marks};
use lanedoku_core::Puzzle;
use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId};

/// Red, green and blue.
pub(super) type Colour = [u8; 3];
pub(super) const BLACK: Colour = [0; 3];
pub(super) const GREY: Colour = [0x55; 3];
const PALE: Colour = [0x99; 3];
const BLUE: Colour = [0x15, 0x58, 0xc0];

#[derive(Clone, Copy)]
pub(super) enum Font {
    Regular,
    Bold,
}

impl Font {
    pub const ALL: [Font; 2] = [Self::Regular, Self::Bold];

    pub fn data(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
        }
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face<'static>; 2]> =
            LazyLock::new(|| Font::ALL.map(|font| Face::parse(font.data(), 0).expect("a sound font")));
        &FACES[self as usize]
    }

    /// A character that the font lacks gets its box for missing ones.
    pub fn glyph(self, symbol: char) -> GlyphId {
        self.face().glyph_index(symbol).unwrap_or_default()
    }

    /// A length in the font's own units, as a share of its size.
    pub fn in_ems(self, units: impl Into<f32>) -> f32 {
        units.into() / f32::from(self.face().units_per_em())
    }

    pub fn advance(self, glyph: GlyphId) -> f32 {
        self.in_ems(self.face().glyph_hor_advance(glyph).unwrap_or(0))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub font: Font,
    pub size: f32,
    pub colour: Colour,
}

impl Pen {
    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|symbol| self.font.advance(self.font.glyph(symbol))).sum::<f32>() * self.size
    }
}

/// From the top left.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(super) trait Canvas {
    /// Straight lines with square ends.
    fn lines(&mut self, lines: &[[Point; 2]], width: f32, colour: Colour);
    /// One line of text, from the left end of its baseline.
    fn text(&mut self, text: &str, start: Point, pen: Pen);

    fn centred_text(&mut self, text: &str, middle: Point, pen: Pen) {
        self.text(text, Point { x: middle.x - pen.width(text) / 2.0, ..middle }, pen);
    }

    /// Draws a grid that is `width` across.
    fn grid(&mut self, puzzle: &Puzzle, solution: Option<&[u8]>, corner: Point, width: f32) {
        let (side, length) = (puzzle.shape().side(), puzzle.shape().side() * CELL);
        let scale = width / length as f32;
        let point = |x: usize, y: usize| Point { x: corner.x + x as f32 * scale, y: corner.y + y as f32 * scale };
        let ends = |Stroke { x, y, length, is_level }| {
            [point(x, y), if is_level { point(x + length, y) } else { point(x, y + length) }]
        };
        let across =
            |at| [Stroke { x: 0, y: at, length, is_level: true }, Stroke { x: at, y: 0, length, is_level: false }];
        self.lines(&Vec::from_iter((1..side).flat_map(|line| across(line * CELL)).map(ends)), scale, PALE);
        self.lines(&Vec::from_iter(heavy_strokes(puzzle.shape()).into_iter().map(ends)), 4.0 * scale, BLACK);

        let (large, small) = font_sizes(puzzle);
        for Mark { role, text, x, y } in marks(puzzle, solution) {
            let (font, size, colour) = match role {
                Role::Given => (Font::Bold, large, BLACK),
                Role::Solved => (Font::Regular, large, BLUE),
                Role::Candidate => (Font::Regular, small, GREY),
            };
            self.centred_text(&text, point(x, y), Pen { font, size: size as f32 * scale, colour });
        }
    }
}
