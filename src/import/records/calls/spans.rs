//! Entries that say who their caller is, by its id or by a path, are spans: they may run beside their siblings.

use super::Writer;
use crate::import::records::entries::{Act, Timed, Timeline};
use crate::import::records::mapping::Role;
use crate::import::records::name::innermost;
use crate::model::decimal::Stamp;
use crate::model::event::{FunctionId, Place};
use crate::model::span::{Bond, Ties};
use rustc_hash::FxHashMap;

/// How many open spans of one path are looked through, which keeps this linear.
const REACH: usize = 64;

struct Span {
    function: FunctionId,
    ties: Ties,
    place: Place,
    start: Stamp,
    end: Option<Stamp>,
    /// How many of its children are running.
    running: u32,
}

impl Writer<'_> {
    /// A start and an end make a span by their id, however they interleave with others.
    pub fn spans_by_ids(&mut self, mut timeline: Timeline) {
        let service = self.reading.sides.iter().position(|side| self.mapping.role_of(side) == Some(Role::Service));
        let (mut spans, mut open) = (Vec::new(), FxHashMap::<_, Vec<usize>>::default());
        while let Some(timed) = timeline.advance()
            && let Some(&ties) = self.reading.entries.ties.get(timed.at)
        {
            let service = service.map_or(&[][..], |side| self.reading.side(timed.entry.owner, side));
            let Some(time) = self.time(timed) else { continue };
            let Some(function) = self.builder.function_in(self.reading.entries.names.name(timed.entry.name), service)
            else {
                continue;
            };
            if matches!(timed.form.act, Act::End | Act::Failure)
                || timed.form.act == Act::Duration && open.contains_key(&ties.id)
            {
                let ended = open.get_mut(&ties.id).and_then(Vec::pop);
                if self.end_span(ended, &mut spans, function, timed) {
                    continue;
                }
            } else if timed.form.act == Act::Start {
                open.entry(ties.id).or_default().push(spans.len());
            }
            spans.push(self.span(function, ties, timed, time));
        }
        self.write_spans(spans);
    }

    /// A span's parent is a running one with the path before its name, and of several such, one that is not busy.
    pub fn spans_by_paths(&mut self, mut timeline: Timeline) {
        let (names, has_starts) =
            (&self.reading.entries.names, self.reading.entries.forms.iter().any(|form| form.act == Act::Start));
        // By track and path: the spans that are running, or else those that have ended and wait for such a parent.
        let (mut spans, mut known) = (Vec::<Span>::new(), FxHashMap::<(u32, u32), Vec<usize>>::default());
        while let Some(timed) = timeline.advance() {
            let (path, track) = (names.name(timed.entry.name), self.tracks.of_owner[timed.entry.owner as usize]);
            let is_wanted =
                if has_starts { matches!(timed.form.act, Act::Start | Act::End) } else { timed.second.is_some() };
            let Some(time) =
                self.time(timed).filter(|_| is_wanted && !path.is_empty() || self.builder.skip("other line").is_some())
            else {
                continue;
            };
            let Some(function) = self.function(timed.entry.name) else { continue };
            let outer = innermost(path)
                .start
                .checked_sub(1)
                .and_then(|joint| names.get(&path[..joint]))
                .filter(|_| self.mapping.has(Role::Path));
            let (own, key) = (spans.len(), (track, timed.entry.name));
            let request = if self.tracks.are_requests[track as usize] { self.tracks.names.name(track) } else { b"" };
            let ties = Ties { id: Some(own as u32), ..self.builder.ties(request, b"", b"", Bond::Child) };
            let mut span = self.span(function, ties, timed, time);
            let least_busy =
                |open: &[usize], spans: &[Span]| (0..open.len().min(REACH)).min_by_key(|&at| spans[open[at]].running);
            match timed.form.act {
                Act::Start => {
                    let parent = outer
                        .and_then(|outer| known.get(&(track, outer)))
                        .and_then(|open| Some(open[least_busy(open, &spans)?]));
                    parent.inspect(|&parent| spans[parent].running += 1);
                    span.ties.parent = parent.map(|parent| parent as u32);
                    known.entry(key).or_default().push(own);
                }
                _ if has_starts => {
                    let ended = known.get_mut(&key).and_then(|open| Some(open.remove(least_busy(open, &spans)?)));
                    ended
                        .and_then(|ended| spans[ended].ties.parent)
                        .inspect(|&parent| spans[parent as usize].running -= 1);
                    if self.end_span(ended, &mut spans, function, timed) {
                        continue;
                    }
                }
                _ => {
                    let slack = timed.second.map_or(0, |(_, precision)| i128::from(precision));
                    let waiting = known.entry(key).or_default();
                    // Those that began earlier wait on, for a twin of this span that runs at the same time.
                    let (start, mut others) = (span.start.value.whole - slack, Vec::new());
                    while others.len() < REACH
                        && let Some(child) = waiting.pop()
                    {
                        match spans[child].start.value.whole >= start {
                            true => spans[child].ties.parent = Some(own as u32),
                            false => others.push(child),
                        }
                    }
                    waiting.extend(others.into_iter().rev());
                    outer.inspect(|&outer| known.entry((track, outer)).or_default().push(own));
                }
            }
            spans.push(span);
        }
        self.write_spans(spans);
    }

    /// One that a start opens, or that a line gives whole.
    fn span(&mut self, function: FunctionId, ties: Ties, timed: &Timed, time: Stamp) -> Span {
        let (start, end) = timed.extent(time).map_or((time, None), |[start, end]| (start, Some(end)));
        self.note_failure(timed.entry.place, timed);
        Span { function, ties, place: timed.entry.place, start, end, running: 0 }
    }

    fn note_failure(&mut self, start: Place, line: &Timed) {
        self.builder
            .facts()
            .failed
            .extend(line.form.has_failed.then(|| (start, self.reading.entries.failure(line.at))));
    }

    /// Returns false for an end with no start that is a whole span by its duration.
    fn end_span(&mut self, ended: Option<usize>, spans: &mut [Span], function: FunctionId, timed: &Timed) -> bool {
        match ended.map(|ended| &mut spans[ended]) {
            Some(span) => {
                (span.end, self.explained) = (timed.time.ok(), self.explained + 1);
                self.note_failure(span.place, timed);
            }
            None if timed.second.is_some() => return false,
            None if timed.form.act == Act::Failure => _ = self.builder.skip("other line"),
            None => self.builder.end_without_start(function),
        }
        true
    }

    fn write_spans(&mut self, mut spans: Vec<Span>) {
        self.explained += spans.len() as u64;
        let unfinished: Vec<Span> = spans.extract_if(.., |span| span.end.is_none()).collect();
        unfinished.iter().for_each(|span| _ = self.builder.reach(span.start));
        for Span { function, ties, place, start, end, .. } in spans.into_iter().chain(unfinished) {
            self.builder.move_to(place);
            match end {
                Some(end) => self.builder.span(function, ties, start, end),
                None => self.builder.unfinished_span(function, ties, start),
            };
        }
    }
}
