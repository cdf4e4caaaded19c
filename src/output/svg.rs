//! A static picture of the chart and the array. Its size has a bound, whatever the log.

use super::palette::{Colour, FUNCTIONS, INK, LINE, MUTED, PAPER, Theme};
use crate::event::FunctionId;
use crate::lesson::step::{Cursor, Formulation, Move};
use crate::query::axis::{Axis, X};
use crate::query::range::totals;
use crate::query::table::{self, SortBy};
use crate::query::window::{Piece, State, bucket_width, window};
use crate::text::{count, join, printable, shorten};
use crate::trace::Trace;
use std::fmt::Write;

const MOST_TRACKS: usize = 6;
const MOST_ROWS: u32 = 30;
const MOST_FUNCTIONS: usize = 10;
const MARGIN: i32 = 16;
const GUTTER: i32 = 60;
/// Text cannot be measured here, so its width is reckoned from this many pixels a character.
const CHARACTER: i32 = 8;

pub struct Picture {
    pub width: u32,
    pub theme: Theme,
    /// The state after this many events, rather than the finished one.
    pub step: Option<u32>,
}

struct Drawing<'a> {
    trace: &'a Trace,
    axis: Axis,
    theme: Theme,
    width: i32,
    /// The top of what is drawn next.
    y: i32,
    body: String,
}

pub fn svg(trace: &Trace, picture: &Picture) -> String {
    let (width, theme) = (picture.width.clamp(320, 4000) as i32, picture.theme);
    let mut drawing = Drawing { trace, axis: Axis::linear(trace), theme, width, y: MARGIN, body: String::new() };
    let step = picture.step.map(|step| step.min(trace.events.len()));
    let description = escape(&drawing.draw(step));
    let (height, body) = (drawing.y + MARGIN, &drawing.body);
    let class = if theme == Theme::Auto { r#" class="exclusive-time-auto""# } else { "" };
    let hatches = join(&mut (0..trace.figures.len().min(FUNCTIONS.len()) as u32).map(|at| drawing.hatch(at)), "\n");
    let (style, paper, line) = (theme.style(), theme.pick(PAPER), theme.pick(LINE));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg"{class} width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui,Segoe UI,Helvetica,Arial,sans-serif" font-size="12">
<title>Exclusive time</title>
<desc>{description}</desc>
{style}<defs>{hatches}</defs>
<rect x=".5" y=".5" width="{}" height="{}" rx="8" fill="{paper}" stroke="{line}"/>
{body}</svg>
"#,
        width - 1,
        height - 1
    )
}

impl Drawing<'_> {
    /// Draws everything, and returns the same in words.
    fn draw(&mut self, step: Option<u32>) -> String {
        let (trace, legend) = (self.trace, &self.trace.legend);
        let mut totals = totals(trace, None);
        let balance = table::balance(legend, &totals);
        if let Some(step) = step {
            let mut cursor = Cursor::default();
            totals
                .figures
                .iter_mut()
                .zip(cursor.times_at(trace, step))
                .for_each(|(figures, &time)| figures.exclusive = time);
        }
        let heading = step.map_or("Exclusive time".into(), |step| format!("Step {step} of {}", trace.events.len()));
        self.line(&heading, MUTED, r#" font-weight="600""#);
        let mut words = heading + ":";
        if legend.has_ids {
            let times = || totals.figures.iter().map(|figures| figures.exclusive);
            let fits =
                |&most: &usize| legend.scale.array(&mut times(), most).len() as i32 * 14 < self.width - 2 * MARGIN;
            let array = legend.scale.array(&mut times(), (1..200).rev().find(fits).unwrap_or(1));
            self.y += 10;
            self.line(&array, INK, r#" font-size="22" font-family="ui-monospace,Menlo,Consolas,monospace""#);
            words = format!("{words} {array}.");
        }
        self.y += 6;
        let step = step.map(|step| step.checked_sub(1).map(|index| Move::of(trace, index)));
        self.chart(step.as_ref().map(Option::as_ref));
        if let Some(sentence) = step.as_ref().and_then(|step| Some(step.as_ref()?.sentence(trace, Formulation::A))) {
            self.paragraph(&sentence, INK);
            words = format!("{words} {sentence}");
            self.y += 6;
        }
        let order = table::order(
            legend,
            &totals,
            if legend.has_ids && trace.figures.len() <= MOST_FUNCTIONS { SortBy::Name } else { SortBy::Exclusive },
        );
        let rows = table::rows(legend, &totals, &mut order.into_iter().take(MOST_FUNCTIONS));
        let longest = rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0) as i32;
        let right = (200 + longest * CHARACTER).min(self.width - MARGIN);
        for row in rows {
            let label = shorten(&row.label, ((right - 200) / CHARACTER) as usize);
            self.shape(&format!("M{MARGIN} {}h10v10h-10z", self.y + 3), self.solid(row.function), "");
            self.text(MARGIN + 16, self.y + 12, &label, INK, "");
            self.text(right - 60, self.y + 12, &row.exclusive, INK, r#" text-anchor="end" font-weight="600""#);
            if step.is_none() {
                self.text(right, self.y + 12, &row.share, MUTED, r#" text-anchor="end""#);
            }
            words += &format!(" {label}: {}.", row.exclusive);
            self.y += 19;
        }
        let more = trace.figures.len().saturating_sub(MOST_FUNCTIONS) as u64;
        let more = if more > 0 { format!("And {}. ", count(more, "more function")) } else { String::new() };
        self.y += 4;
        self.paragraph(&format!("{more}{balance}. Solid is running, and hatched is waiting for a callee."), MUTED);
        words
    }

    /// `step` is `Some(None)` before the first event.
    fn chart(&mut self, step: Option<Option<&Move>>) {
        let trace = self.trace;
        let (top, length) = (self.y + 18, self.axis.length().max(1));
        let zoom = f64::from(self.width - MARGIN - GUTTER) / length as f64;
        let ticks = self.axis.ticks(&trace.legend.scale, 0..length, zoom);
        for tick in &ticks {
            let (x, half) = (GUTTER + (tick.at * zoom) as i32, tick.label.len() as i32 * CHARACTER / 2);
            self.text(
                x.min(self.width - half - 2),
                self.y + 12,
                &tick.label,
                MUTED,
                r#" text-anchor="middle" font-size="11""#,
            );
        }
        let behind_bars = self.body.len();
        self.y = top + 4;
        let tracks = trace.tracks.len().min(MOST_TRACKS);
        for track in 0..tracks {
            self.track(track, MOST_ROWS / tracks as u32, bucket_width(2.0 / zoom));
        }
        let (height, line) = (self.y - top, self.theme.pick(LINE));
        let grid = join(&mut ticks.iter().map(|tick| format!("M{}.5 {top}v{height}", self.pixel(tick.line))), "");
        self.body.insert_str(behind_bars, &format!("<path d=\"{grid}\" stroke=\"{line}\"/>\n"));
        if let Some(step) = step {
            let x = step.map_or(GUTTER, |step| self.pixel(self.axis.x(step.event.time)));
            self.shape(
                &format!("M{x} {top}H{}v{height}H{x}z", self.width - MARGIN + 1),
                self.theme.pick(PAPER).into(),
                r#" opacity=".7""#,
            );
            self.shape(&format!("M{} {top}h2v{height}h-2z", x - 1), self.theme.pick(INK).into(), "");
        }
        self.y += 8;
        if trace.tracks.len() > tracks {
            self.line(&format!("{} not shown.", count((trace.tracks.len() - tracks) as u64, "more track")), MUTED, "");
        }
    }

    fn track(&mut self, track: usize, most_rows: u32, bucket: X) {
        let trace = self.trace;
        let depth = trace.tracks[track].depth;
        if trace.tracks.len() > 1 {
            self.line(&shorten(&trace.tracks[track].name, 40), INK, r#" font-weight="600""#);
        }
        let pieces = window(trace, &self.axis, track, 0..most_rows, 0..self.axis.length(), bucket);
        let height = if depth > 6 || trace.tracks.len() > 1 { 18 } else { 30 };
        for row in pieces.chunk_by(|a, b| a.row == b.row) {
            if let Some(title) = ["CPU", "Calls"].get(row[0].row as usize) {
                self.text(MARGIN, self.y + height / 2 + 4, title, MUTED, r#" font-weight="600" font-size="11""#);
            }
            self.row(row, height);
            self.y += height + if row[0].row == 0 { 12 } else { 3 };
        }
        if depth > most_rows {
            self.line(&format!("{} not shown.", count((depth - most_rows).into(), "deeper row")), MUTED, "");
        }
    }

    fn row(&mut self, pieces: &[Piece], height: i32) {
        let (trace, top, is_strip) = (self.trace, self.y, pieces[0].row == 0);
        // One path for each colour and state keeps a dense row small.
        let mut paths = vec![String::new(); 4 * FUNCTIONS.len()];
        let mut labels = Vec::new();
        for bar in pieces.chunk_by(|a, b| a.event == b.event) {
            let (left, right) = (self.pixel(bar[0].x.start), self.pixel(bar[bar.len() - 1].x.end));
            let right = if right - left > 6 { right - 1 } else { right };
            for piece in bar {
                let (from, to) = (self.pixel(piece.x.start), self.pixel(piece.x.end).min(right));
                let path =
                    &mut paths[piece.state as usize * FUNCTIONS.len() + piece.function as usize % FUNCTIONS.len()];
                let _ = write!(path, "M{from} {top}h{}v{height}H{from}z", (to - from).max(1));
            }
            let room = ((right - left - 4) / CHARACTER).max(0) as usize;
            let Piece { state, function, event, .. } = bar[0];
            let label = match state {
                _ if room < 2 => continue,
                State::Idle => "idle".into(),
                _ if is_strip => {
                    format!("+{}", trace.legend.scale.brief(trace.events[event + 1].time - trace.events[event].time))
                }
                // A name cut to a letter or two is only clutter.
                _ => shorten(&trace.legend.label(function), room.max(5)),
            };
            let size = label.chars().count();
            let is_on_solid = state == State::Running && left + 6 + size as i32 * CHARACTER <= self.pixel(bar[0].x.end);
            if size <= room {
                labels.push((if is_strip { (left + right) / 2 } else { left + 6 }, label, is_on_solid));
            }
        }
        for (at, path) in paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
            let function = (at % FUNCTIONS.len()) as FunctionId;
            match [State::Running, State::Waiting, State::Idle, State::Speck][at / FUNCTIONS.len()] {
                State::Running => self.shape(path, self.solid(function), ""),
                State::Waiting => self.shape(path, format!("url(#{})", self.hatch_id(function)), ""),
                State::Idle => self.shape(
                    path,
                    "none".into(),
                    &format!(r#" stroke="{}" stroke-dasharray="3 3" opacity=".6""#, self.theme.pick(MUTED)),
                ),
                State::Speck => self.shape(path, self.solid(function), r#" opacity=".45""#),
            }
        }
        let anchor = if is_strip { r#" text-anchor="middle""# } else { "" };
        for (x, label, is_on_solid) in labels {
            let halo = if is_on_solid {
                String::new()
            } else {
                format!(
                    r#" stroke="{}" stroke-width="3" stroke-linejoin="round" paint-order="stroke""#,
                    self.theme.pick(PAPER)
                )
            };
            self.text(
                x,
                top + height / 2 + 4,
                &label,
                if is_on_solid { PAPER } else { INK },
                &format!(r#" font-weight="600"{anchor}{halo}"#),
            );
        }
    }

    fn pixel(&self, x: X) -> i32 {
        GUTTER + (x as f64 / self.axis.length().max(1) as f64 * f64::from(self.width - MARGIN - GUTTER) + 0.5) as i32
    }

    fn solid(&self, function: FunctionId) -> String {
        self.theme.pick(FUNCTIONS[function as usize % FUNCTIONS.len()]).into()
    }

    /// Pictures of different themes can share a page, and with it their ids.
    fn hatch_id(&self, function: FunctionId) -> String {
        format!("exclusive-time-hatch-{}-{function}", self.theme as u8)
    }

    fn hatch(&self, function: FunctionId) -> String {
        let (id, paper, colour) = (self.hatch_id(function), self.theme.pick(PAPER), self.solid(function));
        format!(
            r#"<pattern id="{id}" width="8" height="8" patternUnits="userSpaceOnUse"><path d="M0 0h8v8H0z" fill="{paper}"/><path d="M0 0h8v8H0z" fill="{colour}" opacity=".16"/><path d="M-1 1l2-2M0 8l8-8M7 9l2-2" stroke="{colour}" opacity=".55"/></pattern>"#
        )
    }

    fn shape(&mut self, path: &str, fill: String, attributes: &str) {
        self.body += &format!("<path d=\"{path}\" fill=\"{fill}\"{attributes}/>\n");
    }

    fn text(&mut self, x: i32, y: i32, text: &str, colour: Colour, attributes: &str) {
        self.body += &format!(
            "<text x=\"{x}\" y=\"{y}\" fill=\"{}\"{attributes}>{}</text>\n",
            self.theme.pick(colour),
            escape(text)
        );
    }

    fn line(&mut self, text: &str, colour: Colour, attributes: &str) {
        self.text(MARGIN, self.y + 12, text, colour, attributes);
        self.y += 18;
    }

    fn paragraph(&mut self, text: &str, colour: Colour) {
        let (room, mut line) = (((self.width - 2 * MARGIN) * 10 / 65) as usize, String::new());
        for word in text.split(' ') {
            if !line.is_empty() && line.len() + word.len() > room {
                self.line(std::mem::take(&mut line).trim_ascii_end(), colour, "");
            }
            line = line + word + " ";
        }
        self.line(line.trim_ascii_end(), colour, "");
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars().map(printable) {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '"' => escaped += "&quot;",
            _ => escaped.push(c),
        }
    }
    escaped
}
