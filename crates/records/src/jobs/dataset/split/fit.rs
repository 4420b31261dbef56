//! Deals whole classes into parts of given sizes.

use std::collections::HashMap;

/// Gives each class a part. The classes come in random order, with their sizes. Small parts choose first, and
/// `last_served` takes what is left.
pub(super) fn deal(sizes: &[u64], wanted: &[f64], last_served: usize) -> Vec<usize> {
    let mut parts = vec![last_served; sizes.len()];
    let mut choosers = Vec::from_iter((0..wanted.len()).filter(|&part| part != last_served));
    choosers.sort_by(|&one, &other| wanted[one].total_cmp(&wanted[other]));
    for part in choosers {
        let free = Vec::from_iter((0..sizes.len()).filter(|&class| parts[class] == last_served));
        let chosen =
            nearest(&Vec::from_iter(free.iter().map(|&class| sizes[class] as usize)), wanted[part].round() as usize);
        chosen.into_iter().for_each(|index| parts[free[index]] = part);
    }
    parts
}

/// The places of sizes whose sum is as near to `target` as any. It takes the first ones, and picks only the last few to
/// fit, so that the choice stays a fair sample.
fn nearest(sizes: &[usize], target: usize) -> Vec<usize> {
    /// How many classes are left to be picked for their size.
    const ROOM: usize = 8;
    let room = ROOM * sizes.iter().copied().filter(|&size| size <= target).max().unwrap_or(0);
    let (mut chosen, mut others, mut left) = (Vec::new(), Vec::new(), target);
    for (place, &size) in sizes.iter().enumerate() {
        if size + room <= left {
            chosen.push(place);
            left -= size;
        } else {
            others.push(place);
        }
    }
    chosen.extend(subset_sum(sizes, &others, left));
    let miss = |places: &[usize]| places.iter().map(|&place| sizes[place]).sum::<usize>().abs_diff(target);
    if miss(&chosen) == 0 {
        return chosen;
    }
    let freely = subset_sum(sizes, &Vec::from_iter(0..sizes.len()), target);
    if miss(&freely) < miss(&chosen) { freely } else { chosen }
}

/// Those of `places` whose sizes add up nearest to `target`. Of equal sizes, it takes the first.
fn subset_sum(sizes: &[usize], places: &[usize], target: usize) -> Vec<usize> {
    let (mut distinct, mut of_size) = (Vec::new(), HashMap::<usize, Vec<usize>>::new());
    for &place in places.iter().filter(|&&place| sizes[place] <= 2 * target) {
        let alike = of_size.entry(sizes[place]).or_default();
        distinct.extend(alike.is_empty().then_some(sizes[place]));
        alike.push(place);
    }
    // For each sum that can be made: the last size in it, and how many of that size it has.
    let mut made: Vec<Option<(usize, usize)>> = vec![None; 2 * target + 1];
    made[0] = Some((0, 0));
    for size in distinct {
        let available = of_size[&size].len();
        for sum in size..made.len() {
            let used = made[sum - size].map(|(last, count)| if last == size { count } else { 0 });
            made[sum] = made[sum].or(used.filter(|&used| used < available).map(|used| (size, used + 1)));
        }
        if made[target].is_some() {
            break;
        }
    }
    let sums = (0..made.len()).rev().filter(|&sum| made[sum].is_some());
    let (mut sum, mut chosen) = (sums.min_by_key(|sum| sum.abs_diff(target)).unwrap_or(0), Vec::new());
    while let Some((size @ 1.., count)) = made[sum] {
        chosen.extend(&of_size[&size][..count]);
        sum -= size * count;
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_subset_comes_nearer() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let most = random.usize(1..40);
            let sizes = Vec::from_iter((0..random.usize(..13)).map(|_| random.usize(most / 2 + 1..=most + 1)));
            let target = random.usize(..=sizes.iter().sum::<usize>());
            let sum = |subset: usize| (0..sizes.len()).map(|place| sizes[place] * (subset >> place & 1)).sum::<usize>();
            let best = (0..1 << sizes.len()).map(|subset| sum(subset).abs_diff(target)).min();
            let chosen = nearest(&sizes, target);
            let subset = chosen.iter().fold(0usize, |subset, place| subset | 1 << place);
            assert_eq!((subset.count_ones() as usize, Some(sum(subset).abs_diff(target))), (chosen.len(), best));
        }
    }
}
