//! Events that stand behind a logger's prefix, which may name their thread: `[Thread-1] main:start:0`.

use super::find::Found;
use crate::import::builder::Builder;
use crate::import::fields::context::{self, Fields, Style};
use crate::import::fields::ledger::{LabelId, Ledger, Texts};
use crate::import::fields::noise::Lead;
use crate::import::fields::role::{Role, Spot};
use crate::import::fields::split::split;
use crate::import::fields::threads::{Freedom, is_no_thread};
use crate::import::fields::{Survey, conclude};
use crate::import::interner::Interner;
use crate::import::text::date::Order;
use crate::import::text::timestamp::{Timestamp, scan_clock};
use crate::model::event::Kind;

const LONGEST_PREFIX: usize = 500;

/// Whether the text before an event has a field that could be a thread.
pub fn could_name_a_thread(prefix: &[u8]) -> bool {
    prefix.len() < LONGEST_PREFIX
        && split(prefix, 0..prefix.len()).into_iter().any(|field| !is_no_thread(&prefix[field.span]))
}

#[derive(Default)]
pub struct Prefixed {
    ledger: Ledger,
    seen: Interner,
    /// The prefix of the line's first event, which holds for the others on it too.
    prefix: Option<Vec<u8>>,
}

impl Prefixed {
    pub fn knows_function(&self, name: &[u8]) -> bool {
        self.ledger.names.get(name).is_some()
    }

    pub fn end_line(&mut self) {
        self.prefix = None;
    }

    pub fn event(
        &mut self,
        line: &[u8],
        found: &Found,
        kind: Kind,
        time: Timestamp,
        builder: &mut Builder,
    ) -> Option<()> {
        let prefix = self.prefix.get_or_insert_with(|| without_clocks(&line[..found.text.start.min(LONGEST_PREFIX)]));
        let (name, word) = (&line[found.name.clone()], [b's' + kind as u8]);
        let label: LabelId = self.seen.intern(&[prefix, name, &word].join(&b'\n'));
        if label as usize == self.ledger.labels.len() {
            let spot = |at: usize, role| Spot { span: prefix.len() + at..prefix.len() + at + 1, role };
            let context = context::of(
                &[prefix, &b"n:e:t"[..]].concat(),
                &[spot(0, Role::Name), spot(2, Role::Event), spot(4, Role::Time)],
            );
            self.ledger.label(
                Some(kind),
                Texts { name, context: &context, ..Texts::default() },
                Lead::default(),
                builder.position().0,
            );
        }
        self.ledger.event(label, time, builder)
    }

    pub fn finish(self, builder: &mut Builder) {
        let (fields, style) = (Fields::of(&self.ledger, None), Style { name_is_one_field: true, ..Style::default() });
        let pattern = |threads: &[usize], order: Option<_>| {
            fields.pattern(threads, &Style { time: order.map_or("", Order::word).into(), ..style.clone() })
        };
        conclude(
            self.ledger,
            Survey { candidates: &fields.candidates, freedom: Freedom::Full, stated_order: None, pattern: &pattern },
            builder,
        );
    }
}

/// The logger's own times would make every prefix a new one.
fn without_clocks(prefix: &[u8]) -> Vec<u8> {
    let (mut plain, mut at) = (Vec::new(), 0);
    for field in split(prefix, 0..prefix.len())
        .into_iter()
        .filter(|field| scan_clock(&prefix[field.span.clone()], None).is_some())
    {
        plain.extend([&prefix[at..field.span.start], b"00:00:00"].concat());
        at = field.span.end;
    }
    [&plain, &prefix[at..]].concat()
}
