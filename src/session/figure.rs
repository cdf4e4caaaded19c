//! Light figures: the element with its picture, of a log that is open or of a fenced block.

use super::fence::{self, Fence};
use super::lesson::{Entry, Step};
use super::options::{Attribute, Mode, OF_ELEMENT, UserOptions, value_of};
use super::{FigureView, Loading, Session, View};
use crate::Analyzer;
use crate::export::figure::{WIDTHS, figure};
use crate::export::svg::{Picture, Placeholder, Stacked, Stepper};
use crate::lesson::step::Formulation;
use crate::model::diagnostic::Severity;
use crate::model::wording::{count, grouped};
use crate::query::style::Part;
use itertools::Itertools;
use serde::Serialize;

/// A longer text would bury the page around it, and stays a file.
const MOST_INLINE: usize = 5000;
/// For the picture of each width. Together they gzip to about 12 kB, and a page should stay within 15.
const MOST_BYTES: [usize; 2] = [34_000, 52_000];

/// A fenced block as HTML, or what is wrong with it.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Drawn {
    pub html: String,
    pub mistakes: Vec<Mistake>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Mistake {
    /// The block's first line is 1, and its opening fence 0.
    pub line: u32,
    pub message: String,
}

/// `files` are those at the block's `src` and `baseline`. Where one is named but not given, there is no picture.
pub fn draw(text: &str, files: [Option<&[u8]>; 2]) -> Drawn {
    let Fence { mut options, first_lines, mistake } = fence::read(text);
    let (read, wrong) = UserOptions::read(&options, OF_ELEMENT);
    // Each such message begins with its option's name.
    let about_option = |message: String| {
        let name = &message[..message.find([':', ' ']).unwrap_or(0)];
        let is_it = |line: &str| line.split([' ', '#']).any(|word| word.split('=').next() == Some(name));
        Mistake {
            line: text.lines().take(first_lines[0] as usize - 1).position(is_it).map_or(0, |at| at as u32 + 1),
            message,
        }
    };
    let mut mistakes = Vec::from_iter(wrong.refusals.into_iter().chain(wrong.others).map(about_option));
    mistakes.extend(mistake.map(|message| Mistake { line: first_lines[0], message }));
    let sides = [["src", "log"], ["baseline", "baseline-log"]];
    let addresses = sides.map(|[address, _]| value_of(&options, address).map(String::from));
    let mut inputs = Vec::new();
    for (([address, inline], file), is_named) in
        sides.into_iter().zip(files).zip(addresses.each_ref().map(Option::is_some))
    {
        match file.filter(|_| is_named) {
            None if is_named => return Drawn { html: figure(&options, None), mistakes },
            None => {
                inputs.extend(options.iter().rfind(|[name, _]| name == inline).map(|[_, log]| log.as_bytes().to_vec()))
            }
            Some(bytes) => {
                inputs.push(bytes.to_vec());
                // A short file goes into the page, which then works wherever that is put.
                if let Some(log) =
                    str::from_utf8(bytes).ok().filter(|log| log.len() <= MOST_INLINE && !log.contains('\0'))
                {
                    options.retain(|[name, _]| name != address && name != inline);
                    options.push([inline.into(), log.trim_start_matches('\u{feff}').trim_end().into()]);
                }
            }
        }
    }
    if !mistakes.is_empty() {
        return Drawn { mistakes, ..Drawn::default() };
    }

    let mut loading = Loading::new(read.settings(true), 1, inputs.len() - 1);
    while let Some((input, options)) = loading.wanted() {
        let mut analyzer = Analyzer::new(options);
        analyzer.feed(&inputs[input]);
        loading.add(analyzer.finish());
    }
    let session = loading.finish();
    for error in session.analysis.diagnostics.iter().filter(|one| one.severity == Severity::Error) {
        let side = usize::from(error.baseline);
        mistakes.push(match &addresses[side] {
            Some(file) => about_option(format!("{}: {file}:{}: {}", sides[side][0], error.line, error.message)),
            None => Mistake { line: first_lines[side] + error.line - 1, message: error.message.clone() },
        });
    }
    let figure = session.figure_view(&read);
    mistakes.extend(figure.mistakes.into_iter().map(about_option));
    Drawn { html: if mistakes.is_empty() { session.figure(&options) } else { String::new() }, mistakes }
}

impl Session {
    /// The element with these attributes, by which this session was read, and with its picture.
    pub fn figure(&self, all: &[Attribute]) -> String {
        let (options, _) = UserOptions::read(all, OF_ELEMENT);
        let FigureView { mut view, .. } = self.figure_view(&options);
        let (steps, mode) = (self.focus(&view).steps, options.mode);
        let (is_quiz, is_stepping) = (mode == Mode::Quiz && steps > 0, mode == Mode::Steps && steps > 0);
        view.step = options.step.filter(|_| !is_quiz).unwrap_or(0).min(steps);
        if let Some(parts) = view.style.parts.as_mut().filter(|_| is_quiz) {
            parts.retain(|part| !matches!(part, Part::Array | Part::Table));
        }
        let (trace, is_lesson) = (&self.analysis.trace, mode != Mode::Chart);
        let listing = match &trace.program {
            Some(program) => is_lesson.then(|| program.source.clone()),
            None => value_of(all, "log").filter(|_| is_lesson || options.editable).map(String::from),
        };
        let footnote = match &trace.program {
            Some(_) => "A tick is one line that was run.",
            None => listing.as_ref().and(self.ends_in_words()).unwrap_or_default(),
        };
        let picture = |at: usize| {
            let width = WIDTHS[at];
            let (stepper, listing) = (is_stepping.then(|| self.stepper(&view)), listing.clone());
            // A warning can give a quiz's answer away.
            let notices = if is_quiz { Vec::new() } else { self.notices() };
            let placeholder = Some(Placeholder { grain: 1.0, listing, notices, stepper, is_quiz, footnote });
            let mut picture = Picture { width, theme: options.theme, step: is_quiz.then_some(0), placeholder };
            // A dense chart is drawn coarser until it is light.
            loop {
                let svg = self.svg(&view, &picture);
                match &mut picture.placeholder {
                    Some(own) if svg.len() > MOST_BYTES[at] && own.grain < 64.0 => own.grain *= 2.0,
                    _ => return svg,
                }
            }
        };
        figure(all, self.analysis.is_ok().then(|| ([0, 1].map(picture), options.theme)))
    }

    fn stepper(&self, view: &View) -> Stepper {
        let (steps, colours) = (self.focus(view).steps, self.colours(view));
        let Some(Step { sentence, array, prev, stack, .. }) = self.step(view, Formulation::A) else {
            let sentence = "This is the finished picture. Step through to see how each function earns its time.".into();
            return Stepper { position: count(steps.into(), "step"), sentence, values: Vec::new(), stack: Vec::new() };
        };
        let values =
            [array.map(|array| format!("So far [{}]", array.join(","))), prev.map(|prev| format!("prev {prev}"))];
        let stacked = |call: Entry| Stacked {
            colour: colours.colours[call.function as usize],
            variables: call.variables.iter().map(|one| format!("{} = {one}", one.label)).join("\u{2003}"),
            label: call.label,
            state: call.words,
        };
        Stepper {
            position: format!("Step {} of {}", grouped(&view.step.to_string()), grouped(&steps.to_string())),
            sentence,
            values: values.into_iter().flatten().collect(),
            stack: stack.into_iter().map(stacked).collect(),
        }
    }
}
