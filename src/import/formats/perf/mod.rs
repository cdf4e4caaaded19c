//! What `perf script` prints: a line that opens a sample, and then its frames from the innermost, if it has a stack.
//!
//! ```text
//! matrix 14067 [001] 660.970532:    1003009 cpu-clock:
//!             1197 transpose+0x12 (/app/matrix)
//!             1200 main+0x9 (/app/matrix)
//! ```

mod lines;

use crate::import::builder::{Builder, TrackId};
use crate::import::interner::{Interner, same};
use crate::import::reader::{Certainty, Claim, Head, LineReader};
use crate::import::text::cursor::Cursor;
use crate::import::text::tidy::tidied;
use crate::model::bytes::{is_blank, string, take_word};
use crate::model::decimal::{Decimal, Measure};
use crate::model::event::{FunctionId, Place};
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::limits::{self, Limit};
use crate::model::stack_tree::EMPTY;
use lines::{Opening, frame, symbol};

/// Past this many different lines of frames, those that are remembered are forgotten.
const MOST_REMEMBERED: usize = 1 << 20;

pub fn detect(head: &Head) -> Option<Claim> {
    let (mut events, mut lines) = (Vec::new(), head.lines().map(tidied).peekable());
    while let Some(line) = lines.next() {
        // `add` would pass for an address.
        let next = lines.peek().filter(|next| next.iter().any(u8::is_ascii_digit));
        let (is_indented, next) = (next.is_some_and(|next| next.starts_with(b"\t")), next.and_then(|next| frame(next)));
        let has_frame = |opening: &Opening| {
            let is_path = |file: &[u8]| matches!(file, [b'/' | b'[', ..] | b"inlined");
            let is_full = opening.period.and(opening.time).is_some() && !opening.event.is_empty();
            next.or(frame(opening.rest)).is_some_and(|(_, file)| is_full || is_indented || file.is_some_and(is_path))
        };
        events.extend(Opening::of(&line).filter(has_frame).map(|opening| string(opening.metric())));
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
    /// Whether any frame has named its file.
    has_files: bool,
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
    has_file: bool,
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
        if !matches!(line[0], b'\t' | b'#')
            && let Some(opening) = Opening::of(&tidy)
        {
            self.finish_sample(builder);
            return self.open(opening, builder);
        }
        let is_indented = tidy.first().is_some_and(u8::is_ascii_whitespace);
        match frame(&tidy) {
            _ if tidy.trim_ascii().is_empty() || tidy.starts_with(b"#") => self.finish_sample(builder),
            Some((symbol, file)) if self.sample.is_some() && (is_indented || file.is_some()) => {
                let function = self.function(symbol, file, builder)?;
                if self.frames.len() == MOST_REMEMBERED {
                    (self.lines, self.frames, self.last) = Default::default();
                }
                let number = self.lines.intern(line);
                self.frames.resize(self.lines.len(), KnownFrame { function, has_file: file.is_some(), caller: None });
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
        if self.is_cut() {
            builder.at(self.sample.take()?.position, |builder| builder.fault(Fault::TruncatedText));
        }
        self.finish_sample(builder);
        let all = (0..self.metrics.len() as u32).map(|metric| string(self.metrics.name(metric))).collect();
        builder.choose_metric(all, Some(&self.metric), 0).map(drop)
    }
}

impl Perf {
    fn open(&mut self, opening: Opening, builder: &mut Builder) -> Option<()> {
        let Opening { mut thread, time, period, event, rest } = opening;
        self.is_in_sample = true;
        let metric = self.metrics.intern(opening.metric());
        if !same(self.metrics.name(metric), self.metric.as_bytes()) {
            return builder.skip("other event's sample");
        }
        self.track_name.clear();
        while let word @ [_, ..] = take_word(&mut thread) {
            self.track_name.extend_from_slice(word);
            self.track_name.push(b' ');
        }
        let (track, is_clock) = (builder.track(self.track_name.trim_ascii())?, is_clock(event) && period.is_some());
        let (period, own_frame) = (period.unwrap_or(1), rest.into());
        self.sample = Some(Sample { track, time, period, is_clock, own_frame, position: builder.position() });
        Some(())
    }

    /// Whether the text ends inside a sample. A copy often lacks the last blank line, so that alone does not tell.
    fn is_cut(&self) -> bool {
        let Some(sample) = &self.sample else { return false };
        match self.last.map(|last| self.frames[last as usize]) {
            Some(last) => last.caller.is_some() || self.has_files && !last.has_file,
            None => self.stack.is_empty() && self.has_files && symbol(sample.own_frame.trim_ascii()).1.is_none(),
        }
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
        let sample = self.sample.take()?;
        builder.at(sample.position, |builder| self.write(sample, builder));
        self.stack.clear();
        None
    }

    fn write(&mut self, sample: Sample, builder: &mut Builder) -> Option<()> {
        let Sample { track, time, period, is_clock, own_frame, .. } = sample;
        if self.stack.is_empty() {
            let (symbol, file) = frame(&own_frame)
                .unwrap_or_else(|| Some(symbol(&own_frame)).filter(|own| own.1.is_some()).unwrap_or_default());
            let function = self.function(symbol, file, builder)?;
            self.stack.push(function);
        }
        self.stack.reverse();
        let (stack, period) = (builder.stack_of(&self.stack)?, Decimal::whole(period.into()));
        let measure = if is_clock { Measure::nanoseconds(1) } else { Measure::TICKS };
        // A gap of less than a period is the timer's jitter, and must not cut the calls. A longer one is time off the
        // CPU.
        let gap = time.filter(|_| is_clock).map(|time| time.plus(builder.end_of_samples(track).negated()));
        if let Some(gap) = gap.filter(|&gap| gap > period) {
            builder.append_sample(track, EMPTY, measure.of(gap))?;
        }
        builder.append_sample(track, stack, measure.of(period))
    }

    fn function(&mut self, symbol: &[u8], file: Option<&[u8]>, builder: &mut Builder) -> Option<FunctionId> {
        self.has_files |= file.is_some();
        let file = file.filter(|file| !matches!(*file, b"inlined" | b"[unknown]" | b"unknown"));
        builder.function_at(if symbol.is_empty() { b"[unknown]" } else { symbol }, file.unwrap_or_default(), None)
    }
}
