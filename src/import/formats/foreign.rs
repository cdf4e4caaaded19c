//! Files that are not read. They are told by their raw bytes, before any guess, and refused however large they are.

use crate::import::reader::{Certainty, Claim, Head, Refusal};
use crate::model::bytes::find;
use crate::model::fault::Fault;
use crate::model::format::Format;

const UNKNOWN: &str = "This is a binary file, not a log. Give text, CSV or a trace in JSON, gzipped or not.";
const NO_MARK: &str = "This looks like UTF-16 with no byte-order mark. Save it as UTF-8.";
const EXCEL: &str = "This is an Excel workbook. Save the sheet as CSV, or copy its cells and paste them.";
const ZIP: &str = "This is a zip archive. Unpack it, and give the log that is inside.";
const ZSTD: &str = "This file is compressed with zstd. Unpack it with: zstd -d FILE";
const CPROFILE: &str =
    "This is a cProfile file, which has sums and no calls. Record with: viztracer -o trace.json program.py";
const PPROF: &str = "This is a pprof profile. Make folded stacks of it with FlameGraph's script: \
                     go tool pprof -raw FILE | stackcollapse-go.pl";
const PERFETTO: &str = "This looks like a binary Perfetto trace. Convert it with: traceconv json FILE trace.json";
const XDEBUG: &str =
    "This is an Xdebug trace. With Xdebug 3.3 or later, set xdebug.trace_format=3, which writes folded stacks.";

pub fn detect(head: &Head) -> Option<Claim> {
    Some(Certainty::Certain.claim(Format::Log, Refusal(Fault::Unreadable(advice(head.bytes)?.into()))))
}

fn advice(bytes: &[u8]) -> Option<&'static str> {
    let (starts, has) = (|with: &[u8]| bytes.starts_with(with), |part: &[u8]| find(bytes, part).is_some());
    let controls = bytes.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    // Its first or second field is the type of its samples, as two indexes into its strings.
    let is_pprof =
        || bytes.windows(5).take(40).any(|field| matches!(field, [b'\n', 4, 8, _, 16])) || has(b"2\x0bnanoseconds");
    Some(match bytes {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => return None,
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => NO_MARK,
        _ if starts(b"PK\x03\x04") && (has(b"xl/workbook") || has(b"xl/worksheets")) => EXCEL,
        _ if starts(b"PK\x03\x04") => ZIP,
        _ if starts(b"\x28\xb5\x2f\xfd") => ZSTD,
        _ if starts(b"TRACE START [") || has(b"\nTRACE START [") => XDEBUG,
        // A marshalled dictionary whose keys are triples.
        [0xFB | b'{', 0xA9 | b')', 3, ..] => CPROFILE,
        // A log that was cut off by a crash, or rotated in place, is padded with zeros.
        _ if controls <= 4 || has(b":start:") => return None,
        _ if is_pprof() => PPROF,
        // Every packet begins with this byte.
        [b'\n', ..] if controls * 50 > bytes.len() => PERFETTO,
        _ if controls * 16 > bytes.len() => UNKNOWN,
        _ => return None,
    })
}
