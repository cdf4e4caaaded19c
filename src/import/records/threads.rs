//! Decides which fields tell one stack from another.
//!
//! A thread or a request is the same on a call's start and on its end, and its calls nest. But so it is with a module's
//! name. A field is taken if its title or its logger says so, if its values are numbered as only threads and requests
//! are, or if the calls do not nest without it. Where it could as well be one as not, the user is asked.

use super::calls::Score;
use super::entries::{Act, Form};
use super::mapping::{Mapping, Role};
use super::rank::Rank;
use super::reading::Reading;
use super::record::Selector;
use crate::import::interner::Interner;
use crate::import::text::words::is_level_field;
use crate::model::bytes::{among, find, run_back};
use crate::model::decimal::integer;
use crate::model::event::Place;
use crate::model::wording::quote;
use itertools::Itertools;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Standing {
    /// It is likely something else, such as a logger's name.
    Weak,
    Open,
    Sure,
}

/// A field with no role, which could be the thread or the request.
#[derive(Clone, Debug)]
pub struct Suspect {
    pub selector: Selector,
    pub role: Role,
    pub standing: Standing,
    /// As written. It may be empty.
    pub title: Vec<u8>,
}

/// Another choice of tracks than the one in use.
pub struct Other {
    pub mapping: Mapping,
    pub selector: Selector,
    pub role: Role,
    /// Whether it takes the field for a track, where the one in use does not.
    pub splits: bool,
    /// `"main" and "io"`
    pub values: String,
    /// Where the field first changes.
    pub place: Place,
}

pub struct Decision {
    pub mapping: Mapping,
    /// One that fits as well, to be asked about if it changes a figure.
    pub rival: Option<Other>,
    /// One that is not taken, though the calls would then nest.
    pub remedy: Option<Other>,
}

/// What the entries show of a suspect.
struct Evidence {
    suspect: Suspect,
    /// The first few, each with its first place.
    firsts: Vec<(Vec<u8>, Place)>,
    values: usize,
    /// Some function runs under several of its values, which is not so of modules.
    shares_a_function: bool,
    /// Each call has a value of its own, so as a thread it would make any log nest.
    is_per_call: bool,
}

impl Evidence {
    fn of(reading: &Reading, suspect: &Suspect, is_stated: bool) -> Option<Self> {
        let (entries, side) = (&reading.entries, reading.sides.iter().position(|side| *side == suspect.selector)?);
        let mut texts = Interner::default();
        let of_owner =
            (0..entries.owners.len() as u32).map(|owner| texts.intern(reading.side(owner, side))).collect_vec();
        let (mut firsts, mut of_name) = (Vec::<(Vec<u8>, Place)>::new(), vec![None; entries.names.len()]);
        let (mut shares_a_function, mut is_the_name, mut calls) = (false, true, 0);
        // One entry for each call: of the kind that most calls have, which leaves the talk out.
        let kinds: [fn(&Form) -> bool; 3] = [
            |form| form.has_second,
            |form| form.act == Act::Start && form.may_be_talk,
            |form| form.act == Act::Start && !form.may_be_talk,
        ];
        let is_usual =
            kinds.into_iter().max_by_key(|is| entries.iter().take(1000).filter(|(_, form)| is(form)).count())?;
        let wanted = entries.iter().filter(|(_, form)| is_usual(form));
        for (entry, _) in wanted.take(if texts.len() > 1 { usize::MAX } else { 1 }) {
            let (value, text) = (of_owner[entry.owner as usize], texts.name(of_owner[entry.owner as usize]));
            shares_a_function |= *of_name[entry.name as usize].get_or_insert(value) != value;
            (is_the_name, calls) = (is_the_name && text == entries.names.name(entry.name), calls + 1);
            if firsts.len() < 8 && firsts.iter().all(|(known, _)| known != text) {
                firsts.push((text.into(), entry.place));
            }
        }
        let (values, mut suspect) = (if firsts.len() < 8 { firsts.len() } else { texts.len() }, suspect.clone());
        let (filled, is_per_call) =
            (firsts.iter().map(|(text, _)| &text[..]).filter(|text| !text.is_empty()).collect_vec(), values >= calls);
        let (is_titled, are_ids) = (!suspect.title.is_empty(), filled.iter().all(|text| is_id(text)));
        let are_numbers =
            |digits: Range<usize>| filled.iter().all(|text| digits.contains(&text.len()) && integer(text).is_some());
        let is_a_line = !shares_a_function && values == of_name.iter().flatten().count() && are_numbers(1..4);
        suspect.standing = match suspect.standing {
            _ if filled.is_empty() => return None,
            _ if is_stated => Standing::Weak,
            // Where a layout has its thread, a logger may be set to write the method or its line.
            Standing::Sure if (is_the_name || is_a_line) && !is_titled && values > 1 => Standing::Open,
            // A table may number its rows under any title.
            Standing::Sure if suspect.role == Role::Request && is_per_call && !reading.habits.is_log => Standing::Open,
            Standing::Sure => Standing::Sure,
            _ if filled.iter().all(|text| is_level_field(text)) && suspect.standing == Standing::Weak => return None,
            _ if look_like_threads(&filled) && !is_the_name => Standing::Sure,
            Standing::Open if (are_ids || shares_a_function && are_numbers(3..20)) && !is_per_call => Standing::Sure,
            standing => standing,
        };
        suspect.role = if are_ids && suspect.role == Role::Thread && !is_titled { Role::Request } else { suspect.role };
        let is_per_call = is_per_call && (calls > 3 || suspect.standing == Standing::Weak);
        Some(Self { suspect, firsts, values, shares_a_function, is_per_call })
    }

    /// `mapping` with this field as a track's. Beside a request's id, it tells the parts of one request apart.
    fn added_to(&self, mapping: &Mapping) -> Mapping {
        mapping.with(&self.suspect.selector, if mapping.has(Role::Request) { Role::Request } else { self.suspect.role })
    }

    fn other(&self, mapping: Mapping, splits: bool) -> Other {
        let mut values = self.firsts.iter().take(4).map(|(text, _)| quote(text)).collect_vec();
        let last = values.pop().filter(|_| values.len() < 3).unwrap_or("so on".into());
        let under = if self.suspect.title.is_empty() {
            String::new()
        } else {
            format!(", under {},", quote(&self.suspect.title))
        };
        let (values, place) = (
            format!("{} and {last}{under}", values.join(", ")),
            self.firsts.get(1).map_or(Place::START, |first| first.1),
        );
        Other { mapping, selector: self.suspect.selector.clone(), role: self.suspect.role, splits, values, place }
    }
}

/// `MainThread`, `worker-2`, `t1`, `0x7f1a`: some of these are named as nothing but threads are.
pub fn look_like_threads(values: &[&[u8]]) -> bool {
    let is_one = |value: &&[u8]| {
        let (stem, digits) =
            value.split_at(value.len() - run_back(value, |byte| byte.is_ascii_digit() || *byte == b')'));
        let has = |word: &str| find(&stem.to_ascii_lowercase(), word.as_bytes()).is_some();
        find(value, b"Thread").is_some() && !value.contains(&b'.')
            || !digits.is_empty()
                && (among(stem, "t t- t# th tid")
                    || ["thread", "worker", "exec", "pool", "goroutine"].into_iter().any(has))
            || value.len() > 4
                && value.strip_prefix(b"0x").is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
    };
    values.iter().any(is_one) || values.contains(&&b"main"[..]) && values.contains(&&b"worker"[..])
}

pub fn are_all_threads(values: &[&[u8]]) -> bool {
    look_like_threads(values) && values.iter().all(|value| *value == b"main" || look_like_threads(&[value]))
}

/// `com.shop.Cart`, `shop::db` or `app.py:10`, but not `shop.io-1`.
pub fn is_qualified(value: &[u8]) -> bool {
    let is_numbered = value[..value.len() - run_back(value, u8::is_ascii_digit)].ends_with(b"-");
    !is_numbered && value.windows(2).any(|pair| matches!(pair, [b'.' | b'/', b'A'..=b'z'] | b"::"))
}

/// `7f3a9c1e`, a UUID, or `req-17`.
pub fn is_id(value: &[u8]) -> bool {
    let is_hexadecimal = value.len() >= 6 && value.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-');
    value.iter().any(u8::is_ascii_digit)
        && (is_hexadecimal && value.iter().any(u8::is_ascii_alphabetic) || value.starts_with(b"req"))
}

/// With `is_stated`, the mapping stays as it is.
pub fn decide(reading: &Reading, mapping: &Mapping, suspects: &[Suspect], is_stated: bool) -> Decision {
    let mut decision = Decision { mapping: mapping.clone(), rival: None, remedy: None };
    let unbound =
        suspects.iter().filter(|suspect| mapping.role_of(&suspect.selector).is_none() && !mapping.has_spans());
    let (sure, mut open): (Vec<_>, Vec<_>) = unbound
        .filter_map(|suspect| Evidence::of(reading, suspect, is_stated))
        .partition(|one| one.suspect.standing == Standing::Sure);
    // A thread's name beside its number adds nothing, nor does a second id of a request.
    let mut taken: Vec<Evidence> = Vec::new();
    for one in sure.into_iter().ranked(|one| one.values < 2) {
        let alike = || taken.iter().filter(|other| other.suspect.role == one.suspect.role);
        let is_needless = match one.suspect.role {
            Role::Process => one.values < 2,
            Role::Request => alike().next().is_some(),
            _ => alike().any(|other| {
                one.values < 2 || other.firsts.iter().map(|first| first.1).eq(one.firsts.iter().map(|first| first.1))
            }),
        };
        if is_needless {
            open.push(Evidence { suspect: Suspect { standing: Standing::Weak, ..one.suspect }, ..one });
        } else {
            decision.mapping = decision.mapping.with(&one.suspect.selector, one.suspect.role);
            taken.push(one);
        }
    }
    open.retain(|one| one.values > 1);
    taken.retain(|one| one.values > 1);
    if open.is_empty() && taken.is_empty() {
        return decision;
    }

    let now = Score::of(reading, &decision.mapping);
    if now.errors > 0 {
        // The threads of one request may run side by side.
        let threads =
            taken.iter().filter(|one| one.suspect.role != Role::Request && decision.mapping.has(Role::Request));
        let scored = open.iter().chain(threads).map(|one| (one, Score::of(reading, &one.added_to(&decision.mapping))));
        let may_be_taken = |one: &Evidence| {
            !is_stated
                && (one.suspect.standing > Standing::Weak || one.shares_a_function)
                && (!one.is_per_call || one.suspect.role == Role::Request)
        };
        let helpful = scored.filter(|(_, score)| 2 * score.errors < now.errors && score.faults() < now.faults());
        match helpful.min_by_key(|(one, score)| (score.faults(), !may_be_taken(one), one.values)) {
            Some((one, _)) if may_be_taken(one) => {
                return Decision { mapping: one.added_to(&decision.mapping), ..decision };
            }
            Some((one, score)) if score.errors == 0 => {
                decision.remedy = Some(one.other(one.added_to(&decision.mapping), true))
            }
            _ => {}
        }
    }
    if now.faults() > 0 && !is_stated {
        // A call may end on another thread than it began on.
        let without = |one: &Evidence| decision.mapping.with(&one.suspect.selector, Role::Other);
        if let Some(one) = taken.iter().find(|one| Score::of(reading, &without(one)).faults() == 0) {
            decision.remedy = decision.remedy.or_else(|| Some(one.other(without(one), false)));
            return Decision { rival: Some(one.other(without(one), false)), ..decision };
        }
    }
    let has_tracks = decision.mapping.bindings.iter().any(|one| one.role.is_track());
    let is_worth_asking = |one: &&Evidence| match one.suspect.standing {
        _ if is_stated || now.errors > 0 => false,
        Standing::Weak if one.firsts.iter().any(|(text, _)| is_qualified(text)) => false,
        Standing::Weak => one.shares_a_function && !one.is_per_call && !has_tracks && one.suspect.role == Role::Thread,
        _ if has_tracks => one.suspect.role == Role::Request && !decision.mapping.has(Role::Request),
        _ => {
            !one.is_per_call
                || one.suspect.role == Role::Request
                || !reading.mapping.has_intervals() && now.explained > one.values as u64
        }
    };
    let fits = |one: &&Evidence| {
        let score = Score::of(reading, &one.added_to(&decision.mapping));
        score.errors == 0 && score.cuts <= now.cuts + now.cuts / 2 && !score.has_figures_of(&now)
    };
    let rival = open
        .iter()
        .filter(is_worth_asking)
        .ranked(|one| (one.suspect.standing == Standing::Weak, !one.shares_a_function))
        .find(fits);
    if let Some(one) = rival {
        let has_main = one.firsts.iter().any(|(text, _)| text == b"main")
            && one.firsts.iter().any(|(text, _)| reading.entries.names.get(text).is_none());
        let is_likely =
            one.suspect.standing > Standing::Weak && reading.habits.is_log && (one.shares_a_function || has_main);
        let (joined, split) = (decision.mapping.clone(), one.added_to(&decision.mapping));
        let (in_use, other) = if is_likely { (split, joined) } else { (joined, split) };
        (decision.mapping, decision.rival) = (in_use, Some(one.other(other, !is_likely)));
    }
    decision
}
