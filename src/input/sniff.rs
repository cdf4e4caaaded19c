//! Tells an input's format from its first lines.

use super::Reader;
use super::app::AppReader;
use super::json::{self, JsonReader};
use super::lines::lines;
use super::log::{self, LogReader};
use super::table::{Layout, TableReader};
use crate::diagnostic::Code;
use crate::event::Place;
use crate::options::Options;
use crate::recording::{Format, Recording};
use crate::text::find;

/// How much is looked at first, and how much if that is not enough. Fixed, so that chunking cannot sway the choice.
/// A fuzzer's inputs are short, and would otherwise reach every reader in one piece.
#[allow(unexpected_cfgs)]
const LOOKS: [usize; 2] = if cfg!(fuzzing) { [128, 512] } else { [32 << 10, 1 << 20] };

const TRACE_KEYS: [&str; 4] = [r#""ph""#, r#""traceEvents""#, r#""profiles""#, r#""frames""#];

/// The embedded script's wasm has no room for the JSON readers.
const IS_LEAN: bool = cfg!(all(feature = "wasm", not(feature = "wasm-full")));

type Chosen = Box<dyn Reader + Send>;

/// The reader, or how many bytes are needed to choose one.
pub fn choose(text: &[u8], last: bool, options: &Options, recording: &mut Recording) -> Result<Chosen, usize> {
    for look in LOOKS {
        if text.len() <= look && !last {
            return Err(look + 1);
        }
        let head = &text[..text.len().min(look)];
        let is_whole = head.len() == text.len();
        if let Some(reader) = recognize(head, is_whole, options, recording) {
            return Ok(reader);
        }
        if is_whole {
            break;
        }
    }
    // Events may still come, after any amount of noise.
    Ok(Box::new(LogReader::new(options.list)))
}

fn recognize(head: &[u8], is_whole: bool, options: &Options, recording: &mut Recording) -> Option<Chosen> {
    let log = || -> Option<Chosen> { Some(Box::new(LogReader::new(options.list))) };
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    if controls > 4 && controls * 16 > head.len() && !log::has_event(head, true) {
        let message = "This is a binary file, not a log. Give text, CSV, Chrome trace JSON or speedscope JSON, \
                       gzipped or not.";
        recording.faults.tell(Code::UnknownFormat, Place::START, message);
        return log();
    }
    let pattern = options.pattern.as_deref().map(str::trim).filter(|pattern| !pattern.is_empty());
    let columns = pattern.and_then(Layout::stated);
    if json::starts(head) && (pattern.is_none() || columns.is_some()) {
        let is_trace = TRACE_KEYS.iter().any(|key| find(head, key.as_bytes()).is_some());
        if !is_trace && log::has_event(head, false) {
            return log();
        }
        if !IS_LEAN {
            return Some(Box::new(JsonReader::new(columns)));
        }
        recording.format = Format::Chrome;
        let message = "Reading JSON takes exclusive-time.full.js. Put that file beside exclusive-time.js.";
        recording.faults.tell(Code::UnknownFormat, Place::START, message);
        return log();
    }
    if pattern.is_none() && log::has_event(head, true) {
        return log();
    }

    let mut lines: Vec<&[u8]> = lines(head).collect();
    if !is_whole && lines.len() > 1 {
        lines.pop();
    }
    let table = |reader: TableReader| (Format::Table, Box::new(reader) as Chosen);
    let app = |reader: AppReader| (Format::AppLog, Box::new(reader) as Chosen);
    let headless = |delimiters: &[u8], sure| TableReader::without_header(&lines, delimiters, sure).map(table);
    let (format, reader) = match pattern {
        Some(pattern) => match columns.and_then(|layout| TableReader::stated(layout, &lines)) {
            Some(reader) => table(reader),
            None => app(AppReader::stated(pattern, &lines)),
        },
        // From the surest evidence to the weakest.
        None => TableReader::with_header(&lines)
            .map(table)
            .or_else(|| headless(b"\t;,|", true))
            .or_else(|| AppReader::recognize(&lines, true).map(app))
            .or_else(|| headless(b" ", true))
            .or_else(|| AppReader::recognize(&lines, false).map(app))
            .or_else(|| headless(b"\t;,| ", false))?,
    };
    recording.format = format;
    Some(reader)
}
