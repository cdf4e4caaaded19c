fn exclusive_time(n: usize, logs: &[&str]) -> Vec<i64> {
    let mut times = vec![0; n];
    let mut stack: Vec<(usize, i64)> = Vec::new();
    for log in logs {
        let parts: Vec<&str> = log.split(':').collect(); // @event
        let id: usize = parts[0].parse().unwrap();
        let t: i64 = parts[2].parse().unwrap();
        if parts[1] == "start" {
            stack.push((id, t)); // @start
        } else {
            let (id, start) = stack.pop().unwrap(); // @end
            let length = t - start + 1; // @end
            times[id] += length; // @end
            if let Some(&(caller, _)) = stack.last() {
                times[caller] -= length; // @subtract
            }
        }
    }
    times
}
