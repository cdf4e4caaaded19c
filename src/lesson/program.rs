//! A program's steps in a beginner's words, and the quiz about them. A step is known by its index, from 0.

use super::quiz::{Question, Verdict, check_number};
use crate::model::event::CallId;
use crate::model::program::{Exit, Moment, Program};
use crate::model::sort::sort_by;
use crate::model::sort::sort_by_key;
use crate::model::time::Time;
use crate::model::trace::Trace;
use crate::model::wording::{count, quote};
use crate::present::program::{invocation, value};
use crate::query::calls::exclusive;
use itertools::Itertools;

/// Nobody wants to count the ticks of a longer call.
const LONGEST_ASKED: Time = 60;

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
            Exit::Raised(_) => "failed".into(),
            Exit::Returned(None) | Exit::Never => "done".into(),
        }
    }

    pub fn sentence(self, index: u32) -> String {
        let (now, before) = (self.moment(index), index.checked_sub(1).map(|before| self.moment(before)));
        let mut sentence = match now.is_line {
            true => self.running(self.subject(index), now, before.map_or(0, |before| before.events)),
            false => self.leaving(self.subject(index)),
        };
        let printed = self.program.output[before.map_or(0, |before| before.output)..now.output].trim();
        if !printed.is_empty() {
            sentence += &format!(" It prints {}.", quote(printed.replace('\n', " ").as_bytes()));
        }
        let is_last = index as usize + 1 == self.program.moments.len();
        if is_last && now.line > 0 && self.program.error.is_some() {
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
        match self.program.source.lines().nth((line as usize).wrapping_sub(1)).map(str::trim) {
            Some(text) if text.starts_with("def ") && text.ends_with(':') => ", which only defines a function",
            Some(text) if text.starts_with('@') => ", which is run once to find the decorator, and once to apply it",
            _ => "",
        }
    }

    fn leaving(self, call: CallId) -> String {
        let (trace, exit) = (self.trace, self.program.exit(self.trace.events.end_of(call)));
        let does = match exit {
            Exit::Returned(Some(result)) => format!("returns {}", value(result)),
            Exit::Yielded(result) => format!("hands over {} and pauses", value(result)),
            Exit::Raised(error) => format!("fails with {}", value(error)),
            Exit::Returned(None) | Exit::Never => "is done".into(),
        };
        let share = match exclusive(trace, call) {
            own if own == trace.length(call) => " of its own".into(),
            own => format!(", {} of them its own", trace.legend.scale.brief(own)),
        };
        let (after, line) =
            (format!("after {}{share}", ticks(trace.length(call))), self.program.entry(call).caller_line);
        let next = match trace.top_before(call).map(|caller| self.name(caller)) {
            None => return format!("The program {does} {after}."),
            Some(caller) if matches!(exit, Exit::Raised(_)) => format!("The error goes up to {caller}, in line {line}"),
            Some(caller) => format!("{caller} goes on in line {line}"),
        };
        format!("{} {does} {after}. {next}.", self.name(call))
    }

    /// The steps, from 1, at which the quiz asks: the first few of each kind.
    pub fn quiz_steps(self) -> Vec<u32> {
        let steps = |is_line| {
            (0..self.program.moments.len() as u32).filter(move |&index| self.moment(index).is_line == is_line)
        };
        let is_inner = |index: &u32| self.trace.top_before(self.subject(*index)).is_some();
        let moves_on = |index| Some(self.subject(self.next_line(index)?) != self.subject(index));
        let is_short = |index: &u32| self.trace.length(self.subject(*index)) <= LONGEST_ASKED;
        let waits = |index: &u32| self.trace.callees(self.subject(*index)).next().is_some();
        // Between two calls in one line the caller does go on, though it runs no line. That would be a trick question.
        let is_fair = |&index: &u32| {
            let [now, next] = [Some(index), self.next_line(index)].map(|index| index.map(|index| self.subject(index)));
            next.is_some_and(|next| Some(next) <= now || self.trace.top_before(next) == now)
        };
        let switches = steps(true).filter(|&index| moves_on(index) == Some(true)).filter(is_fair).take(5);
        let stays = steps(true).filter(is_inner).filter(|&index| moves_on(index) == Some(false)).take(1);
        let exits = || steps(false).filter(is_inner).filter(is_short);
        let own = exits().filter(|index| !waits(index)).take(1).chain(exits().filter(waits).take(2));
        let mut steps = switches.chain(stays).chain(own).map(|index| index + 1).collect_vec();
        sort_by_key(&mut steps, |&step| step);
        steps
    }

    fn next_line(self, index: u32) -> Option<u32> {
        (index + 1..self.program.moments.len() as u32).find(|&next| self.moment(next).is_line)
    }

    pub fn question(self, index: u32) -> Question {
        let (call, Moment { line, is_line, .. }) = (self.subject(index), self.moment(index));
        let Some(next) = self.next_line(index).filter(|_| is_line) else {
            let words = [String::new(), self.name(call), " ends here. How many of its ticks were its own?".into()];
            return Question { words, choices: Vec::new(), explanation: self.sentence(index) };
        };
        let later = (self.moment(next).events..self.trace.events.len()).find(|&at| !self.trace.events.is_end(at));
        let likely = self.trace.stack(Some(call)).take(3).chain([self.subject(next)]).chain(later);
        let mut names = Vec::from_iter(likely.map(|call| self.name(call)));
        sort_by(&mut names, String::cmp);
        names.dedup();
        Question {
            words: [String::new(), self.name(call), format!(" is in line {line}. Who runs the next line?")],
            choices: names,
            explanation: match next - index {
                1 => self.sentence(next),
                _ => format!("That was the last line of {}. {}", self.name(call), self.sentence(next)),
            },
        }
    }

    pub fn check(self, index: u32, answer: &str) -> Verdict {
        if let Some(next) = self.next_line(index).filter(|_| self.moment(index).is_line) {
            let right = self.name(self.subject(next));
            return if answer == right {
                Verdict::right()
            } else {
                Verdict::wrong(format!("Not quite: it is {right}."))
            };
        }
        let call = self.subject(index);
        check_number(self.trace, answer, exclusive(self.trace, call), |given| match given == self.trace.length(call) {
            true => " While it waits for another call, the ticks are that call's.",
            false => " Count the lines that this call ran itself.",
        })
    }
}

fn ticks(number: Time) -> String {
    count(number as u64, "tick")
}
