//! Files of profilers and exporters, against what each tool itself reports. `fixtures/recorders/README.md` lists them.

use crate::common::*;
use std::collections::{BTreeMap, BTreeSet};

/// By file and metric, and then by name: the exclusive time, the total and the calls, where the tool gives them.
type Reports = BTreeMap<(String, String), BTreeMap<String, Vec<Option<i64>>>>;

fn reports() -> Reports {
    let mut reports = Reports::new();
    for row in recorded_text("reports.tsv").lines().skip(1) {
        let cells = Vec::from_iter(row.split('\t'));
        let figures = cells[3..].iter().map(|cell| cell.parse().ok()).collect();
        reports.entry((cells[0].into(), cells[1].into())).or_default().insert(cells[2].replace("\\n", "\n"), figures);
    }
    reports
}

fn files() -> BTreeSet<String> {
    reports().into_keys().map(|(file, _)| file).chain(["devtools.json".into()]).collect()
}

#[test]
fn figures_are_those_of_the_tool() {
    for ((file, metric), expected) in reports() {
        // These files round their times.
        let slack = match &*file {
            "cprofile-table.txt" => 500_000,
            "pyinstrument.json" => 2_000,
            _ => 1,
        };
        let report = by_metric(recorded(&file), &metric);
        assert!(report.diagnostics.iter().all(|one| one.code == "skipped"), "{file}: {:?}", report.diagnostics);
        let names = BTreeSet::from_iter(report.functions.iter().map(|one| &one.name));
        assert!(names.iter().copied().eq(expected.keys()), "{file}: {names:?}");
        for (name, figures) in expected {
            let alike = Vec::from_iter(report.functions.iter().filter(|one| one.name == name));
            let own = alike.iter().map(|one| [one.exclusive.as_i64(), one.total.as_i64(), one.calls.map(i64::from)]);
            for (at, wanted) in figures.into_iter().enumerate().filter_map(|(at, figure)| Some((at, figure?))) {
                // Functions of one name may be inside each other, and their totals then overlap.
                if at == 1 && alike.len() > 1 {
                    continue;
                }
                let found: i64 = own.clone().map(|figures| figures[at].unwrap()).sum();
                assert!(
                    (found - wanted).abs() <= if at < 2 { slack } else { 0 },
                    "{file}, {name}: {found}, not {wanted}"
                );
            }
        }
    }
}

#[test]
fn a_file_is_the_same_however_it_was_saved_or_copied() {
    for file in files() {
        let (bytes, figures) = (recorded(&file), |input: &[u8]| read(input).functions);
        let expected = figures(&bytes);
        let Ok(text) = String::from_utf8(bytes.clone()) else {
            assert!(bytes.starts_with(b"\x1f\x8b") || figures(&gzip(&bytes)) == expected, "{file}");
            continue;
        };
        let text = text.replace("\r\n", "\n");
        let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(figures(&wide), expected, "{file} as UTF-16");
        let copies =
            [text.replace('\n', "\r\n"), text.replace('\t', "        "), format!("$ cat run\n{}", text.trim())];
        for copy in copies {
            assert_eq!(figures(copy.as_bytes()), expected, "{file}\n{copy}");
        }
    }
}

/// `read` holds every rule of a report.
#[test]
fn a_cut_or_damaged_file_keeps_the_rules() {
    for file in files() {
        let bytes = recorded(&file);
        for at in (2..12).map(|part| bytes.len() * part / 12) {
            let cut = read(&bytes[..at]);
            if !file.ends_with(".txt") && !file.ends_with(".folded") {
                assert!(cut.diagnostics.iter().any(|one| one.message.contains("cut short")), "{file} at {at}: {cut:?}");
            }
            read([&bytes[..at], b"9", &bytes[at + 1..]].concat());
        }
    }
}
