//! One puzzle as PNG.

use super::canvas::{Canvas, Colour, Pen, Picture, Point};
use crate::ornaments::Ink;
use crate::vector::{CELL, corner, extent};
use lanedoku_core::Puzzle;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform};

/// Pixels to a unit of the SVG. It is even, so that thin lines fill whole pixels.
const SCALE: usize = 2;
const SHADE: Colour = [0xff, 0xe9, 0xa8];

/// Draws what [`svg`](crate::svg) draws, as the bytes of a PNG file with 96 pixels to a cell.
///
/// # Panics
/// If `solution` has the wrong number of cells, or a digit beyond the side.
pub fn png(puzzle: &Puzzle, solution: Option<&[u8]>) -> Vec<u8> {
    png_highlighting(puzzle, solution, &[], false)
}

/// As [`png`], with the cells at these indexes shaded, and perhaps in black ink only.
pub fn png_highlighting(puzzle: &Puzzle, solution: Option<&[u8]>, highlighted: &[usize], is_black: bool) -> Vec<u8> {
    let drawn = Picture::new(puzzle, solution, is_black);
    let [width, height] = extent(puzzle.shape(), &drawn.ornaments);
    let (margin, shade) =
        ((width - puzzle.shape().side() * CELL) / 2, if is_black { Ink::Shade.colour() } else { SHADE });
    let pixels = |units: usize| (units * SCALE) as f32;
    let mut picture = Pixmap::new((width * SCALE) as u32, (height * SCALE) as u32).expect("a grid has a size");
    picture.fill(Color::WHITE);
    for (x, y) in highlighted.iter().map(|&index| corner(puzzle.shape(), index)) {
        let cell = Rect::from_xywh(pixels(x + margin), pixels(y + margin), pixels(CELL), pixels(CELL));
        picture.fill_rect(cell.expect("a cell has a size"), &paint(shade), Transform::identity(), None);
    }
    picture.grid(&drawn, Point { x: pixels(margin), y: pixels(margin) }, SCALE as f32);
    picture.encode_png().expect("writing to memory")
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn through(points: &[Point]) -> Option<tiny_skia::Path> {
    let (mut path, (first, rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

impl Canvas for Pixmap {
    fn lines(&mut self, lines: &[[Point; 2]], width: f32, colour: Colour) {
        let mut path = PathBuilder::new();
        for [from, to] in lines {
            path.move_to(from.x, from.y);
            path.line_to(to.x, to.y);
        }
        if let Some(path) = path.finish() {
            let stroke = Stroke { width, line_cap: LineCap::Square, ..Stroke::default() };
            self.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    fn path(&mut self, points: &[Point], width: f32, colour: Colour, dash: Option<f32>) {
        let dash = dash.and_then(|dash| StrokeDash::new(vec![dash; 2], 0.0));
        let stroke = Stroke { width, dash, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        through(points).inspect(|path| self.stroke_path(path, &paint(colour), &stroke, Transform::identity(), None));
    }

    fn patch(&mut self, corners: &[Point], colour: Colour) {
        through(corners)
            .inspect(|path| self.fill_path(path, &paint(colour), FillRule::Winding, Transform::identity(), None));
    }

    fn text(&mut self, text: &str, Point { mut x, y }: Point, Pen { font, size, colour }: Pen) {
        let scale = font.in_ems(size);
        for glyph in text.chars().map(|symbol| font.glyph(symbol)) {
            let mut outline = Outline(PathBuilder::new());
            font.face().outline_glyph(glyph, &mut outline);
            if let Some(path) = outline.0.finish() {
                let place = Transform::from_row(scale, 0.0, 0.0, -scale, x, y);
                self.fill_path(&path, &paint(colour), FillRule::Winding, place, None);
            }
            x += font.advance(glyph) * size;
        }
    }
}

struct Outline(PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
