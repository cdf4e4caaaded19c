//! Spans as they are copied from a terminal, and spans that lack something.

use crate::common::*;

const TRACE: &str = "df9ec87874a6ba45592a99e4a1be2718";
const FIGURES: &str = "query=30000000 request=70000000";

/// A child from 20 to 50 ms and then its parent from 0 to 100, each in this layout.
fn spans(layout: &str, no_parent: &str, separator: &str) -> String {
    let spans =
        [("query", "00000000000000bb", "00000000000000aa", 20, 50), ("request", "00000000000000aa", no_parent, 0, 100)];
    let fill = |(name, id, parent, start, end): (&str, &str, &str, u32, u32)| {
        let times = layout.replace("START", &format!("{start:03}")).replace("END", &format!("{end:03}"));
        let ids = times.replace("TRACE", TRACE).replace("OWN", id).replace("PARENT", parent);
        ids.replace("PADDED", &format!("{:03}", end - start))
            .replace("LENGTH", &(end - start).to_string())
            .replace("NAME", name)
    };
    spans.map(fill).join(separator)
}

const NODE: &str = "{
  resource: { attributes: { 'service.name': 'shop' } },
  instrumentationScope: { name: 'http', version: undefined },
  traceId: 'TRACE',
  parentId: 'PARENT',
  traceState: TraceState { _internalState: Map(1) { 'a' => '}' } },
  name: 'NAME',
  id: 'OWN',
  timestamp: 1790000000START000,
  duration: LENGTH000,
  attributes: [Object: null prototype] { name: `'\"{`, duration: [ 1, ... 20 more items ] },
  links: []
}";
const DOTNET: &str = "Activity.TraceId:      TRACE
Activity.SpanId:       OWN
Activity.ParentSpanId: PARENT
Activity.DisplayName:  NAME
Activity.StartTime:    2026-12-29T21:50:43.START0000Z
Activity.Duration:     00:00:00.PADDED0000
Activity.Tags:
    service.name: other
    note: two lines,

Activity.DisplayName:  and a third
Resource associated with Activity:
    service.name: shop
";
const GO: &str = r#"{"Name":"NAME","SpanContext":{"TraceID":"TRACE","SpanID":"OWN"},"Parent":{"SpanID":"PARENT"},"StartTime":"2026-12-29T21:50:43.STARTZ","EndTime":"2026-12-29T22:50:43.END+01:00","Resource":[{"Key":"service.name","Value":{"Value":"shop"}}]}"#;
const JAVA: &str = r#"[otel.javaagent 21:50:43] [main] INFO Exporter - {"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"shop"}}]},"scopeSpans":[{"spans":[{"traceId":"TRACE","spanId":"OWN","parentSpanId":"PARENT","name":"NAME","startTimeUnixNano":"1790000000START000000","endTimeUnixNano":"1790000000END000000"}]}]}"#;
const JAEGER: &str = r#"{"traceID":"TRACE","spanID":"OWN","references":[{"traceID":"TRACE","spanID":"PARENT"}],"operationName":"NAME","startTime":1790000000START000,"duration":LENGTH000}"#;
const ZIPKIN: &str = r#"{"traceId":"TRACE","id":"OWN","parentId":"PARENT","name":"NAME","timestamp":1790000000START000,"duration":LENGTH000}"#;

fn jaeger(spans: String) -> String {
    format!(r#"{{"data":[{{"spans":[{spans}]}}]}}"#)
}

#[test]
fn spans_stand_among_the_program_s_own_lines() {
    let noise =
        "\n[INFO] it's up {\n[1, 2]\n{ id: 7, name: 'x', duration: 3 }\ngot {\"a\": <b>}\n{\"level\":\"info\"}\n";
    for layout in [NODE, DOTNET, GO, JAVA] {
        for text in
            [spans(layout, "", "\n"), format!("$ run{noise}{}{noise}", spans(layout, "0000000000000000", noise))]
        {
            let in_container =
                String::from_iter(text.lines().zip(10..).map(|(line, at)| format!("app-1  | 10:00:{at} {line}\n")));
            for report in [read(&text), read(in_container)] {
                assert_eq!(gist(&report).trim_end_matches(" +skipped"), FIGURES, "{text}");
                assert!(report.functions.iter().all(|one| one.service.as_deref() == Some("shop")), "{text}");
            }
        }
    }
}

#[test]
fn other_lines_may_fall_inside_a_span() {
    for layout in [NODE, DOTNET] {
        let text = spans(layout, "", "\n");
        let (first, second) =
            spans(layout, "", "SPLIT").split_once("SPLIT").map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap();
        let copies: [String; 3] = [
            text.replace(",\n", ",\nINFO: it's \"done\" [1]\n"),
            first.lines().zip(second.lines()).map(|(a, b)| format!("web-1  | {a}\nweb-2  | {b}\n")).collect(),
            text.lines().map(|line| serde_json::json!({ "log": format!("{line}\n") }).to_string() + "\n").collect(),
        ];
        for copy in copies {
            assert_eq!(gist(&read(&copy)).trim_end_matches(" +skipped"), FIGURES, "{copy}");
        }
    }
}

#[test]
fn an_app_s_own_lines_are_not_taken_for_spans() {
    let log = lines("10:00:00.MILLIS WORD NAME", ["enter", "exit"]) + r#"10:00:01.000 DEBUG sent {"resourceSpans":[]}"#;
    assert_reads(log, &format!("{IN_MS} +skipped"));
    let row = r#"{"traceId":"t1","id":"r1","name":"load","timestamp":1790000000000,"duration":250}"#;
    assert_ne!(read(row).format, exclusive_time::Format::Spans);
}

#[test]
fn a_document_may_follow_a_banner() {
    let otlp = format!(r#"{{"resourceSpans":[{}]}}"#, spans(JAVA.split_once(" - ").unwrap().1, "", ",\n"));
    for document in [otlp, jaeger(spans(JAEGER, "", ",")), format!("[{}]", spans(ZIPKIN, "", ","))] {
        for banner in ["$ cat spans.json\n", "[me@box ~]$ curl -s $URL\n[1] 4242\n"] {
            assert_reads(format!("{banner}{document}\n$ "), &format!("{FIGURES} +skipped"));
        }
    }
}

#[test]
fn hexadecimal_ids_are_the_same_in_any_case() {
    for text in [spans(JAVA, "", "\n"), jaeger(spans(JAEGER, "", ",")), spans(ZIPKIN, "", "\n"), spans(GO, "", "\n")] {
        assert_reads(text.replacen("00aa", "00AA", 1).replacen(TRACE, &TRACE.to_uppercase(), 1), FIGURES);
    }
    // In base64 they are not.
    let base64 = spans(JAVA, "", "\n")
        .replacen("00000000000000aa", "AAAAAAAAAKo=", 1)
        .replace("00000000000000aa", "aaaaaaaaako=");
    assert_reads(base64, "query=30000000 request=100000000 +missing-parent");
}

#[test]
fn a_span_with_no_start_or_no_duration_is_a_fault() {
    let (zipkin, in_jaeger) = (spans(ZIPKIN, "", "\n"), jaeger(spans(JAEGER, "", ",")));
    for (text, lack, in_its_place) in [
        (spans(JAVA, "", "\n"), "1790000000020000000", "0"),
        (spans(JAVA, "", "\n"), "1790000000050000000", "0"),
        (spans(JAVA, "", "\n"), r#""startTimeUnixNano":"1790000000020000000","#, ""),
        (spans(GO, "", "\n"), "2026-12-29T21:50:43.020Z", "0001-01-01T00:00:00Z"),
        (spans(NODE, "", "\n"), "1790000000020000", "undefined"),
        (spans(NODE, "", "\n"), "duration: 30000", "duration: NaN"),
        (spans(DOTNET, "", "\n"), "Activity.Duration:     00:00:00.0300000", ""),
        (spans(DOTNET, "", "\n"), "2026-12-29T21:50:43.0200000Z", "0001-01-01T00:00:00.0000000Z"),
        (in_jaeger.clone(), "1790000000020000", "0"),
        (in_jaeger, r#","duration":30000"#, ""),
        (zipkin.clone(), "1790000000020000", "0"),
        (zipkin.clone(), "1790000000020000", "null"),
        (zipkin, r#","duration":30000"#, ""),
    ] {
        let report = read(text.replacen(lack, in_its_place, 1));
        assert_eq!(gist(&report), "request=100000000 +bad-event", "{lack} in {text}");
    }
}

#[test]
fn a_span_that_is_cut_off_is_a_fault() {
    let text = spans(NODE, "", "\n");
    assert_reads(&text[..text.len() - 40], "query=30000000 +truncated +missing-parent");
    assert_reads(text.replacen("  links: []\n}", "", 1), "request=100000000 +truncated");
}

#[test]
fn the_pieces_of_a_zipkin_span_are_one_call() {
    let piece = |members: &str| format!(r#"{{"traceId":"{TRACE}","id":"00000000000000bb",{members}}}"#);
    let service = r#""localEndpoint":{"serviceName":"shop"}"#;
    let pieces = [
        piece(&format!(r#""name":"query","kind":"SERVER","timestamp":1790000000020000,{service}"#)),
        piece(&format!(r#""parentId":"00000000000000aa","duration":30000,{service}"#)),
        piece(r#""tags":{"late":"yes"}"#),
        spans(ZIPKIN, "", "\n").lines().last().unwrap().into(),
    ];
    for order in [[0, 1, 2, 3], [3, 2, 1, 0], [1, 3, 2, 0]] {
        assert_reads(format!("[{}]", order.map(|at| &*pieces[at]).join(",")), FIGURES);
    }
}
