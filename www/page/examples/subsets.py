def pick(rest, taken):
    if not rest:
        print(taken)
        return 1
    n = pick(rest[1:], taken)
    taken.append(rest[0])
    n += pick(rest[1:], taken)
    taken.pop()
    return n


pick([1, 2], [])
