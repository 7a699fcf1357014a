//! Sorting with one copy of the code. The standard sort is compiled anew for each type and each comparison, which would
//! be an eighth of the npm package's WebAssembly.

use std::cmp::Ordering;

/// Whether a host's size matters more than the last of its speed.
const IS_DOWNLOADED: bool = cfg!(target_family = "wasm");

/// Sorts items of which no two differ and compare as equal, so that every sort gives the same order.
pub fn distinct<T: Ord>(items: &mut [T]) {
    distinct_by(items, T::cmp);
}

/// As [`distinct`], by a comparison.
pub fn distinct_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if IS_DOWNLOADED { stable_by(items, compare) } else { items.sort_unstable_by(compare) }
}

/// The number that would be at `place` if they were sorted. It leaves them in any order.
pub(crate) fn nth(numbers: &mut [f32], place: usize) -> f32 {
    if IS_DOWNLOADED {
        stable_by(numbers, f32::total_cmp);
    } else {
        numbers.select_nth_unstable_by(place, f32::total_cmp);
    }
    numbers[place]
}

/// Items that compare as equal keep their order.
pub(crate) fn stable_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (place, other) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])).into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the place to swap it with. There are none for a list that is in order.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for place in 0..count {
        // An item from an earlier place has been swapped away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        let mut seed = 7_u32;
        for count in 0..200 {
            let mut next = |place| {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (seed >> 27, place)
            };
            let mut items: Vec<(u32, usize)> = (0..count).map(&mut next).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::stable_by(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
