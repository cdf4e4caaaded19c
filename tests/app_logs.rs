//! An application's log lines.

#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::*;

const WORDS: [&str; 2] = ["enter", "exit"];

#[test]
fn logger_layouts() {
    let layouts = [
        "2026-12-01T10:00:00.MILLISZ DEBUG WORD NAME",
        "2026-12-01 10:00:00,MILLIS - app - DEBUG - WORD NAME",
        "2026-12-01 10:00:00.MILLIS [main] DEBUG com.example.App - WORD NAME",
        "2026-12-01 10:00:00.MILLIS|DEBUG|WORD|NAME",
        "2026/12/01 10:00:00.MILLIS000 main.go:1ROW: WORD NAME",
        "Dec  1 10:00:00.MILLIS host app[12]: WORD NAME",
        "I1201 10:00:00.MILLIS000 123 a.cc:1ROW] WORD NAME",
        "time=2026-12-01T10:00:00.MILLIS+01:00 level=DEBUG msg=WORD fn=NAME",
        "time=\"2026-12-01T10:00:00.MILLISZ\" level=debug msg=\"WORD NAME\"",
        "\x1b[2m10:00:00.MILLIS\x1b[0m \x1b[34mDEBUG\x1b[0m WORD NAME",
        "[TIME ms] WORD NAME",
        "WORD NAME at 10:00:00.MILLIS",
        "NAME WORD at 10:00:00.MILLIS",
    ];
    for layout in layouts {
        assert_reads(lines(layout, WORDS), IN_MS);
    }
}

#[test]
fn messages() {
    let messages = "WORD NAME()|WORD NAME(x=ROW)|WORD 'NAME'|WORD [NAME]|WORD NAME...|WORD NAME, args=ROW|WORD:NAME|\
                    WORD(NAME)|WORD: NAME took TIMEms|NAME: WORD|[NAME] WORD|--> WORD NAME|WORD function NAME";
    for message in messages.split('|') {
        assert_reads(lines(&format!("10:00:00.MILLIS INFO {message}"), WORDS), IN_MS);
    }
    for words in [["Calling", "Returned from"], ["Start of", "End of"], ["Starting", "Done"], ["→", "←"], [">", "<"]]
    {
        assert_reads(lines("10:00:00.MILLIS INFO WORD NAME", words), IN_MS);
    }
    let log =
        "10:00:00.000 enter main\n10:00:00.020 enter parse(x=1)\n10:00:00.050 exit parse -> 3\n10:00:00.100 exit main";
    assert_reads(log, IN_MS);
}

fn with_noise(noise: &str) -> String {
    lines("10:00:00.MILLIS DEBUG WORD NAME", WORDS).replace("10:00:00.050", &format!("{noise}\n10:00:00.050"))
}

#[test]
fn other_lines_may_hold_event_words() {
    for noise in ["WARN call failed", "INFO size > 10", "INFO exit code 0", "DEBUG will exit soon", "INFO Starting up"]
    {
        assert_reads(with_noise(&format!("10:00:00.030 {noise}")), &format!("{IN_MS} +skipped"));
    }
    let server = with_noise("10:00:00.030 INFO Starting server\n10:00:00.040 INFO Stopped server");
    assert_reads(server, &format!("{IN_MS} +skipped"));
    let stated = by_pattern(with_noise("10:00:00.030 INFO finished loading"), "{time} {_} {event} {name}");
    assert_eq!(gist(&stated), format!("{IN_MS} +skipped"));
}

#[test]
fn a_stray_event_is_still_a_fault() {
    assert_reads(with_noise("10:00:00.030 DEBUG exit load"), "end-without-start@3:1");
    assert_reads("10:00:00.000 INFO enter main\n10:00:00.020 INFO enter parse\n", "unclosed-call@1:1");
}

#[test]
fn threads_are_found() {
    let layouts = [
        ("10:00:00.MILLIS [@] DEBUG WORD NAME", ["main", "worker"]),
        ("10:00:00.MILLIS DEBUG [@] WORD NAME", ["main", "nio-8080-exec-1"]),
        ("10:00:00,MILLIS - @ - DEBUG - WORD NAME", ["MainThread", "Thread-1"]),
        ("12-01 10:00:00.MILLIS  123  @ D Tag: WORD NAME", ["123", "456"]),
        ("10:00:00.MILLIS WORD NAME thread=@", ["1", "2"]),
        ("10:00:00.MILLIS WORD NAME [@]", ["t1", "t2"]),
        ("[@] 10:00:00.MILLIS WORD NAME", ["1", "2"]),
        ("10:00:00.MILLIS <@> WORD NAME", ["1", "2"]),
        ("10:00:00.MILLIS @ WORD NAME", ["0x7f1a", "0x7f2b"]),
    ];
    // These nest by chance even on one stack, where they would give other figures.
    let events =
        [(0, "main", 0, 0), (1, "parse", 0, 10), (0, "parse", 0, 20), (0, "parse", 1, 50), (1, "parse", 1, 60)];
    for (layout, threads) in layouts {
        let line = |(thread, name, word, time): (usize, _, usize, _)| {
            line(&layout.replace('@', threads[thread]), 0, name, WORDS[word], time)
        };
        let log: String = events.into_iter().chain([(0, "main", 1, 100)]).map(line).collect();
        assert_reads(log, "main=70000000 parse=80000000");
    }
}

#[test]
fn a_second_thread_may_begin_late() {
    let early = "10:00:00 [main] enter a\n10:00:00 [main] exit a\n".repeat(400);
    let late = "10:00:01 [main] enter a\n10:00:02 [io] enter b\n10:00:03 [io] exit b\n10:00:04 [main] exit a\n";
    assert_reads(early + late, "a=3000000000 b=1000000000");
}

#[test]
fn modules_and_source_lines_are_no_threads() {
    for (outer, inner) in [("[app]", "[utf8]"), ("app.py:10", "app.py:22")] {
        let log = lines("10:00:00.MILLIS <NAME> WORD NAME", WORDS);
        assert_reads(log.replace("<main>", outer).replace("<parse>", inner), IN_MS);
    }
}

#[test]
fn days_go_by() {
    for (start, end, seconds) in [
        ("23:59:59", "00:00:01", 2_u64),
        ("Dec 31 23:59:59", "Jan  1 00:00:01", 2),
        ("Dec  1 10:00:00", "Dec  2 10:00:01", 86_401),
        ("12-01 10:00:00", "12-03 10:00:00", 172_800),
    ] {
        assert_reads(format!("{start} I enter a\n{end} I exit a\n"), &format!("a={seconds}000000000"));
    }
}

#[test]
fn minutes_and_seconds_are_not_read_as_a_number() {
    assert!(!read(lines("00:00.MILLIS WORD NAME", WORDS)).ok);
}

#[test]
fn the_pattern_that_is_shown_reads_the_same() {
    let log = with_noise("10:00:00.030 WARN call failed");
    let report = read(&log);
    assert_eq!(by_pattern(&log, report.pattern.as_deref().unwrap()), report);
}

#[test]
fn a_bad_pattern_is_explained() {
    for (pattern, words) in [("{time} {name}", "needs"), ("{time} {level} {event} {name}", "{level}")] {
        let report = by_pattern(with_noise(""), pattern);
        assert!(!report.ok && report.diagnostics[0].message.contains(words), "{:?}", report.diagnostics);
    }
}

#[test]
fn a_depth_in_brackets_is_no_thread() {
    let events = ["[0] enter a", "[1] enter b", "[1] exit b", "[1] enter c", "[1] exit c", "[0] exit a"];
    let log: String = events.iter().zip(10..).map(|(event, second)| format!("10:00:{second} {event}\n")).collect();
    let report = read(log);
    assert_eq!((report.tracks.len(), report.functions[0].exclusive.as_i64()), (1, Some(3_000_000_000)));
}
