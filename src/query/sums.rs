//! Hiding, for a profile that has sums and no stacks.

use crate::model::event::FunctionId;
use crate::model::sums::{Calls, Sums};
use crate::model::time::Time;

/// Hidden functions may call each other in a circle. What is still going round after this many steps has no caller.
const MOST_STEPS: usize = 200;

/// Gives the exclusive time of hidden functions to their callers. The file says how much of it is each caller's. Where
/// that caller is hidden too, the time goes on to its callers, in proportion to the time that each has in it.
pub fn given_to_callers(sums: &Sums, is_hidden: &dyn Fn(FunctionId) -> bool) -> Sums {
    let mut given = sums.clone();
    let calls = Vec::from_iter(sums.calls.iter().filter(|calls| is_hidden(calls.callee)));
    let mut moving =
        Vec::from_iter((0..).zip(&sums.functions).map(|(id, row)| if is_hidden(id) { row.0.exclusive } else { 0 }));
    for step in 0..MOST_STEPS {
        // A function's time in its own calls of itself has to go further out.
        let weight = |calls: &Calls| match step {
            0 => calls.figures.exclusive,
            _ if calls.caller == calls.callee => 0,
            _ => calls.figures.total,
        };
        let (mut weights, mut next) = (vec![0_i128; moving.len()], vec![0; moving.len()]);
        calls.iter().for_each(|calls| weights[calls.callee as usize] += i128::from(weight(calls)));
        for calls in calls.iter().filter(|calls| weight(calls) > 0) {
            let (left, weights) = (&mut moving[calls.callee as usize], &mut weights[calls.callee as usize]);
            let part = (i128::from(*left) * i128::from(weight(calls)) / *weights) as Time;
            (*left, *weights) = (*left - part, *weights - i128::from(weight(calls)));
            match is_hidden(calls.caller) {
                true => next[calls.caller as usize] += part,
                false => given.functions[calls.caller as usize].0.exclusive += part,
            }
        }
        moving = next;
        if moving.iter().all(|&time| time == 0) {
            break;
        }
    }
    given
}
