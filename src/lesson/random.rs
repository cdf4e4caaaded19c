//! Random numbers that are the same everywhere. Exercises' seeds depend on them, so they can never change.

pub struct Random(pub u64);

impl Random {
    /// A linear congruential generator, of which only the high bits are used.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }
}
