//! A mapping as text, and back. There are two syntaxes:
//!
//! - a list of columns, `{name},{_},{start:ms},{end}`, or of keys, `{name=span.name},{time=ts}`
//! - a line, `{time} [{thread}] {_} {event} {name}`, which may name keys as well
//!
//! A line with `{message}`, whose other fields each show their shape, needs no template: `{time} [{thread}] {message}`
//! finds the first clock time and the first brackets wherever they are. Fields after `{message}` count from the right.

use super::mapping::{Binding, Mapping, Role, Tree};
use super::record::{Selector, Shape};
use super::split::template::{Slot, Template, Token};
use super::vocabulary::Vocabulary;
use crate::import::text::date::Order;
use crate::import::text::number;
use crate::model::bytes::string;
use crate::model::decimal::Measure;
use crate::model::wording::quote;
use itertools::Itertools;

const SHAPES: [(Shape, &str); 6] = [
    (Shape::Clock, "clock"),
    (Shape::Number, "number"),
    (Shape::Level, "level"),
    (Shape::Label, "label"),
    (Shape::Quoted, "quoted"),
    (Shape::Word, "word"),
];

/// A placeholder, with the literal text before it.
struct Placeholder<'a> {
    before: &'a str,
    /// `None` for `{...}`.
    role: Option<Role>,
    key: &'a str,
    shape: Option<Shape>,
    unit: Option<Measure>,
}

/// `{tree}` takes no place in the line.
fn without_tree(pattern: &str) -> (String, Option<Tree>) {
    let parts = pattern.split_once("{tree").and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
    let Some((before, (arguments, after))) =
        parts.filter(|(_, (arguments, _))| !arguments.starts_with(char::is_alphabetic))
    else {
        return (pattern.into(), None);
    };
    let tree = Tree { by_name: arguments.contains("name"), has_callees_first: arguments.contains("up") };
    ([before.trim_end(), after].concat().trim_matches([' ', ',']).into(), Some(tree))
}

impl Mapping {
    /// It may still lack roles.
    pub fn parse(pattern: &str) -> Result<Self, String> {
        let (pattern, tree) = without_tree(pattern);
        let mut mapping = Self { tree, ..Self::default() };
        let (placeholders, tail) = mapping.placeholders(&pattern)?;
        let joints = || placeholders.iter().skip(1).map(|one| one.before.trim_end_matches(' '));
        let is_list = tail.is_empty()
            && placeholders.iter().all(|one| one.role.is_some())
            && placeholders
                .first()
                .is_some_and(|first| first.before.is_empty() && (placeholders.len() > 1 || !first.key.is_empty()))
            && joints().all(|joint| matches!(joint, "," | ";" | "\t"));
        let (keyed, placed): (Vec<_>, Vec<_>) = placeholders.iter().partition(|one| !one.key.is_empty());
        let in_line =
            placeholders.iter().filter(|one| one.key.is_empty() || one.role == Some(Role::Message)).collect_vec();
        if is_list || !mapping.bind_by_shapes(&in_line, tail) {
            let slots = placed.iter().filter_map(|one| Some((one.role?, one.unit)));
            let columns =
                slots.enumerate().map(|(at, (role, unit))| Binding { role, selector: Selector::Column(at), unit });
            mapping.bindings = columns.collect();
            mapping.template = (!is_list && !pattern.is_empty()).then(|| template(&placed, tail)).transpose()?;
        }
        let key = |one: &&Placeholder| {
            Some(Binding { role: one.role?, selector: Selector::Key(one.key.into()), unit: one.unit })
        };
        mapping.bindings.extend(keyed.iter().filter_map(key));
        mapping.reads_text &= !mapping.has(Role::Message);
        Ok(mapping)
    }

    /// Takes in the arguments that hold for all fields. Returns the text after the last placeholder too.
    fn placeholders<'a>(&mut self, pattern: &'a str) -> Result<(Vec<Placeholder<'a>>, &'a str), String> {
        let (mut all, mut rest, mut from) = (Vec::new(), pattern, 0);
        while let Some(open) = rest[from..].find('{').map(|open| from + open) {
            // A list of event words may hold a brace itself.
            let close = rest[open + 1..]
                .match_indices('}')
                .map(|(at, _)| open + 1 + at)
                .find(|&at| !rest[..at].ends_with('|') || !rest[at + 1..].starts_with('}'));
            let inside = close.map_or("", |close| &rest[open + 1..close]);
            let name = inside.split([':', '=', ' ']).next().unwrap_or_default();
            if name.is_empty() || name.contains(['{', '"']) {
                from = open + 1;
                continue;
            }
            let unknown = || {
                let placeholder = quote(&rest.as_bytes()[open..open + inside.len() + 2]);
                format!(
                    "The pattern has {placeholder}, which means nothing. Use {{time}}, {{event}}, {{name}}, {{duration}}, {{thread}}, {{request}}, {{_}} and {{...}}."
                )
            };
            // `=>` may be an event word, but a key begins with a letter.
            let key = inside
                .rsplit_once('=')
                .filter(|(_, key)| !key.contains('|') && !key.starts_with(['>', '=']) && !key.is_empty());
            let (arguments, key) = key.map_or((&inside[name.len()..], ""), |(head, key)| (&head[name.len()..], key));
            let role = Role::ALL.into_iter().find(|(_, placeholder)| *placeholder == name).map(|(role, _)| role);
            let mut placeholder = Placeholder { before: &rest[..open], role, key, shape: None, unit: None };
            let is_known =
                (role.is_some() || inside == "...") && self.take_arguments(&mut placeholder, arguments).is_some();
            all.push(is_known.then_some(placeholder).ok_or_else(unknown)?);
            (rest, from) = (&rest[open + inside.len() + 2..], 0);
        }
        Ok((all, rest))
    }

    fn take_arguments(&mut self, placeholder: &mut Placeholder, arguments: &str) -> Option<()> {
        let arguments = arguments.get(1..).unwrap_or_default();
        if matches!(placeholder.role, Some(Role::Event | Role::Message)) {
            let (shape, list) =
                arguments.split_once(':').filter(|(first, _)| shape_named(first).is_some()).unwrap_or(("", arguments));
            placeholder.shape = shape_named(shape);
            self.vocabulary = if list.is_empty() { self.vocabulary.clone() } else { Vocabulary::parse(list)? };
            return Some(());
        }
        for word in arguments.split([':', ' ']).filter(|word| !word.is_empty()) {
            match (
                Measure::named(word.as_bytes()),
                Order::named(word.as_bytes()),
                number::decimal_mark(word.as_bytes()),
            ) {
                (Some(unit), ..) => placeholder.unit = Some(unit),
                (_, Some(order), _) => self.order = Some(order),
                (.., Some(mark)) => self.decimal_mark = Some(mark),
                _ if word == "span" && placeholder.role == Some(Role::Name) => placeholder.role = Some(Role::Path),
                _ => placeholder.shape = Some(shape_named(word)?),
            }
        }
        Some(())
    }

    /// Returns whether the line is one that needs no template.
    fn bind_by_shapes(&mut self, placed: &[&Placeholder], tail: &str) -> bool {
        let Some(message) = placed.iter().position(|one| one.role == Some(Role::Message)) else { return false };
        let afters = placed.iter().skip(1).map(|one| one.before).chain([tail]);
        let (mut shapes, mut has_name_first) = (Vec::new(), false);
        for (at, (one, after)) in placed.iter().zip(afters).enumerate() {
            let is_bracketed = one.before.ends_with('[') && after.starts_with(']');
            shapes.push(match one.role {
                _ if !after.trim_matches([' ', '[', ']']).is_empty() || at == 0 && !matches!(one.before, "" | "[") => {
                    return false;
                }
                Some(Role::Message) if !is_bracketed => None,
                Some(_) if one.shape.is_some() => one.shape,
                Some(_) if is_bracketed => Some(Shape::Bracket),
                Some(Role::Time) => Some(Shape::Clock),
                Some(Role::Name) if at + 1 == message => {
                    has_name_first = true;
                    None
                }
                _ => return false,
            });
        }
        for (at, (one, shape)) in placed.iter().zip(&shapes).enumerate() {
            let (Some(role), Some(shape)) = (one.role, *shape) else { continue };
            let alike = |others: &[Option<Shape>]| others.iter().filter(|&&other| other == Some(shape)).count();
            let selector = match at < message {
                true => Selector::FromLeft(shape, alike(&shapes[..at])),
                false => Selector::FromRight(shape, alike(&shapes[at + 1..])),
            };
            self.bindings.push(Binding { role, selector, unit: one.unit });
        }
        (self.reads_text, self.has_name_first) = (true, has_name_first);
        true
    }

    /// What [`Self::parse`] makes this mapping of.
    pub fn pattern(&self) -> String {
        let column = |at: usize, shape| {
            self.spelt(&Selector::Column(at), shape).unwrap_or_else(|| placeholder("_", &[shape], ""))
        };
        let columns = self
            .bindings
            .iter()
            .filter_map(|one| if let Selector::Column(at) = one.selector { Some(at + 1) } else { None });
        let has_shapes = self.bindings.iter().any(|one| {
            matches!(one.selector, Selector::FromLeft(..) | Selector::FromRight(..)) && one.role != Role::Other
        });
        let is_line =
            self.template.is_some() || self.reads_text || has_shapes || self.has_name_first || self.tree.is_some();
        let mut parts: Vec<String> = match &self.template {
            Some(template) => vec![spell_template(template, column)],
            None if is_line => {
                let mut parts = self.shaped(Selector::FromLeft);
                if self.has_name_first {
                    parts.push("{name}".into());
                }
                let message = self.binding(Role::Message).and_then(|message| self.spelt(&message.selector, ""));
                parts.push(message.unwrap_or_else(|| placeholder("message", &[&self.vocabulary.list()], "")));
                parts.extend(self.shaped(Selector::FromRight).into_iter().rev());
                parts
            }
            None => (0..columns.max().unwrap_or(0)).map(|at| column(at, "")).collect(),
        };
        let keyed =
            self.bindings.iter().filter(|one| matches!(one.selector, Selector::Key(_)) && one.role != Role::Other);
        let keyed = keyed.filter(|one| one.role != Role::Message || !is_line || self.template.is_some());
        parts.extend(keyed.filter_map(|one| self.spelt(&one.selector, "")));
        parts.extend(self.tree.map(|Tree { by_name, has_callees_first }| {
            placeholder("tree", &[if by_name { "name" } else { "" }, if has_callees_first { "up" } else { "" }], "")
        }));
        parts.join(if is_line { " " } else { "," })
    }

    /// The fields that are counted from one side, with `{_}` for those between.
    fn shaped(&self, selector: fn(Shape, usize) -> Selector) -> Vec<String> {
        let mut parts = Vec::new();
        for (shape, word) in [SHAPES[0], (Shape::Bracket, "")].into_iter().chain(SHAPES.into_iter().skip(1)) {
            let is_bound = |at: &usize| {
                self.bindings.iter().any(|one| {
                    one.selector == selector(shape, *at) && (one.role != Role::Other || shape == Shape::Word)
                })
            };
            for at in 0..(0..64).rfind(is_bound).map_or(0, |last| last + 1) {
                let is_plain_time = shape == Shape::Clock && self.role_of(&selector(shape, at)) == Some(Role::Time);
                let word = if is_plain_time { "" } else { word };
                let text = self.spelt(&selector(shape, at), word).unwrap_or_else(|| placeholder("_", &[word], ""));
                parts.push(if shape == Shape::Bracket { format!("[{text}]") } else { text });
            }
        }
        parts
    }

    /// The placeholder of a field that has a role.
    fn spelt(&self, selector: &Selector, shape: &str) -> Option<String> {
        let Binding { role, unit, .. } = *self.bindings.iter().find(|one| one.selector == *selector)?;
        let first_time = Role::TIMED.into_iter().find(|&role| self.has(role)) == Some(role);
        let mark = self.decimal_mark.filter(|_| first_time).map_or("", |mark| if mark == b',' { "0,5" } else { "0.5" });
        let order = self.order.filter(|_| first_time).map_or("", Order::word);
        let list = if matches!(role, Role::Event | Role::Message) { self.vocabulary.list() } else { String::new() };
        let key = if let Selector::Key(key) = selector { String::from_utf8_lossy(key) } else { "".into() };
        Some(placeholder(role.placeholder(), &[shape, unit.map_or("", Measure::word), mark, order, &list], &key))
    }
}

fn shape_named(word: &str) -> Option<Shape> {
    SHAPES.into_iter().find(|(_, name)| *name == word).map(|(shape, _)| shape)
}

fn placeholder(name: &str, arguments: &[&str], key: &str) -> String {
    let head = [name].iter().chain(arguments).filter(|part| !part.is_empty()).join(":");
    format!("{{{head}{}{key}}}", if key.is_empty() { "" } else { "=" })
}

fn template(placed: &[&Placeholder], tail: &str) -> Result<Template, String> {
    // A run of blanks is one token, and at the start none.
    let add_literal = |tokens: &mut Vec<Token>, text: &str| {
        for byte in text.bytes() {
            if !byte.is_ascii_whitespace() {
                tokens.push(Token::Literal(byte));
            } else if tokens.last().is_some_and(|&last| last != Token::Blanks) {
                tokens.push(Token::Blanks);
            }
        }
    };
    let slot = |one: &Placeholder| {
        Some(Token::Slot(match (one.role?, one.shape) {
            (Role::Time | Role::Start | Role::End, _) => Slot::Time,
            (Role::Duration, _) => Slot::Duration,
            (Role::Event, _) => Slot::Event,
            (_, Some(Shape::Number)) => Slot::Number,
            (_, Some(Shape::Level)) => Slot::Level,
            (_, Some(Shape::Word)) => Slot::Word,
            (Role::Other, _) => Slot::Field,
            _ => Slot::Text,
        }))
    };
    let mut tokens = Vec::new();
    for one in placed {
        add_literal(&mut tokens, one.before);
        tokens.push(slot(one).unwrap_or(Token::Anything));
    }
    add_literal(&mut tokens, tail);
    // Matching recurses once for each token.
    match tokens.len() {
        ..=500 => Ok(Template { tokens, ..Template::default() }),
        _ => Err("The pattern is longer than 500 characters. Put {...} for long text.".into()),
    }
}

/// `column` spells the placeholder of a slot, with the word for its shape.
fn spell_template(template: &Template, column: impl Fn(usize, &'static str) -> String) -> String {
    let (mut text, mut slots) = (Vec::new(), 0..);
    for token in &template.tokens {
        let mut slot = |shape| column(slots.next().unwrap_or_default(), shape).into_bytes();
        text.extend(match *token {
            Token::Literal(byte) => vec![byte],
            Token::Blanks => vec![b' '],
            Token::Anything => b"{...}".into(),
            Token::Slot(Slot::Number) => slot("number"),
            Token::Slot(Slot::Level) => slot("level"),
            Token::Slot(Slot::Word) => slot("word"),
            Token::Slot(_) => slot(""),
        });
    }
    string(&text)
}
