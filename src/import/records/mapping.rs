//! Which field has which role. Guesses, known layouts, patterns, choices and clicks all come to one of these.

use super::record::Selector;
use super::split::template::Template;
use super::vocabulary::Vocabulary;
use crate::import::text::date::Order;
use crate::model::decimal::Measure;
use crate::model::event::Kind;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It is none of the others, and no part of a name.
    #[serde(skip)]
    Other,
    Event,
    Name,
    /// Free text, with any of an event word, a name and a duration in it.
    Message,
    /// That of an event, or the end of a call that states its duration.
    Time,
    Start,
    End,
    /// Several of these are added up.
    Duration,
    Date,
    StartDate,
    EndDate,
    Unit,
    Thread,
    Process,
    Request,
    /// The method and the path of an HTTP request, which are its name.
    Route,
    /// It says whether the call failed.
    Status,
    /// A name with those of its callers before it: `outer:inner`.
    Path,
    /// A span's own id.
    Id,
    Parent,
    /// The id of a span's request.
    Trace,
    Service,
    /// Why a call failed. Where no status says whether it did, any text here does.
    Error,
}

impl Role {
    /// Each with what a pattern calls it.
    pub const ALL: [(Self, &str); 23] = [
        (Self::Other, "_"),
        (Self::Event, "event"),
        (Self::Name, "name"),
        (Self::Message, "message"),
        (Self::Time, "time"),
        (Self::Start, "start"),
        (Self::End, "end"),
        (Self::Duration, "duration"),
        (Self::Date, "date"),
        (Self::StartDate, "startdate"),
        (Self::EndDate, "enddate"),
        (Self::Unit, "unit"),
        (Self::Thread, "thread"),
        (Self::Process, "process"),
        (Self::Request, "request"),
        (Self::Route, "route"),
        (Self::Status, "status"),
        (Self::Path, "path"),
        (Self::Id, "id"),
        (Self::Parent, "parent"),
        (Self::Trace, "trace"),
        (Self::Service, "service"),
        (Self::Error, "error"),
    ];
    pub const TIMED: [Self; 4] = [Self::Time, Self::Start, Self::End, Self::Duration];

    pub fn placeholder(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether it tells one stack from another.
    pub fn is_track(self) -> bool {
        matches!(self, Self::Thread | Self::Process | Self::Request)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub role: Role,
    pub selector: Selector,
    pub unit: Option<Measure>,
}

/// What nests the calls of a text with no clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tree {
    /// Whether it is the name that is indented, and not the line.
    pub by_name: bool,
    pub has_callees_first: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    pub bindings: Vec<Binding>,
    /// It cuts each line into the columns that the bindings name.
    pub template: Option<Template>,
    /// Whether the line's own free text is a message.
    pub reads_text: bool,
    /// Whether a message's name is whatever stands before its event word.
    pub has_name_first: bool,
    pub vocabulary: Vocabulary,
    pub tree: Option<Tree>,
    pub order: Option<Order>,
    pub decimal_mark: Option<u8>,
}

impl Mapping {
    pub fn binding(&self, role: Role) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.role == role)
    }

    pub fn has(&self, role: Role) -> bool {
        self.binding(role).is_some()
    }

    pub fn role_of(&self, selector: &Selector) -> Option<Role> {
        let binding = self.bindings.iter().find(|binding| binding.selector == *selector);
        binding.map(|binding| binding.role).filter(|&role| role != Role::Other)
    }

    /// This mapping with a field in another role.
    pub fn with(&self, selector: &Selector, role: Role) -> Self {
        let mut mapping = self.clone();
        match mapping.bindings.iter_mut().find(|binding| binding.selector == *selector) {
            Some(binding) => {
                (binding.role, binding.unit) = (role, binding.unit.filter(|_| Role::TIMED.contains(&role)))
            }
            None => mapping.bindings.push(Binding { role, selector: selector.clone(), unit: None }),
        }
        mapping
    }

    pub fn without(&self, roles: &[Role]) -> Self {
        let mut mapping = self.clone();
        mapping
            .bindings
            .iter_mut()
            .filter(|binding| roles.contains(&binding.role))
            .for_each(|binding| (binding.role, binding.unit) = (Role::Other, None));
        mapping
    }

    /// This mapping with a unit for each field of a role that has none.
    pub fn with_unit(&self, role: Role, unit: Option<Measure>) -> Self {
        let mut mapping = self.clone();
        mapping
            .bindings
            .iter_mut()
            .filter(|binding| binding.role == role)
            .for_each(|binding| binding.unit = binding.unit.or(unit));
        mapping
    }

    /// A field's own unit. An end or a duration with none shares that of the start.
    pub fn unit(&self, binding: &Binding) -> Option<Measure> {
        let partner = if binding.role == Role::Start { Role::End } else { Role::Start };
        binding.unit.or_else(|| self.binding(partner)?.unit)
    }

    pub fn has_message(&self) -> bool {
        self.reads_text || self.has(Role::Message)
    }

    /// Whether names and event words come out of sentences, which may be about something else.
    pub fn has_talk(&self) -> bool {
        self.has_message() || self.template.is_some()
    }

    /// Whether a record is a call with two of its start, its end and its duration.
    pub fn has_intervals(&self) -> bool {
        self.has(Role::Start) || self.has(Role::End)
    }

    pub fn has_spans(&self) -> bool {
        self.has(Role::Id) && self.has(Role::Parent)
    }

    /// What it still needs: each as a pattern says it, and in the user's words.
    pub fn lacks(&self) -> Vec<(&'static str, &'static str)> {
        let is_named =
            self.has_message() || [Role::Name, Role::Route, Role::Path].into_iter().any(|role| self.has(role));
        let is_told = self.has_message() || self.has(Role::Event);
        let has_word = |kind| self.vocabulary.is_any() || self.vocabulary.has(kind);
        let [start, end, duration] = [Role::Start, Role::End, Role::Duration].map(|role| self.has(role));
        let needs = match self.has_intervals() && !is_told {
            true => vec![
                (end || duration, "{end} or {duration}", "the end time or the duration"),
                (start || duration, "{start} or {duration}", "the start time or the duration"),
            ],
            false => vec![
                (self.has(Role::Time) || !self.has(Role::Event) && is_told | duration, "{time}", "the time"),
                (is_told || duration, "{event} or {duration}", "the event or the duration"),
                (has_word(Kind::Start), "a start word", "a start word"),
                (has_word(Kind::End), "an end word", "an end word"),
            ],
        };
        let needs = needs.into_iter().chain([(is_named, "{name}", "the name")]);
        needs.filter(|&(is_met, ..)| !is_met).map(|(_, placeholder, words)| (placeholder, words)).collect()
    }
}
