//! Files that are no text at all. They are refused at once, however large they are.

use crate::import::reader::{Certainty, Claim, Head, Refusal};
use crate::model::fault::Fault;
use memchr::memmem::find;

const UNKNOWN: &str = "This is a binary file, not a log. Give text, CSV or a trace in JSON, gzipped or not.";
const EXCEL: &str = "This is an Excel workbook. Save the sheet as CSV, or copy its cells and paste them.";
const ZIP: &str = "This is a zip archive. Unpack it, and give the log that is inside.";
const ZSTD: &str = "This file is compressed with zstd. Unpack it with: zstd -d FILE";
const CPROFILE: &str =
    "This is a cProfile file, which has sums and no calls. Record with: viztracer -o trace.json program.py";
const PPROF: &str = "This is a pprof profile. Make folded stacks of it with FlameGraph's script: \
                     go tool pprof -raw FILE | stackcollapse-go.pl";
const PERFETTO: &str = "This looks like a binary Perfetto trace. Convert it with: traceconv json FILE trace.json";

pub fn detect(head: &Head) -> Option<Claim> {
    Some(Certainty::Certain.claim(Refusal(Fault::Unreadable(advice(head.text)?.into()))))
}

/// The bytes have been made text by now, so a magic number is what Windows-1252 has for it.
fn advice(text: &[u8]) -> Option<&'static str> {
    let (starts, has) =
        (|with: &str| text.starts_with(with.as_bytes()), |part: &str| find(text, part.as_bytes()).is_some());
    let controls = text.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    // Its first or second field is the type of its samples, as two indexes into its strings.
    let is_pprof =
        || text.windows(5).take(40).any(|field| matches!(field, [b'\n', 4, 8, _, 16])) || has("2\x0bnanoseconds");
    Some(match () {
        _ if starts("PK\x03\x04") && (has("xl/workbook") || has("xl/worksheets")) => EXCEL,
        _ if starts("PK\x03\x04") => ZIP,
        _ if starts("(µ/ý") => ZSTD,
        // A marshalled dictionary whose keys are triples.
        _ if ["û©\x03", "û)\x03", "{©\x03", "{)\x03"].into_iter().any(starts) => CPROFILE,
        // A log that was cut off by a crash, or rotated in place, is padded with zeros.
        _ if controls <= 4 || has(":start:") => return None,
        _ if is_pprof() => PPROF,
        // Every packet begins with this byte.
        _ if starts("\n") && controls * 50 > text.len() => PERFETTO,
        _ if controls * 16 > text.len() => UNKNOWN,
        _ => return None,
    })
}
