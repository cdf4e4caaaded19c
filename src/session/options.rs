//! The options that users write. They are the command's flags, the options in JavaScript, and the attributes of the
//! element and of a fenced block, with one meaning in all of them.

use super::Settings;
use crate::Ends;
use crate::model::decimal::integer;
use crate::model::quoting::entries;
use crate::model::wording::no_option;
use crate::present::hiding;
use crate::present::palette::Theme;
use serde::Serialize;

#[rustfmt::skip]
const NAMES: [&str; 30] = [
    // The element's alone.
    "src", "log", "baseline-log", "mode", "editable", "page",
    "baseline", "n", "ends", "repair", "pattern", "metric", "names", "list", "timeline", "hide", "request", "slow", "select",
    "show", "view", "axis", "range", "highlight", "colors", "notes", "term", "step", "theme",
    // A picture's alone.
    "width",
];
pub const OF_ELEMENT: &[&str] = NAMES.split_at(29).0;
pub const OF_SCRIPT: &[&str] = NAMES.split_at(6).1;

// The fields' comments are the command's help.
#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct UserOptions {
    /// Give the attribution timeline too; in CSV, in place of the functions
    #[cfg_attr(feature = "cli", arg(long))]
    pub timeline: bool,
    /// The number of functions [default: what the text says, else the largest id + 1]
    #[cfg_attr(feature = "cli", arg(short))]
    pub n: Option<u64>,
    /// What an end's timestamp means [default: inclusive for whole numbers with no unit, else instant]
    #[cfg_attr(feature = "cli", arg(long))]
    pub ends: Option<Ends>,
    /// Repair faults, with a warning for each [default for trace files]
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "strict"))]
    pub repair: bool,
    /// Refuse any fault [default for everything else], and a log that begins or ends inside a call
    #[cfg_attr(feature = "cli", arg(long))]
    pub strict: bool,
    /// An app log's layout, "{time} {_} {event} {name}", or a table's columns, "{name},{start:ms},{end:ms}"
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", allow_hyphen_values = true))]
    pub pattern: Option<String>,
    /// What to count where a profile offers a choice, such as pprof's alloc_space [default: the profile's own]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub metric: Option<String>,
    /// Which of several `logs = […]` lists to read [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..)))]
    pub list: Option<u32>,
    /// Leave out the functions that have these whole words in their name or file, and give their time to their callers
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new()))]
    pub hide: Vec<String>,
    /// Only the request with this id
    #[cfg_attr(feature = "cli", arg(long, value_name = "ID", allow_hyphen_values = true, help_heading = "Requests"))]
    pub request: Option<String>,
    /// Compare the slowest 5% of one kind of request with the typical ones [default: the kind with the most time]
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROOT", num_args = 0..=1, default_missing_value = "", help_heading = "Requests"))]
    pub slow: Option<String>,
    /// Compare these in place of the slowest: failed, or those that took 200ms..300ms
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHICH", help_heading = "Requests"))]
    pub select: Option<String>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub names: Option<Vec<String>>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub mode: Mode,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub editable: bool,
    /// The picture's width in pixels [default: 800]
    #[cfg_attr(feature = "cli", arg(long, value_parser = clap::value_parser!(u32).range(320..=4000), help_heading = "SVG"))]
    pub width: Option<u32>,
    /// The picture's colours
    #[cfg_attr(feature = "cli", arg(long, default_value = "auto", help_heading = "SVG"))]
    pub theme: Theme,
    /// Draw the state after this many events
    #[cfg_attr(feature = "cli", arg(long, help_heading = "SVG"))]
    pub step: Option<u32>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureOptions,
}

// Those that only a log can give a meaning, in `figure_view.rs`. One that is blank is as good as left out.
#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "SVG"))]
pub struct FigureOptions {
    /// Draw only these of chart, strip, array, table, legend and histogram
    #[cfg_attr(feature = "cli", arg(long, value_name = "PARTS"))]
    pub show: Option<String>,
    /// time, equal (steps) or merged (stacks)
    #[cfg_attr(feature = "cli", arg(long))]
    pub view: Option<String>,
    /// What the chart spans, even past the log's end: 0..100ms
    #[cfg_attr(feature = "cli", arg(long, value_name = "FROM..TO", allow_hyphen_values = true))]
    pub axis: Option<String>,
    /// The selected range, with its own figures: 20ms..60ms
    #[cfg_attr(feature = "cli", arg(long, value_name = "FROM..TO", allow_hyphen_values = true))]
    pub range: Option<String>,
    /// These functions stand out, and the others fade
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES"))]
    pub highlight: Option<String>,
    /// These functions take the palette's colours in this order
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES"))]
    pub colors: Option<String>,
    /// Labels at a time, or on a function's first call: "20ms: cache miss; parse: runs twice"
    #[cfg_attr(feature = "cli", arg(long, allow_hyphen_values = true))]
    pub notes: Option<String>,
    /// The word for "Exclusive"
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD"))]
    pub term: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Chart,
    Steps,
    Quiz,
}

/// A name and its value, as text.
pub type Attribute = [String; 2];

/// The last value of a name, unless that is blank.
pub fn value_of<'a>(all: &'a [Attribute], name: &str) -> Option<&'a str> {
    all.iter().rfind(|[own, _]| own == name).map(|[_, value]| &value[..]).filter(|value| !value.is_empty())
}

/// What is wrong with options that can be judged without a log, in sentences that begin with the option's name.
#[derive(Default)]
pub struct Mistakes {
    /// With one of these, the log cannot be read at all.
    pub refusals: Vec<String>,
    pub others: Vec<String>,
}

impl UserOptions {
    /// `known` is [`OF_ELEMENT`] or [`OF_SCRIPT`]. The options that are right count even where others are not.
    pub fn read(written: &[Attribute], known: &[&str]) -> (Self, Mistakes) {
        let (mut options, mut mistakes) = (Self::default(), Mistakes::default());
        for [name, value] in written {
            if !known.contains(&&**name) {
                mistakes.others.push(no_option(name, known));
            } else if let Err(demand) = options.set(name, value, known == OF_SCRIPT) {
                match &**name {
                    "n" | "ends" | "list" => {
                        mistakes.refusals.push(format!(r#"{name} must be {demand}. It is "{value}"."#))
                    }
                    _ => mistakes.others.push(format!(r#"{name}: "{value}" is {demand}."#)),
                }
            }
        }
        (options, mistakes)
    }

    /// A script gives each text to hide by itself, and an attribute a list of them.
    fn set(&mut self, name: &str, value: &str, is_of_script: bool) -> Result<(), &'static str> {
        let (text, number) = ((!value.is_empty()).then(|| String::from(value)), integer(value.trim().as_bytes()));
        let small = number.map(|number| number.min(u32::MAX.into()) as u32);
        // Present means on, as in HTML. Frameworks write "false", so that means off.
        let is_on = value != "false";
        let figure = &mut self.figure;
        match (name, value) {
            ("timeline", _) => self.timeline = is_on,
            ("editable", _) => self.editable = is_on,
            ("repair", _) => (self.repair, self.strict) = (is_on, !is_on),
            ("pattern", _) => self.pattern = text,
            ("metric", _) => self.metric = text,
            ("names", _) => {
                self.names = text.map(|names| entries(&names, ',').into_iter().map(|one| one.text).collect())
            }
            ("hide", _) if is_of_script => self.hide.push(value.into()),
            ("hide", _) => self.hide = hiding::read_list(value),
            ("request", _) => self.request = text,
            ("slow", _) => self.slow = is_on.then(|| if value == "true" { "" } else { value }.into()),
            ("select", _) => self.select = text,
            ("show", _) => figure.show = text,
            ("view", _) => figure.view = text,
            ("axis", _) => figure.axis = text,
            ("range", _) => figure.range = text,
            ("highlight", _) => figure.highlight = text,
            ("colors", _) => figure.colors = text,
            ("notes", _) => figure.notes = text,
            ("term", _) => figure.term = text,
            (_, "") => {}
            ("n", _) => self.n = Some(number.ok_or("a whole number, 0 or more")?),
            ("list", _) => self.list = Some(small.filter(|&list| list > 0).ok_or("a whole number, 1 or more")?),
            ("step", _) => self.step = Some(small.ok_or("no whole number")?),
            ("width", _) => {
                self.width = Some(small.filter(|width| (320..=4000).contains(width)).ok_or("not from 320 to 4000")?)
            }
            ("ends", "inclusive") => self.ends = Some(Ends::Inclusive),
            ("ends", "instant") => self.ends = Some(Ends::Instant),
            ("ends", _) => return Err(r#""inclusive" or "instant""#),
            ("mode", "chart") => self.mode = Mode::Chart,
            ("mode", "steps") => self.mode = Mode::Steps,
            ("mode", "quiz") => self.mode = Mode::Quiz,
            ("mode", _) => return Err("none of chart, steps, quiz"),
            ("theme", "auto") => self.theme = Theme::Auto,
            ("theme", "light") => self.theme = Theme::Light,
            ("theme", "dark") => self.theme = Theme::Dark,
            ("theme", _) => return Err("none of auto, light, dark"),
            // The host fetches the inputs.
            _ => {}
        }
        if FLAGS.contains(&name) && !["", "true", "false", name].contains(&value) {
            Err("none of true, false")
        } else {
            Ok(())
        }
    }

    /// `is_drawn` says whether the events are needed whatever the options.
    pub fn settings(&self, is_drawn: bool) -> Settings {
        Settings {
            n: self.n.map(|n| n as f64),
            ends: self.ends,
            repair: (self.repair || self.strict).then_some(self.repair),
            pattern: self.pattern.clone(),
            metric: self.metric.clone(),
            timeline: Some(is_drawn || self.timeline || !self.hide.is_empty()),
            list: self.list.map(|list| list - 1),
            names: self.names.clone(),
        }
    }
}

/// The options that need no value.
pub const FLAGS: [&str; 3] = ["editable", "repair", "timeline"];
