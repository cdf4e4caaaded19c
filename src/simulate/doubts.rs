//! Simulates the other readings of an input, to learn whether they would change any figure.

use super::{Simulation, simulate};
use crate::model::event::Place;
use crate::model::options::Options;
use crate::model::question::{Choice, Question};
use crate::model::recording::{Doubt, Recording};
use crate::model::time::{Ends, Scale, Time};
use crate::model::trace::Trace;
use rustc_hash::FxHashMap;

/// A doubt that matters.
pub struct OpenQuestion {
    pub place: Place,
    pub question: Question,
    /// The words that lead up to the other reading's figures: "If so".
    pub premise: String,
    pub difference: Difference,
}

pub enum Difference {
    /// The figure that changes most.
    Figure { function: String, is_total: bool, in_use: (Time, Scale), other: (Time, Scale) },
    /// The calls would not nest.
    Faults,
}

/// The doubts whose readings are as sound as the one in use, and differ from it.
pub fn weigh(doubts: Vec<Doubt>, in_use: (&Recording, &Trace), options: &Options) -> Vec<OpenQuestion> {
    let totals_alone = Options { timeline: false, ..options.clone() };
    let mut questions = Vec::new();
    for Doubt { place, text, in_use: choice, others } in doubts {
        let (mut choices, mut first) = (vec![choice], None);
        for mut other in others {
            let trace = simulate(&mut other.recording, None, &totals_alone).trace;
            if other.recording.faults.total() <= in_use.0.faults.total()
                && let Some(difference) = largest_difference(in_use.1, &trace)
            {
                choices.push(other.choice);
                first.get_or_insert((other.premise, difference));
            }
        }
        if let Some((premise, difference)) = first {
            questions.push(OpenQuestion { place, question: Question { text, choices }, premise, difference });
        }
    }
    questions
}

/// Simulates whole calls with no unit. Their ends may count ticks, as in the exercise, or be points, as in most
/// spreadsheets. If only one of the two nests, that is the one.
pub fn with_either_ends(
    recording: &mut Recording,
    place: Place,
    options: &Options,
) -> (Simulation, Option<OpenQuestion>) {
    let choice = |label: &str, ends| Choice { label: label.into(), pattern: None, ends: Some(ends) };
    let mut choices =
        vec![choice("An end includes its tick", Ends::Inclusive), choice("Ends are instants", Ends::Instant)];
    let (mut other, faults_as_read) = (recording.clone(), recording.faults.total());
    let mut simulation = simulate(recording, None, options);
    let timeline = options.timeline && recording.faults.total() > faults_as_read;
    let instants = simulate(&mut other, None, &Options { ends: Some(Ends::Instant), timeline, ..options.clone() });
    let (text, premise, difference) = if other.faults.total() < recording.faults.total() {
        choices.reverse();
        (*recording, simulation) = (other, instants);
        (
            "Are these ends instants? They have no unit, and were read so.",
            "If an end includes its tick",
            Some(Difference::Faults),
        )
    } else {
        let text = "Does an end include its tick? These have no unit, so a call from 0 to 100, say, counts 101.";
        (text, "If ends are instants", largest_difference(&simulation.trace, &instants.trace))
    };
    let question = Question { text: text.into(), choices };
    (simulation, difference.map(|difference| OpenQuestion { place, question, premise: premise.into(), difference }))
}

fn largest_difference(in_use: &Trace, other: &Trace) -> Option<Difference> {
    let (scale, other_scale) = (in_use.legend.scale, other.legend.scale);
    let others: FxHashMap<&str, _> = other.legend.frames.iter().map(|frame| &*frame.name).zip(&other.figures).collect();
    [false, true].into_iter().find_map(|is_total| {
        let differences = in_use.legend.frames.iter().zip(&in_use.figures).filter_map(|(frame, figures)| {
            let times = [Some(&figures), others.get(&*frame.name)];
            let [now, then] = times.map(|one| one.map_or(0, |one| if is_total { one.total } else { one.exclusive }));
            let (a, b) = (scale.figure(now), other_scale.figure(then));
            (a != b || scale.unit != other_scale.unit).then(|| ((a.as_f64() - b.as_f64()).abs(), frame, now, then))
        });
        let (_, frame, now, then) = differences.rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Difference::Figure {
            function: frame.name.clone(),
            is_total,
            in_use: (now, scale),
            other: (then, other_scale),
        })
    })
}
