//! Folded stacks.

use crate::common::*;
use exclusive_time::{Ends, Format};

#[test]
fn stacks_are_laid_end_to_end() {
    let report = read("main;parse 3\nmain;parse;main 2\n 4\nmain 1\n");
    assert_eq!(gist(&report), "main=3 parse=3");
    assert_eq!((report.format, report.ends), (Format::Folded, Ends::Instant));
    let (main, track) = (&report.functions[0], &report.tracks[0]);
    assert_eq!((main.total.as_i64(), main.calls, track.idle.as_i64()), (Some(6), None, Some(4)));
}

#[test]
fn as_tools_write_them() {
    for (text, expected) in [
        ("run;step 1 30\nrun;step 2 60\nrun 10", "run=10 step 1=30 step 2=60"),
        ("a;b 0.25\r\n\r\na\t1e1\r\n", "a=10 b=0.25"),
        ("# perf\n[unknown];f(int, char) 2\n", "[unknown]=0 f(int, char)=2 +skipped"),
        ("main;start;x 1\nmain;end;x 2\n", "end=0 main=0 start=0 x=3"),
        ("0 3\n0;1 4\n", "[3,4]"),
    ] {
        assert_reads(text, expected);
    }
    assert_eq!(gist(&read_with("a;b 1\na 2", |options| options.ends = Some(Ends::Inclusive))), "a=2 b=1");
}

#[test]
fn a_list_with_no_stacks_is_read_only_when_asked() {
    let list = "green apples 4\nmilk 1\n";
    let refusal = read(list).diagnostics.remove(0);
    assert_eq!(refusal.code, "unknown-format");
    assert_eq!(gist(&by_pattern(list, refusal.choices[0].pattern.as_deref().unwrap())), "green apples=4 milk=1");
}

#[test]
fn a_line_with_no_weight_is_an_error() {
    for line in ["a;c", "a;c -1", "a;c x"] {
        assert_reads(format!("a;b 1\n{line}\na 2\n"), "bad-event@2:1");
    }
}

#[test]
fn two_weights_on_every_line_are_refused() {
    let report = read("a 1 2\na;b 5 7\n");
    assert_eq!(gist(&report), "unknown-format@1:1");
    assert!(report.diagnostics[0].message.contains("differential"));
    assert_reads("run;step 1\u{2060} 30\nrun;step 2\u{2060} 60\n", "run=0 step 1=30 step 2=60");
}

#[test]
fn other_text_may_end_in_numbers_too() {
    assert_reads("0: start: 0;1: start: 2\n1: end: 5;0: end: 6", "[3,4]");
    assert_reads("a; start; 0\na; end; 6", "a=7");
    for text in ["We meet in room 4", "10:00:00 INFO rows 12\n10:00:01 INFO rows 14"] {
        assert_reads(text, "unknown-format@1:1");
    }
}
