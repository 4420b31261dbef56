//! Canonical forms for every box shape but the 9x9, which has a quicker search of its own.

mod colouring;
mod layout;
mod minlex;
mod singling;

use crate::values::{Error, Stop};
use layout::Layout;
pub(super) use minlex::Minlex;
use std::cmp::Ordering;

/// A form, and how many arrangements give it, unless that is too large a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Found {
    pub cells: Vec<u8>,
    pub automorphisms: Option<u64>,
}

/// The form of a grid whose boxes have `height` rows and `width` columns.
pub(super) fn form(
    (height, width): (usize, usize),
    cells: &[u8],
    minlex: &mut Minlex,
    stop: &Stop,
) -> Result<Found, Error> {
    match height * width <= minlex::MAX_SIDE {
        true => either_way(height, width, cells, |layout| Ok(minlex.form(layout))),
        false => either_way(height, width, cells, |layout| singling::form(layout, stop)),
    }
}

/// Adds transposing, where the boxes are square, to a search that only reorders and relabels.
fn either_way(
    height: usize,
    width: usize,
    cells: &[u8],
    mut search: impl FnMut(&Layout<'_>) -> Result<Found, Error>,
) -> Result<Found, Error> {
    let upright = search(&Layout::new(height, width, cells))?;
    if height != width {
        return Ok(upright);
    }
    let side = height * width;
    let transposed = Vec::from_iter((0..side).flat_map(|column| cells[column..].iter().step_by(side).copied()));
    let turned = search(&Layout::new(height, width, &transposed))?;
    Ok(match upright.cells.cmp(&turned.cells) {
        Ordering::Less => upright,
        Ordering::Greater => turned,
        Ordering::Equal => {
            Found { automorphisms: upright.automorphisms.and_then(|count| count.checked_mul(2)), ..upright }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::symmetry::Transform;
    use crate::values::Shape;
    use std::collections::HashMap;

    /// The two searches share no idea, so they check each other where both can run.
    #[test]
    fn singling_out_finds_the_classes_and_symmetries_that_minlex_does() {
        let (mut random, mut minlex) = (fastrand::Rng::with_seed(3), Minlex::default());
        for (height, width) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)] {
            let (shape, side) = (Shape::with_boxes(height, width).unwrap(), height * width);
            let (mut forth, mut back) = (HashMap::new(), HashMap::new());
            for round in 0..300 {
                // Few digits, and grids that repeat themselves, have many symmetries.
                let (digits, share, step) = (random.usize(1..=side), random.f64().powi(2), random.usize(..side));
                let cells = Vec::from_iter((0..side * side).map(|cell| match round % 3 {
                    0 => ((cell / side * step + cell % side) % digits) as u8 + u8::from(share < 0.3),
                    _ => u8::from(random.f64() < share) * random.u8(1..=digits as u8),
                }));
                let moved = Transform::random(&shape, round).apply_cells(&cells);
                let least = either_way(height, width, &cells, |layout| Ok(minlex.form(layout))).unwrap();
                let [one, other] = [&cells, &moved]
                    .map(|cells| either_way(height, width, cells, |it| singling::form(it, &Stop::NEVER)).unwrap());
                assert_eq!((&one, one.automorphisms), (&other, least.automorphisms), "{shape} {cells:?}");
                assert_eq!(*forth.entry(least.cells.clone()).or_insert(one.cells.clone()), one.cells);
                assert_eq!(*back.entry(one.cells).or_insert(least.cells.clone()), least.cells);
            }
        }
    }
}
