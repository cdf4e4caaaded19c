fn exclusive_time(n: usize, logs: &[&str]) -> Vec<i64> {
    let (mut times, mut prev) = (vec![0; n], 0);
    let mut stack: Vec<usize> = Vec::new();
    for log in logs {
        let parts: Vec<&str> = log.split(':').collect(); // @event
        let id: usize = parts[0].parse().unwrap();
        let t: i64 = parts[2].parse().unwrap();
        if let Some(&top) = stack.last() {
            times[top] += t - prev; // @credit
        }
        if parts[1] == "start" {
            stack.push(id); // @start
            prev = t; // @start
        } else {
            stack.pop(); // @end
            times[id] += 1; // @tick
            prev = t + 1; // @end
        }
    }
    times
}
