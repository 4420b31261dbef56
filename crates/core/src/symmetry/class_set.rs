//! Exact sets of equivalence classes, in little memory.

use super::Canon;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use std::fmt;
use std::hash::{BuildHasher, Hash};

/// Entries are stored in blocks of this many, which never move, so that growth needs no second copy of them.
const BLOCK: usize = 512;

/// A whole minlex form, with each row read as a decimal number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class([u32; 9]);

impl From<&Canon> for Class {
    fn from(canon: &Canon) -> Self {
        let rows = canon.grid().as_chunks::<9>().0;
        // As `decimal`, with the first eight cells in one word: neighbours merge, then pairs, then fours.
        Self(std::array::from_fn(|row| {
            let [cells @ .., last] = rows[row];
            let pairs = u64::from_le_bytes(cells).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
            let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
            (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32 * 10 + u32::from(last)
        }))
    }
}

#[inline]
fn decimal(row: &[u8]) -> u32 {
    row.iter().fold(0, |number, &cell| number * 10 + u32::from(cell))
}

/// A whole form of any shape. Those of different shapes are never equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AnyClass {
    /// Up to side 9. A smaller form has its shape in place of a ninth row, as a number that no row reads as.
    Short(Class),
    /// The cells, then the rows of a box.
    Long(Box<[u8]>),
}

impl AnyClass {
    /// A key for these very cells, whether or not they are a form.
    pub fn new(cells: &[u8], box_rows: usize) -> Self {
        let (side, mut rows) = (cells.len().isqrt(), [0; 9]);
        if side > rows.len() {
            return Self::Long([cells, &[box_rows as u8]].concat().into());
        }
        rows.iter_mut().zip(cells.chunks_exact(side)).for_each(|(number, row)| *number = decimal(row));
        if side < rows.len() {
            rows[8] = !((side << 8 | box_rows) as u32);
        }
        Self::Short(Class(rows))
    }
}

/// A [`ClassMap`] for every shape. Up to side 9, a class takes no more memory than there.
#[derive(Debug)]
pub struct AnyClassMap<Value> {
    short: ClassMap<Value>,
    long: ClassMap<Value, Box<[u8]>>,
}

impl<Value> AnyClassMap<Value> {
    pub fn len(&self) -> usize {
        self.short.len() + self.long.len()
    }

    pub fn get(&self, class: &AnyClass) -> Option<&Value> {
        match class {
            AnyClass::Short(class) => self.short.get(class),
            AnyClass::Long(class) => self.long.get(class),
        }
    }

    /// Adds the class, unless it is there already: then it keeps its first value, which is returned.
    pub fn add(&mut self, class: AnyClass, value: Value) -> Option<&Value> {
        match class {
            AnyClass::Short(class) => self.short.add(class, value),
            AnyClass::Long(class) => self.long.add(class, value),
        }
    }

    /// The entries up to side 9 and then the others, each in the order they were added.
    pub fn iter(&self) -> impl Iterator<Item = (AnyClass, &Value)> {
        let short = self.short.iter().map(|(class, value)| (AnyClass::Short(*class), value));
        short.chain(self.long.iter().map(|(class, value)| (AnyClass::Long(class.clone()), value)))
    }
}

impl<Value> Default for AnyClassMap<Value> {
    fn default() -> Self {
        Self { short: ClassMap::default(), long: ClassMap::default() }
    }
}

/// A value for each class. A class takes 36 bytes, its value's size, and 6 to 12 bytes of index.
pub struct ClassMap<Value, Key = Class> {
    blocks: Vec<Vec<(Key, Value)>>,
    index: HashTable<u32>,
    hasher: RandomState,
}

impl<Value, Key: Hash + Eq> ClassMap<Value, Key> {
    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn get(&self, class: &Key) -> Option<&Value> {
        self.find(self.hasher.hash_one(class), class).map(|number| &self.blocks[number / BLOCK][number % BLOCK].1)
    }

    /// Adds the class, unless it is there already: then it keeps its first value, which is returned.
    pub fn add(&mut self, class: Key, value: Value) -> Option<&Value> {
        let hash = self.hasher.hash_one(&class);
        if let Some(number) = self.find(hash, &class) {
            return Some(&self.blocks[number / BLOCK][number % BLOCK].1);
        }
        let number = self.len();
        if number == self.index.capacity() {
            self.grow_index();
        }
        if number.is_multiple_of(BLOCK) {
            self.blocks.push(Vec::with_capacity(BLOCK));
        }
        self.blocks[number / BLOCK].push((class, value));
        link(&mut self.index, hash, number);
        None
    }

    /// The entries, in the order they were added.
    pub fn iter(&self) -> impl Iterator<Item = &(Key, Value)> {
        self.blocks.iter().flatten()
    }

    fn find(&self, hash: u64, class: &Key) -> Option<usize> {
        let holds_class = |&number: &u32| self.blocks[number as usize / BLOCK][number as usize % BLOCK].0 == *class;
        self.index.find(hash, holds_class).map(|&number| number as usize)
    }

    /// Frees the old index before making the new one, and reads the blocks in order rather than at random.
    fn grow_index(&mut self) {
        let capacity = (2 * self.len()).max(14);
        self.index = HashTable::new();
        self.index = HashTable::with_capacity(capacity);
        for (number, (class, _)) in self.blocks.iter().flatten().enumerate() {
            link(&mut self.index, self.hasher.hash_one(class), number);
        }
    }
}

fn link(index: &mut HashTable<u32>, hash: u64, number: usize) {
    let number = u32::try_from(number).expect("a set holds at most 2^32 classes");
    index.insert_unique(hash, number, |_| unreachable!("the index grows before it is full"));
}

impl<Value, Key> Default for ClassMap<Value, Key> {
    fn default() -> Self {
        Self { blocks: Vec::new(), index: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<Value, Key> fmt::Debug for ClassMap<Value, Key> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} classes", self.index.len())
    }
}

/// A set of up to 2^32 equivalence classes. It compares whole forms, never hashes alone, and takes at most 48 bytes a
/// class, even while it grows.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::symmetry::{Canonizer, ClassSet};
/// let (mut corner, mut centre) = ([0; 81], [0; 81]);
/// (corner[0], centre[40]) = (1, 5);
/// let (mut canonizer, mut classes) = (Canonizer::new(), ClassSet::new());
/// assert!(classes.insert(&canonizer.canon(&corner)));
/// assert!(!classes.insert(&canonizer.canon(&centre)));
/// assert_eq!(classes.len(), 1);
/// ```
#[derive(Debug, Default)]
pub struct ClassSet(ClassMap<()>);

impl ClassSet {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a class, and tells whether it was new.
    pub fn insert(&mut self, canon: &Canon) -> bool {
        self.0.add(canon.into(), ()).is_none()
    }

    /// Whether an equivalent grid has been added.
    pub fn contains(&self, canon: &Canon) -> bool {
        self.0.get(&canon.into()).is_some()
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing has been added.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_reads_each_row_as_a_decimal_number() {
        let (mut canonizer, mut random) = (crate::symmetry::Canonizer::new(), fastrand::Rng::with_seed(1));
        for _ in 0..100 {
            let canon = canonizer.canon(&std::array::from_fn(|_| random.u8(..10)));
            assert_eq!(AnyClass::Short(Class::from(&canon)), AnyClass::new(canon.grid(), 3));
        }
    }
}
