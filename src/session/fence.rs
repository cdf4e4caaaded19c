//! A figure as a fenced block. Generators drop what follows the language's name, so its options go on the first lines:
//! `# mode=steps editable notes="2: a b"`. An earlier run follows the log, after the line `# baseline-log`.

use super::options::{Attribute, FLAGS, OF_ELEMENT, value_of};
use crate::model::quoting::{quoted, unquote};
use crate::model::wording::{is_typo, no_option, shorten};
use serde::Serialize;

const BASELINE: &str = "# baseline-log";

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Fence {
    /// With the logs as `log` and `baseline-log`.
    pub options: Vec<Attribute>,
    /// Where those two begin, from 1.
    #[serde(skip)]
    pub first_lines: [u32; 2],
    /// About a line that was meant as options, and has become a part of the log.
    pub mistake: Option<String>,
}

/// `text` is what stands between the fences.
pub fn read(mut text: &str) -> Fence {
    let (mut options, mut first) = (Vec::new(), 1);
    let mistake = loop {
        let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
        match line.strip_prefix('#').map(|line| options_in(line.trim())) {
            Some(Ok(found)) if !found.is_empty() => options.extend(found),
            Some(Err(Some(why))) => break Some(format!("This line was not read: {}. {why}", shorten(line, 200))),
            _ => break None,
        }
        (text, first) = (rest, first + 1);
    };
    let lines = Vec::from_iter(text.lines());
    let parting = lines.iter().position(|line| line.trim() == BASELINE).unwrap_or(lines.len());
    // A blank `log` would only stand beside `src`.
    if parting > 0 || !options.iter().any(|[name, _]: &Attribute| name == "src" || name == "log") {
        options.push(["log".into(), lines[..parting].join("\n")]);
    }
    options.extend(lines.get(parting + 1..).map(|lines| ["baseline-log".into(), lines.join("\n")]));
    Fence { options, first_lines: [first, first + parting as u32 + 1], mistake }
}

/// The whole block, with its fences.
pub fn write(all: &[Attribute]) -> String {
    let (mut words, mut lines) = (Vec::new(), Vec::new());
    for [name, value] in all.iter().filter(|[name, _]| !name.ends_with("log")) {
        if value.contains(|c: char| c.is_whitespace() || c == '"') {
            lines.push(format!("# {name}={}", quoted(value)));
        } else {
            words.push(format!("{name}={value}"));
        }
    }
    if !words.is_empty() {
        lines.insert(0, format!("# {}", words.join(" ")));
    }
    let log = match (value_of(all, "log"), value_of(all, "baseline-log")) {
        (log, None) => log.unwrap_or_default().into(),
        (None, Some(earlier)) => format!("{BASELINE}\n{earlier}"),
        (Some(log), Some(earlier)) => format!("{log}\n{BASELINE}\n{earlier}"),
    };
    // A fence must be longer than any run of backticks inside it.
    let fence = "`".repeat(log.split(|c| c != '`').map(str::len).fold(2, usize::max) + 1);
    if !log.is_empty() {
        lines.push(log);
    }
    format!("{fence}exclusive-time\n{}\n{fence}", lines.join("\n"))
}

/// It fails with no words for a line that is only a remark.
fn options_in(mut rest: &str) -> Result<Vec<Attribute>, Option<String>> {
    let (mut options, mut is_meant) = (Vec::new(), false);
    while !rest.is_empty() {
        let (name, after) = name_in(rest);
        let written = after.strip_prefix('=');
        let is_alone = options.is_empty() && after.is_empty();
        is_meant |= written.is_some() && !name.is_empty() || is_alone && FLAGS.iter().any(|flag| is_typo(name, flag));
        if !OF_ELEMENT.contains(&name)
            || written.is_none() && (!is_apart(after) || ["log", "request", "select"].contains(&name))
        {
            let advice = format!("{} Put a value that has spaces in double quotes.", no_option(name, OF_ELEMENT));
            return Err(is_meant.then_some(advice));
        }
        let bare = |text: &str| text.find(char::is_whitespace).unwrap_or(text.len());
        let (value, after) = match written {
            Some(text) => unquote(text, is_next).unwrap_or((text[..bare(text)].into(), &text[bare(text)..])),
            None => (String::new(), after),
        };
        options.push([name.into(), value]);
        rest = after.trim_start();
    }
    Ok(options)
}

fn name_in(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()))
}

fn is_apart(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(char::is_whitespace)
}

/// Whether the line ends here, or another option begins.
fn is_next(rest: &str) -> bool {
    let (name, after) = name_in(rest.trim_start());
    rest.is_empty()
        || is_apart(rest) && (after.starts_with('=') || (FLAGS.contains(&name) || name == "slow") && is_apart(after))
}
