import sys

tokens = iter(sys.stdin.read().split())


def create():
    value = int(next(tokens))
    return (value, create(), create()) if value else None


def search(node, path):
    while node:
        value, child, node = node
        path.append(value)
        if child is None and sum(path) == k:
            found.append(path)
        search(child, path)
        path.pop()


root = create()
k = int(next(tokens))
found = []
search(root, [])
print("".join(f"{value} " for value in found[0]) if found else 0)
