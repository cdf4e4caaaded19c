//! Files that are known and not read. They are told by their first bytes, before any guess, and so never yield figures.

use crate::import::reader::{Certainty, Claim, Head, Refusal};
use crate::model::bytes::find;
use crate::model::fault::Fault;
use crate::model::format::Format;

/// What a file starts with, and then all that it has further on. JSON is compared without its white space.
type Signature = &'static [&'static [u8]];

/// What each kind is, the way to a file that is read, and its signatures. The first that fits counts.
#[rustfmt::skip]
const KINDS: &[(&str, &str, &[Signature])] = &[
    ("a profile of the Firefox Profiler or samply",
        "Record a page in the Performance panel of Chrome or Edge, or a program with perf record -g and perf script.", &[
        &[b"{", b"\"meta\":{", b"\"interval\":", b"\"threads\":["],
        &[b"{", b"\"meta\":{", b"\"interval\":", b"\"processType\":"],
        &[b"{", b"\"libs\":[", b"\"breakpadId\":"],
        &[b"{", b"\"stackTable\":{"]]),
    ("an AWS X-Ray trace", "Have the OpenTelemetry Collector's file exporter write the spans as OTLP JSON.", &[
        &[b"{", b"\"Segments\":[", b"\"Document\":"],
        &[b"", b"\"trace_id\":\"1-", b"\"start_time\":", b"\"id\":"],
        &[b"", b"\"subsegments\":[", b"\"start_time\":"]]),
    ("the output of the OpenTelemetry Collector's debug exporter", "Use its file exporter.",
        &[&[b"", b"Span #0\n", b" Trace ID  "]]),
    ("the output of an early console exporter for .NET", "Update it to 1.2 or later.",
        &[&[b"", b"Activity.Id:  ", b"Activity.DisplayName: "]]),
    ("a .nettrace file", "Convert it with: dotnet-trace convert --format speedscope FILE", &[&[b"Nettrace"]]),
    ("a heap snapshot, which has objects and no time", RECORD_V8, &[&[b"{\"snapshot\":{", b"\"node_fields\":"]]),
    ("a V8 heap profile, or a profile from before 2017", RECORD_V8,
        &[&[b"{", b"\"head\":{", b"\"functionName\":", b"\"children\":"]]),
    ("a session of pyinstrument", "Convert it with: pyinstrument --load FILE -r json -o run.json",
        &[&[b"{", b"\"start_call_stack\":["], &[b"{\"frame_records\":["]]),
    ("a page of pyinstrument", "Record with: pyinstrument -r json", &[&[b"<!DOCTYPE", b"pyinstrumentHTMLRenderer"]]),
    ("a MOJO file of Austin", "Convert it with: mojo2austin FILE run.txt",
        &[&[b"MOJ\x01"], &[b"MOJ\x02"], &[b"MOJ\x03"], &[b"MOJ\x04"]]),
    ("an Xdebug trace", XDEBUG, &[&[b"TRACE START ["], &[b"", b"\nTRACE START ["], &[b"Version: ", b"\nFile format: "]]),
    ("a profile of Xdebug, in callgrind's format", XDEBUG, &[&[b"version: ", b"\ncreator: xdebug"]]),
    ("a callgrind or cachegrind file, which has no stacks", "Record with: perf record -g PROGRAM && perf script > run.txt",
        &[&[b"# callgrind format"], &[b"", b"\nevents: ", b"\nfn="]]),
    ("a perf.data file", "Print it on the machine that recorded it: perf script -i FILE > run.txt",
        &[&[b"PERFILE2"], &[b"2ELIFREP"]]),
    ("a Java Flight Recorder (JFR) file", "Convert it with async-profiler: jfrconv -o collapsed FILE run.txt",
        &[&[b"FLR\0"]]),
    ("an execution trace of Go", "Record a profile with: go test -cpuprofile cpu.pprof", &[&[b"go 1.", b" trace\0"]]),
    ("a Go profile as text", "Fetch it without debug=1.",
        &[&[b"heap profile: ", b" @ heap"], &[b"goroutine profile: total"]]),
    ("a table that pprof has printed", "Give the profile itself.", &[&[b"", b" flat  flat%   sum% "]]),
    ("a PDF document", COPY, &[&[b"%PDF-"]]),
    ("a PNG picture", COPY, &[&[b"\x89PNG"]]),
    ("a JPEG picture", COPY, &[&[b"\xff\xd8\xff"]]),
    ("a GIF picture", COPY, &[&[b"GIF87a"], &[b"GIF89a"]]),
    ("a WebP picture", COPY, &[&[b"RIFF", b"WEBPVP8"]]),
    ("a picture or a video", COPY, &[&[b"II*\0"], &[b"MM\0*"], &[b"BM", b"\0\0\0\0"], &[b"\0\0\0", b"ftyp"]]),
    ("an SVG picture", "Give the profile or the folded stacks that it was drawn from.",
        &[&[b"<svg"], &[b"<?xml", b"<svg"]]),
    ("an Excel workbook", "Save the sheet as CSV, or copy its cells and paste them.",
        &[&[b"PK\x03\x04", b"xl/workbook"], &[b"PK\x03\x04", b"xl/worksheets"]]),
    ("a zip archive", UNPACK, &[&[b"PK\x03\x04"]]),
    ("a tar archive", UNPACK, &[&[b"", b"\0ustar"]]),
    ("compressed with zstd", "Unpack it with: zstd -d FILE", &[&[b"\x28\xb5\x2f\xfd"]]),
    ("compressed with xz, bzip2 or 7-Zip", UNPACK, &[&[b"\xfd7zXZ"], &[b"BZh", b"1AY&SY"], &[b"7z\xbc\xaf"]]),
];

const RECORD_V8: &str = "Record with node --cpu-prof, or in the Performance panel of DevTools.";
const XDEBUG: &str =
    "With Xdebug 3.3 or later, set xdebug.mode=trace and xdebug.trace_format=3, which writes folded stacks.";
const COPY: &str = "Paste the log's own text, or give the file that it came from.";
const UNPACK: &str = "Unpack it, and give the log that is inside.";

pub fn detect(head: &Head) -> Option<Claim> {
    let compact =
        Vec::from_iter(head.text.iter().take(head.bytes.len()).copied().filter(|byte| !byte.is_ascii_whitespace()));
    let json = if matches!(compact[..], [b'{' | b'[', ..]) { &compact[..] } else { &[] };
    // The text has no byte-order mark, and is UTF-8 whatever a shell made of it.
    let fits = |signature: &Signature| {
        [head.bytes, &head.text[..head.text.len().min(head.bytes.len())], json].iter().any(|first| {
            first.starts_with(signature[0]) && signature[1..].iter().all(|mark| find(first, mark).is_some())
        })
    };
    let known = KINDS.iter().find(|(.., signatures)| signatures.iter().any(fits)).map(|&(what, way, _)| (what, way));
    let (what, way) = known.or_else(|| by_its_looks(head.bytes))?;
    Some(Certainty::Certain.claim(Format::Log, Refusal(Fault::Unreadable(format!("This is {what}. {way}")))))
}

/// For what has no signature.
fn by_its_looks(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let controls = bytes.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    Some(match bytes {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => return None,
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => {
            ("most likely UTF-16 with no byte-order mark", "Save it as UTF-8.")
        }
        // A log that was cut off by a crash, or rotated in place, is padded with zeros.
        _ if controls <= 4 || find(bytes, b":start:").is_some() => return None,
        // Every packet begins with this byte.
        [b'\n', ..] if controls * 50 > bytes.len() => {
            ("most likely a binary Perfetto trace", "Convert it with: traceconv json FILE trace.json")
        }
        _ if controls * 16 > bytes.len() => {
            ("a binary file of no known kind", "Have the tool that wrote it export text, CSV or JSON.")
        }
        _ => return None,
    })
}
