//! Files for spreadsheets and other profilers. Each is written piece by piece, since it can be larger than the log.

use crate::names::Names;
use crate::query::calls::exclusive;
use crate::query::merge::merge;
use crate::text::{join, printable};
use crate::time::{Time, Unit};
use crate::trace::{Stretch, Trace};

pub type Sink<'a> = &'a mut dyn FnMut(&str);

/// One row of CSV. A cell that a spreadsheet would run as a formula gets an apostrophe before it.
pub fn csv_row(cells: &[&str]) -> String {
    let cell = |cell: &&str| {
        let is_number = crate::decimal::Decimal::parse(cell.as_bytes(), 0).is_some() && !cell.starts_with('+');
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
        let text: String = is_formula.then_some('\'').into_iter().chain(cell.chars().map(printable)).collect();
        if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
    };
    join(&mut cells.iter().map(cell), ",") + "\n"
}

pub fn markdown_row(cells: &[&str]) -> String {
    let escaped = |c: char| "\\`*_<>|&~$!(".contains(c).then_some('\\').into_iter().chain([printable(c)]);
    format!("| {} |\n", join(&mut cells.iter().map(|cell| cell.chars().flat_map(escaped).collect()), " | "))
}

fn with_unit(column: &str, trace: &Trace) -> String {
    match trace.legend.scale.unit {
        Unit::Ticks => column.into(),
        Unit::Ns => format!("{column}_ns"),
        Unit::Bytes => format!("{column}_bytes"),
    }
}

pub fn functions_csv(trace: &Trace, write: Sink) {
    let (legend, figure) = (&trace.legend, |time| trace.legend.scale.figure(time).to_string());
    write(&csv_row(&["function", &with_unit("exclusive", trace), &with_unit("total", trace), "calls"]));
    for (name, figures) in distinct_names(trace).iter().zip(&trace.figures) {
        let calls = if legend.is_sampled { String::new() } else { figures.calls.to_string() };
        write(&csv_row(&[name, &figure(figures.exclusive), &figure(figures.total), &calls]));
    }
}

pub fn timeline_csv(trace: &Trace, write: Sink) {
    let (names, scale) = (distinct_names(trace), &trace.legend.scale);
    let point = |time: Time| scale.figure(time + scale.since_origin).to_string();
    write(&csv_row(&["track", &with_unit("start", trace), &with_unit("end", trace), "function", "depth"]));
    trace.timeline(&mut |Stretch { track, time, running }| {
        let (name, depth) =
            running.map_or(("", String::new()), |(function, depth)| (&names[function as usize], depth.to_string()));
        write(&csv_row(&[&trace.tracks[track].name, &point(time.start), &point(time.end), name, &depth]));
    });
}

/// A line for each distinct stack, with its exclusive time. Deep stacks make that quadratic, so it can be refused.
pub fn folded(trace: &Trace, write: Sink) -> Result<(), &'static str> {
    const MOST_BYTES: u64 = 1 << 30;
    let safe = |name: &String| name.chars().map(|c| if c == ';' { ':' } else { printable(c) }).collect();
    let names: Vec<String> = distinct_names(trace).iter().map(safe).collect();
    let merged = merge(trace, &trace.span());
    let each_stack = |visit: &mut dyn FnMut(&str, Time)| {
        let mut stack = String::new();
        for (call, event) in (0..).zip(merged.events.iter()) {
            let name = &names[event.function() as usize];
            if event.is_end() {
                stack.truncate(stack.len() - name.len() - 1);
                continue;
            }
            stack.extend([";", name]);
            if let time @ 1.. = exclusive(&merged, call) {
                visit(&stack[1..], time);
            }
        }
    };
    let mut bytes = 0;
    each_stack(&mut |stack, _| bytes += stack.len() as u64);
    if bytes > MOST_BYTES {
        return Err("As folded stacks, this trace would be larger than 1 GiB. Export it as a Chrome trace instead.");
    }
    each_stack(&mut |stack, time| write(&format!("{stack} {}\n", trace.legend.scale.figure(time))));
    Ok(())
}

/// Begin and end events, which keep the nesting even of calls with equal times.
pub fn chrome(trace: &Trace, write: Sink) {
    let scale = &trace.legend.scale;
    let names: Vec<String> = distinct_names(trace).iter().map(|name| json_string(name)).collect();
    // A tick is written as a microsecond, unless its decimals would then be finer than a nanosecond.
    let nanoseconds = if scale.unit == Unit::Ns { 1 } else { 10_i128.pow(3_u32.saturating_sub(scale.decimals)) };
    let zero = scale.origin.saturating_mul(10_i128.pow(scale.decimals)) + i128::from(scale.since_origin);
    write("{\"traceEvents\":[");
    for (tid, track) in (1..).zip(&trace.tracks) {
        let (comma, name) = (if tid > 1 { "," } else { "" }, json_string(&track.name));
        write(&format!(
            "{comma}\n{{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":{tid},\"args\":{{\"name\":{name}}}}}"
        ));
        for event in track.events.clone().map(|at| trace.events[at]) {
            let (phase, name) = (if event.is_end() { 'E' } else { 'B' }, &names[event.function() as usize]);
            let time = (zero + i128::from(event.time)).saturating_mul(nanoseconds);
            let (sign, whole, part) = (if time < 0 { "-" } else { "" }, time.abs() / 1000, time.abs() % 1000);
            write(&format!(
                ",\n{{\"ph\":\"{phase}\",\"name\":{name},\"pid\":1,\"tid\":{tid},\"ts\":{sign}{whole}.{part:03}}}"
            ));
        }
    }
    write("\n]}\n");
}

/// Other tools know a function by its name alone, so those that share one get their file and line added.
fn distinct_names(trace: &Trace) -> Vec<String> {
    let (legend, mut names) = (&trace.legend, Names::default());
    let numbers: Vec<u32> = legend.frames.iter().map(|frame| names.intern(frame.name.as_bytes())).collect();
    let mut uses = vec![0; names.len()];
    numbers.iter().for_each(|&number| uses[number as usize] += 1);
    let name = |(function, number): (u32, &u32)| {
        let name = &legend.frames[function as usize].name;
        legend
            .source(function)
            .filter(|_| uses[*number as usize] > 1)
            .map_or(name.clone(), |source| format!("{name} ({source})"))
    };
    (0..).zip(&numbers).map(name).collect()
}

fn json_string(text: &str) -> String {
    let mut json = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => json.extend(['\\', c]),
            _ if printable(c) != c => json += &format!("\\u{:04x}", c as u32),
            _ => json.push(c),
        }
    }
    json + "\""
}
