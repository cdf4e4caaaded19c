//! Tables: a row an event, a row a call, and JSON rows.

use crate::common::*;
use exclusive_time::{Ends, Report};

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
fn hours_and_minutes_with_no_date_are_refused_by_their_cause() {
    for rows in 1..5 {
        let table = format!("task,start,end\n{}", "backup,22:10,23:45\n".repeat(rows));
        assert!(read(table).diagnostics[0].message.contains("hours and minutes, or minutes and seconds"));
    }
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
        ("func,method,start,end\na,b,0,1\n", "\"func\" or \"method\"", "{_},{name},{start:ns},{end}", "b=1"),
        ("thread,event,time\n1,start,0\n1,end,1\n", "not clear", "{name},{event},{time}", "[0,2]"),
    ];
    for (table, cause, pattern, settled) in cases {
        let report = read(table);
        assert!(!report.ok && report.diagnostics[0].message.contains(cause), "{:?}", report.diagnostics);
        assert_eq!(gist(&by_pattern(table, pattern)), settled);
    }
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
fn calls_may_be_nested_in_their_callers() {
    assert_reads(r#"{"name":"a","start":0,"duration":9,"children":[{"name":"b","start":1,"duration":2}]}"#, "a=7 b=2");
}

#[test]
fn a_damaged_nested_call_costs_only_itself_and_its_later_siblings() {
    let tree = r#"{"name":"a","start":0,"duration":9,"children":[{"name":"b","start":1,"duration":2},{"name" "c"}]}"#;
    assert_reads(tree, "bad-event@1:84");
    assert_eq!(gist(&repaired(tree)), "a=7 b=2 +bad-event");
}

#[test]
fn quoted_cells() {
    let table = "name,start,duration\n\"f(a, \"\"b\"\")\",0,5\n\"two\nlines\",5,1\nc,x,1\n";
    assert_reads(table, "bad-event@5:1");
    assert_eq!(gist(&repaired(table)), "f(a, \"b\")=5 two\nlines=1 +bad-event");
}

#[test]
fn ends_with_no_unit_are_asked_about() {
    let choices =
        |report: &Report| Vec::from_iter(report.diagnostics[0].choices.iter().map(|choice| choice.ends.unwrap()));
    let report = read("name,start,end\nmain,0,100\n");
    assert_eq!(
        (gist(&report).as_str(), choices(&report)),
        ("main=101 +ambiguous", vec![Ends::Inclusive, Ends::Instant])
    );
    assert!(report.diagnostics[0].message.contains("a call from 0 to 100, say,"));
    assert!(report.diagnostics[0].message.ends_with("main ran for 100 ticks, not 101 ticks."));
    let touching = read("name,start,end\na,0,5\nb,5,10\n");
    assert_eq!((gist(&touching).as_str(), choices(&touching)[0]), ("a=5 b=5 +ambiguous", Ends::Instant));
    assert_eq!(gist(&as_instants("name,start,end\nmain,0,100\n")), "main=100");
}

#[test]
fn an_incomplete_pattern_is_told_what_it_lacks() {
    for (pattern, lack) in [
        ("{name},{start},{_}", "{end} or {duration}"),
        ("{_},{start},{end}", "{name}"),
        ("{name},{time},{_}", "{event} or {duration}"),
        ("{name=fn},{event=kind}", "{time}"),
    ] {
        let report = by_pattern("main,0,100\n", pattern);
        assert_eq!(report.diagnostics[0].message, format!("The pattern needs {lack}."));
    }
}

#[test]
fn headers_may_run_on_or_come_again() {
    assert_reads("name,event,\"time\n(ms)\"\nmain,start,0\nmain,end,10\n", "main=10000000");
    assert_reads("name,start_ns,end_ns\na,0,10\nname,start_us,end_us\nb,1,2\n", "a=10 b=1000 +skipped");
    assert_reads("name,start_ns,end_ns\na,0,10\nname,start_ns,duration_ns\nb,20,5\n", "unknown-format@3:1");
}

#[test]
fn rows_that_sum_up_are_no_calls() {
    for row in ["Grand Total,10,15", "TOTAL,0,15", "Subtotal,,15", "Average,5,7.5", "Sum:,10,15"] {
        assert_reads(format!("name,start,duration\nload,0,10\nparse,10,5\n{row}\n"), "load=10 parse=5 +skipped");
    }
    assert_reads("name,start_ns,end_ns\nload,0,10\nparse,10,25\nTotal,0,25\n", "load=10 parse=15 +skipped");
}

#[test]
fn rows_under_a_key() {
    let rows = r#"[{"name":"main","start":0,"end":100},{"name":"parse","start":20,"end":50}]"#;
    for wrapper in [r#"{"unit":"ms","data":%}"#, r#"{"ok":true,"result":{"items":%},"unit":"ms"}"#] {
        assert_reads(wrapper.replace('%', rows), IN_MS);
    }
    assert_reads(format!(r#"{{"unit":"ms","data":{rows},"more":{rows}}}"#), &format!("{IN_MS} +skipped"));
}

#[test]
fn lists_of_tuples() {
    for item in [r#"(ID,"WORD",TIME)"#, "[ID, 'WORD', TIME]", r#"{ID, "WORD", TIME}"#] {
        let items = [(0, "start", 0), (1, "start", 2), (1, "end", 5), (0, "end", 6)]
            .map(|(id, word, time)| line(&item.replace("ID", &id.to_string()), 0, "", word, time));
        assert_reads(format!("[{}]", items.join(",").replace('\n', "")), "[3,4]");
        assert_reads(format!("n = 3\nlogs = [\n{}]", items.join(",")), "[3,4,0]");
    }
    assert_reads(r#"{"columns":["name","start_ms","end_ms"],"data":[["main",0,100],["parse",20,50]]}"#, IN_MS);
}

#[test]
fn dates_in_columns_of_their_own() {
    let hours = format!("a={}", 25 * 3_600_000_000_000_u64);
    assert_reads("name,start date,start time,end date,end time\na,2026-03-14,10:00:00,2026-03-15,11:00:00", &hours);
    assert_reads("when,time,event,name\n3/14/26,10:00:00,start,a\n3/15/26,11:00:00,end,a\n", &hours);
    assert_reads("name,start,end\na,20260314100000,20260315110000\n", &hours);
    assert_reads("date,time,event,name\nMonday,10:00:00,start,a\nTuesday,11:00:00,end,a\n", "bad-event@2:1");
}

#[test]
fn a_mark_is_as_doubtful_at_the_end_as_at_the_top() {
    let rows: String = (0..300).map(|at| format!("f;{};2\n", 4 * at)).collect();
    let table = format!("name;start_ns;duration_ns\n{rows}big;2000;1.500\n");
    let thousands = read(&table).diagnostics[0].choices[1].pattern.clone().unwrap();
    assert_eq!(gist(&read(&table)), "ambiguous@302:1");
    assert_eq!(gist(&by_pattern(&table, &thousands)), "big=1500 f=600");
}

#[test]
fn a_column_may_be_the_thread() {
    let table =
        |title: &str, [one, other]: [&str; 2]| format!("name,start_ns,end_ns,{title}\na,0,10,{one}\nb,2,6,{other}\n");
    assert_reads(table("worker_id", ["0", "1"]), "a=10 b=4");
    assert_reads(table("who", ["Thread-1", "Thread-2"]), "a=10 b=4");
    assert_reads(table("who", ["ui", "net"]), "a=6 b=4 +ambiguous");
    assert_reads(table("who", ["ui", "net"]).replace("2,6", "2,16"), "a=10 b=14");
    for (title, values) in
        [("module", ["ui", "net"]), ("x", ["INFO", "WARN"]), ("id", ["1", "2"]), ("x", ["a.py", "b.py"])]
    {
        assert_reads(table(title, values), "a=6 b=4");
    }
    assert_reads("name,method,start_ns,end_ns\n/users,GET,0,10\n/orders,GET,20,50\n", "/orders=30 /users=10");
}

#[test]
fn a_time_with_am_or_pm_needs_no_seconds() {
    assert_reads(
        "Task\tStart\tEnd\nday\t9:00 AM\t1:00 PM\nlunch\t12:00 PM\t12:30pm\n",
        "day=12600000000000 lunch=1800000000000",
    );
}
