//! The figures of an input that has only sums. Each row counts as a whole call towards the limit.

use super::Builder;
use crate::model::event::FunctionId;
use crate::model::sums::Calls;
use crate::model::trace::Figures;

impl Builder {
    /// In nanoseconds. A function's first figures stay.
    pub fn sum(&mut self, function: FunctionId, figures: Figures) -> Option<()> {
        self.count(2)?;
        let functions = &mut self.recording.sums.functions;
        functions.resize(self.recording.functions.len(), Default::default());
        match &mut functions[function as usize] {
            (Figures { calls: 1.., .. }, _) => return self.skip("repeated row"),
            row => *row = (figures, self.place),
        }
        Some(())
    }

    pub fn calls_between(&mut self, calls: Calls) -> Option<()> {
        self.count(2).map(|()| self.recording.sums.calls.push(calls))
    }
}
