//! Sums that no rule states. Houses have a known total, so what cages leave of them has one too: setters call those
//! cells innies and outies.

use super::cells::Cells;
use super::model::Model;
use foldhash::{HashSet, HashSetExt};

/// The most cells of a derived sum that is worth following: with cells inside its area only, with the fewest cells, and
/// with cells outside only. The first limits are for single houses, the second for wide areas.
const MOST_CELLS: [[usize; 3]; 2] = [[5, 3, 0], [6, 6, 6]];

/// The digits of `plus` exceed those of `minus` by `total`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Equation {
    pub plus: Cells,
    pub minus: Cells,
    pub total: i32,
}

impl Equation {
    fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus, total: -self.total }
    }

    /// Each cell with its weight.
    pub fn terms(&self) -> impl Iterator<Item = (u8, i32)> + use<> {
        self.plus.iter().map(|cell| (cell, 1)).chain(self.minus.iter().map(|cell| (cell, -1)))
    }

    fn cells(&self) -> Cells {
        self.plus | self.minus
    }

    /// The difference, unless that would give a cell a weight of two.
    #[inline]
    fn less(&self, other: &Self) -> Option<Self> {
        let plus = self.plus.without(other.plus) | other.minus.without(self.minus);
        let minus = self.minus.without(other.minus) | other.plus.without(self.plus);
        let doubles = self.plus.meets(other.minus) || self.minus.meets(other.plus);
        (!doubles).then_some(Self { plus, minus, total: self.total - other.total })
    }
}

impl Model {
    /// Adds the sums that single houses leave, or else those that several leave together.
    pub(super) fn derive_sums(&mut self, is_wide: bool) {
        let mut terms = Vec::new();
        for sum in self.derived_sums(is_wide) {
            terms.extend(sum.terms());
            self.add_sum(1, &mut terms, sum.total);
        }
    }

    pub fn derived_sums(&self, is_wide: bool) -> Vec<Equation> {
        let stated = self.equations();
        if stated.is_empty() {
            return Vec::new();
        }
        let areas =
            if is_wide { self.wide_areas() } else { Vec::from_iter(self.houses.iter().map(|&house| (house, 1))) };
        let most = MOST_CELLS[usize::from(is_wide)];
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        for (area, houses) in areas {
            let whole =
                Equation { plus: area, minus: Cells::NONE, total: houses * (self.side * (self.side + 1) / 2) as i32 };
            // The cells inside only, the fewest cells, and the cells outside only.
            let (mut sums, mut is_touched) = ([whole; 3], [false; 3]);
            for equation in stated.iter().filter(|equation| equation.cells().meets(area)) {
                let outside = equation.cells().without(area);
                let is_mostly_inside = outside.is_empty() || 2 * outside.len() < equation.cells().len();
                for (index, takes) in [outside.is_empty(), is_mostly_inside, true].into_iter().enumerate() {
                    if takes
                        && most[index] > 0
                        && let Some(rest) = Self::reduced(&sums[index], equation, index == 2)
                    {
                        (sums[index], is_touched[index]) = (rest, true);
                    }
                }
            }
            for index in (0..3).filter(|&index| is_touched[index] && sums[index].cells().len() <= most[index]) {
                let sum = if sums[index].plus.is_empty() { sums[index].negated() } else { sums[index] };
                if !stated.contains(&sum) && seen.insert(sum) {
                    found.push(sum);
                }
            }
        }
        found
    }

    /// A sum less an equation, taken with either sign, if that leaves fewer cells or if it may leave more.
    #[inline]
    fn reduced(sum: &Equation, equation: &Equation, may_grow: bool) -> Option<Equation> {
        if equation.minus.is_empty() && equation.plus.without(sum.plus).is_empty() {
            return sum.less(equation);
        }
        let rest = sum.less(equation).or_else(|| sum.less(&equation.negated()))?;
        (sum.cells().meets(equation.cells()) && (may_grow || rest.cells().len() < sum.cells().len())).then_some(rest)
    }

    /// The stated sums whose weights are all 1 or -1.
    fn equations(&self) -> Vec<Equation> {
        let mut equations = Vec::with_capacity(self.sums.len());
        for &(terms, total) in &self.sums {
            let mut equation = Equation { plus: Cells::NONE, minus: Cells::NONE, total };
            for &(cell, weight) in terms.of(&self.terms) {
                equation.plus.insert_if(cell, weight == 1);
                equation.minus.insert_if(cell, weight == -1);
            }
            if terms.of(&self.terms).iter().all(|term| term.1.abs() <= 1) {
                equations.push(equation);
            }
        }
        equations
    }

    /// Runs of rows, runs of columns and clumps of two to four regions, each with its number of houses.
    fn wide_areas(&self) -> Vec<(Cells, i32)> {
        let (side, mut areas) = (self.side, Vec::new());
        for lines in self.houses.chunks_exact(side).take(2) {
            for (first, &line) in lines.iter().enumerate() {
                let mut area = line;
                for (houses, &next) in (2..).zip(&lines[first + 1..]) {
                    area = area | next;
                    areas.push((area, houses));
                }
            }
        }
        let regions = self.houses.get(2 * side..3 * side).unwrap_or_default();
        let sums = Vec::from_iter(self.equations().iter().map(Equation::cells));
        let reach = |region: Cells| sums.iter().filter(|sum| sum.meets(region)).fold(region, |reach, &sum| reach | sum);
        let reaches = Vec::from_iter(regions.iter().map(|&region| reach(region)));
        let (mut clumps, mut seen) = (regions.to_vec(), HashSet::new());
        for houses in 2..=4 {
            for clump in std::mem::take(&mut clumps) {
                let joined =
                    regions.iter().zip(&reaches).filter(|(region, reach)| !region.meets(clump) && reach.meets(clump));
                clumps.extend(joined.map(|(&region, _)| clump | region).filter(|&larger| seen.insert(larger)));
            }
            areas.extend(clumps.iter().map(|&clump| (clump, houses)));
        }
        areas
    }
}
