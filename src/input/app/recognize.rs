//! Finds the pattern of an app log by trying the usual ones on its first lines. The best is the one under which
//! most starts meet their ends.

use super::pattern::{Fields, Pattern, word_length};
use crate::decimal::integer;
use crate::event::Kind;
use crate::input::tidy::Tidy;
use crate::input::words::{self, is_log_level};
use crate::text::{among, decode, find, join, run_back};
use std::borrow::Cow;

/// What follows the time and the logger's fields, one a line. Of two that do equally well, the earlier wins.
const MESSAGES: &str = "{event}: {name}({...}
{event}: {name}
{event}: {name} {...}
{event}:{name}
{event} - {name}
{event} | {name}
{event}|{name}
{event}({name})
[{event}] {name}
[{event}] {name} {...}
event={event} {...} name={name} {...}
name={name} {...} event={event} {...}
{event} {name}({...}
{event} {name}
{event} {name} {...}
{event} function {name} {...}
{event} {name}: {...}
{name}: {event}
{name} - {event}
{name} {event}
{name} {event} in {...}";
/// Whole lines with the time last.
const TIME_LAST: &str = "{event} {name} at {time}
{name} {event} at {time}
{event} {name} {time}";
/// These would fit almost any line, so they only get a turn when nothing else does.
const LENIENT_MESSAGES: &str = "{name}: {event} {...}
{name} {event} {...}";
const PREFIX: &str = "{time} {...} ";

/// How far a place in the line shows that what stands there is a thread.
#[derive(Clone, Copy, PartialEq)]
enum Cue {
    Label,
    Brackets,
    None,
}

/// Where a thread may stand, as the text before and after the message.
const THREADS: [(&str, &str, Cue); 20] = [
    ("{time} {...}thread={thread} {...} ", "", Cue::Label),
    ("{time} {...}tid={thread} {...} ", "", Cue::Label),
    ("{time} {...}Thread {thread} {...} ", "", Cue::Label),
    (PREFIX, " thread={thread} {...}", Cue::Label),
    (PREFIX, " tid={thread} {...}", Cue::Label),
    ("{time} {...}[{thread}]{...} ", "", Cue::Brackets),
    ("{time} {...}]{...}[{thread}]{...} ", "", Cue::Brackets),
    ("{time} {...}]{...}]{...}[{thread}]{...} ", "", Cue::Brackets),
    ("{time} {...}({thread}){...} ", "", Cue::Brackets),
    ("{time} {...}<{thread}>{...} ", "", Cue::Brackets),
    ("[{thread}] {time} {...} ", "", Cue::Brackets),
    (PREFIX, " [{thread}]", Cue::Brackets),
    ("{time} {...}|{thread}|{...} ", "", Cue::None),
    ("{time} {thread} {...} ", "", Cue::None),
    ("{time} {_} {thread} {...} ", "", Cue::None),
    ("{time} {_} {_} {thread} {...} ", "", Cue::None),
    ("{time} {_} {_} {_} {thread} {...} ", "", Cue::None),
    ("{time} {_} {_} {_} {_} {thread} {...} ", "", Cue::None),
    ("{time} {_} {_} {_} {_} {_} {thread} {...} ", "", Cue::None),
    ("{thread} {time} {...} ", "", Cue::None),
];

/// What may stand before the event word of every call, and before none in a sentence such as "will exit soon".
const LEADS: &str = "DEBUG,TRACE,INFO,-,|,],:,DEBUG{...},TRACE{...}";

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

impl Trial<'_> {
    /// Whether what was taken for the thread is just how deep each call is.
    fn numbers_depths(&self) -> bool {
        let mut depth = 0;
        let mut offsets = self.events.iter().filter_map(|fields| {
            depth += if fields.kind() == Kind::Start { 1 } else { -1 };
            (fields.kind() == Kind::Start).then(|| Some((integer(fields.thread)? as i64).wrapping_sub(depth)))
        });
        let first = offsets.next().flatten().filter(|offset| matches!(offset, -1 | 0));
        // With one call each, threads 1 and 2 would look just the same.
        first.is_some() && self.pairs.len() > 2 && offsets.all(|offset| offset == first)
    }

    /// Whether what was read as the thread looks like one. A module's name pairs up just as well.
    fn has_threads(&self, cue: Cue) -> bool {
        let runs_elsewhere =
            |one: &Fields| self.events.iter().any(|other| other.name == one.name && other.thread != one.thread);
        let looks_like_thread = |fields: &Fields| {
            let thread = fields.thread.to_ascii_lowercase();
            let stem = &thread[..thread.len() - run_back(&thread, u8::is_ascii_digit)];
            match thread.first() {
                // A bare number may as well be a line's or a depth.
                Some(b'0'..=b'9') => stem.is_empty() && cue == Cue::Brackets || runs_elsewhere(fields),
                _ if ["thread", "worker"].iter().any(|word| find(stem, word.as_bytes()).is_some()) => true,
                _ => stem.len() < thread.len() && (stem.len() == 1 || matches!(stem, [.., b'-' | b'_' | b'#' | b' '])),
            }
        };
        cue == Cue::Label || self.events.iter().any(looks_like_thread)
    }
}

impl<'a> Sample<'a> {
    pub fn new(lines: &[&'a [u8]]) -> Self {
        let has_event_word = |line: &Cow<[u8]>| {
            (0..line.len()).any(|at| {
                (at == 0 || !line[at - 1].is_ascii_alphanumeric())
                    && words::kind(&line[at..at + word_length(&line[at..line.len().min(at + words::LONGEST + 1)])])
                        .is_some()
            })
        };
        let short = lines.iter().filter(|line| line.len() < 2000 && line.iter().any(u8::is_ascii_digit));
        Self(short.map(|line| Tidy::literal(line)).filter(has_event_word).take(300).collect())
    }

    /// The stated pattern, or that with other text after it where the lines have some.
    pub fn fit(&self, text: &str) -> Result<Pattern, String> {
        Pattern::parse(text, true)?;
        let texts = [text.into(), format!("{text} {{...}}")];
        let best = self.best(&texts, true).or_else(|| self.best(&texts, false));
        best.map_or_else(|| Pattern::parse(text, false), |best| Ok(self.with_paired_words(best, words::SURE)))
    }

    pub fn recognize(&self, by_clock: bool) -> Option<Pattern> {
        let after_time = |messages: &str| messages.split('\n').map(|message| [PREFIX, message].concat()).collect();
        let mut texts: Vec<String> = after_time(MESSAGES);
        texts.extend(TIME_LAST.split('\n').map(String::from));
        let Some(plain) = self.best(&texts, by_clock).or_else(|| self.best(&after_time(LENIENT_MESSAGES), by_clock))
        else {
            return self.with_starts_alone().filter(|_| by_clock);
        };
        let plain = self.with_paired_words(plain, "");
        let threaded = self.with_threads(&plain).unwrap_or(plain);
        Some(self.with_lead(&threaded).unwrap_or(threaded))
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

    /// A log that breaks off, or nests deeply, before its first end.
    fn with_starts_alone(&self) -> Option<Pattern> {
        let pattern = Pattern::parse("{time} {...} {event} {name}", true).ok()?;
        let enters = self.trial(&pattern).events.iter().any(|fields| among(fields.word, "enter entering"));
        enters.then_some(pattern)
    }

    /// Keeps to the event words that pair up or are `sure`, so that "call failed" or "size > 10" is just another line.
    fn with_paired_words(&self, pattern: Pattern, sure: &'static str) -> Pattern {
        let Trial { events, mut pairs, .. } = self.trial(&pattern);
        // Among "enter" and "exit" lines, "Starting server" and "Stopped server" are no call.
        let is_sure = |pair: &[Fields; 2]| pair.iter().any(|fields| among(fields.word, words::SURE));
        if pairs.iter().any(is_sure) {
            pairs.retain(is_sure);
        }
        let paired = pairs.iter().flatten().map(|fields| fields.word).filter(|word| !among(word, sure));
        let kept = distinct(&mut sure.split_terminator(' ').map(str::as_bytes).chain(paired));
        let is_noise = |fields: &Fields| !kept.iter().any(|word| word.eq_ignore_ascii_case(fields.word));
        if !events.iter().any(is_noise) {
            return pattern;
        }
        let words = join(&mut kept.iter().map(|word| decode(word).into()), "|");
        pattern.edited("{event}", &format!("{{event:{words}}}")).unwrap_or(pattern)
    }

    fn with_threads(&self, plain: &Pattern) -> Option<Pattern> {
        let message = plain.text.strip_prefix(PREFIX)?;
        let (alone, mut lone_thread) = (self.trial(plain), None);
        for (before, after, cue) in THREADS {
            let pattern = plain.edited(&plain.text, &[before, message, after].concat())?;
            let trial = self.trial(&pattern);
            let loses_nothing = trial.events.len() == alone.events.len()
                && trial.pairs.len() >= alone.pairs.len()
                && trial.faults <= alone.faults;
            let mends_nesting = trial.faults == 0 && alone.faults > 0;
            let are_several = trial.events.windows(2).any(|pair| pair[0].thread != pair[1].thread);
            let is_main = !are_several && cue == Cue::Brackets && trial.events.iter().any(|one| one.thread == b"main");
            if loses_nothing && !trial.numbers_depths() && (mends_nesting || is_main || trial.has_threads(cue)) {
                if are_several {
                    return Some(pattern);
                }
                // The other threads may only begin after the sample.
                lone_thread = lone_thread.or(Some(pattern));
            }
        }
        lone_thread
    }

    /// Asks for more before the event word, where that leaves out unpaired lines and nothing else.
    fn with_lead(&self, loose: &Pattern) -> Option<Pattern> {
        let before = self.trial(loose);
        LEADS.split(',').filter(|_| before.events.len() > 2 * before.pairs.len()).find_map(|lead| {
            let pattern = loose.edited("{...} {event", &["{...}", lead, " {event"].concat())?;
            let Trial { events, pairs, faults } = self.trial(&pattern);
            (faults == 0 && pairs.len() == before.pairs.len() && events.len() < before.events.len()).then_some(pattern)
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
