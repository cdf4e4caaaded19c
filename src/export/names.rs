//! What functions are called in a file.

use crate::import::interner::ByName;
use crate::model::frame::Frame;
use crate::model::trace::Trace;

/// Other tools know a function by its name alone, so those that share one get their file and line added.
pub fn distinct_names(trace: &Trace) -> Vec<String> {
    let (legend, mut uses) = (&trace.legend, ByName::<usize>::default());
    legend.frames.iter().for_each(|frame| *uses.entry(frame.name.as_bytes()) += 1);
    let name = |(function, Frame { name, .. }): (u32, &Frame)| {
        let source = legend.source(function).filter(|_| uses.get(name.as_bytes()) > Some(&1));
        source.map_or(name.clone(), |source| format!("{name} ({source})"))
    };
    (0..).zip(&legend.frames).map(name).collect()
}
