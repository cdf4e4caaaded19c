def sort(xs):
    if len(xs) < 2:
        return xs
    mid = len(xs) // 2
    left = sort(xs[:mid])
    right = sort(xs[mid:])
    return merge(left, right)


def merge(a, b):
    out = []
    while a and b:
        low = a if a[0] <= b[0] else b
        out.append(low.pop(0))
    return out + a + b


print(sort([3, 1, 4, 2]))
