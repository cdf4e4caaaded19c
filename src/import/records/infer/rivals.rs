//! What the best trial leaves in doubt. Each other reading is tried before it is offered.

use super::columns::Column;
use super::trial::{Bench, Trial};
use super::{Plan, Rivals};
use crate::import::interner::{Interner, distinct};
use crate::import::records::mapping::{Mapping, Role, Tree};
use crate::import::records::name::is_route;
use crate::import::text::duration;
use crate::model::decimal::Measure;
use crate::model::fault::Fault;
use crate::model::question::{Choice, Question};
use crate::model::wording::quote;
use itertools::Itertools;

const UNITS: [(&str, u64); 4] =
    [("Seconds", 1_000_000_000), ("Milliseconds", 1_000_000), ("Microseconds", 1_000), ("Nanoseconds", 1)];

impl Bench<'_> {
    pub fn plan(&self, trial: Trial) -> Plan {
        let (trial, threaded) = if self.is_stated { (trial, None) } else { self.trimmed(trial) };
        let (trial, units) = self.with_missing_unit(trial);
        let (rivals, question) = match self.is_stated {
            true => (units, None),
            false => {
                let rivals = units.or_else(|| self.first_words(&trial, threaded?)).or_else(|| self.other_times(&trial));
                (rivals.or_else(|| self.other_names(&trial)).or_else(|| self.other_trees(&trial)), self.twins(&trial))
            }
        };
        let has_clock = trial.score.has_clock();
        let Trial { mapping, habits, suspects, score, .. } = trial;
        let fault = question.map(Fault::Ambiguous);
        Plan { mapping, habits, suspects, rivals, fault, explained: score.explained, has_clock, ..self.empty_plan() }
    }

    fn empty_plan(&self) -> Plan {
        let sample = self.sample;
        Plan {
            syntax: sample.syntax,
            top: sample.top.clone(),
            place: sample.place,
            is_stated: self.is_stated,
            ..Plan::default()
        }
    }

    fn column_of(&self, mapping: &Mapping, role: Role) -> Option<&Column> {
        self.column(&mapping.binding(role)?.selector)
    }

    /// Where one of a time and a duration has a unit, the other needs one too.
    pub fn lacks_unit(&self, mapping: &Mapping) -> Option<Role> {
        let has_unit = |role| {
            let (binding, column) = (mapping.binding(role)?, self.column_of(mapping, role)?);
            let is_written = |value: &[u8]| value.contains(&b':') || duration::scan(value).is_some();
            let is_stated = mapping.unit(binding).is_some() || mapping.has(Role::Unit);
            Some(is_stated || column.mostly(is_written) || column.has_packed_dates())
        };
        let time = [Role::Time, Role::Start, Role::End].into_iter().find(|&role| mapping.has(role));
        match (time.and_then(has_unit), has_unit(Role::Duration)) {
            (Some(true) | None, Some(false)) => Some(Role::Duration),
            (Some(false), Some(true)) => time,
            _ => None,
        }
    }

    fn with_missing_unit(&self, trial: Trial) -> (Trial, Option<Rivals>) {
        let (mapping, score) = (&trial.mapping, &trial.score);
        let time = [Role::Time, Role::Start, Role::End].into_iter().find(|&role| mapping.has(role));
        let states_durations = mapping.has_message() && score.errors == 0 && !score.has_pairs();
        let is_bare = |time: &Role| {
            states_durations
                && self.column_of(mapping, *time).is_some_and(|one| !one.pace().has_unit)
                && mapping.binding(*time).is_some_and(|one| one.unit.is_none())
        };
        let Some(role) = self.lacks_unit(mapping).or(time.filter(is_bare)) else { return (trial, None) };
        let trials =
            UNITS.map(|(label, worth)| (label, self.trial(mapping.with_unit(role, Some(Measure::nanoseconds(worth))))));
        let mut sound = trials.into_iter().min_set_by_key(|(_, trial)| trial.score.errors + trial.bad);
        // The unit that the other has is likeliest. Failing that, the one under which the calls fill the log best.
        let other =
            mapping.binding(Role::Duration).and_then(|duration| duration.unit).filter(|_| role != Role::Duration);
        let least = sound.iter().map(|(_, trial)| span(trial)).min().unwrap_or(0);
        let is_likely = |(_, trial): &(&str, Trial)| match other {
            Some(_) => trial.mapping.binding(role).is_some_and(|binding| binding.unit == other),
            None if role == Role::Duration && trial.score.explained > 1 && time.is_some() => span(trial) <= 20 * least,
            None => {
                trial.mapping.binding(role).is_some_and(|binding| binding.unit == Some(Measure::nanoseconds(1_000_000)))
            }
        };
        let (label, in_use) = sound.remove(sound.iter().position(is_likely).unwrap_or(0));
        let column = self.column_of(mapping, role).and_then(|column| Some((column, column.values.first()?)));
        let text = column.map_or(String::new(), |(column, value)| match &column.written_title[..] {
            [] => format!("What is the unit of {}? It was read as {}.", quote(value), label.to_ascii_lowercase()),
            title => format!(
                "What is the unit of {}, as in {}? It was read as {}.",
                quote(title),
                quote(value),
                label.to_ascii_lowercase()
            ),
        });
        let others = sound
            .into_iter()
            .map(|(label, trial)| (label.into(), format!("In {}", label.to_ascii_lowercase()), trial.mapping));
        (in_use, Some(Rivals { text, label: label.into(), others: others.collect() }))
    }

    fn first_words(&self, trial: &Trial, threaded: Trial) -> Option<Rivals> {
        let words = distinct(trial.names().into_iter().filter_map(|name| name.split(|&byte| byte == b' ').next()))
            .take(2)
            .map(quote)
            .join(" and ");
        let others = vec![("They are threads".into(), "If so".into(), threaded.mapping)];
        Some(Rivals { text: format!("Are {words} threads?"), label: "They are parts of names".into(), others })
    }

    /// Of two numbers that both go forwards, either could be the time.
    fn other_times(&self, trial: &Trial) -> Option<Rivals> {
        let (mapping, time) = (&trial.mapping, self.column_of(&trial.mapping, Role::Time)?);
        let untimed = mapping.without(&[Role::Time]);
        let is_rival = |other: &&Column| {
            other.values != time.values
                && other.pace().goes_forwards
                && !time.pace().has_unit
                && time.tier(Role::Time).is_none()
        };
        let trials = self
            .times(&untimed)
            .into_iter()
            .filter(is_rival)
            .map(|other| (other, self.trial(untimed.with(&other.selector, Role::Time))));
        let (other, rival) =
            { trials }.find(|(_, rival)| rival.merit() >= trial.merit() && rival.names() == trial.names())?;
        let [own, other] = [time, other].map(|column| quote(&column.values[0]));
        let others = vec![(format!("The time is {other}"), format!("If it is {other}"), rival.mapping)];
        Some(Rivals { text: format!("Is the time {own} or {other}?"), label: format!("The time is {own}"), others })
    }

    fn other_names(&self, trial: &Trial) -> Option<Rivals> {
        let mapping = Some(&trial.mapping).filter(|one| one.template.is_none() && !one.has(Role::Route))?;
        let unnamed = Mapping { has_name_first: false, ..mapping.without(&[Role::Name]) };
        let first = |trial: &Trial| trial.names().first().map(|name| quote(name));
        let (own, rivals) = (first(trial)?, self.names(&unnamed).into_iter().skip(1));
        let (mut others, mut seen) = (Vec::new(), Interner::default());
        for rival in rivals {
            if let Some(other) = first(&rival)
                && other != own
                && seen.is_new(other.as_bytes())
            {
                others.push((format!("The name is {other}"), format!("If it is {other}"), rival.mapping));
            }
        }
        let text = format!("Is the first function's name {own}, or another field?");
        (!others.is_empty()).then(|| Rivals { text, label: format!("The name is {own}"), others })
    }

    /// With no clock, a callee may stand above its caller or below it. With no indentation either, it may be none.
    fn other_trees(&self, trial: &Trial) -> Option<Rivals> {
        let (mapping, tree) = (&trial.mapping, trial.mapping.tree.filter(|_| trial.mapping.template.is_none())?);
        let with = |tree| Mapping { tree, ..mapping.clone() };
        if trial.names().iter().all(|name| is_route(name)) {
            return None;
        } else if trial.score.depth() < 2 {
            let others = vec![("They are nested".into(), "If each holds the shorter ones above it".into(), with(None))];
            let text = "These lines have no times. Did their calls run one after another?".into();
            return Some(Rivals { text, label: "One after another".into(), others });
        }
        let label = |has_callees_first| if has_callees_first { "Callees come first" } else { "Callers come first" };
        let other = Tree { has_callees_first: !tree.has_callees_first, ..tree };
        // The line at the far end of a tree is a root.
        let indents =
            |at: usize| self.sample.records[at].line().iter().take_while(|byte| !byte.is_ascii_alphanumeric()).count();
        let is_open = tree.by_name || indents(0) == indents(self.sample.records.len() - 1);
        let others =
            vec![(label(other.has_callees_first).into(), "If it is the other way round".into(), with(Some(other)))];
        let text =
            format!("Does a callee stand {} its caller?", if tree.has_callees_first { "above" } else { "below" });
        is_open.then(|| Rivals { text, label: label(tree.has_callees_first).into(), others })
    }

    /// The question about a table's column whose title is no surer than that of an unused one.
    fn twins(&self, trial: &Trial) -> Option<Question> {
        let mapping = Some(&trial.mapping).filter(|_| !trial.habits.is_log)?;
        if let Some(name) = self.column_of(mapping, Role::Name).filter(|name| name.tier(Role::Thread).is_some()) {
            let text = "It is not clear which column holds the function's name. Which is it?".into();
            return Some(Question {
                text,
                choices: vec![Choice::pattern(quote(&name.written_title), mapping.pattern())],
            });
        }
        [Role::Name, Role::Time, Role::Start, Role::End, Role::Duration].into_iter().find_map(|role| {
            let chosen = self.column_of(mapping, role)?;
            let is_twin = |other: &&Column| {
                other.tier(role).is_some()
                    && other.tier(role) == chosen.tier(role)
                    && other.values != chosen.values
                    && (other.title != b"method" || !other.all(|value| value.iter().all(u8::is_ascii_uppercase)))
            };
            let with = |twin: &Column| {
                self.trial(self.with_units(mapping.with(&chosen.selector, Role::Other).with(&twin.selector, role)))
            };
            let (twin, rival) = self
                .free(mapping)
                .filter(is_twin)
                .map(|twin| (twin, with(twin)))
                .find(|(_, rival)| rival.merit() >= trial.merit())?;
            let [own, other] = [chosen, twin].map(|column| quote(&column.written_title));
            let other = if other == own { format!("The second {other}") } else { other };
            let text = format!("Is {own} or {other} the {} column?", role.placeholder());
            Some(Question {
                text,
                choices: vec![Choice::pattern(own, mapping.pattern()), Choice::pattern(other, rival.mapping.pattern())],
            })
        })
    }

    /// A name and two numbers, with no header.
    pub fn ends_or_durations(&self) -> Option<Plan> {
        let [name, start, last] = &self.columns[..] else { return None };
        let is_regular = self.sample.top.width == 3
            && !name.has_times()
            && start.all(|_| start.has_times())
            && last.has_times()
            && name.all(|name| !name.contains(&b' '));
        let with = |role| {
            self.trial(
                self.with_units(
                    Mapping::default()
                        .with(&name.selector, Role::Name)
                        .with(&start.selector, Role::Start)
                        .with(&last.selector, role),
                ),
            )
        };
        let trials = is_regular.then(|| [("An end", with(Role::End)), ("A duration", with(Role::Duration))])?;
        let choices = trials
            .iter()
            .filter(|(_, trial)| trial.score.errors + trial.bad == 0)
            .map(|(label, trial)| Choice::pattern(*label, trial.mapping.pattern()))
            .collect_vec();
        let text = match choices.len() {
            0 => return None,
            1 => format!(
                "These rows have no header. Is the last column, with {}, {}?",
                quote(&last.values[0]),
                choices[0].label.to_ascii_lowercase()
            ),
            _ => format!("Is the last column, with {}, an end or a duration?", quote(&last.values[0])),
        };
        Some(Plan {
            fault: Some(Fault::Ambiguous(Question { text, choices })),
            mapping: trials[0].1.mapping.clone(),
            ..self.empty_plan()
        })
    }
}

fn span(trial: &Trial) -> i64 {
    let span = trial.score.trace.span();
    span.end - span.start
}
