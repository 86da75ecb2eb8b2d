#include <stdio.h>
int key[105], L[105], R[105], cnt;
int add(int t, int x) {
    if (!t) { key[++cnt] = x; return cnt; }
    if (x < key[t]) L[t] = add(L[t], x); else R[t] = add(R[t], x);
    return t;
}
int del(int t, int x) {
    if (!t) return 0;
    if (x < key[t]) L[t] = del(L[t], x);
    else if (x > key[t]) R[t] = del(R[t], x);
    else if (!L[t] && !R[t]) return 0;
    else if (L[t]) { key[t] = key[L[t]]; L[t] = del(L[t], key[t]); } /* 孩子顶上来 */
    else { key[t] = key[R[t]]; R[t] = del(R[t], key[t]); }
    return t;
}
int main() {
    int n, x, root = 0, q[105], h = 0, e = 0;
    scanf("%d", &n);
    while (n--) { scanf("%d", &x); root = add(root, x); }
    scanf("%d", &n);
    while (n--) { scanf("%d", &x); root = del(root, x); }
    for (q[e++] = root; h < e; h++) {
        printf(h ? " %d" : "%d", key[q[h]]);
        if (L[q[h]]) q[e++] = L[q[h]];
        if (R[q[h]]) q[e++] = R[q[h]];
    }
    return 0;
}
