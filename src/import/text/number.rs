//! Numbers as spreadsheets write them, with decimal commas and thousands marks.

use super::timestamp;
use crate::model::bytes::run;
use crate::model::decimal::Measure;
use std::borrow::Cow;

pub fn is_time(cell: &[u8]) -> bool {
    let is_number = |mark| plain(cell, Some(mark)).is_some_and(|cell| Measure::TICKS.read(&cell).is_some());
    timestamp::whole(cell, Measure::TICKS).is_some() || is_number(b'.') || is_number(b',')
}

/// The decimal mark that a number gives away, if it does. `1,234` does not.
pub fn decimal_mark(cell: &[u8]) -> Option<u8> {
    let cell = &cell[..run(cell, |byte| byte.is_ascii_digit() || b" '.,-+".contains(byte))].trim_ascii();
    let last = cell.iter().rposition(is_mark)?;
    let (mark, whole) = (cell[last], &cell[..last]);
    if whole.contains(&mark) {
        return Some(if mark == b',' { b'.' } else { b',' });
    }
    let whole = whole.strip_prefix(b"-").unwrap_or(whole);
    let could_be_thousands =
        cell.len() - last == 4 && matches!(whole, [b'1'..=b'9'] | [b'1'..=b'9', _] | [b'1'..=b'9', _, _]);
    (!could_be_thousands).then_some(mark)
}

/// The number with a decimal point and no grouping. `None` if its commas are in doubt or out of place.
pub fn plain(cell: &[u8], mark: Option<u8>) -> Option<Cow<'_, [u8]>> {
    if cell.iter().all(|&byte| !b" ',".contains(&byte) && (byte != b'.' || mark != Some(b','))) {
        return Some(cell.into());
    }
    let mark = mark.or_else(|| decimal_mark(cell)).or((!cell.contains(&b',')).then_some(b'.'))?;
    let mut plain = Vec::new();
    for (at, &byte) in cell.iter().enumerate() {
        match run(&cell[at + 1..], u8::is_ascii_digit) {
            _ if byte == mark => plain.push(b'.'),
            3 if is_mark(&byte) || b" '".contains(&byte) => {}
            _ if is_mark(&byte) => return None,
            _ => plain.push(byte),
        }
    }
    Some(plain.into())
}

fn is_mark(byte: &u8) -> bool {
    matches!(byte, b'.' | b',')
}
