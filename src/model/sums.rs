//! A profile with sums and no stacks, such as cProfile's. It knows who calls whom, one level deep, and no order.

use super::event::{FunctionId, Place};
use super::time::Time;
use super::trace::Figures;
use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub struct Sums {
    /// By function, each with the place that gives it. One that the input does not list has no calls.
    pub functions: Vec<(Figures, Place)>,
    pub calls: Vec<Calls>,
}

/// All calls from one function to another.
#[derive(Clone, Copy)]
pub struct Calls {
    pub caller: FunctionId,
    pub callee: FunctionId,
    /// The part of the callee's figures that is theirs.
    pub figures: Figures,
}

impl Sums {
    pub fn running(&self) -> Time {
        self.functions.iter().fold(0, |sum, (figures, _)| sum.saturating_add(figures.exclusive))
    }

    /// The same of other functions, without those that become `None`. Two that become one are added up.
    pub fn mapped(&self, function: &dyn Fn(FunctionId) -> Option<FunctionId>) -> Self {
        let (mut mapped, mut known) = (Self::default(), FxHashMap::default());
        for (id, &(figures, place)) in (0..).zip(&self.functions).filter_map(|(own, row)| Some((function(own)?, row))) {
            mapped.functions.resize(mapped.functions.len().max(id as usize + 1), Default::default());
            let row = &mut mapped.functions[id as usize];
            *row = (plus(row.0, figures), place);
        }
        for Calls { caller, callee, figures } in &self.calls {
            let Some((caller, callee)) = function(*caller).zip(function(*callee)) else { continue };
            let at = *known.entry((caller, callee)).or_insert(mapped.calls.len() as u32);
            match mapped.calls.get_mut(at as usize) {
                Some(calls) => calls.figures = plus(calls.figures, *figures),
                None => mapped.calls.push(Calls { caller, callee, figures: *figures }),
            }
        }
        mapped
    }
}

fn plus(a: Figures, b: Figures) -> Figures {
    let (exclusive, total) = (a.exclusive.saturating_add(b.exclusive), a.total.saturating_add(b.total));
    Figures { exclusive, total, calls: a.calls.saturating_add(b.calls) }
}
