//! Text logs, in the forms in which people write and paste them.

use crate::common::*;
use exclusive_time::exclusive_time;

fn each(layout: &str, separator: &str) -> String {
    EVENTS.map(|event| layout.replace('%', event)).join(separator)
}

#[test]
fn the_exercise() {
    assert_eq!(exclusive_time(2, &EVENTS), Ok(vec![3, 4]));
    let recursive = ["0:start:0", "0:start:2", "0:end:5", "1:start:6", "1:end:6", "0:end:7"];
    assert_eq!(exclusive_time(3, &recursive), Ok(vec![7, 1, 0]));
    let error = exclusive_time(2, &["0:start:0", "1:end:3"]).unwrap_err();
    assert!(error.to_string().starts_with("Line 2: Function 1 ends here"), "{error}");
    assert!(exclusive_time(1, &["main:start:0", "main:end:1"]).is_err());
}

#[test]
fn list_literals() {
    let wrappers = [
        "[%]",
        "val logs = listOf(%)",
        "var logs = new List<string> { % };",
        "$logs = array(%);",
        "char *logs[4] = {%};",
        "let logs: [&str; 4] = [%];",
        "logs := []string{%}\nwant := []int{3, 4}",
        "Input: n = 2, logs = [%]\nOutput: [3,4]\nSo \"0:start:3\" opens a call.",
    ];
    for wrapper in wrappers {
        for item in ["\"%\"", "'%'", "“%”", "&quot;%&quot;", "\\\"%\\\"", "String::from(\"%\")", "%"] {
            let report = read(wrapper.replace('%', &each(item, ", ")));
            assert_eq!(gist(&report).replace(" +skipped", ""), "[3,4]", "{wrapper} {item}");
        }
    }
}

#[test]
fn separators_and_prefixes() {
    for separator in ["\n", "\r\n", "\r", " ", "\t", ",", ";", "|", " -> ", "->", "/", "、", "，", "\u{2028}", "<br>"]
    {
        assert_reads(each("%", separator), "[3,4]");
    }
    let layouts = [
        "  - %",
        "+%",
        "--%",
        "#%",
        "// %",
        "**%**",
        "`%`",
        "<li>%</li>",
        "12. %",
        "app.log:12:%",
        "INFO:root:%",
        "I/Trace( 123): %",
        "2026-12-01 10:00:00 INFO [app] %",
        "{\"level\":\"info\",\"msg\":\"%\"}",
        "\x1b[32m%\x1b[0m",
        "logs.push_back(\"%\");",
    ];
    for layout in layouts {
        assert_reads(each(layout, "\n"), "[3,4]");
    }
    assert_reads("0 ： START ： 0\n1:Start:2\n1🔚5\n0:end:6", "[3,4]");
}

#[test]
fn n_is_taken_from_the_text() {
    let statements = [
        "n = 3, logs = [%]",
        "logs = [%]\nn = 3",
        "3\n[%]",
        "3 4\n%",
        "{\"n\": 3, \"logs\": [%]}",
        "exclusiveTime(3, new String[]{%})",
        "n <- 3; logs <- c(%)",
        "let n = 3usize; let logs = [%];",
        "val n: Int = 3; val logs = listOf(%)",
        "{'n' => 3, 'logs' => [%]}",
        "`n` = 3, `logs` = [%]",
        "[3, [%]]",
    ];
    for statement in statements {
        assert_reads(statement.replace('%', &each("\"%\"", ",")), "[3,4,0]");
    }
    let report = read_with(format!("n = 3\n{}", each("%", " ")), |options| options.n = Some(4));
    assert_eq!(gist(&report), "[3,4,0,0]");
}

#[test]
fn the_first_of_several_lists_is_read() {
    let second = r#"n = 1, logs = ["0:start:0","0:end:0"]"#;
    assert_reads(format!("n = 2, logs = [{}]\n{second}", each("\"%\"", ",")), "[3,4] +several-logs");
}

#[test]
fn encodings() {
    let text = "é:start:0\r\né:end:1\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
        mark.encode_utf16().chain(format!("a {text}").encode_utf16()).flat_map(bytes).collect()
    };
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(gist(&repaired(utf16(bytes, "\u{feff}1 "))), "é=2");
        let unmarked = read(utf16(bytes, "1 "));
        assert!(!unmarked.ok && unmarked.diagnostics[0].message.contains("UTF-8"), "{:?}", unmarked.diagnostics);
    }
    assert_reads(format!("\u{feff}{text}"), "é=2");
}

#[test]
fn other_bytes_are_a_fault_only_in_a_name_or_a_title() {
    assert_reads(b"\xe9:start:0 \xe9:end:1", "encoding@1:1");
    assert_reads(b"10:00:00 enter \xe7\xe0\xe3\n10:00:01 exit \xe7\xe0\xe3\n", "encoding@1:1");
    assert_reads(b"name,start,dur\xe9e\na,0,1\n", "encoding@1:1");
    assert_reads(b"10:00:00 enter a\n10:00:00 caf\xe9\n10:00:01 exit a\n", "a=1000000000 +skipped");
}

#[test]
fn gzip_may_have_several_members_and_padding() {
    let members = [gzip("0:start:0 1:start:2 1:e"), gzip(""), vec![0; 3], gzip("nd:5 0:end:6\n"), vec![0; 600]];
    assert_reads(members.concat(), "[3,4]");
    assert_reads([&members.concat()[..], b"junk"].concat(), "truncated@2:1");
    let mut wrong_sum = gzip("0:start:0 0:end:6\n");
    *wrong_sum.iter_mut().nth_back(6).unwrap() ^= 1;
    assert_reads(wrong_sum, "truncated@2:1");
}

#[test]
fn gzip_may_have_any_fields_in_its_header() {
    let plain = gzip("0:start:0 0:end:6\n");
    let with = |flags: u8, fields: &[u8]| [&plain[..3], &[flags], &plain[4..10], fields, &plain[10..]].concat();
    assert_reads(with(8, b"app.log\0"), "[7]");
    assert_reads(with(4, b"\x06\0BC\x02\0\0\0"), "[7]");
    assert_reads(with(2 | 4 | 8 | 16, &[b"\x01\0x", &[b'n'; 1500][..], b"\0a comment\0cc"].concat()), "[7]");
    let empty = gzip("");
    (1..empty.len()).for_each(|cut| assert_reads([&plain, &empty[..cut]].concat(), "truncated@2:1"));
}

#[test]
fn columns_count_characters_in_every_encoding() {
    let text = "0:start:0\r€ é 1:strat:2";
    assert_reads(text, "bad-event@2:5");
    assert_reads(
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>(),
        "bad-event@2:5",
    );
}

#[test]
fn names() {
    let names = ["Vec::push", "operator<<", "<module>", "f(int, char)", "Map<K, V>::get", "App\\network", "load page"];
    for name in names.into_iter().chain(["处理", "f.py:12", "start", "end", "on:start", "0x7f12", "-[A b]"]) {
        assert_reads(format!("{name}:start:2\n{name}:end:5\n"), &format!("{name}=4"));
        assert_reads(format!("[\"{name}:start:2\", \"{name}:end:5\"]"), &format!("{name}=4"));
    }
    assert_reads("1:main:start:0\n2:main:end:1\n", "main=2");
    assert_reads("140737488355328:start:0 140737488355328:end:1", "140737488355328=2");
}

#[test]
fn decimals_and_units_make_ends_instants_and_lose_no_digit() {
    assert_reads("0:start:0 1:start:2 1:end:5 0:end:6.5", "[3.5,3]");
    assert_reads("0:start:0.1 0:end:0.3", "[0.2]");
    assert_reads("0:start:1ms 0:end:1.5s", "[1499000000]");
    assert_reads("0:start:0ns 0:end:1.5ns", "[2]");
    let report = read("0:start:1700000000000000001ns 0:end:1700000000000000101ns");
    assert_eq!((gist(&report).as_str(), report.origin.as_str()), ("[100]", "1700000000000000001"));
}

#[test]
fn a_typo_is_an_error_and_never_noise() {
    let typos = "1:strat:2|1:begin:2|1:s:2|1;start;2|1:start2|1start:2|1::start:2|1 start 2|1,start,2|\
                 1-start-2|1:start|\
                 1:start:|:start:2|1:start:2x|1:start:two|1:start:1,000|1:5tart:2|1:ştart:2|1:2:start|start:1:2|\
                 1:strat:|1:start=2|-1:start:2";
    for typo in typos.split('|') {
        assert_reads(format!("0:start:0\n{typo}\n0:end:6\n"), "bad-event@2:1");
        assert_reads(format!("[\"0:start:0\",\"{typo}\",\"0:end:6\"]"), "bad-event@1:15");
    }
}

#[test]
fn prose_is_noise_and_never_an_error() {
    for noise in ["Start: 10:00:00", "Run 1: start 10:00", "12:30 End", "1. Start", "app:main:12 warmed up", "10:00 AM"]
    {
        assert_reads(format!("0:start:0\n{noise}\n0:end:6\n"), "[7] +skipped");
    }
}

#[test]
fn a_clock_time_is_read_whole() {
    assert_reads("a:start:11:00:00 AM\na:end:11:00:01 PM\n", "a=43201000000000");
    assert_reads("a:start:2026-03-14 10:00:00\na:end:2026-03-15 10:00:00\n", "a=86400000000000");
    assert_reads("a:start:01/02/2026 10:00:00\na:end:02/02/2026 10:00:00\n", "bad-event@2:1");
}

#[test]
fn a_name_may_end_in_a_number() {
    assert_reads("step 1:start:0\nstep 1:end:4\nphase 1:start:5\nphase 1:end:19\n", "phase 1=15 step 1=5");
    assert_reads("main:start:0\nstep 1:start:1\nstep 1:end:4\nmain:end:5\n", "main=2 step 1=4");
    assert_reads(each("event %", "\n"), "[3,4]");
    assert_reads("main:start:0\nparse:start 2\nparse:end 5\nmain:end:6\n", "bad-event@2:1");
}

#[test]
fn a_prefix_may_name_the_thread() {
    let log = |[one, other]: [&str; 2]| {
        format!("{one} a:start:0ns\n{other} b:start:2ns\n{other} b:end:6ns\n{one} a:end:10ns\n")
    };
    assert_reads(log(["[Thread-0]", "[Thread-1]"]), "a=10 b=4");
    assert_reads(log(["10:00:00 INFO c.a.App", "10:00:00 WARN c.a.Worker"]), "a=6 b=4");
    let doubtful = log(["10:00:00 [ui]", "10:00:00 [net]"]);
    let question = read(&doubtful).diagnostics.remove(0);
    let readings =
        question.choices.iter().map(|choice| gist(&by_pattern(&doubtful, choice.pattern.as_deref().unwrap())));
    assert_eq!(Vec::from_iter(readings), ["a=6 b=4", "a=10 b=4"]);
}
