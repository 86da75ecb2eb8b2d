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
int main() {
    N *root = rd(), *c, *p;
    int k;
    scanf("%d", &k);
    if (!root->son && root->v == k) { printf("%d \n", k); return 0; }
    /* 根的每个孩子引出一条路径 */
    for (c = root->son; c; c = c->bro) {
        int sum = root->v;
        for (p = c; p; p = p->son) sum += p->v;
        if (sum != k) continue;
        printf("%d ", root->v);
        for (p = c; p; p = p->son) printf("%d ", p->v);
        printf("\n");
        return 0;
    }
    printf("0\n");
    return 0;
}
