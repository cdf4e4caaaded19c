//! Numbers each distinct name once, so that events hold an integer.
//!
//! It is asked once for every event. A `HashMap` compares its keys byte by byte in wasm, and is up to a third slower.

#[derive(Default)]
pub struct Interner {
    /// Every name, end to end.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// An open-addressed table, at most half full, of hashes and of numbers plus one.
    slots: Vec<(u32, u32)>,
}

impl Interner {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline(always)]
    pub fn name(&self, number: u32) -> &[u8] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.bytes[start..self.ends[number as usize]]
    }

    #[inline(never)]
    pub fn get(&self, name: &[u8]) -> Option<u32> {
        let (hash, mask) = (hash(name), self.slots.len().checked_sub(1)?);
        let mut at = hash as usize;
        loop {
            let (held, number) = self.slots[at & mask];
            let number = number.checked_sub(1)?;
            if held == hash && same(self.name(number), name) {
                return Some(number);
            }
            at = (at & mask) + 1;
        }
    }

    /// The name's number: the next free one if it is new.
    pub fn intern(&mut self, name: &[u8]) -> u32 {
        if let Some(number) = self.get(name) {
            return number;
        }
        if self.len() * 2 >= self.slots.len() {
            let larger = vec![(0, 0); (self.slots.len() * 2).max(16)];
            for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.1 != 0) {
                self.place(slot);
            }
        }
        self.bytes.extend_from_slice(name);
        self.ends.push(self.bytes.len());
        self.place((hash(name), self.len() as u32));
        self.len() as u32 - 1
    }

    /// Whether this is the first time that the name is given.
    pub fn is_new(&mut self, name: &[u8]) -> bool {
        let before = self.len();
        self.intern(name) as usize == before
    }

    fn place(&mut self, slot: (u32, u32)) {
        let mask = self.slots.len() - 1;
        let mut at = slot.0 as usize & mask;
        while self.slots[at].1 != 0 {
            at = (at + 1) & mask;
        }
        self.slots[at] = slot;
    }
}

/// A value for each name. Each type of `HashMap` would bring a table of its own.
#[derive(Default)]
pub struct ByName<T> {
    names: Interner,
    values: Vec<T>,
}

impl<T: Default> ByName<T> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn get(&self, name: &[u8]) -> Option<&T> {
        self.values.get(self.names.get(name)? as usize)
    }

    /// A new name starts with the default.
    pub fn entry(&mut self, name: &[u8]) -> &mut T {
        let number = self.names.intern(name) as usize;
        if number == self.values.len() {
            self.values.push(T::default());
        }
        &mut self.values[number]
    }
}

/// The first of each name, in order. A set from the standard library would bring a hash and a table of its own.
pub fn distinct<T: AsRef<[u8]>>(names: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let mut seen = Interner::default();
    names.filter(move |name| seen.is_new(name.as_ref()))
}

/// The last eight bytes, or all of fewer, as one word.
#[inline(always)]
fn tail(bytes: &[u8]) -> u64 {
    match *bytes {
        [.., a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        // From four to seven bytes, the two halves overlap.
        [a, b, c, d, ..] if let [.., e, f, g, h] = *bytes => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        [first, ..] => u64::from_le_bytes([first, bytes[bytes.len() / 2], bytes[bytes.len() - 1], 0, 0, 0, 0, 0]),
        [] => 0,
    }
}

#[inline(always)]
fn hash(name: &[u8]) -> u32 {
    let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let (mut hash, mut rest) = (name.len() as u64, name);
    while let Some((&word, after)) = rest.split_first_chunk() {
        (hash, rest) = (mix(hash, u64::from_le_bytes(word)), after);
    }
    (mix(mix(hash, tail(name)), 0) >> 32) as u32
}

/// `==` a word at a time: wasm's `memcmp` goes byte by byte.
#[inline(always)]
pub fn same(mut a: &[u8], mut b: &[u8]) -> bool {
    if a.len() != b.len() || tail(a) != tail(b) {
        return false;
    }
    while let (Some((&one, after_a)), Some((&other, after_b))) = (a.split_first_chunk(), b.split_first_chunk()) {
        if u64::from_le_bytes(one) != u64::from_le_bytes(other) {
            return false;
        }
        (a, b) = (after_a, after_b);
    }
    true
}

#[cfg(test)]
#[test]
fn names_that_differ_in_any_one_byte_are_not_the_same() {
    for (length, at) in (1..20).flat_map(|length| (0..length).map(move |at| (length, at))) {
        let (name, mut other) = (vec![b'a'; length], vec![b'a'; length]);
        assert!(same(&name, &other));
        other[at] = b'b';
        assert!(!same(&name, &other), "{at} of {length}");
    }
}
