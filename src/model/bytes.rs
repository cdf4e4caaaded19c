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

/// `bytes[at..]`, or nothing past the end. The wasm is compiled for size, and makes a call of that indexing.
#[inline(always)]
pub fn after(bytes: &[u8], at: usize) -> &[u8] {
    bytes.split_at_checked(at).unwrap_or_default().1
}

/// The eight bytes from `at` on, with the first as the lowest.
#[inline(always)]
pub fn word_at(bytes: &[u8], at: usize) -> Option<u64> {
    after(bytes, at).first_chunk().map(|&word| u64::from_le_bytes(word))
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

/// How many bytes at the start are none of these. It looks at eight at a time, and suits texts too short for `memchr`.
#[inline(always)]
pub fn until<const N: usize>(bytes: &[u8], marks: [u8; N]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let mut at = 0;
    while let Some(word) = word_at(bytes, at) {
        let mut found = 0;
        for &mark in &marks {
            let zeros = word ^ (ONES * u64::from(mark));
            found |= zeros.wrapping_sub(ONES) & !zeros & ONES << 7;
        }
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at + run(after(bytes, at), |byte| !marks.contains(byte))
}

/// How many bytes at the end pass a test.
pub fn run_back(bytes: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().rev().position(|byte| !test(byte)).unwrap_or(bytes.len())
}

/// The `(` that a `)` after these bytes would close. A path can have brackets of its own: `Program Files (x86)`.
pub fn opening_bracket(bytes: &[u8]) -> Option<usize> {
    let mut depth = 1;
    bytes.iter().rposition(|&byte| {
        depth += i32::from(byte == b')') - i32::from(byte == b'(');
        depth == 0
    })
}

/// What is before and after the first such byte.
pub fn split_first(bytes: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
    let at = bytes.iter().position(|&byte| byte == mark)?;
    Some((&bytes[..at], &bytes[at + 1..]))
}

/// What is before and after the last such byte.
pub fn split_last(bytes: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
    let at = bytes.iter().rposition(|&byte| byte == mark)?;
    Some((&bytes[..at], &bytes[at + 1..]))
}

/// Takes the first word off a text, with the blanks around it. It is empty at the text's end.
#[inline]
pub fn take_word<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let start = after(text, run(text, is_blank));
    let (word, rest) = start.split_at(until(start, [b' ', b'\t']));
    *text = after(rest, run(rest, is_blank));
    word
}

pub fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

#[inline]
pub fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

#[inline]
pub fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..)
}
