//! Puts a few things in order. The standard sort would add a copy of itself to the wasm for each use.

pub trait Rank: Iterator + Sized {
    /// The least key first, and equals as they came. It takes time in the square of their number.
    fn ranked<K: Ord>(self, key: impl Fn(&Self::Item) -> K) -> impl Iterator<Item = Self::Item> {
        let mut ranked: Vec<(K, Self::Item)> = Vec::new();
        for item in self {
            let key = key(&item);
            ranked.insert(ranked.iter().take_while(|(other, _)| *other <= key).count(), (key, item));
        }
        ranked.into_iter().map(|(_, item)| item)
    }
}

impl<I: Iterator> Rank for I {}
