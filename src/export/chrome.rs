//! Chrome Trace Event JSON.

use super::json;
use super::names::distinct_names;
use crate::model::time::{Time, Unit};
use crate::model::trace::Trace;

/// Begin and end events, which keep the nesting even of calls with equal times.
pub fn chrome(trace: &Trace, write: &mut impl FnMut(&str)) {
    let scale = &trace.legend.scale;
    let names: Vec<String> = distinct_names(trace).iter().map(json::text).collect();
    // A tick is written as a microsecond, unless its decimals would then be finer than a nanosecond.
    let nanoseconds = if scale.unit == Unit::Ns { 1 } else { 10_i128.pow(3_u32.saturating_sub(scale.decimals)) };
    let zero = scale.origin.saturating_mul(10_i128.pow(scale.decimals)) + i128::from(scale.since_origin);
    write("{\"traceEvents\":[");
    for (tid, track) in (1..).zip(&trace.tracks) {
        let (comma, name) = (if tid > 1 { "," } else { "" }, json::text(&track.name));
        write(&format!(
            "{comma}\n{{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":{tid},\"args\":{{\"name\":{name}}}}}"
        ));
        let mut put = |phase: char, name: &str, time: Time| {
            let time = (zero + i128::from(time)).saturating_mul(nanoseconds);
            let (sign, whole, part) = (if time < 0 { "-" } else { "" }, time.abs() / 1000, time.abs() % 1000);
            write(&format!(
                ",\n{{\"ph\":\"{phase}\",\"name\":{name},\"pid\":1,\"tid\":{tid},\"ts\":{sign}{whole}.{part:03}}}"
            ));
        };
        for at in track.events.clone() {
            // Or a span's wait for a child on another track would count as its own time.
            for wait in trace.waits_before(at) {
                put('B', "\"(waiting)\"", wait.start);
                put('E', "\"(waiting)\"", wait.end);
            }
            let event = trace.events[at];
            put(if event.is_end() { 'E' } else { 'B' }, &names[event.function() as usize], event.time);
        }
    }
    if trace.legend.is_sampled && !trace.tracks.is_empty() {
        // Without this, each run of samples would come back as a call. Other viewers ignore it.
        write(",\n{\"ph\":\"M\",\"name\":\"calls_are_sampled\",\"pid\":1,\"tid\":1,\"args\":{}}");
    }
    write("\n]}\n");
}
