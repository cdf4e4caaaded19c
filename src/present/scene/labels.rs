//! The words on the bars. A bar with room has its own, and narrow calls of one function in a run share theirs.

use super::Plot;
use super::bars::{Bar, Row};
use super::requests::is_beside_path;
use super::shapes::{Rectangle, Text};
use crate::model::wording::grouped;
use crate::present::abridge::unqualified;
use crate::present::fate::{FAILED, fate};
use crate::present::palette::{INK, MUTED};
use crate::present::program::call_labels;
use crate::query::window::{Piece, State};
use std::ops::Range;

/// In pixels: nothing narrower has a label.
const NARROWEST: f32 = 12.0;
/// From this width on, a bar has room for a good part of any name.
const AMPLE: f32 = 70.0;
/// How far apart two calls of a run may be.
const RUN_GAP: f32 = 8.0;
/// A label is set in this size, and close to the edge, if that saves it from being cut, or its bar is narrow.
const TIGHT: f32 = 10.0;
const LINE_HEIGHT: f32 = 14.0;

pub struct Label {
    pub text: Text,
    pub place: Rectangle,
}

impl Plot<'_> {
    pub(super) fn labels(&self, row: &Row, top: f32) -> Vec<Label> {
        // A bar of a bucket or two may be a far shorter call that was sampled, and a few of those a run by chance.
        let bucket = if self.bucket() > 1 { (self.bucket() as f64 * self.zoom()) as f32 } else { 0.0 };
        let [least, least_of_run] = [3.0, 16.0].map(|buckets| NARROWEST.max(buckets * bucket));
        // These tell one call from the next.
        let are_own = row.panel.trace.program.is_some() || self.has_credits(row);
        let (mut labels, mut bars) = (Vec::new(), &row.bars[..]);
        while let [bar, ..] = bars {
            let is_marked = |bar: &Bar| bar.x.end - bar.x.start >= least && self.has_failed(row, bar.pieces[0].call);
            let is_alone = are_own || bar.x.end - bar.x.start >= AMPLE || is_marked(bar);
            let run = &bars[..if is_alone { 1 } else { run_length(bars, &is_marked) }];
            let run = if run[run.len() - 1].x.end - bar.x.start < least_of_run { &run[..1] } else { run };
            let x = bar.x.start..run[run.len() - 1].x.end;
            if x.end - x.start >= least {
                let forms = self.forms(row, &bar.pieces[0], run.len() == 1);
                // Names that fit are best on their own bars.
                let needed = forms.last().map_or(0.0, |shortest| self.measure(shortest, self.font_size()) + 6.0);
                if run.len() > 1 && run.iter().all(|bar| bar.x.end - bar.x.start >= needed.max(least)) {
                    let own = |bar: &Bar| self.fit(row, &self.forms(row, &bar.pieces[0], true), bar.x.clone(), top);
                    labels.extend(run.iter().flat_map(own));
                } else {
                    let own = self.fit(row, &forms, x.clone(), top);
                    let needs_mark = own.is_empty() && self.has_failed(row, bar.pieces[0].call);
                    labels.extend(if needs_mark { self.fit(row, &[FAILED.into()], x, top) } else { own });
                }
            }
            bars = &bars[run.len()..];
        }
        labels
    }

    /// What a bar could say, the longest first. A run of calls says only what they have in common.
    fn forms(&self, row: &Row, &Piece { state, function, event, call, .. }: &Piece, is_one_call: bool) -> Vec<String> {
        let (chart, trace, legend) = (self.content.chart, &*row.panel.trace, &row.panel.trace.legend);
        match &trace.program {
            _ if state == State::Idle => return vec!["idle".into()],
            Some(program) if row.number > 0 => return call_labels(trace, program, call, self.content.played),
            // A program earns its time line by line, so a stretch's sum would run ahead of the steps.
            Some(_) => return Vec::new(),
            None if self.has_credits(row) => {
                let (start, end) = (trace.events.time(event), trace.events.time(event + 1));
                let is_earned = self.screen.revealed.is_none_or(|revealed| chart.axis.x(end) <= revealed);
                return Vec::from_iter(is_earned.then(|| format!("+{}", grouped(&legend.scale.brief(end - start)))));
            }
            None => {}
        }
        let (label, home) = legend.label_and_file(function);
        let change = row.panel.change(call).filter(|_| is_one_call);
        let fate = is_one_call.then(|| fate(trace, trace.events.get(call))).flatten();
        let is_beside = is_beside_path(row.panel, call) && is_one_call;
        // `(anonymous)` and `<module>` say little without their file.
        let is_home_telling = legend.frames[function as usize].service.is_some() || label.starts_with(['(', '<']);
        let remarks = [
            fate.as_deref(),
            is_beside.then_some("beside the path: making it faster saves nothing"),
            is_beside.then_some("beside the path"),
            home.as_deref().filter(|_| is_home_telling && !is_beside),
        ];
        let has_failed = is_one_call && self.has_failed(row, call);
        let mark = if has_failed { format!("{FAILED} ") } else { change.map_or("", |change| change.arrow()).into() };
        let mut forms = Vec::new();
        for more in remarks.into_iter().flatten() {
            forms.push(format!("{mark}{label} · {more}"));
        }
        forms.push(format!("{mark}{label}"));
        forms.extend(unqualified(&label).map(|name| format!("{mark}{name}")));
        if chart.is_merged && is_one_call {
            let time =
                change.map_or_else(|| legend.scale.brief(trace.length(call)), |change| change.amount(&legend.scale));
            if !time.is_empty() {
                forms.insert(0, format!("{} · {time}", forms[0]));
            }
        }
        forms
    }

    /// Whether it is the strip of a lesson or a shallow chart, which says what each stretch earns.
    fn has_credits(&self, row: &Row) -> bool {
        row.number == 0 && (self.geometry.is_roomy() || self.screen.room > 0.0 && self.geometry.caption > 0.0)
    }

    fn font_size(&self) -> f32 {
        if self.geometry.is_roomy() { 13.0 } else { (self.geometry.bar as f32 - 3.0).min(11.0) }
    }

    /// The lines of the first form that fits. Failing that, the last form, cut.
    fn fit(&self, row: &Row, forms: &[String], x: Range<f32>, top: f32) -> Vec<Label> {
        let Some(shortest) = forms.last() else { return Vec::new() };
        let (height, width) = (self.geometry.bar as f32, x.end - x.start);
        let is_centred = self.has_credits(row);
        let usual = (self.font_size(), if is_centred { 1.0 } else { (height / 4.0).min(width / 12.0).round() });
        let fits = |line: &str, (size, padding): (f32, f32)| self.measure(line, size) <= width - padding - 1.0;
        let (size, padding) = if !fits(shortest, usual) && (width < AMPLE || fits(shortest, (TIGHT, 1.0))) {
            (TIGHT, 1.0)
        } else {
            usual
        };
        let fits = |form: &str| {
            form.lines().all(|line| fits(line, (size, padding))) && (height >= 30.0 || !form.contains('\n'))
        };
        // A cut number would be a wrong number, and a name cut to a letter or two only clutter.
        let ends = shortest.char_indices().skip(3).take_while(|_| !is_centred);
        let cuts = ends.map(|(end, _)| format!("{}…", &shortest[..end])).take_while(|cut| fits(cut));
        let Some(form) = forms.iter().find(|form| fits(form)).cloned().or_else(|| cuts.last()) else {
            return Vec::new();
        };

        let first =
            top + height / 2.0 - LINE_HEIGHT / 2.0 * (form.lines().count() as f32 - 1.0) - f32::from(height >= 24.0);
        let label = |(number, line): (usize, &str)| {
            let (length, y) = (self.measure(line, size), first + number as f32 * LINE_HEIGHT);
            let left = x.start + if is_centred { (width - length) / 2.0 } else { padding };
            let under = row.pixels.get(left as usize..(left + length) as usize).unwrap_or_default();
            let paint = under.first().copied().flatten();
            let fill = paint.filter(|&(_, opacity)| opacity == 100 && under.iter().all(|&one| one == paint));
            let text = Text::new(
                line.into(),
                if is_centred { x.start + width / 2.0 } else { left },
                y,
                size,
                if paint.is_none() && is_centred { MUTED } else { INK },
            );
            let text = Text { is_centred, fill: fill.map(|(colour, _)| colour), ..text };
            Label { text, place: [left, y - LINE_HEIGHT / 2.0, length, LINE_HEIGHT] }
        };
        form.lines().enumerate().map(label).collect()
    }
}

/// How many bars the run has that begins with the first. Slivers of other functions may lie in it.
fn run_length(bars: &[Bar], is_marked: &dyn Fn(&Bar) -> bool) -> usize {
    let kind = |bar: &Bar| (bar.pieces[0].function, bar.pieces[0].state == State::Idle);
    let (start, mut length, mut covered) =
        (bars[0].stretch().start, 1, bars[0].stretch().end - bars[0].stretch().start);
    for (at, bar) in bars.iter().enumerate().skip(1) {
        if bar.x.start - bars[length - 1].x.end > RUN_GAP || bar.x.end - bar.x.start >= AMPLE || is_marked(bar) {
            break;
        } else if kind(bar) == kind(&bars[0]) {
            covered += bar.stretch().end - bar.stretch().start;
            // The function must have most of the room that its name takes.
            length = if 4 * covered >= 3 * (bar.stretch().end - start) { at + 1 } else { length };
        }
    }
    length
}
