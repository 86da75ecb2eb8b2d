import sys

sys.setrecursionlimit(20000)
tokens = iter(sys.stdin.read().split())
left, right, father = {}, {}, {}


def read(up):
    v = int(next(tokens))
    if v != 0:
        father[v] = up
        left[v] = read(v)
        right[v] = read(v)
    return v


def erase(v):
    if v != 0:
        del father[v]
        erase(left[v])
        erase(right[v])


def middle(v, out):
    if v != 0:
        middle(left[v], out)
        out.append(v)
        middle(right[v], out)
    return out


root = read(0)
for _ in range(int(next(tokens))):
    v = int(next(tokens))
    if v not in father:
        print(0)
        continue
    up = father[v]
    if left[up] == v:
        left[up] = 0
    else:
        right[up] = 0
    erase(v)
    print(" ".join(map(str, middle(root, []))) + " ")
