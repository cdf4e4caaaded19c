//! How wide a text will be. Unless a browser has measured its font, this reckons with a wide one.

/// In pixels, at a font size in pixels.
pub fn width(text: &str, size: f64) -> f64 {
    size * f64::from(measured(text, &[]))
}

/// In em. `widths` are those from the blank on, as far as they are known.
pub fn measured(text: &str, widths: &[f32]) -> f32 {
    let ems = |c: char| match c {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '|' => 0.32,
        '·' | 'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '/' | '-' => 0.42,
        'm' | 'w' | 'M' | 'W' | '%' | '\u{1100}'.. => 1.0,
        'A'..='Z' | '<' | '>' | '+' | '=' | '&' | '#' => 0.78,
        _ => 0.64,
    };
    text.chars().map(|c| widths.get((c as usize).wrapping_sub(32)).copied().unwrap_or_else(|| ems(c))).sum()
}

/// The text in lines that fit the room. A word that is too long for any is broken.
pub fn wrap(text: &str, size: f64, room: f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split_inclusive(' ') {
        if !line.is_empty() && width(&line, size) + width(word.trim_end(), size) > room {
            lines.push(std::mem::take(&mut line));
        }
        for c in word.chars() {
            if c != ' ' && !line.is_empty() && width(&format!("{line}{c}"), size) > room {
                lines.push(std::mem::take(&mut line));
            }
            line.push(c);
        }
    }
    lines.into_iter().chain([line]).map(|line| line.trim_end().into()).collect()
}
