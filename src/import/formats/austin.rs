//! Austin's samples: `P14043;T0:14043;app.py:main:22;app.py:parse:7 2109`. Those of a thread are laid end to end.

use crate::import::builder::Builder;
use crate::import::reader::{Certainty, Claim, Head, LineReader};
use crate::model::bytes::{split_first, split_last, string};
use crate::model::decimal::{Decimal, Measure};
use crate::model::event::FunctionId;
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::stack_tree::EMPTY;
use crate::model::wording::quote;

const NO_MODE: &str = "No time is negative. If these are samples of memory, put \"# mode: memory\" above them.";

pub fn detect(head: &Head) -> Option<Claim> {
    let samples = head.lines().filter_map(split_thread).count();
    let is_own = head.lines().any(|line| line.starts_with(b"# austin: ")) || 2 * samples > head.lines().count();
    let austin = Austin { wanted: head.metric(), mode: "wall".into(), metric: None };
    (is_own && head.pattern().is_none()).then(|| Certainty::Certain.claim(Format::Austin, austin))
}

/// `P14043;T0:14043`, and the rest.
fn split_thread(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let line = line.trim_ascii();
    let (process @ [b'P', b'0'..=b'9', ..], rest @ [b'T', b'0'..=b'9' | b'a'..=b'f', ..]) = split_first(line, b';')?
    else {
        return None;
    };
    Some(line.split_at(process.len() + 1 + rest.iter().position(|byte| b"; ".contains(byte)).unwrap_or(rest.len())))
}

struct Austin {
    wanted: Option<String>,
    /// `wall`, `cpu`, `memory`, or `full`, which has all three.
    mode: String,
    /// Settled at the first sample.
    metric: Option<String>,
}

impl LineReader for Austin {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        let Some((thread, rest)) = split_thread(line) else {
            return match line.trim_ascii() {
                [b'#', ..] | [] => line.trim_ascii().strip_prefix(b"# mode: ").map(|mode| self.mode = string(mode)),
                _ => builder.skip("other line"),
            };
        };
        let (frames, figures) = split_last(rest, b' ').unwrap_or_default();
        let figures: Option<Vec<_>> = figures.split(|&byte| byte == b',').map(|one| Decimal::parse(one, 0)).collect();
        let (time, is_idle, memory) = match figures.as_deref() {
            Some(&[figure]) => (figure, false, figure),
            Some(&[time, idle, memory]) => (time, idle.whole != 0, memory),
            _ => return builder.bad(format!("The sample {} has no weight. Copy the file again, whole.", quote(line))),
        };
        if self.metric.is_none() {
            let all = if figures?.len() > 1 { vec!["wall", "cpu", "memory"] } else { vec![&*self.mode] };
            let chosen =
                builder.choose_metric(all.iter().map(|&one| one.into()).collect(), self.wanted.as_deref(), 0)?;
            self.metric = Some(all[chosen].into());
        }
        let (weight, is_counted) = match self.metric.as_deref()? {
            "memory" => (Measure::BYTES.of(memory), true),
            metric => (Measure::MICROSECONDS.of(time), metric != "cpu" || !is_idle),
        };
        match weight.value.whole {
            ..0 if weight.measure != Measure::BYTES => builder.fault(Fault::Unreadable(NO_MODE.into())),
            ..0 => return builder.skip("negative sample"),
            0 => return None,
            _ => {}
        }
        let frames = frames.split(|&byte| byte == b';').filter(|frame| !frame.is_empty());
        let functions: Vec<_> = frames.map(|frame| function(frame, builder)).collect::<Option<_>>()?;
        let (track, stack) = (builder.track(thread)?, builder.stack_of(&functions)?);
        builder.append_sample(track, if is_counted { stack } else { EMPTY }, weight)
    }
}

/// `file:function:line`. The line is the one that runs, and so no part of who it is. A collection is `:GC:`.
fn function(frame: &[u8], builder: &mut Builder) -> Option<FunctionId> {
    let (file, name) = split_last(frame, b':').and_then(|(rest, _)| split_last(rest, b':')).unwrap_or((b"", frame));
    builder.function_at(name, file, None)
}
