//! The colours of the static picture. The live chart has the same ones in `www/view/theme.css`.

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
pub const MUTED: Colour = Colour("#596273", "#a3acba");
pub const LINE: Colour = Colour("#dfe3ea", "#323945");
pub const FUNCTIONS: [Colour; 8] = [
    Colour("#2563c9", "#79a9ff"),
    Colour("#b94d08", "#ffa15e"),
    Colour("#0a7a5e", "#3fc9a2"),
    Colour("#7d1d54", "#f590c0"),
    Colour("#7a6a00", "#e3d35a"),
    Colour("#3d2c8d", "#d9d2ff"),
    Colour("#9c3fb0", "#c583e0"),
    Colour("#4a5568", "#a0aec0"),
];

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
        for Colour(light, dark) in [PAPER, INK, MUTED, LINE].into_iter().chain(FUNCTIONS) {
            for paint in ["fill", "stroke"] {
                rules += &format!(".exclusive-time-auto [{paint}=\"{light}\"]{{{paint}:{dark}}}");
            }
        }
        format!("<style>@media (prefers-color-scheme:dark){{{rules}}}</style>\n")
    }
}
