//! The canonical form of a grid of any box shape.

use super::boxes::{self, Found};
use super::canon::{Canon, Canonizer};
use super::class_set::{AnyClass, Class};
use crate::values::{Error, ErrorKind, Puzzle, Shape, Stop, Symbols};

/// A grid that all equivalent grids share, and no others of their shape do. Up to side 9 it is the minlex form.
#[derive(Clone, Debug)]
pub struct Form(Inner);

#[derive(Clone, Debug)]
enum Inner {
    Classic(Canon),
    /// With the rows of a box.
    Other(Found, usize),
}

impl Canonizer {
    /// The form of a puzzle's givens. It may be full, empty or clashing, and need not have one solution.
    ///
    /// ```
    /// # use lanedoku_core as lanedoku;
    /// use lanedoku::symmetry::Canonizer;
    /// let form = Canonizer::new().form_of(&"3.....1.........".parse()?)?;
    /// assert_eq!(form.to_string(), "...........1.2..");
    /// # Ok::<(), lanedoku::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::Unsupported`] for pencilmarks and irregular regions.
    pub fn form_of(&mut self, puzzle: &Puzzle) -> Result<Form, Error> {
        self.form_of_unless(&Stop::NEVER, puzzle)
    }

    /// As [`Canonizer::form_of`], until `stop` says so.
    pub fn form_of_unless(&mut self, stop: &Stop, puzzle: &Puzzle) -> Result<Form, Error> {
        if puzzle.pencilmarks().is_some() {
            return Err(Error::new(ErrorKind::Unsupported, "a puzzle with pencilmarks has no canonical form"));
        }
        self.form(puzzle.shape(), puzzle.cells(), stop)
    }

    /// The form of the cells of a puzzle or a solution.
    ///
    /// # Errors
    /// [`ErrorKind::Unsupported`] for irregular regions, and [`ErrorKind::Stopped`].
    ///
    /// # Panics
    /// If the cells are not those of a grid of this shape.
    #[inline]
    pub fn form(&mut self, shape: &Shape, cells: &[u8], stop: &Stop) -> Result<Form, Error> {
        stop.check()?;
        match cells.try_into() {
            Ok(grid) if shape.is_classic() => Ok(Form(Inner::Classic(self.canon(grid)))),
            _ => self.other_form(shape, cells, stop),
        }
    }

    fn other_form(&mut self, shape: &Shape, cells: &[u8], stop: &Stop) -> Result<Form, Error> {
        let Some(size) = shape.box_size() else {
            return Err(Error::new(ErrorKind::Unsupported, format!("a {shape} has no canonical form")));
        };
        let fits = cells.len() == shape.cell_count() && cells.iter().all(|&cell| usize::from(cell) <= shape.side());
        assert!(fits, "these are not the cells of a {shape}");
        Ok(Form(Inner::Other(boxes::form(size, cells, &mut self.minlex, stop)?, size.0)))
    }
}

/// One line in the standard symbols of its side, with `.` for a blank.
impl std::fmt::Display for Form {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&Symbols::standard(self.cells().len().isqrt()).spell(self.cells()))
    }
}

impl Form {
    /// Row by row, with 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        match &self.0 {
            Inner::Classic(canon) => canon.grid(),
            Inner::Other(found, _) => &found.cells,
        }
    }

    /// How many arrangements give the grid back after relabelling: 1 if it has no symmetry. It is `None` from 2^63,
    /// which only large grids that are nearly empty reach.
    pub fn automorphisms(&self) -> Option<u64> {
        match &self.0 {
            Inner::Classic(canon) => Some(canon.automorphisms().into()),
            Inner::Other(found, _) => found.automorphisms.filter(|count| count >> 63 == 0),
        }
    }

    /// The standard symbols of its side, unless it is a 9x9. A form never keeps its puzzle's own.
    #[doc(hidden)]
    #[inline]
    pub fn symbols(&self) -> Option<Symbols> {
        self.classic().is_none().then(|| Symbols::standard(self.cells().len().isqrt()))
    }

    /// The form of a 9x9, which also knows the way to it.
    pub fn classic(&self) -> Option<&Canon> {
        if let Inner::Classic(canon) = &self.0 { Some(canon) } else { None }
    }

    /// The form and its shape, as a key.
    #[inline]
    pub fn class(&self) -> AnyClass {
        match &self.0 {
            Inner::Classic(canon) => AnyClass::Short(Class::from(canon)),
            Inner::Other(found, box_rows) => AnyClass::new(&found.cells, *box_rows),
        }
    }
}
