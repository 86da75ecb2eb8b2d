def insert(t, x):
    if t is None:
        return [x, None, None]
    if x < t[0]:
        t[1] = insert(t[1], x)
    else:
        t[2] = insert(t[2], x)
    return t


def delete(t, x):
    if x < t[0]:
        t[1] = delete(t[1], x)
    elif x > t[0]:
        t[2] = delete(t[2], x)
    elif t[1] is not None:
        p = t[1]
        while p[2] is not None:
            p = p[2]
        t[0] = p[0]
        t[1] = delete(t[1], p[0])
    elif t[2] is not None:
        p = t[2]
        while p[1] is not None:
            p = p[1]
        t[0] = p[0]
        t[2] = delete(t[2], p[0])
    else:
        return None
    return t


input()
root = None
for x in input().split():
    root = insert(root, int(x))
input()
for x in input().split():
    root = delete(root, int(x))
todo = [root]
out = []
while todo:
    t = todo.pop(0)
    out.append(str(t[0]))
    if t[1] is not None:
        todo.append(t[1])
    if t[2] is not None:
        todo.append(t[2])
print(" ".join(out))
