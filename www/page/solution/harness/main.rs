// SOLUTION

// Run this file, and paste what it prints into the page.
#[allow(unused_variables)]
fn harness_attempt(n: &'static str, logs: &'static str) -> Result<String, String> {
    let (sender, receiver) = std::sync::mpsc::channel();
    let thread = std::thread::spawn(move || {
        let borrowed: Vec<&str> = logs.split(' ').collect();
        let owned: Vec<String> = logs.split(' ').map(String::from).collect();
        sender.send(format!("{:?}", ENTRY(n.parse().unwrap(), ARGUMENT)).replace(' ', "")).ok();
    });
    receiver.recv_timeout(std::time::Duration::from_secs(3)).map_err(|error| {
        if error == std::sync::mpsc::RecvTimeoutError::Timeout {
            return "Out of time. It was not done after 3 seconds.".into();
        }
        let why = thread.join().unwrap_err();
        let text = why.downcast_ref::<String>().map(String::as_str).or(why.downcast_ref::<&str>().copied());
        format!("It panicked: {}", text.unwrap_or_default())
    })
}

fn main() {
    let mut report = String::new();
    for line in HARNESS_TESTS {
        let test: Vec<&str> = line.split('|').collect();
        let (n, logs, answer) = (test[0], test[1], test[2]);
        if answer.is_empty() == report.is_empty() {
            continue;
        }
        let result = harness_attempt(n, logs);
        let head = "wrong on this log. Paste all of this into the page to see why.";
        let head = format!("{head}\nn = {n}\nlogs = {logs}\nexpected {answer}\n");
        match &result {
            Ok(array) if answer.is_empty() => report += &format!(" {array}"),
            Ok(array) if array != answer => report = format!("{head}returned {array}\non other logs:"),
            Err(why) if report.is_empty() => report = format!("{head}failed: {why}"),
            _ => {}
        }
        if result.is_err() {
            break;
        }
    }
    println!("\nexclusive-time: your solution is {}", if report.is_empty() { "right on all logs." } else { &report });
}

// Each is n|logs|answer, the smallest first. Those with no answer help the page to name a mistake.
const HARNESS_TESTS: &[&str] = &[
    // LOGS
];
