//! Tables: a row an event, a row a call, and JSON rows.

#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::*;

const WORDS: [&str; 2] = ["start", "end"];

#[test]
fn headers_and_delimiters() {
    let tables = [
        ("name,event,time_ms", "NAME,WORD,TIME"),
        ("Run 7,,\n,,\nTime (ms),Type,Function Name", "TIME,WORD,NAME"),
        ("fn\tkind\ttimeMs", "NAME\tWORD\tTIME"),
        ("sep=;\nname;event;timems", "NAME;WORD;TIME,0"),
        ("name,event,time\n,,ms", "\"NAME\", \"WORD\", \"TIME\""),
        ("id,name,event,wall_time_ms,note", "ROW,NAME,WORD,TIME,x"),
        ("name,event,time,unit", "NAME,WORD,TIME,ms"),
        ("| name | event | ms |\n|---|---|---|", "| NAME | WORD | TIME |"),
        ("name event time (ms)", "NAME   WORD TIME"),
        ("   name  event  time_ms", "ROW  NAME  WORD  TIME"),
        ("Funktion,Ereignis,Zeit (ms)", "NAME,WORD,TIME"),
        ("", r#"{"time_ms":TIME,"event":"WORD","name":"NAME"}"#),
        ("", r#"{"ts":"2026-12-01T10:00:00.MILLISZ","name":"app","msg":"WORD NAME"}"#),
    ];
    for (header, layout) in tables {
        assert_reads(format!("{header}\n{}", lines(layout, WORDS)), IN_MS);
    }
    for layout in ["NAME,WORD,TIME", "TIME WORD NAME", "WORD\tNAME\tTIME"] {
        assert_reads(lines(layout, WORDS), "main=70 parse=31");
    }
    assert_reads(format!("a,b,c\n{}", lines("NAME,WORD,TIME", WORDS)), "main=70 parse=31");
    assert_reads("0 start 0\n1 start 2\n1 end 5\n0 end 6\n", "[3,4]");
    assert_reads("2 2\n0 start 0\n0 end 6\n", "[7,0]");
}

#[test]
fn event_words() {
    for words in [["B", "E"], ["Enter", "Exit"], ["call", "ret"], ["open", "close"], ["push", "pop"]] {
        assert_reads(format!("name,event,time_ms\n{}", lines("NAME,WORD,TIME", words)), IN_MS);
    }
}

#[test]
fn a_row_a_call() {
    assert_reads("Task,Start Time (ms),End Time (ms)\nparse,20,50\nmain,0,100\n", IN_MS);
    assert_reads("name,entry_time_ms,exit_time_ms\nmain,0,100\nparse,20,50\n", IN_MS);
    assert_reads("name,start_s,duration_ms\nmain,0,100\nparse,0.02,30\n", IN_MS);
    assert_reads("name,end_ms,duration_ms\nparse,50,30\nmain,100,100\n", IN_MS);
    assert_reads("name,start,duration_ms\nmain,2026-12-01 10:00:00,100\nparse,2026-12-01 10:00:00.02,30\n", IN_MS);
    assert_reads("name,start,duration\nmain,0,100\nparse,20,30\n", "main=70 parse=30");
}

#[test]
fn functions_may_be_named_like_event_words_or_totals() {
    assert_reads("name,start_ns,end_ns\na,0,5\nb,5,10\n", "a=5 b=5");
    assert_reads("id,name,start_ns,end_ns\n1,start,0,9\n2,end,2,5\n", "end=3 start=6");
    assert_reads("function,event,time\nb,start,0\ne,start,2\ne,end,5\nb,end,6\n", "b=3 e=4");
    assert_reads("name,start_ns,end_ns\nmain,0,100\nsum,20,100\n", "main=20 sum=80");
    for totals in ["Total,,130", "Total,20,130"] {
        assert_reads(format!("name,start,duration\nmain,0,100\nparse,20,30\n{totals}"), "main=70 parse=30 +skipped");
    }
}

#[test]
fn clock_times_in_any_order() {
    let hours = |hours: u64| hours * 3_600_000_000_000;
    assert_reads("name,start,end\nparse,00:00:00.010,00:00:00.040\nmain,23:59:59.960,00:00:00.060\n", IN_MS);
    assert_reads("name,start,end\nmain,23:59:59.960,00:00:00.060\nparse,23:59:59.980,00:00:00.010\n", IN_MS);
    assert_reads(
        "name,start,end\na,08:00:00,22:00:00\nb,08:00:00,09:00:00",
        &format!("a={} b={}", hours(13), hours(1)),
    );
    assert_reads("date,name,start,end\n2026-12-01,a,23:00:00,01:00:00", &format!("a={}", hours(2)));
    assert_reads("name,start,end\na,2028-02-28 08:00,2028-03-01 8:00 AM", &format!("a={}", hours(48)));
    assert_reads("name,start,end\na,2026-12-01T10:00:00+02:00,2026-12-01T10:00:00Z", &format!("a={}", hours(2)));
}

#[test]
fn threads() {
    let table = "pid,tid,name,start_ns,end_ns\n1,1,main,0,100\n1,2,parse,10,60\n1,1,parse,20,50\n";
    assert_reads(table, "main=70 parse=80");
    let rows = "{\"name\":\"a\",\"start_ns\":0,\"end_ns\":9}\n{\"name\":\"b\",\"start_ns\":2,\"end_ns\":5,\"tid\":7}";
    assert_reads(rows, "a=9 b=3");
}

#[test]
fn what_is_ambiguous_is_refused_until_a_pattern_settles_it() {
    let cases = [
        ("main,10,100\n", "end or a duration", "{name},{start},{duration}", "main=100"),
        ("name\tstart\tend\na\t0\t1,500\n", "\"1,500\"", "{name},{start},{end:0,5}", "a=1.5"),
        ("name;start;end\na;0;1.500\n", "\"1.500\"", "{name},{start},{end:ns:0,5}", "a=1500"),
        ("func,method,start,end\na,b,0,1\n", "\"func\" or \"method\"", "{_},{name},{start},{end}", "b=2"),
        ("thread,event,time\n1,start,0\n1,end,1\n", "not clear", "{name},{event},{time}", "[0,2]"),
    ];
    for (table, cause, pattern, settled) in cases {
        let report = read(table);
        assert!(!report.ok && report.diagnostics[0].message.contains(cause), "{:?}", report.diagnostics);
        assert_eq!(gist(&by_pattern(table, pattern)), settled);
    }
    assert_reads("name,start,end\na,01/02/2026 10:00:00,02/02/2026 10:00:00\n", "bad-event@2:1");
}

#[test]
fn a_bad_row_is_an_error() {
    for row in ["b,strat,2", "b,exti,2", "b,,2", "b,start,", "b,start,n/a", ",start,2", "b,start,2,5"] {
        assert_reads(format!("name,event,time\na,start,0\n{row}\na,end,6\n"), "bad-event@3:1");
    }
    assert_reads("a,start,x\nb,start,2\nb,end,5\na,end,6\n", "bad-event@1:1");
}

#[test]
fn a_broken_json_line_spares_the_next() {
    let row = |name: &str, start: u32| format!(r#"{{"name":"{name}","start":{start},"duration":1"#);
    assert_eq!(
        gist(&repaired(format!("{}}}\n{}\n{}}}\n", row("a", 0), row("b", 1), row("c", 2)))),
        "a=1 c=1 +bad-event"
    );
}

#[test]
fn nested_calls_are_not_dropped_in_silence() {
    assert_reads(
        r#"{"name":"a","start":0,"duration":9,"children":[{"name":"b","start":1,"duration":2}]}"#,
        "a=9 +skipped",
    );
}

#[test]
fn quoted_cells() {
    let table = "name,start,duration\n\"f(a, \"\"b\"\")\",0,5\n\"two\nlines\",5,1\nc,x,1\n";
    assert_reads(table, "bad-event@5:1");
    assert_eq!(gist(&repaired(table)), "f(a, \"b\")=5 two\nlines=1 +bad-event");
}
