//! Each way to say that a call failed, with its message.

use super::common::read;
use super::opened;

/// How the one call of `charge` ended. Its function's count of errors has to agree.
#[track_caller]
fn fate(log: &str) -> String {
    let (session, view) = opened(log, &[["timeline", ""]]);
    let mut calls = (0..20).filter_map(|event| session.call(&view, event));
    let when = calls.find(|call| call.label == "charge").unwrap_or_else(|| panic!("no charge in {log}")).when;
    let fate = when.find("failed").map_or("", |at| &when[at..]);
    let errors = read(log).functions.into_iter().find(|one| one.name == "charge").unwrap().errors;
    assert_eq!(errors, Some(u32::from(!fate.is_empty())));
    fate.into()
}

const DECLINED: &str = "failed: card declined";

#[test]
fn otlp_has_a_status() {
    let otlp = |more: &str| {
        fate(&format!(
            r#"{{"resourceSpans":[{{"scopeSpans":[{{"spans":[{{"traceId":"t","spanId":"a","name":"charge","startTimeUnixNano":"1","endTimeUnixNano":"9",{more}}}]}}]}}]}}"#
        ))
    };
    let thrown = r#""events":[{"name":"exception","attributes":[{"key":"exception.message","value":{"stringValue":"card declined\n at pay"}}]}]"#;
    assert_eq!(otlp(r#""status":{"code":2,"message":"card declined"}"#), DECLINED);
    assert_eq!(otlp(r#""status":{"message":"card \u0064eclined","code":"STATUS_CODE_ERROR"}"#), DECLINED);
    assert_eq!(otlp(&format!(r#""status":{{"code":2}},{thrown}"#)), DECLINED);
    assert_eq!(otlp(r#""status":{"code":2}"#), "failed");
    // An exception that was caught is no failure.
    assert_eq!([r#""status":{"code":1}"#, r#""status":{}"#, thrown].map(otlp), [""; 3]);
}

#[test]
fn jaeger_has_tags_and_logs() {
    let jaeger = |tags: &str, fields: &str| {
        let list = |pairs: &str| {
            Vec::from_iter(
                pairs
                    .split_terminator(';')
                    .map(|pair| format!(r#"{{"key":"{}}}"#, pair.replace('=', r#"","type":"x","value":"#))),
            )
            .join(",")
        };
        fate(&format!(
            r#"{{"data":[{{"spans":[{{"traceID":"t","spanID":"a","operationName":"charge","startTime":1,"duration":9,"processID":"p","tags":[{}],"logs":[{{"fields":[{}]}}]}}],"processes":{{"p":{{"serviceName":"pay"}}}}}}]}}"#,
            list(tags),
            list(fields)
        ))
    };
    assert_eq!(jaeger(r#"error=true;otel.status_description="card declined""#, ""), DECLINED);
    assert_eq!(
        jaeger(r#"otel.status_code="ERROR""#, r#"event="exception";exception.message="card declined""#),
        DECLINED
    );
    assert_eq!(jaeger(r#"error="true""#, r#"event="error";message="card declined""#), DECLINED);
    assert_eq!(jaeger("error=true", r#"event="retry";message="once more""#), "failed");
    assert_eq!(["error=false", r#"page="error""#, ""].map(|tags| jaeger(tags, "")), [""; 3]);
}

#[test]
fn zipkins_tag_is_the_message_also_in_a_later_piece() {
    let zipkin =
        |more: &str| fate(&format!(r#"[{{"traceId":"t","id":"a","name":"charge","timestamp":1,"duration":9{more}}}]"#));
    assert_eq!(zipkin(r#","tags":{"error":"card declined"}"#), DECLINED);
    assert_eq!(zipkin(r#"},{"traceId":"t","id":"a","tags":{"error":"card declined"}"#), DECLINED);
    assert_eq!([r#","tags":{"error":""}"#, r#","tags":{"error":"true"}"#].map(zipkin), ["failed"; 2]);
    assert_eq!(zipkin(r#","tags":{"http.path":"/error"}"#), "");
}

#[test]
fn each_console_has_its_status() {
    let [start, end] = ["2026-03-14T10:00:00.000000Z", "2026-03-14T10:00:00.030000Z"];
    let consoles = [
        format!(r#"{{"name":"charge","context":{{"trace_id":"0x1","span_id":"0x2"}},"parent_id":null,"start_time":"{start}","end_time":"{end}","status":{{"status_code":"ERROR","description":"card declined"}}}}"#),
        format!(r#"{{"Name":"charge","SpanContext":{{"TraceID":"1","SpanID":"2"}},"StartTime":"{start}","EndTime":"{end}","Status":{{"Code":"Error","Description":"card declined"}}}}"#),
        "{\n  traceId: 'ab',\n  name: 'charge',\n  id: 'cd',\n  timestamp: 1773482400000000,\n  duration: 30,\n  status: { code: 2, message: 'card declined' },\n  links: []\n}".into(),
        format!("Activity.TraceId: ab\nActivity.SpanId: cd\nActivity.DisplayName: charge\nActivity.StartTime: {start}\nActivity.Duration: 00:00:00.0300000\nStatusCode: Error\nActivity.StatusDescription: card declined\n"),
    ];
    assert_eq!(consoles.map(|log| fate(&log)), [DECLINED; 4]);
}

#[test]
fn a_log_has_the_failures_line() {
    let plain = |line: &str| {
        let lines = [
            "0 INFO [request_id=a1] enter order",
            "1 INFO [request_id=a1] enter charge",
            line,
            "9 INFO [request_id=a1] exit order",
        ];
        fate(&lines.map(|line| format!("2026-03-14 10:00:0{line}\n")).concat())
    };
    assert_eq!(plain("5 ERROR [request_id=a1] charge failed: card declined"), DECLINED);
    assert_eq!(
        plain("5 ERROR [request_id=a1] Failed to charge: card declined"),
        "failed: Failed to charge: card declined"
    );
    assert_eq!(plain("5 ERROR [request_id=a1] card declined"), DECLINED);
    assert_eq!(plain("5 ERROR [request_id=a1] failed charge: card declined"), DECLINED);
    assert_eq!(plain("5 INFO [request_id=a1] exit charge"), "");

    let keyed = "ts=2026-03-14T10:00:00.010Z request_id=a1 event=start fn=charge\n\
        ts=2026-03-14T10:00:00.031Z request_id=a1 event=error fn=charge err=\"card declined\"\n";
    let json = r#"{"time":"2026-03-14T10:00:00.010Z","reqId":"a1","msg":"charge started"}
{"time":"2026-03-14T10:00:00.031Z","reqId":"a1","err":{"type":"Error","message":"card declined","stack":"at pay"},"msg":"charge failed"}"#;
    let table = "trace_id,span_id,parent_id,name,start_ms,end_ms,status,error\nt,a,,charge,0,9,error,card declined\n";
    assert_eq!([keyed, json, table].map(fate), [DECLINED; 3]);

    let answered = r#"{"level":50,"time":1767348000027,"reqId":"req-1","err":{"message":"card declined"},"msg":"it broke"}
{"level":30,"time":1767348000029,"reqId":"req-1","status":500,"duration_ms":29.6,"msg":"charge"}"#;
    assert_eq!([answered, answered.lines().last().unwrap()].map(fate), [DECLINED, "failed: status 500"]);

    let timed =
        |error| fate(&format!("time=2026-03-14T10:00:00.031Z msg=charge duration=21ms {error} request_id=a1\n"));
    assert_eq!(timed("err=\"card declined\""), DECLINED);
    assert_eq!(["err=<nil>", "error=0.03", "error=\"\"", "errors=none"].map(timed), [""; 4]);
}

#[test]
fn a_table_of_spans_has_a_status_or_an_error() {
    let table = |[titles, cells]: [&str; 2]| {
        fate(&format!("TraceId,SpanId,ParentSpanId,SpanName,start_ms,end_ms,{titles}\nt,a,,charge,0,9,{cells}\n"))
    };
    assert_eq!(
        [["StatusCode,StatusMessage", "STATUS_CODE_ERROR,card declined"], ["error", "card declined"]].map(table),
        [DECLINED; 2]
    );
    assert_eq!([["error", "true"], ["status", "Error"]].map(table), ["failed"; 2]);
    assert_eq!([["error", "false"], ["error", ""], ["status,status_message", "201,Created"]].map(table), [""; 3]);
    assert_eq!(["503", "503.0", "200.0"].map(|code| table(["status", code]).is_empty()), [false, false, true]);
}
