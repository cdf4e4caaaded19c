//! The layouts of well-known loggers. Under one of these, no field is in doubt.

pub struct Known {
    /// Most are a prefix, and have `{name}` for the whole message. One with an `{event}` is used as it is.
    pub pattern: &'static str,
    /// Text that its lines have, where the pattern alone would fit too much.
    pub needs: &'static str,
}

const fn known(pattern: &'static str) -> Known {
    Known { pattern, needs: "" }
}

/// The more particular ones come first. `tests/layouts.rs` has a sample of each.
pub const LAYOUTS: &[Known] = &[
    // tracing-subscriber's span events, with and without the thread's name and the target
    Known { pattern: "{time} {_:level} {thread:word} {name:span}: {_}: {event:enter|exit}", needs: "Z " },
    Known { pattern: "{time} {_:level} {...} {name:span}: {_}: {event:enter|exit}", needs: "Z " },
    Known { pattern: "{time} {_:level} {...} {name:span}: {event:enter|exit}", needs: "Z " },
    // Android's atrace
    known("{thread} {...}[{_:number}] {...} {time:s}: tracing_mark_write: {event:B|E}|{_:number}{name}"),
    // Spring Boot, with and without the application's name
    known("{time} {_:level} {_:number} --- [{_}] [{thread}] {...} : {name}"),
    known("{time} {_:level} {_:number} --- [{thread}] {...} : {name}"),
    // logback and log4j
    known("{time} [{thread}] {_:level} {_} -- {name}"),
    known("{time} [{thread}] {_:level} {_} - {name}"),
    known("{time} [{thread}] {_:level} {_} {_} - {name}"),
    known("{time} [{thread}] {_:level} {_} {_:number} {_} - {name}"),
    known("{time} {_:level} [{thread}] {_} - {name}"),
    // glog
    known("{time} {thread:number} {_}:{_:number}] {name}"),
    // logcat, as threadtime and as time
    known("{time} {_:number} {thread:number} {_:level} {_}{...}: {name}"),
    known("{time} {_:level}/{_}({thread:number}): {name}"),
    // syslog
    known("{time} {_} {_}[{thread:number}]: {name}"),
    // NLog
    known("{time}|{_:level}|{_}|{name}"),
    // spdlog
    known("[{time}] [{_}] [{_:level}] {name}"),
    known("[{time}] [{_:level}] {name}"),
    // Serilog's console and its files
    known("[{time} {_:level}] {name}"),
    known("{time} [{_:level}] {name}"),
    // Python's logging, and tracing-subscriber's other events
    known("{time} - {_} - {_:level} - {name}"),
    known("{time} {_:level}:{_}:{name}"),
    known("{time} {_:level} {_}: {name}"),
];
