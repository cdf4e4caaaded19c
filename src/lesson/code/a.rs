fn exclusive_time(n: usize, logs: &[&str]) -> Vec<i64> {
    let (mut times, mut prev) = (vec![0; n], 0);
    let mut stack: Vec<usize> = Vec::new();
    for log in logs {
        let parts: Vec<&str> = log.split(':').collect(); // @event
        let id: usize = parts[0].parse().unwrap();
        let t: i64 = parts[2].parse().unwrap();
        if parts[1] == "start" {
            if let Some(&top) = stack.last() {
                times[top] += t - prev; // @pause
            }
            stack.push(id); // @start
            prev = t; // @start
        } else {
            times[stack.pop().unwrap()] += t - prev + 1; // @end
            prev = t + 1; // @end
        }
    }
    times
}
