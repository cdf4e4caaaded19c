//! Chrome Trace Event JSON.

use super::json;
use super::names::distinct_names;
use crate::model::event::CallId;
use crate::model::time::{Time, Unit};
use crate::model::trace::Trace;
use crate::model::tree::Tree;

/// Begin and end events, which keep the nesting even of calls with equal times. Spans belong to no thread, so they
/// are async events, whose arguments say who is whose parent.
pub fn chrome(trace: &Trace, write: &mut impl FnMut(&str)) {
    let scale = &trace.legend.scale;
    let names = match trace.tree {
        Some(_) => trace.legend.frames.iter().map(|frame| frame.name.clone()).collect(),
        None => distinct_names(trace),
    };
    let names: Vec<String> = names.iter().map(json::text).collect();
    // A tick is written as a microsecond, unless its decimals would then be finer than a nanosecond.
    let nanoseconds = if scale.unit == Unit::Ns { 1 } else { 10_i128.pow(3_u32.saturating_sub(scale.decimals)) };
    let zero = scale.origin.saturating_mul(10_i128.pow(scale.decimals)) + i128::from(scale.since_origin);
    let microseconds = |time: Time| {
        let time = (zero + i128::from(time)).saturating_mul(nanoseconds);
        format!("{}{}.{:03}", if time < 0 { "-" } else { "" }, time.abs() / 1000, time.abs() % 1000)
    };
    write("{\"traceEvents\":[");
    for (tid, track) in (1..).zip(&trace.tracks) {
        let (comma, name) = (if tid > 1 { "," } else { "" }, json::text(&track.name));
        write(&format!(
            "{comma}\n{{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":{tid},\"args\":{{\"name\":{name}}}}}"
        ));
        for at in track.events.clone() {
            let event = trace.events.get(at);
            let (phase, more) = match (&trace.tree, event.is_end()) {
                (None, is_end) => (if is_end { 'E' } else { 'B' }, String::new()),
                (Some(_), true) => ('e', format!(",\"cat\":\"span\",\"id\":{tid}")),
                (Some(tree), false) => {
                    ('b', format!(",\"cat\":\"span\",\"id\":{tid},\"args\":{}", ties(trace, tree, at)))
                }
            };
            let (name, ts) = (&names[event.function() as usize], microseconds(event.time));
            write(&format!(",\n{{\"ph\":\"{phase}\",\"name\":{name},\"pid\":1,\"tid\":{tid},\"ts\":{ts}{more}}}"));
        }
    }
    if trace.legend.is_sampled && !trace.tracks.is_empty() {
        // Without this, each run of samples would come back as a call. Other viewers ignore it.
        write(",\n{\"ph\":\"M\",\"name\":\"calls_are_sampled\",\"pid\":1,\"tid\":1,\"args\":{}}");
    }
    write("\n]}\n");
}

fn ties(trace: &Trace, tree: &Tree, call: CallId) -> String {
    let id = tree.node_of(call);
    let node = tree.node(id);
    let members = [
        (if node.is_awaited { "parent_span" } else { "follows_span" }, node.parent.map(|id| (id + 1).to_string())),
        ("trace_id", node.trace_id.and_then(|id| tree.trace_ids.get(id as usize)).map(json::text)),
        ("service", trace.legend.frames[node.start.function() as usize].service.as_ref().map(json::text)),
        ("error", trace.facts.failure(node.start.place).map(|message| json::text(&message))),
    ];
    let members = members.into_iter().filter_map(|(key, value)| Some(format!(",\"{key}\":{}", value?)));
    format!("{{\"own_span\":{}{}}}", id + 1, String::from_iter(members))
}
