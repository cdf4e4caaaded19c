//! The one reader for app logs and tables.
//!
//! ```text
//! text ─▶ split ─▶ Record ─▶ Reading, by a Mapping ─▶ Entries ─▶ calls ─▶ builder
//!                    │ the first ones      ▲                        │
//!                    └─▶ infer ────────────┘◀── Score ◀── the stack machine
//! ```
//!
//! A record is a list of fields, and a mapping says which has which role. `infer` proposes mappings and keeps the one
//! that the stack machine makes most of. A rival that is as good, and changes a figure, is a question.

mod calls;
mod conclude;
mod dates;
mod entries;
mod failure;
mod figures;
mod infer;
pub mod mapping;
pub mod marks;
mod message;
mod name;
mod pattern;
pub mod prefixed;
mod rank;
mod reader;
mod reading;
mod record;
mod split;
mod stencils;
mod threads;
pub mod titles;
mod totals;
mod vocabulary;

pub use threads::look_like_threads;

use super::reader::{Certainty, Claim, Head, Refusal};
use crate::model::fault::Fault;
use crate::model::format::Format;
use infer::Plan;
use mapping::Mapping;
use reader::RecordReader;
use split::Syntax;

pub fn detect(head: &Head) -> Option<Claim> {
    let (plan, certainty) = match head.pattern().map(Mapping::parse) {
        Some(Ok(mapping)) => match mapping.lacks().first() {
            Some((lack, _)) => return Some(refusal(format!("The pattern needs {lack}."))),
            None => (infer::stated(head, &mapping), Certainty::Certain),
        },
        Some(Err(problem)) => return Some(refusal(problem)),
        None => match infer::infer(head) {
            Some(plan) => {
                let certainty = certainty(&plan, head);
                (plan, certainty)
            }
            // With no calls to read, it still tells what the file holds.
            None => (
                Plan { syntax: Syntax::Objects, ..Plan::default() },
                super::json::starts(head).map(|_| Certainty::Guess)?,
            ),
        },
    };
    let is_table = matches!(plan.syntax, Syntax::Cells(_)) || !plan.habits.is_log;
    let reader = RecordReader::new(plan, head.options.repair != Some(false));
    Some(certainty.claim(if is_table { Format::Table } else { Format::AppLog }, reader))
}

fn refusal(problem: String) -> Claim {
    Certainty::Certain.claim(Format::AppLog, Refusal(Fault::NeedsPattern(problem)))
}

fn certainty(plan: &Plan, head: &Head) -> Certainty {
    match plan.explained {
        _ if plan.top.is_understood => Certainty::Certain,
        // A few lines among much other text may not be the events at all.
        0 => Certainty::Guess,
        ..40 if !head.is_whole => Certainty::Guess,
        _ if plan.has_clock => Certainty::Certain,
        _ => Certainty::Likely,
    }
}
