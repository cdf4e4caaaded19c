//! Cuts one name or path down to its telling part.

use crate::model::frame::Source;
use crate::model::path::without_home;
use crate::model::wording::{printable, shorten};

const LONGEST_LABEL: usize = 48;
const LONGEST_FILE: usize = 32;
/// How many characters of a bracket's contents hint at the rest.
const HINT: usize = 8;

impl Source<'_> {
    /// The path's last component.
    pub fn abridge(&self, with_folder: bool, with_line: bool) -> String {
        let path = without_home(self.path);
        let path = path.trim_end_matches(['/', '\\']);
        let start = path.rmatch_indices(['/', '\\']).nth(with_folder.into()).map_or(0, |(slash, _)| slash + 1);
        let line = self.line.filter(|_| with_line).map_or(String::new(), |line| format!(":{line}"));
        tail(&path[start..], LONGEST_FILE) + &line
    }
}

/// A name that is too long loses what its brackets hold, and then its qualifiers.
pub fn abridge(name: &str, hints_at_brackets: bool) -> String {
    if let Some(built_in) = python_built_in(name) {
        return tail(&built_in, LONGEST_LABEL);
    } else if name.chars().count() <= LONGEST_LABEL {
        return tail(name, LONGEST_LABEL);
    }
    let name = elide_brackets(&plain_rust(name), if hints_at_brackets { HINT } else { 0 });
    // A phrase or a query says most at its start, and a qualified name at its end.
    let is_phrase = name.contains(' ') && !name.contains("::") && !name.contains('…');
    if is_phrase { shorten(&name, LONGEST_LABEL) } else { tail(&name, LONGEST_LABEL) }
}

/// `fetch` of `Client.fetch` or of `api::fetch(int)`. A phrase has no such part.
pub fn unqualified(label: &str) -> Option<&str> {
    let name = label.split('(').next().filter(|name| !name.contains(' '))?;
    let last = name.rsplit(['.', ':']).next()?;
    (last.len() < label.len() && last.len() > 3 && last.starts_with(|c: char| c.is_alphabetic() || c == '_'))
        .then_some(last)
}

/// Printable text of at most `most` characters, cut at the front.
pub fn tail(text: &str, most: usize) -> String {
    if text.len() <= most && text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let length = text.chars().count();
    let cut = if length > most { length + 1 - most } else { 0 };
    (cut > 0).then_some('…').into_iter().chain(text.chars().skip(cut).map(printable)).collect()
}

/// cProfile's `{built-in method time.sleep}` is `time.sleep`, and `{method 'sort' of 'list' objects}` is `list.sort`.
fn python_built_in(name: &str) -> Option<String> {
    let words = name.strip_prefix('{')?.strip_suffix('}')?;
    let method = || words.strip_prefix("method '")?.strip_suffix("' objects")?.split_once("' of '");
    let function = || Some(words.strip_prefix("built-in method ")?.trim_start_matches("builtins.").into());
    method().map(|(method, class)| format!("{class}.{method}")).or_else(function)
}

/// `<Type as Trait>::method::h0123456789abcdef` is `Type::method`.
fn plain_rust(name: &str) -> String {
    let is_hash = |hash: &str| hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    let name = name.rsplit_once("::h").filter(|(_, hash)| is_hash(hash)).map_or(name, |(name, _)| name);
    match name.starts_with('<').then(|| closing(name)).flatten() {
        Some(end) if name[end..].starts_with(">::") => {
            let inner = &name[1..end];
            [inner.rsplit_once(" as ").map_or(inner, |(own, _)| own), &name[end + 1..]].concat()
        }
        _ => name.into(),
    }
}

/// Templates and arguments keep `kept` characters. Other brackets follow no word: `a.<locals>.b`, `a.(*T).b`.
fn elide_brackets(name: &str, kept: usize) -> String {
    let (mut elided, mut rest) = (String::new(), name);
    while let Some(opening) = rest.find(['<', '(']) {
        elided += &rest[..opening];
        rest = &rest[opening..];
        let follows_word = elided.ends_with(|c: char| c.is_alphanumeric() || matches!(c, '_' | '>' | ')'));
        let follows_operator = ["operator", "operator<", "operator<<"].iter().any(|word| elided.ends_with(word));
        let opens = if follows_operator { rest.starts_with('(') } else { follows_word };
        elided += &rest[..1];
        if !opens {
            rest = &rest[1..];
            continue;
        }
        // Looking again from each later bracket would take quadratic time.
        let Some(end) = closing(rest) else { return elided + &rest[1..] };
        elided += &shorten(&rest[1..end], kept + 1);
        rest = &rest[end..];
    }
    elided + rest
}

/// Where the bracket that the text starts with closes.
fn closing(text: &str) -> Option<usize> {
    let (opener, closer) = if text.starts_with('<') { (b'<', b'>') } else { (b'(', b')') };
    let (mut depth, mut before) = (0, 0);
    text.bytes().position(|byte| {
        let is_arrow = std::mem::replace(&mut before, byte) == b'-' && byte == b'>';
        depth += i32::from(byte == opener) - i32::from(byte == closer && !is_arrow);
        depth == 0
    })
}
