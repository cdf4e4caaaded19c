//! Hiding, against a count of each tick's stack without the hidden functions.

use super::*;

fn hiding(texts: &[&str]) -> View {
    View { hidden: texts.iter().map(|&text| text.into()).collect(), ..View::default() }
}

fn count(session: &Session, text: &str) -> usize {
    session.hidden(&hiding(&[text]))[0].functions
}

/// A call of each, one after the other.
fn calling(names: &[&str]) -> Session {
    let call = |(at, name): (usize, &&str)| json!({ "ph": "X", "name": name, "ts": 2 * at, "dur": 1 });
    session(&json!(Vec::from_iter(names.iter().enumerate().map(call))).to_string())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_nearest_caller_that_is_left_has_the_time(model in models(0, 0), hidden in vec(0..FUNCTIONS, 0..4)) {
        let session = read(&format!("n = {FUNCTIONS}\n{}", model.logs(0).join("\n")), Some(Ends::Instant));
        let view = View { hidden: hidden.iter().map(usize::to_string).collect(), ..View::default() };
        let report = session.report(&view, true);
        let on_top = |function: Option<usize>| model.count(model.span(), |stack| stack.iter().rfind(|one| !hidden.contains(one)).copied() == function);
        for (function, figures) in report.functions.iter().enumerate() {
            let total = if hidden.contains(&function) { 0 } else { model.total(model.span())[function] };
            prop_assert_eq!((figures.exclusive.as_i64(), figures.total.as_i64()), (Some(on_top(Some(function))), Some(total)));
        }
        let idle = report.timeline.iter().flatten().filter(|interval| interval.function.is_none());
        let idle: f64 = idle.map(|interval| interval.end.as_f64() - interval.start.as_f64()).sum();
        prop_assert_eq!((report.tracks[0].idle.as_i64(), idle as i64), (Some(on_top(None)), on_top(None)));
    }
}

const CALLS: &str = "name,start_ms,end_ms\nmain (/app/a.py:1),0,10\nload (/app/a.py:9),1,3\nloads (/app/a.py:20),3,4\n\
                     load (/env/site-packages/yaml/b.py:2),5,9\n";

#[test]
fn each_offer_hides_what_it_says() {
    let session = session(CALLS);
    let offers = session.hidings(3).into_iter().map(|one| (one.label, one.functions, one.text));
    assert_eq!(
        json!(Vec::from_iter(offers)),
        json!([
            ["This function", 1, "\"load (b.py)\""],
            ["The file b.py", 1, "\"(file b.py)\""],
            ["The library yaml", 1, "\"(library yaml)\""]
        ])
    );
    assert_eq!(["load", "\"load\"", "a.py", ""].map(|text| count(&session, text)), [2, 2, 3, 0]);
    assert_eq!(Vec::from_iter(table(&session, &hiding(&["load"])).iter().map(|row| &*row.exclusive)), ["1 ms", "9 ms"]);
}

#[test]
fn a_lesson_steps_over_what_is_hidden() {
    let (session, view) = (session(EXAMPLE), View { step: 2, ..hiding(&["1"]) });
    assert_eq!(
        (session.layout(&view).steps, session.step(&view, Formulation::A).unwrap().array.unwrap()),
        (2, vec!["7".into(), "0".into()])
    );
}

#[test]
fn a_service_and_one_of_two_namesakes_can_be_hidden_alone() {
    let hides = |log: &str, function, offer: usize| {
        let session = session(log);
        count(&session, &session.hidings(function)[offer].text)
    };
    assert_eq!(hides("name,start_ms,end_ms\n<lambda> (/a.py:1),0,9\n<lambda> (/a.py:2),1,2\n", 1, 0), 1);
    let spans = "span_id,parent_id,name,service,start_ms,end_ms\na,,db,web,0,9\nb,a,get,db,1,5\nc,a,put,db,2,7\n";
    assert_eq!(hides(spans, 1, 1), 2);
}

#[test]
fn a_text_hides_whole_words_and_path_components() {
    let session =
        calling(&["io.read", "validation", "std::io::copy", "f (/app/io/x.py:1)", "read_io", "g (/radio.py:1)"]);
    assert_eq!(session.are_hidden(&["io".into()]), [true, false, true, true, false, false]);
}

#[test]
fn an_offer_hides_its_own_file_or_library_and_no_other() {
    let session = calling(&[
        "dict.get",
        "f (predict.py:1)",
        "g (app.py:1)",
        "h (/x/webapp.py:1)",
        "i (/x/lib/app.py:1)",
        "j (/x/dict.py:1)",
        "k (/usr/lib/python3.11/os.py:1)",
        "l (/usr/lib/python3.11/site-packages/yaml/a.py:1)",
        "g",
    ]);
    for function in 0..9 {
        for offer in session.hidings(function) {
            let hidden = session.are_hidden(std::slice::from_ref(&offer.text));
            assert_eq!(Vec::from_iter((0..9).filter(|&one| hidden[one as usize])), [function], "{}", offer.text);
        }
    }
}

#[test]
fn the_median_of_an_even_number_of_calls_is_between_the_middle_two() {
    let median = |log: &str| session(log).relatives(&View::default(), 0).unwrap().calls.remove(0).time;
    assert_eq!(median("name,start_ms,end_ms\nf,0,2.3\nf,10,22.3\n"), "7.3 ms");
    assert_eq!(median("0:start:0 0:end:1 0:start:2 0:end:4"), "2.5");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_name_and_note_survive_an_attribute_and_a_fence(
        name in "[ab \",;:()<=#\\\\\n]{0,8}( list)?x?\"?",
        words in "[ab \",(]{1,4}",
        note in "[a\",;= ]{0,8}( list)?[a\"]",
    ) {
        use crate::model::quoting::list;
        use crate::session::fence;
use crate::session::options::{OF_ELEMENT, UserOptions};

        let name = format!("f{name}");
        let session = calling(&["main", &name]);
        let view = hiding(&[&session.hidings(1)[0].text, &words]);
        let hide = session.options_of(&view)[0][1].clone();
        let options = [["hide".into(), hide], ["notes".into(), list(&[format!("main: {note}")], ';')]];
        let all = [&options[..], &[["log".into(), "a".into()], ["baseline-log".into(), "b\n c".into()]]].concat();
        let block = fence::write(&all);
        let text = block.strip_prefix("```exclusive-time\n").and_then(|rest| rest.strip_suffix("```")).unwrap();
        prop_assert_eq!(fence::read(text).options, all);

        let figure = session.figure_view(&UserOptions::read(&options, OF_ELEMENT).0);
        prop_assert_eq!(session.are_hidden(&figure.view.hidden[..1]), [false, true]);
        prop_assert_eq!(session.are_hidden(&figure.view.hidden[1..]), session.are_hidden(&view.hidden[1..]));
        prop_assert_eq!(&figure.view.style.notes[0].text, note.trim());
    }
}
