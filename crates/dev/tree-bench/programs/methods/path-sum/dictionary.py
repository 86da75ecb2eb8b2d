nums = iter(map(int, input().split()))
k = int(input())

def children():
    d = {}   # 值 -> 它的孩子们
    for v in nums:
        if v == 0:
            break
        d[v] = children()
    return d

def find(d, rest):
    for v, below in d.items():
        if not below:
            if v == rest:
                return [v]
        else:
            path = find(below, rest - v)
            if path:
                return [v] + path
    return None

path = find(children(), k)
print(''.join('%d ' % v for v in path) if path else 0)
