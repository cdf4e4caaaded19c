//! The report: the same object from the Rust API, `analyze()`, the element and `--format json`.

use crate::Analysis;
use crate::Format;
use crate::model::diagnostic::Diagnostic;
use crate::model::event::FunctionId;
use crate::model::frame::Frame;
use crate::model::time::{Ends, Figure, Time, Unit};
use crate::model::trace::{Legend, Stretch, Trace};
use crate::query::order::{SortBy, order};
use crate::query::range::{OnPath, Totals, paths};
use serde::Serialize;

/// The figures of one input. With `ok` false, only `version` and `diagnostics` mean anything.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "wasm", tsify(missing_as_null))]
#[non_exhaustive]
pub struct Report {
    /// The version of this format.
    #[cfg_attr(feature = "wasm", tsify(type = "1"))]
    pub version: u32,
    /// Whether there is a result.
    pub ok: bool,
    /// What the input was read as.
    pub format: Format,
    /// What the figures count.
    pub unit: Unit,
    /// How the ends were read.
    pub ends: Ends,
    /// Where times count from, as a decimal number. It is 0 unless the input's own times are past 2^53.
    pub origin: String,
    /// The pattern by which an app log or a table was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// What a profile's figures count, where it names that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<String>,
    /// All that it can be read for, each a value for [`Options::metric`](crate::Options::metric).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metrics: Option<Vec<String>>,
    /// The exclusive time of each id, or `None` where functions are names.
    pub exclusive: Option<Vec<Figure>>,
    /// By id, or else in order of first appearance.
    pub functions: Vec<FunctionReport>,
    /// One for each thread.
    pub tracks: Vec<TrackReport>,
    /// The attribution timeline, track after track, if [`Options::timeline`](crate::Options::timeline) was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeline: Option<Vec<Interval>>,
    /// Where there is a baseline: each function of either run, the largest change of exclusive time first. Where
    /// slow requests are compared with typical ones, it is the largest change on the critical path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Vec<Comparison>>,
    /// For either: what changed, in a few sentences.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<String>,
    /// Errors first, then warnings, then notes.
    pub diagnostics: Vec<Diagnostic>,
}

/// One function's figures, summed over all tracks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "wasm", tsify(missing_as_null))]
#[non_exhaustive]
pub struct FunctionReport {
    /// Its name, or its id in digits.
    pub name: String,
    /// Its source file, where the input says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Its line in that file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The service that its spans are from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub service: Option<String>,
    /// Its time on top of the stack.
    pub exclusive: Figure,
    /// Its time anywhere on the stack. Recursion counts once.
    pub total: Figure,
    /// `None` for sampled profiles, which do not know.
    pub calls: Option<u32>,
    /// Where there are requests: its time on all their critical paths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub critical: Option<Figure>,
    /// Where there are requests: how many of its calls failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errors: Option<u32>,
}

/// One function on both sides of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "wasm", tsify(missing_as_null))]
#[non_exhaustive]
pub struct Comparison {
    /// Its name in the later run, if that has it.
    pub name: String,
    /// Its source file, where the input says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The service that its spans are from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub service: Option<String>,
    /// `None` if it is new.
    pub before: Option<RunFigures>,
    /// `None` if it has vanished.
    pub after: Option<RunFigures>,
    /// Where a side has several runs: the largest change of its exclusive time that chance explains.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub noise: Option<Figure>,
}

/// A function's figures on one side, as in a [`FunctionReport`]. Those of several runs are medians, and those of
/// requests are means for one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "wasm", tsify(missing_as_null))]
#[non_exhaustive]
pub struct RunFigures {
    /// Its time on top of the stack.
    pub exclusive: Figure,
    /// Its time anywhere on the stack.
    pub total: Figure,
    /// `None` for a sampled profile.
    pub calls: Option<Figure>,
    /// Only where requests are compared: its time on the critical path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub critical: Option<Figure>,
    /// Only there: how many of its calls failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errors: Option<Figure>,
    /// Only where the side has several runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spread: Option<Spread>,
}

/// How far a run typically is from the median of the runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Spread {
    /// That of the exclusive time.
    pub exclusive: Figure,
    /// That of the total.
    pub total: Figure,
}

/// `None` where there is only one run.
pub(crate) fn comparison(legend: &Legend, totals: &Totals) -> Option<Vec<Comparison>> {
    let earlier = totals.before.as_deref()?;
    let entry = |function: FunctionId| {
        let at = function as usize;
        let times =
            |run: &Totals| [run.figures[at].exclusive, run.figures[at].total].map(|time| run.scale.figure(time));
        let on_side = |side: &Totals| {
            let ([exclusive, total], calls) = (times(side), side.figures[at].calls);
            let spread = side.spread.as_deref().map(times).map(|[exclusive, total]| Spread { exclusive, total });
            let (count, has_paths) = (|sum: u32| Figure::new(side.hundredths(sum), 2), side.paths.is_some());
            (calls > 0).then(|| RunFigures {
                exclusive,
                total,
                calls: side.counts_calls.then(|| count(calls)),
                critical: has_paths.then(|| side.scale.figure(side.critical(function))),
                errors: has_paths.then(|| count(side.errors(function))),
                spread,
            })
        };
        let change = totals.change_of(&|run| run.figures[at].exclusive);
        let noise = (change.spreads != [None; 2]).then(|| totals.scale.figure(change.noise));
        let Frame { name, file, service, .. } = legend.frames[at].clone();
        Comparison { name, file, service, before: on_side(earlier), after: on_side(totals), noise }
    };
    let functions = order(legend, totals, SortBy::Change).into_iter();
    Some(functions.filter(|&function| totals.has_calls_of(function)).map(entry).collect())
}

/// One thread.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "wasm", tsify(missing_as_null))]
#[non_exhaustive]
pub struct TrackReport {
    /// Empty where the input has no threads.
    pub name: String,
    /// The time of its first event.
    pub start: Figure,
    /// The time of its last event.
    pub end: Figure,
    /// How long its stack was empty between the two.
    pub idle: Figure,
}

/// The stretch between two events of a track. It is half-open and never empty.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "wasm", tsify(missing_as_null))]
#[non_exhaustive]
pub struct Interval {
    /// An index into the report's tracks.
    pub track: u32,
    /// Where it begins.
    pub start: Figure,
    /// Where the next one begins.
    pub end: Figure,
    /// An index into the report's functions, or `None` while idle.
    pub function: Option<u32>,
    /// 0 for an outermost call, or `None` while idle.
    pub depth: Option<u32>,
}

impl Analysis {
    /// All the figures, ready to be serialized.
    pub fn report(&self) -> Report {
        self.report_of(&self.trace, paths(&self.trace, None).as_deref(), self.keeps_events)
    }

    /// `trace` is its own, or a part of that.
    pub(crate) fn report_of(&self, trace: &Trace, paths: Option<&[OnPath]>, timeline: bool) -> Report {
        let (legend, scale) = (&trace.legend, &trace.legend.scale);
        let mut report = Report {
            version: 1,
            ok: self.is_ok(),
            format: self.format,
            unit: scale.unit,
            ends: scale.ends(),
            origin: scale.origin.to_string(),
            pattern: self.pattern.clone(),
            metric: self.metric.clone(),
            metrics: (!self.metrics.is_empty()).then(|| self.metrics.clone()),
            exclusive: None,
            functions: Vec::new(),
            tracks: Vec::new(),
            timeline: None,
            comparison: None,
            verdict: None,
            diagnostics: self.diagnostics.clone(),
        };
        if !report.ok {
            return report;
        }
        let point = |time: Time| scale.figure(time + scale.since_origin);
        let mut indexes = Vec::new();
        for (at, (frame, figures)) in legend.frames.iter().zip(&trace.figures).enumerate() {
            indexes.push(report.functions.len() as u32);
            if figures.calls == 0 && !legend.has_ids {
                continue;
            }
            report.functions.push(FunctionReport {
                name: frame.name.clone(),
                file: frame.file.clone(),
                line: frame.line,
                service: frame.service.clone(),
                exclusive: scale.figure(figures.exclusive),
                total: scale.figure(figures.total),
                calls: (!legend.is_sampled).then_some(figures.calls),
                critical: paths.map(|paths| scale.figure(paths[at].critical)),
                errors: paths.map(|paths| paths[at].errors),
            });
        }
        report.exclusive = legend.has_ids.then(|| report.functions.iter().map(|function| function.exclusive).collect());
        for track in &trace.tracks {
            let (start, end, idle) = (point(track.start), point(track.end), scale.figure(track.idle));
            report.tracks.push(TrackReport { name: track.name.clone(), start, end, idle });
        }
        if timeline {
            let intervals = report.timeline.insert(Vec::new());
            trace.timeline(&mut |Stretch { track, time, running }| {
                let (function, depth) = running.unzip();
                intervals.push(Interval {
                    track: track as u32,
                    start: point(time.start),
                    end: point(time.end),
                    function: function.map(|function| indexes[function as usize]),
                    depth,
                });
            });
        }
        report
    }
}
