//! Why some requests take longer, in sentences.

use super::fate::fate;
use super::requests::Served;
use crate::model::event::FunctionId;
use crate::model::sort::sort_by_key;
use crate::model::time::{Figure, Time};
use crate::model::trace::Legend;
use crate::model::wording::{count, grouped};
use crate::query::range::Totals;
use crate::query::slow::{Cause, Diagnosis, FOR_SLOWEST, FOR_TYPICAL, Members};

/// The first says how the group differs, and the others why. `legend` is that of the drawn request.
pub fn sentences(served: Served, legend: &Legend, diagnosis: &Diagnosis) -> Vec<String> {
    let Diagnosis { members, requests, totals, causes, .. } = diagnosis;
    let (all, own) = (served.requests.kinds[diagnosis.kind].requests.len(), requests.len());
    let mut sentences = match totals {
        Some(totals) => vec![headline(totals, *members, own, all)],
        None => vec![too_few(*members, own, all)],
    };
    if let Some(totals) = totals {
        let stands_out = totals.means.is_some_and(|means| means.noise < Time::MAX);
        sentences.extend(causes.iter().map(|one| cause(legend, totals, one, own)));
        sentences.extend(causes.is_empty().then(|| match stands_out {
            true => "No function stands out: the difference is spread over many.".into(),
            false if *members != Members::Slowest => "Nothing stands out in their time.".into(),
            false => "Nothing stands out: requests of this kind differ by that much as a rule.".into(),
        }));
    }
    let at = if *members == Members::Failed { 1 } else { sentences.len() };
    sentences.splice(at..at, commonest_failure(served, legend, diagnosis));
    sentences
}

fn too_few(members: Members, own: usize, all: usize) -> String {
    match members {
        Members::Slowest => {
            let are = if all == 1 { "is" } else { "are" };
            format!(
                "{} {are} too few to tell the slow from the typical. That takes {FOR_SLOWEST} of one kind.",
                count(all as u64, "request")
            )
        }
        Members::Failed if own == 0 => "No request of this kind failed.".into(),
        Members::Selected if own == 0 => "No request of this kind took that long.".into(),
        _ => format!("Too few other requests are left to compare these with. That takes {FOR_TYPICAL}."),
    }
}

/// "The slowest 20 of 400 take 170 ms more than a typical one: 236 ms, not 66 ms."
fn headline(totals: &Totals, members: Members, own: usize, all: usize) -> String {
    let length = totals.change_of(&Totals::mean_length);
    let (extra, phrase) = (length.after - length.before, |time| totals.scale.round_phrase(time));
    let (take, [own, all]) = (if own == 1 { "takes" } else { "take" }, [own, all].map(|one| grouped(&one.to_string())));
    let who = match members {
        Members::Slowest => format!("The slowest {own} of {all}"),
        Members::Failed => format!("The {own} of {all} that failed"),
        Members::Selected => format!("The selected {own} of {all}"),
    };
    let [extra_words, after, before] = [extra.abs(), length.after, length.before].map(phrase);
    match extra {
        _ if after == before => format!("{who} {take} as long as a typical one: {after}."),
        _ => format!(
            "{who} {take} {extra_words} {} than a typical one: {after}, not {before}.",
            if extra > 0 { "more" } else { "less" }
        ),
    }
}

/// "SELECT item accounts for 164 of the 170 ms: 24 calls, not 3."
fn cause(legend: &Legend, totals: &Totals, Cause { function, amount, requests }: &Cause, members: usize) -> String {
    let length = totals.change_of(&Totals::mean_length);
    let extra = (length.after - length.before).abs();
    let [part, whole] = [*amount, extra].map(|time| totals.scale.round_phrase(time));
    let part = match (part.split_once(' '), whole.split_once(' ')) {
        _ if *amount >= extra || part == whole => "all",
        (Some((number, unit)), Some((_, same))) if unit == same => number,
        _ => &part,
    };
    let (who, how) = match *function {
        Some(function) => {
            (legend.distinct_label(function), format!(": {}", how(totals, function, length.after > length.before)))
        }
        None => ("The time between the logged calls".into(), String::new()),
    };
    // A mean hides that a few may have caused it all.
    let rarity = match 5 * requests.len() < 4 * members {
        true => format!(
            " That comes from {} of the {}.",
            grouped(&requests.len().to_string()),
            grouped(&members.to_string())
        ),
        false => String::new(),
    };
    format!("{who} accounts for {part} of the {whole}{how}.{rarity}")
}

/// More calls, slower calls, or both. Each is said where it makes a third of the function's own growth.
fn how(totals: &Totals, function: FunctionId, has_grown: bool) -> String {
    let own = |side: &Totals| side.figures[function as usize];
    let calls = totals.change_of(&|side| side.hundredths(own(side).calls));
    let time = totals.change_of(&|side| own(side).exclusive);
    let each = totals.change_of(&|side| {
        own(side).exclusive * Time::from(side.end_to_end.map_or(1, |all| all.requests))
            / Time::from(own(side).calls.max(1))
    });
    let by_calls = (i128::from(calls.after - calls.before) * i128::from(each.before) / 100).abs();
    let by_both = i128::from(time.after - time.before).abs();

    let (mut reasons, is_new) = (Vec::new(), calls.before == 0 || calls.after == 0);
    if is_new || 3 * by_calls >= by_both || 2 * (calls.after - calls.before).abs() >= calls.before {
        let noun = if calls.after == 100 { "call" } else { "calls" };
        let failed = totals.hundredths(totals.errors(function));
        let failed = if failed >= 50 { format!(", of which {} failed", mean_count(failed)) } else { String::new() };
        reasons.push(format!("{} {noun}, not {}{failed}", mean_count(calls.after), mean_count(calls.before)));
    }
    if !is_new && 3 * by_calls < 2 * by_both {
        let [after, before] = [each.after, each.before].map(|time| totals.scale.round_phrase(time));
        let is_caller =
            [totals].into_iter().chain(totals.before.as_deref()).any(|side| own(side).total > own(side).exclusive);
        let what = match (is_caller, has_grown) {
            (true, _) => "its own work takes",
            (false, true) => "slower calls,",
            (false, false) => "faster calls,",
        };
        reasons.push(format!("{what} {after} {}, not {before}", if is_caller { "a call" } else { "each" }));
    }
    reasons.join(", and ")
}

/// "24", "2.5" or "0.05"
pub fn mean_count(hundredths: Time) -> String {
    let step = match hundredths {
        1000.. => 100,
        10.. => 10,
        _ => 1,
    };
    grouped(&Figure::new((hundredths + step / 2) / step * step, 2).to_string())
}

/// "In 3 of them, charge failed: card declined." Among others than the failed, it has to be in half.
fn commonest_failure(served: Served, legend: &Legend, diagnosis: &Diagnosis) -> Option<String> {
    let (kind, all) = (&served.requests.kinds[diagnosis.kind], diagnosis.requests.len());
    let starts = diagnosis.requests.iter().filter_map(|request| Some(served.tree.node(request.failure?).start));
    let mut failed = Vec::from_iter(starts.map(|start| (kind.stand_in(start.function()), fate(served.trace, start))));
    sort_by_key(&mut failed, Clone::clone);
    let most = failed.chunk_by(|a, b| a.0 == b.0).max_by_key(|alike| alike.len())?;
    let usual = most.chunk_by(|a, b| a == b).max_by_key(|alike| alike.len())?;
    let (who, fate) = (legend.distinct_label(usual[0].0), usual[0].1.as_ref()?.trim_end_matches('.'));
    let some = if most.len() == all { "each".into() } else { grouped(&most.len().to_string()) };
    let others = if usual.len() < most.len() { ", or the like" } else { "" };
    (diagnosis.members == Members::Failed || 2 * most.len() >= all)
        .then(|| format!("In {some} of them, {who} {fate}{others}."))
}
