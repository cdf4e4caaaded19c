def parse(text):
    return int(text)


def add(a, b):
    return parse(a) + parse(b)


try:
    print(add("1", "two"))
except ValueError:
    print("That is no number.")
