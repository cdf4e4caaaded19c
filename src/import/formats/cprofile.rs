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

const NO_TABLE: &str = "These are cProfile's callers or callees without its table. Put what print_stats() prints above \
                        them, or give the .prof file.";

pub fn detect(head: &Head) -> Option<Claim> {
    let is_own = head.has("ncalls") && head.lines().any(|line| is_header(&tidied(line)));
    if !is_own && head.has("ncalls  tottime  cumtime") {
        return Some(Certainty::Certain.claim(Format::Cprofile, Refusal(Fault::Unreadable(NO_TABLE.into()))));
    }
    is_own.then(|| Certainty::Certain.claim(Format::Cprofile, Pstats::default()))
}

fn is_header(mut line: &[u8]) -> bool {
    ["ncalls", "tottime", "percall", "cumtime"].iter().all(|title| take_word(&mut line) == title.as_bytes())
}

#[derive(Default)]
struct Pstats {
    is_in_table: bool,
    /// The function whose callers or callees are being listed, and whether they are its callers.
    subject: Option<(FunctionId, bool)>,
    /// The pairs of caller and callee so far, since both lists have each.
    pairs: Interner,
    /// `8 function calls in 1.3 seconds`, which is the same above all tables of one run.
    title: Option<Vec<u8>>,
    is_other_run: bool,
}

impl LineReader for Pstats {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        let line = tidied(line);
        let line = line.trim_ascii();
        let (has, starts) = (|part: &[u8]| find(line, part), |with: &[u8]| line.starts_with(with));
        let is_title = has(b" function calls ").is_some() && line.ends_with(b" seconds");
        if is_title {
            self.is_other_run = self.title.get_or_insert_with(|| line.into()) != line;
        }
        if self.is_other_run && !line.is_empty() {
            return builder.skip("later run's line");
        } else if starts(b"List reduced from ") {
            return builder.skip("unlisted part");
        } else if is_title || starts(b"ncalls ") || starts(b"Ordered by:") || starts(b"Function ") {
            (self.is_in_table, self.subject) = (is_header(line), None);
            return None;
        }
        let arrow = has(b" <-").or_else(|| has(b" ->")).filter(|&at| source(line[..at].trim_ascii()).is_some());
        let row = match arrow.filter(|_| !self.is_in_table) {
            Some(at) => {
                self.subject = Some((function(line[..at].trim_ascii(), builder)?, line[at + 1] == b'<'));
                &line[at + 3..]
            }
            None => line,
        };
        let columns = if self.is_in_table { 4 } else { 2 };
        match (figures(row, columns), self.subject) {
            _ if row.is_empty() => None,
            (Some((figures, name)), None) if self.is_in_table => {
                function(name, builder).and_then(|one| builder.sum(one, figures))
            }
            (Some((figures, name)), Some((subject, lists_callers))) => {
                let other = function(name, builder)?;
                let [caller, callee] = if lists_callers { [other, subject] } else { [subject, other] };
                self.pairs.is_new([caller, callee].map(u32::to_le_bytes).as_flattened()).then_some(())?;
                builder.calls_between(Calls { caller, callee, figures })
            }
            // The `profile` module has a row for itself.
            _ if starts(b"0 ") => None,
            _ if self.is_in_table && begins_as_row(row) => {
                builder.bad(format!("The row {} needs a count below 2^32, four times and a function.", quote(row)))
            }
            _ => builder.skip("other line"),
        }
    }
}

fn begins_as_row(mut row: &[u8]) -> bool {
    count(take_word(&mut row)).is_some() && take_word(&mut row).contains(&b'.')
}

/// In `63/1`, all but one call were recursive.
fn count(word: &[u8]) -> Option<u64> {
    integer(split_first(word, b'/').map_or(word, |(all, _)| all))
}

/// A row's figures and its function. It has this many times, of which the later half is about the total.
fn figures(mut row: &[u8], columns: usize) -> Option<(Figures, &[u8])> {
    let calls = count(take_word(&mut row))?.try_into().ok().filter(|&calls| calls > 0)?;
    // A clock that was calibrated can give a little less than nothing.
    let time = |word| Some(Decimal::parse(word, 9)?.rounded(ONE).whole.clamp(0, limits::SPAN.into()) as Time);
    let times: Vec<Time> = (0..columns).map(|_| time(take_word(&mut row))).collect::<Option<_>>()?;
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
