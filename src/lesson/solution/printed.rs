//! A solution in a language that the page cannot run. It is put into one file with some logs and a `main`, which are in
//! `www/page/solution/harness`, and what that prints is graded here:
//!
//! ```text
//! exclusive-time: your solution is wrong on this log. Paste all of this into the page to see why.
//! n = 1
//! logs = 0:start:0 0:end:0
//! expected [1]
//! returned [0]
//! on other logs: [4,0,9] [7,1]
//! ```

use super::cases::{Case, portable, probes};
use super::{Grade, Outcome, answer, failed};
use crate::model::program::ProgramError;
use crate::model::wording::{count, shorten};
use itertools::Itertools;

/// Each as `n|logs|answer`, the smallest first. The last ones have no answer, and serve to tell the mistake.
pub fn harness_logs() -> Vec<String> {
    let line = |case: &Case, answer: String| format!("{}|{}|{answer}", case.n, case.logs().join(" "));
    let mut lines =
        portable().iter().map(|case| line(case, format!("[{}]", answer(case).iter().join(",")))).collect_vec();
    lines.extend(probes().iter().map(|case| line(case, String::new())));
    lines
}

/// `None` for a text that no harness has printed.
pub fn grade_printed(source: &str, printed: &str) -> Option<Grade> {
    // A terminal may have wrapped the lines.
    let (_, printed) = printed.rsplit_once("exclusive-time: your solution is ")?;
    let (cases, packed) = (portable(), printed.split_whitespace().join(""));
    if packed.starts_with("right") {
        let message = format!("Right on all {} of the file.", count(cases.len() as u64, "log"));
        return Some(Grade { right: true, message, ..Grade::default() });
    }
    let case = cases.iter().find(|case| packed.contains(&format!("n={}logs={}expected", case.n, case.logs().concat())));
    let array = |text: &str| {
        let numbers = text.split_once(']')?.0.split(',').filter(|number| !number.is_empty());
        Some(Outcome::Array(numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?))
    };
    let mut outcomes = match printed.split_once("failed: ") {
        Some((_, why)) => {
            let message = shorten(why.lines().next().unwrap_or_default(), 300);
            vec![Outcome::Failed(ProgramError { message, line: None })]
        }
        None => packed.split('[').skip(2).map_while(array).collect(),
    };
    let Some(case) = case.filter(|_| !outcomes.is_empty()) else {
        let message = "That is not all that the test printed. Paste it whole, from its first line to its last.".into();
        return Some(Grade { message, ..Grade::default() });
    };
    let outcome = outcomes.remove(0);
    outcomes.truncate(probes().len());
    Some(failed(source, case, outcome, &outcomes))
}
