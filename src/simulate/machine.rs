//! The one call stack. It adds up each function's time, and notes and repairs every fault of nesting.

use crate::column::Column;
use crate::diagnostic::{Code, Faults};
use crate::event::{Event, FunctionId, NAMELESS};
use crate::limits::{self, Limit};
use crate::time::Time;
use crate::trace::{CallId, Figures, Legend, NONE, Trace, Track};

#[derive(Clone, Copy, Default)]
pub struct Account {
    pub figures: Figures,
    /// What the textbook solution would add to the exclusive time, where it counts a tick twice.
    pub textbook_surplus: Time,
    /// How many of its calls are on the stack.
    open: u32,
    /// How many of its calls were closed ahead of an end that may still come at this instant.
    owed: u32,
}

#[derive(Clone, Copy)]
struct Open {
    start: Event,
    call: CallId,
}

#[derive(Default)]
pub struct Machine {
    /// Added to each end. This is the only place where inclusive and instant ends differ.
    pub tick: Time,
    /// Whether the ends of one instant may come in any order, as in trace files.
    pub ends_in_any_order: bool,
    /// Whether to keep the events, or only the totals.
    pub keeps_events: bool,
    pub accounts: Vec<Account>,
    pub faults: Faults,
    pub events: Column<Event>,
    pub tracks: Vec<Track>,
    row_sizes: Vec<u32>,
    /// The rows of the tracks that are already closed.
    closed_rows: usize,
    stack: Vec<Open>,
    /// When the current track began, and how long it has been idle.
    began: Option<Time>,
    idle: Time,
    now: Time,
    /// How far the textbook solution's `prev` is behind `now`.
    lag: Time,
    last_end: Option<Event>,
    /// Ends that closed a call below the top, each with a call that it took along.
    owed: Vec<(Event, Event)>,
}

impl Machine {
    pub fn new(functions: usize, keeps_events: bool) -> Self {
        Self { keeps_events, accounts: vec![Account::default(); functions], ..Self::default() }
    }

    #[cfg_attr(feature = "wasm-full", inline(always))]
    pub fn apply(&mut self, event: Event) {
        if event.is_end() { self.end(event) } else { self.start(event) }
    }

    #[cfg_attr(feature = "wasm-full", inline(always))]
    fn start(&mut self, start: Event) {
        if self.stack.is_empty() && self.began.is_none() {
            (self.began, self.now) = (Some(start.time), start.time);
        }
        if start.time < self.now
            && let Some(end) = self.last_end.filter(|end| end.time <= start.time)
        {
            self.faults.clash(Code::TickClaimedTwice, start, end);
        }
        self.advance(start.time);
        let row = self.closed_rows + self.stack.len();
        if row == self.row_sizes.len() {
            if self.stack.len() == limits::DEPTH {
                return self.faults.limit(Limit::Depth, start.place);
            }
            self.row_sizes.push(0);
        }
        self.row_sizes[row] += 1;
        let account = &mut self.accounts[start.function() as usize];
        account.figures.calls += 1;
        // Recursion counts once: the total runs from the outermost start to the outermost end.
        account.figures.total -= if account.open == 0 { self.now } else { 0 };
        account.open += 1;
        self.stack.push(Open { start, call: self.events.len() });
        if self.keeps_events {
            self.events.push(start.at(self.now));
        }
    }

    #[cfg_attr(feature = "wasm-full", inline(always))]
    fn end(&mut self, end: Event) {
        if self.owed.is_empty() && self.stack.last().is_some_and(|top| top.start.function() == end.function()) {
            self.pop(end);
        } else {
            self.unusual_end(end);
        }
    }

    #[inline(never)]
    fn unusual_end(&mut self, end: Event) {
        if self.settles_debt(end) {
            return;
        }
        let function = match self.stack.last() {
            Some(top) if end.function() == NAMELESS => top.start.function(),
            _ => end.function(),
        };
        if self.accounts.get(function as usize).is_none_or(|account| account.open == 0) {
            return self.faults.clash(Code::EndWithoutStart, end, end);
        }
        let mut is_told = false;
        while let Some(&Open { start, .. }) = self.stack.last() {
            self.pop(end);
            if start.function() == function {
                return;
            } else if self.ends_in_any_order {
                self.accounts[start.function() as usize].owed += 1;
                self.owed.push((end, start));
            } else if !std::mem::replace(&mut is_told, true) {
                self.faults.clash(Code::MismatchedEnd, end, start);
            }
        }
    }

    /// Whether this end belongs to a call that another end of the same instant has already closed.
    fn settles_debt(&mut self, end: Event) -> bool {
        if self.owed.first().is_some_and(|(earlier, _)| earlier.time != end.time) {
            self.call_in_debts();
        }
        let ends_a_new_call = |top: &Open| top.start.time == end.time && top.start.function() == end.function();
        let is_owed = !self.stack.last().is_some_and(ends_a_new_call)
            && self.accounts.get(end.function() as usize).is_some_and(|account| account.owed > 0);
        if is_owed {
            self.accounts[end.function() as usize].owed -= 1;
        }
        is_owed
    }

    fn call_in_debts(&mut self) {
        for (end, start) in self.owed.drain(..) {
            let owed = &mut self.accounts[start.function() as usize].owed;
            if *owed > 0 {
                *owed -= 1;
                self.faults.clash(Code::MismatchedEnd, end, start);
            }
        }
    }

    /// Ends the call on top.
    #[cfg_attr(feature = "wasm-full", inline(always))]
    fn pop(&mut self, end: Event) {
        self.advance(end.time + self.tick);
        self.last_end = Some(end);
        let Some(Open { start, call }) = self.stack.pop() else { return };
        let account = &mut self.accounts[start.function() as usize];
        account.open -= 1;
        account.figures.total += if account.open == 0 { self.now } else { 0 };
        if self.keeps_events {
            self.events[call].link = self.events.len();
            let caller = self.stack.last().map_or(NONE, |caller| caller.call);
            self.events.push(end.with_function(start.function()).at(self.now).linked(caller));
        }
    }

    /// Credits the time up to `time` to whoever is on top. The clock never goes back.
    #[cfg_attr(feature = "wasm-full", inline(always))]
    fn advance(&mut self, time: Time) {
        let (elapsed, lag) = ((time - self.now).max(0), (self.now - time).max(0));
        match self.stack.last() {
            Some(top) => {
                let account = &mut self.accounts[top.start.function() as usize];
                account.figures.exclusive += elapsed;
                account.textbook_surplus = account.textbook_surplus.wrapping_add(self.lag - lag);
            }
            None => self.idle += elapsed,
        }
        self.now += elapsed;
        self.lag = lag;
    }

    /// Ends the current track. Calls that are still open end with it, and no earlier than `until`.
    pub fn close_track(&mut self, name: String, until: Time) {
        self.call_in_debts();
        for open in &self.stack {
            self.faults.clash(Code::UnclosedCall, open.start, open.start);
        }
        while let Some(top) = self.stack.last() {
            self.pop(top.start.ended(self.now.max(until) - self.tick));
        }
        if let Some(start) = self.began.take() {
            let events = self.tracks.last().map_or(0, |track| track.events.end)..self.events.len();
            let depth = (self.row_sizes.len() - self.closed_rows) as u32;
            self.tracks.push(Track { name, events, start, end: self.now, idle: self.idle, depth });
        }
        (self.closed_rows, self.idle, self.lag, self.last_end) = (self.row_sizes.len(), 0, 0, None);
    }

    /// Keeps up when the times gain decimals halfway through a track.
    pub fn multiply_times(&mut self, factor: Time) {
        let accounts = self.accounts.iter_mut().flat_map(|account| {
            [&mut account.figures.exclusive, &mut account.figures.total, &mut account.textbook_surplus]
        });
        let events = self.stack.iter_mut().map(|open| &mut open.start).chain(&mut self.last_end);
        let clocks = [&mut self.tick, &mut self.idle, &mut self.now, &mut self.lag].into_iter().chain(&mut self.began);
        for time in accounts.chain(events.map(|event| &mut event.time)).chain(clocks) {
            *time = time.saturating_mul(factor);
        }
        self.faults.multiply_times(factor);
    }

    /// `renumbered` maps each account to a function of the legend, or to none at all.
    pub fn into_trace(self, legend: Legend, renumbered: &[FunctionId]) -> Trace {
        let mut figures = vec![Figures::default(); legend.frames.len()];
        for (account, &function) in self.accounts.iter().zip(renumbered) {
            if let Some(figures) = figures.get_mut(function as usize) {
                *figures = account.figures;
            }
        }
        Trace::new(legend, figures, self.tracks, self.events, &self.row_sizes, renumbered)
    }

    /// The trace of a machine that was fed from another trace, and so has its functions.
    pub fn into_trace_like(self, legend: &Legend) -> Trace {
        let same: Vec<FunctionId> = (0..legend.frames.len() as u32).collect();
        self.into_trace(legend.clone(), &same)
    }
}
