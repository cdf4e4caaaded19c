//! What a column's title says, however it is spelled.

use crate::import::fields::role::Role;
use crate::model::bytes::among;
use crate::model::decimal::Measure;

/// Each role's usual titles, from the surest to the weakest.
pub const TITLES: &[(Role, &[&str])] = &[
    (
        Role::Name,
        &[
            "function functionname func funcname fn fname method methodname symbol routine procedure",
            "name callname spanname framename operationname taskname",
            "functionid funcid fnid fid span frame call label operation op task scope section step stage activity",
            "eventname event path url route endpoint",
            "id",
        ],
    ),
    (Role::Time, &["time timestamp ts datetime eventtime asctime", "t tick ticks clock when at elapsed offset"]),
    (
        Role::Start,
        &[
            "start starttime begin begintime started starttimestamp startts tstart",
            "from enter entry entertime entrytime calltime t0",
        ],
    ),
    (
        Role::End,
        &[
            "end endtime stop stoptime finish finishtime ended finished endtimestamp endts tend",
            "to exit leave exittime returntime t1",
        ],
    ),
    (Role::Duration, &["duration dur", "elapsed elapsedtime length latency took"]),
    (Role::Date, &["date day"]),
    (Role::StartDate, &["startdate begindate startday fromdate"]),
    (Role::EndDate, &["enddate stopdate finishdate endday todate"]),
    (Role::Unit, &["unit timeunit"]),
    (Role::Thread, &["threadid tid", "thread", "threadname", "track lane worker goroutine"]),
    (Role::Process, &["pid processid", "process"]),
];

/// The same for the roles that only a table of spans has.
pub const SPAN_TITLES: &[(Role, &[&str])] = &[
    (Role::Parent, &["parentspanid parentid parentcallid parentrunid parentspan", "parent callerid"]),
    (Role::Id, &["spanid callid runid", "id span"]),
    (Role::Trace, &["traceid", "trace requestid operationid"]),
    (Role::Service, &["servicename service rolename"]),
];

/// The words of a column name, in lower case: `startTime (ms)` has start, time and ms.
pub fn words(cell: &[u8]) -> Vec<Vec<u8>> {
    let mut words = vec![Vec::new()];
    for (at, byte) in cell.iter().enumerate().take(100) {
        let is_letter = byte.is_ascii_alphanumeric() || !byte.is_ascii();
        if !is_letter || byte.is_ascii_uppercase() && at > 0 && cell[at - 1].is_ascii_lowercase() {
            words.push(Vec::new());
        }
        if is_letter && let Some(word) = words.last_mut() {
            word.push(byte.to_ascii_lowercase());
        }
    }
    // `timems` has no mark before its unit.
    if let [word] = &mut words[..]
        && let Some((stem, unit)) = word.split_last_chunk::<2>()
        && among(stem, "time timestamp start end duration")
        && among(unit, "ms us ns")
    {
        let unit = word.split_off(word.len() - 2);
        words.push(unit);
    }
    words
}

/// A column name without its unit, its brackets and its punctuation.
pub fn title(cell: &[u8]) -> Vec<u8> {
    let words = words(cell.split(|byte| b"([".contains(byte)).next().unwrap_or(cell));
    let meant = words.iter().filter(|word| Measure::named(word).is_none() && !among(word, "in at utc unix epoch"));
    let title: Vec<u8> = meant.flatten().copied().collect();
    if title.is_empty() { words.concat() } else { title }
}
