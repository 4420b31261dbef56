//! The ways to deal nine digits into three sets of three: to the columns of a box, or to its rows.

use std::sync::LazyLock;

/// The number of deals: 9! / (3! 3! 3!).
pub const DEALS: usize = 1680;
/// The number of ways in which two more boxes complete the lines that one has dealt to.
pub const COMPLETIONS: usize = 56;
pub const ALL_DIGITS: u16 = 0x1ff;
/// The six orders of three things.
pub const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Three sets of digits, nine bits each. Bit `d` of a set stands for the digit `d + 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Deal(pub u32);

impl Deal {
    pub fn of(sets: [u16; 3]) -> Self {
        Self(u32::from(sets[0]) | u32::from(sets[1]) << 9 | u32::from(sets[2]) << 18)
    }

    pub fn sets(self) -> [u16; 3] {
        [0, 9, 18].map(|shift| (self.0 >> shift) as u16 & ALL_DIGITS)
    }

    pub fn reordered(self, order: [usize; 3]) -> Self {
        let sets = self.sets();
        Self::of(order.map(|set| sets[set]))
    }
}

/// Every deal, numbered.
pub struct Deals {
    pub all: Vec<Deal>,
    /// For each deal, the numbers of each two others that leave every line with all nine digits.
    pub completions: Vec<[[u16; 2]; COMPLETIONS]>,
    /// A set's bits, read in base 3.
    ternary: [u16; 512],
    /// By the number in base 3 that gives each digit's set.
    numbers: Vec<u16>,
}

impl Deals {
    pub fn get() -> &'static Self {
        static MADE: LazyLock<Deals> = LazyLock::new(Deals::new);
        &MADE
    }

    fn new() -> Self {
        let pairs = triples().flat_map(|first| triples().map(move |second| [first, second]));
        let disjoint = pairs.filter(|[first, second]| first & second == 0);
        let all =
            Vec::from_iter(disjoint.map(|[first, second]| Deal::of([first, second, ALL_DIGITS ^ first ^ second])));
        let ternary = std::array::from_fn(|set| members(set as u16).map(|digit| 3_u16.pow(digit as u32)).sum());
        let mut deals = Self { all: all.clone(), completions: Vec::new(), ternary, numbers: vec![0; 3_usize.pow(9)] };
        for (number, &deal) in all.iter().enumerate() {
            let code = deals.code(deal);
            deals.numbers[code] = number as u16;
        }
        let full = Deal::of([ALL_DIGITS; 3]);
        for first in &all {
            let mut seconds = all.iter().filter(|second| first.0 & second.0 == 0);
            let completions = [(); COMPLETIONS].map(|()| {
                let second = *seconds.next().expect("every deal has as many completions");
                [second, Deal(full.0 ^ first.0 ^ second.0)].map(|deal| deals.number(deal) as u16)
            });
            deals.completions.push(completions);
        }
        deals
    }

    fn code(&self, deal: Deal) -> usize {
        let [_, second, third] = deal.sets().map(|set| usize::from(self.ternary[usize::from(set)]));
        second + 2 * third
    }

    pub fn number(&self, deal: Deal) -> usize {
        self.numbers[self.code(deal)].into()
    }
}

/// The sets of three digits.
pub fn triples() -> impl Iterator<Item = u16> {
    (0..=ALL_DIGITS).filter(|set| set.count_ones() == 3)
}

/// The digits of a set, counted from 0, in ascending order.
pub fn members(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let digit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        digit
    })
}

/// Gives consecutive places to some of the numbers below [`DEALS`], in the order in which they are first met.
#[derive(Clone)]
pub struct Selection {
    pub chosen: Vec<u16>,
    places: Vec<Option<u16>>,
}

impl Default for Selection {
    fn default() -> Self {
        Self { chosen: Vec::new(), places: vec![None; DEALS] }
    }
}

impl Selection {
    pub fn place(&mut self, number: usize) -> u16 {
        *self.places[number].get_or_insert_with(|| {
            self.chosen.push(number as u16);
            self.chosen.len() as u16 - 1
        })
    }

    pub fn clear(&mut self) {
        self.chosen.drain(..).for_each(|number| self.places[usize::from(number)] = None);
    }
}
