#include <stdio.h>
int val[5005], lc[5005], rc[5005], n;
int build() {
    int x, u;
    scanf("%d", &x);
    if (x == 0) return 0;
    u = ++n;
    val[u] = x;
    lc[u] = build();
    rc[u] = build();
    return u;
}
/* 删除的结点改成负数 */
void kill(int u) {
    if (!u || val[u] < 0) return;
    val[u] = -val[u];
    kill(lc[u]);
    kill(rc[u]);
}
void show(int u) {
    if (!u || val[u] < 0) return;
    show(lc[u]);
    printf("%d ", val[u]);
    show(rc[u]);
}
int main() {
    int m, x, i;
    build();
    scanf("%d", &m);
    while (m--) {
        scanf("%d", &x);
        for (i = 1; i <= n && val[i] != x; i++);
        if (i > n) { printf("0\n"); continue; }
        kill(i);
        show(1);
        printf("\n");
    }
    return 0;
}
