//! `--request`, `--slow` and `--select`, as someone on call types them.

use assert_cmd::Command;

const ORDERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/page/examples/orders.txt");

fn run(arguments: &[&str], input: &str) -> (i32, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_exclusive-time")).args(arguments).write_stdin(input).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_markdown_is_fit_for_a_report() {
    let reports = [["--slow", "POST /order"], ["--select", "failed"], ["--request", "f64ddf4c"]];
    insta::assert_snapshot!(
        reports.map(|[flag, value]| run(&[ORDERS, flag, value, "--format=markdown"], "").1).join("\n-----\n\n")
    );
}

#[test]
fn the_file_can_follow_the_flag() {
    let (status, text) = run(&["--slow", ORDERS], "");
    assert!(status == 0 && text.contains("SELECT item accounts for"), "{text}");
    assert_eq!([run(&[ORDERS, "--slow"], "").1, run(&["--slow", "POST /order", ORDERS], "").1], [&*text; 2]);
}

#[test]
fn an_id_is_found_as_it_was_copied() {
    let log =
        "trace_id,span_id,parent_id,name,start,duration\n4bf92f3577b34da6,a,,get,0,5\n4bf92f99aa000000,a,,put,0,7\n";
    for id in ["4bf92f3577b34da6", "0x4BF92F3577B34DA6", "4bf92f35"] {
        assert!(run(&["--request", id], log).1.starts_with("Request 4bf92f3577b34da6: get"), "{id}");
    }
    assert_eq!(run(&["--request", "4bf92f"], log).0, 2);
}

#[test]
fn a_request_has_its_time_of_day_and_a_selection_needs_no_end() {
    let log = "2026-03-14T10:00:01.250Z INFO request_id=a1 order took 40ms\n2026-03-14T10:00:02.500Z INFO request_id=b2 order took 9ms\n";
    let (_, text) = run(&["--select", "20ms.."], log);
    assert!(text.contains("40 ms  2026-03-14 10:00:01.210  a1") && !text.contains("b2"), "{text}");
}

#[test]
fn a_wrong_option_says_what_to_do() {
    let mistakes: [(&[&str], &str); 7] = [
        (&[ORDERS, "--request", "nope"], r#"no request has the whole id "nope". Some of the longest have "2f2192d8""#),
        (&[ORDERS, "--slow", "POST /ordr"], r#"The nearest is "POST /order""#),
        (&[ORDERS, "--select", "slow"], "neither failed nor durations"),
        (&[ORDERS, "--slow", "--request", "2f2192d8"], "leave out the option request"),
        (&[ORDERS, "--slow", "--baseline", ORDERS], "of whole files"),
        (&[ORDERS, "--slow", "--format=svg", "--range=0..5ms"], "Select a range in one"),
        (&["--slow"], "this log has no requests"),
    ];
    for (arguments, words) in mistakes {
        let (status, text) = run(arguments, "0:start:0 0:end:1");
        assert!(status == 2 && text.contains(words), "{text}");
    }
}

#[test]
fn a_failures_message_stays_text() {
    let log = r#"[{"traceId":"<b>","id":"a","name":"get","timestamp":1,"duration":9,"tags":{"error":"\u001b[2J<img src=x> [a](b) @all | in /home/ann/app.py"}}]"#;
    for format in ["table", "markdown", "svg"] {
        let (_, text) = run(&["--request", "<b>", "--format", format], log);
        assert!(text.contains("img src") && !text.contains('\u{1b}') && !text.contains("/home/ann"), "{text}");
        assert!(format == "table" || !text.replace("\\<", "").contains("<img"), "{text}");
        assert!(format != "markdown" || !text.contains("](") && text.contains("`@all`"), "{text}");
    }
}
