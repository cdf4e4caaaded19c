//! pyinstrument's JSON: a tree of merged calls, each with its time and that of its callees together.

use crate::import::builder::Builder;
use crate::import::json::{Scanner, Stop, Value, Visit, Visitor, Walk};
use crate::import::reader::{Certainty, Claim, Head};
use crate::model::decimal::{Decimal, Measure};
use crate::model::event::{FunctionId, Place};
use crate::model::format::Format;
use crate::model::limits::{self, Limit};
use crate::model::stack_tree::EMPTY;

pub fn detect(head: &Head) -> Option<Claim> {
    (head.has_key("root_frame") && ["sample_count", "function", "children"].iter().any(|key| head.has_key(key)))
        .then(|| Certainty::Certain.claim(Format::Pyinstrument, Walk::new(Pyinstrument::default())))
}

#[derive(Clone, Copy)]
enum Part {
    File,
    Frame,
    Children,
}

#[derive(Default)]
struct Node {
    caller: Option<usize>,
    /// `None` for one that is its caller's own time.
    function: Option<FunctionId>,
    /// Its time, less that of its callees so far.
    time: Decimal,
    place: Place,
}

/// A frame's members may come before or after its children.
#[derive(Default)]
struct Open {
    node: usize,
    name: Vec<u8>,
    file: Vec<u8>,
    line: Option<u32>,
    time: Option<Decimal>,
}

#[derive(Default)]
struct Pyinstrument {
    /// Each before its callees.
    nodes: Vec<Node>,
    open: Vec<Open>,
}

impl Visitor for Pyinstrument {
    type Part = Part;
    const FIRST_KEYS: &str = "start_time";

    fn visit(
        &mut self,
        within: Option<Part>,
        key: &[u8],
        first: u8,
        scanner: &mut Scanner,
        builder: &mut Builder,
    ) -> Result<Visit<Part>, Stop> {
        Ok(match (within, first, key) {
            (None, b'{', _) => Visit::Enter(Part::File),
            (Some(Part::File), b'{', b"root_frame") | (Some(Part::Children), b'{', _) => {
                self.enter(builder);
                Visit::Enter(Part::Frame)
            }
            (Some(Part::Frame), b'[', b"children") => Visit::Enter(Part::Children),
            (Some(Part::Frame), ..) => {
                self.member(key, scanner.value()?);
                Visit::Read
            }
            _ => Visit::Ignore,
        })
    }

    fn leave(&mut self, part: Part, builder: &mut Builder) {
        if let Part::Frame = part {
            self.close(builder);
        }
    }

    fn finish(&mut self, _: bool, builder: &mut Builder) {
        let Some(track) = builder.track(b"") else { return };
        let mut stacks = Vec::new();
        for (index, &Node { caller, function, time, place }) in (0..).zip(&self.nodes) {
            builder.move_to_event(place, index);
            let below = caller.map_or(EMPTY, |caller| stacks[caller]);
            let Some(stack) = function.map_or(Some(below), |function| builder.stack_on(below, function)) else {
                return;
            };
            stacks.push(stack);
            // Each time is rounded, so the callees' can add up to a little more.
            builder.append_sample(track, stack, Measure::MICROSECONDS.of(time.max(Decimal::default())));
        }
    }
}

impl Pyinstrument {
    fn enter(&mut self, builder: &mut Builder) {
        if self.open.len() == limits::DEPTH {
            builder.limit::<()>(Limit::Depth);
        } else if self.nodes.len() == limits::EVENTS as usize {
            builder.limit::<()>(Limit::Events);
        }
        let caller = self.open.last().map(|open| open.node);
        self.open.push(Open { node: self.nodes.len(), ..Open::default() });
        self.nodes.push(Node { caller, place: builder.position().0, ..Node::default() });
    }

    fn member(&mut self, key: &[u8], value: Value) {
        let Some(open) = self.open.last_mut() else { return };
        match key {
            b"function" => open.name = value.text().into(),
            b"file_path" => open.file = value.text().into(),
            b"line_no" => open.line = value.small().filter(|&line| line > 0),
            b"time" => open.time = Decimal::parse(value.raw, 6).filter(|time| time.whole >= 0),
            _ => {}
        }
    }

    fn close(&mut self, builder: &mut Builder) -> Option<()> {
        let Open { node, name, file, line, time } = self.open.pop()?;
        let node = &mut self.nodes[node];
        builder.move_to(node.place);
        let time = time.filter(|_| !name.is_empty());
        let time = time.or_else(|| builder.bad("This frame needs a \"function\" and a \"time\" in seconds."))?;
        node.function = match &name[..] {
            b"[self]" => None,
            // `[await]` is one function, whoever waits.
            [b'[', .., b']'] => builder.function(&name),
            _ => builder.function_at(&name, &file, line),
        };
        node.time = node.time.plus(time);
        let caller = node.caller?;
        self.nodes[caller].time = self.nodes[caller].time.plus(time.negated());
        Some(())
    }
}
