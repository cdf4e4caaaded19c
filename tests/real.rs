//! Files as real producers wrote them. `fixtures/real/README.md` says how each was recorded.

mod common;

use common::*;
use exclusive_time::{Format, FunctionReport, Report};
use serde_json::Value;

fn text(file: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/real/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn function<'a>(report: &'a Report, start_of_name: &str) -> &'a FunctionReport {
    report.functions.iter().find(|function| function.name.starts_with(start_of_name)).unwrap()
}

fn running(report: &Report) -> f64 {
    report.functions.iter().map(|function| function.exclusive.as_f64()).sum()
}

#[test]
fn py_spy_folded() {
    let (text, report) = (text("py-spy.folded"), read(text("py-spy.folded")));
    let samples = |leaf: &str| -> f64 {
        let lines = text.lines().map(|line| line.rsplit_once(' ').unwrap());
        let own = lines.filter(|(stack, _)| !stack.is_empty() && stack.rsplit(';').next().unwrap().starts_with(leaf));
        own.map(|(_, weight)| weight.parse::<f64>().unwrap()).sum()
    };
    assert_eq!((report.format, running(&report), &report.diagnostics), (Format::Folded, samples(""), &vec![]));
    assert_eq!(function(&report, "spin").exclusive.as_f64(), samples("spin"));
}

#[test]
fn py_spy_speedscope() {
    let (text, report) = (text("py-spy.speedscope.json"), read(text("py-spy.speedscope.json")));
    let file: Value = serde_json::from_str(&text).unwrap();
    let stacks = file["profiles"][0]["samples"].as_array().unwrap().iter().filter(|stack| stack[0].is_number());
    assert_eq!(running(&report), stacks.count() as f64 * 1e7);
    assert_eq!((function(&report, "spin").file.as_deref(), function(&report, "spin").calls), (Some("work.py"), None));
}

#[test]
fn pyinstrument() {
    let report = read(text("pyinstrument.speedscope.json"));
    let [parse, render] = ["parse", "render"].map(|name| function(&report, name).total.as_f64());
    assert_eq!((report.format, &report.diagnostics), (Format::Speedscope, &vec![]));
    assert!(parse > render && function(&report, "spin").exclusive.as_f64() > 0.9 * running(&report));
}

#[test]
fn viztracer() {
    let report = read(text("viztracer.json"));
    assert_eq!(["main", "parse", "spin"].map(|name| function(&report, name).calls), [Some(1), Some(2), Some(3)]);
    let [parse, render, main] = ["parse", "render", "main"].map(|name| function(&report, name));
    assert_eq!(main.exclusive.as_f64(), main.total.as_f64() - parse.total.as_f64() - render.total.as_f64());
}

#[test]
fn cmake() {
    let report = read(text("cmake.json"));
    assert_eq!(["greet", "set"].map(|name| function(&report, name).calls), [Some(2), Some(2)]);
    assert_eq!(report.diagnostics, []);
}

#[test]
fn uftrace() {
    let report = read(include_str!("../www/page/examples/merge-sort.txt"));
    assert_eq!((report.tracks.len(), function(&report, "worker").calls), (3, Some(2)));
    assert_eq!(function(&report, "fill").exclusive.as_i64(), Some(205_655));
}

#[test]
fn node() {
    let (text, report) = (text("node.cpuprofile"), read(text("node.cpuprofile")));
    let file: Value = serde_json::from_str(&text).unwrap();
    let deltas = file["timeDeltas"].as_array().unwrap().iter().skip(1).map(|delta| delta.as_f64().unwrap());
    assert_eq!((report.format, running(&report)), (Format::Cpuprofile, deltas.sum::<f64>() * 1000.0));
    let parse = function(&report, "parse");
    assert_eq!((parse.file.as_deref(), parse.line, parse.calls), (Some("file:///app/work.js"), Some(2), None));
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
    let (cart, lookup) = (function(&otlp, "GET /cart"), function(&otlp, "lookup"));
    assert!(cart.exclusive.as_f64() <= cart.total.as_f64() - lookup.total.as_f64() && cart.exclusive.as_f64() >= 1e7);
}
