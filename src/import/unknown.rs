//! Says what a text with no calls seems to be, and which of a time, a name and an event it lacks.

use super::json::Scanner;
use super::records::mapping::Role;
use super::records::titles::{tier, title};
use super::text::cursor::Cursor;
use super::text::words::{self, Sense};
use super::text::{duration, timestamp};
use crate::model::bytes::{among, is_word, run, take_word};
use crate::model::event::Place;
use crate::model::wording::quote;
use itertools::Itertools;

/// This much of a text's start is looked at.
pub const ENOUGH: usize = 8 << 10;

const NO_LOG: &str =
    "which has no time and no event. Give a log that it prints or shows, such as load:start:0 and load:end:6.";

/// Whether a text has a time, a name and an event.
type Parts = [bool; 3];

/// `None` for a text with no letter or digit.
pub fn describe(text: &[u8]) -> Option<String> {
    text.iter().find(|byte| is_word(byte))?;
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let most = |is_so: &dyn Fn(&[u8]) -> bool| 2 * lines.iter().filter(|line| is_so(line)).count() > lines.len();
    let events = "load:start:0 and load:end:6";
    let (kind, parts, example) = match lines[0] {
        [b'<', b'?' | b'!' | b'a'..=b'z', ..] => return Some(format!("This seems to be HTML or XML, {NO_LOG}")),
        _ if let keys @ [_, ..] = &keys(text)[..] => {
            (titled("JSON with the keys", keys), in_titles(keys, text), r#"{"name":"load","start":0,"end":6}"#)
        }
        _ if lines.len() > 1 && most(&is_code) => return Some(format!("This seems to be source code, {NO_LOG}")),
        _ if let Some(titles) = columns(&lines) => {
            (titled("a table with the columns", &titles), in_titles(&titles, text), "the columns name, start and end")
        }
        _ if most(&has_clock) => ("a log".into(), in_words(text), "10:30:00.5 load started, or load took 14ms"),
        _ if !text.iter().any(u8::is_ascii_alphabetic) => ("a list of numbers".into(), [true, false, false], events),
        _ => ("plain text".into(), in_words(text), events),
    };
    let words = ["no time", "no name", "no event (a start, an end or a duration)"];
    let lacks = match &Vec::from_iter(words.into_iter().zip(parts).filter(|(_, has)| !has).map(|(words, _)| words))[..]
    {
        [] => "no line has a time, a name and an event together".into(),
        [only] => format!("it has {only}"),
        [others @ .., last] => format!("it has {} and {last}", others.join(", ")),
    };
    Some(format!("This seems to be {kind}, but {lacks}. A call needs a time, a name and an event, as in {example}."))
}

fn titled(what: &str, titles: &[Vec<u8>]) -> String {
    let more = if titles.len() > 5 { " and more" } else { "" };
    format!("{what} {}{more}", titles.iter().take(5).map(|title| quote(title)).join(", "))
}

/// Those of the first object, which may be the first of a list.
fn keys(text: &[u8]) -> Vec<Vec<u8>> {
    let (mut scanner, mut keys) = (Scanner::new(Cursor::new(text, Place::START, true)), Vec::new());
    _ = scanner.expect(b'[');
    _ = scanner.object(|member| {
        keys.push(member.key()?.text().into());
        member.value().map(drop)
    });
    keys
}

/// The titles, if the first lines have as many cells each.
fn columns(lines: &[&[u8]]) -> Option<Vec<Vec<u8>>> {
    let bare = |cell: &[u8]| Vec::from_iter(cell.trim_ascii().iter().copied().filter(|&byte| byte != b'"'));
    b",\t;|".iter().find_map(|delimiter| {
        let mut rows = lines.iter().take(5).map(|line| line.split(|byte| byte == delimiter));
        let mut titles = Vec::from_iter(rows.next()?.map(bare));
        let is_even = lines.len() > 1 && rows.all(|row| row.count() == titles.len());
        titles.retain(|title| !title.is_empty());
        let are_words = titles.iter().all(|title| title.len() < 40 && !title[0].is_ascii_digit());
        (is_even && are_words && titles.len() > 1).then_some(titles)
    })
}

fn is_code(line: &[u8]) -> bool {
    let mut rest = line;
    let first = take_word(&mut rest);
    matches!(line, [.., b';' | b'{' | b'}' | b':' | b')'] | [b'#' | b'/', ..]) && !has_clock(line)
        || among(first, "import from return def const let use package")
        || rest.starts_with(b"= ")
}

fn in_titles(titles: &[Vec<u8>], text: &[u8]) -> Parts {
    let has = |roles: &[Role]| titles.iter().any(|one| roles.iter().any(|&role| tier(&title(one), role).is_some()));
    let has_words = has(&[Role::Event, Role::Message]) && in_words(text)[2];
    [
        has(&[Role::Time, Role::Start, Role::End]) || has_clock(text),
        has(&[Role::Name, Role::Message]),
        has_words || has(&[Role::Duration]) || has(&[Role::Start]) && has(&[Role::End]),
    ]
}

fn in_words(text: &[u8]) -> Parts {
    let mut words = text.split(|byte| !is_word(byte)).filter(|word| word.len() > 1 && !word[0].is_ascii_digit());
    let has_duration = starts(text).any(|rest| duration::scan(rest).is_some());
    [
        has_duration || has_clock(text),
        words.clone().any(|word| words::sense(word) == Sense::Plain && !words::is_level(word)),
        has_duration || words.any(|word| words::kind(word).is_some()),
    ]
}

/// A time of day, or what could be the seconds or finer since 1970.
fn has_clock(text: &[u8]) -> bool {
    let is_since_1970 = |rest: &[u8]| rest[0] == b'1' && matches!(run(rest, u8::is_ascii_digit), 10 | 13 | 16 | 19);
    starts(text).any(|rest| is_since_1970(rest) || timestamp::scan_clock(rest, None).is_some())
}

/// The text from each of its words on.
fn starts(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    (0..text.len()).filter(|&at| at == 0 || !is_word(&text[at - 1])).map(|at| &text[at..])
}
