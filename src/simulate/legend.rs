//! Settles which functions a trace has, and in which order.

use super::machine::Account;
use crate::decimal::integer;
use crate::diagnostic::Code;
use crate::event::{FunctionId, NAMELESS, Place};
use crate::limits::{self, Limit};
use crate::recording::{Frame, Recording};
use crate::text::decode;
use crate::time::Scale;
use crate::trace::Legend;

/// The legend, and the function in it that each recorded name stands for.
pub fn settle(
    recording: &mut Recording,
    accounts: &[Account],
    stated: Option<u64>,
    scale: Scale,
) -> (Legend, Vec<FunctionId>) {
    let mut legend = Legend { format: recording.format, scale, is_sampled: recording.is_sampled, ..Legend::default() };
    let functions = 0..recording.names.len() as u32;
    let ids: Option<Vec<u64>> = functions.clone().map(|function| integer(recording.names.name(function))).collect();
    let fits = |ids: &Vec<u64>| stated.is_some() || ids.iter().all(|&id| id < limits::FUNCTIONS as u64);

    if let Some(ids) = ids.filter(|ids| !recording.format.is_trace() && fits(ids)) {
        let mut n = stated.unwrap_or(0);
        for (&id, &place) in ids.iter().zip(&recording.first_seen) {
            if let Some(stated) = stated.filter(|&stated| id >= stated) {
                let message = format!("Function {id} does not exist: n is {stated}, and ids must be below n.");
                recording.faults.tell(Code::IdOutOfRange, place, &message);
            }
            n = n.max(id.saturating_add(1));
        }
        if n <= limits::FUNCTIONS as u64 {
            legend.has_ids = true;
            legend.frames = (0..n).map(|id| Frame { name: id.to_string(), ..Frame::default() }).collect();
            return (legend, ids.iter().map(|&id| id as FunctionId).collect());
        }
        if recording.faults.count(Code::IdOutOfRange) == 0 || stated > Some(limits::FUNCTIONS as u64) {
            recording.faults.limit(Limit::Functions, Place::START);
        }
    }

    // A name that only a dropped event has is no function.
    let renumbered = functions.map(|function| {
        if accounts[function as usize].figures.calls == 0 {
            return NAMELESS;
        }
        legend.frames.push(frame(recording, function));
        legend.frames.len() as FunctionId - 1
    });
    let renumbered = renumbered.collect();
    (legend, renumbered)
}

pub fn frame(recording: &Recording, function: FunctionId) -> Frame {
    let name = recording.names.name(function);
    let described = integer(name).and_then(|index| recording.frames.get(usize::try_from(index).ok()?));
    described.cloned().unwrap_or_else(|| Frame { name: decode(name).into(), ..Frame::default() })
}
