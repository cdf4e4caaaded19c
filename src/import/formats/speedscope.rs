//! speedscope JSON: evented and sampled profiles, each a track.

use crate::import::builder::{Builder, TrackId};
use crate::import::json::{Outline, Picker, Scanner, Stop, Value, Visit, Visitor, Walk, skip_section};
use crate::import::reader::{Certainty, Claim, Head};
use crate::model::column::Column;
use crate::model::decimal::{Decimal, Measure};
use crate::model::event::{FunctionId, Kind, Place};
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::frame::Frame;
use crate::model::limits::{self, Limit};
use crate::model::stack_tree::{EMPTY, StackId};
use crate::model::time::Unit;
use crate::model::wording::{count, quote};

pub fn detect(head: &Head) -> Option<Claim> {
    let outline = Outline::of(head).filter(|outline| !outline.is_wrapped)?;
    let is_own = outline.has_section("profiles") || outline.has_section("shared");
    is_own.then(|| Certainty::Certain.claim(Format::Speedscope, Walk::new(Speedscope::default())))
}

#[derive(Clone, Copy)]
enum Part {
    File,
    Shared,
    Frames,
    Profiles,
    Profile,
    Events,
    Samples,
    Weights,
}

#[derive(Default)]
struct Speedscope {
    /// The unit of the first profile. Bytes cannot be added to seconds, so profiles of another kind are left out.
    unit: Option<Unit>,
    picker: Picker,
    frames: u64,
    profiles: u32,
    profile: Profile,
}

/// A profile's unit and weights may come last, and until then what it holds has to wait.
#[derive(Default)]
struct Profile {
    track: TrackId,
    place: Place,
    measure: Option<Measure>,
    start: Decimal,
    events: Column<Event>,
    opened: Opened,
    samples: Column<(StackId, Place)>,
    weights: Column<Decimal>,
}

struct Event {
    kind: Kind,
    function: FunctionId,
    at: Decimal,
    position: (Place, u32),
}

/// The frames that have opened at the latest instant. PerfView opens the next frame before it closes the last, so
/// they are held back in case a frame that is not among them closes at that instant too.
#[derive(Default)]
struct Opened(Vec<Event>);

impl Opened {
    fn event(&mut self, track: TrackId, event: Event, measure: Measure, builder: &mut Builder) -> Option<()> {
        // How far back its start is looked for, which keeps this linear.
        const REACH: usize = 1000;
        let closes_one = || self.0.len() > REACH || self.0.iter().any(|open| open.function == event.function);
        if self.0.first().is_some_and(|open| {
            open.at != event.at || event.kind == Kind::End && closes_one() || self.0.len() == limits::DEPTH
        }) {
            self.write(track, measure, builder);
        }
        match event.kind {
            Kind::Start => self.0.push(event),
            Kind::End => event.write(track, measure, builder)?,
        }
        Some(())
    }

    fn write(&mut self, track: TrackId, measure: Measure, builder: &mut Builder) {
        for event in &self.0 {
            event.write(track, measure, builder);
        }
        self.0.clear();
    }
}

impl Event {
    #[inline(always)]
    fn write(&self, track: TrackId, measure: Measure, builder: &mut Builder) -> Option<()> {
        builder.move_to_event(self.position.0, self.position.1);
        builder.event(track, self.kind, self.function, measure.of(self.at))
    }
}

impl Visitor for Speedscope {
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
            (Some(Part::Events), b'{', _) => {
                let event = self.picker.pick(&["type", "frame", "at"], scanner)?;
                self.event(event, builder)
            }
            (None, b'{', _) => return Ok(Visit::Enter(Part::File)),
            (Some(Part::File), b'{', b"shared") => return Ok(Visit::Enter(Part::Shared)),
            (Some(Part::File), b'[', b"profiles") => return Ok(Visit::Enter(Part::Profiles)),
            (Some(Part::Shared), b'[', b"frames") => return Ok(Visit::Enter(Part::Frames)),
            (Some(Part::Profile), b'[', b"events") => return Ok(Visit::Enter(Part::Events)),
            (Some(Part::Profile), b'[', b"samples") => return Ok(Visit::Enter(Part::Samples)),
            (Some(Part::Profile), b'[', b"weights") => return Ok(Visit::Enter(Part::Weights)),
            (Some(Part::Profiles), b'{', _) => {
                self.open_profile(builder);
                return Ok(Visit::Enter(Part::Profile));
            }
            (None | Some(Part::File), b'[', _) => return skip_section("other list", scanner, builder),
            (Some(Part::Frames), b'{', _) => self.frame(frame(scanner)?, builder),
            (Some(Part::Profile), ..) => self.profile.property(key, scanner.value()?, builder),
            (Some(Part::Samples), ..) => self.profile.sample(stack(scanner)?, builder),
            (Some(Part::Weights), ..) => self.profile.weight(scanner.value()?, builder),
            _ => return Ok(Visit::Ignore),
        };
        Ok(Visit::Read)
    }

    fn leave(&mut self, part: Part, builder: &mut Builder) {
        if let Part::Profile = part {
            let profile = std::mem::take(&mut self.profile);
            let measure = profile.measure.unwrap_or(Measure::TICKS);
            let is_empty = profile.events.len() == 0 && profile.samples.len() == 0;
            if is_empty || *self.unit.get_or_insert(measure.unit) == measure.unit {
                profile.record(measure, builder);
            } else {
                builder.move_to(profile.place);
                builder.skip("incompatible profile");
            }
        }
    }

    fn finish(&mut self, is_whole: bool, builder: &mut Builder) {
        // In a file that is cut before its frames, their indexes are better than nothing.
        for (index, place) in if is_whole { builder.drop_ids_without_frames() } else { Vec::new() } {
            builder.move_to(place);
            builder.fault(Fault::BadEvent(format!("Frame \"{index}\" is not in \"shared.frames\". Add it there.")));
        }
        super::dotnet_trace::drop_frames(builder);
    }
}

impl Speedscope {
    fn frame(&mut self, frame: Frame, builder: &mut Builder) -> Option<()> {
        self.frames += 1;
        builder.frame(self.frames - 1, frame)
    }

    fn open_profile(&mut self, builder: &mut Builder) {
        self.profiles += 1;
        let track = builder.track(format!("Profile {}", self.profiles).as_bytes()).unwrap_or_default();
        self.profile = Profile { track, place: builder.position().0, ..Profile::default() };
    }

    #[inline(always)]
    fn event(&mut self, [kind, frame, at]: [Value; 3], builder: &mut Builder) -> Option<()> {
        let kind = match kind.raw {
            b"O" => Some(Kind::Start),
            b"C" => Some(Kind::End),
            _ => None,
        };
        let (Some(kind), Some(frame), Some(at)) = (kind, frame.integer(), Decimal::parse(at.raw, 0)) else {
            return builder.bad("An event needs a \"type\" of O or C, a \"frame\" index and a number \"at\".");
        };
        let (function, profile) = (builder.function_by_id(frame)?, &mut self.profile);
        match profile.measure.filter(|_| profile.events.len() == 0) {
            Some(measure) if *self.unit.get_or_insert(measure.unit) == measure.unit => profile.opened.event(
                profile.track,
                Event { kind, function, at, position: builder.position() },
                measure,
                builder,
            ),
            _ => hold(&mut profile.events, Event { kind, function, at, position: builder.position() }, builder),
        }
    }
}

impl Profile {
    fn property(&mut self, key: &[u8], value: Value, builder: &mut Builder) -> Option<()> {
        match key {
            b"name" if !value.raw.is_empty() => builder.name_track(self.track, value.string()),
            b"startValue" => self.start = Decimal::parse(value.raw, 0)?,
            b"unit" => {
                self.measure = Measure::named(value.raw);
                if self.measure.is_none() {
                    let advice = "Use one from nanoseconds to seconds, bytes or none.";
                    builder.fault(Fault::Unreadable(format!("The unit {} is unknown. {advice}", quote(value.raw))));
                }
            }
            _ => {}
        }
        Some(())
    }

    fn sample(&mut self, frames: Vec<Option<u64>>, builder: &mut Builder) -> Option<()> {
        if frames.len() > limits::DEPTH {
            return builder.limit(Limit::Depth);
        }
        let stack: Option<Vec<_>> = frames.into_iter().map(|frame| builder.function_by_id(frame?)).collect();
        let stack = stack.or_else(|| builder.bad("A sample must be a list of frame indexes.")).unwrap_or_default();
        hold(&mut self.samples, (builder.stack_of(&stack)?, builder.position().0), builder)
    }

    fn weight(&mut self, value: Value, builder: &mut Builder) -> Option<()> {
        let weight = Decimal::parse(value.raw, 0)
            .filter(|weight| weight.whole >= 0)
            .or_else(|| builder.bad(format!("The weight {} must be a number, and not negative.", quote(value.raw))));
        hold(&mut self.weights, weight.unwrap_or_default(), builder)
    }

    fn record(mut self, measure: Measure, builder: &mut Builder) {
        let end = builder.position().0;
        for event in self.events.drain() {
            self.opened.event(self.track, event, measure, builder);
        }
        self.opened.write(self.track, measure, builder);
        let (samples, weights) = (self.samples.len(), self.weights.len());
        if samples != weights {
            let (samples, weights) = (count(samples.into(), "sample"), count(weights.into(), "weight"));
            let advice = "Give each sample one weight, or remove the surplus.";
            builder.move_to(self.place);
            builder.fault(Fault::BadEvent(format!("This profile has {samples} but {weights}. {advice}")));
        }
        let (mut now, mut weights) = (self.start, self.weights.drain());
        for (index, (stack, place)) in (0..).zip(self.samples.drain().chain((samples > 0).then_some((EMPTY, end)))) {
            builder.move_to_event(place, index);
            builder.sample(self.track, stack, measure.of(now));
            now = now.plus(weights.next().unwrap_or_default());
        }
    }
}

fn hold<T>(waiting: &mut Column<T>, item: T, builder: &mut Builder) -> Option<()> {
    if waiting.len() == limits::EVENTS {
        return builder.limit(Limit::Events);
    }
    waiting.push(item);
    Some(())
}

fn frame(scanner: &mut Scanner) -> Result<Frame, Stop> {
    let mut frame = Frame::default();
    scanner.members(&mut |key, value| match key {
        b"name" => frame.name = value.string(),
        b"file" => frame.file = (!value.raw.is_empty()).then(|| value.string()),
        b"line" => frame.line = value.small(),
        _ => {}
    })?;
    Ok(frame)
}

/// The frames of a sample, or more of them than the limit allows.
fn stack(scanner: &mut Scanner) -> Result<Vec<Option<u64>>, Stop> {
    let mut frames = Vec::new();
    scanner.expect(b'[')?;
    while frames.len() <= limits::DEPTH && scanner.expect(b']').is_err() {
        frames.push(scanner.value()?.integer());
    }
    Ok(frames)
}
