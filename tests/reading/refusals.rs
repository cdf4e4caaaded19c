//! Files that are refused by name, and files that fit nothing.

use crate::common::*;

#[track_caller]
fn assert_says(file: &[u8], words: &[&str]) {
    let report = read(file);
    let message = &report.diagnostics[0].message;
    assert!(!report.ok && words.iter().all(|word| message.contains(word)), "{words:?}: {message}");
}

#[test]
fn a_known_file_is_refused_by_name_with_the_way_on() {
    let recordings = [
        ("callgrind.out", ["callgrind", "perf record"]),
        ("cachegrind.out", ["cachegrind", "perf record"]),
        ("java.jfr", ["JFR", "jfrconv"]),
        ("node.heapsnapshot", ["heap snapshot", "--cpu-prof"]),
        ("xdebug-format0.xt", ["Xdebug", "trace_format=3"]),
        ("xdebug-format1.xt", ["Xdebug", "trace_format=3"]),
        ("xdebug.cachegrind", ["Xdebug", "trace_format=3"]),
        ("perf.data", ["perf.data", "perf script"]),
        ("go.trace", ["Go", "-cpuprofile"]),
        ("austin.mojo", ["Austin", "mojo2austin"]),
        ("pyinstrument.pyisession", ["pyinstrument", "-r json"]),
    ];
    let written: [(&[u8], _); 14] = [
        (
            br#"{"meta": {"interval": 1}, "threads": [{"name": "Main", "start": 0, "end": 9}]}"#,
            ["Firefox", "perf script"],
        ),
        (br#"{"libs":[{"name":"a","start":0,"end":9,"breakpadId":"1"}"#, ["samply", "Performance panel"]),
        (
            br#"{"trace_id": "1-6b342bd7-88", "id": "a", "name": "api", "start_time": 1.5, "end_time": 2}"#,
            ["X-Ray", "OTLP"],
        ),
        (br#"{"Traces": [{"Duration": 0.1, "Segments": [{"Id": "a", "Document": "{}"}]}]}"#, ["X-Ray", "OTLP"]),
        (br#"{"head":{"callFrame":{"functionName":"(root)"},"children":[]}}"#, ["heap profile", "--cpu-prof"]),
        (b"%PDF-1.4\n(0:start:0) Tj (0:end:6) Tj", ["PDF", "Paste"]),
        (b"\x89PNG\r\n\x1a\n", ["PNG", "Paste"]),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", ["JPEG", "Paste"]),
        (b"<?xml version='1.0'?>\n<svg><text>main took 5ms</text></svg>", ["SVG", "folded stacks"]),
        (b"PK\x03\x04\x14\0\0\0xl/workbook.xml", ["Excel", "as CSV"]),
        (b"PK\x03\x04\x14\0\0\0trace.json", ["zip", "Unpack it"]),
        (b"\x28\xb5\x2f\xfd\x24\x18", ["zstd", "zstd -d"]),
        (b"\n\x06\x40\x01\x50\x02\x18\x00\n\x06\x40\x01\x50\x02\x18\x00", ["Perfetto", "traceconv json"]),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0", ["binary file", "export"]),
    ];
    let files = recordings.map(|(file, words)| (recorded(&format!("refused/{file}")), words));
    for (file, words) in files.into_iter().chain(written.map(|(file, words)| (file.to_vec(), words))) {
        assert_says(&file, &words);
        assert_says(&gzip(&file), &words);
        assert_eq!(read(&file).diagnostics[0].code, "unknown-format");
        if let Ok(text) = str::from_utf8(&file)
            && text.starts_with(['{', '#'])
        {
            assert_says(&Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes)), &words);
        }
    }
}

#[test]
fn a_log_that_only_mentions_one_is_read() {
    let fields = r#""meta":{"interval":5,"threads":2},"trace_id":"1-6b342bd7-88","file":"%PDF- <svg PERFILE2""#;
    let line = format!(r#"{{"time":"10:00:00.MILLIS","msg":"WORD NAME",{fields}}}"#);
    assert_reads(lines(&line, ["enter", "exit"]), IN_MS);
}

#[test]
fn a_file_that_fits_nothing_is_told_what_it_lacks() {
    let large = format!(r#"{{"name":"app","packages":{{{}"z":1}}}}"#, r#""a":{"version":"1.0"},"#.repeat(2000));
    for (file, words) in [
        ("name,city\nann,x\nbob,y", [r#"a table with the columns "name", "city""#, "it has no time and no event"]),
        ("name;start\na;1\nb;2", ["a table", "it has no event"]),
        (
            r#"[{"user":1,"ts":5},{"user":2,"ts":7}]"#,
            [r#"JSON with the keys "user", "ts""#, "it has no name and no event"],
        ),
        (&large, [r#"JSON with the keys "name", "packages""#, "no time"]),
        ("2026-01-01 10:00:00 INFO listening\n2026-01-01 10:00:01 WARN disk low", ["a log", "it has no event"]),
        ("10:00:01 start\n10:00:02 end", ["a log", "it has no name."]),
        ("enter main\nenter parse\nexit parse\nexit main", ["plain text", "it has no time."]),
        ("def f(x):\n    return x\nprint(f(1))", ["source code", "no time and no event"]),
        ("<html><body>Not found</body></html>", ["HTML", "no time and no event"]),
        ("", ["no calls", "0:start:0"]),
    ] {
        assert_says(file.as_bytes(), &words);
    }
}
