//! What chains need of a shape. For a 9x9 it is narrow words and tables of fixed size, which keep rating fast.
//!
//! Group `kind * cell_count + index` is cell `index`, or digit `index % side` in house `index / side` of its kind.

use super::set::Set;
use crate::logic::bits::members;
use crate::logic::geometry::{Classic, Geometry, KINDS, Shaped};
use crate::simd::{Engine, Isa, Lanes, Task};
use crate::values::Shape;
use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Deref, DerefMut, Not, Sub};

/// By group: the positions, or for a cell the digits, that are left.
pub type Places<G> = <G as Frame>::ByGroup<<G as Frame>::Mask>;

pub trait Item: Copy + Debug + Sync {}
impl<T: Copy + Debug + Sync> Item for T {}

pub trait Frame: Geometry + Sync + 'static {
    /// Whether this is the 9x9, whose searches are worth compiling for each instruction set.
    const IS_CLASSIC: bool;

    type Mask: Mask;
    /// A number for each bit of a mask.
    type ByPlace: Item + AsRef<[u16]> + AsMut<[u16]>;
    type ByGroup<T: Item>: Table<T>;
    /// Its length is a power of two, above twice the number of groups.
    type Queue<T: Item>: Table<T>;
    type Groups: GroupSet;

    const NO_MEMBERS: Self::ByPlace;

    /// The kind and place of each bit that two sets of masks share.
    fn common_places(
        masks: [Self::Mask; 4],
        others: &[Self::Mask; 4],
    ) -> impl Iterator<Item = (usize, usize)> + use<Self>;

    /// The groups whose places differ from those `before`: the ones with two, and the ones with more that could still
    /// lie where a line crosses a region.
    fn census(engine: Engine, places: &Places<Self>, before: &Places<Self>) -> [Self::Groups; 2];

    #[inline(always)]
    fn group_count(&self) -> usize {
        4 * self.cell_count()
    }

    #[inline(always)]
    fn no_places(&self) -> Places<Self> {
        Table::filled(Self::Mask::NONE, self.group_count())
    }

    #[inline(always)]
    fn kind_of(&self, group: usize) -> usize {
        group / self.cell_count()
    }

    /// The number, among those of its kind, of the house of a group that is not a cell.
    #[inline(always)]
    fn house_of(&self, group: usize) -> usize {
        group % self.cell_count() / self.side()
    }

    /// That house, as the rest of `logic` numbers units.
    #[inline(always)]
    fn unit_of_group(&self, group: usize) -> usize {
        self.side() * KINDS[self.kind_of(group) - 1] + self.house_of(group)
    }
}

/// The places that are left in one group.
pub trait Mask:
    Item
    + Eq
    + Into<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;
    /// Set in a group's places, it keeps them from ever looking like one, two or three.
    const INERT: Self;

    fn of(bits: u64) -> Self;
    /// All but the lowest.
    fn rest(self) -> Self;

    #[inline(always)]
    fn bits(self) -> u64 {
        self.into()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.bits().count_ones()
    }
}

macro_rules! mask {
    ($($word:ty),*) => {$(
        impl Mask for $word {
            const NONE: Self = 0;
            const INERT: Self = 0b1111 << (<$word>::BITS - 5);

            #[inline(always)]
            fn of(bits: u64) -> Self {
                bits as _
            }

            #[inline(always)]
            fn rest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}
mask!(u16, u64);

pub trait Table<T>: Clone + Debug + Sync + DerefMut<Target = [T]> {
    /// A table of fixed size ignores `length`.
    fn filled(value: T, length: usize) -> Self;
}

#[derive(Clone, Debug)]
pub struct Fixed<T, const N: usize>([T; N]);

impl<T: Item, const N: usize> Table<T> for Fixed<T, N> {
    #[inline(always)]
    fn filled(value: T, _: usize) -> Self {
        Self([value; N])
    }
}

impl<T, const N: usize> Deref for Fixed<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for Fixed<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Item> Table<T> for Vec<T> {
    fn filled(value: T, length: usize) -> Self {
        vec![value; length]
    }
}

pub trait GroupSet:
    Item
    + Default
    + IntoIterator<Item = usize>
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + Sub<Output = Self>
    + BitOrAssign
{
    fn before(group: usize) -> Self;
}

impl<const W: usize> GroupSet for Set<W> {
    #[inline(always)]
    fn before(group: usize) -> Self {
        Self::below(group)
    }
}

/// The groups of a 9x9, padded to whole vectors.
const PADDED: usize = (4 * 81usize).next_multiple_of(32);

impl Frame for Classic {
    const IS_CLASSIC: bool = true;
    const NO_MEMBERS: [u16; 16] = [0; _];

    type Mask = u16;
    type ByPlace = [u16; 16];
    type ByGroup<T: Item> = Fixed<T, PADDED>;
    type Queue<T: Item> = Fixed<T, 1024>;
    type Groups = Set<6>;

    #[inline(always)]
    fn common_places(masks: [u16; 4], others: &[u16; 4]) -> impl Iterator<Item = (usize, usize)> + use<> {
        members(packed(&masks) & packed(others)).map(|bit| (bit / 16 % 4, bit % 16))
    }

    fn census(engine: Engine, places: &Places<Self>, before: &Places<Self>) -> [Set<6>; 2] {
        engine.enter(Census { places: &places.0, before: &before.0 })
    }
}

#[inline(always)]
fn packed(masks: &[u16; 4]) -> u64 {
    u64::from(masks[0]) | u64::from(masks[1]) << 16 | u64::from(masks[2]) << 32 | u64::from(masks[3]) << 48
}

struct Census<'a> {
    places: &'a [u16; PADDED],
    before: &'a [u16; PADDED],
}

impl Task for Census<'_> {
    type Output = [Set<6>; 2];

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Self::Output {
        let (mut pairs, mut triples) = (Set::<6>::EMPTY, Set::<6>::EMPTY);
        for vector in 0..PADDED / I::LANES {
            let start = vector * I::LANES;
            let places = isa.load(&self.places[start..]);
            let count = places.count().without(places.equals(isa.load(&self.before[start..])));
            pairs.0[start / 64] |= u64::from(count.equals(isa.splat(2)).mask()) << (start % 64);
            triples.0[start / 64] |= u64::from(count.equals(isa.splat(3)).mask()) << (start % 64);
        }
        [pairs, triples]
    }
}

impl Frame for Shaped {
    const IS_CLASSIC: bool = false;
    const NO_MEMBERS: [u16; 64] = [0; _];

    type Mask = u64;
    type ByPlace = [u16; 64];
    type ByGroup<T: Item> = Vec<T>;
    type Queue<T: Item> = Vec<T>;
    type Groups = Set<{ (4 * Shape::MAX_SIDE * Shape::MAX_SIDE).div_ceil(64) }>;

    fn common_places(masks: [u64; 4], others: &[u64; 4]) -> impl Iterator<Item = (usize, usize)> + use<> {
        (Set(masks) & Set(*others)).into_iter().map(|bit| (bit / 64, bit % 64))
    }

    fn census(_: Engine, places: &Vec<u64>, before: &Vec<u64>) -> [Self::Groups; 2] {
        let mut found = [Set::EMPTY; 2];
        for (group, (&places, &before)) in places.iter().zip(before).enumerate() {
            if places != before && places & u64::INERT == 0 && places.rest() != 0 {
                found[usize::from(places.rest().rest() != 0)].insert(group);
            }
        }
        found
    }
}
