//! The fields of one line, with the roles that a pattern gives them.

use super::event_words::EventWords;
use super::lines::narrowed;
use super::pattern::Pattern;
use crate::import::fields::context::write_pattern;
use crate::import::fields::role::{Marked, Role, Spot};
use crate::import::fields::split::split;
use crate::import::text::timestamp::scan_clock;
use crate::import::text::words;
use crate::model::event::Kind;
use itertools::Itertools;
use std::ops::Range;

pub struct LineMarks<'a> {
    pattern: Pattern,
    line: &'a [u8],
    /// Each word of a name is a field, so that it can be given another role.
    fields: Vec<Marked>,
}

impl<'a> LineMarks<'a> {
    /// The pattern may be empty, or still lack placeholders. `name` is that of the line's function, if it has one.
    pub fn of(pattern: &str, line: &'a [u8], name: Option<&[u8]>) -> Self {
        let parsed = |wants_clock| Pattern::parse(pattern, wants_clock).unwrap_or_default();
        let (indent, text) = (line.len() - line.trim_ascii_start().len(), line.trim_ascii());
        // Levels and decorations are letters and arrows too, so words go first.
        let long = EventWords::built_in(
            words::all(text)
                .map(|(span, _)| &text[span])
                .filter(|word| word.len() > 2 && word[0].is_ascii_alphabetic()),
        );
        let found = [true, false].map(parsed).into_iter().find_map(|pattern| {
            let by_long = pattern.words.is_any().then(|| pattern.find(text, &long)).flatten();
            let found = by_long.or_else(|| pattern.find(text, &pattern.words))?;
            Some((narrowed(&pattern, text, &found).map(|(name, _)| name), found.spots))
        });
        let (mut fields, mut at) = (Vec::new(), 0);
        let (name_span, spots) = found.unwrap_or_default();
        for Spot { span, role } in spots {
            let span = name_span.clone().filter(|_| role == Role::Name).map_or(span, |whole| {
                let shared = name.filter(|name| text[whole.clone()].starts_with(name));
                whole.start..shared.map_or(whole.end, |name| whole.start + name.len())
            });
            fields.extend(unmarked(text, at..span.start));
            at = span.end;
            let words =
                text[span.clone()].split(|&byte| byte == b' ' && role == Role::Name).scan(span.start, |start, word| {
                    *start += word.len() + 1;
                    Some(*start - word.len() - 1..*start - 1)
                });
            fields.extend(words.filter(|span| !span.is_empty()).map(|span| Marked { span, role: Some(role) }));
        }
        fields.extend(unmarked(text, at..text.len()));
        fields.iter_mut().for_each(|field| field.span = field.span.start + indent..field.span.end + indent);
        Self { pattern: parsed(false), line, fields }
    }

    pub fn marks(&self) -> Vec<Marked> {
        self.fields.clone()
    }

    /// An event word has [`Role::Start`] or [`Role::End`].
    pub fn role_of(&self, field: usize) -> Option<Role> {
        let Marked { span, role } = self.fields.get(field)?;
        match self.pattern.words.at(self.line, span.start).filter(|_| *role == Some(Role::Event)) {
            Some((_, Kind::Start)) => Some(Role::Start),
            Some((_, Kind::End)) => Some(Role::End),
            None => *role,
        }
    }

    /// What a whole pattern has, and whether this one has it. Nothing, if it cannot be parsed.
    pub fn needs(pattern: &str) -> Vec<(&'static str, bool)> {
        let Ok(parsed) = Pattern::parse(pattern, false) else { return Vec::new() };
        let (has, words) = (|placeholder| pattern.contains(placeholder), parsed.words.list());
        vec![
            ("the time", has("{time")),
            ("a start word", has("{event") && !words.starts_with('|')),
            ("an end word", has("{event") && !words.ends_with('|')),
            ("the name", has("{name")),
        ]
    }

    /// [`Role::Start`] and [`Role::End`] make the field an event word of that kind.
    pub fn pattern_with(&self, field: usize, role: Option<Role>) -> Option<String> {
        let (mut fields, mut style) = (self.fields.clone(), self.pattern.style.clone());
        let text = &self.line[fields.get(field)?.span.clone()];
        let kind = match role {
            Some(Role::Start) => Some(Kind::Start),
            Some(Role::End) => Some(Kind::End),
            _ => None,
        };
        let is_other_line = self.pattern.text.contains("{event") && fields.iter().all(|field| field.role.is_none());
        match kind {
            // A built-in word keeps its meaning, and a time is never the same twice.
            Some(kind) if words::kind(text).is_some_and(|own| own != kind) || scan_clock(text, None).is_some() => {
                return None;
            }
            Some(kind) => style.event = self.words_with(text, kind).list(),
            // A pattern written from this line would lose the events. Only a new word can make it one of them.
            None if is_other_line => return None,
            None => {}
        }
        if is_other_line {
            let wider = self.pattern.text_with(&self.pattern.text, Role::Event, &style.event);
            if LineMarks::of(&wider, self.line, None).fields.iter().any(|field| field.role.is_some()) {
                return Some(wider);
            }
        }
        let role = kind.map_or(role, |_| Some(Role::Event));
        let extends_name = role == Some(Role::Name)
            && [field.wrapping_sub(1), field + 1]
                .iter()
                .any(|&next| fields.get(next).is_some_and(|next| next.role == role));
        fields.iter_mut().filter(|other| other.role == role && !extends_name).for_each(|other| other.role = None);
        fields[field].role = role;

        let runs = fields.chunk_by(|a, b| a.role == Some(Role::Name) && a.role == b.role);
        let spots: Vec<Spot> = runs
            .filter_map(|run| Some(Spot { span: run[0].span.start..run[run.len() - 1].span.end, role: run[0].role? }))
            .unique_by(|spot| (spot.role as u8, (spot.role == Role::Thread).then_some(spot.span.start)))
            .collect();
        let first_clock = fields.iter().find(|field| scan_clock(&self.line[field.span.clone()], None).is_some());
        style.time_is_first_clock = first_clock.is_some_and(|clock| clock.role == Some(Role::Time));
        Some(if spots.is_empty() {
            String::new()
        } else {
            write_pattern(self.line.trim_ascii_end(), &spots, &style, &[])
        })
    }

    /// The pattern's event words, with this one in place of the line's.
    fn words_with(&self, word: &[u8], kind: Kind) -> EventWords {
        if self.pattern.text.contains("{event") && self.pattern.words.is_any() && words::kind(word).is_some() {
            return EventWords::default();
        }
        let old = self.fields.iter().find(|field| field.role == Some(Role::Event));
        let is_kept =
            |listed: &&str| old.is_none_or(|old| !self.line[old.span.clone()].eq_ignore_ascii_case(listed.as_bytes()));
        let kept = self.pattern.words.list().split('|').map(|side| side.split(',').filter(is_kept).join(",")).join("|");
        EventWords::parse(&kept).unwrap_or_default().with(word, kind)
    }
}

fn unmarked(line: &[u8], within: Range<usize>) -> Vec<Marked> {
    split(line, within).into_iter().map(|field| Marked { span: field.span, role: None }).collect()
}
