def exclusive_time(n, logs):
    times, stack, prev = [0] * n, [], 0
    for log in logs:
        fn, kind, t = log.split(":")  # @event
        fn, t = int(fn), int(t)
        if kind == "start":
            if stack:
                times[stack[-1]] += t - prev  # @pause
            stack.append(fn)  # @start
            prev = t  # @start
        else:
            times[stack.pop()] += t - prev + 1  # @end
            prev = t + 1  # @end
    return times
