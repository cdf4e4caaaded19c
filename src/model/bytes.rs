//! Runs and words in text that is held as bytes.

pub fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    memchr::memmem::find(haystack, needle)
}

/// Whether a list of words, separated by spaces, has this one in any case.
pub fn among(word: &[u8], list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// A word in lower case, for a `match`, unless it is longer than the buffer.
#[inline]
pub fn lowercase<'a>(word: &[u8], buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    let lower = buffer.get_mut(..word.len())?;
    lower.iter_mut().zip(word).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
    Some(lower)
}

/// How many bytes at the start pass a test.
#[inline(always)]
pub fn run(bytes: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    let mut length = 0;
    while length < bytes.len() && test(&bytes[length]) {
        length += 1;
    }
    length
}

/// How many bytes at the end pass a test.
pub fn run_back(bytes: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().rev().position(|byte| !test(byte)).unwrap_or(bytes.len())
}

#[inline]
pub fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

#[inline]
pub fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..)
}
