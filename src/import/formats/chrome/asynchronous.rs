//! Chrome's async events, `b` and `e`, which nest by category and id. They are spans where a file has no other calls.

use super::microseconds;
use crate::import::builder::Builder;
use crate::import::interner::Interner;
use crate::import::json::Value;
use crate::model::decimal::Stamp;
use crate::model::event::{FunctionId, NAMELESS, Place};
use crate::model::fault::Fault;
use crate::model::limits::{self, Limit};
use crate::model::sort::sort_by_key;
use crate::model::span::{Bond, Ties};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct AsyncEvents {
    groups: Interner,
    names: Interner,
    events: Vec<Event>,
}

struct Event {
    group: u32,
    name: u32,
    is_start: bool,
    time: Stamp,
    position: (Place, u32),
    /// The function and the ties of a span that states them, as those of our own export do.
    stated: Option<(FunctionId, Ties)>,
}

/// A start, and once it has come its end.
struct Pair<'a> {
    start: &'a Event,
    end: Option<Stamp>,
    function: FunctionId,
    ties: Ties,
}

impl AsyncEvents {
    #[inline(never)]
    pub fn add(&mut self, event: Value, builder: &mut Builder) -> Option<()> {
        let [ph, ts, name, cat, id, id2, scope, pid, args] =
            event.each(["ph", "ts", "name", "cat", "id", "id2", "scope", "pid", "args"]);
        if self.events.len() == limits::EVENTS as usize {
            return builder.limit(Limit::Events);
        }
        let [global, local] = id2.each(["global", "local"]);
        let process = if local.raw.is_empty() { &[] } else { pid.raw };
        let parts = [cat.raw, scope.raw, process, id.raw, global.raw, local.raw];
        let group: Vec<&[u8]> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        self.events.push(Event {
            time: microseconds(ts, "ts", builder)?,
            group: self.groups.intern(&group.join(&b' ')),
            name: self.names.intern(&name.text()),
            is_start: ph.raw == b"b",
            position: builder.position(),
            stated: stated(name, args, builder),
        });
        Some(())
    }

    pub fn finish(mut self, is_read: bool, builder: &mut Builder) {
        if !is_read {
            for event in &self.events {
                builder.move_to(event.position.0);
                builder.skip("async event");
            }
            return;
        }
        sort_by_key(&mut self.events, |event| (event.group, event.time.value));
        self.events.iter().for_each(|event| _ = builder.reach(event.time));
        for group in self.events.chunk_by(|a, b| a.group == b.group) {
            for Pair { start, end, function, ties } in self.pairs(group, builder).unwrap_or_default() {
                builder.move_to_event(start.position.0, start.position.1);
                match end {
                    Some(end) => builder.span(function, ties, start.time, end),
                    None => builder.unfinished_span(function, ties, start.time),
                };
            }
        }
    }

    /// A start is the child of the latest one that is still open. An end closes the latest one of its name.
    fn pairs<'a>(&self, group: &'a [Event], builder: &mut Builder) -> Option<Vec<Pair<'a>>> {
        let (mut pairs, mut open) = (Vec::<Pair>::new(), Vec::<usize>::new());
        let mut open_by_name = FxHashMap::<u32, Vec<usize>>::default();
        for event in group {
            builder.move_to_event(event.position.0, event.position.1);
            while open.pop_if(|&mut latest| pairs[latest].end.is_some()).is_some() {}
            let name = self.names.name(event.name);
            if event.is_start {
                let id = |pair: Option<&usize>| pair.map_or(String::new(), |pair| format!("#{pair}")).into_bytes();
                let (own, trace_id) = (pairs.len(), [b"id ", self.groups.name(event.group)].concat());
                let (function, ties) = event.stated.or_else(|| {
                    let ties = builder.ties(&trace_id, &id(Some(&own)), &id(open.last()), Bond::Child);
                    Some((builder.function_in(name, b"")?, ties))
                })?;
                pairs.push(Pair { start: event, end: None, function, ties });
                open.push(own);
                open_by_name.entry(event.name).or_default().push(own);
                continue;
            }
            let closed_name = open.last().filter(|_| name.is_empty()).map_or(event.name, |&top| pairs[top].start.name);
            match open_by_name.get_mut(&closed_name).and_then(Vec::pop) {
                Some(closed) => pairs[closed].end = Some(event.time),
                None => {
                    let function = if name.is_empty() { NAMELESS } else { builder.function(name)? };
                    builder.fault_of_event(Fault::EndWithoutStart { function });
                }
            }
        }
        Some(pairs)
    }
}

fn stated(name: Value, args: Value, builder: &mut Builder) -> Option<(FunctionId, Ties)> {
    let [own, parent, leader, trace_id, service, error] =
        args.each(["own_span", "parent_span", "follows_span", "trace_id", "service", "error"]);
    own.integer()?;
    error.optional().inspect(|message| builder.fail(message.as_bytes()));
    let (parent, bond) = if leader.raw.is_empty() { (parent, Bond::Child) } else { (leader, Bond::Follower) };
    let ties = builder.ties(&trace_id.text(), own.raw, parent.raw, bond);
    Some((builder.function_in(&name.text(), &service.text())?, ties))
}
