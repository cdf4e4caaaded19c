//! Cuts text at LF, CRLF or CR.

/// The first line and its length with the line end, or `None` if it may not be whole yet.
pub fn first_line(text: &[u8], last: bool) -> Option<(&[u8], usize)> {
    match text.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
        Some(end) if text[end] == b'\r' && end + 1 == text.len() && !last => None,
        Some(end) => Some((&text[..end], end + 1 + usize::from(text[end..].starts_with(b"\r\n")))),
        None => (last && !text.is_empty()).then_some((text, text.len())),
    }
}

pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (line, length) = first_line(text, true)?;
        text = &text[length..];
        Some(line)
    })
}
