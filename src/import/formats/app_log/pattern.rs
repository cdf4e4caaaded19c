//! A pattern for an app log's lines: literal text with placeholders.

use super::event_words::EventWords;
use crate::import::fields::context::Style;
use crate::import::fields::role::{Role, Spot};
use crate::import::text::date::Order;
use crate::import::text::timestamp::scan_clock;
use crate::import::text::words::is_level_field;
use crate::model::bytes::{is_blank, is_word, run};
use crate::model::decimal::Measure;
use crate::model::event::Kind;
use crate::model::wording::quote;
use std::ops::RangeInclusive;

const PLACEHOLDERS: &str = "{time}, {event}, {name}, {thread}, {_} and {...}";

/// What a field has to look like.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Any,
    Number,
    Level,
    /// No span or logger, which end in a colon.
    Word,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Literal(u8),
    Space,
    Time,
    Event,
    Name,
    Thread(Shape),
    /// `{_}`
    Field(Shape),
    /// `{...}`: any text, or none.
    Anything,
}

#[derive(Clone, Default)]
pub struct Pattern {
    pub text: String,
    tokens: Vec<Token>,
    /// The arguments of its placeholders, as written.
    pub style: Style,
    pub measure: Option<Measure>,
    pub order: Option<Order>,
    pub words: EventWords,
    /// Whether `{time}` takes clock times only, and so passes over other numbers.
    pub wants_clock: bool,
}

/// Where a line has each field with a role, from left to right.
pub struct Match {
    pub spots: Vec<Spot>,
    pub kind: Option<Kind>,
}

impl Match {
    pub fn spot(&self, role: Role) -> Option<&Spot> {
        self.spots.iter().find(|spot| spot.role == role)
    }
}

impl Pattern {
    /// It may lack placeholders that [`Self::check`] asks for.
    pub fn parse(text: &str, wants_clock: bool) -> Result<Self, String> {
        // A match may start anywhere in the line.
        let mut pattern = Self { text: text.into(), tokens: vec![Token::Anything], wants_clock, ..Self::default() };
        let mut rest = text.as_bytes();
        while let [first, after @ ..] = rest {
            let may_have_blanks = after.starts_with(b"event:");
            let inside = &after[..run(after, |byte| !b"{}\"".contains(byte) && (*byte != b' ' || may_have_blanks))];
            let (token, length) = match first {
                b'{' if after.get(inside.len()) == Some(&b'}') && !inside.is_empty() => {
                    let placeholder = quote(&rest[..inside.len() + 2]);
                    let token = pattern.placeholder(&String::from_utf8_lossy(inside));
                    let problem = format!("The pattern has {placeholder}, which means nothing. Use {PLACEHOLDERS}.");
                    (token.ok_or(problem)?, inside.len() + 2)
                }
                _ if is_blank(first) => (Token::Space, run(rest, is_blank)),
                _ => (Token::Literal(*first), 1),
            };
            pattern.tokens.push(token);
            rest = &rest[length..];
        }
        // Matching recurses once for each token.
        if pattern.tokens.len() > 500 {
            return Err("The pattern is longer than 500 characters. Put {...} for long text.".into());
        }
        Ok(pattern)
    }

    fn placeholder(&mut self, inside: &str) -> Option<Token> {
        let (name, argument) = inside.split_once(':').unwrap_or((inside, ""));
        let shape = match argument {
            "number" => Shape::Number,
            "word" => Shape::Word,
            "level" => Shape::Level,
            _ => Shape::Any,
        };
        Some(match name {
            "time" => {
                (self.measure, self.order) = (Measure::named(argument.as_bytes()), Order::named(argument.as_bytes()));
                self.style.time = argument.into();
                (argument.is_empty() || self.measure.is_some() || self.order.is_some()).then_some(Token::Time)?
            }
            "event" => {
                (self.words, self.style.event) = (EventWords::parse(argument)?, argument.into());
                Token::Event
            }
            "name" => {
                self.style.name = argument.into();
                Token::Name
            }
            "thread" => Token::Thread(shape),
            "_" => Token::Field(shape),
            "..." => Token::Anything,
            _ => return None,
        })
    }

    pub fn check(self) -> Result<Self, String> {
        let is_whole = [Token::Time, Token::Event, Token::Name].iter().all(|token| self.tokens.contains(token));
        is_whole
            .then_some(self)
            .ok_or("The pattern needs {time}, {event} and {name}, as in {time} {_} {event} {name}.".into())
    }

    /// Whether the name is the innermost of a path of spans, as in tracing-subscriber's `outer{id=1}:inner`.
    pub fn names_a_span(&self) -> bool {
        self.style.name == "span"
    }

    /// The pattern with another argument for one placeholder.
    pub fn text_with(&self, text: &str, role: Role, argument: &str) -> String {
        let style = match role {
            Role::Time => Style { time: argument.into(), ..self.style.clone() },
            _ => Style { event: argument.into(), ..self.style.clone() },
        };
        text.replacen(&self.style.placeholder(role), &style.placeholder(role), 1)
    }

    /// `line` has no blanks at either end.
    pub fn find(&self, line: &[u8], words: &EventWords) -> Option<Match> {
        let found = Match { spots: Vec::new(), kind: None };
        let mut search = Search { pattern: self, words, line, found, fuel: 4096 + 16 * line.len() };
        search.matches(0, 0).then(|| {
            search.found.spots.reverse();
            search.found
        })
    }
}

struct Search<'a> {
    pattern: &'a Pattern,
    words: &'a EventWords,
    line: &'a [u8],
    found: Match,
    /// Bounds the backtracking, so that no line takes more than time in line with its length.
    fuel: usize,
}

impl Search<'_> {
    /// Whether the tokens from `index` on match all of the line from `at` on.
    fn matches(&mut self, index: usize, at: usize) -> bool {
        let rest = &self.line[at..];
        let Some(&token) = self.pattern.tokens.get(index) else { return rest.is_empty() };
        self.fuel = self.fuel.saturating_sub(1);
        let Some(mut lengths) = self.lengths(index, at) else { return false };
        self.fuel = self.fuel.saturating_sub(if token == Token::Anything { 0 } else { *lengths.end() / 16 });
        let Some(length) = lengths.find(|length| self.fuel == 0 || self.matches(index + 1, at + length)) else {
            return false;
        };
        let role = match token {
            Token::Time => Role::Time,
            Token::Event => Role::Event,
            Token::Name => Role::Name,
            Token::Thread(_) => Role::Thread,
            _ => return self.fuel > 0,
        };
        if role == Role::Event {
            self.found.kind = self.words.at(self.line, at).map(|(_, kind)| kind);
        }
        let start = at + run(&rest[..length], is_blank);
        self.found
            .spots
            .push(Spot { span: start..start + rest[..length].trim_ascii().len().min(at + length - start), role });
        self.fuel > 0
    }

    /// How much of the line a token could take at this offset.
    fn lengths(&self, index: usize, at: usize) -> Option<RangeInclusive<usize>> {
        let (before, rest) = self.line.split_at(at);
        let tokens = &self.pattern.tokens;
        let (earlier, token, later) = (&tokens[..index], tokens[index], &tokens[index + 1..]);
        let in_word = before.last().is_some_and(is_word) && rest.first().is_some_and(is_word);
        let near = &rest[..rest.len().min(256)];
        let field = || run(rest, |byte| !is_blank(byte));
        let exactly = |length| length..=length;
        Some(match token {
            Token::Literal(byte) => {
                // Loggers pad what they put in brackets and between bars.
                let padding = if b"])|".contains(&byte) { run(near, is_blank) } else { 0 };
                let after = near[padding..].strip_prefix(&[byte])?;
                let is_padded = b"[(|".contains(&byte) && later.first() != Some(&Token::Space);
                exactly(padding + 1 + if is_padded { run(after, is_blank) } else { 0 })
            }
            Token::Space => {
                let follows_loosely = matches!(earlier, [.., Token::Time | Token::Event | Token::Anything]);
                // In `{name} {...}`, arguments are part of the rest.
                let opens_arguments = *later == [Token::Anything] && rest.starts_with(b"(");
                let may_be_empty = rest.is_empty() || opens_arguments || follows_loosely && !in_word;
                exactly(Some(run(near, is_blank)).filter(|&blanks| blanks > 0 || may_be_empty)?)
            }
            Token::Time if !in_word && !before.ends_with(b".") => exactly(self.time_length(before, near)?),
            Token::Event => exactly(self.words.at(self.line, at)?.0.len()),
            // An end may have no name.
            Token::Name if later.is_empty() && !in_word => exactly(rest.len()),
            _ if in_word && token != Token::Anything => return None,
            Token::Thread(Shape::Word) | Token::Field(Shape::Word) => exactly(
                Some(field())
                    .filter(|&length| length > 0 && !rest[..length].iter().any(|byte| b":{".contains(byte)))?,
            ),
            Token::Thread(shape) | Token::Field(shape) if shape != Shape::Any => {
                let word = &near[..run(near, is_word)];
                let fits = if shape == Shape::Level {
                    is_level_field(word)
                } else {
                    word.first().is_some_and(u8::is_ascii_digit)
                };
                exactly(fits.then_some(word.len())?)
            }
            Token::Name if self.pattern.names_a_span() => 1..=path_length(rest),
            // Next to `{...}`, a name with spaces would swallow the text before it.
            Token::Name | Token::Thread(_) if matches!(earlier, [_, .., Token::Anything, Token::Space]) => 1..=field(),
            Token::Name | Token::Thread(_) => 1..=rest.len(),
            Token::Field(_) => {
                let closer = match (earlier.last(), rest.first()) {
                    (Some(Token::Literal(b'[')), _) | (_, Some(b'[')) => Some(b']'),
                    (Some(Token::Literal(b'(')), _) => Some(b')'),
                    _ => None,
                };
                match scan_clock(near, None) {
                    Some((_, length)) if length > field() && later.contains(&Token::Time) => exactly(length),
                    _ => {
                        let group = closer.map_or(0, |closer| run(near, |&byte| byte != closer));
                        1..=group + run(&rest[group..], |byte| !is_blank(byte))
                    }
                }
            }
            Token::Anything if later.is_empty() => exactly(rest.len()),
            Token::Anything => 0..=rest.len(),
            Token::Time => return None,
        })
    }

    fn time_length(&self, before: &[u8], text: &[u8]) -> Option<usize> {
        let by_clock = scan_clock(text, self.pattern.order).map(|(_, length)| length);
        if by_clock.is_some() || self.pattern.wants_clock {
            return by_clock;
        }
        // Neither half of `01:30` is the time.
        if matches!(before, [.., b'0'..=b'9', b':'] | [.., b'0'..=b'9']) {
            return None;
        }
        number_length(text, self.pattern.measure.unwrap_or(Measure::TICKS))
    }
}

/// The length of the number at the start of `text`, with its unit.
pub fn number_length(text: &[u8], measure: Measure) -> Option<usize> {
    text.first().filter(|first| first.is_ascii_digit() || b".-".contains(first))?;
    let length = run(text, |byte| is_word(byte) || b".-".contains(byte));
    let with_unit = text[length..].strip_prefix(b" ").map_or(length, |unit| length + 1 + run(unit, is_word));
    let is_time = |&length: &usize| !text[..length].ends_with(b" ") && measure.read(&text[..length]).is_some();
    [with_unit, length].into_iter().find(is_time).filter(|_| !matches!(text[length..], [b':', b'0'..=b'9', ..]))
}

/// How far a path of spans goes. Their fields are in braces, and may hold blanks.
fn path_length(text: &[u8]) -> usize {
    let mut depth = 0_u32;
    text.iter()
        .position(|byte| {
            depth = (depth + u32::from(*byte == b'{')).saturating_sub((*byte == b'}').into());
            depth == 0 && is_blank(byte)
        })
        .unwrap_or(text.len())
}
