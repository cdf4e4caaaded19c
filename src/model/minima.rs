//! Finds the nearest number below a limit in a long list, in logarithmic time.

const GROUP: usize = 16;

/// The list, then the least of each group of it, then the least of each group of those, and so on.
#[derive(Default)]
pub struct Minima(Vec<Vec<u32>>);

impl Minima {
    pub fn new(list: Vec<u32>) -> Self {
        let mut levels = vec![list];
        while let Some(last) = levels.last().filter(|last| last.len() > GROUP) {
            levels.push(last.chunks(GROUP).map(|group| group.iter().fold(u32::MAX, |a, &b| a.min(b))).collect());
        }
        Self(levels)
    }

    #[inline(always)]
    pub fn get(&self, at: u32) -> u32 {
        self.0[0][at as usize]
    }

    /// The first index from `from` on whose number is below `limit`.
    pub fn next_below(&self, from: u32, limit: u32) -> Option<u32> {
        self.next(0, from as usize, limit).map(|at| at as u32)
    }

    /// The last such index before `until`.
    pub fn last_below(&self, until: u32, limit: u32) -> Option<u32> {
        self.last(0, until as usize, limit).map(|at| at as u32)
    }

    fn next(&self, level: usize, from: usize, limit: u32) -> Option<usize> {
        let list = self.0.get(level)?;
        let in_group = |from: usize| (from..list.len().min((from / GROUP + 1) * GROUP)).find(|&at| list[at] < limit);
        in_group(from).or_else(|| in_group(GROUP * self.next(level + 1, from / GROUP + 1, limit)?))
    }

    fn last(&self, level: usize, until: usize, limit: u32) -> Option<usize> {
        let (list, last) = (self.0.get(level)?, until.checked_sub(1)?);
        let in_group = |last: usize| (last / GROUP * GROUP..last + 1).rfind(|&at| list[at] < limit);
        in_group(last).or_else(|| in_group(GROUP * self.last(level + 1, last / GROUP, limit)? + GROUP - 1))
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::model::seeded(200))]

    #[test]
    fn it_finds_what_a_scan_finds(list in proptest::collection::vec(0..600_u32, 0..700), at: u32, limit in 0..9_u32) {
        let (minima, length) = (Minima::new(list.clone()), list.len() as u32);
        let (at, is_below) = (at % (length + 1), |&at: &u32| list[at as usize] < limit);
        proptest::prop_assert_eq!(minima.next_below(at, limit), (at..length).find(is_below));
        proptest::prop_assert_eq!(minima.last_below(at, limit), (0..at).rfind(is_below));
    }
}
