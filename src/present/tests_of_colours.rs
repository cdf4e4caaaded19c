//! That the colours can be read, and who gets which.

use super::colouring::Colouring;
use super::palette::{self, Colour, FUNCTIONS, INK, PACKAGES, PAPER, RUNTIME, TRENDS, Theme, WAITING};
use crate::model::frame::Frame;
use itertools::Itertools;

fn channels(theme: Theme, colour: Colour) -> [f64; 3] {
    [1, 3, 5].map(|at| f64::from(u8::from_str_radix(&theme.pick(colour)[at..at + 2], 16).unwrap()) / 255.0)
}

/// As WCAG 2 defines it.
fn contrast(a: [f64; 3], b: [f64; 3]) -> f64 {
    let linear = |value: f64| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    let [a, b] = [a, b].map(|[r, g, b]| 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
    a.max(b) / a.min(b)
}

#[test]
fn every_bar_stands_off_the_paper_and_running_off_waiting() {
    for theme in [Theme::Light, Theme::Dark] {
        let (paper, ink, part) = (channels(theme, PAPER), channels(theme, INK), f64::from(WAITING) / 100.0);
        for &fill in [&FUNCTIONS[..], &PACKAGES, &TRENDS, &[RUNTIME]].concat().iter() {
            let running = channels(theme, fill);
            let waiting = [0, 1, 2].map(|at| part * running[at] + (1.0 - part) * paper[at]);
            let ratios = [contrast(waiting, paper), contrast(running, waiting), contrast(ink, running)];
            assert!(
                ratios[0] >= 1.38 && ratios[1] >= 1.55 && ratios[2] >= 4.5,
                "{} {theme:?}: {ratios:?}",
                fill.name()
            );
        }
    }
}

#[test]
fn no_two_light_values_are_alike() {
    assert!(palette::all().map(|colour| Theme::Light.pick(colour)).all_unique());
}

/// Each home has this many functions, and is heavier than the next. An empty one gives no file.
fn colouring(homes: &[(&str, usize)]) -> Colouring {
    let name = |home: &str, at| match home {
        _ if home.is_empty() || home.ends_with("::") => format!("{home}f{at}"),
        _ => format!("f{at} ({home}:1)"),
    };
    let frames = homes.iter().flat_map(|&(home, count)| (0..count).map(move |at| name(home, at)));
    let frames = Vec::from_iter(frames.map(|name| Frame { name, ..Frame::default() }));
    let weights = homes.iter().zip(1..).flat_map(|(&(_, count), rank)| vec![9000 / rank / count as i64; count]);
    Colouring::new(&frames, &Vec::from_iter(weights), &[])
}

fn key(homes: &[(&str, usize)]) -> String {
    colouring(homes).key.iter().map(|entry| format!("{} {}", entry.colour.name(), entry.label)).join(", ")
}

#[test]
fn many_functions_have_the_colour_of_their_file_or_package_with_ones_own_first() {
    let node = [
        ("/a/node_modules/@x/y/i.js", 9),
        ("node:internal/fs", 9),
        ("", 3),
        ("/a/site.js", 2),
        ("/a/node_modules/@x/y/j.js", 2),
    ];
    assert_eq!(key(&node), "f0 site.js, package0 @x/y, runtime runtime");
    let python = [
        ("/usr/lib/python3.11/json/decoder.py", 9),
        (r"C:\P\Lib\site-packages\yaml\a.py", 9),
        (r"C:\P\Lib\re.py", 9),
        ("app.py", 1),
    ];
    assert_eq!(key(&python), "f0 app.py, package0 json, package1 yaml, package2 re");
    assert_eq!(key(&[("std::", 9), ("shop::", 9), ("db::", 9)]), "f0 shop, f1 db, runtime runtime");
}

#[test]
fn more_files_than_colours_go_by_folder_and_late_packages_share_a_colour() {
    let paths = Vec::from_iter((0..24).map(|at| format!("/app/{}/m{at}.py", ["views", "db"][at % 2])));
    assert_eq!(key(&Vec::from_iter(paths.iter().map(|path| (&**path, 1)))), "f0 views/, f1 db/");
    let paths = Vec::from_iter((0..9).map(|at| format!("/node_modules/p{at}/i.js")).chain(["a.js".into()]));
    assert!(
        key(&Vec::from_iter(paths.iter().map(|path| (&**path, 3)))).ends_with("package4 p4, package5 other packages")
    );
}

#[test]
fn functions_keep_colours_of_their_own_where_homes_would_not_tell_them_apart() {
    for homes in
        [&[("a.py", 5), ("b.py", 5)][..], &[("", 40)], &[("/node_modules/tsc/tsc.js", 90), ("node:internal/fs", 30)]]
    {
        assert!(colouring(homes).colours[..10].iter().map(|colour| colour.0).all_unique(), "{homes:?}");
    }
}

#[test]
fn the_libraries_of_go_and_of_the_system_are_not_one_s_own() {
    let homes = [
        ("main.run", "/app/main.go"),
        ("net/http.(*conn).serve", "/usr/local/go/src/net/http/server.go"),
        ("github.com/a/chi.Route", "/go/pkg/mod/github.com/a/chi@v1.5.0/mux.go"),
        ("malloc", "/usr/lib/libc.so.6"),
        ("vfs_write", "[kernel.kallsyms]"),
    ];
    let frame = |(name, file): (&str, &str)| Frame { name: name.into(), file: Some(file.into()), ..Frame::default() };
    let frames = Vec::from_iter(homes.map(frame).into_iter().cycle().take(25));
    let key = Colouring::new(&frames, &[1; 25], &[]).key;
    assert_eq!(
        Vec::from_iter(key.iter().map(|entry| &*entry.label)),
        ["main.go", "chi", "libc.so.6", "http", "runtime"]
    );
    assert_eq!((key[0].colour, key[1].colour, key[4].colour), (FUNCTIONS[0], PACKAGES[0], RUNTIME));
}
