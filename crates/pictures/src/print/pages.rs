//! Laying grids out on pages. Lengths are in points.

use super::canvas::{BLACK, Canvas, Font, GREY, Pen, Picture, Point};
use super::pdf::Document;
use crate::vector::CELL;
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
    /// `a5`: 148 by 210 mm.
    A5,
    /// `6x9`: 6 by 9 inches, as many paperbacks are.
    SixByNine,
}

impl Paper {
    /// The names that [`FromStr`] takes.
    pub const NAMES: [&str; 4] = ["a4", "letter", "a5", "6x9"];
    const ALL: [Self; 4] = [Self::A4, Self::Letter, Self::A5, Self::SixByNine];

    /// The width and the height, in points.
    pub fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
            Self::A5 => (419.53, 595.28),
            Self::SixByNine => (432.0, 648.0),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let place = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        let unknown =
            || Error::new(ErrorKind::UnknownName, format!("{name:?} is no paper; use {}", Self::NAMES.join(", ")));
        place.map(|place| Self::ALL[place]).ok_or_else(unknown)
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
    is_black: bool,
}

impl Layout {
    /// The one whose grids are largest.
    pub fn new(paper: Paper, per_page: usize, is_black: bool) -> Self {
        let paper = paper.size();
        let with_columns = |columns: usize| {
            let (rows, (width, height)) = (per_page.div_ceil(columns), room(paper));
            let across = width / (columns as f32 * (1.0 + GAP) - GAP);
            Self {
                paper,
                columns,
                rows,
                is_black,
                grid: across.min(height / (rows as f32 * (1.0 + CAPTION + GAP) - GAP)),
            }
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
        self.draw_heading(document, heading, MARGIN + 12.0, Pen { font: Font::Bold, size: 16.0, colour: BLACK });
        for (place, figure) in figures.iter().enumerate() {
            self.draw_figure(document, figure, self.corner(place));
        }
        let (number, pen) = (document.page_number().to_string(), Pen { font: Font::Regular, size: 9.0, colour: GREY });
        document.centred_text(&number, Point { x: middle, y: self.paper.1 - MARGIN + 12.0 }, pen);
        document.end_page();
    }

    /// A page with a title, a rule, and a line below it.
    pub fn draw_title_page(&self, document: &mut Document, title: &str, subtitle: &str) {
        let ((width, height), y) = (self.paper, self.paper.1 * 0.38);
        self.draw_heading(document, title, y, Pen { font: Font::Bold, size: width / 13.0, colour: BLACK });
        document.lines(&[[0.35, 0.65].map(|share| Point { x: width * share, y: y + height * 0.04 })], 1.5, BLACK);
        self.draw_heading(
            document,
            subtitle,
            y + height * 0.09,
            Pen { font: Font::Regular, size: width / 32.0, colour: GREY },
        );
        document.end_page();
    }

    /// It shrinks to fit the page.
    fn draw_heading(&self, document: &mut Document, text: &str, y: f32, mut pen: Pen) {
        pen.size *= (room(self.paper).0 / pen.width(text)).min(1.0);
        document.centred_text(text, Point { x: self.paper.0 / 2.0, y }, pen);
    }

    fn draw_figure(&self, document: &mut Document, figure: &Figure<'_>, corner: Point) {
        let size = (self.grid * CAPTION * 0.62).min(14.0);
        let (y, pen) = (corner.y - size * 0.55, Pen { font: Font::Regular, size: size * 0.85, colour: GREY });
        document.text(&figure.number.to_string(), Point { y, ..corner }, Pen { font: Font::Bold, size, colour: BLACK });
        document.text(figure.remark, Point { x: corner.x + self.grid - pen.width(figure.remark), y }, pen);
        if let Some(puzzle) = figure.puzzle {
            let picture = Picture::new(puzzle, figure.solution, self.is_black);
            let (length, rim) = ((puzzle.shape().side() * CELL) as f32, picture.ornaments.rim);
            let scale = self.grid / (length + 2.0 * rim + picture.ornaments.foot);
            let corner = Point { x: corner.x + (self.grid - length * scale) / 2.0, y: corner.y + rim * scale };
            document.grid(&picture, corner, scale);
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
        for (paper, per_page) in Paper::ALL.into_iter().flat_map(|paper| (1..=48).map(move |n| (paper, n))) {
            let (layout, (width, height)) = (Layout::new(paper, per_page, false), paper.size());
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
