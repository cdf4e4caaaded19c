//! Follows the text between events for the two things that matter in it: what `n` is, and where a `logs = […]` list
//! opens and closes.

use crate::model::bytes::{among, run};
use crate::model::decimal::integer;

/// How far the last tokens have come towards stating `n`.
#[derive(Clone, Copy, Default, PartialEq)]
enum Statement {
    #[default]
    None,
    /// `n`
    Named,
    /// `n <`, on the way to R's `n <-`
    Arrow,
    /// `n =`
    Assigned,
    /// `n: i32`
    Typed,
    /// `(`, or another bracket
    Called,
    /// `(4`
    Argument(u64),
    /// `(4,`, which states `n` if a list follows.
    FirstArgument(u64),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum List {
    #[default]
    None,
    /// `logs`
    Named,
    /// `logs =`. It is a list if the next event is inside brackets.
    Assigned {
        depth: u32,
        has_value: bool,
    },
    Open {
        depth: u32,
    },
}

#[derive(Default)]
pub struct Wrapper {
    statement: Statement,
    list: List,
    /// `n`, if it was stated since the last event.
    pub n: Option<u64>,
    /// The numbers of the lines just before, if they hold nothing else: a test case's `4`, a judge's `4 6`.
    bare: Vec<u64>,
    line_numbers: Vec<u64>,
    line_has_words: bool,
    /// Whether the line says something that is neither an event nor part of the wrapping.
    pub line_is_noise: bool,
}

/// Where an event stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Loose,
    FirstOfList,
    InList,
}

impl Wrapper {
    /// Takes the text up to the next event or line end.
    pub fn read(&mut self, mut text: &[u8]) {
        while let [first, ..] = text {
            let length = run(text, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..)).max(1);
            match first {
                b'\n' => self.end_line(),
                b' ' | b'\t' | b'"' | b'\'' | b'`' => {}
                _ => self.token(&text[..length]),
            }
            text = &text[length..];
        }
    }

    fn token(&mut self, token: &[u8]) {
        let number = integer(token);
        let is_word = number.is_none() && (token[0].is_ascii_alphabetic() || token.len() > 1);
        let is_logs =
            token.len() >= 4 && token[..4].eq_ignore_ascii_case(b"logs") && token[4..].iter().all(u8::is_ascii_digit);
        let (opens, closes) = (b"[({".contains(&token[0]), b"])}".contains(&token[0]));
        match number {
            Some(number) if self.line_numbers.len() < 3 => self.line_numbers.push(number),
            _ => self.line_has_words |= is_word || number.is_some() || matches!(token, b":" | b"-" | b"."),
        }
        self.line_is_noise |= is_word;

        self.follow_statement(token, opens || is_logs, closes);
        self.follow_list(token, is_word, is_logs, opens, closes);
        self.line_is_noise &= !is_logs;
    }

    fn follow_statement(&mut self, token: &[u8], begins_list: bool, closes: bool) {
        // `4usize` and `4_i32` are 4.
        let (digits, suffix) = token.split_at(run(token, u8::is_ascii_digit));
        let is_type = among(suffix.strip_prefix(b"_").unwrap_or(suffix), "int i32 i64 u32 u64 usize number");
        let number = integer(digits).filter(|_| suffix.is_empty() || is_type);
        self.statement = match (self.statement, token, number) {
            (Statement::Named | Statement::Assigned | Statement::Typed, b"=" | b":", _) => Statement::Assigned,
            (Statement::Named, b"<", _) => Statement::Arrow,
            (Statement::Arrow, b"-", _) | (Statement::Assigned, b">", _) => Statement::Assigned,
            (Statement::Assigned, _, Some(n)) => self.state(n),
            (Statement::Assigned, ..) if is_type => Statement::Typed,
            (Statement::FirstArgument(n), ..) if begins_list => self.state(n),
            (Statement::FirstArgument(_), _, None) if !closes => self.statement,
            (Statement::Argument(n), b",", _) => Statement::FirstArgument(n),
            (Statement::Called, _, Some(n)) => Statement::Argument(n),
            (_, b"n" | b"N", _) => Statement::Named,
            (_, b"(" | b"[" | b"{", _) => Statement::Called,
            _ => Statement::None,
        };
    }

    fn follow_list(&mut self, token: &[u8], is_word: bool, is_logs: bool, opens: bool, closes: bool) {
        self.list = match self.list {
            List::Open { depth: 1 } if closes => List::None,
            List::Open { depth } => List::Open { depth: depth.saturating_add(opens.into()) - u32::from(closes) },
            _ if is_logs => List::Named,
            List::Named if matches!(token, b"=" | b":") => List::Assigned { depth: 0, has_value: false },
            List::Assigned { depth: 0, .. } if token == b";" || closes => List::None,
            List::Assigned { depth, has_value } => List::Assigned {
                depth: depth.saturating_add(opens.into()) - u32::from(closes),
                has_value: has_value || is_word || opens,
            },
            // A test-case box has `n` on a line of its own, and its list on the next.
            _ if token == b"[" && self.bare.len() == 1 && !self.line_has_words => {
                List::Assigned { depth: 1, has_value: true }
            }
            _ => List::None,
        };
    }

    fn state(&mut self, n: u64) -> Statement {
        (self.n, self.line_is_noise) = (Some(n), false);
        Statement::None
    }

    pub fn end_line(&mut self) {
        if self.line_has_words || self.bare.len() > 2 {
            self.bare.clear();
        }
        if !self.line_has_words {
            self.bare.append(&mut self.line_numbers);
        }
        self.line_numbers.clear();
        self.line_has_words = false;
        if let List::Named | List::Assigned { depth: 0, has_value: true } = self.list {
            self.list = List::None;
        }
    }

    /// Notes an event. Returns where it stands, and the `n` that was stated just before it.
    pub fn event(&mut self) -> (Position, Option<u64>) {
        let (position, list) = match self.list {
            List::Open { .. } => (Position::InList, self.list),
            List::Assigned { depth: depth @ 1.., .. } => (Position::FirstOfList, List::Open { depth }),
            _ => (Position::Loose, List::None),
        };
        let n = self.n.take().or(self.bare.first().copied().filter(|_| self.bare.len() <= 2));
        self.bare.clear();
        (self.list, self.statement, self.line_has_words) = (list, Statement::None, true);
        (position, n)
    }

    /// Whether an event, with nothing around it, would leave all of this as it is.
    pub fn is_at_rest(&self) -> bool {
        let is_decided = matches!(self.list, List::None | List::Open { .. });
        is_decided && self.statement == Statement::None && self.n.is_none() && self.bare.is_empty()
    }

    pub fn is_in_list(&self) -> bool {
        matches!(self.list, List::Open { .. })
    }
}
