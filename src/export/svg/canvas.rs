//! SVG's own syntax: shapes and text, from the top down.

use crate::model::wording::printable;
use crate::present::palette::{Colour, FILLS, LINE, MUTED, PAPER, Theme};
use crate::present::width::wrap;

/// The element's border and padding, and the gap between its parts.
pub const MARGIN: i32 = 15;
pub const GAP: i32 = 10;

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub colour: Colour,
    pub attributes: &'static str,
}

impl Font {
    pub const fn new(size: f64, colour: Colour) -> Self {
        Self { size, colour, attributes: "" }
    }

    pub const fn bold(self) -> Self {
        Self { attributes: r#" font-weight="600""#, ..self }
    }

    pub fn line_height(self) -> i32 {
        (self.size * 1.45).round() as i32
    }
}

/// Which point of a text stands at its `x`.
#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

pub struct Canvas {
    pub width: i32,
    /// The top of what is drawn next.
    pub y: i32,
    theme: Theme,
    /// What lies behind all else, but is only known afterwards.
    backdrop: String,
    body: String,
    is_hatch_used: [bool; FILLS.len()],
}

impl Canvas {
    pub fn new(width: i32, theme: Theme) -> Self {
        Self {
            width,
            y: MARGIN,
            theme,
            backdrop: String::new(),
            body: String::new(),
            is_hatch_used: Default::default(),
        }
    }

    pub fn fill(&mut self, path: &str, colour: Colour, attributes: &str) {
        self.body += &format!("<path d=\"{path}\" fill=\"{}\"{attributes}/>\n", self.theme.pick(colour));
    }

    pub fn stroke(&mut self, path: &str, colour: Colour, attributes: &str) {
        self.body +=
            &format!("<path d=\"{path}\" fill=\"none\" stroke=\"{}\"{attributes}/>\n", self.theme.pick(colour));
    }

    /// `colour` is an index into the functions' colours.
    pub fn hatch(&mut self, path: &str, colour: usize, attributes: &str) {
        self.is_hatch_used[colour] = true;
        self.body += &format!("<path d=\"{path}\" fill=\"url(#{})\"{attributes}/>\n", self.hatch_id(colour));
    }

    pub fn grid(&mut self, path: &str) {
        self.backdrop += &format!("<path d=\"{path}\" stroke=\"{}\"/>\n", self.theme.pick(LINE));
    }

    /// `middle` is the height of the middle of its letters.
    pub fn text(&mut self, x: i32, middle: i32, text: &str, font: Font, align: Align) {
        self.markup(x, middle, &escape(text), font, align);
    }

    /// Text with a quieter remark after it.
    pub fn text_with_aside(&mut self, x: i32, middle: i32, text: &str, font: Font, aside: &str) {
        let muted = self.theme.pick(MUTED);
        let aside = match aside {
            "" => String::new(),
            _ => format!(r#" <tspan font-size="12" font-weight="400" fill="{muted}">{}</tspan>"#, escape(aside)),
        };
        self.markup(x, middle, &(escape(text) + &aside), font, Align::Start);
    }

    /// A part of its own, as wide as the picture.
    pub fn paragraph(&mut self, text: &str, font: Font) {
        for line in wrap(text, font.size * if font.attributes.is_empty() { 1.0 } else { 1.12 }, self.room().into()) {
            self.text(MARGIN, self.y + font.line_height() / 2, &line, font, Align::Start);
            self.y += font.line_height();
        }
        self.y += GAP;
    }

    /// The width between the margins.
    pub fn room(&self) -> i32 {
        self.width - 2 * MARGIN
    }

    /// `description` is the picture in words.
    pub fn finish(self, title: &str, description: &str) -> String {
        let Self { width, theme, backdrop, body, .. } = &self;
        let (height, title, description) = (self.y - GAP + MARGIN, escape(title), escape(description));
        let class = if *theme == Theme::Auto { r#" class="exclusive-time-auto""# } else { "" };
        let hatches: String =
            (0..FILLS.len()).filter(|&at| self.is_hatch_used[at]).map(|at| self.hatch_pattern(at)).collect();
        let (style, paper, line) = (theme.style(), theme.pick(PAPER), theme.pick(LINE));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg"{class} width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Inter,system-ui,Segoe UI,sans-serif">
<title>{title}</title>
<desc>{description}</desc>
{style}<defs>{hatches}</defs>
<rect x=".5" y=".5" width="{}" height="{}" rx="8" fill="{paper}" stroke="{line}"/>
{backdrop}{body}</svg>
"#,
            width - 1,
            height - 1
        )
    }

    fn markup(&mut self, x: i32, middle: i32, markup: &str, Font { size, colour, attributes }: Font, align: Align) {
        let (y, colour) = (middle + (size * 0.35).round() as i32, self.theme.pick(colour));
        let anchor = ["", r#" text-anchor="middle""#, r#" text-anchor="end""#][align as usize];
        self.body += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\"{attributes}{anchor}>{markup}</text>\n"
        );
    }

    /// Pictures of different themes can share a page, and with it their ids.
    fn hatch_id(&self, colour: usize) -> String {
        format!("exclusive-time-hatch-{}-{colour}", self.theme as u8)
    }

    fn hatch_pattern(&self, colour: usize) -> String {
        let (id, colour) = (self.hatch_id(colour), self.theme.pick(FILLS[colour]));
        format!(
            r#"<pattern id="{id}" width="5" height="5" patternUnits="userSpaceOnUse"><path d="M-1 1l2-2M0 5l5-5M4 6l2-2" stroke="{colour}" stroke-width="1.6"/></pattern>"#
        ) + "\n"
    }
}

pub fn rectangle(left: i32, top: i32, width: i32, height: i32) -> String {
    format!("M{left} {top}h{width}v{height}H{left}z")
}

pub fn rounded(left: i32, top: i32, width: i32, height: i32, radius: i32) -> String {
    let (r, w, h) = (radius, width - 2 * radius, height - 2 * radius);
    format!("M{} {top}h{w}q{r} 0 {r} {r}v{h}q0 {r}-{r} {r}h-{w}q-{r} 0-{r}-{r}v-{h}q0-{r} {r}-{r}z", left + r)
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
