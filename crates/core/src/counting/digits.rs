//! Digits that a puzzle does not tell apart.

/// The sets of two or more digits that are candidates in exactly the same cells. Any permutation of such a set maps
/// solutions to solutions. Digits that no given uses are the usual case.
pub(super) fn interchangeable(candidates: impl IntoIterator<Item = u64>, all_digits: u64) -> Vec<u64> {
    let mut classes = vec![all_digits];
    for set in candidates {
        if classes.iter().any(|&class| class & set != 0 && class & !set != 0) {
            let halves = classes.iter().flat_map(|&class| [class & set, class & !set]);
            classes = halves.filter(|half| half.count_ones() > 1).collect();
        }
    }
    classes
}

/// The number of ways to permute the digits within their classes.
pub(super) fn permutations(classes: &[u64]) -> f64 {
    classes.iter().flat_map(|class| 1..=class.count_ones()).map(f64::from).product()
}
