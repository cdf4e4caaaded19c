//! Which function has which colour, and their values in the static picture. The live chart's style has the same ones.

use crate::model::event::FunctionId;
use crate::model::time::Time;
use itertools::Itertools;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// Follows the viewer's colour scheme.
    Auto,
    Light,
    Dark,
}

/// Its light and its dark value. No two light values are spelt alike, so that the automatic theme can swap by value.
#[derive(Clone, Copy)]
pub struct Colour(&'static str, &'static str);

pub const PAPER: Colour = Colour("#ffffff", "#171b22");
pub const INK: Colour = Colour("#171b24", "#e8ebf0");
pub const MUTED: Colour = Colour("#596273", "#a9b2c0");
pub const LINE: Colour = Colour("#dfe3ea", "#323945");
pub const HIGHLIGHT: Colour = Colour("#fdf3c8", "#3d3616");
pub const GREW: Colour = Colour("#b3202c", "#ff8f96");
pub const SHRANK: Colour = Colour("#2563c9", "#79a9ff");
/// How many of the [`FILLS`] are for functions. Those for the trends of a comparison follow.
pub const FUNCTION_FILLS: usize = 10;

/// `INK` reads on each of them.
pub const FILLS: [Colour; 13] = [
    Colour("#85bcff", "#2c64b8"),
    Colour("#ffa76b", "#a4500f"),
    Colour("#6fd6a0", "#177350"),
    Colour("#ff9c9c", "#b23a42"),
    Colour("#bfaaff", "#6d4fc4"),
    Colour("#dcc253", "#7a6600"),
    Colour("#4fd3e0", "#0c6f80"),
    Colour("#f0a0e4", "#a23b8f"),
    Colour("#a5d070", "#4c7216"),
    Colour("#c4b5a5", "#6b6259"),
    Colour("#ff8f80", "#b5352a"),
    Colour("#7db8fa", "#2463b5"),
    Colour("#c9ced6", "#565e6b"),
];

/// Each function's index into [`FILLS`]. The `chosen` functions take the first places. Of those that are left, the
/// heaviest among many functions get one each, and the others go round.
pub fn colours(exclusive: &[Time], chosen: &[Vec<FunctionId>]) -> Vec<u8> {
    let free = chosen.len().min(FUNCTION_FILLS - 1) as u8..FUNCTION_FILLS as u8;
    let mut colours: Vec<Option<u8>> = vec![None; exclusive.len()];
    for (colour, functions) in (0..FUNCTION_FILLS as u8).cycle().zip(chosen) {
        for &function in functions.iter().filter(|&&function| (function as usize) < exclusive.len()) {
            colours[function as usize].get_or_insert(colour);
        }
    }
    let others: Vec<usize> = colours.iter().positions(Option::is_none).collect();
    others.iter().zip(free.clone().cycle()).for_each(|(&function, colour)| colours[function] = Some(colour));
    let mut heaviest: Vec<usize> = Vec::new();
    for &function in others.iter().filter(|_| others.len() > free.len()) {
        heaviest.insert(heaviest.partition_point(|&other| exclusive[other] >= exclusive[function]), function);
        heaviest.truncate(free.len());
    }
    free.zip(heaviest).for_each(|(colour, function)| colours[function] = Some(colour));
    colours.into_iter().flatten().collect()
}

impl Theme {
    pub fn pick(self, colour: Colour) -> &'static str {
        if self == Self::Dark { colour.1 } else { colour.0 }
    }

    /// The style sheet of the automatic theme. Light and dark need none, and so work wherever CSS does not.
    pub fn style(self) -> String {
        if self != Self::Auto {
            return String::new();
        }
        let mut rules = String::new();
        for Colour(light, dark) in [PAPER, INK, MUTED, LINE, GREW, SHRANK].into_iter().chain(FILLS) {
            for paint in ["fill", "stroke"] {
                rules += &format!(".exclusive-time-auto [{paint}=\"{light}\"]{{{paint}:{dark}}}");
            }
        }
        format!("<style>@media (prefers-color-scheme:dark){{{rules}}}</style>\n")
    }
}

/// Rules that give a picture's colours the theme of the page around it, whichever way its switch works: a page is
/// dark where its text is light. An author's custom properties count as they do in the element.
pub fn rules_for_page(scope: &str, svg: &str, theme: Theme) -> String {
    let names = ["background", "text", "muted", "line", "highlight", "grew", "shrank"];
    let named = [PAPER, INK, MUTED, LINE, HIGHLIGHT, GREW, SHRANK].into_iter().zip(names);
    let fills = (0..).zip(FILLS).map(|(at, fill): (u32, _)| (fill, format!("color-{at}")));
    let mut rules = String::new();
    for (colour, name) in named.map(|(colour, name)| (colour, name.into())).chain(fills) {
        let channel = |at: usize| {
            let [light, dark] = [colour.0, colour.1].map(|hex| i32::from_str_radix(&hex[at..at + 2], 16).unwrap_or(0));
            format!("calc({light} + {}*clamp(0,g - 140,1)) ", dark - light)
        };
        let own = theme.pick(colour);
        let following = format!("rgb(from currentColor {}/1)", [1, 3, 5].map(channel).concat());
        let value = format!("var(--exclusive-time-{name},{})", if theme == Theme::Auto { &following } else { own });
        for paint in ["fill", "stroke"].into_iter().filter(|paint| svg.contains(&format!("{paint}=\"{own}"))) {
            // With no quotes, which React would escape.
            rules += &format!("{scope} [{paint}=\\{own}]{{{paint}:{value}}}");
        }
    }
    rules
}
