//! What a page and a picture can both draw, and the grid in those terms.

use crate::ornaments::{Ornament, Ornaments};
use crate::vector::{CELL, DASH, DROP, Mark, Role, Stroke, font_sizes, heavy_strokes, marks};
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

pub(super) struct Picture<'a> {
    puzzle: &'a Puzzle,
    solution: Option<&'a [u8]>,
    pub ornaments: Ornaments,
    is_black: bool,
}

impl<'a> Picture<'a> {
    pub fn new(puzzle: &'a Puzzle, solution: Option<&'a [u8]>, is_black: bool) -> Self {
        Self { puzzle, solution, ornaments: Ornaments::of(puzzle.shape(), is_black), is_black }
    }
}

/// The first character of a heading that the font cannot print as it should be.
pub fn unprintable(text: &str) -> Option<char> {
    // Hebrew and Arabic have glyphs, but would need to be reversed and joined.
    let is_right_to_left =
        |symbol| matches!(symbol, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    text.chars().find(|&symbol| {
        is_right_to_left(symbol) || Font::ALL.iter().any(|font| font.face().glyph_index(symbol).is_none())
    })
}

pub(super) trait Canvas {
    /// Straight lines with square ends.
    fn lines(&mut self, lines: &[[Point; 2]], width: f32, colour: Colour);
    /// One line with round ends and joints, in dashes of this length if there is one.
    fn path(&mut self, points: &[Point], width: f32, colour: Colour, dash: Option<f32>);
    fn patch(&mut self, corners: &[Point], colour: Colour);
    /// One line of text, from the left end of its baseline.
    fn text(&mut self, text: &str, start: Point, pen: Pen);

    fn centred_text(&mut self, text: &str, middle: Point, pen: Pen) {
        self.text(text, Point { x: middle.x - pen.width(text) / 2.0, ..middle }, pen);
    }

    fn ornaments(&mut self, ornaments: &[Ornament], corner: Point, scale: f32) {
        let place = |&[x, y]: &[f32; 2]| Point { x: corner.x + x * scale, y: corner.y + y * scale };
        let placed = |points: &[[f32; 2]]| Vec::from_iter(points.iter().map(place));
        for ornament in ornaments {
            match ornament {
                Ornament::Line { points, width, ink, is_dashed } => {
                    self.path(&placed(points), width * scale, ink.colour(), is_dashed.then_some(DASH * scale));
                }
                Ornament::Patch { corners, ink } => self.patch(&placed(corners), ink.colour()),
                Ornament::Label { text, middle: [x, y], size } => {
                    let pen = Pen { font: Font::Regular, size: size * scale, colour: BLACK };
                    self.centred_text(text, place(&[*x, y + size * DROP]), pen);
                }
            }
        }
    }

    /// Draws a grid from its top left corner, with `scale` for each unit of the SVG.
    fn grid(&mut self, Picture { puzzle, solution, ornaments, is_black }: &Picture<'_>, corner: Point, scale: f32) {
        let (side, length) = (puzzle.shape().side(), puzzle.shape().side() * CELL);
        self.ornaments(&ornaments.under, corner, scale);
        let point = |x: usize, y: usize| Point { x: corner.x + x as f32 * scale, y: corner.y + y as f32 * scale };
        let ends = |Stroke { x, y, length, is_level }| {
            [point(x, y), if is_level { point(x + length, y) } else { point(x, y + length) }]
        };
        let across =
            |at| [Stroke { x: 0, y: at, length, is_level: true }, Stroke { x: at, y: 0, length, is_level: false }];
        self.lines(&Vec::from_iter((1..side).flat_map(|line| across(line * CELL)).map(ends)), scale, PALE);
        self.lines(&Vec::from_iter(heavy_strokes(puzzle.shape()).into_iter().map(ends)), 4.0 * scale, BLACK);
        self.ornaments(&ornaments.over, corner, scale);

        let (large, small) = font_sizes(puzzle);
        for Mark { role, text, x, y } in marks(puzzle, *solution) {
            let (font, size, colour) = match role {
                Role::Given => (Font::Bold, large, BLACK),
                Role::Solved => (Font::Regular, large, if *is_black { BLACK } else { BLUE }),
                Role::Candidate => (Font::Regular, small, GREY),
            };
            self.centred_text(&text, point(x, y), Pen { font, size: size as f32 * scale, colour });
        }
    }
}
