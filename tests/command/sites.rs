//! The command as a site generator calls it. `tests/sites` has the generators themselves.

use assert_cmd::Command;
use serde_json::{Value, json};
use std::path::PathBuf;

const LOG: &str = "0:start:0\n1:start:2\n1:end:5\n0:end:6";

/// A folder of the test's own, with these files.
fn folder(files: &[(&str, &str)]) -> PathBuf {
    let folder = PathBuf::from(format!("{}/site-{:?}", env!("CARGO_TARGET_TMPDIR"), std::thread::current().id()));
    std::fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
    folder
}

/// Its output, or what it says is wrong.
fn run(files: &[(&str, &str)], arguments: &[&str], input: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_exclusive-time"));
    let output = command.current_dir(folder(files)).args(arguments).write_stdin(input).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(out) } else { Err(error) }
}

/// The block's fence is on line 3.
fn draw(block: &str, files: &[(&str, &str)]) -> Result<String, String> {
    let page = format!("# Title\n\n  ```exclusive-time\n  {}\n  ```\n", block.replace('\n', "\n  "));
    run(&[&[("page.md", &*page)], files].concat(), &["--fence", "page.md"], block)
}

#[test]
fn a_block_becomes_one_line_with_its_log_and_two_pictures() {
    let html = draw(&format!("# names=main,parse\n{LOG}"), &[]).unwrap();
    let start = r#"<div><exclusive-time names="main,parse" log="0:start:0&#10;1:start:2&#10;1:end:5&#10;0:end:6">"#;
    assert!(html.starts_with(start), "{html}");
    assert_eq!((html.lines().count(), html.matches("main: 3. parse: 4.</desc>").count()), (1, 2));
}

#[test]
fn a_users_text_stays_text() {
    let html = draw("name,start,end\n</svg><b>{{#include x}}&,0,5", &[]).unwrap();
    assert!(!html.contains("<b>") && !html.contains("{{") && !html.contains("}}"), "{html}");
}

#[test]
fn a_quiz_gives_no_figure_away() {
    let html = draw("# mode=quiz\n0:start:0\n1:start:200\n1:end:536\n0:end:620", &[]).unwrap();
    assert!(!html.contains("337") && !html.contains(">+") && html.contains("Start the quiz"), "{html}");
}

#[test]
fn a_mistake_has_its_file_and_line() {
    let files = [("bad.log", "0:start:0\n1:end:3")];
    for (block, start) in [
        ("# mode=steps\n0:start:0\n1:end:3", "page.md:6: "),
        (&format!("# mode=steps\n# highlight=nobody\n{LOG}"), "page.md:5: highlight: "),
        (&format!("# step=1 mode=step\n{LOG}"), "page.md:4: mode: "),
        (&format!("# n=many\n{LOG}"), "page.md:4: n must be"),
        (&format!("# step=1\n# colours=a\n{LOG}"), "page.md:5: This line was not read"),
        (&format!("{LOG}\n# baseline-log\n0:start:0\n1:end:3"), "page.md:10: In the baseline: "),
        ("# src=bad.log", "page.md:4: src: bad.log:2: "),
        ("# src=none.log", "page.md:4: src: cannot read none.log"),
    ] {
        let told = draw(block, &files).unwrap_err();
        assert!(told.contains(&format!("error: {start}")), "{block}: {told}");
    }
}

#[test]
fn a_block_is_told_from_its_source_on_show() {
    let block = "```exclusive-time\r\n1:end:3\r\n```\r\n";
    let page = format!("````md\r\n{block}````\r\n{block}");
    let told = run(&[("page.md", &page)], &["--fence", "page.md"], "1:end:3\n").unwrap_err();
    assert!(told.contains("page.md:7: "), "{told}");
}

#[test]
fn a_coarse_picture_says_so_and_labels_no_short_call() {
    let call = |at: usize| {
        let ids = Vec::from_iter((0..20).map(|depth| (at * 7 + depth * at / 3) % 31));
        let starts = ids.iter().map(|id| format!("short{id}:start:{at}\n"));
        String::from_iter(starts.chain(ids.iter().rev().map(|id| format!("short{id}:end:{at}\n"))))
    };
    let html =
        draw("# src=dense.log show=chart,strip", &[("dense.log", &String::from_iter((0..2000).map(call)))]).unwrap();
    assert!(html.contains("drawn coarsely") && !html.contains(">short") && !html.contains(">+"), "{html}");
}

#[test]
fn a_short_file_goes_into_the_page_and_a_long_one_stays() {
    let long = String::from_iter((0..400).map(|at| format!("0:start:{at}\n0:end:{at}\n")));
    let html = draw("# src=long%20run.log baseline=short.log", &[("long run.log", &long), ("short.log", LOG)]).unwrap();
    assert!(html.starts_with(r#"<div><exclusive-time src="long%20run.log" baseline-log="0:start:0&#10;"#), "{html}");
    assert_eq!(
        draw("# src=/calls.log", &[]).unwrap(),
        "<div><exclusive-time src=\"/calls.log\"></exclusive-time></div>\n"
    );
}

#[test]
fn mdbook_gets_its_book_back_with_figures_in_place_of_blocks() {
    let book = |block: &str| {
        let content =
            format!("````md\n```exclusive-time\nshown\n```\n````\n> ```exclusive-time\n> {block}\n> ```\n> after");
        let inner = json!({"Chapter": {"content": content, "source_path": "b.md", "sub_items": []}});
        let outer = json!({"Chapter": {"content": "", "source_path": null, "sub_items": [inner]}});
        json!([{"root": "book", "config": {"book": {}}}, {"items": ["Separator", outer]}]).to_string()
    };
    let drawn: Value = serde_json::from_str(&run(&[], &["--mdbook"], &book("0:start:0 0:end:6")).unwrap()).unwrap();
    let content = drawn["items"][1]["Chapter"]["sub_items"][0]["Chapter"]["content"].as_str().unwrap();
    assert!(
        content.starts_with("````md\n```exclusive-time\nshown\n```\n````\n> <div><exclusive-time log="),
        "{content}"
    );
    assert!(content.ends_with("</div>\n> \n> after"), "{content}");
    let told = run(&[], &["--mdbook"], &book("0:start:0 1:end:6")).unwrap_err();
    assert!(told.contains("b.md: in line 1 of a block with included text: "), "{told}");
    let titled = book("0:start:0 0:end:6").replace("> ```exclusive-time", "> ```exclusive-time step=1");
    assert!(run(&[], &["--mdbook"], &titled).unwrap_err().contains("Options go on the block's first line"));
    assert_eq!(
        ["html", "epub"].map(|renderer| run(&[], &["--mdbook", "supports", renderer], "").is_ok()),
        [true, false]
    );
}
