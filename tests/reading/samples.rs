//! V8's and Chrome's sampled profiles.

use crate::common::*;

fn profile(samples: &str, deltas: &str) -> String {
    let node = |(id, name, children)| {
        format!(
            r#"{{"id":{id},"callFrame":{{"functionName":"{name}","url":"a.js","lineNumber":{id}}},"children":[{children}]}}"#
        )
    };
    let nodes = [(1, "(root)", "2,4"), (2, "main", "3"), (3, "", ""), (4, "(idle)", "")].map(node).join(",");
    format!(r#"{{"nodes":[{nodes}],"startTime":500,"samples":[{samples}],"timeDeltas":[{deltas}]}}"#)
}

#[test]
fn a_sample_lasts_until_the_next_in_time() {
    let report = read(profile("2,3,4,2,3", "9,1,2,4,8"));
    assert_eq!((gist(&report).as_str(), report.tracks[0].idle.as_i64()), ("(anonymous)=2000 main=9000", Some(4000)));
    assert_reads(profile("2,2,3,2", "0,10,-4,6"), "(anonymous)=4000 main=8000");
    assert_reads(profile("2.0,2.0", "1.0,2.0"), "main=2000");
    assert_reads(format!(r#"{{"profile":{}}}"#, profile("2,2", "1,2")), "main=2000");
}

#[test]
fn a_garbage_collection_sits_on_the_stack_that_it_interrupted() {
    let totals = |samples: &str| {
        let file = profile(samples, "0,1,1,1,1").replace("(idle)", "(garbage collector)");
        Vec::from_iter(
            read(file).functions.iter().map(|one| format!("{} {} of {}", one.name, one.exclusive, one.total)),
        )
    };
    assert_eq!(totals("2,4,4,2,1"), ["main 2000 of 4000", "(garbage collector) 2000 of 2000"]);
    assert_eq!(totals("4,2,1,4,1"), ["main 1000 of 1000", "(garbage collector) 2000 of 2000"]);
    assert_eq!(totals("3,4,2,2,1")[..2], ["main 2000 of 4000", "(anonymous) 1000 of 2000"]);
}

#[test]
fn faults_of_a_profile() {
    assert_reads(profile("2,9,2,2", "1,1,1,1"), "main=2000 +bad-event");
    assert_eq!(read(profile("2,2,2,2", "1,1,1,x")).diagnostics[0].event, Some(3));
    assert_reads(profile("2,2,2", "1,1"), "main=1000 +bad-event");
    assert_reads(
        profile("2,2", "1,1")
            .replace(r#"3},"children":[]"#, r#"3},"children":[2]"#)
            .replace("[2,2]", "[3,2,2]")
            .replace("[1,1]", "[1,1,1]"),
        "(anonymous)=0 main=1000 +bad-event",
    );
}

#[test]
fn chrome_s_samples_are_read_where_no_call_has_a_length() {
    let file = |dur: u32| {
        let samples = [(0, 1), (300, 1), (100, 2), (400, 1)]
            .map(|(ts, sf)| format!(r#"{{"ts":"{ts}","pid":1,"tid":"1","sf":{sf}}}"#));
        format!(
            r#"{{"traceEvents":[{{"ph":"X","name":"js","ts":0,"pid":1,"tid":1,"dur":{dur}}}],"samples":[{}],
            "stackFrames":{{"1":{{"name":"main"}},"2":{{"name":"draw","parent":1}}}}}}"#,
            samples.join(",")
        )
    };
    assert_reads(file(0), "draw=200000 main=200000 +skipped");
    assert_reads(file(5), "js=5000 +skipped");
}
