//! The colours, by their names in `palette.css`, which has their values.

use serde::{Serialize, Serializer};

const STYLE_SHEET: &str = include_str!("palette.css");

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Theme {
    /// Follows the viewer's colour scheme.
    #[default]
    Auto,
    Light,
    Dark,
}

#[rustfmt::skip]
const NAMES: [&str; 27] = [
    "paper", "ink", "muted", "line", "highlight", "focus", "alarm", "runtime", "grew", "shrank", "level",
    "f0", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9",
    "package0", "package1", "package2", "package3", "package4", "package5",
];

/// A place among the names. JavaScript gets the name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u8);

pub const PAPER: Colour = Colour(0);
pub const INK: Colour = Colour(1);
pub const MUTED: Colour = Colour(2);
pub const LINE: Colour = Colour(3);
pub const HIGHLIGHT: Colour = Colour(4);
pub const FOCUS: Colour = Colour(5);
pub const ALARM: Colour = Colour(6);
pub const RUNTIME: Colour = Colour(7);
/// In the order of [`super::change::Trend`].
pub const TRENDS: [Colour; 3] = from(8);
pub const LEVEL: Colour = TRENDS[2];
pub const FUNCTIONS: [Colour; 10] = from(11);
pub const PACKAGES: [Colour; 6] = from(21);

/// How opaque a bar is where its call waits, in percent.
pub const WAITING: u8 = 45;

const fn from<const N: usize>(first: u8) -> [Colour; N] {
    let (mut colours, mut at) = ([PAPER; N], 0);
    while at < N {
        (colours[at], at) = (Colour(first + at as u8), at + 1);
    }
    colours
}

pub fn all() -> impl Iterator<Item = Colour> {
    (0..NAMES.len() as u8).map(Colour)
}

impl Colour {
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Theme {
    /// `#rrggbb`
    pub fn pick(self, colour: Colour) -> &'static str {
        let rule = STYLE_SHEET.split(&format!("--{}:", colour.name())).nth(if self == Self::Dark { 2 } else { 1 });
        rule.and_then(|rule| rule.get(rule.find('#')?..)?.get(..7)).unwrap_or_default()
    }

    /// The style sheet of the automatic theme. Light and dark need none, and so work wherever CSS does not.
    pub fn style(self, svg: &str) -> String {
        let rule = |colour, paint: &str| {
            let [light, dark] = [Self::Light, Self::Dark].map(|theme| theme.pick(colour));
            format!(".exclusive-time-auto [{paint}=\"{light}\"]{{{paint}:{dark}}}")
        };
        match self {
            Self::Auto => {
                format!("<style>@media (prefers-color-scheme:dark){{{}}}</style>\n", self.rules(svg, &rule))
            }
            _ => String::new(),
        }
    }

    /// Rules that give a picture's colours the theme of the page around it, whichever way its switch works: a page is
    /// dark where its text is light. An author's custom properties count as they do in the element.
    pub fn rules_for_page(self, scope: &str, svg: &str) -> String {
        let rule = |colour: Colour, paint: &str| {
            let channel = |at: usize| {
                let value = |theme: Self| i32::from_str_radix(&theme.pick(colour)[at..at + 2], 16).unwrap_or(0);
                format!("calc({} + {}*clamp(0,g - 140,1)) ", value(Self::Light), value(Self::Dark) - value(Self::Light))
            };
            let (own, following) =
                (self.pick(colour), format!("rgb(from currentColor {}/1)", [1, 3, 5].map(channel).concat()));
            let property = match (colour, FUNCTIONS.iter().position(|&one| one == colour)) {
                (PAPER, _) => "background".into(),
                (INK, _) => "text".into(),
                (_, Some(at)) => format!("color-{at}"),
                _ => colour.name().into(),
            };
            let value = if self == Self::Auto { &following } else { own };
            // With no quotes, which React would escape.
            format!("{scope} [{paint}=\\{own}]{{{paint}:var(--exclusive-time-{property},{value})}}")
        };
        self.rules(svg, &rule)
    }

    /// A rule for each colour that a picture fills or strokes with.
    fn rules(self, svg: &str, rule: &dyn Fn(Colour, &str) -> String) -> String {
        let mut rules = String::new();
        for colour in all() {
            for paint in ["fill", "stroke"] {
                if svg.contains(&format!("{paint}=\"{}", self.pick(colour))) {
                    rules += &rule(colour, paint);
                }
            }
        }
        rules
    }
}
