//! Chooses the format whose claim to an input is the most certain.

use super::formats::FORMATS;
use super::reader::{Certainty, Claim, Head};
use crate::model::options::Options;

/// How much is looked at first, and how much if that is not enough. Fixed, so that chunking cannot sway the choice.
const LOOKS: [usize; 2] = [32 << 10, 1 << 20];

pub enum Detection {
    Found(Claim),
    /// It takes this many bytes to tell.
    Needs(usize),
}

pub fn detect(bytes: &[u8], text: &[u8], is_last: bool, options: &Options) -> Detection {
    for look in LOOKS {
        if text.len() <= look && !is_last {
            return Detection::Needs(look + 1);
        }
        let head = Head { bytes, text: &text[..text.len().min(look)], is_whole: text.len() <= look, options };
        let is_final = head.is_whole || look == LOOKS[LOOKS.len() - 1];
        if let Some(claim) = best(&head).filter(|claim| is_final || claim.certainty > Certainty::Guess) {
            return Detection::Found(claim);
        }
    }
    unreachable!("the log format claims any text")
}

fn best(head: &Head) -> Option<Claim> {
    let mut best: Option<Claim> = None;
    for detect in FORMATS {
        let so_far = best.as_ref().map(|claim| claim.certainty);
        if so_far < Some(Certainty::Certain)
            && let Some(claim) = detect(head).filter(|claim| Some(claim.certainty) > so_far)
        {
            best = Some(claim);
        }
    }
    best
}
