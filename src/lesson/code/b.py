def exclusive_time(n, logs):
    times, stack, prev = [0] * n, [], 0
    for log in logs:
        fn, kind, t = log.split(":")  # @event
        fn, t = int(fn), int(t)
        if stack:
            times[stack[-1]] += t - prev  # @credit
        if kind == "start":
            stack.append(fn)  # @start
            prev = t  # @start
        else:
            stack.pop()  # @end
            times[fn] += 1  # @tick
            prev = t + 1  # @end
    return times
