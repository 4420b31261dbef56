//! Which links of a 9x9 have a [turbot](super::turbots), by tables. It is far quicker than trying each.

use crate::logic::bits::{lowest, members};
use crate::logic::geometry::{COLUMN, Geometry, REGION, ROW};
use crate::logic::{board::Board, cells::CellSet};

/// The positions in which another unit can cross a unit of the 9x9: one, three in a row, or three in a column of a box.
const CROSSINGS: [u16; 15] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 0o7, 0o70, 0o700, 0o111, 0o222, 0o444];
const MOST_ARMS: usize = 4;

/// By base, then by crossing: the unit that crosses there.
static LINKS: [[u8; 15]; 27] = {
    let (mut links, mut index) = ([[0; 15]; 27], 0);
    while index < 27 * 15 {
        let (base, crossing) = (index / 15, index % 15);
        let (number, third) = (base % 9, crossing % 3);
        links[base][crossing] = match (base / 9, crossing) {
            (ROW, ..9) => 9 * COLUMN + crossing,
            (ROW, _) => 9 * REGION + number / 3 * 3 + third,
            (COLUMN, ..9) => 9 * ROW + crossing,
            (COLUMN, _) => 9 * REGION + 3 * third + number / 3,
            (_, ..12) => 9 * ROW + number / 3 * 3 + third,
            _ => 9 * COLUMN + number % 3 * 3 + third,
        } as u8;
        index += 1;
    }
    links
};

/// By whether a base is a box, then by its places: the [`CROSSINGS`] that have some, and leave a far end that can be
/// seen from outside.
static ARMS: [[u16; 512]; 2] = {
    let (mut arms, mut index) = ([[0; 512]; 2], 0);
    while index < 2 * 512 {
        let (is_box, places) = (index / 512, index as u16 % 512);
        let (mut crossing, end) = (9 * is_box, 12 + 3 * is_box);
        while crossing < end {
            let (far, mut triad) = (places & !CROSSINGS[crossing], 9);
            while triad < end && far != 0 && far != places {
                arms[is_box][places as usize] |= ((far & !CROSSINGS[triad] == 0) as u16) << crossing;
                triad += 1;
            }
            crossing += 1;
        }
        assert!(arms[is_box][places as usize].count_ones() as usize <= MOST_ARMS);
        index += 1;
    }
    arms
};

/// The links of a 9x9 that remove something. Few bases have any arm, so it starts from those.
#[inline]
pub(super) fn fruitful_links<G: Geometry>(board: &Board<G>, digit: usize, holders: G::Cells) -> u128 {
    let (mut arms, mut count) = ([(0u8, 0u8); 27 * MOST_ARMS], 0);
    for base in 0..27 {
        let mut crossings = ARMS[base / 18][board.places(base, digit) as usize % 512];
        // A fixed number of turns needs no branch.
        for arm in &mut arms[count..][..MOST_ARMS] {
            *arm = (base as u8, crossings.trailing_zeros() as u8);
            count += usize::from(crossings != 0);
            crossings &= crossings.wrapping_sub(1);
        }
    }
    // For each link, the targets of its arms so far, and the bases of those arms.
    let (geometry, mut met, mut fruitful) = (&board.geometry, [(G::Cells::default(), 0u64); 27], 0u32);
    for &(base, crossing) in &arms[..count] {
        let (base, crossing) = (usize::from(base), usize::from(crossing));
        let (link, far) =
            (usize::from(LINKS[base][crossing]), board.places(base, digit) & !u64::from(CROSSINGS[crossing]));
        let (targets, (targeted, bases)) = (seeing_far_end(geometry, base, far) & holders, met[link]);
        if (targeted & targets).any() {
            let near = board.places(link, digit) & geometry.overlap(link, base);
            for other in members(bases).filter(|&other| near & geometry.overlap(link, other) == 0) {
                let far = board.places(other, digit) & !geometry.overlap(other, link);
                fruitful |= u32::from((seeing_far_end(geometry, other, far) & targets).any()) << link;
            }
        }
        met[link] = (targeted | targets, bases | 1 << base);
    }
    fruitful.into()
}

/// The cells outside a base that see all of `far`, whose positions lie in one triad.
#[inline(always)]
fn seeing_far_end<G: Geometry>(geometry: &G, base: usize, far: u64) -> G::Cells {
    let (first, last) = (geometry.cell(base, lowest(far)), geometry.cell(base, far.ilog2() as usize));
    (geometry.peer_set(first) & geometry.peer_set(last)).without(geometry.unit_set(base))
}
