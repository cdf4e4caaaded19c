//! Calls that name their parents: OTLP, the Python SDK's console, Jaeger, Zipkin, tables and Chrome's async events.

use crate::common::*;
use exclusive_time::Format;

/// Trace id, id, parent, name, start and end in microseconds.
type Span = (&'static str, &'static str, &'static str, &'static str, u32, u32);

/// Children come first, as exporters write them. `db` lies inside its sibling.
const REQUEST: [Span; 3] =
    [("t", "b", "a", "cache", 10, 80), ("t", "c", "a", "db", 20, 70), ("t", "a", "", "request", 0, 100)];
const FIGURES: &str = "cache=70000 db=50000 request=30000";

fn each(spans: &[Span], layout: &str, separator: &str) -> String {
    let fill = |&(trace, id, parent, name, start, end): &Span| {
        let times =
            [("START", start), ("END", end), ("LENGTH", end - start)].map(|(key, time)| (key, time.to_string()));
        let fine = [("FROM", start), ("UNTIL", end)].map(|(key, time)| (key, format!("{time:06}")));
        let texts =
            [("TRACE", trace), ("OWN", id), ("PARENT", parent), ("NAME", name)].map(|(key, text)| (key, text.into()));
        texts
            .into_iter()
            .chain(times)
            .chain(fine)
            .fold(layout.to_owned(), |text, (key, value)| text.replace(key, &value))
    };
    spans.iter().map(fill).collect::<Vec<_>>().join(separator)
}

fn zipkin(spans: &[Span]) -> String {
    let span =
        r#"{"traceId":"TRACE","id":"OWN","parentId":"PARENT","name":"NAME","timestamp":START,"duration":LENGTH}"#;
    format!("[{}]", each(spans, span, ",\n"))
}

fn table(spans: &[Span]) -> String {
    format!("trace_id,span_id,parent_id,name,start_us,end_us\n{}", each(spans, "TRACE,OWN,PARENT,NAME,START,END", "\n"))
}

#[test]
fn otlp_in_each_spelling() {
    let span = r#"{"traceId":"TRACE","spanId":"OWN","parentSpanId":"PARENT","name":"NAME","startTimeUnixNano":"1790000000FROM000","endTimeUnixNano":1790000000UNTIL000}"#;
    let resource = r#""resource":{"attributes":[{"key":"service.name","value":{"stringValue":"web"}}]}"#;
    let document =
        |spans: &str| format!(r#"{{"resourceSpans":[{{{resource},"scopeSpans":[{{"spans":[{spans}]}}]}}]}}"#);
    let whole = document(&each(&REQUEST, span, ","));
    let snake =
        [("resourceSpans", "resource_spans"), ("scopeSpans", "scope_spans"), ("parentSpanId", "parent_span_id")];
    for input in [
        each(&REQUEST, &document(span), "\n"),
        format!(r#"{{"resourceSpans":[{{"scopeSpans":[{{"spans":[{}]}}],{resource}}}]}}"#, each(&REQUEST, span, ",")),
        format!(r#"{{"result":{whole}}}"#),
        format!("[{whole}]"),
        whole.replace("resourceSpans", "batches"),
        snake.into_iter().fold(whole.clone(), |text, (old, new)| text.replace(old, new)),
        whole,
    ] {
        let report = read(&input);
        assert_eq!((gist(&report).as_str(), report.format), (FIGURES, Format::Spans), "{input}");
        assert_eq!((report.functions[0].service.as_deref(), report.tracks.len()), (Some("web"), 2));
    }
}

#[test]
fn the_console_among_the_program_s_own_output() {
    let span = "{\n \"name\": \"NAME\",\n \"context\": {\"trace_id\": \"0xTRACE\", \"span_id\": \"0xOWN\"},\n \"parent_id\": \"0xPARENT\",\n \
                \"start_time\": \"2026-01-31T10:00:00.FROMZ\",\n \"end_time\": \"2026-01-31T10:00:00.UNTILZ\"\n}";
    let output = each(&REQUEST, span, "\n[INFO] {'a': 1\n{'b': 2}\n").replace("\"0x\"", "null");
    assert_reads(format!("Starting\n{output}\n"), &format!("{FIGURES} +skipped"));
}

#[test]
fn jaeger_names_its_services_last_and_a_follower_covers_nothing() {
    let span = r#"{"traceID":"TRACE","spanID":"OWN","operationName":"NAME","references":[{"refType":"CHILD_OF","traceID":"TRACE","spanID":"PARENT"}],"startTime":START,"duration":LENGTH,"processID":"pOWN"}"#;
    let processes = r#"{"pa":{"serviceName":"web"},"pb":{"serviceName":"web"},"pc":{"serviceName":"store"}}"#;
    let trace = format!(r#"{{"traceID":"t","spans":[{}],"processes":{processes}}}"#, each(&REQUEST, span, ","));
    assert_reads(format!(r#"{{"data":[{trace}],"errors":null}}"#), FIGURES);
    assert_reads(trace.replacen("CHILD_OF", "FOLLOWS_FROM", 1), "cache=70000 db=50000 request=50000");
    let functions = read(trace.replace("cache", "db")).functions;
    assert_eq!(Vec::from_iter(functions.iter().map(|one| one.service.as_deref().unwrap())), ["web", "store", "web"]);
}

#[test]
fn zipkin_s_shared_half_is_between_its_other_half_and_the_children() {
    assert_reads(zipkin(&REQUEST), FIGURES);
    assert_reads(format!("[{}]", zipkin(&REQUEST)), FIGURES);
    assert_reads(format!("```json\n// from staging\n{}\n```", zipkin(&REQUEST)), FIGURES);
    let halves = zipkin(&[
        ("t", "b", "a", "serve", 20, 80),
        ("t", "c", "b", "db", 30, 40),
        ("t", "b", "a", "get", 10, 90),
        REQUEST[2],
    ]);
    for mark in [r#""shared":true"#, r#""kind":"SERVER""#] {
        assert_reads(
            halves.replace(r#""serve""#, &format!(r#""serve",{mark}"#)),
            "db=10000 get=20000 request=20000 serve=50000",
        );
    }
}

#[test]
fn tables_with_parents() {
    let rows = each(&REQUEST, "OWN,PARENT,NAME,START,LENGTH", "\n");
    let json = r#"{"id":"OWN","parent":"PARENT","name":"NAME","start_us":START,"end_us":END,"thread":"OWN"}"#;
    let events = "START,start,NAME,OWN,PARENT\nEND,end,NAME,OWN,";
    for input in [
        table(&REQUEST),
        format!("SpanId,ParentSpanId,SpanName,Start (us),Duration (us)\n{rows}"),
        format!("id,parent_id,name,start_us,duration_us\n{}", rows.replace("a,,", "a,NULL,")),
        "id,parent_id,name,start_us,end_us\n1,,request,0,100\n2,1.0,cache,10,80\n3,1.0,db,20,70".into(),
        "id,parent_id,name,start_us,end_us\n1,0,request,0,100\n2,1,cache,10,80\n3,1,db,20,70".into(),
        each(&REQUEST, json, "\n"),
        format!("time_us,event,name,span_id,parent_id\n{}", each(&REQUEST, events, "\n")),
    ] {
        assert_reads(&input, FIGURES);
        assert_eq!(gist(&by_pattern(&input, &read(&input).pattern.unwrap())), FIGURES);
    }
}

#[test]
fn a_vendor_s_words_may_stand_before_a_title() {
    for titles in ["trace.span_id,trace.parent_id,trace.trace_id", "id,operation_ParentId,operation_Id"] {
        let rows = "get,0,100,a,,t\nquery,10,40,b,a,t\nquery,30,40,c,a,t";
        assert_reads(format!("name,start_us,duration_us,{titles}\n{rows}"), "get=40000 query=80000");
    }
}

#[test]
fn a_parent_that_is_a_name_or_a_function_makes_no_spans() {
    assert_reads("id,parent,name,start_us,end_us\n1,,main,0,9\n2,main,f,1,3\n3,main,f,4,6", "f=4000 main=5000");
    assert_reads("id,parent,name,start_us,end_us\n1,,main,0,9\n2,1,f,1,3\n2,1,f,4,6", "f=4000 main=5000");
}

#[test]
fn ids_belong_to_their_trace_and_a_child_keeps_its_length() {
    let spans = [("t", "a", "", "send", 0, 40), ("t", "b", "a", "work", 30, 90), ("u", "a", "", "send", 0, 40)];
    assert_reads(zipkin(&spans), "send=70000 work=60000");
    assert_reads(table(&spans), "send=70000 work=60000");
}

#[test]
fn faults_of_ids_are_errors_in_a_table_and_are_repaired_in_a_trace_file() {
    let cycle = [("t", "b", "a", "inner", 10, 20), ("t", "a", "b", "outer", 0, 50)];
    let (twins, repeat) = ([REQUEST[2], ("t", "a", "", "other", 200, 210)], [REQUEST[2]; 2]);
    for (spans, error, figures) in [
        (&cycle[..], "parent-cycle@3:1", "inner=10000 outer=40000 +parent-cycle"),
        (&[("t", "a", "a", "self", 0, 5)], "parent-cycle@2:1", "self=5000 +parent-cycle"),
        (&twins, "duplicate-id@3:1", "other=10000 request=100000 +duplicate-id"),
        (&repeat, "duplicate-id@3:1", "request=100000 +duplicate-id"),
        (&REQUEST[..1], "cache=70000 +missing-parent", "cache=70000 +missing-parent"),
    ] {
        assert_reads(table(spans), error);
        assert_reads(zipkin(spans), figures);
    }
}

#[test]
fn async_events_are_spans_only_where_there_are_no_other_calls() {
    let event = |(ph, name, ts, id): (&str, &str, u32, u32)| {
        format!(r#"{{"ph":"{ph}","name":"{name}","ts":{ts},"cat":"app","id":{id}}}"#)
    };
    let file = |events: &[(&str, &str, u32, u32)]| events.iter().copied().map(event).collect::<Vec<_>>().join("\n");
    let nested = file(&[
        ("e", "serve", 100, 1),
        ("b", "serve", 0, 1),
        ("b", "serve", 5, 2),
        ("b", "query", 10, 1),
        ("e", "", 70, 1),
        ("e", "serve", 50, 2),
    ]);
    assert_reads(&nested, "query=60000 serve=85000");
    assert_reads(nested + r#"{"ph":"X","name":"f","ts":0,"dur":1}"#, "f=1000 +skipped");
    assert_reads(file(&[("b", "a", 0, 1), ("e", "b", 9, 1)]), "a=9000 +end-without-start +unclosed-call");
}

#[test]
fn calls_that_overlap_with_no_parents_look_concurrent() {
    for log in ["name,start_ms,end_ms\ntax,0,171\ndb,3,180", "tax:start:0ms db:start:3ms tax:end:171ms db:end:180ms"] {
        assert!(read(log).diagnostics[0].message.contains("look concurrent"), "{log}");
    }
    for log in ["0:start:0 1:start:2 0:end:5 1:end:6", "a:start:0 b:start:2 a:end:5"] {
        assert!(!read(log).diagnostics[0].message.contains("concurrent"), "{log}");
    }
}
