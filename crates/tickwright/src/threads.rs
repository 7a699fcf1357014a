//! Shares work out among rayon's threads, with the `parallel` feature. The result is the same without it.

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
