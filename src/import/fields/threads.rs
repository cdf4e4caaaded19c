//! Decides which field is the thread.
//!
//! A thread is the same on a call's start and on its end, and the calls of one thread nest. But so it is with a
//! module's name. What tells the two apart is a field's title, the look of its values, or that the calls do not nest
//! without it. Where none of these does, the user is asked.

use super::ledger::{Label, LabelId, Ledger};
use crate::import::interner::Interner;
use crate::import::text::date::{self, Order};
use crate::import::text::timestamp::scan_clock;
use crate::import::text::words::is_level_field;
use crate::model::bytes::{among, find, run, run_back};
use crate::model::decimal::integer;
use crate::model::event::{Kind, Place};
use crate::model::wording::quote;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// How many of a field's values are looked at.
const SAMPLE: usize = 1000;

/// What speaks for a field being the thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    /// It is a level, a date, a logger or the like.
    Against,
    None,
    /// A process has threads of its own, so it only counts beside them, or where there are none.
    Process,
    Looks,
    /// Its title or its logger's layout says so.
    Stated,
}

/// How free the choice is.
#[derive(Clone, Copy, PartialEq)]
pub enum Freedom {
    /// The user has stated the layout.
    None,
    /// It is a known logger's layout, or has a thread already. Only strong evidence adds to that.
    Little,
    Full,
}

/// A field with no role.
pub struct Candidate {
    pub title: Vec<u8>,
    pub cue: Cue,
    pub is_bracketed: bool,
    pub texts: Interner,
    /// Its text in each context.
    pub values: Vec<u32>,
}

#[derive(Default)]
pub struct Decision {
    /// The candidates that together are the thread.
    pub threads: Vec<usize>,
    /// One that could as well be it as not.
    pub doubtful: Option<usize>,
    /// One that is not taken for it, though the calls would then nest.
    pub would_nest: Option<usize>,
}

/// The track of each label.
pub struct Tracks {
    names: Interner,
    of_label: Vec<u32>,
}

impl Tracks {
    pub fn of(ledger: &Ledger, candidates: &[Candidate], threads: &[usize]) -> Self {
        let mut names = Interner::default();
        let track = |label: &Label| {
            let chosen = threads.iter().map(|&thread| candidates[thread].text(label));
            let parts: Vec<&[u8]> =
                chosen.chain([ledger.threads.name(label.thread)]).filter(|part| !part.is_empty()).collect();
            names.intern(&if label.is_noise { Vec::new() } else { parts.join(&b'/') })
        };
        Self { of_label: ledger.labels.iter().map(track).collect(), names }
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    #[inline]
    pub fn number(&self, label: LabelId) -> usize {
        self.of_label[label as usize] as usize
    }

    pub fn name(&self, label: LabelId) -> &[u8] {
        self.names.name(self.of_label[label as usize])
    }
}

/// What a column's title, or the key before a value, says of it.
pub fn cue_of_title(title: &[u8]) -> Cue {
    const AGAINST: &str = "level lvl severity logger module class file filename line lineno source caller func target \
                           category cat component tag package status result error note comment message msg depth \
                           method path url host hostname date type kind args user index row parent";
    let letters: Vec<u8> = title.iter().filter(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_lowercase).collect();
    let stem = [&b"id"[..], b"name", b"no", b"num", b"index"]
        .iter()
        .find_map(|ending| letters.strip_suffix(*ending))
        .unwrap_or(&letters);
    match stem {
        _ if stem.ends_with(b"thread") || among(&letters, "tid thr th gid lwp") => Cue::Stated,
        _ if among(stem, "worker goroutine fiber coroutine track lane") => Cue::Stated,
        _ if among(stem, "process proc") || letters == b"pid" => Cue::Process,
        _ if among(stem, AGAINST) || among(&letters, AGAINST) => Cue::Against,
        _ => Cue::None,
    }
}

/// Whether some of these are named as threads are: `MainThread`, `worker-2`, `t1`, `0x7f1a`.
pub fn look_like_threads(values: &[&[u8]]) -> bool {
    let stem = |value: &[u8]| Some(value[..value.len() - run_back(value, u8::is_ascii_digit)].to_ascii_lowercase());
    let numbered: Vec<Vec<u8>> = values
        .iter()
        .filter(|value| value.last().is_some_and(u8::is_ascii_digit))
        .filter_map(|value| stem(value))
        .collect();
    let is_threads_stem = |stem: &Vec<u8>| {
        let words = ["thread", "worker", "exec", "pool", "goroutine", "dummy"];
        among(stem, "t t- t# th tid") || words.iter().any(|word| find(stem, word.as_bytes()).is_some())
    };
    let is_hexadecimal = |value: &&[u8]| match value.strip_prefix(b"0x") {
        Some(digits) => digits.len() > 2 && digits.iter().all(u8::is_ascii_hexdigit),
        None => value.len() >= 8 && value.iter().all(u8::is_ascii_digit),
    };
    let has = |names: &str| values.iter().any(|value| among(value, names));
    has("MainThread main-thread main_thread")
        || values.contains(&&b"main"[..]) && (values.len() == 1 || values.contains(&&b"worker"[..]))
        || numbered.iter().any(is_threads_stem)
        || values.iter().any(|value| find(value, b"Thread-").is_some() || value.starts_with(b"ThreadId("))
        || values.contains(&&b"main"[..]) && numbered.iter().any(|stem| stem.ends_with(b"-"))
        || values.iter().all(is_hexadecimal)
}

/// A level, a date, a place in the source, or a logger's dotted name.
pub fn is_no_thread(value: &[u8]) -> bool {
    let is_qualified = value.windows(2).any(|pair| matches!(pair, [b'.' | b'/', b'A'..=b'z'] | b"::"));
    let is_numbered = matches!(value[..value.len() - run_back(value, u8::is_ascii_digit)], [.., b'-' | b'#']);
    let is_measured = run(value, u8::is_ascii_digit) > 0 && (value.contains(&b'.') || value.ends_with(b"s"));
    is_level_field(value)
        || is_qualified && !is_numbered
        || is_measured
        || date::whole(value).is_some()
        || scan_clock(value, None).is_some()
}

impl Candidate {
    pub fn new(title: &[u8], is_bracketed: bool) -> Self {
        Self {
            title: title.into(),
            cue: cue_of_title(title),
            is_bracketed,
            texts: Interner::default(),
            values: Vec::new(),
        }
    }

    /// Gives it its value in the next context.
    pub fn push(&mut self, text: &[u8]) {
        self.values.push(self.texts.intern(text));
    }

    fn text(&self, label: &Label) -> &[u8] {
        self.texts.name(self.values[label.context as usize])
    }

    /// The first label with each of its first values.
    fn firsts<'a>(&self, ledger: &'a Ledger) -> impl Iterator<Item = &'a Label> {
        ledger.kept().unique_by(|label| self.values[label.context as usize]).take(SAMPLE)
    }

    /// Where it first changes.
    pub fn place(&self, ledger: &Ledger) -> Place {
        self.firsts(ledger).nth(1).map_or(Place::START, |label| label.first)
    }

    /// `"main" and "io"`
    pub fn values_in_words(&self, ledger: &Ledger) -> String {
        let mut values: Vec<String> = self.firsts(ledger).take(4).map(|label| quote(self.text(label))).collect();
        let last = values.pop().filter(|_| values.len() < 3).unwrap_or("so on".into());
        let under = if self.title.is_empty() { String::new() } else { format!(", under {},", quote(&self.title)) };
        format!("{} and {last}{under}", values.join(", "))
    }

    pub fn question(&self, ledger: &Ledger) -> String {
        format!("Are {} threads?", self.values_in_words(ledger))
    }
}

/// What the labels show of a candidate.
struct Evidence {
    candidate: usize,
    cue: Cue,
    values: usize,
    has_main: bool,
    /// Some function runs under several of its values, which is not so of modules.
    shares_a_function: bool,
    /// Each call has a value of its own, so as a thread it would make any log nest.
    is_per_call: bool,
}

impl Evidence {
    /// `None` where it differs between starts and their ends.
    fn of(ledger: &Ledger, (index, candidate): (usize, &Candidate)) -> Option<Self> {
        let (mut surplus, mut surplus_alone, mut calls) = (FxHashMap::default(), FxHashMap::default(), 0);
        let has_nameless_ends = ledger.kept().any(|label| ledger.names.name(label.name).is_empty());
        for label in ledger.kept() {
            let rows = i64::from(label.rows) * label.kind.map_or(0, |kind| if kind == Kind::Start { 1 } else { -1 });
            let name = if has_nameless_ends { 0 } else { label.name };
            *surplus.entry((name, candidate.values[label.context as usize])).or_insert(0) += rows;
            *surplus_alone.entry(name).or_insert(0) += rows;
            calls += label.rows as usize;
        }
        let calls = calls / 2;
        let unpaired: i64 = surplus.values().map(|rows: &i64| rows.abs()).sum();
        let unpaired_alone: i64 = surplus_alone.values().map(|rows: &i64| rows.abs()).sum();
        let texts: Vec<&[u8]> = candidate.firsts(ledger).map(|label| candidate.text(label)).collect();
        let values = surplus.keys().map(|&(_, value)| value).unique().count();
        let shares_a_function = !has_nameless_ends && surplus.len() > surplus_alone.len();
        let are_numbers = texts.iter().all(|text| integer(text).is_some());
        // Such as the function's name once more, or the line of its definition.
        let follows_the_name = ledger.kept().all(|label| ledger.names.name(label.name) == candidate.text(label))
            || are_numbers && !shares_a_function && values > 2 && values == surplus.len();
        let cue = match candidate.cue {
            Cue::None if 2 * texts.iter().filter(|text| is_no_thread(text)).count() > texts.len() => Cue::Against,
            Cue::None if look_like_threads(&texts) => Cue::Looks,
            Cue::None if follows_the_name => Cue::Against,
            Cue::None if are_numbers && values > 1 && ledger.is_depth(|label| integer(candidate.text(label))) => {
                return None;
            }
            Cue::None if are_numbers && candidate.title.is_empty() && (candidate.is_bracketed || shares_a_function) => {
                Cue::Process
            }
            cue => cue,
        };
        // A log that was cut off at both ends has calls that only seem to pair up across threads.
        let slack = if cue >= Cue::Looks { calls as i64 / 2 } else { 0 };
        let (has_main, is_per_call) = (texts.iter().any(|text| among(text, "main")), values == calls && calls > 3);
        (cue == Cue::Stated || unpaired <= unpaired_alone + slack).then_some(Self {
            candidate: index,
            cue,
            values,
            has_main,
            shares_a_function,
            is_per_call,
        })
    }
}

pub fn decide(ledger: &Ledger, order: Order, candidates: &[Candidate], freedom: Freedom) -> Decision {
    let mut fields: Vec<Evidence> = candidates.iter().enumerate().filter_map(|one| Evidence::of(ledger, one)).collect();
    fields
        .sort_by_cached_key(|field| Reverse((field.values > 1 && field.cue >= Cue::Process, field.cue, field.values)));
    let mut decision = Decision::default();
    let has_thread = fields.iter().any(|field| field.cue >= Cue::Looks);
    if freedom != Freedom::None {
        let is_sure = |field: &&Evidence| match field.cue {
            Cue::Process => {
                field.values > 1
                    && !field.is_per_call
                    && (!has_thread && freedom == Freedom::Full || !candidates[field.candidate].title.is_empty())
            }
            cue => {
                cue == Cue::Stated
                    || cue == Cue::Looks && (field.values > 1 || fields.iter().all(|other| other.cue != Cue::Stated))
            }
        };
        let count = |threads: &[usize]| Tracks::of(ledger, candidates, threads).count();
        for field in fields.iter().filter(is_sure) {
            // A thread's name beside its number adds nothing.
            let with_it: Vec<usize> = decision.threads.iter().copied().chain([field.candidate]).collect();
            if decision.threads.is_empty() || count(&with_it) > count(&decision.threads) {
                decision.threads = with_it;
            }
        }
    }
    fields.retain(|field| field.values > 1 && !decision.threads.contains(&field.candidate));
    if fields.is_empty() {
        return decision;
    }

    let faults = |more: Option<usize>| {
        let threads: Vec<usize> = decision.threads.iter().copied().chain(more).collect();
        ledger.nesting_faults(&Tracks::of(ledger, candidates, &threads), order)
    };
    let may_be_taken = |field: &Evidence| freedom != Freedom::None && field.cue > Cue::Against && !field.is_per_call;
    if let faults_now @ 1.. = faults(None) {
        let helpful = fields
            .iter()
            .map(|field| (faults(Some(field.candidate)), !may_be_taken(field), field.values, field.candidate));
        match helpful.min() {
            Some((faults, false, _, candidate)) if 2 * faults < faults_now => decision.threads.push(candidate),
            Some((0, .., candidate)) => decision.would_nest = Some(candidate),
            _ => {}
        }
    } else if freedom == Freedom::Full && decision.threads.is_empty() && !has_thread {
        let is_open = |field: &&Evidence| {
            field.cue > Cue::Against && (!field.is_per_call || candidates[field.candidate].is_bracketed)
        };
        let best = fields.iter().filter(is_open).rev().max_by_key(|field| (field.has_main, field.shares_a_function));
        if let Some(field) = best {
            decision.doubtful = Some(field.candidate);
            decision.threads.extend(field.has_main.then_some(field.candidate));
        }
    }
    decision
}
