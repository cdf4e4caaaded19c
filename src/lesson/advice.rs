//! What a mistake is called, and how to put it right.

use super::mistakes::{Approach, Mistake};

/// A title, what is wrong, and the remedy in the terms of A and of C, where it has one.
type Words = (&'static str, &'static str, [&'static str; 2]);

pub fn advice(mistake: Mistake, approach: Approach) -> (&'static str, String) {
    let (title, cause, [with_prev, subtracting]) = words(mistake, approach);
    let remedy = match approach {
        Approach::Prev => with_prev,
        Approach::Subtracting => subtracting,
        Approach::Unknown => "",
    };
    (title, format!("{cause} {remedy}").trim_end().into())
}

fn words(mistake: Mistake, approach: Approach) -> Words {
    match mistake {
        Mistake::EndsAsInstants => (
            "Ends read as instants",
            "An end includes its tick.",
            ["Credit t − prev + 1, and then set prev = t + 1.", "A call's length is t − start + 1."],
        ),
        Mistake::ResumesEarly => (
            if approach == Approach::Subtracting { "Subtracted without the +1" } else { "The caller resumes at t" },
            "The callee has used up tick t, so its caller resumes at t + 1.",
            ["Set prev = t + 1 after an end.", "Subtract all of t − start + 1."],
        ),
        Mistake::NoPlusOne => (
            "No +1 in the credit",
            "The function runs through the tick of its end.",
            ["Credit t − prev + 1.", "Add t − start + 1."],
        ),
        Mistake::CalleesKept => (
            "Callees not subtracted",
            "That is each call's whole length. While a callee runs, its caller earns nothing.",
            ["", "Subtract each call's length from the call that is then on top."],
        ),
        Mistake::CallerNotCredited => (
            "The caller is not credited at a start",
            "The time before a start belongs to the caller.",
            ["Before pushing a callee, credit the function on top t − prev.", ""],
        ),
        Mistake::CalleeCredited => (
            "A start credits the new function",
            "The time before a start belongs to the caller.",
            ["Credit the top first, and push afterwards.", ""],
        ),
        Mistake::PrevNotMoved => (
            if approach == Approach::Prev {
                "prev is not moved at a start"
            } else {
                "Time is counted from the last end"
            },
            "The time before a start has been dealt with.",
            ["Set prev = t there too.", ""],
        ),
        Mistake::PrevNotMovedAtEnd => (
            "Time is counted from the last start",
            "After an end, the caller's time begins again on the next tick.",
            ["Set prev = t + 1 there.", ""],
        ),
        Mistake::StartNotMoved => (
            "A caller's time is counted from its start again and again",
            "When a callee ends at t, its caller's time begins again at t + 1.",
            ["", ""],
        ),
        Mistake::PlusOneAtStart => (
            "A +1 at a start",
            "The tick of a start belongs to the new call. Only an end includes its tick.",
            ["At a start, credit t − prev.", ""],
        ),
        Mistake::IdleCredited => (
            "Idle time is credited",
            "While the stack is empty nobody earns anything, not even the function that ran last.",
            ["", ""],
        ),
        Mistake::Overwrites | Mistake::LengthOverwrites => (
            "Credits overwrite each other",
            "A function can run several times. Add each credit with +=, not =.",
            ["", ""],
        ),
        Mistake::EndsAsTicks => (
            "Ends read as whole ticks",
            "In this log an end is an instant.",
            ["Credit t − prev and set prev = t, with no +1.", "A call's length is t − start, with no +1."],
        ),
        Mistake::SubtractedFromAll => (
            "Subtracted from every caller",
            "The outer calls lose this time already when their own callee ends. Subtract from the top of the stack alone.",
            ["", ""],
        ),
        Mistake::SubtractedFromBottom => (
            "Subtracted from the bottom of the stack",
            "A call's caller is the last one that was pushed, not the first.",
            ["", ""],
        ),
        Mistake::OwnTimeSubtracted => (
            "Only the callee's own time is subtracted",
            "A caller also waits while its callee's callees run. Subtract the callee's whole length.",
            ["", ""],
        ),
    }
}
