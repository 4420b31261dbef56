//! The candidates that are left, with every single applied.

use crate::hunt::cover::Cover;

/// Lists of numbers, end to end.
#[derive(Default)]
pub(super) struct Lists {
    items: Vec<u16>,
    bounds: Vec<(u32, u32)>,
}

impl Lists {
    fn clear(&mut self) {
        self.items.clear();
        self.bounds.clear();
    }

    fn push(&mut self, list: &[u16]) {
        self.bounds.push((self.items.len() as u32, (self.items.len() + list.len()) as u32));
        self.items.extend_from_slice(list);
    }

    pub fn len(&self) -> usize {
        self.bounds.len()
    }

    #[inline(always)]
    pub fn of(&self, owner: u16) -> &[u16] {
        let (start, end) = self.bounds[usize::from(owner)];
        &self.items[start as usize..end as usize]
    }
}

/// A cover, with the ways from a candidate back to its groups.
#[derive(Default)]
pub(super) struct Web {
    /// Each group's candidates. A row and a box that have the same ones count once.
    pub members: Lists,
    /// Each candidate's groups.
    pub groups: Lists,
    /// The candidates that share a group with each.
    pub rivals: Lists,
    /// Room for turning `members` round.
    groups_so_far: Vec<Vec<u16>>,
}

impl Web {
    pub fn load(&mut self, cover: &Cover) {
        [&mut self.members, &mut self.groups, &mut self.rivals].into_iter().for_each(Lists::clear);
        self.groups_so_far.resize(cover.candidates.len(), Vec::new());
        self.groups_so_far.iter_mut().for_each(Vec::clear);
        for members in cover.groups.iter().enumerate().skip(2).flat_map(|(size, all)| all.chunks_exact(size)) {
            let known = &self.groups_so_far[usize::from(members[0])];
            if known.iter().all(|&group| self.members.of(group) != members) {
                let group = self.members.len() as u16;
                members.iter().for_each(|&member| self.groups_so_far[usize::from(member)].push(group));
                self.members.push(members);
            }
        }
        let (mut rivals, mut last_met_by) = (Vec::new(), vec![usize::MAX; cover.candidates.len()]);
        for (candidate, groups) in self.groups_so_far.iter().enumerate() {
            last_met_by[candidate] = candidate;
            let near = groups.iter().flat_map(|&group| self.members.of(group));
            rivals.clear();
            rivals.extend(
                near.filter(|&&it| std::mem::replace(&mut last_met_by[usize::from(it)], candidate) != candidate),
            );
            self.groups.push(groups);
            self.rivals.push(&rivals);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Gone,
    Open,
    Placed,
}

/// After a call has reported a contradiction, the position means nothing.
#[derive(Clone)]
pub(super) struct Position {
    fates: Vec<Fate>,
    /// The candidates that each group has left.
    pub sizes: Vec<u8>,
    /// The groups that are down to one, which may not be placed yet.
    singles: Vec<u16>,
}

impl Position {
    pub fn new(web: &Web) -> Self {
        let sizes = (0..web.members.len()).map(|group| web.members.of(group as u16).len() as u8).collect();
        Self { fates: vec![Fate::Open; web.groups.len()], sizes, singles: Vec::new() }
    }

    #[inline(always)]
    pub fn is_open(&self, candidate: u16) -> bool {
        self.fates[usize::from(candidate)] == Fate::Open
    }

    pub fn is_full(&self) -> bool {
        !self.fates.contains(&Fate::Open)
    }

    pub fn open(&self) -> impl Iterator<Item = u16> {
        self.having(Fate::Open)
    }

    pub fn placed(&self) -> impl Iterator<Item = u16> {
        self.having(Fate::Placed)
    }

    fn having(&self, wanted: Fate) -> impl Iterator<Item = u16> {
        self.fates.iter().enumerate().filter(move |(_, fate)| **fate == wanted).map(|(candidate, _)| candidate as u16)
    }

    pub fn smallest_group(&self, web: &Web, candidate: u16) -> Option<u8> {
        web.groups.of(candidate).iter().map(|&group| self.sizes[usize::from(group)]).min()
    }

    /// Whether it has no candidate that `other` lacks.
    pub fn is_within(&self, other: &Self) -> bool {
        let pairs = self.fates.iter().zip(&other.fates);
        pairs.fold(true, |within, (&own, &other)| within & ((own == Fate::Gone) | (other != Fate::Gone)))
    }

    /// Removes what `other` lacks. False is a contradiction.
    pub fn narrow_to(&mut self, web: &Web, other: &Self) -> bool {
        other.having(Fate::Gone).all(|candidate| self.strike(web, candidate)) && self.apply_singles(web)
    }

    /// False is a contradiction.
    pub fn remove(&mut self, web: &Web, candidate: u16) -> bool {
        self.strike(web, candidate) && self.apply_singles(web)
    }

    /// False is a contradiction.
    pub fn place(&mut self, web: &Web, candidate: u16) -> bool {
        self.choose(web, candidate) && self.apply_singles(web)
    }

    fn choose(&mut self, web: &Web, candidate: u16) -> bool {
        match std::mem::replace(&mut self.fates[usize::from(candidate)], Fate::Placed) {
            Fate::Open => web.rivals.of(candidate).iter().all(|&rival| self.strike(web, rival)),
            fate => fate == Fate::Placed,
        }
    }

    fn strike(&mut self, web: &Web, candidate: u16) -> bool {
        std::mem::replace(&mut self.fates[usize::from(candidate)], Fate::Gone) == Fate::Gone
            || web.groups.of(candidate).iter().all(|&group| {
                let size = &mut self.sizes[usize::from(group)];
                *size -= 1;
                if *size == 1 {
                    self.singles.push(group);
                }
                *size > 0
            })
    }

    fn apply_singles(&mut self, web: &Web) -> bool {
        while let Some(group) = self.singles.pop() {
            let last = web.members.of(group).iter().find(|&&member| self.fates[usize::from(member)] != Fate::Gone);
            if !last.is_some_and(|&last| self.choose(web, last)) {
                return false;
            }
        }
        true
    }
}
