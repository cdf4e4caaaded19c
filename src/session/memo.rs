//! A cache of one value.

use std::cell::RefCell;
use std::rc::Rc;

/// The last value that was made, and the key that it was made from.
pub struct Memo<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce(&K) -> V) -> Rc<V> {
        // A value can be as large as the trace, so the old one goes before the new one is made.
        let held = self.0.take().filter(|(held, _)| *held == key);
        let value = held.map_or_else(|| Rc::new(make(&key)), |(_, value)| value);
        self.0.replace(Some((key, Rc::clone(&value))));
        value
    }
}
