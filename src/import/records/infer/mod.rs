//! Finds the mapping of an input from its first records, and the rivals that have to be asked about.

mod columns;
mod guess;
mod layouts;
mod names;
mod rivals;
mod sample;
mod trial;

pub use sample::{Top, known_titles};

use super::mapping::{Mapping, Role};
use super::reading::Habits;
use super::record::{Record, Selector, Shape};
use super::split::Syntax;
use super::threads::Suspect;
use crate::import::reader::Head;
use crate::import::text::words;
use crate::model::bytes::{among, find};
use crate::model::event::Place;
use crate::model::fault::Fault;
use guess::better;
use sample::{Sample, assigned_n, syntaxes};
use trial::{Bench, Trial};

/// How to read an input.
#[derive(Default)]
pub struct Plan {
    pub syntax: Syntax,
    pub top: Top,
    /// That of the header, or else of the first record.
    pub place: Place,
    pub mapping: Mapping,
    pub habits: Habits,
    pub suspects: Vec<Suspect>,
    pub is_stated: bool,
    pub rivals: Option<Rivals>,
    /// What is wrong with its header, or the question where no reading is likelier than another.
    pub fault: Option<Fault>,
    /// How many of the first records it explains, and whether by a clock.
    pub explained: u64,
    pub has_clock: bool,
}

/// Other mappings that fit as well, to be asked about if they change a figure.
pub struct Rivals {
    pub text: String,
    /// That of the mapping in use.
    pub label: String,
    /// Each with its label, and the words that lead up to its figures.
    pub others: Vec<(String, String, Mapping)>,
}

pub fn infer(head: &Head) -> Option<Plan> {
    let (layouts, mut best) = (layouts::for_text(head.text), None::<(i64, Plan)>);
    for sample in syntaxes(head.text).into_iter().filter_map(|syntax| Sample::of(head, syntax)) {
        let Some((merit, plan)) = plan_for(&sample, &layouts) else { continue };
        // With a clock and no header, three words on a line are a log.
        if plan.syntax == Syntax::Cells(b' ') && plan.has_clock && !plan.top.is_understood {
            continue;
        }
        let is_certain = plan.top.is_understood;
        best = Some(best.filter(|(most, _)| *most >= merit && !is_certain).unwrap_or((merit, plan)));
        if is_certain {
            break;
        }
    }
    best.map(|(_, plan)| plan.completed(head))
}

impl Plan {
    fn completed(mut self, head: &Head) -> Self {
        self.top.n = self.top.n.or_else(|| assigned_n(head.text));
        if self.top.titles.iter().any(|title| find(title, "�".as_bytes()).is_some()) {
            self.fault = Some(Fault::Encoding);
        }
        self
    }
}

fn plan_for(sample: &Sample, layouts: &[Mapping]) -> Option<(i64, Plan)> {
    let bench =
        |mapping: &Mapping, layouts| Bench { sample, columns: columns::of(sample, mapping, layouts), is_stated: false };
    let is_text = |shape| !matches!(shape, Shape::Cell | Shape::Keyed);
    let with_text = sample.records.iter().filter(|record| record.fields.iter().any(|field| is_text(field.shape)));
    let has_keys = sample.records.iter().filter(|record| record.fields.iter().any(|field| field.shape == Shape::Keyed));
    let reads_text = 2 * with_text.count() > has_keys.count()
        && sample.top.width == 0
        && matches!(sample.syntax, Syntax::Lines | Syntax::Paragraphs);
    let (plain, mut best) = (Mapping { reads_text, ..Mapping::default() }, None);
    let outer = bench(&plain, layouts);
    let is_sentence = |value: &[u8]| value.iter().any(u8::is_ascii_alphabetic);
    let messages = outer.titled(&plain, Role::Message).into_iter().filter(|column| column.mostly(is_sentence)).take(2);
    let messages: Vec<Mapping> =
        messages.map(|column| Mapping::default().with(&column.selector, Role::Message)).collect();
    let has_messages = !messages.is_empty();
    let mut benches: Vec<_> = messages.into_iter().map(|base| (bench(&base, layouts), base)).collect();
    benches.insert(if sample.top.width > 0 || !has_messages { 0 } else { benches.len() }, (outer, plain));

    let whole = layouts.iter().filter(|layout| layouts::is_whole(layout) && sample.syntax == Syntax::Lines);
    let known =
        whole.map(|layout| (Bench { is_stated: true, ..bench(layout, &[]) }, layout.clone())).collect::<Vec<_>>();
    let known_trials = known.iter().map(|(bench, layout)| (bench, Some(bench.trial(layout.clone()))));
    for (bench, trial) in known_trials.chain(benches.iter().map(|(bench, base)| (bench, bench.guess(base)))) {
        let (owner, so_far) = best.take().unzip();
        let before = so_far.as_ref().map(Trial::merit);
        // A guess may gain a line or two by taking a known layout's summary for a call.
        let margin = if owner.is_some_and(|owner: &Bench| owner.is_stated) && !bench.is_stated { 50 } else { 0 };
        let kept = better(so_far, trial.filter(|trial| is_believable(trial, sample)), margin);
        best = kept.map(|kept| (owner.filter(|_| before == Some(kept.merit())).unwrap_or(bench), kept));
    }
    let Some((bench, trial)) = best else {
        return benches.iter().find_map(|(bench, _)| bench.ends_or_durations()).map(|plan| (0, plan));
    };
    Some((trial.merit(), bench.plan(trial)))
}

/// Much text has a few words and figures that would do for a call.
fn is_believable(trial: &Trial, sample: &Sample) -> bool {
    let (score, lines) = (&trial.score, sample.records.len() as u64);
    let has_clock = trial.mapping.has(Role::Time) && score.has_clock();
    let says = |test: &dyn Fn(&[u8]) -> bool| {
        sample.records.iter().any(|record| record.line().split(|byte| !byte.is_ascii_alphabetic()).any(test))
    };
    let calls = score.calls();
    let is_paired = score.explained > calls && score.explained > score.faults();
    // `timeout: 30s` is a setting, and `retry in 5s` a plan.
    let are_durations = || calls > 0 && score.explained == calls && score.cuts == 0;
    // In YAML it is a key with no value that leads deeper.
    let is_timed = |record: &&Record| record.fields.iter().any(|field| field.is_duration);
    let mut later = sample.records.iter().skip_while(|record| !is_timed(record));
    let has_keys = later.any(|record| record.line().trim_ascii_end().ends_with(b":"));
    let is_tree = || score.depth() > 1 && 3 * calls > lines && score.errors == 0 && !has_keys;
    match () {
        _ if sample.top.is_understood => true,
        _ if !trial.habits.is_log => {
            score.explained > 0
                && (is_paired
                    || score.errors == 0 && score.cuts == 0
                    || trial.mapping.has_intervals()
                    || trial.mapping.vocabulary.is_any())
        }
        _ if is_paired => true,
        _ if has_clock && are_durations() => {
            trial.is_plain || trial.mapping.has(Role::Duration) || 2 * calls > lines && !says(&|word| word == b"in")
        }
        _ if are_durations() => {
            is_tree()
                || trial.mapping.has(Role::Time) && trial.mapping.has(Role::Duration)
                || 2 * calls > lines && trial.is_plain
        }
        // A log may break off, or nest deeply, before its first end.
        _ => {
            has_clock
                && score.explained > 0
                && (score.explained > 1 && score.explained > calls || says(&|word| among(word, "enter entering")))
        }
    }
}

/// The plan for a mapping that the user has stated.
pub fn stated(head: &Head, mapping: &Mapping) -> Plan {
    let has_keys = mapping.bindings.iter().any(|binding| matches!(binding.selector, Selector::Key(_)));
    let has_columns = mapping.template.is_none()
        && mapping.bindings.iter().any(|binding| matches!(binding.selector, Selector::Column(_)));
    let syntaxes = match mapping.template {
        Some(_) => vec![if has_keys { Syntax::Lines } else { Syntax::Uncut }],
        None => syntaxes(head.text)
            .into_iter()
            .filter(|syntax| has_columns || !matches!(syntax, Syntax::Cells(_)))
            .collect(),
    };
    let mut best = None::<(i64, Plan)>;
    for sample in syntaxes.into_iter().filter_map(|syntax| Sample::of(head, syntax)) {
        for variant in variants(mapping, &sample, has_columns) {
            let bench = Bench { sample: &sample, columns: columns::of(&sample, &variant, &[]), is_stated: true };
            let trial = bench.trial(bench.with_units(variant));
            let merit = 2 * trial.merit().max(trial.score.explained.min(1) as i64) + i64::from(sample.top.width > 0);
            best = best.filter(|(most, _)| *most >= merit).or_else(|| Some((merit, bench.plan(trial))));
        }
    }
    let unread = || Plan { mapping: mapping.clone(), is_stated: true, ..Plan::default() };
    best.map_or_else(unread, |(_, plan)| plan).completed(head)
}

/// What a pattern leaves open.
fn variants(mapping: &Mapping, sample: &Sample, has_columns: bool) -> Vec<Mapping> {
    if let Some(template) = &mapping.template {
        let variant = |(takes_numbers, is_open_ended)| {
            let mut template = template.clone();
            (template.takes_numbers, template.is_open_ended) = (takes_numbers, is_open_ended);
            Mapping { template: Some(template), ..mapping.clone() }
        };
        return [(false, false), (false, true), (true, false), (true, true)].map(variant).into();
    }
    let Some(object) =
        sample.records.iter().find(|record| record.fields.len() > 1).filter(|_| has_columns && sample.top.width == 0)
    else {
        return vec![mapping.clone()];
    };
    // On objects, a list of columns goes by the order of the keys. A message is two: its event word and its name.
    let members = (0..object.fields.len())
        .filter(|&at| object.fields[at].shape == Shape::Keyed && object.fields[at].parent.is_none());
    let is_message = |at: usize| {
        among(object.key(at), "msg message")
            && object
                .value(at)
                .split(|&byte| byte == b' ')
                .next()
                .is_some_and(|first| first != object.value(at) && words::kind(first).is_some())
    };
    let mut keys = Vec::new();
    for at in members {
        keys.push(at);
        if is_message(at) {
            keys.push(at);
        }
    }
    let mut keyed = Mapping { bindings: Vec::new(), ..mapping.clone() };
    for (binding, &key) in mapping.bindings.iter().zip(&keys) {
        let role = if is_message(key) { Role::Message } else { binding.role };
        keyed = keyed.with(&Selector::Key(object.key(key).into()), role).with_unit(role, binding.unit);
    }
    if keys.is_empty() { Vec::new() } else { vec![keyed] }
}
