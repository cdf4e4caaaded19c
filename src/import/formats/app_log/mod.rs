//! Reads an application's log: lines with a time, an event word and a name, among other lines.

mod event_words;
mod infer;
mod known;
mod lines;
mod marks;
mod pattern;

pub use marks::LineMarks;

use super::log;
use crate::import::builder::Builder;
use crate::import::fields::context::{Fields, Style};
use crate::import::fields::role::Role;
use crate::import::fields::threads::Freedom;
use crate::import::fields::{Survey, conclude};
use crate::import::reader::{Certainty, Claim, Head, Reader, Refusal};
use crate::import::text::cursor::Cursor;
use crate::import::text::date::Order;
use crate::import::text::tidy::Tidy;
use crate::import::text::words;
use crate::model::bytes::among;
use crate::model::event::Place;
use crate::model::fault::Fault;
use crate::model::question::Choice;
use crate::model::recording::{Doubt, Reading};
use crate::model::wording::quote;
use event_words::EventWords;
use infer::{Logger, Sample, Trial};
use lines::Lines;
use pattern::Pattern;

/// How much of the lines with an event word patterns are tried on.
const SAMPLE_BYTES: usize = 24 << 10;
const LONGEST_SAMPLE_LINE: usize = 2000;

pub fn detect(head: &Head) -> Option<Claim> {
    let lines = head.lines().filter(|line| line.len() < LONGEST_SAMPLE_LINE).map(Tidy::literal);
    let (mut sample, mut bytes, mut log_events) = (Sample(Vec::new()), 0, 0);
    for line in lines.filter(|line| words::all(line).next().is_some() && line.iter().any(u8::is_ascii_digit)) {
        bytes += line.len();
        if bytes > SAMPLE_BYTES {
            break;
        } else if head.pattern().is_none() && log::has_event(&line) {
            log_events += 1;
        } else {
            sample.0.push(line);
        }
    }
    if let Some(text) = head.pattern() {
        return Some(match stated(text, &sample, head) {
            Ok(reader) => Certainty::Certain.claim(reader),
            Err(problem) => Certainty::Certain.claim(Refusal(Fault::NeedsPattern(problem))),
        });
    }

    let mut trials = sample.trials().into_iter();
    let best = trials.next()?;
    let (has_clock, ledger) = (best.lines.pattern.wants_clock, &best.lines.ledger);
    // A log may break off, or nest deeply, before its first end.
    let enters = has_clock && ledger.kept().any(|label| among(ledger.words.name(label.word), "enter entering"));
    let certainty = match 2 * best.pairs {
        0 if !enters || log_events > 0 => return None,
        events if events < log_events => return None,
        // A few lines among much other text may not be the events at all.
        _ if !head.is_whole && bytes <= SAMPLE_BYTES && best.pairs < 20 => Certainty::Guess,
        _ if has_clock => Certainty::Certain,
        events if events > log_events => Certainty::Likely,
        _ => return None,
    };
    let is_rival = |other: &Trial| other.has_sound_time() && !best.pace.has_unit;
    let rival = trials.find(is_rival).map(|rival| Layout::of(rival, &sample));
    Some(certainty.claim(AppLog { layout: Layout::of(best, &sample), rival }))
}

/// The stated pattern, or that with other text after it where the lines have some.
fn stated(text: &str, sample: &Sample, head: &Head) -> Result<AppLog, String> {
    let has_clock = |pattern: &Pattern| {
        head.lines().take(1000).any(|line| {
            line.len() < LONGEST_SAMPLE_LINE && pattern.find(Tidy::literal(line).trim_ascii(), &pattern.words).is_some()
        })
    };
    let mut trials = Vec::new();
    for text in [text.into(), format!("{text} {{...}}")] {
        let mut pattern = Pattern::parse(&text, true)?.check()?;
        pattern.wants_clock = has_clock(&pattern) || sample.trial(pattern.clone(), EventWords::default()).pairs > 0;
        let usual = [pattern.words.is_any().then(|| sample.words_like(b"enter")), Some(EventWords::default())];
        trials.extend(usual.into_iter().flatten().map(|words| sample.trial(pattern.clone(), words)));
    }
    let best = (0..trials.len()).rev().max_by_key(|&at| trials[at].pairs).unwrap_or_default();
    Ok(AppLog { layout: Layout { logger: None, ..Layout::of(trials.swap_remove(best), sample) }, rival: None })
}

/// One way to read the lines.
struct Layout {
    lines: Lines,
    style: Style,
    /// `None` where the user has stated the pattern.
    logger: Option<Logger>,
    /// A line's field that is taken for the time.
    time: Vec<u8>,
}

struct AppLog {
    layout: Layout,
    /// Where another field could be the time as well.
    rival: Option<Layout>,
}

impl Reader for AppLog {
    fn read(&mut self, text: &mut Cursor, builder: &mut Builder) {
        while !builder.has_stopped()
            && let Some((place, line)) = text.line()
        {
            builder.move_to(place);
            if !self.layout.lines.read(line, builder) && !line.trim_ascii().is_empty() {
                builder.skip("other line");
            }
            if let Some(rival) = &mut self.rival {
                rival.lines.read(line, builder);
            }
        }
        if text.is_last && !builder.has_stopped() {
            self.finish(builder);
        }
    }
}

impl AppLog {
    fn finish(&mut self, builder: &mut Builder) {
        let place = self.layout.lines.ledger.labels.first().map_or(Place::START, |label| label.first);
        let pattern = self.layout.finish(builder);
        builder.set_pattern(pattern.clone());
        if let Some(rival) = &mut self.rival {
            let (mut other, [time, other_time]) = (builder.sibling(), [quote(&self.layout.time), quote(&rival.time)]);
            let choice = Choice::pattern(format!("The time is {other_time}"), rival.finish(&mut other));
            let reading = Reading { choice, premise: format!("If it is {other_time}"), recording: other.finish() };
            let (text, in_use) = (
                format!("Is the time {time} or {other_time}?"),
                Choice::pattern(format!("The time is {time}"), pattern),
            );
            builder.doubt(Doubt { place, text, in_use, others: vec![reading] });
        }
    }
}

impl Layout {
    fn of(trial: Trial, sample: &Sample) -> Self {
        let lines = Lines::new(trial.lines.pattern.clone(), trial.usual_words());
        Self { logger: Some(sample.logger(&lines)), lines, style: trial.style, time: trial.time }
    }

    /// Returns the pattern that reads the same.
    fn finish(&mut self, builder: &mut Builder) -> String {
        self.lines.sift(self.logger.is_none());
        let (ledger, base) = (std::mem::take(&mut self.lines.ledger), &self.lines.pattern);
        let fields = Fields::of(&ledger, self.logger.as_ref().and_then(|logger| logger.thread.as_ref()));
        let has_thread = ledger.threads.get(b"").is_none();
        let freedom = match &self.logger {
            None => Freedom::None,
            Some(logger) if logger.explains_all || has_thread => Freedom::Little,
            Some(_) => Freedom::Full,
        };
        let pattern = |threads: &[usize], order: Option<Order>| {
            let text = if threads.is_empty() { base.text.clone() } else { fields.pattern(threads, &self.style) };
            order.map_or(text.clone(), |order| base.text_with(&text, Role::Time, order.word()))
        };
        let survey = Survey { candidates: &fields.candidates, freedom, stated_order: base.order, pattern: &pattern };
        conclude(ledger, survey, builder)
    }
}
