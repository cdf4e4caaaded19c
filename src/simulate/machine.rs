//! The one call stack. It adds up each function's time, and notes and repairs every fault of nesting.

use crate::model::column::Column;
use crate::model::diagnostic::Code;
use crate::model::event::{CallId, Event, FunctionId, NAMELESS, NONE, Place};
use crate::model::event_list::{Block, EventList};
use crate::model::events::{Events, Linked};
use crate::model::fault::{Fault, Faults};
use crate::model::limits::{self, Limit};
use crate::model::time::Time;
use crate::model::trace::{Figures, Legend, Trace, Track};

#[derive(Clone, Copy, Default)]
pub struct Account {
    pub figures: Figures,
    /// What the textbook solution would add to the exclusive time, where it counts a tick twice.
    pub textbook_surplus: Time,
    /// How many of its calls are on the stack.
    open: u32,
    /// How many of its calls were ended by a caller's end, and may still get their own at this instant.
    awaited_ends: u32,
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
    /// Whether calls may cross the edges of a track.
    pub is_window: bool,
    /// The starts of the calls that cross the later edge.
    pub cut: Vec<Place>,
    /// Whether to keep the events, or only the totals.
    pub keeps_events: bool,
    pub accounts: Vec<Account>,
    pub faults: Faults,
    /// As [`Linked`] has them.
    pub events: EventList,
    pub tracks: Vec<Track>,
    rows: Vec<Column<CallId>>,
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
    early_ends: Vec<(Event, Event)>,
}

impl Machine {
    pub fn new(functions: usize, keeps_events: bool) -> Self {
        Self { keeps_events, accounts: vec![Account::default(); functions], ..Self::default() }
    }

    #[inline(never)]
    pub fn apply(&mut self, event: Event) {
        self.take(event);
    }

    /// [`Self::apply`] with no call for each event.
    #[inline(never)]
    pub fn apply_all(&mut self, block: &Block) {
        for at in 0..block.len() {
            self.take(block.get(at));
        }
    }

    #[inline(always)]
    fn take(&mut self, event: Event) {
        if event.is_end() { self.end(event) } else { self.start(event) }
    }

    #[inline(always)]
    fn start(&mut self, start: Event) {
        if self.stack.is_empty() && self.began.is_none() {
            (self.began, self.now) = (Some(start.time), start.time);
        }
        if start.time < self.now
            && let Some(end) = self.last_end.filter(|end| end.time <= start.time)
        {
            self.faults.add_at(Fault::TickClaimedTwice { function: start.function(), end }, start);
        }
        self.advance(start.time);
        let row = self.closed_rows + self.stack.len();
        if row == self.rows.len() {
            if self.stack.len() == limits::DEPTH {
                return self.faults.add(Fault::Limit(Limit::Depth), start.place);
            }
            self.rows.push(Column::default());
        }
        let account = &mut self.accounts[start.function() as usize];
        account.figures.calls += 1;
        // Recursion counts once: the total runs from the outermost start to the outermost end.
        account.figures.total -= if account.open == 0 { self.now } else { 0 };
        account.open += 1;
        self.stack.push(Open { start, call: self.events.len() });
        if self.keeps_events {
            self.rows[row].push(self.events.len());
            self.events.push(start.at(self.now));
        }
    }

    #[inline(always)]
    fn end(&mut self, end: Event) {
        if self.early_ends.is_empty()
            && matches!(self.stack.last(), Some(top) if top.start.function() == end.function())
        {
            self.pop(end);
        } else {
            self.unusual_end(end);
        }
    }

    #[inline(never)]
    fn unusual_end(&mut self, end: Event) {
        if self.takes_awaited_end(end) {
            return;
        }
        let function = match self.stack.last() {
            Some(top) if end.function() == NAMELESS => top.start.function(),
            _ => end.function(),
        };
        if self.accounts.get(function as usize).is_none_or(|account| account.open == 0) {
            // A call from before the log would hold all that is running, so nothing may be, nor have been ended
            // by a repair.
            let is_cut = self.is_window && self.stack.is_empty() && self.faults.count(Code::MismatchedEnd) == 0;
            let fault = if is_cut { Fault::CutStart { function } } else { Fault::EndWithoutStart { function } };
            return self.faults.add_at(fault, end);
        }
        let mut is_told = false;
        while let Some(&Open { start, .. }) = self.stack.last() {
            self.pop(end);
            if start.function() == function {
                return;
            } else if self.ends_in_any_order {
                self.accounts[start.function() as usize].awaited_ends += 1;
                self.early_ends.push((end, start));
            } else if !std::mem::replace(&mut is_told, true) {
                self.faults.add_at(Fault::MismatchedEnd { function: end.function(), inner: start }, end);
            }
        }
    }

    /// Whether this end belongs to a call that another end of the same instant has already closed.
    fn takes_awaited_end(&mut self, end: Event) -> bool {
        if self.early_ends.first().is_some_and(|(earlier, _)| earlier.time != end.time) {
            self.report_missing_ends();
        }
        let ends_a_new_call = |top: &Open| top.start.time == end.time && top.start.function() == end.function();
        let is_awaited = !self.stack.last().is_some_and(ends_a_new_call)
            && self.accounts.get(end.function() as usize).is_some_and(|account| account.awaited_ends > 0);
        if is_awaited {
            self.accounts[end.function() as usize].awaited_ends -= 1;
        }
        is_awaited
    }

    fn report_missing_ends(&mut self) {
        for (end, start) in self.early_ends.drain(..) {
            let awaited = &mut self.accounts[start.function() as usize].awaited_ends;
            if *awaited > 0 {
                *awaited -= 1;
                self.faults.add_at(Fault::MismatchedEnd { function: end.function(), inner: start }, end);
            }
        }
    }

    /// Ends the call on top.
    #[inline(always)]
    fn pop(&mut self, end: Event) {
        self.advance(end.time + self.tick);
        self.last_end = Some(end);
        let Some(Open { start, call }) = self.stack.pop() else { return };
        let account = &mut self.accounts[start.function() as usize];
        account.open -= 1;
        account.figures.total += if account.open == 0 { self.now } else { 0 };
        if self.keeps_events {
            self.events.unplaced_mut(call).index = self.events.len();
            let resumes = if let Some(caller) = self.stack.last() { caller.call } else { NONE };
            self.events.push(Event { index: resumes, place: end.place, ..start.ended(self.now) });
        }
    }

    /// Credits the time up to `time` to whoever is on top. The clock never goes back.
    #[inline(always)]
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

    /// Lets a track be idle up to a time: from its start, or after its last call.
    pub fn idle_until(&mut self, time: Time) {
        if self.began.is_none() {
            (self.began, self.now) = (Some(time), time);
        }
        self.advance(time);
    }

    /// Ends the current track. Calls that are still open end with it, and no earlier than `until`.
    pub fn close_track(&mut self, name: String, until: Time) {
        self.report_missing_ends();
        for &Open { start, .. } in &self.stack {
            let function = start.function();
            let fault = if self.is_window { Fault::CutEnd { function } } else { Fault::UnclosedCall { function } };
            self.faults.add_at(fault, start);
            self.cut.extend(self.is_window.then_some(start.place));
        }
        while let Some(top) = self.stack.last() {
            self.apply(top.start.ended(self.now.max(until) - self.tick));
        }
        if let Some(start) = self.began.take() {
            let events = self.tracks.last().map_or(0, |track| track.events.end)..self.events.len();
            let (first_row, depth) = (self.closed_rows as u32, (self.rows.len() - self.closed_rows) as u32);
            self.tracks.push(Track { name, events, start, end: self.now, idle: self.idle, depth, first_row });
        }
        (self.closed_rows, self.idle, self.lag, self.last_end) = (self.rows.len(), 0, 0, None);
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
        let linked = Linked { list: self.events, functions: renumbered.into(), rows: self.rows };
        Trace::new(legend, figures, self.tracks, Events::Linked(linked))
    }

    /// The trace of a machine that was fed from another trace, and so has its functions.
    pub fn into_trace_like(self, legend: &Legend) -> Trace {
        let same: Vec<FunctionId> = (0..legend.frames.len() as u32).collect();
        self.into_trace(legend.clone(), &same)
    }
}
