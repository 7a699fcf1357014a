//! Shares work out among rayon's threads, with the `parallel` feature. The result is the same without it.

/// `Sync` with the `parallel` feature, and nothing without it.
#[cfg(feature = "parallel")]
pub trait MaybeSync: Sync {}
#[cfg(feature = "parallel")]
impl<T: Sync> MaybeSync for T {}

/// `Sync` with the `parallel` feature, and nothing without it.
#[cfg(not(feature = "parallel"))]
pub trait MaybeSync {}
#[cfg(not(feature = "parallel"))]
impl<T> MaybeSync for T {}

/// Does `work` on each item, in any order. A large one has work enough for the engine's own threads, which must not wait
/// for each other's items, so those take turns.
#[cfg(feature = "parallel")]
pub(crate) fn for_each<Item: Send>(
    items: &mut [Item],
    is_large: impl Fn(&Item) -> bool + Sync,
    work: impl Fn(&mut Item) + Sync,
) {
    use rayon::prelude::*;
    items.iter_mut().filter(|item| is_large(item)).for_each(&work);
    items.par_iter_mut().filter(|item| !is_large(item)).for_each(&work);
}

#[cfg(not(feature = "parallel"))]
pub(crate) fn for_each<Item>(items: &mut [Item], _: impl Fn(&Item) -> bool, work: impl Fn(&mut Item)) {
    items.iter_mut().for_each(work);
}

/// Lets `work` add what it finds in each item to `found`, in the items' order.
///
/// A thread takes `grain` items at least, of about `count`. What it finds starts as the default, and is `merge`d in order.
#[cfg(feature = "parallel")]
pub(crate) fn gather<Item: Sync, Found: Default + Send>(
    items: impl Iterator<Item = Item>,
    (count, grain): (usize, usize),
    found: &mut Found,
    work: impl Fn(&Item, &mut Found) + Sync,
    merge: impl Fn(&mut Found, Found),
) {
    use rayon::prelude::*;
    let threads = rayon::current_num_threads();
    if count < 2 * grain || threads == 1 {
        return items.for_each(|item| work(&item, found));
    }
    let items: Vec<_> = items.collect();
    let in_share = |share: &[Item]| {
        let mut found = Found::default();
        share.iter().for_each(|item| work(item, &mut found));
        found
    };
    let shares: Vec<_> = items.par_chunks(grain.max(items.len() / (4 * threads))).map(in_share).collect();
    shares.into_iter().for_each(|share| merge(found, share));
}

#[cfg(not(feature = "parallel"))]
#[inline]
pub(crate) fn gather<Item, Found>(
    items: impl Iterator<Item = Item>,
    _: (usize, usize),
    found: &mut Found,
    work: impl Fn(&Item, &mut Found),
    _: impl Fn(&mut Found, Found),
) {
    items.for_each(|item| work(&item, found));
}
