//! Known layouts, which are data: see `layouts.txt`. They propose, and never decide.

use crate::import::records::mapping::{Binding, Mapping, Role};
use crate::import::records::record::{Record, Selector, Shape};
use crate::import::records::threads::is_id;
use crate::import::records::vocabulary::Vocabulary;
use crate::import::text::words::Sense;
use crate::model::bytes::find;
use itertools::Itertools;

/// How many lines a layout is held against.
const LINES: usize = 24;

/// Those that this text could have.
pub fn for_text(text: &[u8]) -> Vec<Mapping> {
    let layouts = include_str!("layouts.txt").lines().filter(|line| !line.starts_with('#'));
    let parse = |line: &str| {
        let (_, needed, pattern) = line.splitn(3, " |").map(str::trim).collect_tuple()?;
        let mut mapping = find(text, needed.as_bytes()).and_then(|_| Mapping::parse(pattern).ok())?;
        mapping.template.iter_mut().for_each(|template| template.takes_numbers = true);
        Some(mapping)
    };
    layouts.filter_map(parse).collect()
}

/// Whether a layout is tried as it is, and gives no titles.
pub fn is_whole(layout: &Mapping) -> bool {
    layout.template.is_some() && !layout.has(Role::Message)
}

/// What the layouts that fit say of these records' fields. The first word on a field counts.
pub fn hints(layouts: &[Mapping], records: &[Record]) -> Vec<Binding> {
    let tells = |record: &&Record| {
        record
            .fields
            .iter()
            .any(|field| field.is_duration || field.sense != Sense::Plain || field.shape == Shape::Label)
    };
    let is_timed = |record: &&Record| record.fields.iter().any(|field| field.shape == Shape::Clock);
    let has_clock = records.iter().any(|record| is_timed(&record));
    let lines = records
        .iter()
        .filter(|record| if has_clock { is_timed(record) } else { tells(record) || record.line().contains(&b'|') });
    let lines = lines.filter(|record| !record.line().starts_with(b"#")).take(LINES).collect_vec();
    let mut hints: Vec<Binding> = Vec::new();
    for layout in layouts.iter().filter(|layout| !is_whole(layout)) {
        let mut found = Vec::new();
        for record in &lines {
            found.extend(fields(layout, record));
        }
        let is_usual = |hint: &&Binding| 2 * found.iter().filter(|other| other == hint).count() > lines.len();
        let keyed = layout.bindings.iter().filter(|binding| matches!(binding.selector, Selector::Key(_)));
        for hint in found.iter().filter(is_usual).chain(keyed).cloned() {
            if hints.iter().all(|known| known.selector != hint.selector) {
                hints.push(hint);
            }
        }
    }
    hints
}

/// The fields of a line that a layout's slots take.
fn fields(layout: &Mapping, record: &Record) -> Vec<Binding> {
    let own = record.fields.iter().rfind(|field| field.shape == Shape::Clock).and_then(|clock| clock.parent);
    let line = own.map_or(0..record.line().len(), |parent| record.fields[usize::from(parent)].span.clone());
    let slots = layout
        .template
        .as_ref()
        .and_then(|template| template.slots(&record.text[line.clone()], 0..100, &Vocabulary::default(), None));
    let bindings = slots
        .unwrap_or_default()
        .into_iter()
        .zip(&layout.bindings)
        .filter(|(_, binding)| !matches!(binding.role, Role::Message | Role::Time));
    let hint = |(slot, binding): (std::ops::Range<usize>, &Binding)| {
        let field = record.fields.iter().position(|field| field.span.start == line.start + slot.start)?;
        let selector =
            record.selectors(field).into_iter().find(|selector| !matches!(selector, Selector::FromRight(..)))?;
        Some(Binding { selector, ..binding.clone() })
    };
    let hints = bindings.filter_map(hint).collect_vec();
    // Spring has a request's id and a thread in brackets alike.
    let is_misfit = |hint: &Binding| {
        hint.role == Role::Request && record.find(&hint.selector).is_some_and(|field| !is_id(record.value(field)))
    };
    if hints.iter().any(is_misfit) { Vec::new() } else { hints }
}
