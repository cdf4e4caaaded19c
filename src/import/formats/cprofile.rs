//! What Python's `pstats` prints, and a `.prof` file becomes: a table of sums, and perhaps the callers or the callees.
//!
//! ```text
//!    ncalls  tottime  percall  cumtime  percall filename:lineno(function)
//!      63/1    0.527    0.000    0.527    0.527 primes.py:1(fib)
//!
//! primes.py:1(fib)  <-    62/2    0.520    0.520  primes.py:1(fib)
//!                            1    0.007    0.527  primes.py:22(main)
//! ```

use crate::import::builder::Builder;
use crate::import::interner::Interner;
use crate::import::reader::{Certainty, Claim, Head, LineReader, Refusal};
use crate::import::text::tidy::tidied;
use crate::model::bytes::{find, split_first, split_last, take_word};
use crate::model::decimal::{Decimal, ONE, integer};
use crate::model::event::FunctionId;
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::limits;
use crate::model::sums::Calls;
use crate::model::time::Time;
use crate::model::trace::Figures;
use crate::model::wording::quote;

/// The end of the table's header.
const HEADER: &str = "filename:lineno(function)";
const HEADINGS: [&str; 6] = [HEADER, "ncalls  ", "Ordered by:", "List reduced from ", "called...", "called by..."];
const NO_TABLE: &str = "These are cProfile's callers or callees without its table. Put what print_stats() prints above \
                        them, or give the .prof file.";

pub fn detect(head: &Head) -> Option<Claim> {
    // A few rows are often copied without their header.
    let rows = head.lines().filter(|line| matches!(line.trim_ascii_end(), [.., b')' | b'}']));
    let rows = rows.filter(|line| row(&tidied(line), 4).is_some()).count();
    let is_own = rows > 0 && (head.has(HEADER) || 2 * rows >= head.lines().filter(|line| line.len() > 3).count());
    if !is_own && head.has("ncalls  tottime  cumtime") {
        return Some(Certainty::Certain.claim(Format::Cprofile, Refusal(Fault::Unreadable(NO_TABLE.into()))));
    }
    (is_own && head.pattern().is_none()).then(|| Certainty::Certain.claim(Format::Cprofile, Pstats::default()))
}

#[derive(Default)]
struct Pstats {
    /// The function whose callers or callees are being listed, and whether they are its callers.
    subject: Option<(FunctionId, bool)>,
    /// The pairs of caller and callee so far, since both lists have each.
    pairs: Interner,
    /// The calls and the time of the whole run, which stand above each of its tables.
    whole: Option<(u64, Time)>,
    is_other_run: bool,
}

impl LineReader for Pstats {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        let line = tidied(line);
        let line = line.trim_ascii();
        let has = |part: &str| find(line, part.as_bytes());
        if let Some(whole) = whole_run(line) {
            self.is_other_run = *self.whole.get_or_insert(whole) != whole;
            return None;
        } else if self.is_other_run && !line.is_empty() {
            return builder.skip("later run's line");
        } else if HEADINGS.iter().any(|heading| has(heading).is_some()) {
            self.subject = None;
            return None;
        }
        let mut rest = line;
        if let Some(at) = has(" <-").or(has(" ->")).filter(|&at| source(line[..at].trim_ascii()).is_some()) {
            self.subject = Some((function(line[..at].trim_ascii(), builder)?, line[at + 1] == b'<'));
            rest = &line[at + 3..];
        }
        match (row(rest, if self.subject.is_some() { 2 } else { 4 }), self.subject) {
            (Some((figures, name)), None) => {
                // pyinstrument writes such a file from its samples.
                if rest.starts_with(b"-1") {
                    builder.set_sampled();
                }
                function(name, builder).and_then(|function| builder.sum(function, figures))
            }
            (Some((figures, name)), Some((subject, lists_callers))) => {
                let other = function(name, builder)?;
                let [caller, callee] = if lists_callers { [other, subject] } else { [subject, other] };
                self.pairs.is_new([caller, callee].map(u32::to_le_bytes).as_flattened()).then_some(())?;
                builder.calls_between(Calls { caller, callee, figures })
            }
            _ if rest.is_empty() => None,
            _ if count(take_word(&mut rest)).and(seconds(take_word(&mut rest))).is_some()
                && rest.first().is_none_or(u8::is_ascii_digit) =>
            {
                builder.bad(format!("The row {} needs a count below 2^32, its times and a function.", quote(line)))
            }
            _ => builder.skip("other line"),
        }
    }

    /// A table of the first few functions must not make their shares look larger.
    fn finish(&mut self, builder: &mut Builder) -> Option<()> {
        let ((calls, time), sums) = (self.whole?, &builder.recording().sums);
        let listed: u64 = sums.functions.iter().map(|(figures, _)| u64::from(figures.calls)).sum();
        let calls = calls.checked_sub(listed).filter(|&calls| calls > 0 && listed > 0)?.try_into().unwrap_or(u32::MAX);
        let exclusive = time.saturating_sub(sums.running()).max(0);
        builder
            .function(b"(not listed)")
            .and_then(|rest| builder.sum(rest, Figures { exclusive, total: exclusive, calls }))
    }
}

/// `705626 function calls (70006 primitive calls) in 1.344 seconds`
fn whole_run(line: &[u8]) -> Option<(u64, Time)> {
    let last = |text| split_last(text, b' ').map_or(text, |(_, word)| word);
    let time = seconds(last(line.strip_suffix(b" seconds")?))?;
    Some((integer(last(&line[..find(line, b" function calls ")?]))?, time))
}

/// In `63/1`, all but one call were recursive. Where nobody counted, it is -1.
fn count(word: &[u8]) -> Option<u64> {
    let all = split_first(word, b'/').map_or(word, |(all, _)| all);
    if all == b"-1" { Some(1) } else { integer(all).filter(|&calls| calls > 0) }
}

/// A clock that was calibrated can give a little less than nothing.
fn seconds(word: &[u8]) -> Option<Time> {
    let time = Decimal::parse(word, 9).filter(|_| word.contains(&b'.'))?;
    Some(time.rounded(ONE).whole.clamp(0, limits::SPAN.into()) as Time)
}

/// A row, which may stand behind a few words, such as a container's name.
fn row(mut line: &[u8], columns: usize) -> Option<(Figures, &[u8])> {
    (0..8).find_map(|_| {
        let row = figures(line, columns);
        take_word(&mut line);
        row
    })
}

/// A row's figures and its function. It has this many times, of which the later half is about the total.
fn figures(mut row: &[u8], columns: usize) -> Option<(Figures, &[u8])> {
    let calls = count(take_word(&mut row))?.try_into().ok()?;
    let times: Vec<Time> = (0..columns).map(|_| seconds(take_word(&mut row))).collect::<Option<_>>()?;
    source(row)?;
    Some((Figures { exclusive: times[0], total: times[columns / 2], calls }, row))
}

/// `primes.py:1(fib)` as its name, its file and its line. A built-in is in braces.
fn source(text: &[u8]) -> Option<(&[u8], &[u8], Option<u32>)> {
    if let [b'{', .., b'}'] = text {
        return Some((text, b"", None));
    }
    let inner = text.strip_suffix(b")")?;
    (0..inner.len()).rev().filter(|&at| inner[at] == b'(').take(9).find_map(|at| {
        let (file, line) = split_last(&inner[..at], b':')?;
        Some((&inner[at + 1..], file, Some(integer(line)?.try_into().ok()?)))
    })
}

fn function(text: &[u8], builder: &mut Builder) -> Option<FunctionId> {
    let (name, file, line) = source(text)?;
    builder.function_at(name, file, line)
}
