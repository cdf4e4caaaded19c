//! Makes exercises. Teachers hand seeds out, so a seed must give the same log in every release: change nothing here
//! that draws a random number or accepts a log.

use super::mistakes::Mistake;
use super::random::Random;
use crate::analyzer::trace_of;
use serde::Deserialize;

/// Each level has all that the ones before it have.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Nesting,
    Recursion,
    IdleGaps,
    OneTickCalls,
}

/// A valid log on which the right answer and the classic mistakes all differ.
pub fn exercise(seed: u32, level: Level) -> String {
    let mut random = Random(u64::from(seed) << 8 | level as u64);
    loop {
        if let Some(log) = draft(&mut random, level).filter(|log| tells_mistakes_apart(log)) {
            return log;
        }
    }
}

fn draft(random: &mut Random, level: Level) -> Option<String> {
    let (n, mut calls) = (if level == Level::OneTickCalls { 4 } else { 3 }, 3 + level as u32);
    let mut log = format!("n = {n}\n");
    let (mut stack, mut used, mut now) = (Vec::<(u32, u32)>::new(), 0_u32, 0);
    let (mut recursion, mut idle, mut one_tick) = (false, false, false);
    while calls > 0 || !stack.is_empty() {
        if calls > 0 && (stack.is_empty() || stack.len() < 3 && random.below(2) == 0) {
            let function = if used == 0 { 0 } else { random.below(n) };
            // A first callee leaves its caller a tick, so that no two starts share one.
            let wait =
                if used == 0 { 0 } else { random.below(3) + u32::from(stack.last().is_some_and(|top| top.1 == now)) };
            idle |= stack.is_empty() && wait > 0;
            recursion |= stack.iter().any(|open| open.0 == function);
            (now, calls, used) = (now + wait, calls - 1, used | 1 << function);
            log += &format!("{function}:start:{now}\n");
            stack.push((function, now));
        } else if let Some((function, start)) = stack.pop() {
            now += random.below(3);
            one_tick |= now == start;
            log += &format!("{function}:end:{now}\n");
            now += 1;
        }
    }
    let wanted = [Level::Recursion, Level::IdleGaps, Level::OneTickCalls].map(|feature| level >= feature);
    (used + 1 == 1 << n && [recursion, idle, one_tick] == wanted).then_some(log)
}

fn tells_mistakes_apart(log: &str) -> bool {
    let trace = trace_of(log);
    let mut answers = vec![trace.figures.iter().map(|figures| figures.exclusive).collect::<Vec<_>>()];
    Mistake::CLASSIC.into_iter().all(|mistake| {
        let answer = mistake.times(&trace);
        let is_new = !answers.contains(&answer);
        answers.push(answer);
        is_new
    })
}
