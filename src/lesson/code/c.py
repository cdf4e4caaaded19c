def exclusive_time(n, logs):
    times, stack = [0] * n, []
    for log in logs:
        fn, kind, t = log.split(":")  # @event
        fn, t = int(fn), int(t)
        if kind == "start":
            stack.append((fn, t))  # @start
        else:
            fn, start = stack.pop()  # @end
            length = t - start + 1  # @end
            times[fn] += length  # @end
            if stack:
                times[stack[-1][0]] -= length  # @subtract
    return times
