//! Makes a trace of sums. Each function's exclusive time is one bar, the longest first, so no stack is invented.

use super::machine::Machine;
use crate::model::event::{Action, Event, FunctionId, Kind};
use crate::model::sort::order_by_time;
use crate::model::sums::Sums;
use crate::model::time::Time;
use crate::model::trace::{Legend, Trace};

/// The track begins at `start`, and is idle for so long after its last bar.
pub fn trace_of(mut sums: Sums, legend: &Legend, start: Time, idle: Time) -> Trace {
    sums.functions.resize(legend.frames.len(), Default::default());
    let (mut machine, mut time) = (Machine::new(legend.frames.len(), true), start);
    machine.idle_until(start);
    for function in order_by_time(&mut sums.functions.iter().map(|(figures, _)| -figures.exclusive)) {
        let (figures, place) = &mut sums.functions[function as usize];
        // cProfile can lose some of a total where threads or generators take turns.
        figures.total = figures.total.max(figures.exclusive);
        if figures.calls > 0 {
            let bar = Event { time, action: Action::new(Kind::Start, function as FunctionId), index: 0, place: *place };
            time += figures.exclusive;
            machine.apply(bar);
            machine.apply(bar.ended(time));
        }
    }
    machine.idle_until(time + idle);
    machine.close_track(String::new(), Time::MIN);
    let figures = sums.functions.iter().map(|(figures, _)| *figures).collect();
    Trace { figures, sums: Some(sums), ..machine.into_trace_like(legend) }
}
