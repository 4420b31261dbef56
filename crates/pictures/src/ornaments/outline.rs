//! The dashed outline of a cage.

use super::{Point, SIDE};

/// Right, down, left and up, as steps in x and y.
const HEADINGS: [[isize; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// A closed path around each piece of the cells, and inside each hole, `inset` from their edges.
pub(super) fn outlines(cells: &[u8], side: usize, inset: f32) -> Vec<Vec<Point>> {
    let places = Vec::from_iter(
        cells.iter().map(|&cell| [usize::from(cell) % side, usize::from(cell) / side].map(|it| it as isize)),
    );
    let step = |[x, y]: [isize; 2], heading: usize| [x + HEADINGS[heading % 4][0], y + HEADINGS[heading % 4][1]];
    // An edge is a cell and a heading, with the outside on its left.
    let edges = places.iter().flat_map(|&place| (0..4).map(move |heading| (place, heading)));
    let mut edges = Vec::from_iter(edges.filter(|&(place, heading)| !places.contains(&step(place, heading + 3))));
    let mut paths = Vec::new();
    while let Some(&(mut place, mut heading)) = edges.first() {
        let mut path = Vec::new();
        while let Some(at) = edges.iter().position(|&edge| edge == (place, heading)) {
            edges.remove(at);
            let (ahead, across) = (step(place, heading), step(step(place, heading), heading + 3));
            let corner = |beyond: f32| {
                let along = |axis: usize| {
                    let (forward, left) = (HEADINGS[heading][axis] as f32, HEADINGS[(heading + 3) % 4][axis] as f32);
                    (place[axis] as f32 + 0.5) * SIDE + forward * (SIDE / 2.0 + beyond) + left * (SIDE / 2.0 - inset)
                };
                [along(0), along(1)]
            };
            match (places.contains(&ahead), places.contains(&across)) {
                (true, false) => place = ahead,
                (true, true) => (_, place, heading) = (path.push(corner(inset)), across, (heading + 3) % 4),
                (false, _) => (_, heading) = (path.push(corner(-inset)), (heading + 1) % 4),
            }
        }
        path.extend(path.first().copied());
        paths.push(path);
    }
    paths
}

#[test]
fn a_bend_has_six_corners_and_a_ring_two_paths() {
    assert_eq!(outlines(&[0], 4, 4.0), [[[44.0, 4.0], [44.0, 44.0], [4.0, 44.0], [4.0, 4.0], [44.0, 4.0]]]);
    assert_eq!(outlines(&[0, 1, 4], 4, 4.0)[0].len(), 7);
    assert_eq!(outlines(&[0, 1, 2, 4, 6, 8, 9, 10], 4, 4.0).len(), 2);
}
