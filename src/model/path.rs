//! Paths of source files, as any system writes them.

const SLASHES: [char; 2] = ['/', '\\'];

/// The components, from the file's name outwards.
pub fn outwards(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit(SLASHES)
}

/// The file's name, then that with its folder, and so on up to the whole path.
pub fn tails(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices(SLASHES).map(|(slash, _)| &path[slash + 1..]).chain([path])
}

/// The path without its last component.
pub fn folder(path: &str) -> &str {
    path.rfind(SLASHES).map_or("", |slash| &path[..slash])
}

/// A text with `~` for a home folder in it, which would tell its readers who someone is.
pub fn without_home(text: &str) -> String {
    let is_outside = |c: char| c.is_whitespace() || "([<\"'=@".contains(c);
    // `GET /home/feed/latest` is a page of a site.
    let is_route = text.split_once(" /").is_some_and(|(verb, _)| verb.bytes().all(|byte| byte.is_ascii_uppercase()));
    let starts = text.char_indices().filter(|&(_, c)| is_outside(c)).map(|(at, c)| at + c.len_utf8());
    let home = [0].into_iter().chain(starts).find_map(|start| Some((start, after_home(&text[start..])?)));
    home.filter(|_| !is_route).map_or(text.into(), |(start, rest)| format!("{}~{rest}", &text[..start]))
}

fn after_home(path: &str) -> Option<&str> {
    // `/c` is a drive as Windows' own shells for Linux write it.
    let is_drive = |part: &str| matches!(part.as_bytes(), [b'a'..=b'z'] | [_, b':']);
    let is_above = |part: &str| is_drive(part) || ["", "file:", "mnt", "var", "usr", "export", "nfs"].contains(&part);
    let mut rest = path;
    for depth in 0..6 {
        let (part, below) = rest.split_at(rest.bytes().take(7).position(|byte| b"/\\".contains(&byte))?);
        match part {
            "root" if depth > 0 => return Some(below),
            "home" | "Users" if depth > 0 => {
                let user = below[1..].starts_with(char::is_alphabetic).then_some(&below[1..])?;
                return Some(&user[user.find(SLASHES)?..]);
            }
            _ if is_above(part) => rest = &below[1..],
            _ => break,
        }
    }
    None
}

#[test]
fn only_a_home_folder_goes() {
    for (text, expected) in [
        ("/home/ann/app/x.py", "~/app/x.py"),
        ("f (/Users/Ann Lee/x.py:3)", "f (~/x.py:3)"),
        (r"C:\Users\ann\x.js", r"~\x.js"),
        ("file:///C:/Users/ann/x.mjs", "~/x.mjs"),
        ("run /mnt/c/Users/ann/x.sh", "run ~/x.sh"),
        ("/root/.cargo/a.rs", "~/.cargo/a.rs"),
        ("/home/ann/", "~/"),
        ("/home/ann/bin/build", "~/bin/build"),
    ] {
        assert_eq!(without_home(text), expected);
    }
    for text in
        ["GET /home/feed/a.json", "/Users/42/orders", "/srv/home/view/x.py", "https://a.io/home/b/c.js", "home/x/y.py"]
    {
        assert_eq!(without_home(text), text);
    }
}
