//! A pattern for an app log's lines: literal text with placeholders.

use crate::decimal::Measure;
use crate::event::Kind;
use crate::input::{clock, words};
use crate::text::{among, decode, quote, run};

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
                    return Err(format!(
                        "The pattern has {}, which means nothing. Use {{time}}, {{event}}, {{name}}, {{thread}}, {{_}} and {{...}}.",
                        quote(&rest[..inside.len() + 2])
                    ));
                }
            };
            rest = &rest[if is_placeholder { inside.len() + 2 } else { 1 }..];
            if token != Token::Space || tokens.last() != Some(&token) {
                tokens.push(token);
            }
        }
        let has_event = tokens.iter().any(|token| matches!(token, Token::Event(_)));
        if !(has_event && tokens.contains(&Token::Time) && tokens.contains(&Token::Name)) || tokens.len() > 500 {
            return Err("The pattern needs {time}, {event} and {name}, as in {time} {_} {event} {name}, in at most 500 characters.".into());
        }
        Ok(Self { text: text.into(), tokens, measure, wants_clock })
    }

    pub fn read<'a>(&self, line: &'a [u8]) -> Option<Fields<'a>> {
        let line = line.trim_ascii();
        let mut search = Search { pattern: self, line, fields: Fields::default(), fuel: 4096 + 64 * line.len() };
        search.matches(0, 0).then_some(search.fields)
    }
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..)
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
        let (tokens, line) = (&self.pattern.tokens, self.line);
        let rest = &line[at..];
        let Some(token) = tokens.get(index) else { return rest.is_empty() };
        let Some(fuel) = self.fuel.checked_sub(1) else { return false };
        self.fuel = fuel;
        let before = line[..at].last();
        let in_word = before.is_some_and(is_word) && rest.first().is_some_and(is_word);
        let near = &rest[..rest.len().min(256)];
        let lengths = match token {
            Token::Literal(byte) if rest.first() == Some(byte) => 1..=1,
            Token::Space => {
                let blanks = run(near, is_blank);
                let may_be_empty =
                    matches!(tokens[index - 1], Token::Time | Token::Event(_) | Token::Anything) && !in_word;
                if blanks == 0 && !may_be_empty && !rest.is_empty() {
                    return false;
                }
                blanks..=blanks
            }
            Token::Time if !(in_word || before == Some(&b'.')) => match clock::scan(near) {
                Some(reading) => reading.length..=reading.length,
                None if self.pattern.wants_clock => return false,
                None => {
                    let length = run(near, |byte| is_word(byte) || b".-".contains(byte));
                    if self.pattern.measure.read(&near[..length]).is_none() {
                        return false;
                    }
                    length..=length
                }
            },
            Token::Event(allowed) if !in_word && !before.is_some_and(|byte| b"./-<>".contains(byte)) => {
                let word = &near[..word_length(near)];
                if words::kind(word).is_none() || !(allowed.is_empty() || among(word, allowed)) {
                    return false;
                }
                word.len()..=word.len()
            }
            // Next to `{...}`, a name with spaces would swallow the text before it.
            Token::Name | Token::Thread if index > 2 && tokens[index - 2..index] == [Token::Anything, Token::Space] => {
                1..=run(rest, |byte| !is_blank(byte))
            }
            Token::Name if !in_word && index + 1 == tokens.len() => rest.len().max(1)..=rest.len(),
            Token::Name | Token::Thread if !in_word => 1..=rest.len(),
            Token::Field if rest.starts_with(b"[") => {
                1..=rest.len().min(run(rest, |&byte| byte != b']') + run(rest, |byte| !is_blank(byte)))
            }
            Token::Field if !in_word => 1..=run(rest, |byte| !is_blank(byte)),
            Token::Anything if index + 1 == tokens.len() => rest.len()..=rest.len(),
            Token::Anything => 0..=rest.len(),
            _ => return false,
        };
        self.fuel = self.fuel.saturating_sub(if *token == Token::Anything { 0 } else { *lengths.end() / 16 });
        let Some(length) = lengths.into_iter().find(|length| self.fuel == 0 || self.matches(index + 1, at + length))
        else {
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
}

/// `'main'` and `main()` are `main`.
fn bare(name: &[u8]) -> &[u8] {
    match name {
        [open @ (b'"' | b'\'' | b'`'), inside @ .., close] if open == close && !inside.is_empty() => inside,
        _ => name.strip_suffix(b"()").filter(|bare| !bare.is_empty()).unwrap_or(name),
    }
}
