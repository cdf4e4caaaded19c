//! A program's steps in a beginner's words. A step is known by its index, from 0.

use crate::model::event::CallId;
use crate::model::program::{Exit, Moment, Program};
use crate::model::time::Time;
use crate::model::trace::Trace;
use crate::model::variables::Edge;
use crate::model::wording::{count, grouped, quote};
use crate::present::program::{invocation, value};
use crate::present::variables::{Shown, shown};
use crate::query::calls::exclusive;

/// How many calls of a stack a step shows.
pub const STACK: usize = 12;
/// A longer value is only in the stack, and not in the sentence too.
const LONGEST_TOLD: usize = 40;
/// The exception that is no failure.
const EXIT: &str = "SystemExit";

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub trace: &'a Trace,
    pub program: &'a Program,
}

impl<'a> Run<'a> {
    pub fn of(trace: &'a Trace) -> Option<Self> {
        Some(Self { trace, program: trace.program.as_ref()? })
    }

    pub fn moment(self, index: u32) -> Moment {
        self.program.moments[index as usize]
    }

    /// The call that runs the step's line, or that the step leaves.
    pub fn subject(self, index: u32) -> CallId {
        let Moment { events, is_line, .. } = self.moment(index);
        self.trace.top_before(events - u32::from(!is_line)).expect("a line is only run inside a call")
    }

    pub fn name(self, call: CallId) -> String {
        invocation(self.trace, self.program, call)
    }

    /// "returned 2"
    pub fn outcome(self, call: CallId) -> String {
        match self.program.exit(self.trace.events.end_of(call)) {
            Exit::Returned(Some(result)) => format!("returned {}", value(result)),
            Exit::Yielded(_) => "paused".into(),
            Exit::Raised(error) if error == EXIT => "ended".into(),
            Exit::Raised(_) => "failed".into(),
            Exit::Returned(None) | Exit::Never => "done".into(),
        }
    }

    /// The variables of the calls on the stack, from its top. The top level keeps its own when it is done.
    pub fn variables(self, edge: Edge) -> Vec<Vec<Shown>> {
        let top = self.trace.top_before(self.moment(edge.step).events).unwrap_or(0);
        let frames = Vec::from_iter(self.trace.stack(Some(top)).take(STACK).map(|call| self.program.entry(call).frame));
        shown(&self.program.variables, &frames, edge)
    }

    /// One that the step has given another value, or else the nearest to what it has changed in place.
    pub fn changed_variable(self, index: u32) -> Option<Shown> {
        let all = self.variables(Edge { step: index, is_after: true }).into_iter().flatten();
        all.filter(|variable| variable.change_depth().is_some()).min_by_key(Shown::change_depth)
    }

    pub fn text(self, line: u32) -> &'a str {
        self.program.source.lines().nth((line as usize).wrapping_sub(1)).unwrap_or_default().trim()
    }

    pub fn sentence(self, index: u32) -> String {
        let (now, before) = (self.moment(index), index.checked_sub(1).map(|before| self.moment(before)));
        let mut sentence = match now.is_line {
            true => self.running(self.subject(index), now, before.map_or(0, |before| before.events)),
            false => self.leaving(self.subject(index)),
        };
        if let Some(variable) = self.changed_variable(index) {
            let (name, value) = (&variable.label, variable.to_string());
            sentence += &if value.chars().count() > LONGEST_TOLD {
                format!(" That changes {name}")
            } else {
                format!(" Now {name} is {value}")
            };
            let is_shared = !variable.is_assigned && variable.mark.is_some();
            sentence += if is_shared { ", for all who hold that object." } else { "." };
        }
        let printed = self.program.output[before.map_or(0, |before| before.output)..now.output].trim();
        if !printed.is_empty() {
            sentence += &format!(" It prints {}.", quote(printed.replace('\n', " ").as_bytes()));
        }
        let is_last = index as usize + 1 == self.program.moments.len();
        if is_last && self.trace.top_before(now.events).is_some() && self.program.error.is_some() {
            sentence += " Here the run was stopped.";
        }
        sentence
    }

    /// `played` is how many events had happened before this line.
    fn running(self, call: CallId, Moment { line, time, .. }: Moment, played: u32) -> String {
        let (trace, who) = (self.trace, self.name(call));
        if call < played {
            let callees = trace.callees(call).take_while(|&callee| callee < played);
            let own = time - trace.events.time(call) - callees.map(|callee| trace.length(callee)).sum::<Time>();
            return format!("{who} runs line {line}{}. That makes {} of its own.", self.aside(line), ticks(own));
        }
        match trace.top_before(call).map(|caller| self.name(caller)) {
            None => format!(
                "The program starts with line {line}{}. Each line that is run takes one tick.",
                self.aside(line)
            ),
            Some(caller) if self.program.entry(call).is_resumed => {
                format!("{caller} asks {who} for more, and waits for it. {who} goes on with line {line}.")
            }
            Some(caller) if self.program.entry(call).arguments.is_none() => {
                format!("{caller} builds {who}, and waits for that. It starts with line {line}.")
            }
            Some(caller) => format!("{caller} calls {who}, and waits for it. {who} runs line {line}."),
        }
    }

    /// For the lines whose tick would puzzle a beginner.
    fn aside(self, line: u32) -> &'static str {
        match self.text(line) {
            text if text.starts_with("def ") && text.ends_with(':') => ", which only defines a function",
            text if text.starts_with('@') => ", which is run once to find the decorator, and once to apply it",
            _ => "",
        }
    }

    pub fn leaving(self, call: CallId) -> String {
        let (trace, exit) = (self.trace, self.program.exit(self.trace.events.end_of(call)));
        let does = match exit {
            Exit::Returned(Some(result)) => format!("returns {}", value(result)),
            Exit::Yielded(result) => format!("hands over {} and pauses", value(result)),
            Exit::Raised(error) if error == EXIT => "is ended by exit()".into(),
            Exit::Raised(error) => format!("fails with {}", value(error)),
            Exit::Returned(None) | Exit::Never => "is done".into(),
        };
        let share = match exclusive(trace, call) {
            own if own == trace.length(call) => " of its own".into(),
            own => format!(", {} of them its own", grouped(&own.to_string())),
        };
        let (after, line) =
            (format!("after {}{share}", ticks(trace.length(call))), self.program.entry(call).caller_line);
        let next = match trace.top_before(call).map(|caller| self.name(caller)) {
            None => return format!("The program {does} {after}."),
            Some(caller) if matches!(exit, Exit::Raised(_)) => {
                format!("The exception goes up to {caller}, in line {line}")
            }
            Some(caller) => format!("{caller} goes on in line {line}"),
        };
        format!("{} {does} {after}. {next}.", self.name(call))
    }
}

fn ticks(number: Time) -> String {
    count(number as u64, "tick")
}
