//! V8's `.cpuprofile`: a tree of stacks, a list of samples, and a list of the times between them.

use super::v8::V8Nodes;
use crate::import::builder::Builder;
use crate::import::json::{Outline, Scanner, Stop, Value, Visit, Visitor, Walk};
use crate::import::reader::{Certainty, Claim, Head};
use crate::import::samples::Sample;
use crate::model::column::Column;
use crate::model::decimal::{Decimal, ONE};
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::limits::{self, Limit};
use crate::model::wording::{count, quote};

pub fn detect(head: &Head) -> Option<Claim> {
    let outline = Outline::of(head)?;
    let has_nodes = (outline.has_section("nodes") || outline.has_section("profile")) && head.has_key("callFrame");
    (has_nodes || outline.has_section("timeDeltas"))
        .then(|| Certainty::Certain.claim(Format::Cpuprofile, Walk::new(Profile::default())))
}

#[derive(Clone, Copy)]
enum Part {
    File,
    Nodes,
    Samples,
    Deltas,
}

#[derive(Default)]
struct Profile {
    tree: V8Nodes,
    /// Either list may come first, and fills in its part of each sample.
    samples: Column<Sample>,
    named: u32,
    timed: u32,
    start: Decimal,
    elapsed: Decimal,
}

impl Visitor for Profile {
    type Part = Part;

    #[inline(always)]
    fn visit(
        &mut self,
        within: Option<Part>,
        key: &[u8],
        first: u8,
        scanner: &mut Scanner,
        builder: &mut Builder,
    ) -> Result<Visit<Part>, Stop> {
        match (within, first, key) {
            (Some(Part::Samples), ..) => {
                self.name_samples(scanner.value()?, scanner, builder);
                return Ok(Visit::ReadUpTo(self.named));
            }
            (Some(Part::Deltas), ..) => {
                self.time_samples(scanner.value()?, scanner, builder);
                return Ok(Visit::ReadUpTo(self.timed));
            }
            (Some(Part::Nodes), b'{', _) => Some(self.tree.read(0, scanner, builder)?),
            // The inspector's answer has the profile under this key.
            (None, b'{', _) | (Some(Part::File), b'{', b"profile") if scanner.depth < 2 => {
                return Ok(Visit::Enter(Part::File));
            }
            (Some(Part::File), b'[', b"nodes") => return Ok(Visit::Enter(Part::Nodes)),
            (Some(Part::File), b'[', b"samples") => return Ok(Visit::Enter(Part::Samples)),
            (Some(Part::File), b'[', b"timeDeltas") => return Ok(Visit::Enter(Part::Deltas)),
            (Some(Part::File), _, b"startTime") => {
                Decimal::parse(scanner.value()?.raw, 3).map(|time| self.start = time)
            }
            _ => return Ok(Visit::Ignore),
        };
        Ok(Visit::Read)
    }

    fn finish(&mut self, is_whole: bool, builder: &mut Builder) {
        if is_whole && self.named != self.timed {
            let (samples, deltas) = (count(self.named.into(), "sample"), count(self.timed.into(), "time delta"));
            let advice = "Give each sample one, or remove the surplus.";
            builder.fault(Fault::BadEvent(format!("This profile has {samples} but {deltas}. {advice}")));
        }
        let mut samples = std::mem::take(&mut self.samples);
        if self.named != self.timed {
            let all = std::mem::take(&mut samples);
            (0..self.named.min(self.timed)).for_each(|at| samples.push(all[at]));
        }
        if let Some(track) = builder.track(b"") {
            self.tree.nodes.write(track, self.start.whole, samples, builder);
        }
    }
}

impl Profile {
    /// Takes a value, and the plain ones after it.
    fn name_samples(&mut self, first: Value, scanner: &mut Scanner, builder: &mut Builder) -> Option<()> {
        // One that is no number names no node, which is told in its turn.
        let (mut place, mut id) = (builder.position().0, first.integer().unwrap_or(u64::MAX));
        loop {
            let node = self.tree.nodes.number(id);
            let sample = self.sample(self.named, builder)?;
            (sample.node, sample.place) = (node, place);
            self.named += 1;
            (place, id) = scanner.listed_integer()?;
        }
    }

    /// As [`Self::name_samples`].
    fn time_samples(&mut self, first: Value, scanner: &mut Scanner, builder: &mut Builder) -> Option<()> {
        let mut delta = Decimal::parse(first.raw, 3)
            .or_else(|| builder.bad(format!("The time delta {} must be a number of microseconds.", quote(first.raw))))
            .unwrap_or_default();
        loop {
            self.elapsed = self.elapsed.plus(delta);
            let nanoseconds = i64::try_from(self.elapsed.whole + i128::from(self.elapsed.fraction >= ONE / 2));
            let Ok(nanoseconds) = nanoseconds else { return builder.limit(Limit::Span) };
            self.sample(self.timed, builder)?.nanoseconds = nanoseconds;
            self.timed += 1;
            delta = Decimal::whole((1000 * scanner.listed_integer()?.1).into());
        }
    }

    #[inline(always)]
    fn sample(&mut self, index: u32, builder: &mut Builder) -> Option<&mut Sample> {
        if index == limits::EVENTS {
            return builder.limit(Limit::Events);
        } else if index == self.samples.len() {
            self.samples.push(Sample { nanoseconds: 0, node: 0, place: builder.position().0 });
        }
        Some(&mut self.samples[index])
    }
}
