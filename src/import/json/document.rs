//! Finds a document among the lines of a terminal: after a prompt or a banner, or behind a logger's prefix.

use super::scanner::{Scanner, Stop};
use crate::model::bytes::{among, run};

/// Moves to the document that starts in this line, if one does. The program may print JSON too, and so one that does
/// not open its line counts only with one of `first_keys`.
pub fn reach_document(scanner: &mut Scanner, first_keys: &str) -> Result<bool, Stop> {
    let (text, is_last) = (scanner.cursor.rest(), scanner.cursor.is_last);
    for at in memchr::memchr3_iter(b'{', b'[', b'\n', text).take_while(|&at| text[at] != b'\n') {
        match first_key(&text[at..]) {
            Ok(key) if at == 0 || among(key, first_keys) => {
                scanner.cursor.skip(at);
                return Ok(true);
            }
            Err(Stop::More) if !is_last || at == 0 => return Err(Stop::More),
            _ => {}
        }
    }
    Ok(false)
}

/// That of the object which starts here, by itself or first in a list, or in a list of lists.
fn first_key(mut text: &[u8]) -> Result<&[u8], Stop> {
    const LONGEST: usize = 32;
    let mut take = |mark: u8| match text.trim_ascii_start() {
        [] => Err(Stop::More),
        [first, rest @ ..] => Ok((*first == mark).then(|| text = rest).is_some()),
    };
    _ = take(b'[')? && take(b'[')?;
    if !(take(b'{')? && take(b'"')?) {
        return Err(Stop::Invalid);
    }
    let length = run(&text[..text.len().min(LONGEST)], |&byte| byte != b'"');
    if length == text.len() { Err(Stop::More) } else { Ok(&text[..length]) }
}
