//! Orders texts so that each shares much with those just before it.

use std::collections::HashMap;

/// Texts are compared by their runs of this many bytes.
const RUN: usize = 6;
/// How many bytes count as just before. With the next text, they should fit into gzip's window of 32 kB.
const WINDOW: usize = 28_000;

/// The indexes of `texts`. The next is always the one of which the window holds the largest share.
pub fn order(texts: &[&[u8]]) -> Vec<usize> {
    let mut window = Window::new(texts);
    let (mut order, mut left) = (Vec::new(), Vec::from_iter(0..texts.len()));
    let (mut oldest, mut bytes) = (0, 0);
    while let Some(best) = (0..left.len()).max_by_key(|&at| window.share(left[at])) {
        let text = left.remove(best);
        order.push(text);
        window.count(text, 1);
        bytes += texts[text].len();
        while bytes > WINDOW && order[oldest] != text {
            window.count(order[oldest], -1);
            bytes -= texts[order[oldest]].len();
            oldest += 1;
        }
    }
    order
}

struct Window {
    /// For each run that several texts have, those texts.
    owners: Vec<Vec<usize>>,
    /// For each such run, how many of them are in the window.
    counts: Vec<i64>,
    /// For each text, its runs.
    runs: Vec<Vec<usize>>,
    /// For each text, the weight of its runs, and of those that are in the window.
    whole: Vec<i64>,
    held: Vec<i64>,
}

impl Window {
    fn new(texts: &[&[u8]]) -> Self {
        let mut owners: HashMap<&[u8], Vec<usize>> = HashMap::new();
        for (text, bytes) in texts.iter().enumerate() {
            for run in bytes.windows(RUN) {
                let owners = owners.entry(run).or_default();
                if owners.last() != Some(&text) {
                    owners.push(text);
                }
            }
        }
        let owners = Vec::from_iter(owners.into_values().filter(|owners| owners.len() > 1));
        let (mut runs, mut whole) = (vec![Vec::new(); texts.len()], vec![0; texts.len()]);
        for (run, owners) in owners.iter().enumerate() {
            for &text in owners {
                runs[text].push(run);
                whole[text] += weight(owners);
            }
        }
        Self { counts: vec![0; owners.len()], owners, runs, whole, held: vec![0; texts.len()] }
    }

    fn share(&self, text: usize) -> i64 {
        (self.held[text] << 20) / self.whole[text].max(1)
    }

    /// A `change` of 1 puts the text into the window, and -1 takes it out.
    fn count(&mut self, text: usize, change: i64) {
        for &run in &self.runs[text] {
            let was_held = self.counts[run] > 0;
            self.counts[run] += change;
            if was_held != (self.counts[run] > 0) {
                let owners = &self.owners[run];
                owners.iter().for_each(|&owner| self.held[owner] += change * weight(owners));
            }
        }
    }
}

/// A rare run counts most, since a common one is near in any order. Whole numbers add up alike in any order of the
/// hash map, which keeps the build reproducible.
fn weight(owners: &[usize]) -> i64 {
    (1 << 16) / owners.len() as i64
}
