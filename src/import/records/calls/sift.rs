//! Decides which entries are events and calls, by pairing the starts and ends of each track.
//!
//! A failure, a stated duration, or an end that says more or less than its start, ends a call only for the time being:
//! if the call's own end comes after all, that takes its place. What pairs with nothing is talk if it is unlike all that
//! does pair. Else it stays, for the stack machine to tell the fault.

use super::tracks::Tracks;
use crate::import::records::entries::{Act, Entries, Form};
use crate::model::bytes::{among, find, is_word};
use crate::model::event::Place;
use crate::model::sort::sort_by_key;
use rustc_hash::FxHashMap;

/// How far down the stack a start is looked for, which keeps this linear.
const REACH: usize = 64;

/// What becomes of an entry, with the name that it then has.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// Nothing pairs with it so far.
    Lone,
    Passed,
    Start(u32),
    End(u32),
    /// A whole call.
    Call(u32),
}

#[derive(Default)]
pub struct Sifted {
    /// One for each entry.
    pub verdicts: Vec<Verdict>,
    /// The calls that end, before its own, at the entry of a failure that went through them.
    pub unwound: Vec<(usize, u32)>,
    /// The start of each call that failed, with the entry that says so.
    pub failed: Vec<(Place, usize)>,
    /// Whether the log is one that states durations, so that those count.
    pub is_timed: bool,
}

#[derive(Clone, Copy)]
struct Open {
    entry: usize,
    name: u32,
    form: Form,
    place: Place,
    /// The entry of the first error that was logged while it ran.
    alarm: Option<usize>,
}

/// An end for the time being.
struct Stopgap {
    start: Open,
    entry: usize,
    name: u32,
    is_unwound: bool,
    is_replaced: bool,
}

struct Sifter<'a> {
    entries: &'a Entries,
    has_talk: bool,
    sifted: Sifted,
    stopgaps: Vec<Stopgap>,
    /// The stopgaps of each track and name.
    replaceable: FxHashMap<(u32, u32), Vec<usize>>,
    paired_names: Vec<bool>,
    paired_words: Vec<([u8; 8], bool)>,
    /// How many ends pair, and how many of those state a duration.
    ends: [usize; 2],
}

pub fn sift(entries: &Entries, tracks: &Tracks, has_talk: bool) -> Sifted {
    let (sifted, stopgaps, replaceable, paired_words, ends) = Default::default();
    let paired_names = vec![false; entries.names.len()];
    let mut sifter = Sifter { entries, has_talk, sifted, stopgaps, replaceable, paired_names, paired_words, ends };
    let mut stacks: Vec<Vec<Open>> = vec![Vec::new(); tracks.names.len()];
    let (mut alarms, mut better_told) = (vec![None; tracks.names.len()], Vec::new());
    let mut lines = entries.iter().enumerate().peekable();
    while let Some((entry, (&one, form))) = lines.next() {
        let (track, this) =
            (tracks.of_owner[one.owner as usize], Open { entry, name: one.name, form, place: one.place, alarm: None });
        sifter.sifted.verdicts.push(Verdict::Lone);
        // A request that ends with a bad status has often logged its error just before.
        if form.act == Act::Alarm && tracks.are_requests[track as usize] {
            alarms[track as usize] = Some(entry);
        } else if form.has_failed && form.act != Act::Failure {
            better_told.extend(alarms[track as usize].take().map(|alarm| (entry, alarm)));
        }
        match form.act {
            Act::Start if !sifter.name(one.name).is_empty() => stacks[track as usize].push(this),
            Act::Start | Act::Interval => {}
            Act::End if lines.peek().is_none() && sifter.is_cut_short(this, &stacks[track as usize]) => {
                sifter.sifted.verdicts[entry] = Verdict::Passed;
            }
            Act::Alarm => sifter.alarm(this, track, &mut stacks[track as usize]),
            _ => sifter.end(this, track, &mut stacks[track as usize]),
        }
    }
    let mut sifted = sifter.finish();
    for (_, entry) in &mut sifted.failed {
        *entry = better_told.binary_search_by_key(entry, |&(end, _)| end).map_or(*entry, |at| better_told[at].1);
    }
    sifted
}

impl Sifter<'_> {
    fn name(&self, name: u32) -> &[u8] {
        self.entries.names.name(name)
    }

    /// Whether a line breaks off in the name of the running call.
    fn is_cut_short(&self, end: Open, stack: &[Open]) -> bool {
        let is_more = |top: &Open| self.name(top.name).strip_prefix(self.name(end.name))?.first().map(is_word);
        !self.name(end.name).is_empty()
            && stack.last().and_then(is_more) == Some(true)
            && stack.iter().all(|open| open.name != end.name)
    }

    /// An error ends the running call if it speaks of that. Else the call keeps it, in case it never ends.
    fn alarm(&mut self, error: Open, track: u32, stack: &mut Vec<Open>) {
        if let Some(top) = stack.pop_if(|top| self.speaks_of(error, top)) {
            self.sifted.failed.push((top.place, error.entry));
            self.stop(top, error.entry, track, top.name, false);
        } else if let Some(top) = stack.last_mut() {
            top.alarm.get_or_insert(error.entry);
        }
    }

    fn speaks_of(&self, line: Open, call: &Open) -> bool {
        let (text, name) = (self.name(line.name), self.name(call.name));
        let is_apart = |byte: Option<&u8>| !byte.is_some_and(is_word);
        find(text, name).is_some_and(|at| is_apart(text[..at].last()) && is_apart(text.get(at + name.len())))
    }

    #[inline]
    fn end(&mut self, end: Open, track: u32, stack: &mut Vec<Open>) {
        let (is_end, near) = (end.form.act == Act::End, stack.len().saturating_sub(REACH));
        let same = stack[near..].iter().rposition(|open| open.name == end.name).map(|at| near + at);
        if same.is_none()
            && is_end
            && let Some(stopgap) = self.replaceable.get_mut(&(track, end.name)).and_then(Vec::pop)
        {
            self.stopgaps[stopgap].is_replaced = true;
            return self.pair(self.stopgaps[stopgap].start, end, end.name);
        }
        let Some((at, name)) = same.map(|at| (at, end.name)).or_else(|| self.likely_start(end, stack)) else {
            if let Some(top) = stack.last_mut().filter(|_| end.form.has_failed && !is_end) {
                top.alarm.get_or_insert(end.entry);
            }
            return;
        };
        let (start, mut failure) = (stack[at], end.form.has_failed.then_some(end.entry));
        for inner in stack.drain(at..).skip(1).rev() {
            failure = inner.alarm.or(failure);
            let Some(entry) = failure else { continue };
            self.sifted.failed.push((inner.place, entry));
            self.stop(inner, entry, track, inner.name, true);
        }
        if is_end && same.is_some() {
            return self.pair(start, end, name);
        }
        self.sifted.failed.extend(end.form.has_failed.then_some((start.place, end.entry)));
        self.stop(start, end.entry, track, name, false);
    }

    /// For an end with no name, or a failure that speaks of it, the innermost call. Else one whose name begins this
    /// one's, or the reverse: a name is what a start and its end share.
    fn likely_start(&self, end: Open, stack: &[Open]) -> Option<(usize, u32)> {
        let (top, own) = (stack.len().checked_sub(1)?, self.name(end.name));
        if own.is_empty() || end.form.act == Act::Failure && self.speaks_of(end, &stack[top]) {
            return Some((top, stack[top].name));
        }
        let begins = |short: &[u8], long: &[u8]| {
            long.strip_prefix(short).is_some_and(|more| b" (:".contains(&more[0]) && !more.starts_with(b"::"))
        };
        (top.saturating_sub(3)..=top).rev().filter(|_| self.has_talk).find_map(|at| {
            let its = self.name(stack[at].name);
            let shared = if begins(its, own) { stack[at].name } else { end.name };
            (begins(its, own) || begins(own, its) && end.form.act != Act::Duration).then_some((at, shared))
        })
    }

    #[inline]
    fn pair(&mut self, start: Open, end: Open, name: u32) {
        (self.sifted.verdicts[start.entry], self.sifted.verdicts[end.entry]) =
            (Verdict::Start(name), Verdict::End(name));
        self.ends = [self.ends[0] + 1, self.ends[1] + usize::from(end.form.has_second)];
        self.sifted.failed.extend(end.form.has_failed.then_some((start.place, end.entry)));
        self.paired_names[name as usize] = true;
        for word in [start, end].map(|one| (one.form.word, one.form.may_be_talk)) {
            self.paired_words.extend((!self.paired_words.contains(&word)).then_some(word));
        }
    }

    fn stop(&mut self, start: Open, entry: usize, track: u32, name: u32, is_unwound: bool) {
        self.sifted.verdicts[entry] = Verdict::Passed;
        self.replaceable.entry((track, start.name)).or_default().push(self.stopgaps.len());
        self.stopgaps.push(Stopgap { start, entry, name, is_unwound, is_replaced: false });
    }

    fn finish(mut self) -> Sifted {
        let (stopgaps, mut lines) = (std::mem::take(&mut self.stopgaps), self.entries.iter().enumerate());
        for gap in stopgaps.iter().filter(|gap| !gap.is_replaced && !gap.is_unwound) {
            let Some((entry, (one, form))) = lines.find(|(entry, _)| *entry == gap.entry) else { break };
            self.pair(gap.start, Open { entry, name: one.name, form, ..gap.start }, gap.name);
        }
        let words = |name: &[u8]| name.iter().filter(|&&byte| byte == b' ').count();
        let names = (0..).zip(&self.paired_names).filter(|(_, is_paired)| **is_paired);
        let most_words = names.map(|(name, _)| words(self.name(name))).max();
        let is_talk = |sifter: &Self, name: u32, form: Form| {
            let (text, word) =
                (sifter.name(name), &form.word[..form.word.iter().take_while(|byte| is_word(byte)).count()]);
            text.is_empty()
                || sifter.has_talk
                    && match most_words {
                        Some(most) => {
                            !sifter.paired_words.contains(&(form.word, form.may_be_talk))
                                || words(text) > most && !sifter.paired_names[name as usize]
                        }
                        None => {
                            sifter.sifted.is_timed
                                || form.may_be_talk
                                || !among(word, "start begin enter entering end exit exiting leave leaving")
                        }
                    }
        };

        let lone = || self.entries.iter().zip(&self.sifted.verdicts).filter(|(_, verdict)| **verdict == Verdict::Lone);
        let (mut sure, mut doubtful, mut is_any_plain) = (0, 0, false);
        for ((_, form), _) in lone().filter(|((one, form), _)| form.has_second && !self.name(one.name).is_empty()) {
            *if form.may_be_talk { &mut doubtful } else { &mut sure } += 1;
            is_any_plain |= form.act == Act::Duration && !form.may_be_talk;
        }
        // `query: 14ms` is a call where most durations are stated so. Else it is like `retry in 5s`.
        let takes_doubtful = doubtful > sure + self.ends[1] || self.entries.precision().is_none();
        self.sifted.is_timed = is_any_plain || 2 * self.ends[1] > self.ends[0] || sure + doubtful > 2 * self.ends[0];

        for gap in stopgaps.iter().filter(|gap| !gap.is_replaced && gap.is_unwound) {
            if !is_talk(&self, gap.name, gap.start.form) || most_words.is_none() {
                self.sifted.verdicts[gap.start.entry] = Verdict::Start(gap.name);
                self.sifted.unwound.push((gap.entry, gap.name));
            }
        }
        sort_by_key(&mut self.sifted.unwound, |&(entry, _)| entry);
        for (at, (one, form)) in self.entries.iter().enumerate() {
            if self.sifted.verdicts[at] != Verdict::Lone {
                continue;
            }
            let is_call = self.sifted.is_timed && form.has_second && (takes_doubtful || !form.may_be_talk);
            self.sifted.verdicts[at] = match form.act {
                _ if form.act == Act::Interval || is_call && !self.name(one.name).is_empty() => {
                    self.sifted.failed.extend(form.has_failed.then_some((one.place, at)));
                    Verdict::Call(one.name)
                }
                Act::Start if !is_talk(&self, one.name, form) => Verdict::Start(one.name),
                Act::End if !is_talk(&self, one.name, form) => Verdict::End(one.name),
                _ => Verdict::Passed,
            };
        }
        self.sifted
    }
}
