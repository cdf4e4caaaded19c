//! Turns the options of a figure into its view. The tag, the fenced block, `renderSvg` and the command all come here.

use super::options::{Attribute, UserOptions};
use super::{AxisKind, Group, Session, View};
use crate::model::event::FunctionId;
use crate::model::time::{Scale, Time};
use crate::model::trace::Trace;
use crate::model::wording::{count, is_typo, nearest, quote, shorten};
use crate::model::{limits, quoting};
use crate::present::hiding;
use crate::query::axis::{Axis, Extent, X};
use crate::query::requests::Served;
use crate::query::style::{Anchor, Note, Part};
use itertools::Itertools;
use serde::Serialize;
use std::ops::Range;

const PARTS: [(&str, Part); 7] = [
    ("chart", Part::Chart),
    ("strip", Part::Strip),
    ("array", Part::Array),
    ("table", Part::Table),
    ("legend", Part::Legend),
    ("controls", Part::Controls),
    ("histogram", Part::Histogram),
];
/// Up to this many events, there is nothing that a reader would zoom in on.
const SMALL_EVENTS: u32 = 100;
const MOST_NOTES: usize = 30;
/// How many functions are looked through for the one that a wrong name may mean.
const MOST_SUGGESTED: usize = 10_000;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct FigureView {
    /// It has the options that are right.
    pub view: View,
    /// A sentence for each of the others.
    pub mistakes: Vec<String>,
}

type Outcome<T = ()> = Result<T, String>;
type Apply = fn(&Session, &mut View, &str) -> Outcome;

impl Session {
    pub fn figure_view(&self, UserOptions { hide, request, slow, select, figure, .. }: &UserOptions) -> FigureView {
        let mut view = View { hidden: hide.clone(), ..View::default() };
        // Each depends on those before it.
        let options: [(&str, &Option<String>, Apply); 11] = [
            ("request", request, Self::set_request),
            ("slow", slow, Self::set_slow),
            ("select", select, Self::set_select),
            ("view", &figure.view, Self::set_kind),
            ("range", &figure.range, Self::set_range),
            ("axis", &figure.axis, Self::set_axis),
            ("show", &figure.show, Self::set_parts),
            ("highlight", &figure.highlight, Self::set_highlight),
            ("colors", &figure.colors, Self::set_colours),
            ("notes", &figure.notes, Self::set_notes),
            ("term", &figure.term, Self::set_term),
        ];
        let (list, lists) = (self.options.list + 1, self.analysis.lists.max(1));
        let lacks_list = format!("list: there is no list {list}, since the text has {}.", count(lists.into(), "log"));
        let mut mistakes = Vec::from_iter((list > lists).then_some(lacks_list));
        for (name, text, apply) in options {
            let text = text.as_deref().map(str::trim).filter(|text| !text.is_empty() || name == "slow");
            mistakes
                .extend(text.and_then(|text| apply(self, &mut view, text).err()).map(|why| format!("{name}: {why}.")));
        }
        // A log with a fault lacks functions and times that it will have once it is mended.
        mistakes.retain(|_| self.analysis.is_ok());
        view.style.parts = view.style.parts.take().or_else(|| Some(self.needed_parts(&view)));
        FigureView { view, mistakes }
    }

    /// The options that give what the view hides, its requests, its kind, its range and its zoom.
    pub fn options_of(&self, view: &View) -> Vec<Attribute> {
        let focus = self.focus(view);
        let (chart, kind) = (focus.chart(view), (view.axis == AxisKind::Equal).then_some("equal"));
        let zoom = time_on_screen(view, &chart.axis);
        let (scale, served) = (&focus.runs.now.legend.scale, || focus.shown.served());
        let request = focus.drawn.as_ref().filter(|_| focus.diagnosis.is_none());
        let group = view.group.as_ref().filter(|_| focus.diagnosis.is_some());
        let lengths = |lengths: &Range<Time>| write_stretch(&of_lengths(scale), lengths.clone());
        let options = [
            ("request", request.and_then(|(_, request)| Some(served()?.id(request).into()))),
            (
                "slow",
                focus.diagnosis.as_ref().and_then(|own| served().map(|all| all.name(&all.requests.kinds[own.kind]))),
            ),
            (
                "select",
                group.and_then(|group| group.failed.then(|| "failed".into()).or(group.lengths.as_ref().map(lengths))),
            ),
            ("hide", (!view.hidden.is_empty()).then(|| hiding::write_list(&view.hidden))),
            ("view", view.merged.then_some("merged").or(kind).map(String::from)),
            ("range", focus.selection(view).map(|range| write_stretch(scale, range))),
            ("axis", view.zoom.map(|_| write_stretch(&chart.main().trace.legend.scale, zoom))),
        ];
        options.into_iter().filter_map(|(name, value)| Some([name.into(), value?])).collect()
    }

    fn needed_parts(&self, view: &View) -> Vec<Part> {
        let focus = self.focus(view);
        let is_needed = |part: &Part| match part {
            Part::Controls => focus.runs.each().any(|run| run.events.len() > SMALL_EVENTS),
            Part::Legend if view.merged && focus.runs.before.is_some() => true,
            Part::Legend => focus.drawn.is_some() || focus.runs.each().any(has_waiting),
            Part::Array => self.legend().has_ids,
            Part::Histogram => focus.diagnosis.is_some(),
            _ => true,
        };
        PARTS.into_iter().map(|(_, part)| part).filter(is_needed).collect()
    }

    /// Checks an option against the log's requests.
    fn with_requests(&self, view: &View, check: &dyn Fn(Served) -> Outcome) -> Outcome {
        match self.shown(view).served() {
            Some(_) if view.request.is_some() => {
                Err("it compares many requests, so leave out the option request".into())
            }
            Some(served) => check(served),
            None if self.comparison.is_some() => Err("a comparison with a baseline is of whole files".into()),
            None => {
                Err("this log has no requests. They are spans, or the lines of an app log with a request id".into())
            }
        }
    }

    fn set_request(&self, view: &mut View, id: &str) -> Outcome {
        self.with_requests(view, &|served| {
            let longest =
                served.requests.kinds[0].requests.iter().rev().take(3).map(|request| quoted(&served.id(request)));
            let advice = format!("Some of the longest have {}", Vec::from_iter(longest).join(", "));
            served.find(id).map(drop).ok_or(format!("no request has the whole id {}. {advice}", quoted(id)))
        })?;
        view.request = Some(id.into());
        Ok(())
    }

    fn set_slow(&self, view: &mut View, root: &str) -> Outcome {
        self.with_requests(view, &|served| {
            let names = served.requests.kinds.iter().take(MOST_SUGGESTED).map(|kind| served.label(kind));
            match root.is_empty() || served.kind_named(root).is_some() {
                true => Ok(()),
                false => Err(format!(
                    "no request has the root {}. The nearest is {}",
                    quoted(root),
                    quoted(&nearest(root, names))
                )),
            }
        })?;
        view.group = Some(Group { kind: (!root.is_empty()).then(|| root.into()), ..Group::default() });
        Ok(())
    }

    fn set_select(&self, view: &mut View, text: &str) -> Outcome {
        self.with_requests(view, &|_| Ok(()))?;
        let scale = &of_lengths(&self.legend().scale);
        let lengths = match text {
            "failed" => None,
            _ if text.ends_with("..") => Some(scale.read_moment(text.trim_end_matches('.').trim())?..limits::SPAN - 1),
            _ if text.contains("..") => Some(read_stretch(scale, text)?),
            _ => {
                return Err(format!(
                    "{} is neither failed nor durations such as 200ms..300ms or 200ms..",
                    quoted(text)
                ));
            }
        };
        view.group = Some(Group { failed: lengths.is_none(), lengths, ..view.group.take().unwrap_or_default() });
        Ok(())
    }

    fn set_kind(&self, view: &mut View, text: &str) -> Outcome {
        (view.axis, view.merged) = match text {
            "time" => (AxisKind::Time, false),
            "equal" => (AxisKind::Equal, false),
            "merged" => (AxisKind::Time, true),
            _ => return Err(format!("{} is none of time, equal and merged", quoted(text))),
        };
        Ok(())
    }

    fn set_range(&self, view: &mut View, text: &str) -> Outcome {
        let focus = self.focus(view);
        let (scale, span) = (&focus.runs.now.legend.scale, focus.runs.span());
        let range = read_stretch(scale, text)?;
        if focus.diagnosis.is_some() {
            return Err("the figures are those of many requests. Select a range in one, with the option request".into());
        } else if focus.runs.are_summed() {
            return Err("this file holds only sums, which have no time to select from".into());
        } else if range.end <= span.start || span.end <= range.start {
            return Err(format!("{} is outside the log, which spans {}", quoted(text), write_stretch(scale, span)));
        }
        view.range = Some(range);
        Ok(())
    }

    fn set_axis(&self, view: &mut View, text: &str) -> Outcome {
        let focus = self.focus(view);
        let span = read_stretch(&focus.chart(view).main().trace.legend.scale, text)?;
        view.style.span = Some(span.clone());
        view.zoom = Some(focus.chart(view).axis.extent(&span));
        Ok(())
    }

    fn set_parts(&self, view: &mut View, text: &str) -> Outcome {
        let part = |name: &str| match PARTS.iter().find(|(known, _)| *known == name) {
            Some(&(_, part)) => Ok(part),
            None => Err(format!("{} is none of {}", quoted(name), PARTS.iter().map(|(name, _)| name).join(", "))),
        };
        let mut parts = Vec::new();
        for name in entries(text, ',') {
            parts.push(part(&name)?);
        }
        view.style.parts = Some(parts);
        Ok(())
    }

    fn set_highlight(&self, view: &mut View, text: &str) -> Outcome {
        let mut functions = Vec::new();
        for name in entries(text, ',') {
            functions.extend(self.functions_named(&name)?);
        }
        view.style.highlight = functions;
        Ok(())
    }

    /// One list serves all figures of a page, so a name that this log lacks keeps its colour free. That is a mistake
    /// only where it is all but the name of a function that the list lacks.
    fn set_colours(&self, view: &mut View, text: &str) -> Outcome {
        let (legend, names) = (self.legend(), entries(text, ','));
        let colours: Vec<Vec<FunctionId>> = names.iter().map(|name| legend.named(name)).collect();
        let (listed, all) = (colours.concat(), 0..legend.frames.len().min(MOST_SUGGESTED) as u32);
        for (name, _) in names.iter().zip(&colours).filter(|(_, functions)| functions.is_empty()) {
            if all.clone().any(|function| !listed.contains(&function) && is_typo(name, &legend.label(function))) {
                self.functions_named(name)?;
            }
        }
        if colours.iter().all(Vec::is_empty) {
            return Err(format!("{} names no function of this log. List names, such as main,parse", quoted(text)));
        }
        view.style.colours = colours;
        Ok(())
    }

    fn set_notes(&self, view: &mut View, text: &str) -> Outcome {
        if entries(text, ';').len() > MOST_NOTES {
            return Err(format!("there is room for {MOST_NOTES}"));
        }
        let mut notes = Vec::new();
        for note in entries(text, ';') {
            notes.push(self.note(view, &note)?);
        }
        view.style.notes = notes;
        Ok(())
    }

    fn set_term(&self, view: &mut View, text: &str) -> Outcome {
        view.style.term = Some(shorten(text, 40));
        Ok(())
    }

    /// A name can hold colons, and so can a text. The mistake that is told is that of the likeliest split.
    fn note(&self, view: &View, note: &str) -> Outcome<Note> {
        let at_colon = |colon: usize| {
            let text = shorten(note[colon + 1..].trim(), 500);
            self.anchor(view, note[..colon].trim()).map(|anchor| Note { anchor, text })
        };
        let colons = note.match_indices(": ").chain(note.match_indices(':')).map(|(colon, _)| colon);
        let splits = colons.filter(|colon| colon + 1 < note.len()).take(9).map(at_colon).find_or_first(Result::is_ok);
        splits.unwrap_or_else(|| Err(format!("write {} as a time or a function, a colon and a text. A note that holds a semicolon goes in double quotes, all of it", quoted(note))))
    }

    fn anchor(&self, view: &View, text: &str) -> Outcome<Anchor> {
        let chart = self.focus(view).chart(view);
        let scale = &chart.main().trace.legend.scale;
        let (anchor, time) = match (scale.read_moment(text), self.functions_named(text)) {
            (Ok(_), _) if view.merged => {
                return Err(format!("the merged view has no place for the time {}", quoted(text)));
            }
            (Ok(time), _) => (Anchor::Time(time), time..time + Time::from(scale.has_cells())),
            (_, Ok(functions)) => {
                let event = chart.first_call(&functions);
                let (event, (panel, call)) = event
                    .and_then(|event| Some((event, chart.call_of(event)?)))
                    .ok_or_else(|| format!("the chart has no call of {}", quoted(text)))?;
                (Anchor::Call(event), panel.trace.extent(call))
            }
            (Err(why), _) if text.starts_with(|c: char| c.is_ascii_digit()) => return Err(why),
            (_, Err(why)) => return Err(why),
        };
        let (shown, slack) = (time_on_screen(view, &chart.axis), Time::from(scale.has_cells()));
        if time.end < shown.start + slack || time.start > shown.end - slack {
            return Err(format!("{} is outside the chart, which spans {}", quoted(text), write_stretch(scale, shown)));
        }
        Ok(anchor)
    }

    fn functions_named(&self, name: &str) -> Outcome<Vec<FunctionId>> {
        let legend = self.legend();
        Some(legend.named(name)).filter(|functions| !functions.is_empty()).ok_or_else(|| {
            let labels = (0..legend.frames.len().min(MOST_SUGGESTED) as u32).map(|function| legend.label(function));
            format!("no function is named {}. The nearest is {}", quoted(name), quoted(&nearest(name, labels)))
        })
    }
}

/// A recursive call waits, and its function's figures do not show it. A span can wait for one on another track.
fn has_waiting(run: &Trace) -> bool {
    run.tracks.iter().any(|track| track.depth > 1) || run.figures.iter().any(|one| one.total != one.exclusive)
}

fn time_on_screen(view: &View, axis: &Axis) -> Range<Time> {
    let Extent { from, to } = view.viewport(axis);
    axis.time(from as X)..axis.time(to.ceil() as X)
}

/// The scale on which a duration reads as a time does.
fn of_lengths(scale: &Scale) -> Scale {
    Scale { shown: 0, tick: 0, ..*scale }
}

fn quoted(text: &str) -> String {
    quote(text.as_bytes())
}

fn entries(list: &str, separator: char) -> Vec<String> {
    quoting::entries(list, separator).into_iter().map(|entry| entry.text).filter(|text| !text.is_empty()).collect()
}

/// Where the ruler numbers whole ticks, the last one is included. A start with no unit has that of the end.
fn read_stretch(scale: &Scale, text: &str) -> Outcome<Range<Time>> {
    let (from, to) = text.split_once("..").ok_or_else(|| format!("write {} as two times, FROM..TO", quoted(text)))?;
    let (from, to) = (from.trim(), to.trim());
    let unit = to.trim_start_matches(|c: char| !c.is_alphabetic());
    let end = scale.read_moment(to)? + Time::from(scale.has_cells());
    let start = scale.read_moment(from).or_else(|why| scale.read_moment(&format!("{from}{unit}")).map_err(|_| why))?;
    if start < end { Ok(start..end) } else { Err(format!("{} must end after it starts", quoted(text))) }
}

fn write_stretch(scale: &Scale, time: Range<Time>) -> String {
    let last = time.end - Time::from(scale.has_cells());
    let moment = |time: Time| if time + scale.shown == 0 { "0".into() } else { scale.moment(time).replace(' ', "") };
    format!("{}..{}", moment(time.start), moment(last))
}
