//! Laying grids out on pages. Lengths are in points.

use super::canvas::{BLACK, Canvas, Font, GREY, Pen, Point};
use super::pdf::Document;
use lanedoku_core::{Error, ErrorKind, Puzzle};
use std::str::FromStr;

/// Wide enough for any printer, and for a binding.
const MARGIN: f32 = 50.0;
const HEADER: f32 = 30.0;
const FOOTER: f32 = 14.0;
/// The share of a grid's width that its caption takes above it, and that is left free beside and below it.
const CAPTION: f32 = 0.11;
const GAP: f32 = 0.09;

/// A size of paper, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// `a4`: 210 by 297 mm.
    #[default]
    A4,
    /// `letter`: 8.5 by 11 inches.
    Letter,
}

impl Paper {
    pub fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "a4" => Ok(Self::A4),
            "letter" => Ok(Self::Letter),
            _ => Err(Error::new(ErrorKind::UnknownName, format!("{name:?} is no paper; use a4 or letter"))),
        }
    }
}

/// One place on a page.
pub struct Figure<'a> {
    pub number: usize,
    pub remark: &'a str,
    pub puzzle: Option<&'a Puzzle>,
    pub solution: Option<&'a [u8]>,
}

/// Rows and columns of equal grids.
pub struct Layout {
    paper: (f32, f32),
    columns: usize,
    rows: usize,
    grid: f32,
}

impl Layout {
    /// The one whose grids are largest.
    pub fn new(paper: Paper, per_page: usize) -> Self {
        let paper = paper.size();
        let with_columns = |columns: usize| {
            let (rows, (width, height)) = (per_page.div_ceil(columns), room(paper));
            let across = width / (columns as f32 * (1.0 + GAP) - GAP);
            Self { paper, columns, rows, grid: across.min(height / (rows as f32 * (1.0 + CAPTION + GAP) - GAP)) }
        };
        (1..=per_page).rev().map(with_columns).max_by(|a, b| a.grid.total_cmp(&b.grid)).expect("a grid or more")
    }

    /// The top left corner of a grid. Spare height is shared out among the rows.
    fn corner(&self, place: usize) -> Point {
        let (row, column, (_, height)) =
            ((place / self.columns) as f32, (place % self.columns) as f32, room(self.paper));
        let (step, block) = (self.grid * (1.0 + GAP), self.grid * (1.0 + CAPTION));
        let left = (self.paper.0 - (self.columns as f32 * step - self.grid * GAP)) / 2.0;
        let pitch = (height + self.grid * GAP) / self.rows as f32;
        let top = MARGIN + HEADER + (pitch - block - self.grid * GAP) / 2.0;
        Point { x: left + column * step, y: top + row * pitch + self.grid * CAPTION }
    }

    pub fn draw_page(&self, document: &mut Document, heading: &str, figures: &[Figure<'_>]) {
        let middle = self.paper.0 / 2.0;
        let mut pen = Pen { font: Font::Bold, size: 16.0, colour: BLACK };
        pen.size *= (room(self.paper).0 / pen.width(heading)).min(1.0);
        document.centred_text(heading, Point { x: middle, y: MARGIN + 12.0 }, pen);
        for (place, figure) in figures.iter().enumerate() {
            self.draw_figure(document, figure, self.corner(place));
        }
        let (number, pen) = (document.page_number().to_string(), Pen { font: Font::Regular, size: 9.0, colour: GREY });
        document.centred_text(&number, Point { x: middle, y: self.paper.1 - MARGIN + 12.0 }, pen);
        document.end_page();
    }

    fn draw_figure(&self, document: &mut Document, figure: &Figure<'_>, corner: Point) {
        let size = (self.grid * CAPTION * 0.62).min(14.0);
        let (y, pen) = (corner.y - size * 0.55, Pen { font: Font::Regular, size: size * 0.85, colour: GREY });
        document.text(&figure.number.to_string(), Point { y, ..corner }, Pen { font: Font::Bold, size, colour: BLACK });
        document.text(figure.remark, Point { x: corner.x + self.grid - pen.width(figure.remark), y }, pen);
        if let Some(puzzle) = figure.puzzle {
            document.grid(puzzle, figure.solution, corner, self.grid);
        }
    }
}

/// The width and height that are left for grids.
fn room((width, height): (f32, f32)) -> (f32, f32) {
    (width - 2.0 * MARGIN, height - 2.0 * MARGIN - HEADER - FOOTER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_and_captions_stay_inside_the_margins_and_apart() {
        for (paper, per_page) in
            [Paper::A4, Paper::Letter].into_iter().flat_map(|paper| (1..=48).map(move |n| (paper, n)))
        {
            let (layout, (width, height)) = (Layout::new(paper, per_page), paper.size());
            let corners = Vec::from_iter((0..per_page).map(|place| layout.corner(place)));
            for (place, Point { x, y }) in corners.iter().enumerate() {
                assert!(*x > MARGIN - 0.1 && x + layout.grid < width - MARGIN + 0.1, "{per_page}");
                assert!(
                    y - layout.grid * CAPTION > MARGIN + HEADER - 0.1 && y + layout.grid < height - MARGIN,
                    "{per_page}"
                );
                let is_apart = |other: &Point| x - other.x > layout.grid || y - other.y > layout.grid * (1.0 + CAPTION);
                assert!(corners[..place].iter().all(is_apart), "{per_page}");
            }
        }
    }
}
