//! Small sets as bit masks.

/// The members of a set, in ascending order.
#[inline]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| lowest(set));
        set &= set.wrapping_sub(1);
        member
    })
}

#[inline]
pub(super) fn lowest(set: u64) -> usize {
    set.trailing_zeros() as usize
}

/// Faster than counting for a small `size`, as baseline x86-64 has no instruction to count bits.
#[inline]
pub(super) fn at_most(set: u64, size: usize) -> bool {
    (0..size).fold(set, |rest, _| rest & rest.wrapping_sub(1)) == 0
}

#[inline]
pub(super) fn exactly(set: u64, size: usize) -> bool {
    at_most(set, size) & !at_most(set, size - 1)
}

/// Looks for `SIZE` of the sets that have only `SIZE` members between them: the pattern behind subsets and fish.
/// `accept` gets the chosen indexes and their union, and the first thing it returns ends the search.
#[inline]
pub(super) fn find_tight<const SIZE: usize, T>(
    among: u64,
    set: impl Fn(usize) -> u64,
    mut accept: impl FnMut(u64, u64) -> Option<T>,
) -> Option<T> {
    let small = members(among).fold(0, |small, index| small | u64::from(at_most(set(index), SIZE)) << index);
    if at_most(small, SIZE - 1) {
        return None;
    }
    extend::<SIZE, T>(small, SIZE, (0, 0), &set, &mut accept)
}

fn extend<const SIZE: usize, T>(
    mut rest: u64,
    wanted: usize,
    (chosen, union): (u64, u64),
    set: &impl Fn(usize) -> u64,
    accept: &mut impl FnMut(u64, u64) -> Option<T>,
) -> Option<T> {
    while !at_most(rest, wanted - 1) {
        let index = lowest(rest);
        rest &= rest - 1;
        let (chosen, union) = (chosen | 1 << index, union | set(index));
        let found = match wanted {
            1 if exactly(union, SIZE) => accept(chosen, union),
            2.. if at_most(union, SIZE) => extend::<SIZE, T>(rest, wanted - 1, (chosen, union), set, accept),
            _ => None,
        };
        if found.is_some() {
            return found;
        }
    }
    None
}

/// The subsets of `among` that have `size` members, in ascending order of their masks.
pub(super) fn subsets(among: u64, size: usize) -> impl Iterator<Item = u64> {
    let lowest_few = move |count: usize| members(among).take(count).fold(0u64, |set, member| set | 1 << member);
    let first = Some(lowest_few(size)).filter(|first| first.count_ones() as usize == size);
    // The top of the lowest run of members moves up one place, and the rest of the run goes back to the bottom.
    std::iter::successors(first, move |&subset| {
        let carried = (subset | !among).wrapping_add(subset & subset.wrapping_neg()) & among;
        (carried > subset).then(|| carried | lowest_few(size - carried.count_ones() as usize))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn subsets_come_in_ascending_order() {
        for (among, size) in (0..256u64).flat_map(|among| (0..6).map(move |size| (among, size))) {
            let plain = (0..=among).filter(|subset| subset & !among == 0 && subset.count_ones() == size);
            assert!(super::subsets(among, size as usize).eq(plain), "{among:b} {size}");
        }
    }
}
