//! What the element's attributes mean, be they on a tag or in a fenced block.

use super::{Settings, Shaping};
use crate::Ends;
use crate::model::quoting::entries;
use crate::present::palette::Theme;
use serde::Serialize;

#[rustfmt::skip]
pub const ATTRIBUTES: [&str; 25] = [
    "src", "log", "baseline", "baseline-log", "n", "ends", "repair", "pattern", "names", "list", "timeline", "hide",
    "show", "view", "axis", "range", "highlight", "colors", "notes", "term", "mode", "step", "editable", "theme", "page",
];

/// Names and their values.
#[derive(Clone, Copy)]
pub struct Attributes<'a>(pub &'a [[String; 2]]);

/// How to read the log, and what is wrong with the attributes that can be judged without it.
#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Checked {
    pub settings: Settings,
    /// With this, the log cannot be read at all.
    pub refusal: Option<String>,
    pub mistakes: Vec<String>,
}

impl<'a> Attributes<'a> {
    pub fn get(self, name: &str) -> Option<&'a str> {
        self.0.iter().rfind(|[own, _]| own == name).map(|[_, value]| &value[..])
    }

    /// One that is blank is as good as left out.
    pub fn text(self, name: &str) -> Option<String> {
        self.get(name).filter(|value| !value.is_empty()).map(String::from)
    }

    /// Present means on, as in HTML. Frameworks write `"false"`, so that means off.
    pub fn flag(self, name: &str) -> Option<bool> {
        self.get(name).map(|value| value != "false")
    }

    pub fn number(self, name: &str) -> Option<u64> {
        crate::model::decimal::integer(self.get(name)?.trim().as_bytes())
    }

    pub fn theme(self) -> Theme {
        match self.get("theme") {
            Some("light") => Theme::Light,
            Some("dark") => Theme::Dark,
            _ => Theme::Auto,
        }
    }

    pub fn shaping(self) -> Shaping {
        let [hide, show, view, axis, range, highlight, colors, notes, term] =
            ["hide", "show", "view", "axis", "range", "highlight", "colors", "notes", "term"]
                .map(|name| self.text(name));
        Shaping { hide, show, view, axis, range, highlight, colors, notes, term }
    }

    pub fn check(self) -> Checked {
        let ends = match self.get("ends") {
            Some("inclusive") => Some(Ends::Inclusive),
            Some("instant") => Some(Ends::Instant),
            _ => None,
        };
        let settings = Settings {
            n: self.number("n").map(|n| n as f64),
            ends,
            repair: self.flag("repair"),
            pattern: self.text("pattern"),
            timeline: Some(true),
            list: self.number("list").and_then(|list| u32::try_from(list).ok()?.checked_sub(1)),
            names: self.text("names").map(|names| entries(&names, ',').into_iter().map(|one| one.text).collect()),
        };
        let demands = [
            ("n", settings.n.is_some(), "a whole number, 0 or more"),
            ("ends", ends.is_some(), r#""inclusive" or "instant""#),
            ("list", settings.list.is_some(), "a whole number, 1 or more"),
        ];
        let refusal = demands
            .into_iter()
            .filter(|&(_, is_read, _)| !is_read)
            .find_map(|(name, _, demand)| Some(format!(r#"{name} must be {demand}. It is "{}"."#, self.text(name)?)));
        let flag = "true, false";
        let choices = [
            ("mode", "chart, steps, quiz"),
            ("theme", "auto, light, dark"),
            ("editable", flag),
            ("repair", flag),
            ("timeline", flag),
        ];
        let mut mistakes = Vec::new();
        for (name, choices) in choices {
            let value = self.text(name).filter(|value| value != name && !choices.split(", ").any(|one| one == value));
            mistakes.extend(value.map(|value| format!(r#"{name}: "{value}" is none of {choices}."#)));
        }
        let step = self.text("step").filter(|_| self.number("step").is_none());
        mistakes.extend(step.map(|step| format!(r#"step: "{step}" is no whole number."#)));
        Checked { settings, refusal, mistakes }
    }
}
