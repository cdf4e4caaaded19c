//! Folded stacks, as flamegraph.pl takes them: `main;parse 5`. Each line is a sample, and they are laid end to end.

use crate::import::builder::Builder;
use crate::import::reader::{Certainty, Claim, Head, LineReader, Refusal};
use crate::model::bytes::is_blank;
use crate::model::decimal::{Decimal, Measure};
use crate::model::event::FunctionId;
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::question::{Choice, Question};
use crate::model::wording::quote;

/// Files that the first release exported have this after a name that ends in a number.
const WORD_JOINER: &[u8] = "\u{2060}".as_bytes();

const PATTERN: &str = "{stack} {count}";

const DIFFERENTIAL: &str = "Every line ends in two numbers, as in a differential file, which compares two runs. \
    Keep the counts of one run. If the first number is part of a name, join it on, as in step_1.";

pub fn detect(head: &Head) -> Option<Claim> {
    let lines: Vec<&[u8]> = head.lines().filter(|line| !is_remark(line)).collect();
    let stacks: Vec<&[u8]> = lines.iter().filter_map(|line| split(line)).map(|(stack, _)| stack).collect();
    // Cells and sentences have a blank after their semicolons, and `0:start: 5` is an event.
    let is_path =
        |stack: &[u8]| stack.split(|&byte| byte == b';').all(|frame| frame.first().is_some_and(|c| *c != b' '));
    let paths = stacks.iter().filter(|stack| stack.is_empty() || is_path(stack) && !stack.ends_with(b":")).count();
    // With no semicolon, any line that ends in a number would do, so that has to be asked for.
    let is_folded = match head.pattern() {
        Some(pattern) => pattern == PATTERN,
        None => stacks.iter().any(|stack| stack.contains(&b';')) && 3 * paths >= 2 * lines.len(),
    };
    let certainty = is_folded.then_some(Certainty::Certain)?;
    let has_two_weights = |stack: &&[u8]| stack.is_empty() || split(stack).is_some();
    // Our own export parts a name that ends in a number from its weight by two blanks.
    let is_parted = |line: &&[u8]| line.trim_ascii_end().rsplit(is_blank).nth(1) == Some(b"");
    if !stacks.is_empty() && stacks.iter().all(has_two_weights) && !lines.iter().any(is_parted) {
        return Some(certainty.claim(Format::Folded, Refusal(Fault::Unreadable(DIFFERENTIAL.into()))));
    }
    Some(certainty.claim(Format::Folded, Folded::default()))
}

/// A text that no format claims could be stacks of one function each.
pub fn hint(head: &Head) -> Option<Question> {
    let mut lines = head.lines().filter(|line| !is_remark(line)).peekable();
    let is_flat = lines.peek().is_some() && lines.all(|line| split(line).is_some() && !line.contains(&b':'));
    let choices = vec![Choice::pattern("Read as folded stacks", PATTERN.into())];
    is_flat.then(|| Question {
        text: "These lines could be a flat profile, each a function and its count.".into(),
        choices,
    })
}

fn is_remark(line: &[u8]) -> bool {
    line.trim_ascii().is_empty() || (line.starts_with(b"# ") || line.starts_with(b"```")) && split(line).is_none()
}

/// A line's stack and its weight. py-spy leaves the stack empty where no Python was running.
fn split(line: &[u8]) -> Option<(&[u8], Decimal)> {
    let line = line.trim_ascii_end();
    let (stack, weight) = line.split_at(line.iter().rposition(is_blank)?);
    Some((stack.trim_ascii(), Decimal::parse(&weight[1..], 0).filter(|weight| weight.whole >= 0)?))
}

#[derive(Default)]
struct Folded {
    stack: Vec<FunctionId>,
}

impl LineReader for Folded {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        let (stack, weight) = weighed(line, builder)?;
        self.stack.clear();
        for frame in stack.split(|&byte| byte == b';').filter(|frame| !frame.is_empty()) {
            self.stack.push(builder.function_or_id(frame.strip_suffix(WORD_JOINER).unwrap_or(frame))?);
        }
        let (track, stack) = (builder.track(b"")?, builder.stack_of(&self.stack)?);
        builder.append_sample(track, stack, Measure::TICKS.of(weight))
    }
}

/// A line's stack and its weight, or else a note of what it is.
pub fn weighed<'a>(line: &'a [u8], builder: &mut Builder) -> Option<(&'a [u8], Decimal)> {
    split(line).or_else(|| match line.trim_ascii() {
        [] => None,
        _ if is_remark(line) => builder.skip("other line").and(None),
        _ => builder.bad(format!("{} is no stack with a weight. Write it like main;parse 5.", quote(line))),
    })
}
