#include <stdio.h>
#include <stdlib.h>
typedef struct T { int d; struct T *l, *r; } T;
T *make() {
    int x;
    scanf("%d", &x);
    if (x == 0) return NULL;
    T *t = malloc(sizeof(T));
    t->d = x;
    t->l = make();
    t->r = make();
    return t;
}
int del(T *t, int x) {
    while (t) {
        if (t->l && t->l->d == x) { t->l = NULL; return 1; }
        if (t->r && t->r->d == x) { t->r = NULL; return 1; }
        t = t->l ? t->l : t->r; /* 往下找 */
    }
    return 0;
}
void in(T *t) { if (t) { in(t->l); printf("%d ", t->d); in(t->r); } }
int main() {
    T *root = make();
    int m, x;
    scanf("%d", &m);
    while (m--) {
        scanf("%d", &x);
        if (del(root, x)) in(root); else printf("0");
        printf("\n");
    }
    return 0;
}
