from collections import deque


class BST:
    def __init__(self, key):
        self.key = key
        self.lo = None
        self.hi = None

    def add(self, key):
        if key < self.key:
            if self.lo:
                self.lo.add(key)
            else:
                self.lo = BST(key)
        elif self.hi:
            self.hi.add(key)
        else:
            self.hi = BST(key)

    def without(self, key):
        if key < self.key:
            self.lo = self.lo.without(key)
        elif key > self.key:
            self.hi = self.hi.without(key)
        elif self.lo:
            walker = self.lo
            while walker.hi:
                walker = walker.hi
            self.key = walker.key
            self.lo = self.lo.without(walker.key)
        elif self.hi:
            walker = self.hi
            while walker.lo:
                walker = walker.lo
            self.key = walker.key
            self.hi = self.hi.without(walker.key)
        else:
            return None
        return self


input()
keys = [int(x) for x in input().split()]
tree = BST(keys[0])
for key in keys[1:]:
    tree.add(key)
input()
for key in map(int, input().split()):
    tree = tree.without(key)
waiting = deque([tree])
seen = []
while waiting:
    node = waiting.popleft()
    seen.append(node.key)
    if node.lo:
        waiting.append(node.lo)
    if node.hi:
        waiting.append(node.hi)
print(*seen)
