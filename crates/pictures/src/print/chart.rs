//! Charts as PNG and PDF.

use super::canvas::{Canvas, Font, Pen, Point};
use super::pdf::Document;
use crate::chart::{Chart, Label, Mark};
use tiny_skia::{Color, Pixmap};

/// Pixels to a unit.
const SCALE: f32 = 2.0;

impl Chart {
    pub fn png(&self) -> Vec<u8> {
        let pixels = |units: f32| (units * SCALE) as u32;
        let mut picture = Pixmap::new(pixels(self.width), pixels(self.height)).expect("a chart has a size");
        picture.fill(Color::WHITE);
        self.draw(&mut picture, SCALE);
        picture.encode_png().expect("writing to memory")
    }

    pub fn pdf(&self, title: &str) -> Vec<u8> {
        let mut document = Document::new((self.width, self.height));
        self.draw(&mut document, 1.0);
        document.end_page();
        document.finish(title)
    }

    fn draw(&self, canvas: &mut impl Canvas, scale: f32) {
        let point = |[x, y]: [f32; 2]| Point { x: x * scale, y: y * scale };
        for mark in &self.marks {
            match *mark {
                Mark::Block { corner: [x, y], size: [width, height], colour } => {
                    canvas
                        .patch(&[[x, y], [x + width, y], [x + width, y + height], [x, y + height]].map(point), colour);
                }
                Mark::Label(Label { ref text, at, align, size, is_bold, colour }) => {
                    let pen =
                        Pen { font: if is_bold { Font::Bold } else { Font::Regular }, size: size * scale, colour };
                    let before = pen.width(text) * f32::from(align as u8) / 2.0;
                    canvas.text(text, Point { x: point(at).x - before, ..point(at) }, pen);
                }
            }
        }
    }
}
