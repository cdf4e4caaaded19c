//! For site generators: fenced blocks become light figures.

use crate::model::wording::printable;
use crate::session::attributes::Attributes;
use crate::session::{fence, figure};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use serde_json::Value;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

/// Where a block is written.
pub struct Origin<'a> {
    pub page: &'a Path,
    /// That of the opening fence.
    pub line: u32,
    /// What the block's addresses are relative to.
    pub folder: &'a Path,
}

/// The figure of a block's text. What is wrong with it goes to standard error, and then there is none.
pub fn draw(text: &str, Origin { page, line, folder }: Origin) -> Option<String> {
    let tell = |own_line: u32, message: &str| {
        let told = format!("{}:{}: {message}", page.display(), line + own_line);
        eprintln!("error: {}", String::from_iter(told.chars().map(printable)));
    };
    let options = fence::read(text).options;
    let [src, baseline] = ["src", "baseline"].map(|name| {
        let Some(path) = Attributes(&options).text(name).and_then(|address| file_at(&address, folder)) else {
            return Some(None);
        };
        let file = std::fs::read(&path);
        file.inspect_err(|error| tell(1, &format!("{name}: cannot read {}: {error}", path.display()))).ok().map(Some)
    });
    let drawn = figure::draw(text, [src?.as_deref(), baseline?.as_deref()]);
    drawn.mistakes.iter().for_each(|mistake| tell(mistake.line, &mistake.message));
    // To Markdown, a line that opens with a `div` is HTML as it stands.
    drawn.mistakes.is_empty().then(|| format!("<div>{}</div>", drawn.html))
}

/// Generators do not say where a block is, so it is looked for. 0 if it came from another file.
pub fn line_before(text: &str, page: &Path) -> u32 {
    let bare = |text: &str| Vec::from_iter(text.lines().map(|line| line.trim_matches(['>', ' ', '\t']).to_owned()));
    let (block, page) = (bare(text), bare(&std::fs::read_to_string(page).unwrap_or_default()));
    page.windows(block.len().max(1)).position(|lines| lines == block).unwrap_or(0) as u32
}

/// `None` for an address that only the served site can resolve.
fn file_at(address: &str, folder: &Path) -> Option<PathBuf> {
    if address.starts_with('/') || address.split('/').next()?.contains(':') {
        return None;
    }
    let (relative, mut path) =
        (percent_decode_str(address.split(['?', '#']).next()?).decode_utf8_lossy(), folder.to_owned());
    // As a browser goes up: a page's folder need not exist among the sources.
    for part in Path::new(&*relative).components() {
        if part != Component::ParentDir || path.file_name().is_none() || !path.pop() {
            path.push(part);
        }
    }
    Some(path)
}

/// mdBook's protocol: the context and the book come as JSON, and the book goes back. Returns whether all was well.
pub fn preprocess_book() -> io::Result<bool> {
    let [context, mut book]: [Value; 2] = serde_json::from_reader(io::stdin().lock())?;
    let text = |value: &Value| value.as_str().map(PathBuf::from);
    let sources = text(&context["root"])
        .unwrap_or_default()
        .join(text(&context["config"]["book"]["src"]).unwrap_or("src".into()));
    // mdBook 0.4 calls them sections.
    let list = if book.get("items").is_some() { "items" } else { "sections" };
    let is_sound = draw_chapters(&mut book[list], &sources);
    io::stdout().write_all(&serde_json::to_vec(&book)?)?;
    Ok(is_sound)
}

fn draw_chapters(items: &mut Value, sources: &Path) -> bool {
    let mut is_sound = true;
    for chapter in items.as_array_mut().into_iter().flatten().filter_map(|item| item.get_mut("Chapter")) {
        let page = sources.join(chapter["source_path"].as_str().unwrap_or_default());
        match draw_markdown(chapter["content"].as_str().unwrap_or_default(), &page) {
            Some(content) => chapter["content"] = content.into(),
            None => is_sound = false,
        }
        is_sound &= draw_chapters(&mut chapter["sub_items"], sources);
    }
    is_sound
}

fn draw_markdown(markdown: &str, page: &Path) -> Option<String> {
    let (mut drawn, mut copied, mut block, mut is_sound) = (String::new(), 0, None, true);
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_FOOTNOTES).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))
                if info.split([' ', ',']).next() == Some("exclusive-time") =>
            {
                block = Some(String::new());
            }
            Event::Text(text) => block.iter_mut().for_each(|block| block.push_str(&text)),
            Event::End(TagEnd::CodeBlock) if let Some(text) = block.take() => {
                let before = &markdown[..range.start];
                let line = before.matches('\n').count() as u32 + 1;
                let html = draw(&text, Origin { page, line, folder: page.parent().unwrap_or(page) });
                // HTML goes on up to a blank line, which has to stay within a quotation.
                let margin = before.rsplit('\n').next().unwrap_or_default().replace(|c| c != '>' && c != '\t', " ");
                is_sound &= html.is_some();
                drawn.extend([&markdown[copied..range.start], &html.unwrap_or_default(), "\n", &margin]);
                copied = range.end;
            }
            _ => {}
        }
    }
    is_sound.then(|| drawn + &markdown[copied..])
}
