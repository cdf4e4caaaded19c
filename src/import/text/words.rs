//! What the words of a log mean. They only propose: what pairs up and nests decides.

use crate::model::bytes::{among, lowercase};
use crate::model::event::Kind;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sense {
    #[default]
    Plain,
    Event(Kind),
    /// "charge failed"
    Failed,
    /// "error in charge"
    Error,
    /// "query took 14ms"
    Took,
    /// It leads on from a name to something else: "load with 3 rows".
    Link,
    /// It stands beside a name: "start of load", "function load", "load is done".
    Filler,
    /// That of an HTTP request.
    Method,
}

#[inline]
pub fn sense(word: &[u8]) -> Sense {
    match lowercase(word, &mut [0; 12]).unwrap_or_default() {
        b"start" | b"starts" | b"started" | b"starting" | b"begin" | b"begins" | b"beginning" | b"enter"
        | b"enters" | b"entered" | b"entering" | b"entry" | b"call" | b"calling" | b"called" | b"invoked" | b"b"
        | b">" | b">>" | b">>>" | b"->" | b"-->" | b"=>" | b"==>" | b"\xe2\x86\x92" => Sense::Event(Kind::Start),
        b"end" | b"ends" | b"ended" | b"ending" | b"stop" | b"stops" | b"stopped" | b"stopping" | b"exit"
        | b"exits" | b"exited" | b"exiting" | b"leave" | b"leaving" | b"return" | b"returns" | b"returned"
        | b"returning" | b"finish" | b"finishes" | b"finished" | b"finishing" | b"complete" | b"completed"
        | b"done" | b"succeeded" | b"e" | b"<" | b"<<" | b"<<<" | b"<-" | b"<--" | b"<=" | b"<==" | b"\xe2\x86\x90" => {
            Sense::Event(Kind::End)
        }
        b"failed" | b"fails" | b"raised" | b"raises" | b"threw" | b"throws" | b"throwing" | b"errored" | b"crashed"
        | b"panicked" | b"aborted" | b"cancelled" | b"canceled" => Sense::Failed,
        b"error" | b"exception" | b"failure" | b"fail" | b"panic" | b"timeout" | b"timed" => Sense::Error,
        b"took" | b"takes" | b"taken" | b"elapsed" | b"duration" | b"lasted" | b"spent" | b"ran" | b"executed"
        | b"execution" | b"time" | b"latency" | b"cost" => Sense::Took,
        b"with" | b"for" | b"in" | b"at" | b"after" | b"during" | b"while" | b"up" | b"params" | b"args" | b"ok"
        | b"successfully" | b"normally" => Sense::Link,
        b"of" | b"from" | b"function" | b"func" | b"fn" | b"method" | b"to" | b"it" | b"is" | b"was" | b"has" => {
            Sense::Filler
        }
        b"get" | b"post" | b"put" | b"patch" | b"delete" | b"head" | b"options" if word[1].is_ascii_uppercase() => {
            Sense::Method
        }
        _ => Sense::Plain,
    }
}

/// What a built-in event word does.
#[inline]
pub fn kind(word: &[u8]) -> Option<Kind> {
    if let Sense::Event(kind) = sense(word) { Some(kind) } else { None }
}

/// The same for a field of its own, which can also hold words that would be too common in a sentence.
#[inline]
pub fn kind_of_field(field: &[u8]) -> Option<Kind> {
    kind(field).or_else(|| {
        // `Kind::Start` and `Event.START`
        let word = field.split(|byte| b".:".contains(byte)).rfind(|part| !part.is_empty())?;
        let is = |list, kind| among(word, list).then_some(kind);
        kind(word)
            .or_else(|| is("s open opened push new in incoming received { +", Kind::Start))
            .or_else(|| is("close closed pop ret out responded } -", Kind::End))
    })
}

/// Whether someone who typed this probably meant an event word.
pub fn is_near_keyword(word: &[u8]) -> bool {
    const TYPOS: [(&str, usize); 6] =
        [("start", 2), ("end", 1), ("begin", 1), ("enter", 1), ("exit", 1), ("return", 1)];
    let is_near = |&(meant, edits): &(&str, usize)| {
        strsim::osa_distance(&String::from_utf8_lossy(word).to_ascii_lowercase(), meant) <= edits
    };
    (2..=9).contains(&word.len()) && (kind(word).is_some() || TYPOS.iter().any(is_near))
}

#[inline]
pub fn is_level(word: &[u8]) -> bool {
    is_error_level(word)
        || matches!(
            lowercase(word, &mut [0; 11]).unwrap_or_default(),
            b"trace"
                | b"debug"
                | b"info"
                | b"notice"
                | b"warn"
                | b"warning"
                | b"fine"
                | b"finer"
                | b"finest"
                | b"verbose"
                | b"information"
                | b"dbg"
                | b"inf"
                | b"wrn"
                | b"debu"
                | b"trac"
                | b"vrb"
                | b"trc"
                | b"dbug"
                | b"trce"
        )
}

#[inline]
pub fn is_error_level(word: &[u8]) -> bool {
    matches!(
        lowercase(word, &mut [0; 8]).unwrap_or_default(),
        b"error" | b"erro" | b"err" | b"critical" | b"crit" | b"fatal" | b"fata" | b"ftl" | b"severe"
    )
}

/// In a field of its own, a level may also be one letter.
pub fn is_level_field(field: &[u8]) -> bool {
    is_level(field) || matches!(field, [b'V' | b'D' | b'I' | b'W' | b'E' | b'F' | b'T'] | b"fail")
}
