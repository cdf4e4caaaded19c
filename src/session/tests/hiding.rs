//! Hiding, against a count of each tick's stack without the hidden functions.

use super::*;

fn hiding(texts: &[&str]) -> View {
    View { hidden: texts.iter().map(|&text| text.into()).collect(), ..View::default() }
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
    let offers = session.hidings(3).into_iter().map(|one| (one.label, session.hidden_by(&one.text), one.text));
    assert_eq!(
        json!(Vec::from_iter(offers)),
        json!([
            ["This function", 1, "\"load (b.py)\""],
            ["The file b.py", 1, "/env/site-packages/yaml/b.py"],
            ["The library yaml", 1, "site-packages/yaml/"]
        ])
    );
    assert_eq!(["load", "\"load\"", "a.py", ""].map(|text| session.hidden_by(text)), [3, 2, 3, 0]);
    assert_eq!(Vec::from_iter(table(&session, &hiding(&["load"])).iter().map(|row| &*row.exclusive)), ["10 ms"]);
}

#[test]
fn a_lesson_steps_over_what_is_hidden() {
    let (session, view) = (session(EXAMPLE), View { step: 2, ..hiding(&["1"]) });
    assert_eq!(
        (session.layout(&view).steps, session.step(&view, Formulation::A).unwrap().array.unwrap()),
        (2, "[7,0]".into())
    );
}

#[test]
fn a_function_has_its_heaviest_chains_and_its_median_call() {
    let log = "name,start_ms,end_ms\nmain,0,20\na,0,9\nf,1,2\nf,2,5\nf,3,4\nb,10,20\nf,11,18\n";
    let found = session(log).relatives(&View::default(), 2).unwrap();
    let chains = Vec::from_iter(found.chains.iter().map(|chain| format!("{}: {}", chain.callers, chain.time)));
    assert_eq!(
        (chains, found.median),
        (vec!["main › b › f: 7 ms".into(), "main › a › f: 4 ms".into()], Some("1 ms".into()))
    );
}

#[test]
fn a_service_and_one_of_two_namesakes_can_be_hidden_alone() {
    let hides = |log: &str, function, offer: usize| {
        let session = session(log);
        session.hidden_by(&session.hidings(function)[offer].text)
    };
    assert_eq!(hides("name,start_ms,end_ms\n<lambda> (/a.py:1),0,9\n<lambda> (/a.py:2),1,2\n", 1, 0), 1);
    let spans = "span_id,parent_id,name,service,start_ms,end_ms\na,,db,web,0,9\nb,a,get,db,1,5\nc,a,put,db,2,7\n";
    assert_eq!(hides(spans, 1, 1), 2);
}
