#include <stdio.h>
#include <stdlib.h>
typedef struct node { int data; struct node *left, *right; } node;
int ok;
node *create() {
    int x;
    scanf("%d", &x);
    if (!x) return NULL;
    node *p = malloc(sizeof(node));
    p->data = x;
    p->left = create();
    p->right = create();
    return p;
}
/* 照书上树的删除：孩子一起删掉，兄弟接上来 */
node *del(node *p, int x) {
    if (!p) return NULL;
    if (p->data == x) { ok = 1; return p->right; }
    p->left = del(p->left, x);
    p->right = del(p->right, x);
    return p;
}
void in(node *p) { if (p) { in(p->left); printf("%d ", p->data); in(p->right); } }
int main() {
    node *t = create();
    int m, x;
    scanf("%d", &m);
    while (m--) {
        scanf("%d", &x);
        ok = 0;
        t = del(t, x);
        if (ok) in(t); else putchar('0');
        putchar('\n');
    }
    return 0;
}
