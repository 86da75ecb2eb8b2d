n = int(input())
keys = list(map(int, input().split()))
input()

class Node:
    def __init__(self, key, parent):
        self.key = key
        self.parent = parent
        self.left = self.right = None

root = Node(keys[0], None)
where = {keys[0]: root}   # 值 -> 结点，删除时就不用查找了
for key in keys[1:]:
    p = root
    while (p.left if key < p.key else p.right):
        p = p.left if key < p.key else p.right
    where[key] = Node(key, p)
    if key < p.key:
        p.left = where[key]
    else:
        p.right = where[key]

for key in map(int, input().split()):
    t = where[key]
    while t.left or t.right:
        if t.left:
            p = t.left
            while p.right:
                p = p.right
        else:
            p = t.right
            while p.left:
                p = p.left
        t.key = p.key
        t = p
    if t.parent.left is t:
        t.parent.left = None
    elif t.parent.right is t:
        t.parent.right = None

order = [root]
for t in order:
    order += [c for c in (t.left, t.right) if c]
print(*[t.key for t in order])
