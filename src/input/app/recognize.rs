//! Finds the pattern of an app log by trying the usual ones on its first lines. The best is the one under which
//! most starts meet their ends.

use super::pattern::{Fields, Pattern, word_length};
use crate::event::Kind;
use crate::input::tidy::Tidy;
use crate::input::words::{self, is_log_level};
use crate::text::{decode, find, join};
use std::borrow::Cow;

/// What follows the time and the logger's fields. Of two that do equally well, the earlier wins.
const MESSAGES: [&str; 22] = [
    "{event} function {name}",
    "{event} method {name}",
    "{event}: {name}({...}",
    "{event}: {name}",
    "{event}: {name} {...}",
    "{event} - {name}",
    "{event} | {name}",
    "[{event}] {name}",
    "[{event}] {name} {...}",
    "event={event} {...} name={name} {...}",
    "name={name} {...} event={event} {...}",
    "{event} {name}({...}",
    "{event} {name}",
    "{event} {name} {...}",
    "{event} function {name} {...}",
    "{event} {name}: {...}",
    "{name}: {event}",
    "{name} - {event}",
    "{name} {event}",
    "{name} {event} in {...}",
    "{name}: {event} {...}",
    "{name} {event} {...}",
];

/// Where a thread may stand between the time and the message.
const THREADS: [&str; 12] = [
    "{...}thread={thread} {...}",
    "{...}tid={thread} {...}",
    "{...}[{thread}]{...}",
    "{...}]{...}[{thread}]{...}",
    "{...}]{...}]{...}[{thread}]{...}",
    "{...}({thread}){...}",
    "{thread} {...}",
    "{_} {thread} {...}",
    "{_} {_} {thread} {...}",
    "{_} {_} {_} {thread} {...}",
    "{_} {_} {_} {_} {thread} {...}",
    "{_} {_} {_} {_} {_} {thread} {...}",
];

/// The first lines that could hold an event.
pub struct Sample<'a>(Vec<Cow<'a, [u8]>>);

/// How a pattern does on the sample.
#[derive(Default)]
struct Trial<'a> {
    events: Vec<Fields<'a>>,
    /// Starts with the ends that they met.
    pairs: Vec<[Fields<'a>; 2]>,
    /// How many ends did not close the innermost call of their thread.
    faults: usize,
}

impl<'a> Sample<'a> {
    pub fn new(lines: &[&'a [u8]]) -> Self {
        let has_event_word = |line: &Cow<[u8]>| {
            (0..line.len()).any(|at| {
                (at == 0 || !line[at - 1].is_ascii_alphanumeric())
                    && words::kind(&line[at..at + word_length(&line[at..line.len().min(at + 9)])]).is_some()
            })
        };
        let short = lines.iter().filter(|line| line.len() < 2000 && line.iter().any(u8::is_ascii_digit));
        Self(short.map(|line| Tidy::literal(line)).filter(has_event_word).take(300).collect())
    }

    /// The stated pattern, or that with other text after it where the lines have some.
    pub fn fit(&self, text: &str) -> Result<Pattern, String> {
        Pattern::parse(text, true)?;
        let texts = [text.into(), format!("{text} {{...}}")];
        self.best(&texts, true).or_else(|| self.best(&texts, false)).map_or_else(|| Pattern::parse(text, false), Ok)
    }

    pub fn recognize(&self, by_clock: bool) -> Option<Pattern> {
        let mut texts: Vec<String> = MESSAGES.iter().map(|message| format!("{{time}} {{...}} {message}")).collect();
        texts.extend(["{event} {name} at {time}", "{event} {name} {time}"].map(String::from));
        // The last two messages would fit almost any line, so they only get a turn when nothing else does.
        let lenient: Vec<String> = texts.drain(MESSAGES.len() - 2..MESSAGES.len()).collect();
        let plain = self.best(&texts, by_clock).or_else(|| self.best(&lenient, by_clock))?;
        let plain = Pattern::parse(&self.without_noise(&plain), by_clock).ok()?;
        Some(self.with_threads(&plain, by_clock).unwrap_or(plain))
    }

    fn best(&self, texts: &[String], by_clock: bool) -> Option<Pattern> {
        let mut best = (0, None);
        for pattern in texts.iter().filter_map(|text| Pattern::parse(text, by_clock).ok()) {
            // Telling more functions apart counts too: "load page" and "load image" are not both "load".
            let pairs = self.trial(&pattern).pairs;
            let score = pairs.len() + distinct(&mut pairs.iter().map(|[start, _]| start.name)).len();
            if score > best.0 {
                best = (score, Some(pattern));
            }
        }
        best.1
    }

    /// Keeps to the event words that pair up, so that "call failed" or "size > 10" is just another line.
    fn without_noise(&self, pattern: &Pattern) -> String {
        let Trial { events, pairs, .. } = self.trial(pattern);
        let paired = distinct(&mut pairs.iter().flatten().map(|fields| fields.word));
        let is_noise = |fields: &Fields| !paired.iter().any(|word| word.eq_ignore_ascii_case(fields.word));
        match find(pattern.text.as_bytes(), b"{event}").filter(|_| events.iter().any(is_noise)) {
            Some(at) => {
                let words = join(&mut paired.iter().map(|word| decode(word).into()), "|");
                format!("{}{{event:{words}}}{}", &pattern.text[..at], &pattern.text[at + 7..])
            }
            None => pattern.text.clone(),
        }
    }

    fn with_threads(&self, plain: &Pattern, by_clock: bool) -> Option<Pattern> {
        let message = plain.text.strip_prefix("{time} {...} ")?;
        let alone = self.trial(plain);
        let texts = THREADS.iter().map(|thread| format!("{{time}} {thread} {message}"));
        texts.chain([format!("[{{thread}}] {}", plain.text)]).enumerate().find_map(|(at, text)| {
            let pattern = Pattern::parse(&text, by_clock).ok()?;
            let Trial { events, faults, pairs } = self.trial(&pattern);
            let threads = distinct(&mut events.iter().map(|fields| fields.thread));
            // A module's name pairs up just as well, so the values have to look like threads, or to mend the nesting.
            let is_numbered = |thread: &&[u8]| {
                thread.last().is_some_and(u8::is_ascii_digit) && (at < 6 || !thread[0].is_ascii_digit())
            };
            let is_likely = at < 2 || threads.iter().any(is_numbered) || faults == 0 && alone.faults > 0;
            let loses_nothing =
                events.len() == alone.events.len() && pairs.len() >= alone.pairs.len() && faults <= alone.faults;
            (threads.len() > 1 && is_likely && loses_nothing).then_some(pattern)
        })
    }

    fn trial(&self, pattern: &Pattern) -> Trial<'_> {
        let (mut trial, mut open) = (Trial::default(), Vec::<Fields>::new());
        for fields in self.0.iter().filter_map(|line| pattern.read(line)) {
            trial.events.push(fields);
            if fields.kind() == Kind::Start {
                open.push(fields);
                continue;
            }
            let start = open.iter().rposition(|start| start.thread == fields.thread && start.name == fields.name);
            let innermost = open.iter().rposition(|start| start.thread == fields.thread);
            trial.faults += usize::from(start.is_none() || start != innermost);
            if let Some(start) = start.map(|at| open.remove(at)).filter(|start| !is_log_level(start.name)) {
                trial.pairs.push([start, fields]);
            }
        }
        trial
    }
}

fn distinct<'a>(texts: &mut dyn Iterator<Item = &'a [u8]>) -> Vec<&'a [u8]> {
    let mut seen = Vec::new();
    for text in texts {
        if !seen.contains(&text) {
            seen.push(text);
        }
    }
    seen
}
