//! What profilers write, beyond the recorded files: perf, pprof, cProfile, pyinstrument, Austin and others.

use crate::common::*;
use exclusive_time::Unit;

fn perf(opening: &str) -> String {
    format!("{opening}\n\t 1197 std::map<int, a+b>::at(int)+0x12 (/my app (deleted))\n\t 1200 main+0x9 (/app)\n\n")
}

#[test]
fn perf_opens_a_sample_in_many_ways() {
    for (opening, track, weight) in [
        ("app 7 660.97: 250 cpu-clock:", "app 7", 250),
        ("worker 2 7/8 [001] 660.970532123: 250 cpu-clock:pppH: ", "worker 2 7/8", 250),
        ("io: 2/3 [x] 7 660.97: 250 cycles:P:", "io: 2/3 [x] 7", 250),
        ("    dd -1 [000] 660.97: 250 cpu_core/cycles/u:", "dd -1", 250),
        ("app 7 250 cycles:", "app 7", 250),
        ("app  7 K  660.97: 250 cycles:", "app 7 K", 250),
        (" 7 660.97: 250 cycles:", "7", 250),
        ("app 7 660.97: cycles:", "app 7", 1),
        ("app 7 660.97:", "app 7", 1),
        ("app 7 [000] 660.97: sched:sched_switch: prev_comm=app prev_pid=7", "app 7", 1),
    ] {
        let report = read(perf(opening));
        assert_eq!(gist(&report), format!("main=0 std::map<int, a+b>::at(int)={weight}"), "{opening}");
        assert_eq!((&*report.tracks[0].name, report.functions[0].file.as_deref()), (track, Some("/my app (deleted)")));
        assert_eq!(report.unit == Unit::Ns, opening.contains("clock"));
    }
}

#[test]
fn perf_s_jitter_cuts_no_call_and_a_sleep_is_idle() {
    let samples = ["1.000", "1.0011", "1.0019", "1.010"].map(|time| perf(&format!("app 7 {time}: 1000000 cpu-clock:")));
    let report = read(samples.concat());
    let lengths =
        report.timeline.iter().flatten().map(|one| (one.function.is_some(), one.end.as_f64() - one.start.as_f64()));
    assert_eq!(Vec::from_iter(lengths), [(true, 3e6), (false, 7e6), (true, 1e6)]);
}

#[test]
fn perf_s_last_sample_is_left_out_where_it_is_cut() {
    let two = perf("app 7 1.0: 5 cycles:").repeat(2);
    for end in [two.rfind("\t 1200").unwrap(), two.rfind("in+0x9").unwrap(), two.rfind("\t 1197").unwrap()] {
        assert_reads(&two[..end], "main=0 std::map<int, a+b>::at(int)=5 +truncated");
    }
    assert_reads(two.trim(), "main=0 std::map<int, a+b>::at(int)=10");
    assert_reads("app 7 1.0: 5 cycles: 12 main+0x9 (/app)\napp 7 1.1: 5 cycles: 12 ma", "main=5 +truncated");
}

#[test]
fn perf_s_events_are_never_added_up() {
    let text = [perf("app 7 1.0: 5 page-faults:u:"), perf("app 7 1.1: 900 cycles:u:")].concat();
    assert!(gist(&read(&text)).ends_with("=900 +skipped"));
    assert!(gist(&by_metric(&text, "page-faults")).ends_with("=5 +skipped"));
    assert!(by_metric(&text, "misses").diagnostics[0].message.contains(r#"one of "page-faults:u", "cycles:u""#));
}

#[test]
fn an_inlined_function_of_perf_has_its_own_time() {
    let report = read(recorded("perf-inlined.txt"));
    let mix = report.functions.iter().find(|one| one.name == "mix").unwrap();
    assert_eq!((mix.exclusive.as_i64(), mix.file.as_deref()), (Some(16_000_000), None));
}

const RAW: &str = "PeriodType: space bytes
Period: 524288
Samples:
alloc_space/bytes inuse_space/bytes
        300          0: 1 2
                bytes:[128]
         20          0: 3 2
Locations
     1: 0x4a1b M=1 main.grow /app/main.go:12:0 s=10(grow)
             main.load\t/my app/main.go:30 s=20
     2: 0x4b00 M=1 main.main /app/main.go:40:0 s=38
     3: 0x4c00 M=1
Mappings
1: 0x400000/0x500000/0x0 /app/main
";

#[test]
fn pprof_has_a_choice_of_sample_types() {
    let heap = read(recorded("go-heap.pprof"));
    assert_eq!(heap.metrics.unwrap(), ["alloc_objects", "alloc_space", "inuse_objects", "inuse_space"]);
    assert_eq!((heap.metric.as_deref(), heap.unit), (Some("inuse_space"), Unit::Bytes));
    assert_eq!(read(recorded("go-cpu.pprof")).unit, Unit::Ns);
    // Nothing is in use, so it opens on what was allocated.
    assert_reads(RAW, "0x4c00=20 main.grow=300 main.load=0 main.main=0");
    assert_eq!(read(RAW).functions[1].file.as_deref(), Some("/my app/main.go"));
    assert!(by_metric(RAW, "inuse_space").diagnostics[0].message.contains("Choose another metric"));
    assert_eq!(read(RAW.replace("0: 1", "9: 1")).metric.unwrap(), "inuse_space");
    assert_eq!(
        read(RAW.replace("0: 1", "9: 1").replace("bytes inuse", "bytes[dflt] inuse")).metric.unwrap(),
        "alloc_space"
    );
}

#[test]
fn faults_of_pprof() {
    assert_reads(RAW.replace("3 2", "4 2"), "main.grow=300 main.load=0 main.main=0 +bad-event");
    assert_reads(RAW.replace("20          0:", "20:"), "main.grow=300 main.load=0 main.main=0 +bad-event");
    assert!(read(&RAW[..RAW.len() - 60]).diagnostics[0].message.contains("cut short"));
}

#[test]
fn cprofile_has_one_interval_a_function() {
    let report = read(recorded("cprofile-3.11.prof"));
    let timeline = report.timeline.unwrap();
    assert_eq!(
        (timeline.len(), &*report.functions[timeline[0].function.unwrap() as usize].name),
        (report.functions.len(), "fib")
    );
    assert!(timeline.iter().all(|interval| interval.depth == Some(0)));
}

#[test]
fn a_table_of_cprofile_is_counted_once() {
    let (table, callers) = (recorded_text("cprofile-table.txt"), recorded_text("cprofile-callers.txt"));
    let other_run = table.replace(" function calls", "0 function calls").replace("(fib)", "(other)");
    for more in [&table, &callers, &other_run] {
        assert_eq!(read(format!("{table}{more}")).functions, read(&table).functions);
    }
    assert!(read(callers).diagnostics[0].message.contains("print_stats()"));
    let header = "ncalls tottime percall cumtime percall filename:lineno(function)\n";
    let report = read(format!("{header}7/1 0.5 0.1 0.7 0.7 C:\\Program Files (x86)\\a.py:12(<lambda>)\n3 0.25 0.1"));
    assert_eq!((gist(&report), report.functions[0].line), ("<lambda>=500000000 +bad-event".into(), Some(12)));
}

#[test]
fn rows_of_cprofile_are_read_however_they_were_copied() {
    let table = recorded_text("cprofile-table.txt");
    let behind = |prefix: &str| String::from_iter(table.lines().map(|line| format!("{prefix}{line}\n")));
    let rows = table.split_once("(function)\n").unwrap().1;
    for copy in [behind("> "), behind("app-1  | "), behind("Jan 02 12:00:01 host python[123]: "), rows.into()] {
        assert_eq!(read(&copy).functions, read(&table).functions, "{copy}");
    }
    let first = "90 function calls in 0.312 seconds\n1 0.100 0.100 0.100 0.100 {built-in method time.sleep}";
    assert_reads(first, "(not listed)=212000000 {built-in method time.sleep}=100000000");
    assert_eq!(read("-1 0.100 0.000 0.100 0.000 a.py:1(sampled)").functions[0].calls, None);
}

#[test]
fn pyinstrument_s_members_come_in_any_order() {
    let file = |first: &str| {
        let children =
            format!(r#"[{first},{{"function":"[await]","time":0.2}},{{"time":0.300001,"function":"load"}}]"#);
        format!(r#"{{"root_frame":{{"children":{children},"function":"main","time":1}},"start_time":5}}"#)
    };
    assert_reads(file(r#"{"function":"[self]","time":0.4}"#), "[await]=200000000 load=300001000 main=499999000");
    assert_reads(file(r#"{"function":"save","time":0.5}"#), "[await]=200000000 load=300001000 main=0 save=500000000");
    assert_reads(file(r#"{"function":"save"}"#), "[await]=200000000 load=300001000 main=499999000 +bad-event");
}

#[test]
fn a_remark_in_pyinstrument_s_text_is_no_call() {
    let tree = "0.5 main  a.py:1\n├─ 0.3 load  a.py:2\n│     [34 frames hidden]  json, re\n└─ 0.1 save  a.py:3\n";
    assert_reads(tree, "load=300000000 main=100000000 save=100000000 +skipped");
}

#[test]
fn austin_s_function_is_one_for_all_its_lines() {
    let samples = "P1;T0:1;C:\\a.py:main:3 5\nP1;T0:2;C:\\a.py:main:4;:GC: 7\nP1;T0:1 9\nP1;T0:1;C:\\a.py:main:5 1\n";
    let report = read(format!("# austin: 3.7.0\n# interval: 2000\n\n{samples}\n# duration: 351638\n"));
    assert_eq!(
        (gist(&report), report.functions.len(), report.tracks[0].idle.as_i64()),
        ("GC=7000 main=6000".into(), 2, Some(9000))
    );
    assert_reads(format!("# mode: memory\n{samples}P1;T0:1;a.py:free:1 -8"), "GC=7 main=6 +skipped");
    assert_reads(format!("{samples}P1;T0:1;a.py:free:1 -8"), "unknown-format@5:1");
    assert_reads(format!("{samples}P1;T0:1;a.py:ma"), "GC=7000 main=6000 +bad-event");
    let full = "P1;T0:1;a.py:main:3 5,0,64\nP1;T0:1;a.py:main:4 7,1,0";
    assert_eq!(
        ["wall", "cpu", "memory"].map(|metric| gist(&by_metric(full, metric))),
        ["main=12000", "main=5000", "main=64"]
    );
    assert_eq!(by_metric(recorded("austin-full.txt"), "memory").unit, Unit::Bytes);
}

#[test]
fn tracing_flame_s_threads_are_tracks() {
    let report = read(
        "ThreadId(1)-main 5\nThreadId(2)-pool 1; a::run job:src/a.rs:5 7\nThreadId(1)-main; a::run job:src/a.rs:5 2\n",
    );
    assert_eq!((gist(&report), report.unit), ("a::run job:src/a.rs:5=9".into(), Unit::Ns));
    assert_eq!(
        Vec::from_iter(report.tracks.iter().map(|track| &*track.name)),
        ["ThreadId(1)-main", "ThreadId(2)-pool 1"]
    );
}

#[test]
fn dotnet_trace_s_frames_of_time_belong_to_their_method() {
    let names = ["Process64 Process(7) (7) Args: ", "Thread (7)", "App!Main()", "CPU_TIME", "UNMANAGED_CODE_TIME"];
    let events = [(true, 0, 0), (true, 1, 0), (true, 2, 0), (true, 3, 0), (false, 3, 2), (true, 4, 2)];
    let events = Vec::from_iter(events.into_iter().chain([4, 2, 1, 0].map(|frame| (false, frame, 5))));
    let list = |spell: &dyn Fn(&(bool, usize, u32)) -> String| Vec::from_iter(events.iter().map(spell)).join(",");
    let frames = names.map(|name| format!(r#"{{"name":"{name}"}}"#)).join(",");
    let evented = list(&|&(opens, frame, at)| {
        format!(r#"{{"type":"{}","frame":{frame},"at":{at}}}"#, if opens { 'O' } else { 'C' })
    });
    let chrome = list(&|&(opens, frame, at)| {
        format!(r#"{{"ph":"{}","name":"{}","ts":{at}}}"#, if opens { 'B' } else { 'E' }, names[frame])
    });
    let speedscope =
        format!(r#"{{"shared":{{"frames":[{frames}]}},"profiles":[{{"unit":"microseconds","events":[{evented}]}}]}}"#);
    for file in [speedscope, format!(r#"{{"traceEvents":[{chrome}]}}"#)] {
        let report = read(file);
        assert_eq!((gist(&report), report.functions[0].calls), ("App!Main()=5000".into(), None));
    }
}
