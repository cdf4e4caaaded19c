//! The recording of a program, as `record.py` writes it: a header, and then a JSON value a line. A bare number is a
//! line of the source that was run, and takes one tick. docs/storage.md describes the rest.

use crate::import::builder::Builder;
use crate::import::json::Value;
use crate::import::reader::{Certainty, Claim, Head, Reader};
use crate::import::text::cursor::Cursor;
use crate::model::bytes::{find, run};
use crate::model::decimal::{Decimal, Measure, integer};
use crate::model::event::{FunctionId, Kind};
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::frame::Frame;
use crate::model::program::{Entry, Exit, Moment, Passage, Program, ProgramError};
use crate::model::time::Time;
use crate::model::variables::{Change, Content, Edge, MOST_SLOTS, Slot};
use crate::model::wording::quote;

const VERSION: u32 = 2;

struct Call {
    name: String,
    /// Where the function is defined.
    line: Option<u32>,
    entry: Entry,
}

/// `None` for `null`.
pub fn program_error(value: Value) -> Option<ProgramError> {
    let [message, line] = value.each(["message", "line"]);
    Some(ProgramError { message: message.optional()?, line: line.small() })
}

pub fn detect(head: &Head) -> Option<Claim> {
    let start = &head.text[head.text.iter().take(1000).position(|&byte| byte == b'{')?..];
    let is_ours = find(&start[..run(start, |&byte| byte != b'\n')], br#""exclusive-time-recording":"#).is_some();
    is_ours.then(|| Certainty::Certain.claim(Format::Program, ProgramReader::default()))
}

#[derive(Default, PartialEq)]
enum Stage {
    #[default]
    Header,
    /// A header alone is a program that has not been run.
    NotRun,
    Running,
    Ended,
}

#[derive(Default)]
struct ProgramReader {
    stage: Stage,
    program: Program,
    now: Time,
    /// The calls that have started, each with the last line that it has run.
    stack: Vec<(FunctionId, u32)>,
    /// The calls above those, which have yet to run a line. One that never does has no tick to be drawn on.
    pending: Vec<Call>,
    /// Whether the header has the input. Otherwise it is what the program reads.
    has_input: bool,
}

impl Reader for ProgramReader {
    fn read(&mut self, text: &mut Cursor, builder: &mut Builder) {
        while !builder.has_stopped()
            && let Some((place, line)) = text.line()
        {
            builder.move_to(place);
            let is_cut = !text.since(0).ends_with(b"\n") && self.stage == Stage::Running;
            match self.take(line.trim_ascii(), builder) {
                Err(why) if !is_cut => builder.fault(Fault::Unreadable(why)),
                _ => {}
            }
        }
        if text.is_last && !builder.has_stopped() {
            if self.stage == Stage::Running {
                builder.fault(Fault::TruncatedJson);
                self.end(None, builder);
            }
            builder.set_program(std::mem::take(&mut self.program));
        }
    }
}

impl ProgramReader {
    fn take(&mut self, line: &[u8], builder: &mut Builder) -> Result<(), String> {
        let damaged = || {
            format!(
                "{} does not belong here in a recording. Record the program again, and leave the file as it is.",
                quote(line)
            )
        };
        if line.is_empty() || line.starts_with(b"```") {
            return Ok(());
        }
        if self.stage == Stage::Header {
            let [version, source, input] =
                Value::object(line).ok_or_else(damaged)?.each(["exclusive-time-recording", "source", "input"]);
            let version = version.small().ok_or_else(damaged)?;
            (self.program.source, self.stage) = (source.string(), Stage::NotRun);
            (self.program.input, self.has_input) = (input.string(), !input.raw.is_empty());
            let newer = || "This recording was made by a newer version. Open it where it was made.".into();
            return if version > VERSION { Err(newer()) } else { Ok(()) };
        }
        if std::mem::replace(&mut self.stage, Stage::Running) == Stage::Ended {
            self.stage = Stage::Ended;
            return Err(damaged());
        }
        let taken = match integer(line) {
            Some(number) => number.try_into().ok().and_then(|number| self.run_line(number, builder)),
            None if line.starts_with(b"[") && line.ends_with(b"]") => self.change(Value::of(line)),
            None => Value::object(line).and_then(|record| self.apply(record, builder)),
        };
        taken.ok_or_else(damaged)
    }

    fn apply(&mut self, record: Value, builder: &mut Builder) -> Option<()> {
        let (kind, value) = record.members().next()?;
        match &*kind {
            b"call" | b"resume" => {
                let [name, line, args, from, frame] = value.each(["name", "line", "args", "from", "frame"]);
                let (caller_line, is_resumed) = (from.small().unwrap_or(0), *kind == *b"resume");
                let entry = Entry { arguments: args.optional(), caller_line, is_resumed, frame: frame.small() };
                entry.frame.inspect(|&frame| self.program.variables.add_frame(frame));
                self.pending.push(Call { name: name.optional()?, line: line.small(), entry });
            }
            b"return" => self.leave(Exit::Returned(value.optional()), builder)?,
            b"yield" => self.leave(Exit::Yielded(value.optional()?), builder)?,
            b"raise" => self.leave(Exit::Raised(value.optional()?), builder)?,
            b"print" | b"read" => {
                let text = value.optional()?;
                if *kind == *b"read" && !self.has_input {
                    self.program.input += &text;
                }
                self.program.output += &text;
                self.program.moments.last_mut()?.output = self.program.output.len();
            }
            b"end" => self.end(program_error(value), builder)?,
            _ => return None,
        }
        Some(())
    }

    /// `[owner, position, slot, …]`
    fn change(&mut self, record: Value) -> Option<()> {
        let mut items = record.items();
        let (owner, first, steps) = (items.next()?.small()?, items.next()?.small()?, self.program.moments.len() as u32);
        let edge = match self.pending.is_empty() {
            true => Edge { step: steps.checked_sub(1)?, is_after: true },
            false => Edge { step: steps, is_after: false },
        };
        for (position, item) in (first.min(MOST_SLOTS)..).zip(items) {
            let mut pair = item.items().take(if item.is_string { 0 } else { 2 });
            let (label, value) = pair.next().zip(pair.next()).unwrap_or((Value::default(), item));
            let content =
                if value.is_string { Some(Content::Text(value.string())) } else { value.small().map(Content::Object) };
            let slot = content.map(|content| Slot { label: label.string(), content });
            self.program.variables.add(owner, (position < MOST_SLOTS).then_some(Change { edge, position, slot })?);
        }
        Some(())
    }

    fn run_line(&mut self, line: u32, builder: &mut Builder) -> Option<()> {
        for Call { name, line, entry } in std::mem::take(&mut self.pending) {
            // The top level has no arguments, which tells it from a function of its name in line 1.
            let key = format!("{} {} {name}", line.unwrap_or(0), entry.arguments.is_some());
            let line = line.filter(|_| !self.stack.is_empty() || entry.frame.is_none());
            let function = builder.keyed_function(key.as_bytes(), || Frame { name, line, ..Frame::default() })?;
            self.stack.push((function, 0));
            self.pass(function, Passage::Entry(entry), builder)?;
        }
        self.stack.last_mut()?.1 = line;
        self.now += 1;
        self.add_moment(line, true);
        Some(())
    }

    fn leave(&mut self, exit: Exit, builder: &mut Builder) -> Option<()> {
        if self.pending.pop().is_none() {
            let (function, line) = self.stack.pop()?;
            self.pass(function, Passage::Exit(exit), builder)?;
            self.add_moment(line, false);
        }
        Some(())
    }

    fn end(&mut self, error: Option<ProgramError>, builder: &mut Builder) -> Option<()> {
        while let Some((function, _)) = self.stack.pop() {
            self.pass(function, Passage::Exit(Exit::Never), builder)?;
        }
        if let Some(error) = &error {
            builder.fault(Fault::RunStopped(error.clone()));
        }
        (self.program.error, self.stage) = (error, Stage::Ended);
        Some(())
    }

    fn pass(&mut self, function: FunctionId, passage: Passage, builder: &mut Builder) -> Option<()> {
        let kind = if matches!(passage, Passage::Entry(_)) { Kind::Start } else { Kind::End };
        self.program.passages.push(passage);
        let track = builder.track(b"")?;
        builder.event(track, kind, function, Measure::TICKS.of(Decimal::whole(self.now.into())))
    }

    fn add_moment(&mut self, line: u32, is_line: bool) {
        let Program { passages, moments, output, .. } = &mut self.program;
        moments.push(Moment { time: self.now, events: passages.len() as u32, line, output: output.len(), is_line });
    }
}
