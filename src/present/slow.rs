//! Why some requests take longer, in sentences.

use super::fate::fate;
use super::table::mean_count;
use crate::model::sort::sort_by_key;
use crate::model::time::{Scale, Time};
use crate::model::wording::count;
use crate::query::causes::{Cause, Work};
use crate::query::range::Totals;
use crate::query::requests::{Kind, Served};
use crate::query::slow::{Diagnosis, FOR_SLOWEST, FOR_TYPICAL, Members};

const MOST_FAILURES: usize = 3;

/// The first is the answer, and the others explain it.
pub fn sentences(served: Served, diagnosis: &Diagnosis) -> Vec<String> {
    let Diagnosis { members, totals, causes, further, .. } = diagnosis;
    let mut sentences = match totals {
        Some(totals) => comparison(served, diagnosis, totals),
        None => too_few(served, diagnosis),
    };
    if let Some(totals) = totals.as_ref().filter(|_| causes.is_empty() && further.is_none()) {
        sentences.push(String::from(match members {
            _ if totals.means.is_some_and(|means| means.noise < Time::MAX) => {
                "No function stands out: the difference is spread over several."
            }
            Members::Slowest => "Nothing stands out: requests of this kind differ by that much as a rule.",
            _ => "Nothing stands out in their time.",
        }));
        sentences.extend(other_kind(served, diagnosis));
    }
    if let Some(own) = further
        && let Some(totals) = &own.totals
    {
        sentences.extend(comparison(served, own, totals));
    }
    // For those that failed, how they did matters more than how long they took.
    let failures = failures(served, diagnosis);
    let (mut first, second) = if *members == Members::Failed { (failures, sentences) } else { (sentences, failures) };
    first.extend(second);
    first
}

fn too_few(served: Served, Diagnosis { kind, members, requests, .. }: &Diagnosis) -> Vec<String> {
    let (kind, scale) = (&served.requests.kinds[*kind], &served.trace.legend.scale);
    let (name, all) = (served.label(kind), count(kind.requests.len() as u64, "request"));
    match members {
        Members::Slowest => vec![
            format!("Too few to tell the slow from the typical: {name} has {all}, and that takes {FOR_SLOWEST}."),
            format!(
                "The longest took {}, and the median is {}.",
                scale.brief_phrase(kind.percentile(100)),
                scale.brief_half(kind.twice_median())
            ),
        ],
        Members::Failed if requests.is_empty() => vec![format!("No request of {name} failed.")],
        _ if requests.is_empty() => vec![format!("No request of {name} took that long.")],
        _ => vec![format!("Too few others are left to compare their time with. That takes {FOR_TYPICAL}.")],
    }
}

/// "Of 400 POST /order requests, the slowest 20 take 170 ms more than a typical one: 236 ms, not 66 ms.", and then the causes.
fn comparison(served: Served, diagnosis: &Diagnosis, totals: &Totals) -> Vec<String> {
    let Diagnosis { kind, members, requests, causes, .. } = diagnosis;
    let (kind, own, length) =
        (&served.requests.kinds[*kind], number(requests.len()), totals.change_of(&Totals::mean_length));
    let of_all = of_all(served, kind);
    let who = match members {
        Members::Slowest => format!("{of_all} the slowest {own}"),
        Members::Selected => format!("{of_all} the selected {own}"),
        Members::Failed => format!("The {own} that failed"),
        Members::Slower => format!("But the requests fall into two groups. The slower {own}"),
        Members::Others => format!("The other {own}"),
    };
    let than = if *members == Members::Slower { "the quicker" } else { "a typical one" };
    let (extra, take) = (length.after - length.before, if requests.len() == 1 { "takes" } else { "take" });
    let [size, after, before] = [extra.abs(), length.after, length.before].map(|time| totals.scale.round_phrase(time));
    let headline = match if extra > 0 { "more" } else { "less" } {
        _ if after == before => format!("{who} {take} as long as {than}: {after}."),
        more => format!("{who} {take} {size} {more} than {than}: {after}, not {before}."),
    };
    let causes = causes.iter().map(|one| cause(served, kind, &totals.scale, one, extra.abs(), requests.len()));
    [headline].into_iter().chain(causes).collect()
}

/// "SELECT item accounts for 164 of the 170 ms: 24 calls, not 3."
fn cause(served: Served, kind: &Kind, scale: &Scale, cause: &Cause, extra: Time, members: usize) -> String {
    let Cause { function, amount, requests, sides, waits_for } = cause;
    let [part, whole] = [*amount, extra].map(|time| scale.round_phrase(time));
    let part = match (part.split_once(' '), whole.split_once(' ')) {
        _ if *amount >= extra || part == whole => "all",
        (Some((number, unit)), Some((_, same))) if unit == same => number,
        _ => &part,
    };
    // A mean hides that a few may have caused it all.
    let is_rare = 5 * requests.len() < 4 * members;
    let from =
        if is_rare { format!(", from {} of the {}", number(requests.len()), number(members)) } else { String::new() };
    let label = |function| served.requests.routes.legend.distinct_label(function);
    let who = function.map_or("The time between the logged calls".into(), label);
    let how = match (*function, *waits_for) {
        (None, _) => String::new(),
        (_, Some(child)) => format!(
            ": it waits for {}, which the path passes by since it ends just after the next call starts",
            label(child)
        ),
        (Some(own), _) if own == kind.function && !sides[1].has_callees => {
            ". The log has no calls inside it to tell more".into()
        }
        _ => format!(": {}", manner(scale, *sides)),
    };
    format!("{who} accounts for {part} of the {whole}{from}{how}.")
}

/// More calls, slower calls, or both. Each is said where it makes a third of the function's growth.
fn manner(scale: &Scale, [usual, own]: [Work; 2]) -> String {
    // A child beside the path can cover a span's own work, which then shows only on the path.
    let is_covered = 2 * (own.exclusive - usual.exclusive).abs() < (own.critical - usual.critical).abs();
    let [before, after] =
        [usual, own].map(|side| if is_covered && own.has_callees { side.critical } else { side.exclusive });
    let each = |time: Time, side: Work| 100 * time / side.calls.max(1);
    let (growth, by_calls) = ((after - before).abs(), ((own.calls - usual.calls) * each(before, usual) / 100).abs());

    let (mut reasons, is_new) = (Vec::new(), usual.calls == 0 || own.calls == 0);
    if is_new || 3 * by_calls >= growth || 2 * (own.calls - usual.calls).abs() >= usual.calls {
        let noun = if mean_count(own.calls) == "1" { "call" } else { "calls" };
        let failed =
            if own.errors >= 50 { format!(", of which {} failed", mean_count(own.errors)) } else { String::new() };
        reasons.push(format!("{} {noun}, not {}{failed}", mean_count(own.calls), mean_count(usual.calls)));
    }
    if !is_new && 3 * by_calls < 2 * growth {
        let [now, then, longest, usually] =
            [each(after, own), each(before, usual), own.longest, usual.longest].map(|time| scale.round_phrase(time));
        let are_alike = 4 * own.longest <= 5 * each(after, own);
        reasons.push(match if after > before { "slower" } else { "faster" } {
            _ if own.has_callees || usual.has_callees => format!("its own work takes {now} a call, not {then}"),
            _ if !are_alike && 3 * (own.longest - usual.longest) >= 2 * growth => {
                format!("one slow call of {longest}, where the longest usually takes {usually}")
            }
            pace => format!("{pace} calls, {now} {}, not {then}", if are_alike { "each" } else { "on average" }),
        });
    }
    reasons.join(", and ")
}

/// Points to a kind whose slowest take at least twice its median.
fn other_kind(served: Served, diagnosis: &Diagnosis) -> Option<String> {
    let has_tail = |kind: &Kind| kind.requests.len() >= FOR_SLOWEST && kind.percentile(98) > kind.twice_median();
    let mut others = served.requests.kinds.iter().enumerate().filter(|&(at, _)| at != diagnosis.kind);
    let (_, kind) = others.find(|(_, kind)| diagnosis.members == Members::Slowest && has_tail(kind))?;
    Some(format!("Of the other kinds, {} has requests that take over twice its median.", served.label(kind)))
}

/// "In 3 of them, charge failed: card declined." Messages that differ only in digits are one.
fn failures(served: Served, Diagnosis { kind, members, requests, .. }: &Diagnosis) -> Vec<String> {
    let told = |id| {
        let words = fate(served.trace, served.tree.node(id).start)?;
        Some(((served.function(id), words.replace(|c: char| c.is_ascii_digit(), "")), words))
    };
    let mut failed = Vec::from_iter(requests.iter().filter_map(|request| told(request.failure?)));
    sort_by_key(&mut failed, Clone::clone);
    let mut alike = Vec::from_iter(failed.chunk_by(|a, b| a.0 == b.0));
    sort_by_key(&mut alike, |same| std::cmp::Reverse(same.len()));
    // Among the slow, a failure is only worth a word where half of them have it.
    alike.retain(|same| *members == Members::Failed || 2 * same.len() >= requests.len());

    let kind = &served.requests.kinds[*kind];
    let mut sentences = Vec::new();
    if *members == Members::Failed && !requests.is_empty() {
        sentences.push(format!("{} {} failed.", of_all(served, kind), number(requests.len())));
    }
    for same in alike.iter().take(MOST_FAILURES) {
        let ((function, _), words) = &same[0];
        let some = match same.len() {
            some if some < requests.len() => format!("{} of them", number(some)),
            1 => "it".into(),
            _ => "each of them".into(),
        };
        let like = if *words == same[same.len() - 1].1 { "" } else { ", or the same with other numbers" };
        let who = served.requests.routes.legend.distinct_label(*function);
        sentences.push(format!("In {some}, {who} {}{like}.", words.trim_end_matches('.')));
    }
    let others: usize = alike.iter().skip(MOST_FAILURES).map(|same| same.len()).sum();
    sentences.extend((others > 0).then(|| format!("Another {} failed in other ways.", number(others))));
    sentences
}

fn of_all(served: Served, kind: &Kind) -> String {
    format!("Of {},", count(kind.requests.len() as u64, &format!("{} request", served.label(kind))))
}

fn number(count: usize) -> String {
    mean_count(100 * count as Time)
}
