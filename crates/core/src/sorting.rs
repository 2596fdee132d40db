//! Stable sorting for lists that are short or seldom sorted. The standard sort is compiled anew
//! for each call, which adds a kilobyte to the page's player; these share one copy.

use std::cmp::Ordering;

pub trait Sorting<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Asks for each item's key once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|left, right| compare(&self[left], &self[right]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        let swaps = swaps(self.len(), &|left, right| keys[left].cmp(&keys[right]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }
}

/// For each place in turn, the one to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&left, &right| compare(left, right));
    for place in 0..count {
        // An earlier swap may have moved the item on.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn it_agrees_with_the_standard_sort_and_keeps_equal_items_in_order() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for count in 0..200 {
            let items = Vec::from_iter((0..count).map(|id| (random.random_range(0..20), id)));
            let [mut wanted, mut by_key, mut compared] = [(); 3].map(|()| items.clone());
            wanted.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            compared.order_by(|left, right| left.0.cmp(&right.0));
            assert_eq!([&by_key, &compared], [&wanted; 2]);
        }
    }
}
