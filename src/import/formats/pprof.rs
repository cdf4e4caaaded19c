//! What `pprof -raw` prints, and a binary profile becomes: the sample types, the samples, and then their locations.
//!
//! ```text
//! Samples:
//! samples/count cpu/nanoseconds
//!           3   30000000: 1 2
//! Locations
//!      1: 0x4a1b M=1 main.compare /app/main.go:12:0 s=10
//!              main.sort /app/main.go:30:0 s=20
//! ```

use crate::import::builder::Builder;
use crate::import::reader::{Certainty, Claim, Head, LineReader};
use crate::model::bytes::{split_first, split_last, string, take_word};
use crate::model::decimal::{Decimal, Measure, integer};
use crate::model::event::{FunctionId, Place};
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::limits::{self, Limit};
use rustc_hash::FxHashMap;

const CUT: &str = "This pprof profile is cut short before the end of its locations. Copy it again, whole.";

pub fn detect(head: &Head) -> Option<Claim> {
    let is_own = head.has("PeriodType:") && head.lines().any(|line| line.trim_ascii() == b"Samples:");
    is_own.then(|| Certainty::Certain.claim(Format::Pprof, Pprof { wanted: head.metric(), ..Pprof::default() }))
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Top,
    Types,
    Samples,
    Locations,
    End,
}

struct Sample {
    /// One for each type.
    values: Vec<i64>,
    /// From the innermost.
    locations: Vec<u64>,
    place: Place,
}

#[derive(Default)]
struct Pprof {
    wanted: Option<String>,
    section: Section,
    types: Vec<(String, Measure)>,
    default: Option<usize>,
    samples: Vec<Sample>,
    /// The functions at each location, from the innermost. There are several where calls were inlined.
    locations: Vec<Vec<FunctionId>>,
    location_ids: FxHashMap<u64, u32>,
}

impl LineReader for Pprof {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        self.section = match (self.section, line.trim_ascii()) {
            (section, []) => section,
            (Section::Top, b"Samples:") => Section::Types,
            (Section::Types | Section::Samples, b"Locations") => Section::Locations,
            (Section::Locations, b"Mappings") => Section::End,
            (Section::Types, mut types) => {
                while !types.is_empty() {
                    self.add_type(take_word(&mut types));
                }
                Section::Samples
            }
            (Section::Samples, _) => return self.sample(line, builder),
            (Section::Locations, _) => return self.location(line, builder),
            (section, _) => section,
        };
        Some(())
    }

    fn finish(&mut self, builder: &mut Builder) -> Option<()> {
        if self.section != Section::End {
            builder.fault(Fault::Unreadable(CUT.into()));
            return None;
        }
        // A heap profile may have nothing in use, and then what was allocated says more.
        let is_used = |&at: &usize| self.samples.iter().any(|sample| sample.values[at] > 0);
        let usual = self.default.into_iter().chain((0..self.types.len()).rev()).find(is_used).unwrap_or(0);
        let names = self.types.iter().map(|(name, _)| name.clone()).collect();
        let metric = builder.choose_metric(names, self.wanted.as_deref(), usual)?;
        let (track, mut frames) = (builder.track(b"")?, 0);
        for (index, Sample { values, locations, place }) in (0..).zip(&self.samples) {
            builder.move_to_event(*place, index);
            if builder.has_stopped() {
                break;
            } else if values[metric] < 0 {
                builder.skip("negative sample");
            } else if values[metric] > 0
                && let Some(functions) = self.functions(locations, builder)
            {
                // A short line can stand for a long stack.
                frames += functions.len() as u32;
                if frames > limits::SAMPLED_EVENTS {
                    return builder.limit(Limit::SampledEvents);
                }
                let weight = self.types[metric].1.of(Decimal::whole(values[metric].into()));
                builder.stack_of(&functions).and_then(|stack| builder.append_sample(track, stack, weight));
            }
        }
        Some(())
    }
}

impl Pprof {
    /// `alloc_space/bytes[dflt]`
    fn add_type(&mut self, written: &[u8]) {
        let plain = written.strip_suffix(b"[dflt]").inspect(|_| self.default = Some(self.types.len()));
        let (name, unit) = split_last(plain.unwrap_or(written), b'/').unwrap_or((written, b""));
        self.types.push((string(name), Measure::named(unit).unwrap_or(Measure::TICKS)));
    }

    fn sample(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
        }
        let (values, locations) = split_first(line, b':').unwrap_or((line, b"?"));
        if locations.starts_with(b"[") {
            // A label of the sample above.
            return None;
        }
        let values: Option<Vec<_>> = words(values).map(|one| Decimal::parse(one, 0)?.whole.try_into().ok()).collect();
        let whole =
            values.filter(|values| values.len() == self.types.len()).zip(words(locations).map(integer).collect());
        let (values, locations) =
            whole.or_else(|| builder.bad("This sample needs a number for each type, a colon, and its locations."))?;
        self.samples.push(Sample { values, locations, place: builder.position().0 });
        if self.samples.len() > limits::EVENTS as usize { builder.limit(Limit::Events) } else { Some(()) }
    }

    fn location(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        let (mut rest, mut address) = (line, &b"[unknown]"[..]);
        match take_word(&mut rest).strip_suffix(b":").and_then(integer) {
            Some(id) => {
                self.location_ids.insert(id, self.locations.len() as u32);
                self.locations.push(Vec::new());
                address = take_word(&mut rest);
                while rest.starts_with(b"M=") || rest.starts_with(b"[F]") {
                    take_word(&mut rest);
                }
            }
            None => rest = line.trim_ascii(),
        }
        let (name, file, first_line) = function(rest).unwrap_or((address, b"", None));
        let function = builder.function_at(name, file, first_line)?;
        self.locations.last_mut().map(|functions| functions.push(function))
    }

    /// From the outermost.
    fn functions(&self, locations: &[u64], builder: &mut Builder) -> Option<Vec<FunctionId>> {
        let mut functions = Vec::new();
        for id in locations.iter().rev() {
            let at = self.location_ids.get(id).or_else(|| builder.bad(format!("Location {id} is missing. Add it.")))?;
            functions.extend(self.locations[*at as usize].iter().rev());
            if functions.len() > limits::DEPTH {
                return builder.limit(Limit::Depth);
            }
        }
        Some(functions)
    }
}

/// `main.sort /app/main.go:30:0 s=20(system name)` as its name, its file and its first line.
fn function(text: &[u8]) -> Option<(&[u8], &[u8], Option<u32>)> {
    let at = text.windows(3).rposition(|mark| mark == b" s=")?;
    let (mut named, first_line) = (&text[..at], text[at + 3..].split(|byte| !byte.is_ascii_digit()).next()?);
    while let Some((rest, _)) = split_last(named, b':').filter(|(_, number)| integer(number).is_some()) {
        named = rest;
    }
    let (name, file) = split_last(named, b'\t').or_else(|| split_last(named, b' '))?;
    Some((name, file, integer(first_line).and_then(|line| line.try_into().ok()).filter(|&line| line > 0)))
}
