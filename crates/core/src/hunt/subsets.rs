//! The subsets of one size, in order.

/// Visits each way to choose `size` of the numbers below `total`, in lexical order, without allocating for each.
pub(super) struct Subsets {
    members: Vec<usize>,
    total: usize,
    started: bool,
}

impl Subsets {
    pub fn new(total: usize, size: usize) -> Self {
        Self { members: (0..size).collect(), total, started: false }
    }

    pub fn advance(&mut self) -> Option<&[usize]> {
        let room = self.total.checked_sub(self.members.len())?;
        if std::mem::replace(&mut self.started, true) {
            let place = (0..self.members.len()).rfind(|&place| self.members[place] < room + place)?;
            let first = self.members[place] + 1;
            self.members[place..].iter_mut().zip(first..).for_each(|(member, next)| *member = next);
        }
        Some(&self.members)
    }
}
