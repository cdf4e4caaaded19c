//! Folded stacks, as flamegraph.pl and inferno read them: `main;parse 5`.

use super::names::distinct_names;
use crate::model::time::Time;
use crate::model::trace::Trace;
use crate::model::wording::printable;
use crate::query::calls::exclusive;
use crate::query::merge::merge;

const MOST_BYTES: u64 = 1 << 30;

/// A line for each distinct stack, with its exclusive time. Deep stacks make that quadratic, so it can be refused.
pub fn folded(trace: &Trace, write: &mut impl FnMut(&str)) -> Result<(), &'static str> {
    let names: Vec<String> = distinct_names(trace).iter().map(|name| escape(name)).collect();
    let merged = merge(trace, &trace.span());
    let mut bytes = 0;
    each_stack(&merged, &names, |stack, _| bytes += stack.len() as u64);
    if bytes > MOST_BYTES {
        return Err("As folded stacks, this trace would be larger than 1 GiB. Export it as a Chrome trace instead.");
    }
    each_stack(&merged, &names, |stack, time| {
        write(&format!("{stack}{}{}\n", gap_after(stack), trace.legend.scale.figure(time)))
    });
    Ok(())
}

fn each_stack(merged: &Trace, names: &[String], mut visit: impl FnMut(&str, Time)) {
    let mut stack = String::new();
    for call in 0..merged.events.len() {
        let event = merged.events.get(call);
        let name = &names[event.function() as usize];
        if event.is_end() {
            stack.truncate(stack.len() - name.len() - 1);
            continue;
        }
        stack.extend([";", name]);
        if let time @ 1.. = exclusive(merged, call) {
            visit(&stack[1..], time);
        }
    }
}

/// Two numbers with one blank between them would be the counts of two runs, so `step 1` is followed by two blanks.
fn gap_after(stack: &str) -> &'static str {
    if stack.rsplit_once(char::is_whitespace).is_some_and(|(_, last)| is_number(last)) { "  " } else { " " }
}

fn escape(name: &str) -> String {
    name.chars().map(|c| if c == ';' { ':' } else { printable(c) }).collect()
}

fn is_number(word: &str) -> bool {
    word.replacen('.', "", 1).bytes().all(|byte| byte.is_ascii_digit())
}
