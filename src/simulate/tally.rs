//! Totals of a text log in constant memory: its events are simulated as they come, and thrown away.

use super::machine::Machine;
use crate::recording::Recording;
use crate::time::Ends;

/// Until the last line is in, ends may still turn out to be of either kind, so both are simulated.
#[derive(Default)]
pub struct Tally {
    inclusive: Machine,
    instant: Machine,
    decimals: u32,
    restarts: u32,
}

impl Tally {
    pub fn drain(&mut self, recording: &mut Recording) {
        if self.restarts != recording.restarts {
            *self = Self { restarts: recording.restarts, ..Self::default() };
        }
        let factor = 10_i64.pow(recording.decimals - std::mem::replace(&mut self.decimals, recording.decimals));
        for machine in [&mut self.inclusive, &mut self.instant] {
            machine.accounts.resize(recording.names.len(), Default::default());
            if factor > 1 {
                machine.multiply_times(factor);
            }
        }
        self.inclusive.tick = recording.scale(Some(Ends::Inclusive)).tick;
        for event in recording.lanes.iter_mut().flat_map(|lane| lane.events.drain()) {
            self.inclusive.apply(event);
            self.instant.apply(event);
        }
    }

    pub fn is_past_a_limit(&self) -> bool {
        self.instant.faults.is_fatal()
    }

    pub fn into_machine(self, ends: Ends) -> Machine {
        if ends == Ends::Inclusive { self.inclusive } else { self.instant }
    }
}
