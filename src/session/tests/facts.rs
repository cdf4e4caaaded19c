//! The chart shows what a log says of single calls.

use super::session;
use crate::session::View;

const LOG: &str = "10:00:00.000 request_id=r1 exit boot
10:00:00.010 request_id=r1 enter order
10:00:00.020 request_id=r1 enter charge
10:00:00.045 request_id=r1 charge failed
10:00:00.050 request_id=r1 enter undo
10:00:00.060 request_id=r1 exit undo";

#[test]
fn a_call_tells_its_request_and_how_it_ended() {
    let session = session(LOG);
    let when = |event| session.call(&View::default(), event).unwrap().when;
    assert!(when(0).ends_with(", request r1, cut off"), "{}", when(0));
    assert!(when(1).ends_with(", request r1, failed"), "{}", when(1));
}

#[test]
fn both_cuts_have_a_note_and_are_no_repairs() {
    let (cut, whole) = (session(LOG), session("10:00:00 enter a\n10:00:01 exit a"));
    let notes = cut.notes(&View::default(), 800.0);
    assert_eq!(Vec::from_iter(notes.iter().map(|note| note.is_left_of_line)), [false, true]);
    assert_eq!((cut.summary().is_cut, cut.summary().repairs), (true, 0));
    assert!(!whole.summary().is_cut && whole.notes(&View::default(), 800.0).is_empty());
}

#[test]
fn a_status_counts_on_lines_that_differ_only_in_their_digits() {
    let log = "10:00:01 enter pay\n10:00:02 done 200 Card\n10:00:03 enter pay\n10:00:04 done 500 Card\n\
        10:00:05 enter pay\n10:00:06 done 200 Card\n";
    let session = session(log);
    let has_failed = |event| session.call(&View::default(), event).unwrap().when.ends_with("failed: done 500 Card");
    assert_eq!([0, 2, 4].map(has_failed), [false, true, false]);
}

#[test]
fn a_status_counts_after_a_number_in_its_place_that_is_none() {
    let log = "10:00:01 enter pay\n10:00:02 pay done 700 Card\n10:00:03 enter pay\n10:00:04 pay done 500 Card\n";
    assert!(session(log).call(&View::default(), 2).unwrap().when.ends_with("failed: done 500 Card"));
}

#[test]
fn a_requests_status_counts_where_another_field_has_the_name() {
    let line = |(time, says)| format!("10:00:0{time} function=pay {says}\n");
    let lines = [(1, "started GET /a"), (2, "finished GET /a 200"), (3, "started GET /a"), (4, "finished GET /a 500")];
    let session = session(&lines.map(line).concat());
    let has_failed =
        |event| session.call(&View::default(), event).unwrap().when.ends_with("failed: finished GET /a 500");
    assert_eq!([0, 2].map(has_failed), [false, true]);
}
