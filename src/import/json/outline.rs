//! The shape of a JSON input, as far as its head shows it.

use super::scanner::{Scanner, Stop};
use crate::import::reader::Head;
use crate::model::bytes::among;
use std::borrow::Cow;

/// Enough records to tell a format by.
const MOST_RECORDS: usize = 200;

#[derive(Default)]
pub struct Outline<'a> {
    /// The members of the first outermost object that hold an array or an object.
    pub sections: Vec<Cow<'a, [u8]>>,
    /// Whether the records are in a list inside that object, rather than outermost themselves or in an outermost list.
    pub is_wrapped: bool,
    /// Whether that object goes on past the head.
    pub is_unfinished: bool,
    /// The keys of each of the first records.
    pub records: Vec<Vec<Cow<'a, [u8]>>>,
}

/// Whether a member with this key holds a file's records.
pub fn lists_records(key: &[u8]) -> bool {
    among(key, "traceEvents events logs calls spans records rows entries")
}

/// A scanner past any comment, code fence or shell's prompt.
fn after_remarks<'a>(head: &Head<'a>) -> Scanner<'a> {
    let mut scanner = Scanner::new(head.cursor());
    while matches!(scanner.peek(), Ok(b'/' | b'#' | b'`' | b'$')) && scanner.skip_line().is_ok() {}
    scanner
}

/// A scanner at the first bracket, if the text starts as a file of JSON objects does.
pub fn starts<'a>(head: &Head<'a>) -> Option<Scanner<'a>> {
    let mut scanner = after_remarks(head);
    let (first, mut inside) = (scanner.peek().ok()?, scanner);
    inside.cursor.skip_ascii(1);
    matches!((first, inside.peek()), (b'{', Ok(b'"' | b'}')) | (b'[', Ok(b'{' | b']') | Err(_))).then_some(scanner)
}

impl<'a> Outline<'a> {
    pub fn of(head: &Head<'a>) -> Option<Self> {
        let (scanner, mut outline) = (starts(head)?, Self::default());
        if scanner.cursor.peek() == Some(b'{') {
            outline.is_unfinished = outline.add_sections(scanner) == Err(Stop::More);
        }
        if !outline.is_wrapped {
            outline.add_records(scanner);
        }
        Some(outline)
    }

    pub fn has_section(&self, key: &str) -> bool {
        self.sections.iter().any(|section| **section == *key.as_bytes())
    }

    fn add_sections(&mut self, mut scanner: Scanner<'a>) -> Result<(), Stop> {
        scanner.object(|member| {
            let (key, first) = (member.key()?.text(), member.peek()?);
            if first == b'[' && lists_records(&key) {
                self.is_wrapped = true;
                self.add_records(*member);
            }
            self.sections.extend(matches!(first, b'[' | b'{').then_some(key));
            member.value().map(drop)
        })
    }

    /// Takes the objects of the list that starts here, or else those that follow each other from here.
    fn add_records(&mut self, mut scanner: Scanner<'a>) {
        if scanner.cursor.peek() == Some(b'[') {
            scanner.cursor.skip_ascii(1);
        }
        while self.records.len() < MOST_RECORDS && scanner.peek().is_ok_and(|first| first != b']') {
            let mut keys = Vec::new();
            let read = scanner.object(|member| {
                keys.push(member.key()?.text());
                member.value().map(drop)
            });
            self.records.extend((!keys.is_empty()).then_some(keys));
            if read == Err(Stop::More) || read.is_err() && scanner.skip_line().is_err() {
                break;
            }
        }
    }
}
