//! The folded stacks of Rust's tracing-flame: `ThreadId(1)-main; app::run:src/main.rs:5 174897`. The first field is
//! the thread, and the weight is in nanoseconds.

use super::folded::weighed;
use crate::import::builder::Builder;
use crate::import::reader::{Certainty, Claim, Head, LineReader};
use crate::model::bytes::{find, split_last};
use crate::model::decimal::{Measure, integer};
use crate::model::format::Format;

pub fn detect(head: &Head) -> Option<Claim> {
    let is_sample = |line: &&[u8]| {
        has_thread(line) && split_last(line.trim_ascii_end(), b' ').is_some_and(|(_, weight)| integer(weight).is_some())
    };
    let samples = Vec::from_iter(head.lines().filter(is_sample));
    let is_own = 2 * samples.len() >= head.lines().filter(|line| !line.is_empty()).count()
        && samples.iter().any(|line| find(line, b"; ").is_some());
    (is_own && head.pattern().is_none()).then(|| Certainty::Certain.claim(Format::Folded, TracingFlame))
}

fn has_thread(line: &[u8]) -> bool {
    [&b"ThreadId("[..], b"all-threads"].iter().any(|thread| line.trim_ascii_start().starts_with(thread))
}

struct TracingFlame;

impl LineReader for TracingFlame {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        if !has_thread(line) && !line.trim_ascii().is_empty() {
            return builder.skip("other line");
        }
        let (stack, weight) = weighed(line, builder)?;
        let mut fields = stack.split(|&byte| byte == b';').map(<[u8]>::trim_ascii);
        let track = builder.track(fields.next()?)?;
        let functions: Vec<_> = fields.map(|name| builder.function(name)).collect::<Option<_>>()?;
        let stack = builder.stack_of(&functions)?;
        builder.append_sample(track, stack, Measure::nanoseconds(1).of(weight))
    }
}
