#include <stdio.h>
#include <stdlib.h>
typedef struct N { int v; struct N *son, *bro; } N;
N *rd() {
    int x;
    scanf("%d", &x);
    if (!x) return NULL;
    N *t = malloc(sizeof(N));
    t->v = x;
    t->son = rd();
    t->bro = rd();
    return t;
}
int k, now[105], ans[105], len;
void dfs(N *t, int d, int s) {
    for (; t; t = t->bro) {
        now[d] = t->v;
        if (t->son) dfs(t->son, d + 1, s + t->v);
        else if (s + t->v == k && d + 1 > len) /* 最左的路径就是最深的 */
            for (len = 0; len <= d; len++) ans[len] = now[len];
    }
}
int main() {
    N *root = rd();
    scanf("%d", &k);
    dfs(root, 0, 0);
    if (!len) printf("0");
    for (int i = 0; i < len; i++) printf("%d ", ans[i]);
    printf("\n");
    return 0;
}
