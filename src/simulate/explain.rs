//! Turns faults into the diagnostics that people read.

use super::legend::frame;
use crate::diagnostic::{Code, Detail, Diagnostic, Fault, Severity, TOLD};
use crate::event::{Event, NAMELESS, Place};
use crate::order::ranking;
use crate::recording::Recording;
use crate::text::{count, grouped, join, quote};
use crate::trace::Legend;

pub struct Explainer<'a> {
    pub recording: &'a Recording,
    pub legend: &'a Legend,
    pub repair: bool,
    /// What the textbook solution would print.
    pub textbook: Option<String>,
}

impl Explainer<'_> {
    /// Errors first, then warnings, then notes; each in the order of the input.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let faults = &self.recording.faults;
        // Whatever is only found at the input's end may be the echo of anything before it.
        let key = |at: usize| {
            let Fault { code, place, .. } = faults.kept[at];
            let stage = match code {
                Code::Limit | Code::UnknownFormat => 0,
                Code::UnclosedCall => 2,
                Code::EmptyInput => 3,
                _ => 1,
            };
            (code.severity(self.repair), stage, place, code)
        };
        let mut order = ranking(faults.kept.len(), &|a, b| key(a).cmp(&key(b)));
        // What else was noted by the time that reading stopped depends on where the chunks ended.
        order.truncate(if faults.is_fatal() { 1 } else { usize::MAX });
        let mut diagnostics: Vec<Diagnostic> = Vec::new();
        let mut told = [0; 16];
        for fault in order.into_iter().map(|at| &faults.kept[at as usize]) {
            let (severity, code) = (fault.code.severity(self.repair), fault.code.name());
            // After one error, errors of other kinds are mostly its echoes, and would mislead.
            if severity == Severity::Error && diagnostics.first().is_some_and(|first| first.code != code) {
                continue;
            }
            let (told, all) = (&mut told[fault.code as usize], faults.count(fault.code));
            *told += 1;
            let (message, count) = match *told {
                TOLD if all > TOLD => {
                    let rest = all - TOLD + 1;
                    (format!("From here on there are {} more like this.", grouped(&rest.to_string())), Some(rest))
                }
                ..=TOLD => (self.message(fault), None),
                _ => continue,
            };
            let Place { line, column } = fault.place;
            let event = fault.index.filter(|_| self.recording.format.is_trace());
            diagnostics.push(Diagnostic { severity, code, message, line, column, event, count });
        }
        diagnostics.extend(self.skipped().filter(|_| !faults.is_fatal()));
        diagnostics
    }

    fn skipped(&self) -> Option<Diagnostic> {
        let skipped = &self.recording.skipped;
        let Place { line, column } = skipped.iter().map(|&(.., place)| place).min()?;
        Some(Diagnostic {
            severity: Severity::Note,
            code: Code::Skipped.name(),
            message: format!("Passed over {}, starting here.", passed_over(self.recording)),
            line,
            column,
            event: None,
            count: Some(skipped.iter().fold(0, |sum: u32, &(_, count, _)| sum.saturating_add(count))),
        })
    }

    fn message(&self, fault: &Fault) -> String {
        let mut problem = match &fault.detail {
            Detail::Text(text) => text.clone(),
            Detail::Clash(event, other) => self.clash(fault.code, event, other),
        };
        let (advice, repaired) = match fault.code {
            Code::MismatchedEnd => (" End the inner call first.", " The calls above it were ended here too."),
            Code::EndWithoutStart => (" Add its start above, or remove this end.", " This end was left out."),
            Code::UnclosedCall => (" Add its end below.", " It was ended with its track."),
            Code::TimeGoesBackwards => {
                (" Put the events in time order, or correct the time.", " The events were sorted by time.")
            }
            Code::TickClaimedTwice => (
                " Start it one tick later, or read the ends as instants.",
                " It was started one tick later. If the times are points on a clock, read the ends as instants.",
            ),
            Code::Overlap => (" Correct the times, or put the two calls on different threads.", ""),
            Code::BadEvent => ("", " It was left out."),
            Code::IdOutOfRange => (" Raise n, or correct the id.", " n was raised to fit."),
            Code::Truncated => (" Copy or save it again, whole.", " What came before the cut was kept."),
            _ => ("", ""),
        };
        if let Some(first) = problem.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        problem + if self.repair { repaired } else { advice }
    }

    fn clash(&self, code: Code, event: &Event, other: &Event) -> String {
        let scale = &self.legend.scale;
        let (who, whom) = (self.name(event), self.name(other));
        let there = match other.place {
            Place { line, column } if line == event.place.line => format!("at column {column}"),
            Place { line, .. } => format!("on line {line}"),
        };
        match code {
            Code::MismatchedEnd => format!("{who} ends here, but {whom}, which started {there}, is still running."),
            Code::EndWithoutStart => format!("{who} ends here, but it has not started."),
            Code::UnclosedCall => format!("{who} starts here and never ends."),
            Code::TimeGoesBackwards => {
                format!(
                    "This event is {} earlier than the one before it, {there}.",
                    scale.phrase(other.time - event.time)
                )
            }
            Code::TickClaimedTwice => format!(
                "{who} starts on a tick that {whom} has used up: its end, {there}, includes that tick. \
                 The textbook solution would count it twice{}.",
                self.textbook.as_ref().map_or(String::new(), |array| format!(" and print {array}"))
            ),
            _ => {
                let size = scale.phrase(other.time);
                let repaired = match event.is_end() {
                    _ if !self.repair => String::new(),
                    true => format!(" Its last {size} was cut off."),
                    false => format!(" It was started {size} later."),
                };
                let hint =
                    if other.time == scale.tick { " If they only touch, read the ends as instants." } else { "" };
                format!("{who} starts inside {whom}, {there}, and ends after it.{repaired}{hint}")
            }
        }
    }

    /// Names are quoted, so none is ever capitalized at the start of a sentence.
    fn name(&self, event: &Event) -> String {
        if event.function() == NAMELESS {
            return "a call".into();
        }
        let name = frame(self.recording, event.function()).name;
        if self.legend.has_ids { format!("function {name}") } else { quote(name.as_bytes()) }
    }
}

/// "3 other lines", "2 counter events and 1 async event".
pub fn passed_over(recording: &Recording) -> String {
    join(&mut recording.skipped.iter().map(|&(what, number, _)| count(number.into(), what)), " and ")
}
