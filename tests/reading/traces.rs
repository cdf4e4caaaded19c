//! Chrome and speedscope files, with the oddities of real producers.

use crate::common::*;

/// Chrome events from shorthand: `B a 0`, `E - 5` (no name), `X a 0 5`, each with any more members after it.
fn events(shorthand: &str) -> String {
    let event = |event: &str| {
        let mut words = event.split(' ');
        let [phase, name, ts] = [(); 3].map(|()| words.next().unwrap());
        let name = if name == "-" { String::new() } else { format!(r#","name":"{}""#, name.replace('~', " ")) };
        let rest: String =
            words.map(|word| format!(",{}{word}", if word.contains(':') { "" } else { "\"dur\":" })).collect();
        format!(r#"{{"ph":"{phase}"{name},"ts":{ts}{rest}}}"#)
    };
    shorthand.split("; ").map(event).collect::<Vec<_>>().join(",\n")
}

fn chrome(shorthand: &str) -> String {
    format!("[{}]", events(shorthand))
}

#[test]
fn chrome_wrappers() {
    let wrappers =
        ["[%", "[%,", "[%,]", "[,%]", "[%,{}]", "%\n", r#"{"displayTimeUnit":"ns","traceEvents":[%],"a":{}}"#];
    for wrapper in wrappers {
        assert_reads(wrapper.replace('%', &events("X a 0 4")), "a=4000");
    }
    assert_reads(format!(r#"{{"traceEvents":[{},{{"ph":"X","na"#, events("X a 0 4")), "a=4000 +truncated");
}

#[test]
fn chrome_events() {
    let cases = [
        ("X a 1e3 2.5E+1", "a=25000"),
        (r#"X a "1" "2""#, "a=2000"),
        ("X a 0.0004 0.0004", "a=1"),
        ("B a 1700000000000000.001; E a 1700000000000000.101", "a=100"),
        ("E a 9; B b 2; E b 5; B a 0", "a=6000 b=3000"),
        ("B a 0; B b 0; E a 3; E b 3", "a=0 b=3000"),
        ("B a 0; B b 1; E - 2; E - 4", "a=3000 b=1000"),
        ("B a 0; E linux:schedule 2; E a 4", "a=4000 +end-without-start"),
        ("B a 0 0; X b 1 2; E a 4", "a=2000 b=2000"),
        ("X b 0 2; X a 0 4; X z 1 0", "a=2000 b=2000 z=0"),
        ("X a 0 5; X b 0 5", "a=0 b=5000"),
        ("X b 1 5; X a 1 5; X top 0 9", "a=0 b=5000 top=4000"),
        (r#"X a 0 "tdur":3"#, "a=3000 +bad-event"),
        (r#"X a 1; X b 2 3; X c 0 9 "tid":2"#, "a=5000 b=3000 c=9000 +unclosed-call"),
        (r"X torch\nn\modules.py 0 1; X a\\b\tc 1 1", "a\\b\tc=1000 torch\\nn\\modules.py=1000"),
        ("X a 0 5; X b 3 2.001", "a=3000 b=2000 +overlap"),
        ("X a 0 5; X b 1 -1", "a=5000 +bad-event"),
        ("B a 0; X b 2 3", "a=2000 b=3000 +unclosed-call"),
        (r#"X a 0 4 "pid":1; X b 1 2 "pid":1 "tid":0"#, "a=4000 b=2000"),
        (r#"X a 0 4 "pid":1; X b 1 2 "pid":1 "tid":"1""#, "a=2000 b=2000"),
        ("X a 0 4; b x 1; e x 2; i x 2; C x 3", "a=4000 +skipped"),
        (r#"X \u00e9\ud83d\ude00 0 2 "args":{"name":"no","ts":9,"x":[{"ph":"E"},"}]\""]}"#, "é😀=2000"),
        (r#"X a 0 4 "tid":1; X Total~a 0 4 "tid":2"#, "a=4000 +skipped"),
        ("X Total~run 0 4", "Total run=4000"),
    ];
    for (shorthand, expected) in cases {
        assert_reads(chrome(shorthand), expected);
    }
}

#[test]
fn chrome_threads_are_named_even_afterwards() {
    let report = read(chrome(r#"X a 0 4 "tid":1; X a 0 4 "tid":2; M thread_name 0 "tid":2 "args":{"name":"io"}"#));
    assert_eq!(report.tracks.iter().map(|track| &track.name).collect::<Vec<_>>(), ["Thread 1", "io"]);
}

#[test]
fn a_threads_name_belongs_to_its_process_and_its_sort_index_to_the_tracks() {
    let tracks = |shorthand| read(chrome(shorthand)).tracks.into_iter().map(|track| track.name).collect::<Vec<_>>();
    let named =
        r#"X a 0 1 "pid":1 "tid":2; X a 0 1 "pid":2 "tid":2; M thread_name 0 "pid":2 "tid":2 "args":{"name":"io"}"#;
    assert_eq!(tracks(named), ["Process 1 / Thread 2", "Process 2 / io"]);
    let sorted = r#"X a 0 1 "tid":1; X a 0 1 "tid":2; M thread_sort_index 0 "tid":2 "args":{"sort_index":-1}"#;
    assert_eq!(tracks(sorted), ["Thread 2", "Thread 1"]);
}

#[test]
fn what_is_not_read_gets_a_note() {
    for (section, note) in [
        (r#""systemTraceEvents":"a-1 [0] 1.0: sched""#, "1 \"systemTraceEvents\" section"),
        (r#""samples":[{"sf":1,"ts":0},{"sf":1,"ts":1}],"stackFrames":{"1":{"name":"f"}}"#, "2 samples"),
    ] {
        let report = read(format!(r#"{{{section},"traceEvents":[{}]}}"#, events("X a 0 4")));
        assert!(report.ok && report.diagnostics[0].message.contains(note), "{:?}", report.diagnostics);
    }
    assert_reads(format!(r#"{{"systemTraceEvents":"","samples":[],"traceEvents":[{}]}}"#, events("X a 0 4")), "a=4000");
}

#[test]
fn a_fault_names_its_event() {
    let report = read_with(chrome("i x 0; X a 0 4; E b 5"), |options| options.repair = Some(false));
    assert_eq!((gist(&report).as_str(), report.diagnostics[0].event), ("end-without-start@3:1", Some(2)));
}

#[test]
fn a_file_with_no_calls_says_what_it_held() {
    assert!(read(chrome("C x 0; C x 1")).diagnostics[0].message.contains("2 counter events"));
}

const FRAMES: &str =
    r#""shared":{"frames":[{"name":"a","file":null},{"name":"m","file":"x.py","line":1},{"name":"m"}]}"#;

#[test]
fn speedscope_evented_with_frames_and_unit_last() {
    let events = [("O", 0, 0.0), ("O", 1, 0.5), ("C", 1, 1.0), ("O", 2, 1.0), ("C", 2, 3.0), ("C", 0, 4.0)]
        .map(|(kind, frame, at)| format!(r#"{{"type":"{kind}","frame":{frame},"at":{at}}}"#));
    let report =
        read(format!(r#"{{"profiles":[{{"events":[{}],"unit":"microseconds"}}],{FRAMES}}}"#, events.join(",")));
    assert_eq!(gist(&report), "a=1500 m=2000 m=500");
    assert_eq!((report.functions[1].file.as_deref(), report.functions[1].line), (Some("x.py"), Some(1)));
}

#[test]
fn speedscope_may_open_a_frame_before_it_closes_the_last() {
    let file = |events: &str| {
        let event =
            |event: &str| format!(r#"{{"type":"{}","frame":{},"at":{}}}"#, &event[..1], &event[1..2], &event[3..]);
        let events: Vec<String> = events.split(' ').map(event).collect();
        format!(r#"{{{FRAMES},"profiles":[{{"unit":"none","events":[{}]}}]}}"#, events.join(","))
    };
    assert_reads(file("O0@0 O1@1 O2@4 C1@4 C2@9 C0@10"), "a=2 m=3 m=5");
    assert_reads(file("O0@0 O1@4 C1@4 C0@10"), "a=10 m=0");
}

#[test]
fn speedscope_sampled() {
    let file = |profiles: &str| format!(r#"{{{FRAMES},"profiles":[{profiles}]}}"#);
    let bytes = r#"{"unit":"bytes","samples":[[0],[0,1.0],[],[0]],"weights":[1,2,4,8]}"#;
    let report = read(file(bytes));
    assert_eq!(gist(&report), "a=9 m=2");
    assert_eq!((report.functions[0].calls, report.tracks[0].idle.as_i64()), (None, Some(4)));
    assert_reads(file(&format!(r#"{bytes},{{"unit":"seconds","samples":[[0]],"weights":[1]}}"#)), "a=9 m=2 +skipped");
    assert_reads(file(r#"{"unit":"none","samples":[[0],[0,7]],"weights":[1,2]}"#), "a=3 +bad-event");
}
