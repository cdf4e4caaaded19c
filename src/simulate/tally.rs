//! Totals of a text log in constant memory: its events are simulated as they come, and thrown away.

use super::machine::Machine;
use crate::model::event_list::Block;
use crate::model::recording::Recording;
use crate::model::time::Ends;

/// Until the last line is in, ends may still turn out to be of either kind, so both are simulated.
#[derive(Default)]
pub struct Tally {
    inclusive: Machine,
    instant: Machine,
    decimals: u32,
    restarts: u32,
}

impl Tally {
    pub fn add(&mut self, recording: &Recording, blocks: &[Block]) {
        if self.restarts != recording.restarts {
            *self = Self { restarts: recording.restarts, ..Self::default() };
        }
        let decimals = recording.timebase.decimals();
        let factor = 10_i64.pow(decimals - std::mem::replace(&mut self.decimals, decimals));
        for machine in [&mut self.inclusive, &mut self.instant] {
            machine.accounts.resize(recording.functions.len(), Default::default());
            if factor > 1 {
                machine.multiply_times(factor);
            }
        }
        self.inclusive.tick = recording.scale(Some(Ends::Inclusive)).tick;
        for block in blocks {
            self.inclusive.apply_all(block);
            self.instant.apply_all(block);
        }
    }

    pub fn is_past_a_limit(&self) -> bool {
        self.instant.faults.is_fatal()
    }

    pub fn into_machine(self, ends: Ends) -> Machine {
        if ends == Ends::Inclusive { self.inclusive } else { self.instant }
    }
}
