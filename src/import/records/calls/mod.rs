//! From a reading's entries to the builder's events, calls and spans, and what the stack machine makes of those.

mod nest;
mod sift;
mod spans;
mod tracks;

use super::entries::{Act, Entry, Timed, Timeline};
use super::mapping::{Mapping, Role};
use super::name::{innermost, is_route};
use super::reading::Reading;
use crate::import::builder::{Builder, TrackId};
use crate::model::bytes::string;
use crate::model::decimal::{Decimal, Measure, ONE, Stamp};
use crate::model::diagnostic::Code;
use crate::model::event::{FunctionId, Kind, Place};
use crate::model::fault::Fault;
use crate::model::limits;
use crate::model::options::Options;
use crate::model::recording::Recording;
use crate::model::sort::sort_by_key;
use crate::model::time::{Ends, Unit};
use crate::model::trace::Trace;
use crate::simulate::simulate;
use nest::{Call, Nest};
use sift::{Sifted, Verdict, sift};
use tracks::Tracks;

/// What the stack machine makes of some entries under a mapping.
pub struct Score {
    /// How many records are events or calls.
    pub explained: u64,
    pub errors: u64,
    /// The faults that a cut at either edge would explain.
    pub cuts: u64,
    pub trace: Trace,
}

impl Score {
    /// `mapping` may differ from the reading's own in its tracks and in the order of its dates.
    pub fn of(reading: &Reading, mapping: &Mapping) -> Self {
        Self::by(reading, mapping, has_parents(reading, mapping))
    }

    fn by(reading: &Reading, mapping: &Mapping, has_parents: bool) -> Self {
        let mut builder = Builder::default();
        builder.set_window(true);
        let explained = write(reading, &mut reading.entries.rows.iter().copied(), mapping, has_parents, &mut builder);
        let mut recording = builder.finish();
        let trace = simulate(
            &mut recording,
            None,
            &Options { ends: Some(Ends::Instant), repair: Some(true), ..Options::default() },
        )
        .trace;
        let (cuts, notes) = (recording.faults.cuts(), u64::from(recording.faults.count(Code::MissingParent)));
        let errors = if recording.faults.is_fatal() { explained } else { recording.faults.total() - cuts - notes };
        Self { explained, errors, cuts, trace }
    }

    pub fn calls(&self) -> u64 {
        self.trace.figures.iter().map(|figures| u64::from(figures.calls)).sum()
    }

    /// Whether some calls have both a start and an end.
    pub fn has_pairs(&self) -> bool {
        self.explained > self.calls()
    }

    pub fn has_clock(&self) -> bool {
        self.trace.legend.scale.unit == Unit::Ns
    }

    pub fn depth(&self) -> u32 {
        self.trace.tracks.iter().map(|track| track.depth).max().unwrap_or(0)
    }

    pub fn faults(&self) -> u64 {
        self.errors + self.cuts
    }

    /// Higher is better.
    pub fn merit(&self) -> i64 {
        self.explained as i64 - self.cuts as i64 - self.errors as i64 * 2
    }

    /// Whether most of its events pair up.
    pub fn is_sound(&self) -> bool {
        self.explained > self.faults() && self.explained > 2 * self.errors
    }

    pub fn has_figures_of(&self, other: &Self) -> bool {
        self.trace.figures == other.trace.figures
    }
}

/// The recording of another way to read the same entries.
pub fn recording(reading: &Reading, mapping: &Mapping, like: &Builder) -> Recording {
    let mut builder = like.sibling();
    write(reading, &mut reading.entries.rows.iter().copied(), mapping, has_parents(reading, mapping), &mut builder);
    builder.finish()
}

/// The entries' memory goes to the events as they are written.
pub fn record(reading: &mut Reading, mapping: &Mapping, builder: &mut Builder) {
    let has_parents = has_parents(reading, mapping);
    let (tracks, sifted) = prepare(reading, mapping, has_parents);
    let is_nested = sifted.as_ref().is_some_and(|sifted| sifted.is_timed);
    let mut rows = (!is_nested).then(|| reading.entries.rows.drain());
    let mut writer = Writer::new(reading, mapping, tracks, builder);
    match &mut rows {
        Some(rows) => writer.write(rows, sifted, has_parents),
        None => writer.write(&mut reading.entries.rows.iter().copied(), sifted, has_parents),
    }
}

/// Whether calls are to be nested by their paths, or are requests that stand alone. Where one stack gives the same, it
/// is the plainer picture.
fn has_parents(reading: &Reading, mapping: &Mapping) -> bool {
    let names = &reading.entries.names;
    let are_requests = || {
        reading.habits.is_log
            && mapping.has(Role::Time)
            && !mapping.has(Role::Request)
            && reading.entries.forms.iter().all(|form| form.act != Act::Start)
            && reading.entries.iter().all(|(entry, form)| !form.has_second || is_route(names.name(entry.name)))
    };
    (mapping.has(Role::Path) && mapping.has(Role::Time) || are_requests()) && {
        let [stack, parents] = [false, true].map(|has_parents| Score::by(reading, mapping, has_parents));
        stack.faults() > parents.faults() || !stack.has_figures_of(&parents)
    }
}

fn prepare(reading: &Reading, mapping: &Mapping, has_parents: bool) -> (Tracks, Option<Sifted>) {
    let tracks = Tracks::of(reading, mapping);
    let is_plain = |act| matches!(act, Act::Start | Act::End | Act::Interval);
    let needs_sifting =
        reading.habits.is_log || reading.entries.forms.iter().any(|form| !is_plain(form.act) || form.has_failed);
    let sifted = (needs_sifting && !has_parents && !mapping.has_spans())
        .then(|| sift(&reading.entries, &tracks, mapping.has_talk()));
    (tracks, sifted)
}

fn write(
    reading: &Reading,
    rows: &mut dyn Iterator<Item = Entry>,
    mapping: &Mapping,
    has_parents: bool,
    builder: &mut Builder,
) -> u64 {
    let (tracks, sifted) = prepare(reading, mapping, has_parents);
    let mut writer = Writer::new(reading, mapping, tracks, builder);
    writer.write(rows, sifted, has_parents);
    writer.explained
}

struct Writer<'a> {
    reading: &'a Reading,
    mapping: &'a Mapping,
    tracks: Tracks,
    builder: &'a mut Builder,
    /// Those of the builder, by name and by track, once they have been asked for.
    functions: Vec<Option<FunctionId>>,
    track_ids: Vec<Option<TrackId>>,
    places: Vec<u32>,
    /// By name.
    are_routes: Vec<bool>,
    explained: u64,
}

impl<'a> Writer<'a> {
    fn new(reading: &'a Reading, mapping: &'a Mapping, tracks: Tracks, builder: &'a mut Builder) -> Self {
        let (functions, track_ids) = (vec![None; reading.entries.names.len()], vec![None; tracks.names.len()]);
        let names = &reading.entries.names;
        let are_routes = (0..names.len() as u32).map(|name| is_route(names.name(name))).collect();
        Self {
            places: tracks.shared(reading),
            are_routes,
            reading,
            mapping,
            tracks,
            builder,
            functions,
            track_ids,
            explained: 0,
        }
    }

    fn write(&mut self, rows: &mut dyn Iterator<Item = Entry>, sifted: Option<Sifted>, has_parents: bool) {
        let (entries, mapping) = (&self.reading.entries, self.mapping);
        if mapping.has(Role::Duration) && !entries.forms.iter().any(|form| form.act == Act::Start) {
            self.builder.use_durations();
        }
        let timeline = entries.timeline(rows, mapping.order);
        if mapping.has_spans() {
            self.spans_by_ids(timeline);
        } else if has_parents {
            self.spans_by_paths(timeline);
        } else {
            if self.tracks.are_requests.contains(&true) {
                let ids = (0..self.tracks.names.len() as u32).map(|track| string(self.tracks.names.name(track)));
                self.builder.facts().request_ids = Vec::from_iter(ids).into();
            }
            let Some(sifted) = sifted else { return self.events(timeline, &Sifted::default()) };
            self.builder.facts().failed =
                sifted.failed.iter().map(|&(start, at)| (start, entries.failure(at))).collect();
            // Where starts and ends do not nest, the stack machine tells how.
            let has_unit = entries.precision().is_some() || !mapping.has(Role::Time);
            if !(sifted.is_timed && has_unit && self.nest(&sifted).is_some()) {
                self.events(timeline, &sifted);
            }
        }
    }

    /// Moves to an entry.
    #[inline(always)]
    fn time(&mut self, timed: &Timed) -> Option<Stamp> {
        self.builder.move_to(timed.entry.place);
        timed.time.map_or_else(|date| self.builder.bad(date.message()), Some).filter(|_| !self.builder.has_stopped())
    }

    #[inline(always)]
    fn function(&mut self, name: u32) -> Option<FunctionId> {
        let known = &mut self.functions[name as usize];
        if known.is_none() {
            let text = self.reading.entries.names.name(name);
            *known =
                self.builder.function_or_id(if self.mapping.has(Role::Path) { &text[innermost(text)] } else { text });
        }
        *known
    }

    #[inline(always)]
    fn track(&mut self, track: u32) -> Option<TrackId> {
        let known = &mut self.track_ids[track as usize];
        if known.is_none() {
            *known = self.builder.track(self.tracks.names.name(self.places[track as usize]));
        }
        *known
    }

    /// Notes which request the call that starts here belongs to.
    #[inline(always)]
    fn begin(&mut self, place: Place, name: u32, track: u32) {
        let id = self.tracks.are_requests[track as usize].then_some(track);
        if id.is_some() || self.are_routes[name as usize] {
            self.builder.facts().requests.push((place, id));
        }
    }

    /// Writes the entries as they stand.
    fn events(&mut self, mut timeline: Timeline, sifted: &Sifted) {
        let mut unwound = sifted.unwound.iter().peekable();
        while let Some(timed) = timeline.advance() {
            let (at, Entry { name, owner, .. }) = (timed.at, timed.entry);
            let verdict = sifted.verdicts.get(at).copied().unwrap_or(match timed.form.act {
                Act::Start => Verdict::Start(name),
                Act::End => Verdict::End(name),
                _ => Verdict::Call(name),
            });
            let mut write = |verdict| {
                let (Verdict::Start(name) | Verdict::End(name) | Verdict::Call(name)) = verdict else {
                    self.builder.move_to(timed.entry.place);
                    return self.builder.skip("other line");
                };
                let (time, own) = (self.time(timed)?, self.tracks.of_owner[owner as usize]);
                let (track, function) = (self.track(own)?, self.function(name)?);
                self.explained += 1;
                if let Verdict::End(_) = verdict {
                    return self.builder.event(track, Kind::End, function, time);
                }
                self.begin(timed.entry.place, name, own);
                match timed.extent(time) {
                    Some([start, end]) => self.builder.call(track, function, start, end),
                    None => self.builder.event(track, Kind::Start, function, time),
                }
            };
            while let Some(&(_, name)) = unwound.next_if(|(entry, _)| *entry == at) {
                write(Verdict::End(name));
            }
            write(verdict);
        }
    }

    /// Writes calls that keep their stated durations. `None`, with nothing written, if starts and ends do not nest.
    fn nest(&mut self, sifted: &Sifted) -> Option<()> {
        let (entries, mapping) = (&self.reading.entries, self.mapping);
        let precision = entries.precision().filter(|_| mapping.has(Role::Time));
        let mut nest = Nest::new(self.tracks.names.len(), precision.map(|precision| precision as i64), mapping.tree);
        let has_starts = sifted.verdicts.iter().any(|verdict| matches!(verdict, Verdict::Start(_)));
        let (mut origin, mut calls, mut strays, mut unwound) =
            (None, Vec::new(), Vec::new(), sifted.unwound.iter().peekable());
        let mut rows = entries.rows.iter().copied();
        let mut timeline = entries.timeline(&mut rows, mapping.order);
        while let Some(timed) = timeline.advance() {
            let (at, verdict) = (timed.at, sifted.verdicts[timed.at]);
            let (Verdict::Start(name) | Verdict::End(name) | Verdict::Call(name)) = verdict else { continue };
            let (time, track) = (timed.time.ok()?, self.tracks.of_owner[timed.entry.owner as usize]);
            let whole = |value: Decimal| {
                i64::try_from(value.rounded(ONE).whole).ok().filter(|whole| whole.unsigned_abs() < limits::SPAN as u64)
            };
            let (length, precision) = timed.second.map_or(Some((0, 0)), |(length, precision)| {
                Some((
                    whole(length.value).filter(|&whole| whole >= 0 && length.measure.unit == Unit::Ns)?,
                    precision as i64,
                ))
            })?;
            let end = whole(time.value.plus(origin.get_or_insert(time).value.negated()))?;
            let call = Call { function: name, track, place: timed.entry.place, end, length, precision };
            while unwound.next_if(|(entry, _)| *entry == at).is_some() {
                nest.end(call, false)?;
            }
            match (verdict, nest.running(track)) {
                (Verdict::Start(_), _) => nest.start(call),
                (Verdict::End(_), None) => strays.push(call),
                (Verdict::End(_), Some(running)) => {
                    (running == name).then(|| nest.end(call, timed.second.is_some()))??
                }
                _ if has_starts => nest.call(call),
                _ => calls.push(call),
            }
        }
        // An export may have the newest line first.
        if precision.is_some() && !calls.is_sorted_by_key(|call| call.end) {
            if calls.first().map(|first| first.end) > calls.last().map(|last| last.end) {
                calls.reverse();
            }
            sort_by_key(&mut calls, |call| call.end);
        }
        // In a profiler's tree, a caller's own time may have a line.
        calls
            .into_iter()
            .filter(|call| mapping.tree.is_none() || entries.names.name(call.function) != b"self")
            .for_each(|call| nest.call(call));
        self.write_nest(nest, strays, origin.filter(|_| precision.is_some()), sifted);
        Some(())
    }

    fn write_nest(&mut self, mut nest: Nest, strays: Vec<Call>, origin: Option<Stamp>, sifted: &Sifted) {
        // In the order of the input, so that functions and tracks are numbered in that.
        for ((entry, _), &verdict) in self.reading.entries.iter().zip(&sifted.verdicts) {
            self.builder.move_to(entry.place);
            let track = self.tracks.of_owner[entry.owner as usize];
            self.explained += u64::from(verdict != Verdict::Passed);
            match verdict {
                Verdict::Start(name) | Verdict::Call(name) => {
                    _ = (self.begin(entry.place, name, track), self.track(track), self.function(name))
                }
                Verdict::Passed => _ = self.builder.skip("other line"),
                _ => {}
            }
        }
        type Tell = fn(&mut Builder, FunctionId);
        let unclosed = nest.close();
        let faults: [(_, Tell); 3] = [
            (strays, Builder::end_without_start),
            (unclosed, Builder::unclosed),
            (std::mem::take(&mut nest.overfull), |builder, function| builder.fault(Fault::Overfull { function })),
        ];
        for (calls, tell) in faults {
            for call in calls {
                self.builder.move_to(call.place);
                self.function(call.function).inspect(|&function| tell(self.builder, function));
            }
        }
        let finest = self.reading.entries.finest_measure();
        let origin = Stamp { measure: finest, ..origin.unwrap_or(Measure::TICKS.of(Decimal::default())) };
        self.builder.use_durations();
        nest.lay_out(|call, start, end| {
            self.builder.move_to(call.place);
            if let Some((track, function)) =
                self.track(call.track).zip(self.function(call.function)).filter(|_| !self.builder.has_stopped())
            {
                let [start, end] = [start, end].map(|time| origin.plus(Decimal::whole(time.into())));
                self.builder.call(track, function, start, end);
            }
        });
    }
}
