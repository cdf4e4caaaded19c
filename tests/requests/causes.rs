//! Generated services with a planted cause, which the diagnosis has to name, and with none, where it has to blame nothing.

use super::common::invariants::exact;
use super::report;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    None,
    Queries,
    Lock,
    Retries,
    OwnWork,
    /// The decoy covers it, so it adds no exclusive time.
    RootsWork,
}

/// A name, a parent's place in the list, a start and an end in microseconds, and whether it failed.
type Call = (&'static str, usize, u32, u32, bool);

struct Service {
    random: TestRng,
    /// How far each step's time is from its usual one, at most, in percent.
    jitter: u32,
    calls: Vec<Call>,
    now: u32,
}

impl Service {
    fn new(seed: u8, jitter: u32) -> Self {
        Self { random: TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]), jitter, calls: Vec::new(), now: 0 }
    }

    fn work(&mut self, ms: u32) {
        self.now += 10 * ms * self.random.random_range(100 - self.jitter..=100 + self.jitter);
    }

    fn call(&mut self, name: &'static str, parent: usize, ms: u32, has_failed: bool) {
        let start = self.now;
        self.work(ms);
        self.calls.push((name, parent, start, self.now, has_failed));
    }

    /// The decoy runs beside the rest, has the most exclusive time, and grows with a slow request more than its cause does.
    fn request(&mut self, cause: Cause) -> Vec<Call> {
        let start = self.now;
        self.calls = vec![("POST /order", 0, start, 0, false)];
        self.call("auth", 0, 5, false);
        self.call("lock", 0, if cause == Cause::Lock { 150 } else { 2 }, false);
        let basket = self.now;
        self.calls.push(("basket", 0, basket, 0, false));
        (0..if cause == Cause::Queries { 24 } else { 3 }).for_each(|_| self.call("SELECT item", 3, 8, false));
        self.work(if cause == Cause::OwnWork { 140 } else { 3 });
        self.calls[3].3 = self.now;
        self.work(if cause == Cause::RootsWork { 120 } else { 0 });
        (0..if cause == Cause::Retries { 3 } else { 0 }).for_each(|_| self.call("charge", 0, 25, true));
        self.call("charge", 0, 25, false);
        self.calls[0].3 = self.now + 500;
        self.calls.extend([("recommend", 0, start + 100, self.now - 700, false); 2]);
        self.now += 50_000;
        std::mem::take(&mut self.calls)
    }

    /// Every `one_in`-th request has the cause.
    fn requests(&mut self, count: usize, cause: Cause, one_in: usize) -> Vec<Vec<Call>> {
        (0..count).map(|at| self.request(if at % one_in == 3 { cause } else { Cause::None })).collect()
    }
}

fn spans(requests: &[Vec<Call>]) -> String {
    let mut text = String::from("trace_id,span_id,parent_id,name,start_us,end_us,status\n");
    for (request, calls) in requests.iter().enumerate() {
        for (at, (name, parent, start, end, has_failed)) in calls.iter().enumerate() {
            let (parent, status) =
                (if at == 0 { String::new() } else { format!("s{parent}") }, if *has_failed { "error" } else { "ok" });
            text += &format!("t{request},s{at},{parent},{name},{start},{end},{status}\n");
        }
    }
    text
}

/// A line at each call's end. One stack has no room for the decoy.
fn app_log(requests: &[Vec<Call>], has_root: bool) -> String {
    let mut text = String::new();
    for (request, calls) in requests.iter().enumerate() {
        let mut calls = calls[usize::from(!has_root)..calls.len() - 2].to_vec();
        calls.sort_by_key(|call| call.3);
        for (name, _, start, end, has_failed) in calls {
            let (time, verb) = (
                format!("10:{:02}:{:02}.{:06}", end / 60_000_000, end / 1_000_000 % 60, end % 1_000_000),
                if has_failed { "failed after" } else { "took" },
            );
            text += &format!("2026-03-14 {time} INFO request_id=r{request:04} {name} {verb} {}us\n", end - start);
        }
    }
    text
}

fn verdict(log: &str) -> String {
    report(log, &[["slow", ""]]).verdict.unwrap()
}

#[test]
fn a_planted_cause_is_named_with_its_manner() {
    let planted = [
        (Cause::Queries, "SELECT item", ": 24 calls, not 3."),
        (Cause::Lock, "lock", ": slower calls, "),
        (Cause::Retries, "charge", ": 4 calls, not 1, of which 3 failed."),
        (Cause::OwnWork, "basket", ": its own work takes "),
        (Cause::RootsWork, "POST /order", ": its own work takes "),
    ];
    for (cause, function, manner) in planted {
        for (seed, count, one_in) in [(1, 400, 20), (2, 100, 10), (3, 20, 20), (4, 200, 5)] {
            let requests = Service::new(seed, 25).requests(count, cause, one_in);
            for log in [spans(&requests), app_log(&requests, true)] {
                let report = report(&log, &[["slow", ""]]);
                let verdict = report.verdict.unwrap();
                assert_eq!(report.comparison.unwrap()[0].name, function);
                assert!(
                    verdict.contains(&format!(". {function} accounts for ")) && verdict.contains(manner),
                    "{verdict}"
                );
                assert!(verdict.matches("accounts for").count() == 1 && !verdict.contains("recommend"), "{verdict}");
            }
        }
    }
}

#[test]
fn the_figures_are_means_for_one_request() {
    let report = report(&spans(&Service::new(1, 0).requests(400, Cause::Queries, 20)), &[["slow", "POST /order"]]);
    assert_eq!(
        report.verdict.unwrap(),
        "Of 400 POST /order requests, the slowest 20 take 168 ms more than a typical one: 228 ms, not 59.5 ms. \
         SELECT item accounts for all of the 168 ms: 24 calls, not 3."
    );
    let first = &report.comparison.unwrap()[0];
    let figures = [first.before, first.after]
        .map(|side| [side.unwrap().critical, side.unwrap().calls].map(|one| exact(one.unwrap())));
    assert_eq!(figures, [[24_000_000, 3], [192_000_000, 24]].map(|side| side.map(exact)));
    let decoy = report.functions.iter().max_by_key(|one| exact(one.exclusive)).unwrap();
    assert_eq!((&*decoy.name, exact(decoy.critical.unwrap())), ("recommend", 0));
}

#[test]
fn chance_is_not_blamed() {
    for (seed, jitter) in (0..60).zip([0, 10, 30, 60].into_iter().cycle()) {
        let verdict = verdict(&spans(&Service::new(seed, jitter).requests(
            [40, 100, 400][usize::from(seed) % 3],
            Cause::None,
            1,
        )));
        assert!(verdict.contains("Nothing stands out") && !verdict.contains("accounts"), "{seed}: {verdict}");
    }
}

#[test]
fn too_few_requests_get_no_blame() {
    let report = report(&spans(&Service::new(1, 10).requests(19, Cause::Lock, 20)), &[["slow", ""]]);
    assert!(report.verdict.unwrap().starts_with("Too few to tell the slow from the typical"));
    assert_eq!(report.comparison, Some(Vec::new()));
}

#[test]
fn two_causes_are_both_named_with_how_many_have_each() {
    let mut service = Service::new(1, 10);
    let requests = [Cause::Queries, Cause::Lock].map(|cause| service.requests(200, cause, 20)).concat();
    let verdict = verdict(&spans(&requests));
    assert!(verdict.contains("SELECT item accounts") && verdict.contains("lock accounts"), "{verdict}");
    assert_eq!(verdict.matches(", from 10 of the 20: ").count(), 2, "{verdict}");
}

#[test]
fn time_that_no_line_tells_of_is_named() {
    let requests = Service::new(1, 10).requests(100, Cause::RootsWork, 20);
    assert!(verdict(&app_log(&requests, false)).contains("The time between the logged calls accounts for"));
    assert!(verdict(&app_log(&requests, true)).contains("POST /order accounts for"));
}

#[test]
fn the_failed_and_a_selection_are_compared_alike() {
    let mut service = Service::new(1, 10);
    let log = spans(&[service.requests(100, Cause::Retries, 25), service.requests(200, Cause::Queries, 10)].concat());
    let [failed, selected, none] =
        ["failed", "100ms..180ms", "1s..2s"].map(|which| report(&log, &[["select", which]]).verdict.unwrap());
    assert!(failed.contains(", 4 failed. In each of them, charge failed. The 4 that failed take"), "{failed}");
    assert!(selected.contains("the selected 4 take"), "{selected}");
    assert!([failed, selected].iter().all(|verdict| verdict.contains("charge accounts")));
    assert_eq!(none, "No request of POST /order took that long.");
}

#[test]
fn each_message_of_failure_is_counted() {
    let errors = ["no route", "no route", "card 17 declined", "card 4 declined", "card 9 declined", "full", "late", ""];
    let rows = errors
        .iter()
        .enumerate()
        .map(|(at, error)| format!("t{at},a,,{},0,9,{error}\n", if error.is_empty() { "get" } else { "pay" }));
    let log = format!("trace_id,span_id,parent_id,name,start,end,error\nt,a,,get,0,999,\n{}", String::from_iter(rows));
    assert_eq!(
        report(&log, &[["select", "failed"]]).verdict.unwrap(),
        "Of 7 pay requests, 7 failed. In 3 of them, pay failed: card 17 declined, or the same with other numbers. \
         In 2 of them, pay failed: no route. In 1 of them, pay failed: full. Another 1 failed in other ways. \
         Too few others are left to compare their time with. That takes 5."
    );
}

/// 100 requests of a root with these children, which are told whether theirs is one of the five slow ones.
fn with_children(children: impl Fn(bool) -> Vec<(&'static str, u32, u32)>) -> String {
    let request = |at: u32| {
        let own = children(at % 20 == 3).into_iter().map(|(name, start, end)| (name, 0, start, end, false));
        let end = own.clone().map(|call| call.3).max().unwrap();
        Vec::from_iter([("get", 0, 0, end, false)].into_iter().chain(own))
    };
    verdict(&spans(&Vec::from_iter((0..100).map(request))))
}

#[test]
fn one_straggler_among_calls_side_by_side_is_told_from_slower_calls() {
    let verdict = with_children(|is_slow| {
        Vec::from_iter((0..8).map(|at| ("shard", 0, if is_slow && at == 2 { 400_000 } else { 20_000 })))
    });
    assert!(verdict.ends_with("one slow call of 400 ms, where the longest usually takes 20 ms."), "{verdict}");
}

#[test]
fn a_cause_that_the_path_passes_by_for_a_skewed_clock_is_still_named() {
    let verdict = with_children(|is_slow| {
        let end = if is_slow { 400_000 } else { 20_000 };
        vec![("stock", 0, end + 500), ("render", end, end + 10_000)]
    });
    assert!(verdict.contains("get accounts for all of the 380 ms: it waits for stock"), "{verdict}");
}

#[test]
fn small_calls_with_ids_in_their_routes_count_together() {
    let routes =
        ["GET /items/1", "GET /items/22", "GET /items/7f3a9c1e", "GET /items/4?full", "GET /items/5", "GET /items/6"];
    let verdict = with_children(|is_slow| {
        Vec::from_iter((0..if is_slow { 6 } else { 1 }).map(|at| (routes[at as usize], at * 9_000, at * 9_000 + 9_000)))
    });
    assert!(verdict.ends_with("GET /items/:id accounts for all of the 45 ms: 6 calls, not 1."), "{verdict}");
}

#[test]
fn a_cause_is_found_where_half_of_the_requests_have_it() {
    for one_in in [4, 5] {
        let mut service = Service::new(1, 10);
        let requests =
            Vec::from_iter((0..200).map(|at| service.request(if at % one_in < 3 { Cause::Lock } else { Cause::None })));
        let verdict = verdict(&spans(&requests));
        assert!(
            verdict.contains("two groups") && verdict.contains("lock accounts for") && !verdict.contains("Nothing"),
            "{verdict}"
        );
    }
}

#[test]
fn one_timeout_does_not_hide_the_common_cause() {
    let mut requests = Service::new(1, 10).requests(199, Cause::Queries, 20);
    requests.push(vec![("POST /order", 0, 0, 30_000_000, false), ("lock", 0, 0, 30_000_000, false)]);
    let verdict = verdict(&spans(&requests));
    assert!(
        verdict.contains("from 1 of the 10")
            && verdict.contains("The other 9 take")
            && verdict.ends_with("24 calls, not 3."),
        "{verdict}"
    );
}

#[test]
fn a_call_that_only_comes_onto_the_path_is_no_cause() {
    let verdict = with_children(|is_slow| {
        let lock = if is_slow { 150_000 } else { 10_000 };
        vec![("lock", 0, lock), ("query", lock, lock + 80_000), ("ads", 0, 120_000)]
    });
    assert!(
        verdict.ends_with(" lock accounts for all of the 110 ms: slower calls, 150 ms each, not 10 ms."),
        "{verdict}"
    );
}

#[test]
fn routes_that_differ_in_an_id_are_one_kind() {
    let line = |at: usize| {
        let (route, ms) = (format!("/users/{}/cart", 100 + at), if at % 20 == 3 { 400 } else { 20 });
        format!("2026-03-14 10:{:02}:{:02}.500 INFO GET {route} 200 {ms}ms\n", at / 60, at % 60)
    };
    let verdict = report(&String::from_iter((0..100).map(line)), &[["slow", "GET /users/:id/cart"]]).verdict.unwrap();
    assert!(
        verdict.starts_with("Of 100 GET /users/:id/cart requests")
            && verdict.contains("GET /users/:id/cart accounts for all"),
        "{verdict}"
    );
}
