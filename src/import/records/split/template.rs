//! Cuts a line as a pattern says: literal text, with a slot for each field.

use crate::import::records::vocabulary::Vocabulary;
use crate::import::text::date::Order;
use crate::import::text::duration;
use crate::import::text::timestamp::scan_clock;
use crate::import::text::words::is_level_field;
use crate::model::bytes::{is_blank, is_word, run};
use crate::model::decimal::Measure;
use std::ops::{Range, RangeInclusive};

/// What a slot takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// A clock time, or else a number.
    Time,
    Duration,
    Event,
    /// As little text as lets the rest of the line fit.
    Text,
    /// The same, up to a blank.
    Field,
    Number,
    Level,
    /// A field with no colon, which a logger's or a span's name would end in.
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Literal(u8),
    Blanks,
    /// `{...}`: any text, or none.
    Anything,
    Slot(Slot),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    pub tokens: Vec<Token>,
    /// Whether a time may be a plain number. Where the lines have a clock time, that would find a line's number first.
    pub takes_numbers: bool,
    /// Whether other text may follow.
    pub is_open_ended: bool,
}

impl Template {
    /// Where a line has each slot, if it fits. The match begins at one of `starts`.
    pub fn slots(
        &self,
        line: &[u8],
        starts: Range<usize>,
        vocabulary: &Vocabulary,
        order: Option<Order>,
    ) -> Option<Vec<Range<usize>>> {
        let line = line.trim_ascii_end();
        // Letters and arrows are also levels and decorations, so whole words go first.
        let passes = if vocabulary.is_any() && self.tokens.contains(&Token::Slot(Slot::Event)) { 2 } else { 1 };
        [false, true].into_iter().take(passes).find_map(|takes_signs| {
            let fuel = 4096 + 16 * line.len();
            let mut search = Search { template: self, vocabulary, order, line, slots: Vec::new(), fuel, takes_signs };
            (starts.start..starts.end.min(line.len())).find(|&start| search.fuel > 0 && search.matches(0, start))?;
            search.slots.reverse();
            Some(search.slots)
        })
    }
}

struct Search<'a> {
    template: &'a Template,
    vocabulary: &'a Vocabulary,
    order: Option<Order>,
    line: &'a [u8],
    /// From the last to the first.
    slots: Vec<Range<usize>>,
    /// Bounds the backtracking, so that no line takes more than time in line with its length.
    fuel: usize,
    takes_signs: bool,
}

impl Search<'_> {
    /// Whether the tokens from `index` on match the line from `at` on.
    fn matches(&mut self, index: usize, at: usize) -> bool {
        let rest = &self.line[at..];
        let Some(&token) = self.template.tokens.get(index) else {
            return rest.is_empty() || self.template.is_open_ended && (is_blank(&rest[0]) || !self.is_in_word(at));
        };
        self.fuel = self.fuel.saturating_sub(1);
        let Some(mut lengths) = self.lengths(index, at) else { return false };
        self.fuel = self.fuel.saturating_sub(if token == Token::Anything { 0 } else { *lengths.end() / 16 });
        let Some(length) = lengths.find(|length| self.fuel == 0 || self.matches(index + 1, at + length)) else {
            return false;
        };
        if let Token::Slot(_) = token {
            let start = at + run(&rest[..length], is_blank);
            self.slots.push(start..start + rest[..length].trim_ascii().len().min(at + length - start));
        }
        self.fuel > 0
    }

    fn is_in_word(&self, at: usize) -> bool {
        self.line[..at].last().is_some_and(is_word) && self.line.get(at).is_some_and(is_word)
    }

    /// How much of the line a token could take at this offset.
    fn lengths(&self, index: usize, at: usize) -> Option<RangeInclusive<usize>> {
        let ((before, rest), tokens) = (self.line.split_at(at), &self.template.tokens);
        let (earlier, later, near) = (&tokens[..index], &tokens[index + 1..], &rest[..rest.len().min(256)]);
        let (field, word) = (|| run(rest, |byte| !is_blank(byte)), || &near[..run(near, is_word)]);
        let exactly = |length| Some(length..=length);
        let slot = match tokens[index] {
            Token::Literal(byte) => {
                // Loggers pad what they put in brackets and between bars.
                let padding = if b"])|".contains(&byte) { run(near, is_blank) } else { 0 };
                let after = near[padding..].strip_prefix(&[byte])?;
                let is_padded = b"[(|".contains(&byte) && later.first() != Some(&Token::Blanks);
                return exactly(padding + 1 + if is_padded { run(after, is_blank) } else { 0 });
            }
            Token::Blanks => {
                let follows_loosely = matches!(earlier, [.., Token::Slot(Slot::Time | Slot::Event) | Token::Anything]);
                // In `{name} {...}`, arguments are part of the rest.
                let opens_arguments = *later == [Token::Anything] && rest.starts_with(b"(") && !rest.starts_with(b"()");
                let may_be_empty = rest.is_empty() || opens_arguments || follows_loosely && !self.is_in_word(at);
                return exactly(Some(run(near, is_blank)).filter(|&blanks| blanks > 0 || may_be_empty)?);
            }
            Token::Anything if later.is_empty() => return exactly(rest.len()),
            Token::Anything => return Some(0..=rest.len()),
            Token::Slot(_) if earlier.is_empty() && rest.first().is_some_and(is_blank) => return None,
            // `T{thread}` may begin inside a word, since its literal has.
            Token::Slot(_) if self.is_in_word(at) && !matches!(earlier, [.., Token::Literal(_)]) => return None,
            Token::Slot(slot) => slot,
        };
        match slot {
            Slot::Time | Slot::Duration if before.ends_with(b".") => None,
            // A remark may open with a count: `[2 frames hidden]`.
            Slot::Duration if before.ends_with(b"[") && matches!((earlier, later), ([], [Token::Blanks, ..])) => None,
            Slot::Time => match scan_clock(near, self.order) {
                Some((_, length)) => exactly(length),
                None => number(before, near, later).filter(|_| self.template.takes_numbers),
            },
            Slot::Duration => {
                duration::scan(near).or(scan_clock(near, None).map(|(time, length)| (time.stamp, length))).map_or_else(
                    || number(before, near, later),
                    |(_, length)| {
                        let bare = run(near, |byte| byte.is_ascii_digit() || *byte == b'.');
                        Some(if spells_unit(later) { bare } else { length }..=length)
                    },
                )
            }
            Slot::Event => exactly(self.vocabulary.length_at(self.line, at, self.takes_signs)?),
            // An end may have no name.
            Slot::Text if later.is_empty() => exactly(rest.len()),
            // Next to `{...}`, a name with spaces would swallow the text before it.
            Slot::Text if matches!(earlier, [.., Token::Anything, Token::Blanks]) => Some(1..=field()),
            Slot::Text => Some(1..=rest.len()),
            Slot::Word => {
                exactly(Some(field()).filter(|&end| end > 0 && !rest[..end].iter().any(|byte| b":{".contains(byte)))?)
            }
            Slot::Number => exactly(word().first().filter(|first| first.is_ascii_digit()).map(|_| word().len())?),
            Slot::Level => exactly(is_level_field(word()).then(|| word().len())?),
            Slot::Field => {
                let closer = match (earlier.last(), rest.first()) {
                    (Some(Token::Literal(b'[')), _) | (_, Some(b'[')) => Some(b']'),
                    (Some(Token::Literal(b'(')), _) => Some(b')'),
                    _ => None,
                };
                match scan_clock(near, None) {
                    Some((_, length)) if length > field() && later.contains(&Token::Slot(Slot::Time)) => {
                        exactly(length)
                    }
                    _ => {
                        let group = closer.map_or(0, |closer| run(near, |&byte| byte != closer));
                        Some(1..=group + run(&rest[group..], |byte| !is_blank(byte)))
                    }
                }
            }
        }
    }
}

/// The number at the start of `text`, with its unit unless the pattern spells that out.
fn number(before: &[u8], text: &[u8], later: &[Token]) -> Option<RangeInclusive<usize>> {
    let sign = usize::from(text.starts_with(b"-"));
    let bare = sign
        + Measure::TICKS.scan(&text[sign..sign + run(&text[sign..], |byte| byte.is_ascii_digit() || *byte == b'.')])?.1;
    // Neither half of `01:30` is the time.
    if matches!(before, [.., b'0'..=b'9', b':'] | [.., b'0'..=b'9']) || matches!(text[bare..], [b':', b'0'..=b'9', ..])
    {
        return None;
    }
    let length = duration::scan(text).map_or(bare, |(_, length)| length);
    Some(if spells_unit(later) { bare } else { length }..=length)
}

fn spells_unit(later: &[Token]) -> bool {
    matches!(later, [Token::Literal(b'A'..), ..] | [Token::Blanks, Token::Literal(b'A'..), ..])
}
