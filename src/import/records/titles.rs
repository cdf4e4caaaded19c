//! What the title of a column, or the key of a field, says of it, however it is spelled.

use super::mapping::Role;
use crate::model::bytes::among;
use crate::model::decimal::Measure;

/// Each role's usual titles, from the surest to the weakest. `*` stands for any beginning.
const TITLES: &[(Role, &[&str])] = &[
    (
        Role::Name,
        &[
            "function functionname func funcname fn fname method methodname symbol routine procedure",
            "name callname spanname framename operationname taskname",
            "functionid funcid fnid fid span frame call label operation op task scope section step stage activity \
             action phase job handler",
            "eventname event path url route endpoint",
            "id",
        ],
    ),
    (Role::Event, &["event eventtype", "type kind action phase"]),
    (Role::Message, &["msg message m mt renderedmessage messagetemplate", "event text body"]),
    (
        Role::Time,
        &["time timestamp ts datetime eventtime asctime", "t tick ticks clock when at elapsed offset *time *timestamp"],
    ),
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
    (
        Role::Duration,
        &[
            "duration dur busy idle",
            "elapsed elapsedtime length latency took timetaken responsetime executiontime exectime requesttime runtime",
            "*duration *elapsed *latency ms us ns millis seconds cost",
        ],
    ),
    (Role::Date, &["date day"]),
    (Role::StartDate, &["startdate begindate startday fromdate"]),
    (Role::EndDate, &["enddate stopdate finishdate endday todate"]),
    (Role::Unit, &["unit units timeunit"]),
    (
        Role::Thread,
        &[
            "*threadid tid",
            "*thread thr th lwp gid",
            "*threadname",
            "track lane worker workerid goroutine fiber coroutine",
        ],
    ),
    (Role::Process, &["pid processid", "process processname"]),
    (
        Role::Request,
        &[
            "*requestid *reqid rid",
            "*traceid tr",
            "*correlationid corrid cid",
            "taskid jobid txid transactionid job task request req trace",
        ],
    ),
    (Role::Route, &["*method verb", "route", "*path *url *uri endpoint"]),
    (Role::Status, &["*statuscode *status outcome"]),
    (Role::Path, &["spanpath"]),
    (Role::Parent, &["*parentspanid *parentid *parentcallid *parentrunid *parentspan", "parent callerid"]),
    (Role::Id, &["*spanid *callid *runid", "id span"]),
    (Role::Trace, &["*traceid", "trace requestid operationid"]),
    (Role::Service, &["*servicename *service *rolename"]),
    (
        Role::Error,
        &["*errormessage errormsg *statusmessage *statusdescription *exceptionmessage", "error err exception"],
    ),
    (
        Role::Other,
        &[
            "level lvl l severity levelname loglevel",
            "logger module class file filename line lineno source sourcecontext caller target category cat component tag \
             package result error note comment depth host hostname args index row stream",
        ],
    ),
];

/// How surely a title names a role, from 0 for the surest.
pub fn tier(title: &[u8], role: Role) -> Option<usize> {
    let is_it = |listed: &str| {
        listed.strip_prefix('*').map_or(title == listed.as_bytes(), |end| title.ends_with(end.as_bytes()))
    };
    TITLES.iter().find(|(its, _)| *its == role)?.1.iter().position(|tier| tier.split(' ').any(is_it))
}

/// The unit in `time (ms)`, `start_us` or `durationMs`.
pub fn unit(cell: &[u8]) -> Option<Measure> {
    words(cell).iter().find_map(|word| Measure::named(word))
}

/// A nested key goes by its last part, or by its last two where that says too little, as in `span.name`.
pub fn last_of(path: &[u8]) -> &[u8] {
    let parts: Vec<&[u8]> = path.rsplit(|&byte| byte == b'.').take(2).collect();
    let is_vague = among(parts[0], "name id") || Measure::named(parts[0]).is_some();
    &path[path.len() + 1 - parts.iter().take(1 + usize::from(is_vague)).map(|part| part.len() + 1).sum::<usize>()..]
}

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
