//! Each fault: where it points, what it says, and how it is repaired.

use crate::common::*;

#[test]
fn refused_and_repaired() {
    let cases = [
        ("0:start:0\n1:start:2\n0:end:6", "mismatched-end@3:1", "[2,5] +mismatched-end"),
        ("0:start:0\n 1:end:3\n0:end:6", "end-without-start@2:2", "[7,0] +end-without-start"),
        ("0:start:0\n1:start:2\n1:end:5", "unclosed-call@1:1", "[2,4] +unclosed-call"),
        ("0:start:0\n0:end:9\n1:start:2\n1:end:4", "time-goes-backwards@3:1", "[7,3] +time-goes-backwards"),
        ("0:start:0 0:end:4 0:start:4 0:end:9", "tick-claimed-twice@1:19", "[10] +tick-claimed-twice"),
        ("0:start:0\né 1:start:2x\n0:end:6", "bad-event@2:3", "[7] +bad-event"),
        ("n = 1\n0:start:0\n1:start:2\n1:end:5\n0:end:6", "id-out-of-range@3:1", "[3,4] +id-out-of-range"),
        ("name,start_ns,end_ns\na,0,10\nb,2,11", "overlap@3:1", "a=2 b=8 +overlap"),
        ("name,start_ns,end_ns\na,0,10\nb,9,20", "overlap@3:1", "a=10 b=10 +overlap"),
        ("name,start,duration\na,0,10\nb,2,-1", "bad-event@3:1", "a=10 +bad-event"),
        ("{\"name\":\"a\",\"start\":0,\"end\":1}\n{\"name\":", "truncated@2:1", "a=2 +ambiguous +truncated"),
        (" \n", "empty-input@1:1", "empty-input@1:1"),
        ("Lunch starts at 12:30.", "unknown-format@1:1", "unknown-format@1:1"),
        ("\0\0\0\x01\x02\x03PNG\0", "unknown-format@1:1", "unknown-format@1:1"),
    ];
    for (input, refused, mended) in cases {
        assert_reads(input, refused);
        assert_eq!(gist(&repaired(input)), mended, "{input}");
    }
}

#[test]
fn a_tick_claimed_twice_gives_the_textbook_answer_and_offers_instants() {
    let log = "0:start:0 0:end:4 0:start:4 0:end:9";
    let message = &read(log).diagnostics[0].message;
    assert!(message.contains("print [11]") && message.contains("instants"), "{message}");
    assert_eq!(gist(&as_instants(log)), "[9]");
}

#[test]
fn calls_that_share_a_tick_are_offered_instants() {
    let table = "name,start,end\na,0,5\nb,5,10\n";
    let inclusive = read_with(table, |options| options.ends = Some(exclusive_time::Ends::Inclusive));
    assert!(inclusive.diagnostics[0].message.contains("instants"));
    assert_eq!(gist(&as_instants(table)), "a=5 b=5");
}

#[test]
fn a_limit_is_told_alone() {
    let report = read(r#"[{"ph":"B","name":"a","ts":0},{"ph":"E","ts":1e15},{"ph":"i"}]"#);
    assert_eq!(report.diagnostics.iter().map(|one| one.code).collect::<Vec<_>>(), ["limit"]);
}

#[test]
fn nothing_is_read_after_a_fatal_fault() {
    let profile = r#"{"samples":[[0]],"weights":[1e17],"unit":"furlongs"}"#;
    assert_reads(format!(r#"{{"profiles":[{profile}]}}"#), "unknown-format@1:48");
}

#[test]
fn the_echoes_of_an_error_are_not_told() {
    let report = read("0:start:0\n1:strat:2\n1:end:5\n0:end:6");
    assert_eq!(report.diagnostics.iter().map(|one| one.code).collect::<Vec<_>>(), ["bad-event"]);
}

#[test]
fn only_an_unfinished_last_line_of_a_recording_is_a_cut() {
    let start = "{\"exclusive-time-recording\":1,\"source\":\"pass\"}\n{\"call\":{\"name\":\"program\"}}\n1\n";
    assert_reads(format!("{start}{{\"retu"), "truncated@4:1");
    assert_reads(format!("{start}{{\"return\":null}}\n{{\"dne\":null}}\n"), "unknown-format@5:1");
}
