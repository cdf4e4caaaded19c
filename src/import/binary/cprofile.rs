//! A `.prof` file of cProfile, as `pstats` prints its table and its callers, but to the nanosecond.

use super::marshal::Marshal;
use super::marshal::Value::{self, Number, Text};
use super::{Printout, name};

pub const DAMAGED: &str = "This Python profile is cut short or damaged, or is not cProfile's. Copy the file again, or \
                           record with: python -m cProfile -o run.prof program.py";

/// A dictionary whose first key is a triple.
pub fn begins(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFB | b'{', 0xA9 | b')', 3, ..] | [0xFB | b'{', 0xA8 | b'(', 3, 0, 0, 0, ..])
}

pub fn print(bytes: &[u8], out: &mut Printout) -> Option<()> {
    let (all, file) = Marshal::read(bytes)?;
    let (functions, _) = file.items(all).as_chunks();
    out.add("   ncalls        tottime        percall        cumtime        percall filename:lineno(function)\n")?;
    for &[key, row] in functions {
        let &[_, Number(calls), Number(own), Number(total), _] = file.items(row) else { return None };
        let times = [own, own / calls, total, total / calls].map(seconds).join(" ");
        out.add(&format!("{:>9} {times} {}\n", calls as i64, function(file.items(key))?))?;
    }
    out.add("\nFunction was called by...\n   ncalls        tottime        cumtime\n")?;
    for &[key, row] in functions {
        out.add(&format!("{} <-\n", function(file.items(key))?))?;
        for &[caller, row] in file.items(*file.items(row).last()?).as_chunks().0 {
            // The older `profile` module has no times for a caller.
            if let &[Number(calls), _, Number(own), Number(total)] = file.items(row) {
                let times = [own, total].map(seconds).join(" ");
                out.add(&format!("{:>9} {times}  {}\n", calls as i64, function(file.items(caller))?))?;
            }
        }
    }
    Some(())
}

fn function(key: &[Value]) -> Option<String> {
    Some(match *key {
        [Text(b"~"), Number(0.0), Text([b'<', built_in @ .., b'>'] | built_in)] => format!("{{{}}}", name(built_in)),
        [Text(file), Number(line), Text(function)] => format!("{}:{}({})", name(file), line as u32, name(function)),
        _ => return None,
    })
}

fn seconds(time: f64) -> String {
    let nanoseconds = (time * 1e9).round() as u64;
    format!("{:>4}.{:09}", nanoseconds / 1_000_000_000, nanoseconds % 1_000_000_000)
}
