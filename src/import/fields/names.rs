//! Finds a function's name in a message. A name is what a start and its end share.

use super::ledger::Ledger;
use crate::import::interner::Interner;
use crate::model::bytes::{among, is_blank, is_word, run, run_back};
use crate::model::decimal::Measure;
use crate::model::event::Kind;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Words that lead on from a name to something else.
const JOINING: &str = "with for in at took after returned returning result status args params";
const OUTCOMES: &str = "ok done success successfully succeeded failed failure error true false none null";
/// How many ways to cut one text short are tried.
const MOST_CUTS: usize = 12;

/// Where a name is within the text that a pattern takes for it.
pub struct Name {
    pub span: Range<usize>,
    /// Where the `key=value` fields after it begin, or else the text's end.
    pub fields_from: usize,
}

/// The name without what a sentence puts around it: `: of 'main'`, `fn=main,` and `[main] in 3 ms` are all `main`.
pub fn find(text: &[u8]) -> Name {
    let mut start = match text {
        [b':', b':', ..] => 0,
        _ => run(text, |byte| is_blank(byte) || b":|]),".contains(byte)),
    };
    start += match &text[start..] {
        [b'"', b' ' | b',', ..] | [b'-' | b'=', b' ', ..] => 2,
        [b'-' | b'=', b'>', b' ', ..] => 3,
        _ => 0,
    };
    while let Some(length) = introduction(&text[start..]) {
        start += length;
    }
    start += run(&text[start..], is_blank);
    let rest = &text[start..];
    let after_joints = outermost(rest).filter(|&at| is_blank(&rest[at]) || b",|".contains(&rest[at])).map(|at| at + 1);
    let fields =
        { after_joints }.find(|&at| is_key(&rest[at..]) && !follows_keyword(&rest[..at])).unwrap_or(rest.len());
    let span = match enclosed(rest) {
        Some(close) if rest.get(close + 1).is_none_or(|next| is_blank(next) || b".,;:".contains(next)) => 1..close,
        _ if is_key(rest) && start > 0 => 0..0,
        _ => {
            let end = blanks(&rest[..fields]).find(|&at| is_remark(&rest[at..fields])).unwrap_or(fields);
            // The quote that closes `msg="enter main"`.
            let quotes = rest[..end].iter().filter(|&&byte| byte == b'"').count();
            let end = rest[..end].iter().position(|&byte| byte == b'"' && quotes % 2 == 1).unwrap_or(end);
            0..trimmed(&rest[..end]).len()
        }
    };
    let name = &rest[span.clone()];
    let first_word = &name[..run(name, is_word)];
    // `with(7)` is what log4j's flow tracing has in place of a name.
    let is_none =
        among(first_word, "with params") && matches!(name[first_word.len()..].trim_ascii_start(), [] | [b'(', ..]);
    let length =
        if is_none { 0 } else { name.strip_suffix(b"()").filter(|name| !name.is_empty()).unwrap_or(name).len() };
    Name { span: start + span.start..start + span.start + length, fields_from: start + fields.max(span.end) }
}

/// The last span of tracing-subscriber's `outer{id=1}:inner{row=2}`, without its fields.
pub fn innermost_span(path: &[u8]) -> Name {
    let is_joint =
        |&at: &usize| path[at] == b':' && path.get(at + 1) != Some(&b':') && path[at.saturating_sub(1)] != b':';
    let start = outermost(path).filter(is_joint).last().map_or(0, |joint| joint + 1);
    Name { span: start..start + run(&path[start..], |&byte| byte != b'{'), fields_from: path.len() }
}

pub fn is_outcome_word(text: &[u8]) -> bool {
    among(text, OUTCOMES)
}

/// The length of `of `, `function ` or `fn=`.
fn introduction(text: &[u8]) -> Option<usize> {
    let length = run(text, u8::is_ascii_alphabetic);
    let (word, rest) = text.split_at(length);
    match rest {
        [b' ', next, ..] | [b':', b' ', next, ..]
            if among(word, "of from function func fn method") && !b"-=(".contains(next) =>
        {
            Some(length + 1 + usize::from(rest[0] == b':'))
                .filter(|&length| !is_remark(&text[length..]) && !is_key(&text[length..]))
        }
        [b'=', _, ..] if among(word, "function func fn method name span op") => Some(length + 1),
        _ => None,
    }
}

/// Where the quote or bracket closes that `text` opens with.
fn enclosed(text: &[u8]) -> Option<usize> {
    let close = match text.first()? {
        quote @ (b'"' | b'\'' | b'`') => *quote,
        b'[' => b']',
        b'(' => b')',
        _ => return None,
    };
    text.iter()
        .skip(1)
        .position(|&byte| byte == close)
        .map(|at| at + 1)
        .filter(|&at| at > 1 && !text[1..at].contains(&text[0]))
}

/// The offsets after the blanks that are outside all brackets.
fn blanks(text: &[u8]) -> impl Iterator<Item = usize> {
    outermost(text).filter(|&at| is_blank(&text[at])).map(|at| at + 1)
}

/// The offsets of the bytes that are outside all brackets, or open the outermost.
fn outermost(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut depth = 0_u32;
    (0..text.len()).filter(move |&at| {
        let was_outside = depth == 0;
        depth = (depth + u32::from(b"([{".contains(&text[at]))).saturating_sub(b")]}".contains(&text[at]).into());
        was_outside
    })
}

fn is_key(text: &[u8]) -> bool {
    let length = run(&text[..text.len().min(64)], |byte| is_word(byte) || *byte == b'.');
    length > 0 && matches!(text[length..], [b'=', next, ..] if next != b'=') && &text[..length] != b"operator"
}

/// A query's `WHERE id=1` is a part of its name.
fn follows_keyword(before: &[u8]) -> bool {
    [&b"WHERE "[..], b"AND ", b"OR ", b"SET ", b"ON "].iter().any(|keyword| before.ends_with(keyword))
}

/// Whether the text tells how long something took, or what it returned: `in 10ms`, `(3.5 s)`, `-> 7`.
fn is_remark(text: &[u8]) -> bool {
    let text = &text[run(text, |byte| b"([- ".contains(byte))..];
    let (word, rest) = text.split_at(run(text, u8::is_ascii_alphabetic));
    let figure = &rest[run(rest, |byte| b" :".contains(byte))..];
    let number = run(figure, |byte| byte.is_ascii_digit() || *byte == b'.');
    let unit = figure[number..].trim_ascii_start();
    let has_unit = Measure::named(&unit[..run(unit, is_word)]).is_some();
    text.starts_with(b"> ")
        || text.starts_with(b"=> ")
        || number > 0
            && (among(word, "took elapsed duration")
                || has_unit && (among(word, "in after time") || word.is_empty() && text.ends_with(b")")))
}

fn trimmed(text: &[u8]) -> &[u8] {
    let kept = &text[..text.len() - run_back(text, |byte| is_blank(byte) || b".,;:|".contains(byte))];
    let kept = kept.strip_suffix(b" -").unwrap_or(kept);
    if kept.is_empty() { text.trim_ascii() } else { kept }
}

/// The text, and then the shorter ones that it could be cut to.
fn cuts(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_joint = |at: usize| match text[at] {
        b':' => text[at - 1] != b':' && text.get(at + 1) != Some(&b':'),
        byte => b" \t(,[{".contains(&byte),
    };
    let joints: Vec<usize> = outermost(text).filter(|&at| at > 0 && is_joint(at)).take(MOST_CUTS).collect();
    let is_name = |cut: &&[u8]| !among(&cut[cut.len() - run_back(cut, is_word)..], JOINING) || !cut.contains(&b' ');
    std::iter::once(text).chain(joints.into_iter().rev().map(|at| trimmed(&text[..at])).filter(is_name))
}

/// How many starts and how many ends.
type Counts = [u64; 2];

/// Cuts each name down to what its starts and its ends share: `GET /users` of `GET /users 200`.
pub fn share(ledger: &mut Ledger) {
    let mut whole: Vec<Counts> = vec![[0; 2]; ledger.names.len()];
    for label in ledger.kept() {
        whole[label.name as usize][usize::from(label.kind == Some(Kind::End))] += u64::from(label.rows);
    }
    if whole.iter().all(|[starts, ends]| starts == ends) {
        return;
    }
    let texts = std::mem::take(&mut ledger.names);
    let all = || (0..texts.len() as u32).map(|number| (texts.name(number), whole[number as usize]));
    let is_on = |text: &[u8], side: usize| texts.get(text).is_some_and(|number| whole[number as usize][side] > 0);

    // Where one side says the name alone, the other is cut down to it.
    let mut names: Vec<[Option<&[u8]>; 2]> = all()
        .map(|(text, counts)| [0, 1].map(|side| cuts(text).find(|cut| counts[side] > 0 && is_on(cut, 1 - side))))
        .collect();
    let found: Vec<(&[u8], usize)> =
        names.iter().flat_map(|sides| (0..2).filter_map(|side| Some((sides[side]?, side)))).collect();
    for (name, side) in found {
        texts.get(name).inspect(|&number| _ = names[number as usize][1 - side].get_or_insert(name));
    }

    // Where both say more, as in `f(1)` and `f(2)`, the name is their stem.
    let mut stems: FxHashMap<&[u8], (Counts, u64, bool)> = FxHashMap::default();
    for ((text, counts), names) in all().zip(&names) {
        for stem in cuts(text).skip(1) {
            let (unpaired, rows, has_arguments) = stems.entry(stem).or_default();
            let more = text[stem.len()..].trim_ascii_start();
            *rows += counts[0] + counts[1];
            unpaired[0] += if names[0].is_none() { counts[0] } else { 0 };
            unpaired[1] += if names[1].is_none() && is_outcome(more) { counts[1] } else { 0 };
            *has_arguments |= names[0].is_none() && counts[0] > 0 && more.starts_with(b"(");
        }
    }
    let is_stem = |cut: &&[u8]| {
        stems.get(cut).is_some_and(|&([starts, ends], rows, has_arguments)| {
            starts > 0 && ends > 0 && (has_arguments || 2 * (starts + ends) > rows)
        })
    };
    let mut shared = Interner::default();
    for label in &mut ledger.labels {
        let (text, side) = (texts.name(label.name), usize::from(label.kind == Some(Kind::End)));
        let name = names[label.name as usize][side];
        label.name = shared.intern(cuts(name.unwrap_or(text)).skip(1).find(is_stem).or(name).unwrap_or(text));
    }
    ledger.names = shared;
}

/// Whether an end could say this after its name. `image` or `/orders` would be more of a name.
fn is_outcome(text: &[u8]) -> bool {
    let word = &text[..run(text, u8::is_ascii_alphabetic)];
    word.is_empty() && !text.starts_with(b"/") || among(word, JOINING) || among(word, OUTCOMES)
}
