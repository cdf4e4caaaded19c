//! What a message says of a call: `enter load`, `load finished in 14ms`, `query took 3 ms`, `charge failed`.

use super::mapping::{Mapping, Role};
use super::name::without_arguments;
use super::record::{Field, Record, Shape};
use super::titles;
use crate::import::text::words::{self, Sense};
use crate::model::bytes::{lowercase, run, run_back};
use crate::model::event::Kind;
use std::ops::Range;

/// A number of this many digits is a time or an id, and no part of a name.
const SINCE_1970: usize = 10;

#[derive(Clone, Default)]
pub struct Said {
    pub kind: Option<Kind>,
    /// In the record's text, as the name is.
    pub word: Range<usize>,
    pub name: Range<usize>,
    /// That of an HTTP request, whose name is then its path.
    pub method: Range<usize>,
    /// The field that says how long the call took.
    pub duration: Option<usize>,
    pub has_failed: bool,
    /// Whether some digits could give it a status, whichever it has: `Completed 200 OK`, `GET /cart 500`.
    pub may_have_status: bool,
    /// Whether the words around its event word or its duration could as well be talk: `will exit soon`, `retry in 5s`.
    pub may_be_talk: bool,
}

pub struct Message<'a> {
    pub record: &'a Record,
    /// Which of its fields are the message's.
    pub fields: Range<usize>,
    /// The role of each field of the record, if it has one.
    pub roles: &'a [Option<Role>],
    pub mapping: &'a Mapping,
}

impl Message<'_> {
    /// With `is_named`, the name is in another field.
    #[inline]
    pub fn read(&self, is_named: bool) -> Said {
        let (mut event, mut failure, mut error, mut duration, mut method) = (None, None, None, None, None);
        for at in self.fields.clone().filter(|&at| matches!(self.roles[at], None | Some(Role::Other))) {
            let Field { shape, sense, is_duration, .. } = *self.field(at);
            if matches!(shape, Shape::Word | Shape::Label | Shape::Bracket)
                && let Some(kind) = self.mapping.vocabulary.in_message(self.record.value(at), sense)
            {
                // In `--> enter load` the arrow is a decoration.
                // In `call finished`, the first is the name.
                let is_verb = |first| at == first + 1 && self.is_participle(at);
                if event.is_none_or(|(first, _)| {
                    !self.is_sign(at) && (self.is_sign(first) || self.mapping.has_name_first || is_verb(first))
                }) {
                    event = Some((at, kind));
                }
                continue;
            }
            match sense {
                Sense::Failed => failure = failure.or(Some(at)),
                Sense::Error if self.roles[at].is_none() && shape != Shape::Bracket => error = error.or(Some(at)),
                Sense::Method => method = method.or(Some(at)),
                _ if is_duration
                    || shape == Shape::Clock
                        && self.before(at).is_some_and(|at| self.field(at).sense == Sense::Took) =>
                {
                    duration = duration.filter(|&first| self.is_stated(first) || !self.is_stated(at)).or(Some(at));
                }
                _ => {}
            }
        }
        let is_stated = duration.is_some_and(|at| self.is_stated(at));
        // In `start server took 3 ms` and `start failed`, the word is a part of the name.
        let event = event.filter(|&(at, kind)| {
            let is_the_name = is_stated && self.name_after(at).is_none() && self.name_before(at, true).is_none();
            // `load -> 30ms` and `GET /cart -> 200 in 30ms` point at what came of it.
            let points_on = self.is_sign(at) && duration.is_some_and(|duration| duration == at + 1 || method.is_some());
            let is_stated = is_stated && self.field(at).shape == Shape::Word || points_on;
            !(kind == Kind::Start && (is_stated || failure.is_some_and(|failure| failure == at + 1 || is_named))
                || is_the_name && !is_named)
                && failure.is_none_or(|failure| failure > at)
        });
        let has_failed = failure.is_some() || error.is_some_and(|error| self.tells_of_failure(error, event, is_named));
        let may_have_status = event.is_some_and(|(at, kind)| kind == Kind::End && self.has_status_shape(at + 1));
        let mut said = Said { duration, has_failed, may_have_status, may_be_talk: !is_stated, ..Said::default() };
        let name = match (event, failure.or(error.filter(|_| has_failed)), duration) {
            (Some((at, _)), ..) if may_have_status && method.is_none() && is_status(self.record.value(at + 1)) => {
                (said.kind, said.word, said.may_be_talk) = (Some(Kind::End), self.field(at).span.clone(), false);
                said.has_failed |= is_server_error(self.record.value(at + 1));
                None
            }
            (Some((at, kind)), ..) => {
                (said.kind, said.word) = (Some(kind), self.field(at).span.clone());
                said.may_be_talk = self.field(at).is_joined
                    && self.name_before(at, true).is_some()
                    && self.name_after(at).is_some_and(|after| self.goes_on(after.start));
                self.name_of_event(at)
            }
            (_, Some(at), _) => {
                said.may_be_talk = false;
                self.name_before(at, true)
                    .or_else(|| self.name_after_links(at))
                    .or_else(|| self.name_before(at, !self.mapping.has_name_first))
            }
            (.., Some(at)) => self.name_of_duration(at),
            _ => return self.glued().unwrap_or_else(|| Said { name: self.rest(), may_be_talk: false, ..said }),
        };
        match method.filter(|&at| self.fields.contains(&(at + 1)) && self.record.value(at + 1).starts_with(b"/")) {
            Some(method) => self.request(method, said),
            None => Said { name: name.map_or(0..0, |fields| self.cleaned(fields)), ..said },
        }
    }

    /// The name in a message that says nothing else, or in a pattern's `{name}`.
    pub fn rest(&self) -> Range<usize> {
        // A logger's own fields come before the last gap.
        let last = self.fields.clone().rfind(|&at| self.is_wordy(at) && self.field(at).shape != Shape::Bracket);
        let name = last.map(|last| self.phrase_from(self.start_of_phrase(last)));
        name.map_or(0..0, |fields| self.cleaned(fields))
    }

    /// The name that all the fields together spell.
    pub fn whole(&self) -> Range<usize> {
        let first = self.fields.clone().find(|&at| self.field(at).sense != Sense::Filler || !self.goes_on(at + 1));
        let Some(first) = first.filter(|&first| self.is_wordy(first) && !self.opens_a_remark(first)) else {
            return 0..0;
        };
        // With no start to agree with, a name is all that is written before its context: `SELECT a, b FROM item`.
        let end = (first..self.fields.end).find(|&at| !self.is_wordy(at)).unwrap_or(self.fields.end);
        if !self.mapping.has(Role::Event) && end > first + 1 {
            return self.text_of(first..end);
        }
        without_arguments(&self.record.text, self.text_of(self.phrase_from(first)), true)
    }

    /// The name that one field is a part of.
    pub fn around(&self, at: usize) -> Range<usize> {
        let first = if self.field(at).shape == Shape::Label { self.start_of_phrase(at) } else { at };
        let is_plain = |&next: &usize| {
            self.goes_on(next)
                && self.mapping.vocabulary.in_message(self.record.value(next), self.field(next).sense).is_none()
        };
        let more = if self.field(at).shape == Shape::Word {
            (at + 1..self.phrase_from(at).end).take_while(is_plain).count()
        } else {
            0
        };
        self.cleaned(first..at + 1 + more)
    }

    #[inline]
    fn field(&self, at: usize) -> &Field {
        &self.record.fields[at]
    }

    #[inline]
    fn before(&self, at: usize) -> Option<usize> {
        (self.fields.start..at).rfind(|&at| self.roles[at].is_none() && self.field(at).shape != Shape::Keyed)
    }

    /// Whether a field could be a name, or a part of one.
    #[inline]
    fn is_wordy(&self, at: usize) -> bool {
        self.fields.contains(&at)
            && self.roles[at].is_none()
            && !self.field(at).is_duration
            && (self.field(at).shape != Shape::Number || self.field(at).span.len() < SINCE_1970)
            && !matches!(self.field(at).shape, Shape::Keyed | Shape::Clock | Shape::Level | Shape::Cell)
    }

    /// Whether a field is the next word of a phrase.
    #[inline]
    fn goes_on(&self, at: usize) -> bool {
        self.is_wordy(at) && self.field(at).is_joined && self.field(at).shape != Shape::Bracket
    }

    fn is_sign(&self, at: usize) -> bool {
        !self.record.value(at)[0].is_ascii_alphabetic()
    }

    /// Whether three digits and a capital begin here, as in the `200 OK` of a response.
    fn has_status_shape(&self, at: usize) -> bool {
        self.goes_on(at + 1)
            && matches!(self.record.value(at), [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'])
            && self.record.value(at + 1).first().is_some_and(u8::is_ascii_uppercase)
    }

    fn is_verb(&self, at: usize) -> bool {
        matches!(
            lowercase(self.record.value(at), &mut [0; 8]),
            Some(b"took" | b"takes" | b"lasted" | b"ran" | b"executed" | b"spent")
        )
    }

    fn is_participle(&self, at: usize) -> bool {
        matches!(self.record.value(at), [.., b'e', b'd'] | b"done")
    }

    /// Whether a duration is plainly how long something took.
    fn is_stated(&self, duration: usize) -> bool {
        let lead = || (self.fields.start..duration).rev().take(4).filter(|&at| self.is_wordy(at));
        let is_in = |at: usize| self.record.value(at) == b"in";
        lead().any(|at| self.field(at).sense == Sense::Took)
            || lead().next().is_some_and(is_in)
                && lead().take_while(|&at| self.field(at + 1).is_joined).any(|at| self.is_participle(at))
                && lead().all(|at| !matches!(self.field(at).sense, Sense::Event(_)))
    }

    /// `error in load` and `exit load with error` do. `enter error` and a level do not.
    fn tells_of_failure(&self, error: usize, event: Option<(usize, Kind)>, is_named: bool) -> bool {
        match event {
            Some((at, kind)) => kind == Kind::End && error > at + usize::from(!is_named),
            None => {
                is_named
                    || self.goes_on(error + 1)
                        && !matches!(self.field(error + 1).sense, Sense::Took | Sense::Plain)
                        && self.is_wordy(error + 2)
            }
        }
    }

    #[inline]
    fn name_of_event(&self, word: usize) -> Option<Range<usize>> {
        if self.mapping.has_name_first {
            return self.name_before(word, false);
        }
        // `query returned 3 rows`
        let tells_result = |after: &Range<usize>| {
            self.record.value(word) == b"returned"
                || self.field(after.start).shape == Shape::Bracket && self.is_participle(word)
                || self.field(after.start).shape == Shape::Number && self.record.value(word).ends_with(b"ed")
        };
        match self.name_after(word) {
            Some(after) if tells_result(&after) => self.name_before(word, true).or(Some(after)),
            after => after.or_else(|| self.name_before(word, true)),
        }
    }

    #[inline]
    fn name_after(&self, word: usize) -> Option<Range<usize>> {
        let mut first =
            (word + 1..self.fields.end).find(|&at| self.roles[at].is_none() && self.field(at).shape != Shape::Level)?;
        while self.field(first).sense == Sense::Filler && self.goes_on(first + 1) && !self.opens_a_remark(first + 1) {
            first += 1;
        }
        (self.is_wordy(first) && !self.opens_a_remark(first)).then(|| self.phrase_from(first))
    }

    fn name_after_links(&self, word: usize) -> Option<Range<usize>> {
        let links =
            (word + 1..self.fields.end).take_while(|&at| matches!(self.field(at).sense, Sense::Link | Sense::Took));
        links.last().map_or_else(|| self.name_after(word), |link| self.name_after(link))
    }

    /// With `is_joined`, only a name in the word's own sentence.
    #[inline]
    fn name_before(&self, word: usize, is_joined: bool) -> Option<Range<usize>> {
        let last = match is_joined {
            true => word.checked_sub(1).filter(|&last| {
                self.field(word).is_joined && self.is_wordy(last) && self.field(last).shape != Shape::Bracket
            })?,
            false => (self.fields.start..word).rfind(|&at| self.is_wordy(at))?,
        };
        let mut first = self.start_of_phrase(last);
        // In `Cart 12 total - Enter`, the words before the gap are fields.
        if !self.field(word).is_joined && self.field(last).shape != Shape::Label {
            first = (first..last)
                .rfind(|&at| !self.record.value(at).iter().all(u8::is_ascii_lowercase))
                .map_or(first, |at| at + 1);
        }
        first += usize::from(first < last && self.field(first).sense == Sense::Filler);
        let last = last - usize::from(first < last && self.field(last).sense == Sense::Filler);
        Some(first..self.phrase_from(first).end.min(last + 1))
    }

    fn name_of_duration(&self, duration: usize) -> Option<Range<usize>> {
        // A function may be called `time`, so the words that lead up to a duration begin with their verb.
        let is_lead = |&at: &usize| match self.field(at).sense {
            Sense::Took => !self.is_verb(at + 1) && (self.is_verb(at) || self.record.value(at + 1) != b"in"),
            sense => sense == Sense::Link || self.field(at).shape == Shape::Keyed,
        };
        let lead = (self.fields.start..duration).rev().take_while(is_lead).last().unwrap_or(duration);
        let Some(last) = lead.checked_sub(1).filter(|&last| {
            self.is_wordy(last) && (self.field(last).shape != Shape::Number || self.field(last).is_joined)
        }) else {
            return self.name_after_links(duration).or((lead + 1 < duration).then_some(lead..lead + 1));
        };
        // `Executed load (Shop) in 3 ms`
        let is_aside = self.field(last).shape == Shape::Bracket && self.field(last).is_joined;
        let last = last - usize::from(is_aside && self.is_wordy(last - 1) && self.field(last - 1).shape == Shape::Word);
        // `Time taken for load: 3 ms`, `Executed load in 3 ms`
        let first = self.start_of_phrase(last);
        let is_preamble = |&at: &usize| matches!(self.field(at).sense, Sense::Took | Sense::Link | Sense::Filler);
        let first = first + (first..last).take_while(is_preamble).count();
        let name = first..self.phrase_from(first).end.min(last + 1);
        // In `shop: 14ms query` and `It took 14ms to load`, what comes first is no name.
        let is_nameless =
            self.field(last).shape != Shape::Word || first == last && self.field(last).sense == Sense::Filler;
        let follows = self.name_after_links(duration).filter(|after| self.field(after.start).is_joined && is_nameless);
        Some(follows.unwrap_or(name))
    }

    #[inline]
    fn start_of_phrase(&self, last: usize) -> usize {
        let is_in_it = |&at: &usize| {
            self.goes_on(at + 1)
                | (at + 1 == last && self.field(last).is_joined && self.field(last).shape != Shape::Bracket)
                && self.is_wordy(at)
                && self.field(at).shape != Shape::Bracket
        };
        (self.fields.start..last).rev().take_while(is_in_it).last().unwrap_or(last)
    }

    /// The words from one on, up to a gap or to what is said about them.
    #[inline]
    fn phrase_from(&self, first: usize) -> Range<usize> {
        let is_alone = matches!(self.field(first).shape, Shape::Bracket | Shape::Quoted);
        let more =
            (first + 1..self.fields.end).take_while(|&at| !is_alone && self.goes_on(at) && !self.opens_a_remark(at));
        first..first + 1 + more.count()
    }

    /// `with 3 rows`, `took 3 ms` and `-> 7` do. The `for lock` of `wait for lock` does not.
    #[inline]
    fn opens_a_remark(&self, at: usize) -> bool {
        let word = self.record.value(at);
        match self.field(at).sense {
            Sense::Plain | Sense::Filler | Sense::Method | Sense::Error => false,
            Sense::Failed => self.field(at).is_joined,
            Sense::Event(kind) => {
                !word[0].is_ascii_alphabetic()
                    || kind == Kind::End && self.field(at).is_joined && self.is_participle(at)
            }
            Sense::Took => {
                self.fields.contains(&(at + 1))
                    && (self.field(at + 1).is_duration
                        || self.field(at + 1).sense == Sense::Took && !self.is_verb(at + 1))
            }
            Sense::Link => {
                let mut later = (at + 1..self.fields.end).take_while(|&at| self.goes_on(at)).peekable();
                word == b"with"
                    || later.peek().is_none()
                    || later.any(|at| {
                        self.field(at).sense == Sense::Took
                            || self.field(at).shape == Shape::Quoted
                            || self.record.value(at).iter().any(u8::is_ascii_digit)
                    })
            }
        }
    }

    /// `GET /cart?id=7 500 12ms`
    fn request(&self, method: usize, said: Said) -> Said {
        let is_error = |at: usize| self.field(at).shape == Shape::Number && is_server_error(self.record.value(at));
        let has_failed = said.has_failed
            || self
                .fields
                .clone()
                .find(|&at| self.record.value(at).len() == 3 && self.field(at).shape == Shape::Number)
                .is_some_and(is_error);
        let (method, name) = (self.field(method).span.clone(), self.field(method + 1).span.clone());
        Said { method, name, has_failed, may_have_status: true, may_be_talk: false, ..said }
    }

    /// An event word that is one with its name: `job_started`, `job.end`, `job-end`, `jobEnd`, `start_job`.
    fn glued(&self) -> Option<Said> {
        let (name, text) = (self.rest(), &self.record.text);
        let (whole, is_joint) = (&text[name.clone()], |at: usize| name.contains(&at) && b"._-".contains(&text[at]));
        let (first, last) =
            (name.start + run(whole, u8::is_ascii_alphabetic), name.end - run_back(whole, u8::is_ascii_alphabetic));
        let hump = whole.windows(2).rposition(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        // `start_ms` and `end_time` are keys.
        let is_key =
            || [Role::Start, Role::End].iter().any(|&role| titles::tier(&titles::title(whole), role).is_some());
        // Each as its word, its stem, and whether only an event would be written so.
        let cuts = [
            last.checked_sub(1).filter(|&at| is_joint(at)).map(|at| (last..name.end, name.start..at, text[at] != b'-')),
            hump.map(|at| name.start + at + 1).map(|at| (at..name.end, name.start..at, false)),
            (is_joint(first) && !is_key()).then(|| (name.start..first, first + 1..name.end, false)),
        ];
        cuts.into_iter().flatten().filter(|(_, stem, _)| !stem.is_empty()).find_map(|(word, stem, is_sure)| {
            let (told, sense) = (&text[word.clone()], words::sense(&text[word.clone()]));
            let kind = self.mapping.vocabulary.in_message(told, sense).filter(|_| {
                !self.mapping.has(Role::Duration) || is_sure && (told.ends_with(b"ed") || text[stem.end] == b'.')
            });
            let said = Said { kind, word, name: stem, has_failed: kind.is_none(), ..Said::default() };
            (kind.is_some() || sense == Sense::Failed).then_some(Said { may_be_talk: !is_sure, ..said })
        })
    }

    /// Of `task 'load'`, the part in quotes.
    #[inline]
    fn text_of(&self, fields: Range<usize>) -> Range<usize> {
        let quoted = fields.clone().find(|&at| self.field(at).shape == Shape::Quoted);
        let (first, last) = quoted.map_or((fields.start, fields.end - 1), |at| {
            if at > fields.start + 1 { (fields.start, at - 1) } else { (at, at) }
        });
        self.field(first).span.start..self.field(last).span.end
    }

    #[inline]
    fn cleaned(&self, fields: Range<usize>) -> Range<usize> {
        let name = self.text_of(fields);
        // A signature is kept whole: `void Grid::clear()`.
        let is_signature =
            || self.record.text[name.clone()].iter().take_while(|&&byte| byte != b'(').any(|&byte| byte == b' ');
        let keeps_empty = self.record.text[name.clone()].ends_with(b"()") && is_signature();
        without_arguments(&self.record.text, name, keeps_empty)
    }
}

fn is_status(number: &[u8]) -> bool {
    matches!(number, [b'1'..=b'5', b'0'..=b'9', b'0'..=b'9'])
}

/// A data frame writes `500.0` in a column that has gaps.
pub fn is_server_error(status: &[u8]) -> bool {
    matches!(status.strip_suffix(b".0").unwrap_or(status), [b'5', b'0'..=b'9', b'0'..=b'9'])
}
