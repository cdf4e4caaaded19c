//! A pprof profile, as `pprof -raw` prints its samples and its locations. A tab parts a function from its file, since
//! both may hold spaces.

use super::{Printout, name};
use prost::Message;
use rustc_hash::FxHashMap;

pub const DAMAGED: &str = "This pprof profile is cut short or damaged. Copy the file again, or record it again.";

// The fields of `profile.proto` that are needed. Every text is an index into `strings`.
#[derive(Message)]
struct Profile {
    #[prost(message, repeated, tag = 1)]
    sample_types: Vec<SampleType>,
    #[prost(message, repeated, tag = 2)]
    samples: Vec<Sample>,
    #[prost(message, repeated, tag = 4)]
    locations: Vec<Location>,
    #[prost(message, repeated, tag = 5)]
    functions: Vec<Function>,
    #[prost(bytes = "vec", repeated, tag = 6)]
    strings: Vec<Vec<u8>>,
    #[prost(uint64, tag = 14)]
    default_sample_type: u64,
}

#[derive(Message)]
struct SampleType {
    #[prost(uint64, tag = 1)]
    name: u64,
    #[prost(uint64, tag = 2)]
    unit: u64,
}

#[derive(Message)]
struct Sample {
    #[prost(uint64, repeated, tag = 1)]
    locations: Vec<u64>,
    #[prost(int64, repeated, tag = 2)]
    values: Vec<i64>,
}

#[derive(Message)]
struct Location {
    #[prost(uint64, tag = 1)]
    id: u64,
    #[prost(uint64, tag = 3)]
    address: u64,
    #[prost(message, repeated, tag = 4)]
    lines: Vec<Line>,
}

#[derive(Message)]
struct Line {
    #[prost(uint64, tag = 1)]
    function: u64,
    #[prost(uint64, tag = 2)]
    number: u64,
}

#[derive(Message)]
struct Function {
    #[prost(uint64, tag = 1)]
    id: u64,
    #[prost(uint64, tag = 2)]
    name: u64,
    #[prost(uint64, tag = 4)]
    file: u64,
    #[prost(uint64, tag = 5)]
    first_line: u64,
}

/// It has no magic. But it opens with one of its fields, and soon has a sample type, or else its first text, which is
/// empty.
pub fn begins(bytes: &[u8]) -> bool {
    let is_sample_type =
        |field: &[u8]| matches!(field, [b'\n', 4..=6, 8, _, 16, _] | [b'\n', 5 | 6, 8, 0x80..=0xFF, _, 16]);
    match bytes {
        [0x32, 0, 0x32, 1..=0xFF, ..] => true,
        [0x0A | 0x12 | 0x1A | 0x38 | 0x40 | 0x48 | 0x50 | 0x5A | 0x60 | 0x70, ..] => {
            bytes.windows(6).any(is_sample_type)
        }
        _ => false,
    }
}

pub fn print(bytes: &[u8], out: &mut Printout) -> Option<()> {
    let profile = Profile::decode(bytes).ok()?;
    let text = |index: u64| profile.strings.get(usize::try_from(index).ok()?).map(|text| name(text));
    out.add("PeriodType:\nSamples:\n")?;
    for &SampleType { name, unit } in &profile.sample_types {
        let mark = if name > 0 && name == profile.default_sample_type { "[dflt]" } else { "" };
        out.add(&(format!("{}/{}{mark}", text(name)?, text(unit)?).replace(' ', "_") + " "))?;
    }
    for Sample { locations, values } in &profile.samples {
        out.add("\n")?;
        values.iter().try_for_each(|value| out.add(&format!(" {value:>10}")))?;
        out.add(":")?;
        locations.iter().try_for_each(|id| out.add(&format!(" {id}")))?;
    }
    out.add("\nLocations\n")?;
    let functions =
        FxHashMap::from_iter(profile.functions.iter().zip(0..).map(|(function, at): (_, u32)| (function.id, at)));
    for Location { id, address, lines } in &profile.locations {
        out.add(&format!("{id:>6}: {address:#x} {}", if lines.is_empty() { "\n" } else { "" }))?;
        for (at, Line { function, number }) in lines.iter().enumerate() {
            let Function { name, file, first_line, .. } = profile.functions[*functions.get(function)? as usize];
            let indent = if at > 0 { "             " } else { "" };
            out.add(&format!("{indent}{}\t{}:{number} s={first_line}\n", text(name)?, text(file)?))?;
        }
    }
    out.add("Mappings\n")
}
