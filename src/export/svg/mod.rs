//! A static picture of a view, laid out as the element lays out the live figure. Its size has a bound, whatever the log.

mod canvas;
mod chart;
mod lesson;
mod notices;
mod requests;
mod table;

pub use chart::left_out;
pub use lesson::{Stacked, Stepper};
pub use notices::Notice;

use crate::lesson::progress::{TimesSoFar, last_step, playhead, sentence};
use crate::lesson::step::Formulation;
use crate::model::event::FunctionId;
use crate::model::time::Time;
use crate::model::wording::{count, quote};
use crate::present::abridge::tail;
use crate::present::colouring::KeyEntry;
use crate::present::palette::{Colour, FUNCTIONS, INK, MUTED, TRENDS, Theme, WAITING};
use crate::present::requests::Kinds;
use crate::present::scene::{Content, Playhead, Screen};
use crate::present::table::{Overview, rows};
use crate::present::width::width;
use crate::query::compare::Runs;
use crate::query::order::SortBy;
use crate::query::range::Totals;
use crate::query::style::Part;
use crate::query::view::{AxisKind, View};
use canvas::{Align, Canvas, Font, GAP, MARGIN, rectangle, rounded};
use chart::chart;

const TEXT: Font = Font::new(14.0, INK);
const REMARK: Font = Font::new(12.6, MUTED);
const MONO: &str = r#" font-family="ui-monospace,Menlo,Consolas,monospace""#;

pub struct Picture {
    pub width: u32,
    pub theme: Theme,
    /// The state after this many steps, in place of the view's. Here 0 is the state before the first.
    pub step: Option<u32>,
    pub placeholder: Option<Placeholder>,
}

/// What a picture has that stands in for the element in a page. It is fluid, and has room for all the live parts.
#[derive(Default)]
pub struct Placeholder {
    /// The least width of a piece where calls are dense, in pixels.
    pub grain: f32,
    /// The log or the program, where that is shown.
    pub listing: Option<String>,
    pub notices: Vec<Notice>,
    pub stepper: Option<Stepper>,
    pub is_quiz: bool,
    pub footnote: &'static str,
}

/// What a picture has besides its chart.
pub struct Answers<'a> {
    pub runs: &'a Runs,
    pub totals: Totals,
    pub overview: Overview,
    /// The table's functions, and their order.
    pub listed: &'a [FunctionId],
    pub order: SortBy,
    /// Where some requests are compared.
    pub kinds: Option<Kinds>,
    /// The caption of a request's chart.
    pub caption: Option<String>,
    /// These show whatever else does.
    pub caveats: Vec<String>,
}

/// `step` is one that the run has.
pub fn svg(answers: Answers, content: &Content, view: &View, step: Option<u32>, picture: &Picture) -> String {
    let Answers { runs, mut totals, overview, listed, order, kinds, caption, caveats } = answers;
    let (trace, legend, style) = (&*runs.now, &runs.now.legend, &view.style);
    let (placeholder, colours) = (picture.placeholder.as_ref(), &content.colouring.colours);
    let mut canvas = Canvas::new(picture.width.clamp(320, 4000) as i32, picture.theme, placeholder.is_some());
    // The element keeps the final figures on show while it steps.
    let (playhead, step) = (step.map(|step| playhead(trace, step)), step.filter(|_| placeholder.is_none()));
    if let Some(step) = step {
        let mut so_far = TimesSoFar::default();
        totals.figures.iter_mut().zip(so_far.at(trace, step)).for_each(|(figures, &time)| figures.exclusive = time);
    }

    // The picture in words, a sentence at a time.
    let mut words = Vec::new();
    words.extend(kinds.filter(|_| style.shows(Part::Histogram)).map(|kinds| requests::histogram(&mut canvas, &kinds)));

    let listing = placeholder.and_then(|own| own.listing.as_ref());
    let below_listing = listing.map_or(0, |text| lesson::listing(&mut canvas, text, trace.program.is_some()));
    let has_buttons = placeholder.is_some() && style.shows(Part::Controls);
    let is_quiz = placeholder.is_some_and(|own| own.is_quiz);
    // The merged view has no place for a time.
    let x = playhead.filter(|_| !view.merged).map(|playhead| content.chart.axis.x(playhead.time));
    let screen = Screen {
        grain: placeholder.map_or(2.0, |own| own.grain),
        // The live chart keeps room for the playhead's tag.
        has_foot: has_buttons || placeholder.is_some_and(|own| own.stepper.is_some() || playhead.is_some()),
        playhead: x.map(|x| Playhead { x, edge: String::new() }),
        revealed: x.filter(|_| trace.tracks.len() == 1),
        ..Screen::default()
    };
    if !content.tracks.is_empty() {
        words.extend(chart(&mut canvas, content, screen, &style.notes));
    } else if view.track_filter.as_ref().is_some_and(|filter| !filter.is_empty()) {
        canvas.paragraph("No track passes the filter.", REMARK);
    }
    // The live buttons are higher than the legend.
    canvas.y += if has_buttons && style.shows(Part::Legend) { 4 } else { 0 };
    if style.shows(Part::Legend) {
        let entry =
            |&function: &FunctionId| KeyEntry { label: legend.label(function), colour: colours[function as usize] };
        let named = match content.colouring.key.clone() {
            key if !key.is_empty() || style.shows(Part::Table) || is_quiz => key,
            _ => listed.iter().take(FUNCTIONS.len()).map(entry).collect(),
        };
        key(&mut canvas, view, runs.before.is_some() && view.merged && view.centre.is_none(), named);
    }
    canvas.y += if has_buttons { if style.shows(Part::Legend) { 4 } else { 36 } } else { 0 };
    canvas.y = canvas.y.max(below_listing);
    caption.iter().for_each(|caption| canvas.paragraph(caption, REMARK));
    words.extend(caption);
    if let Some(Placeholder { notices, .. }) = placeholder {
        notices::notices(&mut canvas, notices);
        words.extend(notices.iter().map(|notice| notice.text.clone()));
    }
    match placeholder {
        Some(Placeholder { is_quiz: true, .. }) => lesson::quiz(&mut canvas),
        Some(Placeholder { stepper: Some(stepper), .. }) => lesson::stepper(&mut canvas, stepper),
        _ => {}
    }
    if legend.has_ids && style.shows(Part::Array) {
        words.push(array(&mut canvas, &totals, colours) + ".");
    }
    let (has_table, has_figures) = (style.shows(Part::Table), style.shows(Part::Table) || style.shows(Part::Array));
    let told = step.and_then(|step| step.checked_sub(1)).map(|last| sentence(trace, last, Formulation::A));
    let remarks = [
        (step.map(|step| format!("Step {step} of {}. The figures are those so far.", last_step(trace))), REMARK),
        (told, TEXT),
        (overview.verdict.clone().filter(|_| has_table), TEXT.bold()),
        (Some(overview.reasons.join(" ")).filter(|reasons| has_table && !reasons.is_empty()), TEXT),
        (Some(overview.balance).filter(|_| has_table && overview.is_balance_telling), REMARK),
        (overview.range.filter(|_| has_figures || view.merged).map(|range| format!("For {range} only.")), REMARK),
        ((!view.search.is_empty()).then(|| format!("Searched for {}.", quote(view.search.as_bytes()))), REMARK),
        (placeholder.filter(|own| own.grain > 2.0).map(|_| "Dense calls are drawn coarsely.".into()), REMARK),
    ];
    let remarks = remarks.into_iter().filter_map(|(remark, font)| Some((remark?, font)));
    for (remark, font) in remarks.chain(caveats.into_iter().map(|caveat| (caveat, REMARK))) {
        canvas.paragraph(&remark, font);
        words.push(remark);
    }
    if has_table {
        let rows = rows(legend, &totals, order, None, &listed[..listed.len().min(table::MOST_FUNCTIONS)]);
        words.extend(table::table(&mut canvas, &rows, &totals, order, colours, style, step.is_some()));
        if listed.len() > rows.len() {
            canvas.paragraph(&format!("And {}.", count((listed.len() - rows.len()) as u64, "more function")), REMARK);
        }
    }
    if let Some(Placeholder { stepper, footnote, .. }) = placeholder {
        lesson::footnotes(&mut canvas, stepper.is_some() && trace.program.is_none(), footnote);
    }
    let title = format!("{} time", style.term().trim_end_matches(" time"));
    canvas.finish(&title, &format!("{title}: {}", words.join(" ")))
}

/// What the fills mean. `named` are functions, files or packages with their colours.
fn key(canvas: &mut Canvas, view: &View, is_by_trend: bool, named: Vec<KeyEntry>) {
    let words = if is_by_trend { &["▲ grew", "▼ shrank", "within 5%"][..] } else { &["running", "waiting"] };
    let colours = if is_by_trend { TRENDS } else { [FUNCTIONS[0]; 3] };
    let usual = words.iter().zip(colours).map(|(&label, colour)| KeyEntry { label: label.into(), colour });
    let (left, mut x) = (canvas.chart_left, canvas.chart_left);
    for (at, KeyEntry { label, colour }) in usual.chain(named.into_iter().filter(|_| !is_by_trend)).enumerate() {
        let label = tail(&label, canvas.room() as usize / 9);
        let (length, is_waiting) = (16 + width(&label, REMARK.size) as i32, at == 1 && !is_by_trend);
        if at == words.len() || x + length > MARGIN + canvas.room() {
            (x, canvas.y) = (left, canvas.y + REMARK.line_height() + 2);
        }
        let (middle, opacity) =
            (canvas.y + 9, if is_waiting { format!(r#" opacity=".{WAITING}""#) } else { String::new() });
        canvas.fill(&rounded(x, middle - 5, 10, 10, 2), colour, &opacity);
        canvas.text(x + 16, middle, &label, REMARK, Align::Start);
        x += length + 13;
        if is_waiting && view.axis == AxisKind::Equal && !view.merged {
            canvas.text(x, middle, "not to scale", REMARK, Align::Start);
        }
    }
    canvas.y += REMARK.line_height() + GAP;
}

/// Draws as much of the array as fits, each entry underlined in its colour, and returns that.
fn array(canvas: &mut Canvas, totals: &Totals, colours: &[Colour]) -> String {
    const FONT: Font = Font { attributes: MONO, ..Font::new(20.0, INK) };
    const CHARACTER: i32 = 12;
    let times: Vec<Time> = totals.figures.iter().take(200).map(|figures| figures.exclusive).collect();
    let array = |most: usize| totals.scale.array_with_unit(times.iter().copied(), most);
    let length = |text: &str| text.chars().count() as i32 * CHARACTER;
    let array = array((1..200).rev().find(|&most| length(&array(most)) <= canvas.room()).unwrap_or(1));
    canvas.y += 4;
    canvas.text(MARGIN, canvas.y + 13, &array, FONT, Align::Start);
    let mut x = MARGIN + CHARACTER;
    for (entry, &colour) in array[1..].split([',', ']']).take_while(|&entry| entry != "…").zip(colours) {
        canvas.fill(&rectangle(x, canvas.y + 23, length(entry), 3), colour, "");
        x += length(entry) + CHARACTER;
    }
    canvas.y += 27 + GAP;
    array
}
