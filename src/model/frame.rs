//! What is known of a function.

use super::bytes::opening_bracket;

/// A function's name and, where the input says, where it is defined or where it runs.
#[derive(Clone, Default)]
pub struct Frame {
    pub name: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub service: Option<String>,
}

/// Where a function is defined.
pub struct Source<'a> {
    pub path: &'a str,
    pub line: Option<u32>,
}

impl Frame {
    pub fn name_and_source(&self) -> (&str, Option<Source<'_>>) {
        match &self.file {
            Some(path) => (&self.name, Some(Source { path, line: self.line })),
            None if self.service.is_some() => (&self.name, None),
            None => split_source(&self.name).or_else(|| split_rust_source(&self.name)).unwrap_or((&self.name, None)),
        }
    }

    pub fn without_line(&self) -> Self {
        match self.name_and_source() {
            (name, Some(Source { path, .. })) if self.file.is_none() => {
                Self { name: format!("{name} ({path})"), ..Self::default() }
            }
            _ => Self { line: None, ..self.clone() },
        }
    }

    pub fn path(&self) -> Option<&str> {
        Some(self.name_and_source().1?.path)
    }
}

/// viztracer and py-spy write the source into the name: `work (app.py:12)`.
fn split_source(name: &str) -> Option<(&str, Option<Source<'_>>)> {
    let inner = name.strip_suffix(')')?;
    let opening = opening_bracket(inner.as_bytes())?;
    let (name, source) = (inner[..opening].strip_suffix(' ')?, &inner[opening + 1..]);
    let numbered = source.rsplit_once(':').and_then(|(path, line)| Some((path, Some(line.parse().ok()?))));
    let (path, line) = numbered.unwrap_or((source, None));
    let is_extension = |end: &str| !end.is_empty() && end.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_file = path.rsplit_once('.').is_some_and(|(_, end)| is_extension(end))
        || line.is_some() && path.contains(['/', '\\', '<']);
    (is_file && !name.is_empty()).then_some((name, Some(Source { path, line })))
}

/// So does tracing-flame: `app::parse:src/main.rs:5`.
fn split_rust_source(name: &str) -> Option<(&str, Option<Source<'_>>)> {
    let (rest, line) = name.rsplit_once(':')?;
    let (name, path) = rest.rsplit_once(':').filter(|(name, path)| !name.is_empty() && path.ends_with(".rs"))?;
    Some((name, Some(Source { path, line: Some(line.parse().ok()?) })))
}
