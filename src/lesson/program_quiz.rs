//! The quiz about a program. Each step suits one kind of question, and the quiz takes the first few of each kind.

use super::literal::canonical;
use super::program::Run;
use super::quiz::{Question, Verdict, check_number};
use crate::model::program::{Exit, Moment};
use crate::model::sort::sort_by;
use crate::model::time::Time;
use crate::query::calls::exclusive;

/// Nobody wants to follow a longer call in their head, nor to type a longer value.
const LONGEST_CALL: Time = 60;
const LONGEST_VALUE: usize = 40;
const MOST_DIGITS: usize = 6;
/// Questions are looked for this far into a run, and those about variables, which cost more to find, this far.
const MOST_STEPS: u32 = 2000;
const MOST_STEPS_OF_VARIABLES: u32 = 200;

pub enum Topic {
    /// The step of the next line.
    WhoIsNext(u32),
    OwnTicks,
    Result(String),
    Variable {
        name: String,
        value: String,
    },
}

impl Run<'_> {
    pub fn topic(self, index: u32) -> Topic {
        let call = self.subject(index);
        let next = (index + 1..self.program.moments.len() as u32).find(|&next| self.moment(next).is_line);
        if !self.moment(index).is_line {
            return Topic::OwnTicks;
        }
        let is_first_line = index > 0 && call >= self.moment(index - 1).events;
        // A recording with no variables keeps the quiz that it always had.
        if let Exit::Returned(Some(result)) = self.program.exit(self.trace.events.end_of(call))
            && self.program.entry(call).frame.is_some()
            && is_first_line
            && self.trace.length(call) <= LONGEST_CALL
            && is_askable(result)
        {
            return Topic::Result(result.clone());
        }
        if index < MOST_STEPS_OF_VARIABLES
            && let Some(variable) = self.changed_variable(index)
        {
            let (name, value) = (variable.label.clone(), variable.to_string());
            // `total = 0` would be its own answer.
            let is_given = self.text(self.moment(index).line).split_once('=').and_then(|line| canonical(line.1));
            let stays = next.is_none_or(|next| self.subject(next) <= call);
            if is_askable(&value) && is_given != canonical(&value) && stays {
                return Topic::Variable { name, value };
            }
        }
        next.map_or(Topic::OwnTicks, Topic::WhoIsNext)
    }

    /// The steps, from 1, at which the quiz asks.
    pub fn quiz_steps(self) -> Vec<u32> {
        let (trace, mut steps, mut asked_lines) = (self.trace, Vec::new(), Vec::new());
        // How many are still wanted: who is next where that is another call, and where it is the same; own ticks of a
        // call that does not wait, and of one that does; results; variables.
        let mut wanted = if self.program.entry(0).frame.is_some() { [2, 0, 1, 1, 2, 3] } else { [5, 1, 1, 2, 0, 0] };
        for index in 0..MOST_STEPS.min(self.program.moments.len() as u32) {
            let (call, Moment { line, is_line, .. }) = (self.subject(index), self.moment(index));
            let is_inner = trace.top_before(call).is_some();
            let kind = match self.topic(index) {
                Topic::WhoIsNext(next) => match self.subject(next) {
                    next if next == call => is_inner.then_some(1),
                    // Between two calls in one line the caller does go on, though it runs no line. That is a trick.
                    next => (next < call || trace.top_before(next) == Some(call)).then_some(0),
                },
                Topic::OwnTicks => (is_inner && !is_line && trace.length(call) <= LONGEST_CALL)
                    .then(|| 2 + usize::from(trace.callees(call).next().is_some())),
                Topic::Result(_) => Some(4),
                Topic::Variable { .. } => (!asked_lines.contains(&line)).then(|| asked_lines.push(line)).map(|()| 5),
            };
            if let Some(kind) = kind.filter(|&kind| wanted[kind] > 0) {
                wanted[kind] -= 1;
                steps.push(index + 1);
            }
        }
        steps
    }

    pub fn question(self, index: u32, topic: &Topic) -> Question {
        let (call, line) = (self.subject(index), self.moment(index).line);
        let about_call = |rest: String| [String::new(), self.name(call), rest];
        let (mut choices, mut explanation) = (Vec::new(), self.sentence(index));
        let words = match topic {
            Topic::OwnTicks => about_call(" ends here. How many of its ticks were its own?".into()),
            Topic::Result(_) => {
                explanation = self.leaving(call);
                about_call(" starts here. What will this call return?".into())
            }
            Topic::Variable { name, .. } => {
                [format!("Line {line} has just run. What is "), name.clone(), " now?".into()]
            }
            &Topic::WhoIsNext(next) => {
                let events = &self.trace.events;
                let later = (self.moment(next).events..events.len()).find(|&at| !events.is_end(at));
                let likely = self.trace.stack(Some(call)).take(3).chain([self.subject(next)]).chain(later);
                choices.extend(likely.map(|call| self.name(call)));
                sort_by(&mut choices, String::cmp);
                choices.dedup();
                explanation = match next - index {
                    1 => self.sentence(next),
                    _ => format!("That was the last line of {}. {}", self.name(call), self.sentence(next)),
                };
                about_call(format!(" is in line {line}. Who runs the next line?"))
            }
        };
        Question { words, choices, explanation, is_value: matches!(topic, Topic::Result(_) | Topic::Variable { .. }) }
    }

    pub fn check(self, index: u32, answer: &str) -> Verdict {
        let call = self.subject(index);
        let (is_right, right) = match self.topic(index) {
            Topic::WhoIsNext(next) => {
                let right = self.name(self.subject(next));
                (answer == right, right)
            }
            Topic::Result(value) | Topic::Variable { value, .. } => match canonical(answer) {
                None => return Verdict::unread("Write it as Python would, such as 7, 'abc', True or [8, 9].".into()),
                given => (given == canonical(&value), value),
            },
            Topic::OwnTicks => {
                let hint = |given| match given == self.trace.length(call) {
                    true => " While it waits for another call, the ticks are that call's.",
                    false => " Count the lines that this call ran itself.",
                };
                return check_number(self.trace, answer, exclusive(self.trace, call), hint);
            }
        };
        if is_right { Verdict::right() } else { Verdict::wrong(format!("Not quite: it is {right}.")) }
    }
}

/// Not one that is cut, nor one with more digits than anyone works out in their head.
fn is_askable(value: &str) -> bool {
    let has_long_number = value.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > MOST_DIGITS);
    value.len() <= LONGEST_VALUE && !value.contains('…') && !has_long_number && canonical(value).is_some()
}
