//! The requests in a file of spans: those of one trace id, or where there is none, a root with its descendants.

use crate::model::event::{FunctionId, Place};
use crate::model::time::Time;
use crate::model::trace::Trace;
use crate::model::tree::{NodeId, Tree};
use crate::simulate::spans;
use rustc_hash::FxHashMap;
use std::ops::Range;

pub struct Request {
    pub id: String,
    /// That of its first root.
    pub function: FunctionId,
    pub time: Range<Time>,
    pub spans: u32,
}

/// In the order of their starts.
pub fn requests(tree: &Tree) -> Vec<Request> {
    let (mut all, mut known) = (Vec::<Request>::new(), FxHashMap::default());
    for root in tree.children(None) {
        let node = tree.node(root);
        let at = node.trace_id.map_or(all.len(), |id| *known.entry(id).or_insert(all.len()));
        if at == all.len() {
            all.push(Request { id: id_of(tree, root), function: node.start.function(), time: node.extent(), spans: 0 });
        }
        let request = &mut all[at];
        for member in tree.family(root).map(|id| tree.node(id)) {
            request.time = request.time.start.min(member.start.time)..request.time.end.max(member.end);
            request.spans += 1;
        }
    }
    all
}

/// The id of a root's request: its trace id, or else its place in the input.
fn id_of(tree: &Tree, root: NodeId) -> String {
    let (node, Place { line, column }) = (tree.node(root), tree.node(root).start.place);
    let trace_id = node.trace_id.and_then(|id| tree.trace_ids.get(id as usize));
    trace_id.cloned().unwrap_or_else(|| format!("line {line}:{column}"))
}

/// `None` if the trace has no such request.
pub fn only(trace: &Trace, id: &str) -> Option<Trace> {
    let tree = trace.tree.as_ref()?;
    let mut is_kept = vec![false; tree.nodes.len()];
    for root in tree.children(None).filter(|&root| id_of(tree, root) == id) {
        tree.family(root).for_each(|member| is_kept[member as usize] = true);
    }
    let kept = tree.filtered(&|member, node| is_kept[member as usize].then_some(*node));
    let mut only = (!kept.nodes.is_empty()).then(|| spans::trace_of(kept, &trace.legend))?;
    only.facts = trace.facts.clone();
    Some(only)
}
