//! What `perf script` prints: a line that opens a sample, and then its frames from the innermost, if it has a stack.
//!
//! ```text
//! matrix 14067 [001] 660.970532:    1003009 cpu-clock:
//!             1197 transpose+0x12 (/app/matrix)
//!             1200 main+0x9 (/app/matrix)
//! ```

use crate::import::builder::{Builder, TrackId};
use crate::import::interner::{Interner, same};
use crate::import::reader::{Certainty, Claim, Head, LineReader};
use crate::import::text::cursor::Cursor;
use crate::import::text::tidy::tidied;
use crate::model::bytes::{is_blank, opening_bracket, split_first, split_last, string, take_word};
use crate::model::decimal::{Decimal, Measure, integer};
use crate::model::event::{FunctionId, Place};
use crate::model::format::Format;
use crate::model::limits::{self, Limit};
use crate::model::stack_tree::EMPTY;

/// Past this many different lines of frames, those that are remembered are forgotten.
const MOST_REMEMBERED: usize = 1 << 20;

pub fn detect(head: &Head) -> Option<Claim> {
    let (mut events, mut lines) = (Vec::new(), head.lines().map(tidied).peekable());
    while let Some(line) = lines.next() {
        let has_frame = |opening: &Opening| match lines.peek().and_then(|next| frame(next)) {
            Some((_, Some(_))) => true,
            next => {
                !opening.event.is_empty() && next.is_some() || frame(opening.rest).is_some_and(|own| own.1.is_some())
            }
        };
        events.extend(Opening::of(&line).filter(has_frame).map(|opening| string(&opening.metric())));
    }
    let usual = events.iter().find(|event| is_clock(event.as_bytes()) || event.contains("cycles")).or(events.first())?;
    // `cycles` also stands for `cycles:P`.
    let in_full = |wanted: String| {
        let is_meant = |event: &&String| event.strip_prefix(&wanted).is_some_and(|rest| rest.starts_with(':'));
        events.iter().find(is_meant).filter(|_| !events.contains(&wanted)).cloned().unwrap_or(wanted)
    };
    let perf = Perf { metric: head.metric().map_or(usual.clone(), in_full), ..Perf::default() };
    head.pattern().is_none().then(|| Certainty::Certain.claim(Format::Perf, perf))
}

/// The period of these events is in nanoseconds.
fn is_clock(event: &[u8]) -> bool {
    event.starts_with(b"cpu-clock") || event.starts_with(b"task-clock")
}

/// The line that opens a sample. `perf script -F` can leave out the period and the event, and `--per-thread` the time.
#[derive(Default)]
struct Opening<'a> {
    /// The command, which may hold spaces and digits, and the thread's id.
    command: &'a [u8],
    thread: &'a [u8],
    time: Option<Decimal>,
    period: Option<u64>,
    event: &'a [u8],
    /// The one frame of a sample that has no stack.
    rest: &'a [u8],
}

impl<'a> Opening<'a> {
    fn of(line: &'a [u8]) -> Option<Self> {
        let (line, mut rest) = (line.trim_ascii_start(), line);
        take_word(&mut rest);
        while !rest.is_empty() {
            let (command, thread) = (line[..line.len() - rest.len()].trim_ascii(), take_word(&mut rest));
            let is_id = thread[0] != b'/' && thread.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'/' | b'-'));
            if let Some(opening) = is_id.then(|| Self::after_thread(rest)).flatten() {
                // In `worker 2 14067 660.97:`, the id is the later number.
                return Some(Self { command, thread, ..opening });
            }
        }
        None
    }

    fn after_thread(mut rest: &'a [u8]) -> Option<Self> {
        if let [b'[', b'0'..=b'9' | b'-', ..] = rest {
            take_word(&mut rest);
        }
        let (mut own, mut after) = (Self { rest, ..Self::default() }, rest);
        let mut word = take_word(&mut after);
        if let [seconds @ .., b':'] = word
            && let Some(time) = Decimal::parse(seconds, 9)
        {
            (own.time, own.rest, word) = (Some(time), after, take_word(&mut after));
        }
        let period = integer(word);
        match if period.is_some() { take_word(&mut after) } else { word } {
            [event @ .., b':'] if event.first().is_some_and(u8::is_ascii_alphabetic) => {
                own = Self { period, event, rest: after, ..own }
            }
            [] => own = Self { period, rest: after, ..own },
            // With no event after it, a number is the address of a frame.
            _ => {}
        }
        (own.time.is_some() || own.period.is_some() && !own.event.is_empty()).then_some(own)
    }

    /// The event without its settings, as in `page-faults/period=5/`. Processors with two kinds of core have
    /// `cpu_core/cycles/` and `cpu_atom/cycles/`, which add up.
    fn metric(&self) -> &'a [u8] {
        match split_first(self.event, b'/') {
            _ if self.event.is_empty() => b"samples",
            Some((b"cpu_core" | b"cpu_atom", rest)) => split_first(rest, b'/').map_or(rest, |(event, _)| event),
            Some((event, settings)) if settings.contains(&b'=') && event != b"cpu" => event,
            _ => self.event,
        }
    }
}

/// `1197 transpose+0x12 (/app/matrix)` as its symbol and its file.
fn frame(mut line: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    let address = take_word(&mut line);
    if address.is_empty() || !address.iter().all(u8::is_ascii_hexdigit) {
        return None;
    }
    Some(symbol(line.trim_ascii_end()))
}

fn symbol(text: &[u8]) -> (&[u8], Option<&[u8]>) {
    let with_file = || {
        let inner = text.strip_suffix(b")")?;
        let (symbol, file) = inner.split_at(opening_bracket(inner)?);
        Some((symbol.strip_suffix(b" ")?, Some(&file[1..])))
    };
    let (symbol, file) = with_file().unwrap_or((text, None));
    let without_offset = split_last(symbol, b'+').filter(|(_, offset)| offset.starts_with(b"0x"));
    (without_offset.map_or(symbol, |(symbol, _)| symbol), file)
}

/// A sample whose frames may still go on.
struct Sample {
    track: TrackId,
    time: Option<Decimal>,
    period: u64,
    is_clock: bool,
    /// What stands for it if no stack follows.
    own_frame: Vec<u8>,
    position: (Place, u32),
}

#[derive(Default)]
struct Perf {
    /// The event whose samples are read, and all that there are.
    metric: String,
    metrics: Interner,
    sample: Option<Sample>,
    track_name: Vec<u8>,
    /// Whether indented lines are those of a sample, be it read or not.
    is_in_sample: bool,
    /// The functions of its frames so far, and the number of the last one's line.
    stack: Vec<FunctionId>,
    last: Option<u32>,
    /// Each frame's line, of which most come many times, and what is known of it.
    lines: Interner,
    frames: Vec<KnownFrame>,
}

#[derive(Clone, Copy)]
struct KnownFrame {
    function: FunctionId,
    /// The line that came next last time, as it most often will again.
    caller: Option<u32>,
}

impl LineReader for Perf {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        if line.is_empty() {
            return self.finish_sample(builder);
        } else if self.sample.is_some()
            && is_blank(&line[0])
            && let Some(known) = self.lines.get(line)
        {
            return self.push(known, builder);
        }
        let tidy = tidied(line);
        if let Some(opening) =
            (!line.starts_with(b"\t") && !line.starts_with(b"#")).then(|| Opening::of(&tidy)).flatten()
        {
            self.finish_sample(builder);
            return self.open(opening, builder);
        }
        let is_indented = tidy.first().is_some_and(u8::is_ascii_whitespace);
        match frame(&tidy) {
            _ if tidy.trim_ascii().is_empty() || tidy.starts_with(b"#") => self.finish_sample(builder),
            Some((symbol, file)) if self.sample.is_some() && (is_indented || file.is_some()) => {
                let function = function(symbol, file, builder)?;
                if self.frames.len() == MOST_REMEMBERED {
                    (self.lines, self.frames, self.last) = Default::default();
                }
                let number = self.lines.intern(line);
                self.frames.resize(self.lines.len(), KnownFrame { function, caller: None });
                self.push(number, builder)
            }
            // A source line, or a frame of another event's sample.
            frame if self.is_in_sample && (is_indented || frame.is_some()) => None,
            _ => builder.skip("other line"),
        }
    }

    fn usual_lines(&mut self, text: &mut Cursor) {
        while let Some(next) = self.last.and_then(|last| self.frames[last as usize].caller)
            && let line = self.lines.name(next)
            && let Some((own, [b'\n', ..])) = text.rest().split_at_checked(line.len())
            && same(own, line)
            && self.stack.len() < limits::DEPTH
        {
            text.skip_to_next_line(line.len() + 1);
            self.stack.push(self.frames[next as usize].function);
            self.last = Some(next);
        }
    }

    fn finish(&mut self, builder: &mut Builder) -> Option<()> {
        self.finish_sample(builder);
        let all = (0..self.metrics.len() as u32).map(|metric| string(self.metrics.name(metric))).collect();
        builder.choose_metric(all, Some(&self.metric), 0).map(drop)
    }
}

impl Perf {
    fn open(&mut self, opening: Opening, builder: &mut Builder) -> Option<()> {
        let Opening { command, thread, time, period, event, rest } = opening;
        self.is_in_sample = true;
        let metric = self.metrics.intern(opening.metric());
        if !same(self.metrics.name(metric), self.metric.as_bytes()) {
            return builder.skip("other event's sample");
        }
        self.track_name.clear();
        [command, b" ", thread].into_iter().for_each(|part| self.track_name.extend_from_slice(part));
        let (track, is_clock) = (builder.track(&self.track_name)?, is_clock(event) && period.is_some());
        let (period, own_frame) = (period.unwrap_or(1), rest.into());
        self.sample = Some(Sample { track, time, period, is_clock, own_frame, position: builder.position() });
        Some(())
    }

    fn push(&mut self, line: u32, builder: &mut Builder) -> Option<()> {
        if let Some(callee) = self.last.replace(line) {
            self.frames[callee as usize].caller = Some(line);
        }
        self.stack.push(self.frames[line as usize].function);
        if self.stack.len() > limits::DEPTH { builder.limit(Limit::Depth) } else { Some(()) }
    }

    fn finish_sample(&mut self, builder: &mut Builder) -> Option<()> {
        (self.is_in_sample, self.last) = (false, None);
        let (sample, here) = (self.sample.take()?, builder.position());
        builder.move_to_event(sample.position.0, sample.position.1);
        self.write(sample, builder);
        self.stack.clear();
        builder.move_to_event(here.0, here.1);
        Some(())
    }

    fn write(&mut self, sample: Sample, builder: &mut Builder) -> Option<()> {
        let Sample { track, time, period, is_clock, own_frame, .. } = sample;
        if self.stack.is_empty() {
            let (symbol, file) = frame(&own_frame)
                .unwrap_or_else(|| Some(symbol(&own_frame)).filter(|own| own.1.is_some()).unwrap_or_default());
            self.stack.push(function(symbol, file, builder)?);
        }
        self.stack.reverse();
        let (stack, period) = (builder.stack_of(&self.stack)?, Decimal::whole(period.into()));
        let measure = if is_clock { Measure::nanoseconds(1) } else { Measure::TICKS };
        // A gap of less than a period is the timer's jitter, and must not cut the calls. A longer one is time off the CPU.
        let gap = time.filter(|_| is_clock).map(|time| time.plus(builder.end_of_samples(track).negated()));
        if let Some(gap) = gap.filter(|&gap| gap > period) {
            builder.append_sample(track, EMPTY, measure.of(gap))?;
        }
        builder.append_sample(track, stack, measure.of(period))
    }
}

fn function(symbol: &[u8], file: Option<&[u8]>, builder: &mut Builder) -> Option<FunctionId> {
    let file = file.filter(|file| !matches!(*file, b"inlined" | b"[unknown]" | b"unknown"));
    builder.function_at(if symbol.is_empty() { b"[unknown]" } else { symbol }, file.unwrap_or_default(), None)
}
