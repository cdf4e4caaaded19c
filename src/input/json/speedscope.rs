//! speedscope JSON: evented and sampled profiles, each a track.

use super::scanner::{Key, Scanner, Stop, Value};
use crate::column::Column;
use crate::decimal::{Decimal, Measure, integer};
use crate::diagnostic::Code;
use crate::event::{Event, FunctionId, Kind, Place};
use crate::limits::{self, Limit};
use crate::recording::{Frame, Recording};
use crate::text::{count, quote};
use crate::time::Unit;

#[derive(Default)]
pub struct Speedscope {
    /// The unit of the first profile. Bytes cannot be added to seconds, so profiles of another kind are left out.
    unit: Option<Unit>,
    profile: Profile,
}

#[derive(Default)]
struct Profile {
    lane: usize,
    place: Place,
    measure: Option<Measure>,
    start: Decimal,
    /// Events that wait for the unit or the weights, which may come last. A sample's time is its index; another
    /// event's is the whole part of its `at`, with the fraction beside it.
    waiting: Column<(Event, u64)>,
    stack: Vec<FunctionId>,
    samples: u32,
    weights: Vec<Decimal>,
}

impl Speedscope {
    pub fn frame(scanner: &mut Scanner, recording: &mut Recording) -> Result<(), Stop> {
        let (place, mut frame) = (scanner.place(), Frame::default());
        scanner.members(|key, value| match key {
            b"name" => frame.name = value.string(),
            b"file" => frame.file = (!value.raw.is_empty()).then(|| value.string()),
            b"line" => frame.line = integer(value.raw).and_then(|line| line.try_into().ok()),
            _ => {}
        })?;
        if frame.name.len() > limits::NAME_BYTES || recording.frames.len() == limits::FUNCTIONS {
            recording
                .faults
                .limit(if frame.name.len() > limits::NAME_BYTES { Limit::Name } else { Limit::Functions }, place);
        }
        recording.frames.push(frame);
        Ok(())
    }

    pub fn open_profile(&mut self, place: Place, recording: &mut Recording) {
        let name = format!("Profile {}", recording.lanes.len() + 1);
        self.profile =
            Profile { lane: recording.lane(name.as_bytes(), place).unwrap_or(0), place, ..Profile::default() };
        recording.index = 0;
    }

    pub fn property(&mut self, key: &[u8], value: Value, place: Place, recording: &mut Recording) {
        match key {
            b"name" if !value.raw.is_empty() => recording.lanes[self.profile.lane].name = value.string(),
            b"startValue" => self.profile.start = Decimal::parse(value.raw, 0).unwrap_or_default(),
            b"unit" => {
                self.profile.measure = Measure::named(value.raw);
                if self.profile.measure.is_none() {
                    let message = format!(
                        "The unit {} is unknown. Use one from nanoseconds to seconds, bytes or none.",
                        quote(value.raw)
                    );
                    recording.faults.tell(Code::UnknownFormat, place, &message);
                }
            }
            _ => {}
        }
    }

    #[inline(always)]
    pub fn event(&mut self, scanner: &mut Scanner, recording: &mut Recording) -> Result<(), Stop> {
        let (place, index) = (scanner.place(), recording.index);
        let ([kind, frame, at], _) = scanner.pick(&const { [Key::new("type"), Key::new("frame"), Key::new("at")] })?;
        let kind = match kind.raw {
            b"O" => Some(Kind::Start),
            b"C" => Some(Kind::End),
            _ => None,
        };
        if let (Some(kind), Some(frame), Some(at)) = (kind, frame_index(frame.raw), Decimal::parse(at.raw, 0)) {
            if let Some(function) = recording.function_by_id(frame, place) {
                match self.profile.measure.filter(|_| self.profile.waiting.len() == 0) {
                    Some(measure) => self.record(Event::new(kind, function, 0, index, place), at, measure, recording),
                    None => self.profile.wait(Event::new(kind, function, 0, index, place), at, recording),
                }
            }
        } else {
            recording
                .bad(place, &|| "An event needs a \"type\" of O or C, a \"frame\" index and a number \"at\".".into());
        }
        recording.index = index.wrapping_add(1);
        Ok(())
    }

    /// Samples lie end to end, so each one closes and opens just the frames in which it differs from the last.
    pub fn sample(&mut self, scanner: &mut Scanner, recording: &mut Recording) -> Result<(), Stop> {
        let (place, mut frames) = (scanner.place(), Vec::new());
        if scanner.peek()? != b'[' {
            return Err(Stop::Invalid);
        }
        scanner.at += 1;
        while scanner.peek()? != b']' {
            if frames.len() == limits::DEPTH {
                recording.faults.limit(Limit::Depth, place);
                return Ok(());
            }
            frames.push(frame_index(scanner.value()?.raw));
        }
        scanner.at += 1;
        let stack: Option<Vec<_>> = frames.into_iter().map(|frame| recording.function_by_id(frame?, place)).collect();
        if stack.is_none() {
            recording.bad(place, &|| "A sample must be a list of frame indexes.".into());
        }
        recording.is_sampled = true;
        self.profile.move_to(stack.unwrap_or_default(), place, recording);
        self.profile.samples = self.profile.samples.saturating_add(1);
        recording.index = self.profile.samples;
        Ok(())
    }

    pub fn weight(&mut self, value: Value, place: Place, recording: &mut Recording) {
        let weight = Decimal::parse(value.raw, 0).filter(|weight| weight.whole >= 0);
        if weight.is_none() {
            recording.bad(place, &|| format!("The weight {} must be a number, and not negative.", quote(value.raw)));
        } else if self.profile.weights.len() > limits::EVENTS as usize {
            recording.faults.limit(Limit::Events, place);
        }
        self.profile.weights.push(weight.unwrap_or_default());
    }

    pub fn close_profile(&mut self, place: Place, recording: &mut Recording) {
        self.profile.move_to(Vec::new(), place, recording);
        let Profile { samples, start, place, .. } = self.profile;
        let weights = std::mem::take(&mut self.profile.weights);
        if weights.len() != samples as usize {
            let (samples, weights) = (count(samples.into(), "sample"), count(weights.len() as u64, "weight"));
            let message = format!(
                "This profile has {samples} but {weights}. Give each sample one weight, or remove the surplus."
            );
            recording.faults.tell(Code::BadEvent, place, &message);
        }
        let measure = self.profile.measure.unwrap_or(Measure::TICKS);
        let (mut weighed, mut now) = (0, start);
        for (event, fraction) in self.profile.waiting.drain() {
            while samples > 0 && weighed < event.time as usize {
                now = now.plus(weights.get(weighed).copied().unwrap_or_default());
                weighed += 1;
            }
            let at = if samples > 0 { now } else { Decimal { whole: event.time.into(), fraction } };
            self.record(event, at, measure, recording);
        }
        if self.unit.is_some_and(|unit| unit != measure.unit) {
            recording.skip("incompatible profile", place);
        }
    }

    #[inline(always)]
    fn record(&mut self, event: Event, at: Decimal, measure: Measure, recording: &mut Recording) {
        if *self.unit.get_or_insert(measure.unit) == measure.unit {
            recording.index = event.link;
            let kind = if event.is_end() { Kind::End } else { Kind::Start };
            recording.event(self.profile.lane, kind, event.function(), measure.of(at), event.place);
        }
    }

    /// Deals with frames that events use and `shared.frames` lacks.
    pub fn finish(is_cut: bool, recording: &mut Recording) {
        let names = &recording.names;
        let is_known =
            |function| integer(names.name(function)).is_some_and(|frame| frame < recording.frames.len() as u64);
        // In a file that is cut before its frames, their indexes are better than nothing.
        let unknown: Vec<FunctionId> =
            (0..names.len() as u32).filter(|&function| !is_cut && !is_known(function)).collect();
        for &function in &unknown {
            let message = format!("Frame {} is not in \"shared.frames\". Add it there.", quote(names.name(function)));
            recording.faults.tell(Code::BadEvent, recording.first_seen[function as usize], &message);
        }
        for lane in recording.lanes.iter_mut().filter(|_| !unknown.is_empty()) {
            lane.events.drain().filter(|event| is_known(event.function())).for_each(|event| lane.events.push(event));
        }
    }
}

/// Some JSON writers give every number a point.
#[inline(always)]
fn frame_index(raw: &[u8]) -> Option<u64> {
    integer(raw).or_else(|| integer(raw.strip_suffix(b".0")?))
}

impl Profile {
    fn move_to(&mut self, stack: Vec<FunctionId>, place: Place, recording: &mut Recording) {
        let old = std::mem::take(&mut self.stack);
        let kept = old.iter().zip(&stack).take_while(|(old, new)| old == new).count();
        let ends = old[kept..].iter().rev().map(|&function| (Kind::End, function));
        for (kind, function) in ends.chain(stack[kept..].iter().map(|&function| (Kind::Start, function))) {
            self.wait(
                Event::new(kind, function, 0, self.samples, place),
                Decimal::whole(self.samples.into()),
                recording,
            );
        }
        self.stack = stack;
    }

    fn wait(&mut self, event: Event, at: Decimal, recording: &mut Recording) {
        match at.whole.try_into() {
            _ if self.waiting.len() >= limits::EVENTS => recording.faults.limit(Limit::Events, event.place),
            Ok(whole) => self.waiting.push((event.at(whole), at.fraction)),
            Err(_) => recording.faults.limit(Limit::Span, event.place),
        }
    }
}
