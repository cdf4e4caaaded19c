//! A fix mends its fault, in the text's own spelling and wrapper.

use super::fixes;
use crate::testing::model::{models, seeded};
use crate::{Analysis, Analyzer, Options};
use proptest::prelude::*;

fn read(text: &str) -> Analysis {
    let mut analyzer = Analyzer::new(Options::default());
    analyzer.feed(text.as_bytes());
    analyzer.finish()
}

/// The label of each fix of one diagnostic, and the text that it makes.
fn offers_for(text: &str, diagnostic: usize) -> Vec<(String, String)> {
    let units: Vec<u16> = text.encode_utf16().collect();
    let part = |units: &[u16]| String::from_utf16(units).unwrap();
    let fixes = fixes(text, &Options::default(), &read(text).diagnostics[diagnostic]);
    fixes.into_iter().map(|fix| (fix.label, part(&units[..fix.from]) + &fix.insert + &part(&units[fix.to..]))).collect()
}

fn labels(text: &str) -> Vec<String> {
    offers_for(text, 0).into_iter().map(|(label, _)| label).collect()
}

fn fixed(text: &str) -> String {
    offers_for(text, 0).remove(0).1
}

#[test]
fn a_typo_is_corrected_and_the_answer_is_the_one_that_was_meant() {
    let text = "0:start:0\n1:strat:2\n1:end:5\n0:end:6";
    assert_eq!(labels(text), ["Change to start", "Delete 1:strat:2"]);
    assert_eq!(crate::exclusive_time(2, &[fixed(text)]), Ok(vec![3, 4]));
}

#[test]
fn a_bad_event_gets_the_nearest_good_one() {
    for (bad, label) in [
        ("1:edn:5", "Change to end"),
        ("1:EDN:5", "Change to END"),
        ("1:stop:5", "Change to end"),
        ("1:end:5x", "Change to 5"),
        ("1:end:5.O", "Change to 5.0"),
        ("1;end:5", "Change to 1:end:5"),
        ("1:5:end", "Change to 1:end:5"),
    ] {
        let labels = labels(&format!("0:start:0\n1:start:2\n{bad}\n0:end:6"));
        assert_eq!(labels, [label.into(), format!("Delete {bad}")]);
    }
    assert_eq!(labels("0:start:0\n1:start:\n0:end:6"), ["Delete 1:start:"]);
}

#[test]
fn a_tie_offers_both_words_and_the_one_that_fits_first() {
    let labels = labels("0:start:0\n1:start:2\n1:sa:5\n0:end:6");
    assert_eq!(labels, ["Change to end", "Change to start", "Delete 1:sa:5"]);
}

#[test]
fn an_unclosed_call_is_ended_in_the_wrapper_that_the_text_has() {
    for (text, expected) in [
        ("0:start:0\n1:start:7\n1:end:7\n", "0:start:0\n1:start:7\n1:end:7\n0:end:8\n"),
        ("0:start:0 1:start:7 1:end:7", "0:start:0 1:start:7 1:end:7 0:end:8"),
        ("logs = ['0:start:0', '1:start:7', '1:end:7']", "logs = ['0:start:0', '1:start:7', '1:end:7', '0:end:8']"),
        ("[\n  \"0:start:0\"\n]", "[\n  \"0:start:0\",\n  \"0:end:0\"\n]"),
        (r#"["0:start:3"]"#, r#"["0:start:3","0:end:3"]"#),
        ("  Main : START : 1.5ms # begins", "  Main : START : 1.5ms # begins\n  Main : END : 1.5ms"),
        ("logs.add(\"0:start:0\");", "logs.add(\"0:start:0\");\nlogs.add(\"0:end:0\");"),
        ("0:start:0 1:start:2", "0:start:0 1:start:2 1:end:2 0:end:3"),
    ] {
        assert_eq!(fixed(text), expected);
    }
    assert_eq!(labels("0:start:0 1:start:7 1:end:7"), ["Add 0:end:8"]);
}

#[test]
fn an_end_of_the_wrong_function_gets_another_id_only_where_that_fits() {
    assert_eq!(labels("0:start:0 1:start:2 0:end:5 0:end:6"), ["Change to 1:end:5", "Add 1:end:5"]);
    assert_eq!(labels("0:start:0 1:start:2 2:start:3 0:end:6"), ["Add 2:end:6 and 1:end:6"]);
    assert_eq!(labels("0:start:0 1:start:2 2:end:5 0:end:6"), ["Change to 1:end:5", "Delete 2:end:5"]);
    assert_eq!(labels("0:start:0 2:end:5 0:end:6"), ["Delete 2:end:5"]);
}

#[test]
fn a_tick_that_is_claimed_twice_is_given_up() {
    assert_eq!(fixed("0:start:0 0:end:2 1:start:2 1:end:5"), "0:start:0 0:end:2 1:start:3 1:end:5");
}

#[test]
fn offsets_count_utf_16_units() {
    let text = "\u{feff}😀:start:0 1:strat:2 1:end:5 😀:end:6";
    assert_eq!(fixed(text), text.replace("strat", "start"));
}

#[test]
fn each_of_several_typos_has_its_own_fix() {
    let text = "0:start:0\n1:strat:2\n1:edn:5\n0:end:6";
    assert!(offers_for(text, 1).iter().any(|(_, fixed)| fixed == "0:start:0\n1:strat:2\n1:end:5\n0:end:6"));
}

#[test]
fn a_typo_in_an_app_log_is_found_from_the_line_that_it_leaves_alone() {
    let log = "10:00:00 START main\n10:00:03 START save\n10:00:07 END save\n10:00:08 END main\n";
    for (right, typo, label) in [
        ("START save", "STRAT save", "Change STRAT in line 2 to START"),
        ("END save", "ENDD save", "Change ENDD in line 3 to END"),
    ] {
        assert_eq!(offers_for(&log.replace(right, typo), 0)[0], (label.into(), log.into()));
    }
}

#[test]
fn a_line_of_an_app_log_or_a_table_can_be_deleted() {
    let table = ["name,event,time\na,start,0\n", "b,end,1\n", "a,end,2\n"];
    let app_log = ["10:00:00.000 enter a\n", "10:00:00.001 exit b\n", "10:00:00.002 exit a\n"];
    for ([before, bad, after], label) in [(table, "Delete line 3"), (app_log, "Delete line 2")] {
        assert_eq!(offers_for(&[before, bad, after].concat(), 0), [(label.into(), [before, after].concat())]);
    }
}

#[test]
fn a_letter_is_the_digit_that_it_looks_like() {
    assert_eq!(labels("0:start:0\n0:end:1O"), ["Change to 10", "Delete 0:end:1O"]);
    assert_eq!(labels("name,start,end\na,0,l5\nb,20,30")[0], "Change l5 to 15");
    assert_eq!(labels("0:start:0\n1:start:1x2\n0:end:20"), ["Delete 1:start:1x2"]);
}

#[test]
fn a_correction_goes_before_a_deletion_that_leaves_fewer_faults() {
    assert_eq!(labels("0:start:0\n1:strat:2\n1:edn:5\n0:end:6")[0], "Change to start");
}

#[test]
fn a_good_line_is_never_offered_for_deletion() {
    let log = "10:00:00 enter a\n10:00:01 enter b\n10:00:02 exit a\n10:00:03 enter a\n10:00:04 exit a\n";
    assert_eq!(labels(log), ["Delete line 2"]);
    assert_eq!(labels("name,event,time\na,start,5\na,end,2\n"), [""; 0]);
    let tailed = "10:00:00 exit a\n10:00:01 enter b\n10:00:02 exit b\n10:00:03 enter c\n";
    assert_eq!([0, 1].map(|cut| offers_for(tailed, cut)), [[], []]);
}

#[test]
fn a_start_whose_end_was_passed_over_is_not_offered_for_deletion() {
    let log = |line| format!("10:00:00 enter main\n10:00:01 enter pay\n10:00:03 {line}\n10:00:06 exit main\n");
    for end in ["pay ended early", "pay finished using Card", "pay done 700 Card"] {
        assert_eq!(labels(&log(end)), [""; 0], "{end}");
    }
    for prose in ["payroll ended early", "pay is slow"] {
        assert_eq!(labels(&log(prose)), ["Delete line 2"], "{prose}");
    }
}

#[test]
fn what_no_edit_mends_has_no_fix() {
    let rows = r#"[{"name":"a","event":"start","time":0},{"name":"b","event":"end","time":1}]"#;
    for text in ["", "hello", "hello\n0:start:0 0:end:1", r#"[{"ph":"B","name":"a","ts":0}]"#, rows] {
        assert_eq!(labels(text), [""; 0], "{text}");
    }
}

/// What comes before the first event, between two, and after the last.
const WRAPPERS: [[&str; 3]; 8] = [
    ["", "\n", "\n"],
    ["", "\n", ""],
    ["", " ", ""],
    ["n = 4, logs = [\"", "\",\"", "\"]"],
    ["logs = [\n    '", "',\n    '", "',\n]"],
    ["[\"", "\",\n \"", "\"]"],
    ["[“", "”, “", "”]"],
    ["- ", "\n- ", "\n"],
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_has_fixes_that_can_be_applied(
        text in r#"([01é]:(start|end|edn):[0-9]x?|1 start 2|1:2:end|[ \n,:"“\[\]😀]|&quot;|\\"|logs = \[|step ){0,14}"#
    ) {
        (0..read(&text).diagnostics.len()).for_each(|diagnostic| _ = offers_for(&text, diagnostic));
    }

    #[test]
    fn an_offered_fix_removes_its_fault(model in models(1, 1), wrapper in 0..8_usize, damage in 0..5, at: usize) {
        let wrap = |events: &[String]| {
            let [before, between, after] = WRAPPERS[wrapper];
            [before, &events.join(between), after].concat()
        };
        let (whole, mut events) = (wrap(&model.logs(1)), model.logs(1));
        let at = at % events.len();
        match damage {
            0 => events[at] = events[at].replace("start", "strat").replace("end", "edn"),
            1 => events[at] += "x",
            2 => events.insert(at + at % 2, "3:start:".into()),
            3 => events[at].replace_range(..1, "3"),
            _ => _ = events.remove(at),
        }
        let text = wrap(&events);
        let before = read(&text);
        prop_assume!(!before.is_ok());
        let (fault, offers) = (&before.diagnostics[0], offers_for(&text, 0));
        prop_assert!(!offers.is_empty(), "{}", text);
        prop_assert!(damage > 2 || offers[0].1 == whole, "{:?} of {}", offers, text);
        for (_, fixed) in offers {
            let alike = |analysis: &Analysis| analysis.faults(|other| other.code == fault.code);
            prop_assert!(alike(&read(&fixed)) < alike(&before), "{} of {}", fixed, text);
            let events = fixed.split(|c: char| !c.is_ascii_alphanumeric() && c != ':').filter(|word| word.contains(':'));
            let events = Vec::from_iter(events.map(String::from));
            prop_assert!(events.len() < 3 || wrap(&events) == fixed, "{} of {}", fixed, text);
        }
    }
}
