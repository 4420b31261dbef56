//! Further rules as setters draw them, in strokes that SVG, PNG and PDF all have.
//!
//! Lengths are in the units of the SVG, from the top left corner of the grid.

mod legend;
mod marks;
mod outline;

use crate::vector::CELL;
use lanedoku_core::Shape;

pub(crate) type Point = [f32; 2];
pub(crate) const SIDE: f32 = CELL as f32;

/// What something is drawn in. A page may give each its own colour, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Black,
    Paper,
    /// For dots, whose colour is their meaning, and so is the same on dark paper.
    Jet,
    White,
    /// For thin lines.
    Slate,
    /// For broad lines.
    Grey,
    /// For whole cells.
    Shade,
    /// A colour that only a legend can explain.
    Hue([u8; 3]),
}

impl Ink {
    pub fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::Paper => "paper",
            Self::Jet => "jet",
            Self::White => "white",
            Self::Slate => "slate",
            Self::Grey => "grey",
            Self::Shade => "shade",
            Self::Hue(_) => "hue",
        }
    }

    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::Black | Self::Jet => [0x11; 3],
            Self::Paper | Self::White => [0xff; 3],
            Self::Slate => [0x88; 3],
            Self::Grey => [0xcc; 3],
            Self::Shade => [0xe2; 3],
            Self::Hue(colour) => colour,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Ornament {
    /// With round ends, so that one of a single point is a disc.
    Line {
        points: Vec<Point>,
        width: f32,
        ink: Ink,
        is_dashed: bool,
    },
    Patch {
        corners: Vec<Point>,
        ink: Ink,
    },
    /// In black, around its `middle`.
    Label {
        text: String,
        middle: Point,
        size: f32,
    },
}

/// All that a shape's rules add to its grid.
#[derive(Default)]
pub(crate) struct Ornaments {
    /// Below the lines of the grid.
    pub under: Vec<Ornament>,
    /// Above them, and below the digits.
    pub over: Vec<Ornament>,
    /// The room that clues take on each side of the grid.
    pub rim: f32,
    /// The room that the legend takes below that.
    pub foot: f32,
}

impl Ornaments {
    /// With `is_black`, letters take the place of colours.
    pub fn of(shape: &Shape, is_black: bool) -> Self {
        let mut drawing = marks::Drawing::new(shape, is_black);
        shape.rules().iter().for_each(|rule| drawing.draw(rule));
        let (mut ornaments, legend) = drawing.finish();
        legend.draw(&mut ornaments, shape.side() as f32 * SIDE);
        ornaments
    }
}

fn line(points: impl Into<Vec<Point>>, width: f32, ink: Ink) -> Ornament {
    let mut points = points.into();
    // Some viewers draw nothing of a line without length.
    points.extend(<[Point; 1]>::try_from(&points[..]).map(|[[x, y]]| [x + 0.02, y]));
    Ornament::Line { points, width, ink, is_dashed: false }
}

fn label(text: impl ToString, middle: Point, size: f32) -> Ornament {
    Ornament::Label { text: text.to_string(), middle, size }
}

/// A little more than the text takes in the usual font.
fn width_of(text: &str, size: f32) -> f32 {
    let ems = |symbol: char| match symbol {
        'i' | 'l' | 'j' | ' ' | ',' | '.' | ':' | '\'' => 0.32,
        'f' | 'r' | 't' | '-' => 0.41,
        'm' | 'w' => 0.92,
        _ => 0.64,
    };
    text.chars().map(ems).sum::<f32>() * size
}
