//! Recordings of DevTools' Performance panel.

use crate::common::*;

fn event(name: &str, (pid, tid): (u32, u32), time: std::ops::Range<u32>) -> String {
    format!(r#"{{"ph":"X","name":"{name}","pid":{pid},"tid":{tid},"ts":{},"dur":{}}}"#, time.start, time.len())
}

fn profile(id: &str, (pid, tid): (u32, u32), start: u32) -> String {
    format!(
        r#"{{"ph":"P","name":"Profile","id":"{id}","pid":{pid},"tid":{tid},"ts":{start},"args":{{"data":{{"startTime":{start}}}}}}}"#
    )
}

/// The nodes are 2 `(program)`, 3 `(idle)`, 4 a function of this name, and 5 its callee `inner`.
fn chunk(id: &str, pid: u32, ts: u32, name: &str, samples: &str, deltas: &str) -> String {
    let nodes = [(1, "(root)", 0), (2, "(program)", 1), (3, "(idle)", 1), (4, name, 1), (5, "inner", 4)].map(
        |(id, name, parent)| {
            let parent = if parent > 0 { format!(r#","parent":{parent}"#) } else { String::new() };
            format!(r#"{{"id":{id},"callFrame":{{"functionName":"{name}"}}{parent}}}"#)
        },
    );
    let nodes = if name.is_empty() { String::new() } else { format!(r#""nodes":[{}],"#, nodes.join(",")) };
    let data = format!(r#"{{"cpuProfile":{{{nodes}"samples":[{samples}]}},"timeDeltas":[{deltas}]}}"#);
    format!(r#"{{"ph":"P","name":"ProfileChunk","id":"{id}","pid":{pid},"tid":99,"ts":{ts},"args":{{"data":{data}}}}}"#)
}

fn file(events: &[String]) -> String {
    format!(r#"{{"metadata":{{}},"traceEvents":[{}]}}"#, events.join(",\n"))
}

fn totals(input: &str) -> Vec<String> {
    Vec::from_iter(read(input).functions.iter().map(|one| format!("{} {} of {}", one.name, one.exclusive, one.total)))
}

const PAGE: (u32, u32) = (1, 1);

#[test]
fn a_real_recording_has_the_figures_of_the_panel() {
    let report = read(recorded("devtools.json"));
    let function = |name: &str| report.functions.iter().find(|one| one.name == name).unwrap();
    // From the Bottom-up tree of DevTools' trace engine. It ends a function with its script, and we with its sample.
    for (name, exclusive, slack) in
        [("Layout", 3_307_000, 20_000), ("measureRows", 1_533_000, 100_000), ("Paint", 520_000, 0)]
    {
        assert!((function(name).exclusive.as_i64().unwrap() - exclusive).abs() <= slack, "{:?}", function(name));
    }
    assert_eq!((&*report.tracks[0].name, report.tracks.len(), function("fib").calls), ("CrRendererMain", 1, None));
}

#[test]
fn events_are_not_counted_beside_the_samples() {
    let events = [event("RunTask", PAGE, 0..50), event("FunctionCall", PAGE, 5..45), event("RunTask", (2, 2), 0..900)];
    let input = file(
        &[&events[..], &[profile("0x1", PAGE, 0), chunk("0x1", 1, 60, "draw", "2,4,5,2,3", "1,9,10,25,5")]].concat(),
    );
    assert_reads(&input, "(program)=5000 draw=10000 inner=25000 +skipped");
    assert_eq!(gist(&by_metric(&input, "events")), "FunctionCall=40000 RunTask=910000 +skipped");
}

#[test]
fn the_browser_s_work_sits_on_the_function_that_forced_it() {
    let samples = [profile("1", PAGE, 0), chunk("1", 1, 99, "draw", "4,4,4,2,2", "10,10,20,20,20")];
    let events = [("ParseHTML", 0..50), ("EvaluateScript", 10..45), ("Layout", 22..30), ("Paint", 55..70)];
    let input = file(&[&samples[..], &events.map(|(name, time)| event(name, PAGE, time))].concat());
    assert_eq!(
        totals(&input),
        ["draw 32000 of 40000", "Layout 8000 of 8000", "Paint 15000 of 15000", "Parse HTML 5000 of 5000"]
    );
    // Older versions write a begin and an end.
    let pair =
        r#"{"ph":"B","name":"Layout","pid":1,"tid":1,"ts":22},{"ph":"E","name":"Layout","pid":1,"tid":1,"ts":30}"#;
    assert_eq!(totals(&input.replace(&event("Layout", PAGE, 22..30), pair)), totals(&input));
}

#[test]
fn deltas_run_on_in_the_order_in_which_chunks_were_written() {
    let (first, second) = (chunk("1", 1, 20, "draw", "4,5", "1,10"), chunk("1", 1, 40, "", "4,5,3", "6,-2,9"));
    for events in [[profile("1", PAGE, 0), first.clone(), second.clone()], [second, first, profile("1", PAGE, 0)]] {
        assert_reads(file(&events), "draw=17000 inner=6000");
    }
}

#[test]
fn two_profilers_of_one_thread_count_its_time_once() {
    let both = ["1", "2"].map(|id| [profile(id, PAGE, 0), chunk(id, 1, 50, "draw", "4,4,3", "0,10,10")]);
    assert_reads(file(both.as_flattened()), "draw=20000");
    let apart =
        [("1", 0), ("2", 900)].map(|(id, start)| [profile(id, PAGE, start), chunk(id, 1, 50, "draw", "4,4", "0,10")]);
    assert_reads(file(apart.as_flattened()), "draw=20000");
}

#[test]
fn the_page_s_thread_comes_first() {
    let threads = [
        ((1, 2), "DedicatedWorker thread", "work"),
        ((3, 3), "CrRendererMain", "ad"),
        (PAGE, "CrRendererMain", "page"),
    ];
    let mut events = vec![r#"{"ph":"I","name":"TracingStartedInBrowser","args":{"data":{"frames":[{"processId":1},{"processId":3,"parent":"A"}]}}}"#.into()];
    for (thread @ (pid, tid), title, function) in threads {
        events
            .push(format!(r#"{{"ph":"M","name":"thread_name","pid":{pid},"tid":{tid},"args":{{"name":"{title}"}}}}"#));
        events.extend([profile(function, thread, 0), chunk(function, pid, 9, function, "4,3", "1,1")]);
    }
    let report = read(file(&events));
    let running =
        report.timeline.iter().flatten().map(|interval| &*report.functions[interval.function.unwrap() as usize].name);
    assert_eq!(Vec::from_iter(running), ["page", "ad", "work"]);
}

#[test]
fn a_broken_chunk_is_a_fault() {
    let good = [profile("1", PAGE, 0), chunk("1", 1, 9, "draw", "4,3", "1,1")];
    for (samples, deltas) in [("4,4", "1"), ("4", r#""soon""#)] {
        assert_reads(file(&[&good[..], &[chunk("1", 1, 19, "", samples, deltas)]].concat()), "draw=1000 +bad-event");
    }
}
