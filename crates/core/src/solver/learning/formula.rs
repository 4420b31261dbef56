//! A puzzle as an exact cover: one variable for each open candidate, in four groups that each want exactly one.

use crate::values::Shape;

/// What a variable stands for.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub cell: u16,
    /// Counted from 0.
    pub digit: u8,
    /// The cell's row, column and region, and its position in the region.
    pub coordinates: [u8; 4],
}

/// Lists of variables, end to end. The largest shape has 46,656 variables.
struct Lists {
    variables: Vec<u16>,
    starts: Vec<u32>,
}

impl Lists {
    #[inline]
    fn get(&self, list: usize) -> &[u16] {
        let bounds = &self.starts[list..list + 2];
        &self.variables[bounds[0] as usize..bounds[1] as usize]
    }
}

/// Group `unit * side + digit` is a digit in a row, column or region. The groups of the cells follow.
pub struct Formula {
    pub side: usize,
    /// The digits of the fixed cells, with 0 for the others.
    pub fixed: Vec<u8>,
    pub candidates: Vec<Candidate>,
    /// Each variable's groups: those of its row, column, region and cell.
    pub groups: Vec<[u16; 4]>,
    /// For each group, whether a fixed cell meets it.
    pub met: Vec<bool>,
    members: Lists,
    rivals: Lists,
}

impl Formula {
    /// From each cell's candidates. `None` if two fixed cells clash.
    pub fn new(shape: &Shape, sets: &[u64]) -> Option<Self> {
        let side = shape.side();
        let units = Vec::from_iter((0..sets.len()).map(|cell| shape.units_of(cell)));
        let groups_of = |cell: usize, digit: usize| {
            let [row, column, region] = units[cell].map(|unit| unit * side + digit);
            [row, column, region, 3 * sets.len() + cell]
        };
        let (mut fixed, mut met) = (vec![0; sets.len()], vec![false; 4 * sets.len()]);
        let mut taken = vec![0; 3 * side];
        for (cell, &set) in sets.iter().enumerate().filter(|(_, set)| set.is_power_of_two()) {
            if units[cell].iter().any(|&unit| taken[unit] & set != 0) {
                return None;
            }
            units[cell].iter().for_each(|&unit| taken[unit] |= set);
            groups_of(cell, set.ilog2() as usize).into_iter().for_each(|group| met[group] = true);
            fixed[cell] = set.ilog2() as u8 + 1;
        }

        let (mut candidates, mut groups, mut seen_of_region) = (Vec::new(), Vec::new(), vec![0; side]);
        for (cell, &[row, column, region]) in units.iter().enumerate() {
            let position = &mut seen_of_region[region - 2 * side];
            let coordinates = [row, column - side, region - 2 * side, *position].map(|value| value as u8);
            *position += 1;
            for digit in bits(sets[cell] & !(taken[row] | taken[column] | taken[region])) {
                candidates.push(Candidate { cell: cell as u16, digit: digit as u8, coordinates });
                groups.push(groups_of(cell, digit).map(|group| group as u16));
            }
        }
        let members = list_members(&groups, met.len());
        let rivals = list_rivals(&groups, &members);
        Some(Self { side, fixed, candidates, groups, met, members, rivals })
    }

    pub fn variable_count(&self) -> usize {
        self.groups.len()
    }

    #[inline]
    pub fn members(&self, group: usize) -> &[u16] {
        self.members.get(group)
    }

    /// The other variables of a variable's groups, each once.
    #[inline]
    pub fn rivals(&self, variable: usize) -> &[u16] {
        self.rivals.get(variable)
    }
}

fn list_members(groups: &[[u16; 4]], group_count: usize) -> Lists {
    let mut starts = vec![0; group_count + 1];
    groups.as_flattened().iter().for_each(|&group| starts[usize::from(group)] += 1);
    for group in 0..group_count {
        starts[group + 1] += starts[group];
    }
    // Each list is filled from its end, which leaves its start behind.
    let mut variables = vec![0; 4 * groups.len()];
    for (variable, groups) in groups.iter().enumerate().rev() {
        for &group in groups {
            let start = &mut starts[usize::from(group)];
            *start -= 1;
            variables[*start as usize] = variable as u16;
        }
    }
    Lists { variables, starts }
}

fn list_rivals(groups: &[[u16; 4]], members: &Lists) -> Lists {
    let most: usize = groups.as_flattened().iter().map(|&group| members.get(group.into()).len()).sum();
    let (mut variables, mut starts, mut end) = (vec![0; most], vec![0], 0);
    let mut last_listed_by = vec![usize::MAX; groups.len()];
    for (variable, groups) in groups.iter().enumerate() {
        last_listed_by[variable] = variable;
        for &group in groups {
            for &rival in members.get(group.into()) {
                variables[end] = rival;
                end += usize::from(std::mem::replace(&mut last_listed_by[usize::from(rival)], variable) != variable);
            }
        }
        starts.push(end as u32);
    }
    Lists { variables, starts }
}

/// The positions of a set's bits, from the lowest.
#[inline]
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        position
    })
}
