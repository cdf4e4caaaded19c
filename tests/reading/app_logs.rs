//! An application's log lines.

use crate::common::*;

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
    assert_reads(server, "main=70000000 parse=20000000 server=10000000");
    let stated = by_pattern(with_noise("10:00:00.030 INFO finished loading"), "{time} {_} {event} {name}");
    assert_eq!(gist(&stated), format!("{IN_MS} +skipped"));
}

#[test]
fn a_stray_event_is_still_a_fault() {
    assert_reads(with_noise("10:00:00.030 DEBUG exit load"), "end-without-start@3:1");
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
        ("[@] 10:00:00.MILLIS WORD NAME", ["4121", "4122"]),
        ("10:00:00.MILLIS <@> WORD NAME", ["4121", "4122"]),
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
    assert_reads(early + late, "a=3000000000 b=1000000000 +ambiguous");
}

#[test]
fn modules_and_source_lines_are_no_threads() {
    for (outer, inner) in
        [("[shop.app]", "[shop.utf8]"), ("app.py:10", "app.py:22"), ("[INFO]", "[WARN]"), ("main", "parse")]
    {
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

/// A call of `a` from one timestamp to another, in seconds, and any question.
fn lasts(start: &str, end: &str) -> String {
    gist(&read(format!("{start} INFO enter a\n{end} INFO exit a\n"))).replace("000000000", "")
}

#[test]
fn a_timestamp_is_read_whole() {
    for (start, end, expected) in [
        ("20260314-095959", "20260314-100001", "a=2"),
        ("20260314095959", "20260314100001", "a=2"),
        ("20261201T100059.5Z", "20261201T110101.5+0100", "a=2"),
        ("I1201 10:00:00.000000 7 a.cc:1]", "W1202 11:00:00.000000 7 a.cc:2]", "a=90000"),
        ("Feb 28 10:00:00", "Mar  1 11:00:00", "a=90000"),
        ("Feb 29 10:00:00", "Mar  1 11:00:00", "a=90000"),
        ("Sat Dec 26 10:00:00 UTC 2026", "Sun Dec 27 11:00:00 UTC 2026", "a=90000"),
        ("[26/Dec/2026:10:00:00 +0000]", "[27/Dec/2026:11:00:00 +0000]", "a=90000"),
        ("[2026-03-14] [10:00:00]", "[2026-03-15] [11:00:00]", "a=90000"),
        ("2026年3月14日 10:00:00", "2026年3月15日 11:00:00", "a=90000"),
        ("3/14/2026 11:59:59 AM", "3/14/2026 12:00:01 PM", "a=2"),
        ("2026-03-29 01:59:59 CET", "2026-03-29 03:00:01 CEST", "a=2"),
        ("12/03/2026 10:00:00", "13/03/2026 11:00:00", "a=90000"),
        ("01/02/2026 10:00:00", "01/02/2026 10:00:02", "a=2"),
        ("01/02/2026 10:00:00", "02/02/2026 11:00:00", "a=90000 +ambiguous"),
        ("26/12/01 10:00:00", "26/12/02 11:00:00", "a=90000"),
        ("2026-02-28 10:00:00", "2026-02-31 10:00:00", "bad-event@2:1"),
    ] {
        assert_eq!(lasts(start, end), expected, "{start}");
    }
}

#[test]
fn the_order_of_dates_is_a_choice() {
    let log = "01/02/2026 10:00:00 enter a\n02/02/2026 10:00:00 exit a\n";
    let question = read(log).diagnostics.remove(0);
    let days = question.choices.iter().map(|choice| gist(&by_pattern(log, choice.pattern.as_deref().unwrap())));
    assert_eq!(Vec::from_iter(days), [1, 31].map(|days: u64| format!("a={}", days * 86_400_000_000_000)));
    assert!(
        question.message.starts_with("Are these dates 2026-02-01 and 2026-02-02? With the month first"),
        "{question}"
    );
}

#[test]
fn the_time_is_not_just_the_first_number() {
    for layout in
        ["4121 TIMEms WORD NAME", "ROW WORD NAME TIMEms", "app.py:1ROW WORD NAME TIMEms", "10:00:00 t=TIMEms WORD NAME"]
    {
        assert_reads(lines(layout, WORDS), IN_MS);
    }
    assert_reads("10 enter a 100.5\n25 enter b 103.5\n31 exit b 110.5\n40 exit a 150.5\n", "a=43 b=7 +ambiguous");
}

#[test]
fn a_name_is_what_its_start_and_its_end_share() {
    for (start, end, name) in [
        ("start GET /users", "end GET /users 200", "GET /users"),
        ("start GET /users", "end GET /users in 1000ms", "GET /users"),
        ("Starting load page", "Finished load page (1000 ms)", "load page"),
        ("enter step 1", "exit step 1: ok", "step 1"),
        ("enter f(int, char)", "exit f(int, char)", "f(int, char)"),
        ("enter fib(3)", "exit fib(2)", "fib"),
        ("enter load with 1", "exit load with 2", "load"),
        ("enter save a.txt", "exit save", "save"),
        ("load page start", "load page end", "load page"),
        ("enter main", "exit", "main"),
    ] {
        assert_reads(format!("10:00:00 INFO {start}\n10:00:01 INFO {end}\n"), &format!("{name}=1000000000"));
    }
    assert!(!read("10:00:00 start GET /users\n10:00:01 end GET /orders\n").ok);
}

#[test]
fn a_line_means_the_same_wherever_it_stands() {
    let calls = "10:00:00.000 DEBUG enter poll\n10:00:00.000 DEBUG exit poll\n".repeat(2000);
    let others = ["INFO upload done in 5 ms", "INFO will start soon", "INFO config start: 0", "GET key=job:start:17"];
    for other in others.map(|other| format!("10:00:00.000 {other}\n")) {
        for log in [format!("{other}{calls}"), format!("{calls}{other}")] {
            assert_eq!(gist(&read(log)), "poll=0 +skipped", "{other}");
        }
    }
}

#[test]
fn a_field_that_could_be_the_thread_is_asked_about() {
    let log = "10:00:00.000 [ui] begin paint\n10:00:00.005 [bg] begin sync\n10:00:00.025 [bg] end sync\n10:00:00.040 [ui] end paint\n";
    let question = read(log).diagnostics.remove(0);
    assert_eq!(question.message, r#"Are "ui" and "bg" threads? If so, paint ran for 40 ms, not 20 ms."#);
    let readings = question.choices.iter().map(|choice| gist(&by_pattern(log, choice.pattern.as_deref().unwrap())));
    assert_eq!(Vec::from_iter(readings), ["paint=20000000 sync=20000000", "paint=40000000 sync=20000000"]);
    assert_reads(
        "10:00:00 [ui] begin a\n10:00:01 [ui] end a\n10:00:02 [bg] begin b\n10:00:02 [bg] end b\n",
        "a=1000000000 b=0",
    );
}

#[test]
fn a_fault_that_threads_would_explain_says_so() {
    let log = "10:00:00 [ui] begin a\n10:00:01 [bg] begin b\n10:00:02 [ui] end a\n10:00:03 [bg] end b\n";
    let error = by_pattern(log, "{time} {_} {event} {name}").diagnostics.remove(0);
    assert!(error.message.ends_with(r#"The calls would nest if "ui" and "bg" were threads."#), "{error}");
    assert_eq!(by_pattern(log, error.choices[0].pattern.as_deref().unwrap()).functions, read(log).functions);
}

#[test]
fn any_words_may_be_the_event_words() {
    let log = lines("10:00:00.MILLIS pool WORD conn NAME", ["get", "release"]);
    for words in ["get|release", "open,get|release,close", "GET|end,release"] {
        assert_eq!(gist(&by_pattern(&log, &format!("{{time}} pool {{event:{words}}} conn {{name}}"))), IN_MS);
    }
    for (words, list) in [(["+", "-"], "+|-"), (["going in", "going out"], "going in|going out"), (WORDS, "exit|enter")]
    {
        let log = lines("10:00:00.MILLIS WORD NAME", words);
        assert_eq!(gist(&by_pattern(log, &format!("{{time}} {{event:{list}}} {{name}}"))), IN_MS);
    }
}

#[test]
fn nested_fields_can_be_named() {
    let log = lines(r#"{"at":{"ms":TIME},"what":{"verb":"WORD","who":"NAME"},"name":"app"}"#, WORDS);
    assert_eq!(gist(&by_pattern(log, "{time:ms=at.ms},{event=what.verb},{name=what.who}")), IN_MS);
}

#[test]
fn a_bare_word_that_may_be_a_thread_is_asked_about() {
    let log = "10:00:00.000 ui load enter\n10:00:00.020 net parse enter\n\
        10:00:00.050 net parse exit\n10:00:00.100 ui load exit\n";
    let report = read(log);
    assert_eq!(gist(&report), "net parse=30000000 ui load=70000000 +ambiguous");
    let threads = report.diagnostics[0].choices[1].pattern.as_deref().unwrap();
    assert_eq!(gist(&by_pattern(log, threads)), "load=100000000 parse=30000000");
}

#[test]
fn a_number_that_ends_a_name_is_no_span() {
    let log = lines("2026-03-14T10:00:00.MILLISZ INFO shop.App: NAME: WORD", ["enter", "exit"]);
    assert_reads(log.replace("main", "step 1").replace("parse", "step 2"), "step 1=70000000 step 2=30000000");
}

#[test]
fn a_thread_may_be_called_b_or_e() {
    for (one, other) in [("a", "b"), ("b", "a"), ("B", "E"), ("e", "b")] {
        let log = format!(
            "10:00:00.000 {one} enter x\n10:00:00.010 {other} enter y\n\
            10:00:00.020 {one} exit x\n10:00:00.050 {other} exit y\n"
        );
        assert_eq!(gist(&read(&log)), "x=20000000 y=40000000", "{log}");
    }
}
