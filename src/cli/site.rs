//! For site generators: fenced blocks become light figures.

use crate::model::wording::printable;
use crate::session::options::value_of;
use crate::session::{fence, figure};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use serde_json::Value;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

const LANGUAGE: &str = "exclusive-time";

/// A fenced block of our language, in Markdown.
struct Block {
    range: Range<usize>,
    /// Whether its opening fence has more than the language.
    has_more: bool,
    text: String,
}

/// The figure of a block's text. What is wrong with it goes to standard error, and then there is none.
pub fn draw(text: &str, page: &Path) -> Option<String> {
    let options = fence::read(text).options;
    let [src, baseline] = ["src", "baseline"].map(|name| {
        let Some(path) = value_of(&options, name).and_then(|address| file_at(address, page)) else {
            return Some(None);
        };
        let cannot =
            |error: &io::Error| tell(text, page, 1, &format!("{name}: cannot read {}: {error}", path.display()));
        std::fs::read(&path).inspect_err(cannot).ok().map(Some)
    });
    let drawn = figure::draw(text, [src?.as_deref(), baseline?.as_deref()]);
    drawn.mistakes.iter().for_each(|mistake| tell(text, page, mistake.line, &mistake.message));
    // To Markdown, a line that opens with a `div` is HTML as it stands.
    drawn.mistakes.is_empty().then(|| format!("<div>{}</div>", drawn.html))
}

/// Tells of a mistake in a line of a block, whose opening fence is line 0.
fn tell(text: &str, page: &Path, line: u32, message: &str) {
    let told = match fence_line(text, &std::fs::read_to_string(page).unwrap_or_default()) {
        Some(fence) => format!("{}:{}: {message}", page.display(), fence + line as usize),
        None => format!("{}: in line {line} of a block with included text: {message}", page.display()),
    };
    eprintln!("error: {}", String::from_iter(told.chars().map(printable)));
}

/// Generators do not say where a block is, so it is looked for: as Markdown, and then as lines in any other markup.
fn fence_line(text: &str, page: &str) -> Option<usize> {
    let bare = |text: &str| Vec::from_iter(text.lines().map(|line| line.trim_matches(['>', ' ', '\t']).to_owned()));
    let wanted = bare(text.trim_end());
    match blocks(page).into_iter().find(|block| bare(block.text.trim_end()) == wanted) {
        Some(block) => Some(page[..block.range.start].matches('\n').count() + 1),
        None => bare(page).windows(wanted.len().max(1)).position(|lines| lines == wanted),
    }
}

/// `None` for an address that only the served site can resolve.
fn file_at(address: &str, page: &Path) -> Option<PathBuf> {
    let is_relative = !address.starts_with('/') && !address.split('/').next()?.contains(':');
    let path = percent_decode_str(address.split(['?', '#']).next()?).decode_utf8_lossy();
    is_relative.then(|| page.parent().unwrap_or(page).join(&*path))
}

fn blocks(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut open) = (Vec::new(), None);
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_FOOTNOTES).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))
                if info.split([' ', ',']).next() == Some(LANGUAGE) =>
            {
                open = Some(Block { range, has_more: &*info != LANGUAGE, text: String::new() });
            }
            Event::Text(text) => open.iter_mut().for_each(|block| block.text += &text),
            Event::End(TagEnd::CodeBlock) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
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
    let (mut drawn, mut copied, mut is_sound) = (String::new(), 0, true);
    for Block { range, has_more, text } in blocks(markdown) {
        if has_more {
            tell(&text, page, 0, "Options go on the block's first line, after a #.");
        }
        let html = draw(&text, page).filter(|_| !has_more);
        // HTML goes on up to a blank line, which has to stay within a quotation.
        let before = markdown[..range.start].rsplit('\n').next().unwrap_or_default();
        let margin = before.replace(|c| c != '>' && c != '\t', " ");
        is_sound &= html.is_some();
        drawn.extend([&markdown[copied..range.start], &html.unwrap_or_default(), "\n", &margin]);
        copied = range.end;
    }
    is_sound.then(|| drawn + &markdown[copied..])
}
