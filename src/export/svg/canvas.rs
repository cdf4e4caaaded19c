//! SVG's own syntax: shapes and text, from the top down.
//!
//! All is drawn for one width. A fluid picture fills any larger one as the live chart does, at the same height: its
//! box is only that of the plot, with the rest in its padding, and each thing moves as its [`Anchor`] says.

use crate::model::wording::printable;
use crate::present::palette::{Colour, LINE, MUTED, PAPER, Theme};
use crate::present::width::wrap;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// The element's border and padding, and the gap between its parts.
pub const MARGIN: i32 = 15;
pub const GAP: i32 = 10;
const HATCH: &str = "exclusive-time-hatch-";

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

/// What becomes of a thing when a fluid picture widens.
#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Left,
    /// Shapes stretch with the plot, and texts move with it.
    Plot,
    Right,
    /// For a line or an opaque box across the picture: one copy stays, and one moves with the right edge.
    Both,
}

pub struct Canvas {
    pub width: i32,
    pub is_fluid: bool,
    pub anchor: Anchor,
    /// Where the chart begins, and where its plot does.
    pub chart_left: i32,
    pub plot_left: i32,
    /// The top of what is drawn next.
    pub y: i32,
    theme: Theme,
    body: String,
    /// That of the group which the body has left open.
    group: Anchor,
    hatched: Vec<Colour>,
}

impl Canvas {
    pub fn new(width: i32, theme: Theme, is_fluid: bool) -> Self {
        Self {
            width,
            is_fluid,
            anchor: Anchor::Left,
            chart_left: MARGIN,
            plot_left: MARGIN,
            group: Anchor::Left,
            y: MARGIN,
            theme,
            body: String::new(),
            hatched: Vec::new(),
        }
    }

    pub fn fill(&mut self, path: &str, colour: Colour, attributes: &str) {
        self.shape(&format!("<path d=\"{path}\" fill=\"{}\"{attributes}/>\n", self.theme.pick(colour)));
    }

    pub fn stroke(&mut self, path: &str, colour: Colour, attributes: &str) {
        self.shape(&format!("<path d=\"{path}\" fill=\"none\" stroke=\"{}\"{attributes}/>\n", self.theme.pick(colour)));
    }

    pub fn hatch(&mut self, path: &str, colour: Colour) {
        self.hatched.extend((!self.hatched.contains(&colour)).then_some(colour));
        self.shape(&format!("<path d=\"{path}\" fill=\"url(#{})\"/>\n", self.hatch_id(colour)));
    }

    /// In a fluid picture, marks where the live figure has a part, so that a click there can be passed on.
    pub fn target(&mut self, part: &str, path: &str) {
        if self.is_fluid {
            self.shape(&format!(r#"<path d="{path}" fill="none" pointer-events="all" data-part="{part}"/>"#));
        }
    }

    /// Draws something with another anchor.
    pub fn anchored(&mut self, anchor: Anchor, draw: impl FnOnce(&mut Self)) {
        let usual = std::mem::replace(&mut self.anchor, anchor);
        draw(self);
        self.anchor = usual;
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

    pub fn plot_width(&self) -> i32 {
        self.width - MARGIN - 2 - self.plot_left
    }

    /// `description` is the picture in words.
    pub fn finish(mut self, title: &str, description: &str) -> String {
        self.enter(Anchor::Left);
        let body = std::mem::take(&mut self.body);
        let (width, height, theme) = (self.width, self.y - GAP + MARGIN, self.theme);
        let hatches: String = self.hatched.iter().map(|&colour| self.hatch_pattern(colour)).collect();
        let head = format!(
            "role=\"img\" font-family=\"Inter,system-ui,Segoe UI,sans-serif\">\n<title>{}</title>\n<desc>{}</desc>\n",
            escape(title),
            escape(description)
        );
        let (paper, line) = (theme.pick(PAPER), theme.pick(LINE));
        if !self.is_fluid {
            let class = if theme == Theme::Auto { r#" class="exclusive-time-auto""# } else { "" };
            return format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg"{class} width="{width}" height="{height}" viewBox="0 0 {width} {height}" {head}{}<defs>{hatches}</defs>
<rect x=".5" y=".5" width="{}" height="{}" rx="8" fill="{paper}" stroke="{line}"/>
{body}</svg>
"#,
                theme.style(&format!(r#"{hatches}{body} fill="{paper}" stroke="{line}""#)),
                width - 1,
                height - 1
            );
        }
        // The frame's corners must not stretch, so it is two halves and the stretch between them.
        let (left, right, bottom) = (self.plot_left, width - MARGIN - 2, height - 1);
        let frame = |path: String| format!(r#"<path d="{path}" fill="{paper}" stroke="{line}"/>"#);
        self.anchor = Anchor::Plot;
        self.fill(&rectangle(left, 0, right - left, height), PAPER, "");
        self.stroke(&format!("M{left} .5H{right}M{left} {bottom}.5H{right}"), LINE, "");
        for (anchor, from, edge, turn) in [(Anchor::Left, left + 1, 0, -8), (Anchor::Right, right - 1, width - 1, 8)] {
            let (corner, side) = (edge - turn, bottom - 16);
            self.anchor = anchor;
            self.shape(&frame(format!("M{from} .5H{corner}.5q{turn} 0 {turn} 8v{side}q0 8 {} 8H{from}", -turn)));
        }
        self.enter(Anchor::Left);
        let svg = format!(
            r#"<svg width="{}" height="{height}" overflow="visible" style="--left:{left}px;--height:{height}px" {head}<defs>{hatches}</defs><g>{}{body}</g></svg>"#,
            self.plot_width(),
            self.body
        );
        // A pattern in a picture that is not on show serves no other, so each picture has ids of its own.
        svg.replace(HATCH, &format!("{HATCH}{:x}-", FxBuildHasher.hash_one(&svg) as u32))
    }

    fn shape(&mut self, markup: &str) {
        if self.is_fluid && self.anchor == Anchor::Both {
            return [Anchor::Left, Anchor::Right]
                .into_iter()
                .for_each(|one| self.anchored(one, |own| own.shape(markup)));
        }
        self.enter(self.anchor);
        self.body += markup;
    }

    /// Closes the open group, and opens that of an anchor.
    fn enter(&mut self, anchor: Anchor) {
        if !self.is_fluid || self.group == anchor {
            return;
        }
        let (left, width) = (self.plot_left, self.plot_width());
        self.body += if std::mem::replace(&mut self.group, anchor) == Anchor::Left { "" } else { "</g></svg>" };
        self.body += &match anchor {
            Anchor::Plot => format!(
                r#"<svg x="{left}" viewBox="{left} 0 {width} 1" height="1" preserveAspectRatio="none" overflow="visible"><g>"#
            ),
            Anchor::Right => format!(r#"<svg x="100%" overflow="visible"><g transform="translate(-{width})">"#),
            _ => String::new(),
        };
    }

    fn markup(&mut self, x: i32, middle: i32, markup: &str, Font { size, colour, attributes }: Font, align: Align) {
        let (y, colour) = (middle + (size * 0.35).round() as i32, self.theme.pick(colour));
        let anchor = ["", r#" text-anchor="middle""#, r#" text-anchor="end""#][align as usize];
        let (x, group) = match self.anchor {
            Anchor::Plot if self.is_fluid => {
                let part = 1000 * (x - self.plot_left).clamp(0, self.plot_width()) / self.plot_width();
                (format!(r#"{}.{}%" dx="{}"#, part / 10, part % 10, x - part * self.plot_width() / 1000), Anchor::Left)
            }
            anchor => (x.to_string(), anchor),
        };
        self.enter(group);
        self.body += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\"{attributes}{anchor}>{markup}</text>\n"
        );
    }

    /// Pictures of different themes can share a page, and with it their ids.
    fn hatch_id(&self, colour: Colour) -> String {
        format!("{HATCH}{}-{}", self.theme as u8, colour.0)
    }

    fn hatch_pattern(&self, colour: Colour) -> String {
        let (id, colour) = (self.hatch_id(colour), self.theme.pick(colour));
        format!(
            r#"<pattern id="{id}" width="5" height="5" patternUnits="userSpaceOnUse"><path d="M-1 1l2-2M0 5l5-5M4 6l2-2" stroke="{colour}" stroke-width="1.6"/></pattern>"#
        ) + "\n"
    }
}

/// A path of many. Each is placed from the one before, so that they read alike and gzip well.
#[derive(Default)]
pub struct Rectangles {
    pub path: String,
    last: (i32, i32),
}

impl Rectangles {
    pub fn add(&mut self, left: i32, top: i32, width: i32, height: i32) {
        let (x, y) = std::mem::replace(&mut self.last, (left, top));
        self.path += &format!("m{} {}h{width}v{height}h-{width}z", left - x, top - y);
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
