//! Which functions a trace has, and in which order.

use crate::model::event::{FunctionId, NAMELESS, Place};
use crate::model::fault::Fault;
use crate::model::frame::Frame;
use crate::model::limits::{self, Limit};
use crate::model::recording::Recording;

/// The functions of a trace, and the one among them that each recorded function stands for.
pub struct Numbering {
    pub frames: Vec<Frame>,
    pub renumbered: Vec<FunctionId>,
}

/// The functions `0..n`, if all are ids that make an array.
pub fn by_id(recording: &mut Recording, stated: Option<u64>, repair: bool) -> Option<Numbering> {
    const MOST: u64 = limits::FUNCTIONS as u64;
    let ids: Vec<u64> = recording.functions.iter().map(|function| function.id).collect::<Option<_>>()?;
    let needed = ids.iter().max().map_or(0, |id| id.saturating_add(1));
    if recording.is_trace_file || stated.is_none() && needed > MOST {
        return None;
    }
    let n = stated.unwrap_or(needed);
    for (&id, function) in ids.iter().zip(&recording.functions).filter(|&(&id, _)| id >= n) {
        recording.faults.add(Fault::IdOutOfRange { id, n }, function.first_seen);
    }
    if n > MOST || repair && needed > MOST {
        recording.faults.add(Fault::Limit(Limit::Functions), Place::START);
    }
    (n.max(needed) <= MOST).then(|| Numbering {
        frames: (0..n.max(needed)).map(|id| Frame { name: id.to_string(), ..Frame::default() }).collect(),
        renumbered: ids.iter().map(|&id| id as FunctionId).collect(),
    })
}

/// The functions in order of first appearance. A name that only a dropped event has is no function.
pub fn by_appearance(recording: &Recording, called: Vec<bool>) -> Numbering {
    let (mut frames, mut renumbered) = (Vec::new(), Vec::new());
    for (function, is_called) in recording.functions.iter().zip(called) {
        renumbered.push(if is_called { frames.len() as FunctionId } else { NAMELESS });
        frames.extend(is_called.then(|| function.frame.clone()));
    }
    Numbering { frames, renumbered }
}
