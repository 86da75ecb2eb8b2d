numbers = [int(word) for word in open(0).read().split()]
values = numbers[:]
values.pop()
values.pop()
count = 0


def visit(value):
    global count
    if value != 0 and numbers[-2] <= value <= numbers[-1]:
        count += 1


for value in values:
    visit(value)
print(count)
