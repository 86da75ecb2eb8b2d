import sys
sys.setrecursionlimit(20000)
it = iter(sys.stdin.read().split())

def build():
    v = next(it)
    if v == '0':
        return ''
    left = build()
    right = build()
    return '(' + left + v + ' ' + right + ')'

s = build()
for _ in range(int(next(it))):
    p = s.find(next(it) + ' ')
    if p < 0:
        print(0)
        continue
    a = p
    depth = 1
    while depth:
        a -= 1
        depth += (s[a] == ')') - (s[a] == '(')
    b = p
    depth = 1
    while depth:
        depth += (s[b] == '(') - (s[b] == ')')
        b += 1
    s = s[:a] + s[b:]
    print(s.replace('(', '').replace(')', ''))
