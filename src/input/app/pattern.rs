//! A pattern for an app log's lines: literal text with placeholders.

use crate::decimal::Measure;
use crate::event::Kind;
use crate::input::{clock, words};
use crate::text::{among, decode, find, is_blank, is_word, quote, run, run_back};
use std::ops::RangeInclusive;

const PLACEHOLDERS: &str = "{time}, {event}, {name}, {thread}, {_} and {...}";

#[derive(Clone, PartialEq)]
enum Token {
    Literal(u8),
    Space,
    /// `{time}`, or `{time:ms}` for numbers in a unit.
    Time,
    /// `{event}`, or `{event:enter|exit}` for those words alone.
    Event(String),
    Name,
    Thread,
    /// `{_}`
    Field,
    /// `{...}`: any text, or none.
    Anything,
}

pub struct Pattern {
    pub text: String,
    tokens: Vec<Token>,
    pub measure: Measure,
    /// Whether `{time}` takes clock times only, and so passes over other numbers.
    wants_clock: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Fields<'a> {
    pub time: &'a [u8],
    pub word: &'a [u8],
    pub name: &'a [u8],
    pub thread: &'a [u8],
}

impl Fields<'_> {
    pub fn kind(&self) -> Kind {
        words::kind(self.word).unwrap_or(Kind::Start)
    }
}

impl Pattern {
    pub fn parse(text: &str, wants_clock: bool) -> Result<Self, String> {
        // A match may start anywhere in the line.
        let (mut tokens, mut measure) = (vec![Token::Anything], Measure::TICKS);
        let mut rest = text.as_bytes();
        while let [first, ..] = rest {
            let inside = &rest[1..1 + run(&rest[1..], |byte| !b"{}\" ".contains(byte))];
            let is_placeholder = *first == b'{' && rest.get(1 + inside.len()) == Some(&b'}') && !inside.is_empty();
            let (name, argument) = inside.split_at(run(inside, |&byte| byte != b':'));
            let argument = argument.get(1..).unwrap_or_default();
            let token = match name {
                _ if is_blank(first) => Token::Space,
                _ if !is_placeholder => Token::Literal(*first),
                b"time" if argument.is_empty() || Measure::named(argument).is_some() => {
                    measure = Measure::named(argument).unwrap_or(measure);
                    Token::Time
                }
                b"event" => Token::Event(decode(argument).chars().map(|c| if c == '|' { ' ' } else { c }).collect()),
                b"name" => Token::Name,
                b"thread" => Token::Thread,
                b"_" => Token::Field,
                b"..." => Token::Anything,
                _ => {
                    let placeholder = quote(&rest[..inside.len() + 2]);
                    return Err(format!("The pattern has {placeholder}, which means nothing. Use {PLACEHOLDERS}."));
                }
            };
            rest = &rest[if is_placeholder { inside.len() + 2 } else { 1 }..];
            if token != Token::Space || tokens.last() != Some(&token) {
                tokens.push(token);
            }
        }
        let has_event = tokens.iter().any(|token| matches!(token, Token::Event(_)));
        if !(has_event && tokens.contains(&Token::Time) && tokens.contains(&Token::Name)) {
            return Err("The pattern needs {time}, {event} and {name}, as in {time} {_} {event} {name}.".into());
        }
        // Matching recurses once for each token.
        if tokens.len() > 500 {
            return Err("The pattern is longer than 500 characters. Put {...} for long text.".into());
        }
        Ok(Self { text: text.into(), tokens, measure, wants_clock })
    }

    /// This pattern with the first `old` text replaced, if it has any.
    pub fn edited(&self, old: &str, new: &str) -> Option<Self> {
        let at = find(self.text.as_bytes(), old.as_bytes())?;
        Self::parse(&[&self.text[..at], new, &self.text[at + old.len()..]].concat(), self.wants_clock).ok()
    }

    pub fn read<'a>(&self, line: &'a [u8]) -> Option<Fields<'a>> {
        let line = line.trim_ascii();
        let mut search = Search { pattern: self, line, fields: Fields::default(), fuel: 4096 + 64 * line.len() };
        search.matches(0, 0).then_some(search.fields)
    }
}

/// The length of the word or the arrow at the start of `text`.
pub fn word_length(text: &[u8]) -> usize {
    run(text, is_word).max(run(text, |byte| b"-=<>".contains(byte)))
}

struct Search<'a, 'p> {
    pattern: &'p Pattern,
    line: &'a [u8],
    fields: Fields<'a>,
    /// Bounds the backtracking, so that no line takes more than time in line with its length.
    fuel: usize,
}

impl Search<'_, '_> {
    /// Whether the tokens from `index` on match all of the line from `at` on.
    fn matches(&mut self, index: usize, at: usize) -> bool {
        let rest = &self.line[at..];
        let Some(token) = self.pattern.tokens.get(index) else { return rest.is_empty() };
        self.fuel = self.fuel.saturating_sub(1);
        let Some(mut lengths) = self.lengths(index, at) else { return false };
        self.fuel = self.fuel.saturating_sub(if *token == Token::Anything { 0 } else { *lengths.end() / 16 });
        let Some(length) = lengths.find(|length| self.fuel == 0 || self.matches(index + 1, at + length)) else {
            return false;
        };
        let text = rest[..length].trim_ascii();
        match token {
            Token::Time => self.fields.time = text,
            Token::Event(_) => self.fields.word = text,
            Token::Name => self.fields.name = bare(text),
            Token::Thread => self.fields.thread = text,
            _ => {}
        }
        self.fuel > 0
    }

    /// How much of the line a token could take at this offset.
    fn lengths(&self, index: usize, at: usize) -> Option<RangeInclusive<usize>> {
        let (before, rest) = self.line.split_at(at);
        let (earlier, token, later) = {
            let tokens = &self.pattern.tokens;
            (&tokens[..index], &tokens[index], &tokens[index + 1..])
        };
        let in_word = before.last().is_some_and(is_word) && rest.first().is_some_and(is_word);
        let near = &rest[..rest.len().min(256)];
        let field = || run(rest, |byte| !is_blank(byte));
        let exactly = |length| length..=length;
        Some(match token {
            Token::Literal(byte) if rest.first() == Some(byte) => exactly(1),
            Token::Space => {
                let follows_loosely = matches!(earlier, [.., Token::Time | Token::Event(_) | Token::Anything]);
                // In `{name} {...}`, arguments are part of the rest.
                let opens_arguments = *later == [Token::Anything] && rest.starts_with(b"(");
                let may_be_empty = rest.is_empty() || opens_arguments || follows_loosely && !in_word;
                exactly(Some(run(near, is_blank)).filter(|&blanks| blanks > 0 || may_be_empty)?)
            }
            Token::Time if !in_word && !before.ends_with(b".") => exactly(self.time_length(before, near)?),
            Token::Event(allowed) if !before.last().is_some_and(|byte| is_word(byte) || b"./-<>".contains(byte)) => {
                exactly(event_word(near).filter(|word| allowed.is_empty() || among(word, allowed))?.len())
            }
            // Next to `{...}`, a name with spaces would swallow the text before it.
            Token::Name | Token::Thread if matches!(earlier, [_, .., Token::Anything, Token::Space]) => 1..=field(),
            Token::Name if !in_word && later.is_empty() => rest.len().max(1)..=rest.len(),
            Token::Name | Token::Thread if !in_word => 1..=rest.len(),
            Token::Field if rest.starts_with(b"[") => 1..=rest.len().min(run(rest, |&byte| byte != b']') + field()),
            Token::Field if !in_word => 1..=field(),
            Token::Anything if later.is_empty() => exactly(rest.len()),
            Token::Anything => 0..=rest.len(),
            _ => return None,
        })
    }

    fn time_length(&self, before: &[u8], text: &[u8]) -> Option<usize> {
        let by_clock = clock::scan(text).map(|reading| reading.length);
        if by_clock.is_some() || self.pattern.wants_clock {
            return by_clock;
        }
        let length = run(text, |byte| is_word(byte) || b".-".contains(byte));
        // Neither half of `01:30` is the time.
        if matches!(before, [.., b'0'..=b'9', b':'] | [.., b'0'..=b'9'])
            || matches!(text[length..], [b':', b'0'..=b'9', ..])
        {
            return None;
        }
        let with_unit = text[length..].strip_prefix(b" ").map_or(length, |unit| length + 1 + run(unit, is_word));
        let is_time = |&length: &usize| self.pattern.measure.read(&text[..length]).is_some();
        [with_unit, length].into_iter().find(|length| !text[..*length].ends_with(b" ") && is_time(length))
    }
}

/// The event word at the start of `text`.
fn event_word(text: &[u8]) -> Option<&[u8]> {
    let (word, rest) = text.split_at(word_length(text));
    words::kind(word)?;
    let spaced = rest.trim_ascii_start();
    let (next, after) = spaced.split_at(run(spaced, is_word));
    // An arrow may only be a decoration, as in `--> enter main`, or open a tag, as in `<7> enter main`.
    let decorates = word.len() > 1
        && next.len() > 1
        && words::kind(next).is_some()
        && matches!(after, [b' ', b'0'..=b'9' | b'A'.., ..]);
    let opens_tag = word == b"<" && spaced.len() == rest.len() && after.starts_with(b">");
    (word[0].is_ascii_alphabetic() || !(decorates || opens_tag)).then_some(word)
}

/// A name without the words and punctuation that a sentence puts around it: `of 'main'`, `fn=main,` and `[main]...`
/// are all `main`.
fn bare(text: &[u8]) -> &[u8] {
    let (first, rest) = text.split_at(run(text, u8::is_ascii_alphabetic));
    let name = match rest {
        [b' ' | b'=', name @ ..] if among(first, "of from function func fn method") => name.trim_ascii_start(),
        [b'=', name @ ..] if among(first, "name") => name,
        _ => text,
    };
    let name = match &name[..name.len() - run_back(name, |byte| b".,;".contains(byte))] {
        [open @ (b'"' | b'\'' | b'`'), inside @ .., close] if open == close => inside,
        [b'[', inside @ .., b']'] if !inside.contains(&b']') => inside,
        // The quote that closes `msg="enter main"`.
        [inside @ .., b'"'] if !inside.contains(&b'"') => inside,
        name => name,
    };
    Some(name.strip_suffix(b"()").unwrap_or(name)).filter(|name| !name.is_empty()).unwrap_or(text)
}
