//! Turns faults into the diagnostics that people read.

use crate::model::diagnostic::{Code, Diagnostic, Remedy, Severity};
use crate::model::event::{FunctionId, NAMELESS, Place};
use crate::model::fault::{Edit, Fault, Finding, MOST_KEPT};
use crate::model::path::without_home;
use crate::model::program::ProgramError;
use crate::model::recording::Recording;
use crate::model::time::{Scale, Time, Unit};
use crate::model::trace::Legend;
use crate::model::wording::{count, grouped, quote, shorten};
use crate::simulate::doubts::{Difference, OpenQuestion};
use itertools::Itertools;

const ACCEPTED: &str =
    "Give events such as 0:start:0 and 0:end:6, an app's log, a table of calls, spans, or a profile.";

const CONCURRENT: &str = " They look concurrent, so one stack cannot hold them. Record each call's thread, or its own \
                          id and its parent's.";

pub struct Messages<'a> {
    pub recording: &'a Recording,
    pub legend: &'a Legend,
    pub repair: bool,
    /// What the textbook solution would print, where that is wrong.
    pub textbook: Option<Vec<Time>>,
    pub questions: Vec<OpenQuestion>,
}

impl Messages<'_> {
    /// Errors first, then warnings, then notes; each in the order of the input.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let faults = &self.recording.faults;
        let mut findings = faults.in_order(self.repair);
        // What else was noted by the time that reading stopped depends on where the chunks ended.
        findings.truncate(if faults.is_fatal() { 1 } else { usize::MAX });
        // After one error, errors of other kinds are mostly its echoes, and would mislead.
        let cause = findings.first().map(|first| first.fault.code());
        let is_echo = |code: Code| code.severity(self.repair) == Severity::Error && Some(code) != cause;

        let (mut diagnostics, mut told) = (Vec::new(), [0; Code::COUNT]);
        for finding in findings.into_iter().filter(|finding| !is_echo(finding.fault.code())) {
            let (code, diagnostic) = (finding.fault.code(), self.diagnostic(finding));
            let untold = faults.count(code).saturating_sub(told[code as usize]);
            told[code as usize] += 1;
            if told[code as usize] < MOST_KEPT || faults.count(code) == MOST_KEPT {
                diagnostics.push(diagnostic);
            } else if told[code as usize] == MOST_KEPT {
                let message = format!("From here on there are {} more like this.", grouped(&untold.to_string()));
                diagnostics.push(Diagnostic { message, count: Some(untold), ..diagnostic });
            }
        }
        if diagnostics.first().is_none_or(|first: &Diagnostic| first.severity != Severity::Error) {
            for (at, open) in self.questions.iter().enumerate() {
                diagnostics.insert(at, question(open));
            }
        }
        // Where there are no calls, the error has said what there is.
        diagnostics.extend(self.skipped().filter(|_| !faults.is_fatal() && faults.count(Code::EmptyInput) == 0));
        diagnostics
    }

    fn diagnostic(&self, Finding { fault, place, event }: &Finding) -> Diagnostic {
        let (advice, repaired) = advice(fault);
        let mut message = self.problem(fault, *place);
        let looks_concurrent = self.looks_concurrent(fault);
        match (self.repair, looks_concurrent) {
            (true, true) => message += &format!("{repaired}{CONCURRENT}"),
            (true, false) => message += repaired,
            (false, true) => message += CONCURRENT,
            (false, false) => message += advice,
        }
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        let severity = fault.code().severity(self.repair);
        let remedies: &[Remedy] = match fault {
            // A repair would cut one of them short, and its time would be lost.
            _ if severity != Severity::Error || looks_concurrent => &[],
            Fault::NeedsPattern(_) => &[Remedy::Pattern],
            Fault::NoCalls if self.recording.pattern.is_some() => &[Remedy::Pattern],
            Fault::Limit(_) | Fault::Unreadable(_) | Fault::Ambiguous(_) | Fault::NoFormat => &[],
            Fault::NoCalls | Fault::NotRun => &[],
            Fault::TickClaimedTwice { .. } => &[Remedy::InstantEnds, Remedy::Repair],
            _ => &[Remedy::Repair],
        };
        let asked = match fault {
            Fault::Ambiguous(question) => Some(question),
            Fault::NoFormat
            | Fault::MismatchedEnd { .. }
            | Fault::EndWithoutStart { .. }
            | Fault::Overlap { .. }
            | Fault::TimeGoesBackwards { .. } => {
                self.recording.hint.as_ref().inspect(|hint| message = format!("{message} {}", hint.text))
            }
            _ => None,
        };
        let choices = asked.map_or(Vec::new(), |asked| asked.choices.clone());
        let event = event.filter(|_| self.recording.is_trace_file);
        Diagnostic { event, remedies, choices, ..Diagnostic::new(severity, fault.code(), message, *place) }
    }

    /// Whether two calls overlap by more than rounding explains. With ids, that is a slip in an exercise.
    fn looks_concurrent(&self, fault: &Fault) -> bool {
        let Scale { unit, tick, .. } = self.legend.scale;
        let is_unexplained = !self.legend.has_ids && self.recording.hint.is_none();
        is_unexplained
            && match *fault {
                Fault::Overlap { by, .. } => by > tick.max(if unit == Unit::Ns { 1000 } else { 0 }),
                Fault::MismatchedEnd { inner, .. } => self.recording.faults.ends_later(inner),
                _ => false,
            }
    }

    fn skipped(&self) -> Option<Diagnostic> {
        let skipped = &self.recording.skipped;
        let first = skipped.iter().map(|skipped| skipped.first).min()?;
        let message = format!("Passed over {}, starting here.", self.passed_over());
        let count = skipped.iter().fold(0, |sum: u32, skipped| sum.saturating_add(skipped.count));
        Some(Diagnostic { count: Some(count), ..Diagnostic::new(Severity::Note, Code::Skipped, message, first) })
    }

    /// "3 other lines", "2 counter events and 1 async event".
    fn passed_over(&self) -> String {
        self.recording.skipped.iter().map(|skipped| count(skipped.count.into(), skipped.what)).join(" and ")
    }

    fn problem(&self, fault: &Fault, here: Place) -> String {
        let scale = &self.legend.scale;
        let at = |Place { line, column }| match line == here.line {
            true => format!("at column {column}"),
            false => format!("on line {line}"),
        };
        match *fault {
            Fault::Limit(limit) => limit.message().into(),
            Fault::Unreadable(ref text) | Fault::NeedsPattern(ref text) | Fault::BadEvent(ref text) => text.clone(),
            Fault::Ambiguous(ref question) => question.text.clone(),
            Fault::Encoding => "This has bytes that are not UTF-8, so its letters cannot be told.".into(),
            Fault::TruncatedJson => "The JSON is cut short here.".into(),
            Fault::TruncatedText => "What begins here is cut short.".into(),
            Fault::TruncatedGzip => "The compressed file is cut short or damaged here.".into(),
            Fault::IdOutOfRange { id, n } => {
                format!("Function {id} does not exist: n is {n}, and ids must be below n.")
            }
            Fault::TimeGoesBackwards { by, previous } => {
                format!("This event is {} earlier than the one before it, {}.", scale.phrase(by), at(previous))
            }
            Fault::MismatchedEnd { function, inner } => {
                let (who, inner, there) = (self.name(function), self.name(inner.function()), at(inner.place));
                format!("{who} ends here, but {inner}, which started {there}, is still running.")
            }
            Fault::EndWithoutStart { function } => {
                format!("{} ends here, but it has not started.", self.name(function))
            }
            Fault::CutStart { function } => {
                format!("{} ends here, but it started before the log does, so it was left out.", self.name(function))
            }
            Fault::CutEnd { function } => {
                format!(
                    "{} starts here, and the log is cut before it ends, so it counts up to the cut.",
                    self.name(function)
                )
            }
            Fault::Overfull { function } => format!("{} is shorter than its callees together.", self.name(function)),
            Fault::UnclosedCall { function } => format!("{} starts here and never ends.", self.name(function)),
            Fault::TickClaimedTwice { function, end } => {
                let (who, other, there) = (self.name(function), self.name(end.function()), at(end.place));
                let array = self.textbook.as_ref().map(|times| scale.array(times.iter().copied(), 100));
                format!(
                    "{who} starts on a tick that {other} has used up: its end, {there}, includes that tick. \
                     The textbook solution would count it twice{}.",
                    array.map_or(String::new(), |array| format!(" and print {array}"))
                )
            }
            Fault::Overlap { function, other, edit, by } => {
                let (who, other, there) = (self.name(function), self.name(other.function()), at(other.place));
                let repaired = match edit {
                    _ if !self.repair => String::new(),
                    Edit::EarlierEnd => format!(" Its last {} was cut off.", scale.phrase(by)),
                    Edit::LaterStart => format!(" It was started {} later.", scale.phrase(by)),
                };
                let hint = if by == scale.tick { " If they only touch, read the ends as instants." } else { "" };
                format!("{who} starts inside {other}, {there}, and ends after it.{repaired}{hint}")
            }
            Fault::DuplicateId { function, first, is_repeat } => {
                let what = if is_repeat { "is a copy of" } else { "has the same id as" };
                format!("{} {what} the span {}.", self.name(function), at(first))
            }
            Fault::ParentCycle { function } => format!("{} is its own ancestor.", self.name(function)),
            Fault::MissingParent { function } => {
                format!("The parent of {} is not in the input, so it counts as a root.", self.name(function))
            }
            Fault::UnfinishedCall { function } => format!("{} has no \"dur\", so it never ended.", self.name(function)),
            Fault::CpuTimeAsLength => {
                "This call has no \"dur\", only a \"tdur\", which leaves out any time that it waited.".into()
            }
            Fault::NoFormat | Fault::NoCalls => self.no_calls(),
            Fault::SeveralLogs { lists, read } => format!("The text holds {lists} logs, and number {read} was read."),
            Fault::NotRun => "The program has not run any line.".into(),
            Fault::RunStopped(ProgramError { ref message, line }) => {
                let place = line.map_or(String::new(), |line| format!(" in line {line}"));
                format!("The program stopped{place}. {}", shorten(message, 500))
            }
        }
    }

    fn no_calls(&self) -> String {
        let Recording { pattern, description, metric, is_trace_file, lists, faults, .. } = self.recording;
        let only = Some(self.passed_over()).filter(|held| !held.is_empty()).map(|held| format!(", only {held}"));
        let advice = match (pattern.as_deref(), description, metric) {
            (Some(pattern), ..) if !pattern.is_empty() => {
                format!("Check that lines fit {}, with event words such as start and end.", shorten(pattern, 200))
            }
            (_, Some(description), _) if *lists == 0 && faults.total() == 1 => return description.clone(),
            (.., Some(metric)) => {
                format!("Nothing has any {}. Choose another metric, or record for longer.", quote(metric.as_bytes()))
            }
            _ if *is_trace_file => "Record again while the program is at work.".into(),
            _ => ACCEPTED.into(),
        };
        format!("There are no calls here{}. {advice}", only.unwrap_or_default())
    }

    /// Names are quoted, so none is ever capitalized at the start of a sentence.
    fn name(&self, function: FunctionId) -> String {
        if function == NAMELESS {
            return "a call".into();
        }
        let name = &self.recording.functions[function as usize].frame.name;
        if self.legend.has_ids { format!("function {name}") } else { quote(without_home(name).as_bytes()) }
    }
}

/// The question, and how the figures would change.
fn question(OpenQuestion { place, question, premise, difference }: &OpenQuestion) -> Diagnostic {
    let difference = match difference {
        Difference::Faults => "the calls overlap".into(),
        Difference::Figure { function, is_total, in_use, other } => {
            let (name, [now, then]) =
                (shorten(&without_home(function), 60), [in_use, other].map(|(time, scale)| scale.phrase(*time)));
            format!("{name} {} for {then}, not {now}", if *is_total { "was on the stack" } else { "ran" })
        }
    };
    let message = format!("{} {premise}, {difference}.", question.text);
    Diagnostic {
        choices: question.choices.clone(),
        ..Diagnostic::new(Severity::Warning, Code::Ambiguous, message, *place)
    }
}

/// What to do about a fault, and what a repair did about it.
fn advice(fault: &Fault) -> (&'static str, &'static str) {
    match fault.code() {
        _ if matches!(fault, Fault::UnfinishedCall { .. }) => (" Give it one.", " It was ended with the trace."),
        _ if matches!(fault, Fault::CpuTimeAsLength) => (" Give it a \"dur\".", " That was taken for its length."),
        _ if matches!(fault, Fault::DuplicateId { is_repeat: true, .. }) => (" Remove it.", " It was left out."),
        _ if matches!(fault, Fault::Overfull { .. }) => (CONCURRENT, " They were cut to fit."),
        Code::Encoding => (" Save the file as UTF-8: in a spreadsheet, choose CSV UTF-8.", " They are shown as �."),
        Code::DuplicateId => (" Give each span its own id.", " Both were kept, and the first has the children."),
        Code::ParentCycle => (" Correct its parent's id.", " It was made a root."),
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
    }
}
