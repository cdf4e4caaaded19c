def square(x):
    result = x * x
    return result


total = 0
for n in [3, 4]:
    total += square(n)
print(total)
