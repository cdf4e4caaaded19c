//! Files as real producers wrote them. `fixtures/real/README.md` says how each was recorded.
//!
//! Every function's time is held against a second reading, made here with serde_json and none of the product's code.

mod common;

use common::*;
use exclusive_time::{Format, FunctionReport, Report};
use serde_json::Value;
use std::collections::BTreeMap;

fn text(file: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/real/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn function<'a>(report: &'a Report, start_of_name: &str) -> &'a FunctionReport {
    report.functions.iter().find(|function| function.name.starts_with(start_of_name)).unwrap()
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], |items| items)
}

fn word(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

/// A stack, outermost first, and how long it ran.
type Stretch = (Vec<String>, f64);

/// Compares the exclusive time and the total of each name. Each of the file's times may be rounded to a nanosecond.
#[track_caller]
fn assert_times(report: &Report, stretches: impl IntoIterator<Item = Stretch>) {
    let (mut expected, mut found) = (BTreeMap::<String, [f64; 2]>::new(), BTreeMap::<String, [f64; 2]>::new());
    let mut slack = 0.0;
    for (stack, time) in stretches {
        for (at, name) in stack.iter().enumerate() {
            let [exclusive, total] = expected.entry(name.clone()).or_default();
            *exclusive += if at + 1 == stack.len() { time } else { 0.0 };
            *total += if stack[..at].contains(name) { 0.0 } else { time };
        }
        slack += if time.fract() == 0.0 { 0.0 } else { 1.0 };
    }
    for one in &report.functions {
        let [exclusive, total] = found.entry(one.name.clone()).or_default();
        (*exclusive, *total) = (*exclusive + one.exclusive.as_f64(), *total + one.total.as_f64());
    }
    assert!(expected.len() > 2 && found.keys().eq(expected.keys()), "{found:?}\n{expected:?}");
    for (name, times) in &expected {
        // Functions of one name may be inside each other, and their totals then overlap.
        let figures = if report.functions.iter().filter(|one| &one.name == name).count() == 1 { 2 } else { 1 };
        assert!(
            (0..figures).all(|at| (found[name][at] - times[at]).abs() <= slack),
            "{name}: {:?}, not {times:?}",
            found[name]
        );
    }
}

/// Each event is a thread, a time, and the name that it opens, or `None` if it closes one.
fn stretches(events: impl Iterator<Item = (String, f64, Option<String>)>) -> Vec<Stretch> {
    let (mut threads, mut all) = (BTreeMap::<String, Stretch>::new(), Vec::new());
    for (thread, time, opened) in events {
        let (stack, since) = threads.entry(thread).or_default();
        all.push((stack.clone(), time - std::mem::replace(since, time)));
        match opened {
            Some(name) => stack.push(name),
            None => drop(stack.pop()),
        }
    }
    all
}

fn begins_and_ends(events: &Value) -> Vec<Stretch> {
    stretches(items(events).iter().filter(|event| event["ph"] == "B" || event["ph"] == "E").map(|event| {
        let thread = format!("{} {}", event["pid"], event["tid"]);
        (thread, (event["ts"].as_f64().unwrap() * 1e3).round(), (event["ph"] == "B").then(|| word(&event["name"])))
    }))
}

fn frame_name(file: &Value, frame: &Value) -> String {
    word(&file["shared"]["frames"][frame.as_u64().unwrap() as usize]["name"])
}

#[test]
fn py_spy_folded() {
    let (text, report) = (text("py-spy.folded"), read(text("py-spy.folded")));
    assert_eq!((report.format, &report.diagnostics), (Format::Folded, &vec![]));
    let names = |stack: &str| stack.split(';').filter(|name| !name.is_empty()).map(String::from).collect();
    let lines = text.lines().map(|line| line.rsplit_once(' ').unwrap());
    assert_times(&report, lines.map(|(stack, weight)| (names(stack), weight.parse().unwrap())));
}

#[test]
fn py_spy_speedscope() {
    let (file, report) = (json(&text("py-spy.speedscope.json")), read(text("py-spy.speedscope.json")));
    let stack = |frames: &Value| items(frames).iter().map(|frame| frame_name(&file, frame)).collect();
    assert_times(&report, items(&file["profiles"][0]["samples"]).iter().map(|frames| (stack(frames), 1e7)));
    assert_eq!((function(&report, "spin").file.as_deref(), function(&report, "spin").calls), (Some("work.py"), None));
}

#[test]
fn pyinstrument() {
    let (file, report) = (json(&text("pyinstrument.speedscope.json")), read(text("pyinstrument.speedscope.json")));
    assert_eq!((report.format, &report.diagnostics), (Format::Speedscope, &vec![]));
    let events = items(&file["profiles"][0]["events"]).iter().map(|event| {
        let opened = (event["type"] == "O").then(|| frame_name(&file, &event["frame"]));
        (String::new(), event["at"].as_f64().unwrap() * 1e9, opened)
    });
    assert_times(&report, stretches(events));
}

#[test]
fn viztracer() {
    let (file, report) = (json(&text("viztracer.json")), read(text("viztracer.json")));
    assert_eq!(["main", "parse", "spin"].map(|name| function(&report, name).calls), [Some(1), Some(2), Some(3)]);
    let mut events = Vec::new();
    for call in items(&file["traceEvents"]).iter().filter(|event| event["ph"] == "X") {
        let [start, length] = ["ts", "dur"].map(|key| (call[key].as_f64().unwrap() * 1e3).round());
        events.extend([(String::new(), start, Some(word(&call["name"]))), (String::new(), start + length, None)]);
    }
    events.sort_by(|a, b| a.1.total_cmp(&b.1));
    assert_times(&report, stretches(events.into_iter()));
}

#[test]
fn cmake() {
    let report = read(text("cmake.json"));
    assert_eq!(["greet", "set"].map(|name| function(&report, name).calls), [Some(2), Some(2)]);
    assert_eq!(report.diagnostics, []);
    assert_times(&report, begins_and_ends(&json(&text("cmake.json"))));
}

#[test]
fn uftrace() {
    let text = include_str!("../www/page/examples/merge-sort.txt");
    let report = read(text);
    assert_eq!((report.tracks.len(), function(&report, "worker").calls), (3, Some(2)));
    assert_times(&report, begins_and_ends(&json(text)["traceEvents"]));
}

#[test]
fn node() {
    let (file, report) = (json(&text("node.cpuprofile")), read(text("node.cpuprofile")));
    let nodes = items(&file["nodes"]);
    let stack = |id: &Value| {
        let caller = |callee: &&Value| nodes.iter().find(|node| items(&node["children"]).contains(&callee["id"]));
        let outwards = std::iter::successors(nodes.iter().find(|node| &node["id"] == id), caller);
        let names = outwards.map(|node| word(&node["callFrame"]["functionName"])).filter(|name| name != "(root)");
        Vec::from_iter(names.map(|name| if name.is_empty() { "(anonymous)".into() } else { name }))
            .into_iter()
            .rev()
            .collect()
    };
    let lengths = items(&file["timeDeltas"])[1..].iter().map(|delta| delta.as_f64().unwrap() * 1e3);
    let stacks = items(&file["samples"]).iter().map(stack).scan(Vec::new(), |last, own: Vec<String>| {
        if own == ["(garbage collector)"] {
            return Some([&last[..], &own].concat());
        }
        *last = if own == ["(program)"] { Vec::new() } else { own.clone() };
        Some(own)
    });
    assert_times(&report, stacks.zip(lengths));
    let parse = function(&report, "parse");
    assert_eq!(report.format, Format::Cpuprofile);
    assert_eq!((parse.file.as_deref(), parse.line, parse.calls), (Some("file:///app/work.js"), Some(2), None));
}

/// By service and name. A span runs between any two edges at which none of its children does.
fn exclusive_of_spans(file: &Value) -> BTreeMap<(String, String), i64> {
    let mut spans = Vec::new();
    for resource in items(&file["resourceSpans"]) {
        let service = word(&resource["resource"]["attributes"][0]["value"]["stringValue"]);
        for span in items(&resource["scopeSpans"]).iter().flat_map(|scope| items(&scope["spans"])) {
            let [start, end] =
                ["startTimeUnixNano", "endTimeUnixNano"].map(|key| word(&span[key]).parse::<i64>().unwrap());
            spans.push((span, service.clone(), start..end));
        }
    }
    let mut edges = Vec::from_iter(spans.iter().flat_map(|(.., time)| [time.start, time.end]));
    edges.sort();
    let mut times = BTreeMap::new();
    for (span, service, time) in &spans {
        let waits =
            |at| spans.iter().any(|(child, _, time)| child["parentSpanId"] == span["spanId"] && time.contains(at));
        let own = edges.windows(2).filter(|pair| time.contains(&pair[0]) && !waits(&pair[0]));
        *times.entry((service.clone(), word(&span["name"]))).or_default() +=
            own.map(|pair| pair[1] - pair[0]).sum::<i64>();
    }
    times
}

/// Two of the three files keep only microseconds.
#[test]
fn opentelemetry_gives_the_same_figures_however_it_exports() {
    let [otlp, console, zipkin] =
        ["otlp", "console", "zipkin"].map(|kind| read(text(&format!("opentelemetry-{kind}.json"))));
    for report in [&otlp, &console, &zipkin] {
        assert_eq!((report.format, report.functions.len(), &report.diagnostics), (Format::Spans, 7, &vec![]));
        for one in &report.functions {
            let same = otlp.functions.iter().find(|other| (&other.name, &other.service) == (&one.name, &one.service));
            assert!((same.unwrap().exclusive.as_f64() - one.exclusive.as_f64()).abs() < 5000.0, "{one:?}");
        }
    }
    let own =
        |one: &FunctionReport| ((one.service.clone().unwrap(), one.name.clone()), one.exclusive.as_i64().unwrap());
    let expected = exclusive_of_spans(&json(&text("opentelemetry-otlp.json")));
    assert_eq!(BTreeMap::from_iter(otlp.functions.iter().map(own)), expected);
}
