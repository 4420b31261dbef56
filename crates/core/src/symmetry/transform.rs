//! The changes that turn a puzzle into an equivalent one.

use crate::values::Error;
use crate::values::random::Random;
use crate::values::{Grid, Puzzle, Shape, refuse};

/// A permutation of `0..=MAX_SIDE` that fixes everything past the part in use.
type Permutation = [u8; Shape::MAX_SIDE + 1];

/// A rearrangement of rows and columns that keeps boxes whole, with a relabelling of the digits.
///
/// The grid is transposed first, if at all. Then row `r` of the result is row `rows()[r]`, column `c` is column
/// `columns()[c]`, and digit `d` becomes `digits()[d]`.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{Puzzle, Shape, symmetry::Transform};
/// let puzzle = Puzzle::new(Shape::with_side(4)?, [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// let transform = Transform::random(puzzle.shape(), 7);
/// let disguised = transform.apply(&puzzle)?;
/// assert_eq!(transform.inverse().apply(&disguised)?, puzzle);
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    shape: Shape,
    transposes: bool,
    rows: Permutation,
    columns: Permutation,
    digits: Permutation,
}

impl Transform {
    /// A uniformly random transform, fixed by the seed. Only square boxes allow transposing, and irregular regions
    /// allow only relabelling.
    pub fn random(shape: &Shape, seed: u64) -> Self {
        Self::draw(shape, &mut Random::new(seed, 0))
    }

    /// The next random transform of a sequence.
    pub fn draw(shape: &Shape, random: &mut Random) -> Self {
        let mut transform = Self::identity(shape);
        if shape.is_blind_to_digits() {
            random.shuffle(&mut transform.digits[1..=shape.side()]);
        }
        if let Some((height, width)) = shape.box_size() {
            transform.transposes = height == width && random.below(2) == 1;
            shuffle_groups(&mut transform.rows[..shape.side()], height, random);
            shuffle_groups(&mut transform.columns[..shape.side()], width, random);
        }
        transform
    }

    /// The caller vouches that these are permutations that keep the boxes of a 9x9 whole.
    pub(super) fn classic(transposes: bool, rows: [u8; 9], columns: [u8; 9], digits: [u8; 10]) -> Self {
        let mut transform = Self { transposes, ..Self::identity(&Shape::CLASSIC) };
        transform.rows[..9].copy_from_slice(&rows);
        transform.columns[..9].copy_from_slice(&columns);
        transform.digits[..10].copy_from_slice(&digits);
        transform
    }

    fn identity(shape: &Shape) -> Self {
        Self { shape: shape.clone(), transposes: false, rows: unmoved(), columns: unmoved(), digits: unmoved() }
    }

    /// The transform that undoes this one.
    pub fn inverse(&self) -> Self {
        let (rows, columns) = if self.transposes { (&self.columns, &self.rows) } else { (&self.rows, &self.columns) };
        Self { rows: invert(rows), columns: invert(columns), digits: invert(&self.digits), ..self.clone() }
    }

    /// The equivalent puzzle, in the same symbols; pencilmarks move with their cells. Another shape is refused,
    /// and so is a variant.
    pub fn apply(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        puzzle.shape().require_plain("equivalent puzzles")?;
        if *puzzle.shape() != self.shape {
            refuse!("this transform is for another shape ({}) than the puzzle's ({})", self.shape, puzzle.shape());
        }
        let shape = self.shape.clone();
        let moved = match puzzle.pencilmarks() {
            None => Puzzle::new(shape, self.apply_cells(puzzle.cells())),
            Some(marks) => {
                let mut moved = vec![0; marks.len()];
                self.rearrange(marks, &mut moved, |set| self.relabel_set(set));
                Puzzle::from_pencilmarks(shape, moved)
            }
        };
        moved?.with_symbols(*puzzle.symbols())
    }

    /// The equivalent 9x9 grid.
    ///
    /// # Panics
    /// If the transform is for another side, or a cell is above 36.
    pub fn apply_grid(&self, grid: &Grid) -> Grid {
        let mut moved = [0; 81];
        self.rearrange(grid, &mut moved, |digit| self.digits[usize::from(digit)]);
        moved
    }

    /// The cells of a puzzle or solution of this transform's shape, transformed.
    pub fn apply_cells(&self, cells: &[u8]) -> Vec<u8> {
        let mut moved = vec![0; cells.len()];
        self.rearrange(cells, &mut moved, |digit| self.digits[usize::from(digit)]);
        moved
    }

    /// Whether rows and columns change places first.
    pub fn transposes(&self) -> bool {
        self.transposes
    }

    /// For each row of the result, the row it comes from, counted from 0.
    pub fn rows(&self) -> &[u8] {
        &self.rows[..self.shape.side()]
    }

    /// For each column of the result, the column it comes from, counted from 0.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.shape.side()]
    }

    /// What each digit becomes. Entry 0 is the blank, which stays 0.
    pub fn digits(&self) -> &[u8] {
        &self.digits[..=self.shape.side()]
    }

    fn rearrange<T: Copy>(&self, from: &[T], to: &mut [T], relabel: impl Fn(T) -> T) {
        let side = self.shape.side();
        assert_eq!(from.len(), side * side, "the transform is for a {} puzzle", self.shape);
        let (row_step, column_step) = if self.transposes { (1, side) } else { (side, 1) };
        for (cells, &row) in to.chunks_exact_mut(side).zip(&self.rows) {
            for (cell, &column) in cells.iter_mut().zip(&self.columns) {
                *cell = relabel(from[usize::from(row) * row_step + usize::from(column) * column_step]);
            }
        }
    }

    fn relabel_set(&self, set: u64) -> u64 {
        self.digits()[1..].iter().enumerate().map(|(bit, digit)| (set >> bit & 1) << (digit - 1)).sum()
    }
}

fn unmoved() -> Permutation {
    std::array::from_fn(|index| index as u8)
}

fn invert(permutation: &Permutation) -> Permutation {
    let mut inverse = unmoved();
    for (index, &image) in permutation.iter().enumerate() {
        inverse[usize::from(image)] = index as u8;
    }
    inverse
}

/// Orders the bands (or stacks) of `size` lines at random, and the lines within each.
fn shuffle_groups(lines: &mut [u8], size: usize, random: &mut Random) {
    let mut groups = unmoved();
    random.shuffle(&mut groups[..lines.len() / size]);
    for (members, group) in lines.chunks_exact_mut(size).zip(groups) {
        for (offset, line) in members.iter_mut().enumerate() {
            *line = group * size as u8 + offset as u8;
        }
        random.shuffle(members);
    }
}
