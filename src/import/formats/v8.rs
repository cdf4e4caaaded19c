//! The nodes of V8's tree of stacks, in a `.cpuprofile` or in a recording of DevTools.

use crate::import::builder::Builder;
use crate::import::interner::Interner;
use crate::import::json::{Picker, Scanner, Stop, Value};
use crate::import::samples::Nodes;
use crate::model::event::FunctionId;
use crate::model::frame::Frame;

#[derive(Default)]
pub struct V8Nodes {
    pub nodes: Nodes,
    picker: Picker,
    /// Each `callFrame` as it is written, and its function. Most come many times.
    frames: Interner,
    functions: Vec<Option<FunctionId>>,
}

impl V8Nodes {
    /// Reads the node that starts here. `base` is added to its ids, which keeps those of several profiles apart.
    #[inline(always)]
    pub fn read(&mut self, base: u64, scanner: &mut Scanner, builder: &mut Builder) -> Result<(), Stop> {
        let node = self.picker.pick(&["id", "callFrame", "children", "parent"], scanner)?;
        self.add(base, node, builder);
        Ok(())
    }

    fn add(&mut self, base: u64, [id, frame, children, parent]: [Value; 4], builder: &mut Builder) -> Option<()> {
        let id_of = |value: Value| Some(value.integer()?.wrapping_add(base));
        let id = id_of(id).or_else(|| builder.bad("This node has no \"id\". Give it a whole number."))?;
        let number = self.frames.intern(frame.raw) as usize;
        if number == self.functions.len() {
            self.functions.push(function(frame, builder));
            match frame.each(["functionName"])[0].raw {
                b"(garbage collector)" => self.nodes.collector = self.functions[number],
                b"(program)" => self.nodes.engine = self.functions[number],
                _ => {}
            }
        }
        self.nodes.describe(id, self.functions[number]);
        children.items().filter_map(id_of).for_each(|child| self.nodes.adopt(id, child));
        id_of(parent).map(|parent| self.nodes.adopt(parent, id))
    }
}

fn function(frame: Value, builder: &mut Builder) -> Option<FunctionId> {
    let [name, url, line, column] = frame.each(["functionName", "url", "lineNumber", "columnNumber"]);
    if matches!(name.raw, b"(root)" | b"(idle)") {
        return None;
    }
    // A function of the engine's own has a position of -1, or none.
    let [line_key, column_key] = [line, column].map(|position| position.integer().map_or(&[][..], |_| position.raw));
    builder.keyed_function(&[name.raw, url.raw, line_key, column_key].join(&0xFF), || {
        let file = (!url.raw.is_empty()).then(|| url.string());
        // V8 counts lines from 0.
        let line = line.small().and_then(|line| line.checked_add(1));
        let name = if name.raw.is_empty() { "(anonymous)".into() } else { name.string() };
        Frame { name, file, line, service: None }
    })
}
